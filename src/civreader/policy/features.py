"""What the policy network is told about an empire, an actor and an order. The seat may know all of it."""

from enum import IntEnum, auto

from civreader.actions.decision import ACTORS, Actor, Candidate, Subject, option_key
from civreader.actions.vocabulary import Vocabulary
from civreader.jit import jit
from civreader.model.effects import unit_bonus
from civreader.model.movement import cargo_count
from civreader.model.opponent.state import FAR
from civreader.model.production import price, shield_cost, stock_after_change, strongest
from civreader.model.ratings import attack_rating
from civreader.model.sight import city_known, in_sight
from civreader.model.tiles import may_found
from civreader.nn.mlp import Query, add_option, note, note_bits
from civreader.nn.scaling import lateness, squash
from civreader.nn.weights import RowNames
from civreader.world.geometry import distance
from civreader.world.orders import ACTIONS, AT_A_TILE, BASIC_ACTIONS, Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Effect, Output, Rules
from civreader.world.state import City, Skill, Unit, World


class Feature(IntEnum):
    # The empire:
    TURN = 0
    EARLY = auto()
    RIVALS = auto()
    GOLD = auto()
    TECHS = auto()
    ARMS = auto()
    CITIES = auto()
    CITIZENS = auto()
    SETTLERS = auto()
    SETTLERS_BEGUN = auto()
    WORKERS = auto()
    SHIPS = auto()
    SOLDIERS = auto()
    POWER = auto()
    ENEMY_CITIES = auto()
    NO_ENEMY_CITY = auto()
    ENEMY_WALLS = auto()
    ENEMY_POWER = auto()
    # Around the actor:
    FRONT = auto()
    HOME = auto()
    FRIENDS_NEAR = auto()
    THREAT_NEAR = auto()
    THREAT_FAR = auto()
    STAYING = auto()
    # A city:
    SIZE = auto()
    FOOD_STOCK = auto()
    FOOD = auto()
    SHIELDS = auto()
    TRADE = auto()
    STOCK = auto()
    MAKING_SETTLERS = auto()
    ROOM = auto()
    # A unit:
    ATTACK = auto()
    DEFENCE = auto()
    PACE = auto()
    HEALTH = auto()
    TIRED = auto()
    CARGO = auto()
    AFLOAT = auto()
    # A product:
    NEW_ATTACK = auto()
    NEW_DEFENCE = auto()
    NEW_PACE = auto()
    TURNS_TO_BUILD = auto()
    PRICE = auto()
    TECH_COST = auto()
    # An order's tile:
    STEPS = auto()
    HERE = auto()
    ADJACENT = auto()
    COVER = auto()
    SITE = auto()
    THEIR_SIZE = auto()
    THEIR_COVER = auto()
    BLOW = auto()
    STORM = auto()
    JOINING = auto()
    POWER_BESIDE = auto()
    NUMBER_BESIDE = auto()
    POWER_COMING = auto()
    EXPOSED = auto()


class Family(IntEnum):
    """The kinds of decision."""

    SOLDIER = 0
    CIVILIAN = auto()
    PRODUCT = auto()
    CITY = auto()
    EMPIRE = auto()


SKILL_ROWS = len(Feature)
STATE_ROWS = SKILL_ROWS + len(Skill)
FAMILY_ROWS = STATE_ROWS + 64
"""Each `Family` has its own copy of the rows up to here, which is nearly a network of its own."""
DOING_ROWS = len(Family) * FAMILY_ROWS
ORDER_ROWS = DOING_ROWS + ACTIONS
"""Each action has a row for every label, and last one for itself."""
ACTOR_ROWS = ORDER_ROWS + 64 * ACTIONS
SUBJECT_ROWS = ACTOR_ROWS + ACTORS


def row_names(rules: Rules) -> RowNames:
    vocabulary = Vocabulary.of(rules, "name")
    named = {int(fact): fact.name for fact in Feature} | {
        SKILL_ROWS + skill: f"skill {skill.name}" for skill in Skill
    }
    named |= {STATE_ROWS + label: f"state {name}" for label, name in vocabulary.marks.items()}
    named = {
        family * FAMILY_ROWS + row: f"{family.name} {name}"
        for family in Family
        for row, name in named.items()
    }
    for action in BASIC_ACTIONS:
        named |= {DOING_ROWS + action: f"doing {action.name}", ORDER_ROWS + 64 * action + 63: action.name}
        named |= {
            ORDER_ROWS + 64 * action + label: f"{action.name} {name}"
            for label, name in vocabulary.marks.items()
        }
    named |= {ACTOR_ROWS + actor: f"actor {name}" for actor, name in vocabulary.actors.items()}
    kinds = {0: "unit", FIRST_BUILDING: "building"} | {int(first): first.name.lower() for first in Subject}
    for subject, name in vocabulary.subjects.items():
        named[SUBJECT_ROWS + subject] = f"{kinds[max(first for first in kinds if first <= subject)]} {name}"
    return named


@jit
def shelter(rules: Rules, world: World, town: City) -> float:
    """By how much ground and walls, which anyone can see, multiply the defence of a city against infantry."""
    square = world.tiles[town.tile]
    ground = (
        100 + rules.terrains[square.terrain].defence_percent + 50 * int(square.extras & rules.rivers != 0)
    )
    return (
        ground
        * (100 + unit_bonus(rules, world, Effect.DEFEND_BONUS, town.owner, town.tile, max(rules.worker, 0)))
        / 1e4
    )


@jit
def note_cities(rules: Rules, world: World, query: Query, tile: int, id: int) -> None:
    seat = world.status.seat
    citizens, begun, enemy_cities, front, home = 0, 0, 0, FAR, FAR
    safest = 1.0
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner == seat:
            citizens += town.citizens
            begun += (
                0 <= town.product < FIRST_BUILDING
                and town.tile != tile
                and rules.unit_types[town.product].founds
            )
            home = (
                min(home, distance(rules.map, tile, town.tile))
                if tile != NONE and tile != town.tile
                else home
            )
        elif town.owner != NONE and world.players[seat].enemies >> town.owner & 1 and city_known(world, town):
            enemy_cities += 1
            if id == 0 or world.tiles[tile].city != NONE:
                safest = max(safest, shelter(rules, world, town))
            front = min(front, distance(rules.map, tile, town.tile)) if tile != NONE else front
    note(query, Feature.CITIES, squash(world.players[seat].city_count, 4))
    note(query, Feature.CITIZENS, squash(citizens, 8))
    note(query, Feature.SETTLERS_BEGUN, squash(begun, 2))
    note(query, Feature.ENEMY_CITIES, squash(enemy_cities, 3))
    note(query, Feature.NO_ENEMY_CITY, enemy_cities == 0)
    note(query, Feature.ENEMY_WALLS, squash(safest - 1, 1.5))
    note(query, Feature.FRONT, 2 - squash(front, 5))
    note(query, Feature.HOME, 2 - squash(home, 3))


@jit
def note_units(rules: Rules, world: World, query: Query, tile: int, id: int) -> None:
    seat, enemies = world.status.seat, world.players[world.status.seat].enemies
    settlers, workers, ships, soldiers, staying = 0, 0, 0, 0, 0
    power, friends, enemy_power, near, far = 0.0, 0.0, 0.0, 0.0, 0.0
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == NONE:
            continue
        kind = rules.unit_types[unit.type]
        if unit.owner == seat:
            settlers, workers, ships = settlers + kind.founds, workers + kind.works, ships + kind.sails
            if kind.conquers and unit.id != id:
                soldiers, power = soldiers + 1, power + attack_rating(rules, unit) ** 2
                staying += unit.action == Action.FORTIFY and unit.target == tile
                if tile != NONE and distance(rules.map, tile, unit.tile) <= 2:
                    friends += attack_rating(rules, unit) ** 2
        elif (
            kind.conquers
            and enemies >> unit.owner & 1
            and world.tiles[unit.tile].city == NONE
            and in_sight(world, unit.tile)
        ):
            rating, steps = (
                attack_rating(rules, unit) ** 2,
                FAR if tile == NONE else distance(rules.map, tile, unit.tile),
            )
            enemy_power, near, far = (
                enemy_power + rating,
                near + rating * int(steps <= 1),
                far + rating * int(steps <= 4),
            )
    note(query, Feature.SETTLERS, squash(settlers, 1))
    note(query, Feature.WORKERS, squash(workers - settlers, 2))
    note(query, Feature.SHIPS, squash(ships, 1))
    note(query, Feature.SOLDIERS, squash(soldiers, 6))
    note(query, Feature.POWER, squash(power, 30))
    note(query, Feature.ENEMY_POWER, squash(enemy_power, 6))
    note(query, Feature.FRIENDS_NEAR, squash(friends, 12))
    note(query, Feature.THREAT_NEAR, squash(near, 3))
    note(query, Feature.THREAT_FAR, squash(far, 4))
    note(query, Feature.STAYING, squash(staying, 1))


@jit
def note_empire(rules: Rules, world: World, query: Query, tile: int, id: int) -> None:
    """How the empire stands, as seen by the actor with this id at this tile, or at `NONE`."""
    owner, rivals, skill = world.players[world.status.seat], 0, 0
    for player in range(world.status.player_count):
        other = world.players[player]
        if player != world.status.seat and other.alive and not other.barbarian:
            rivals, skill = rivals + 1, max(skill, other.skill)
    note(query, SKILL_ROWS + skill, 1)
    note(query, Feature.TURN, lateness(world.status.turn))
    note(query, Feature.EARLY, 2 - squash(world.status.turn, 12))
    note(query, Feature.RIVALS, squash(rivals - 1, 1))
    note(query, Feature.GOLD, squash(owner.gold, 50))
    note(query, Feature.TECHS, squash(owner.tech_count, 4))
    note(query, Feature.ARMS, min(strongest(rules, owner, True) - 1, 5) / 2)
    note_cities(rules, world, query, tile, id)
    note_units(rules, world, query, tile, id)


@jit
def room(rules: Rules, world: World, start: int) -> float:
    """From 0 to 2, how many known tiles of a continent could still take a city."""
    sites, tile = 0, world.tiles[start].next_land
    while tile != start and tile != NONE and sites < 32:
        sites += world.tiles[tile].known and may_found(rules, world, world.status.seat, tile)
        tile = world.tiles[tile].next_land
    return squash(sites, 8)


@jit
def note_city(rules: Rules, query: Query, town: City) -> None:
    note(query, Feature.SIZE, squash(town.citizens - 1, 2))
    note(query, Feature.FOOD_STOCK, 2 * town.food_stock / rules.granary[town.citizens])
    note(query, Feature.FOOD, squash(town.surplus[Output.FOOD], 2))
    note(query, Feature.SHIELDS, squash(town.surplus[Output.SHIELD], 3))
    note(query, Feature.TRADE, squash(town.surplus[Output.TRADE], 3))
    note(query, Feature.STOCK, squash(town.shield_stock, 20))
    note(
        query,
        Feature.MAKING_SETTLERS,
        0 <= town.product < FIRST_BUILDING and rules.unit_types[town.product].founds,
    )


@jit
def note_unit(rules: Rules, world: World, query: Query, index: int) -> None:
    unit = world.units[index]
    kind = rules.unit_types[unit.type]
    note(query, DOING_ROWS + unit.action, 1)
    note(query, Feature.ATTACK, squash(kind.attack, 2))
    note(query, Feature.DEFENCE, squash(kind.defence, 2))
    note(query, Feature.PACE, kind.moves > rules.single_move)
    note(query, Feature.HEALTH, 2 - 2 * unit.hp / kind.hp)
    note(query, Feature.TIRED, unit.moves < rules.single_move)
    note(query, Feature.AFLOAT, unit.ship != NONE)
    note(query, Feature.CARGO, squash(cargo_count(world, index), 1) if kind.capacity else 0)


@jit
def note_comrades(rules: Rules, world: World, query: Query, unit: Unit, order: Candidate) -> float:
    """Who else has this order, counting those given this turn, and who stands near its tile.

    Returns the power of those beside it.
    """
    joining, number, beside, coming = 0, 0, 0.0, 0.0
    for index in range(world.status.unit_count):
        other = world.units[index]
        if other.owner == unit.owner and other.id != unit.id:
            joining += other.action == order.action and other.target == order.target
            if rules.unit_types[other.type].conquers:
                steps, rating = (
                    distance(rules.map, other.tile, order.target),
                    attack_rating(rules, other) ** 2,
                )
                number, beside = number + int(steps <= 1), beside + rating * int(steps <= 1)
                coming += rating * int(1 < steps <= 4)
    note(query, Feature.JOINING, squash(joining, 2))
    note(query, Feature.NUMBER_BESIDE, squash(number, 2))
    note(query, Feature.POWER_BESIDE, squash(beside, 12))
    note(query, Feature.POWER_COMING, squash(coming, 12))
    return beside


@jit
def exposure(rules: Rules, world: World, player: int, centre: int) -> int:
    """The attack of the foreigners seen beside a tile. A city hides its units, and counts as 1."""
    total = 0
    for tile in rules.map.places[centre].neighbours:
        if tile != NONE and world.tiles[tile].first_unit != NONE and in_sight(world, tile):
            other = world.units[world.tiles[tile].first_unit]
            if other.owner != player:
                total += 1 if world.tiles[tile].city != NONE else rules.unit_types[other.type].attack
    return total


@jit
def note_place(rules: Rules, world: World, query: Query, unit: Unit, order: Candidate) -> None:
    square, steps = world.tiles[order.target], distance(rules.map, unit.tile, order.target)
    note(query, Feature.STEPS, squash(steps, 4))
    note(query, Feature.HERE + min(steps, 1), steps <= 1)
    note(query, Feature.COVER, rules.terrains[square.terrain].defence_percent / 100)
    if order.action == Action.FOUND:
        note(query, Feature.SITE, (square.site_value - 45) / 10)
    beside = 0.0
    if order.action == Action.ATTACK or order.action == Action.FORTIFY or order.action == Action.FOUND:
        beside = note_comrades(rules, world, query, unit, order)
    if order.action == Action.ATTACK and square.city != NONE:
        cover, rating = shelter(rules, world, world.cities[square.city]), attack_rating(rules, unit)
        note(query, Feature.THEIR_SIZE, squash(world.cities[square.city].citizens - 1, 1))
        note(query, Feature.THEIR_COVER, squash(cover - 1, 1.5))
        note(query, Feature.BLOW, squash(rating, 2 * cover))
        note(query, Feature.STORM, squash(beside + rating**2, 16 * cover**2))
    elif steps <= 1:
        note(query, Feature.EXPOSED, squash(exposure(rules, world, unit.owner, order.target), 2))


@jit
def note_product(rules: Rules, world: World, query: Query, town: City, order: Candidate) -> None:
    product = order.subject
    if order.action == Action.BUY:
        note(
            query,
            Feature.PRICE,
            2 * price(rules, world, town, product) / max(world.players[town.owner].gold, 1),
        )
    missing = shield_cost(rules, product) - stock_after_change(rules, world, town, product)
    note(query, Feature.TURNS_TO_BUILD, squash(missing, 6 * max(town.surplus[Output.SHIELD], 1)))
    if product < FIRST_BUILDING:
        kind = rules.unit_types[product]
        note(query, Feature.NEW_ATTACK, squash(kind.attack, 2))
        note(query, Feature.NEW_DEFENCE, squash(kind.defence, 2))
        note(query, Feature.NEW_PACE, kind.moves > rules.single_move)


@jit
def add_candidate(rules: Rules, world: World, query: Query, actor: int, row: int, order: Candidate) -> None:
    """`row` is the acting unit's or city's in the world."""
    rows = ORDER_ROWS + 64 * order.action
    add_option(query, option_key(order), rows + 63)
    note_bits(query, rows, order.labels)
    note(query, SUBJECT_ROWS + order.subject, order.subject != Subject.NOTHING)
    if order.action in AT_A_TILE:
        note_place(rules, world, query, world.units[row], order)
    elif actor == Actor.CITY and order.subject < Subject.TECH:
        note_product(rules, world, query, world.cities[row], order)
    elif order.action == Action.RESEARCH:
        note(query, Feature.TECH_COST, squash(rules.techs[order.target].cost, 60))


@jit
def move_to_family(query: Query, family: int) -> None:
    for index in range(query.used):
        query.features[index].row += family * FAMILY_ROWS * int(query.features[index].row < FAMILY_ROWS)
