"""The campaign file as the window uses it: when the disk fails, play goes on in memory."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from zidara_vtt.errors import DamagedError, FileError, LimitError, ReplacedError, StaleError, UnwritableError
from zidara_vtt.storage import database, limits
from zidara_vtt.storage.backups import UNSAVED, Backup, back_up, backups_of
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.formats import newest_format
from zidara_vtt.storage.inspection import inspect_pages
from zidara_vtt.storage.trail import Commit, Statement, Trail, repeat
from zidara_vtt.storage.version import Version

_WRITES = ("INSERT", "REPLACE", "UPDATE", "DELETE")
# Reached only if backups keep failing.
_LONGEST_TRAIL = 256 * limits.MB
_BRIEFLY = 0.05
_QUICK_TO_HOLD = 16 * limits.MB
_BACKUPS_TRIED = 3
_BACKUP_PATIENCE_S = 5


class QueuingFile(CampaignFile):
    """While there is `trouble`, the whole campaign is in memory, and `retry` sends the file what it missed.

    It keeps a `trail` of all that was written since the last backup. So even a file that has been unplugged
    or overwritten can be built again. Until the first backup, a small file is also held whole.
    """

    def __init__(self, opened: CampaignFile) -> None:
        super().__init__(opened._db, opened.path, opened._seen)
        self.version, self.inspect = opened.version, opened.inspect
        self.trail = Trail()
        self.backup: tuple[Path, Version] | None = None
        self._statements: list[Statement] | None = None
        self._on_disk = self.version
        self._tried: tuple[object, FileError] | None = None
        self._inspected: object = None
        self._copied: sqlite3.Connection | None = None
        self._backing_up = Lock()
        self._as_opened = self._seen
        self._was_touched = False
        self._held: CampaignFile | None = None
        if self._seen and self._seen.size <= _QUICK_TO_HOLD and (held := self._in_memory(self._db, [])):
            self._held = CampaignFile(held, self.path, None)
            self._held.version = self.version

    @property
    def has_spare(self) -> bool:
        """Whether it is known to have a copy to go on from, should the file be overwritten."""
        return bool(self.backup or self._held)

    @property
    def unsaved(self) -> int:
        """The actions, undos and redos that the file has missed."""
        return sum(commit.is_play for commit in self._since(self._on_disk) or ()) if self.trouble else 0

    @property
    def at_risk(self) -> bool:
        """Whether closing would lose something that only memory holds."""
        if self.trouble is None or self.unsaved:
            return bool(self.unsaved)
        if isinstance(self.trouble, DamagedError):
            # One that was damaged all along is no better in memory.
            return self.backup[1] != self.version if self.backup else self._was_touched
        return not isinstance(self.trouble, UnwritableError)

    def close(self) -> None:
        super().close()
        self._let_go()
        # Or a late `retry` would open it again.
        self.trouble = None

    def query(self, sql: str, *values: object) -> list[Any]:
        try:
            rows = super().query(sql, *values)
        except FileError as error:
            self._divert(error)
            rows = super().query(sql, *values)
        if self._statements is not None and sql.lstrip().startswith(_WRITES):
            self._statements.append((sql, values))
        return rows

    def look(self) -> None:
        try:
            super().look()
        except FileError as error:
            self._divert(error)

    @contextmanager
    def transaction(self) -> Iterator[int]:
        before, statements = self.version, list[Statement]()
        try:
            with super().transaction() as revision:
                self._statements = statements
                yield revision
        finally:
            self._statements = None
        self.trail.add(before, statements)
        if self.trail.size > _LONGEST_TRAIL and len(self.trail) > 1 and not self.trouble:
            self.trail, self.backup = Trail(), None
            self._let_go()

    def _prepare(self) -> None:
        try:
            super()._prepare()
        except DamagedError as error:
            self._divert(error)

    def start_backup(self) -> Callable[[], tuple[Backup, Version]]:
        """The work, for any thread. Its result goes to `backed_up`."""
        self._copied = self._db
        # Reading every record keeps Python from the windows, so it is done only once.
        inspect = inspect_pages if self.known_sound else self.inspect
        note = UNSAVED if self.at_risk else ""

        def work() -> tuple[Backup, Version]:
            with self._backing_up:
                return back_up(self, note, None if note else inspect)

        return work

    def backed_up(self, backup: Backup, version: Version) -> None:
        """The trail need only go on from there."""
        if backup.note or self._since(version) is None:
            return
        self.known_sound |= self._copied is self._db
        self.backup = backup.path, version
        needed = min(version.revision, self._on_disk.revision) if self.trouble else version.revision
        self.trail.drop_before(needed)
        self._let_go()

    def _let_go(self) -> None:
        if self._held:
            self._held.close()
        self._held = None

    def _since(self, version: Version) -> list[Commit] | None:
        return [] if version == self.version else self.trail.since(version)

    # Into memory

    def _divert(self, error: FileError) -> None:
        """Raises the error again unless going on in memory is the answer to it, and can be done."""
        played_on = isinstance(error, StaleError) and not isinstance(error, ReplacedError)
        if self._seen is None or played_on or isinstance(error, LimitError):
            raise error
        begun = self._db.in_transaction or self._statements is not None
        self._roll_back()
        memory = self._from_spare() or self._in_memory(self._db, []) or self._from_shelf()
        if memory is None:
            raise error
        with suppress(FileError):
            self._was_touched = self._sight() != self._as_opened
        self._exchange(memory, None)
        self.trouble, self._on_disk = error, self.version
        if begun:
            memory.execute("BEGIN")
            repeat(memory, self._statements or [])

    def _from_spare(self) -> sqlite3.Connection | None:
        if self._held:
            return self._played_on(self._held)
        return self._from_backup(self.backup[0]) if self.backup else None

    def _from_shelf(self) -> sqlite3.Connection | None:
        """The first backup may be all but made, or the last night's may hold the version that was opened."""
        if self._backing_up.acquire(timeout=_BACKUP_PATIENCE_S):
            self._backing_up.release()
        built = (self._from_backup(backup.path) for backup in backups_of(self.path)[:_BACKUPS_TRIED])
        return next(filter(None, built), None)

    def _from_backup(self, path: Path) -> sqlite3.Connection | None:
        with suppress(FileError), closing(CampaignFile.open(path)) as backup:
            return self._played_on(backup) if backup.format == newest_format() else None
        return None

    def _played_on(self, copy: CampaignFile) -> sqlite3.Connection | None:
        missed = self._since(copy.version)
        return None if missed is None else self._in_memory(copy._db, missed)

    def _in_memory(self, source: sqlite3.Connection, missed: list[Commit]) -> sqlite3.Connection | None:
        def give_up_if_locked(status: int, left: int, pages: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise sqlite3.OperationalError

        memory = database.connect(None)
        with suppress(sqlite3.Error, FileError, MemoryError):
            source.execute("PRAGMA shrink_memory")
            source.backup(memory, progress=give_up_if_locked)
            database.check_schema(memory, self.path)
            for commit in missed:
                repeat(memory, commit.statements)
            if CampaignFile(memory, self.path, None)._stored_version() == self.version:
                return memory
        memory.close()
        return None

    # And back

    def retry(self) -> None:
        """Ends the trouble if it can. A StaleError means that nothing is lost by reading the file again."""
        if self.trouble is None or self.damage:
            self.trouble = self.trouble and self.damage
            return
        try:
            self._catch_up()
        except FileError as error:
            if type(error) is StaleError:
                raise
            self.trouble = error
        else:
            self.trouble = self._tried = None

    def _catch_up(self) -> None:
        seen = self._sight()
        if self._tried and self._tried[0] == seen:
            raise self._tried[1]
        self._check_writable()
        with database.explained(self.path):
            needed = sum(commit.size for commit in self._since(self._on_disk) or ())
            if shutil.disk_usage(self.path.parent).free < needed:
                raise UnwritableError(f"{self.path} can't be saved: the disk is full.")
        try:
            with self._reopened(_BRIEFLY) as fresh:
                self._send(fresh)
                self._take_over(fresh)
        except (DamagedError, ReplacedError) as error:
            # There is no point in reading the same file again.
            self._tried = seen, error
            raise

    def _send(self, fresh: CampaignFile) -> None:
        found = fresh.version
        missed = self._since(found) if found.revision >= self._on_disk.revision else None
        if missed is None:
            if not found.follows(self._on_disk):
                raise ReplacedError(f"{self.path} was replaced with a different version by another program.")
            if self.unsaved:
                raise ReplacedError(f"{self.path} was changed by another program meanwhile.")
            raise StaleError(f"{self.path} was changed by another program.")
        fresh.query("BEGIN IMMEDIATE")
        fresh._expect(fresh._stored_version())
        if fresh._seen != self._inspected:
            self.inspect(fresh)
        self.known_sound = True
        try:
            with database.explained(self.path):
                for commit in missed:
                    repeat(fresh._db, commit.statements)
            fresh.query("COMMIT")
        finally:
            fresh._roll_back()
            fresh._note_own_write()
            self._inspected = fresh._seen

    def move_to(self, path: Path) -> None:
        """Save everything under a new name, and go on there."""
        self.save_new(path)
        fresh = CampaignFile.open(path)
        self._take_over(fresh)
        self.path, self.known_sound = path, False
        self.trouble = self.damage = self._tried = None
