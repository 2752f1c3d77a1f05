from collections import Counter

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.geometry.test_lattices import HEXES, LATTICES
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.geometry.templates import template
from zidara_vtt.geometry.terrain import Terrain

ORIGIN = (10, 11)
towards = st.tuples(st.integers(0, 20), st.integers(0, 20))
SHAPES = ["burst", "cone", "line"]


def laid(lattice, shape, toward, length, walls=(), windows=()):
    return template(Terrain((24, 24), walls, windows, (), lattice), shape, ORIGIN, toward, length)


@pytest.mark.parametrize(
    ("lattice", "count"), [(LATTICES[n], c) for n, c in enumerate([25, 21, 13, 13, 19, 19])]
)
def test_a_burst_of_two(lattice, count):
    assert len(laid(lattice, "burst", ORIGIN, 2).cells) == count


@pytest.mark.parametrize("lattice", [Lattice(), *HEXES], ids=str)
@settings(max_examples=30)
@given(towards, st.integers(1, 8))
def test_a_cone_is_as_wide_as_it_is_long_and_a_line_is_one_wide(lattice, toward, length):
    cone, line = (laid(lattice, shape, toward, length).cells for shape in ("cone", "line"))
    assert Counter(lattice.distance(ORIGIN, cell) for cell in cone) == {n: n for n in range(1, length + 1)}
    assert [lattice.distance(ORIGIN, cell) for cell in line] == list(range(1, length + 1))
    assert set(line) <= set(cone)


@pytest.mark.parametrize("lattice", [*LATTICES, Lattice("none")], ids=str)
@settings(max_examples=15)
@given(towards.filter(lambda toward: toward != ORIGIN), st.sampled_from(SHAPES), st.integers(1, 8))
def test_a_template_catches_what_it_points_at_just_when_it_is_long_enough(lattice, toward, shape, length):
    spread = laid(lattice, shape, toward, length)
    assert spread.catches(toward, 1) == (lattice.distance(ORIGIN, toward) <= length)
    assert spread.catches(ORIGIN, 1) == (shape == "burst")
    outline = shapely.Polygon(spread.outline)
    assert all(outline.intersects(shapely.Point(lattice.centre(cell))) for cell in spread.cells)


@pytest.mark.parametrize("lattice", [Lattice(), HEXES[0], Lattice("none")], ids=str)
@pytest.mark.parametrize("shape", SHAPES)
def test_walls_cut_a_template_but_windows_do_not(lattice, shape):
    across = [(13.2, 0, 13.2, 24)]
    walled = laid(lattice, shape, (15, 11), 6, walls=across)
    assert (walled.catches((12, 11), 1), walled.catches((14, 11), 1)) == (True, False)
    assert laid(lattice, shape, (15, 11), 6, windows=across).catches((14, 11), 1)


def test_any_cell_of_a_large_token_is_enough():
    burst = laid(Lattice(), "burst", ORIGIN, 1)
    assert (burst.catches((8, 9), 1), burst.catches((8, 9), 2)) == (False, True)
