"""The paper of a printed map, and lines of text on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPdfWriter

from zidara_vtt.render import theme
from zidara_vtt.render.pdf_tiling import MARGIN
from zidara_vtt.render.saving import pdf_writer
from zidara_vtt.writing import Progress

# The painter's unit is one of these dots.
INCH = 300
EDGE = MARGIN * INCH
_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_Align = Qt.AlignmentFlag


@contextmanager
def printing(
    path: Path, paper: str, inches: tuple[float, float], title: str, progress: Progress
) -> Iterator[tuple[QPdfWriter, QPainter]]:
    """Writes the whole file or none of it. `inches` says which way up the paper is."""
    with pdf_writer(path, title, progress) as writer:
        writer.setCreator("Zidara VTT")
        writer.setResolution(INCH)
        ways = QPageLayout.Orientation
        way = ways.Landscape if inches[0] > inches[1] else ways.Portrait
        writer.setPageLayout(QPageLayout(QPageSize(_SIZES[paper]), way, QMarginsF()))
        with QPainter(writer) as painter:
            yield writer, painter


def room_on(inches: tuple[float, float]) -> QRectF:
    return QRectF(EDGE, EDGE, inches[0] * INCH - 2 * EDGE, inches[1] * INCH - 2 * EDGE)


def write_title(painter: QPainter, room: QRectF, title: str) -> QRectF:
    """Returns the room that is left under it."""
    write_line(painter, QRectF(room.left(), room.top(), room.width(), 100), title, 72, bold=True)
    return room.adjusted(0, 120, 0, 0)


def write_line(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    *,
    bold: bool = False,
    align: _Align = _Align.AlignLeft,
) -> None:
    painter.setPen(QColor("black"))
    painter.setFont(theme.font(size, bold=bold))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align | _Align.AlignVCenter, fitted)
