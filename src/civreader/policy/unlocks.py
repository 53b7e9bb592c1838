"""What each building and tech switches on, and what leads to each tech: the rules, indexed the other way."""

from typing import Annotated

from civreader.directives.routes import route_to
from civreader.world.record import Array, Record, Small
from civreader.world.rules import MAX_EFFECTS, MAX_TYPES, OUTPUTS, Effect, Need, Rules, Span

BY_OUTPUT = {Effect.UNIT_UPKEEP_FREE_PER_CITY, *(effect for effect in Effect if "OUTPUT" in effect.name)}
"""The effects that differ from one output to another."""


class Use(Record):
    """One of the rules' `bonuses` that names a building or a tech."""

    effect: int
    output: int
    bonus: int
    everywhere: bool
    """It acts in all the owner's cities."""


class Unlocks(Record):
    buildings: Annotated[Array[Span], MAX_TYPES]
    techs: Annotated[Array[Span], MAX_TYPES]
    uses: Annotated[Array[Use], 4 * MAX_EFFECTS]
    routes: Annotated[Array[Span], MAX_TYPES]
    """In `steps`: a tech and all that leads to it."""
    steps: Annotated[Array[Small], MAX_TYPES * MAX_TYPES]


def unlocks_of(rules: Rules) -> Unlocks:
    spans = rules.effects[:].tolist()
    bonuses = rules.bonuses[: max(span[1] for row in spans for span in row)]["requirements"].tolist()
    needs = rules.requirements[: max((end for _, end in bonuses), default=0)][["need", "value"]].tolist()
    found: dict[tuple[bool, int], dict[tuple[int, int, int], bool]] = {}
    for effect in Effect:
        for output in range(OUTPUTS if effect in BY_OUTPUT else 1):
            for bonus in range(*spans[effect][output]):
                for need, value in needs[slice(*bonuses[bonus])]:
                    if need in (Need.BUILDING, Need.WONDER, Need.TECH):
                        uses = found.setdefault((need == Need.TECH, value), {})
                        uses[effect, output, bonus] = need == Need.WONDER
    unlocks, count = Unlocks.new(), 0
    for (is_tech, number), uses in found.items():
        (unlocks.techs if is_tech else unlocks.buildings)[number : number + 1] = count, count + len(uses)
        unlocks.uses[count : count + len(uses)][list(Use.__annotations__)] = [
            (*use, everywhere) for use, everywhere in uses.items()
        ]
        count += len(uses)
    count = 0
    for tech in range(rules.tech_count):
        route = sorted(route_to(rules, tech))
        unlocks.routes[tech : tech + 1] = count, count + len(route)
        unlocks.steps[count : count + len(route)] = route
        count += len(route)
    return unlocks
