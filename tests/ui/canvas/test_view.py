import threading

import pytest
import shiboken6
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tests.render.scenes import (
    BLUE,
    GREEN,
    PAPER,
    RED,
    WHITE,
    Album,
    bare,
    fight,
    is_near,
    pictured,
    pixels,
    quarters,
)
from zidara_vtt.render.overlays import BandMark, StrideMark
from zidara_vtt.render.pointers import Ping
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.views.canvas import BandView, OverlayView, RulerView, TokenView

NO_KEY, Button = Qt.KeyboardModifier.NoModifier, Qt.MouseButton
CAMERA = 10.0, 6.0, 12.0


@pytest.fixture
def album():
    return Album()


@pytest.fixture
def show(qtbot, album):
    def show(canvas, camera=None, *, for_players=False, pictures=album):
        widget = CanvasWidget(pictures, for_players=for_players)
        qtbot.addWidget(widget)
        widget.resize(780, 500)
        widget.problems, widget.moves = [], []
        widget.problem.connect(widget.problems.append)
        widget.camera_moved.connect(lambda: widget.moves.append(1))
        widget.show()
        widget.show_canvas(canvas)
        widget.set_camera(camera)
        return widget

    return show


@pytest.fixture
def settled(qtbot):
    def settled(widget):
        qtbot.waitUntil(widget.is_settled, timeout=60_000)
        return pixels(widget.grab().toImage())

    return settled


def colour_at(widget, image, at):
    point = (widget.to_viewport(at) * widget.devicePixelRatioF()).toPoint()
    return image[point.y(), point.x()]


def wheel(widget, at, angle=(0, 120), pixel=(0, 0), phase=Qt.ScrollPhase.NoScrollPhase):
    event = QWheelEvent(at, at, QPoint(*pixel), QPoint(*angle), Button.NoButton, NO_KEY, phase, False)
    QApplication.sendEvent(widget.viewport(), event)


def drag(widget, button):
    QTest.mousePress(widget.viewport(), button, NO_KEY, QPoint(300, 300))
    QTest.mouseMove(widget.viewport(), QPoint(365, 300))
    QTest.mouseRelease(widget.viewport(), button, NO_KEY, QPoint(365, 300))


def kinds(widget):
    return {type(mark) for mark in widget.stage.marks()}


def test_nothing_is_black_at_once(show, settled):
    widget = show(fight())
    widget.show_ruler(RulerView((1, 1), (5, 5), 4, "Near", True))
    widget.ping((3, 3))
    assert settled(widget).any()
    widget.show_canvas(None)
    assert not pixels(widget.grab().toImage()).any()


def test_a_new_scene_never_shows_a_frame_of_the_old(show, settled, album):
    widget = show(fight(pictured(album, quarters(2000, 1200), (2000, 1200), 100.0)), for_players=True)
    settled(widget)
    widget.set_camera(CAMERA)
    widget.show_canvas(bare(pictured(album, b"never decoded", (2000, 1200), 100.0), scene=2))
    frame = pixels(widget.grab().toImage())
    assert (frame.max(axis=2) - frame.min(axis=2)).max() < 30


@pytest.mark.parametrize("for_players", [False, True])
def test_settled_pixels_depend_on_neither_history_nor_ids(show, settled, album, for_players):
    map = pictured(album, quarters(2000, 1200), (2000, 1200), 100.0)
    canvas = fight(map, first_id=-90)
    wanderer = show(
        replace(canvas, tokens=canvas.tokens[::-1], arrows=canvas.arrows[2:]), for_players=for_players
    )
    for camera in ((3.3, 4.1, 7.7), (15, 2, 40), (9, 6.3, 12.0)):
        wanderer.set_camera(camera)
        settled(wanderer)
    wanderer.resize(300, 700)
    wanderer.show_canvas(canvas)
    wanderer.resize(780, 500)
    wanderer.set_camera((7, 6, 14))
    assert (settled(wanderer) == settled(show(fight(map), (7, 6, 14), for_players=for_players))).all()


def test_what_is_left_on_screen_after_changes_equals_a_full_repaint(show, settled, qtbot):
    canvas = fight()
    widget = show(canvas, CAMERA)
    settled(widget)
    widget.pan(QPointF(-333, 41))
    QApplication.processEvents()
    widget.show_canvas(replace(canvas, tokens=canvas.tokens[1:], arrows=canvas.arrows[1:], zones=()))
    settled(widget)
    qtbot.wait(30)
    on_screen = pixels(widget.screen().grabWindow(widget.winId()).toImage())
    assert (abs(on_screen - settled(widget)) > 40).sum() == 0


def test_items_are_kept_by_id(show):
    canvas = fight()
    widget = show(canvas)
    before = set(widget.stage.items())
    widget.show_canvas(replace(canvas, tokens=(*canvas.tokens[1:], replace(canvas.tokens[0], at=(1, 1)))))
    assert set(widget.stage.items()) == before


@pytest.mark.parametrize("camera", [None, (44.5, 2.5, 5.0)])
def test_a_picture_too_wide_for_qt_lies_under_its_cells(show, settled, album, camera):
    widget = show(bare(pictured(album, quarters(9000, 600), (9000, 600), 100.0, (50.0, 50.0))), camera)
    image, away = settled(widget), 0.15 if camera else 1
    seen = [colour_at(widget, image, (44.5 + dx, 2.5 + dy)) for dy in (-away, away) for dx in (-away, away)]
    assert all(map(is_near, seen, (RED, GREEN, BLUE, WHITE)))


def test_pictures_are_asked_for_once_and_on_the_gui_thread(show, settled, album):
    asked = []
    token = TokenView(5, "Rat", (1, 1), 1, album.add(quarters(64, 64)))
    canvas = bare(pictured(album, quarters(402, 400), (402, 400), 100.0), tokens=(token,))
    widget = show(canvas, pictures=lambda name: asked.append(threading.current_thread()) or album(name))
    settled(widget)
    widget.zoom(2)
    settled(widget)
    assert asked == [threading.main_thread()] * 2


def test_bad_pictures_are_reported_once_and_the_map_is_still_playable(show, settled, album):
    token = TokenView(5, "Rat", (1, 1), 1, "gone")
    canvas = bare(pictured(album, b"not a picture", (900, 900), 100.0), tokens=(token,))
    widget = show(canvas)
    assert is_near(colour_at(widget, settled(widget), (5.5, 5.5)), (246, 241, 228))
    widget.show_canvas(replace(canvas, map=replace(canvas.map, grid_drawn=True)))
    settled(widget)
    assert sorted("damaged" in problem for problem in widget.problems) == [False, True]


def test_no_camera_keeps_the_whole_map_fitted_through_resizes(show):
    widget = show(fight())
    for size in ((400, 700), (790, 200)):
        widget.resize(*size)
        low, high = widget.to_viewport((0, 0)), widget.to_viewport(PAPER.size)
        gaps = low.x(), low.y(), size[0] - high.x(), size[1] - high.y()
        assert 0 <= min(gaps) < 10
    widget.set_camera(CAMERA)
    assert widget.camera() == CAMERA and not widget.moves


def test_the_wheel_and_a_pinch_zoom_at_the_cursor(show):
    widget, at = show(fight(), CAMERA), QPointF(150, 400)
    under = widget.to_cells(at)
    wheel(widget, at)
    zoom, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        widget.viewport(), QNativeGestureEvent(zoom, device, 2, at, at, at, 0.25, QPointF())
    )
    assert widget.camera()[2] == pytest.approx(12 / 1.2 / 1.25)
    assert widget.to_cells(at) == pytest.approx(under, abs=0.03) and len(widget.moves) == 2


@pytest.mark.parametrize("way", ["middle", "right", "space", "fingers"])
def test_every_habit_of_panning_works(show, way):
    widget = show(fight(), CAMERA)
    if way == "fingers":
        wheel(widget, QPointF(9, 9), (130, 0), (65, 0), Qt.ScrollPhase.ScrollUpdate)
    elif way == "space":
        QTest.keyPress(widget, Qt.Key.Key_Space)
        drag(widget, Button.LeftButton)
    else:
        drag(widget, Button.MiddleButton if way == "middle" else Button.RightButton)
    assert widget.camera() == pytest.approx((9, 6, 12))


def test_the_players_canvas_takes_no_input(show, settled):
    widget = show(fight(), CAMERA, for_players=True)
    before = settled(widget)
    wheel(widget, QPointF(100, 100))
    drag(widget, Button.MiddleButton)
    QTest.keyClick(widget, Qt.Key.Key_Down)
    assert (settled(widget) == before).all() and not widget.moves


def test_only_the_gm_gets_tooltips_and_they_show_names_as_typed(show):
    canvas = fight()
    canvas = replace(canvas, tokens=(replace(canvas.tokens[2], name="<b>&"),))
    tips = []
    for for_players in (True, False):
        widget = show(canvas, for_players=for_players)
        at = widget.to_viewport((16.5, 6.5)).toPoint()
        QApplication.sendEvent(widget.viewport(), QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
        tips.append(QToolTip.text())
    QToolTip.hideText()
    assert tips[0] == "" and "&lt;b&gt;&amp;\nInspired d6\nProne" in tips[1]


def test_range_can_be_switched_off_while_stride_stays(show):
    widget, cells = show(fight()), ((9, 5), (10, 5))
    widget.show_canvas(fight(), OverlayView(10, 1, True, cells, (BandView("Near", 6, cells),)))
    assert {StrideMark, BandMark} <= kinds(widget)
    widget.set_show_range(False)
    assert kinds(widget) & {StrideMark, BandMark} == {StrideMark}


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_a_ping_fades_and_then_nothing_repaints(show, settled, qtbot):
    widget, counter = show(fight()), PaintCounter()
    before = settled(widget)
    widget.ping((3, 10))
    assert (settled(widget) != before).any()
    qtbot.waitUntil(lambda: Ping not in kinds(widget), timeout=20_000)
    assert (settled(widget) == before).all()
    qtbot.wait(50)
    widget.viewport().installEventFilter(counter)
    widget.show_canvas(fight())
    qtbot.wait(150)
    assert counter.count == 0


def test_hands_that_outlive_their_canvas_do_nothing(qapp):
    widget = CanvasWidget(Album(), for_players=False)
    hands = widget.hands
    shiboken6.delete(widget)
    hands.set_cursor(Qt.CursorShape.CrossCursor)
    assert not hands.eventFilter(
        qapp, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier)
    )
