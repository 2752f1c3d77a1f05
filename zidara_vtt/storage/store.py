"""Records, pictures and settings in the campaign file."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import msgspec

from zidara_vtt.model.codec import Codec, plainly
from zidara_vtt.model.records import Record
from zidara_vtt.model.state import Patch
from zidara_vtt.storage.file import CampaignFile


def picture_hash(data: bytes) -> str:
    return sha256(data).hexdigest()


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    """Whatever writes must be called inside the file's transaction."""

    def __init__(self, file: CampaignFile, codec: Codec) -> None:
        self.file = file
        self._codec = codec

    def records(self, scene: int) -> list[Record]:
        rows = self.file.query("SELECT id, body FROM records WHERE scene = ?", scene)
        records = [self.decode(body, f"record {record_id}") for record_id, body in rows]
        if any(
            (record.id, record.scene) != (row[0], scene) for record, row in zip(records, rows, strict=True)
        ):
            raise self.file.damaged("a record is filed in the wrong place")
        return records

    def decode(self, body: Any, what: str) -> Record:
        try:
            return self._codec.decode_record(body)
        except msgspec.DecodeError as error:
            raise self.file.damaged(f"{what} can't be read ({plainly(error)})") from None
        except (TypeError, UnicodeDecodeError):
            raise self.file.damaged(f"{what} can't be read") from None

    def fits(self, patch: Patch) -> bool:
        """Whether the file holds what the patch starts from."""
        if (record := patch.before or patch.after) is None:
            return False
        body = self.file.value("SELECT body FROM records WHERE id = ?", record.id)
        return patch.before == (None if body is None else self.decode(body, f"record {record.id}"))

    def write(self, patches: Iterable[Patch]) -> None:
        for patch in patches:
            if new := patch.after:
                self.file.query("REPLACE INTO records VALUES (?, ?, ?)", new.id, new.scene, as_json(new))
            elif patch.before:
                self.file.query("DELETE FROM records WHERE id = ?", patch.before.id)

    def has_picture(self, picture: str) -> bool:
        return bool(self.file.query("SELECT 1 FROM pictures WHERE hash = ?", picture))

    def picture(self, picture: str) -> bytes:
        data = self.file.value("SELECT data FROM pictures WHERE hash = ?", picture)
        if not isinstance(data, bytes):
            raise self.file.damaged("a picture is missing")
        return data

    def add_picture(self, picture: str, data: bytes) -> None:
        self.file.query("INSERT OR IGNORE INTO pictures VALUES (?, ?)", picture, data)

    def settings(self) -> dict[str, Any]:
        try:
            return {
                key: msgspec.json.decode(value) for key, value in self.file.query("SELECT * FROM settings")
            }
        except (msgspec.DecodeError, TypeError, ValueError):
            raise self.file.damaged("its settings can't be read") from None

    def set_setting(self, key: str, value: object) -> None:
        if value is None:
            self.file.query("DELETE FROM settings WHERE key = ?", key)
        else:
            self.file.query("REPLACE INTO settings VALUES (?, ?)", key, as_json(value))
