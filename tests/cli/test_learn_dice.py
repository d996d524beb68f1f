"""Agents, learning and solving in games with dice, from the command line."""
import json

import pytest

SMALL_UR = ["ur", "--set", "pieces=2", "--engine", "bytecode"]


def test_solve_gives_a_chance_with_its_bounds(abax):
    answer = abax.json("solve", *SMALL_UR)
    for key in ("value", "value_low", "value_high"):
        assert answer[key] == pytest.approx(0.5185729075, abs=1e-9)
    assert (answer["result"], answer["line"]) == (None, [])
    assert "a chance of 0.51857291." in abax.run("solve", *SMALL_UR).stdout
    assert abax.json("solve", *SMALL_UR, "--moves", "=4")["line"] == ["a1"]
    assert "memory limit of 20 MB" in abax.run("solve", "ur", "--engine", "bytecode",
                                               "--memory", 20,
                                               status=1).stderr


def test_another_program_is_told_the_throws(abax):
    engine = f"ugi:command='{abax.path}' ugi ur --engine bytecode,depth=1"
    summary = abax.json("match", *SMALL_UR, "--agent", engine, "--agent", "random", "--games", 2,
                        "--records", "games.jsonl")
    assert summary["endings"] == {"home": 2}
    first = json.loads((abax.folder / "games.jsonl").read_text().splitlines()[0])
    assert first["moves"][0].startswith("=")


def test_learn_shows_what_a_pile_is_worth(abax):
    shown = abax.run("learn", "kalah", "--set", "pits=3", "--training", 0.05,
                     "--engine", "bytecode")
    assert "whole pile" in shown.stdout and shown.stdout.count("worth most on") == 1
