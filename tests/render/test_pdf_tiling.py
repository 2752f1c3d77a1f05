import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from zidara_vtt.render.pdf_tiling import MARGIN, PAPERS, label_of, tiled

SIDES = st.floats(1, 80)


@given(SIDES, SIDES, st.sampled_from(list(PAPERS)))
def test_the_sheets_cover_the_map_and_each_fits_its_paper(width, height, paper):
    tiling = tiled((width, height), paper)
    boxes = [sheet.box for sheet in tiling.sheets()]
    covered = shapely.union_all([shapely.box(x, y, x + w, y + h) for x, y, w, h in boxes])
    assert covered.area == pytest.approx(width * height)
    assert all(box[2 + axis] <= tiling.paper[axis] - 2 * MARGIN + 1e-9 for box in boxes for axis in (0, 1))


def test_the_paper_is_turned_when_that_saves_sheets():
    wide, tall = tiled((20, 7), "a4"), tiled((7, 20), "a4")
    assert (wide.paper, len(wide.sheets())) == (PAPERS["a4"][::-1], 2)
    assert (tall.paper, len(tall.sheets())) == (PAPERS["a4"], 2)


def test_rows_go_on_past_z():
    assert [label_of(row, 2) for row in (0, 25, 26, 52)] == ["A3", "Z3", "AA3", "BA3"]
