import pytest
import pyvips
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.render.scenes import GREEN, RED, is_near, quarters
from tests.ui.gm.board.playing import LEFT, NO_KEY, Enter
from tests.ui.gm.gestures import answer_dialog, click, drop, press
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.actions.tokens import MoveToken
from zidara_vtt.model.map_source import Map
from zidara_vtt.render.labels import Label
from zidara_vtt.ui.gm.board.portrait import PortraitDialog


@pytest.fixture
def face(tmp_path):
    (tmp_path / "face.png").write_bytes(quarters(600, 600))
    return tmp_path / "face.png"


def drop_on_rat(play, path):
    play.given(MoveToken(token="Rat", to=(6.5, 4.5)))
    drop(play, play.canvas, path)


def cropping(play, qtbot):
    dialog = play.findChild(PortraitDialog)
    qtbot.waitUntil(dialog.use.isEnabled, timeout=20_000)
    return dialog


def portrait(play):
    return pyvips.Image.new_from_buffer(play.session.table.picture(play.token("Rat").portrait), "").numpy()


def test_a_card_dropped_on_the_map_places_its_figure(play):
    play.given(Enter(name="Vesk"))
    play.drop_card(play.figure("Vesk"), (11.9, 7.1))
    assert play.token("Vesk").at == (11, 7)


def test_files_dropped_on_the_ground_and_maps_dropped_on_a_token_are_passed_on(play, face, tmp_path):
    (tmp_path / "cave.uvtt").write_text("{}")
    drop(play, play.canvas, face)
    drop_on_rat(play, tmp_path / "cave.uvtt")
    assert play.heard["map_dropped"] == [[face], [tmp_path / "cave.uvtt"]]


def test_a_picture_dropped_on_a_token_is_cropped_into_its_portrait(play, face, qtbot):
    drop_on_rat(play, face)
    dialog = cropping(play, qtbot)
    dialog.cropper.set_zoom(2.5)
    QTest.mousePress(dialog.cropper, LEFT, NO_KEY, QPoint(370, 10))
    QTest.mouseMove(dialog.cropper, QPoint(10, 370))
    QTest.mouseRelease(dialog.cropper, LEFT, NO_KEY, QPoint(10, 370))
    click(dialog.use)
    image = portrait(play)
    assert image.shape[:2] == (256, 256) and is_near(image[0, 0], GREEN) and is_near(image[-1, -1], GREEN)


def test_a_portrait_is_chosen_from_the_menu_and_kept_with_enter(play, face, qtbot):
    play.menu("Rat", "Portrait")
    answer_dialog(play, face)
    QTest.keyClick(cropping(play, qtbot).cropper, Qt.Key.Key_Return)
    assert is_near(portrait(play)[10, 10], RED)


def test_esc_leaves_the_portrait_alone(play, face, qtbot):
    drop_on_rat(play, face)
    dialog = cropping(play, qtbot)
    QTest.keyClick(dialog.cropper, Qt.Key.Key_Escape)
    assert not dialog.isVisible() and not play.done


def test_a_damaged_portrait_is_named_and_changes_nothing(play, face, qtbot):
    face.write_bytes(face.read_bytes()[:300])
    drop_on_rat(play, face)
    qtbot.waitUntil(lambda: bool(play.heard["refused"]), timeout=20_000)
    assert "face.png is damaged" in play.heard["refused"][0] and not play.done


def test_only_an_empty_scene_invites_a_drop(play):
    def invites():
        return any(label.lines[0].text == "Drop a map here" for label in play.marks(Label))

    assert not invites()
    play.session.look_at(play.session.gm.scenes[1].id)
    assert invites()


def test_an_empty_scene_is_resized_and_its_lines_turned_off(play):
    press("Shift+G")
    play.enter("22")
    press("Tab")
    play.enter("9")
    click(play.board.grid_panel.lines)
    assert (play.view.map.size, play.view.map.grid_drawn) == ((22, 9), False) and not play.unused_keys
    press("7", "Esc")
    assert len(play.done) == 3 and play.board.grid_panel.isHidden() and play.canvas.hasFocus()


def test_a_pictures_grid_is_set_by_cells_across_or_by_pixels(play):
    picture = play.session.table.stage_picture(quarters(900, 600))
    play.given(ReplaceMap(map=Map(name="Field", size=(9, 6), picture=picture, image_px=(900, 600))))
    press("Shift+G")
    play.enter("12")
    assert (play.view.map.cell_px, play.view.map.size) == (75, (12, 8))
    press("Tab")
    play.enter("62,5")
    press("Tab")
    play.enter("10")
    assert (play.view.map.cell_px, play.view.map.offset_px) == (62.5, (10, 0))


@pytest.mark.parametrize("text", ["0", "2.5", "lots", "nan", "99999"])
def test_an_impossible_number_of_cells_is_refused(play, text):
    press("Shift+G")
    play.enter(text)
    assert play.heard["refused"] == ["Cells across must be a whole number from 1 to 5000."]
    assert not play.done and play.board.grid_panel.fields["Cells across"].text() == "14"
