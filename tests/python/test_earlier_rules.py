"""Records from before a game was corrected."""
import json
import warnings

import pytest

import abax

OLD = {"game": "backgammon", "moves": ["=6,6", "l2-f2", "l2-f2", "a2-f1", "a2-f1"],
       "rules_digest": "348129ab36915236985ebb3ea0af4c2e"}


def test_they_replay_and_serve_as_openings_with_no_warning(tmp_path):
    path = tmp_path / "old.jsonl"
    path.write_text(json.dumps(OLD))
    game = abax.load("backgammon", engine="bytecode")
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        for given in [None, game]:
            assert list(abax.replay(path, given).options) == [{"opening": "any"}]
        played = abax.records(game, "random", openings=[OLD], max_plies=20)
    assert played.moves[0][:5] == OLD["moves"]


def test_without_a_digest_a_refusal_names_the_option():
    with pytest.raises(abax.AbaxError, match="opening=any"):
        abax.match("backgammon", "random", openings=[{"moves": OLD["moves"]}])
