"""Learning by self-play: the command, its files, the cache, and the agent in each front."""
import json
import re
import sqlite3

import pytest

SMALL = ["pessoi", "--set", "width=5", "--set", "height=5", "--set", "pieces=6"]
BRIEF = "learned:training=0.05,nodes=200"
LEARNING = "by self-play"
STUDY = """games = 20
trainings = 2
max_plies = 40
agents = ["learned:training=0.02,depth=1", "mcts:eval=learned,training=0.02,iterations=4", "random"]

[[rules]]
game = "pessoi"
options = { width = 4, height = 4, pieces = [3, 4] }
"""


@pytest.fixture(autouse=True)
def own_cache(abax, monkeypatch):
    monkeypatch.setenv("ABAX_CACHE", str(abax.folder / "cache"))


def run(abax, *words, **keywords):
    return abax.run(*words, "--engine", "bytecode", **keywords)


def learn(abax, *flags, **keywords):
    return run(abax, "learn", *SMALL, "--training", 0.05, *flags, **keywords)


def match(abax, agent, *flags, game=SMALL, **keywords):
    return run(abax, "match", *game, "--agent", agent, "--agent", "greedy", "--games", 8,
               "--max-plies", 60, "--json", *flags, **keywords)


def play_of(done):
    summary = json.loads(done.stdout)
    return summary["mean_plies"], [(agent["wins"], agent["nodes"]) for agent in summary["agents"]]


def forget(abax):
    for entry in (abax.folder / "cache/weights").iterdir():
        entry.unlink()


def test_threads_train_once_and_later_runs_use_the_cache(abax):
    first = match(abax, BRIEF, "--threads", 4)
    assert first.stderr.count(LEARNING) == 1
    again = match(abax, BRIEF, "--threads", 1)
    assert LEARNING not in again.stderr and play_of(again) == play_of(first)
    [entry] = (abax.folder / "cache/weights").iterdir()
    entry.write_bytes(entry.read_bytes()[:-100])
    mended = match(abax, BRIEF)
    assert LEARNING in mended.stderr and play_of(mended) == play_of(first)


def test_a_cache_that_cannot_be_used_is_only_a_notice(abax):
    done = match(abax, BRIEF, env={"ABAX_CACHE": str(abax.folder / abax.write("file", "x"))})
    assert done.stderr.count("learnt again next time") == 1


def test_a_file_holds_the_weights_that_the_agent_would_learn(abax):
    account = json.loads(learn(abax, "--out", "w.json", "--json").stdout)
    assert [point["part"] for point in account["curve"]][0] == 0 and len(account["curve"]) == 5
    assert {worth["side"] for worth in account["worth"]} == {"first", "second"}
    assert account["digest"] != json.loads(learn(abax, "--seed", 2, "--json").stdout)["digest"]
    forget(abax)
    expected = play_of(match(abax, BRIEF))
    assert play_of(match(abax, "learned:weights=w.json,nodes=200")) == expected
    saved = json.dumps(json.loads((abax.folder / "w.json").read_text()), indent=2)
    (abax.folder / "w.json").write_text(saved, encoding="utf-16", newline="\r\n")
    assert play_of(match(abax, "learned:weights=w.json,nodes=200")) == expected


def test_other_rules_and_damage_are_refused_by_name(abax):
    learn(abax, "--out", "w.json")
    refusal = match(abax, "learned:weights=w.json", game=["pessoi"], status=1).stderr
    assert "w.json holds weights for other rules" in refusal and "width=5" in refusal
    text = (abax.folder / "w.json").read_text()
    for changed, cause in [(text[:len(text) // 2], "is damaged"),
                           (text.replace('"weights":"0', '"weights":"1'), "is damaged"),
                           (text.replace('"format":2', '"format":3'), "holds weights of format 3"),
                           ("abax 1\n", "is not a file of weights"),
                           ("", "is not a file of weights")]:
        abax.write("bad.json", changed)
        assert f"bad.json {cause}" in match(abax, "learned:weights=bad.json", status=1).stderr
    assert "cannot read gone" in match(abax, "learned:weights=gone", status=1).stderr


def test_training_is_checked_and_weak_weights_are_called_so(abax):
    check = abax.json("learn", "breakthrough", "--set", "size=6", "--training", 1,
                      "--out", "w.json", "--engine", "bytecode")["check"]
    assert check["wins"] > check["losses"] and not check["weak"]
    game = ["breakthrough", "--set", "size=6"]
    assert "weak" not in match(abax, "learned:weights=w.json,skill=1", game=game).stderr
    kept = json.loads((abax.folder / "w.json").read_text())
    abax.write("w.json", json.dumps({**kept, "check": {"wins": 1, "losses": 7, "games": 8}}))
    assert "won 1 and lost 7" in match(abax, "learned:weights=w.json,skill=1", game=game).stderr


def test_only_weights_are_replaced(abax):
    abax.write("notes", "mine")
    assert LEARNING not in learn(abax, "--out", "notes", status=1).stderr
    assert (abax.folder / "notes").read_text() == "mine"
    learn(abax, "--out", "notes", "--force")
    learn(abax, "--out", "notes")


def test_bad_settings_name_their_cause(abax):
    assert "quick, full or a number" in run(abax, "learn", "hex", "--training", 0, status=2).stderr
    assert "blockade" in learn(abax, "--seek", "luck", status=1).stderr
    assert "trained already" in match(abax, "learned:weights=w,seed=2", status=1).stderr


def test_ugi_learns_before_it_is_ready_and_the_terminal_plays(abax):
    said = run(abax, "ugi", "tic-tac-toe", "--agent", BRIEF,
               stdin="isready\nposition startpos moves a1 b1 a2 b2\ngo nodes 100\n")
    assert LEARNING in said.stderr and "bestmove a3" in said.stdout
    shown = run(abax, "play", "tic-tac-toe", "--moves", "a1 b1 a2", "--agent", BRIEF, stdin="")
    assert "plays a3" in shown.stdout


def study(abax, out, *flags, file="s.toml"):
    done = run(abax, "study", "run", file, "--out", out, *flags)
    return done.stderr.count(LEARNING)


def stored_weights(abax, out):
    return sqlite3.connect(abax.folder / out / "study.sqlite").execute(
        "SELECT key, text FROM weights ORDER BY key").fetchall()


def results(abax, out):
    return (abax.folder / out / "results.csv").read_text()


def test_a_study_learns_each_variant_once_and_keeps_the_weights(abax):
    abax.write("s.toml", STUDY)
    assert study(abax, "whole", "--threads", 3) == len(stored_weights(abax, "whole")) == 4
    for shard in 1, 2:
        forget(abax)
        assert study(abax, f"s{shard}", "--shard", f"{shard}/2") == 2
    abax.run("study", "merge", "s1", "s2", "--out", "merged")
    assert results(abax, "merged") == results(abax, "whole")
    assert stored_weights(abax, "merged") == stored_weights(abax, "whole")
    forget(abax)
    abax.write("s.toml", STUDY.replace("games = 20", "games = 30"))
    assert study(abax, "whole") == 0


def test_a_study_keeps_a_file_of_weights_and_notices_another(abax):
    abax.write("s.toml", 'games = 8\nmax_plies = 60\nagents = ["learned:weights=w.json,depth=1"]\n'
               '[[rules]]\ngame = "pessoi"\noptions = { width = 5, height = 5, pieces = 6 }\n')
    learn(abax, "--out", "w.json")
    study(abax, "out")
    first = results(abax, "out")
    (abax.folder / "w.json").unlink()
    study(abax, "copy", file="out")
    assert results(abax, "copy") == first
    learn(abax, "--out", "w.json", "--seed", 2)
    study(abax, "out")
    assert results(abax, "out") != first


@pytest.mark.parametrize("agent", ["greedy:", "alphabeta:search=plain,depth=2,",
                                   "alphabeta:depth=2,",
                                   "mcts:iterations=20,", "mcts:iterations=20,cutoff=4,"])
def test_a_games_own_evaluation_may_be_called_learned(abax, agent):
    abax.write("own.game", 'abax 1\ngame "Own"\nextends breakthrough\n'
               "define learned: number = count(enemies) - count(friends)\n"
               "define other: number = count(enemies) - count(friends)\n")
    own, other = (match(abax, f"{agent}eval={name}", game=["own.game"])
                  for name in ("learned", "other"))
    assert LEARNING not in own.stderr and play_of(own) == play_of(other)


def test_a_long_race_is_learnt_well_enough_to_beat_counting_pips(abax):
    match = abax.json("match", "tabula", "--agent", "learned:training=1,depth=1",
                      "--agent", "alphabeta:depth=2", "--games", 10)
    assert match["agents"][0]["wins"] >= 8


def test_with_many_kinds_the_default_search_plays_out_exchanges(abax):
    def moves(settings):
        done = abax.run("match", "shatranj", "--agent", BRIEF + settings, "--games", 2,
                        "--max-plies", 80, "--records", "-")
        return [json.loads(line)["moves"] for line in done.stdout.splitlines()]

    assert moves("") == moves(",quiescence=4") != moves(",search=selective")


def test_first_weights_follow_a_score_in_which_a_lone_piece_owns_the_board(abax):
    match = run(abax, "match", "go", "--set=size=13", "--agent", "learned:training=0.001,depth=1",
                "--agent", "random", "--games", 16, "--max-plies", 1500, "--json")
    assert json.loads(match.stdout)["agents"][0]["wins"] >= 15


def test_first_weights_follow_a_score_that_depends_on_where_like_pieces_stand(abax):
    record = abax.json("play", "halma", "--first", "learned:training=0.001,depth=1",
                       "--second", "random", "--max-plies", 160, "--engine", "bytecode")
    moves = [re.findall(r"([a-p])(\d+)", move) for move in record["moves"][::2]]
    gain = sum(ord(a) - ord(c) + int(d) - int(b) for (a, b), (c, d) in moves)
    assert gain > 2 * len(moves)
