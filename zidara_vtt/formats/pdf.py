"""A page of a PDF, drawn as a picture."""

import pyvips

from zidara_vtt.errors import FileError
from zidara_vtt.formats import apart, plain
from zidara_vtt.formats.imported import Imported, name_from
from zidara_vtt.formats.picture import decoding, drawn_picture
from zidara_vtt.formats.progress import report
from zidara_vtt.model.naming import counted


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n\0").startswith(b"%PDF-")


def count_pages(data: bytes, name: str) -> int:
    return _opened(data, name).pages


def thumbnail(data: bytes, name: str, page: int, side_px: int) -> bytes:
    """A PNG. Pages count from 1."""
    return bytes(_page(data, name, page, side_px)[0].pngsave_buffer(compression=1))


def read(data: bytes, name: str, page: int | None) -> Imported:
    number = page or 1
    report("drawing the page")
    image, pages = _page(data, name, number)
    with decoding(name):
        picture = drawn_picture(image)
    title, remarks = name_from(name, "Map"), []
    if pages > 1:
        title = f"{title[:175]}, page {number}" if page else title
        remarks.append(f"It is page {number} of {pages}{'' if page else '; --page chooses another'}.")
    return plain.with_grid(picture, title, remarks, drawn=True)


def _page(data: bytes, name: str, page: int, side_px: int = 0) -> tuple[pyvips.Image, int]:
    """Its picture, and how many pages there are."""
    drawn = _opened(data, name, page=page, side_px=side_px)
    if drawn.image is None:
        raise FileError(f"{name} has {counted(drawn.pages, 'page')}, so there is no page {page}.")
    return drawn.image, drawn.pages


def _opened(data: bytes, name: str, **wishes: int) -> apart.Drawn:
    # PDFium would patch up half a file, and draw whatever is left of the page.
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise FileError(f"{name} is a PDF that has been cut short.")
    drawn = apart.draw("PDF", data, name, **wishes)
    if drawn.fault == "locked":
        raise FileError(f"{name} is an encrypted PDF. Save a copy without its password.")
    if drawn.fault:
        raise FileError(f"{name} is a damaged PDF, and can't be opened.")
    return drawn
