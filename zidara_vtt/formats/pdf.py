"""A page of a PDF, drawn as a picture."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import sqrt
from threading import Lock
from typing import Any

import pyvips

from zidara_vtt.errors import FileError
from zidara_vtt.formats import plain
from zidara_vtt.formats.imported import Imported, name_from
from zidara_vtt.formats.picture import decoding, drawn_picture
from zidara_vtt.formats.progress import report
from zidara_vtt.model.naming import counted

USUAL_DPI = 200
USUAL_SIDE_PX = (2_000, 8_000)
LONGEST_SIDE_PX = 12_000
_POINTS_AN_INCH = 72
# PDFium can't be used by two threads at once, even on different files.
_pdfium = Lock()


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n\0").startswith(b"%PDF-")


def count_pages(data: bytes, name: str) -> int:
    with _opened(data, name) as document:
        return len(document)


def thumbnail(data: bytes, name: str, page: int, side_px: int) -> bytes:
    """A PNG. Pages count from 1."""
    with _opened(data, name) as document, closing(document[page - 1]) as sheet:
        return bytes(_drawn(sheet, side_px / max(sheet.get_size())).pngsave_buffer(compression=1))


def read(data: bytes, name: str, page: int | None) -> Imported:
    number = page or 1
    with _opened(data, name) as document:
        pages = len(document)
        if number > pages:
            raise FileError(f"{name} has {counted(pages, 'page')}, so there is no page {number}.")
        report("drawing the page")
        with closing(document[number - 1]) as sheet:
            image = _drawn(sheet, _scale(sheet))
    with decoding(name):
        picture = drawn_picture(image)
    title, remarks = name_from(name, "Map"), []
    if pages > 1:
        title = f"{title[:175]}, page {number}" if page else title
        remarks.append(f"It is page {number} of {pages}{'' if page else '; --page chooses another'}.")
    return plain.with_grid(picture, title, remarks, drawn=True)


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Any]:
    import pypdfium2

    # PDFium would patch up half a file, and draw whatever is left of the page.
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise FileError(f"{name} is a PDF that has been cut short.")
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(data)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise FileError(f"{name} is an encrypted PDF. Save a copy without its password.") from None
        raise FileError(f"{name} is a damaged PDF, and can't be opened.") from None


def _scale(sheet: Any) -> float:
    """Pixels to a point: the usual, or those of a finer picture that fills much of the page."""
    import pypdfium2

    width, height = sheet.get_size()
    side = max(width, height)
    scale = min(max(USUAL_DPI / _POINTS_AN_INCH, USUAL_SIDE_PX[0] / side), USUAL_SIDE_PX[1] / side)
    for picture in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
        left, bottom, right, top = picture.get_bounds()
        if (area := (right - left) * (top - bottom)) > width * height / 4:
            across, down = picture.get_px_size()
            scale = max(scale, sqrt(across * down / area))
    return float(min(scale, LONGEST_SIDE_PX / side))


def _drawn(sheet: Any, scale: float) -> pyvips.Image:
    # The size is rounded up, and a hair too much would stretch the page by a pixel.
    with closing(sheet.render(scale=scale * (1 - 1e-9), rev_byteorder=True)) as bitmap:
        return pyvips.Image.new_from_array(bitmap.to_numpy()[..., :3].copy(), interpretation="srgb")
