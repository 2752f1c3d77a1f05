"""The Log tab: the story of the scene with its arithmetic."""

from functools import lru_cache

from PySide6.QtCore import QEvent, QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from zidara_vtt.render import theme
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.unexpected import contained
from zidara_vtt.ui.widgets.records import RECORD_ROLE, Index, RecordListModel
from zidara_vtt.ui.widgets.story import line_height, paint_line, spoken
from zidara_vtt.views.screens import LogLine

EMPTY = "Every roll and change in this scene will appear here, with its dice and arithmetic."
# Each new line makes the view measure all the others again.
_height = lru_cache(maxsize=1024)(line_height)


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.viewport().width()
        return QSize(width, _height(index.data(RECORD_ROLE), width) + 4)

    @contained
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line: LogLine = index.data(RECORD_ROLE)
        box = option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.CARD_HOVER))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(theme.MUTED))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        elif index.row() and index.model().index(index.row() - 1, 0).data(RECORD_ROLE).beat != line.beat:
            painter.fillRect(box.x(), box.y(), box.width(), 1, QColor(theme.CARD))
        paint_line(painter, box.adjusted(0, 2, 0, -2), line)


class LogView(QListView):
    """Follows the newest line, unless the GM has scrolled back."""

    moment_asked = Signal(int)
    """The GM wants to see the campaign as this change left it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.lines: RecordListModel[LogLine] = RecordListModel(spoken, parent=self)
        self._session = session
        self._following = True
        self.setAccessibleName("Log")
        self.setModel(self.lines)
        self.setItemDelegate(_LineDelegate(self))
        self.setViewportMargins(8, 4, 0, 4)
        self.setWordWrap(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always on, so that lines keep the width that they were measured for.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.lines.dataChanged.connect(self.scheduleDelayedItemsLayout)
        session.changed.connect(self._refresh)
        self._refresh()
        self._follow()

    def copy(self) -> None:
        """The selected lines, or else all of them."""
        rows = sorted(index.row() for index in self.selectedIndexes()) or range(self.lines.rowCount())
        QApplication.clipboard().setText("\n".join(spoken(self.lines.record(row)) for row in rows))

    def event(self, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # The map's commands have these keys everywhere else.
            event.setAccepted(event.matches(keys.Copy) or event.matches(keys.SelectAll))
            return event.isAccepted()
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.currentIndex().isValid():
            # Qt would start at the oldest line, and scroll there.
            foot = self.indexAt(self.viewport().rect().bottomLeft())
            start = foot if foot.isValid() else self.lines.index(self.lines.rowCount() - 1, 0)
            self.selectionModel().setCurrentIndex(start, QItemSelectionModel.SelectionFlag.NoUpdate)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        line = self.indexAt(event.pos()).data(RECORD_ROLE) or self.currentIndex().data(RECORD_ROLE)
        if line and line not in self._session.unfinished_lines:
            menu.addAction("See this moment in the timeline", lambda: self.moment_asked.emit(line.beat))
        menu.addAction("Copy", self.copy)
        menu.addAction("Select all", self.selectAll)
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.MUTED))
                box = self.viewport().rect().adjusted(24, 0, -24, 0)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, EMPTY)

    def _refresh(self) -> None:
        self.lines.set_records(self._session.gm.log)

    def _follow(self) -> None:
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self, value: int) -> None:
        self._following = value == self.verticalScrollBar().maximum()
