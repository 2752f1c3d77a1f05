"""Doors and windows, open or shut."""

from collections.abc import Hashable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from zidara_vtt.render import theme
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, around, grown, pen
from zidara_vtt.views.canvas import DoorView

_FILLS = {"door": "#c99a5b", "window": "#a9d8ec"}
_STONE = "#ddd7c8"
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
        if self._is_arch:
            return "Archway"
        look = {"plain": door.kind, "portcullis": "portcullis"}.get(door.look, f"{door.look} {door.kind}")
        words = ["open" if door.open else "shut", *["secret"] * door.secret, look]
        return f"{' '.join(words).capitalize()}. Click to {'shut' if door.open else 'open'} it."

    @property
    def _is_arch(self) -> bool:
        return self.door.look == "archway" and not self.door.secret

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
        single = length <= 1.3 * self.style.cell and self.door.look != "double"
        return length if single else min(length / 2, self.style.cell)

    def _frame(self) -> QTransform:
        line = self._line
        return QTransform.fromTranslate(line.x1(), line.y1()).rotate(-line.angle())

    def bounds(self) -> QRectF:
        swept = QRectF(0, 0, self._line.length(), self._leaf if self.door.open else 0)
        return self._frame().mapRect(grown(swept, max(self._thickness, 6) + 2))

    def contains(self, point: QPointF) -> bool:
        if self._is_arch:
            return False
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
        if self.door.look in ("archway", "portcullis") and not self.door.secret:
            self._paint_gate(painter, length)
            return
        if not self.door.open:
            self._paint_leaf(painter, length, self._thickness)
            self._paint_fittings(painter, length, self._thickness)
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

    def _paint_gate(self, painter: QPainter, length: float) -> None:
        """Two posts; and between them a portcullis has bars, or their sockets while it is raised."""
        side = self._thickness * 1.3
        painter.setPen(pen(theme.INK, max(1, self.style.line * 0.6)))
        painter.setBrush(QColor(_STONE))
        for end in (0, length):
            painter.drawRect(around(QPointF(end, 0), side / 2))
        if self._is_arch:
            return
        if not self.door.open:
            painter.drawRect(QRectF(side / 2, -side / 8, length - side, side / 4))
            painter.setBrush(QColor(theme.INK))
        painter.setPen(pen(theme.tint(theme.INK, 0.6) if self.door.open else _STONE, 0.8))
        bars = max(round(length / self.style.cell * 5), 3)
        for bar in range(1, bars):
            painter.drawEllipse(
                around(QPointF(length * bar / bars, 0), side / (6 if self.door.open else 3.6))
            )

    def _paint_fittings(self, painter: QPainter, length: float, thickness: float) -> None:
        if self.door.look == "double":
            painter.drawLine(QLineF(length / 2, -thickness / 2, length / 2, thickness / 2))
        elif self.door.look == "locked":
            painter.setBrush(QColor(theme.GOLD))
            painter.drawEllipse(around(QPointF(length / 2, 0), thickness * 0.75))
            painter.drawLine(QLineF(length / 2, -thickness / 4, length / 2, thickness / 4))

    def _paint_leaf(self, painter: QPainter, length: float, thickness: float) -> None:
        door, weight = self.door, max(1, self.style.line * 0.6)
        painter.setPen(pen(SECRET_INK, weight * 1.4, dashed=True) if door.secret else pen(theme.INK, weight))
        painter.setBrush(theme.tint(theme.PAPER, 0.75) if door.secret else QColor(_FILLS[door.kind]))
        painter.drawRect(QRectF(0, -thickness / 2, length, thickness))
        if door.kind == "window":
            painter.setPen(pen(theme.INK, weight * 0.6))
            painter.drawLine(QLineF(0, 0, length, 0))
