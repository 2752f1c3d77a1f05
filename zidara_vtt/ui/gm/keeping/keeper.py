"""Watches over the open campaign's file, and tells the GM whenever it doesn't hold everything."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from zidara_vtt.errors import DamagedError, FileError, ReplacedError, UserError
from zidara_vtt.folders import folder
from zidara_vtt.model.naming import counted
from zidara_vtt.storage.backups import UNSAVED, Backup, backups_of
from zidara_vtt.storage.opening import newest_good_backup
from zidara_vtt.storage.queuing import QueuingFile
from zidara_vtt.storage.version import Version
from zidara_vtt.ui.gm.banner import Offer
from zidara_vtt.ui.gm.jobs import Errand
from zidara_vtt.ui.gm.keeping.backing import Backing
from zidara_vtt.ui.gm.keeping.bar import TroubleBar
from zidara_vtt.ui.session import Session

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.window import MainWindow

# A watcher doesn't see a folder go, or a disk come back.
_TICK_MS = 1000


class Keeper(QObject):
    changed = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.bar = TroubleBar()
        self.backing: Backing | None = None
        self._window = window
        self._session: Session | None = None
        self._closing: tuple[Callable[[], object], Version] | None = None
        self._may_lose = False
        self._looked_for_backup = False
        self._good_backup: Backup | None = None
        self._search = Errand(self, window.banner.warn)
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.tick)

    @property
    def _file(self) -> QueuingFile:
        file = self._session and self._session.table.store.file
        assert isinstance(file, QueuingFile)
        return file

    def follow(self, session: Session) -> None:
        self._session = session
        self.backing = Backing(lambda: self._file, self._backup_failed)
        # A window that only poses for a screenshot leaves nothing behind.
        if not self._window.memory.lasting:
            return
        self._timer.start()
        session.follow_file()
        if not self._file.has_spare:
            self.backing.start()
        path = session.table.path
        if (newest := next(iter(backups_of(path)), None)) and newest.note == UNSAVED:
            self._window.banner.warn(
                f"This file lacks what was played last, which is in a backup of {newest.when}.",
                Offer("Restore it as a new campaign", partial(self._window.files.restore, path, newest)),
            )

    def let_go(self) -> None:
        """Just before the campaign is closed."""
        self._timer.stop()
        self._search.cancel()
        if self.backing:
            self.backing.stop()
        self._session = self.backing = self._closing = self._good_backup = None
        self._may_lose = self._looked_for_backup = False
        self.bar.hide()

    def tick(self) -> None:
        if self._session and self.backing:
            began = monotonic()
            self._session.follow_file()
            # A retry that is slow, and fails, must leave time to play.
            self._timer.setInterval(max(_TICK_MS, round((monotonic() - began) * 10_000)))
            self.backing.tick()
            if self._file.damage:
                self._session.follow_file()
            if self._session.trouble:
                self.changed.emit()

    def back_up_now(self) -> None:
        if self.backing:
            self.backing.start(lambda backup: self._window.banner.notice(f"Backed up as {backup.path}."))

    def move_to(self, path: Path) -> None:
        if self._session is None or self.backing is None:
            return
        self.backing.finish()
        try:
            self._file.move_to(path)
        except UserError as error:
            self._window.banner.warn(str(error))
            return
        self._window.remember(path)
        self.backing.start()
        self._session.follow_file()
        self.changed.emit()
        self._window.banner.notice(f"Everything is saved, and from now on the campaign is {path}.")

    def may_close(self, again: Callable[[], object]) -> bool:
        """If not, the bar asks, and `again` is called if the GM insists."""
        if self._session is None or self.backing is None or self._may_lose:
            return True
        if self._window.memory.lasting:
            self._session.follow_file()
        if not self._file.at_risk:
            return True
        asked_before = self._closing is not None and self._closing[1] == self._file.version
        if self.backing.rescue_now() and asked_before:
            return True
        self._closing = again, self._file.version
        self.changed.emit()
        return False

    def refresh(self) -> str:
        """Brings the bar up to date, and returns what to say instead of "saved", if anything."""
        session = self._session
        if session is None or not session.trouble:
            if session and not self.bar.isHidden():
                self._window.banner.notice(f"Everything is saved again, in {session.table.path}.")
            self.bar.hide()
            self._closing = None
            return "the last change was not stored" if session and session.write_failed else ""
        file = self._file
        if self.bar.isHidden() and self._window.banner.message.startswith("Everything"):
            # It said that everything is saved.
            self._window.banner.clear()
        if self._closing and self._closing[1] != file.version:
            self._closing = None
        cause = session.trouble.replace(str(file.path), file.path.name)
        self.bar.say(f"Not saved: {cause}", *(self._ask_to_close() if self._closing else self._advise()))
        return f"{counted(file.unsaved, 'change')} not saved" if file.unsaved else "not saved"

    def _advise(self) -> tuple[str, list[Offer]]:
        file, files = self._file, self._window.files
        elsewhere = Offer("Save elsewhere…", files.ask_elsewhere)
        if file.trouble is None:
            return "Nothing can be done in it until it is back.", [
                Offer("Restore a backup…", files.ask_restore)
            ]
        if isinstance(file.trouble, ReplacedError):
            advice = "Neither version is overwritten. The window has yours, and you can play on."
            return advice, [elsewhere, Offer("Open the other version", self._open_theirs)]
        if isinstance(file.trouble, DamagedError):
            self._look_for_backup()
            offers = [elsewhere]
            if backup := self._good_backup:
                restore = Offer(
                    f"Restore the backup of {backup.when}", partial(files.restore, file.path, backup)
                )
                # Without a backup from this opening, what is in memory is a copy of the damage.
                offers.insert(1 if file.backup else 0, restore)
            return "Nothing more is written to it. You can play on, in memory.", offers
        return "You can play on. All of it is saved as soon as the file can be written again.", [elsewhere]

    def _ask_to_close(self) -> tuple[str, list[Offer]]:
        if self.backing and self.backing.is_rescued:
            advice, title = "If you close now, what the file lacks is kept only in a backup.", "Close anyway"
        else:
            advice, title = "No backup could be made either, so closing now loses play.", "Close and lose it"
        return advice, [
            Offer("Save elsewhere…", self._window.files.ask_elsewhere),
            Offer(title, self._close_anyway),
            Offer("Play on", self._play_on),
        ]

    def _close_anyway(self) -> None:
        if self._closing:
            self._may_lose = True
            try:
                self._closing[0]()
            finally:
                self._may_lose = False

    def _play_on(self) -> None:
        self._closing = None
        self.changed.emit()

    def _open_theirs(self) -> None:
        again = partial(self._window.open_campaign, self._file.path)
        # The button was the asking. It still stops if ours can't be backed up first.
        self._closing = again, self._file.version
        again()

    def _look_for_backup(self) -> None:
        def found(backup: Backup | None) -> None:
            self._good_backup = backup
            self.changed.emit()

        if not self._looked_for_backup:
            self._looked_for_backup = True
            self._search.start(partial(newest_good_backup, self._file.path, self._window.systems), found)

    def _backup_failed(self, error: FileError) -> None:
        self._window.banner.warn(f"No backup could be made. {error} Backups go to {folder('backups')}.")
