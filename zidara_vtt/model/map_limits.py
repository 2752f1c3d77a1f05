"""What would make a map too slow to draw or to play on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import shapely

from zidara_vtt import limits
from zidara_vtt.geometry.grid import segments

if TYPE_CHECKING:
    from zidara_vtt.model.actions.maps import Map

_AT_ONCE = 16


def excess(source: "Map") -> str:
    """The first limit that it passes, as a clause. Empty if there is none."""
    lines = (*source.walls, *source.furniture)
    things = source.shapes, source.fixtures, source.stamps, source.labels, source.notes
    outlines = [*lines, *(shape.points for shape in source.shapes)]
    counts = (
        (sum(map(len, outlines)), limits.WALL_POINTS, "points of wall"),
        (len(source.doors), limits.DOORS, "doors"),
        (len(source.lights), limits.LIGHTS, "lights"),
        (sum(map(len, things)), limits.THINGS, "rooms, notes and other things"),
        (sum(len(note.text) for note in source.notes), limits.NOTES_LETTERS, "characters of notes"),
    )
    for count, most, what in counts:
        if count > most:
            return f"it has more than the limit of {most:,} {what}"
    walls = [*(wall for line in outlines for wall in segments(line)), *(door.ends for door in source.doors)]
    ends = np.array(walls, float).reshape(-1, 4)
    if np.hypot(*(ends[:, 2:] - ends[:, :2]).T).sum() > limits.WALL_CELLS:
        return f"its walls are longer in all than the limit of {limits.WALL_CELLS:,} cells"
    if _overlap(shapely.linestrings(ends.reshape(-1, 2, 2)), limits.WALL_OVERLAPS):
        return f"its walls are tangled: more than the limit of {limits.WALL_OVERLAPS:,} pairs overlap"
    if _overlap([shapely.LineString(shape.points) for shape in source.shapes], limits.SHAPE_OVERLAPS):
        return f"its rooms are heaped up: more than the limit of {limits.SHAPE_OVERLAPS:,} pairs overlap"
    return ""


def _overlap(lines: Sequence[shapely.Geometry] | np.ndarray | shapely.Geometry, most: int) -> bool:
    """Whether more pairs than that have boxes that meet. A few at a time, or the pairs would fill memory."""
    tree, pairs = shapely.STRtree(np.asarray(lines, object)), 0
    for start in range(0, len(tree.geometries), _AT_ONCE):
        some = tree.geometries[start : start + _AT_ONCE]
        pairs += tree.query(some).shape[1] - len(some)
        if pairs > 2 * most:
            return True
    return False
