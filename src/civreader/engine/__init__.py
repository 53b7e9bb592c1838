"""The real game: Freeciv 3.0.6, running inside this process. Importing this loads neither it nor Numba."""

from civreader.engine.data import data_folder
from civreader.engine.game import Game, Outcome, Position

__all__ = ["Game", "Outcome", "Position", "data_folder"]
