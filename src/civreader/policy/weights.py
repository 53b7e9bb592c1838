"""The numbers in the policy, which `civreader train` tunes. Small games and large ones each have their own.

All are positive. Worth is counted in shields, and a gain in shields a turn.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from civreader.jit import jit
from civreader.world import Rules, World
from civreader.world.record import Record, fields_of
from civreader.world.state import Skill

Size = Literal["small", "large"]
SMALL_TILES = 1_200
WARY = {"aggression": 0.4, "stake": 12.0, "solidity": 1.1, "armour": 0.6, "science": 0.35, "worker": 12.0}


class Weights(Record):
    # What a city's output is worth.
    food: float
    """Where a citizen takes 15 of it."""
    food_slope: float
    """How fast that falls as a citizen takes more."""
    idle_food: float
    """In a city that cannot grow."""
    cramped: float
    """The share that is left where the next citizen would be unhappy."""
    appetite: float
    """How much more food counts when citizens pick their tiles."""
    science: float
    gold: float
    content: float
    """The gain of a citizen who need not entertain."""
    citizen: float
    """The worth of one."""
    rapture: float
    """The gain of a city that grows every turn by celebrating."""
    # Products.
    outlook: float
    """How much more a building will come to yield than it would today."""
    room: float
    """The gain of lifting the limit on a city's size."""
    wonder: float
    patience: float
    """A product that takes so many turns loses a factor of e."""
    persistence: float
    """Added to the score of going on."""
    city: float
    """The gain of a new one."""
    many_cities: float
    """With so many it is half."""
    stall: float
    """Taken from the score of settlers, for each 20 shields that would pile up while the city grows."""
    spare_settlers: float
    """So many more are built than there are sites, while land is unexplored."""
    worker: float
    workers_a_city: float
    ferry: float
    explorers: float
    ferries_a_site: float
    """How many ferries a sea has to explore it, and for each site on its far shores."""
    elbow_room: float
    """With room for so many more cities at home, a ferry is worth half."""
    scout: float
    embassy: float
    # Gold.
    reserve: float
    """For each city."""
    taxation: float
    first_taxation: float
    """The most that a point of tax is worth beside one of science; and while tiles are held down."""
    haste: float
    """How many turns of a product's gain each turn saved by buying it is worth."""
    riches: float
    """With so much for each city, gold is worth half."""
    thrift: float
    """What gold is worth when buying."""
    # Research and government.
    tech: float
    """The gain of any tech, for each city."""
    building_share: float
    """Of the gain of a building in every city, the share that knowing of it is worth."""
    interest: float
    """The gain that a shield could have elsewhere."""
    government_share: float
    freedom: float
    """A city's gain from a government that does not hold its tiles down, beyond what they yield today."""
    festivity: float
    """And from one under which it could grow by celebrating."""
    upheaval: float
    """A revolution must raise the empire's worth by this share."""
    armour: float
    arms: float
    sail: float
    """The gains of a tech for a better defender, a better attacker, and a first ferry."""
    # Sites and jobs.
    hinterland: float
    """What all a site's land counts for, beside its best three tiles."""
    crowding: float
    packing: float
    """The cost of each free site that it would rule out."""
    coast: float
    larder: float
    """Of each point of food that the first city would have to spare."""
    step: float
    first_step: float
    """The cost of a step towards a site, and towards the first city's."""
    walk: float
    """The most steps from a city to a site."""
    voyage: float
    """What a crossing takes from a site's worth."""
    crossing: float
    """The most steps by sea to a site."""
    hail: float
    """Settlers are made for a ferry that is within so many steps of a port."""
    wait: float
    """Settlers look for a site for so many turns."""
    joining: float
    """The gain of adding a citizen to a city."""
    fair_site: float
    """No site that is worth less is settled."""
    irrigation: float
    mine: float
    road: float
    """What food, shields and trade are worth to a worker."""
    connection: float
    unworked: float
    """The share of its gain that a job has on a tile that no citizen works yet."""
    # Defence.
    stake: float
    """The gain of making a citizen safe from an attack that is coming."""
    exposure: float
    calm: float
    """How likely an attack is taken to be with an enemy city near, and with none."""
    solidity: float
    """How much more defence counts than attack."""
    post: float
    """A soldier's gain at a city falls by a factor of e in so many steps."""
    # Attack.
    aggression: float
    """The gain of an attacker for each point of its strength, where no plan calls for war."""
    conquest: float
    """From 1 on, it signs no treaty, and looks for the enemy from the start."""
    contentment: float
    """With room for so many more cities, its aggression is half."""
    arming: float
    """The turn by which half of that has come."""
    endgame: float
    """From this turn, and with a quarter as many techs, an empire that leads sets out to conquer."""
    strength: float
    pace: float
    hardiness: float
    rough: float
    """The powers of an attacker's strength, speed and armour, and of the share of land open to it."""
    army: float
    """Attackers are built until they are so many times what the target needs."""
    campaign: float
    """A soldier's gain from joining in."""
    garrison: float
    """How many more defenders than one an enemy city is taken to hide by turn 40."""
    march: float
    close: float
    charge: float
    storm: float
    """How many times the target's strength it takes to set out, to go on from the rally, to attack from two
    steps off, and to attack from beside it."""
    rally: float
    """Steps from the target."""
    caution: float
    """How many times the strength of the enemies nearby it takes to advance."""
    wariness: float
    """How much worse a tile is where the enemy could win a fight."""
    resistance: float
    """How many steps further the army would go for a target that is weaker by a point."""
    breakthrough: float
    """What it is worth, in shields, to kill a unit that stands in the army's way."""
    prey: float
    """What an enemy's shields are worth beside ours."""
    comrades: float
    """How much the others beside an enemy add to a soldier's odds."""
    stacking: float
    """How much a tile's defence must exceed another's to be worth sharing with a comrade."""
    escort: float
    """How much better a tile is with a much stouter comrade on it."""
    sidestep: float
    """How much worse a tile an attacker whose way is barred would step to."""
    fitness: float
    rest: float
    """The share of its health below which a soldier would heal, and what that gains beside campaigning."""
    # As the game goes on.
    maturity: float
    """The turn by which half of these changes have come."""
    late_city: float
    late_worker: float
    late_science: float
    late_march: float
    late_garrison: float
    """What those weights come to be multiplied by."""


@jit
def mature(weights: Weights, turn: int) -> None:
    share = 1 / (1 + (weights.maturity / (turn + 1)) ** 4)
    weights.city *= weights.late_city**share
    weights.many_cities *= weights.late_city ** (share / 2)
    weights.worker *= weights.late_worker**share
    weights.science *= weights.late_science**share
    weights.taxation /= weights.late_science**share
    weights.first_taxation /= weights.late_science**share
    weights.garrison *= weights.late_garrison**share
    weights.march *= weights.late_march**share


NAMES = tuple(fields_of(Weights))


def size_of(rules: Rules) -> Size:
    """A game on a small map is played for conquest, and any other for growth."""
    return "large" if rules.map.tile_count > SMALL_TILES else "small"


def file_in(folder: Path, size: Size) -> Path:
    return folder / f"{size}.json"


def shipped(size: Size) -> dict[str, float]:
    numbers: dict[str, float] = json.loads(file_in(Path(__file__).parent, size).read_bytes())
    return numbers


def weights_for(size: Size, world: World) -> dict[str, float]:
    """In a large game against an AI that cheats, it starts fewer wars and guards its cities better."""
    cheating = size == "large" and Skill.CHEATING in world.players[: world.status.player_count]["skill"]
    return shipped(size) | (WARY if cheating else {})


def fill(weights: Weights, numbers: Mapping[str, float]) -> None:
    for name in NAMES:
        setattr(weights, name, numbers[name])
