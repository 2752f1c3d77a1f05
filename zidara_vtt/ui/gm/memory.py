"""What the program remembers between runs, outside any campaign."""

import json
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from PySide6.QtCore import QByteArray, QSettings

from zidara_vtt import folders

T = TypeVar("T")
_RECENT = 8


class Memory:
    """A value that is missing or damaged reads as its default. Unless `lasting`, no file is touched."""

    def __init__(self, *, lasting: bool = True) -> None:
        self.lasting = lasting
        path = folders.folder("settings") / "settings.ini"
        self._file = QSettings(str(path), QSettings.Format.IniFormat) if lasting else None
        self._values: dict[str, Any] = {}
        if self._file is not None:
            self._values = {key: self._file.value(key) for key in self._file.allKeys()}

    def get(self, key: str, kind: type[T], default: T) -> T:
        try:
            return msgspec.convert(json.loads(self._values[key]), kind)
        except (KeyError, TypeError, ValueError, msgspec.ValidationError):
            return default

    def set(self, key: str, value: object) -> None:
        text = json.dumps(value)
        if self._values.get(key) != text:
            self._values[key] = text
            if self._file is not None:
                self._file.setValue(key, text)
                self._file.sync()

    def state(self, key: str) -> QByteArray:
        """One of Qt's own saved states. Qt refuses an empty or damaged one."""
        return QByteArray.fromBase64(self.get(key, str, "").encode(errors="replace"))

    def set_state(self, key: str, state: QByteArray) -> None:
        self.set(key, bytes(state.toBase64().data()).decode())

    def recent(self) -> list[Path]:
        return [Path(path) for path in self.get("recent", list[str], [])]

    def add_recent(self, path: Path) -> None:
        others = [other for other in self.recent() if other != path]
        self.set("recent", [str(each) for each in [path, *others][:_RECENT]])
