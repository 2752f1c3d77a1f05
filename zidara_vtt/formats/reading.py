"""Files, text and JSON as people save them, with whatever is ambiguous refused."""

import json
import zlib
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from pathlib import Path
from typing import Any

from zidara_vtt import limits
from zidara_vtt.errors import FileError, UserError

_TOO_DEEP = f"it is nested too deeply, past the limit of {limits.NESTING} levels"


class JsonError(UserError):
    """The message is a clause, for the caller to put after the name of the file or line."""


class _PastLimit(JsonError):
    pass


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Puts the system's complaints about a file in plain words."""
    try:
        yield
    except FileNotFoundError:
        raise FileError(f"{path} does not exist.") from None
    except (OSError, ValueError) as error:
        if isinstance(error, IsADirectoryError | PermissionError) and path.is_dir():
            raise FileError(f"{path} is a folder.") from None
        raise FileError(f"{path} can't be read: {getattr(error, 'strerror', None) or error}.") from None


def read_file(path: Path, largest_mb: int = limits.FILE_MB) -> bytes:
    with reading(path):
        if path.is_char_device() or path.is_block_device():
            raise FileError(f"{path} is a device, not a file.")
        if path.is_fifo():
            raise FileError(f"{path} is a pipe, not a file.")
        if (size := path.stat().st_size) > largest_mb * 10**6:
            raise FileError(f"{path} is larger than the limit of {largest_mb} MB.")
        # Some of the system's files state no size, and have no end.
        with path.open("rb") as file:
            return file.read(size)


def encoding_of(start: bytes) -> str:
    """UTF-8, or the UTF-16 that Notepad and PowerShell write, with or without a byte order mark."""
    return json.detect_encoding(start[:4])


def decode_text(data: bytes, errors: str = "strict") -> str:
    return data.decode(encoding_of(data), errors)


def lenient_text(data: bytes) -> str:
    """What is not Unicode was most likely saved by an older Windows editor."""
    try:
        return decode_text(data)
    except UnicodeDecodeError:
        return data.decode("cp1252" if encoding_of(data) == "utf-8" else encoding_of(data), "replace")


def from_base64(text: str) -> bytes:
    """It may be wrapped, or lack its padding. Raises ValueError if it is damaged."""
    packed = text.encode("ascii").translate(None, b" \t\r\n")
    return b64decode(packed + b"=" * (-len(packed) % 4), validate=True)


def inflate(data: bytes, most: int) -> bytes:
    """From zlib or gzip. Raises zlib.error if it is damaged, and OverflowError past `most` bytes."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    result = stream.decompress(data, most + 1)
    if len(result) > most:
        raise OverflowError
    if not stream.eof:
        raise zlib.error("cut short")
    return result


def read_json(data: bytes, name: str) -> Any:
    try:
        return parse_json(lenient_text(data))
    except _PastLimit as error:
        raise FileError(f"{name} can't be read: {error}.") from None
    except JsonError as error:
        raise FileError(f"{name} is damaged or cut short: {error}.") from None


def parse_json(text: str) -> Any:
    # Counted first, because a value takes up to a hundred times the room of its text.
    if text.count(",") > limits.JSON_VALUES:
        raise _PastLimit(f"it has more than the limit of {limits.JSON_VALUES:,} values")
    if sum(map(text.count, "[{:")) > limits.JSON_PARTS:
        raise _PastLimit(f"it has more than the limit of {limits.JSON_PARTS:,} lists, objects and keys")
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_float=_number, parse_constant=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if "\n" in text else f"column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise JsonError(f"it is not valid JSON at {where} ({cause[0].lower()}{cause[1:]})") from None
    except RecursionError:
        raise _PastLimit(_TOO_DEEP) from None
    except ValueError:
        raise JsonError("it holds a number with too many digits") from None
    _check_depth(value)
    return value


def _check_depth(value: object) -> None:
    level: list[Any] = [[value]]
    for _ in range(limits.NESTING + 1):
        inside = (part.values() if isinstance(part, dict) else part for part in level)
        if not (level := [each for part in inside for each in part if type(each) in (dict, list)]):
            return
    raise _PastLimit(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise JsonError(f'it gives "{key[:60]}" twice')
    return fields


def _number(text: str) -> float:
    if not isfinite(number := float(text)):
        raise JsonError(f"it holds {text[:20]}, which is not a number that can be used")
    return number
