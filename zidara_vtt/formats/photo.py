"""A phone photo of a map on paper: straightened, evenly lit, and put on its grid."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, dist, hypot, isfinite, sqrt

import numpy as np
import pyvips

from zidara_vtt import limits
from zidara_vtt.errors import UserError
from zidara_vtt.formats.gridfind import find_stretched_squares
from zidara_vtt.formats.gridfind.ridges import Floats
from zidara_vtt.formats.gridfind.skew import corner_slips
from zidara_vtt.formats.picture import decoding, open_picture
from zidara_vtt.geometry.grid import Point, rectangle, segments

Corners = tuple[Point, Point, Point, Point]

LONGEST_SIDE_PX = 5000
_LEAST_SIDE_PX = 16
_FALLBACK_CELLS_ACROSS = 30
# A phone's main camera, as a share of the picture's diagonal.
_USUAL_FOCAL_LENGTH = 0.65
# How far out the sheet's aspect may be when only the perspective tells it.
_ASPECT_DOUBT = 0.12


@dataclass(frozen=True)
class Straightened:
    picture: bytes = field(repr=False)
    image_px: tuple[int, int]
    cell_px: float
    offset_px: Point
    # False if the cells were counted by the GM, or are only a guess.
    detected: bool


def guess_corners(image: pyvips.Image) -> Corners:
    """Clockwise from the top left, in the picture as its tag turns it. An unseen side is its edge."""
    turned = image.autorot()
    small = _colour(image.thumbnail_image(480, size="down", no_rotate=True)).copy_memory().autorot()
    # Paper is bright in every colour, and the median wipes the ink off it.
    whiteness = small[0].bandrank([small[1], small[2]], index=0).median(min(7, small.width, small.height))
    light = np.log(whiteness.gaussblur(1).numpy().reshape(small.height, -1) + 20.0)
    height, width = light.shape
    left, top = _sheet_edge(light), _sheet_edge(light.T)
    right, bottom = _sheet_edge(light[:, ::-1]), _sheet_edge(light.T[:, ::-1])
    right, bottom = (width - right[0], -right[1]), (height - bottom[0], -bottom[1])

    def meeting(upright: Point, level: Point) -> Point:
        x, y = np.linalg.solve([[1, -upright[1]], [-level[1], 1]], [upright[0], level[0]])
        return float(np.clip(x / width, 0, 1) * turned.width), float(
            np.clip(y / height, 0, 1) * turned.height
        )

    corners = meeting(left, top), meeting(right, top), meeting(right, bottom), meeting(left, bottom)
    if min(_turns(corners)) < 0.3:
        return (0, 0), (turned.width, 0), (turned.width, turned.height), (0, turned.height)
    return corners


def straighten(data: bytes, corners: Sequence[Point], cells: tuple[int, int] | None = None) -> Straightened:
    """The first corner becomes the top left. With `cells`, the corners span so many across and down."""
    if cells and not all(1 <= count <= limits.PHOTO_CELLS for count in cells):
        raise UserError(f"The corners must span from 1 to {limits.PHOTO_CELLS} cells each way.")
    with decoding("The photo"):
        photo = _colour(open_picture(data, "The photo")).copy_memory()
    quad = _checked(corners, (photo.width, photo.height))
    sides = [dist(quad[index - 1], quad[index]) for index in range(4)]
    area = max(sides[0], sides[2]) * max(sides[1], sides[3])
    if cells:
        cell = min(ceil(sqrt(area / (cells[0] * cells[1]))), LONGEST_SIDE_PX // max(cells))
        return _result(_flattened(photo, quad, (cell * cells[0], cell * cells[1])), cell, (0, 0), False)
    aspect = _aspect(quad, (photo.width, photo.height))
    sheet = _flattened(photo, quad, _size(area, aspect))
    if (squares := find_stretched_squares(sheet, _ASPECT_DOUBT)) is None:
        return _result(sheet, max(sheet.width, sheet.height) / _FALLBACK_CELLS_ACROSS, (0, 0), False)
    truer = _moved(quad, corner_slips(sheet, squares[0]) / (sheet.width, sheet.height))
    if truer_squares := find_stretched_squares(_flattened(photo, truer, _size(area, aspect)), _ASPECT_DOUBT):
        quad, squares = truer, truer_squares
    (width, height), (x, y) = squares
    across, down = sheet.width / width, sheet.height / height
    size = _size(area, across / down)
    square = (size[0] / across + size[1] / down) / 2
    return _result(_flattened(photo, quad, size), square, (x / width * square, y / height * square), True)


def _result(sheet: pyvips.Image, cell: float, offset: Point, detected: bool) -> Straightened:
    data = bytes(sheet.jpegsave_buffer(Q=92, keep="none"))
    # Corners that were dragged onto the grid's own miss it by a little, which must not cost a row of slivers.
    x, y = (0.0 if min(at, cell - at) < max(1.5, cell / 50) else at for at in offset)
    return Straightened(data, (sheet.width, sheet.height), float(cell), (x, y), detected)


def _colour(image: pyvips.Image) -> pyvips.Image:
    image = image.colourspace("srgb")
    return (image.flatten(background=255) if image.hasalpha() else image)[:3].cast("uchar")


def _sheet_edge(light: Floats) -> Point:
    """The line x = a + b·y in the left part of the picture where dark turns most sharply to light."""
    height, width = light.shape
    if min(height, width) < _LEAST_SIDE_PX:
        return 0, 0
    # A soft shadow rises as far as an edge does, but over many more pixels.
    rise = np.gradient(light, axis=1)
    rise = np.clip(rise - np.maximum(np.maximum(np.roll(rise, 4, 1), np.roll(rise, -4, 1)), 0), 0, 0.15)
    y, x = np.nonzero(rise > 0.008)
    best, edge = 0.004 * height, (0.0, 0.0)
    for slope in np.linspace(-1, 1, 401).tolist():
        middles = np.rint(x - slope * (y - height / 2)).astype(np.intp)
        inside = (middles >= 0) & (middles < width / 2)
        votes = np.bincount(middles[inside], rise[y, x][inside], minlength=1)
        if votes.max() > best:
            best, edge = votes.max(), (float(votes.argmax() + 0.5 - slope * (height / 2 + 0.5)), slope)
    return edge


def _turns(corners: Sequence[Point]) -> list[float]:
    """The sine of the turn at each corner: all above zero if the outline is convex and clockwise."""
    sides = [(x2 - x1, y2 - y1) for x1, y1, x2, y2 in segments((*corners, *corners[:2]))]
    return [
        (ax * by - ay * bx) / (hypot(ax, ay) * hypot(bx, by) or 1)
        for ax, ay, bx, by in segments(tuple(sides))
    ]


def _checked(corners: Sequence[Point], size: tuple[int, int]) -> Corners:
    """Clockwise whichever way they were given, so that the map is never mirrored."""
    if len(corners) != 4 or not all(isfinite(x) and isfinite(y) for x, y in corners):
        raise UserError("Mark the four corners of the sheet.")
    # A corner of the sheet may be a little out of the frame.
    if any(abs(at - side / 2) > side for corner in corners for at, side in zip(corner, size, strict=True)):
        raise UserError("A corner is too far outside the photo.")
    turns = _turns(corners)
    if min(dist(corners[index - 1], corners[index]) for index in range(4)) < _LEAST_SIDE_PX:
        raise UserError("Two corners are too close together. Drag one to each corner of the sheet.")
    if min(map(abs, turns)) < 0.1:
        raise UserError("Three corners are in a line. Drag one to each corner of the sheet.")
    if min(turns) < 0 < max(turns):
        raise UserError(
            "The outline crosses itself or bends inwards. Put the corners in order round the sheet."
        )
    a, b, c, d = corners
    return (a, b, c, d) if turns[0] > 0 else (a, d, c, b)


def _homography(corners: Corners) -> Floats:
    """From the unit square to the corners."""
    a, b, c, d = (np.array([x, y, 1.0]) for x, y in corners)
    across, down, origin = np.linalg.solve(np.stack([b, d, -a], axis=1), c)
    matrix: Floats = np.stack([across * b - origin * a, down * d - origin * a, origin * a], axis=1) / origin
    return matrix


def _moved(corners: Corners, shares: Floats) -> Corners:
    """Each corner, moved by shares of the sheet's width and height."""
    on_sheet = np.add(rectangle((0, 0), (1, 1)), shares)
    a, b, c, d = ((x / w, y / w) for x, y, w in (_homography(corners) @ (*point, 1) for point in on_sheet))
    return a, b, c, d


def _aspect(corners: Corners, size: tuple[int, int]) -> float:
    """The sheet's width over its height, through the lens that best makes its corners right angles."""
    axes = (np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, 1]]) @ _homography(corners)).T[:2]
    zooms = np.geomspace(0.5, 4, 100)
    lenses = np.stack([np.ones(100), np.ones(100), zooms * _USUAL_FOCAL_LENGTH * hypot(*size)], axis=1)
    across, down = axes[0] * lenses, axes[1] * lenses
    widths, heights = np.linalg.norm(across, axis=1), np.linalg.norm(down, axis=1)
    # A sheet that is tilted about one axis only has right angles through any lens, so prefer the usual one.
    best = np.argmin(
        (np.sum(across * down, axis=1) / (widths * heights) / 0.01) ** 2 + (np.log(zooms) / 0.3) ** 2
    )
    return float(widths[best] / heights[best])


def _size(area: float, aspect: float) -> tuple[int, int]:
    width, height = sqrt(area * aspect), sqrt(area / aspect)
    fit = min(1, LONGEST_SIDE_PX / max(width, height))
    return max(round(width * fit), _LEAST_SIDE_PX), max(round(height * fit), _LEAST_SIDE_PX)


def _flattened(photo: pyvips.Image, corners: Corners, size: tuple[int, int]) -> pyvips.Image:
    # Corners are measured from the edges of pixels, and libvips counts from their middles.
    from_pixels = np.array([[1 / size[0], 0, 0.5 / size[0]], [0, 1 / size[1], 0.5 / size[1]], [0, 0, 1]])
    matrix = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]]) @ _homography(corners) @ from_pixels
    source = pyvips.Image.xyz(*size).bandjoin(1).recomb(matrix.tolist())
    sheet = photo.mapim(source[:2] / source[2], extend="copy").copy_memory()
    return (sheet * _gain(sheet) - 20).cast("uchar").copy_memory()


def _gain(sheet: pyvips.Image) -> pyvips.Image:
    """What turns the bare paper at each pixel to white, and a little beyond so that its grain goes too."""
    small = sheet.resize(min(1, 500 / max(sheet.width, sheet.height)), kernel="linear").copy_memory()
    # Brightest nearby and then darkest nearby: strokes vanish, and a shadow's edge stays where it is.
    closed = small.numpy().astype(np.float32) + 1
    for extreme in (np.maximum, np.minimum):
        for _ in range(2):
            padded = np.pad(closed, ((7, 7), (0, 0), (0, 0)), mode="edge")
            closed = extreme.reduce([padded[step : step + len(closed)] for step in range(15)]).swapaxes(0, 1)
    # What is left that is coloured or nearly black is a filled area. The light there is told from around it.
    brightness = closed.mean(axis=2, keepdims=True)
    tint = np.log(closed / brightness)
    lit = brightness[..., 0] >= np.median(brightness)
    plain = np.ptp(tint - np.median(tint[lit], axis=0), axis=2) < 0.18
    bare = _in_vips((plain & (brightness[..., 0] > 0.3 * np.quantile(brightness, 0.9))).astype(np.float32))
    seen, total = _in_vips(closed) * bare, 1e-6
    paper = seen.new_from_image(np.median(closed[lit], axis=0).tolist()) * total
    for blur, trust in ((1.2, 1), (8, 1e-2), (30, 1e-3)):
        paper += seen.gaussblur(blur, precision="float", min_ampl=0.02) * trust
        total += bare.gaussblur(blur, precision="float", min_ampl=0.02) * trust
    gain = (total / paper * 287).copy_memory()
    scale = [sheet.width / gain.width, 0, 0, sheet.height / gain.height]
    return gain.affine(scale, oarea=[0, 0, sheet.width, sheet.height], idx=0.5, idy=0.5, extend="copy")


def _in_vips(values: Floats) -> pyvips.Image:
    return pyvips.Image.new_from_array(np.ascontiguousarray(values))
