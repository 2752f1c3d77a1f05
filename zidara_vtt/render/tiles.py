"""The ground baked into tiles at one zoom, and what stands in for those that aren't ready."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future
from functools import cached_property, lru_cache
from time import perf_counter
from typing import cast
from weakref import WeakValueDictionary

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from zidara_vtt.render.ground import Ground, Patch, extent, scaled, surround
from zidara_vtt.render.pictures import PATCHERS

TILE = 512
_OVERVIEW_PX = 1280
_PATCHES_AHEAD = 2
# The column and row of a tile.
Key = tuple[int, int]
# The tiles that any view holds, by their content, so that an edit costs only the tiles that it touches.
_held: WeakValueDictionary[Hashable, QImage] = WeakValueDictionary()
_SPARE, _MOST_IN_A_RUSH = 2, 56
_MOST_AT_ONCE = 12


@lru_cache(maxsize=1024)
def tile_box(key: Key) -> QRect:
    """Don't change it."""
    return QRect(key[0] * TILE, key[1] * TILE, TILE, TILE)


def keys_in(area: QRect) -> list[Key]:
    if area.isEmpty():
        return []
    columns = range(area.left() // TILE, area.right() // TILE + 1)
    return [(x, y) for y in range(area.top() // TILE, area.bottom() // TILE + 1) for x in columns]


def rectangles(region: QRegion) -> list[QRect]:
    return list(cast(Iterable[QRect], region))


class Tiles:
    """Areas are in device pixels from the grid's origin. A changed map gets new tiles, never stale ones.

    `hidden` says that something opaque will be painted over a tile. That is baked last, and not painted.
    """

    def __init__(
        self, ground: Ground, cell: float, ratio: float, hidden: Callable[[Key, float], bool] | None = None
    ) -> None:
        self._hidden = hidden
        self._ground = ground
        self._extent = extent(ground.map)
        self._cell, self._ratio = cell, ratio
        self._whole = scaled(self._extent, cell).toAlignedRect()
        self._baked: OrderedDict[Key, QImage] = OrderedDict()
        self._earlier: tuple[float, dict[Key, QImage]] = cell, {}
        self._patches: dict[Key, Future[Patch | None]] = {}
        self._asked: list[Key] = []
        self._rough: set[Key] = set()
        self._is_new = True

    def __len__(self) -> int:
        return len(self._baked)

    @property
    def is_waiting(self) -> bool:
        """For threads, so that there is no point in asking for more work at once."""
        asked = [self._patches[key] for key in self._asked if key in self._patches]
        return bool(asked) and not any(patch.done() for patch in asked)

    def zoom(self, cell: float, ratio: float, in_view: QRect | None = None) -> None:
        """The tiles that were `in_view` stand in for the new ones."""
        if (cell, ratio) == (self._cell, self._ratio):
            return
        if self._baked:
            kept = self._keys(in_view) if in_view else self._baked
            self._earlier = self._cell, {key: self._baked[key] for key in kept if key in self._baked}
        self._cell, self._ratio, self._baked = cell, ratio, OrderedDict()
        self._whole = scaled(self._extent, cell).toAlignedRect()
        self._rough.clear()
        self._keep_patches([])

    def is_sharp(self, area: QRect) -> bool:
        return all(key in self._baked or self._is_hidden(key) for key in self._keys(area))

    def baked_at(self, key: Key) -> float:
        """The pixels to a cell of the coarsest thing that `paint` may show there."""
        if key in self._baked or self._is_hidden(key) or not self._whole.intersects(tile_box(key)):
            return self._cell
        return min(self._cell, self._earlier[0], self._overview_cell)

    @property
    def _overview_cell(self) -> float:
        return _OVERVIEW_PX / max(self._extent.width(), self._extent.height())

    def request(self, area: QRect) -> None:
        """Has threads decode what `bake` will need there."""
        if not self._ground.is_quick(self._cell):
            self._request([key for key in self._missing(area) if not self._is_hidden(key)])

    def bake(self, visible: QRect, seconds: float, *, ahead: QRect | None = None) -> bool:
        """Bake for about so long, from the middle out, and then `ahead` of a pan. True when all is done."""
        deadline = perf_counter() + seconds
        around = visible | ahead if ahead else visible
        ring = self._keys(around)
        if self._is_new:
            self._is_new = False
            self._carry_over(set(self._keys(visible)))
        for key in ring:
            if key in self._baked:
                self._baked.move_to_end(key)
        wanted = sorted(self._missing(around), key=self._is_hidden)
        urgent = [key for key in self._missing(visible) if not self._is_hidden(key)]
        quick = self._ground.is_quick(self._cell)
        self._keep_patches(wanted)
        if not quick:
            # The rest would only hold up those that are waited for.
            self._request(urgent or wanted[:_PATCHES_AHEAD])
        for key in urgent or wanted:
            if perf_counter() > deadline:
                break
            if quick:
                self._bake(key, self._ground.patch(tile_box(key), self._cell))
            elif key in self._patches and self._patches[key].done():
                self._bake(key, self._patches.pop(key).result())
        while len(self._baked) > max(len(ring) + _SPARE, 0 if ahead else _MOST_IN_A_RUSH):
            self._baked.popitem(last=False)
        if all(key in self._baked for key in urgent):
            self._earlier = self._cell, {}
        return all(key in self._baked for key in wanted)

    def sharpened(self) -> list[QRect]:
        """The areas that were painted with a stand-in and now have their tile."""
        ready = self._rough & self._baked.keys()
        self._rough -= ready
        return [tile_box(key) for key in ready]

    def paint(self, painter: QPainter, area: QRect) -> bool:
        """False if a stand-in was needed."""
        keys, bare, rough = self._keys(area), QRegion(area), QRegion()
        if keys:
            bare -= tile_box(keys[0]) | tile_box(keys[-1])
        for key in keys:
            if self._is_hidden(key):
                continue
            if tile := self._baked.get(key):
                painter.drawImage(tile_box(key).topLeft(), tile)
            else:
                rough += tile_box(key) & area
                self._rough.add(key)
        self._fill(painter, bare)
        if not rough.isEmpty():
            self._paint_stand_in(painter, rough)
        return rough.isEmpty()

    def _paint_stand_in(self, painter: QPainter, rough: QRegion) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.setClipRegion(rough)
        cell, earlier = self._earlier
        for key, tile in earlier.items():
            box = scaled(QRectF(tile_box(key)), self._cell / cell)
            target = QRect(box.topLeft().toPoint(), box.bottomRight().toPoint()).adjusted(0, 0, -1, -1)
            if rough.intersects(target):
                painter.drawImage(target, tile)
                rough = rough.subtracted(QRegion(target))
        inside = rough & scaled(self._extent, self._cell).toRect()
        self._fill(painter, rough - inside)
        if not inside.isEmpty():
            box, overview = self.overview
            # Qt stretches quickly only within a plain rectangle.
            for part in rectangles(inside):
                painter.setClipRect(part)
                painter.drawImage(scaled(box, self._cell), overview)
        painter.restore()

    def _fill(self, painter: QPainter, region: QRegion) -> None:
        if not region.isEmpty():
            painter.save()
            painter.setClipRegion(region)
            painter.fillRect(region.boundingRect(), surround(self._ground.for_players))
            painter.restore()

    @cached_property
    def overview(self) -> tuple[QRectF, QImage]:
        """The whole map in one small image, and the cells that this covers."""
        cell = self._overview_cell
        area = scaled(self._extent, cell).toAlignedRect()
        return scaled(QRectF(area), 1 / cell), self._ground.bake(
            area, cell, 1, self._ground.patch(area, cell)
        )

    def _bake(self, key: Key, patch: Patch | None) -> None:
        if self._reuse(key):
            return
        self._baked[key] = self._ground.bake(tile_box(key), self._cell, self._ratio, patch)
        _held[self._ground.content(tile_box(key), self._cell, self._ratio)] = self._baked[key]

    def _reuse(self, key: Key) -> bool:
        content = self._ground.content(tile_box(key), self._cell, self._ratio)
        if (tile := _held.get(content)) is not None:
            self._baked[key] = tile
        return tile is not None

    def _carry_over(self, visible: set[Key]) -> None:
        """After an edit, the few tiles that changed are baked at once: a stand-in would be a flash."""
        changed = [key for key in visible if not self._reuse(key)]
        was_edited = len(changed) < len(visible) or not self._ground.map.picture
        if was_edited and len(changed) <= _MOST_AT_ONCE:
            for key in changed:
                self._bake(key, self._ground.patch(tile_box(key), self._cell))

    def _is_hidden(self, key: Key) -> bool:
        return self._hidden is not None and self._hidden(key, self._cell)

    def _missing(self, area: QRect) -> list[Key]:
        """From the middle out."""
        x, y = area.center().x() / TILE - 0.5, area.center().y() / TILE - 0.5
        missing = (key for key in self._keys(area) if key not in self._baked)
        return sorted(missing, key=lambda key: abs(key[0] - x) + abs(key[1] - y))

    def _request(self, keys: list[Key]) -> None:
        self._asked = keys
        for key in keys:
            if key not in self._patches:
                self._patches[key] = PATCHERS.submit(self._ground.patch, tile_box(key), self._cell)

    def _keep_patches(self, wanted: list[Key]) -> None:
        for key in self._patches.keys() - set(wanted):
            self._patches.pop(key).cancel()

    def _keys(self, area: QRect) -> list[Key]:
        return keys_in(area & self._whole)
