"""A camera is the centre of the view in cells, and the number of cells across it."""

from math import isfinite

from PySide6.QtCore import QRectF, QSize

from zidara_vtt.geometry.grid import bounding
from zidara_vtt.render.ground import extent as whole_map
from zidara_vtt.render.marks import grown
from zidara_vtt.views.canvas import CanvasView

Camera = tuple[float, float, float]
_LARGEST_CELL_PX = 640
_FIT_MARGIN = 0.25
_LEAST_SITE, _SITE_MARGIN = (20, 12), (1, 2)


def framed(canvas: CanvasView, viewport: QSize, *, for_players: bool) -> QRectF:
    """What a fitted view takes in: the map, or for the players only as much of a site as they know."""
    whole = whole_map(canvas.map)
    if not (for_players and canvas.boxes) or canvas.map.picture or canvas.map.walls:
        return whole
    points = [
        (box.at[0] + n * box.size[0], box.at[1] + n * box.size[1]) for box in canvas.boxes for n in (0, 1)
    ]
    points += [pin.at for pin in canvas.pins] + [token.at for token in canvas.tokens]
    low, high = bounding(points)
    size = [max(high[n] - low[n] + 2 * _SITE_MARGIN[n], _LEAST_SITE[n]) for n in (0, 1)]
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
