"""Finding a place on the map for someone who moves towards another."""

from itertools import pairwise
from math import atan2, ceil, cos, dist, floor, sin, tau

from msgspec.structs import replace

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.reach import LONGEST_WALK, reach, route
from zidara_vtt.geometry.terrain import Terrain
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.ground import distance_between, has_line_of_fire, terrain_of
from zidara_vtt.model.scene import Token
from zidara_vtt.model.tokens import tokens_in
from zidara_vtt.rules.limitless.play.distance import limit, paces_a_square, tokens_of
from zidara_vtt.rules.limitless.play.table import opponents, unseen
from zidara_vtt.rules.limitless.records import Fighter
from zidara_vtt.rules.limitless.views import BandName

# Without a grid, the places that are tried on each ring round a target.
_BEARINGS = 24


def way_into(draft: Draft, mine: Token, theirs: Token, band: BandName) -> tuple[Token, float] | None:
    """The token at the first free place in that band of the other, on its way there, and the paces to it."""
    terrain, scale = terrain_of(draft, draft.scene), paces_a_square(draft, draft.scene)
    lattice, way = terrain.lattice, route(terrain, mine.at, mine.size, theirs.at)
    if way is None:
        return None
    places = list(way[0])
    if lattice.kind == "none":
        # A gridless way has only its corners.
        places = [
            (round(ax + (bx - ax) * step / steps, 2), round(ay + (by - ay) * step / steps, 2))
            for (ax, ay), (bx, by) in pairwise(places)
            for steps in [max(1, ceil(4 * lattice.distance((ax, ay), (bx, by))))]
            for step in range(1, steps + 1)
        ]
    others = [t for t in tokens_in(draft, draft.scene) if t.id != mine.id and not t.hidden]
    fits = []
    for at in places:
        there = Token(id=mine.id, scene=mine.scene, name=mine.name, at=at, size=mine.size)
        within = distance_between(draft, there, theirs) * scale <= limit(draft, band)
        if within and (band != "close" or has_line_of_fire(draft, there, theirs)):
            fits.append(there)
            if all(distance_between(draft, there, other) >= 1 for other in others):
                fits = [there]
                break
    walked = route(terrain, mine.at, mine.size, fits[0].at) if fits else None
    return (fits[0], walked[1] * scale) if walked else None


def way_to_melee(draft: Draft, who: Fighter, other: Fighter, paces: float) -> tuple[Token, float] | None:
    """A free place that is Close to the other, if so many paces can get Close at all, and what it costs.

    Where there is a choice it engages no more of their side. Where all that is in reach is taken, the way
    round the crowd is free: the game has no squares to run out of.
    """
    if (pair := tokens_of(draft, draft.scene, who, other)) is None:
        return None
    (mine, theirs), terrain = pair, terrain_of(draft, draft.scene)
    scale = paces_a_square(draft, draft.scene)
    close, budget = limit(draft, "close") / scale, paces / scale
    standing = [t for t in tokens_in(draft, draft.scene) if t.id != mine.id and not t.hidden]
    enemies = {each.id for each in opponents(draft, draft.scene, who) if not unseen(draft, each)}

    def apart(at: Point, token: Token) -> float:
        return terrain.lattice.distance(at, token.at, mine.size, token.size)

    # Those who are engaged already don't count, or the walk would be a way to shake them off.
    bystanders = [t for t in standing if t.owner in enemies - {other.id} and apart(mine.at, t) > close]

    def sees(at: Point) -> bool:
        return has_line_of_fire(draft, replace(mine, at=at), theirs)

    def best(costs: dict[Point, float]) -> Point | None:
        def drawbacks(at: Point) -> tuple[int, float, float]:
            drawn_in = sum(apart(at, token) <= close for token in bystanders)
            return drawn_in, costs[at], dist(at, mine.at) + dist(at, theirs.at)

        free = (at for at in costs if all(apart(at, token) >= 1 for token in standing))
        return next(filter(sees, sorted(free, key=drawbacks)), None)

    costs = _places_by(terrain, mine, theirs, close, budget)
    if (at := best(costs)) is not None:
        return replace(mine, at=at), costs[at] * scale
    if (edge := next(filter(sees, sorted(costs, key=costs.__getitem__)), None)) is None:
        return None
    beyond = best(_places_by(terrain, mine, theirs, close, costs[edge] + 2 * close + theirs.size))
    return replace(mine, at=edge if beyond is None else beyond), costs[edge] * scale


def _places_by(
    terrain: Terrain, mine: Token, theirs: Token, close: float, budget: float
) -> dict[Point, float]:
    """What each place costs, of those in the budget and no further than `close` from the other token."""
    lattice, costs = terrain.lattice, dict[Point, float]()
    if lattice.kind == "none":
        for at in _rings(terrain, mine, theirs, close):
            possible = lattice.distance(mine.at, at) <= budget and terrain.holds(
                lattice.cell_of(at), mine.size
            )
            if possible and (way := route(terrain, mine.at, mine.size, at)):
                costs[at] = way[1]
    else:
        found = reach(terrain, lattice.cell_of(mine.at), mine.size, ceil(min(budget, LONGEST_WALK)))
        costs.update(found.costs.items())
    return {
        at: cost
        for at, cost in costs.items()
        if cost <= budget and lattice.distance(at, theirs.at, mine.size, theirs.size) <= close
    }


def _rings(terrain: Terrain, mine: Token, theirs: Token, close: float) -> list[Point]:
    """At the edge of Close and at arm's length, each from the straight line between the two."""
    lattice = terrain.lattice
    (x, y), (from_x, from_y) = lattice.centre(theirs.at, theirs.size), lattice.centre(mine.at, mine.size)
    bulk, straight = (mine.size + theirs.size) / 2 - 1, atan2(from_y - y, from_x - x)
    return [
        lattice.place((x + (radius + bulk) * cos(angle), y + (radius + bulk) * sin(angle)), mine.size)
        for radius in (floor(close * 10) / 10, 1)
        for angle in (straight + tau * step / _BEARINGS for step in range(_BEARINGS))
    ]
