"""Writes a map as a picture or a PDF, without widgets."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyvips
from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from zidara_vtt.errors import FileError, UserError
from zidara_vtt.render.pdf import export_pdf
from zidara_vtt.render.pdf_page import export_page
from zidara_vtt.render.pictures import Pictures
from zidara_vtt.render.plate import Plate, cleared, in_plain_style, pyramid_of, size_in_cells
from zidara_vtt.views.canvas import CanvasView
from zidara_vtt.writing import Progress, replacing, unwatched

__all__ = ["bare_picture", "export_page", "export_pdf", "export_picture", "in_plain_style"]

_OPTIONS: dict[str, dict[str, int]] = {".png": {"compression": 4}, ".jpg": {"Q": 92}, ".jpeg": {"Q": 92}}
_LONGEST_SIDE = 65_000
_MOST_PIXELS = 500_000_000
_BLOCK = 1024
# The rest is encoding.
_PAINTING_SHARE = 0.8


def export_picture(
    canvas: CanvasView,
    pictures: Pictures,
    path: Path,
    *,
    cell_px: int | None,
    for_players: bool,
    progress: Progress = unwatched,
) -> None:
    """Writes the whole file or none of it. Without `cell_px`, a cell is as large as in the map's picture."""
    if path.suffix.lower() not in _OPTIONS:
        raise FileError(f"{path} can't be written: a picture's name must end in .png or .jpg.")
    plate = _plate(canvas, pictures, canvas.map.cell_px if cell_px is None else cell_px, for_players)
    with replacing(path, progress) as scratch:
        _write(plate, scratch, path, progress)


def bare_picture(
    canvas: CanvasView,
    pictures: Pictures,
    folder: Path,
    *,
    cell_px: int,
    for_players: bool,
    progress: Progress,
) -> bytes:
    """The map alone, for a program that draws its own doors, tokens and square grid. `folder` is scratch."""
    canvas = replace(cleared(canvas), doors=(), zones=())
    if canvas.map.lattice.kind != "hex":
        canvas = replace(canvas, map=replace(canvas.map, grid_drawn=False))
    scratch = folder / ("map.jpg" if canvas.map.picture else "map.png")
    _write(_plate(canvas, pictures, cell_px, for_players), scratch, Path("The map's picture"), progress)
    return scratch.read_bytes()


def _plate(canvas: CanvasView, pictures: Pictures, cell: float, for_players: bool) -> Plate:
    if cell < 1:
        raise UserError(f"A cell can't be {cell} pixels across. Give a size of 1 or more.")
    cells = size_in_cells(canvas)
    width, height = (round(count * cell) for count in cells)
    if max(width, height) > _LONGEST_SIDE or width * height > _MOST_PIXELS:
        most = int(min(_LONGEST_SIDE / max(cells), (_MOST_PIXELS / (cells[0] * cells[1])) ** 0.5))
        raise UserError(
            f"A picture of {width:,} × {height:,} pixels is too large. Use at most {most} pixels to a cell."
        )
    return Plate(canvas, pictures, pyramid_of(canvas, pictures), cell, for_players)


def _write(plate: Plate, path: Path, name: Path, progress: Progress) -> None:
    """By way of a raw file, so that memory doesn't grow with the picture."""
    raw = path.with_name("raw")
    with raw.open("wb") as file:
        _write_rows(file, plate, progress)
    image = pyvips.Image.rawload(str(raw), plate.size.width(), plate.size.height(), 3, interpretation="srgb")
    try:
        image.write_to_file(str(path), **_OPTIONS[path.suffix])
    except pyvips.Error as error:
        cause = (error.detail or error.message).strip().splitlines()[0]
        raise FileError(f"{name} can't be written: {cause}.") from error
    finally:
        # pyvips would keep the raw file open in its cache, and Windows can't delete an open file.
        image.invalidate()


def _write_rows(file: BinaryIO, plate: Plate, progress: Progress) -> None:
    tops, lefts = range(0, plate.size.height(), _BLOCK), range(0, plate.size.width(), _BLOCK)
    for row, top in enumerate(tops):
        blocks = []
        for column, left in enumerate(lefts, 1):
            area = QRect(left, top, _BLOCK, _BLOCK) & plate.whole
            image = plate.paint(area).convertToFormat(QImage.Format.Format_RGBX8888)
            blocks.append(np.array(image.constBits()).reshape(area.height(), area.width(), 4)[..., :3])
            progress(_PAINTING_SHARE * (row + column / len(lefts)) / len(tops))
        file.write(np.hstack(blocks).tobytes())
