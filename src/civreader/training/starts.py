"""The positions that `best`'s self-play starts from."""

from civreader.engine.game import start_game
from civreader.measure.games import prepared
from civreader.model.bonuses import refresh_player_bonuses
from civreader.model.fog.beliefs import grant
from civreader.settings import GameSettings, Level
from civreader.training.selfplay import Start

LEVELS: tuple[Level, ...] = ("normal", "hard", "normal", "cheating", "normal")
INHERITED_TURNS = 60
ISLANDS: dict[str, str | int] = {
    "aifill": 3,
    "mapsize": "XYSIZE",
    "xsize": 32,
    "ysize": 40,
    "landmass": 24,
    "startpos": "SINGLE",
}
"""A third of a standard map, which is as much quicker to play."""


def opened(settings: GameSettings, seed: int, inherited: bool, server: dict[str, str | int]) -> Start:
    """An inherited game is first played for a while by the built-in AI, which signs treaties and sails."""
    game = start_game(settings, seed=seed, server=server, autoplay=inherited)
    for _ in range(INHERITED_TURNS if inherited else 0):
        game.step()
    return Start(game.rules(), prepared(game))


def small_start(seed: int) -> Start:
    """A duel, or one time in twelve a standard game, of which every other is inherited."""
    number, rest = divmod(seed + 1, 12)
    settings = GameSettings(scenario="duel" if rest else "standard", opponent=LEVELS[seed % len(LEVELS)])
    return opened(settings, seed, rest == 0 and number % 2 == 0, {})


def large_start(seed: int) -> Start:
    """Islands, or one time in 25 a standard map. A third are inherited, and a third know how to sail.

    A voyage takes a tech, a ship, a boarding and a landing, which chance alone would never string together.
    """
    server = ISLANDS | {"generator": "ISLAND" if seed % 2 else "RANDOM"} if seed % 25 else {}
    start = opened(GameSettings(scenario="standard"), seed, seed % 3 == 0, server)
    if seed % 3 == 1:
        rules, seat = start.rules, start.world.status.seat
        ferry = next(kind for kind in rules.unit_types if kind.sails and kind.capacity)
        grant(rules, start.world, seat, ferry.tech)
        refresh_player_bonuses(rules, start.world, seat)
    return start
