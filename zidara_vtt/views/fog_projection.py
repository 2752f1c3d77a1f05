"""Puts fog on a canvas. For the players it also takes out all that the fog covers, so that the mask has only
the picture left to hide."""

from functools import lru_cache

import numpy as np
import shapely
from msgspec.structs import replace

from zidara_vtt.geometry.floor import Island, Ring, area_from, box_area, islands
from zidara_vtt.geometry.grid import Segment
from zidara_vtt.geometry.outlines import one_outline
from zidara_vtt.geometry.sight import lines_of
from zidara_vtt.model.fog import snapped
from zidara_vtt.model.fog_known import Known, grown
from zidara_vtt.model.fog_sight import fog_record, knowledge_of, known_of
from zidara_vtt.model.state import Reader
from zidara_vtt.views.canvas import CanvasView, MapView, ZoneView
from zidara_vtt.views.drawing import DrawingView
from zidara_vtt.views.drawing_projection import known_walls
from zidara_vtt.views.fog import FogView

# A drawn wall is shown with the hatching behind it. That is made from known floor alone, so it tells nothing.
_HATCHING = 0.7
# In a picture, a wall's art lies on both sides of its line. This is about half of a usual wall.
WALL_ART = 0.15
_Land = tuple[Island, ...]


def veiled(canvas: CanvasView, state: Reader) -> CanvasView:
    """The GM's: all is still there, under a veil."""
    known = known_of(state, canvas.scene)
    if known is None:
        return canvas
    map = canvas.map
    fog = _fog_on(canvas, known, state, unmasked=False)
    if map.picture:
        return replace(canvas, fog=fog)
    return replace(canvas, fog=replace(fog, rock=_rock(map.drawing.floor, map.lattice.extent(map.size))))


def fogged(canvas: CanvasView, state: Reader) -> CanvasView:
    """The players'. Tokens out of sight are already hidden: see `settle_fog`."""
    known = known_of(state, canvas.scene)
    if known is None:
        return canvas
    map, centre = _map(known, canvas.map), canvas.map.lattice.centre
    areas = (replace(a, cells=tuple(c for c in a.cells if known.holds(centre(c)))) for a in canvas.areas)
    return replace(
        canvas,
        map=map,
        doors=tuple(door for door in canvas.doors if known.has_door(door.ends)),
        areas=tuple(area for area in areas if area.cells),
        pins=tuple(pin for pin in canvas.pins if known.holds(pin.at)),
        fog=_fog_on(canvas, known, state, unmasked=True),
    )


def out_of_fog(zones: list[ZoneView], state: Reader, ground: int) -> list[ZoneView]:
    """Each is cut to what is known of it, or the place of its label would tell of the rest."""
    known = known_of(state, ground)
    if known is None:
        return zones
    kept = []
    for zone in zones:
        area = shapely.make_valid(shapely.Polygon(zone.outline)) if len(zone.outline) >= 3 else None
        if area is None or known.by_walls.covers(area):
            kept.append(zone)
        elif known.touches(area):
            kept.append(replace(zone, outline=one_outline(known.part_of(area))))
    return kept


def is_under_fog(outline: Ring, state: Reader, ground: int) -> bool:
    known = known_of(state, ground)
    return known is not None and not known.touches(shapely.make_valid(shapely.Polygon(outline)))


def _fog_on(canvas: CanvasView, known: Known, state: Reader, *, unmasked: bool) -> FogView:
    """It is drawn back from the known walls, and from the doors in them."""
    fog, lifted = fog_record(state, canvas.scene), knowledge_of(state, canvas.scene, unmasked=unmasked)
    assert fog and lifted
    walls: tuple[Segment, ...] = ()
    # In a picture only if asked: behind a thin wall, that strip is the next room.
    if fog.wall_art or not canvas.map.picture:
        doors = (door.ends for door in canvas.doors if door.open or not door.secret)
        walls = known.walls((*known_walls(state, canvas.scene), *doors))
    depth = WALL_ART if canvas.map.picture else _HATCHING
    whole = _past_walls(lifted.known, walls, depth)
    if lifted.clear is lifted.known:
        return FogView(whole)
    return FogView(_past_walls(lifted.clear, lifted.clear.walls(walls), depth), whole)


@lru_cache(maxsize=16)
def _past_walls(known: Known, walls: tuple[Segment, ...], depth: float) -> _Land:
    """Its area, and a strip on the far side of each wall that bounds it."""
    area = known.area
    if not walls:
        return islands(area)
    starts, ends = np.array(walls).reshape(-1, 2, 2).transpose(1, 0, 2)
    across = (ends - starts)[:, ::-1] * (1, -1) / np.hypot(*(ends - starts).T)[:, None]
    left, right = (shapely.contains_xy(area, (starts + ends) / 2 + across * way) for way in (0.02, -0.02))
    inwards = across * np.where(left, depth, -depth)[:, None] * 1.05
    near, far = (
        np.asarray(
            shapely.polygons(np.stack([starts, ends, ends + way, starts + way], axis=1)[left != right])
        )
        for way in (inwards, -inwards)
    )
    # At a sharp corner, one wall's near side reaches through the other wall.
    for own, other in shapely.STRtree(far).query(near, "overlaps").T.tolist():
        near[own] -= far[other]
    chains = shapely.line_merge(shapely.MultiLineString(list(lines_of(walls))))
    # A buffer of nothing joins hundreds of small shapes in one pass, where a union takes them in pairs.
    inner = shapely.GeometryCollection(list(near)).buffer(0)
    strips = shapely.buffer(chains, depth, quad_segs=4, cap_style="flat") - inner
    # Closed up, for the strips only just meet the area.
    return islands(snapped(grown(area | strips, 0.01)))


@lru_cache(maxsize=4)
def _rock(floor: _Land, extent: tuple[float, float]) -> _Land:
    sheet = shapely.box(-1, -1, extent[0] + 1, extent[1] + 1)
    return islands(sheet - area_from(floor).buffer(_HATCHING, quad_segs=4)) if floor else ()


@lru_cache(maxsize=8)
def _map(known: Known, map: MapView) -> MapView:
    drawing = map.drawing
    floor, water, difficult = (
        islands(known.part_of(area_from(land))) for land in (drawing.floor, drawing.water, drawing.difficult)
    )
    # A pillar is only ever seen from outside.
    props = (
        prop
        for prop in drawing.props
        if known.touches(box_area(prop.at, prop.size, prop.turn).buffer(0.1 * prop.kind.endswith("pillar")))
    )
    return replace(
        map,
        walls=known.walls(map.walls),
        drawing=DrawingView(
            drawing.style,
            floor,
            water,
            difficult,
            tuple(props),
            tuple(stroke for stroke in drawing.strokes if known.touches(shapely.LineString(stroke.points))),
            tuple(label for label in drawing.labels if known.holds(label.at)),
        ),
    )
