"""The files and pictures that are lent to an action which reads or writes a file."""

from dataclasses import dataclass, field
from math import prod
from pathlib import Path
from typing import Any

from zidara_vtt import limits
from zidara_vtt.errors import FileError
from zidara_vtt.formats.picture import PORTRAIT_PX, portrait_from, read_picture
from zidara_vtt.formats.reading import JsonError, decode_text, parse_json, read_file
from zidara_vtt.model.state import Reader
from zidara_vtt.table import Table
from zidara_vtt.writing import replacing


@dataclass(frozen=True)
class Folder:
    table: Table
    path: Path
    _decoded: list[int] = field(default_factory=list, init=False, compare=False)

    @property
    def state(self) -> Reader:
        return self.table.state

    def read_json(self, file: str, largest_mb: int) -> Any:
        path = self.path / file
        try:
            text = decode_text(read_file(path, largest_mb))
            if not text.strip():
                raise FileError(f"{path} is empty.")
            return parse_json(text)
        except UnicodeError:
            raise FileError(f"{path} is not UTF-8 or UTF-16 text.") from None
        except JsonError as error:
            raise FileError(f"{path} can't be read: {error}.") from None

    def write(self, file: str, data: bytes, *, overwrite: bool) -> None:
        """Whole or not at all."""
        path = self.path / file
        try:
            if path.exists() and (not overwrite or path.samefile(self.table.path)):
                raise FileError(f"{path} already exists, and was left as it is.")
            with replacing(path) as scratch:
                scratch.write_bytes(data)
        except (OSError, ValueError) as error:
            raise FileError(f"Can't write {path}: {getattr(error, 'strerror', None) or error}.") from None

    def picture(self, picture: str) -> bytes:
        return self.table.picture(picture)

    def portrait(self, data: bytes, name: str) -> str:
        picture = read_picture(data, name)
        self._decoded.append(prod(picture.size))
        if sum(self._decoded) > limits.PORTRAITS_PIXELS:
            limit = f"the limit of {limits.PORTRAITS_PIXELS // 10**6} million pixels"
            raise FileError(f"{name} takes the portraits past {limit}.")
        # One that is already a portrait keeps its bytes, and so is known again when it comes back.
        fits = picture.size == (PORTRAIT_PX, PORTRAIT_PX)
        return self.table.stage_picture(picture.data if fits else portrait_from(data, name))
