"""The short How to play, which speaks to the player."""
import re

import pytest


def in_short(abax, game):
    return {part["heading"]: part["paragraphs"] for part in abax.json("describe", game)["in_short"]}


def test_it_has_the_aim_the_phases_and_the_captures(abax):
    parts = in_short(abax, "pessoi")
    assert list(parts) == ["Winning and losing", "At first", "Then", "Captures"]
    assert parts["At first"] == ["You place one man from hand on any empty square.",
                                 "This goes on until both sides have placed all their pieces."]


def test_endings_that_are_judged_alike_say_so_once(abax):
    [aim] = in_short(abax, "oware")["Winning and losing"]
    assert aim.startswith("You win when you have captured more than 24 seeds.")
    assert aim.count("equal numbers draw") == 1


@pytest.mark.parametrize("written, told", [
    ("The player empties a pit of their own row, and drops its seeds.",
     "You empty a pit of your own row, and drop its seeds."),
    ("The player moves one of their men to a square that is empty or holds an enemy.",
     "You move one of your men to a square that is empty or holds an enemy."),
    ("A player who has no move, and is not in check, passes.",
     "If you have no move, and are not in check, you pass."),
    ("A player who cannot move, or who holds no tower, must pass.",
     "If you cannot move, or you hold no tower, you must pass."),
    ("A player who has only a king loses, unless he can bare the other.",) * 2,
    ("A player who is stuck passes, and so asks for a way.",
     "If you are stuck, you pass, and so ask for a way."),
    ("A player may not take back their own last move.",
     "You may not take back your own last move."),
    ("If the last seed is the player's, the player then captures the opponent's store.",
     "If the last seed is yours, you then capture your opponent's store."),
    ("The man farthest from the player becomes a king.",) * 2,
    ("The player to move takes pyramids by their bases.",) * 2,
])
def test_a_sentence_is_turned_only_where_that_is_safe(abax, tmp_path, written, told):
    file = tmp_path / "mine.game"
    file.write_text(f'abax 1\ngame "Mine"\nextends tic-tac-toe\nrule placing says "{written}"\n')
    assert in_short(abax, file)["On your turn"] == [told]


def test_no_shipped_game_has_a_verb_that_disagrees_with_you(abax):
    wrong = re.compile(r"\b[Yy]ou ((then|also) )?(\w*[^s\W]s\b|is\b)|\byour's")
    for game in abax.lines("list"):
        text = " ".join(sum(in_short(abax, game["name"]).values(), []))
        assert text and not wrong.search(text), game["name"]
