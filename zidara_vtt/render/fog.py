"""Paints fog: a mask of its own, over every frame, and never baked into the ground."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from math import ceil, floor, log2
from time import perf_counter
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from zidara_vtt.render.glimpse import Glimpse
from zidara_vtt.render.ground import extent, scaled
from zidara_vtt.render.land import Frame, Land
from zidara_vtt.render.pictures import RESIDENT_PX
from zidara_vtt.render.tiles import TILE, Key, keys_in, tile_box
from zidara_vtt.views.canvas import MapView
from zidara_vtt.views.fog import FogView

# How opaque it is over what is unknown, remembered, and bare rock.
_MASK = 1.0, 0.58, 1.0
# A print outlasts the crew's lines of sight.
_PAPER = 1.0, 0.0, 1.0
_VEIL = 0.56, 0.3, 0.1
_VEIL_COLOUR = "#14112a"
# The width of the soft edge, in cells.
_SOFT, _GM_SOFT = 0.15, 0.08
# A wider one would dim the art of the walls.
_SOFT_ON_ART = 0.06
# How many pixels of a pyramid's level a colour is carried by shrinking and smoothing, and by JPEG.
_RESAMPLING, _JPEG_BLOCK = 1.5, 8
_MOST_STEPS = 8
_MOST_TILES, _SPARE_TILES = 48, 4


def bleed(map: MapView, baked_at: float) -> float:
    """How many cells from its place a picture's colour can show, in tiles of so many pixels to a cell."""
    if not map.picture or map.image_px is None:
        return 0
    level = 2 ** floor(log2(max(map.cell_px / baked_at, 1)))
    # A large picture is kept as JPEG, down to the level that is small enough to stay decoded.
    packed = min(level, 2 ** ceil(log2(max(map.image_px) / RESIDENT_PX))) * (max(map.image_px) > RESIDENT_PX)
    return float(_RESAMPLING * level + _JPEG_BLOCK * packed) / map.cell_px + 0.5 / baked_at


class _Place(NamedTuple):
    """A tile of the mask. It is opaque for `margin` pixels past the fog's edge."""

    key: Key
    cell: float
    margin: float

    @property
    def box(self) -> QRect:
        return tile_box(self.key)


# The pixels to a cell of whatever shows in a tile of the ground.
BakedAt = Callable[[Key], float]


class Mask:
    """Areas are in device pixels from the grid's origin, with `cell` of them to a cell.

    For the players it is black, and wholly opaque for as far past the fog's edge as hidden art can bleed.
    Its soft edge lies beyond that, over what is revealed. On paper it is white. For the GM it is a veil.

    It takes over the tiles of the mask `before` it wherever the fog is the same in both.
    """

    def __init__(
        self,
        fog: FogView,
        map: MapView,
        *,
        for_players: bool,
        on_paper: bool = False,
        before: "Mask | None" = None,
    ) -> None:
        self._map = map
        self._for_players = for_players
        self._colour = QColor("white" if on_paper else "black" if for_players else _VEIL_COLOUR)
        self._soft = (_SOFT_ON_ART if map.picture else _SOFT) if for_players else _GM_SOFT
        self._opacities: tuple[float, ...] = (_PAPER if on_paper else _MASK) if for_players else _VEIL
        self._setting: object = self._colour, self._soft, self._opacities, extent(map)
        self._tiles: OrderedDict[_Place, QImage | int] = OrderedDict()
        self._most: int = before._most if before else _MOST_TILES
        self._last_margin = (0.0, 0.0), 0.0
        known = before._lands if before else ()
        self._lands: list[Land] = [
            next((land for land in known if land.islands is each or land.islands == each), None) or Land(each)
            for each in (fog.clear, fog.dim, fog.rock)
        ]
        if before and before._setting == self._setting:
            frames = [self._frame(place) for place in before._tiles]
            pairs = zip(self._lands, before._lands, strict=True)
            changed = np.any([land.differs(was, frames) for land, was in pairs], axis=0)
            tiles = zip(before._tiles.items(), changed, strict=True)
            self._tiles.update(tile for tile, differs in tiles if not differs)

    def paint(
        self,
        painter: QPainter,
        area: QRect,
        cell: float,
        baked_at: BakedAt | None = None,
        glimpse: Glimpse | None = None,
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        area = self._covering(area, cell)
        self._most = max(self._most, len(keys_in(area)) + _SPARE_TILES)
        groups: defaultdict[float, list[_Place]] = defaultdict(list)
        for place in self._places(area, cell, baked_at):
            groups[place.margin].append(place)
        for margin, places in groups.items():
            painter.save()
            try:
                if glimpse:
                    painter.setClipPath(glimpse.outside(area, cell, margin), Qt.ClipOperation.IntersectClip)
                self._paint_tiles(painter, places, area)
            finally:
                painter.restore()

    def _paint_tiles(self, painter: QPainter, places: list[_Place], area: QRect) -> None:
        for place in places:
            box, tile = place.box, self._tile(place)
            if not isinstance(tile, int):
                part = box & area
                painter.drawImage(part.topLeft(), tile, part.translated(-box.topLeft()))
            elif tile:
                painter.fillRect(box & area, QColor.fromRgba(_shades(self._colour.rgb())[tile]))

    def missing(self, area: QRect, cell: float, baked_at: BakedAt | None = None) -> list[QRect]:
        """The tiles there that have yet to be drawn. After a change, all the others look as they did."""
        places = self._places(self._covering(area, cell), cell, baked_at)
        return [place.box for place in places if place not in self._tiles]

    def prepare(self, area: QRect, cell: float, deadline: float) -> bool:
        """Draws the tiles for sharp ground, until a time by `perf_counter`. True when all are drawn."""
        # A display so large that its tiles outnumber the limit would never be done.
        self._most = max(self._most, len(keys_in(area)) + _SPARE_TILES)
        near = set(keys_in(area.adjusted(-2 * TILE, -2 * TILE, 2 * TILE, 2 * TILE)))
        for place in [place for place in self._tiles if place.cell != cell or place.key not in near]:
            del self._tiles[place]
        for place in self._places(self._covering(area, cell), cell, None):
            if place not in self._tiles and perf_counter() > deadline:
                return False
            self._tile(place)
        return True

    def hides(self, key: Key, cell: float) -> bool:
        """Whether nothing shows through one tile. A wider margin would only hide more."""
        tile = self._tiles.get(_Place(key, cell, self._margin(cell, cell)))
        return isinstance(tile, int) and tile == 255

    def _covering(self, area: QRect, cell: float) -> QRect:
        return area if self._for_players else area & scaled(extent(self._map), cell).toRect()

    def _places(self, area: QRect, cell: float, baked_at: BakedAt | None) -> Iterator[_Place]:
        for key in keys_in(area):
            ground = baked_at(key) if baked_at and self._for_players else cell
            yield _Place(key, cell, self._margin(cell, ground))

    def _margin(self, cell: float, baked_at: float) -> float:
        if self._last_margin[0] != (cell, baked_at):
            self._last_margin = (cell, baked_at), bleed(self._map, baked_at) * cell + 1
        return self._last_margin[1] if self._for_players else 0

    def _tile(self, place: _Place) -> QImage | int:
        """Or just its alpha, where that is even."""
        if place not in self._tiles:
            self._tiles[place] = self._draw(place)
            if len(self._tiles) > self._most:
                self._tiles.popitem(last=False)
        self._tiles.move_to_end(place)
        return self._tiles[place]

    def _frame(self, place: _Place) -> Frame:
        """All the ground that bears on a tile."""
        step, _, _, rim = _grain(self._soft * place.cell, place.margin)
        left, top, side = (
            place.key[0] * TILE - rim * step,
            place.key[1] * TILE - rim * step,
            TILE + 2 * rim * step,
        )
        return left / place.cell, top / place.cell, (left + side) / place.cell, (top + side) / place.cell

    def _draw(self, place: _Place) -> QImage | int:
        grain = _grain(self._soft * place.cell, place.margin)
        unknown, dim, rock = (round(opacity * 255) for opacity in self._opacities)
        frame, even, alpha = self._frame(place), unknown, None
        # From the most lifted up, for one that covers the tile makes the rest needless.
        for land, opacity in sorted(zip(self._lands, (0, dim, rock), strict=True), key=lambda each: each[1]):
            layer = opacity < unknown and bool(land.islands) and _layer(land, frame, grain, unknown, opacity)
            if isinstance(layer, np.ndarray):
                alpha = layer if alpha is None else np.minimum(alpha, layer)
            elif layer:
                even = opacity
                break
        if alpha is None:
            return even
        alpha = np.minimum(alpha, np.uint8(even))
        return int(alpha[0, 0]) if alpha.min() == alpha.max() else _enlarged(alpha, self._colour, grain[0])


@lru_cache(maxsize=64)
def _grain(soft: float, margin: float) -> tuple[int, int, int, int]:
    """A tile is worked out on a coarser grid, and enlarged. This is the pixels to one step of that grid, and
    in steps the radius of the blur, how far the land shrinks, and the rim that those two need."""
    step = min(2 ** ceil(log2(max((margin + soft) / _MOST_STEPS, soft / (8 if margin else 3), 1))), TILE)
    blur = max(round(soft / step / 4), 1)
    # Each of the two blurs spreads by its radius, and enlarging by half a step.
    shrink = ceil(margin / step + (step > 1) / 2) + 2 * blur if margin else 0
    return step, blur, shrink, shrink + 2 * blur + 1


# When sight changes, what is remembered and the rock are often as they were.
@lru_cache(maxsize=32)
def _layer(
    land: Land, frame: Frame, grain: tuple[int, int, int, int], off: int, on: int
) -> np.ndarray | bool:
    """The alpha that one land gives a tile, or whether it covers all of it."""
    step, blur, shrink, rim = grain
    lifted = land.coverage(frame, TILE // step + 2 * rim)
    return _softened(_shrunk(lifted, shrink), blur, off, on) if isinstance(lifted, np.ndarray) else lifted


def _shrunk(land: np.ndarray, radius: int) -> np.ndarray:
    """Only where it is land for a square all round. The result loses a rim of that radius."""
    width = 1
    while shift := min(width, 2 * radius + 1 - width):
        land = land[:-shift] & land[shift:]
        land = land[:, :-shift] & land[:, shift:]
        width += shift
    return land


def _softened(land: np.ndarray, radius: int, off: int, on: int) -> np.ndarray:
    """Blurred twice, as an alpha that goes from `off` the land to `on` it. It loses a rim each time."""
    width = 2 * radius + 1
    sums = land if width == 3 else land.astype(np.uint16)
    for _ in range(2):
        side = len(sums) - 2 * radius
        sums = reduce(np.add, (sums[shift : shift + side] for shift in range(width)))
        sums = reduce(np.add, (sums[:, shift : shift + side] for shift in range(width)))
    return np.asarray((sums * np.float32((on - off) / width**4) + np.float32(off + 0.5)).astype(np.uint8))


@lru_cache(maxsize=4)
def _shades(rgb: int) -> list[int]:
    return [alpha << 24 | rgb & 0xFFFFFF for alpha in range(256)]


def _enlarged(alpha: np.ndarray, colour: QColor, step: int) -> QImage:
    """`alpha` has a rim of one value, so that tiles join smoothly."""
    side, pixels = len(alpha), alpha.tobytes()
    indexed = QImage(pixels, side, side, side, QImage.Format.Format_Indexed8)
    indexed.setColorTable(_shades(colour.rgb()))
    small = indexed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    tile = QImage(TILE, TILE, QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(tile) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRect(-step, -step, side * step, side * step), small)
    return tile
