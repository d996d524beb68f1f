"""Written moves, and the files that players keep."""
import pickle
from pathlib import Path

import pytest

import abax
from conftest import ROOT

SAMPLES = ROOT / "tests" / "formats"


def test_a_files_doubts_are_warned_of(tmp_path):
    file = tmp_path / "club.pdn"
    file.write_bytes('[White "Müller"]\n[Result "0-1"]\n1. 11-15 1-0\n'.encode("cp1252"))
    with pytest.warns(RuntimeWarning, match="close with a win for first"):
        [row] = abax.replay(file, "checkers").to_dict("records")
    assert row["tags"]["White"] == "Müller" and "close with" in row["warning"]
    with pytest.warns(RuntimeWarning):
        assert abax.summarise(file, "checkers")["warnings"].tolist() == [1]


def test_a_record_has_no_path_and_finds_its_game(tmp_path):
    game = tmp_path / "lovelace" / "mine.game"
    game.parent.mkdir()
    game.write_text('abax 1\ngame "Mine"\nextends tic-tac-toe\n')
    file = tmp_path / "r.jsonl"
    file.write_text('{"game": "lovelace/mine.game", "moves": ["a1"]}')
    copy = abax.replay(file, abax.load(game, engine="bytecode")).to_json(orient="records",
                                                                         lines=True)
    assert "lovelace" not in copy
    file.write_text(copy)
    assert abax.replay(file)["final"].tolist() == ["3/3/x2"]


def test_a_state_takes_written_moves_and_whole_turns():
    game = abax.load("amazons", engine="bytecode")
    state = game.start()
    assert state == game.state(moves=" ")
    state.apply("d1-d7/g7")
    assert state == game.state(moves="1. d1d7 {out} g7") == pickle.loads(pickle.dumps(state))
    with pytest.raises(abax.AbaxError, match="not legal"):
        state.apply("j7-j8/a1")
    assert state == game.state(moves=["d1-d7", "g7"])


def test_a_file_gives_rows_and_a_summary():
    game = abax.load("othello", engine="bytecode")
    with pytest.warns(RuntimeWarning, match="reversi.pgn:8:.*move 2"):
        rows = abax.replay(SAMPLES / "reversi.pgn", game)
        summary = abax.summarise(SAMPLES / "reversi.pgn", game)
    assert list(rows.error.isna()) == [True, False, False, True]
    assert rows.moves[3] == ["pass", "c1"]
    assert list(summary.loc[0, ["games", "first_wins", "errors", "mean_plies"]]) == [2, 2, 2, 5.5]
    rows[rows.error.isna()].to_json("kept.jsonl", orient="records", lines=True)
    assert list(abax.replay("kept.jsonl").final) == list(rows.final.dropna())


def test_an_unknown_file_is_refused():
    Path("letter.txt").write_text("Dear all,\n")
    with pytest.raises(abax.AbaxError, match="Abax reads"):
        abax.replay("letter.txt", abax.load("othello", engine="bytecode"))
