"""Stride, routes and range against a search written here, in exact arithmetic and without shapely."""

from itertools import combinations, pairwise, product

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.plain_game import PlainGame
from zidara_vtt.geometry.reach import bands, reach, route
from zidara_vtt.geometry.terrain import Terrain
from zidara_vtt.model.scene import Door, Scene, Token, Wall, Zone
from zidara_vtt.model.state import State
from zidara_vtt.views.canvas import Band, Movement
from zidara_vtt.views.measuring import Measurer

# Wider and taller than one of the terrain's chunks. Ends are in whole quarters of a cell, and so exact.
COLUMNS, ROWS = 10, 9
SCENE, TOKEN = 2, 3
CELLS = list(product(range(COLUMNS), range(ROWS)))


def quarters(most):
    return st.one_of(st.integers(0, most).map(lambda cells: 4 * cells), st.integers(-2, 4 * most + 2))


points = st.tuples(quarters(COLUMNS), quarters(ROWS))
lines = st.tuples(points, points).filter(lambda line: line[0] != line[1])
doors = st.tuples(lines, st.sampled_from(["door", "window"]), st.booleans())
triangles = st.tuples(points, points, points).filter(lambda corners: turn(*corners) != 0)
cells = st.sampled_from(CELLS)


def distance(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def turn(a, b, c):
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def touch(a, b, c, d):
    for n in (0, 1):
        if max(a[n], b[n]) < min(c[n], d[n]) or max(c[n], d[n]) < min(a[n], b[n]):
            return False
    return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def middle(cell):
    return 4 * cell[0] + 2, 4 * cell[1] + 2


def body(cell, size):
    return [(cell[0] + dx, cell[1] + dy) for dx in range(size) for dy in range(size)]


def is_cut(a, b, barriers):
    return any(touch(middle(a), middle(b), *barrier) for barrier in barriers)


def step_price(a, b, size, barriers, mires):
    old, new = body(a, size), body(b, size)
    if not all(0 <= x < COLUMNS and 0 <= y < ROWS for x, y in new):
        return None
    if any(is_cut(p, q, barriers) for p, q in [*zip(old, new, strict=True), *combinations(new, 2)]):
        return None
    for cell, (p, q, r) in product(set(new) - set(old), mires):
        if not {1, -1} <= {turn(p, q, middle(cell)), turn(q, r, middle(cell)), turn(r, p, middle(cell))}:
            return 2
    return 1


def cheapest(start, size, barriers, mires):
    """Relaxes steps until nothing changes."""
    costs, changed = {start: 0}, [start]
    while changed:
        a = changed.pop(0)
        for b in product(range(a[0] - 1, a[0] + 2), range(a[1] - 1, a[1] + 2)):
            if costs.get(b, 999) > costs[a] + 1:
                price = step_price(a, b, size, barriers, mires)
                if price and costs[a] + price < costs.get(b, 999):
                    costs[b] = costs[a] + price
                    changed.append(b)
    return costs


class Striding(PlainGame):
    def __init__(self, stride):
        self.stride = stride

    def movement(self, state, token):
        return Movement(self.stride, True, (Band("Close", 1), Band("Near", 4)), "Far")


def in_cells(*corners):
    return tuple((x / 4, y / 4) for x, y in corners)


def measurer(start, size=1, stride=3, walls=(), doors=(), mires=()):
    ids = iter(range(10, 99))
    records = [
        Scene(id=SCENE, name="Hall", size=(COLUMNS, ROWS)),
        Token(id=TOKEN, scene=SCENE, name="Rat", at=start, size=size),
        *(Wall(id=next(ids), scene=SCENE, points=in_cells(*wall)) for wall in walls),
        *(
            Door(id=next(ids), scene=SCENE, ends=sum(in_cells(*ends), ()), kind=kind, open=is_open)
            for ends, kind, is_open in doors
        ),
        *(Zone(id=next(ids), scene=SCENE, name="Mire", outline=in_cells(*m), difficult=True) for m in mires),
    ]
    state = State(lambda scene: [record for record in records if record.scene == scene], 100)
    state.everything_in(SCENE)
    return Measurer(state, Striding(stride), SCENE, public=False)


grounds = {
    "walls": st.lists(lines, max_size=6),
    "doors": st.lists(doors, max_size=3),
    "mires": st.lists(triangles, max_size=2),
    "start": cells,
    "size": st.sampled_from([1, 2]),
}


def barriers_of(walls, doors):
    return [*walls, *(ends for ends, _, is_open in doors if not is_open)]


@settings(max_examples=150)
@given(stride=st.integers(0, 9), **grounds)
def test_stride_is_what_an_independent_search_reaches(walls, doors, mires, start, size, stride):
    costs = cheapest(start, size, barriers_of(walls, doors), mires)
    expected = {cell for place, cost in costs.items() if cost <= stride for cell in body(place, size)}
    assert set(measurer(start, size, stride, walls, doors, mires).overlay(TOKEN).stride) == expected


@settings(max_examples=100)
@given(ends=st.lists(cells, min_size=5, max_size=5), **grounds)
def test_a_route_is_walkable_and_costs_the_least_possible(walls, doors, mires, start, size, ends):
    barriers = barriers_of(walls, doors)
    costs = cheapest(start, size, barriers, mires)
    measuring = measurer(start, size, 3, walls, doors, mires)
    for end in ends:
        way = measuring.route(TOKEN, end)
        assert way.cost == costs.get(end)
        if way.cost is not None:
            assert (way.cells[0], way.cells[-1]) == (start, end)
            assert all(distance(a, b) == 1 for a, b in pairwise(way.cells))
            assert sum(step_price(a, b, size, barriers, mires) for a, b in pairwise(way.cells)) == way.cost


@settings(max_examples=60)
@given(walls=grounds["walls"], doors=grounds["doors"], start=cells, end=cells)
def test_walls_and_shut_doors_cut_range_but_windows_do_not(walls, doors, start, end):
    opaque = barriers_of(walls, [door for door in doors if door[1] == "door"])
    measuring = measurer(start, walls=walls, doors=doors)
    near = {c for c in CELLS if distance(start, c) <= 4 and not is_cut(start, c, opaque)}
    assert set(measuring.overlay(TOKEN).bands[1].cells) - {start} == near - {start}
    assert end == start or measuring.ruler(start, end).clear != is_cut(start, end, opaque)


@given(start=cells, end=cells, limit=st.integers(0, 10))
def test_on_open_ground_ruler_bands_and_reach_all_agree_with_distance(start, end, limit):
    terrain, squares = Terrain((COLUMNS, ROWS)), distance(start, end)
    within = {cell: distance(start, cell) for cell in CELLS if distance(start, cell) <= limit}
    assert reach(terrain, start, 1, limit).costs == within
    assert set(bands(terrain, start, 1, [limit])[0]) == set(within)
    assert route(terrain, start, 1, end)[1] == squares
    ruler = measurer(start).ruler(start, end)
    assert (ruler.squares, ruler.clear) == (squares, True)
    assert ruler.band == ("Close" if squares <= 1 else "Near" if squares <= 4 else "Far")


def test_a_long_way_over_open_ground_is_found():
    assert route(Terrain((150, 10)), (0, 5), 1, (149, 5)) == (tuple((x, 5) for x in range(150)), 149)


def test_there_is_no_way_into_a_shut_room_or_off_the_map():
    terrain = Terrain((5000, 5000), [(5, 5, 8, 5), (8, 5, 8, 8), (8, 8, 5, 8), (5, 8, 5, 5)])
    assert route(terrain, (0, 0), 1, (6, 6)) is None
    assert route(terrain, (0, 0), 1, (-1, 0)) is None
