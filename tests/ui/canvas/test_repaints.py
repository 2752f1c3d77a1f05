"""Only what changed is painted, and what is left on screen is what a full repaint would give."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPointF, QTimer
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QApplication

from tests.fog import HALL, HOUSE, VAULT, WAYS, do, lay_art, pixels
from zidara_vtt.campaigns import create_empty
from zidara_vtt.cli import games
from zidara_vtt.table import Table


class Paints(QObject):
    def __init__(self, view):
        super().__init__()
        self.regions = []
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.regions.append(QRegion(event.region()))
        return False


class Both:
    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot
        self.gm, self.tv = self.views = window.board.canvas, window.player_window.content.canvas
        # Offscreen windows that overlap would be in each other's screenshots.
        window.player_window.setGeometry(window.geometry().right() + 20, 0, 1280, 720)
        window.player_window.show()
        self.settle()

    def do(self, **action):
        assert self.window.session.submit(self.window.session.table.codec.action(action))

    def settle(self):
        self._qtbot.waitUntil(lambda: all(view.is_settled() for view in self.views), timeout=30_000)
        for _ in range(3):
            QApplication.processEvents()

    def scraps(self):
        """How many pixels of each window's own store differ from a fresh painting."""
        self.settle()
        for view in self.views:
            top = view.window()
            box = view.viewport().visibleRegion().boundingRect()
            box.moveTopLeft(view.viewport().mapTo(top, box.topLeft()))
            kept = pixels(top.screen().grabWindow(top.winId(), *box.getRect()).toImage()).astype(int)
            yield int((abs(kept - pixels(top.grab(box).toImage())) > 40).sum())


@pytest.fixture
def both(qtbot, open_window, tmp_path):
    path = tmp_path / "house.zidara"
    create_empty(path, games()["zidara"])
    table = Table.open(path, games())
    lay_art(table, [255, 0, 255])
    rats = ({"do": "add_token", "name": f"Rat {n}", "at": [2 + 2 * n, 2 + n]} for n in range(3))
    do(table, *HOUSE, WAYS["by hand"], *rats)
    table.close()
    return Both(open_window(path), qtbot)


def test_a_move_paints_one_frame_of_little_more_than_the_token(both):
    paints = [Paints(view) for view in both.views]
    both.do(do="move_token", token="Rat 0", to=[2, 3])
    both.settle()
    for view, painted in zip(both.views, paints, strict=True):
        (region,) = painted.regions
        cells = view.mapToScene(region.boundingRect()).boundingRect()
        assert cells.contains(2.5, 2.5) and cells.contains(2.5, 3.5) and cells.width() * cells.height() < 6


def test_pans_zooms_and_changes_of_fog_leave_no_scraps(both):
    both.window.commands.run(both.window.commands["screen.follow"])
    both.gm.move_camera((8, 5, 14))
    both.settle()
    for step, action in enumerate(("reveal_area", "hide_area", "reveal_area", "hide_area")):
        # Before the pan has been painted, or after.
        both.gm.pan(QPointF(-47, 13))
        if step < 2:
            both.settle()
        both.do(do=action, room=VAULT)
        both.do(do="move_token", token="Rat 1", to=[4 + step, 6])
        both.gm.pan(QPointF(21, -30))
        both.settle()
    both.gm.pan(QPointF(5, 9))
    assert list(both.scraps()) == [0, 0]


def test_what_is_hidden_in_mid_zoom_is_gone_from_the_very_next_frame(both):
    both.window.commands.run(both.window.commands["screen.follow"])
    for factor in (1.3, 0.4):
        both.gm.zoom(factor)
        rough = both.tv.rough_frames
        assert pixels(both.tv.viewport().grab().toImage()).any() and both.tv.rough_frames > rough
    both.do(do="hide_area", room=HALL)
    assert not pixels(both.tv.viewport().grab().toImage()).any()
    both.gm.zoom(0.5)
    assert not pixels(both.tv.viewport().grab().toImage()).any()


def test_following_moves_the_tv_at_once_and_is_stored_when_the_window_closes(both):
    window = both.window
    window.commands.run(window.commands["screen.follow"])
    both.gm.move_camera((8, 5, 14))
    before, path, key = both.tv.camera(), window.session.table.path, f"camera.player.{window.session.scene}"
    both.gm.move_camera((11, 5, 14))
    centre = window.sharing.camera.shot.centre
    assert np.allclose(np.subtract(both.tv.camera(), before), (3, 0, 0))
    window.close()
    table = Table.open(path, games())
    assert tuple(table.setting(key)["centre"]) == centre
    table.close()


def test_at_rest_no_timer_runs_and_nothing_is_painted(both, qtbot):
    both.gm.zoom(1.5)
    both.do(do="reveal_area", room=VAULT)
    timers = [timer for view in both.views for timer in view.findChildren(QTimer)]
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers), timeout=30_000)
    both.settle()
    paints = [Paints(view) for view in both.views]
    qtbot.wait(100)
    assert timers and not any(timer.isActive() for timer in timers)
    assert [each.regions for each in paints] == [[], []]
