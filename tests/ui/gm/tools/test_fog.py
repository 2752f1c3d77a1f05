import pytest
from PySide6.QtWidgets import QPushButton

from tests.fog import known, seen_tokens
from tests.ui.gm.board.playing import CTRL, SHIFT
from tests.ui.gm.gestures import click, press
from zidara_vtt.model.actions.fog import Reveal, SetFog, SetSight
from zidara_vtt.model.actions.walls import AddDoor, AddWall
from zidara_vtt.render.fog_marks import Lamp, Swathe

WEST, EAST = (2.5, 4.5), (9.5, 4.5)


@pytest.fixture
def fog(play):
    """The Fog tool, on a map with a wall and a door between Bram and the Warden."""
    play.given(AddWall(points=((6, 0), (6, 9))), AddDoor(ends=(6, 4, 6, 5)))
    play.given(AddWall(points=((0, 9), (12, 9), (12, 0))))
    press("F")
    return play


def shown(play):
    area = known(play.session.table)
    return area and round(area.area.area)


def chip(play, name):
    return next(b for b in play.board.tool.options.findChildren(QPushButton) if b.accessibleName() == name)


def test_fog_is_the_last_of_seven_tools(fog):
    assert len(fog.board.tools) == 7 and fog.board.tool is fog.board.tools[-1]


def test_a_room_is_previewed_then_revealed_by_one_click_and_hidden_by_the_next(fog):
    fog.hover(WEST)
    (preview,) = fog.marks(Swathe)
    assert set(preview.rings[0]) == {(0, 0), (6, 0), (6, 9), (0, 9)} and not preview.hiding and not fog.done
    fog.click(WEST)
    assert shown(fog) == 54 and "Warden" not in seen_tokens(fog.session.table) and fog.marks(Swathe)[0].hiding
    fog.click(EAST)
    fog.click(WEST)
    assert shown(fog) == 54 and seen_tokens(fog.session.table) == {"Warden"}


def test_shift_and_a_click_hides_one_room_of_a_map_without_fog(fog):
    fog.click(EAST, SHIFT)
    assert not known(fog.session.table).holds(EAST) and known(fog.session.table).holds(WEST)


def test_the_brush_reveals_and_with_shift_hides(fog):
    press("2")
    fog.drag((2, 3), (10, 3))
    assert shown(fog) == 19
    press("]")
    fog.drag((1, 3), (11, 3), SHIFT)
    assert shown(fog) == 0 and fog.done == ["reveal_area", "hide_area"]


def test_a_rectangle_takes_whole_cells_unless_ctrl_is_held(fog):
    click(chip(fog, "Rectangle"))
    fog.drag((1.5, 1.5), (4.5, 3.5))
    assert shown(fog) == 12
    click(chip(fog, "Hide"))
    fog.drag((1.5, 1.5), (4.5, 3.5), CTRL)
    assert shown(fog) == 6


def test_a_polygon_is_clicked_out_and_closed_at_its_first_corner(fog):
    press("4")
    for corner in ((1, 1), (9, 1), (9, 7)):
        fog.click(corner)
    press("Backspace")
    for corner in ((1, 5), (1, 1)):
        fog.click(corner)
    assert shown(fog) == 16


@pytest.mark.parametrize("mode", "12345")
def test_esc_drops_each_gesture(fog, mode):
    press(mode)
    fog.escape_drag((2, 3), (4, 5))
    assert not fog.done and fog.board.tool.title == "Fog" and not fog.marks(Lamp)


def test_the_strip_covers_all_reveals_all_and_switches_the_fog_off(fog):
    click(chip(fog, "Cover all"))
    assert shown(fog) == 0 and chip(fog, "Fog on").isChecked()
    click(chip(fog, "Reveal all"))
    assert shown(fog) >= 140
    click(chip(fog, "Fog on"))
    assert shown(fog) is None
    click(chip(fog, "Line of sight"))
    assert chip(fog, "Fog on").isChecked() and chip(fog, "Darkness").isVisible()
    fog.session.undo()
    assert not chip(fog, "Line of sight").isChecked()


def test_a_light_is_added_moved_resized_put_out_and_removed(fog):
    def lamp():
        (only,) = fog.marks(Lamp)
        return tuple(map(round, only.at)), only.range, only.lit

    press("5")
    fog.drag((4, 4), (7, 4))
    assert lamp() == ((4, 4), 3, True)
    fog.drag((4, 4), (5, 5))
    fog.drag((8, 5), (7, 5))
    click(chip(fog, "Lit"))
    assert lamp() == ((5, 5), 2, False)
    press("Del")
    assert not fog.marks(Lamp) and fog.done == ["add_light", *["edit_light"] * 3, "remove_light"]


def test_a_tokens_menu_lets_it_see_and_carry_a_light(fog):
    press("Esc")
    fog.given(SetFog(dark=True))
    fog.menu("Rat", "Sees for the players")
    groping = shown(fog)
    fog.menu("Rat", "Carries a light", "A torch")
    assert 0 < groping < 10 < shown(fog)


def test_h_hides_a_fogged_token_for_good(fog):
    press("Esc")
    fog.given(Reveal(room=WEST))
    fog.click("Warden")
    press("H")
    fog.given(Reveal(room=EAST))
    assert seen_tokens(fog.session.table) == {"Bram", "Rat"}


def test_darkness_can_come_first_so_that_nothing_is_explored_by_daylight(fog):
    fog.given(SetSight(token="Rat", sees=True))
    assert chip(fog, "Darkness").isVisible()
    click(chip(fog, "Darkness"))
    assert chip(fog, "Line of sight").isChecked() and 0 < shown(fog) < 20


def test_a_click_on_a_map_without_rooms_does_not_reveal_all_of_it(play):
    press("F")
    click(chip(play, "Cover all"))
    play.hover(WEST)
    assert not play.marks(Swathe) and "Use the brush" in play.board.tool.hint
    play.click(WEST)
    assert shown(play) == 0 and play.done == ["cover_all"]
