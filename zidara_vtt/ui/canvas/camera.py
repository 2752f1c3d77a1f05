"""A camera is the centre of the view in cells, and the number of cells across it."""

from math import isfinite

from PySide6.QtCore import QRectF, QSize

from zidara_vtt.geometry.grid import Point, bounding
from zidara_vtt.render.ground import extent as whole_map
from zidara_vtt.render.marks import grown
from zidara_vtt.views.canvas import CanvasView

Camera = tuple[float, float, float]
Bounds = tuple[Point, Point]
_LARGEST_CELL_PX = 640
_FIT_MARGIN = 0.25
_LEAST, _MARGIN = (20, 12), (1, 2)


def in_use(canvas: CanvasView) -> Bounds | None:
    """The part of a sheet that holds a drawn map and all that is on it. None if it is no such map."""
    map, drawing = canvas.map, canvas.map.drawing
    if map.picture or not drawing.floor:
        return None
    lands = (*drawing.floor, *drawing.water, *drawing.difficult)
    points = [point for island in lands for point in island[0]]
    points += [end for wall in map.walls for end in (wall[:2], wall[2:])]
    points += [point for zone in canvas.zones for point in zone.outline]
    points += [point for stroke in drawing.strokes for point in stroke.points]
    points += [prop.at for prop in drawing.props] + [label.at for label in drawing.labels]
    points += [map.lattice.centre(token.at, token.size) for token in canvas.tokens]
    return bounding(points + _places(canvas))


def known_to_players(canvas: CanvasView) -> Bounds | None:
    """A drawn map, or as much of a site as they know. Not what fog gives up, or each step would move it."""
    if canvas.boxes and not (canvas.map.picture or canvas.map.walls):
        return bounding(_places(canvas) + [token.at for token in canvas.tokens])
    return None if canvas.fog else in_use(canvas)


def _places(canvas: CanvasView) -> list[Point]:
    corners = [
        (box.at[0] + n * box.size[0], box.at[1] + n * box.size[1]) for box in canvas.boxes for n in (0, 1)
    ]
    return corners + [pin.at for pin in canvas.pins]


def framed(canvas: CanvasView, viewport: QSize, part: Bounds | None) -> QRectF:
    """What a fitted view takes in: a part of the sheet with room round it, or else the whole map."""
    whole = whole_map(canvas.map)
    if part is None:
        return whole
    low, high = part
    size = [max(high[n] - low[n] + 2 * _MARGIN[n], _LEAST[n]) for n in (0, 1)]
    # As wide and high as the screen will show, so that it can be slid to fill that with paper.
    aspect = max(viewport.width(), 1) / max(viewport.height(), 1)
    width, height = (
        min(max(size[0], size[1] * aspect), whole.width()),
        min(max(size[1], size[0] / aspect), whole.height()),
    )
    left = min(max((low[0] + high[0] - width) / 2, 0), whole.width() - width)
    top = min(max((low[1] + high[1] - height) / 2, 0), whole.height() - height)
    return grown(QRectF(left, top, width, height), -_FIT_MARGIN)


def fitted(extent: QRectF, viewport: QSize) -> Camera:
    width, height = extent.width() + 2 * _FIT_MARGIN, extent.height() + 2 * _FIT_MARGIN
    across = max(width, height * max(viewport.width(), 1) / max(viewport.height(), 1))
    return extent.center().x(), extent.center().y(), across


def limited(camera: Camera, extent: QRectF, viewport: QSize) -> Camera:
    """Near enough for the map never to be lost, with room to reach a token left beside it."""
    whole = fitted(extent, viewport)[2]
    across = min(max(camera[2], min(viewport.width() / _LARGEST_CELL_PX, whole)), max(whole * 4, 100))
    slack = min(across, across * viewport.height() / max(viewport.width(), 1)) * 0.4
    x = min(max(camera[0], extent.left() - slack), extent.right() + slack)
    y = min(max(camera[1], extent.top() - slack), extent.bottom() + slack)
    return x, y, across


def as_camera(value: object) -> Camera | None:
    """A stored setting as a camera, or None if it isn't one."""
    match value:
        case [int() | float() as x, int() | float() as y, int() | float() as across]:
            if across > 0 and all(map(isfinite, (x, y, across))):
                return float(x), float(y), float(across)
    return None
