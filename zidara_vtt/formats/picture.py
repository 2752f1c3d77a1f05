"""Decoding pictures, for maps, portraits and handouts."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

import pyvips

from zidara_vtt import limits
from zidara_vtt.errors import FileError
from zidara_vtt.formats.progress import check, watched
from zidara_vtt.formats.reading import AT_ONCE

KINDS = "PNG, JPEG, WebP, TIFF or GIF"
PORTRAIT_PX = 256
# A 4K screen shows no more, and a larger picture would be slow to put up.
HANDOUT_PX = 3840
_PNG = ".png[compression=3,keep=none]"
# Loaders are called by name: left to guess, libvips would hand a stranger's file to any of dozens.
_LOADERS = {
    "png": re.compile(rb"\x89PNG"),
    "jpeg": re.compile(rb"\xff\xd8\xff"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "tiff": re.compile(rb"II[*+]\x00|MM\x00[*+]"),
    "gif": re.compile(rb"GIF8[79]a"),
}
# Each takes a few bytes to write, and a pass over the whole picture to decode.
_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e][\x01-\x04]")
_BYTES = {"uchar": 1, "char": 1, "ushort": 2, "short": 2, "uint": 4, "int": 4, "float": 4}


@dataclass(frozen=True)
class Picture:
    """Upright, 8 bits deep, and in colour or grey, so that whatever draws it agrees with `size`."""

    data: bytes = field(repr=False)
    size: tuple[int, int]


def is_picture(data: bytes) -> bool:
    return _kind(data) is not None


def read_picture(data: bytes, name: str) -> Picture:
    """Decodes all of it, to find damage now and not in play. The bytes are kept if they are fit to draw."""
    with decoding(name):
        image = _load(data, name)
        if _fit_to_draw(image) and _kind(data) != "tiff":
            with watched(image, "decoding") as pixels:
                pixels.avg()
            return Picture(data, (image.width, image.height))
        save = ".jpg[Q=95,keep=none]" if _kind(data) == "jpeg" else _PNG
        with watched(open_picture(data, name), "decoding") as image:
            return Picture(image.write_to_buffer(save), (image.width, image.height))


def drawn_picture(image: pyvips.Image) -> Picture:
    """For what an importer has drawn itself."""
    with watched(image, "drawing") as pixels:
        return Picture(pixels.write_to_buffer(_PNG), (image.width, image.height))


def pages_in(data: bytes, name: str) -> int:
    """The pages of a TIFF, or the frames of an animation."""
    with decoding(name):
        return int(_load(data, name).get_n_pages())


def portrait_from(data: bytes, name: str) -> bytes:
    """The middle square of any picture, as a PNG of 256 px."""
    with decoding(name):
        # Cropping alone would never reach damage near the end of the file.
        _load(data, name).avg()
        image = open_picture(data, name)
        side = min(image.width, image.height)
        square = image.crop((image.width - side) // 2, (image.height - side) // 2, side, side)
        return bytes(square.thumbnail_image(PORTRAIT_PX).pngsave_buffer(keep="none"))


def handout_from(data: bytes, name: str) -> bytes:
    """Any picture, shrunk if it is larger than a screen can show."""
    picture = read_picture(data, name)
    if max(picture.size) <= HANDOUT_PX:
        return picture.data
    # A photograph is ten times the size as a PNG, and would swell the campaign and every backup.
    save = ".jpg[Q=90,keep=none]" if _kind(picture.data) == "jpeg" else _PNG
    with decoding(name):
        return bytes(pyvips.Image.thumbnail_buffer(picture.data, HANDOUT_PX).write_to_buffer(save))


def _kind(data: bytes) -> str | None:
    return next((kind for kind, start in _LOADERS.items() if start.match(data)), None)


def _load(data: bytes, name: str, access: str = "sequential") -> pyvips.Image:
    if (kind := _kind(data)) is None:
        raise FileError(f"{name} is not a picture that this version reads ({KINDS}).")
    image = getattr(pyvips.Image, f"{kind}load_buffer")(data, access=access, fail_on="error")
    if excess := _excess(image, kind):
        raise FileError(f"{name} is {image.width:,} × {image.height:,} px, and the limit is {excess}.")
    if kind == "jpeg" and next(islice(_scans(data), limits.JPEG_SCANS, None), None):
        raise FileError(f"{name} is a JPEG of more than the limit of {limits.JPEG_SCANS} scans.")
    return image


def _scans(data: bytes) -> Iterator[re.Match[bytes]]:
    """A stretch at a time, since Python does nothing else during each. A mark is five bytes long."""
    for start in range(0, len(data), AT_ONCE):
        yield from _SCAN.finditer(data, start, start + AT_ONCE + 4)


def _excess(image: pyvips.Image, kind: str) -> str:
    """From its header alone."""
    if max(image.width, image.height) > limits.PICTURE_SIDE_PX:
        return f"{limits.PICTURE_SIDE_PX:,} px a side"
    if (pixels := image.width * image.height) > limits.PICTURE_PIXELS:
        return f"{limits.PICTURE_PIXELS // 10**6} million pixels"
    by_rows = kind in ("png", "jpeg") and not image.get_typeof("interlaced") and not _turned(image)
    depth = _BYTES.get(image.format, 8) * image.bands
    if not by_rows and pixels * depth > limits.UNPACKED_MB * 10**6:
        return f"{limits.UNPACKED_MB:,} MB unpacked, for any but a plain PNG or JPEG"
    return ""


def _turned(image: pyvips.Image) -> bool:
    return bool(image.get_typeof("orientation") and image.get("orientation") != 1)


def _fit_to_draw(image: pyvips.Image) -> bool:
    return image.format == "uchar" and image.interpretation in ("srgb", "b-w") and not _turned(image)


def open_picture(data: bytes, name: str) -> pyvips.Image:
    """Upright, in 8-bit colour, to be read once from top to bottom inside `decoding`."""
    image = _load(data, name)
    if _turned(image):
        image = _load(data, name, access="random").autorot()
    if image.interpretation == "cmyk":
        image = image.icc_transform("srgb", embedded=True, input_profile="cmyk")
    image = image.colourspace("srgb").cast("uchar")
    return image[:4] if image.bands > 4 else image


@contextmanager
def decoding(name: str) -> Iterator[None]:
    try:
        yield
    except pyvips.Error:
        check()
        # libvips keeps one error text for all threads, so its words may be about another file.
        raise FileError(f"{name} is damaged or cut short, and can't be decoded.") from None
