"""What must be researched before something can be had."""

from civreader.world.rules import FIRST_BUILDING, Need, Rules, Span


def route_to(rules: Rules, tech: int) -> set[int]:
    """A tech and all that leads to it. Everybody knows tech 0, which stands for none."""
    parents = rules.techs[: rules.tech_count]["parents"].tolist()
    route, waiting = set[int](), [int(tech)]
    while waiting:
        if (step := waiting.pop()) > 0 and step not in route:
            route.add(step)
            waiting += parents[step]
    return route


def route_for(rules: Rules, requirements: Span) -> set[int]:
    """The techs that some requirements ask for, and all that leads to them."""
    route = set[int]()
    for need in rules.requirements[requirements.first : requirements.end]:
        if need.need == Need.TECH and need.present:
            route |= route_to(rules, need.value)
    return route


def route_to_product(rules: Rules, product: int) -> set[int]:
    if product < FIRST_BUILDING:
        return route_to(rules, rules.unit_types[product].tech)
    return route_for(rules, rules.buildings[product - FIRST_BUILDING].requirements)
