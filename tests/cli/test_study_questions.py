"""Censoring, stopping once decided, measures of one's own, traffic, wear and the search."""
import json
import random
import signal
import subprocess
from collections import Counter

import pytest
from studying import BYTECODE, NO_COMPILER, PESSOI, claims, files_in, rows_of, run


def records_of(abax, row, *settings):
    abax.run("match", row["game"], *settings, "--agent", row["agent"], "--games", row["games"],
             "--max-plies", row["max_plies"], "--seed", row["cell_seed"], "--records", "r.jsonl",
             *BYTECODE)
    return [json.loads(line) for line in (abax.folder / "r.jsonl").read_text().splitlines()]


def test_a_higher_limit_reverses_no_verdict(abax):
    text = 'games = 400\nagents = ["random", "greedy:eval=zero"]\n' + PESSOI % "cap = 0" + claims(
        'measure = "mean_plies"\nabove = 40', 'measure = "mean_plies"\nbelow = 40',
        'measure = "median_plies"\nbelow = 30', 'measure = "first_wins"\nbelow = 0.2',
        'measure = "mean_plies"\nabove = 10', 'measure = "mean_plies_to.20"\nbelow = 25')
    low, high = (run(abax, f"max_plies = {limit}\n{text}")["claims"] for limit in (20, 5000))
    assert [claim["verdict"] for claim in low] == ["undecided"] * 4 + ["supported"] * 2
    assert [claim["verdict"] for claim in high] == [
        "supported", "refuted", "refuted", "refuted", "supported", "supported"]
    assert "max_plies" in low[0]["why"] and low[0]["more_games"] is None
    assert high[0]["agents"] == ["random", "greedy:eval=zero"] and not high[0]["searches"]
    assert "None of the agents behind this verdict searches" in high[0]["why"]


DECIDED = ('until = "decided"\ngames = 1500\nagents = ["random", "alphabeta:depth=2"]\n'
           + PESSOI % 'cap = 30, movement = ["slide", "step"], corner = [true, false]'
           + claims('measure = "branching"\nwhere = { corner = true }\n'
                    'against = { movement = "step" }\nabove = 0',
                    'measure = "first_wins"\nwhere = { movement = "step", corner = true }\n'
                    'below = 0.8'))


def test_cells_stop_once_decided_however_the_work_is_split(abax):
    summary = run(abax, DECIDED, "--threads", 1)
    expected = files_in(abax.folder / "out")
    rows = rows_of(abax.folder / "out/results.csv")
    assert [claim["verdict"] for claim in summary["claims"]] == ["supported"] * 2
    assert summary["claims"][0]["searches"]
    assert {row["games"] for row in rows if row["corner"] == "false"} == {"16"}
    assert 8 * 16 < summary["games"] == sum(int(row["games"]) for row in rows) < 8 * 1500 / 4
    assert run(abax, DECIDED)["played"] == 0
    run(abax, DECIDED, "--threads", 3, out="three")
    assert files_in(abax.folder / "three") == expected
    assert all(run(abax, DECIDED, "--shard", f"{i}/3", out=f"s{i}")["played"] for i in (1, 2, 3))
    assert abax.json("study", "merge", "s1", "s2", "s3", "--out", "merged")["played"] == 0
    assert files_in(abax.folder / "merged") == expected

    process = subprocess.Popen([abax.path, "study", "run", "s.toml", "--out", "killed", *BYTECODE],
                               cwd=abax.folder, stderr=subprocess.PIPE, text=True)
    assert "up to 12,000 games" in process.stderr.readline()
    assert "a round of 128 games" in process.stderr.readline()
    process.send_signal(signal.SIGKILL)
    process.wait()
    run(abax, DECIDED, out="killed")
    assert files_in(abax.folder / "killed") == expected


def test_an_undecided_claim_says_how_many_more_games_it_needs(abax):
    text = 'agents = ["random", "greedy:eval=zero"]\n[[rules]]\ngame = "tic-tac-toe"\n' + claims(
        'measure = "first_wins"\nbelow = 0.7')
    [claim] = run(abax, "games = 30\n" + text)["claims"]
    assert claim["verdict"] == "undecided"
    assert f"About {claim['more_games']:,} more games" in claim["why"]


def test_own_measures_read_the_last_position_from_the_first_side(abax):
    plain = 'games = 60\ndetailed = 10\nmax_plies = 30\nagents = ["greedy"]\n' + PESSOI % "cap = 0"
    run(abax, plain)
    [before] = rows_of(abax.folder / "out/results.csv")
    summary = run(abax, plain + '[measures]\nlead = "material"\nmine = "count(friends)"\n'
                  'corner = "a1 in friends"\n' + claims('measure = "mine"\nbelow = 9',
                                                        'measure = "so_far.mine"\nabove = 9'))
    [row] = rows_of(abax.folder / "out/results.csv")
    assert before.items() <= row.items() and int(row["unfinished"]) > 0
    records_of(abax, row, *(f"--set={name}={row[name]}"
                            for name in ("width", "height", "pieces", "cap")))
    boards = [answer["final"] for answer in abax.lines("replay", "r.jsonl", *BYTECODE)]
    for name, value in [("lead", lambda board: board.count("x") - board.count("o")),
                        ("mine", lambda board: board.count("x")),
                        ("corner", lambda board: board.split("/")[-1][0] == "x")]:
        assert float(row[name]) == pytest.approx(sum(map(value, boards)) / 60, abs=1e-6)
    assert [claim["verdict"] for claim in summary["claims"]] == ["undecided", "refuted"]


@pytest.mark.parametrize("extra, words", [
    ('[measures]\nmine = "count(frends)"', "did you mean `friends`"),
    ('[measures]\nmine = "mover cannot move"', "in this measure"),
    ('[measures]\ndraws = "1"', "kept for a column"),
    ('[wear]\ncells = { a1 = 1, a2 = 2, z9 = 3 }', "no board of this study has the cell `z9`"),
    ('[wear]\nlines = { a1-a2 = 1, a2-a3 = 2, a1-b3 = 3 }', "has the line `a1-b3`"),
    ('[wear]\nlines = { a1-a2 = 1, a2-a1 = 2, a1-b1 = 3 }', "given twice"),
    ('[wear]\ncells = { a1 = 1 }', "at least 3"),
    ("min_games = 8", "goes with until"),
    ("[search]\n" + claims('measure = "draws"\nabove = 0'), "[[criteria]]"),
])
def test_mistakes_are_refused_at_their_line(abax, extra, words):
    text = 'agents = ["random"]\n' + PESSOI % "cap = 9" + extra
    fault = abax.run("study", "check", abax.write("s.toml", text), status=1).stderr
    assert fault.startswith("s.toml:") and words in fault


def test_traffic_and_example_games_agree_with_the_records(abax):
    (abax.folder / "own").mkdir()
    abax.write("base.game", 'abax 1\ngame "Base"\nextends pessoi\noption cap = 20\n')
    abax.write("own/mine.game", 'abax 1\ngame "Mine"\nextends "../base.game"\n')
    run(abax, 'games = 30\nagents = ["greedy"]\n[[rules]]\ngame = "own/mine.game"\n')
    [row] = rows_of(abax.folder / "out/results.csv")
    games = [record["moves"] for record in records_of(abax, row)]
    expected = Counter()
    for move in (move for moves in games for move in moves):
        start, end = move[:2], move[-2:]
        way = sorted(file + rank for file in "abcdefg" for rank in "1234567"
                     if min(start[0], end[0]) <= file <= max(start[0], end[0])
                     and min(start[1], end[1]) <= rank <= max(start[1], end[1]))
        expected.update(cell for cell in way if cell != start or start == end)
        expected.update(f"{a} to {b}" for a, b in zip(way, way[1:]))
    traffic = rows_of(abax.folder / "out/tables/traffic.csv")
    assert len(traffic) == 49 + 84
    assert +Counter({place["place"]: int(place["moves"]) for place in traffic}) == expected

    (abax.folder / "base.game").unlink()
    path = abax.json("study", "records", "out", 1, env=NO_COMPILER)["records"]
    examples = {record["example"]: record
                for record in map(json.loads, (abax.folder / path).read_text().splitlines())}
    assert all(record["moves"] == games[record["number"] - 1] for record in examples.values())
    assert len(examples["shortest"]["moves"]) == min(map(len, games))
    assert [answer["result"] for answer in abax.lines("replay", path, *BYTECODE)] == [
        record["result"] for record in examples.values()]
    assert "there is no row 2" in abax.run("study", "records", "out", 2, status=1).stderr


def test_tables_open_cleanly_in_a_spreadsheet(abax):
    run(abax, 'games = 20\nagents = ["random"]\n' + PESSOI % "cap = [10, 20]"
        + '[[criteria]]\nmeasure = "mean_plies"\nbelow = 20\n')
    for path in (abax.folder / "out/tables").glob("*.csv"):
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert "–" not in (abax.folder / "out/tables/outcomes.csv").read_text(encoding="utf-8")
    best = rows_of(abax.folder / "out/tables/ranking.csv")[0]
    assert best["Standing 1"] == "holds (random, 20 games)"
    assert float(best["Mean plies (below 20), low"]) <= float(best["Mean plies (below 20)"]) <= 18


def test_stalls_that_can_be_won_are_told_from_those_that_cannot(abax):
    text = 'games = 2\nresume = 2\nmax_plies = 12\nagents = ["random"]\n' + PESSOI % "cap = 0"
    run(abax, text + '[[rules]]\ngame = "pessoi"\n'
        'options = { width = 3, height = 3, pieces = 1, cap = 0, victory = "blockade", '
        'reversal = "allowed" }\n')
    readings = [row["Reading"] for row in rows_of(abax.folder / "out/tables/unfinished.csv")]
    assert [reading.split(":")[0] for reading in readings] == ["Can be won", "Cannot be won"]


def test_wear_finds_the_variant_that_made_it(abax):
    text = ('games = 200\nagents = ["greedy"]\n' + PESSOI
            % 'cap = 40, movement = ["slide", "step"], opening = ["placement", "array"], '
            'tiebreak = ["material", "draw"]')
    run(abax, "seed = 9\n" + text, out="truth")
    hidden = "movement=slide, opening=array"
    noise = random.Random(1)
    wear = "".join(f'{row["place"].replace(" to ", "-")} = '
                   f'{int(row["moves"]) * noise.lognormvariate(0, 0.05)}\n'
                   for row in rows_of(abax.folder / "truth/tables/traffic.csv")
                   if row["variant"] == hidden + ", tiebreak=draw" and row["kind"] == "line")
    [conclusion] = run(abax, f"{text}[wear.lines]\n{wear}")["conclusions"]
    ranking = rows_of(abax.folder / "out/tables/wear.csv")
    # The tie-break changes no move, so the two readings wear a board alike.
    assert all(row["Rules"].startswith(hidden) for row in ranking[:2])
    assert ranking[1]["Against the first"] == "not told apart" and "cannot tell" in conclusion
    assert ranking[-1]["Against the first"] == "worse"
    assert all(float(row["Misfit, low"]) < float(row["Misfit, high"]) for row in ranking)


SEARCH = """games = 32
max_plies = 200
agents = ["random"]
[search]
candidates = 10
generations = 2
keep = 2
confirm = ["greedy", "alphabeta:depth=2"]
[measures]
room = "count(board)"
[[rules]]
game = "pessoi"
[rules.options]
cap = 6
width = { from = 3, to = 9 }
height = { from = 3, to = 9 }
pieces = { from = 2, to = 12 }
victory = ["both", "blockade"]
[[criteria]]
measure = "room"
above = 12
below = 30
"""


def test_a_search_confirms_the_best_attested_reading_and_writes_it(abax):
    run(abax, SEARCH)
    ranking = rows_of(abax.folder / "out/tables/ranking.csv")
    assert [row["Stage"] for row in ranking[:2]] == ["confirmed"] * 2
    assert 10 < len(ranking) <= 20 and "dropped" in {row["Stage"] for row in ranking}
    rows = rows_of(abax.folder / "out/results.csv")
    best = [row for row in rows if row["variant"] == ranking[0]["Rules"]]
    assert [row["stage"] for row in best] == ["screening", "confirmation", "confirmation"]
    assert best[0]["victory"] == "blockade"  # the attested value
    abax.run("check", "out/readings/reading-1.game")
    assert not abax.json("diff", "out/readings/reading-1.game", abax.write(
        "same.game", 'abax 1\ngame "Same"\nextends pessoi\n' + "".join(
            f"option {name} = {best[0][name]}\n"
            for name in ("cap", "width", "height", "pieces", "victory"))), *BYTECODE)["differ"]

    expected = files_in(abax.folder / "out")
    assert run(abax, SEARCH)["played"] == 0
    abax.run("study", "report", "out")
    assert files_in(abax.folder / "out") == expected
    for i in (1, 2):
        run(abax, SEARCH, "--shard", f"{i}/2", out=f"s{i}")
    abax.run("study", "merge", "s1", "s2", "--out", "merged", env=NO_COMPILER)
    assert files_in(abax.folder / "merged") == expected


def test_luck_is_what_random_moves_win_from_an_agent_that_tries(abax):
    rules = '[[rules]]\ngame = "ur"\noptions = { pieces = [1, 4] }\n'
    run(abax, 'games = 200\npairings = [["greedy:eval=progress", "random"]]\n' + rules
        + claims('measure = "luck"\nabove = 0.5'))
    forced, free = rows_of(abax.folder / "out/results.csv")
    assert forced["branching"] == "1"  # a throw is no choice
    assert float(forced["luck_high"]) == 1 and float(free["luck_high"]) < float(forced["luck_low"])
    assert float(free["luck"]) == pytest.approx(2 * int(free["opponent_wins"]) / 200)
