"""Paints fog: a mask of its own, over every frame, and never baked into the ground."""

from collections import OrderedDict
from collections.abc import Callable
from math import ceil, floor, log2

import numpy as np
import shapely
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import area_from
from zidara_vtt.render.drawing.paths import path_of
from zidara_vtt.render.ground import extent, scaled
from zidara_vtt.render.pictures import RESIDENT_PX
from zidara_vtt.render.tiles import TILE
from zidara_vtt.views.canvas import MapView
from zidara_vtt.views.fog import FogView

# How opaque it is over what is unknown, remembered, and bare rock.
_MASK = 1.0, 0.58, 1.0
_VEIL = 0.56, 0.3, 0.1
_VEIL_COLOUR = "#14112a"
# The width of the soft edge, in cells.
_SOFT, _GM_SOFT = 0.15, 0.08
# A wider one would dim the art of the walls.
_SOFT_ON_ART = 0.06
# How many pixels of a pyramid's level a colour is carried by shrinking and smoothing, and by JPEG.
_RESAMPLING, _JPEG_BLOCK = 1.5, 8
_MOST_STEPS = 12
_MOST_TILES = 64


def bleed(map: MapView, baked_at: float) -> float:
    """How many cells from its place a picture's colour can show, in tiles of so many pixels to a cell."""
    if not map.picture or map.image_px is None:
        return 0
    level = 2 ** floor(log2(max(map.cell_px / baked_at, 1)))
    # A large picture is kept as JPEG, down to the level that is small enough to stay decoded.
    packed = min(level, 2 ** ceil(log2(max(map.image_px) / RESIDENT_PX))) * (max(map.image_px) > RESIDENT_PX)
    return float(_RESAMPLING * level + _JPEG_BLOCK * packed) / map.cell_px + 0.5 / baked_at


class Mask:
    """Areas are in device pixels from the grid's origin, with `cell` of them to a cell.

    For the players it is black, and wholly opaque for as far past the fog's edge as hidden art can bleed.
    Its soft edge lies beyond that, over what is revealed. On paper it is white. For the GM it is a veil.
    """

    def __init__(self, fog: FogView, map: MapView, *, for_players: bool, on_paper: bool = False) -> None:
        self._map = map
        self._for_players = for_players
        self._colour = QColor("white" if on_paper else "black" if for_players else _VEIL_COLOUR)
        self._soft = (_SOFT_ON_ART if map.picture else _SOFT) if for_players else _GM_SOFT
        self._unknown, dim, rock = _MASK if for_players else _VEIL
        layers = (fog.clear, 0.0), (fog.dim, dim), (fog.rock, rock)
        self._layers = [(shapely.make_valid(area_from(land)), opacity) for land, opacity in layers if land]
        shapely.prepare([area for area, _ in self._layers])
        self._tiles: OrderedDict[tuple[float, ...], QImage | float] = OrderedDict()

    def paint(
        self, painter: QPainter, area: QRect, cell: float, baked_at: Callable[[QRect], float] | None = None
    ) -> None:
        """`baked_at` gives the pixels to a cell of whatever stands in for a tile of the ground."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if not self._for_players:
            area = area & scaled(extent(self._map), cell).toRect()
        for row in range(area.top() // TILE, area.bottom() // TILE + 1):
            for column in range(area.left() // TILE, area.right() // TILE + 1):
                box = QRect(column * TILE, row * TILE, TILE, TILE)
                part, tile = box & area, self._tile(box, cell, baked_at(box) if baked_at else cell)
                if isinstance(tile, QImage):
                    painter.drawImage(part.topLeft(), tile, part.translated(-box.topLeft()))
                elif tile:
                    colour = QColor(self._colour)
                    colour.setAlpha(round(tile * 255))
                    painter.fillRect(part, colour)

    def _tile(self, box: QRect, cell: float, baked_at: float) -> QImage | float:
        """Or just its opacity, where that is even."""
        margin = bleed(self._map, baked_at) * cell + 1 if self._for_players else 0
        key = box.x(), box.y(), cell, margin
        if key not in self._tiles:
            self._tiles[key] = self._draw(box, cell, margin)
            if len(self._tiles) > _MOST_TILES:
                self._tiles.popitem(last=False)
        self._tiles.move_to_end(key)
        return self._tiles[key]

    def _draw(self, box: QRect, cell: float, margin: float) -> QImage | float:
        """It is worked out on a coarser grid, of `step` pixels, and enlarged."""
        soft = self._soft * cell
        step = min(2 ** max(ceil(log2(max((margin + soft) / _MOST_STEPS, soft / 8, 1))), 0), TILE)
        blur = max(round(soft / step / 4), 1)
        # Each of the two blurs spreads by its radius, and enlarging by half a step.
        shrink = ceil(margin / step + (step > 1) / 2) + 2 * blur if self._for_players else 0
        rim = shrink + 2 * blur + 1
        around = scaled(QRectF(box.adjusted(-rim * step, -rim * step, rim * step, rim * step)), 1 / cell)
        frame = shapely.box(around.left(), around.top(), around.right(), around.bottom())
        even, uneven = self._unknown, []
        for area, opacity in self._layers:
            if area.contains(frame):
                even = min(even, opacity)
            elif area.intersects(frame):
                uneven.append((area, opacity))
        side = TILE // step + 2
        alpha = np.full((side, side), even, dtype=np.float32)
        for area, opacity in (layer for layer in uneven if layer[1] < even):
            lifted = _coverage(area & frame.buffer(step / cell), around, TILE // step + 2 * rim)
            if self._for_players:
                lifted = _slid(np.floor(lifted + 0.004), shrink, np.minimum)
            for _ in range(2):
                lifted = _slid(lifted, blur, np.add) / (2 * blur + 1) ** 2
            alpha = np.minimum(alpha, self._unknown + (opacity - self._unknown) * lifted)
        return float(alpha[0, 0]) if alpha.min() == alpha.max() else _enlarged(alpha, self._colour, step)


def _coverage(area: BaseGeometry, box: QRectF, side: int) -> np.ndarray:
    """How much of each pixel lies in the area, from 0 to 1."""
    image = QImage(side, side, QImage.Format.Format_Alpha8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / box.width(), side / box.height())
        painter.translate(-box.topLeft())
        painter.fillPath(path_of(area), Qt.GlobalColor.black)
    return np.array(image.constBits()).reshape(side, -1)[:, :side].astype(np.float32) / 255


def _slid(values: np.ndarray, radius: int, combine: np.ufunc) -> np.ndarray:
    """Each value combined with all within a square round it. The result loses a rim of that radius."""
    for _ in range(2):
        rows = len(values) - 2 * radius
        result = values[:rows].copy()
        for shift in range(1, 2 * radius + 1):
            combine(result, values[shift : shift + rows], out=result)
        values = np.ascontiguousarray(result.T)
    return values


def _enlarged(alpha: np.ndarray, colour: QColor, step: int) -> QImage:
    """`alpha` has a rim of one value, so that tiles join smoothly."""
    levels = np.arange(256, dtype=np.uint32)
    red, green, blue = (levels * channel // 255 for channel in (colour.red(), colour.green(), colour.blue()))
    pixels = (levels << 24 | red << 16 | green << 8 | blue)[np.rint(alpha * 255).astype(np.uint8)]
    side = len(alpha)
    small = QImage(pixels.tobytes(), side, side, QImage.Format.Format_ARGB32_Premultiplied).copy()
    tile = QImage(TILE, TILE, QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(tile) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRect(-step, -step, side * step, side * step), small)
    return tile
