"""An agent in twenty lines. Play it with: civreader play --agent examples.settler:Settler"""

from civreader import Action, Game, Orders, give


class Settler:
    """Founds a city wherever it can, sets its workers to work, and digs in with the rest."""

    def act(self, game: Game) -> Orders:
        rules, world, orders = game.rules(), game.world(), Orders.new()
        for unit in world.units[: world.status.unit_count]:
            kind = rules.unit_types[unit.type]
            if unit.owner != world.status.seat or unit.action != Action.IDLE:
                continue
            if kind.founds:
                # An order that is not legal is ignored, so the nearest legal site, given last, stands.
                for tile in rules.map.places[unit.tile].near[20::-1]:
                    give(orders, Action.FOUND, unit.id, tile)
            else:
                give(orders, Action.AUTO_SETTLE if kind.works else Action.FORTIFY, unit.id, unit.tile)
        return orders
