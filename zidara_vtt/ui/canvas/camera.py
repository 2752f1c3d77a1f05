"""A camera is the centre of the view in cells, and the number of cells across it."""

from math import isfinite

from PySide6.QtCore import QRectF, QSize

Camera = tuple[float, float, float]
_LARGEST_CELL_PX = 640
_FIT_MARGIN = 0.25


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
