"""Writes a map as a picture, without widgets."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NoReturn

import numpy as np
import pyvips
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from zidara_vtt.errors import FileError, UserError
from zidara_vtt.render.composition import compose, paint_mark
from zidara_vtt.render.ground import Ground, scaled
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pictures import Pictures, Portraits, Pyramid
from zidara_vtt.views.canvas import CanvasView

_OPTIONS: dict[str, dict[str, int]] = {".png": {"compression": 4}, ".jpg": {"Q": 92}, ".jpeg": {"Q": 92}}
_LONGEST_SIDE = 65_000
_MOST_PIXELS = 500_000_000
_BLOCK = 1024
# Past this size of cell, lettering and lines grow with the map instead of stopping as they do on a screen.
_LAYOUT_CELL = 72


def export_picture(
    canvas: CanvasView, pictures: Pictures, path: Path, *, cell_px: int | None, for_players: bool
) -> None:
    """Writes the whole file or none of it. Without `cell_px`, a cell is as large as in the map's picture."""
    options = _OPTIONS.get(path.suffix.lower())
    if options is None:
        raise FileError(f"{path} can't be written: a picture's name must end in .png or .jpg.")
    cell = canvas.map.cell_px if cell_px is None else cell_px
    size = _checked_size(canvas.map.size, cell)
    pyramid = Pyramid(pictures(canvas.map.picture)) if canvas.map.picture else None
    ground = Ground(canvas.map, pyramid, for_players=for_players)
    style = Style(min(cell, _LAYOUT_CELL), for_players)
    marks = sorted(compose(canvas, style, Portraits(pictures, _fail)), key=lambda mark: mark.layer)
    try:
        # By way of a raw file, so that memory doesn't grow with the picture.
        with TemporaryDirectory(dir=path.parent, prefix=".export-", ignore_cleanup_errors=True) as scratch:
            raw, whole = Path(scratch, "raw"), Path(scratch, "whole" + path.suffix.lower())
            with raw.open("wb") as file:
                _write_rows(file, ground, marks, size, cell, cell / style.cell)
            _encode(raw, size, whole, options)
            whole.replace(path)
    except OSError as error:
        raise FileError(f"{path} can't be written: {(error.strerror or str(error)).lower()}.") from error
    except pyvips.Error as error:
        cause = (error.detail or error.message).strip().splitlines()[0]
        raise FileError(f"{path} can't be written: {cause}.") from error


def _fail(message: str) -> NoReturn:
    raise UserError(message)


def _checked_size(cells: tuple[int, int], cell: float) -> QSize:
    if cell < 1:
        raise UserError(f"A cell can't be {cell} pixels across. Give a size of 1 or more.")
    width, height = (round(count * cell) for count in cells)
    if max(width, height) > _LONGEST_SIDE or width * height > _MOST_PIXELS:
        most = int(min(_LONGEST_SIDE / max(cells), (_MOST_PIXELS / (cells[0] * cells[1])) ** 0.5))
        raise UserError(
            f"A picture of {width:,} × {height:,} pixels is too large. Use at most {most} pixels to a cell."
        )
    return QSize(width, height)


def _write_rows(
    file: BinaryIO, ground: Ground, marks: list[Mark], size: QSize, cell: float, ratio: float
) -> None:
    placed = [(scaled(mark.bounds(), ratio), mark) for mark in marks]
    for top in range(0, size.height(), _BLOCK):
        blocks = []
        for left in range(0, size.width(), _BLOCK):
            area = QRect(left, top, _BLOCK, _BLOCK) & QRect(0, 0, size.width(), size.height())
            image = ground.bake(area, cell, ratio, ground.patch(area, cell))
            painter = QPainter(image)
            painter.translate(-area.topLeft())
            painter.scale(ratio, ratio)
            for bounds, mark in placed:
                if bounds.intersects(QRectF(area)):
                    paint_mark(painter, mark)
            painter.end()
            image.convertTo(QImage.Format.Format_RGBX8888)
            blocks.append(np.array(image.constBits()).reshape(area.height(), area.width(), 4)[..., :3])
        file.write(np.hstack(blocks).tobytes())


def _encode(raw: Path, size: QSize, path: Path, options: dict[str, int]) -> None:
    image = pyvips.Image.rawload(str(raw), size.width(), size.height(), 3, interpretation="srgb")
    try:
        image.write_to_file(str(path), **options)
    finally:
        # pyvips would keep the raw file open in its cache, and Windows can't delete an open file.
        image.invalidate()
