import json
from itertools import pairwise
from random import Random

import pytest
import shapely

from tests.formats.samples import SHARED_MAPS
from zidara_vtt.geometry.sight import Sightlines

BOUNDS = 0, 0, 20, 20
ROOM = [(5, 5, 10, 5), (10, 5, 10, 10), (10, 10, 5, 10), (5, 10, 5, 5)]


def side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def is_seen(eye, point, walls):
    """The slow way: the line to the point, against every wall."""
    return not any(
        side(eye, point, wall[:2]) * side(eye, point, wall[2:]) <= 0
        and side(wall[:2], wall[2:], eye) * side(wall[:2], wall[2:], point) < 0
        for wall in walls
    )


def agrees(walls, bounds, at, random, lines=None, radius=None):
    """Returns how many of the points tried were seen."""
    lines = lines or Sightlines(walls, bounds)
    seen, (eye, *_) = lines.seen_from(at, radius), lines.standpoints(at)
    assert shapely.Point(at).distance(shapely.Point(eye)) < 0.03
    count = 0
    for spread in (1, 4, 40) * 50:
        point = tuple(
            random.uniform(max(bounds[n], at[n] - spread), min(bounds[n + 2], at[n] + spread)) for n in (0, 1)
        )
        away = shapely.Point(point).distance(shapely.Point(eye))
        if seen.boundary.distance(shapely.Point(point)) > 1e-3 and not (radius and 0.99 < away / radius < 1):
            wanted = is_seen(eye, point, walls) and away < (radius or 1e9)
            assert shapely.intersects_xy(seen, *point) == wanted, (at, point)
            count += wanted
    return count


def places_on(walls, random):
    """A wall's middle and both its ends."""
    x1, y1, x2, y2 = random.choice(walls)
    return [((x1 + x2) / 2, (y1 + y2) / 2), (x1, y1), (x2, y2)]


@pytest.mark.parametrize("seed", range(16))
def test_sight_agrees_with_the_slow_way_on_random_walls(seed):
    random = Random(seed)
    # On whole numbers, walls overlap, meet end to end and line up with the viewer.
    pick = (lambda: random.randint(1, 19)) if seed % 2 else (lambda: random.uniform(1, 19))
    walls = []
    for _ in range(random.randint(1, 50)):
        x, y = pick(), pick()
        walls.append((x, y, x + (pick() - x) // 3, y + (pick() - y) // 3))
    places = [(pick(), pick()), (pick() + 0.5, pick() + 0.5), *places_on(walls, random)]
    assert sum(agrees(walls, BOUNDS, at, random) for at in places if max(at) < 20 and min(at) > 0)
    assert agrees(walls, BOUNDS, places[0], random, radius=3)


@pytest.mark.parametrize("seed", range(3))
def test_walls_that_nearer_ones_hide_are_passed_over_to_no_effect(seed, monkeypatch):
    random = Random(seed)
    corners = [(random.uniform(1, 19), random.uniform(1, 19)) for _ in range(500)]
    lines = Sightlines(
        [(x, y, x + random.uniform(-0.6, 0.6), y + random.uniform(-0.6, 0.6)) for x, y in corners], BOUNDS
    )
    places = [(random.uniform(1, 19), random.uniform(1, 19)) for _ in range(15)]
    quick = [lines.seen_from(at) for at in places]
    monkeypatch.setattr("zidara_vtt.geometry.sight._NEAR_WALLS", 10**6)
    assert all((seen ^ lines.seen_from(at)).area < 1e-9 for seen, at in zip(quick, places, strict=True))


@pytest.mark.skipif(not SHARED_MAPS.is_dir(), reason="needs the sample maps")
@pytest.mark.parametrize("path", sorted(SHARED_MAPS.glob("uvtt/*")), ids=lambda path: path.stem)
def test_sight_agrees_with_the_slow_way_on_the_sample_maps(path):
    data, random = json.loads(path.read_bytes()), Random(1)
    chains = data["line_of_sight"] + data.get("objects_line_of_sight", [])
    chains += [portal["bounds"] for portal in data["portals"]]
    walls = [(a["x"], a["y"], b["x"], b["y"]) for c in chains for a, b in pairwise(c)] or ROOM
    xs, ys = ([wall[n + m] for wall in walls for m in (0, 2)] for n in (0, 1))
    bounds = min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1
    lines = Sightlines(walls, bounds)
    places = [(random.uniform(min(xs), max(xs)), random.uniform(min(ys), max(ys))) for _ in range(3)]
    assert sum(agrees(walls, bounds, at, random, lines) for at in places + places_on(walls, random))


@pytest.mark.parametrize("at", [(7, 5), (5, 7), (10, 7), (7, 10), (5, 5), (10, 5), (10, 10), (5, 10)])
def test_a_viewer_on_a_wall_or_corner_sees_one_side_of_it(at):
    seen, room = Sightlines(ROOM, BOUNDS).seen_from(at), shapely.box(5, 5, 10, 10)
    inside, outside = (seen & room).area, (seen - room).area
    assert min(inside, outside) < 1e-6 and max(inside, outside) > 24


def test_a_viewer_off_the_map_sees_nothing():
    assert Sightlines([], BOUNDS).seen_from((-3, 4)).is_empty
    assert Sightlines([], BOUNDS).seen_from((3, 4)).area == pytest.approx(400)
