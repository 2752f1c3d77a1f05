"""A scene's walls, doors and zones as terrain to walk over."""

from functools import lru_cache

from zidara_vtt.geometry.grid import segments
from zidara_vtt.geometry.terrain import Terrain
from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.scene import Door, Scene, Wall, Zone
from zidara_vtt.model.state import Reader


def terrain_of(state: Reader, scene: int, *, as_players_know: bool = False) -> Terrain:
    """To the players a hidden zone is ordinary ground, and a shut secret door or window is wall."""
    scene = map_of(state, scene)
    zones = [zone for zone in state.all(Zone, scene) if zone.difficult and zone.outline]
    return _terrain(
        state.get(Scene, scene).size,
        tuple(state.all(Wall, scene)),
        tuple(door for door in state.all(Door, scene) if not door.open),
        tuple(zone for zone in zones if not (as_players_know and zone.hidden)),
    )


@lru_cache(maxsize=8)
def _terrain(
    size: tuple[int, int], walls: tuple[Wall, ...], shut: tuple[Door, ...], difficult: tuple[Zone, ...]
) -> Terrain:
    solid = [segment for wall in walls for segment in segments(wall.points)]
    solid += [door.ends for door in shut if door.kind == "door" or door.secret]
    windows = [door.ends for door in shut if door.kind == "window"]
    return Terrain(size, solid, windows, [zone.outline for zone in difficult])
