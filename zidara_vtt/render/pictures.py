"""Decodes pictures with pyvips, which has no limit on size and lets other threads run meanwhile."""

import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import sha256
from itertools import product
from pathlib import Path
from uuid import uuid4
from weakref import WeakValueDictionary

import numpy as np
import pyvips
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage

from zidara_vtt.errors import UserError
from zidara_vtt.folders import folder
from zidara_vtt.render import theme

Pictures = Callable[[str], bytes]
PORTRAIT_PX = 256

# Levels up to this size stay decoded. Larger ones stay compressed, and are read a patch at a time.
RESIDENT_PX = 4200
_SMALLEST_PX = 256
_BLOCK, _MOST_BLOCKS = 256, 320
_CACHE_BYTES = 1 << 30

DECODERS = ThreadPoolExecutor(2, "decode")
# Apart from the decoders, so that a map being opened doesn't blur the one on show.
PATCHERS = ThreadPoolExecutor(2, "patch")
_opened: "WeakValueDictionary[str, Future[Pyramid]]" = WeakValueDictionary()


def _undecodable() -> UserError:
    return UserError("A picture can't be shown: it is damaged, or of a kind that Zidara VTT doesn't read.")


def _opaque(image: pyvips.Image, ground: str) -> pyvips.Image:
    image = image.colourspace("srgb")
    if image.hasalpha():
        colour = QColor(ground)
        image = image.flatten(background=[colour.red(), colour.green(), colour.blue()])
    return image[:3].cast("uchar")


def _to_qt(image: pyvips.Image) -> QImage:
    return _from_rgb(image.write_to_memory(), image.width, image.height)


def _from_rgb(pixels: memoryview, width: int, height: int) -> QImage:
    borrowed = QImage(pixels, width, height, width * 3, QImage.Format.Format_RGB888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)


def to_png(image: QImage) -> bytes:
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = pyvips.Image.new_from_memory(bytes(image.constBits()), image.width(), image.height(), 4, "uchar")
    return bytes(pixels.copy(interpretation="srgb").pngsave_buffer(compression=3))


def thumbnail(data: bytes, side: int, *, square: bool = False) -> QImage:
    try:
        image = pyvips.Image.thumbnail_buffer(data, side, height=side, crop="centre" if square else "none")
        return _to_qt(_opaque(image, theme.CARD))
    except pyvips.Error as error:
        raise _undecodable() from error


class Pyramid:
    """A picture at full size, half, a quarter and so on. Level n has one pixel for 2 ** n."""

    def __init__(self, data: bytes) -> None:
        self._packed: list[pyvips.Image] = []
        self._resident: list[QImage] = []
        # Neighbouring patches share blocks, and so do the two windows, and one zoom with the next.
        self._block = lru_cache(_MOST_BLOCKS)(partial(_decoded, self._packed))
        try:
            self._build(data)
        except pyvips.Error as error:
            raise _undecodable() from error

    def _build(self, data: bytes) -> None:
        image = pyvips.Image.new_from_buffer(data, "", access="sequential", fail_on="truncated")
        image = _opaque(image, theme.PAPER)
        self.size: tuple[int, int] = image.width, image.height
        if max(self.size) > RESIDENT_PX:
            tiff = _packed(image, sha256(data).hexdigest())
            image = pyvips.Image.tiffload_buffer(tiff)
            pages = image.get_n_pages()
            while max(image.width, image.height) > RESIDENT_PX and len(self._packed) + 1 < pages:
                self._packed.append(image)
                image = pyvips.Image.tiffload_buffer(tiff, page=len(self._packed))
        while True:
            image = image.copy_memory()
            self._resident.append(_to_qt(image))
            if max(image.width, image.height) <= _SMALLEST_PX or min(image.width, image.height) < 2:
                return
            image = image.shrink(2, 2)

    def level_for(self, scale: float) -> int:
        """The smallest level that needs no enlarging at this scale."""
        deepest = len(self._packed) + len(self._resident) - 1
        return min(max(int(1 / scale).bit_length() - 1, 0), deepest)

    def is_resident(self, level: int) -> bool:
        return level >= len(self._packed)

    def patch(self, level: int, area: QRect) -> tuple[QImage, QRect]:
        """At least `area` of a level, and where it lies. Slow unless resident, and safe in any thread."""
        if self.is_resident(level):
            whole = self._resident[level - len(self._packed)]
            return whole, whole.rect()
        image = self._packed[level]
        area = area.intersected(QRect(0, 0, image.width, image.height))
        if area.isEmpty():
            return QImage(), area
        columns = range(area.left() // _BLOCK, area.right() // _BLOCK + 1)
        rows = range(area.top() // _BLOCK, area.bottom() // _BLOCK + 1)
        pixels = np.empty((area.height(), area.width(), 3), np.uint8)
        for column, row in product(columns, rows):
            box = QRect(column * _BLOCK, row * _BLOCK, _BLOCK, _BLOCK)
            part = box & area
            pixels[_slices(part, area)] = self._block(level, column, row)[_slices(part, box)]
        return _from_rgb(pixels.data, area.width(), area.height()), area


def _slices(part: QRect, of: QRect) -> tuple[slice, slice]:
    left, top = part.x() - of.x(), part.y() - of.y()
    return slice(top, top + part.height()), slice(left, left + part.width())


def _decoded(levels: list[pyvips.Image], level: int, column: int, row: int) -> np.ndarray:
    image, left, top = levels[level], column * _BLOCK, row * _BLOCK
    width, height = min(_BLOCK, image.width - left), min(_BLOCK, image.height - top)
    pixels = pyvips.Region.new(image).fetch(left, top, width, height)
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)


def open_pyramid(picture: str, pictures: Pictures) -> "Future[Pyramid]":
    """Decodes in a thread, once for all who hold the result. `pictures` is called here and now."""
    future = _opened.get(picture)
    if future is None or (future.done() and future.exception()):
        future = _opened[picture] = DECODERS.submit(Pyramid, pictures(picture))
    return future


def _packed(image: pyvips.Image, name: str) -> bytes:
    """As a tiled TIFF. The cache only saves time: one that is damaged or can't be written is passed over."""
    path = folder("cache") / "pyramids" / name
    with suppress(OSError):
        stored = path.read_bytes()
        if len(stored) > 4 and _checksum(stored[:-4]) == stored[-4:]:
            path.touch()
            return stored[:-4]
    tiff: bytes = image.tiffsave_buffer(
        tile=True, tile_width=_BLOCK, tile_height=_BLOCK, pyramid=True, compression="jpeg", Q=92
    )
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        _prune(path.parent)
        unfinished = path.with_name(uuid4().hex)
        unfinished.write_bytes(tiff + _checksum(tiff))
        unfinished.replace(path)
    return tiff


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _prune(cache: Path) -> None:
    total = 0
    for path in sorted(cache.iterdir(), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > _CACHE_BYTES:
            path.unlink()


class Portraits:
    """Decodes each portrait once. One that can't be is reported once, and its token shows initials."""

    def __init__(self, pictures: Pictures, report: Callable[[str], object]) -> None:
        self._pictures = pictures
        self._report = report
        self._decoded: dict[str, QImage | None] = {"": None}

    def get(self, picture: str) -> QImage | None:
        if picture not in self._decoded:
            self._decoded[picture] = None
            try:
                self._decoded[picture] = thumbnail(self._pictures(picture), PORTRAIT_PX, square=True)
            except UserError as error:
                self._report(str(error))
        return self._decoded[picture]

    def forget(self) -> None:
        self._decoded = {"": None}
