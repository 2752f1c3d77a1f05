"""What would make a map too slow to draw or to play on."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import shapely

from zidara_vtt import limits
from zidara_vtt.geometry.grid import Segment, segments
from zidara_vtt.geometry.terrain import as_lines
from zidara_vtt.model.map_source import Map

_AT_ONCE = 16


def excess(source: Map) -> str:
    """The first limit that it passes, as a clause. Empty if there is none."""
    lines = (*source.walls, *source.furniture)
    things = source.shapes, source.fixtures, source.stamps, source.labels, source.notes
    outlines = [*lines, *(shape.points for shape in source.shapes if len(shape.points) > 2)]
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
    if tangled := tangle(walls):
        return tangled
    if _meet([shapely.LineString(shape.points) for shape in source.shapes], limits.SHAPE_OVERLAPS):
        return f"its rooms are heaped up: more than the limit of {limits.SHAPE_OVERLAPS:,} pairs overlap"
    return ""


def tangle(walls: Sequence[Segment]) -> str:
    """The same for walls alone, which is what sight and rooms are worked out from."""
    ends = np.array(walls, float).reshape(-1, 4)
    if np.hypot(*(ends[:, 2:] - ends[:, :2]).T).sum() > limits.WALL_CELLS:
        return f"its walls are longer in all than the limit of {limits.WALL_CELLS:,} cells"
    pieces = as_lines(ends)
    if _meet(pieces, limits.WALL_OVERLAPS):
        return f"its walls are tangled: more than the limit of {limits.WALL_OVERLAPS:,} pairs overlap"
    if _meet(pieces, limits.WALL_CROSSINGS, "crosses"):
        return f"its walls are tangled: they cross more than the limit of {limits.WALL_CROSSINGS:,} times"
    return ""


def _meet(
    lines: Sequence[shapely.Geometry] | np.ndarray, most: int, how: Literal["crosses"] | None = None
) -> bool:
    """Whether more pairs than that cross, or have boxes that meet. All at once would fill memory."""
    tree, pairs = shapely.STRtree(lines), 0
    for start in range(0, len(lines), _AT_ONCE):
        asked, found = tree.query(tree.geometries[start : start + _AT_ONCE], how)
        pairs += int(np.count_nonzero(asked + start < found))
        if pairs > most:
            return True
    return False
