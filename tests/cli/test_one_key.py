"""Whatever is edited, a warm cache and store give the answer that empty ones give."""
import random
import re
import shutil
import subprocess
import sys

import pytest

BYTECODE = ["--engine", "bytecode", "--threads", "1"]
# Each `<this|that>` is a token that may be changed.
FILES = {
    "mine.game": """abax 1
game "<Mine|Ours>"  # <a|the> remark
extends breakthrough
option size = <5|6>
region home = <board|a3>
define prize = <b2|board>
define weight: number = <1|-1>
result early: <draw|first wins> when count(empty) > <12|14> [<design|inferred>]
""",
    "own.rules": """abax 1
use grid
define lead: number = weight * count(<friends|enemies>) <+|-> count(empty)
""",
    "s.toml": """games = 12
seed = <1|2>
max_plies = <40|9>
moves = "<a2-a3|b2-b3>"
agents = ["random", "greedy:eval=<lead@own.rules|material>",
          "learned:training=0.002,nodes=<3|30>,noise=0.1,seed=<1|2>"]
[measures]
taken = "count(prize <except|and> empty)"
[[rules]]
game = "mine.game"
"""}
TOKEN = re.compile(r"<([^<>|\n]+)\|([^<>|\n]+)>")
TOKENS = [(name, match.start()) for name, text in FILES.items() for match in TOKEN.finditer(text)]
REWORDINGS = {"Mine", "a", "design"}


def write(abax, changed):
    for name, text in FILES.items():
        abax.write(name, TOKEN.sub(lambda it: it[2 if (name, it.start()) in changed else 1], text))


def answer(abax, place):
    """The number of games that had to be played, and every file of the report."""
    played = abax.json("study", "run", "s.toml", "--out", f"{place}/out", *BYTECODE,
                       env={"ABAX_CACHE": f"{place}/cache"})["played"]
    out = abax.folder / place / "out"
    return played, {str(path.relative_to(out)): path.read_text()
                    for path in out.rglob("*.*") if path.suffix != ".sqlite"}


def test_one_changed_token_gives_the_fresh_answer(abax):
    write(abax, set())
    _, before = answer(abax, "warm")
    for token in random.Random(1).sample(TOKENS, len(TOKENS)):
        write(abax, {token})
        word = TOKEN.match(FILES[token[0]], token[1])[1]
        played, warm = answer(abax, "warm")
        assert warm == answer(abax, "fresh")[1], word
        shutil.rmtree(abax.folder / "fresh")
        assert (played == 0) == (word in REWORDINGS), word
        # So that a stale answer would have been seen.
        assert (warm["results.csv"] == before["results.csv"]) == (word in REWORDINGS), word
        write(abax, set())
        assert answer(abax, "warm")[1] == before, word


def test_a_measure_leaves_with_its_meaning(abax):
    abax.write("a.game", 'abax 1\ngame "A"\nextends tic-tac-toe\ndefine prize = b2\n')
    shutil.copy(abax.folder / "a.game", abax.folder / "b.game")
    abax.write("s.toml", 'games = 8\nagents = ["random"]\n[measures]\ntaken = "count(prize)"\n'
               '[[rules]]\ngame = ["a.game", "b.game"]\n')
    answer(abax, "warm")
    abax.write("b.game", 'abax 1\ngame "A"\nextends tic-tac-toe\n')
    assert answer(abax, "warm") == (0, answer(abax, "fresh")[1])


def test_shards_that_measure_differently_do_not_merge(abax):
    for shard, changed in [(1, set()), (2, {("mine.game", FILES["mine.game"].index("<b2"))})]:
        write(abax, changed)
        abax.run("study", "run", "s.toml", "--out", shard, "--shard", f"{shard}/2", *BYTECODE)
    assert "is foreign" in abax.run("study", "merge", 1, 2, "--out", "all", status=1).stderr


ENGINE = """
import sys
for line in sys.stdin:
    words = line.split()
    if words[0] == "position":
        free = [file + rank for file in "abc" for rank in "123" if file + rank not in words]
    print({{"ugi": "ugiok", "isready": "readyok"}}.get(words[0], ""), flush=True)
    if words[0] == "go":
        print("bestmove", free[{choice}], flush=True)
"""


@pytest.mark.parametrize("file", ["s.toml", "out"])
def test_a_changed_outside_engine_plays_again(abax, file):
    def played(file):
        return abax.json("study", "run", file, "--out", "out", "--allow-commands",
                         *BYTECODE)["played"]

    abax.write("s.toml", f'games = 2\nagents = ["random", "ugi:command={sys.executable} e.py"]\n'
               '[[rules]]\ngame = "tic-tac-toe"\n')
    abax.write("e.py", ENGINE.format(choice=0))
    assert [played("s.toml"), played(file)] == [4, 0]
    abax.write("e.py", ENGINE.format(choice=-1))
    abax.run("study", "report", "out")
    assert [played(file), played(file)] == [2, 0]


def test_a_running_engine_sees_a_replaced_file_of_weights(abax):
    def learn(game, out):
        abax.run("learn", game, "--training", 0.001, "--engine", "bytecode", "--out", out)

    learn("tic-tac-toe", "w")
    learn("three-mens-morris", "other")
    engine = subprocess.Popen(
        [abax.path, "ugi", "tic-tac-toe", "--agent", "learned:weights=w", "--engine", "bytecode"],
        cwd=abax.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    print("isready", file=engine.stdin, flush=True)
    assert engine.stdout.readline() == "readyok\n"
    shutil.copystat(abax.folder / "w", abax.folder / "other")
    shutil.copy2(abax.folder / "other", abax.folder / "w")
    assert "for other rules" in engine.communicate("isready\n")[0]
