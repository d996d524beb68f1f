"""The library's words are true of piles, and no piece is lost at a full one."""
import json

import pytest

ENGINES = pytest.mark.parametrize("engine", ["interpreter", "bytecode"])


def game(abax, setup, lines, room=3, more=""):
    return abax.write("piles.game", f"""abax 1
game "Piles"
use movement, tracks, victory, lines
board 4 by 1
piece man, men shown as "x" and "o" piled to {room}
setup "{setup}"
{more}
phase play
{lines}
otherwise pass
end
""")


def replay(abax, moves, engine="interpreter", status=0, **fields):
    line = json.dumps({"game": "piles.game", "moves": moves, **fields})
    return abax.json("replay", "-", "--engine", engine, stdin=line, status=status)


def prose(abax, name, file="piles.game"):
    return next(rule for rule in abax.json("describe", file)["rules"] if rule["name"] == name)


@ENGINES
def test_forces_are_counted_in_pieces(abax, engine):
    game(abax, "(4x)xoo", """move friends along sideways
        count_ply
        result few: a side loses when down_to(1)
        result cap: larger_force wins when plies = 2""", room=7)
    answer = replay(abax, "b1-a1 c1-b1", engine)
    assert (answer["result"], answer["reason"]) == ("first", "cap")


@ENGINES
@pytest.mark.parametrize("store", ["hand", "bar"])
def test_every_man_of_a_pile_that_is_hit_goes_back(abax, engine, store):
    game(abax, "x(3o)1o", f"""before each move
        hit
        move friends along east
        place man from {store} on a1
        after each move
        send_to_{store}""", room=7)
    assert replay(abax, "a1-b1", engine)["position"] == f"1x1o o {store}=0/3"


@ENGINES
def test_an_exchange_puts_back_the_whole_pile(abax, engine):
    game(abax, "x(1x3o)2", """before each move
        lift_enemy
        move friends along east
        put_back(man, from)""")
    assert replay(abax, "a1-b1", engine)["position"] == "(3o)(2x)2 o"


def test_a_hand_may_hold_more_men_than_there_are_cells(abax):
    game(abax, "4", "place man from hand on board", room=7, more="setup deal(7)")
    assert replay(abax, "a1")["position"] == "x3 o hand=6/7"


@ENGINES
@pytest.mark.parametrize("setup, lines, moves", [
    ("(3x)x2", "move friends along sideways", ["a1-b1", "b1-c1"]),
    ("(3o)o2", "move enemies along sideways", ["a1-b1", "b1-c1"]),
    ("(3x)(3o)2", "place man on board", ["b1", "c1", "d1"]),
    ("(2x)x1o", "choose one of friends\nput 2 man on to", ["b1"]),
    ("x3", "choose one of friends\nput 4 man on d1", ["pass"]),
    ("(2x2o)(1x2o)2", "choose one of enemies\nconvert to", ["b1"]),
])
def test_no_move_overfills_a_pile(abax, engine, setup, lines, moves):
    game(abax, setup, lines)
    assert replay(abax, [], engine)["next"] == moves


def test_a_full_pile_is_named_and_warned_of(abax):
    game(abax, "(3x)x2", "move friends along sideways")
    assert "a pile is full" in replay(abax, "b1-a1", status=1)["error"]
    assert "at most 3 men of a side" in prose(abax, "man")["prose"]
    assert "4 pieces could come together" in abax.run("check", "piles.game").stderr


def test_a_position_with_more_men_than_a_pile_holds_is_refused(abax):
    game(abax, "(2x)x2", "move friends along sideways")
    assert "4 could come together" in replay(abax, [], status=1, position="(3x)x2 x")["error"]


def test_sentences_tell_cells_from_pieces(abax):
    game(abax, "x2o", """move friends along sideways
        rule taking: capture enemies
        result spread: a side wins when count(friends) = 3
        result row: a side wins when in_a_row(3, friends, east)""")
    assert "number of squares that hold" in prose(abax, "spread")["prose"]
    assert "3 squares with one of" in prose(abax, "row")["prose"]
    assert "the whole pile" in prose(abax, "taking")["prose"]


def test_a_rule_about_single_pieces_is_not_attested_of_piles(abax):
    abax.write("mine.game", 'abax 1\ngame "Mine"\nextends breakthrough\n'
               'piece pawn shown as "x" and "o" piled to 31\n')
    moving = prose(abax, "moving", "mine.game")
    assert (moving["evidence"], moving["changed"]) == ("design", ["pawn"])
    assert "captured" not in moving["prose"]
    assert prose(abax, "board", "mine.game")["evidence"] == "attested"


@pytest.mark.parametrize("room, evidence", [(5, "design"), (31, "attested")])
def test_room_bears_on_evidence_only_where_it_can_run_out(abax, room, evidence):
    abax.write("mine.game", 'abax 1\ngame "Mine"\nextends backgammon\n'
               f'piece man, men shown as "x" and "o" piled to {room}\n')
    assert prose(abax, "moving", "mine.game")["evidence"] == evidence
