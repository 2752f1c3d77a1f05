"""macOS tells of a double-clicked file by an event, at the start or later, and not on the command line."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QFileOpenEvent

from zidara_vtt.ui.gm.window import MainWindow


class FileOpener(QObject):
    """Takes the file as if it had been dropped on the window."""

    def __init__(self, app: QCoreApplication, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return False
        path, session = Path(event.file()), self._window.session
        if session is None or session.table.path.resolve() != path.resolve():
            self._window.maps.take_drop([path])
        return True
