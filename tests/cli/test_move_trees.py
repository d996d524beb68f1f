"""Move-tree counts of sowing games and of draughts with longest capture."""
import pytest

WOLDOUBY = "10/10/3o1o1o2/o3o1o3/1o3o1o1x/o1x1x3x1/3x1x1x1x/2x1x5/10/10 x"
TWO_KINGS = "10/x5x1x1/1x8/2O5x1/1x1x1x1O2/8x1/1X3x4/2x7/1x1x1x1x2/x9 o"

# Oware's are published in GitHub ultrasuperpingu/kudchuet, Turkish draughts' by kish 1.1.7, and the
# international start's by Aart Bik. OpenSpiel gives Kalah's, and Irving's solver those with empty
# capture. The last two count every route of a chain, where published tables merge some.
COUNTS = [
    ("oware", [], [6, 36, 190, 1014, 5219, 27332, 139157]),
    ("kalah", [], [6, 35, 185, 942, 4690, 23233, 114430]),
    ("kalah", ["--set", "empty_capture=true"], [6, 35, 185, 942, 4685, 23169, 113959]),
    ("turkish-draughts", ["--turns"], [8, 64, 708, 7538, 85090]),
    ("international-draughts", ["--turns"], [9, 81, 658, 4265, 27117]),
    ("international-draughts", ["--turns", "--position", WOLDOUBY],
     [6, 13, 35, 81, 240, 646, 2081, 6759]),
    ("international-draughts", ["--turns", "--position", TWO_KINGS], [436, 1728]),
]


@pytest.mark.parametrize("engine", ["compiled", "bytecode", "interpreter"])
@pytest.mark.parametrize("game, flags, counts", COUNTS)
def test_every_engine_counts(abax, engine, game, flags, counts):
    wanted = [count for count in counts if engine != "interpreter" or count < 1000]
    assert abax.lines("perft", game, len(wanted), "--engine", engine, *flags)[0]["perft"] == wanted
