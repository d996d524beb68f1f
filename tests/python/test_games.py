import copy
import os
import pickle
import re
import signal
import subprocess
import threading

import abax
import numpy
import pytest
from conftest import ROOT

WIDE = 'abax 1\ngame "Wide"\nextends tic-tac-toe\nboard 4 by 3\n'


def test_a_game_loads_by_name_path_or_text(tmp_path):
    (tmp_path / "wide.game").write_text(WIDE)
    for game in (abax.load(WIDE), abax.load(tmp_path / "wide.game"), abax.load("wide.game")):
        assert (game.title, game.engine) == ("Wide", "compiled")
        assert len(game.start().legal_moves()) == 12
    game = abax.load("pessoi", width=numpy.int64(9), corner=False, engine="interpreter")
    assert (game.options["width"], game.options["corner"], game.engine) == (9, False, "interpreter")
    assert game.evidence().set_index("name").evidence["enclosure"] == "attested"
    assert "seega" in abax.games()


def test_errors_carry_the_diagnostic():
    with pytest.raises(abax.AbaxError, match=r"text.game:5:1: error: .*\nbord") as caught:
        abax.load(WIDE + "bord 3 by 3\n")
    assert (pickle.loads(pickle.dumps(caught.value)).line, caught.value.column) == (5, 1)
    for cause, mistake in [("did you mean `pieces`", lambda: abax.load("pessoi", peices=3)),
                           ("is not legal", lambda: abax.load("seega").state(moves="c3")),
                           ("no agent `best`", lambda: abax.match("seega", "best")),
                           ("`games`: expected", lambda: abax.match("seega", "random", games=-1)),
                           ("`action` is a whole", lambda: abax.load("seega").start().apply(-1))]:
        with pytest.raises(abax.AbaxError, match=cause):
            mistake()


def test_states_copy_hash_and_draw():
    state = abax.load("pessoi").state("o5o/7/7/1xo4/7/3x3/7 x")
    earlier = copy.copy(state)
    assert "It captures c4" in state.why("d2-d4")
    assert state.apply("d2-d4") == 1
    assert (state.mover, state.result, earlier.mover) == ("second", None, "first")
    assert len({earlier, state, copy.deepcopy(state), state.game.state(state.position)}) == 2
    assert state._repr_svg_().count("<circle") == 4


def test_a_pickle_carries_its_rules_and_its_history(tmp_path):
    (tmp_path / "mine.game").write_text('abax 1\ngame "Mine"\nextends brandubh\n')
    state = abax.load("mine.game").state(moves="d2-c2 d3-e3 c2-d2 e3-d3 d2-c2 d3-e3 c2-d2")
    (tmp_path / "mine.game").unlink()
    script = ("import pickle, sys; s = pickle.load(sys.stdin.buffer); s.apply('e3-d3'); "
              "print(s.result, s.reason)")
    assert subprocess.check_output(["python", "-c", script],
                                   input=pickle.dumps(state)) == b"draw repetition\n"


def test_action_numbers_and_planes_are_as_documented():
    game = abax.load("pessoi")
    assert (len(game.actions), game.actions[8], game.actions[49]) == (637, "b2", "a1-b1")
    assert game.actions == abax.load("pessoi", engine="interpreter").actions
    planes = dict(zip(game.planes, game.state(moves=["c1", 8, "d1"]).observation()))
    assert list(planes) == ["own man", "other man", "own hand", "other hand", "own last_move",
                            "other last_move", "plies", "second to move", "stage"]
    assert numpy.argwhere(planes["own man"]).tolist() == [[1, 1]]
    assert numpy.argwhere(planes["other man"]).tolist() == [[0, 2], [0, 3]]
    numbers = {"own hand": 11, "other hand": 10, "second to move": 1}
    assert {name: planes[name][6, 6] for name in numbers} == numbers


@pytest.mark.parametrize("name", ["seega", "colchester", "nine-mens-morris", "tic-tac-toe"])
def test_a_batch_steps_as_the_interpreter_does(name):
    batch = abax.Batch(abax.load(name), 3, max_plies=90)
    reference = abax.load(name, engine="interpreter")
    states, plies = [reference.start() for _ in range(3)], [0] * 3
    for _ in range(200):
        assert (batch.masks == [state.legal_mask() for state in states]).all()
        assert (batch.observations() == [state.observation() for state in states]).all()
        actions = batch.random_actions()
        batch.step(actions)
        for i, state in enumerate(states):
            mover = state.mover
            state.apply(actions[i])
            plies[i] += 1
            assert batch.rewards[i] == {None: 0, "draw": 0, mover: 1}.get(state.result, -1)
            assert batch.terminated[i] == (state.result is not None)
            assert batch.truncated[i] == (plies[i] == 90 and state.result is None)
            if state.result or plies[i] == 90:
                states[i], plies[i] = reference.start(), 0


def test_an_illegal_action_changes_nothing():
    batch = abax.Batch(abax.load("seega"), 2)
    for actions in ([0, 12], [0, 10 ** 9], [0, -1], [0], [0.5, 1]):
        with pytest.raises(abax.AbaxError):
            batch.step(actions)
    assert batch.state(0) == batch.game.start()


def test_a_function_can_be_an_agent(tmp_path):
    def perfect(state):
        return abax.solve(state).line[0]

    row = abax.match("tic-tac-toe", perfect, "random", games=20).iloc[0]
    assert (row.agent, row.opponent_wins) == ("perfect", 0) and row.agent_wins > 10
    played = abax.records("tic-tac-toe", lambda state: state.legal_actions()[0], games=1)
    assert played.moves[0] == ["a1", "b1", "c1", "a2", "b2", "c2", "a3"]
    with pytest.raises(ZeroDivisionError):
        abax.match("tic-tac-toe", lambda state: 1 / 0)
    (tmp_path / "mine.rules").write_text("abax 1\ndefine high = 10 * rank(to) + file(to)\n")
    assert abax.Agent("greedy:score=high@mine.rules")(abax.load(WIDE).start()) == "d3"


@pytest.mark.parametrize("endless", [
    lambda game: abax.match(game, "random", games=10 ** 12),
    lambda game: abax.match(game, "alphabeta:depth=50"),
    lambda game: abax.Agent("mcts:iterations=2000000000")(game.start()),
    lambda game: abax.solve(game, memory=8000),
])
def test_ctrl_c_stops_native_work(endless):
    game = abax.load("pessoi")
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless(game)


def test_the_manual_runs():
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs" / "python.md").read_text(),
                        re.M | re.S)
    names = {}
    for block in blocks:
        exec(block, names)
    assert blocks and names["report"].results.games.sum() > 0
