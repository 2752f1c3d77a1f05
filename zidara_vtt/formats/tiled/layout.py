"""Where Tiled puts its cells, and how its picture is stretched to put them under ours."""

from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np
import pyvips
from numpy.typing import NDArray

from zidara_vtt.formats.tiled.schema import TiledMap
from zidara_vtt.model.scene import Grid

# Pixel art below the first size is enlarged to the second, or it would be a blur on the screen.
_SMALL_TILE_PX, _ENLARGED_PX = 32, 64
_LONGEST_ENLARGED_PX = 8_000
_ROW_PITCH = sqrt(3) / 2
Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Layout:
    """Of `size` cells, from the cell `first` of the map."""

    tiled: TiledMap
    first: tuple[int, int]
    size: tuple[int, int]

    @property
    def hexes(self) -> bool:
        return self.tiled.orientation == "hexagonal"

    @property
    def tile(self) -> tuple[int, int]:
        """Tiled rounds a hex's sides down to even numbers."""
        width, height = self.tiled.tilewidth, self.tiled.tileheight
        return (width & ~1, height & ~1) if self.hexes else (width, height)

    @property
    def _stacked(self) -> int:
        """The axis along which lines of hexes nest in one another."""
        return int(self.tiled.staggeraxis == "y")

    @property
    def _pitch(self) -> tuple[int, int]:
        pitch = list(self.tile)
        if self.hexes:
            side = self.tiled.hexsidelength
            pitch[self._stacked] = (pitch[self._stacked] - side) // 2 + side
        return pitch[0], pitch[1]

    @property
    def origin_px(self) -> tuple[int, int]:
        return self.first[0] * self._pitch[0], self.first[1] * self._pitch[1]

    @property
    def size_px(self) -> tuple[int, int]:
        size = [(self.size[axis] - 1) * self._pitch[axis] + self.tile[axis] for axis in (0, 1)]
        if self.hexes:
            size[1 - self._stacked] += self.tile[1 - self._stacked] // 2
        return size[0], size[1]

    def corners(self, cells: Ints) -> Ints:
        """The top left of each cell's box, in the map's pixels."""
        corners: Ints = cells * np.array(self._pitch)
        if self.hexes:
            along = 1 - self._stacked
            corners[:, along] += self._shifted(cells[:, self._stacked]) * (self.tile[along] // 2)
        return corners

    def _shifted(self, lines: Ints) -> Ints:
        return (lines + int(self.tiled.staggerindex == "even")) % 2

    def on_our_grid(self, image: pyvips.Image) -> tuple[pyvips.Image, Grid, tuple[int, int]]:
        """The picture with square or regular cells, their grid, and how many there are."""
        shape, size = [1.0, 1.0], list(self.size)
        if self.hexes:
            shape[self._stacked] = _ROW_PITCH
        cell = float(self.tile[1 - self._stacked] if self.hexes else max(self.tile))
        zoom = ceil(_ENLARGED_PX / cell) if cell < _SMALL_TILE_PX else 1
        zoom = max(min(zoom, int(_LONGEST_ENLARGED_PX / (cell * max(size)))), 1)
        cell *= zoom
        scale = [cell * shape[axis] / self._pitch[axis] for axis in (0, 1)]
        image = image.zoom(zoom, zoom)
        if scale != [zoom, zoom]:
            image = image.resize(scale[0] / zoom, vscale=scale[1] / zoom, kernel="linear")
        if not self.hexes:
            return image, Grid(cell_px=cell), self.size
        stacked, offset, padding = self._stacked, [0.0, 0.0], [0, 0]
        start = self.tile[stacked] / 2 * scale[stacked] - cell / sqrt(3)
        if self._shifted(np.array([self.first[stacked]]))[0]:
            # Our first line is never the shifted one, so an empty one goes before it.
            start -= cell * _ROW_PITCH
            size[stacked] += 1
        padding[stacked] = max(ceil(-start - 1e-6), 0)
        offset[stacked] = max(round(start + padding[stacked], 4), 0.0)
        image = image.embed(*padding, image.width + padding[0], image.height + padding[1])
        grid = Grid(kind="hex", flat_top=not stacked, cell_px=cell, offset_px=(offset[0], offset[1]))
        return image, grid, (size[0], size[1])
