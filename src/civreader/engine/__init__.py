"""The real game: Freeciv 3.0 or 3.2, inside this process. Importing this loads neither it nor Numba."""

from civreader.engine.access import Position
from civreader.engine.data import data_folder
from civreader.engine.game import Game
from civreader.engine.library import Outcome

__all__ = ["Game", "Outcome", "Position", "data_folder"]
