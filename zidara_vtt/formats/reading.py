"""Files, text and JSON as people save them, with whatever is ambiguous refused."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from zidara_vtt.errors import FileError, UserError

# SQLite holds no value above 1,000 MB.
LARGEST_FILE_MB = 900
LARGEST_XML_MB = 200


class JsonError(UserError):
    """The message is a clause, for the caller to put after the name of the file or line."""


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


def read_file(path: Path) -> bytes:
    with reading(path):
        if path.is_char_device() or path.is_block_device():
            raise FileError(f"{path} is a device, not a file.")
        if path.stat().st_size > LARGEST_FILE_MB * 10**6:
            raise FileError(f"{path} is larger than the limit of {LARGEST_FILE_MB} MB.")
        return path.read_bytes()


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


def inflate(data: bytes, most: int) -> bytes:
    """From zlib or gzip. Raises zlib.error if it is damaged, and OverflowError past `most` bytes."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    result = stream.decompress(data, most + 1)
    if len(result) > most:
        raise OverflowError
    if not stream.eof:
        raise zlib.error("cut short")
    return result


def read_xml(data: bytes, name: str) -> ElementTree.Element:
    """The parser loads no outside entity, and limits how far inner ones may swell."""
    if len(data) > LARGEST_XML_MB * 10**6:
        raise FileError(f"{name} is larger than the limit of {LARGEST_XML_MB} MB for XML.")
    try:
        # Parsed as text, because editors change the encoding and leave its declaration.
        return ElementTree.fromstring(lenient_text(data).lstrip())
    except ElementTree.ParseError as error:
        where = f"line {error.position[0]}, column {error.position[1] + 1}"
        cause = f"it is not valid XML at {where} ({ErrorString(error.code)})"
        raise FileError(f"{name} is damaged or cut short: {cause}.") from None


def read_json(data: bytes, name: str) -> Any:
    try:
        return parse_json(lenient_text(data))
    except JsonError as error:
        raise FileError(f"{name} is damaged or cut short: {error}.") from None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number, parse_constant=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if "\n" in text else f"column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise JsonError(f"it is not valid JSON at {where} ({cause[0].lower()}{cause[1:]})") from None
    except RecursionError:
        raise JsonError("it is nested too deeply") from None
    except ValueError:
        raise JsonError("it holds a number with too many digits") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise JsonError(f'it gives "{key}" twice')
    return fields


def _number(text: str) -> float:
    if not isfinite(number := float(text)):
        raise JsonError(f"it holds {text[:20]}, which is not a number that can be used")
    return number
