"""A directive as a plain English sentence, which reads back to the same directive."""

from civreader.directives.directive import Condition, Deed, Directive, Kind, Site, Test, Topic

_KINDS: dict[str, tuple[str, str]] = {
    Kind.SETTLERS: ("city founder", "city founders"),
    Kind.WORKERS: ("terraformer", "terraformers"),
    Kind.EXPLORERS: ("scouting unit", "scouting units"),
    Kind.SHIPS: ("naval unit", "naval units"),
    Kind.AIRCRAFT: ("aircraft", "aircraft"),
    Kind.CARAVANS: ("trade unit", "trade units"),
    Kind.DIPLOMATS: ("diplomatic unit", "diplomatic units"),
    Kind.BUILDINGS: ("city improvement", "city improvements"),
}
"""In the singular and the plural, where the class's own word could be a unit's title or a verb."""
_SITES: dict[str, str] = {
    Site.COAST: "on the coast",
    Site.RIVER: "on rivers",
    Site.RESOURCE: "near resources",
    Site.CLOSE: "close together",
}
_JOBS: dict[str | None, str] = {
    None: "improve the land",
    Topic.IRRIGATION: "irrigate",
    Topic.MINES: "build mines",
    Topic.ROADS: "build roads",
}
_SIGHTS: dict[str | None, str] = {None: "explore", Topic.HUTS: "enter huts", Topic.SEA: "explore the sea"}
_CONDITIONS = {
    Test.TURN: ("from turn {} on", "before turn {}"),
    Test.CITIES: ("when we have at least {} cities", "while we have fewer than {} cities"),
    Test.GOLD: ("when we have at least {} gold", "while we have less than {} gold"),
    Test.KNOWS: ("once we know {}", "until we know {}"),
    Test.GOVERNED: ("while under {}", "unless under {}"),
    Test.AT_WAR: ("while at war", "while not at war"),
    Test.SIZE: ("if the city is size {} or more", "if the city is below size {}"),
    Test.HAS: ("if the city has {}", "if the city has no {}"),
    Test.CAPITAL: ("if the city is the capital", "if the city is not the capital"),
    Test.COASTAL: ("if the city is coastal", "if the city is inland"),
    Test.UNDEFENDED: ("if the city is undefended", "if the city is defended"),
    Test.THREATENED: ("if the city is threatened", "if the city is not threatened"),
    Test.UNHAPPY: ("if the city is unhappy", "if the city is not unhappy"),
    Test.HUNGRY: ("if the city is hungry", "if the city is not hungry"),
    Test.WOUNDED: ("if the unit is wounded", "if the unit is not wounded"),
    Test.VETERAN: ("if the unit is a veteran", "if the unit is not a veteran"),
    Test.GOOD_ODDS: ("when the odds are good", "when the odds are bad"),
    Test.TERRAIN: ("where the terrain is {}", "unless the terrain is {}"),
}


def say(directive: Directive) -> str:
    text = " ".join(filter(None, (_deed(directive), say_conditions(directive))))
    return f"{text[0].upper()}{text[1:].removesuffix('.')}."


def say_conditions(directive: Directive) -> str | None:
    return ", ".join(map(say_condition, directive.conditions)) or None


def say_condition(condition: Condition) -> str:
    return (
        _CONDITIONS[condition.test][not condition.holds]
        .format(condition.value)
        .replace(" 1 cities", " 1 city")
    )


def _deed(directive: Directive) -> str:
    subject, urged, amount = directive.subject, directive.urged, directive.amount
    count = "" if amount is None else f"{amount} " if urged else f"no more than {amount} "
    match directive.deed:
        case Deed.BUILD | Deed.BUY:
            what = _product(subject, amount == 1) if subject else "anything" if amount is None else "things"
            total = " in all" if amount and directive.conditions else ""
            text = f"{directive.deed} {count}{what}{' in each city' if directive.each_city else total}"
        case Deed.SELL:
            text = f"sell {subject or 'buildings'}"
        case Deed.UPGRADE:
            text = f"upgrade {subject or 'units'}"
        case Deed.RESEARCH:
            text = f"research {subject}"
        case Deed.GOVERNMENT:
            text = f"change government to {subject}" if subject else "change government"
        case Deed.RATES if amount is None:
            return f"maximise the {subject} rate" if urged else f"set the {subject} rate to 0%"
        case Deed.RATES:
            text = f"set the {subject} rate to at {'least' if urged else 'most'} {amount}%"
        case Deed.WORK:
            text = f"have citizens favour {subject}"
        case Deed.WAR:
            text = f"declare war on {subject or ('everyone' if urged else 'anyone')}"
        case Deed.PEACE:
            text = f"make peace with {subject or ('everyone' if urged else 'anyone')}"
        case Deed.FOUND:
            where = "" if subject is None else f" {_SITES.get(subject, f'on {subject}')}"
            limit = "up to " if urged and amount else ""
            text = f"found {limit}{count}{'city' if amount == 1 else 'cities'}{where}"
        case Deed.IMPROVE:
            text = _JOBS[subject]
        case Deed.DEFEND:
            text = (
                f"keep {count}{_product(Kind.SOLDIERS, amount == 1)} in each city"
                if amount
                else "defend cities"
            )
        case Deed.ATTACK:
            text = f"attack{f' {subject}' if subject else ''}{f' with an army of {amount}' if amount else ''}"
        case Deed.EXPLORE:
            text = _SIGHTS[subject]
    return text if urged or amount is not None else f"do not {text}"


def _product(subject: str, single: bool) -> str:
    if subject not in list(Kind):
        return subject
    return _KINDS.get(subject, (subject.removesuffix("s"), subject))[not single]
