"""What the players may see of a map under fog. `ground` is the scene whose map it is: see `map_of`."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from zidara_vtt import limits
from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.floor import solid
from zidara_vtt.geometry.floor_doors import walled_share
from zidara_vtt.geometry.grid import Point, Segment
from zidara_vtt.geometry.rooms import Rooms, bridges
from zidara_vtt.geometry.secret_rooms import Wings
from zidara_vtt.geometry.sight import Bounds, Sightlines
from zidara_vtt.model.floor import doors_in, straightened, surface_of, walls_round
from zidara_vtt.model.fog import Fog, FogChunk, Uncovering, area_in, joined, snapped
from zidara_vtt.model.fog_known import SPECK, Knowledge, Known, knowledge
from zidara_vtt.model.map_limits import tangle
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Door, Light, Scene, Token, Wall
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import dressed

# In the dark, one can still make out the cells next to one's own.
GROPING = 1.5
# Narrower than any slit that is meant to be looked through.
_CHINK = 0.12
_NOTHING = shapely.MultiPolygon()
# A point and a radius.
_Glow = tuple[Point, float]


def fog_record(state: Reader, ground: int) -> Fog | None:
    return next(iter(state.all(Fog, ground)), None)


def fog_over(state: Reader, ground: int) -> Fog | None:
    """None also while it is switched off."""
    fog = fog_record(state, ground)
    return fog if fog and fog.on else None


def bounds_of(scene: Scene) -> Bounds:
    """The grid, and whatever of the picture lies outside it."""
    grid = scene.grid
    right, bottom = grid.lattice.extent(scene.size)
    if not scene.picture or scene.image_px is None:
        return 0, 0, right, bottom
    left, top = (-offset / grid.cell_px for offset in grid.offset_px)
    width, height = (side / grid.cell_px for side in scene.image_px)
    return min(left, 0), min(top, 0), max(right, left + width), max(bottom, top + height)


def sees(state: Reader, token: Token) -> bool:
    """Whether the players look through its eyes. One that the GM has hidden isn't there."""
    figure = state.find(Figure, token.owner)
    is_crew = figure is not None and figure.scene == CAMPAIGN_WIDE
    return (token.sees or is_crew) and not dressed(state, token).withheld


def uncovered(state: Reader, ground: int, how: Uncovering) -> BaseGeometry:
    return _uncovered(tuple(chunk for chunk in state.all(FogChunk, ground) if chunk.how == how))


def rooms_of(state: Reader, ground: int) -> Rooms:
    walls = tuple(wall for wall in state.all(Wall, ground) if not wall.furniture)
    drawn, doors = _drawn_and_doors(state, ground)
    return _rooms(walls, drawn, tuple(door.ends for door in doors), bounds_of(state.get(Scene, ground)))


def _drawn_and_doors(state: Reader, ground: int) -> tuple[tuple[Segment, ...], list[Door]]:
    """A shut secret door leaves its wall whole, or the fog's edge would follow it across a curve."""
    doors = state.all(Door, ground)
    drawn = walls_round(state, ground, [door for door in doors if door.open or not door.secret])
    return drawn, [d for d in doors if d.open or not d.secret or _walled_share(d.ends, drawn) < 0.9]


def in_sight(state: Reader, ground: int, fog: Fog) -> BaseGeometry:
    """What the crew's tokens see now."""
    tokens, scene = state.all(Token, ground), state.get(Scene, ground)
    viewers = [t for t in tokens if (t.sees or t.owner) and sees(state, t)] if fog.sight else []
    if not viewers:
        return _NOTHING
    (drawn, doors), centre = _drawn_and_doors(state, ground), scene.grid.lattice.centre
    lines = _sightlines(
        tuple(state.all(Wall, ground)),
        drawn,
        tuple(door.ends for door in doors),
        tuple(door.ends for door in doors if door.blocks_sight),
        bounds_of(scene),
    )
    eyes = tuple(
        (eye, GROPING + (token.size - 1) / 2)
        for token in viewers
        if (eye := _eye(state, ground, lines, centre(token.at, token.size)))
    )
    if not fog.dark:
        return _seen(lines, eyes, None)
    lamps = [(light.at, light.range) for light in state.all(Light, ground) if light.intensity > 0]
    # The glow of a token that the GM has hidden would give it away.
    lamps += [(centre(t.at, t.size), t.light) for t in tokens if t.light and not dressed(state, t).withheld]
    return _seen(lines, eyes, tuple(lamp for lamp in lamps if lamp[1] > 0))


def known_of(state: Reader, ground: int) -> Known | None:
    """All that the players see or remember. None on a map without fog."""
    found = knowledge_of(state, ground)
    return found and found.known


def clear_of(state: Reader, ground: int) -> Known | None:
    """Only what they see now."""
    found = knowledge_of(state, ground)
    return found and found.clear


def knowledge_of(state: Reader, ground: int, *, unmasked: bool = False) -> Knowledge | None:
    """It lacks what lies unfound behind secret doors. What is `unmasked` for the players has no hole there,
    so that it looks like any other rock."""
    both = state.derived(_knowledge_of, ground)
    return both and both[unmasked]


def _knowledge_of(state: Reader, ground: int) -> tuple[Knowledge, Knowledge] | None:
    fog = fog_over(state, ground)
    if fog is None:
        return None
    explored = uncovered(state, ground, "explored") if fog.remember else _NOTHING
    revealed, seen = uncovered(state, ground, "revealed"), in_sight(state, ground, fog)
    found = _less(revealed, _unfound(state, ground, revealed, seen, explored))
    whole = knowledge(revealed, seen, explored)
    return whole if found is revealed else knowledge(found, seen, explored), whole


@lru_cache(maxsize=4)
def _less(revealed: BaseGeometry, unfound: BaseGeometry) -> BaseGeometry:
    return revealed - unfound if (revealed & unfound).area > SPECK else revealed


def _unfound(state: Reader, ground: int, revealed: BaseGeometry, *seen: BaseGeometry) -> BaseGeometry:
    """On a drawn map, a stroke of the brush that strays past a secret door gives nothing away."""
    doors, scene = doors_in(state, ground, as_players_know=True), state.get(Scene, ground)
    secret = tuple(door.ends for door in doors if door.secret and not door.open)
    if scene.picture or revealed.is_empty or not secret or (floor := surface_of(state, ground)).is_empty:
        return _NOTHING
    plain = tuple(door.ends for door in doors if door.open or not door.secret)
    wings, centre = _wings(rooms_of(state, ground), floor, plain, secret), scene.grid.lattice.centre
    crew = [centre(t.at, t.size) for t in state.all(Token, ground) if (t.sees or t.owner) and sees(state, t)]
    entered = wings.holding(crew).union(*(_overlapping(wings, area) for area in seen))
    return _unfound_in(wings, revealed, entered)


def known_size(state: Reader, ground: int) -> tuple[int, int]:
    """A sheet that grew for a room drawn under the fog would tell the players of it."""
    scene, fog, known = state.get(Scene, ground), fog_over(state, ground), known_of(state, ground)
    if scene.picture or fog is None or known is None:
        return scene.size
    lattice, corner = scene.grid.lattice, (0, 0) if known.area.is_empty else known.area.bounds[2:]
    reach = lattice.covering(corner)
    past = [corner[axis] > lattice.extent(fog.sheet)[axis] + 0.01 for axis in (0, 1)]
    across, down = (min(scene.size[n], reach[n] + 1 if past[n] else fog.sheet[n]) for n in (0, 1))
    return across, down


def _eye(state: Reader, ground: int, lines: Sightlines, at: Point) -> Point | None:
    """A token on a wall looks from the side that the players already know."""
    points = list(_standpoints(lines, at))
    if len(points) > 1:
        areas = uncovered(state, ground, "revealed"), uncovered(state, ground, "explored")
        points.sort(key=lambda point: not any(shapely.contains_xy(area, *point) for area in areas))
    return points[0] if points else None


_walled_share = lru_cache(maxsize=256)(walled_share)
_standpoints = lru_cache(maxsize=256)(Sightlines.standpoints)
_wings = lru_cache(maxsize=4)(Wings)
_overlapping = lru_cache(maxsize=8)(Wings.overlapping)
_unfound_in = lru_cache(maxsize=4)(Wings.unfound)


@lru_cache(maxsize=16)
def _uncovered(chunks: tuple[FogChunk, ...]) -> BaseGeometry:
    # They meet only along the squares' sides, so this is exact without the slower rounding of `joined`.
    return solid(shapely.union_all([area_in(chunk) for chunk in chunks]))


def _untangled(
    walls: tuple[Wall, ...], drawn: tuple[Segment, ...], doors: tuple[Segment, ...]
) -> list[Segment]:
    """An import is checked, but walls also come from actions and from strangers' campaigns."""
    straight = [*drawn, *straightened(walls)]
    if len(straight) + len(doors) > limits.FOG_WALLS:
        raise Refusal(f"Fog can't follow more than the limit of {limits.FOG_WALLS:,} walls and doors.")
    if tangled := tangle([*straight, *doors]):
        raise Refusal(f"Fog can't follow this map: {tangled}.")
    return straight


@lru_cache(maxsize=4)
def _rooms(
    walls: tuple[Wall, ...], drawn: tuple[Segment, ...], doors: tuple[Segment, ...], bounds: Bounds
) -> Rooms:
    return Rooms(_untangled(walls, drawn, doors), doors, bounds)


@lru_cache(maxsize=4)
def _sealed(walls: tuple[Wall, ...], drawn: tuple[Segment, ...], doors: tuple[Segment, ...]) -> list[Segment]:
    straight = _untangled(walls, drawn, doors)
    return [*straight, *bridges([*straight, *doors], _CHINK)]


@lru_cache(maxsize=4)
def _sightlines(
    walls: tuple[Wall, ...],
    drawn: tuple[Segment, ...],
    doors: tuple[Segment, ...],
    shut: tuple[Segment, ...],
    bounds: Bounds,
) -> Sightlines:
    return Sightlines([*_sealed(walls, drawn, doors), *shut], bounds)


@lru_cache(maxsize=1024)
def _seen_from(lines: Sightlines, at: Point, radius: float | None) -> BaseGeometry:
    return snapped(lines.seen_from(at, radius))


@lru_cache(maxsize=8)
def _seen(lines: Sightlines, eyes: tuple[_Glow, ...], lamps: tuple[_Glow, ...] | None) -> BaseGeometry:
    """Without `lamps` it is day."""
    seen = joined([_seen_from(lines, eye, None) for eye, _ in eyes])
    if lamps is None:
        return seen
    shapely.prepare(seen)
    near = [(at, radius) for at, radius in lamps if shapely.dwithin(seen, shapely.Point(at), radius)]
    return snapped(seen & joined([_seen_from(lines, *glow) for glow in (*eyes, *near)]))
