"""The same results however a study is split, stopped or moved."""
import resource
import shutil
import signal
import sqlite3
import subprocess

import pytest
from conftest import Abax
from studying import BYTECODE, NO_COMPILER, files_in, rows_of

STUDY = """games = 1100
detailed = 600
agents = ["random", "greedy", { agent = "alphabeta:depth=3", games = 80 }]

[[rules]]
game = "pessoi"
options = { width = 4, height = 4, pieces = 4, movement = ["slide", "step"], cap = 30 }
"""


def run(abax, out, *flags, file="s.toml", engine="bytecode"):
    return abax.json("study", "run", file, "--out", out, "--engine", engine, *flags)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    abax = Abax(tmp_path_factory.mktemp("study"))
    abax.write("s.toml", STUDY)
    run(abax, "whole", "--threads", 1)
    return abax.folder


@pytest.fixture
def expected(abax, whole):
    shutil.copytree(whole, abax.folder, dirs_exist_ok=True)
    return files_in(abax.folder / "whole")


def test_threads_and_shards_change_no_byte(abax, expected):
    assert {"results.csv", "report.html"} < set(expected)
    run(abax, "three", "--threads", 3)
    assert files_in(abax.folder / "three") == expected
    played = [run(abax, f"s{i}", "--shard", f"{i}/3")["played"] for i in (1, 2, 3)]
    assert sum(played) == 4560 and min(played) > 0
    abax.run("study", "merge", "s3", "s1", "s2", "--out", "merged")
    assert files_in(abax.folder / "merged") == expected


def test_bad_shards_are_named(abax):
    abax.write("s.toml", STUDY.replace("1100", "10").replace("80", "10"))
    for i in (1, 2):
        run(abax, f"s{i}", "--shard", f"{i}/3")
    run(abax, "other", "--shard", "3/3", "--quick")
    shutil.copytree(abax.folder / "s1", abax.folder / "copy")
    store = sqlite3.connect(abax.folder / "s2/study.sqlite", isolation_level=None)
    store.execute("UPDATE units SET observations = replace(observations, '1', '2')")
    store.close()
    faults = abax.run("study", "merge", "other", "s1", "copy", "s2", "--out", "m", status=1).stderr
    for words in ("other is foreign", "shard 1/3 is repeated: in s1 and in copy",
                  "shard 2/3 in s2 is unfinished", "shard 3/3 is missing"):
        assert words in faults
    assert not (abax.folder / "m").exists()
    abax.run("study", "run", "s.toml", "--out", "m", "--shard", "0/3", status=2)


@pytest.mark.parametrize("stop, status", [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_run_resumes(abax, expected, stop, status):
    process = subprocess.Popen(
        [abax.path, "study", "run", "s.toml", "--out", "out", "--threads", "1", *BYTECODE],
        cwd=abax.folder, stderr=subprocess.PIPE, text=True)
    assert "6 cells" in process.stderr.readline()
    assert "Estimated" in process.stderr.readline()  # so the first units are stored
    process.send_signal(stop)
    assert process.wait() == status
    (abax.folder / "copy").mkdir()
    shutil.copy(abax.folder / "out/study.sqlite", abax.folder / "copy")
    assert "is not finished: it has" in abax.run("study", "report", "copy", status=1).stderr
    assert 0 < run(abax, "copy")["played"] < 4560
    assert 0 < run(abax, "out")["played"] < 4560
    assert files_in(abax.folder / "out") == expected


def test_a_full_disk_loses_nothing(abax, expected):
    full = subprocess.run(
        [abax.path, "study", "run", "s.toml", "--out", "out", *BYTECODE], cwd=abax.folder,
        text=True, capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    assert full.returncode == 1 and "File too large; finished work is kept" in full.stderr
    assert 0 < run(abax, "out")["played"] < 4560
    assert files_in(abax.folder / "out") == expected


def test_only_changed_cells_are_played_again(abax, expected):
    assert run(abax, "whole")["played"] == 0
    abax.write("s.toml", 'title = "New"\n' + STUDY.replace("depth=3", "depth=2"))
    assert run(abax, "whole")["played"] == 160
    abax.write("s.toml", STUDY.replace("= 80", "= 88"))
    assert 16 <= run(abax, "whole")["played"] <= 32  # the last unit of two cells
    abax.write("s.toml", STUDY)
    assert run(abax, "whole")["played"] == 0
    assert files_in(abax.folder / "whole") == expected


def test_the_folder_alone_reruns_the_study_and_rule_text_counts(abax):
    (abax.folder / "own").mkdir()
    game = 'abax 1\ngame "Mine"\nextends "../base.game"\n'
    abax.write("base.game", 'abax 1\ngame "Base"\nextends pessoi\noption cap = 4\n')
    abax.write("own/mine.game", game)
    abax.write("own/e.rules", "abax 1\ndefine east: number = file(to)\n")
    abax.write("own/s.toml", 'games = 6\nagents = ["greedy:score=east@e.rules"]\n'
               '[[rules]]\ngame = "mine.game"\n')
    run(abax, "out", file="own/s.toml", engine="interpreter")
    abax.write("own/mine.game", game + "option cap = 6\n")
    assert run(abax, "out", file="own/s.toml", engine="interpreter")["played"] == 6
    shutil.rmtree(abax.folder / "own")
    (abax.folder / "base.game").unlink()
    abax.run("study", "run", "out", "--out", "again", env={"ABAX_DATA": "nowhere"})
    assert files_in(abax.folder / "again") == files_in(abax.folder / "out")


def test_reworded_rules_keep_their_games_and_merge(abax):
    game = 'abax 1\ngame "Mine"\nextends tic-tac-toe\n'
    study = 'games = 600\nagents = ["random", "greedy"]\n[[rules]]\ngame = "mine.game"\n'
    abax.write("mine.game", game)
    abax.write("s.toml", study)
    run(abax, "out")
    run(abax, "s1", "--shard", "1/2")
    results = (abax.folder / "out/results.csv").read_text()
    abax.write("mine.game", game + "# a remark\ndefine unused: number = 3\n")
    run(abax, "s2", "--shard", "2/2")
    abax.run("study", "merge", "s1", "s2", "--out", "merged")
    assert (abax.folder / "merged/results.csv").read_text() == results
    abax.write("s.toml", study.replace(', "greedy"', ""))
    assert run(abax, "out")["played"] == 0
    abax.write("s.toml", study)
    assert run(abax, "out")["played"] == 0
    assert "only shard 1/2" in abax.run("study", "report", "s1", status=1).stderr


def test_a_compiler_changes_no_byte(abax, expected):
    abax.run("study", "run", "s.toml", "--out", "out", env=NO_COMPILER)
    run(abax, "built", engine="compiled")
    assert files_in(abax.folder / "out") == files_in(abax.folder / "built") == expected
    assert run(abax, "whole", engine="compiled")["played"] == 0
    abax.run("study", "run", "s.toml", "--out", "no", "--engine", "compiled", env=NO_COMPILER,
             status=1)


def test_the_same_games_keep_a_measure_that_means_two_things(abax):
    for folder, prize in ("a", "b2"), ("b", "board"):
        (abax.folder / folder).mkdir()
        abax.write(f"{folder}/g.game", f'abax 1\ngame "G"\nextends hex\ndefine prize = {prize}\n')
    abax.write("s.toml", 'games = 2\nagents = ["random"]\n[measures]\nprize = "count(prize)"\n'
               '[[rules]]\ngame = ["a/g.game", "b/g.game"]\n')
    run(abax, "out")
    assert [row["prize"] for row in rows_of(abax.folder / "out/results.csv")] == ["1", "121"]
