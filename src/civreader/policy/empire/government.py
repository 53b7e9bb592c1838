"""The form of government, judged by what a few of our cities would yield under each."""

from civreader.jit import jit
from civreader.model.bonuses import waste_percent
from civreader.model.effects import bonus, city_bonus, output_bonus, player_bonus
from civreader.model.tiles import tile_output
from civreader.policy.blackboard import Blackboard
from civreader.policy.options import consider, is_due, score_of
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Effect, Output, Rules
from civreader.world.state import World

SAMPLES = 4
REVIEW = 4


@jit
def yield_of(rules: Rules, world: World, city: int, output: int) -> float:
    """Of the tiles that a city works, less waste."""
    town, total = world.cities[city], 0
    for tile in rules.map.places[town.tile].near[: rules.map.city_tiles]:
        if tile != NONE and world.tiles[tile].worked_by == city:
            total += tile_output(rules, world, city, tile, output)
    lost = min(max(waste_percent(rules, world, city, output), 0), 100) * (
        100 - town.bonuses.waste_saved[output]
    )
    return total * (1 - lost / 10_000)


@jit
def upkeep_of(rules: Rules, world: World, board: Blackboard, city: int, output: int) -> float:
    """For a city's even share of our units."""
    seat, due = world.status.seat, 0
    for index in board.units[: board.unit_count]:
        due += rules.unit_types[world.units[index].type].upkeep[output] * (world.units[index].home != NONE)
    due *= bonus(rules, world, Effect.UPKEEP_FACTOR, output, seat, NONE, NONE, NONE)
    return max(
        due / board.city_count - output_bonus(rules, world, Effect.UNIT_UPKEEP_FREE_PER_CITY, output, city), 0
    )


@jit
def unhappy_in(rules: Rules, world: World, board: Blackboard, city: int) -> float:
    """How many would be unhappy once the city has grown a little."""
    town, seat = world.cities[city], world.status.seat
    excess = board.city_count + 1 - player_bonus(rules, world, Effect.EMPIRE_SIZE_BASE, seat)
    step = player_bonus(rules, world, Effect.EMPIRE_SIZE_STEP, seat)
    calm = player_bonus(rules, world, Effect.CITY_UNHAPPY_SIZE, seat) + town.bonuses.force_content
    calm -= 1 + (excess - 1) // step if excess > 0 and step > 0 else 0
    police = min(town.garrison + 1, city_bonus(rules, world, Effect.MARTIAL_LAW_MAX, city))
    calm += city_bonus(rules, world, Effect.MAKE_CONTENT, city) + police * city_bonus(
        rules, world, Effect.MARTIAL_LAW_EACH, city
    )
    return max(town.citizens + 0.5 - calm, 0)


@jit
def city_worth(rules: Rules, world: World, board: Blackboard, city: int) -> float:
    town, weights, seat = world.cities[city], board.weights, world.status.seat
    worth = weights.food * (
        yield_of(rules, world, city, Output.FOOD) - 0.5 * rules.food_per_citizen * town.citizens
    )
    worth += yield_of(rules, world, city, Output.SHIELD) - upkeep_of(rules, world, board, city, Output.SHIELD)
    science = 1 + output_bonus(rules, world, Effect.OUTPUT_BONUS, Output.SCIENCE, city) / 100
    share = 0.01 * min(player_bonus(rules, world, Effect.MAX_RATES, seat), 80)
    worth += yield_of(rules, world, city, Output.TRADE) * (
        share * science * weights.science + (1 - share) * weights.gold
    )
    worth -= weights.gold * upkeep_of(rules, world, board, city, Output.GOLD)
    held_down = bonus(rules, world, Effect.OUTPUT_PENALTY_TILE, Output.FOOD, seat, city, town.tile, NONE) > 0
    worth += weights.festivity * (city_bonus(rules, world, Effect.RAPTURE_GROW, city) > 0)
    return (
        worth
        + weights.freedom * (not held_down)
        - 0.6 * weights.content * unhappy_in(rules, world, board, city)
    )


@jit
def government_worth(rules: Rules, world: World, board: Blackboard, government: int) -> float:
    """A typical city's. It is kept with the chart."""
    if board.chart.governments[government] == 0:
        owner, count, total = world.players[world.status.seat], min(board.city_count, SAMPLES), 0.0
        present, owner.government = owner.government, government
        for sample in range(count):
            total += city_worth(
                rules, world, board, board.cities[(2 * sample + 1) * board.city_count // (2 * count)]
            )
        # A senate would stop the wars that we mean to start.
        total *= (
            0.5
            if board.campaign.aggression >= 1
            and player_bonus(rules, world, Effect.HAS_SENATE, world.status.seat)
            else 1
        )
        owner.government = present
        board.chart.governments[government] = max(total / max(count, 1), 0.1)
    return board.chart.governments[government]


@jit
def choose_government(rules: Rules, world: World, board: Blackboard) -> None:
    owner = world.players[world.status.seat]
    unsettled = owner.next_government == rules.anarchy
    if not (unsettled or owner.free_switch or is_due(world, board, 0, REVIEW, Action.REVOLUTION)):
        return
    upheaval = board.weights.upheaval * (0.3 if owner.government == rules.anarchy else 1)
    for government in range(rules.government_count):
        if government == owner.next_government:
            worth = 0.0 if unsettled else government_worth(rules, world, board, government)
            consider(rules, world, board, Action.CONTINUE, 0, score_of(worth), 0)
        elif owner.may_govern[government] and government != rules.anarchy:
            score = score_of(government_worth(rules, world, board, government)) - upheaval
            consider(rules, world, board, Action.REVOLUTION, government, score, 0)
