"""Studies, on this machine or on a Dask cluster."""
from __future__ import annotations

import itertools
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._optional import need
from .errors import AbaxError, whole_number

if TYPE_CHECKING:
    import pandas
    from distributed import Client

# Enough to keep a large cluster busy, without handing the scheduler a whole study at once.
_UNITS_IN_FLIGHT = 4096


@dataclass(frozen=True)
class Report:
    """A finished study, and the folder that holds its files."""
    folder: Path
    warnings: list[str]
    _claims: list[dict[str, Any]]

    @property
    def results(self) -> pandas.DataFrame:
        """results.csv: a row for each cell."""
        return need("pandas").read_csv(self.folder / "results.csv")

    @property
    def claims(self) -> pandas.DataFrame:
        """A row for each claim: its `text`, its `verdict` and `why`."""
        return need("pandas").DataFrame(self._claims, columns=["text", "verdict", "why"])

    @property
    def figures(self) -> dict[str, Path]:
        """The SVG files, by name."""
        return {path.stem: path for path in sorted(self.folder.rglob("*.svg"))}


def _play_unit(request: str, allow_commands: bool, version: str) -> str:
    if version != _native.version():
        raise AbaxError(f"this worker has Abax {_native.version()}, and the client has {version}")
    return _native.play_request(request, allow_commands)


def _spread(work: _native.StudyRun, client: Client, allow_commands: bool) -> None:
    """Dask hands out the units, and plays again any that a lost worker had."""
    waiting = (client.submit(_play_unit, work.request(i), allow_commands, _native.version(),
                             pure=False) for i in range(work.pending()))
    running = set(itertools.islice(waiting, _UNITS_IN_FLIGHT))
    finished = need("distributed").as_completed(running, loop=client.loop)
    try:
        for future in finished:
            work.add(future.result())
            running.discard(future)
            for more in itertools.islice(waiting, 1):
                running.add(more)
                finished.add(more)
    finally:
        client.cancel(list(running))


def run(file: str | os.PathLike[str], out: str | os.PathLike[str], *, client: Client | None = None,
        quick: bool = False, threads: int = 0, engine: str = "compiled",
        allow_commands: bool = False) -> Report:
    """Plays a study, or resumes it, and writes its report to `out`.

    `file` is a study file, a shipped study's name, or the folder of an earlier run. With a Dask
    `client`, the rule text travels with the work, so workers need Abax but no shared disk.
    """
    if engine not in ("compiled", "interpreter"):
        raise AbaxError(f'`engine` is "compiled" or "interpreter", not {engine!r}')
    threads = whole_number("threads", threads, 0, 1024)
    work = _native.StudyRun(os.fspath(file), os.fspath(out), quick, engine == "interpreter",
                            allow_commands)
    try:
        if client is None:
            work.play_here(threads)
        else:
            _spread(work, client, allow_commands)
        verdicts = json.loads(work.finish())
    finally:
        work.close()
    return Report(Path(out), verdicts["warnings"], verdicts["claims"])
