"""Writes Universal VTT. The format has no grid offset, so the picture starts at the grid's origin."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from math import atan2
from typing import Any

import msgspec
import shapely

from zidara_vtt.geometry.floor_doors import walled_share
from zidara_vtt.geometry.grid import Point, Segment, segments
from zidara_vtt.model.floor import doors_in, floor_walls
from zidara_vtt.model.fog_known import Known
from zidara_vtt.model.fog_sight import known_of
from zidara_vtt.model.scene import Door, Light, Wall
from zidara_vtt.model.state import Reader

Fields = dict[str, Any]
_Line = Sequence[Point]
_PLACES = 6


def geometry(state: Reader, ground: int, *, public: bool) -> Fields:
    """All but the picture. For players, a shut secret door is wall, and lights and all
    that is under fog stay out."""
    walls, doors = state.all(Wall, ground), doors_in(state, ground, as_players_know=public)
    solid = [wall.points for wall in walls if not wall.furniture]
    outline = floor_walls(state, ground, as_players_know=public)
    floor = list(map(_ends, outline))
    furniture: list[_Line] = [wall.points for wall in walls if wall.furniture]
    if public:
        disguised = [door for door in doors if door.secret and not door.open]
        doors = [door for door in doors if door not in disguised]
        # A door in a curved wall is a chord of it, and would show if it were added to the whole curve.
        gaps = [_ends(door.ends) for door in disguised if walled_share(door.ends, outline) < 0.9]
        lines = _seamless([*solid, *floor, *gaps])
        if known := known_of(state, ground):
            doors = [door for door in doors if known.has_door(door.ends)]
            lines, furniture = _known(lines, known), _known(furniture, known)
    else:
        lines = [*solid, *_joined(floor)]
    return {
        "line_of_sight": [list(map(_point, line)) for line in lines],
        "objects_line_of_sight": [list(map(_point, line)) for line in furniture],
        "portals": [_portal(door) for door in doors],
        "lights": [] if public else [_light(light) for light in state.all(Light, ground)],
    }


def encode(fields: Fields, cells: Point, cell_px: int, picture: bytes) -> bytes:
    size = tuple(int(side) if side == int(side) else side for side in cells)
    return msgspec.json.encode(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": _point((0, 0)),
                "map_size": _point(size),
                "pixels_per_grid": cell_px,
            },
            **fields,
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "image": b64encode(picture).decode(),
        }
    )


def _ends(segment: Segment) -> _Line:
    return segment[:2], segment[2:]


def _known(lines: Sequence[_Line], known: Known) -> list[_Line]:
    walls = known.walls([segment for line in lines for segment in segments(tuple(line))])
    return _seamless([_ends(wall) for wall in walls])


def _joined(lines: Sequence[_Line]) -> list[_Line]:
    return _listed(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines))))


def _seamless(lines: Sequence[_Line]) -> list[_Line]:
    """Redrawn from their shape alone, so that no joint, direction or order tells where a door is."""
    merged = shapely.line_merge(shapely.union_all(shapely.MultiLineString(lines), grid_size=10**-_PLACES))
    # Normalised first, so that a loop starts at a corner: simplifying keeps a line's ends.
    parts = shapely.get_parts(shapely.normalize(merged))
    return sorted(_listed(shapely.simplify(parts, 10 ** (2 - _PLACES))), key=tuple)


def _listed(lines: Iterable[shapely.Geometry]) -> list[_Line]:
    return [[(x, y) for x, y in shapely.get_coordinates(line).tolist()] for line in lines]


def _point(point: Sequence[float]) -> Fields:
    return {"x": point[0], "y": point[1]}


def _portal(door: Door) -> Fields:
    x0, y0, x1, y1 = door.ends
    return {
        "position": _point(((x0 + x1) / 2, (y0 + y1) / 2)),
        "bounds": list(map(_point, _ends(door.ends))),
        "rotation": round(atan2(y1 - y0, x1 - x0), _PLACES),
        # Readers take a portal that isn't closed for a window.
        "closed": door.kind == "door",
        "freestanding": False,
    }


def _light(light: Light) -> Fields:
    return {
        "position": _point(light.at),
        "range": light.range,
        "intensity": light.intensity,
        "color": f"ff{light.colour.removeprefix('#')}",
        "shadows": True,
    }
