"""A simulator for comparing plans in a large game: it leaves out the rivals who are too far off to matter."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from civreader.engine import Game
from civreader.jit import jit
from civreader.jit.callbacks import Partial
from civreader.model.cities import nearest_city
from civreader.model.citizens import arrange_all
from civreader.model.fog.beliefs import imagine
from civreader.model.sandbox import Sandbox
from civreader.model.units import remove_unit
from civreader.rollout.simulators import Fair
from civreader.rollout.steps import reset_fast
from civreader.world.geometry import distance
from civreader.world.orders import Orders
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World

NEAR = 8
"""Steps from a city of ours."""


@jit
def is_far(rules: Rules, world: World, tile: int) -> bool:
    city = nearest_city(rules, world, tile, 1 << world.status.seat, 0)
    return city != NONE and distance(rules.map, world.cities[city].tile, tile) > NEAR


@jit
def leave_out_the_far(rules: Rules, world: World) -> None:
    """Far cities go with their units, and their land stays taken. Each rival keeps one, so as to live."""
    seat = world.status.seat
    for city in range(world.status.city_count - 1, -1, -1):
        town = world.cities[city]
        if town.owner == NONE or town.owner == seat or world.players[town.owner].city_count == 1:
            continue
        if is_far(rules, world, town.tile) and not town.governs:
            world.players[town.owner].city_count -= 1
            town.owner = world.tiles[town.tile].city = NONE
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != NONE and unit.owner != seat:
            if unit.home != NONE and world.cities[unit.home].owner == NONE:
                unit.home = NONE
            if is_far(rules, world, unit.tile) and world.tiles[unit.tile].city == NONE:
                remove_unit(world, index)
    arrange_all(rules, world)


@jit
def reset_near(rules: Rules, sandbox: Sandbox, orders: Orders, known: World) -> None:
    if sandbox.start_seed != sandbox.seed:
        sandbox.start_seed = sandbox.seed
        imagine(rules, sandbox.start, known, sandbox.paths, sandbox.seed)
        leave_out_the_far(rules, sandbox.start)
    reset_fast(rules, sandbox, orders)


class Neighbourhood(Fair):
    def reset(self) -> Partial:
        return Partial(reset_near, self.known)

    @contextmanager
    def at(self, game: Game, sandboxes: Sequence[Sandbox]) -> Iterator[None]:
        """Rivals of whom we have seen no city are not guessed at, unless that would leave none."""
        with super().at(game, sandboxes):
            status = self.known.status
            players = self.known.players[: status.player_count]
            seen = {status.seat, *self.known.cities[: status.city_count]["owner"].tolist()}
            seen |= set(self.known.units[: status.unit_count]["owner"].tolist())
            rivals = [
                row
                for row, player in enumerate(players)
                if player.alive and not player.barbarian and row != status.seat
            ]
            unseen = [row for row in rivals if row not in seen]
            players["alive"][unseen[len(unseen) == len(rivals) :]] = False
            yield
