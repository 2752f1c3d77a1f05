"""Lettering on the map, always on a plate of its own so that it reads over any art."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from zidara_vtt.render import theme
from zidara_vtt.render.marks import SECRET_INK, Mark, grown, pen

_LEADING = 1.3


class Line(NamedTuple):
    """`longest` is the width, in ems, past which it is cut short."""

    text: str
    pixels: int
    colour: str = theme.TEXT
    bold: bool = False
    italic: bool = False
    longest: int = 30


@lru_cache(maxsize=64)
def _metrics(pixels: int, bold: bool, italic: bool) -> QFontMetricsF:
    return QFontMetricsF(theme.font(pixels, bold=bold, italic=italic))


@lru_cache(maxsize=8192)
def _fitted(line: Line) -> tuple[str, float]:
    metrics = _metrics(line.pixels, line.bold, line.italic)
    if (width := metrics.horizontalAdvance(line.text)) < line.longest * line.pixels - 1:
        return line.text, width
    text = metrics.elidedText(line.text, Qt.TextElideMode.ElideRight, line.longest * line.pixels)
    return text, metrics.horizontalAdvance(text)


def plate_size(lines: Sequence[Line]) -> tuple[int, int]:
    return _plate_size(tuple(lines))


@lru_cache(maxsize=4096)
def _plate_size(lines: tuple[Line, ...]) -> tuple[int, int]:
    em = lines[0].pixels
    width = max(_fitted(line)[1] for line in lines) + em * 0.8
    return ceil(width), ceil(sum(line.pixels for line in lines) * _LEADING + em * 0.16)


@dataclass(frozen=True)
class Label(Mark):
    """`top` is the middle of its upper edge, in pixels. `of` is the record that it names, if any."""

    cached = True

    lines: tuple[Line, ...]
    top: tuple[float, float]
    of: int = 0
    pale: bool = False
    hidden: bool = False
    about: tuple[float, float] | None = None
    """What it hangs from, in pixels, and so turns about."""

    @property
    def key(self) -> Hashable:
        return self.of

    @property
    def pivot(self) -> QPointF:
        return QPointF((QPointF(*self.about) if self.about else self.box().center()).toPoint())

    def box(self) -> QRectF:
        width, height = plate_size(self.lines)
        return QRectF(round(self.top[0] - width / 2), round(self.top[1]), width, height)

    def bounds(self) -> QRectF:
        return grown(self.box(), 2)

    def contains(self, point: QPointF) -> bool:
        return bool(self.of) and self.box().contains(point)

    def paint(self, painter: QPainter) -> None:
        box, em = self.box(), self.lines[0].pixels
        opacity = 0.72 if self.hidden else 0.88
        painter.setBrush(theme.tint(theme.PAPER if self.pale else theme.WELL, opacity))
        edge = SECRET_INK if self.pale else theme.SECRET
        painter.setPen(pen(edge, 1.4, dashed=True) if self.hidden else Qt.PenStyle.NoPen)
        painter.drawRoundedRect(box, em * 0.35, em * 0.35)
        top = box.top() + em * 0.08
        for line in self.lines:
            painter.setFont(theme.font(line.pixels, bold=line.bold, italic=line.italic))
            painter.setPen(QColor(line.colour))
            row = QRectF(box.left(), top, box.width(), line.pixels * _LEADING)
            painter.drawText(row, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, _fitted(line)[0])
            top = row.bottom()
