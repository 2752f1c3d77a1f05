"""A scene's walls, doors and zones as terrain to walk over, and what that says of its tokens."""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from zidara_vtt.geometry.grid import Point, Segment
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.geometry.reach import can_touch
from zidara_vtt.geometry.terrain import Terrain, covers
from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.floor import doors_in, floor_difficult, floor_walls, straightened
from zidara_vtt.model.fog_known import Known
from zidara_vtt.model.fog_sight import known_of, known_size
from zidara_vtt.model.scene import Door, Scene, Token, Wall, Zone
from zidara_vtt.model.state import Reader


def terrain_of(state: Reader, scene: int, *, as_players_know: bool = False) -> Terrain:
    """To the players a hidden zone is ordinary ground, and a shut secret door or window is wall.
    Under fog it is all open ground."""
    scene = map_of(state, scene)
    record = state.get(Scene, scene)
    zones = [zone for zone in state.all(Zone, scene) if zone.difficult and zone.outline]
    known = (zone.outline for zone in zones if not (as_players_know and zone.hidden))
    fog = known_of(state, scene) if as_players_know else None
    return _terrain(
        known_size(state, scene) if fog else record.size,
        record.grid.lattice,
        tuple(state.all(Wall, scene)),
        floor_walls(state, scene, as_players_know=as_players_know),
        tuple(door for door in doors_in(state, scene, as_players_know=as_players_know) if not door.open),
        (*known, *floor_difficult(state, scene)),
        fog,
    )


@lru_cache(maxsize=8)
def _terrain(
    size: tuple[int, int],
    lattice: Lattice,
    walls: tuple[Wall, ...],
    drawn: tuple[Segment, ...],
    shut: tuple[Door, ...],
    difficult: tuple[tuple[Point, ...], ...],
    fog: Known | None,
) -> Terrain:
    solid = [*drawn, *straightened(walls)]
    solid += [door.ends for door in shut if door.blocks_sight or door.secret]
    windows = [door.ends for door in shut if not door.blocks_sight]
    if fog:
        doors = [door for door in shut if not door.secret and fog.has_door(door.ends)]
        plain = {door.ends for door in shut if not door.secret}
        solid = fog.barriers([wall for wall in solid if wall not in plain])
        solid += [door.ends for door in doors if door.kind == "door"]
        windows = [door.ends for door in doors if door.kind == "window"]
        difficult = fog.outlines(difficult)
    return Terrain(size, solid, windows, difficult, lattice)


def lattice_of(state: Reader, scene: int) -> Lattice:
    """That of the map on the table."""
    return state.get(Scene, map_of(state, scene)).grid.lattice


def centre_of(state: Reader, token: Token) -> Point:
    return lattice_of(state, token.scene).centre(token.at, token.size)


def distance_between(state: Reader, a: Token, b: Token) -> float:
    return lattice_of(state, a.scene).distance(a.at, b.at, a.size, b.size)


def has_line_of_fire(state: Reader, a: Token, b: Token) -> bool:
    terrain = terrain_of(state, a.scene)
    return any(terrain.in_line_of_fire(a.at, a.size, terrain.lattice.body(b.at, b.size)))


def can_reach(state: Reader, a: Token, b: Token, stride: int, *, as_players_know: bool = False) -> bool:
    """Whether a stride would take one token onto a cell of the other's."""
    terrain = terrain_of(state, a.scene, as_players_know=as_players_know)
    return can_touch(terrain, a.at, a.size, stride, b.at, b.size)


def stands_in(state: Reader, token: Token, outline: Sequence[Point]) -> bool:
    body = lattice_of(state, token.scene).body(token.at, token.size)
    return any(covers(shapely.make_valid(shapely.Polygon(outline)), body))
