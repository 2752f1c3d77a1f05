"""Cards over a list model: their sizes, places and painting. `CardList` adds the gestures."""

from collections.abc import Callable, Hashable, Iterable
from math import ceil
from typing import Any, Generic, NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QListView, QScrollArea, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.unexpected import contained
from zidara_vtt.ui.widgets.cards.card import WHOLE, Card, Laid
from zidara_vtt.ui.widgets.records import Index, R, RecordListModel

GAP = 4
_NARROWEST, _WIDEST = 104, 340


class Spot(NamedTuple):
    """A record's id, and the key of a part of its card."""

    id: Hashable
    key: str = WHOLE


class CardDelegate(QStyledItemDelegate):
    def __init__(self, shelf: "Shelf[Any]") -> None:
        super().__init__(shelf)
        self._shelf = shelf

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if not self._shelf.isVisible():
            return QSize(1, 1)
        laid = self._shelf.laid(self._shelf.records.record(index.row()).id)
        across = self._shelf.strip_height > 0
        return QSize(int(laid.width) + GAP * across, ceil(laid.height) + GAP * (not across))

    @contained
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        shelf = self._shelf
        record_id = shelf.records.record(index.row()).id
        laid, at = shelf.laid(record_id), QPointF(shelf.visualRect(index).topLeft())
        hover = shelf.hover.key if shelf.hover and shelf.hover.id == record_id else None
        laid.paint(painter, at, hover=hover)
        for marked_id, key in shelf.marked:
            if marked_id == record_id:
                laid.ring(painter, at, key, theme.GOLD)
        if shelf.hasFocus() and shelf.spot and shelf.spot.id == record_id:
            laid.ring(painter, at, shelf.spot.key, theme.TEXT, 2.5 if shelf.spot in shelf.marked else 0)


class Shelf(QListView, Generic[R]):
    """As tall as its cards, so that several stack in one scroll area; or, given a `strip_height`, one row
    that is at least so tall."""

    def __init__(self, name: str, records: RecordListModel[R], build: Callable[[R], Card], strip_height: int):
        super().__init__()
        self.records = records
        self.strip_height = strip_height
        self.marked: frozenset[tuple[Hashable, str]] = frozenset()
        self.hover: Spot | None = None
        self.spot: Spot | None = None
        self.read_only = False
        self._build = build
        self._laid: dict[Hashable, tuple[R, Laid]] = {}
        self._sizes: list[tuple[Hashable, float, float]] = []
        records.setParent(self)
        self.setModel(records)
        self.setItemDelegate(CardDelegate(self))
        self.setAccessibleName(name)
        self.setFlow(QListView.Flow.LeftToRight if strip_height else QListView.Flow.TopToBottom)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAutoScroll(False)
        self.setFrameShape(QListView.Shape.NoFrame)
        self.setFixedHeight(strip_height)

    def show_records(self, records: Iterable[R]) -> None:
        wanted = tuple(records)
        if wanted != self.records.records():
            self.records.set_records(wanted)
            self._laid = {record.id: self._laid[record.id] for record in wanted if record.id in self._laid}
            self.arrange()

    def set_strip_height(self, least: int) -> None:
        if least != self.strip_height:
            self.strip_height = least
            self.arrange()

    def set_marked(self, marked: frozenset[tuple[Hashable, str]]) -> None:
        if marked != self.marked:
            self.marked = marked
            self.viewport().update()

    def ids(self) -> list[Hashable]:
        return [record.id for record in self.records.records()]

    def laid(self, record_id: Hashable) -> Laid:
        index = self.records.index_of(record_id)
        if not index.isValid():
            raise KeyError(record_id)
        record, width = self.records.record(index.row()), self._card_width()
        was, laid = self._laid.get(record_id, (None, None))
        if laid is None or was != record or laid.width != width:
            card = laid.card if laid is not None and was == record else self._build(record)
            laid = Laid(card, width)
            if self.read_only:
                laid.still()
            self._laid[record_id] = record, laid
        laid.height = self.height() if self.strip_height else laid.needs + self.room_under(record_id)
        return laid

    def room_under(self, record_id: Hashable) -> int:
        """How much taller than its parts a card is for now."""
        return 0

    def has(self, spot: Spot) -> bool:
        return spot.id in self.ids() and (spot.key == WHOLE or self.laid(spot.id).find(spot.key) is not None)

    def box_of(self, spot: Spot) -> QRect:
        corner = self.visualRect(self.records.index_of(spot.id)).topLeft()
        return self.laid(spot.id).box_of(spot.key).toRect().translated(corner)

    def spot_at(self, point: QPoint) -> Spot | None:
        index = self.indexAt(point)
        if not index.isValid():
            return None
        record_id = self.records.record(index.row()).id
        placed = self.laid(record_id).hit(QPointF(point - self.visualRect(index).topLeft()))
        return Spot(record_id, placed.leaf.key if placed else WHOLE)

    def id_under(self, screen_point: QPoint) -> Hashable | None:
        """None also where the card is scrolled out of sight."""
        point = self.viewport().mapFromGlobal(screen_point)
        spot = self.spot_at(point) if self.viewport().visibleRegion().contains(point) else None
        return spot.id if spot else None

    def reveal(self, spot: Spot, margin: int = 8) -> None:
        if self.strip_height:
            self.scrollTo(self.records.index_of(spot.id))
        inner: QWidget = self
        while (outer := inner.parentWidget()) and not isinstance(outer, QScrollArea):
            if layout := outer.layout():
                layout.activate()
            inner = outer
        if isinstance(outer, QScrollArea) and (page := outer.widget()) and page.isAncestorOf(self):
            # The area would fit its page only at the next turn of the event loop.
            page.resize(page.width(), max(page.height(), page.minimumSizeHint().height()))
            box = self.box_of(spot)
            middle = self.viewport().mapTo(page, box.center())
            outer.ensureVisible(0, middle.y(), 0, box.height() // 2 + margin)

    def arrange(self) -> None:
        # Until it is shown its width is a guess.
        if not self.isVisible():
            return
        if self.strip_height:
            self.setFixedHeight(
                max([self.strip_height, *(ceil(self.laid(each).needs) for each in self.ids())])
            )
        else:
            self.setFixedHeight(sum(ceil(self.laid(each).height) + GAP for each in self.ids()))
        # Laying the list out repaints all of it, where the model's signals repaint only what changed.
        sizes = [(each, (laid := self.laid(each)).width, laid.height) for each in self.ids()]
        if sizes != self._sizes:
            self._sizes = sizes
            self.doItemsLayout()

    def sizeHint(self) -> QSize:
        return QSize(_WIDEST, self.height())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._sizes = []
        self.arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.arrange()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.strip_height:
            bar, turn = self.horizontalScrollBar(), event.angleDelta()
            bar.setValue(bar.value() - (turn.x() or turn.y()))
        else:
            event.ignore()

    def _card_width(self) -> int:
        width = self.viewport().width()
        if not self.strip_height:
            return width
        return max(_NARROWEST, min(width // max(self.records.rowCount(), 1) - GAP, _WIDEST))
