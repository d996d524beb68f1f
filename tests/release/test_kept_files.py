"""The folder 0.1.0 holds what that release wrote. Never write those files again."""
import csv
import json
import shutil
from pathlib import Path

import pytest

KEPT = Path(__file__).with_name("0.1.0")


@pytest.fixture(autouse=True)
def kept_files(tmp_path):
    shutil.copytree(KEPT, tmp_path, dirs_exist_ok=True)


def assert_same_figures(folder, kept):
    """Intervals have been corrected since, and columns added."""
    now, then = (list(csv.DictReader((place / "results.csv").read_text().splitlines()))
                 for place in (folder, kept))
    names = [name for name in then[0] if not name.endswith(("_low", "_high"))]
    assert [[row[name] for name in names] for row in now] == [
        [row[name] for name in names] for row in then]


def test_records_replay_as_they_did(abax):
    then = [json.loads(line) for line in (KEPT / "replayed.jsonl").read_text().splitlines()]
    now = abax.lines("replay", "records.jsonl")
    assert [{key: answer[key] for key in then[0]} for answer in now] == then


@pytest.mark.parametrize("file, store", [("study.toml", "store"), ("store", "store"),
                                         ("interpreted", "interpreted"),
                                         ("interpreted.toml", "interpreted")])
def test_a_store_of_another_play_version_is_played_again(abax, file, store):
    """These agents still give the games that they gave."""
    (abax.folder / store / "results.csv").unlink()
    assert abax.json("study", "run", file, "--out", store)["played"] > 0
    assert_same_figures(abax.folder / store, KEPT / store)
    [earlier] = (abax.folder / store).glob("before-*")
    assert abax.json("study", "report", earlier)["played"] == 0
    assert "played by Abax 0.1.0<" in (earlier / "report.html").read_text()
    assert_same_figures(earlier, KEPT / store)


@pytest.mark.parametrize("store", ["store", "interpreted"])
def test_a_store_reports_alone(abax, store):
    for path in [*abax.folder.glob("*.*"), abax.folder / store / "results.csv"]:
        path.unlink()
    nothing = {"ABAX_DATA": "nowhere", "CXX": "/none", "ABAX_CACHE": "cache"}
    assert abax.json("study", "report", store, env=nothing)["played"] == 0
    assert_same_figures(abax.folder / store, KEPT / store)
    assert "played by Abax 0.1.0<" in (abax.folder / store / "report.html").read_text()
    assert not (abax.folder / "cache").exists()


def test_games_of_two_play_versions_never_mix(abax):
    release = abax.run("--version").stdout.split()[1]
    abax.run("study", "run", "study.toml", "--out", "store")
    assert f"played by Abax {release}<" in (abax.folder / "store" / "report.html").read_text()


def test_its_outputs_may_be_written_again(abax):
    abax.run("match", "hex", "--agent", "random", "--games", 1, "--records", "records.jsonl")
    assert len((abax.folder / "records.jsonl").read_text().splitlines()) == 1
    abax.run("study", "run", "interpreted.toml", "--out", "store", "--engine", "interpreter")
    assert len((abax.folder / "store/results.csv").read_text().splitlines()) == 2
