"""`why` speaks in the sentences that `describe` has."""
import re

import pytest

BRACKET = ["--position", "o5o/7/7/1xo4/7/3x3/7 x"]


@pytest.mark.parametrize("game, words", [
    ("pessoi", ["d2-d4", *BRACKET]),
    ("pessoi", ["d3-d2", *BRACKET, "--moves", "d2-d3 a7-a6"]),
    ("pessoi", ["pass"]),
    ("seega", ["a2-a1", "--position", "5/x4/o4/2ox1/xox2 x", "--moves", "a1-a2"]),
    ("tic-tac-toe", ["a3", "--moves", "a1 b1 a2 b2"]),
])
def test_each_reason_has_the_sentence_and_evidence_of_its_rule(abax, game, words):
    rules = [(rule["name"], rule["prose"], rule["evidence"], rule["borrowed_from"])
             for rule in abax.json("describe", game)["rules"]]
    for reason in abax.json("why", game, *words)["reasons"]:
        if "rule" in reason:
            assert (reason["rule"], reason["prose"], reason["evidence"],
                    reason["borrowed_from"]) in rules
        else:
            assert (reason["prose"], reason["borrowed_from"]) == (reason["text"] + ".", None)


def test_the_source_line_is_one_flag_away(abax):
    capture = abax.json("why", "pessoi", "d2-d4", *BRACKET)["reasons"][1]
    plain = abax.run("why", "pessoi", "d2-d4", *BRACKET).stdout
    assert capture["prose"] in plain and f"pessoi.game:{capture['line']}: enclosure" in plain
    assert capture["says"] not in plain
    assert capture["says"] in abax.run("why", "pessoi", "d2-d4", *BRACKET, "--source").stdout


def test_borrowed_evidence_is_shown_as_borrowed(abax):
    words = ["why", abax.write("mine.game", 'abax 1\ngame "Mine"\nextends pessoi\n'), "d2-d4"]
    assert abax.json(*words, *BRACKET)["reasons"][1]["borrowed_from"] == "pessoi"
    assert "borrowed from Pessoi" in abax.run(*words, *BRACKET).stdout


def test_an_ending_names_the_side_and_not_the_rule(abax):
    start = ["tablut", "--position", "9/9/2k6/9/9/9/9/5x3/9 o"]
    told = abax.json("why", start[0], "c7-a7", *start[1:])["reasons"][-1]["text"]
    assert re.fullmatch(r"It ends the game\. The \w+ win\W.*king.*", told), told
    shown = abax.json("show", *start, "--moves", "c7-a7")
    assert told == "It ends the game. " + shown["ending"].removesuffix(".")


@pytest.mark.parametrize("game, position, move, told", [
    ("ur", "8/x1o5/8 x dice=2 hand=6/6", "a2-c2",
     [("It captures c2", "hitting"), ("That makes 7 in hand for the second player", "hitting")]),
    ("backgammon", "10ox/(2o)10(2x) x dice=1", "l2-k2",
     [("It captures k2", "hitting"), ("That makes 1 on the bar for the second player", "barring")]),
])
def test_a_hit_has_its_own_rule_and_says_where_the_piece_went(abax, game, position, move, told):
    reasons = abax.json("why", game, move, "--position", position)["reasons"]
    assert [(reason["text"], reason["rule"]) for reason in reasons[1:3]] == told


def test_a_further_move_names_the_pieces_that_earned_it(abax):
    last = abax.json("why", "nine-mens-morris", "g1", "--moves", "a1 b2 c3 f2 d1 d6")["reasons"][-1]
    assert last["text"] == "The same player moves again, because of a1, d1 and g1"
    assert last["cells"] == ["a1", "d1", "g1"]
    assert "cells" not in abax.json("why", "amazons", "d1-d7")["reasons"][-1]


def test_a_win_by_passing_a_number_gives_the_count(abax):
    reasons = abax.json("why", "oware", "f1", "--position",
                        "(4s)2s(2s)s/s4(3s) x score=20/16")["reasons"]
    assert reasons[-1]["text"].endswith("The final count is 27 to 16")
