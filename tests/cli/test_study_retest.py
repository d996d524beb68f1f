"""The essay's agents, against figures from an independent program for the same rules."""
import math
import shutil

import pytest

from studying import rows_of

pytestmark = pytest.mark.slow

OPENING = "opening=greedy,opening.score=central@essay.rules"
STUDY = f"""games = 2000
agents = ["random", "greedy", {{ agent = "depth 3", games = 80 }}]

[names]
greedy = "greedy:score=grasping@essay.rules,noise=0.08,{OPENING},opening.noise=0.08"
"depth 3" = "alphabeta:depth=3,eval=v1@essay.rules,noise=0.03,{OPENING}"

[[rules]]
game = "pessoi"
options = {{ movement = ["slide", "step"] }}

[[rules]]
game = "colchester"
agents = ["random", "greedy"]
options = {{ movement = "step" }}
"""

# Games; % reaching the cap; captures a game; the first player's % of decided games.
RETEST = {
    ("pessoi", "slide", "random"): (2000, 99, 11.1, 50),
    ("pessoi", "slide", "greedy"): (2000, 0, 17.5, 55),
    ("pessoi", "slide", "depth 3"): (200, 10, 17.6, 71),
    ("pessoi", "step", "random"): (2000, 100, 9.2, 49),
    ("pessoi", "step", "greedy"): (2000, 0, 16.9, 57),
    ("pessoi", "step", "depth 3"): (200, 12, 16.7, 66),
    ("colchester", "step", "random"): (2000, 100, 13.2, 52),
    ("colchester", "step", "greedy"): (2000, 24, 34.3, 58),
}


def test_cells_agree_within_sampling_error(abax):
    shutil.copy(abax.root / "studies" / "essay.rules", abax.folder)
    abax.run("study", "run", abax.write("s.toml", STUDY), "--out", "out")
    rows = {(row["game"], row["movement"], row["agent"]): row
            for row in rows_of(abax.folder / "out/results.csv")}
    assert set(rows) == set(RETEST)
    for cell, (games, capped, captures, first) in RETEST.items():
        row = rows[cell]
        for measure, theirs, rounding in [("ending.cap", capped / 100, 0.005),
                                          ("mean_captures", captures, 0.05),
                                          ("first_of_decided", first / 100, 0.005)]:
            # A share's interval is about four standard errors wide, and a mean's seven.
            width = float(row[measure + "_high"]) - float(row[measure + "_low"])
            our_error = width / (7 if measure == "mean_captures" else 3.92)
            error = our_error * math.sqrt(1 + int(row["games"]) / games)
            assert abs(float(row[measure]) - theirs) < 3 * error + rounding, (cell, measure)
