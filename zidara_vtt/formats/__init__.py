"""One module for each map format. Formats are told by content, and any thread may read a map."""

from pathlib import Path

from zidara_vtt.formats.imported import Imported
from zidara_vtt.formats.reading import read_file

__all__ = ["Imported", "read_map", "read_map_bytes"]


def read_map(path: Path, page: int | None = None) -> Imported:
    return read_map_bytes(read_file(path), str(path), page)


def read_map_bytes(data: bytes, name: str, page: int | None = None) -> Imported:
    """`name` is the file's name or path. It names the scene, and any error. A `page` counts from 1."""
    # Imported here, since most nights read no map.
    from zidara_vtt.formats.recognising import read_any

    return read_any(data, name, page)
