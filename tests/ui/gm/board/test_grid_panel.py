import pytest
from PySide6.QtWidgets import QPushButton

from tests.formats.samples import ruled
from tests.ui.gm.gestures import click, press
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.map_source import Map
from zidara_vtt.model.scene import Scene, Wall


@pytest.fixture
def panel(play):
    """Over a picture whose cells of 45.5 px are taken for 100."""
    picture = play.session.table.stage_picture(ruled(900, 600, 45.5, (12, 20)).write_to_buffer(".png"))
    field = Map(name="Field", size=(9, 6), picture=picture, image_px=(900, 600), walls=(((1, 1), (3, 1)),))
    play.given(ReplaceMap(map=field))
    press("Shift+G")
    return play.board.grid_panel


def grid(play):
    return play.session.table.state.get(Scene, play.session.scene).grid


def assert_fitted(play, qtbot):
    qtbot.waitUntil(lambda: bool(play.done), timeout=60_000)
    cell, offset = grid(play).cell_px, grid(play).offset_px
    assert (cell, offset) == (pytest.approx(45.5, rel=0.003), pytest.approx((12, 20), abs=1))
    (wall,) = play.session.table.state.all(Wall, play.session.scene)
    assert wall.points[1][0] * cell + offset[0] == pytest.approx(300, abs=0.01)


def test_the_grid_is_found_again_and_walls_stay_on_the_art(play, panel, qtbot):
    click(panel.find_button)
    assert_fitted(play, qtbot)


def test_a_drag_over_cells_fits_the_grid(play, panel, qtbot):
    click(panel.drag_button)
    play.drag((1.06, 1.08), (2.82, 2.05))
    play.enter("4")
    assert_fitted(play, qtbot)
    assert play.board.is_using(play.board.tools[0])


def test_esc_drops_the_drag_then_the_count_then_the_panel(play, panel):
    click(panel.drag_button)
    play.escape_drag((1, 1), (3, 2))
    assert not play.board.bench.name_field.is_open
    play.drag((1, 1), (3, 2))
    press("4", "Esc")
    assert play.board.is_using(panel.tool)
    press("Esc")
    assert not play.done and panel.isHidden() and play.board.is_using(play.board.tools[0])


def test_a_count_that_is_no_number_is_refused(play, panel):
    click(panel.drag_button)
    play.drag((1, 1), (1.2, 3))
    play.enter("four")
    assert "number of cells down must be a whole number" in play.heard["refused"][0] and not play.done


def test_kind_diagonals_scale_and_unit_are_set_by_keyboard(play, panel):
    panel.fields["Scale"].setFocus()
    panel.fields["Scale"].selectAll()
    play.enter("1,5")
    press("Tab")
    play.enter("m")
    press("Tab", "Down")
    assert (grid(play).scale, grid(play).unit, grid(play).diagonals) == (1.5, "m", "alternate")
    panel.kind.setFocus()
    press("Down", "Down", "Tab")
    play.enter("11")
    assert (grid(play).kind, grid(play).flat_top, play.view.map.size[0]) == ("hex", True, 11)
    assert not panel.diagonals.isVisible()


def test_undo_shows_in_the_panel(play, panel):
    panel.fields["Unit"].setFocus()
    play.enter("ft")
    play.session.undo()
    assert panel.fields["Unit"].text() == ""


def test_every_control_is_in_sight_over_a_narrow_map(panel):
    for control in (*panel.findChildren(QPushButton), panel.kind, panel.diagonals, panel.fields["Unit"]):
        assert panel.rect().contains(control.mapTo(panel, control.rect().bottomRight()))
