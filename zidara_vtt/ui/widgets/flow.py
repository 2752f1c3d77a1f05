"""A layout that wraps like words on a line. Qt ships this only as an example."""

from bisect import bisect_right

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

_Placed = list[tuple[QLayoutItem, QRect]]


class FlowLayout(QLayout):
    """Before it wraps, the widest items give way as far as they can, if that keeps all on one line."""

    def __init__(self, parent: QWidget | None = None, gap: int = 6) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._placed: dict[int, _Placed] = {}
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._placed.clear()

    def invalidate(self) -> None:
        self._placed.clear()
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._placed.clear()
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._place(width)), default=0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, box in self._place(rect.width()):
            item.setGeometry(box.translated(rect.topLeft()))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(0, max((item.sizeHint().height() for item in self._items), default=0))

    def _widths(self, items: list[QLayoutItem], width: int) -> list[int]:
        spans = [(item.minimumSize().width(), item.sizeHint().width()) for item in items]
        room = width - self._gap * (len(items) - 1)

        def capped(cap: int) -> list[int]:
            return [max(least, min(whole, cap)) for least, whole in spans]

        if sum(whole := capped(width)) <= room:
            return whole
        too_wide = bisect_right(range(max(width, 0) + 1), room, key=lambda cap: sum(capped(cap)))
        return capped(too_wide - 1 if too_wide else width)

    def _place(self, width: int) -> _Placed:
        # Qt asks a dozen times over.
        if width not in self._placed:
            self._placed[width] = self._wrapped(width)
        return self._placed[width]

    def _wrapped(self, width: int) -> _Placed:
        lines: list[_Placed] = [[]]
        x = 0
        items = [item for item in self._items if not item.isEmpty()]
        for item, wide in zip(items, self._widths(items, width), strict=True):
            size = QSize(min(wide, max(width, 1)), item.sizeHint().height())
            if x and x + size.width() > width:
                lines.append([])
                x = 0
            lines[-1].append((item, QRect(x, 0, size.width(), size.height())))
            x += size.width() + self._gap
        placed: _Placed = []
        y = 0
        for line in lines:
            height = max((box.height() for _, box in line), default=0)
            placed += [(item, box.translated(0, y + (height - box.height()) // 2)) for item, box in line]
            y += height + self._gap
        return placed


def clear(layout: QLayout) -> None:
    """Remove every widget, safely even from inside one's own click."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
