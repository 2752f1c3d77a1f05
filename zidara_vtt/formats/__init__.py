"""One module for each map format. Formats are told by content, and any thread may read a map."""

from pathlib import Path

from zidara_vtt.errors import FileError
from zidara_vtt.formats import picture, plain, uvtt
from zidara_vtt.formats.imported import Imported
from zidara_vtt.formats.reading import JsonError, decode_text, parse_json, read_file

__all__ = ["Imported", "read_map", "read_map_bytes"]

_READS = f"It reads pictures ({picture.KINDS}) and Universal VTT (.dd2vtt, .df2vtt, .uvtt)."
_OTHER_KEYS = {
    "a Watabou dungeon": {"rects", "doors"},
    "a donjon dungeon": {"cell_bit", "cells"},
    "a Tiled map": {"orientation", "layers"},
    "a Dungeondraft project": {"header", "world"},
}
_OTHER_STARTS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"SQLite format 3": "a campaign or other database",
}


def read_map(path: Path) -> Imported:
    return read_map_bytes(read_file(path), str(path))


def read_map_bytes(data: bytes, name: str) -> Imported:
    """`name` is the file's name or path. It names the scene, and any error."""
    if not data or data.isspace():
        raise FileError(f"{name} is empty.")
    if picture.is_picture(data):
        return plain.read(data, name)
    head = decode_text(data[:4096], errors="replace")
    if not head.lstrip().startswith("{"):
        raise _unread(name, _kind_of(data, head))
    try:
        fields = parse_json(decode_text(data, errors="replace"))
    except JsonError as error:
        raise FileError(f"{name} is damaged or cut short: {error}.") from None
    if uvtt.is_uvtt(fields):
        return uvtt.read(fields, name)
    raise _unread(name, next((kind for kind, keys in _OTHER_KEYS.items() if keys <= fields.keys()), ""))


def _kind_of(data: bytes, head: str) -> str:
    if "<svg" in head:
        return "an SVG drawing"
    if "<map " in head:
        return "a Tiled map"
    if "\t\t" in head and set(head) <= set("\t\r\nFDLRTBSPU"):
        return "a donjon dungeon"
    return next((kind for start, kind in _OTHER_STARTS.items() if data.startswith(start)), "")


def _unread(name: str, kind: str) -> FileError:
    what = f"{kind}, which is " if kind else ""
    return FileError(f"{name} is {what}not a format that this version reads. {_READS}")
