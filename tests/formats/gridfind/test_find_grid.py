from math import sqrt

import numpy as np
import pytest
import pyvips

from tests.formats.gridfind import art
from zidara_vtt.formats.gridfind import FoundGrid, find_grid

SIZE, CELL, OFFSET = (760, 620), 45.51, (12.3, 30.6)
TRUTH = FoundGrid("square", CELL, OFFSET)
LINES = art.square_lines(SIZE, CELL, OFFSET)
FLOOR = [(OFFSET[0] + 2 * CELL, OFFSET[1] + 2 * CELL, 9 * CELL, 8 * CELL)]


def rng():
    return np.random.default_rng(7)


@pytest.fixture(scope="module")
def ground():
    return art.painted(rng(), SIZE).copy_memory()


def assert_found(image, truth):
    found = find_grid(image)
    assert (found.kind, found.flat_top) == (truth.kind, truth.flat_top)
    assert found.cell_px == pytest.approx(truth.cell_px, rel=0.002)
    assert found.offset_px == pytest.approx(truth.offset_px, abs=1.2)


GRIDS = {
    "dark": art.stroke(LINES, opacity=0.5),
    "light": art.stroke(LINES, "#fff", opacity=0.5),
    "faint": art.stroke(LINES, width=1, opacity=0.1),
    "thick": art.stroke(LINES, width=6),
    "dashed": art.stroke(LINES, extra='stroke-dasharray="5"'),
    "dotted": art.stroke(LINES, width=2, extra='stroke-dasharray="0 6" stroke-linecap="round"'),
    "corner dots": art.stroke(art.crosses(SIZE, CELL, OFFSET, 0.01), width=4, extra='stroke-linecap="round"'),
    "crosses": art.stroke(art.crosses(SIZE, CELL, OFFSET, 5), "#fff"),
    "hand-inked": art.stroke(art.inked_lines(rng(), SIZE, CELL, OFFSET, 1)),
    "bolder every five": art.stroke(LINES, opacity=0.3)
    + art.stroke(art.square_lines(SIZE, 5 * CELL, OFFSET), width=3),
    "under bolder half tiles": art.stroke(LINES, opacity=0.3)
    + art.clipped(FLOOR, art.stroke(art.square_lines(SIZE, CELL / 2, OFFSET), width=2)),
}
NOT_GRIDS = {
    "bare art": "",
    "planks": art.stroke(art.courses(rng(), SIZE, 20, 160, None)),
    "bricks": art.stroke(art.courses(rng(), SIZE, 24, 48, 0.5)),
    "flagstones": art.stroke(art.flagstones(rng(), SIZE, 40)),
    "walls": art.stroke(art.outlines(art.building(rng(), SIZE, 30, OFFSET)), width=3),
}


@pytest.mark.parametrize("style", GRIDS)
def test_a_fractional_square_and_its_offset_are_found(ground, style):
    assert_found(art.compressed(art.over(ground, GRIDS[style]), 60), TRUTH)


@pytest.mark.parametrize("style", NOT_GRIDS)
def test_no_grid_is_claimed_on_other_patterns(ground, style):
    assert find_grid(art.over(ground, NOT_GRIDS[style])) is None


def test_no_grid_is_claimed_on_a_texture_that_repeats():
    assert find_grid(art.repeating(rng(), SIZE, 100)) is None


def test_jpeg_blocks_are_not_a_grid(ground):
    assert find_grid(art.compressed(ground, 8)) is None


def test_a_grid_on_the_floors_of_a_dungeon_is_found():
    size, cell = (1100, 900), 33.03
    floors = art.rooms(rng(), size, cell, OFFSET, 4)
    image = art.dungeon(
        rng(), size, cell, floors, art.stroke(art.square_lines(size, cell, OFFSET), opacity=0.4)
    )
    assert_found(image, FoundGrid("square", cell, OFFSET))


@pytest.mark.parametrize("flat_top", [False, True])
def test_hexes_are_found_either_way_up(ground, flat_top):
    image = art.over(ground, art.stroke(art.hex_lines(SIZE, 59.53, OFFSET, flat_top), opacity=0.5))
    assert_found(image, FoundGrid("hex", 59.53, OFFSET, flat_top))


def test_hexes_are_counted_from_the_first_whole_row(ground):
    image = art.over(ground, art.stroke(art.hex_lines(SIZE, 50, (5, 10 + 25 * sqrt(3)), False)))
    assert_found(image, FoundGrid("hex", 50, (30, 10)))


def test_a_whole_number_of_cells_gives_the_exact_size(ground):
    image = art.over(ground, art.stroke(art.square_lines(SIZE, 760 / 23, (0.5, 0.5)), width=1))
    assert find_grid(image) == FoundGrid("square", 760 / 23, (0, 0))


def test_a_nearly_whole_number_of_cells_is_not_rounded(ground):
    assert_found(
        art.over(ground, art.stroke(art.square_lines(SIZE, 37.8))), FoundGrid("square", 37.8, (0, 0))
    )


def test_a_large_picture_is_measured_in_its_own_pixels():
    size = (3300, 2100)
    lines = art.svg(size, art.stroke(art.square_lines(size, 140.4, (31, 77)), width=3))
    streamed = pyvips.Image.new_from_buffer(lines.pngsave_buffer(compression=1), "", access="sequential")
    assert_found(streamed, FoundGrid("square", 140.4, (31, 77)))


@pytest.mark.parametrize("space", ["b-w", "grey16", "rgb16", "cmyk"])
def test_any_kind_of_pixel_will_do(ground, space):
    assert_found(art.over(ground, GRIDS["dark"]).colourspace(space), TRUTH)


@pytest.mark.parametrize("size", [(1, 1), (48, 48), (3000, 50), (100, 3000), (400, 400)])
def test_a_blank_picture_of_any_shape_has_no_grid(size):
    assert find_grid(pyvips.Image.black(*size)) is None
