"""A map's layers in the order in which they are drawn, with their tiles decoded."""

import zlib
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zidara_vtt.formats.imported import Unreadable
from zidara_vtt.formats.progress import check
from zidara_vtt.formats.reading import inflate
from zidara_vtt.formats.tiled.schema import Chunk, Layer, TiledMap
from zidara_vtt.formats.tiled.sprites import WHITE, Tint, rgba
from zidara_vtt.formats.tiled.tmx import DEEPEST_GROUP
from zidara_vtt.geometry.grid import Point

MOST_CELLS = 20_000_000


@dataclass(frozen=True)
class Leaf:
    """A layer with what its groups add. Each row of `tiles` is a column, a row and a gid."""

    layer: Layer
    offset: Point
    tint: Tint
    tiles: NDArray[np.int64]


def leaves(tiled: TiledMap, skipped: Counter[str]) -> list[Leaf]:
    cells = 0

    def walk(layers: list[Layer], offset: Point, tint: Tint, depth: int) -> Iterator[Leaf]:
        nonlocal cells
        if depth > DEEPEST_GROUP:
            raise Unreadable(f"its groups are nested more than {DEEPEST_GROUP} deep")
        for layer in layers:
            check()
            at = offset[0] + layer.offsetx, offset[1] + layer.offsety
            own = np.multiply(tint, rgba(layer.tintcolor)) / 255
            colour = own[0], own[1], own[2], own[3] * layer.opacity
            if not layer.visible:
                skipped["hidden layer"] += 1
            elif layer.type == "group":
                yield from walk(layer.layers, at, colour, depth + 1)
            elif layer.type in ("tilelayer", "objectgroup", "imagelayer"):
                chunks = _chunks(layer, tiled)
                cells += sum(chunk.width * chunk.height for chunk in chunks)
                if cells > MOST_CELLS:
                    raise Unreadable(f"its layers have more than the limit of {MOST_CELLS:,} cells")
                tiles = [np.empty((0, 3), np.int64), *(_tiles(chunk, layer) for chunk in chunks)]
                yield Leaf(layer, at, colour, np.concatenate(tiles))
            else:
                skipped["layer of an unknown kind|layers of an unknown kind"] += 1

    return list(walk(tiled.layers, (0, 0), WHITE, 0))


def _chunks(layer: Layer, tiled: TiledMap) -> list[Chunk]:
    if layer.type != "tilelayer":
        return []
    if layer.data is not None:
        return [Chunk(layer.data, layer.width or tiled.width, layer.height or tiled.height)]
    if layer.chunks is None and not tiled.infinite:
        raise Unreadable(f'the layer "{layer.name}" has no data')
    return layer.chunks or []


def _tiles(chunk: Chunk, layer: Layer) -> NDArray[np.int64]:
    count = chunk.width * chunk.height
    gids = _unpacked(chunk.data, layer, count) if isinstance(chunk.data, str) else np.array(chunk.data, "<u4")
    if len(gids) != count:
        size = f"{chunk.width} × {chunk.height}"
        raise Unreadable(f'the layer "{layer.name}" has {len(gids):,} tiles, and should have {size}')
    (filled,) = np.nonzero(gids)
    rows, columns = np.divmod(filled, max(chunk.width, 1))
    return np.stack([columns + chunk.x, rows + chunk.y, gids[filled]], axis=1).astype(np.int64)


def _unpacked(text: str, layer: Layer, count: int) -> NDArray[np.uint32]:
    if layer.compression not in ("", "zlib", "gzip"):
        raise Unreadable(
            f'the layer "{layer.name}" is compressed with {layer.compression[:20]}. '
            "In Tiled's map properties, set the tile layer format to CSV or zlib"
        )
    try:
        data = b64decode("".join(text.split()), validate=True)
        return np.frombuffer(inflate(data, count * 4) if layer.compression else data, "<u4")
    except OverflowError:
        raise Unreadable(f'the layer "{layer.name}" unpacks to more tiles than it has cells') from None
    except (ValueError, zlib.error):
        raise Unreadable(f'the data of the layer "{layer.name}" is damaged') from None
