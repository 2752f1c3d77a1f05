"""Dice drawn as their shapes, so that size never rests on colour or on reading a number."""

from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from zidara_vtt.render import theme


def _regular(corners: int) -> list[tuple[float, float]]:
    return [(sin(2 * pi * n / corners), -cos(2 * pi * n / corners)) for n in range(corners)]


# Corners within a square from -1 to 1. Any other die is a coin.
_SHAPES = {
    4: [(0, -1), (1.04, 0.8), (-1.04, 0.8)],
    6: [(-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)],
    8: _regular(4),
    10: [(0, -1.04), (0.98, 0.08), (0.9, 0.46), (0, 0.98), (-0.9, 0.46), (-0.98, 0.08)],
    12: [(x, y + 0.08) for x, y in _regular(5)],
    20: _regular(6),
}


def die_path(sides: int, box: QRectF) -> QPainterPath:
    centre, radius = box.center(), min(box.width(), box.height()) / 2 * 0.92
    path = QPainterPath()
    if sides in _SHAPES:
        path.addPolygon(QPolygonF([centre + QPointF(x, y) * radius for x, y in _SHAPES[sides]]))
        path.closeSubpath()
    else:
        path.addEllipse(centre, radius * 0.8, radius * 0.8)
    return path


def paint_die(
    painter: QPainter,
    box: QRectF,
    sides: int,
    colour: str = theme.TEXT,
    *,
    face: int | None = None,
    dashed: bool = False,
    legend: str = "",
) -> None:
    """An outline showing its size; or, once it has a face, a solid die showing that. A `legend` stands,
    small and faint, in place of a size that could be taken for a face."""
    side = min(box.width(), box.height())
    pen = QPen(QColor(colour), max(1.2, side / 17), Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    painter.setBrush(QColor(theme.WELL if face is None else colour))
    painter.drawPath(die_path(sides, box))
    painter.setPen(QColor(theme.MUTED if legend else colour if face is None else theme.BLACK))
    painter.setFont(theme.font(side * (0.27 if legend else 0.4), bold=not legend))
    drop = side * {4: 0.12, 10: 0.05, 12: 0.04}.get(sides, 0)
    painter.drawText(
        box.translated(0, drop), Qt.AlignmentFlag.AlignCenter, legend or str(sides if face is None else face)
    )
    painter.restore()
