"""Doors and windows, open or shut."""

from collections.abc import Hashable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from zidara_vtt.render import theme
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, grown, pen
from zidara_vtt.views.canvas import DoorView

_FILLS = {"door": "#c99a5b", "window": "#a9d8ec"}
_SWING = 62


@dataclass(frozen=True)
class DoorMark(Mark):
    """`within` is the map's extent in cells, past which nothing of it is drawn."""

    layer = Layer.DOOR
    cached = True

    door: DoorView
    within: tuple[float, float, float, float]

    @property
    def key(self) -> Hashable:
        return self.door.id

    @property
    def tip(self) -> str:
        door = self.door
        words = ["open" if door.open else "shut", *["secret"] * door.secret, door.kind]
        return f"{' '.join(words).capitalize()}. Click to {'shut' if door.open else 'open'} it."

    @property
    def _line(self) -> QLineF:
        return QLineF(*(value * self.style.cell for value in self.door.ends))

    @property
    def _thickness(self) -> float:
        return max(self.style.cell * (0.17 if self.door.kind == "door" else 0.13), 3)

    @property
    def _leaf(self) -> float:
        """A wide gate has a leaf at each end, so that it doesn't swing across the room."""
        length = self._line.length()
        return length if length <= 1.3 * self.style.cell else min(length / 2, self.style.cell)

    def _frame(self) -> QTransform:
        line = self._line
        return QTransform.fromTranslate(line.x1(), line.y1()).rotate(-line.angle())

    def bounds(self) -> QRectF:
        swept = QRectF(0, 0, self._line.length(), self._leaf if self.door.open else 0)
        return self._frame().mapRect(grown(swept, max(self._thickness, 6) + 2))

    def contains(self, point: QPointF) -> bool:
        slack = max(self._thickness, 6)
        return QRectF(0, -slack, self._line.length(), 2 * slack).contains(
            self._frame().inverted()[0].map(point)
        )

    def paint(self, painter: QPainter) -> None:
        within = QRectF(*(value * self.style.cell for value in self.within))
        if not within.contains(self.bounds()):
            painter.setClipRect(within, Qt.ClipOperation.IntersectClip)
        painter.setTransform(self._frame(), True)
        length, leaf = self._line.length(), self._leaf
        if not self.door.open:
            self._paint_leaf(painter, length, self._thickness)
            return
        for ink, dashed in ((theme.tint(theme.PAPER, 0.7), False), (theme.tint(theme.INK, 0.7), True)):
            painter.setPen(pen(ink, self.style.line * 0.6, dashed=dashed))
            painter.drawLine(QLineF(0, 0, length, 0))
        for hinge, turn in ((0, _SWING), (length, 180 - _SWING))[: 1 if leaf == length else 2]:
            painter.save()
            painter.translate(hinge, 0)
            painter.rotate(turn)
            self._paint_leaf(painter, leaf * 0.85, self._thickness * 0.7)
            painter.restore()

    def _paint_leaf(self, painter: QPainter, length: float, thickness: float) -> None:
        door, weight = self.door, max(1, self.style.line * 0.6)
        painter.setPen(pen(SECRET_INK, weight * 1.4, dashed=True) if door.secret else pen(theme.INK, weight))
        painter.setBrush(theme.tint(theme.PAPER, 0.75) if door.secret else QColor(_FILLS[door.kind]))
        painter.drawRect(QRectF(0, -thickness / 2, length, thickness))
        if door.kind == "window":
            painter.setPen(pen(theme.INK, weight * 0.6))
            painter.drawLine(QLineF(0, 0, length, 0))
