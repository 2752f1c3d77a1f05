"""Brings a campaign of an older format up to date: all of it or none, and only once it is backed up."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import msgspec

from zidara_vtt.errors import DamagedError, FileError, UserError
from zidara_vtt.storage.backups import back_up
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.formats import MIGRATIONS, newest_format
from zidara_vtt.storage.store import Store, as_json


def upgraded(record: Any, old_format: int) -> Any:
    return record and reduce(lambda fields, step: step(fields), MIGRATIONS[old_format - 1 :], record)


def migrate(store: Store) -> None:
    """The file's `inspect` must not yet read records, since they are still in the old format."""
    file, old = store.file, store.file.format

    def converted(record: Any) -> Any:
        if new := upgraded(record, old):
            store.decode(as_json(new), f"a record of format {old}")
        return new

    try:
        file.look()
        back_up(file, f"format {old}", file.inspect)
        with file.transaction():
            for row, record in _bodies(file, "records"):
                file.query("UPDATE records SET body = ? WHERE id = ?", as_json(converted(record)), row)
            for row, change in _bodies(file, "changes"):
                change["patches"] = [[converted(side) for side in patch] for patch in change["patches"]]
                file.query("UPDATE changes SET body = ? WHERE id = ?", as_json(change), row)
            file.query(f"PRAGMA user_version = {newest_format()}")
    except DamagedError:
        raise
    except Exception as error:
        cause = error if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        raise FileError(
            f"{file.path} can't be brought from format {old} to {newest_format()}, and is unchanged.\n{cause}"
        ) from error


def _bodies(file: CampaignFile, table: str) -> Iterator[tuple[int, Any]]:
    last = 0
    while rows := file.query(f"SELECT id, body FROM {table} WHERE id > ? ORDER BY id LIMIT 1", last):
        last, body = rows[0]
        yield last, msgspec.json.decode(body)
