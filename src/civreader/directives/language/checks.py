"""Refuses a directive that cannot be obeyed, and two that cannot both be."""

from civreader.directives.directive import MAX_CONDITIONS, Condition, Deed, Directive, Kind, Test, Topic
from civreader.directives.language.grammar.conditions import UNIT_TESTS, implies
from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.saying import say_condition
from civreader.directives.language.text.words import Puzzle

MAX_AMOUNT = 1000
_OF_CITIES = (Deed.BUILD, Deed.BUY, Deed.SELL, Deed.WORK)
_OF_UNITS = (Deed.UPGRADE, Deed.FOUND, Deed.IMPROVE, Deed.DEFEND, Deed.ATTACK, Deed.EXPLORE)
_SORTS = {Deed.RESEARCH: "TECH", Deed.GOVERNMENT: "GOV"}


def tests_for(deed: Deed) -> set[Test]:
    """What can be asked of whoever does it. The empire asks whether any of its cities passes."""
    if deed in _OF_UNITS:
        return set(Test)
    return set(Test) - UNIT_TESTS - (set() if deed in _OF_CITIES else {Test.CAPITAL, Test.COASTAL})


def check(lexicon: Lexicon, directive: Directive) -> Directive:
    """Returns it, or raises `Puzzle`."""
    deed, subject, conditions = directive.deed, directive.subject, directive.conditions
    if directive.urged and (Deed.BUILD if deed == Deed.BUY else deed, subject) in lexicon.impossible:
        verbs = {Deed.FOUND: "found a city on", Deed.GOVERNMENT: "choose"}
        raise Puzzle(f"the rules let nobody {verbs.get(deed, deed)} {subject}")
    sort = {Deed.SELL: "BUILDING", Deed.UPGRADE: "UNIT"}.get(deed)
    if sort and subject is not None and subject not in lexicon.titles[sort]:
        raise Puzzle(f"it can {deed} only a {sort.lower()} that is named, or any")
    if deed == Deed.BUILD and subject is None:
        raise Puzzle("it names nothing to build")
    if deed == Deed.SELL and subject is None and directive.urged and not conditions:
        raise Puzzle("it names nothing to sell")
    if (directive.amount or 0) > (limit := 100 if deed == Deed.RATES else MAX_AMOUNT):
        raise Puzzle(f"{directive.amount} is more than {limit}")
    if len(conditions) > MAX_CONDITIONS:
        raise Puzzle(f"it has more than {MAX_CONDITIONS} conditions")
    for condition in conditions:
        if condition.test not in tests_for(deed):
            who = "a city" if deed in _OF_CITIES else "the whole empire"
            raise Puzzle(f'this is decided by {who}, which cannot ask "{say_condition(condition)}"')
        if (
            condition.test == Test.TERRAIN
            and directive.urged
            and (subject, condition.value) in lexicon.impossible
        ):
            raise Puzzle(f"the rules allow no {subject} on {condition.value}")
        if any(implies(condition, _opposite(other)) for other in conditions):
            raise Puzzle("its conditions can never hold together")
    return directive


def _opposite(condition: Condition) -> Condition:
    return Condition(condition.test, condition.value, not condition.holds)


def _within(one: Directive, other: Directive) -> bool:
    """Whether the other applies wherever the one does."""
    return all(any(implies(mine, theirs) for mine in one.conditions) for theirs in other.conditions)


def _covers(lexicon: Lexicon, wide: str | None, narrow: str | None) -> bool:
    kinds = lexicon.kinds.get(narrow or "", frozenset())
    is_unit_kind = narrow in list(Kind) and narrow not in (Kind.BUILDINGS, Kind.WONDERS)
    is_soldier = wide == Kind.SOLDIERS and narrow in (Kind.DEFENDERS, Kind.ATTACKERS)
    return wide in (None, narrow) or wide in kinds or (wide == Kind.UNITS and is_unit_kind) or is_soldier


def restricts(lexicon: Lexicon, ban: Directive, wish: Directive) -> bool:
    """Whether a ban is about some of what a wish asks for."""
    related = _covers(lexicon, wish.subject, ban.subject) or (ban.subject is None and ban.amount is not None)
    narrower = ban.subject != wish.subject or ban.amount is not None or not _within(wish, ban)
    return wish.urged and not ban.urged and ban.deed == wish.deed and related and narrower


def forbids(lexicon: Lexicon, ban: Directive, wish: Directive) -> bool:
    """Whether a ban leaves no way at all to do as wished."""
    if ban.urged or not wish.urged or not _within(wish, ban):
        return False
    if ban.deed == Deed.RESEARCH and wish.subject is not None:
        sorts = (
            [_SORTS[wish.deed]]
            if wish.deed in _SORTS
            else ["UNIT", "BUILDING"] * (wish.deed in (Deed.BUILD, Deed.BUY))
        )
        if any(ban.subject in lexicon.path(sort, wish.subject) for sort in sorts):
            return True
    same = ban.deed == wish.deed or (ban.deed, wish.deed) == (Deed.BUILD, Deed.BUY)
    if not same or not _covers(lexicon, ban.subject, wish.subject):
        return False
    comparable = wish.each_city or not ban.each_city
    return ban.amount is None or (comparable and wish.amount is not None and wish.amount > ban.amount)


def exclude(one: Directive, other: Directive) -> bool:
    """Whether two wishes, for the same times, cannot both be met."""
    if not (one.urged and other.urged and _within(one, other) and _within(other, one)):
        return False
    deeds, same = {one.deed, other.deed}, one.subject == other.subject
    if deeds == {Deed.RATES}:
        return (
            not same
            and (one.amount or 100) + (other.amount or 100) > 100
            and bool(one.amount) == bool(other.amount)
        )
    if deeds in ({Deed.GOVERNMENT}, {Deed.WORK}):
        return not same and None not in (one.subject, other.subject)
    if deeds == {Deed.WAR, Deed.PEACE}:
        return same or None in (one.subject, other.subject)
    if deeds == {Deed.ATTACK, Deed.PEACE}:
        return (one if one.deed == Deed.PEACE else other).subject is None
    return same and deeds in ({Deed.BUILD, Deed.SELL}, {Deed.BUY, Deed.SELL})


def spare_rates(directives: list[Directive]) -> int:
    """How much of the trade the ceilings leave with nowhere to go, at all times."""
    always = [one for one in directives if one.deed == Deed.RATES and not one.urged and not one.conditions]
    topics = (Topic.SCIENCE, Topic.TAX, Topic.LUXURY)
    most = (min((one.amount or 0 for one in always if one.subject == topic), default=100) for topic in topics)
    return max(100 - sum(most), 0)


def total_rates(directives: list[Directive]) -> int:
    """The least that the rates must add up to, at all times."""
    always = [one for one in directives if one.deed == Deed.RATES and one.urged and not one.conditions]
    return sum(max((one.amount or 0 for one in always if one.subject == topic), default=0) for topic in Topic)
