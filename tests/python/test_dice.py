import collections
import random

import pytest

import abax


def test_a_throw_is_drawn_by_weight_and_chosen_by_no_agent():
    start = abax.load("ur", engine="bytecode").start()
    assert start.throw_due and start.weights() == [1, 4, 6, 4, 1]
    rng = random.Random(1)
    thrown = collections.Counter(start.copy().throw(rng) for _ in range(1600))
    assert [round(thrown[text] / 100) for text in start.legal_moves()] == start.weights()
    with pytest.raises(abax.AbaxError, match="a throw is due"):
        abax.Agent("random")(start)
    start.apply("=2")
    assert not start.throw_due and start.weights() == []
    with pytest.raises(abax.AbaxError, match="no throw is due"):
        start.throw()


@pytest.mark.parametrize("name", ["ur", "backgammon", "senet", "kalah"])
def test_actions_name_every_legal_move(name):
    game = abax.load(name, engine="bytecode")
    state, rng = game.start(), random.Random(2)
    while state.result is None:
        assert sorted(game.actions[i] for i in state.legal_actions()) == state.legal_moves()
        state.apply(rng.choice(state.legal_actions()))


def test_an_observation_has_piles_and_dice():
    game = abax.load("backgammon", engine="bytecode", opening="any")
    planes = dict(zip(game.planes, game.state(moves="=3,3 l2-i2").observation()))
    assert planes["own man"].sum() == 15 and planes["own man"][0, 6] == 5
    assert [planes[f"dice showing {face}"][0, 0] for face in range(1, 7)] == [0, 0, 3, 0, 0, 0]


def test_a_batch_throws_for_itself():
    game = abax.load("ur", engine="bytecode", pieces=1)
    throws = [i for i, text in enumerate(game.actions) if text.startswith("=")]
    dice = [game.planes.index(f"dice showing {face}") for face in range(5)]
    batch, seen, ended = abax.Batch(game, 64), 0, 0
    for _ in range(100):
        assert len(throws) == 5 and not batch.masks[:, throws].any()
        seen += batch.observations()[:, dice, 0, 0].sum(axis=0)
        batch.step(batch.random_actions())
        ended += batch.terminated.sum()
    assert (seen / 400).round().tolist() == [1, 4, 6, 4, 1] and ended > 64
