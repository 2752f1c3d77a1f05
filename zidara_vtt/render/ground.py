"""Paints the ground of a map: its picture or paper, its grid and its walls."""

from math import ceil, floor

import numpy as np
from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from zidara_vtt.render import theme
from zidara_vtt.render.marks import grown, pen
from zidara_vtt.render.pictures import Pyramid
from zidara_vtt.views.canvas import MapView

Patch = tuple[QImage, QRect]
_WALL_ON_ART = "#58d5f5"
_FINEST_GRID_PX = 6


def surround(for_players: bool) -> QColor:
    return QColor("black" if for_players else theme.WELL)


def extent(map: MapView) -> QRectF:
    """The grid, and whatever of the picture lies outside it, in cells."""
    return QRectF(0, 0, *map.size).united(_art(map))


def _art(map: MapView) -> QRectF:
    if not map.picture or map.image_px is None:
        return QRectF(0, 0, *map.size)
    return QRectF(*(px / map.cell_px for px in (-map.offset_px[0], -map.offset_px[1], *map.image_px)))


def scaled(box: QRectF, by: float) -> QRectF:
    return QRectF(box.topLeft() * by, box.size() * by)


class Ground:
    """Areas are in device pixels from the grid's origin, with `cell` of them to a cell."""

    def __init__(self, map: MapView, pyramid: Pyramid | None, *, for_players: bool) -> None:
        self.map = map
        self.for_players = for_players
        self._pyramid = pyramid
        self._walls = np.array(map.walls, dtype=float).reshape(-1, 2, 2)
        self._low, self._high = self._walls.min(axis=1), self._walls.max(axis=1)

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

    def bake(self, area: QRect, cell: float, ratio: float, patch: Patch | None) -> QImage:
        """`ratio` is the device pixels in a logical one, which sets the weight of fine lines."""
        image = QImage(area.size(), QImage.Format.Format_RGB32)
        image.fill(surround(self.for_players))
        painter = QPainter(image)
        painter.translate(-area.topLeft())
        if self._pyramid is None or patch is None:
            painter.fillRect(scaled(QRectF(0, 0, *self.map.size), cell).toRect(), QColor(theme.PAPER))
        else:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(_art(self.map).topLeft() * cell)
            scale = self._level(self._pyramid, cell)[1]
            painter.scale(scale, scale)
            painter.drawImage(patch[1].topLeft(), patch[0])
            painter.restore()
        painter.setClipRect(scaled(extent(self.map), cell).toRect())
        if self.map.grid_drawn and cell / ratio >= _FINEST_GRID_PX:
            self._paint_grid(painter, area, cell, max(1, floor(ratio)))
        self._paint_walls(painter, area, cell, ratio)
        painter.end()
        return image

    def _level(self, pyramid: Pyramid, cell: float) -> tuple[int, float]:
        scale = _art(self.map).width() * cell / pyramid.size[0]
        level = pyramid.level_for(scale)
        return level, scale * 2**level

    def _paint_grid(self, painter: QPainter, area: QRect, cell: float, weight: int) -> None:
        columns = range(floor(area.left() / cell), ceil(area.right() / cell) + 1)
        rows = range(floor(area.top() / cell), ceil(area.bottom() / cell) + 1)
        # Over art, a pale line beside the dark one keeps the grid visible in shadow.
        inks = [(0, QColor(30, 28, 25, 58))] + (
            [(weight, QColor(255, 255, 255, 26))] if self._pyramid else []
        )
        for shift, ink in inks:
            for column in columns:
                painter.fillRect(round(column * cell) + shift, area.top(), weight, area.height(), ink)
            for row in rows:
                painter.fillRect(area.left(), round(row * cell) + shift, area.width(), weight, ink)

    def _paint_walls(self, painter: QPainter, area: QRect, cell: float, ratio: float) -> None:
        width = 2.8 * ratio if self._pyramid else max(cell * 0.11, 1.5 * ratio)
        near = scaled(grown(QRectF(area), width), 1 / cell)
        seen = (self._high >= (near.left(), near.top())) & (self._low <= (near.right(), near.bottom()))
        walls = (self._walls[seen.all(axis=1)].reshape(-1, 4) * cell).tolist()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._pyramid is None:
            # One path, so that the ends of a secret door don't show as joins inked twice.
            path = QPainterPath()
            for x0, y0, x1, y1 in walls:
                path.moveTo(x0, y0)
                path.lineTo(x1, y1)
            painter.strokePath(path, pen(theme.INK, width))
        elif lines := [QLineF(*ends) for ends in walls]:
            for colour, weight in ((theme.INK, width), (_WALL_ON_ART, width / 2)):
                painter.setPen(QPen(QColor(colour), weight))
                painter.drawLines(lines)
