"""The lines of a grid."""

from math import ceil, floor

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.views.canvas import MapView

_INK, _SHEEN = QColor(30, 28, 25, 58), QColor(255, 255, 255, 26)
_FINEST_PX = {"square": 6, "hex": 9}
# A slanting line is spread over two pixels, and looks paler for it.
_SMOOTHED = 1.25


def paint_grid(
    painter: QPainter,
    map: MapView,
    area: QRect,
    cell: float,
    ratio: float,
    strength: float,
    ink: QColor = _INK,
) -> None:
    """The part in `area`, which is in device pixels from the grid's origin, with `cell` of them to a cell
    and `ratio` to a logical pixel. It paints nothing where lines are off, absent or too fine to see.
    `strength` multiplies the ink's opacity."""
    lattice, weight = map.lattice, max(1, floor(ratio))
    if not map.grid_drawn or lattice.kind == "none" or cell / ratio < _FINEST_PX[lattice.kind]:
        return
    ink = QColor(ink)
    ink.setAlphaF(min(ink.alphaF() * strength * (_SMOOTHED if lattice.kind == "hex" else 1), 1))
    # Over art, a pale line beside the dark one keeps the grid visible in shadow.
    inks = [(0, ink), *[(weight, _SHEEN)] * bool(map.picture)]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, lattice.kind == "hex")
    if lattice.kind == "hex":
        if map.picture and map.image_px:
            # The last hexes hang over the edge of the picture.
            art = (px / map.cell_px * cell for px in (-map.offset_px[0], -map.offset_px[1], *map.image_px))
            painter.setClipRect(QRectF(*art), Qt.ClipOperation.IntersectClip)
        lines = _hex_sides(lattice, map.size, area, cell)
        for shift, colour in inks:
            painter.translate(shift, shift)
            painter.setPen(QPen(colour, max(ratio, 1) * 1.2))
            painter.drawLines(lines)
    else:
        for shift, colour in inks:
            for column in range(floor(area.left() / cell), ceil(area.right() / cell) + 1):
                painter.fillRect(round(column * cell) + shift, area.top(), weight, area.height(), colour)
            for row in range(floor(area.top() / cell), ceil(area.bottom() / cell) + 1):
                painter.fillRect(area.left(), round(row * cell) + shift, area.width(), weight, colour)
    painter.restore()


def _hex_sides(lattice: Lattice, size: tuple[int, int], area: QRect, cell: float) -> list[QLineF]:
    low, high = (area.left() / cell, area.top() / cell), (area.right() / cell, area.bottom() / cell)
    outlines = map(lattice.corners, lattice.cells_in(low, high, size))
    # Each side once, or those between two hexes would be darker than the rim.
    sides = {(min(a, b), max(a, b)) for c in outlines for a, b in zip(c, (*c[1:], c[0]), strict=True)}
    return [QLineF(a[0] * cell, a[1] * cell, b[0] * cell, b[1] * cell) for a, b in sorted(sides)]
