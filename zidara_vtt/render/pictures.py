"""Decodes pictures with pyvips, which has no limit on size and lets other threads run meanwhile."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256
from weakref import WeakValueDictionary

import pyvips
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage

from zidara_vtt.errors import UserError
from zidara_vtt.render import theme
from zidara_vtt.render.packing import Packed, packed, release

Pictures = Callable[[str], bytes]
PORTRAIT_PX = 256

# Levels up to this size stay decoded. Larger ones stay compressed, and are read a patch at a time.
RESIDENT_PX = 4200
_MOST_RESIDENT = 10_000_000
_SMALLEST_PX = 256

# Its cache of operations would keep whole pictures alive.
pyvips.cache_set_max(0)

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
        self._tiff: Packed = b""
        try:
            self._build(data)
        except pyvips.Error as error:
            raise _undecodable() from error

    def _build(self, data: bytes) -> None:
        def decoded() -> pyvips.Image:
            image = pyvips.Image.new_from_buffer(data, "", access="sequential", fail_on="truncated")
            return _opaque(image, theme.PAPER)

        image = decoded()
        self.size: tuple[int, int] = image.width, image.height
        if max(self.size) > RESIDENT_PX:
            # The pages read straight from it, and pyvips doesn't keep it alive for them.
            tiff = self._tiff = packed(decoded, sha256(data).hexdigest())
            image = _page(tiff, 0)
            pages = image.get_n_pages()
            while max(image.width, image.height) > RESIDENT_PX and len(self._packed) + 1 < pages:
                self._packed.append(image)
                image = _page(tiff, len(self._packed))
            if image.width * image.height > _MOST_RESIDENT:
                # The next is shrunk from this one, for its own page would carry a colour twice as far.
                self._packed.append(image)
                image = image.shrink(2, 2)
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
        # In one call: after each, this thread has to wait for its turn at the interpreter.
        pixels = pyvips.Region.new(image).fetch(area.x(), area.y(), area.width(), area.height())
        release(self._tiff)
        return _from_rgb(pixels, area.width(), area.height()), area


def _page(tiff: Packed, page: int) -> pyvips.Image:
    # Not `tiffload_buffer`, which would copy all of it for each page.
    return pyvips.Image.tiffload_source(pyvips.Source.new_from_memory(tiff), page=page)


def open_pyramid(picture: str, pictures: Pictures) -> "Future[Pyramid]":
    """Decodes in a thread, once for all who hold the result. `pictures` is called here and now."""
    future = _opened.get(picture)
    if future is None or (future.done() and future.exception()):
        future = _opened[picture] = DECODERS.submit(Pyramid, pictures(picture))
    return future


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
