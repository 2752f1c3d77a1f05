import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QApplication

from tests.ui.gm.gestures import choose, click, press, write
from tests.ui.gm.plain_desk import GAMES, Tell
from tests.ui.gm.tv.table import calibrate, enter, face, hold_and_move, pixels, release, switch
from zidara_vtt.locate import sample_map
from zidara_vtt.model.actions.scenes import AddScene, ShowScene
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.model.scene import Scene
from zidara_vtt.ui.player.setup import Shot, as_shot


@pytest.fixture
def window(plain_window):
    plain_window.session.submit(AddToken(name="Bram of the Hill", at=(14, 9)))
    press("Ctrl+Shift+O")
    plain_window.player_window.resize(960, 540)
    return plain_window


@pytest.fixture
def tv(qtbot, window):
    return lambda: pixels(qtbot, window)


@pytest.fixture
def true(window):
    calibrate(window, 32)
    click(window.tv_bar.buttons["screen.true"])
    assert window.sharing.camera.shot.true


def spot(window):
    return window.player_window.content.canvas.to_viewport((14.5, 9.5))


def test_true_to_scale_first_asks_for_the_displays_size(window):
    press("Ctrl+T")
    assert window.tv_setup.fields["Diagonal"].hasFocus() and not window.sharing.camera.shot.true
    assert QApplication.activeModalWidget() is None
    window.tv_setup.fields["Diagonal"].setValue(43)
    click(window.tv_setup.buttons["Done"])
    assert window.sharing.camera.shot.true


@pytest.mark.parametrize("keys", [(), ("Ctrl+T", "Ctrl+Shift+Left", "Ctrl+Shift+R")])
def test_nothing_but_a_camera_command_moves_the_map(qtbot, window, tv, open_window, keys):
    def map_alone(window):
        pixels(qtbot, window)
        return window.player_window.content.canvas.grab().toImage()

    calibrate(window, 32)
    press(*keys)
    session, before = window.session, map_alone(window)
    for step in (
        lambda: session.submit(Tell(text="A roll.", faces=(4, 6))),
        lambda: press("Ctrl+Z"),
        lambda: press("B", "B"),
        lambda: session.show_title("Later") and session.show(0),
        lambda: window.resize(1366, 768),
        lambda: window.board.canvas.move_camera((3, 3, 9)),
        lambda: press("Ctrl+Shift+H"),
        lambda: press("Ctrl+Shift+H", "Ctrl+Shift+V", "Ctrl+Shift+V"),
        lambda: switch(window, "And the opposite edge"),
        lambda: [face(window, edge) for edge in (1, 2, 3, 0)],
        lambda: (
            session.submit(AddScene(name="Cellar"))
            and session.submit(ShowScene(scene="Cellar"))
            and session.undo()
        ),
    ):
        step()
        assert map_alone(window) == before
    window.close()
    window = open_window(None, GAMES)
    window.player_window.resize(960, 540)
    assert map_alone(window) == before


def test_the_overview_shows_the_whole_map_even_while_locked(window, tv, true):
    press("Ctrl+Shift+L")
    before, screen = tv(), window.player_window.content
    click(window.tv_bar.buttons["screen.overview"])
    corners = (0, 0), window.session.gm.canvas.map.size
    assert all(screen.glass.room().contains(screen.canvas.to_viewport(at)) for at in corners)
    assert not np.array_equal(tv(), before) and "overview" in window.sharing.outline.words
    click(window.tv_bar.buttons["screen.overview"])
    assert np.array_equal(tv(), before)


@pytest.mark.parametrize("turns", range(4))
def test_keys_pan_by_a_cell_and_the_outline_is_what_the_tv_shows(window, true, turns):
    press(*["Ctrl+Shift+R"] * turns)
    before, screen = window.sharing.outline.box, window.player_window.content
    press("Ctrl+Shift+Right", "Ctrl+Shift+Right", "Ctrl+Shift+Up")
    box = window.sharing.outline.box
    assert box.getRect() == pytest.approx(before.translated(2, -1).getRect())
    on_tv = screen.canvas.viewportTransform().mapRect(box)
    assert on_tv.getRect() == pytest.approx(screen.glass.room().getRect(), abs=1)


def test_the_map_cant_be_panned_out_of_sight(window, true):
    press(*["Ctrl+Shift+Up"] * 40)
    assert window.sharing.outline.box.bottom() > 0


def test_a_locked_map_refuses_every_move(window, tv, true):
    press("Ctrl+Shift+L")
    before = tv()
    press("Ctrl+Shift+Left", "Ctrl+Shift+R", "Ctrl+Shift+F", "Ctrl+Shift+M", "Ctrl+T")
    assert np.array_equal(tv(), before) and "locked" in window.banner.message


@pytest.mark.parametrize("escaped", [False, True])
@pytest.mark.parametrize("grip", ["edge", "label"])
def test_dragging_the_outline_pans_by_whole_cells_on_release(window, true, grip, escaped):
    outline, canvas, was = window.sharing.outline, window.board.canvas, spot(window)
    box = outline.box
    start = (
        canvas.to_viewport((box.right(), box.center().y()))
        if grip == "edge"
        else outline.label_box().center()
    )
    end = start + canvas.to_viewport((2.3, 0.8)) - canvas.to_viewport((0, 0))
    hold_and_move(window, start, end)
    assert spot(window) == was
    if escaped:
        press("Esc")
    release(window, end)
    assert (outline.box.topLeft() - box.topLeft()).toTuple() == pytest.approx((0, 0) if escaped else (2, 1))
    assert (spot(window) == was) == escaped


def test_a_token_on_the_outline_is_dragged_instead_of_it(window, true):
    box, canvas = window.sharing.outline.box, window.board.canvas
    window.session.submit(AddToken(name="Rat", at=(round(box.right() - 0.5, 2), 6)))
    start, end = canvas.to_viewport((box.right(), 6.5)), canvas.to_viewport((3.5, 3.5))
    hold_and_move(window, start, end)
    release(window, end)
    assert window.sharing.outline.box == box and window.session.gm.canvas.tokens[-1].at == (3, 3)


def test_following_keeps_the_scale_and_stops_when_told(qtbot, window, true):
    size = window.sharing.outline.box.size()
    choose(window, "Screen", "Follow my view")
    window.board.canvas.move_camera((8, 6, 10))
    qtbot.waitUntil(lambda: (window.sharing.outline.box.center() - QPointF(8, 6)).manhattanLength() <= 1)
    assert window.sharing.outline.box.size() == size
    choose(window, "Screen", "Follow my view")
    assert not window.sharing.camera.shot.follows


def test_each_scene_has_its_own_camera_and_framing_one_leaves_the_tv_alone(window, tv, true):
    before = tv()
    window.session.submit(AddScene(name="Cellar"))
    press("Ctrl+PgDown")
    assert not window.sharing.camera.shot.true
    press("Ctrl+Shift+R")
    assert np.array_equal(tv(), before)
    window.session.submit(ShowScene())
    assert window.player_window.content.canvas.turn == 1


@pytest.mark.parametrize("edge", range(4))
def test_names_read_from_the_chosen_edge_however_the_map_is_turned(window, true, edge):
    face(window, edge)
    canvas = window.player_window.content.canvas
    for _ in range(4):
        press("Ctrl+Shift+R")
        (name,) = [mark for mark in canvas.stage.marks() if type(mark).__name__ == "NamePlate"]
        cell, box = name.style.cell, name.reach()
        ends = [canvas.to_viewport((p / cell).toTuple()) for p in (box.topLeft(), box.bottomRight())]
        away, size = (ends[0] + ends[1]) / 2 - spot(window), ends[0] - ends[1]
        assert (
            np.sign(np.round(np.array(away.toTuple()) / 8)).tolist()
            == [[0, 1], [-1, 0], [0, -1], [1, 0]][edge]
        )
        assert (abs(size.x()) > abs(size.y())) == (edge % 2 == 0)


def test_mirrored_panels_are_the_same_from_both_edges_and_stay_current(window, tv):
    switch(window, "And the opposite edge")
    before = tv()
    window.session.submit(Tell(text="Six against four.", faces=(6, 4)))
    frame, box = tv(), window.player_window.content.strip.parentWidget().geometry()
    strip = np.s_[box.top() : box.bottom() + 1, box.left() : box.right() + 1]
    assert np.array_equal(frame[strip], frame[::-1, ::-1][strip])
    assert not np.array_equal(frame[strip], before[strip])


def test_margins_are_black_and_the_test_frame_shows_them(window, tv, true):
    was = spot(window)
    enter(window, "Left margin", 10)
    assert not tv()[:, :96].any() and tv()[:, 96].any() and spot(window) == was
    switch(window, "Test frame")
    assert tv()[:, :96].any(axis=2).all()
    switch(window, "Done")
    assert not tv()[:, :96].any()


@pytest.mark.parametrize("escaped", [False, True])
def test_a_dot_follows_the_ping_tool_while_it_is_held(qtbot, window, tv, escaped):
    canvas, shown, before = window.board.canvas, window.player_window.content.canvas, tv()
    press("P")
    hold_and_move(window, canvas.to_viewport((3, 3)), end := canvas.to_viewport((9, 5)))
    qtbot.waitUntil(lambda: shown.dot == pytest.approx((9, 5), abs=0.1))
    at = shown.to_viewport((9, 5)).toPoint()
    assert tv()[at.y(), at.x()].tolist() == [0xEA, 0xB0, 0x4A] != before[at.y(), at.x()].tolist()
    if escaped:
        press("Esc")
        assert shown.dot is None
    release(window, end)
    assert shown.dot is None


@pytest.mark.parametrize("stored", [None, [1, 2], {"turn": 7}, {"across": 0}, {"centre": [1e300, 0]}])
def test_a_damaged_camera_fits_the_map(stored):
    assert as_shot(stored) == Shot()


def test_a_small_drawn_map_is_framed_without_its_empty_sheet(window):
    def do(**action):
        assert window.session.submit(window.session.table.codec.action(action))

    gm, players = window.board.canvas, window.player_window.content.canvas
    do(do="set_grid", size=[60, 40])
    sheet = gm.camera(), players.camera()
    do(do="draw_shape", form="rectangle", points=[[10, 6], [18, 12]])
    assert gm.camera() == sheet[0] and players.camera()[2] < sheet[1][2] / 2
    close = players.camera()
    do(do="add_token", name="Lurker", at=[55, 35], hidden=True)
    do(do="move_token", token="Bram of the Hill", to=[11, 7])
    assert players.camera() == close
    do(do="move_token", token="Lurker", to=[12, 7])
    gm.move_camera(None)
    assert gm.camera()[:2] == (14, 9) and gm.camera()[2] < sheet[0][2] / 2
    do(do="set_fog", on=True)
    assert players.camera() == sheet[1]


def test_under_fog_the_screen_is_fitted_to_what_is_known_and_then_holds_still(window):
    def do(**action):
        assert window.session.submit(window.session.table.codec.action(action))

    players, notices = window.player_window.content.canvas, []
    window.session.noticed.connect(notices.append)
    do(do="set_grid", size=[90, 60])
    do(do="cover_all")
    sheet = players.camera()
    do(do="draw_shape", form="rectangle", points=[[12, 8], [16, 11]])
    do(do="draw_shape", form="rectangle", points=[[40, 20], [48, 28]])
    assert players.camera() == sheet
    do(do="reveal_area", room=[14, 9])
    first = players.camera()
    assert window.sharing.camera.shot.known == ((12, 8), (16, 11)) and 20 < first[2] < sheet[2] / 2
    assert not notices
    do(do="reveal_area", room=[44, 24])
    assert players.camera() == first and len(notices) == 1 and "Ctrl+Shift+F" in notices[0]
    press("Ctrl+Shift+F")
    assert window.sharing.camera.outline().contains(QRectF(12, 8, 36, 20)) and players.camera()[2] < sheet[2]


def test_framing_a_fogged_map_before_it_is_shown_goes_by_what_the_players_know(window):
    session, outlines = window.session, []
    session.submit(AddScene(name="Crypt", size=(90, 60)))
    session.look_at(session.table.state.all(Scene)[-1].id)
    for action in (
        {"do": "draw_shape", "form": "rectangle", "points": [[12, 8], [16, 11]]},
        {"do": "reveal_area", "room": [14, 9]},
        {"do": "draw_shape", "form": "rectangle", "points": [[40, 20], [48, 28]]},
    ):
        assert session.submit(session.table.codec.action({**action, "scene": "Crypt"}))
        outlines.append(window.sharing.camera.outline())
    assert not session.on_show and outlines[1] == outlines[2] and outlines[2].width() < 40


def test_following_stops_short_of_a_secret_that_is_searched_for(window, tv):
    window.session.submit(AddToken(name="Lurker", at=(2, 2), hidden=True))
    window.board.canvas.move_camera((20, 12, 10))
    choose(window, "Screen", "Follow my view")
    before = tv()
    press("Ctrl+F")
    write("lurker")
    press("Return")
    assert window.board.canvas.camera()[:2] == (2.5, 2.5) and np.array_equal(tv(), before)
    assert not window.sharing.camera.shot.follows


def test_the_tv_is_black_after_a_jump_through_the_history_and_stays_so_in_another_campaign(
    window, tv, tmp_path
):
    other = Path(shutil.copy(window.session.table.path, tmp_path / "other.zidara"))
    assert tv().any()
    window.session.restore(0)
    assert not tv().any()
    window.open_campaign(other)
    assert not tv().any() and "(other.zidara)" in window.windowTitle()
    press("Ctrl+B")
    assert tv().any()


def test_a_map_that_lands_on_the_scene_on_show_waits_behind_a_blackout(qtbot, window, tv):
    window.session.undo()
    window.maps.take_drop([sample_map("vane-manor.uvtt")])
    qtbot.waitUntil(lambda: bool(window.session.gm.canvas.map.picture))
    assert not tv().any() and "B shows it" in window.banner.message
