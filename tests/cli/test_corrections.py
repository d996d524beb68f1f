"""Corrected games, and what was stored under their earlier rules.

The digests here are those that the releases before the corrections wrote.
"""
import json

import pytest

from test_serve import serving

# Games that only the earlier rule allows: the record, its digest, and that rule.
EARLIER = {
    "backgammon": (
        {"moves": "=6,6 l2-f2 l2-f2 a2-f1 a2-f1"},
        "348129ab36915236985ebb3ea0af4c2e", "opening=any"),
    "turkish-draughts": (
        {"position": "8/8/8/8/8/2o5/7O/2X5 x", "moves": "c1-c5 h2-h3"},
        "cbf475e960275014b53bec4f6d09c333", "draws=false"),
    "international-draughts": (
        {"position": "1O8/10/10/10/10/10/10/10/10/2X7 x",
         "moves": "c1-b2 b10-a9 b2-c1 a9-b10 " * 2 + "c1-b2"},
        "6f417126a9b558d0b176e7e22bfc82b8", "draws=false"),
}
OWARE = "0093f964dff95103b0fd25dabc5cb940"
VARIANTS = [
    ("backgammon", "3bf2f91b01d953c8bcbfef2b5b4c5b13",
     'setup "(5x)3(3o)1(4o)3(1x)(2x)/(5o)3(3x)1(4x)3(1o)(2o)"\n'),
    ("backgammon", "72dcb3f58fe955e58bd2a4f609016d6e",
     "replace rule two_dice: throw 1 of (1 to 6)\n"),
    ("backgammon", "2c8f7bd6b4e25675a1da2a60b7c52b2e",
     "option opening = first | second\n"
     "opened by opening\n"),
    ("backgammon", "7adc5f5189025a619adb5803c90c7b80",
     "opened by second\n"),
    ("oware", "8001db811504547eac5e38c7eea15590",
     "option cycle = 3\n"
     "replace result repetition: richer wins when repeated(cycle)\n"),
    ("oware", "673525bfec9e5582b7192a5cab7d61d9",
     "drop repetition\n"
     "play may be endless\n"),
    ("international-draughts", "1ebced7bc81f56088d5bec05238a8076",
     "use victory\n"
     "option draws = true\n"
     "result tired: draw when draws and repeated(4)\n"),
    ("international-draughts", "16c50d01a4a756ffa8872ec56d49e4de",
     "state king_moves: number\n"
     "after crowning add set king_moves to king_moves + 1\n"
     "result cap: draw when king_moves = 300\n"),
    ("international-draughts", "b0f68c5ccae3579d965410ed52f29b5a",
     "drop crowning, crowning_on, king\n"
     "define walk = step(forward_diagonals)\n"
     "define jump = hop(diagonal, prey)\n"),
    ("turkish-draughts", "2223a2d3c69555469b849054937a5b94",
     "result again_and_again: draw when occurrences(layout) >= 5\n"),
]
QUICKLY = ["--engine", "bytecode"]


def record(game, stamped=True):
    fields, digest, _ = EARLIER[game]
    return json.dumps({"game": game, **fields, **({"rules_digest": digest} if stamped else {})})


def test_backgammon_opens_with_fifteen_equally_likely_throws(abax):
    start = abax.json("replay", "-", stdin='{"game":"backgammon","moves":[]}')
    assert start["next"] == [f"={a},{b}" for a in range(1, 7) for b in range(a + 1, 7)]
    assert set(start["weights"]) == {2}
    later = {"game": "backgammon", "position": start["final"] + " x", "moves": []}
    assert len(abax.json("replay", "-", stdin=json.dumps(later))["next"]) == 21


def test_whoever_opens_throws_no_double_and_moves_once(abax):
    abax.write("mine.game", 'abax 1\ngame "Mine"\nextends backgammon\nopened by second\n')
    assert abax.json("perft", "mine.game", 1, *QUICKLY)["perft"] == [15]
    after = abax.json("replay", "-", *QUICKLY,
                      stdin='{"game":"mine.game","moves":"=1,3 e2-h2 g2-h2"}')
    assert after["position"].endswith(" x") and len(after["next"]) == 21


@pytest.mark.parametrize("game", EARLIER)
def test_a_record_with_an_earlier_digest_gets_the_earlier_rule(abax, game):
    done = abax.run("replay", "-", "--json", *QUICKLY, stdin=record(game))
    assert done.stderr == "" and json.loads(done.stdout)["result"] is None
    abax.write("old.jsonl", record(game))
    done = abax.run("play", game, "--resume", "old.jsonl", "--first", "human", "--second", "human",
                    "--agent", "random", *QUICKLY, stdin="quit\n")
    assert done.stderr == ""
    done = abax.run("match", game, "--agent", "random", "--openings", "old.jsonl", *QUICKLY,
                    "--max-plies", 20, "--records", "new.jsonl")
    assert done.stderr == ""
    assert abax.run("replay", "new.jsonl", *QUICKLY).stderr == ""


@pytest.mark.parametrize("game", EARLIER)
def test_without_a_digest_a_refusal_names_the_option(abax, game):
    abax.write("old.jsonl", record(game, stamped=False))
    for words in [["replay", "old.jsonl"],
                  ["play", game, "--agent", "random", "--resume", "old.jsonl"],
                  ["match", game, "--agent", "random", "--openings", "old.jsonl"]]:
        error = abax.run(*words, *QUICKLY, stdin="", status=1).stderr
        assert error.count(EARLIER[game][2]) == 1


def test_an_oware_record_ends_as_it_did(abax):
    cycle = {"game": "oware", "position": "6/s4s x score=23/23",
             "moves": "f1 f2 a1 e2 b1 d2 c1 c2 d1 b2 e1 a2"}
    lines = "\n".join(map(json.dumps, [cycle, {**cycle, "rules_digest": OWARE}]))
    now, then = abax.lines("replay", "-", *QUICKLY, stdin=lines)
    assert (now["result"], now["next"]) == (None, ["f1"])
    assert (then["result"], then["reason"]) == ("first", "repetition") and "warning" not in then


def test_other_digests_and_a_chosen_correction_still_warn(abax):
    line = {"game": "oware", "moves": "a1", "rules_digest": OWARE}
    assert "warning" in abax.json("replay", "-", "--set", "cycle=both_rows", stdin=json.dumps(line))
    assert "warning" in abax.json("replay", "-", stdin=json.dumps({**line, "rules_digest": "0"}))


def test_older_openings_that_fit_are_played_under_the_corrected_rule(abax):
    abax.write("old.jsonl", json.dumps({"game": "oware", "moves": "a1", "rules_digest": OWARE}))
    done = abax.run("match", "oware", "--agent", "random", "--openings", "old.jsonl", "--json")
    assert done.stderr == "" and json.loads(done.stdout)["options"] == {}


def test_a_study_takes_older_openings(abax):
    abax.write("old.jsonl", record("backgammon"))
    abax.write("s.toml", 'title = "T"\ngames = 2\nmax_plies = 20\nagents = ["random"]\n'
               '[[rules]]\ngame = "backgammon"\nopenings = "old.jsonl"\n')
    assert abax.json("study", "run", "s.toml", "--out", "out", *QUICKLY)["played"] == 2
    assert abax.json("study", "run", "out", "--out", "out", *QUICKLY)["played"] == 0


@pytest.mark.parametrize("parent, digest, lines", VARIANTS)
def test_an_older_variant_loads_and_knows_its_records(abax, parent, digest, lines):
    abax.write("mine.game", f'abax 1\ngame "Mine"\nextends {parent}\n{lines}')
    warnings = abax.json("check", "mine.game")["diagnostics"]
    misfits = "drop crowning" in lines or "occurrences" in lines
    assert ["draws=false" in one["message"] for one in warnings] == [True] * misfits
    line = json.dumps({"game": "mine.game", "moves": [], "rules_digest": digest})
    assert "warning" not in abax.json("replay", "-", "--engine", "interpreter", stdin=line)


@pytest.mark.parametrize("game", ["backgammon", "international-draughts"])
def test_weights_outlast_a_correction(abax, game):
    abax.run("learn", game, "--set", EARLIER[game][2], "--training", 0.005, "--out", "old.weights",
             *QUICKLY)
    done = abax.run("match", game, "--agent", "learned:weights=old.weights,nodes=20", "--games", 1,
                    "--max-plies", 12, *QUICKLY)
    assert done.stderr == ""


def test_the_page_finds_the_earlier_rule():
    fields, digest, _ = EARLIER["backgammon"]
    with serving("--engine", "interpreter") as server:
        def options(digest):
            return server.ask("options", game="backgammon", rules_digest=digest)["options"]

        view = server.ask("view", game="backgammon", moves=[fields["moves"]])
        assert "opening=any" in view["refused"]
        assert options(digest) == {"opening": "any"}
        assert options(view["rules_digest"]) == {} and options("0") is None
