"""The countdown, on a clock that the test moves."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tests.ui.games.limitless.conftest import Hands
from zidara_vtt.ui.player.seats import _Likeness
from zidara_vtt.ui.player.setup import Seating, Setup

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def gm(on_the_road):
    gm = on_the_road(5)
    gm.enter()
    return gm


@pytest.fixture
def tv(gm, qtbot):
    screen = gm.window.sharing.new_screen()
    screen.resize(960, 540)
    screen.show()
    qtbot.waitUntil(screen.is_settled)
    gm.window.activateWindow()
    qtbot.waitUntil(gm.window.isActiveWindow)
    yield screen
    gm.window.sharing.drop_screen(screen)
    screen.close()
    screen.deleteLater()


def left(gm):
    return gm.window.desk.round.countdown.dial.countdown.left


def test_it_runs_on_both_screens_and_calls_time_at_its_end(gm, tv):
    gm.wait(17.5)
    assert (left(gm), tv.panels.dial.countdown.words, tv.panels.dial.isVisible()) == (43, "0:43", True)
    assert gm.window.desk.header.phases["declare"].text() == "Declare 0:43"
    gm.wait(42.5)
    assert (gm.fight.phase, gm.clock.timer.isActive(), tv.panels.dial.isVisible()) == ("roll", False, False)
    assert "Maren hesitates" in gm.heard()


def test_paused_it_stands_still_with_no_timer_and_goes_on_from_there(gm, tv):
    gm.wait(10)
    gm.button("Pause")
    gm.wait(500)
    assert (left(gm), gm.clock.timer.isActive(), tv.panels.dial.caption) == (50, False, "Paused")
    gm.key(Qt.Key.Key_C)
    gm.wait(5)
    assert (left(gm), gm.clock.timer.isActive()) == (45, True)


def test_it_can_be_extended_and_its_length_changed(gm):
    gm.wait(20)
    gm.key(Qt.Key.Key_C, SHIFT)
    assert left(gm) == 55
    gm.button("Length")
    gm.menu("90 seconds")
    gm.wait(1)
    assert (left(gm), gm.window.session.gm.game.rules.countdown) == (84, 90)


def test_undo_never_moves_it(gm):
    gm.drag(gm.token("Maren"), gm.token("Cutthroat"))
    gm.wait(30)
    gm.key(Qt.Key.Key_Z, CTRL)
    assert (gm.plan("Maren"), left(gm), gm.clock.timer.isActive()) == (None, 30, True)
    gm.key(Qt.Key.Key_Z, CTRL)
    assert (gm.fight.phase, gm.clock.timer.isActive()) == ("stage", False)
    gm.window.session.redo()
    assert left(gm) == 30


def test_undoing_the_call_of_time_does_not_call_it_again(gm):
    gm.wait(60)
    gm.key(Qt.Key.Key_Z, CTRL)
    gm.wait(5)
    assert (gm.fight.phase, left(gm)) == ("declare", 0)
    gm.button("+15 s")
    gm.button("Resume")
    gm.wait(1)
    assert left(gm) == 14


def test_after_a_restart_it_stands_paused_where_it_was(gm, open_window):
    gm.wait(23)
    path = gm.window.session.table.path
    gm.window.close()
    assert not gm.clock.timer.isActive()
    gm = Hands(open_window(path))
    assert (left(gm), gm.window.session.player.countdown.running) == (37, False)
    gm.button("Resume")
    gm.wait(7)
    assert left(gm) == 30


def test_a_tick_repaints_only_the_countdown_on_the_shared_screen(gm, tv):
    painted = set()

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                painted.add(watched)
            return False

    gm.wait(1)
    watcher = Watcher()
    for widget in (tv, *tv.findChildren(QWidget)):
        widget.installEventFilter(watcher)
    gm.wait(1)
    QApplication.processEvents()
    assert painted == {tv.panels.dial}


@pytest.mark.parametrize("seating", [Seating(facing=1), Seating(facing=2), Seating(mirrored=True)])
def test_it_ticks_on_panels_that_are_turned_or_mirrored(gm, tv, qtbot, seating):
    def pictures():
        qtbot.waitUntil(tv.is_settled)
        assert tv.glass.setup.seating == seating
        turned = [each for each in tv.findChildren(_Likeness) if each.of.isAncestorOf(tv.panels.dial)]
        return [tv.grab(each.geometry()).toImage() for each in turned if each.isVisible()]

    gm.window.displays.set_setup(Setup(seating=seating))
    (before,) = pictures()
    gm.wait(1)
    (after,) = pictures()
    assert after != before


def test_once_time_is_called_the_tray_stops_asking_for_declarations(gm):
    gm.key(Qt.Key.Key_T)
    said = " ".join(each.text() for each in gm.tray.findChildren(QLabel) if each.isVisible())
    assert ("Time is up" in said, "Click a character" in said) == (True, False)
