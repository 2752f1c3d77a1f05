import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.ui.gm.board.playing import SHIFT
from tests.ui.gm.gestures import press
from zidara_vtt.formats.picture import read_picture
from zidara_vtt.model.actions.tokens import MoveToken
from zidara_vtt.model.actions.walls import AddWall
from zidara_vtt.render.overlays import BandMark


def test_esc_drops_the_gesture_then_the_tool_then_the_selection_and_then_goes_by(play):
    play.click("Bram")
    press("Z")
    play.click((6, 6))
    seen = []
    for _ in range(4):
        press("Esc")
        seen.append((play.board.tool.title, len(play.selected), len(play.unused_keys)))
    assert seen == [("Zones", 1, 0), ("Select", 1, 0), ("Select", 0, 0), ("Select", 0, 1)]


def test_enter_goes_by_to_the_window(play):
    play.click("Bram")
    press("Return")
    assert play.unused_keys == [Qt.Key.Key_Return]


def test_each_tool_has_its_key_button_and_hint(play):
    for key, title in zip("ZRPV", ("Zones", "Ruler", "Ping", "Select"), strict=True):
        press(key)
        button = play.board.rail.buttons[title]
        assert button.isChecked() and button.toolTip() == f"{title} ({key})"
    assert len(set(play.heard["hint_changed"])) == 4


def test_no_key_is_used_twice_or_taken_from_the_game(play):
    keys = [key for command in play.board.commands for key in command.keys]
    assert len(set(keys)) == len(keys) and not set(keys) & set("BT123456789")


def test_arrow_keys_walk_and_with_shift_pass_walls(play):
    play.given(AddWall(points=((4, 0), (4, 10))))
    press("]", "Right", "Right", "Shift+Right")
    assert play.done == ["walk_token", "move_token"] and len(play.heard["refused"]) == 1
    press("Ctrl+A", "Up", "Up", "Up")
    assert play.done[2:] == ["shift_tokens"] * 2
    assert [token.at for token in play.view.tokens] == [(4, 0), (8, 0), (2, 4)]


def test_the_keyboard_alone_selects_picks_and_opens(play):
    press("[", "[", "X", "O")
    warden = play.token("Warden").owner
    assert play.heard["picked"] == [warden] and play.desk.calls == [("sheet", warden)]
    press("M", "Down", "Down", "Return")
    assert play.token("Warden").hidden


def test_hiding_a_mixed_selection_is_one_step_of_undo(play):
    play.click("Rat")
    press("H")
    play.click("Warden", SHIFT)
    press("H")
    assert [token.name for token in play.session.player.canvas.tokens] == ["Bram"]
    press("H")
    assert len(play.session.player.canvas.tokens) == 3
    play.session.undo()
    assert len(play.session.player.canvas.tokens) == 1


def test_duplicates_land_on_free_cells_and_delete_takes_them_off(play):
    play.click("Rat")
    press("Ctrl+D", "Ctrl+D")
    assert play.selected == {"Rat 3"} and len({token.at for token in play.view.tokens}) == 5
    press("Del")
    assert [token.name for token in play.view.tokens] == ["Bram", "Warden", "Rat", "Rat 2"]


def test_a_copy_is_pasted_where_asked_even_in_another_scene(play):
    play.click("Rat")
    press("Ctrl+C")
    play.given(MoveToken(token="Rat", to=(0, 0)))
    play.session.look_at(play.session.gm.scenes[1].id)
    play.menu((20.5, 15.5), "Paste")
    assert play.token("Rat").at == (20, 15)


def test_paste_takes_whichever_was_copied_last(play):
    QApplication.clipboard().clear()
    press("Ctrl+V")
    assert "nothing to paste" in play.heard["noticed"][0]
    image = QImage(31, 20, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    QApplication.clipboard().setImage(image)
    press("Ctrl+V")
    assert read_picture(play.heard["map_dropped"][0], "pasted").size == (31, 20)
    press("[", "Ctrl+C", "Ctrl+V")
    assert play.done == ["copy_tokens"] and len(play.heard["map_dropped"]) == 1


def test_a_plain_token_is_added_by_key(play):
    press("A", "Esc", "A")
    play.enter("Crate")
    assert play.done == ["add_token"] and play.selected == {"Crate"}


def test_the_range_switch_is_passed_on(play):
    press("]", "Shift+R")
    assert play.heard["range_shown"] == [False] and not play.marks(BandMark)


def test_each_scene_keeps_its_camera_outside_history(play, qtbot):
    hall, cellar = (scene.id for scene in play.session.gm.scenes)
    press("+", "+", "Left")
    camera = play.canvas.camera()
    play.session.look_at(cellar)
    assert play.canvas.is_fitted
    play.session.look_at(hall)
    assert play.canvas.camera() == pytest.approx(camera) and not play.done
    press("0")
    qtbot.waitUntil(lambda: play.session.table.setting(f"camera.gm.{hall}") is None)
    press("-")
    play.hide()
    assert play.session.table.setting(f"camera.gm.{hall}") == list(play.canvas.camera())


def test_a_stored_camera_that_makes_no_sense_is_passed_over(play):
    cellar = play.session.gm.scenes[1].id
    play.session.set_setting(f"camera.gm.{cellar}", [1, "far", 0])
    play.session.look_at(cellar)
    assert play.canvas.is_fitted
