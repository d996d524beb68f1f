"""The same rules and seed give the same weights, on any processor and in every release.

After changing them on purpose, raise `training_method` and pin the new digests.
"""
import pytest

from fingerprints import fingerprint

QUICK = {"three-mens-morris": "8ef535360dc15d848886bb98bb9c190a",
         "seega": "b8084c96ccc15579b7cc60cdf879bfab"}
# Between them: several kinds of piece, unequal sides, hexes, two words to a board, and a race.
BRIEF = {"pessoi": "272c6685e5505400a6784b46016eecb5",
         "tabula": "49e662c14cae522db1338ca5fb734ef7",
         "brandubh": "6dfa53e836e3517dbba0f31d45404476",
         "hex": "36e8e38ea88a5bbdb434597c976f81c9",
         "english-draughts": "00cc7478ba135d7fbf176aae3c3a48e2"}
GAMES = {"learned:training=0.05,nodes=500": "7ad98b41bea44420",
         "mcts:eval=learned,training=0.05,iterations=20": "7fcc27460bce4ec9"}


@pytest.mark.parametrize("game", QUICK)
def test_quick_weights_are_unchanged(abax, game):
    assert abax.json("learn", game, "--training", "quick")["digest"] == QUICK[game]


@pytest.mark.parametrize("engine", ["compiled", "bytecode"])
@pytest.mark.parametrize("game", BRIEF)
def test_each_back_end_learns_the_same_weights(abax, game, engine):
    assert abax.json("learn", game, "--training", 0.05, "--engine", engine)["digest"] == BRIEF[game]


@pytest.mark.parametrize("agent", GAMES)
def test_seeded_games_are_unchanged(abax, agent):
    assert fingerprint(abax.path, "pessoi", "compiled", agent, 2, 80) == GAMES[agent]
