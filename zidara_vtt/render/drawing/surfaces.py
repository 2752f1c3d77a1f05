"""Floor, water, difficult ground and walls. The painter is in cells, with `cell` pixels to each."""

from math import cos, sin, tau

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from zidara_vtt.render.drawing.palette import Palette
from zidara_vtt.render.drawing.paths import path_of, scattered
from zidara_vtt.render.marks import pen

_SHADOW = 0.15, 0.19
_FINEST_GRIT_PX, _FINEST_STONES_PX = 20, 9


def paint_floor(painter: QPainter, floor: BaseGeometry, cell: float, palette: Palette) -> None:
    painter.fillPath(path_of(floor), QColor(palette.floor))
    if not palette.hatch or cell < _FINEST_GRIT_PX:
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(palette.grid))
    for x, y, size, turn in scattered(floor, 1, 0.16, 10):
        for n in range(1 + int(size * 3)):
            away, angle, radius = 0.08 * n, turn * tau + n * 2.2, 0.03 - 0.006 * n
            painter.drawEllipse(QPointF(x + away * cos(angle), y + away * sin(angle)), radius, radius * 0.8)


def paint_shadow(painter: QPainter, floor: BaseGeometry, palette: Palette) -> None:
    if palette.hatch and not floor.is_empty:
        painter.fillPath(path_of(floor - affinity.translate(floor, *_SHADOW)), QColor(palette.shadow))


def paint_water(painter: QPainter, water: BaseGeometry, cell: float, palette: Palette) -> None:
    if water.is_empty:
        return
    shore, ripple = path_of(water), QColor(palette.ripple)
    painter.fillPath(shore, QColor(palette.water))
    painter.strokePath(shore, pen(ripple, 0.04))
    for depth, opacity in ((0.17, 0.75), (0.42, 0.4)):
        line = path_of(water.buffer(-depth, quad_segs=4))
        if palette.hatch:
            painter.fillPath(line, QColor(30, 90, 120, 13))
        ripple.setAlphaF(opacity)
        painter.strokePath(line, pen(ripple, 0.022))
    if cell < _FINEST_STONES_PX:
        return
    painter.setPen(pen(palette.ripple, 0.022))
    for x, y, size, _ in scattered(water.buffer(-0.7, quad_segs=4), 0.9, 0.4, 20):
        steps = range(-6, 7)
        painter.drawPolyline(
            [QPointF(x + n * (0.03 + size * 0.015), y + sin(n * 1.05) * 0.025) for n in steps]
        )


def paint_difficult(painter: QPainter, rough: BaseGeometry, cell: float, palette: Palette) -> None:
    if rough.is_empty:
        return
    painter.fillPath(path_of(rough), QColor(palette.rough))
    if cell < _FINEST_STONES_PX:
        return
    painter.setPen(pen(palette.ink, 0.016))
    painter.setBrush(QColor(palette.stone))
    for x, y, size, turn in scattered(rough.buffer(-0.06, quad_segs=2), 0.29, 0.7, 30):
        sides = 4 + int(turn * 3)
        radii = [(0.03 + size**3 * 0.11) * (1 + 0.25 * sin(n * 2.4 + turn * 40)) for n in range(sides)]
        corners = ((radius, (n / sides + turn) * tau) for n, radius in enumerate(radii))
        painter.drawPolygon(QPolygonF([QPointF(x + r * cos(a), y + r * sin(a)) for r, a in corners]))


def paint_walls(painter: QPainter, walls: BaseGeometry, width: float, palette: Palette) -> None:
    ink = QPen(QColor(palette.wall), width, c=Qt.PenCapStyle.SquareCap, j=Qt.PenJoinStyle.MiterJoin)
    ink.setMiterLimit(1)
    painter.strokePath(path_of(walls), ink)
