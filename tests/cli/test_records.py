"""A record finds its game, and knows its rules."""
import json
import resource
import shutil
import subprocess

import pytest

GAME = ('abax 1\ngame "Mine"\nextends pessoi\n'
        "option width = 4\noption height = 4\noption pieces = 4\n")
QUICK = ["--engine", "interpreter"]


@pytest.fixture
def recorded(abax):
    for folder in ("work/games", "work/out"):
        (abax.folder / folder).mkdir(parents=True)
    abax.write("work/games/mine.game", GAME)
    subprocess.run([abax.path, "match", "games/mine.game", "--agent", "greedy:eval=mobility",
                    *QUICK, "--games", "2", "--max-plies", "12", "--records", "out/r.jsonl"],
                   cwd=abax.folder / "work", check=True)
    return abax.lines("replay", "work/out/r.jsonl", *QUICK)


def test_a_record_finds_its_game_after_either_has_moved(abax, recorded):
    assert len(recorded) == 2 and "warning" not in recorded[0]
    (abax.folder / "games").mkdir()
    abax.write("games/mine.game", GAME + "drop enclosure\n")  # a namesake
    shutil.copy(abax.folder / "work/out/r.jsonl", abax.folder)
    assert abax.lines("replay", "r.jsonl", *QUICK) == recorded
    piped = (abax.folder / "r.jsonl").read_text()
    assert abax.lines("replay", "-", *QUICK, stdin=piped) == recorded
    (abax.folder / "work").rename(abax.folder / "moved")
    assert abax.lines("replay", "moved/out/r.jsonl", *QUICK) == recorded


def test_other_rules_are_never_applied_in_silence(abax, recorded):
    replay = ["replay", "work/out/r.jsonl", "--json", *QUICK]
    resume = ["play", "work/games/mine.game", "--resume", "work/out/r.jsonl", *QUICK]
    abax.write("work/games/mine.game", GAME.replace("Mine", "Ours") + "# reworded\n")
    assert abax.run(*replay).stderr == abax.run(*resume, "--second", "human", stdin="").stderr == ""
    abax.write("work/games/mine.game", GAME + "option cap = 100\n")
    done = abax.run(*replay)
    assert done.stderr.startswith("work/out/r.jsonl:1:1: warning: ")
    assert "other rules" in done.stderr
    assert all("warning" in json.loads(line) for line in done.stdout.splitlines())
    assert "other rules" in abax.run(*resume, "--second", "human", stdin="").stderr
    abax.write("work/games/mine.game", GAME.replace("pieces = 4", "pieces = 2"))
    assert "other rules" in json.loads(abax.run(*replay, status=1).stdout.splitlines()[0])["error"]


def test_a_copy_of_a_record_still_tells_of_its_rules(abax, recorded):
    abax.write("work/games/mine.game", GAME + "option cap = 100\n")
    summary = abax.json("replay", "work/out/r.jsonl", "--summary", "--records", "copy.jsonl",
                        *QUICK)
    assert summary["warnings"] == 2 and "other rules" in summary["warning"]
    old, copy = (json.loads((abax.folder / name).read_text().splitlines()[0])
                 for name in ("work/out/r.jsonl", "copy.jsonl"))
    assert all(copy[key] == old[key] for key in ("rules_digest", "result", "reason", "moves"))
    assert "other rules" in abax.lines("replay", "copy.jsonl", *QUICK)[0]["warning"]
    abax.write("work/games/mine.game", GAME)
    assert not any("warning" in one for one in abax.lines("replay", "copy.jsonl", *QUICK))


@pytest.mark.parametrize("relative", [False, True])
def test_a_record_does_not_name_its_author(abax, relative):
    home = abax.folder / "lovelace"
    home.mkdir()
    game = abax.write("lovelace/mine.game", GAME)
    abax.write("lovelace/e.rules", "abax 1\ndefine size = count(friends)\n")
    user = {"HOME": str(home)}
    abax.run("match", game if relative else home / "mine.game", *QUICK, "--games", 1, "--agent",
             f"greedy:eval=size@{home}/e.rules", "--max-plies", 4, "--records", "r.jsonl", env=user)
    record = json.loads((abax.folder / "r.jsonl").read_text())
    assert (record["game"], record["first"]) == ("mine.game", "greedy:eval=size@e.rules")
    assert "warning" not in abax.json("replay", "r.jsonl", *QUICK, env=user)
    # As 0.2.0 wrote it.
    abax.write("old.jsonl", json.dumps(record | {"game_paths": [str(home / "mine.game")]}))
    abax.run("replay", "old.jsonl", "--records", "copy.jsonl", *QUICK,
             env=user | {"ABAX_CACHE": str(abax.folder / "cache")})
    for name in "r.jsonl", "copy.jsonl":
        assert "lovelace" not in (abax.folder / name).read_text()


def test_a_record_without_a_digest_finds_a_game_beside_it(abax, recorded):
    abax.write("work/games/old.jsonl", '{"game": "mine.game", "moves": ["a1"]}')
    assert "warning" not in abax.json("replay", "work/games/old.jsonl", *QUICK)
    abax.write("mine.game", GAME + "drop enclosure\n")
    assert "may mean" in abax.json("replay", "work/games/old.jsonl", *QUICK)["warning"]


def test_what_match_writes_replays_in_little_memory(abax):
    abax.write("long.game", 'abax 1\ngame "Long"\nextends pessoi\noption pieces = 1\n'
               'option cap = 0\noption victory = blockade\noption corner = false\n')
    abax.run("match", "long.game", "--agent", "random", "--games", 1, "--max-plies", 2_200_000,
             "--records", "r.jsonl")
    assert (abax.folder / "r.jsonl").stat().st_size > 16 << 20
    abax.run("replay", "-", stdin='{"game": "long.game", "moves": []}')  # builds the kernel
    done = subprocess.run(
        [abax.path, "replay", "r.jsonl"], cwd=abax.folder, capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20)))
    assert "2,200,000 moves" in done.stdout, done.stderr


def test_a_line_past_the_limit_is_refused_and_the_next_is_read(abax):
    record = '{"game": "tic-tac-toe", "moves": ["a1"]}\n'
    first, second = abax.lines("replay", "-", *QUICK, status=1,
                               stdin=record.replace("a1", "a" * (17 << 20)) + record)
    assert "16 MiB" in first["error"] and second["legal"] == [9]
