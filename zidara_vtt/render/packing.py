"""Keeps a large picture as a tiled TIFF in the cache folder, from which any part is quick to decode."""

import mmap
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import pyvips

from zidara_vtt.folders import folder

BLOCK = 256
Packed = bytes | mmap.mmap
_TIFF = {
    "tile": True,
    "tile_width": BLOCK,
    "tile_height": BLOCK,
    "pyramid": True,
    "compression": "jpeg",
    "Q": 92,
}
_CACHE_BYTES = 1 << 30
_CHUNK = 1 << 20


def packed(decoded: Callable[[], pyvips.Image], name: str) -> Packed:
    """The file is mapped, so only the parts that are looked at take memory. If it is damaged it is made
    again, and if it can't be written the TIFF is kept in memory."""
    path = folder("cache") / "pyramids" / name
    with suppress(OSError, pyvips.Error):
        if _is_whole(path):
            path.touch()
        else:
            _write(decoded(), path)
        with path.open("rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return bytes(decoded().tiffsave_buffer(**_TIFF))


def release(tiff: Packed) -> None:
    """Gives back the pages that have been read, where the system allows."""
    if sys.platform != "win32" and isinstance(tiff, mmap.mmap):
        tiff.madvise(mmap.MADV_DONTNEED)


def _write(image: pyvips.Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _prune(path.parent)
    unfinished = path.with_name(uuid4().hex)
    try:
        image.tiffsave(str(unfinished), **_TIFF)
        checksum = _checksum(unfinished, unfinished.stat().st_size)
        with unfinished.open("ab") as file:
            file.write(checksum)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _is_whole(path: Path) -> bool:
    """It ends with the checksum of all the rest."""
    if not path.is_file() or (size := path.stat().st_size - 4) <= 0:
        return False
    with path.open("rb") as file:
        file.seek(size)
        return file.read() == _checksum(path, size)


def _checksum(path: Path, size: int) -> bytes:
    total = 0
    with path.open("rb") as file:
        for start in range(0, size, _CHUNK):
            total = zlib.crc32(file.read(min(_CHUNK, size - start)), total)
    return total.to_bytes(4)


def _prune(cache: Path) -> None:
    total = 0
    for path in sorted(cache.iterdir(), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > _CACHE_BYTES:
            # Windows keeps one that is in use.
            with suppress(OSError):
                path.unlink()
