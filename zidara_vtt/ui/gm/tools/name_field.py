"""A field that opens on the map, to name something where it stands."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

_WIDTH, _PROSE_WIDTH, _PADDING = 190, 440, 44
_LONGEST_NAME, _LONGEST_PROSE = 200, 1000


class NameField(QLineEdit):
    """Enter keeps the name and Esc drops it. Clicking elsewhere keeps whatever was typed."""

    closed = Signal()

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._then: Callable[[str], object] | None = None
        self._prose = False
        self._middle = QPoint()
        self.textEdited.connect(self._fit)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()

    @property
    def is_open(self) -> bool:
        return self._then is not None

    def ask(
        self, what: str, text: str, middle: QPoint, then: Callable[[str], object], *, prose: bool = False
    ) -> None:
        """`prose` may be longer than a name, or empty."""
        self._then, self._prose, self._middle = then, prose, middle
        self.setMaxLength(max(_LONGEST_PROSE, len(text)) if prose else _LONGEST_NAME)
        self.setAccessibleName(what)
        self.setPlaceholderText(what)
        self.setText(text)
        self.selectAll()
        self._fit()
        self.show()
        self.setFocus()

    def _fit(self) -> None:
        """It widens with what is typed, so that all of it stays in sight."""
        needed = self.fontMetrics().horizontalAdvance(self.text()) + _PADDING
        width = max(_PROSE_WIDTH if self._prose else _WIDTH, needed)
        self.resize(min(width, self._canvas.width()), self.sizeHint().height())
        room = self._canvas.size() - self.size()
        corner = self._middle - self.rect().center()
        self.move(max(0, min(corner.x(), room.width())), max(0, min(corner.y(), room.height())))

    def finish(self, *, keep: bool) -> bool:
        """False if it wasn't open."""
        then, self._then = self._then, None
        if then is None:
            return False
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()
        if keep and ((name := " ".join(self.text().split())) or self._prose):
            then(name)
        self.closed.emit()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finish(keep=event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
        # Up and Down would otherwise go on to move the selection.
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
        if event.reason() not in passing and self.isVisible():
            self.finish(keep=self.isModified())
