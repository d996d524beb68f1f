"""Abax: write a board game as text, and learn what its rules do."""
from . import _native, study
from .batch import Batch
from .errors import AbaxError
from .experiments import Agent, Reach, Solution, compare, match, reach, records, solve
from .game import Game, State, games, load
from .learning import Learnt, learn
from .replaying import replay, summarise

__version__ = _native.version()
__all__ = ["AbaxError", "Agent", "Batch", "Game", "Learnt", "Reach", "Solution", "State", "compare",
           "games", "learn", "load", "match", "reach", "records", "replay", "solve", "study",
           "summarise"]
