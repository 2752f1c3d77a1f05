"""Every kind of grid against a search that knows only where the centres of its cells are."""

from functools import cache
from itertools import combinations, pairwise, product
from math import dist, floor, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.geometry.reach import bands, can_touch, reach, route
from zidara_vtt.geometry.terrain import Terrain

SIZE = (9, 9)
CELLS = list(product(*map(range, SIZE)))
HEXES = [Lattice("hex"), Lattice("hex", flat_top=True)]
LATTICES = [*(Lattice(diagonals=rule) for rule in ("one", "alternate", "two", "true")), *HEXES]
DIAGONAL = {"one": 1, "alternate": 1.5, "two": 2, "true": sqrt(2)}
every = pytest.mark.parametrize("lattice", LATTICES, ids=str)
cells = st.sampled_from(CELLS)
# Off any round number, so that whether a wall touches a step never rests on rounding.
points = st.tuples(st.integers(0, 27), st.integers(0, 27)).map(
    lambda p: (p[0] / 3 + 0.01371, p[1] / 3 + 0.00493)
)
walls = st.lists(st.tuples(points, points).filter(lambda wall: wall[0] != wall[1]), max_size=4)


@cache
def middle(lattice, cell):
    x, y = cell
    if lattice.kind == "square":
        return x + 0.5, y + 0.5
    if lattice.flat_top:
        return 1 / sqrt(3) + x * sqrt(3) / 2, y + 0.5 + x % 2 / 2
    return x + 0.5 + y % 2 / 2, 1 / sqrt(3) + y * sqrt(3) / 2


@cache
def around(lattice, cell):
    near = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
    return [other for other in near if 0 < dist(middle(lattice, cell), middle(lattice, other)) < 1.5]


def is_cut(a, b, barriers):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return any(side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0 for c, d in barriers)


def cheapest(lattice, start, size=1, barriers=(), mire=None, within=CELLS):
    def price(a, b):
        old, new = ([middle(lattice, c) for c in lattice.footprint(cell, size)] for cell in (a, b))
        inner = (pair for pair in combinations(new, 2) if dist(*pair) < 1.5)
        if not set(lattice.footprint(b, size)) <= within:
            return 999
        if any(is_cut(p, q, barriers) for p, q in [*zip(old, new, strict=True), *inner]):
            return 999
        slow = mire and any(x < mire[0] and y < mire[1] for x, y in set(new) - set(old))
        return (1 if dist(old[0], new[0]) < 1.1 else DIAGONAL[lattice.diagonals]) * (2 if slow else 1)

    costs, changed, within = {start: 0}, [start], set(within)
    for a in changed:
        for b in around(lattice, a):
            if (
                costs[a] + 1 < costs.get(b, 999)
                and (cost := costs[a] + price(a, b)) < costs.get(b, 999) - 1e-9
            ):
                costs[b] = cost
                changed.append(b)
    return {
        cell: round(cost, 1) if lattice.diagonals == "true" else floor(cost) for cell, cost in costs.items()
    }


def terrain(lattice, barriers=(), mire=None):
    mires = [[(0, 0), (mire[0], 0), mire, (0, mire[1])]] if mire else []
    return Terrain(SIZE, [(*a, *b) for a, b in barriers], (), mires, lattice)


@every
@settings(max_examples=25)
@given(start=cells, end=cells, size=st.integers(1, 3), stride=st.integers(0, 9), barriers=walls, mire=points)
def test_stride_and_routes_are_what_an_independent_search_finds(
    lattice, start, end, size, stride, barriers, mire
):
    costs, ground = cheapest(lattice, start, size, barriers, mire), terrain(lattice, barriers, mire)
    assert reach(ground, start, size, stride).costs == {
        c: cost for c, cost in costs.items() if cost <= stride
    }
    way = route(ground, start, size, end)
    assert (way and way[1]) == costs.get(end)
    assert not way or all(b in around(lattice, a) for a, b in pairwise(way[0]))
    touched = any(end in lattice.footprint(c, size) for c, cost in costs.items() if cost <= stride)
    assert can_touch(ground, start, size, stride, end, 1) == touched


@pytest.mark.parametrize("lattice", [each for each in LATTICES if each.diagonals != "true"], ids=str)
@settings(max_examples=15)
@given(a=cells, b=cells, sizes=st.tuples(st.integers(1, 3), st.integers(1, 3)))
def test_distance_is_the_shortest_walk_between_any_cells_of_two_tokens(lattice, a, b, sizes):
    open_ground = list(product(range(-2, 13), repeat=2))
    walks = (cheapest(lattice, cell, within=open_ground) for cell in lattice.footprint(a, sizes[0]))
    shortest = min(walk[cell] for walk in walks for cell in lattice.footprint(b, sizes[1]))
    assert lattice.distance(a, b, *sizes) == lattice.distance(b, a, *sizes[::-1]) == shortest


@pytest.mark.parametrize(("rule", "length"), [("one", 4), ("alternate", 5), ("two", 7), ("true", 5)])
def test_three_across_and_four_down_by_each_diagonal_rule(rule, length):
    assert Lattice(diagonals=rule).distance((1, 1), (4, 5)) == length


@every
@settings(max_examples=15)
@given(start=cells, limit=st.integers(0, 8), barriers=walls)
def test_a_band_is_all_that_is_near_enough_and_in_sight(lattice, start, limit, barriers):
    seen = (c for c in CELLS if not is_cut(middle(lattice, start), middle(lattice, c), barriers))
    (band,) = bands(terrain(lattice, barriers), start, 1, [limit])
    assert set(band) == {cell for cell in seen if lattice.distance(start, cell) <= limit}


@every
@given(point=points, size=st.integers(1, 5))
def test_a_token_snaps_to_the_nearest_place_or_else_stays_where_it_is_put(lattice, point, size):
    cell = lattice.place(point, size)
    away = [dist(lattice.centre(each, size), point) for each in (cell, *around(lattice, cell))]
    assert away[0] < min(away) + 0.02
    assert lattice.centre(lattice.place(point, size, snap=False), size) == pytest.approx(point, abs=0.011)
    body = [middle(lattice, each) for each in lattice.footprint(cell, size)]
    assert lattice.centre(cell, size) == pytest.approx([sum(v) / len(body) for v in zip(*body, strict=True)])


@pytest.mark.parametrize("lattice", HEXES, ids=str)
def test_large_tokens_cover_round_patches_of_hexes(lattice):
    assert [len(set(lattice.footprint((3, 3), size))) for size in range(1, 6)] == [1, 3, 7, 12, 19]
    patch = lattice.footprint((3, 3), 3)
    assert any(set(patch) == {cell, *around(lattice, cell)} for cell in patch)


@every
def test_the_extent_holds_every_cell_and_no_more(lattice):
    xs, ys = zip(*(corner for cell in CELLS for corner in lattice.corners(cell)), strict=True)
    assert (min(xs), min(ys), max(xs), max(ys)) == pytest.approx((0, 0, *lattice.extent(SIZE)))
