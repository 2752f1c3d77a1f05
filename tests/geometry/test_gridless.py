from itertools import pairwise
from math import dist, hypot

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.geometry.test_lattices import is_cut, walls
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.geometry.reach import can_touch, open_reach, route
from zidara_vtt.geometry.terrain import Terrain

NONE = Lattice("none")
places = st.tuples(*[st.integers(0, 800).map(lambda n: n / 100)] * 2)


def ground(barriers=(), mires=(), size=(9, 9)):
    return Terrain(size, [(*a, *b) for a, b in barriers], (), mires, NONE)


@given(places, places)
def test_on_open_ground_every_length_is_the_true_one(a, b):
    assert route(ground(), a, 1, b)[1] == NONE.distance(a, b) == pytest.approx(dist(a, b), abs=0.051)


@settings(max_examples=60)
@given(places, places, walls)
def test_a_route_crosses_no_wall_and_costs_its_length(a, b, barriers):
    way = route(ground(barriers), a, 1, b)
    if not is_cut(NONE.centre(a), NONE.centre(b), barriers):
        assert way[1] == NONE.distance(a, b)
    elif way:
        points = [NONE.centre(place) for place in way[0]]
        assert not any(is_cut(p, q, barriers) for p, q in pairwise(points))
        assert way[1] == pytest.approx(sum(dist(*leg) for leg in pairwise(points)), abs=0.08)


@settings(max_examples=60)
@given(places, places, walls, st.integers(1, 8))
def test_the_stride_shown_is_where_routes_are_short_enough(a, b, barriers, stride):
    terrain, end = ground(barriers), shapely.Point(NONE.centre(b))
    way, shown = route(terrain, a, 1, b), open_reach(terrain, a, 1, stride)
    if way and way[1] <= stride:
        assert shown.distance(end) < 0.3
    else:
        assert not shown.buffer(-0.1).contains(end)


@pytest.mark.parametrize("far", [3, 30])
def test_the_way_round_a_wall_is_nearly_the_shortest(far):
    terrain = ground([((far + 0.5, 0), (far + 0.5, 4.5))], size=(70, 9))
    assert 0 <= route(terrain, (0, 0), 1, (2 * far, 0))[1] - 2 * hypot(far, 4) < 0.5


def test_difficult_ground_costs_double_for_the_part_that_is_in_it():
    terrain = ground(mires=[[(2, -1), (4, -1), (4, 10), (2, 10)]])
    assert route(terrain, (0, 4), 1, (6, 4))[1] == 8
    assert (can_touch(terrain, (0, 4), 1, 8, (6, 4), 1), can_touch(terrain, (0, 4), 1, 7, (6, 4), 1)) == (
        True,
        False,
    )


def test_a_large_token_needs_a_wide_door():
    terrain = ground([((4, 0), (4, 4)), ((4, 5), (4, 9))])
    assert route(terrain, (0, 0), 1, (7, 0))
    assert route(terrain, (0, 0), 2, (7, 0)) is None


def test_tokens_that_touch_are_one_apart_whatever_their_size():
    assert NONE.distance((0.3, 0.3), (3.3, 1.3), 3, 1) == 1
