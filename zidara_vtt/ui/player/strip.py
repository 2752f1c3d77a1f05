"""The strip under the players' map: the roll that is awaited, and the latest results."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.story import TONES, paint_faces
from zidara_vtt.views.screens import FaceView, LogLine

# Lengths are for a screen of 1920 × 1080.
_HEIGHT = 108
_SMALL_DIE, _LEAST_DIE = 46, 30
_GAP = 12
_FALL_WIDTH = 270
_TIE = "\N{NO-BREAK SPACE}"
_TEXT_SIZES = (30, 27, 24, 21, 18)
_WORKING = re.compile(r" \([^()]*[0-9][^()]*\)")
_FALL = re.compile(r" (is defeated|is down|is taken out|is won|is lost|dies)\.| Blazes:")
_WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Moment:
    """A roll with what came of it, or an action that had no roll. `briefer` are for want of room, and
    `falls` is the least that is worth saying. `paired` was thrown with the next, as in a split."""

    text: str
    dice: tuple[FaceView, ...]
    colour: str
    icon: str
    coming: bool = False
    briefer: tuple[str, ...] = ()
    falls: str = ""
    paired: bool = False


def moments(log: Sequence[LogLine], rolling: str, odds: str = "") -> list[Moment]:
    """Newest first."""
    groups: list[list[LogLine]] = []
    for line in _summed_up(log):
        rolls_again = bool(groups and line.dice and any(told.dice for told in groups[-1]))
        if not groups or rolls_again or line.summary or line.beat != groups[-1][0].beat:
            groups.append([])
        groups[-1].append(line)
    # A line breaks only between one chance and the next.
    whole = re.sub(r"(?<=%) [^·]*", lambda chance: chance[0].rstrip().replace(" ", _TIE), odds).replace(
        "·", f"{_TIE}·"
    )
    coming = "\n".join(filter(None, [rolling and f"Rolling: {rolling}", whole]))
    awaited = [Moment(coming, (), theme.GOLD, "dices", coming=True)] if coming else []
    told = [_moment(lines) for lines in groups]
    for place, (lines, after) in enumerate(pairwise(groups)):
        if lines[-1].dice and after[0].dice and lines[-1].beat == after[0].beat:
            told[place] = replace(told[place], paired=True)
    return awaited + told[::-1]


def _summed_up(log: Sequence[LogLine]) -> list[LogLine]:
    """Without what a summary stands for: all of its beat from the first roll on."""
    kept: list[LogLine] = []
    for line in log:
        if line.summary:
            rolls = (place for place, told in enumerate(kept) if told.beat == line.beat and told.dice)
            del kept[next(rolls, len(kept)) :]
        kept.append(line)
    return kept


def _moment(lines: list[LogLine]) -> Moment:
    if lines[0].summary:
        return Moment(" ".join(line.text for line in lines), (), theme.GOLD, "dices")
    by_weight = sorted(lines, key=lambda line: (line.tone == "plain", not line.dice))
    dice = tuple(die for line in lines for die in line.dice)
    told = " ".join(line.text for line in lines)
    falls = " ".join(line.text for line in lines if _FALL.search(line.text))
    return Moment(told, dice, *TONES[by_weight[0].tone], briefer=tuple(_briefer(lines)), falls=falls)


def _briefer(lines: list[LogLine]) -> Iterator[str]:
    """The arithmetic goes first, then whole lines. A fall stays longest, then the first good or bad news."""
    by_news = sorted(
        lines,
        key=lambda line: (not _FALL.search(line.text), line.tone not in ("good", "bad"), bool(line.dice)),
    )
    for count in range(len(lines), 0, -1):
        kept = {line.id for line in by_news[:count]}
        yield _WORKING.sub("", " ".join(line.text for line in lines if line.id in kept))


class RollStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Latest rolls")
        self.moments: list[Moment] = []
        self.set_scale(1.0)

    def set_scale(self, scale: float) -> None:
        self._scale = scale
        self.setFixedHeight(round(_HEIGHT * scale))

    def show_log(self, log: Sequence[LogLine], rolling: str, odds: str = "") -> None:
        latest = moments(log, rolling, odds)
        if odds and not rolling:
            # The tray offers the next roll at once, and the result of the last must stay the larger.
            latest[:2] = reversed(latest[:2])
        latest = latest[:2]
        if latest != self.moments:
            self.moments = latest
            self.setAccessibleDescription(latest[0].text if latest else "")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.BLACK))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._scale, self._scale)
            room = QRectF(_GAP, 4, self.width() / self._scale - 2 * _GAP, _HEIGHT - 4 - _GAP)
            long = any(len(newest.text) + 12 * len(newest.dice) >= 130 for newest in self.moments[:1])
            long = long and not any(moment.coming or moment.paired for moment in self.moments[1:])
            # A long telling takes the strip before it takes smaller letters, but leaves a fall or the dice.
            for before in (moment for moment in self.moments[1:] if moment.falls or moment.dice or not long):
                narrow = _FALL_WIDTH if before.falls else 76 + _SMALL_DIE * min(len(before.dice), 6) + _GAP
                split = room.width() - narrow if long else room.width() * 0.6
                painter.setOpacity(1 if before.coming else 0.7)
                dice = () if before.falls else before.dice
                shown = replace(before, text=before.falls, dice=dice, briefer=()) if long else before
                _paint(painter, room.adjusted(split + _GAP, 0, 0, 0), shown, newest=False)
                painter.setOpacity(1)
                room.setWidth(split)
            if self.moments:
                _paint(painter, room, self.moments[0], newest=True)


def _paint(painter: QPainter, box: QRectF, moment: Moment, *, newest: bool) -> None:
    painter.setPen(QPen(QColor(moment.colour if newest and moment.icon else theme.CARD), 2))
    painter.setBrush(QColor(theme.WINDOW if newest else theme.WELL))
    painter.drawRoundedRect(box, 10, 10)
    box = box.adjusted(16, 4, -16, -4)
    if moment.icon:
        side = 40 if newest else 28
        place = QRectF(box.left(), box.center().y() - side / 2, side, side)
        theme.paint_icon(painter, moment.icon, place, moment.colour)
        box.setLeft(place.right() + _GAP)
    if moment.dice:
        side_of_die = min(
            76 if newest else _SMALL_DIE, box.width() * (0.4 if moment.text else 1) / len(moment.dice)
        )
        # In the small card, dice too many to read leave their room to the words.
        if newest or not moment.text or side_of_die >= _LEAST_DIE:
            paint_faces(painter, box.left(), box.center().y() - side_of_die / 2, side_of_die, moment.dice)
            box.setLeft(box.left() + side_of_die * len(moment.dice) + _GAP)
    painter.setPen(QColor(theme.GOLD if moment.coming and not newest else theme.TEXT))
    sizes = _TEXT_SIZES if newest else _TEXT_SIZES[1:] if moment.coming else _TEXT_SIZES[-2:]
    _paint_fitted(painter, box, (moment.text, *moment.briefer), sizes, bold=newest)


def _paint_fitted(
    painter: QPainter, box: QRectF, tellings: Sequence[str], sizes: Sequence[int], *, bold: bool
) -> None:
    """The first telling that fits, in the largest size that it can have; failing that, the last without its
    middle, since the outcome is at the end."""

    def fits(words: str) -> bool:
        return QFontMetricsF(painter.font()).boundingRect(box, _WRAPPED, words).height() <= box.height()

    for text, size in product(tellings, sizes):
        painter.setFont(theme.font(size, bold=bold))
        if fits(text):
            break
    whole, half = text, len(text) // 2
    while half > 10 and not fits(text):
        half = half * 9 // 10
        text = f"{whole[:half].rsplit(' ', 1)[0]} … {whole[-half:].split(' ', 1)[-1]}"
    painter.drawText(box, _WRAPPED, text)
