"""The games that players keep in files."""
from __future__ import annotations

import json
import os
import warnings
from typing import TYPE_CHECKING

from . import _native
from ._optional import need
from .errors import AbaxError
from .experiments import _frame, _loaded
from .game import Game

if TYPE_CHECKING:
    import pandas


def _read(file: str | os.PathLike[str], game: Game | str | None, notation: str,
          keep_games: bool) -> tuple[list[str], list[str]]:
    need("pandas")
    given, settings, engine = None, {}, ""
    if game is not None:
        loaded = _loaded(game)
        given = loaded._native, loaded._source
        settings, engine = dict(loaded._recipe.settings), loaded._recipe.engine
    games, summaries, errors = _native.replay(os.fspath(file), given, settings, engine, notation,
                                              keep_games)
    if not keep_games and not summaries:
        raise AbaxError("\n".join([f"{os.fspath(file)} has no game to sum up", *errors]))
    if errors:
        warnings.warn("\n".join(["some games do not replay, such as:", *errors]), RuntimeWarning)
    for summary in map(json.loads, summaries):
        if "warning" in summary:
            warnings.warn(f"{os.fspath(file)}: {summary['warning']}", RuntimeWarning)
    return games, summaries


def replay(file: str | os.PathLike[str], game: Game | str | None = None, *,
           notation: str = "") -> pandas.DataFrame:
    """A row for each game of a file, as one of Abax's records. A bad game has an `error` instead.

    The file is Abax's records, or with `game` any kind that `abax replay` reads.
    """
    rows = map(json.loads, _read(file, game, notation, True)[0])
    return need("pandas").DataFrame(rows)


def summarise(file: str | os.PathLike[str], game: Game | str | None = None, *,
              notation: str = "") -> pandas.DataFrame:
    """A file's games summed up as `match` sums up its own: a row for each set of rules."""
    return _frame(map(json.loads, _read(file, game, notation, False)[1]))
