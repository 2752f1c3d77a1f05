"""Opening, creating and guarding the one SQLite file that holds a campaign."""

import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from zidara_vtt.errors import FileError, StaleError

SUFFIX = ".zidara"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"ZDRA")
# The start of any SQLite file, with its user_version and application_id.
_HEADER = struct.Struct(">16s44xI4xI")
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE records (id INTEGER PRIMARY KEY, scene INTEGER NOT NULL, body TEXT NOT NULL);
CREATE INDEX records_by_scene ON records (scene);
CREATE TABLE changes (
    id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, visited INTEGER NOT NULL, live INTEGER NOT NULL,
    made REAL NOT NULL, label TEXT NOT NULL, body TEXT NOT NULL);
CREATE INDEX changes_by_parent ON changes (parent);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, change INTEGER NOT NULL, scene INTEGER NOT NULL, live INTEGER NOT NULL,
    public INTEGER NOT NULL, body TEXT NOT NULL);
CREATE INDEX events_by_change ON events (change);
CREATE INDEX events_by_scene ON events (scene) WHERE live;
CREATE INDEX public_events_by_scene ON events (scene) WHERE live AND public;
CREATE TABLE pictures (hash TEXT PRIMARY KEY, data BLOB NOT NULL);
INSERT INTO meta VALUES ('revision', 0), ('head', 0), ('next_id', 1);
"""
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is being written by another program",
    sqlite3.SQLITE_CANTOPEN: "can't be opened, or its folder can't be written to",
    sqlite3.SQLITE_FULL: "can't be saved: the disk is full",
    sqlite3.SQLITE_IOERR: "can't be read or saved: the disk reported an error",
    sqlite3.SQLITE_NOTADB: "is not a Zidara VTT campaign",
    sqlite3.SQLITE_READONLY: "can't be saved: it is read-only",
    sqlite3.SQLITE_TOOBIG: "can't hold a picture of more than 1,000 MB",
}


class CampaignFile:
    """Every write is one transaction that first checks that nobody else has touched the file."""

    def __init__(self, connection: sqlite3.Connection, path: Path, identity: tuple[int, int] | None) -> None:
        self.path = path
        self._db = connection
        self._identity = identity
        self._revision = 0

    @classmethod
    def blank(cls, path: Path) -> "CampaignFile":
        """A campaign in memory, which reaches `path` only whole, through `save_new`."""
        connection = sqlite3.connect(":memory:", isolation_level=None)
        connection.executescript(_SCHEMA)
        return cls(connection, path, None)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        with _explained(path):
            if not path.is_file():
                raise FileError(f"{path} is a folder." if path.is_dir() else f"{path} does not exist.")
            _check_header(path)
            # mode=rw, or SQLite would create a file that has just vanished.
            uri = f"{path.absolute().as_uri()}?mode=rw"
            file = cls(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=2), path, _identify(path))
        try:
            file._start()
        except FileError:
            file.close()
            raise
        return file

    def _start(self) -> None:
        self.query("PRAGMA trusted_schema = OFF")
        self.query("PRAGMA synchronous = FULL")
        self._revision = self.counter("revision")
        # SQLite pads a last page that was cut short, and would write on as if it were whole.
        with _explained(self.path):
            if self.path.stat().st_size % self.value("PRAGMA page_size"):
                raise self.damaged("it has been cut short")

    def close(self) -> None:
        self._db.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        with _explained(self.path):
            return self._db.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        rows = self.query(sql, *values)
        return rows[0][0] if rows else None

    def counter(self, key: str) -> int:
        value = self.value("SELECT value FROM meta WHERE key = ?", key)
        if not isinstance(value, int):
            raise self.damaged(f"its {key} is missing")
        return value

    def set_counter(self, key: str, value: int) -> None:
        self.query("UPDATE meta SET value = ? WHERE key = ?", value, key)

    def damaged(self, cause: str) -> FileError:
        return FileError(f"{self.path} is damaged: {cause}.")

    def changed_elsewhere(self) -> bool:
        return self.counter("revision") != self._revision

    @contextmanager
    def transaction(self) -> Iterator[int]:
        """Yields the revision that the file will have."""
        self._check_identity()
        self.query("BEGIN IMMEDIATE")
        try:
            if self.changed_elsewhere():
                raise StaleError(f"{self.path} was changed by another program, so that was not stored.")
            yield self._revision + 1
            self.set_counter("revision", self._revision + 1)
            self.query("COMMIT")
            self._revision += 1
        finally:
            if self._db.in_transaction:
                self._db.rollback()

    def _check_identity(self) -> None:
        if self._identity is None:
            return
        if not self.path.exists():
            raise FileError(f"{self.path} has been moved or deleted, so that was not stored.")
        with _explained(self.path):
            if _identify(self.path) != self._identity:
                raise StaleError(f"{self.path} was replaced by another program, so that was not stored.")

    def save_new(self, path: Path) -> None:
        """Write a copy under a name that nothing has yet."""
        if not path.parent.is_dir():
            raise FileError(f"{path} can't be made: the folder {path.parent} does not exist.")
        scratch = path.with_name(f".{uuid4().hex}.tmp")
        with _explained(path):
            try:
                with closing(sqlite3.connect(scratch)) as copy:
                    self._db.backup(copy)
                # Claim the name first: a rename alone would overwrite.
                path.touch(exist_ok=False)
                scratch.replace(path)
            finally:
                scratch.unlink(missing_ok=True)


def _check_header(path: Path) -> None:
    """Read by hand, because SQLite writes to a database that it opens if a journal lies beside it."""
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if not header:
        raise FileError(f"{path} is empty, so it is not a Zidara VTT campaign.")
    magic, version, application = _HEADER.unpack(header.ljust(_HEADER.size))
    if magic != b"SQLite format 3\0" or application != APPLICATION_ID:
        raise FileError(f"{path} is not a Zidara VTT campaign.")
    if version != FORMAT:
        raise FileError(
            f"{path} is in format {version}, and this version of Zidara VTT reads format {FORMAT}. "
            "Install a newer version."
        )


def _identify(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise FileError(f"{path} already exists, and is never overwritten.") from None
    except OSError as error:
        raise FileError(f"{path}: {os.strerror(error.errno) if error.errno else error}.") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"is damaged: {error}")
        raise FileError(f"{path} {cause}.") from None
