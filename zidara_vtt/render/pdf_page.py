"""Writes a whole map on one page of a PDF, with a key to its pins: for the GM's binder, or to hand out."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QPainter,
    QPdfWriter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)

from zidara_vtt.render import theme
from zidara_vtt.render.ground import scaled
from zidara_vtt.render.markdown import document
from zidara_vtt.render.pdf_paper import INCH, printing, room_on, write_title
from zidara_vtt.render.pdf_tiling import PAPERS
from zidara_vtt.render.pictures import Pictures
from zidara_vtt.render.pins import signed, unnumbered
from zidara_vtt.render.plate import Plate, pyramid_of, size_in_cells
from zidara_vtt.views.canvas import CanvasView
from zidara_vtt.writing import Progress, unwatched

# Lettering on the map keeps its size in pixels, so it is laid out as for a screen of this many to the inch.
_LAYOUT_DPI = 110
_KEY_LETTERS = 42
_GAP = 60


def export_page(
    canvas: CanvasView,
    pictures: Pictures,
    path: Path,
    *,
    title: str,
    paper: str,
    for_players: bool,
    progress: Progress = unwatched,
) -> None:
    """The key starts under the map if all of it fits there, and otherwise on a page of its own."""
    across, down = size_in_cells(canvas)
    inches = PAPERS[paper][::-1] if across > down else PAPERS[paper]
    page = room_on(inches)
    key = _key(canvas, page.width())
    with printing(path, paper, inches, title, progress) as (writer, painter):
        room = write_title(painter, page, title)
        cell = min(room.width() / across, room.height() / down, INCH)
        pyramid, ratio = pyramid_of(canvas, pictures), INCH / _LAYOUT_DPI
        plate = Plate(_bare_pins(canvas), pictures, pyramid, cell, for_players, on_paper=True, ratio=ratio)
        box = scaled(QRectF(0, 0, across, down), cell)
        box.moveTo(room.center().x() - box.width() / 2, room.top())
        painter.drawImage(box, plate.paint(plate.whole))
        room.setTop(box.bottom() + _GAP)
        if canvas.pins and key.size().height() <= room.height():
            _paint_key(painter, key, room, 0)
        elif canvas.pins:
            _paint_key_pages(writer, painter, key, page, progress)


def _bare_pins(canvas: CanvasView) -> CanvasView:
    """Their names are in the key, and would only cover the map. The letters come out the same."""
    pins = tuple(replace(pin, name=sign * sign.isdigit()) for pin, sign in signed(canvas.pins))
    return replace(canvas, pins=pins)


def _key(canvas: CanvasView, width: float) -> QTextDocument:
    key = QTextDocument()
    key.setDefaultFont(theme.font(_KEY_LETTERS))
    key.setDocumentMargin(0)
    cursor, heading, spaced = QTextCursor(key), QTextCharFormat(), QTextBlockFormat()
    heading.setFontWeight(QFont.Weight.DemiBold)
    spaced.setTopMargin(_KEY_LETTERS * 0.7)
    for pin, sign in signed(canvas.pins):
        if not key.isEmpty():
            cursor.insertBlock(spaced)
        name, words = unnumbered(pin.name), document(pin.text, _KEY_LETTERS).toPlainText().strip()
        # An imported note is named by its first words.
        named = not words.startswith(name.rstrip("…"))
        cursor.insertText(f"{sign}. {name * named}", heading)
        if named and words:
            cursor.insertBlock(QTextBlockFormat())
        cursor.insertText(words, QTextCharFormat())
    ink = QTextCharFormat()
    # The window's palette would make it nearly white.
    ink.setForeground(Qt.GlobalColor.black)
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.mergeCharFormat(ink)
    key.setTextWidth(width)
    return key


def _paint_key_pages(
    writer: QPdfWriter, painter: QPainter, key: QTextDocument, page: QRectF, progress: Progress
) -> None:
    key.setPageSize(QSizeF(page.size()))
    for number in range(count := key.pageCount()):
        progress((number + 1) / (count + 1))
        writer.newPage()
        _paint_key(painter, key, page, number * page.height())


def _paint_key(painter: QPainter, key: QTextDocument, room: QRectF, start: float) -> None:
    painter.save()
    painter.translate(room.left(), room.top() - start)
    key.drawContents(painter, QRectF(0, start, room.width(), room.height()))
    painter.restore()
