"""When an open campaign is backed up. The copying is done in a thread."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from math import inf
from time import monotonic

from zidara_vtt.errors import DamagedError, FileError
from zidara_vtt.formats.progress import Progress
from zidara_vtt.storage import limits
from zidara_vtt.storage.backups import Backup
from zidara_vtt.storage.file import Stopped
from zidara_vtt.storage.queuing import QueuingFile
from zidara_vtt.storage.version import Version
from zidara_vtt.ui.gm.jobs import begin

EVERY_S = 10 * 60
# After an import, or another program's change.
_SOON_S = 60
_LONG_TRAIL = 8 * limits.MB
_QUICK_TO_COPY = 100 * limits.MB
_Made = tuple[Backup, Version]


class Backing:
    """`rescue` is the backup that holds what the file has missed, and the version that it holds."""

    def __init__(self, file: Callable[[], QueuingFile], failed: Callable[[FileError], object]) -> None:
        self.rescue: _Made | None = None
        self._file = file
        self._failed = failed
        self._running: tuple[Future[_Made], QueuingFile] | None = None
        self._waiting: Callable[[Backup], object] | None = None
        self._started = self._ended = -inf
        self._failing = False

    @property
    def busy(self) -> bool:
        return self._running is not None

    @property
    def is_rescued(self) -> bool:
        return self.rescue is not None and self.rescue[1] == self._file().version

    def tick(self) -> None:
        if self._running and self._running[0].done():
            self.finish()
        if self.rescue and not self._file().trouble:
            self._keep_rescue(None)
        if not self._running and self._is_due():
            self.start()

    def start(self, then: Callable[[Backup], object] | None = None) -> None:
        """If one is under way it serves, since it takes in what is played meanwhile."""
        self._waiting = then or self._waiting
        if not self._running:
            file, self._started = self._file(), monotonic()
            self._running = begin(file.start_backup(), Progress()), file

    def finish(self) -> None:
        """Waits for the one under way."""
        if self._running is None:
            return
        (future, file), self._running = self._running, None
        waiting, self._waiting = self._waiting, None
        try:
            backup, version = future.result()
        except Stopped:
            self._started, self._waiting = -inf, waiting
            return
        except FileError as error:
            if isinstance(error, DamagedError):
                file.damage = error
            elif waiting or not (self._failing or file.trouble):
                self._failed(error)
            self._failing = True
            return
        finally:
            self._ended = monotonic()
        self._failing = False
        file.backed_up(backup, version)
        if backup.note:
            self._keep_rescue((backup, version))
        if waiting:
            waiting(backup)

    def rescue_now(self) -> bool:
        self.finish()
        if not self.is_rescued:
            self.start()
            self.finish()
        return self.is_rescued

    def stop(self) -> None:
        """The night's last state is backed up too, if that is quick."""
        file = self._file()
        if not file.trouble:
            self._keep_rescue(None)
        elif file.at_risk and not self._failing:
            self.rescue_now()
        with suppress(OSError):
            if file.backup and not file.trouble and file.path.stat().st_size < _QUICK_TO_COPY:
                self.finish()
                if file.backup[1] != file.version:
                    self.start()
                    self.finish()

    def _keep_rescue(self, rescue: _Made | None) -> None:
        old, self.rescue = self.rescue, rescue
        if old:
            with suppress(OSError):
                old[0].path.unlink()

    def _is_due(self) -> bool:
        file, now = self._file(), monotonic()
        if self._started == -inf:
            return True
        if file.at_risk:
            # As often as takes a fifth of the time.
            rest = 10 if self._failing else 4 * (self._ended - self._started - 1)
            return not self.is_rescued and now - self._ended >= rest
        if file.trouble or file.damage or (file.backup and file.backup[1] == file.version):
            return False
        urgent = file.backup is None or file.trail.size > _LONG_TRAIL
        return now - self._ended >= (_SOON_S if urgent and not self._failing else EVERY_S)
