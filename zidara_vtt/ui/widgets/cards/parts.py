"""The parts that draw something."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from zidara_vtt.render import theme
from zidara_vtt.render.dice import die_path, paint_die
from zidara_vtt.ui.widgets.cards.layout import Inks, Leaf
from zidara_vtt.ui.widgets.cards.lettering import Broken, Face, advance, broken, write


def pen(colour: str, width: float = 1, *, dashed: bool = False) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)


@dataclass(frozen=True)
class Text(Leaf):
    """Wraps to at most so many `lines`, or any number if that is 0. What is cut is in the tooltip."""

    text: str
    colour: str = theme.TEXT
    size: int = 13
    bold: bool = False
    italic: bool = False
    struck: bool = False
    lines: int = 1

    @cached_property
    def face(self) -> Face:
        return Face(self.size, self.bold, self.italic)

    @cached_property
    def trim(self) -> float:
        """The width that is not text."""
        return 0

    @cached_property
    def natural(self) -> float:
        return advance(self.text, self.face) + self.trim

    @cached_property
    def least(self) -> float:
        return min(self.natural, self.size * 2.2 + self.trim)

    def broken_at(self, width: float) -> Broken:
        return broken(self.text, self.face, int(width - self.trim + 0.01), self.lines)

    def height_at(self, width: float) -> float:
        return len(self.broken_at(width).lines) * self.face.line_height

    def tip_at(self, width: float) -> str:
        cut = self.broken_at(width).cut and self.text not in self.tip
        return f"{self.text}\n{self.tip}".strip() if cut else self.tip

    def words(self) -> str:
        return self.tip_at(0) or self.text

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        painter.setPen(QColor(inks.get(self.colour, self.colour)))
        write(painter, box.topLeft(), self.broken_at(box.width()).lines, self.face, struck=self.struck)


@dataclass(frozen=True)
class Chip(Text):
    """Text in an outline of colour `edge`, after an `icon` or the shape of a `die`, and before a `badge`."""

    size: int = 12
    edge: str = theme.FAINT
    washed: bool = False
    dashed: bool = False
    square: bool = False
    icon: str = ""
    die: int = 0
    badge: str = ""
    badge_colour: str = theme.SECRET
    padding: float = 7

    @cached_property
    def trim(self) -> float:
        return 2 * self.padding + (self.size + 3) * (bool(self.icon or self.die) + bool(self.badge))

    @property
    def radius(self) -> float:
        return 3 if self.square else self.face.line_height / 2 + 2.5

    def height_at(self, width: float) -> float:
        return super().height_at(width) + 5

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        edge, ink = inks.get(self.edge, self.edge), inks.get(self.colour, self.colour)
        if edge:
            painter.setPen(pen(edge, dashed=self.dashed))
            painter.setBrush(theme.tint(edge, 0.16 if self.washed else 0))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), self.radius, self.radius)
        x = box.left() + self.padding
        mark = QRectF(x - 1, box.center().y() - self.size / 2, self.size, self.size)
        if self.die:
            painter.fillPath(die_path(self.die, mark.adjusted(-1, -1, 1, 1)), QColor(edge or ink))
        elif self.icon:
            theme.paint_icon(painter, self.icon, mark, ink)
        if self.badge:
            mark.moveRight(box.right() - self.padding + 1)
            theme.paint_icon(painter, self.badge, mark, inks.get(self.badge_colour, self.badge_colour))
        x += self.size + 3 if self.icon or self.die else 0
        painter.setPen(QColor(ink))
        lines = self.broken_at(box.width()).lines
        write(painter, QPointF(x, box.top() + 2.5), lines, self.face, struck=self.struck)


@dataclass(frozen=True, kw_only=True)
class _Square(Leaf):
    size: float = 20

    @cached_property
    def natural(self) -> float:
        return self.size

    def height_at(self, width: float) -> float:
        return self.size


@dataclass(frozen=True)
class Die(_Square):
    sides: int
    colour: str = theme.TEXT
    dashed: bool = False

    def words(self) -> str:
        return self.tip or f"d{self.sides}"

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        if not inks:
            paint_die(painter, box, self.sides, self.colour, dashed=self.dashed)
            return
        paint_die(painter, box, self.sides, inks[theme.WELL], face=self.sides)
        painter.strokePath(die_path(self.sides, box), pen(inks.get(self.colour, self.colour), 1.4))


@dataclass(frozen=True)
class Icon(_Square):
    name: str
    colour: str = theme.MUTED

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        inset = self.size * 0.14
        inner = box.adjusted(inset, inset, -inset, -inset)
        theme.paint_icon(painter, self.name, inner, inks.get(self.colour, self.colour))


@dataclass(frozen=True)
class Mark(_Square):
    """A pip, or a box of a track. It keeps its own margin, so that a row of them has no dead gaps."""

    shape: Literal["round", "diamond", "box"]
    state: Literal["empty", "full", "crossed"]
    colour: str = theme.TEXT
    barred: bool = False

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        colour = self.colour if self.state == "full" else theme.FAINT
        colour = inks.get(colour, colour)
        inset = self.size * 0.15
        inner = box.adjusted(inset, inset, -inset, -inset)
        painter.setPen(pen(colour, 1.1))
        painter.setBrush(theme.tint(colour, self.state == "full"))
        if self.shape == "round":
            painter.drawEllipse(inner)
        elif self.shape == "diamond":
            painter.drawPath(die_path(8, box.adjusted(0.5, 0.5, -0.5, -0.5)))
        else:
            painter.drawRoundedRect(inner, inset, inset)
        painter.setPen(pen(inks.get(theme.TEXT, theme.TEXT), 1.3))
        if self.state == "crossed":
            painter.drawLine(inner.topLeft(), inner.bottomRight())
            painter.drawLine(inner.topRight(), inner.bottomLeft())
        if self.barred:
            painter.drawLine(box.bottomLeft() + QPointF(0, 1), box.bottomRight() + QPointF(0, 1))


@dataclass(frozen=True)
class Portrait(_Square):
    """Round, as on a token. A null picture shows as an empty frame."""

    picture: QImage
    colour: str = theme.TEXT

    @property
    def radius(self) -> float:
        return self.size / 2

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        frame = QPainterPath()
        frame.addEllipse(box.adjusted(1, 1, -1, -1))
        if self.picture.isNull():
            inset = self.size * 0.3
            theme.paint_icon(painter, "image", box.adjusted(inset, inset, -inset, -inset), theme.FAINT)
        else:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipPath(frame, Qt.ClipOperation.IntersectClip)
            painter.drawImage(box, self.picture)
            painter.restore()
        painter.strokePath(frame, pen(inks.get(self.colour, self.colour), 2))
