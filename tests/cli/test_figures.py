"""`show --svg` is fit to print."""
import math
from xml.etree import ElementTree

import pytest

WHEEL = """abax 1
game "Wheel"
use movement
board drawn
  point hub at 0, 0,  east at 2, 0,  north_east at 1, 1.7,  north_west at -1, 1.7
  point west at -2, 0,  south_west at -1, -1.7,  south_east at 1, -1.7
  line east hub west, north_east hub south_west, north_west hub south_east
  line east north_east north_west west south_west south_east east
end
piece man shown as "x" and "o"
phase play
  place man on empty
  result full: draw when mover cannot move
end
"""


def figure_of(abax, game):
    abax.run("show", game, "--svg", "figure.svg")
    return ElementTree.parse(abax.folder / "figure.svg").getroot()


def corners(shape):
    return [tuple(map(float, pair.split(","))) for pair in shape.get("points").split()]


@pytest.mark.parametrize("game", ["alquerque", "three-mens-morris", "coriovalli", "wheel.game"])
def test_no_line_strikes_a_label(abax, game):
    abax.write("wheel.game", WHEEL)
    figure = figure_of(abax, game)
    inked = [(a[0] + (b[0] - a[0]) * i / 100, a[1] + (b[1] - a[1]) * i / 100)
             for line in map(corners, figure.findall("{*}polyline"))
             for a, b in zip(line, line[1:]) for i in range(101)]
    labels = figure.findall("{*}text[@text-anchor='middle']")
    assert inked and len(labels) >= 6
    for label in labels:
        x, y, half = float(label.get("x")), float(label.get("y")), 3.6 * len(label.text)
        assert half <= x <= float(figure.get("width")) - half
        assert not any(abs(px - x) < half and y - 10 < py < y + 1 for px, py in inked), label.text


def test_every_kind_bears_its_letter_and_is_in_the_key(abax):
    words = [text.text for text in figure_of(abax, "tablut").findall(".//{*}g/{*}text")]
    assert [words.count(word) for word in ("x", "o", "k")] == [16 + 1, 8 + 1, 1 + 1]
    assert {"man", "king", "throne", "goal"} <= set(words)


def test_regions_are_told_apart(abax):
    """Five regions of one cell each, on a board of one rank."""
    regions = "".join(f"region zone_{file} = {file}1\n" for file in "abcde")
    abax.write("zones.game", f'abax 1\ngame "Zones"\nextends tic-tac-toe\nboard 5 by 1\n{regions}')
    figure = figure_of(abax, "zones.game")
    left = min(x for cell in figure.findall("{*}polygon") for x, _ in corners(cell))
    looks = {}
    for mark in figure.find("{*}g"):
        xs = [x for x, _ in corners(mark)] if mark.get("points") else [float(mark.get("cx"))]
        style = (mark.tag, mark.get("fill-opacity"), mark.get("stroke-dasharray"))
        looks[math.floor((sum(xs) / len(xs) - left) / 40)] = style
    assert len(set(looks.values())) == 5


def test_pieces_stand_on_the_crossings_of_such_a_grid(abax):
    abax.write("t.game", 'abax 1\ngame "T"\nextends tic-tac-toe\nboard 3 by 3 on crossings\n'
                         'setup "3/1x1/3"\n')
    figure = figure_of(abax, "t.game")
    [piece] = figure.findall("{*}circle")
    centre = (float(piece.get("cx")), float(piece.get("cy")))
    assert sum(centre in corners(line) for line in figure.findall("{*}polyline")) == 4
    assert figure.findall("{*}polygon") == []


def test_a_circle_of_points_is_drawn_round(abax):
    abax.write("t.game", 'abax 1\ngame "T"\nextends tic-tac-toe\nboard drawn\n'
                         'point hub at 0, 0\ncircle 1 to 4 around hub radius 2\n'
                         'line 1 hub 3\nend\n')
    ring = max(map(corners, figure_of(abax, "t.game").findall("{*}polyline")), key=len)
    centre = [(min(along) + max(along)) / 2 for along in zip(*ring)]
    radii = [math.dist(corner, centre) for corner in ring]
    assert len(ring) > 40 and max(radii) - min(radii) < 0.3
