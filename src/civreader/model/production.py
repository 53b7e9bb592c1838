"""What a city may build, what changing or buying costs, and what it may sell."""

from civreader.jit import jit
from civreader.model.bonuses import refresh_city_bonuses
from civreader.model.effects import met
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Rules
from civreader.world.state import City, Intent, Player, World


@jit
def native(rules: Rules, world: World, unit_type: int, tile: int) -> bool:
    """Whether a unit type can be on a tile by itself, outside a city."""
    kind, square = rules.unit_types[unit_type], world.tiles[tile]
    return kind.native[square.terrain] or kind.native_extras & square.extras != 0


@jit
def native_nearby(rules: Rules, world: World, unit_type: int, tile: int) -> bool:
    if native(rules, world, unit_type, tile):
        return True
    for direction in range(8):
        other = rules.map.places[tile].neighbours[direction]
        if other != NONE and native(rules, world, unit_type, other):
            return True
    return False


@jit
def suits_city(rules: Rules, world: World, city: int, product: int) -> bool:
    """Whether a city can build one of its owner's `products`."""
    town = world.cities[city]
    if product >= FIRST_BUILDING:
        index = product - FIRST_BUILDING
        building = rules.buildings[index]
        if town.buildings[index] or (building.great_wonder and world.status.wonders[index]):
            return False
        return met(rules, world, building.requirements, town.owner, city, town.tile, NONE)
    kind = rules.unit_types[product]
    if kind.unique or (kind.building != NONE and not town.buildings[kind.building]):
        return False
    return native_nearby(rules, world, product, town.tile)


@jit
def may_build(rules: Rules, world: World, city: int, product: int) -> bool:
    owner = world.players[world.cities[city].owner]
    for index in range(owner.product_count):
        if owner.products[index] == product:
            return suits_city(rules, world, city, product)
    return False


@jit
def shield_cost(rules: Rules, product: int) -> int:
    if product >= FIRST_BUILDING:
        return rules.buildings[product - FIRST_BUILDING].cost
    return rules.unit_types[product].cost


@jit
def product_class(rules: Rules, product: int) -> int:
    """Units, buildings or wonders: a change from one class to another loses half the shields."""
    return 0 if product < FIRST_BUILDING else 1 + int(rules.buildings[product - FIRST_BUILDING].wonder)


@jit
def stock_after_change(rules: Rules, world: World, town: City, product: int) -> int:
    if product == town.product:
        return town.shield_stock
    if town.last_product == NONE or product_class(rules, product) == product_class(rules, town.last_product):
        return town.last_stock + town.scrap_shields
    safe = min(town.last_surplus, town.last_stock) if town.last_built == world.status.turn - 1 else 0
    return safe + (town.last_stock - safe) // 2 + town.scrap_shields


@jit
def may_change(town: City) -> bool:
    return not town.bought or town.shield_stock <= 0


@jit
def change_product(rules: Rules, world: World, town: City, product: int) -> None:
    town.shield_stock = stock_after_change(rules, world, town, product)
    town.product = product


@jit
def price(rules: Rules, world: World, town: City, product: int) -> int:
    """The gold it would take to finish a product now, after changing to it; 0 if it cannot be bought."""
    stock = stock_after_change(rules, world, town, product)
    missing = shield_cost(rules, product) - stock
    if missing <= 0 or town.bought or town.founded == world.status.turn:
        return 0
    doubled = 2 if stock == 0 else 1
    if product < FIRST_BUILDING:
        return 0 if town.disorder else doubled * (2 * missing + missing * missing // 20)
    return doubled * 2 * missing * rules.buildings[product - FIRST_BUILDING].buy_percent // 100


@jit
def may_buy(rules: Rules, world: World, town: City, product: int) -> bool:
    return product != NONE and 0 < price(rules, world, town, product) <= world.players[town.owner].gold


@jit
def buy(rules: Rules, world: World, town: City) -> None:
    world.players[town.owner].gold -= price(rules, world, town, town.product)
    town.shield_stock, town.bought = shield_cost(rules, town.product), True


@jit
def may_sell(rules: Rules, town: City, product: int) -> bool:
    """A city may sell one building a turn, but no wonder. It gets as much gold as that cost in shields."""
    index = product - FIRST_BUILDING
    if town.sold or not 0 <= index < rules.building_count:
        return False
    return town.buildings[index] != 0 and not rules.buildings[index].wonder


@jit
def sell(rules: Rules, world: World, city: int, product: int) -> None:
    town = world.cities[city]
    town.buildings[product - FIRST_BUILDING], town.sold = False, True
    world.players[town.owner].gold += shield_cost(rules, product)
    refresh_city_bonuses(rules, world, city)


@jit
def strongest(rules: Rules, owner: Player, attacking: bool) -> int:
    """The highest attack, or else defence, among the soldiers that a player could build."""
    best = 0
    for index in range(owner.product_count):
        if owner.products[index] >= FIRST_BUILDING:
            continue
        kind = rules.unit_types[owner.products[index]]
        if kind.conquers:
            best = max(best, kind.attack if attacking else kind.defence)
    return best


@jit
def intent_of(rules: Rules, product: int) -> int:
    """The kind of thing that a product is."""
    if product == NONE or product >= FIRST_BUILDING:
        return Intent.UNKNOWN.value if product == NONE else Intent.OTHER.value
    kind = rules.unit_types[product]
    if kind.conquers:
        return Intent.ATTACKER.value if kind.attack >= kind.defence else Intent.DEFENDER.value
    return Intent.SETTLER.value if kind.founds else Intent.OTHER.value
