"""Tells a map's format by its content, and hands it to that format's reader."""

from zidara_vtt.errors import FileError
from zidara_vtt.formats import pdf, picture, plain, svg, tiled, uvtt
from zidara_vtt.formats.dungeons import donjon, donjon_tsv, watabou
from zidara_vtt.formats.imported import Imported
from zidara_vtt.formats.markup import read_xml
from zidara_vtt.formats.progress import report
from zidara_vtt.formats.reading import lenient_text, read_json

_READS = (
    f"It reads pictures ({picture.KINDS}), SVG, PDF, Universal VTT, Tiled maps, "
    "and Watabou's and donjon's dungeons."
)
_JSON_FORMATS = (
    (uvtt.is_uvtt, uvtt.read),
    (tiled.is_tiled, tiled.read),
    (watabou.is_watabou, watabou.read),
    (donjon.is_donjon, donjon.read),
)
_TILESET = "a Tiled tileset"
_OTHER_KEYS = {_TILESET: {"tilewidth", "tilecount"}, "a Dungeondraft project": {"header", "world"}}
_OTHER_MARKS = {
    b"PK\x03\x04": "a zip archive",
    b"SQLite format 3": "a campaign or other database",
    b"8BPS": "a Photoshop file",
    b"ftypheic": "a HEIC photo",
    b"ftypavif": "an AVIF picture",
}
_GZIP = b"\x1f\x8b"


def read_any(data: bytes, name: str, page: int | None) -> Imported:
    report("")
    if not data or data.isspace():
        raise FileError(f"{name} is empty.")
    if pdf.is_pdf(data):
        return pdf.read(data, name, page)
    if page not in (None, 1):
        raise FileError(f"{name} is not a PDF, so it has no page {page}.")
    if picture.is_picture(data):
        return plain.read(data, name)
    if data.startswith(_GZIP):
        data = svg.unzipped(data, name)
    head = lenient_text(data[:65_536])
    if head.lstrip().startswith("{"):
        return _read_json(data, name)
    if head.lstrip().startswith("<"):
        return _read_xml(data, name, head)
    if donjon_tsv.is_donjon_tsv(head):
        return donjon_tsv.read(lenient_text(data), name)
    raise _unread(name, next((kind for mark, kind in _OTHER_MARKS.items() if mark in data[:16]), ""))


def _read_json(data: bytes, name: str) -> Imported:
    fields = read_json(data, name)
    report("")
    for recognises, read in _JSON_FORMATS:
        if recognises(fields):
            return read(fields, name)
    raise _unread(name, next((kind for kind, keys in _OTHER_KEYS.items() if keys <= fields.keys()), ""))


def _read_xml(data: bytes, name: str, head: str) -> Imported:
    if head.lstrip()[:14].lower().startswith(("<!doctype html", "<html")):
        raise _unread(name, "a web page")
    root = read_xml(data, name)
    if svg.is_svg(root):
        return svg.read(root, data, name)
    if root.tag == "map":
        return tiled.read_tmx(root, name)
    raise _unread(name, _TILESET if root.tag == "tileset" else "")


def _unread(name: str, kind: str) -> FileError:
    what = f"{kind}, which is " if kind else ""
    return FileError(f"{name} is {what}not a format that this version reads. {_READS}")
