"""A plain picture as a map. Its grid is found in its pixels, or else guessed."""

import re
from collections.abc import Sequence

from zidara_vtt.formats.gridfind import find_grid
from zidara_vtt.formats.imported import Imported, cells_of, checked, name_from, pictured, read_as
from zidara_vtt.formats.picture import Picture, decoding, open_picture, pages_in, read_picture
from zidara_vtt.formats.progress import check, watched
from zidara_vtt.model.actions.grid import cells_covering
from zidara_vtt.model.scene import Grid

_SMALLEST_CELL_PX = 10
# What map makers export at, likeliest first.
_USUAL_CELLS_PX = (140, 70, 100, 128, 150, 256, 200, 72, 50, 64, 300)
_USUAL_CELLS_ACROSS = range(10, 61)
_FALLBACK_CELLS_ACROSS = 30
_CELLS = re.compile(r"(?<!\d)(\d{1,3}) ?(?:x|×|by) ?(\d{1,3})(?!\d)", re.IGNORECASE)
_CELL_PX = re.compile(r"(?<!\d)(\d{2,3})[ _-]?(ppi|ppg|dpi|px)(?![a-z])", re.IGNORECASE)


def read(data: bytes, name: str) -> Imported:
    pages = pages_in(data, name)
    skipped = [f"Skipped all but the first of its {pages} pages or frames."] if pages > 1 else []
    return with_grid(read_picture(data, name), name_from(name, "Map"), skipped)


def grid_in(data: bytes, name: str) -> Grid | None:
    """Our own lines aren't drawn over printed ones."""
    with decoding(name), watched(open_picture(data, name), "finding the grid") as image:
        found = find_grid(image)
    check()
    if found is None:
        return None
    return Grid(
        kind=found.kind,
        flat_top=found.flat_top,
        cell_px=float(found.cell_px),
        offset_px=(float(found.offset_px[0]), float(found.offset_px[1])),
        detected=True,
        drawn=False,
    )


def with_grid(picture: Picture, title: str, remarks: Sequence[str] = (), *, drawn: bool = False) -> Imported:
    """If we have `drawn` the picture, its pixels are not those that its name may speak of."""
    grid = grid_in(picture.data, title)
    verdict = "a grid found of"
    if grid is None:
        named = _cell_from_name(title, picture.size, pixels_too=not drawn)
        grid = Grid(cell_px=float(named or _likely_cell(picture.size)))
        verdict = f"no grid found, so {'its name gives' if named else 'a guess of'}"
    with read_as("a map", title):
        source = checked(pictured(title, picture, grid, cells_covering(picture.size, grid)))
    summary = f"A picture of {picture.size[0]} × {picture.size[1]} px: {verdict} {cells_of(source)}."
    return Imported(source, picture.data, " ".join([summary, *remarks]), grid_guessed=not grid.detected)


def _cell_from_name(title: str, image_px: tuple[int, int], *, pixels_too: bool) -> float | None:
    short_px, long_px = sorted(image_px)
    for match in _CELLS.finditer(title):
        # Sellers give the two numbers in either order.
        short, long = sorted(map(int, match.groups()))
        if short and (cell := long_px / long) >= _SMALLEST_CELL_PX and abs(short_px / cell - short) < 0.25:
            return cell
    for digits, unit in _CELL_PX.findall(title) if pixels_too else ():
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
