"""A plain picture as a map. Its grid is a guess, which the GM can correct."""

import re

from zidara_vtt.formats.imported import Imported, name_from
from zidara_vtt.formats.picture import read_picture
from zidara_vtt.model.actions.grid import cells_covering
from zidara_vtt.model.actions.maps import Map
from zidara_vtt.model.scene import Grid
from zidara_vtt.storage.store import picture_hash

_SMALLEST_CELL_PX = 10
# What map makers export at, likeliest first.
_USUAL_CELLS_PX = (140, 70, 100, 128, 150, 256, 200, 72, 50, 64, 300)
_USUAL_CELLS_ACROSS = range(10, 61)
_FALLBACK_CELLS_ACROSS = 30
_CELLS = re.compile(r"(?<!\d)(\d{1,3}) ?(?:x|×|by) ?(\d{1,3})(?!\d)", re.IGNORECASE)
_CELL_PX = re.compile(r"(?<!\d)(\d{2,3})[ _-]?(ppi|ppg|dpi|px)(?![a-z])", re.IGNORECASE)


def read(data: bytes, name: str) -> Imported:
    picture = read_picture(data, name)
    title = name_from(name, "Map")
    named = _cell_from_name(title, picture.size)
    grid = Grid(cell_px=float(named or _likely_cell(picture.size)))
    size = cells_covering(picture.size, grid)
    source = Map(name=title, size=size, grid=grid, picture=picture_hash(picture.data), image_px=picture.size)
    summary = (
        f"A picture of {picture.size[0]} × {picture.size[1]} px, as {size[0]} × {size[1]} cells of "
        f"{grid.cell_px:.4g} px ({'from its name' if named else 'a guess'})."
    )
    return Imported(source, picture.data, summary)


def _cell_from_name(title: str, image_px: tuple[int, int]) -> float | None:
    short_px, long_px = sorted(image_px)
    for match in _CELLS.finditer(title):
        # Sellers give the two numbers in either order.
        short, long = sorted(map(int, match.groups()))
        if short and (cell := long_px / long) >= _SMALLEST_CELL_PX and abs(short_px / cell - short) < 0.25:
            return cell
    for digits, unit in _CELL_PX.findall(title):
        cell = int(digits)
        # "300dpi" and "800px" often say something other than the size of a cell.
        sure = unit.lower() in ("ppi", "ppg")
        if _SMALLEST_CELL_PX <= cell <= short_px / 2 and (sure or _divides(cell, image_px)):
            return cell
    return None


def _likely_cell(image_px: tuple[int, int]) -> int:
    for cell in _USUAL_CELLS_PX:
        if _divides(cell, image_px) and max(image_px) // cell in _USUAL_CELLS_ACROSS:
            return cell
    return max(round(max(image_px) / _FALLBACK_CELLS_ACROSS), _SMALLEST_CELL_PX)


def _divides(cell: float, image_px: tuple[int, int]) -> bool:
    return all(side % cell == 0 for side in image_px)
