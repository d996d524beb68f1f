"""Moves and positions as people write them, and the names that a game file declares."""
import json
import re

import pytest

QUICK = ["--engine", "bytecode"]
FORK = "B:W6,7,14,15:B2"  # two ways to jump from square 2 to 18
TAFL = "7/5k1/7/7/2x4/7/1o5 x"

# A game, a position, the moves as written, and the same as Abax writes them.
SAME = [
    ("othello", "", "1. F5 D6 {a comment} 2. c3d3 (2... f4) c4!", "f5 d6 c3 d3 c4"),
    ("breakthrough", "", "a2a3 b7–b6 a3a4b6b5 a4:b5", "a2-a3 b7-b6 a3-a4 b6-b5 a4-b5"),
    ("brandubh", TAFL, "c3-c1xb1 Kf6-f5", "c3-c1 f6-f5"),
    ("brandubh", TAFL, "c3c1 Kf5", "c3-c1 f6-f5"),
    ("checkers", "", "11-15 22-18 15x22 25x18", "c3-d4 f6-e5 d4-f6 g7-e5"),
    ("checkers", FORK, "2x9x18", "e1-g3 g3-e5"),
    ("checkers", FORK, "2x18x7x15", "e1-c3 c3-e5"),
    ("checkers", "B:W6,14,32:B2", "e1xe5", "e1-g3 g3-e5"),
    ("international-draughts", "W:W31-50:B1-20", "32-28 19-23 28x19", "d4-e5 g7-f6 e5-g7"),
    ("amazons", "", "d1-d7/g7 j7j8(j9) a4a5xa6", "d1-d7 g7 j7-j8 j9 a4-a5 a6"),
    ("nine-mens-morris", "", "a1 b2 d1 d2 g1xb2", "a1 b2 d1 d2 g1 xb2"),
    ("connect-four", "", "4 445 c", "d1 d2 d3 e1 c1"),
    ("hex", "", "a2 swap-pieces b3", "a2 pass b3"),
    ("seega", "4o/xo3/xo3/2x2/5 x", "c2-c3xb3 e5-e4", "c2-c3 pass e5-e4"),
    ("seega", "4o/xo3/xo3/2x2/5 x", "c2-c3xb3-c4xb4", "c2-c3 c3-c4"),
    ("reversi", "8/8/8/8/8/8/8/xo6 o", "c1", "pass c1"),
    ("ur", "", "=0 =3 b3", "=0 pass =3 b3"),
    ("latrunculi", "4o/5/5/2x2/xo3 x", "a1-c1-c3", "a1-c3"),
]
OPTIONS = {"hex": {"swap": True}, "latrunculi": {"width": 5, "height": 5, "pieces": 6}}


def replayed(abax, cases, status=0):
    records = [{"game": game, "options": OPTIONS.get(game), "position": position or None,
                "moves": moves} for game, position, moves in cases]
    return abax.lines("replay", "-", *QUICK, stdin="\n".join(map(json.dumps, records)),
                      status=status)


def test_written_moves_are_the_same_as_ours(abax):
    ours = replayed(abax, [(game, start, moves.split()) for game, start, _, moves in SAME])
    assert [len(answer["legal"]) for answer in ours] == [len(case[3].split()) for case in SAME]
    assert replayed(abax, [case[:3] for case in SAME]) == ours


REFUSED = [
    ("brandubh", TAFL, "c3-c1xd1", "says that it takes d1, but by the rules it takes b1"),
    ("brandubh", TAFL, "c3-c2xb1", "but by the rules it takes nothing"),
    ("brandubh", TAFL, "Kc3-c1", "another piece than the man on c3"),
    ("brandubh", "", "d2-c2 resign d3-e3", "move 2: `d3-e3` comes after `resign`"),
    ("checkers", FORK, "2x18", "ambiguous: it may be `e1-c3-e5` or `e1-g3-e5`"),
    ("checkers", "", "11-15 22-18 9-13", "no other move; d4-f6 is possible"),
    ("checkers", "", "11-33", "is not a move|no cell"),
    ("connect-four", "", "1111111", "move 7: .* a6 is taken"),
    ("othello", "", "f5d6c3h8", "move 4: `h8` is not legal"),
    ("seega", "", "a1-b1", "is not legal"),
    ("checkers", "B:W33:B1", "", "no cell `33`"),
    ("brandubh", "/3t3/3n3/7/3K3/7/7/7/", "", "has no piece `n`"),
]


def test_what_is_refused_says_why(abax):
    answers = replayed(abax, [case[:3] for case in REFUSED], status=1)
    for answer, (*_, cause) in zip(answers, REFUSED, strict=True):
        assert re.search(cause, answer["error"])


def test_a_false_capture_mark_or_result_is_warned_of(abax):
    mark, result = replayed(abax, [("breakthrough", "", "a2xa3"),
                                   ("tic-tac-toe", "", "a1 b1 a2 b2 a3 0-1")])
    assert "takes nothing" in mark["warning"]
    assert result["result"] == "first" and "records a win for second" in result["warning"]


def test_other_programs_positions(abax):
    answers = replayed(abax, [("brandubh", "/1t5/7/7/3K3/7/7/5T1/ o", ""),
                              ("checkers", "W:W21,K5:BK17,K14.", ""),
                              ("ataxx", "x5o/7/7/7/7/7/o5x o 7 12", "")])
    assert [answer["position"] for answer in answers] == [
        "5o1/7/7/3k3/7/7/1x5 o", "8/8/7o/6X1/5X2/8/7O/8 o", "x5o/7/7/7/7/7/o5x o quiet_moves=7"]


def test_every_command_takes_them(abax):
    turn = "d1-d7/g7"
    why = abax.json("why", "amazons", turn)
    assert why["legal"] and [reason["text"] for reason in why["reasons"]][-1] == "g7 is legal"
    assert "g8 is not legal" in abax.run("why", "amazons", "d1-d7/g8").stdout
    typed = abax.json("play", "amazons", "--second", "human", *QUICK,
                      stdin=f"{turn}j7j8\n{turn}\nresign\n")
    assert (typed["moves"], typed["recorded"]) == (["d1-d7", "g7"], "first")
    abax.run("match", "checkers", "--agent", "random", "--games", 1, "--max-plies", 1, *QUICK,
             "--moves", "1. 11-15 {Old Faithful}", "--records", "r.jsonl")
    record = json.loads((abax.folder / "r.jsonl").read_text())
    assert (record["game"], record["moves"][0]) == ("english-draughts", "c3-d4")


def test_the_rule_sheet_says_how_a_notation_differs(abax):
    sheet = abax.run("describe", "hex", "--markdown").stdout
    assert "our a1 is k1, our k1 is k11 and our k11 is a11" in sheet
    assert abax.json("describe", "reversi")["aliases"] == ["othello"]


@pytest.mark.parametrize("line, cause", [
    ("letter c in board as 27", "letters count from 1"),
    ("number c in friends as 1", "depends on the play"),
    ("counter clock", "there is no state `clock`"),
    ('pass as "swap" with swap = true', "swap"),
    ("number the cells", "expected `in`")])
def test_a_faulty_notation_is_refused_at_its_line(abax, line, cause):
    abax.write("g.game", f'abax 1\ngame "G"\nextends reversi\nnotation mine\n  {line}\nend\n')
    errors = abax.run("check", "g.game", status=1).stderr
    assert errors.startswith("g.game:5:") and cause in errors


def test_older_files_keep_their_names_and_may_outgrow_a_notation(abax):
    abax.write("g.game", 'abax 1\ngame "G"\nextends english-draughts\ndrop dark\n'
               "define notation = home_ranks(1)\ndefine alias = notation and dark_cells\n"
               "setup put man on alias\n")
    assert abax.json("describe", "g.game")["notations"] == []
    assert abax.json("perft", "g.game", 1, "--moves", "a1b2", *QUICK)["perft"] == [7]
