"""Paints any part of a map at any size, with the same code as the windows."""

from typing import NoReturn

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from zidara_vtt.errors import UserError
from zidara_vtt.render.composition import compose, paint_mark
from zidara_vtt.render.fog import Mask
from zidara_vtt.render.ground import Ground, scaled
from zidara_vtt.render.marks import Layer, Mark, Style
from zidara_vtt.render.pictures import Pictures, Portraits, Pyramid
from zidara_vtt.views.canvas import CanvasView

# Past this size of cell, lettering and lines grow with the map instead of stopping as they do on a screen.
_LAYOUT_CELL = 72
# A printer breaks a thin pale line into a few dots.
_GRID_ON_PAPER = 2.2


def cleared(canvas: CanvasView) -> CanvasView:
    """The map without the play on it, and without the walls that the GM sees traced over a picture."""
    ground = replace(canvas.map, walls=()) if canvas.map.picture else canvas.map
    return replace(canvas, map=ground, tokens=(), arrows=(), areas=(), pins=())


def in_plain_style(canvas: CanvasView) -> CanvasView:
    return replace(canvas, map=replace(canvas.map, drawing=replace(canvas.map.drawing, style="plain")))


def pyramid_of(canvas: CanvasView, pictures: Pictures) -> Pyramid | None:
    return Pyramid(pictures(canvas.map.picture)) if canvas.map.picture else None


def size_in_cells(canvas: CanvasView) -> tuple[float, float]:
    return canvas.map.lattice.extent(canvas.map.size)


class Plate:
    """Areas are in pixels from the grid's origin, with `cell` of them to a cell."""

    def __init__(
        self,
        canvas: CanvasView,
        pictures: Pictures,
        pyramid: Pyramid | None,
        cell: float,
        for_players: bool,
        *,
        on_paper: bool = False,
        ratio: float = 1,
    ) -> None:
        """Lettering and lines are at least `ratio` times as many pixels as on a screen."""
        style = Style(min(cell / ratio, _LAYOUT_CELL), for_players)
        self.size = QSize(*(max(1, round(cells * cell)) for cells in size_in_cells(canvas)))
        self._cell, self._ratio = cell, cell / style.cell
        self._ground = Ground(canvas.map, pyramid, for_players=for_players, pictures=pictures)
        # Where the grid overhangs the picture, black would only waste toner.
        self._ground.surround = QColor("white")
        self._ground.grid_strength = _GRID_ON_PAPER if on_paper else 1
        marks = sorted(compose(canvas, style, Portraits(pictures, _fail)), key=lambda mark: mark.layer)
        # The GM's export is the map itself, without the veil.
        fog = canvas.fog if for_players else None
        self._mask = Mask(fog, canvas.map, for_players=True, on_paper=on_paper) if fog else None
        self._marks = [(scaled(mark.bounds(), self._ratio), mark) for mark in marks]

    @property
    def whole(self) -> QRect:
        return QRect(0, 0, self.size.width(), self.size.height())

    def paint(self, area: QRect) -> QImage:
        image = self._ground.bake(area, self._cell, self._ratio, self._ground.patch(area, self._cell))
        with QPainter(image) as painter:
            painter.translate(-area.topLeft())
            marks = [mark for bounds, mark in self._marks if bounds.intersects(QRectF(area))]
            self._paint_marks(painter, [mark for mark in marks if mark.layer < Layer.FOG])
            if self._mask:
                self._mask.paint(painter, area, self._cell)
            self._paint_marks(painter, [mark for mark in marks if mark.layer > Layer.FOG])
        return image

    def _paint_marks(self, painter: QPainter, marks: list[Mark]) -> None:
        painter.save()
        painter.scale(self._ratio, self._ratio)
        for mark in marks:
            paint_mark(painter, mark)
        painter.restore()


def _fail(message: str) -> NoReturn:
    raise UserError(message)
