"""Builds the map for each window. The players' is made field by field from what they may know."""

from zidara_vtt.geometry.grid import Segment, segments
from zidara_vtt.model.scene import Door, Scene, Token, Wall, Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import tokens_in
from zidara_vtt.views.canvas import (
    CanvasView,
    DoorView,
    Dressing,
    GroundTagView,
    Look,
    MapView,
    TokenView,
    ZoneView,
)

_PLAIN = Look("neutral")


def gm_canvas(state: Reader, scene: int, dressing: Dressing) -> CanvasView:
    return CanvasView(
        scene,
        _map(state.get(Scene, scene), _walls(state, scene)),
        tuple(DoorView(d.id, d.ends, d.kind, d.open, d.secret) for d in state.all(Door, scene)),
        tuple(
            ZoneView(
                zone.id,
                zone.name,
                zone.outline,
                tuple(GroundTagView(tag.name, tag.hidden) for tag in zone.tags),
                zone.difficult,
                zone.hidden,
            )
            for zone in state.all(Zone, scene)
        ),
        tuple(_token(token, dressing) for token in tokens_in(state, scene)),
        dressing.arrows,
    )


def player_canvas(state: Reader, scene: int, dressing: Dressing) -> CanvasView:
    record = state.get(Scene, scene)
    doors = state.all(Door, scene)
    known = [door for door in doors if door.open or not door.secret]
    walls: list[Segment] = []
    if not record.picture:
        # Sorted, so that a secret door can't be told from wall by its place in the list.
        disguised = [door.ends for door in doors if door.secret and not door.open]
        walls = sorted([*_walls(state, scene), *disguised])
    return CanvasView(
        scene,
        _map(record, walls),
        tuple(DoorView(door.id, door.ends, door.kind, door.open) for door in known),
        tuple(known_zones(state, scene)),
        tuple(_token(token, dressing) for token in tokens_in(state, scene) if not token.hidden),
        dressing.arrows,
    )


def known_zones(state: Reader, scene: int) -> list[ZoneView]:
    known = []
    for zone in state.all(Zone, scene):
        tags = tuple(GroundTagView(tag.name) for tag in zone.tags if not tag.hidden)
        # Off the map, a zone with no known tag would only show that it has hidden ones.
        if not zone.hidden and (zone.outline or tags):
            known.append(ZoneView(zone.id, zone.name, zone.outline, tags, zone.difficult))
    return known


def _walls(state: Reader, scene: int) -> list[Segment]:
    return [segment for wall in state.all(Wall, scene) for segment in segments(wall.points)]


def _map(scene: Scene, walls: list[Segment]) -> MapView:
    grid = scene.grid
    return MapView(
        scene.size, scene.picture, scene.image_px, grid.cell_px, grid.offset_px, grid.drawn, tuple(walls)
    )


def _token(token: Token, dressing: Dressing) -> TokenView:
    look = dressing.looks.get(token.owner, _PLAIN)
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
    )
