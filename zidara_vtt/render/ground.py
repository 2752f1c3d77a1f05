"""Paints the ground of a map: its picture or paper, what is drawn on it, its grid and its walls."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from math import ceil
from weakref import ref

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from zidara_vtt.render import theme
from zidara_vtt.render.drawing import surfaces
from zidara_vtt.render.drawing.hatching import paint_hatching
from zidara_vtt.render.drawing.palette import PALETTES
from zidara_vtt.render.drawing.paths import path_of
from zidara_vtt.render.drawing.props import Props
from zidara_vtt.render.drawing.sheet import Piece, Sheet
from zidara_vtt.render.drawing.writing import paint_label, paint_stroke
from zidara_vtt.render.grid_lines import paint_grid
from zidara_vtt.render.marks import grown
from zidara_vtt.render.pictures import Pictures, Pyramid
from zidara_vtt.views.canvas import MapView
from zidara_vtt.views.drawing import DrawingView

Patch = tuple[QImage, QRect]
_WIDEST_RIM = 28
_WALL_ON_ART = "#58d5f5"


def surround(for_players: bool) -> QColor:
    return QColor("black" if for_players else theme.WELL)


def extent(map: MapView) -> QRectF:
    """The grid, and whatever of the picture lies outside it, in cells."""
    return _sheet(map).united(_art(map))


def _sheet(map: MapView) -> QRectF:
    return QRectF(0, 0, *map.lattice.extent(map.size))


def _art(map: MapView) -> QRectF:
    if not map.picture or map.image_px is None:
        return _sheet(map)
    return QRectF(*(px / map.cell_px for px in (-map.offset_px[0], -map.offset_px[1], *map.image_px)))


def scaled(box: QRectF, by: float) -> QRectF:
    return QRectF(box.topLeft() * by, box.size() * by)


@contextmanager
def _in_cells(painter: QPainter, cell: float) -> Iterator[None]:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(cell, cell)
    yield
    painter.restore()


class Ground:
    """Areas are in device pixels from the grid's origin, with `cell` of them to a cell. `pictures` is for
    the stamps that were made from one."""

    def __init__(
        self, map: MapView, pyramid: Pyramid | None, *, for_players: bool, pictures: Pictures | None = None
    ) -> None:
        self.map = map
        self.for_players = for_players
        self.surround = surround(for_players)
        self.grid_strength = 1.0
        self._pyramid = pyramid
        self._palette = PALETTES[map.drawing.style]
        self._sheet = Sheet(map)
        self._props = Props(self._palette, pictures)
        self._has_floor = not self._sheet.floor.is_empty
        self._last: tuple[QRectF, Piece] | None = None
        bare = replace(map, walls=(), drawing=DrawingView(map.drawing.style))
        self._setting = bare, self._has_floor, for_players, pictures is None, pyramid and ref(pyramid)

    def is_quick(self, cell: float) -> bool:
        """Whether `patch` costs nothing at this zoom."""
        return self._pyramid is None or self._pyramid.is_resident(self._level(self._pyramid, cell)[0])

    def patch(self, area: QRect, cell: float) -> Patch | None:
        """The piece of the picture that `bake` needs. Safe in any thread."""
        if self._pyramid is None:
            return None
        level, scale = self._level(self._pyramid, cell)
        source = scaled(QRectF(area).translated(-_art(self.map).topLeft() * cell), 1 / scale)
        return self._pyramid.patch(level, grown(source, 2).toAlignedRect())

    def content(self, area: QRect, cell: float, ratio: float) -> Hashable:
        """Equal for any two grounds that would bake the same pixels there."""
        return self._setting, area.getRect(), cell, ratio, self._piece(area, cell).key

    def bake(self, area: QRect, cell: float, ratio: float, patch: Patch | None) -> QImage:
        """`ratio` is the device pixels in a logical one, which sets the weight of fine lines."""
        # Qt shifts a hairline that the image's edge cuts, so hatching is painted with a rim to spare.
        rim = min(ceil(cell / 2), _WIDEST_RIM) if self._has_floor else 0
        image = QImage(area.adjusted(-rim, -rim, rim, rim).size(), QImage.Format.Format_RGB32)
        image.fill(self.surround)
        painter = QPainter(image)
        painter.translate(rim - area.left(), rim - area.top())
        self._paint_base(painter, cell, patch)
        painter.setClipRect(scaled(extent(self.map), cell).toRect())
        piece, palette = self._piece(area, cell), self._palette
        if self._has_floor or not (piece.difficult.is_empty and piece.water.is_empty):
            with _in_cells(painter, cell):
                paint_hatching(painter, piece.floor, scaled(QRectF(area), 1 / cell), cell, palette)
                surfaces.paint_floor(painter, piece.floor, cell, palette)
                painter.setOpacity(0.6 if self._pyramid else 1)
                surfaces.paint_difficult(painter, piece.difficult, cell, palette)
                surfaces.paint_water(painter, piece.water, cell, palette)
        self._paint_grid(painter, piece, area, cell, ratio)
        with _in_cells(painter, cell):
            if self._has_floor:
                surfaces.paint_shadow(painter, piece.floor, palette)
            for prop in piece.props:
                self._props.paint(painter, prop, cell)
        self._paint_walls(painter, piece, cell, ratio)
        with _in_cells(painter, cell):
            for stroke in piece.strokes:
                paint_stroke(painter, stroke, palette)
            for label, on_rock in piece.labels:
                paint_label(painter, label, palette, on_rock=on_rock)
        painter.end()
        return image.copy(rim, rim, area.width(), area.height()) if rim else image

    def _piece(self, area: QRect, cell: float) -> Piece:
        box, last = scaled(QRectF(area), 1 / cell), self._last
        if last is None or last[0] != box:
            last = self._last = box, self._sheet.piece(box)
        return last[1]

    def _level(self, pyramid: Pyramid, cell: float) -> tuple[int, float]:
        scale = _art(self.map).width() * cell / pyramid.size[0]
        level = pyramid.level_for(scale)
        return level, scale * 2**level

    def _paint_base(self, painter: QPainter, cell: float, patch: Patch | None) -> None:
        if self._pyramid is None or patch is None:
            paper = self._palette.rock if self._has_floor else self._palette.paper
            painter.fillRect(scaled(_sheet(self.map), cell).toRect(), QColor(paper))
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(_art(self.map).topLeft() * cell)
        scale = self._level(self._pyramid, cell)[1]
        painter.scale(scale, scale)
        painter.drawImage(patch[1].topLeft(), patch[0])
        painter.restore()

    def _paint_grid(self, painter: QPainter, piece: Piece, area: QRect, cell: float, ratio: float) -> None:
        if self._pyramid:
            paint_grid(painter, self.map, area, cell, ratio, self.grid_strength)
            return
        painter.save()
        if self._has_floor:
            floor = QTransform.fromScale(cell, cell).map(path_of(piece.floor))
            painter.setClipPath(floor, Qt.ClipOperation.IntersectClip)
        if not (self._has_floor and piece.floor.is_empty):
            paint_grid(painter, self.map, area, cell, ratio, self.grid_strength, QColor(self._palette.grid))
        painter.restore()

    def _paint_walls(self, painter: QPainter, piece: Piece, cell: float, ratio: float) -> None:
        if self._pyramid is None:
            with _in_cells(painter, cell):
                width = max(0.11 if self._palette.hatch else 0.07, 1.5 * ratio / cell)
                surfaces.paint_walls(painter, piece.joined_walls(), width, self._palette)
        elif lines := [QLineF(*ends) for ends in (piece.walls * cell).tolist()]:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, weight in ((theme.INK, 2.8), (_WALL_ON_ART, 1.4)):
                painter.setPen(QPen(QColor(colour), weight * ratio))
                painter.drawLines(lines)
