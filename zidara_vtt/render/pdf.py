"""Writes a map as a PDF at a true inch a cell, over as many sheets as it takes."""

from pathlib import Path

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from zidara_vtt.errors import UserError
from zidara_vtt.geometry.floor import area_from
from zidara_vtt.render import theme
from zidara_vtt.render.ground import scaled
from zidara_vtt.render.pdf_paper import EDGE, INCH, printing, room_on, write_line, write_title
from zidara_vtt.render.pdf_tiling import OVERLAP, Sheet, Tiling, label_of, tiled
from zidara_vtt.render.pictures import Pictures
from zidara_vtt.render.plate import Plate, cleared, pyramid_of, size_in_cells
from zidara_vtt.views.canvas import CanvasView
from zidara_vtt.views.fog import FogView
from zidara_vtt.writing import Progress, unwatched

_USUAL_CELL_PX = 200
_CELL_PX = range(10, 601)
_OVERVIEW_PX = 1800
_MOST_SHEETS = 500
_Align = Qt.AlignmentFlag
_HOW = (
    "Print at 100% (“actual size”), and check the inch on any sheet with a ruler. Cut each sheet along the "
    "top and left edges of its map. Lay those edges between the arrow marks of the sheets above and to the "
    "left, and tape them down: a quarter of an inch is printed on both."
)


def export_pdf(
    canvas: CanvasView,
    pictures: Pictures,
    path: Path,
    *,
    title: str,
    paper: str,
    cell_px: int | None,
    for_players: bool,
    progress: Progress = unwatched,
) -> None:
    """The sheets are for miniatures, so tokens are only on the overview. `cell_px` is dots to the inch."""
    cell = _USUAL_CELL_PX if cell_px is None else cell_px
    if cell not in _CELL_PX:
        raise UserError(f"A PDF takes from {_CELL_PX[0]} to {_CELL_PX[-1]} pixels to a cell, not {cell}.")
    tiling = tiled(size_in_cells(canvas), paper)
    if (count := tiling.rows * tiling.columns) > _MOST_SHEETS:
        raise UserError(f"At an inch a cell, {title} takes {count:,} sheets. The limit is {_MOST_SHEETS}.")
    pyramid = pyramid_of(canvas, pictures)
    plate = Plate(cleared(canvas), pictures, pyramid, cell, for_players, on_paper=True)
    small_cell = min(cell, _OVERVIEW_PX / max(tiling.size))
    small = Plate(canvas, pictures, pyramid, small_cell, for_players, on_paper=True)
    sheets = _out_of_fog(tiling.sheets(), canvas.fog if for_players else None)
    with printing(path, paper, tiling.paper, title, progress) as (writer, painter):
        for done, sheet in enumerate(sheets):
            progress(done / (len(sheets) + 1))
            _paint_part(painter, plate, cell, sheet)
            _paint_margins(painter, tiling, sheet, title)
            writer.newPage()
        _paint_overview(painter, small, tiling, sheets, title)


def _out_of_fog(sheets: list[Sheet], fog: FogView | None) -> list[Sheet]:
    if fog is None:
        return sheets
    known = shapely.make_valid(area_from(fog.dim or fog.clear))
    boxes = (shapely.box(x, y, x + width, y + height) for x, y, width, height in (s.box for s in sheets))
    return [sheet for sheet, box in zip(sheets, boxes, strict=True) if known.intersects(box)]


def _paint_part(painter: QPainter, plate: Plate, cell: int, sheet: Sheet) -> None:
    box = QRectF(*sheet.box)
    area = scaled(box, cell).toAlignedRect() & plate.whole
    painter.save()
    painter.translate(QPointF(EDGE, EDGE) - box.topLeft() * INCH)
    painter.setClipRect(scaled(box, INCH))
    painter.drawImage(scaled(QRectF(area), INCH / cell), plate.paint(area))
    painter.restore()


def _paint_margins(painter: QPainter, tiling: Tiling, sheet: Sheet, title: str) -> None:
    box = QRectF(EDGE, EDGE, sheet.box[2] * INCH, sheet.box[3] * INCH)
    painter.setPen(QPen(QColor("gray"), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    if sheet.column + 1 < tiling.columns:
        x = box.right() - OVERLAP * INCH
        _paint_join(painter, QLineF(x, box.top(), x, box.bottom()), label_of(sheet.row, sheet.column + 1))
    if sheet.row + 1 < tiling.rows:
        y = box.bottom() - OVERLAP * INCH
        _paint_join(painter, QLineF(box.right(), y, box.left(), y), label_of(sheet.row + 1, sheet.column))
    width, height = (side * INCH for side in tiling.paper)
    heading = f"{sheet.label} · row {sheet.row + 1} of {tiling.rows}, column {sheet.column + 1} of "
    line = QRectF(EDGE, EDGE - 56, width - 2 * EDGE - INCH, 50)
    write_line(painter, line, f"{heading}{tiling.columns} · {title}", 34, bold=True)
    ruler = QLineF(EDGE, height - EDGE + 34, EDGE + INCH, height - EDGE + 34)
    painter.setPen(QPen(QColor("black"), 2, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(ruler)
    for end in (ruler.p1(), ruler.p2()):
        painter.drawLine(end - QPointF(0, 14), end + QPointF(0, 14))
    write_line(
        painter, QRectF(ruler.x2() + 20, ruler.y2() - 25, 4 * INCH, 50), "1 inch (25.4 mm), one cell", 28
    )


def _paint_join(painter: QPainter, seam: QLineF, neighbour: str) -> None:
    """Arrows in the margins at both ends of the line where a neighbour's edge goes, and its label."""
    painter.save()
    painter.translate(seam.p1())
    painter.rotate(-seam.angle())
    # Dashed just inside the overlap, where the neighbour will cover it.
    painter.setPen(QPen(QColor("black"), 1.5, Qt.PenStyle.DashLine))
    painter.drawLine(QLineF(0, -1, seam.length(), -1))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("black"))
    for tip, tail in ((-3, -36), (seam.length() + 3, seam.length() + 36)):
        painter.drawPolygon([QPointF(tip, 0), QPointF(tail, -12), QPointF(tail, 12)])
    painter.restore()
    painter.save()
    painter.translate(seam.center())
    upright = seam.dx() == 0
    painter.rotate(-90 if upright else 0)
    label = QRectF(-INCH, OVERLAP * INCH + 6, 2 * INCH, 50)
    write_line(painter, label, f"overlap: {neighbour}", 28, align=_Align.AlignHCenter)
    painter.restore()


def _paint_overview(painter: QPainter, plate: Plate, tiling: Tiling, sheets: list[Sheet], title: str) -> None:
    room = write_title(painter, room_on(tiling.paper), title)
    painter.setFont(theme.font(36))
    fewer = " Those wholly under fog are left out." * (len(sheets) < tiling.rows * tiling.columns)
    about = f"Overview, not to scale. Sheets: {tiling.columns} across, {tiling.rows} down.{fewer} {_HOW}"
    used = painter.boundingRect(room, Qt.TextFlag.TextWordWrap, about)
    painter.drawText(room, Qt.TextFlag.TextWordWrap, about)
    room.setTop(used.bottom() + 60)
    scale = min(room.width() / tiling.size[0], room.height() / tiling.size[1], INCH)
    painter.translate(room.center().x() - tiling.size[0] * scale / 2, room.top())
    painter.drawImage(scaled(QRectF(0, 0, *tiling.size), scale), plate.paint(plate.whole))
    letters = min(48, min(tiling.step) * scale / 3)
    for sheet in sheets:
        box = scaled(QRectF(*sheet.box), scale)
        for colour, weight in (("white", 7), ("black", 3)):
            painter.setPen(QPen(QColor(colour), weight))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box)
    for sheet in sheets:
        tag = QRectF(sheet.box[0] * scale, sheet.box[1] * scale, letters * 2.6, letters * 1.4)
        painter.setBrush(QColor("white"))
        painter.drawRect(tag)
        write_line(painter, tag, sheet.label, letters, bold=True, align=_Align.AlignHCenter)
