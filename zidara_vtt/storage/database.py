"""SQLite as a campaign needs it: the schema, connections that trust nothing, and errors in plain words."""

import os
import sqlite3
import struct
from collections.abc import Iterator, Sized
from contextlib import contextmanager, suppress
from pathlib import Path

from zidara_vtt.errors import DamagedError, FileError, LimitError, NewerError, UnwritableError
from zidara_vtt.storage import limits

APPLICATION_ID = int.from_bytes(b"ZDRA")
TORN = "part of it has been overwritten or cut off"
TABLES = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL)",
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE records (id INTEGER PRIMARY KEY, scene INTEGER NOT NULL, body TEXT NOT NULL)",
    "CREATE TABLE changes ( id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, visited INTEGER NOT NULL,"
    " live INTEGER NOT NULL, made REAL NOT NULL, label TEXT NOT NULL, body TEXT NOT NULL)",
    "CREATE TABLE events ( id INTEGER PRIMARY KEY, change INTEGER NOT NULL, scene INTEGER NOT NULL,"
    " live INTEGER NOT NULL, public INTEGER NOT NULL, body TEXT NOT NULL)",
    "CREATE TABLE pictures (hash TEXT PRIMARY KEY, data BLOB NOT NULL)",
)
INDEXES = (
    "CREATE INDEX records_by_scene ON records (scene)",
    "CREATE INDEX changes_by_parent ON changes (parent)",
    "CREATE INDEX events_by_change ON events (change)",
    "CREATE INDEX events_by_scene ON events (scene) WHERE live",
    "CREATE INDEX public_events_by_scene ON events (scene) WHERE live AND public",
)
# What SQLite itself adds, for a primary key and for ANALYZE.
_HARMLESS = ("", "CREATE TABLE sqlite_stat1(tbl,idx,stat)")
# The start of any SQLite file, with its journal mode, user_version and application_id.
_HEADER = struct.Struct(">16s3xB40xI4xI")
_WAL = 2
# A journal ends in this only if it names another file, which SQLite would then read and delete.
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_SCHEMA_STEPS = 5_000
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is being written by another program",
    sqlite3.SQLITE_CANTOPEN: "can't be opened, or its folder can't be written to",
    sqlite3.SQLITE_FULL: "can't be saved: the disk is full",
    sqlite3.SQLITE_IOERR: "can't be read or saved: the disk is full or has failed",
    sqlite3.SQLITE_PERM: "can't be saved: it is read-only",
    sqlite3.SQLITE_READONLY: "can't be saved: it is read-only",
}


def connect(path: Path | None, patience: float = 2) -> sqlite3.Connection:
    """To a file that exists, or without a path to memory. A backup may read it from another thread."""
    # mode=rw, or SQLite would create a file that has just vanished.
    uri = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=patience, check_same_thread=False)
    db.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.CHANGE_BYTES)
    db.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, 100_000)
    db.execute("PRAGMA trusted_schema = OFF")
    db.execute("PRAGMA cell_size_check = ON")
    return db


def execute(db: sqlite3.Connection, sql: str, values: tuple[object, ...]) -> sqlite3.Cursor:
    """Only a picture may be longer than a change."""
    if " pictures " not in sql:
        return db.execute(sql, values)
    usual = db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.PICTURE_BYTES)
    try:
        return db.execute(sql, values)
    finally:
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, usual)


def places(values: Sized) -> str:
    """For a list after IN."""
    return ", ".join("?" * len(values))


def check_header(path: Path, newest: int) -> None:
    """Read by hand, because SQLite writes to a database that it opens if a journal lies beside it."""
    if not path.is_file():
        raise FileError(f"{path} is a folder." if path.is_dir() else f"{path} does not exist.")
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if not header:
        raise FileError(f"{path} is empty, so it is not a Zidara VTT campaign.")
    magic, mode, version, application = _HEADER.unpack(header.ljust(_HEADER.size))
    if magic != b"SQLite format 3\0" or application != APPLICATION_ID:
        raise FileError(f"{path} is not a Zidara VTT campaign.")
    if version > newest:
        raise NewerError(
            f"{path} is in format {version}, and this version of Zidara VTT reads format {newest}. "
            "Install a newer version."
        )
    if mode == _WAL:
        raise FileError(
            f"{path} was put in WAL mode by another program. Set its journal_mode back to DELETE there."
        )
    if path.stat().st_size > limits.FILE_BYTES:
        raise LimitError(f"{path} is larger than the limit of {limits.FILE_BYTES // limits.MB:,} MB.")
    with suppress(OSError):
        if (beside := journal_of(path)).is_file():
            with beside.open("rb") as journal:
                journal.seek(-len(_JOURNAL_MAGIC), os.SEEK_END)
                if journal.read() == _JOURNAL_MAGIC:
                    raise FileError(f"{path} has a journal that Zidara VTT did not write. Remove {beside}.")


def check_schema(db: sqlite3.Connection, path: Path) -> None:
    """Triggers, views and computed columns are code, so a file may hold only what we would have made."""
    db.set_progress_handler(lambda: True, _SCHEMA_STEPS)
    try:
        rows = db.execute("SELECT type, name, sql FROM sqlite_master").fetchall()
    finally:
        db.set_progress_handler(None, 0)
    found = {" ".join(str(sql or "").split()): (kind, name) for kind, name, sql in rows}
    for sql, (kind, name) in found.items():
        if sql not in (*TABLES, *INDEXES, *_HARMLESS):
            what = f'{str(kind)[:20]} "{str(name)[:40]}"'
            raise DamagedError(f"{path} is damaged: its {what} was not made by Zidara VTT.")
    if missing := [sql.split()[2] for sql in TABLES if sql not in found]:
        raise DamagedError(f'{path} is damaged: its table "{missing[0]}" is missing.')


def journal_of(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}-journal")


@contextmanager
def explained(path: Path | str) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise FileError(f"{path} already exists, and is never overwritten.") from None
    except OSError as error:
        raise FileError(f"{path}: {os.strerror(error.errno) if error.errno else error}.") from None
    except (sqlite3.Error, UnicodeDecodeError, OverflowError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _CAUSES:
            kind = FileError if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) else UnwritableError
            raise kind(f"{path} {_CAUSES[code]}.") from None
        if code == sqlite3.SQLITE_TOOBIG:
            picture, change = limits.PICTURE_BYTES // limits.MB, limits.CHANGE_BYTES // limits.MB
            most = f"{picture:,} MB for a picture and {change} MB for a change"
            raise LimitError(f"{path} can't hold an item that large: the limit is {most}.") from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedError(f"{path} is damaged: {TORN}.") from None
        if code == sqlite3.SQLITE_INTERRUPT:
            raise DamagedError(f"{path} is damaged: it has tables that Zidara VTT did not make.") from None
        # SQLite quotes the text that it can't decode, which may be megabytes long.
        raise DamagedError(f"{path} is damaged: {' '.join(str(error)[:100].split())}.") from None
