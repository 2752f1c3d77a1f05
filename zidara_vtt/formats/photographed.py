"""A straightened photo as a map."""

from collections.abc import Sequence

from zidara_vtt.formats.imported import Imported, cells_of, name_from, pictured
from zidara_vtt.formats.photo import Straightened, guess_corners, straighten
from zidara_vtt.formats.picture import Picture, decoding, open_picture, read_picture
from zidara_vtt.formats.progress import check, report
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.grid import cells_covering
from zidara_vtt.model.scene import Grid


def read_photo(
    data: bytes, name: str, corners: Sequence[Point] | None, cells: tuple[int, int] | None = None
) -> Imported:
    """`corners` are in the upright photo's pixels, and are guessed if there are none."""
    upright = read_picture(data, name).data
    with decoding(name):
        corners = corners or guess_corners(open_picture(upright, name).copy_memory())
        report("straightening")
        sheet = straighten(upright, corners, cells)
        check()
        picture, offset = _completed(sheet, name)
    grid = Grid(cell_px=sheet.cell_px, offset_px=offset, detected=sheet.detected, drawn=not sheet.detected)
    source = pictured(name_from(name, "Photo"), picture, grid, cells or cells_covering(picture.size, grid))
    verdict = (
        "counted as" if cells else "a grid found of" if sheet.detected else "no grid found, so a guess of"
    )
    summary = f"A photo, straightened: {verdict} {cells_of(source)}."
    return Imported(source, picture.data, summary, grid_guessed=not (cells or sheet.detected))


def _completed(sheet: Straightened, name: str) -> tuple[Picture, Point]:
    """A first row or column that the corners only just clipped is made whole with paper, to be played on."""
    left, top = (round(sheet.cell_px - at) if at > sheet.cell_px * 0.75 else 0 for at in sheet.offset_px)
    if not left and not top:
        return Picture(sheet.picture, sheet.image_px), sheet.offset_px
    size = sheet.image_px[0] + left, sheet.image_px[1] + top
    image = open_picture(sheet.picture, name).embed(left, top, *size, extend="white")
    offset = 0.0 if left else sheet.offset_px[0], 0.0 if top else sheet.offset_px[1]
    return Picture(bytes(image.jpegsave_buffer(Q=92, keep="none")), size), offset
