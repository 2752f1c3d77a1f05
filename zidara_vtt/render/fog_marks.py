"""What the Fog tool shows the GM: the ground that a gesture would reveal or hide, and the lights."""

from collections.abc import Hashable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.outlines import Rings
from zidara_vtt.render import theme
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, around, grown, path_round, pen, stroke

_LAMP_PX = 12


@dataclass(frozen=True)
class Swathe(Mark):
    """Ground about to be revealed; or hidden, and then it is hatched and dashed."""

    layer = Layer.HALO

    rings: Rings
    hiding: bool

    def bounds(self) -> QRectF:
        return grown(path_round(self.rings, self.style).boundingRect(), 4)

    def paint(self, painter: QPainter) -> None:
        path = path_round(self.rings, self.style)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(path, theme.tint(SECRET_INK if self.hiding else theme.GOLD, 0.24))
        if self.hiding:
            painter.fillPath(path, QBrush(theme.tint(SECRET_INK, 0.5), Qt.BrushStyle.BDiagPattern))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stroke(painter, path, SECRET_INK if self.hiding else theme.GOLD, 2, dashed=self.hiding)


@dataclass(frozen=True)
class Lamp(Mark):
    """A light. The chosen one shows its range, with a grip on the rim."""

    id: int
    at: Point
    range: float
    colour: str
    lit: bool
    chosen: bool = False

    @property
    def key(self) -> Hashable:
        return self.id

    @property
    def tip(self) -> str:
        return f"A light of {self.range:g} cells{'' if self.lit else ', put out'}. Drag to move it."

    @property
    def _reach(self) -> float:
        return abs(self.range) * self.style.cell if self.chosen else 0

    def bounds(self) -> QRectF:
        return around(self.style.point(self.at), max(self._reach, _LAMP_PX) + 8)

    def contains(self, point: QPointF) -> bool:
        return QLineF(self.style.point(self.at), point).length() <= _LAMP_PX + 2

    def paint(self, painter: QPainter) -> None:
        middle = self.style.point(self.at)
        if self.chosen:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for colour, width in ((theme.tint(theme.INK, 0.7), 3.5), (QColor(theme.GOLD), 2)):
                painter.setPen(pen(colour, width))
                painter.drawEllipse(around(middle, self._reach))
            painter.setPen(pen(theme.INK, 1.2))
            painter.setBrush(QColor(theme.GOLD))
            painter.drawRect(around(middle + QPointF(self._reach, 0), 5))
        painter.setPen(pen(self.colour if self.lit else theme.MUTED, 2.5, dashed=not self.lit))
        painter.setBrush(QColor(theme.GOLD if self.chosen else theme.WINDOW))
        painter.drawEllipse(around(middle, _LAMP_PX))
        ink = theme.INK if self.chosen else theme.TEXT if self.lit else theme.FAINT
        theme.paint_icon(painter, "lamp", around(middle, _LAMP_PX * 0.6), ink)
