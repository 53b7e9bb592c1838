"""The games that `best`'s weights are tuned on."""

from civreader.policy.weights import Size
from civreader.settings import GameSettings, Level

LEVELS: tuple[Level, ...] = ("normal", "hard", "normal")
TURNS: dict[Size, int] = {"small": 100, "large": 150}


def game_for(size: Size, seed: int) -> GameSettings:
    """Duels on the two usual rulesets, or standard games, mostly on the one that people now play."""
    if size == "small":
        ruleset = "civ2civ3" if seed % 4 == 3 else "classic"
        return GameSettings(ruleset=ruleset, opponent=LEVELS[seed % len(LEVELS)], turns=TURNS[size])
    ruleset = "classic" if seed % 8 == 7 else "civ2civ3"
    return GameSettings(scenario="standard", ruleset=ruleset, opponent="hard", turns=TURNS[size])
