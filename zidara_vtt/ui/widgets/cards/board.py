"""Cards that are only looked at, on a screen that nobody can scroll."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.cards.card import Card, Laid

Spread = list[tuple[QPointF, Laid]]
# A heading and the cards under it. The heading never ends a column.
Section = Sequence[Card]
_GAP = 4
STEP = 0.97
STEPS = 128


def columns(sections: Sequence[Section], size: QSizeF, scale: float, count: int) -> Iterator[Spread]:
    """The cards down as many columns as they need, `count` of which go across `size`."""
    gap = _GAP * scale
    width = (size.width() - gap * (count - 1)) / count
    column: Spread = []
    y = 0.0
    for section in sections:
        laid = [Laid(card, width, scale) for card in section]
        for together in (laid[:2], *([card] for card in laid[2:])):
            if column and y + sum(card.height + gap for card in together) - gap > size.height():
                yield column
                column, y = [], 0
            for card in together:
                column.append((QPointF(0, y), card))
                y += card.height + gap
    yield column


def side_by_side(some: Sequence[Spread]) -> Spread:
    return [
        (at + QPointF(number * (laid.width + _GAP * laid.scale), 0), laid)
        for number, column in enumerate(some)
        for at, laid in column
    ]


def in_columns(sections: Sequence[Section], size: QSizeF, scale: float, count: int) -> Spread | None:
    """None unless everything fits."""
    some: list[Spread] = []
    for column in columns(sections, size, scale, count):
        some.append(column)
        if len(some) > count or any(at.y() + it.height > size.height() or not it.fits for at, it in column):
            return None
    return side_by_side(some)


def largest(most: float, attempt: Callable[[float], Spread | None]) -> Spread:
    """What `attempt` gives at the largest scale, up to `most`, at which it gives anything."""
    if (best := attempt(most)) is not None:
        return best
    fails, step = 0, 8
    while (best := attempt(most * STEP**step)) is None:
        if step >= STEPS:
            return []
        fails, step = step, step * 2
    while step - fails > 1:
        middle = (fails + step) // 2
        if (spread := attempt(most * STEP**middle)) is None:
            fails = middle
        else:
            best, step = spread, middle
    return best


class Board(QWidget):
    """Paints what `arrange` spreads over its size, and asks again only after `rearrange` or a resize."""

    def __init__(self, name: str, arrange: Callable[[QSizeF], Spread]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._arrange = arrange
        self._arranged: tuple[QSizeF, Spread] | None = None

    def rearrange(self) -> None:
        """Only the cards that come out differently are painted again."""
        before, self._arranged = self._arranged, None
        if before is None or not self.isVisible():
            self.update()
            return
        for old, new in zip_longest(before[1], self.spread()):
            if not (old and new and old[0] == new[0] and old[1].looks_like(new[1])):
                for at, laid in filter(None, (old, new)):
                    self.update(_box(at, laid))

    def spread(self) -> Spread:
        size = QSizeF(self.size())
        if self._arranged is None or self._arranged[0] != size:
            self._arranged = size, self._arrange(size)
        return self._arranged[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.WELL))
            for at, laid in self.spread():
                if event.region().intersects(_box(at, laid)):
                    laid.paint(painter, at)


def _box(at: QPointF, laid: Laid) -> QRect:
    return QRectF(at, QSizeF(laid.width, laid.height)).toAlignedRect().adjusted(-4, -4, 4, 4)
