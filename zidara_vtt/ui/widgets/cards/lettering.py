"""Measuring and breaking plain text, remembered because cards are laid out again and again."""

from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from zidara_vtt.render import theme


class Face(NamedTuple):
    size: int
    bold: bool = False
    italic: bool = False

    @property
    def line_height(self) -> float:
        return round(self.size * 1.25)


class Broken(NamedTuple):
    lines: tuple[str, ...]
    cut: bool


@cache
def _font(face: Face) -> QFont:
    return theme.font(face.size, bold=face.bold, italic=face.italic)


@cache
def _metrics(face: Face) -> QFontMetricsF:
    return QFontMetricsF(_font(face))


@lru_cache(maxsize=4096)
def advance(text: str, face: Face) -> float:
    return ceil(max(_metrics(face).horizontalAdvance(line) for line in text.split("\n")))


@lru_cache(maxsize=4096)
def broken(text: str, face: Face, width: int, most: int) -> Broken:
    """In at `most` so many lines, the last elided; 0 allows any number."""
    if "\n" not in text and advance(text, face) <= width:
        return Broken((text,), False)
    lines = [line for paragraph in text.split("\n") for line in _wrapped(paragraph, face, width)]
    if not most or len(lines) <= most:
        return Broken(tuple(line.rstrip() for line in lines), False)
    last = _metrics(face).elidedText("".join(lines[most - 1 :]), Qt.TextElideMode.ElideRight, width)
    return Broken((*lines[: most - 1], last), True)


def _wrapped(paragraph: str, face: Face, width: int) -> list[str]:
    layout = QTextLayout(paragraph, _font(face))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    # Qt counts in UTF-16 units, where Python counts characters.
    units = paragraph.encode("utf-16-le", "replace")
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width, 1))
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace"))
    layout.endLayout()
    return [*lines[:-1], "".join(lines[-1:]) + " "]


def write(
    painter: QPainter, at: QPointF, lines: tuple[str, ...], face: Face, *, struck: bool = False
) -> None:
    """`at` is the top left corner."""
    font = QFont(_font(face))
    font.setStrikeOut(struck)
    painter.setFont(font)
    baseline = (face.line_height + _metrics(face).capHeight()) / 2
    for number, line in enumerate(lines):
        painter.drawText(at + QPointF(0, baseline + number * face.line_height), line)
