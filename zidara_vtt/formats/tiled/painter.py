"""Draws layers into one picture, as Tiled does."""

from collections import Counter
from itertools import product
from math import cos, floor, prod, radians, sin

import numpy as np

from zidara_vtt import limits
from zidara_vtt.formats.imported import Unreadable
from zidara_vtt.formats.progress import check, report
from zidara_vtt.formats.tiled import sprites
from zidara_vtt.formats.tiled.layers import Leaf
from zidara_vtt.formats.tiled.layout import Layout
from zidara_vtt.formats.tiled.schema import Object, Offset
from zidara_vtt.formats.tiled.sprites import Pixels
from zidara_vtt.formats.tiled.tilesets import Shelf, Tilesets

# A small picture takes as long to lay as one of this many pixels.
_LEAST_COST = 800
# And as long to stretch, turn or tint as one of this many.
_SHAPING_COST = 30_000
_MOST_PIXELS_KEPT = 50_000_000
_MIRRORED, _FLIPPED, _DIAGONAL, _THIRD_TURN = (1 << bit for bit in (31, 30, 29, 28))
_UNKNOWN = "tile that is in no tileset|tiles that are in no tileset"
# Its pixels, whether they are opaque, and their top left from that of the cell's box.
_Sprite = tuple[Pixels, bool, float, float]


class Painter:
    def __init__(self, layout: Layout, name: str, skipped: Counter[str]) -> None:
        self._layout = layout
        self._origin = layout.origin_px
        self._shelf = Shelf(name)
        self._tilesets = Tilesets(self._shelf, layout.tiled.tilesets, self._shelf.folder.map)
        self._skipped = skipped
        self._spent = 0
        self.drawn: Counter[str] = Counter()
        self.canvas: Pixels = np.zeros((*layout.size_px[::-1], 4), np.uint8)
        if colour := layout.tiled.backgroundcolor:
            self.canvas[...] = sprites.tinted(np.full((1, 1, 4), 255, np.uint8), sprites.rgba(colour))

    def paint(self, leaves: list[Leaf]) -> None:
        tiles = sum(len(leaf.tiles) for leaf in leaves)
        carpets = sum(leaf.layer.repeatx and leaf.layer.repeaty for leaf in leaves)
        self._foresee(tiles * prod(self._layout.tile) + carpets * prod(self._layout.size_px))
        for number, leaf in enumerate(leaves):
            stage = f"drawing layer {number + 1} of {len(leaves)}"
            report(stage)
            if leaf.layer.type == "tilelayer":
                self._tiles(leaf, stage)
            elif leaf.layer.type == "objectgroup":
                objects = leaf.layer.objects
                for each in (
                    objects if leaf.layer.draworder == "index" else sorted(objects, key=lambda o: o.y)
                ):
                    check()
                    self._object(leaf, each)
            elif leaf.layer.image:
                self._picture(leaf)

    def _foresee(self, pixels: float) -> None:
        if self._spent + pixels > limits.PIXELS_DRAWN:
            raise Unreadable(
                f"drawing it would pass the limit of {limits.PIXELS_DRAWN // 10**6:,} million pixels"
            )

    def _spend(self, pixels: int) -> None:
        self._foresee(pixels)
        self._spent += pixels

    def _lay(self, leaf: Leaf, pixels: Pixels, x: float, y: float, *, opaque: bool = False) -> None:
        self._spend(max(pixels.size // 4, _LEAST_COST))
        x, y = x + leaf.offset[0] - self._origin[0], y + leaf.offset[1] - self._origin[1]
        sprites.lay(self.canvas, pixels, floor(x + 0.5), floor(y + 0.5), opaque=opaque)

    def _tiles(self, leaf: Leaf, stage: str) -> None:
        corners = self._layout.corners(leaf.tiles[:, :2])
        order = "right-down" if self._layout.hexes else self._layout.tiled.renderorder
        across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
        places = np.column_stack([corners, leaf.tiles[:, 2]])
        places = places[np.lexsort((corners[:, 0] * across, corners[:, 1] * down))]
        made: dict[int, _Sprite | None] = {}
        kept = 0
        for start in range(0, len(places), 200):
            report(stage, start / len(places))
            for x, y, gid in places[start : start + 200].tolist():
                if gid not in made:
                    if kept > _MOST_PIXELS_KEPT:
                        made, kept = {}, 0
                    new = made[gid] = self._sprite(leaf, gid)
                    kept += new[0].size // 4 if new else 0
                if sprite := made[gid]:
                    self._lay(leaf, sprite[0], x + sprite[2], y + sprite[3], opaque=sprite[1])
                    self.drawn["tile"] += 1
                else:
                    self._skipped[_UNKNOWN] += 1

    def _sprite(self, leaf: Leaf, gid: int) -> _Sprite | None:
        if (found := self._tilesets.tile(gid)) is None:
            return None
        pixels, tileset = found
        self._spend(max(pixels.size // 4, _SHAPING_COST))
        (cell_width, cell_height), offset = self._layout.tile, tileset.tileoffset or Offset()
        if gid & _DIAGONAL and not self._layout.hexes:
            pixels = pixels.swapaxes(0, 1)
        height, width = pixels.shape[:2]
        if tileset.tilerendersize == "grid":
            scales = [cell_width / width, cell_height / height]
            across, down = [min(scales)] * 2 if tileset.fillmode == "preserve-aspect-fit" else scales
            pixels, width, height = (
                sprites.resized(pixels, width * across, height * down),
                cell_width,
                cell_height,
            )
        pixels = _mirrored(pixels, gid)
        if self._layout.hexes:
            pixels = sprites.turned(pixels, 60 * bool(gid & _DIAGONAL) + 120 * bool(gid & _THIRD_TURN))
        pixels = np.ascontiguousarray(sprites.tinted(pixels, leaf.tint))
        # A tile stands on the bottom left of its cell, and turns about its own middle.
        x = offset.x + (width - pixels.shape[1]) / 2
        y = offset.y + cell_height - (height + pixels.shape[0]) / 2
        return pixels, bool(pixels[..., 3].min() == 255), x, y

    def _object(self, leaf: Leaf, placed: Object) -> None:
        tilesets, usual = self._tilesets, placed
        if placed.template:
            template, its_own = self._shelf.template(placed.template, tilesets.file)
            tilesets, usual = tilesets if placed.gid else its_own, template.object
        if (usual.visible if placed.visible is None else placed.visible) is False:
            self._skipped["hidden object"] += 1
            return
        if not (gid := placed.gid or usual.gid):
            self._skipped["shape or text object"] += 1
            return
        if (found := tilesets.tile(gid)) is None:
            self._skipped[_UNKNOWN] += 1
            return
        pixels, tileset = found
        self._spend(max(pixels.size // 4, _SHAPING_COST))
        width = placed.width or usual.width or pixels.shape[1]
        height = placed.height or usual.height or pixels.shape[0]
        offset, anchor = (
            tileset.tileoffset or Offset(),
            tileset.objectalignment.replace("unspecified", "bottomleft"),
        )
        # From the point that the object is placed by, and turns about, to its middle.
        dx = width * (("left" in anchor) - ("right" in anchor)) / 2 + offset.x * width / pixels.shape[1]
        dy = height * (("top" in anchor) - ("bottom" in anchor)) / 2 + offset.y * height / pixels.shape[0]
        degrees = placed.rotation or usual.rotation
        if degrees or (height, width) != pixels.shape[:2]:
            self._spend(round(min(width * height, limits.TILED_PIXELS)) * 3)
        pixels = sprites.turned(sprites.resized(_mirrored(pixels, gid), width, height), degrees)
        pixels = sprites.tinted(pixels, (*leaf.tint[:3], leaf.tint[3] * placed.opacity))
        turn = radians(degrees)
        x, y = placed.x + dx * cos(turn) - dy * sin(turn), placed.y + dx * sin(turn) + dy * cos(turn)
        self._lay(leaf, pixels, x - pixels.shape[1] / 2, y - pixels.shape[0] / 2)
        self.drawn["tile object"] += 1

    def _picture(self, leaf: Leaf) -> None:
        layer = leaf.layer
        pixels = self._shelf.picture(layer.image, self._tilesets.file, layer.transparentcolor)
        pixels = sprites.tinted(pixels, leaf.tint)
        places = []
        for axis, repeats in enumerate((layer.repeatx, layer.repeaty)):
            step, start = pixels.shape[1 - axis], round(self._origin[axis] - leaf.offset[axis])
            end = start + self._layout.size_px[axis]
            places.append(range(start // step * step, end, step) if repeats else range(1))
        self._foresee(prod(map(len, places)) * max(pixels.size // 4, _LEAST_COST))
        for x, y in product(*places):
            check()
            self._lay(leaf, pixels, x, y)
        self.drawn["picture"] += 1


def _mirrored(pixels: Pixels, gid: int) -> Pixels:
    return pixels[:: -1 if gid & _FLIPPED else 1, :: -1 if gid & _MIRRORED else 1]
