"""Small popups that are typed into: a name, and the searches. Esc or a click elsewhere closes them."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.chips import label

T = TypeVar("T")
_LONGEST_NAME = 200
_WIDTH, _TALLEST = 790, 312


class FieldPopup(QFrame):
    def __init__(self, window: QWidget, title: str, width: int) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self.setAccessibleName(title)
        self.setFixedWidth(width)
        self.field = QLineEdit()
        self.field.setAccessibleName(title)
        self._column = QVBoxLayout(self)
        self._column.addWidget(label(title.upper(), "heading"))
        self._column.addWidget(self.field)
        self.move(window.mapToGlobal(QPoint((window.width() - width) // 2, 76)))

    def pop_up(self) -> None:
        self.show()
        self.field.setFocus()


class NamePopup(FieldPopup):
    def __init__(self, window: QWidget, title: str, name: str, on_name: Callable[[str], object]) -> None:
        super().__init__(window, title, 380)
        self._on_name = on_name
        self.field.setMaxLength(_LONGEST_NAME)
        self.field.setPlaceholderText("Type a name")
        self.field.setText(name)
        self.field.selectAll()
        self.field.returnPressed.connect(self._take)

    def _take(self) -> None:
        if name := " ".join(self.field.text().split()):
            self.close()
            self._on_name(name)


class ListPopup(FieldPopup, Generic[T]):
    """A field over three columns of what matches it. `widths` are those of the first two."""

    def __init__(
        self, window: QWidget, title: str, prompt: str, nothing: str, widths: tuple[int, int]
    ) -> None:
        super().__init__(window, title, _WIDTH)
        self.found: list[T] = []
        self._nothing = nothing
        self._list = QTreeWidget(columnCount=3)
        self._list.setRootIsDecorated(False)
        self._list.setHeaderHidden(True)
        self._list.setAccessibleName("Matches")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for column, width in enumerate(widths):
            self._list.setColumnWidth(column, width)
        self._list.itemClicked.connect(self._take)
        self._column.addWidget(self._list)
        self.field.setPlaceholderText(prompt)
        self.field.textChanged.connect(self._filter)
        self.field.returnPressed.connect(self._take)
        self._filter("")

    def matches(self, query: str) -> list[T]:
        raise NotImplementedError

    def columns(self, found: T) -> list[str]:
        raise NotImplementedError

    def take(self, found: T) -> None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _filter(self, query: str) -> None:
        self.found = self.matches(query)
        self._list.clear()
        for found in self.found:
            row = QTreeWidgetItem(self._list, self.columns(found))
            for column in (1, 2):
                row.setForeground(column, QColor(theme.MUTED))
        if not self.found:
            QTreeWidgetItem(self._list, [self._nothing]).setDisabled(True)
        self._list.setCurrentIndex(self._list.model().index(0, 0))
        self._list.ensurePolished()
        rows = self._list.sizeHintForRow(0) * self._list.topLevelItemCount()
        self._list.setFixedHeight(min(rows + 2 * self._list.frameWidth(), _TALLEST))
        self._column.activate()
        self.adjustSize()

    def _take(self) -> None:
        if self.found:
            found = self.found[max(0, self._list.currentIndex().row())]
            self.close()
            self.take(found)
