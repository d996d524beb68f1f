"""Agents, matches and exact searches."""
from __future__ import annotations

import json
import os
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._optional import need
from .errors import AbaxError, whole_number
from .game import Game, State, _written, load

if TYPE_CHECKING:
    import pandas

LARGEST_SEED = 2 ** 64 - 1
LARGEST_MAX_PLIES = 10_000_000


class Agent:
    """A built-in agent, such as "alphabeta:depth=3". Called on a state, it returns its move."""

    def __init__(self, spec: str, seed: int = 1) -> None:
        self.spec = spec
        self._evaluations = _evaluations([spec])
        self._random = random.Random(seed)
        self._built: tuple[Game, _native.Game] | None = None

    def __repr__(self) -> str:
        return f"Agent({self.spec!r})"

    def __call__(self, state: State) -> str:
        native = state._native
        if self._evaluations:
            if self._built is None or self._built[0] is not state.game:
                self._built = state.game, state.game._recipe.build(self._evaluations)
            native = _native.State(self._built[1], state._origin)
            for move in state._moves:
                native.apply(move)
        return _native.choose(native, self.spec, self._random.getrandbits(64), state._origin,
                              state._moves)


# A spec, an `Agent`, or a function from a state to a move's text or an action number.
Player = str | Callable[[State], str | int]
# A file of records, or records as dictionaries or a frame's rows, or lines of moves like "c3 d4".
Openings = str | os.PathLike[str] | Iterable[Mapping[str, Any] | str]


def _evaluations(specs: Iterable[str]) -> list[str]:
    return sorted({name for spec in specs for name in _native.evaluations_of(spec)} - {"material"})


def _loaded(game: Game | str) -> Game:
    return game if isinstance(game, Game) else load(game)


def _seat(game: Game, player: Player) -> tuple[str, Any]:
    if isinstance(player, (str, Agent)):
        return player if isinstance(player, str) else player.spec, None
    function = player

    def choose(native: _native.State, start: str, past: list[str]) -> str:
        # The match may run on a kernel with more evaluations, so the state is made anew.
        state = game.state(start, past) if past else game.state(native.position())
        return game._move_text(function(state))

    return getattr(function, "__name__", type(function).__name__), choose


def _record_lines(game: Game, openings: Iterable[Mapping[str, Any] | str]) -> str:
    if hasattr(openings, "to_json"):
        openings = json.loads(openings.to_json(orient="records"))
    given = ({"moves": _written(it)} if isinstance(it, str) else it for it in openings)
    name = game._description["name"]
    return "".join(json.dumps({"game": name, "moves": [], **it}) + "\n" for it in given)


class _Start:
    """Where the games of a match start."""

    def __init__(self, position: str, moves: Iterable[str] | str,
                 openings: Openings | None) -> None:
        self.position = position
        self.moves = _written(moves) if isinstance(moves, str) else [*moves]
        # An iterator may be needed for several games.
        self.book = [*openings] if isinstance(openings, Iterator) else openings
        if openings is not None and (position or self.moves):
            raise AbaxError("give either `openings`, or `position` and `moves`")

    def openings(self, game: Game) -> tuple[Game, list[_native.Opening]]:
        """With the game to play: its earlier rules, if a correction rules out older records."""
        if self.book is None:
            given = self.position or self.moves
            return game, [_native.Opening(self.position, self.moves)] if given else []
        if isinstance(self.book, (str, os.PathLike)):
            name, lines = os.fspath(self.book), None
        else:
            name, lines = "openings", _record_lines(game, self.book)
        found, doubt, settings = _native.openings_for(
            game._native, dict(game._recipe.settings), name, lines)
        if doubt:
            warnings.warn(doubt, RuntimeWarning)
        return game._with_settings(settings), found


def _play(game: Game, players: Sequence[Player], games: int | None, seed: int, max_plies: int,
          threads: int, start: _Start, keep_records: bool) -> tuple[dict[str, Any], list[str]]:
    if not 1 <= len(players) <= 2:
        raise AbaxError("a match has one or two agents")
    game, openings = start.openings(game)
    seats = [_seat(game, player) for player in players]
    evaluations = _evaluations(spec for spec, function in seats if function is None)
    if games is None:
        games = 100 if start.book is None else len(openings) * len(seats)
    summary, played = _native.match(
        game._recipe.build(evaluations) if evaluations else game._native, game._source, seats,
        whole_number("games", games, 1, 10 ** 12), whole_number("seed", seed, 0, LARGEST_SEED),
        whole_number("max_plies", max_plies, 1, LARGEST_MAX_PLIES),
        whole_number("threads", threads, 0, 1024), openings, keep_records)
    return json.loads(summary), played


def _frame(summaries: Iterable[dict[str, Any]]) -> pandas.DataFrame:
    rows = []
    for summary in summaries:
        row = {key: value for key, value in summary.items() if not isinstance(value, (dict, list))}
        row = {"game": row.pop("game"), "options": summary["options"],
               **{"agent": agent["spec"] for agent in summary["agents"][:1]}, **row}
        for role, agent in zip(("agent", "rival"), summary["agents"]):
            row |= {role: agent["spec"], f"{role}_wins": agent["wins"],
                    f"{role}_nodes": agent["nodes"]}
        for key, (low, high) in summary["intervals"].items():
            name = key if key.startswith(("mean", "median")) else f"{key}_share"
            row |= {f"{name}_low": low, f"{name}_high": high}
        rows.append(row | {f"ended_by_{reason}": n for reason, n in summary["endings"].items()})
    frame = need("pandas").DataFrame(rows)
    endings = [column for column in frame if column.startswith("ended_by_")]
    return frame.fillna(dict.fromkeys(endings, 0)).astype(dict.fromkeys(endings, int))


def match(game: Game | str, *agents: Player, games: int | None = None, seed: int = 1,
          max_plies: int = 2500, threads: int = 0, position: str = "",
          moves: Iterable[str] | str = (), openings: Openings | None = None) -> pandas.DataFrame:
    """One agent plays itself, or two change seats each game. Returns one row.

    Games start after `moves` from `position`, or from each of `openings` in turn. `games` is 100
    by default, or with `openings` enough for each agent to play each of them from each seat.
    """
    need("pandas")
    start = _Start(position, moves, openings)
    return _frame([_play(_loaded(game), agents, games, seed, max_plies, threads, start, False)[0]])


def compare(rules: Iterable[Game | str], agents: Iterable[Player], *, games: int | None = None,
            seed: int = 1, max_plies: int = 2500, threads: int = 0, position: str = "",
            moves: Iterable[str] | str = (), openings: Openings | None = None) -> pandas.DataFrame:
    """Each agent plays itself on each game. Returns a row for each."""
    need("pandas")
    loaded = [_loaded(game) for game in ([rules] if isinstance(rules, str) else rules)]
    players: list[Player] = [agents] if isinstance(agents, str) else [*agents]
    start = _Start(position, moves, openings)
    return _frame(_play(game, [player], games, seed, max_plies, threads, start, False)[0]
                  for game in loaded for player in players)


def records(game: Game | str, *agents: Player, games: int | None = None, seed: int = 1,
            max_plies: int = 2500, threads: int = 0, position: str = "",
            moves: Iterable[str] | str = (), openings: Openings | None = None) -> pandas.DataFrame:
    """The games that `match` would play, a row each, with their moves and results."""
    pandas = need("pandas")
    start = _Start(position, moves, openings)
    played = _play(_loaded(game), agents, games, seed, max_plies, threads, start, True)[1]
    return pandas.DataFrame(map(json.loads, played))


@dataclass(frozen=True)
class Solution:
    result: str | None  # None in a game with dice that is not over
    plies: int | None
    line: list[str]
    positions: int
    megabytes: int
    # With dice: the first player's chance of winning, and its bounds.
    value: float | None = None
    value_low: float | None = None
    value_high: float | None = None


def solve(start: Game | State | str, *, memory: int = 1024, by: str | None = None) -> Solution:
    """The result under best play, within `memory` MB. `by` counts only that result as a win."""
    return Solution(**json.loads(_native.solve(_state_of(start), _megabytes(memory), by)))


@dataclass(frozen=True)
class Reach:
    reachable: bool | None
    moves: list[str] | None
    shortest: bool
    at_least: int | None
    positions: int
    obstacle: str | None


def reach(start: Game | State | str, to: str, *, memory: int = 1024) -> Reach:
    """Whether the board `to` can arise. `reachable` is None if `memory` MB were not enough."""
    return Reach(**json.loads(_native.reach(_state_of(start), to, _megabytes(memory))))


def _state_of(start: Game | State | str) -> _native.State:
    return (start if isinstance(start, State) else _loaded(start).start())._native


def _megabytes(memory: int) -> int:
    return whole_number("memory", memory, 16, 1_000_000)
