"""Tiled maps (.tmx and JSON), square or hex, drawn into one picture. Walls have no standard form there."""

from collections import Counter
from typing import Any
from xml.etree.ElementTree import Element

import msgspec
import numpy as np

from zidara_vtt import limits
from zidara_vtt.formats.imported import (
    Imported,
    Unreadable,
    cells_of,
    checked,
    name_from,
    pictured,
    read_as,
    tally,
)
from zidara_vtt.formats.picture import decoding, drawn_picture
from zidara_vtt.formats.tiled import sprites
from zidara_vtt.formats.tiled.layers import Leaf, leaves
from zidara_vtt.formats.tiled.layout import Layout
from zidara_vtt.formats.tiled.painter import Painter
from zidara_vtt.formats.tiled.schema import TiledMap
from zidara_vtt.formats.tiled.tmx import fields_of

# A hex map may get one more line.
MOST_CELLS_A_SIDE = limits.MAP_CELLS - 1
_KIND = "a Tiled map"


def is_tiled(fields: dict[str, Any]) -> bool:
    return "layers" in fields and bool({"orientation", "tilesets", "tilewidth"} & fields.keys())


def read_tmx(root: Element, name: str) -> Imported:
    with read_as(_KIND, name):
        return read(fields_of(root), name)


def read(fields: dict[str, Any], name: str) -> Imported:
    """`name` is the file's path, from which its tilesets and pictures are found."""
    skipped: Counter[str] = Counter()
    with read_as(_KIND, name), decoding(name):
        tiled = msgspec.convert(fields, TiledMap, strict=False)
        if tiled.orientation not in ("orthogonal", "hexagonal"):
            raise Unreadable(f"it is {tiled.orientation[:20]}, and only square and hex maps can be played on")
        layers = leaves(tiled, skipped)
        layout = _layout(tiled, layers)
        painter = Painter(layout, name, skipped)
        painter.paint(layers)
        image, grid, size = layout.on_our_grid(sprites.in_vips(painter.canvas).copy(interpretation="srgb"))
        _require_room(image.width, image.height)
        clear = image.width * image.height > painter.canvas.size // 4 or painter.canvas[..., 3].min() < 255
        picture = drawn_picture(image.unpremultiply().rint().cast("uchar") if clear else image[:3])
        source = checked(pictured(name_from(name, "Map"), picture, grid, size))
    summary = f"{cells_of(source)}, drawn from {tally(painter.drawn) or 'no tiles'}."
    return Imported(source, picture.data, f"{summary} Skipped {tally(skipped)}." if skipped else summary)


def _layout(tiled: TiledMap, layers: list[Leaf]) -> Layout:
    layout = Layout(tiled, (0, 0), (tiled.width, tiled.height))
    if tiled.infinite and (used := [leaf.tiles[:, :2] for leaf in layers if len(leaf.tiles)]):
        cells = np.concatenate(used)
        (left, top), (across, down) = cells.min(axis=0).tolist(), (np.ptp(cells, axis=0) + 1).tolist()
        layout = Layout(tiled, (left, top), (across, down))
    if not all(1 <= side <= MOST_CELLS_A_SIDE for side in layout.size):
        size = f"{layout.size[0]:,} × {layout.size[1]:,}"
        raise Unreadable(f"it is {size} cells, and a side may be from 1 to {MOST_CELLS_A_SIDE:,}")
    if layout.hexes and tiled.hexsidelength > (
        tiled.tileheight if tiled.staggeraxis == "y" else tiled.tilewidth
    ):
        raise Unreadable("the side of its hexes is longer than its tiles")
    _require_room(*layout.size_px)
    return layout


def _require_room(width: int, height: int) -> None:
    if max(width, height) > limits.PICTURE_SIDE_PX:
        size = f"{width:,} × {height:,} px"
        raise Unreadable(
            f"its picture would be {size}, and the limit is {limits.PICTURE_SIDE_PX:,} px a side"
        )
    sprites.require_room(width, height, "its picture")
