"""Opening, creating and guarding the one SQLite file that holds a campaign."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from operator import length_hint
from pathlib import Path
from threading import Event, Lock
from typing import Any, NamedTuple, Self

from zidara_vtt.errors import DamagedError, FileError, LimitError, ReplacedError, StaleError, UnwritableError
from zidara_vtt.storage import database, limits
from zidara_vtt.storage.database import explained
from zidara_vtt.storage.formats import newest_format
from zidara_vtt.storage.version import Version
from zidara_vtt.writing import never_replacing

SUFFIX = ".zidara"
FORMAT = newest_format()
_PAGES_AT_ONCE = 256
_ROW_OVERHEAD = 100
_QUICK_TO_INSPECT = 32 * limits.MB


class Stopped(Exception):
    """A copy was given up, because its file is being closed or exchanged."""


class _Sight(NamedTuple):
    device: int
    inode: int
    size: int
    written: int


class CampaignFile:
    """Every write is one transaction that first checks that nobody else has touched the file.

    `inspect` raises if a file is damaged. It runs before the first write, unless the file is `known_sound`.
    """

    def __init__(self, connection: sqlite3.Connection, path: Path, seen: _Sight | None) -> None:
        self.path = path
        self.version = Version(0, "")
        self.inspect: Callable[[CampaignFile], object] = lambda file: None
        self.known_sound = False
        self.damage: DamagedError | None = None
        self.trouble: FileError | None = None
        """Why play is going on in memory, which only a `QueuingFile` allows."""
        self._db = connection
        self._seen = seen
        self._writer = os.urandom(5).hex()
        self._copying = Lock()
        self._stop = Event()

    @classmethod
    def blank(cls, path: Path) -> Self:
        """A campaign in memory, which reaches `path` only whole, through `save_new`."""
        connection = database.connect(None)
        connection.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {newest_format()}")
        for sql in (*database.TABLES, *database.INDEXES):
            connection.execute(sql)
        connection.execute("INSERT INTO meta VALUES ('revision', 0), ('head', 0), ('next_id', 1)")
        return cls(connection, path, None)

    @classmethod
    def open(cls, path: Path, patience: float = 2) -> Self:
        """`patience` is the seconds to wait for another program's write."""
        with explained(path):
            database.check_header(path, newest_format())
            seen = _sight(path)
            connection = database.connect(path, patience)
        file = cls(connection, path, seen)
        try:
            file._start()
        except BaseException:
            file.close()
            raise
        return file

    def _start(self) -> None:
        with explained(self.path):
            self._db.execute("BEGIN")
            database.check_schema(self._db, self.path)
            # SQLite pads a last page that was cut short, and would write on as if it were whole.
            if self.path.stat().st_size % self.value("PRAGMA page_size"):
                raise self.damaged("it has been cut short")
            if self.format < 1:
                raise self.damaged("it doesn't say which format it is in")
            self.version = self._stored_version()
            self._db.execute("COMMIT")
        self.query("PRAGMA synchronous = FULL")
        self.query("PRAGMA cache_size = -2000")

    def close(self) -> None:
        self._exchange(self._db, None)

    def _exchange(self, connection: sqlite3.Connection, seen: _Sight | None) -> None:
        self._stop.set()
        with self._copying:
            self._db.close()
            self._db, self._seen = connection, seen
            self._stop.clear()

    # Reading

    @property
    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def query(self, sql: str, *values: object) -> list[Any]:
        rows, size = [], 0
        with explained(self.path), closing(database.execute(self._db, sql, values)) as cursor:
            for row in cursor:
                rows.append(row)
                size += sum(map(length_hint, row), _ROW_OVERHEAD)
                if size > limits.ANSWER_BYTES and len(rows) > 1:
                    most = limits.ANSWER_BYTES // limits.MB
                    raise LimitError(f"{self.path} has a list that is longer than the limit of {most} MB.")
        return rows

    def each(self, sql: str, *values: object) -> Iterator[Any]:
        """Rows one at a time, for what needn't be in memory all at once."""
        with explained(self.path), closing(self._db.execute(sql, values)) as cursor:
            yield from cursor

    def value(self, sql: str, *values: object) -> Any:
        rows = self.query(sql, *values)
        return rows[0][0] if rows else None

    def counter(self, key: str) -> int:
        value = self.value("SELECT value FROM meta WHERE key = ?", key)
        if not isinstance(value, int) or not 0 <= value < limits.ID:
            raise self.damaged(f"its {key} is missing")
        return value

    def damaged(self, cause: str) -> DamagedError:
        """The error to raise. From now on the file is not written to."""
        self.damage = DamagedError(f"{self.path} is damaged: {cause}.")
        return self.damage

    def _stored_version(self) -> Version:
        writers = self.value("SELECT substr(value, 1, 1000) FROM meta WHERE key = 'writers'")
        return Version(self.counter("revision"), str(writers or ""))

    # Writing

    def set_counter(self, key: str, value: int) -> None:
        self.query("UPDATE meta SET value = ? WHERE key = ?", value, key)

    def changed_elsewhere(self) -> bool:
        return self._stored_version() != self.version

    def look(self) -> None:
        """Raises unless the file is still there, ours and writable. While it is, this costs two `stat`s."""
        if self._seen is None:
            return
        if (seen := self._sight()) != self._seen:
            # Afresh, because SQLite trusts its cache of a file that has been overwritten in place.
            with self._reopened() as fresh:
                self._expect(fresh.version)
                # Some disks are slow to settle on a time, and a large file is slow to inspect.
                self.known_sound &= seen[:3] == self._seen[:3] and seen.size > _QUICK_TO_INSPECT
                self._take_over(fresh)
        if self.damage:
            raise self.damage
        self._check_writable()

    @contextmanager
    def transaction(self) -> Iterator[int]:
        """Yields the revision that the file will have."""
        self._prepare()
        self.query("BEGIN IMMEDIATE")
        try:
            self._expect(self._stored_version())
            after = self.version.written_by(self._writer)
            yield after.revision
            self.query(
                "REPLACE INTO meta VALUES ('revision', ?), ('writers', ?)", after.revision, after.writers
            )
            self.query("COMMIT")
            self.version = after
        finally:
            self._roll_back()
            self._note_own_write()

    def _prepare(self) -> None:
        self.look()
        if self._seen is not None and not self.known_sound:
            self.inspect(self)
            self.known_sound = True

    def _roll_back(self) -> None:
        # If even this fails, the journal does it at the next opening.
        with suppress(sqlite3.Error):
            self._db.rollback()

    def _note_own_write(self) -> None:
        with suppress(OSError):
            if self._seen and (seen := _sight(self.path))[:2] == self._seen[:2]:
                self._seen = seen

    def _expect(self, found: Version) -> None:
        if found.follows(self.version):
            raise StaleError(f"{self.path} was changed by another program, so that was not stored.")
        if found != self.version:
            raise ReplacedError(f"{self.path} was replaced with a different version by another program.")

    def _sight(self) -> _Sight:
        with explained(self.path):
            try:
                return _sight(self.path)
            except (FileNotFoundError, NotADirectoryError):
                what = "has been" if self.path.parent.is_dir() else "is in a folder that has been unplugged,"
                raise FileError(f"{self.path} {what} moved or deleted.") from None

    def _check_writable(self) -> None:
        # The journal is made beside the file. The mode is read too, since `access` lets root do anything.
        folder = self.path.resolve().parent if self.path.is_symlink() else self.path.parent
        with explained(self.path):
            for what, path in (("it", self.path), ("its folder", folder)):
                marked = os.name == "posix" and not path.stat().st_mode & 0o222
                if marked or not os.access(path, os.W_OK):
                    raise UnwritableError(f"{self.path} can't be saved: {what} is read-only.")

    @contextmanager
    def _reopened(self, patience: float = 2) -> Iterator["CampaignFile"]:
        fresh = CampaignFile.open(self.path, patience)
        try:
            yield fresh
        finally:
            if fresh._db is not self._db:
                fresh.close()

    def _take_over(self, fresh: "CampaignFile") -> None:
        fresh.query("PRAGMA busy_timeout = 2000")
        self._exchange(fresh._db, fresh._seen)

    # Copying

    def copy_to(self, scratch: Path) -> None:
        """Safe in another thread. It goes a little at a time, and takes in what is played meanwhile."""
        with closing(sqlite3.connect(scratch)) as copy:
            # The last step would otherwise hold up play until the disk had the whole copy.
            copy.execute("PRAGMA synchronous = OFF")
            copy.execute("PRAGMA journal_mode = OFF")
            self._copy(copy)

    @contextmanager
    def apart(self) -> Iterator["CampaignFile"]:
        """For another thread to read, without ever seeing half an action."""
        in_memory = self._seen is None
        with explained(self.path), closing(database.connect(None if in_memory else self.path)) as connection:
            if in_memory:
                self._copy(connection)
            database.check_schema(connection, self.path)
            yield CampaignFile(connection, self.path, None)

    def _copy(self, copy: sqlite3.Connection) -> None:
        def go_on(status: int, left: int, pages: int) -> None:
            if self._stop.is_set():
                raise Stopped

        with self._copying:
            try:
                self._db.backup(copy, pages=_PAGES_AT_ONCE, progress=go_on, sleep=0.01)
            except sqlite3.ProgrammingError:
                raise Stopped from None

    def save_new(self, path: Path) -> None:
        """Write a copy under a name that nothing has yet."""
        if not path.parent.is_dir():
            raise FileError(f"{path} can't be made: the folder {path.parent} does not exist.")
        with explained(path), never_replacing(path) as scratch:
            self.copy_to(scratch)
            if not path.exists() and (journal := database.journal_of(path)).exists():
                # It is that of an earlier file of this name, and SQLite would roll it into ours.
                journal.replace(f"{journal}.old")


def _sight(path: Path) -> _Sight:
    status = path.stat()
    return _Sight(status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns)
