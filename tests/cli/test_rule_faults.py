"""What `solve`, `check` and `learn` make of unusual rules."""
import pytest

QUICKLY = ["--engine", "bytecode"]


def game(abax, lines, board="4 by 2", more=""):
    return abax.write("mine.game", f"""abax 1
game "Mine"
use grid, movement, victory, connection
board {board}
piece man shown as "x" and "o"
{more}
phase play
{lines}
end
play may be endless
""")


def walk_home(abax, times, more=""):
    return game(abax, f"""move friends along step(sideways) when mover = first
        {more}
        otherwise pass
        result home: first wins when d1 in (man of first)
        result repetition: draw when repeated({times})""", more='setup "o3/1x2"')


@pytest.mark.parametrize("times, moves, plies", [
    (2, "", 3), (2, "b1-a1 pass", None), (3, "b1-a1 pass", 5),
    (3, "b1-a1 pass a1-b1 pass b1-a1 pass", None)])
def test_solve_counts_the_moves_so_far(abax, times, moves, plies):
    solution = abax.json("solve", walk_home(abax, times), "--moves", moves, *QUICKLY)
    assert (solution["result"], solution["plies"]) == ("first" if plies else "draw", plies)


def test_solve_refuses_a_win_that_must_repeat_a_position(abax):
    game(abax, """move friends along step(sideways)
        count_ply
        result repetition: draw when repeated(2)
        result late: first wins when plies = 20""", "3 by 2", 'setup "o2/x2"')
    assert "depends on the moves" in abax.run("solve", "mine.game", *QUICKLY, status=1).stderr


def test_solve_takes_a_game_with_draws_and_other_state(abax):
    solution = abax.json("solve", "turkish-draughts", "--position", "8/8/8/8/o7/8/o7/X7 x")
    assert solution["result"] == "first"


RARE = "throw 9 of (0,0,0,0,0,1) as 2 if lowest = 1 else 1"


def test_rare_throws_give_one_value(abax):
    game(abax, f"""{RARE}
        place man on a1 when die = 2
        otherwise pass
        result lucky: a side wins when any(friends)""")
    solution = abax.json("solve", "mine.game", *QUICKLY)
    exact = pytest.approx(1 / (2 - 6 ** -9), abs=1e-12)
    assert (solution["value_low"], solution["value_high"]) == (exact, exact)


def test_rare_throws_with_choices_and_endless_play(abax):
    # The first player may take a draw, a win, or a cell from which play never ends.
    game(abax, f"""{RARE}
        place man on (a1 or b1 or c1) when die = 2 and mover = first and not any(man)
        place man on d1 when die = 2 and mover = second and not any(man)
        otherwise pass
        result level: draw when a1 in man
        result lucky: first wins when c1 in man""")
    solution = abax.json("solve", "mine.game", *QUICKLY)
    assert solution["value_low"] == pytest.approx(1 / (2 - 6 ** -9), abs=1e-12)
    assert solution["value_high"] == pytest.approx(1, abs=1e-12)


KING = 'piece king shown as "X" and "O"\nsetup "o3/x3"'
STUCK = "\nresult stuck: mover loses when mover cannot move"


@pytest.mark.parametrize("lines, hidden", [
    ("place man on empty\nplace king on empty", True),
    ("place man on empty and far_rank\nplace king on empty", True),
    ("move friends along step(east)\nmove friends along step(east)\nturn to into king", True),
    ("place man on empty and far_rank\nplace king on empty except far_rank", False),
    ("move friends along east onto (empty and edge(east))\nturn to into king\n"
     "move friends along step(east)", False),
])
def test_a_rule_that_another_hides_is_a_warning(abax, lines, hidden):
    found = abax.json("check", game(abax, lines + STUCK, more=KING))["diagnostics"]
    assert [one["line"] for one in found if "To offer both" in one["message"]] == [10] * hidden


@pytest.mark.parametrize("first", [
    "move friends along step(east) when limit > 0",
    "move friends along step(east)\nlimit",
    "move friends along step(east)\nsweep(to)",
    "throw 1 of (1 to sixx)\nmove friends along times(die, east)",
    "rule dice: throw 1 of (1 to sixx)\nmove friends along times(die, east)",
    "throw 1 of (1 to 6)\nthrow 1 of (1 to 4)\nmove friends along times(die, east)",
    "throw 1 (1 to 6)\nmove friends along times(die, east)",
])
def test_both_mistakes_are_reported(abax, first):
    game(abax, first + "\nresult over: mover loses when nonsense")
    found = abax.json("check", "mine.game", status=1)["diagnostics"]
    assert len(found) == 2 and "`nonsense`" in found[1]["message"]


@pytest.mark.parametrize("command", [["check"], ["match", "--agent", "random"]])
def test_paths_that_would_take_for_ever_are_refused(abax, command):
    game(abax, """throw 1 of (1 to 6)
        move friends along times(die * 30, times(die * 30, times(die * 30, maybe east)))""" + STUCK)
    error = abax.run(*command, "mine.game", status=1).stderr
    assert error.startswith("mine.game:9:") and "limit of 10,000" in error


def test_loops_that_would_take_for_ever_are_refused(abax):
    loops = "".join(f"sum {name} in empty: " for name in "abcde")
    game(abax, f"""place man on empty
        result odd: draw when ({loops}count((a or b or c or d or e) via step(north))) = 7""",
         "26 by 26")
    assert "limit of 100,000,000" in abax.run("check", "mine.game", status=1).stderr


def test_training_is_charged_for_floods_and_tested_briefly(abax):
    def learn(lines):
        game(abax, f"place man on empty\n{lines}\nresult full: draw when count(man) = 150" + STUCK,
             "15 by 15")
        return abax.json("learn", "mine.game", "--training", 0.1, *QUICKLY)

    plain = learn("")
    dear = learn("capture enemies except spread(enemies and neighbours(empty), enemies)\n"
                 "forbid afterwards repeated(2)")
    assert dear["games"] * 2 <= plain["games"]
    assert max(point["games"] for point in dear["curve"]) < 20


@pytest.mark.parametrize("lines, faulty", [
    ('define a = (1 +\n  2 3)\n  says "a"\ndefine b = = 2\ndefine c = a\ndefine d = e', [5, 7, 9]),
    ("define a =\ndefine b = nonsense", [5, 5]),
    ("define = 1\ndefine b = a\ndefine c = 1 +", [4, 7]),
    ("capture to\nrule r: move friends\ndefine c = nonsense", [4, 5, 6]),
    ("action a\n  clear\n  clear nonsense\n  clear nonsense\nend", [5, 6, 7]),
    ("phase early until (\nrule r: mvoe friends\n  clear to\n  clear )\nend", [5, 5, 7]),
    ("define a = )\npeice king\ndefine b = )", [4, 5]),
    ("define a = )\n" * 20, range(4, 16)),
])
def test_reading_goes_on_at_the_next_statement_without_echoes(abax, lines, faulty):
    abax.write("v.game", f'abax 1\ngame "V"\nextends tic-tac-toe\n{lines}\n')
    found = abax.json("check", "v.game", status=1)["diagnostics"]
    assert [one["line"] for one in found] == list(faulty)


def test_an_option_that_is_set_aside_takes_its_setting_with_it(abax):
    abax.write("v.game", 'abax 1\ngame "V"\nextends tic-tac-toe\noption odd = 1 from\n')
    found = abax.json("check", "v.game", "--set", "odd=2", status=1)["diagnostics"]
    assert [one["line"] for one in found] == [4]
