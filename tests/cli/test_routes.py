"""The routes that write, compare and publish. test_serve.py has those that play, and the guards."""
import collections
import json
import re

import pytest

from conftest import ROOT
from test_serve import VARIANT, serving


@pytest.fixture(scope="module")
def server():
    with serving("--engine", "bytecode") as running:
        yield running


def test_a_text_past_the_limit_is_refused(server):
    long = VARIANT + "#" * 256 * 1024
    assert "256 KiB" in server.error("view", game="mine", text=long)
    assert "256 KiB" in server.error("view", game="mine", text=VARIANT, files={"a.rules": long})


def test_a_game_may_name_its_own_files_and_none_on_the_disk(server, tmp_path):
    child = 'abax 1\ngame "Child"\nextends "{}"\n'
    files = {"parent.game": VARIANT + "option width = 9\n"}
    view = server.ask("view", game="child", text=child.format("parent.game"), files=files)
    assert len(view["board"]["cells"]) == 63
    (tmp_path / "parent.game").write_text(VARIANT)
    text = child.format(tmp_path / "parent.game")
    assert "there is no file" in server.error("view", game="child", text=text, files=files)
    assert "no such library" in server.error("source", library="../pessoi")


def test_a_check_runs_examples_and_names_ignored_options(server):
    fields = {"game": "mine", "text": VARIANT + 'example "wrong" play a1 expect draw\n'}
    ignored, failure = server.ask("check", options={"width": 40}, **fields)["diagnostics"]
    assert (failure["severity"], failure["line"]) == ("error", 4)
    assert ignored["severity"] == "warning" and "`width` cannot be `40`" in ignored["message"]


def test_a_saved_file_keeps_its_examples_true(server, abax, tmp_path):
    text = (VARIANT + "option leap = true  # a ] in a comment\noption own = false\n"
            'example “curly” from "o5o/7/7/1xo4/7/3x3/7 x" play d2-d4 expect play goes on')
    options = {"width": 8, "leap": False, "own": True}
    file = tmp_path / "mine.game"
    file.write_text(server.ask("file", game="mine", text=text, options=options)["text"])
    assert abax.json("check", file)["examples"] == 1
    described = {one["name"]: one["value"] for one in abax.json("describe", file)["options"]}
    assert described | options == described


def test_throws_are_drawn_by_their_weights_whatever_the_agent(server):
    thrown = collections.Counter(server.ask("move", game="ur", agent="learned", seed=seed)["move"]
                                 for seed in range(320))
    for pips, weight in enumerate([1, 4, 6, 4, 1]):
        assert abs(thrown[f"={pips}"] - 20 * weight) < 3.5 * (20 * weight) ** 0.5


def test_a_throw_hides_nothing_of_the_last_turn(server):
    frame = server.ask("view", game="ur", moves=["=2", "c1"])["frame"]
    assert frame["throw_due"]
    frame = server.ask("view", game="ur", moves=["=2", "c1", "=1"])["frame"]
    assert not frame["throw_due"] and [move["text"] for move in frame["trail"]] == ["c1"]


@pytest.fixture
def data(tmp_path):
    """Abax's games, with no site beside them."""
    folder = tmp_path / "data"
    folder.mkdir()
    (folder / "games").symlink_to(ROOT / "games")
    return folder


def test_publish_says_what_to_run_without_the_site(abax, data, tmp_path, monkeypatch):
    monkeypatch.setenv("ABAX_DATA", str(data))
    out = tmp_path / "page.html"
    assert "./dev site" in abax.run("publish", "pessoi", "--out", out, status=1).stderr
    assert not out.exists()


def test_publish_carries_rules_and_weights_and_replaces_only_its_own(abax, data, tmp_path,
                                                                     monkeypatch):
    monkeypatch.setenv("ABAX_DATA", str(data))
    site = data / "site/index.html"
    site.parent.mkdir()
    site.write_text('<title>Abax</title><script id="publication" type="application/json">null'
                    "</script><p>")
    game = tmp_path / "mine.game"
    game.write_text('abax 1\ngame "</script><b>"\nextends tic-tac-toe\n')
    words = "publish", game, "--training", "0.01", "--engine", "bytecode", "--out"
    for _ in range(2):
        abax.run(*words, tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert re.findall("<[^ >]*", page) == ["<title", "</title", "<script", "</script", "<p"]
    publication = json.loads(re.search('json">(.*)</script>', page)[1])
    assert publication["games"][0]["text"] == game.read_text()
    [weights] = publication["weights"].values()
    assert json.loads(weights)["rules"] == publication["games"][0]["rules_digest"]
    for kept in game, site:
        assert "already exists" in abax.run(*words, kept, status=1).stderr


def test_a_players_file_is_read_in_parts(server):
    text = '[Event "é"]\n1. f5 d6 *\n[Event "b"]\n1. a1 *\n[Event "c"]\n1. f5 f6 *\n'
    part = server.ask("read", game="othello", content=text[:-5], more=True)
    assert part["line"] == 5
    last = server.ask("read", game="othello", content=part["rest"] + text[-5:], line=5)
    good, bad, cut = map(json.loads, part["records"] + last["records"])
    assert (good["moves"], bad["line"], cut["moves"]) == (["f5", "d6"], 4, ["f5", "f6"])
    view = server.ask("view", game="amazons", moves=["1. d1d7/g7"])
    assert [step["text"] for step in view["history"]] == ["d1-d7", "g7"]


def study_answer(server, route, text, **fields):
    body = json.dumps({"text": text, **fields})
    return json.loads(server.open("POST", f"/api/{route}", body).read().splitlines()[-1])


@pytest.mark.parametrize("lines, cause", [
    ('agents = ["ugi:command=true"]', "starts another program"),
    ('agents = ["alphabeta:memory=4000"]', "`memory` is at most 64"),
    ("skills = [1]\ntraining = 300", "at most `full`"),
    ('agents = ["random"]\ngames = 20000000', "10,000,000 games"),
    ('agents = ["random"]\nmax_plies = 30000', "20,000 plies"),
])
def test_a_study_keeps_to_the_limits(server, lines, cause):
    text = f'{lines}\n[[rules]]\ngame = "tic-tac-toe"\n'
    for route in ("study", "work"):
        assert cause in study_answer(server, route, text)["error"]


def test_a_study_reads_no_file_and_does_only_its_own_work(server, tmp_path):
    (tmp_path / "mine.game").write_text(VARIANT)
    text = 'agents = ["random"]\ngames = 4\n[[rules]]\ngame = "{}"\n'
    assert "no file" in study_answer(server, "study", text.format(tmp_path / "mine.game"))["error"]
    for part in ({"cell": 1, "count": 1}, {"count": 5}, {"training": 1},
                 {"skill": True, "count": 1}):
        assert "no such work" in study_answer(server, "work", text.format("ur"), **part)["error"]


def test_every_shipped_study_can_be_run_in_the_page(server):
    for path in (ROOT / "studies").glob("*.toml"):
        [planned] = study_answer(server, "study", **server.ask("shipped", study=path.stem))
        assert planned["work"] and planned["played"] == 0, path.name


def test_counters_are_arranged_by_cell_and_side(server):
    arranged = server.ask("arrange", game="tic-tac-toe", sides={"a1": 0, "b2": 1})
    assert arranged["board"] == "3/1o1/x2"
    assert "no side" in server.error("arrange", game="tic-tac-toe", sides={"a1": 2})
    assert "z9" in server.error("arrange", game="tic-tac-toe", sides={"z9": 0})


@pytest.mark.parametrize("key", ["people", "openings"])
def test_a_study_takes_a_file_of_games_that_comes_with_it(server, key):
    text = f'agents = ["random"]\ngames = 4\n[[rules]]\ngame = "tic-tac-toe"\n{key} = "club.jsonl"'
    assert "no file `club.jsonl`" in study_answer(server, "study", text)["error"]
    files = {"club.jsonl": '{"game": "tic-tac-toe", "moves": ["a1", "b2"]}\n'}
    [planned] = study_answer(server, "study", text, files=files)
    assert planned["games"] == (5 if key == "people" else 4)
    for piece in planned["work"]:
        assert study_answer(server, "work", text, files=files, **piece["part"])[0]["result"]
