"""Records, pictures and settings in the campaign file."""

from collections.abc import Iterable
from hashlib import sha256
from operator import length_hint
from typing import Any

import msgspec

from zidara_vtt.errors import DamagedError, LimitError, Refusal
from zidara_vtt.model.codec import Codec, plainly
from zidara_vtt.model.records import Record
from zidara_vtt.model.state import Patch
from zidara_vtt.storage import limits
from zidara_vtt.storage.file import CampaignFile

# What decoding a stranger's JSON can raise.
UNREADABLE = (msgspec.DecodeError, TypeError, ValueError, RecursionError)
_TOO_LONG = f"of more than the limit of {limits.RECORD_BYTES // limits.MB} MB"
_MANY_SETTINGS = f"more than the limit of {limits.SETTING_BYTES // limits.MB} MB of settings"


def picture_hash(data: bytes) -> str:
    return sha256(data).hexdigest()


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    """Whatever writes must be called inside the file's transaction."""

    def __init__(self, file: CampaignFile, codec: Codec) -> None:
        self.file = file
        self._codec = codec
        # For each scene written to, at least as many records and bytes as it holds.
        self._sizes: dict[int, tuple[int, int]] = {}

    def records(self, scene: int) -> list[Record]:
        if excess := _excess(*self._measure(scene)):
            raise LimitError(f"{self.file.path} has a scene with {excess}.")
        rows = self.file.query("SELECT id, body FROM records WHERE scene = ?", scene)
        records = [self.decode(body, f"record {record_id}") for record_id, body in rows]
        if any(
            (record.id, record.scene) != (row[0], scene) for record, row in zip(records, rows, strict=True)
        ):
            raise self.file.damaged("a record is filed in the wrong place")
        return records

    def decode(self, body: Any, what: str) -> Record:
        if length_hint(body) > limits.RECORD_BYTES:
            raise LimitError(f"{self.file.path} has {what} {_TOO_LONG}.")
        try:
            return self._codec.decode_record(body)
        except msgspec.DecodeError as error:
            raise self.file.damaged(f"{what} can't be read ({plainly(error)})") from None
        except UNREADABLE:
            raise self.file.damaged(f"{what} can't be read") from None

    def fits(self, patch: Patch) -> bool:
        """Whether the file holds what the patch starts from."""
        if (record := patch.before or patch.after) is None:
            return False
        body = self.file.value("SELECT body FROM records WHERE id = ?", record.id)
        return patch.before == (None if body is None else self.decode(body, f"record {record.id}"))

    def write(self, patches: Iterable[Patch]) -> None:
        """It refuses what `records` would, so that whatever is stored can be opened."""
        grown = set()
        for patch in patches:
            if new := patch.after:
                if len(body := as_json(new)) > limits.RECORD_BYTES:
                    raise Refusal(f"That would make a {new.noun} {_TOO_LONG}.")
                count, size = self._sizes.get(new.scene) or self._measure(new.scene)
                self._sizes[new.scene] = count + 1, size + len(body)
                grown.add(new.scene)
                self.file.query("REPLACE INTO records VALUES (?, ?, ?)", new.id, new.scene, body)
            elif patch.before:
                self.file.query("DELETE FROM records WHERE id = ?", patch.before.id)
        for scene in grown:
            if _excess(*self._sizes[scene]):
                # Measured again at the next write, since this one may yet be rolled back.
                del self._sizes[scene]
                if excess := _excess(*self._measure(scene)):
                    raise Refusal(f"That would make a scene with {excess}.")

    def _measure(self, scene: int) -> tuple[int, int]:
        some = "SELECT length(body) AS size FROM records WHERE scene = ? LIMIT ?"
        sql = f"SELECT count(*), total(size) FROM ({some})"
        count, size = self.file.query(sql, scene, limits.SCENE_RECORDS + 1)[0]
        return count, int(size)

    def has_picture(self, picture: str) -> bool:
        return bool(self.file.query("SELECT 1 FROM pictures WHERE hash = ?", picture))

    def picture(self, picture: str) -> bytes:
        data = self.file.value("SELECT data FROM pictures WHERE hash = ?", picture)
        if not isinstance(data, bytes):
            # The file is not marked, since the asker may hold a name that was never stored.
            raise DamagedError(f"{self.file.path} is damaged: a picture is missing.")
        return data

    def add_picture(self, picture: str, data: bytes) -> None:
        self.file.query("INSERT OR IGNORE INTO pictures VALUES (?, ?)", picture, data)

    def settings(self) -> dict[str, Any]:
        rows = self.file.query("SELECT * FROM settings")
        if sum(length_hint(value) for _, value in rows) > limits.SETTING_BYTES:
            raise LimitError(f"{self.file.path} has {_MANY_SETTINGS}.")
        try:
            settings = {key: msgspec.json.decode(value) for key, value in rows}
        except UNREADABLE:
            raise self.file.damaged("its settings can't be read") from None
        if _depth(settings) > limits.SETTING_DEPTH:
            raise LimitError(f"{self.file.path} has settings nested more than {limits.SETTING_DEPTH} deep.")
        return settings

    def set_setting(self, key: str, value: object) -> None:
        if value is None:
            self.file.query("DELETE FROM settings WHERE key = ?", key)
        else:
            # Half, which leaves room for all the cameras beside one huge action that is half answered.
            if len(text := as_json(value)) > limits.SETTING_BYTES // 2:
                raise Refusal(f"That would make {_MANY_SETTINGS}.")
            self.file.query("REPLACE INTO settings VALUES (?, ?)", key, text)


def _excess(count: int, size: int) -> str:
    if count > limits.SCENE_RECORDS:
        return f"more than the limit of {limits.SCENE_RECORDS:,} things"
    if size > limits.SCENE_BYTES:
        return f"more than the limit of {limits.SCENE_BYTES // limits.MB} MB, not counting its pictures"
    return ""


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while nested := [each for each in level if isinstance(each, dict | list)]:
        level = [part for each in nested for part in (each.values() if isinstance(each, dict) else each)]
        depth += 1
    return depth
