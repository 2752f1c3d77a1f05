"""Waits for the click on the map that pins a note."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from zidara_vtt.model.actions.notes import EditNote
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.session import Session

_HINT = "Click the map where the note belongs. Enter pins it in the middle of the view, and Esc cancels."


class Pinning(QObject):
    """While `note` is set it takes the left button, Enter and Esc from the map, which still pans."""

    changed = Signal()

    def __init__(self, session: Session, canvas: CanvasWidget) -> None:
        super().__init__(canvas)
        self.note = 0
        self._session = session
        self._canvas = canvas
        session.acting.connect(self.cancel)

    def start(self, note: int) -> None:
        self._canvas.setFocus()
        self.note = note
        for widget in (self._canvas, self._canvas.viewport()):
            widget.installEventFilter(self)
        self._session.noticed.emit(_HINT)
        self.changed.emit()

    def cancel(self) -> None:
        if self.note:
            self.note = 0
            for widget in (self._canvas, self._canvas.viewport()):
                widget.removeEventFilter(self)
            self.changed.emit()

    def _pin(self, spot: QPointF) -> None:
        x, y = self._canvas.to_cells(spot)
        self._session.edit(EditNote(note=self.note, at=(round(x, 2), round(y, 2))))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.LeftButton:
            if event.type() == QEvent.Type.MouseButtonRelease:
                self._pin(event.position())
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._pin(QPointF(self._canvas.viewport().rect().center()))
                return True
            if event.key() == Qt.Key.Key_Escape:
                # As if acting, which also clears the hint. This Esc must not take back an answer in the tray.
                self._session.acting.emit()
                return True
        return False
