"""Universal VTT (.dd2vtt, .df2vtt, .uvtt), as Dungeondraft, Dungeon Alchemist and Arkenforge write it."""

import re
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from zidara_vtt import limits
from zidara_vtt.errors import FileError
from zidara_vtt.formats.imported import Imported, Unreadable, checked, name_from, read_as, tally
from zidara_vtt.formats.picture import Picture, is_picture, read_picture
from zidara_vtt.formats.portals import join_leaves, without_doubles
from zidara_vtt.formats.reading import from_base64
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.grid import cells_covering
from zidara_vtt.model.fields import Coordinate
from zidara_vtt.model.map_source import Map, MapDoor, MapLight
from zidara_vtt.model.naming import counted
from zidara_vtt.model.scene import Grid
from zidara_vtt.storage.store import picture_hash

_KEYS = {"resolution", "line_of_sight", "portals"}
_COLOUR = re.compile(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})")
_WHITE = "#ffffff"
_Side = Annotated[float, Meta(gt=0, le=limits.MAP_CELLS)]


class _Point(Struct):
    x: Coordinate
    y: Coordinate


class _Size(Struct):
    x: _Side
    y: _Side


class _Resolution(Struct):
    map_size: _Size
    pixels_per_grid: Annotated[float, Meta(ge=1, le=20_000)]
    map_origin: _Point | None = None


class _Portal(Struct):
    """`position` and `rotation` aren't read: Arkenforge fills them with something else."""

    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Light(Struct):
    position: _Point
    range: Coordinate
    intensity: Coordinate = 1.0
    color: str | None = None


class _File(Struct):
    """`format` isn't read, because exporters give the same number to different things."""

    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: Annotated[list[_Portal], Meta(max_length=limits.DOORS)] | None = None
    lights: Annotated[list[_Light], Meta(max_length=limits.LIGHTS)] | None = None
    image: str | None = None
    software: Any = None

    def place(self, point: _Point) -> Point:
        origin = self.resolution.map_origin or _Point(0, 0)
        return round(point.x - origin.x, 9), round(point.y - origin.y, 9)


def is_uvtt(fields: dict[str, Any]) -> bool:
    return bool(_KEYS & fields.keys())


def read(fields: dict[str, Any], name: str) -> Imported:
    with read_as("Universal VTT", name):
        file = msgspec.convert(fields, _File, strict=False)
        picture = _picture(file.image or "", name)
        remarks: list[str] = []
        grid, size = _fit(file.resolution, picture, remarks)
        walls, furniture = _walls(file, remarks)
        source = Map(
            name=name_from(name, "Map"),
            size=size,
            grid=grid,
            picture=picture_hash(picture.data) if picture else "",
            image_px=picture.size if picture else None,
            walls=walls,
            furniture=furniture,
            doors=_doors(file, remarks),
            lights=_lights(file, remarks),
        )
        source = checked(source)
    return Imported(source, picture.data if picture else b"", " ".join([_contents(source), *remarks]))


def _picture(text: str, name: str) -> Picture | None:
    address, mark, _ = text[:1000].rpartition("base64,")
    pieces, unpacked = from_base64(text[len(address + mark) :]), BytesIO()
    try:
        unpacked.write(start := next(pieces, b""))
        # What doesn't begin as a picture is refused for that, without unpacking the rest.
        for piece in pieces if is_picture(start) else ():
            unpacked.write(piece)
    except ValueError:
        raise FileError(f"The picture in {name} is damaged: it is not base64.") from None
    return read_picture(unpacked.getvalue(), f"The picture in {name}") if start else None


def _fit(stated: _Resolution, picture: Picture | None, remarks: list[str]) -> tuple[Grid, tuple[int, int]]:
    across, down, cell = stated.map_size.x, stated.map_size.y, stated.pixels_per_grid
    grid, size = Grid(cell_px=cell), (ceil(across), ceil(down))
    if picture is None:
        remarks.append("It has no picture, so its walls are drawn.")
        return grid, size
    width, height = picture.size
    if abs(width - across * cell) <= 1 and abs(height - down * cell) <= 1:
        return grid, size
    if abs(width / across * down - height) <= max(2, height / 500):
        remarks.append(f"Its picture has been resized, so a cell is {width / across:.4g} px, not {cell:g}.")
        return Grid(cell_px=width / across), size
    remarks.append(f"Its picture is not the {across:g} × {down:g} cells that it states, so check the walls.")
    return grid, cells_covering(picture.size, grid)


_Lines = tuple[tuple[Point, ...], ...]


def _walls(file: _File, remarks: list[str]) -> tuple[_Lines, _Lines]:
    skipped = 0
    found: list[_Lines] = []
    for lines in (file.line_of_sight or [], file.objects_line_of_sight or []):
        if sum(map(len, lines)) > limits.WALL_POINTS:
            raise Unreadable(f"its walls have more than the limit of {limits.WALL_POINTS:,} points")
        distinct = [tuple(point for point, _ in groupby(map(file.place, line))) for line in lines]
        skipped += sum(map(len, lines)) - sum(map(len, distinct))
        found.append(tuple(line for line in distinct if len(line) > 1))
    if skipped:
        remarks.append(f"Skipped {counted(skipped, 'wall')} of no length.")
    walls, objects = found
    # Arkenforge files its real walls among the objects.
    return (objects, ()) if file.software and not walls else (walls, objects)


def _doors(file: _File, remarks: list[str]) -> tuple[MapDoor, ...]:
    portals = file.portals or []
    doors = []
    for portal in portals:
        start, end = map(file.place, portal.bounds)
        if start != end:
            # Exporters mean "lets light through" by an open portal.
            doors.append(MapDoor(ends=(*start, *end), kind="door" if portal.closed else "window"))
    if len(doors) < len(portals):
        remarks.append(f"Skipped {counted(len(portals) - len(doors), 'door')} of no length.")
    joined = join_leaves(doors)
    if len(joined) < len(doors):
        remarks.append(f"Joined {counted((len(doors) - len(joined)) // 3, 'door')} from four pieces each.")
    single = without_doubles(joined)
    if len(single) < len(joined):
        remarks.append(f"Skipped {counted(len(joined) - len(single), 'doubled door')}.")
    return tuple(single)


def _lights(file: _File, remarks: list[str]) -> tuple[MapLight, ...]:
    lights = []
    unread = 0
    for light in file.lights or []:
        # Alpha comes first: AARRGGBB.
        match = _COLOUR.fullmatch((light.color or "").strip().lower())
        unread += match is None
        colour = f"#{match[1]}" if match else _WHITE
        at = file.place(light.position)
        lights.append(MapLight(at=at, colour=colour, range=light.range, intensity=light.intensity))
    if unread:
        remarks.append(f"Made {counted(unread, 'light')} white, for want of a colour that could be read.")
    return tuple(lights)


def _contents(source: Map) -> str:
    windows = sum(door.kind == "window" for door in source.doors)
    counts = {
        "wall": sum(len(line) - 1 for line in (*source.walls, *source.furniture)),
        "door": len(source.doors) - windows,
        "window": windows,
        "light": len(source.lights),
    }
    things = tally(counts) or "no walls"
    return f"{source.size[0]} × {source.size[1]} cells, with {things}."
