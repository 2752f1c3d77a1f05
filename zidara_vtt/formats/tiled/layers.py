"""A map's layers in the order in which they are drawn, with their tiles decoded."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zidara_vtt import limits
from zidara_vtt.formats.imported import Unreadable
from zidara_vtt.formats.progress import check
from zidara_vtt.formats.reading import from_base64, inflate
from zidara_vtt.formats.tiled.schema import Chunk, Layer, TiledMap
from zidara_vtt.formats.tiled.sprites import WHITE, Tint, rgba
from zidara_vtt.geometry.grid import Point

# Tiled's own are 16 cells a side, and smaller ones cost as much to read.
_LEAST_CHUNK = 256


@dataclass(frozen=True)
class Leaf:
    """A layer with what its groups add. Each row of `tiles` is a column, a row and a gid."""

    layer: Layer
    offset: Point
    tint: Tint
    tiles: NDArray[np.int64]


def leaves(tiled: TiledMap, skipped: Counter[str]) -> list[Leaf]:
    counts: Counter[str] = Counter()

    def count(what: str, more: int, most: int) -> None:
        counts[what] += more
        if counts[what] > most:
            raise Unreadable(f"it has more than the limit of {most:,} {what}")

    def walk(layers: list[Layer], offset: Point, tint: Tint, depth: int) -> Iterator[Leaf]:
        if depth > limits.TILED_GROUPS:
            raise Unreadable(f"its groups are nested more than {limits.TILED_GROUPS} deep")
        for layer in layers:
            check()
            count("layers", 1, limits.TILED_LAYERS)
            at = offset[0] + layer.offsetx, offset[1] + layer.offsety
            own = np.multiply(tint, rgba(layer.tintcolor)) / 255
            colour = own[0], own[1], own[2], own[3] * layer.opacity
            if not layer.visible:
                skipped["hidden layer"] += 1
            elif layer.type == "group":
                yield from walk(layer.layers, at, colour, depth + 1)
            elif layer.type in ("tilelayer", "objectgroup", "imagelayer"):
                count("objects", len(layer.objects), limits.TILED_OBJECTS)
                tiles = [np.empty((0, 3), np.int64)]
                for chunk in _chunks(layer, tiled):
                    count(
                        "cells in its layers",
                        max(chunk.width * chunk.height, _LEAST_CHUNK),
                        limits.TILED_CELLS,
                    )
                    gids = _gids(chunk, layer)
                    count("tiles", int(np.count_nonzero(gids)), limits.TILES)
                    tiles.append(_tiles(chunk, gids))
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


def _gids(chunk: Chunk, layer: Layer) -> NDArray[np.uint32]:
    count = chunk.width * chunk.height
    gids = _unpacked(chunk.data, layer, count) if isinstance(chunk.data, str) else np.array(chunk.data, "<u4")
    if len(gids) != count:
        size = f"{chunk.width} × {chunk.height}"
        raise Unreadable(f'the layer "{layer.name}" has {len(gids):,} tiles, and should have {size}')
    return gids


def _tiles(chunk: Chunk, gids: NDArray[np.uint32]) -> NDArray[np.int64]:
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
        data = b"".join(from_base64(text))
        return np.frombuffer(inflate(data, count * 4) if layer.compression else data, "<u4")
    except OverflowError:
        raise Unreadable(f'the layer "{layer.name}" unpacks to more tiles than it has cells') from None
    except (ValueError, zlib.error):
        raise Unreadable(f'the data of the layer "{layer.name}" is damaged') from None
