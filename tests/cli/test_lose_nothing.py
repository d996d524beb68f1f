"""No command replaces what it should not, and a stopped one keeps what it finished."""
import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest
from conftest import Abax
from studying import NO_COMPILER

GAME = 'abax 1\ngame "Mine"\nextends "parent.game"\n'
PARENT = 'abax 1\ngame "Parent"\nextends tic-tac-toe\n'
MATCH = ["match", "tic-tac-toe", "--agent", "random"]
STUDY = 'games = 20\nagents = ["random"]\n[[rules]]\ngame = "tic-tac-toe"\n'
WRITERS = [["match", "mine.game", "--agent", "random", "--engine", "interpreter", "--records"],
           ["show", "mine.game", "--svg"], ["compile", "mine.game", "--emit"]]


def text_of(abax, name):
    return (abax.folder / name).read_text()


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("words", WRITERS, ids=lambda words: words[0])
def test_only_an_output_of_the_same_kind_is_replaced(abax, words):
    files = {"mine.game": GAME, "parent.game": PARENT, "notes.txt": "{notes}\n"}
    for name, text in files.items():
        abax.write(name, text)
    os.symlink("mine.game", abax.folder / "soft")
    os.link(abax.folder / "mine.game", abax.folder / "hard")
    for name in [*files, "soft", "hard", abax.folder / "mine.game"]:
        assert "--force" in abax.run(*words, name, status=1).stderr
    assert {name: text_of(abax, name) for name in files} == files

    abax.run(*words, "notes.txt", "--force")
    os.chmod(abax.folder / "notes.txt", 0o640)
    os.symlink("notes.txt", abax.folder / "link")
    abax.run(*words, "link")
    assert (abax.folder / "link").is_symlink() and text_of(abax, "notes.txt") != "{notes}\n"
    assert (abax.folder / "notes.txt").stat().st_mode & 0o777 == 0o640
    assert len(os.listdir(abax.folder)) == 6


def test_records_can_go_to_standard_output(abax):
    with open(abax.folder / abax.write("log", "before\n"), "a") as log:
        subprocess.run([abax.path, *MATCH, "--games", "2", "--json", "--records", "/dev/stdout"],
                       stdout=log, check=True)
    assert len(text_of(abax, "log").splitlines()) == 4


def test_save_keeps_other_games_and_reads_names_as_a_shell_would(abax):
    abax.run(*MATCH, "--games", 50, "--max-plies", 2, "--records", "all.jsonl")
    every = text_of(abax, "all.jsonl")
    (abax.folder / "home").mkdir()

    def play(typed, resumed):
        return abax.run("play", "tic-tac-toe", "--second", "human", "--resume", resumed,
                        stdin=typed, env={"HOME": str(abax.folder / "home")}).stdout

    said = play('save all.jsonl\nsave "my  game.jsonl"\nsave ~/g.jsonl\n', "all.jsonl")
    assert "--force" in said and text_of(abax, "all.jsonl") == every
    assert (abax.folder / "my  game.jsonl").exists()
    assert "Saved" in play("save home/g.jsonl\n", "home/g.jsonl")
    assert "is an input" in play("undo\nsave home/g.jsonl\n", "home/g.jsonl")
    assert len(json.loads(text_of(abax, "home/g.jsonl"))["moves"]) == 2
    play("save --force all.jsonl\n", "all.jsonl")
    assert len(text_of(abax, "all.jsonl").splitlines()) == 1


@pytest.mark.parametrize("kept", ["r.jsonl", "r.unfinished.jsonl"])
@pytest.mark.parametrize("stop", ["interrupt", "full disk"])
def test_a_stopped_match_keeps_and_names_its_games(abax, stop, kept):
    earlier = '{"game":"hex","moves":[],"result":null,"reason":null}\n'
    if kept != "r.jsonl":
        abax.write("r.jsonl", earlier)
    limit = 100_000 if stop == "full disk" else resource.RLIM_INFINITY
    abax.run(*MATCH)  # so that the kernel is built before the limit holds
    process = subprocess.Popen(
        [abax.path, *MATCH, "--games", "1000000000", "--records", "r.jsonl"], cwd=abax.folder,
        stderr=subprocess.PIPE, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    if stop == "interrupt":
        wait_for(lambda: (abax.folder / kept).exists() and (abax.folder / kept).stat().st_size)
        process.send_signal(signal.SIGINT)
    said = process.communicate()[1]
    assert process.returncode == (130 if stop == "interrupt" else 1)
    assert stop == "interrupt" or "File too large" in said
    games = len([json.loads(line) for line in text_of(abax, kept).splitlines()])
    assert f"Stopped. {games:,} finished game" in said and f"kept in {kept}" in said
    assert kept == "r.jsonl" or text_of(abax, "r.jsonl") == earlier


@pytest.mark.parametrize("name", ["results.csv", "report.html", "figures/heat.svg"])
def test_a_study_replaces_only_its_own_files(abax, name):
    (abax.folder / "figures").mkdir()
    abax.write(name, "mine\n")
    run = ["study", "run", abax.write("s.toml", STUDY), "--out", "."]
    assert name in abax.run(*run, status=1).stderr
    abax.run(*run[:-1], "shard", "--shard", "1/1")
    assert name in abax.run("study", "merge", "shard", "--out", ".", status=1).stderr
    assert text_of(abax, name) == "mine\n" and not (abax.folder / "study.sqlite").exists()
    abax.run(*run, "--force")
    abax.run("study", "report", ".")
    (abax.folder / "study.sqlite").unlink()
    abax.run(*run)
    abax.write("results.csv", "mine\n")
    assert "--force" in abax.run("study", "report", ".", status=1).stderr


def test_a_running_study_can_be_read_and_the_old_report_outlives_it(abax):
    claim = '[[claims]]\ntext = "x"\nmeasure = "draws"\nabove = 0\n'
    run = ["study", "run", abax.write("s.toml", STUDY + claim), "--out", "out"]
    abax.run(*run)
    report = text_of(abax, "out/report.html")
    abax.write("s.toml", STUDY.replace("20", "1000000").replace("random", "mcts"))
    process = subprocess.Popen([abax.path, *run, "--threads", "1"], cwd=abax.folder,
                               stderr=subprocess.PIPE, text=True)
    try:
        wait_for(lambda: "Estimated" in process.stderr.readline())
        store = sqlite3.connect(abax.folder / "out/study.sqlite", timeout=60)
        assert store.execute("SELECT count(*) FROM units").fetchall()[0][0] > 1
        store.close()
        assert "of 1,000,000 games" in abax.run("study", "report", "out", status=1).stderr
        assert "in use" in abax.run(*run, status=1).stderr
    finally:
        process.send_signal(signal.SIGINT)
    assert "earlier run" in process.communicate()[1]
    assert text_of(abax, "out/report.html") == report
    abax.write("s.toml", STUDY)
    assert abax.json(*run)["played"] == 0 and not (abax.folder / "out/tables/claims.csv").exists()


BYTECODE = ["--engine", "bytecode", "--threads", "1"]
SEARCH = """games = 8
agents = ["random"]
search = { candidates = 2, generations = 0, keep = 1, confirm = ["greedy"] }
criteria = [{ measure = "median_plies", below = 300 }]
rules = [{ game = "own.game", options = { width = 4, height = 4, pieces = [3, 4] } }]
"""


def edit(abax, name):
    """Changes one digit, and saves as editors do: by renaming a new file."""
    text = text_of(abax, name)
    place = max(text.rfind(digit) for digit in "123")
    abax.write("new", text := f"{text[:place]}{int(text[place]) % 3 + 1}{text[place + 1:]}")
    os.rename(abax.folder / "new", abax.folder / name)
    return text


@pytest.mark.parametrize("words", [
    [*MATCH, *BYTECODE, "--games", 3, "--records"], ["show", "tic-tac-toe", "--svg"],
    ["compile", "tic-tac-toe", "--emit"],
    ["learn", "tic-tac-toe", "--training", 0.001, "--engine", "bytecode", "--out"],
], ids=lambda words: words[0])
def test_an_edited_output_is_kept(abax, words):
    abax.run(*words, "out")
    abax.run(*words, "out")
    os.rename(abax.folder / "out", abax.folder / "moved")
    abax.run(*words, "moved")
    edited = edit(abax, "moved")
    assert "has been changed" in abax.run(*words, "moved", status=1).stderr
    assert text_of(abax, "moved") == edited
    abax.run(*words, "moved", "--force")
    abax.run(*words, "moved")


def test_records_that_were_written_by_hand_are_kept(abax):
    abax.write("r.jsonl", '{"game": "hex", "moves": ["c3"]}\n')
    assert "--force" in abax.run(*MATCH, *BYTECODE, "--records", "r.jsonl", status=1).stderr


@pytest.fixture(scope="module")
def one_search(tmp_path_factory):
    abax = Abax(tmp_path_factory.mktemp("search"))
    abax.write("own.game", 'abax 1\ngame "Own"\nextends pessoi\n')
    abax.run("study", "run", abax.write("s.toml", SEARCH), "--out", "out", *BYTECODE)
    abax.run("study", "records", "out", 1, env=NO_COMPILER)
    return abax.folder


@pytest.fixture
def searched(abax, one_search):
    shutil.copytree(one_search, abax.folder, dirs_exist_ok=True)


@pytest.mark.parametrize("name", ["readings/reading-1.game", "readings/own.game", "results.csv",
                                  "report.html", "figures/heat.svg", "tables/outcomes.tex",
                                  "records/row-1.jsonl", "records/own.game"])
def test_an_edited_file_in_a_studys_folder_is_kept(abax, searched, name):
    edited = edit(abax, f"out/{name}")
    commands = [["records", "out", 1]] if name.startswith("records") else [
        ["report", "out"], ["run", "s.toml", "--out", "out", *BYTECODE]]
    for words in commands:
        assert name in abax.run("study", *words, env=NO_COMPILER, status=1).stderr
        assert text_of(abax, f"out/{name}") == edited
    abax.run("study", *commands[0], "--force", env=NO_COMPILER)
    abax.run("study", *commands[-1], env=NO_COMPILER)
    assert text_of(abax, f"out/{name}") != edited


def test_untouched_files_follow_the_rules_and_edited_ones_outlive_their_report(abax, searched):
    game = abax.write("own.game", text_of(abax, "own.game") + "option cap = 9\n")
    abax.run("study", "run", "s.toml", "--out", "out", *BYTECODE)
    abax.run("study", "records", "out", 1, env=NO_COMPILER)
    assert text_of(abax, "out/records/own.game") == text_of(abax, game)
    edited = edit(abax, "out/readings/reading-1.game")
    abax.run("study", "run", abax.write("t.toml", STUDY), "--out", "out", *BYTECODE)
    abax.run("study", "report", "out")
    assert text_of(abax, "out/readings/reading-1.game") == edited
    assert text_of(abax, "out/readings/own.game") == text_of(abax, game)
    assert not (abax.folder / "out/tables/ranking.csv").exists()


def test_a_study_never_replaces_or_deletes_its_input(abax, searched):
    reading = "out/readings/reading-1.game"
    text = text_of(abax, reading)
    run = ["study", "run", "t.toml", "--out", "out", "--force", *BYTECODE]
    abax.write("t.toml", SEARCH.replace("own.game", reading))
    assert "is an input" in abax.run(*run, status=1).stderr
    abax.write("t.toml", STUDY.replace("tic-tac-toe", reading))
    abax.run(*run)
    abax.run("study", "report", "out")
    assert text_of(abax, reading) == text and abax.json(*run)["played"] == 0


def endless_study(abax, **keywords):
    abax.write("s.toml", STUDY.replace("20", "1000000").replace("random", "mcts"))
    return subprocess.Popen([abax.path, "study", "run", "s.toml", "--out", "out", *BYTECODE],
                            cwd=abax.folder, stderr=subprocess.PIPE, text=True, **keywords)


def units_in(abax):
    store = sqlite3.connect(abax.folder / "out/study.sqlite", timeout=60)
    [(units,)] = store.execute("SELECT count(*) FROM units").fetchall()
    store.close()
    return units


def test_an_open_cursor_does_not_end_a_study(abax):
    abax.run("study", "run", abax.write("s.toml", STUDY), "--out", "out", *BYTECODE)
    reader = sqlite3.connect(abax.folder / "out/study.sqlite", timeout=60)
    cursor = reader.execute("SELECT * FROM facts")
    process = endless_study(abax)
    try:
        assert "waiting for another program" in process.stderr.readline()
        cursor.close()
        wait_for(lambda: "Estimated" in process.stderr.readline())
        cursor = reader.execute("SELECT * FROM facts")
        if reader.execute("PRAGMA journal_mode").fetchall() != [("wal",)]:
            pytest.skip("on a shared disk the study waits for its readers")
        units = units_in(abax)
        wait_for(lambda: units_in(abax) > units)
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate()
    cursor.close()
    reader.close()
    assert process.returncode == 130 and units_in(abax) > units


# As on NFS, a lock on a folder keeps nobody out. Some file systems have no locks at all.
SHARED_DISK = r"""
#include <cerrno>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/stat.h>
extern "C" int flock(int file, int operation) {
  struct stat facts;
  if (std::getenv("NO_LOCKS")) return errno = ENOLCK, -1;
  if (fstat(file, &facts) == 0 && S_ISDIR(facts.st_mode)) return 0;
  return reinterpret_cast<int (*)(int, int)>(dlsym(RTLD_NEXT, "flock"))(file, operation);
}
"""


def test_one_run_at_a_time_holds_a_folder_on_a_shared_disk(abax):
    subprocess.run(["g++", "-shared", "-fPIC", abax.write("disk.cpp", SHARED_DISK), "-o",
                    "disk.so"], cwd=abax.folder, check=True)
    env = {"LD_PRELOAD": str(abax.folder / "disk.so")}
    run = ["study", "run", abax.write("t.toml", STUDY), "--out", "out", *BYTECODE]
    assert "cannot lock" in abax.run(*run, env={**env, "NO_LOCKS": "1"}, status=1).stderr
    process = endless_study(abax, env={**os.environ, **env})
    try:
        wait_for(lambda: "Estimated" in process.stderr.readline())
        assert "in use" in abax.run(*run, env=env, status=1).stderr
    finally:
        process.kill()
        process.communicate()
    abax.run(*run, env=env)
    assert not list((abax.folder / "out").glob(".*"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("command", ["publish", "learn"])
def test_a_stopped_command_leaves_no_temporary_file(abax, command, stop):
    for folder in ["data/site", "out"]:
        (abax.folder / folder).mkdir(parents=True)
    os.symlink(abax.root / "games", abax.folder / "data/games")
    abax.write("data/site/index.html", "<title></title><script></script>")
    process = subprocess.Popen(
        [abax.path, command, "hex", "--training", "full", "--engine", "bytecode", "--out", "out/a"],
        cwd=abax.folder, stderr=subprocess.PIPE, text=True,
        env={**os.environ, "ABAX_DATA": "data", "ABAX_CACHE": "cache"})
    assert "learning" in process.stderr.readline()
    process.send_signal(stop)
    process.communicate()
    assert process.returncode in (-stop, 128 + stop) and not os.listdir(abax.folder / "out")
