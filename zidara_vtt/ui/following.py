"""Keeps a session in step with its file: a disk that fails or comes back, and other programs' changes."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileSystemWatcher, QObject

from zidara_vtt.errors import FileError, ReplacedError, StaleError, UserError
from zidara_vtt.storage.queuing import QueuingFile
from zidara_vtt.table import Table
from zidara_vtt.ui.steps import Steps

if TYPE_CHECKING:
    from zidara_vtt.ui.session import Session


class Follower(QObject):
    """`fault` is why the file can't be used, when not even playing on in memory can answer it."""

    def __init__(self, session: "Session", refresh: Callable[[], None]) -> None:
        super().__init__(session)
        self.fault = ""
        self._session = session
        self._refresh = refresh
        self._watcher = QFileSystemWatcher([str(session.table.path)], self)
        self._watcher.fileChanged.connect(self._file_changed)

    def follow(self) -> None:
        session = self._session
        file, before, fault = session.table.store.file, session.trouble, ""
        try:
            if isinstance(file, QueuingFile):
                file.retry()
            file.look()
            if file.changed_elsewhere():
                raise StaleError(f"{file.path} was changed by another program.")
        except FileError as error:
            fault = self._catch_up(error) if isinstance(error, StaleError) else str(error)
        self.fault = fault
        if session.trouble != before:
            session.saving_changed.emit()
        if not session.trouble and self._watcher.files() != [path := str(session.table.path)]:
            # A watcher lets go of a file that is moved or replaced.
            for watched in self._watcher.files():
                self._watcher.removePath(watched)
            self._watcher.addPath(path)

    def reload(self) -> str:
        """Returns what to tell the GM of it."""
        old = self._session.table
        queuing = isinstance(old.store.file, QueuingFile)
        try:
            table = Table.open(old.path, {old.system.key: old.system}, queuing=queuing)
        except UserError as error:
            return f" {error}"
        # Whoever played on has inspected it.
        table.store.file.known_sound = table.store.file.version.follows(old.store.file.version)
        old.close()
        self._session.table, self._session.steps = table, Steps(table)
        self._refresh()
        return " The window now shows the file as it is."

    def _file_changed(self) -> None:
        # A retry that fails changes the file too, and would set off the next at once.
        if not self._session.table.store.file.trouble:
            self.follow()

    def _catch_up(self, error: StaleError) -> str:
        """Returns why it couldn't."""
        old, outcome = self._session.table, self.reload()
        if self._session.table is old:
            return outcome.strip()
        if isinstance(error, ReplacedError):
            self._session.refused.emit(f"{error}{outcome}", None)
        else:
            self._session.noticed.emit(f"Another program changed the campaign.{outcome}")
        return ""
