"""Cards that are only looked at, on a screen that nobody can scroll, or on paper."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPaintEvent, QPdfWriter
from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import FileError
from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.cards.card import PAPER_INKS, Card, Laid

Spread = list[tuple[QPointF, Laid]]
# A heading and the cards under it. The heading never ends a column.
Section = Sequence[Card]
_GAP = 4
_STEP = 0.97
_STEPS = 128
_LARGEST_PRINT, _SMALLEST_PRINT = 1.1, 0.85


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


def _side_by_side(some: Sequence[Spread]) -> Spread:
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
    return _side_by_side(some)


def largest(most: float, attempt: Callable[[float], Spread | None]) -> Spread:
    """What `attempt` gives at the largest scale, up to `most`, at which it gives anything."""
    if (best := attempt(most)) is not None:
        return best
    fails, step = 0, 8
    while (best := attempt(most * _STEP**step)) is None:
        if step >= _STEPS:
            return []
        fails, step = step, step * 2
    while step - fails > 1:
        middle = (fails + step) // 2
        if (spread := attempt(most * _STEP**middle)) is None:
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


def _pages(sections: Sequence[Section], size: QSizeF) -> list[Spread]:
    """One page if that can be read. Otherwise several, shrunk only for a card too tall for its column."""
    page = largest(_LARGEST_PRINT, lambda scale: in_columns(sections, size, scale, 2))
    if page and page[0][1].scale >= _SMALLEST_PRINT:
        return [page]
    for step in range(0, _STEPS, 4):
        some = list(columns(sections, size, _STEP**step, 2))
        if all(at.y() + laid.height <= size.height() for column in some for at, laid in column):
            break
    return [_side_by_side(some[first : first + 2]) for first in range(0, len(some), 2)]


def write_pdf(path: Path, title: str, sections: Sequence[Section]) -> None:
    """In two columns on A4, in ink."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(14, 14, 14, 14), QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        for number, page in enumerate(_pages(sections, QSizeF(writer.width(), writer.height()))):
            if number:
                writer.newPage()
            for at, laid in page:
                laid.paint(painter, at, PAPER_INKS)
    try:
        path.write_bytes(bytes(buffer.data().data()))
    except OSError as error:
        raise FileError(f"Can't write {path}: {error.strerror}.") from None
