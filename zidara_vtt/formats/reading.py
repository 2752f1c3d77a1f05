"""Files, text and JSON as people save them, with whatever is ambiguous refused."""

import json
import re
import zlib
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import isfinite
from pathlib import Path
from typing import Any

import msgspec

from zidara_vtt import limits
from zidara_vtt.errors import FileError, UserError
from zidara_vtt.formats.progress import check

_TOO_DEEP = f"it is nested too deeply, past the limit of {limits.NESTING} levels"
# Of text that is worked on at once, while the windows wait.
AT_ONCE = 1_000_000
_BULKY = 20 * 10**6
_PICTURE = re.compile(rb'"image"\s{0,99}:\s{0,99}"')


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


def from_base64(text: str) -> Iterator[bytes]:
    """In pieces. It may be wrapped, or lack its padding. Raises ValueError if it is damaged."""
    rest = b""
    for start in range(0, len(text), AT_ONCE):
        check()
        packed = rest + text[start : start + AT_ONCE].encode("ascii").translate(None, b" \t\r\n")
        if start + AT_ONCE >= len(text):
            packed += b"=" * (-len(packed) % 4)
        whole = len(packed) - len(packed) % 4
        rest = packed[whole:]
        if whole:
            yield b64decode(packed[:whole], validate=True)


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
        return (len(data) > _BULKY and _round_its_picture(data)) or _parse_bytes(data)
    except _PastLimit as error:
        raise FileError(f"{name} can't be read: {error}.") from None
    except JsonError as error:
        raise FileError(f"{name} is damaged or cut short: {error}.") from None


def _parse_bytes(data: bytes) -> Any:
    if len(data) > limits.JSON_MB * 10**6:
        raise _PastLimit(f"it has more than the limit of {limits.JSON_MB} MB of JSON")
    return parse_json(lenient_text(data))


def _round_its_picture(data: bytes) -> dict[str, Any] | None:
    """Nearly all of a large Universal VTT file is one string, which needn't be counted and copied again."""
    if (key := _PICTURE.search(data)) is None:
        return None
    if (end := data.find(b'"', key.end())) < 0:
        raise JsonError("it ends in the middle of its picture")
    if end - key.end() > len(data) / 2:
        # Any fault is left to the parsing of the whole, which knows its line and column.
        with suppress(JsonError, msgspec.DecodeError, UnicodeDecodeError):
            fields = _parse_bytes(data[: key.end()] + b"\\u0000" + data[end:])
            if isinstance(fields, dict) and fields.get("image") == "\0":
                return fields | {"image": msgspec.json.decode(memoryview(data)[key.end() - 1 : end + 1])}
    return None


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
    check()
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise JsonError(f'it gives "{key[:60]}" twice')
    return fields


def _number(text: str) -> float:
    if not isfinite(number := float(text)):
        raise JsonError(f"it holds {text[:20]}, which is not a number that can be used")
    return number
