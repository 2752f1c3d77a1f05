from math import cos, nan, radians, sin

import numpy as np
import pytest
import pyvips

from tests.formats.gridfind import art
from zidara_vtt.errors import FileError, UserError
from zidara_vtt.formats.gridfind import FoundGrid, find_grid
from zidara_vtt.formats.photo import guess_corners, straighten

SHEET, CELL, OFFSET = (840, 600), 30, (12, 21)
RED, LAKE, ROCK, BARE = (
    (120, 110),
    (590, 400),
    (220, 440),
    [(27, 36), (807, 36), (807, 576), (27, 576), (417, 306)],
)


def sheet(squared=True):
    body = art.filled([(0, 0, *SHEET)], "#f4f2ea")
    body += art.stroke(art.square_lines(SHEET, CELL, OFFSET), "#a8c4dc", 1.3) if squared else ""
    body += art.stroke("M72 81h300v180H72zM372 141h150v-60h210v150H522v-60H372", "#223", 3)
    body += art.stroke("M100 110h60", "#c22", 8) + art.filled([(180, 400, 80, 80)], "#181818")
    body += f'<circle cx="{LAKE[0]}" cy="{LAKE[1]}" r="75" fill="#69d"/>'
    return art.svg(SHEET, body)[:3]


def photograph(paper, tilt=(22, -12, 6), size=(1280, 960), lens=0.65, seed=0):
    """On a brown table under a warm lamp, half in shadow. Also says where the sheet's points land."""
    turn = np.eye(3)
    for axis, angle in enumerate(map(radians, tilt)):
        turn = (
            np.roll([[1, 0, 0], [0, cos(angle), -sin(angle)], [0, sin(angle), cos(angle)]], axis, (0, 1))
            @ turn
        )
    focal = lens * np.hypot(*size)
    placed = np.column_stack([turn[:, 0], turn[:, 1], (0, 0, focal * 1250 / size[0])])
    centred = [[1, 0, -SHEET[0] / 2], [0, 1, -SHEET[1] / 2], [0, 0, 1]]
    camera = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]]) @ placed @ centred
    source = (pyvips.Image.xyz(*size) + 0.5).bandjoin(1).recomb(np.linalg.inv(camera).tolist())
    seen = paper.mapim(source[:2] / source[2] - 0.5, background=[120, 85, 55]).gaussblur(0.8).numpy()
    y, x = np.indices(size[::-1], np.float32) / size[0]
    light = (0.95 - 0.3 * x) * (0.78 - 0.22 * np.tanh((x + 0.6 * y - 0.85) * 40))
    noise = np.random.default_rng(seed).standard_normal(seen.shape, np.float32) * 3

    def landing(point):
        x, y, depth = camera @ (*point, 1)
        return x / depth, y / depth

    return art.from_array(seen * light[..., None] * np.float32([1, 0.93, 0.8]) + noise), landing


def corners_of(landing, left=0, top=0, right=SHEET[0], bottom=SHEET[1]):
    return [landing(point) for point in ((left, top), (right, top), (right, bottom), (left, bottom))]


def tagged(image, orientation):
    """Stored as a camera would, so that the tag turns it upright."""
    stored = image.copy()
    stored.set_type(pyvips.GValue.gint_type, "orientation", {6: 8, 8: 6}.get(orientation, orientation))
    stored = stored.autorot().copy()
    stored.set_type(pyvips.GValue.gint_type, "orientation", orientation)
    return stored.jpegsave_buffer(Q=85)


def colour_at(result, point):
    image = pyvips.Image.new_from_buffer(result.picture, "")
    assert (image.width, image.height) == result.image_px
    x, y = round(point[0] / SHEET[0] * image.width), round(point[1] / SHEET[1] * image.height)
    return image.crop(x - 1, y - 1, 3, 3).numpy().mean(axis=(0, 1))


@pytest.fixture(scope="module")
def photo():
    return photograph(sheet())


@pytest.fixture(scope="module")
def straight(photo):
    return straighten(tagged(photo[0], 1), corners_of(photo[1]))


def test_the_squares_of_the_paper_become_the_grid(straight):
    assert straight.detected
    assert np.divide(straight.image_px, straight.cell_px) == pytest.approx((28, 20), rel=0.003)
    assert np.divide(straight.offset_px, straight.cell_px) == pytest.approx(np.divide(OFFSET, CELL), abs=0.04)
    shown = find_grid(pyvips.Image.new_from_buffer(straight.picture, ""))
    assert shown.offset_px == pytest.approx(straight.offset_px, abs=1)


def test_paper_is_white_in_light_and_shadow(straight):
    assert min(colour_at(straight, point).min() for point in BARE) > 243


def test_ink_and_filled_areas_keep_their_colour(straight):
    assert colour_at(straight, RED) == pytest.approx((215, 35, 35), abs=35)
    lake = colour_at(straight, LAKE)
    assert lake / lake[2] == pytest.approx((0.45, 0.67, 1), abs=0.08)
    assert colour_at(straight, ROCK).max() < 50


@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_rotation_tag_is_respected(photo, orientation):
    data = tagged(photo[0], orientation)
    guess = guess_corners(pyvips.Image.new_from_buffer(data, "", access="sequential"))
    assert np.abs(np.subtract(guess, corners_of(photo[1]))).max() < 8
    result = straighten(data, guess, (28, 20))
    assert colour_at(result, ROCK).max() < 50
    assert pyvips.Image.new_from_buffer(result.picture, "").autorot().width == result.image_px[0]


def test_counted_cells_span_the_corners_exactly(photo):
    result = straighten(tagged(photo[0], 1), corners_of(photo[1], 42, 51, 642, 501), (20, 15))
    assert result.image_px == (20 * result.cell_px, 15 * result.cell_px)
    assert (result.offset_px, result.detected) == ((0, 0), False)
    shown = find_grid(pyvips.Image.new_from_buffer(result.picture, ""))
    assert (shown.cell_px, shown.offset_px) == (result.cell_px, (0, 0))


def test_plain_paper_gets_its_aspect_from_the_perspective():
    image, landing = photograph(sheet(squared=False), tilt=(35, 15, -5))
    result = straighten(tagged(image, 1), corners_of(landing))
    assert not result.detected
    assert result.image_px[0] / result.image_px[1] == pytest.approx(1.4, rel=0.02)


def test_the_squares_correct_an_aspect_that_a_zoom_lens_hides():
    image, landing = photograph(sheet(), tilt=(28, 0, 0), lens=1.6)
    result = straighten(tagged(image, 1), corners_of(landing))
    assert result.image_px[0] / result.image_px[1] == pytest.approx(1.4, rel=0.004)


def test_the_lines_of_the_paper_make_up_for_rough_corners(photo):
    rough = np.add(corners_of(photo[1]), [(6, -4), (-3, 7), (8, 2), (-5, -6)])
    result = straighten(tagged(photo[0], 1), rough.tolist())
    image = pyvips.Image.new_from_buffer(result.picture, "")
    for left, top in (
        (0, 0),
        (image.width - 300, 0),
        (0, image.height - 300),
        np.subtract(result.image_px, 300),
    ):
        shown = find_grid(image.crop(left, top, 300, 300))
        claimed = FoundGrid("square", result.cell_px, np.subtract(result.offset_px, (left, top)))
        assert art.misplacement(shown, claimed, (150, 150)) < 1


def test_corners_given_anticlockwise_do_not_mirror_the_map(photo, straight):
    a, b, c, d = corners_of(photo[1])
    assert straighten(tagged(photo[0], 1), [a, d, c, b]) == straight


@pytest.mark.parametrize("size", [(1, 1), (300, 200)])
def test_with_no_sheet_in_sight_the_guess_is_the_whole_picture(size):
    width, height = size
    assert guess_corners(pyvips.Image.black(*size) + 200) == ((0, 0), (width, 0), size, (0, height))


@pytest.mark.parametrize(
    ("corners", "cells", "cause"),
    [
        ([(0, 0), (200, 0), (0, 200), (200, 200)], None, "crosses itself"),
        ([(0, 0), (200, 0), (60, 60), (0, 200)], None, "bends inwards"),
        ([(0, 0), (100, 0), (200, 0), (0, 200)], None, "in a line"),
        ([(5, 5)] * 4, None, "too close"),
        ([(0, 0), (200, 0), (200, 200)], None, "four corners"),
        ([(0, 0), (200, 0), (200, nan), (0, 200)], None, "four corners"),
        ([(0, 0), (9000, 0), (200, 200), (0, 200)], None, "outside the photo"),
        ([(0, 0), (200, 0), (200, 200), (0, 200)], (0, 4), "from 1 to 500"),
    ],
)
def test_corners_that_make_no_sheet_are_refused_with_the_cause(corners, cells, cause):
    with pytest.raises(UserError, match=cause):
        straighten(pyvips.Image.black(200, 200).pngsave_buffer(), corners, cells)


def test_a_photo_that_is_cut_short_is_refused(photo):
    with pytest.raises(FileError, match="cut short"):
        straighten(tagged(photo[0], 6)[:20_000], corners_of(photo[1]))
