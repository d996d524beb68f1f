"""`abax ugi`, and the agent that speaks to such engines."""
import json
import subprocess
import sys

import pytest

FAULTY_ENGINE = """
import sys
for line in sys.stdin:
    print(line, end="", file=open("heard", "a"))
    if line == "ugi\\n":
        print("option name width type spin default 7 min 2 max 26\\nugiok", flush=True)
    elif line == "isready\\n":
        print("readyok", flush=True)
    elif line.startswith("go"):
        {on_go}
"""


def talk(abax, game, *lines, flags=()):
    done = abax.run("ugi", game, "--engine", "interpreter", *flags, stdin="\n".join(lines) + "\n")
    return done.stdout.splitlines()


class Engine:
    def __init__(self, abax, game):
        self.process = subprocess.Popen(
            [abax.path, "ugi", game], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate("quit\n")
        assert self.process.returncode == 0

    def ask(self, lines, keyword):
        """Every line of the answer, up to the one that starts with the keyword."""
        print(lines, file=self.process.stdin, flush=True)
        answer = []
        while not answer or answer[-1][0] != keyword:
            answer.append(self.process.stdout.readline().split())
        return answer

    def query(self, question):
        return self.ask(f"query {question}", "response")[-1][1]


def faulty(abax, on_go, settings=""):
    abax.write("an engine.py", FAULTY_ENGINE.format(on_go=on_go))
    return f"ugi:command={sys.executable} 'an engine.py'{settings}"


def test_the_handshake_declares_agent_and_game_options(abax):
    lines = talk(abax, "pessoi", "ugi", "isready")
    assert lines[0].startswith("id name Abax")
    assert lines[-2:] == ["ugiok", "readyok"]
    assert "option name Agent type string default alphabeta" in lines
    assert "option name width type spin default 7 min 2 max 26" in lines
    assert "option name leap type check default false" in lines
    assert "option name movement type combo default slide var slide var step" in lines


@pytest.mark.parametrize("position, answers", [
    ("startpos", "true false none"),
    ("fen startpos moves b2", "false false none"),
    ("startpos moves a1 b1 a2 b2 a3", "false true p1win"),
    ("fen x2/xo1/1ox o moves b3", "true true p2win"),
    ("fen xox/xoo/oxx o", "false true draw"),
])
def test_queries(abax, position, answers):
    lines = talk(abax, "tic-tac-toe", f"position {position}",
                 "query p1turn", "query gameover", "query result")
    assert lines == [f"response {answer}" for answer in answers.split()]


@pytest.mark.parametrize("agent", ["alphabeta", "mcts", "alphabeta:search=plain", "greedy"])
@pytest.mark.parametrize("limit", [
    "nodes 500", "depth 2", "movetime 5000", "p1time 900000 p2time 1 p1inc 100 p2inc 0"])
def test_each_limit_finds_the_win(abax, agent, limit):
    lines = talk(abax, "tic-tac-toe", f"setoption name Agent value {agent}",
                 "position startpos moves a1 b1 a2 b2", f"go {limit}")
    assert lines[-1] == "bestmove a3"
    assert not any("error" in line for line in lines)


def test_depth_and_nodes_bound_the_search(abax):
    lines = talk(abax, "pessoi", "go depth 2", "go nodes 77")
    assert lines[0].startswith("info depth 2 ")
    assert " nodes 77 " in lines[2]


def test_an_infinite_search_answers_isready_and_waits_for_stop(abax):
    with Engine(abax, "tic-tac-toe") as engine:
        engine.ask("position startpos moves a1 b1 a2 b2\ngo infinite", "info")
        assert engine.ask("isready", "readyok") == [["readyok"]]
        assert engine.ask("stop", "bestmove") == [["bestmove", "a3"]]


def test_game_options_take_effect_together(abax):
    lines = talk(abax, "pessoi", "setoption name width value 3", "setoption name height value 3",
                 "setoption name pieces value 2", "isready", "position startpos moves d1")
    assert lines[0] == "readyok"
    assert "error" in lines[1] and "d1" in lines[1]


@pytest.mark.parametrize("command", [
    "dance", "position", "position fen", "position fen 9/9 x", "position startpos moves a1 a1",
    "query weather", "setoption name", "setoption name colour value red",
    "setoption name Agent value oracle", "setoption name Agent value ugi:command=true"])
def test_a_bad_command_is_reported_and_changes_nothing(abax, command):
    lines = talk(abax, "tic-tac-toe", "position startpos moves b2", command, "query p1turn")
    assert lines[0].startswith("info string error: ")
    assert lines[1:] == ["response false"]


def test_a_finished_game_has_no_best_move(abax):
    assert talk(abax, "tic-tac-toe", "position fen xox/xoo/oxx o", "go")[-1] == "bestmove none"


def test_two_engines_finish_a_game_under_a_runner_that_knows_no_rules(abax):
    with Engine(abax, "seega") as first, Engine(abax, "seega") as second:
        moves = []
        while True:
            for engine in first, second:
                engine.ask(f"position startpos moves {' '.join(moves)}\nisready", "readyok")
            if first.query("gameover") == "true":
                break
            mover = first if first.query("p1turn") == "true" else second
            [_, move] = mover.ask("go nodes 200", "bestmove")[-1]
            moves.append(move)
        claims = {engine.query("result") for engine in (first, second)}
    replayed = abax.json("replay", "-", stdin=json.dumps({"game": "seega", "moves": moves}))
    assert claims == {{"first": "p1win", "second": "p2win", "draw": "draw"}[replayed["result"]]}


def test_a_match_of_two_engines_is_the_same_on_any_thread_count(abax):
    engine = f"ugi:command='{abax.path}' ugi pessoi"
    summaries = [
        abax.json("match", "pessoi", "--set", "width=5", "--set", "pieces=6", "--games", 6,
                  "--agent", f"{engine},depth=3", "--agent", f"{engine},option.Agent=random",
                  "--threads", threads, "--records", f"{threads}.jsonl")
        for threads in (1, 2)]
    assert (abax.folder / "1.jsonl").read_text() == (abax.folder / "2.jsonl").read_text()
    assert set(summaries[0]["endings"]) <= {"annihilation", "blockade", "cap"}
    assert summaries[0]["agents"][0]["wins"] == 6
    assert summaries[0]["agents"][0]["nodes"] > 0


@pytest.mark.parametrize("on_go, settings, reason, detail", [
    ("sys.exit(3)", "", "forfeit-crash", "ended before `bestmove`"),
    ("pass", ",depth=1,timeout=0.3", "forfeit-timeout", "within 0.3 s"),
    ("print('bestmove z9', flush=True)", "", "forfeit-illegal-move", "played `z9`"),
])
def test_a_faulty_engine_forfeits_from_either_seat(abax, on_go, settings, reason, detail):
    summary = abax.json("match", "pessoi", "--agent", faulty(abax, on_go, settings), "--agent",
                        "random", "--games", 2, "--threads", 1, "--records", "games.jsonl")
    assert summary["endings"] == {reason: 2}
    assert [agent["wins"] for agent in summary["agents"]] == [0, 2]
    records = [json.loads(line) for line in (abax.folder / "games.jsonl").read_text().splitlines()]
    assert [(one["result"], one["reason"]) for one in records] == [
        ("second", reason), ("first", reason)]
    assert all(detail in one["forfeit"] for one in records)


def test_an_engine_hears_the_options_and_the_moves(abax):
    agent = faulty(abax, "sys.exit()", ",nodes=9,option.Hash=16")
    done = abax.run("match", "pessoi", "--set", "width=8", "--set", "cap=9", "--agent", "random",
                    "--agent", agent, "--games", 1, "--records", "game.jsonl")
    assert "ended by forfeit-crash" in done.stdout
    [move] = json.loads((abax.folder / "game.jsonl").read_text())["moves"]
    assert (abax.folder / "heard").read_text().splitlines() == [
        "ugi", "setoption name width value 8", "setoption name Hash value 16", "isready",
        "uginewgame", "isready", f"position startpos moves {move}", "query p1turn",
        "query gameover", "isready", "go nodes 9"]


@pytest.mark.parametrize("agent, message", [
    ("ugi", "name the engine"), ("ugi:command='a", "not closed"),
    ("ugi:command=./absent", "cannot start ./absent")])
def test_an_engine_that_cannot_start_is_an_error(abax, agent, message):
    assert message in abax.run("match", "pessoi", "--agent", agent, "--games", 1, status=1).stderr


def test_ugi_is_answered_before_any_kernel_is_built(abax):
    done = abax.run("ugi", "seega", "--engine", "compiled", "--agent", "learned",
                    stdin="ugi\nuginewgame\nquit\n", env={"ABAX_CACHE": "cache", "CXX": "/none"})
    assert done.stdout.endswith("ugiok\n") and "error" not in done.stdout + done.stderr


def test_after_a_refused_position_nothing_is_played_and_the_game_is_over(abax):
    lines = ["position fen 9/9 x", "query gameover", "query result", "go depth 1",
             "position startpos moves b2", "query gameover", "go depth 1"]
    done = abax.run("ugi", "tic-tac-toe", "--engine", "bytecode", stdin="\n".join(lines))
    said = [line for line in done.stdout.splitlines() if not line.startswith("info")]
    assert said[:4] == ["response true", "response none", "bestmove none", "response false"]
    assert said[4] != "bestmove none" and "position `9/9 x`" in done.stderr


def test_a_long_game_goes_on_unless_a_limit_is_asked_for(abax):
    long = "position fen x7/8/8/8/8/8/8/7o x moves " + "a8-b8 h1-g1 b8-a8 g1-h1 " * 700
    lines = talk(abax, "mak-yek", long, "query gameover", "query result",
                 "setoption name MaxPlies value 2500", "query result",
                 "setoption name MaxPlies value 0", "query result")
    assert lines == ["response false", "response none", "response draw", "response none"]


def test_an_engine_may_take_long_to_get_ready(abax):
    abax.write("slow", f"""#!/bin/sh
while read -r line; do
  [ "$line" = isready ] && [ -z "$ready" ] && ready=yes && sleep 3
  echo "$line"
done | '{abax.path}' ugi tic-tac-toe --engine bytecode
""")
    summary = abax.json("match", "tic-tac-toe", "--agent", "random", "--games", 1, "--agent",
                        "ugi:command=sh slow,depth=1,timeout=2", "--engine", "bytecode")
    assert not any(reason.startswith("forfeit") for reason in summary["endings"])


def test_an_endless_game_is_drawn_at_the_limit(abax):
    lines = talk(abax, "three-mens-morris", "position startpos moves a1 b1", "query gameover",
                 "position startpos moves a1 b1 c1", "query gameover", "query result",
                 "position startpos moves a1", "query result", flags=("--max-plies", 3))
    assert lines == ["response false", "response true", "response draw", "response none"]


def test_a_runners_book_may_have_counters_and_gaps(abax):
    book = "position fen x-1-1-o/---4/1------/7/7/7/o6"
    lines = talk(abax, "ataxx", f"{book} x 0 1 moves a7c7 a1a3", "query p1turn",
                 "position fen x-1-1-o/---4/-------/7/7/7/o6 x 0 1", "go depth 1",
                 flags=["--compact"])
    assert (lines[0], lines[-1]) == ("response true", "bestmove a7c7")


def test_each_process_has_its_own_seed_unless_one_is_given(abax):
    def moves(*flags):
        return [line for line in talk(abax, "hex", *["go"] * 8, flags=("--agent", "random", *flags))
                if line.startswith("bestmove")]
    assert moves() != moves() and moves("--seed", 1) == moves("--seed", 1)


@pytest.mark.parametrize("moves, score", [("a1 b1 a2 b2", "mate 1"), ("a1 a2 b2 c3 b1", "mate -1"),
                                          ("b2", "cp -1")])
def test_a_search_gives_its_score(abax, moves, score):
    assert f" score {score} " in talk(abax, "tic-tac-toe", f"position startpos moves {moves}",
                                      "go depth 2")[0]


def test_a_runner_in_another_protocol_is_told_so(abax):
    assert '"generic"' in abax.run("ugi", "ataxx", stdin="uai\n", status=1).stderr


def test_an_engine_that_plays_by_other_rules_forfeits(abax):
    abax.write("short.game", 'abax 1\ngame "Short"\nextends tic-tac-toe\n'
               "result early: draw when count(empty) < 9\n")
    abax.run("match", "tic-tac-toe", "--agent", "random", "--games", 1, "--records", "r.jsonl",
             "--agent", f"ugi:command='{abax.path}' ugi short.game --engine bytecode,depth=1")
    assert "says that the game is over" in (abax.folder / "r.jsonl").read_text()
