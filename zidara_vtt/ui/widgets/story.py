"""Paints lines of the log with their dice, the same way wherever they appear."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from zidara_vtt.render import theme
from zidara_vtt.render.dice import paint_die
from zidara_vtt.views.screens import FaceView, LogLine

# Each tone's colour, and the icon that says the same without colour.
TONES = {
    "plain": (theme.TEXT, ""),
    "good": (theme.GOOD, "check"),
    "bad": (theme.FOE, "triangle-alert"),
    "turn": (theme.GOLD, "flag"),
}
SIDES = {"crew": theme.CREW, "foe": theme.FOE}
_DIE = 26
_DICE_IN_A_ROW = 2
_GUTTER = 24
_PAD = 3


def paint_faces(painter: QPainter, left: float, top: float, side: float, dice: Sequence[FaceView]) -> None:
    for place, die in enumerate(dice):
        box = QRectF(left + place * side, top, side, side)
        paint_die(painter, box, die.sides, SIDES[die.side], face=die.face)


def spoken(line: LogLine) -> str:
    return f"{line.text} (GM only)" if line.secret else line.text


def line_height(line: LogLine, width: int) -> int:
    room = _text_box(line, QRect(0, 0, width, 1 << 16))
    text = QFontMetrics(theme.font(13, bold=line.tone == "turn"))
    height = text.boundingRect(room, Qt.TextFlag.TextWordWrap, line.text).height()
    return max(height, ceil(len(line.dice) / _DICE_IN_A_ROW) * _DIE) + 2 * _PAD


def last_throw(lines: Sequence[LogLine]) -> list[LogLine]:
    """The last run of lines with dice, such as one for each die of a split."""
    latest = dropwhile(lambda line: not line.dice, reversed(lines))
    return list(takewhile(lambda line: line.dice, latest))[::-1]


def cut_to_fit(line: LogLine, width: int, height: int) -> LogLine:
    """It loses the words before its last sentence, which is its outcome. The dice show the numbers."""
    start, _, outcome = line.text.rpartition(". ")
    words, cut = (start or outcome).split(), line
    height = max(height, line_height(replace(line, text=""), width))
    while words and line_height(cut, width) > height:
        words.pop()
        cut = replace(line, text=f"{' '.join(words).rstrip(':,')}… {outcome * bool(start)}".strip())
    return cut


def paint_line(painter: QPainter, box: QRect, line: LogLine) -> None:
    colour, icon = (theme.SECRET, "eye-off") if line.secret else TONES[line.tone]
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if icon:
        theme.paint_icon(painter, icon, QRectF(box.left() + 5, box.top() + _PAD + 1, 14, 14), colour)
    if line.secret:
        painter.setPen(QPen(QColor(colour), 1, Qt.PenStyle.DashLine))
        painter.drawLine(box.left() + 1, box.top() + _PAD, box.left() + 1, box.bottom() - _PAD)
    text = _text_box(line, box)
    for row, first in enumerate(range(0, len(line.dice), _DICE_IN_A_ROW)):
        dice = line.dice[first : first + _DICE_IN_A_ROW]
        paint_faces(painter, text.right() + 4, text.top() + row * _DIE, _DIE, dice)
    painter.setFont(theme.font(13, bold=line.tone == "turn"))
    painter.setPen(QColor(theme.MUTED if line.secret else colour if line.tone == "turn" else theme.TEXT))
    painter.drawText(text, Qt.TextFlag.TextWordWrap, line.text)
    painter.restore()


def _text_box(line: LogLine, box: QRect) -> QRect:
    return box.adjusted(_GUTTER, _PAD, -8 - min(len(line.dice), _DICE_IN_A_ROW) * _DIE, -_PAD)
