"""Builds the map for each window. The players' is made field by field from what they may know."""

from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from zidara_vtt.geometry.grid import bounding
from zidara_vtt.model.boxes import boxes, map_of, zones_in
from zidara_vtt.model.drawn import drawn_in, is_secret, sheet_holding
from zidara_vtt.model.floor import doors_in
from zidara_vtt.model.fog_sight import known_size
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Door, DoorLook, Link, Note, Scene, Token, Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.model.tokens import tokens_in
from zidara_vtt.views.canvas import (
    BoxView,
    CanvasView,
    DoorView,
    Dressing,
    GroundTagView,
    LinkView,
    Look,
    MapView,
    Marker,
    PinView,
    TokenView,
    ZoneView,
)
from zidara_vtt.views.drawing_projection import drawing_of, gm_walls, known_walls
from zidara_vtt.views.fog_projection import fogged, is_under_fog, out_of_fog, veiled
from zidara_vtt.views.heaps import fanned

_PLAIN = Look("neutral")


def canvas_of(state: Reader, system: RuleSystem, scene: int, *, public: bool) -> CanvasView:
    """The map alone, without the rest of a screen."""
    if public:
        return player_canvas(state, scene, system.player_view(state, scene)[0])
    return gm_canvas(state, scene, system.gm_view(state, scene)[0])


def gm_canvas(state: Reader, scene: int, dressing: Dressing) -> CanvasView:
    ground = map_of(state, scene)
    canvas = CanvasView(
        ground,
        _map(state, ground, boxes(state, ground), public=False),
        tuple(DoorView(d.id, d.ends, d.kind, d.open, d.secret, d.look) for d in state.all(Door, ground)),
        tuple(
            ZoneView(zone.id, zone.name, zone.outline, _tags(zone), zone.difficult, zone.hidden)
            for zone in _zones(state, scene)
        ),
        _tokens(tokens_in(state, scene), dressing),
        dressing.arrows,
        tuple(
            replace(_box(state, box, _tags(box), dressing), has_map=bool(box.map), hidden=box.hidden)
            for box in boxes(state, ground)
        ),
        tuple(LinkView(k.id, k.a, k.b, k.one_way, k.cost, k.hidden) for k in state.all(Link, ground)),
        dressing.areas,
        tuple(PinView(n.id, n.name, n.text, n.at, not n.shown) for n in state.all(Note, ground) if n.at),
        next((box.name for box in boxes(state, scene) if box.map == ground), ""),
    )
    return veiled(_tied(canvas, dressing), state)


def player_canvas(state: Reader, scene: int, dressing: Dressing) -> CanvasView:
    ground = map_of(state, scene)
    known = [d for d in doors_in(state, ground, as_players_know=True) if d.open or not d.secret]
    shown = (box for box in boxes(state, ground) if not box.hidden)
    reached = {box.id: box for box in shown if not is_under_fog(box.outline, state, ground)}
    links = [k for k in state.all(Link, ground) if not k.hidden and k.a in reached and k.b in reached]
    canvas = CanvasView(
        ground,
        _map(state, ground, list(reached.values()), public=True),
        tuple(DoorView(door.id, door.ends, door.kind, door.open, look=_known_look(door)) for door in known),
        tuple(known_zones(state, scene)),
        _tokens([token for token in tokens_in(state, scene) if not token.hidden], dressing),
        dressing.arrows,
        tuple(_box(state, box, known_tags(box), dressing) for box in reached.values()),
        tuple(LinkView(link.id, link.a, link.b, link.one_way, link.cost) for link in links),
        dressing.areas,
        tuple(PinView(n.id, n.name, n.text, n.at) for n in state.all(Note, ground) if n.at and n.shown),
    )
    return fogged(_tied(canvas, dressing), state)


def _tied(canvas: CanvasView, dressing: Dressing) -> CanvasView:
    if not dressing.ties:
        return canvas
    tokens = {token.owner: token.id for token in reversed(canvas.tokens)}
    ties = tuple((tokens[a], tokens[b]) for a, b in dressing.ties if a in tokens and b in tokens)
    return replace(canvas, ties=ties)


def known_tags(zone: Zone) -> tuple[GroundTagView, ...]:
    return tuple(GroundTagView(tag.name) for tag in zone.tags if not tag.hidden)


def known_zones(state: Reader, scene: int) -> list[ZoneView]:
    # Off the map, a zone with no known tag would only show that it has hidden ones.
    zones = [
        ZoneView(zone.id, zone.name, zone.outline, known_tags(zone), zone.difficult)
        for zone in _zones(state, scene)
        if not zone.hidden and (zone.outline or known_tags(zone))
    ]
    return out_of_fog(zones, state, map_of(state, scene))


def _zones(state: Reader, scene: int) -> list[Zone]:
    """Those on the map that is on the table, and those off any map. Boxes are drawn apart, but the one
    whose map is open lends it its ground tags."""
    ground = map_of(state, scene)
    opened = [replace(box, outline=()) for box in boxes(state, scene) if box.map == ground]
    return opened + [z for z in zones_in(state, scene) if not z.box and (z.scene == ground or not z.outline)]


def _tags(zone: Zone) -> tuple[GroundTagView, ...]:
    return tuple(GroundTagView(tag.name, tag.hidden) for tag in zone.tags)


def _box(state: Reader, box: Zone, tags: tuple[GroundTagView, ...], dressing: Dressing) -> BoxView:
    (left, top), (right, bottom) = bounding(box.outline)
    figures = (state.find(Figure, key) for key in sorted(box.holds) if key not in dressing.absent)
    markers = tuple(
        Marker(f.id, f.name, f.portrait, dressing.looks.get(f.id, _PLAIN).down)
        for f in figures
        if f and f.scene == CAMPAIGN_WIDE
    )
    contents = dressing.contents.get(box.id, ())
    return BoxView(
        box.id, box.name, (left, top), (right - left, bottom - top), box.sentence, tags, contents, markers
    )


def _known_look(door: Door) -> DoorLook:
    """That a door is locked is found out by trying it."""
    return "plain" if door.look == "locked" else door.look


def _map(state: Reader, ground: int, shown: list[Zone], *, public: bool) -> MapView:
    scene = state.get(Scene, ground)
    grid, size = scene.grid, known_size(state, ground) if public else scene.size
    walls = gm_walls(state, ground) if not public else () if scene.picture else known_walls(state, ground)
    if not public and not scene.picture:
        size = sheet_holding(scene, [thing for thing in drawn_in(state, ground) if is_secret(thing)])
    if shown and not scene.picture:
        # The sheet grows only for the boxes that this audience sees, or its size would tell of the others.
        right, bottom = bounding([corner for box in shown for corner in box.outline])[1]
        size = max(size[0], ceil(right) + 1), max(size[1], ceil(bottom) + 1)
    return MapView(
        size,
        scene.picture,
        scene.image_px,
        grid.cell_px,
        grid.offset_px,
        grid.drawn,
        walls,
        grid.lattice,
        drawing_of(state, scene, public=public),
    )


def _tokens(tokens: list[Token], dressing: Dressing) -> tuple[TokenView, ...]:
    looks = dressing.looks
    return fanned([_token(t, looks[t.owner]) if t.owner in looks else _token(t) for t in tokens])


# Cached so that an unchanged token is the same object as before, which the canvas tells at a glance.
@lru_cache(maxsize=8192)
def _token(token: Token, look: Look = _PLAIN) -> TokenView:
    return TokenView(
        token.id,
        token.name,
        token.at,
        token.size,
        token.portrait,
        token.owner,
        look.side,
        look.badges,
        look.down,
        look.aims,
        token.hidden,
        token.fogged,
    )
