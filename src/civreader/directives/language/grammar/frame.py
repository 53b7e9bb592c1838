"""A clause while it is being read: the words that no deed has yet accounted for."""

from dataclasses import replace

from civreader.directives.directive import Condition, Deed, Directive, Kind, Test
from civreader.directives.language.grammar.clauses import CONDITIONS, NEGATIONS, PRODUCTS, is_against
from civreader.directives.language.grammar.conditions import CITY_TESTS, all_of
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.text.words import Puzzle, Word, Words, find, has, quoted, tag_set

_IDLE = tag_set(
    "GET NEED HAVE SET KEEP WE SHOULD MUST CAN BE GOOD A PRONOUN MORE FIRST NEXT SOON ONLY RATHER REASON",
    "WHEN WHICH in on at to for of with as",
)
"""Tags that add nothing once the deed and its subject are known."""


class Frame:
    def __init__(self, lexicon: Lexicon, words: Words, ordered: bool) -> None:
        self.lexicon, self.said, self.ordered = lexicon, words, ordered
        self.urged, self.only = not is_against(words), has(words, "ONLY")
        self.words = [word for word in words if word.tag not in NEGATIONS]
        self.prepared = list[Directive]()
        """Those that make ready for the deed, whatever its conditions."""
        if self.has("NUMBER") and self.says("time") and find("at A TIME", words):
            raise Puzzle("an amount is for the whole game or for each city, and not for a time")
        if self.has("VAGUE") or (ordered and self.says("fewer", "LESS")):
            raise Puzzle('it does not say how many are too many: say "no more than" and a number')
        actor = find("ENEMY [KIND ARMY]? [SHOULD MUST to]* ([VERB])", self.words)
        if actor and not self.words[actor.start(1)].form and not has(self.words[: actor.start()], "USE"):
            raise Puzzle("it says what others are to do")
        if self.says("leave") and self.take("ALONE"):
            self.urged = not self.urged
            self.words.insert(0, Word("ATTACK" if self.has("ENEMY RIVAL") else "GET"))

    def has(self, *tags: str) -> bool:
        return has(self.words, *tags)

    def says(self, text: str, tag: str | None = None) -> bool:
        """Whether those words were in the clause."""
        return f" {text}" in "".join(f" {word.text}" for word in self.said if tag in (None, word.tag))

    def take(self, *tags: str) -> Words:
        taken = [word for word in self.words if word.tag in tag_set(*tags)]
        self.words = [word for word in self.words if word.tag not in tag_set(*tags)]
        return taken

    def take_value(self, value: str) -> Words:
        taken = [word for word in self.words if word.value == value]
        self.words = [word for word in self.words if word.value != value]
        return taken

    def one(self, *tags: str) -> Word | None:
        taken = self.take(*tags)
        if len(taken) > 1:
            raise Puzzle(f"it is not clear how {quoted(taken)} go together")
        return taken[0] if taken else None

    def kinds(self, words: Words | None = None) -> set[str]:
        """Of the products named."""
        found = set[str]()
        for word in self.words if words is None else words:
            if word.tag in PRODUCTS:
                found |= (
                    self.lexicon.kinds[word.titles[word.tag]] if word.tag in word.titles else {word.value}
                )
        return found

    def take_actor(self, *kinds: Kind) -> None:
        """Units that would do the deed anyway need not be told to."""
        if find("[IMPROVE EXPLORE FOUND] A? [UNIT BUILDING]", self.words):
            raise Puzzle("that cannot be done to a unit or a building")
        for word in [word for word in self.words if word.tag in PRODUCTS]:
            if not self.kinds([word]).intersection(kinds) and (
                self.ordered or not self.urged or word.tag != "UNIT"
            ):
                raise Puzzle(f"there is no directive for giving that task to {quoted([word])}")
            self.words.remove(word)
            self.take("NUMBER" if find("USE NUMBER", self.words) and not self.ordered else "")

    @property
    def named(self) -> Words:
        """The ruleset's names, outside the conditions."""
        return [word for word in self.words if word.titles and word.tag not in CONDITIONS]

    @property
    def conditions(self) -> list[Condition]:
        return [condition for case in all_of(self.words) for condition in case]

    @property
    def is_local(self) -> bool:
        """Whether it is about some cities and not others."""
        return any(condition.test in CITY_TESTS for condition in self.conditions)

    def asks(self, test: Test) -> bool:
        return any(condition.test == test and condition.holds for condition in self.conditions)

    def take_condition(self, test: Test) -> Condition | None:
        """One that describes a noun, and does nothing else."""
        for word in self.words:
            if word.tag == "WHICH" and [one.test for case in word.cases for one in case] == [test]:
                self.words.remove(word)
                return word.cases[0][0]
        return None

    def preparing(self, directive: Directive) -> Directive:
        self.prepared.append(directive)
        return directive

    def lessen(self) -> None:
        """To want less of a thing is to be against it."""
        is_late = find("[UNIT BUILDING KIND TECH] (?! [SHOULD MUST]) .* LOWER", self.said)
        # "Down the tree to Chivalry" is a direction.
        is_way = any(word.text == "down" for word in self.words[:-1])
        if not self.has("NUMBER") and not (is_late or is_way) and self.take("LOWER LESS"):
            self.urged = not self.urged

    def take_count(self, subject: str | None) -> None:
        """Make an amount of "until you have four", or of "stop once you have four"."""
        for word in self.words:
            same = word.titles.get("UNIT", subject) == subject
            if word.tag == "COUNT" and same and (word.value == "until") == self.urged:
                self.words[self.words.index(word)] = Word(
                    "NUMBER", value="" if self.urged else "most", number=word.number
                )
                self.urged = True

    def counted(self, directive: Directive, implied: int | None) -> list[Directive]:
        """With the clause's polarity and number. `implied` is what "a" stands for."""
        exactly = bool(find("ONLY [VERB]* NUMBER", self.words))
        number = self.one("NUMBER")
        if number is None:
            if find("^ ENOUGH", self.words) and self.take("ENOUGH"):
                return [replace(directive, urged=False)]
            if self.has("ENOUGH") and implied:
                self.take("ENOUGH")
                return [replace(directive, urged=False, amount=implied)]
            return [replace(directive, urged=self.urged, amount=implied if self.urged else None)]
        count, bound = number.number, "most" if self.take("CAP ENOUGH LOWER") else number.value
        least, most = replace(directive, amount=count), replace(directive, urged=False, amount=count or None)
        if not self.urged:
            if bound == "under":
                return [least]
            if bound == "over" or self.says("stop") or (self.says("no more") and not bound):
                return [most]
            if count == 1 and not bound:
                return [replace(directive, urged=False)]
            raise Puzzle(f'it does not say how many are allowed: say "no more than {count}"')
        if bound == "under":
            return [replace(most, amount=max(count - 1, 0) or None)]
        if bound == "most" or count == 0:
            return [most]
        if bound == "exactly" or exactly or (bound == "upto" and directive.deed != Deed.FOUND and self.only):
            return [least, most]
        return [replace(least, amount=count + (bound == "over"))]

    def finish(self) -> None:
        # A verb that serves as a noun is not idle: "put Pottery on hold".
        if late := find("[on in at] ([GET NEED HAVE SET KEEP]) $", self.said):
            raise Puzzle(f"it is not clear what {quoted(self.said[late.start(1) :])} adds")
        if left := [word for word in self.words if word.tag not in _IDLE and word.text != "available"]:
            raise Puzzle(f"it is not clear what {quoted(left)} adds")
