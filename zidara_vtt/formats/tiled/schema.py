"""The parts of Tiled's JSON that decide how a map looks. TMX is first put in the same shape."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

Pixels = Annotated[float, Meta(ge=-10_000_000, le=10_000_000)]
Length = Annotated[int, Meta(ge=0, le=32_000)]
Place = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Gid = Annotated[int, Meta(ge=0, le=0xFFFF_FFFF)]
# Red, green and blue, perhaps after alpha.
Colour = Annotated[str, Meta(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?$")]


class Chunk(Struct):
    data: list[Gid] | str
    width: Length
    height: Length
    x: Place = 0
    y: Place = 0


class Object(Struct):
    gid: Gid = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Annotated[float, Meta(ge=0, le=10_000_000)] = 0
    height: Annotated[float, Meta(ge=0, le=10_000_000)] = 0
    rotation: Pixels = 0
    opacity: Share = 1
    visible: bool | None = None
    template: str = ""


class Layer(Struct):
    type: str
    name: object = ""
    visible: bool = True
    opacity: Share = 1
    tintcolor: Colour = ""
    offsetx: Pixels = 0
    offsety: Pixels = 0
    width: Length = 0
    height: Length = 0
    data: list[Gid] | str | None = None
    chunks: list[Chunk] | None = None
    compression: str = ""
    objects: list[Object] = []
    draworder: str = "topdown"
    image: str = ""
    transparentcolor: Colour = ""
    repeatx: bool = False
    repeaty: bool = False
    layers: list["Layer"] = []


class Offset(Struct):
    x: Pixels = 0
    y: Pixels = 0


class Tile(Struct):
    """In a collection, each tile has a picture, or a part of one."""

    id: Gid
    image: str = ""
    x: Length = 0
    y: Length = 0
    width: Length = 0
    height: Length = 0


class Tileset(Struct, dict=True):
    """One with a `source` is in that file."""

    firstgid: Gid = 1
    source: str = ""
    image: str = ""
    tilewidth: Length = 0
    tileheight: Length = 0
    columns: Length = 0
    margin: Length = 0
    spacing: Length = 0
    transparentcolor: Colour = ""
    tileoffset: Offset | None = None
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    # Before Tiled 1.2, an object by id, which for a sheet holds nothing that is drawn.
    tiles: list[Tile] | dict[str, object] = []

    @cached_property
    def pictures(self) -> dict[int, Tile]:
        """The tiles of a collection, by id."""
        return (
            {tile.id: tile for tile in self.tiles[::-1] if tile.image} if isinstance(self.tiles, list) else {}
        )


class Template(Struct):
    object: Object
    tileset: Tileset | None = None


class TiledMap(Struct):
    orientation: str
    width: Length
    height: Length
    tilewidth: Annotated[int, Meta(ge=2, le=4_096)]
    tileheight: Annotated[int, Meta(ge=2, le=4_096)]
    layers: list[Layer]
    tilesets: list[Tileset] = []
    infinite: bool = False
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    hexsidelength: Length = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    backgroundcolor: Colour = ""
