"""What a clause asks of the science, tax and luxury rates."""

from dataclasses import replace

from civreader.directives.directive import Deed, Directive, Topic
from civreader.directives.language.grammar.frame import Frame
from civreader.directives.language.text.words import Puzzle, find, has, quoted


def rates(frame: Frame) -> list[Directive]:
    """A share with no bound is exact: a floor and a ceiling."""
    said = frame.words
    named = frame.take("RATE RESEARCH TECHNOLOGY") + frame.take("GOLD")
    topics = {Topic.TAX if word.tag == "GOLD" else Topic(word.value or Topic.SCIENCE) for word in named}
    if len(topics) > 1 and find("[SPEND SET GET] [MORE SHARE of]* GOLD [in on]", said):
        topics.discard(Topic.TAX)
    if len(topics) > 1:
        raise Puzzle(f"it is not clear how {quoted(named)} go together")
    if (
        any(word.tag == "RESEARCH" for word in named)
        and not frame.has("SHARE NUMBER RAISE LOWER GET MORE LESS SPEND SET GOOD FIRST SLIDER")
        and frame.urged
    ):
        raise Puzzle("it names no tech")
    if frame.has("THING") and not frame.has("SET SPEND"):
        raise Puzzle("it names no tech")
    frame.take("SLIDER SPEND SWITCH MAKE THING USE WORK IMPROVE")
    frame.take_value(Topic.TRADE)
    rate, number = Directive(Deed.RATES, topics.pop()), frame.one("SHARE NUMBER")
    raised, lowered = bool(frame.take("RAISE MORE")), bool(frame.take("LOWER LESS"))
    if number is None:
        if frame.says("little") and has(said, "RAISE LOWER"):
            raise Puzzle("a rate can be set to a share, but not changed by a little")
        if any(map(frame.says, ("worry", "care about", "mess with", "touch", "change", "adjust"))) and not (
            raised or lowered
        ):
            raise Puzzle("it does not say how high the rate is to be")
        return [replace(rate, urged=frame.urged != lowered)]
    if number.tag == "NUMBER" and has(named, "GOLD"):
        raise Puzzle("an amount of gold can only be a condition")
    if frame.says("by"):
        raise Puzzle("a rate can be set to a share, but not changed by one")
    ceiling = number.value in ("most", "under") or bool(frame.take("CAP ENOUGH"))
    ceiling = ceiling or (number.value in ("", "exactly") and number.number == 0)
    if not frame.urged and not (number.value in ("over", "under") or number.number == 0):
        raise Puzzle("it does not say whether the rate is to be above or below that")
    if number.value in ("", "exactly") and not ceiling and 0 < number.number < 100:
        return [replace(rate, amount=number.number), replace(rate, urged=False, amount=number.number)]
    return [replace(rate, urged=frame.urged != ceiling, amount=number.number or None)]
