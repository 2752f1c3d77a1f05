"""The rehearsal's window, from the GM's own."""

import multiprocessing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.rules.zidara.actions.stakes import EditStake
from zidara_vtt.rules.zidara.rehearsal.workers import rehearse
from zidara_vtt.ui.games.zidara.rehearsal import window as rehearsal_window
from zidara_vtt.ui.widgets.dice import DieButton

PATIENCE_MS = 120_000


@pytest.fixture
def hands(at_the_manor, monkeypatch):
    monkeypatch.setattr(rehearsal_window, "RUNS", 10)
    return at_the_manor()


@pytest.fixture
def in_a_thread(monkeypatch):
    """The same runs, without the second that it takes to start a process."""
    monkeypatch.setattr(rehearsal_window, "rehearse", lambda *given: rehearse(*given[:4], 0, given[5]))


def opened(hands):
    commands = hands.window.commands
    commands.run(commands["zidara.rehearse_the_scene"])
    return hands.window.workspace.desk.rehearsal


def finished(qtbot, window):
    qtbot.waitUntil(lambda: not window.busy, timeout=PATIENCE_MS)
    QApplication.processEvents()
    return {view.plot.title: view for view in window.results.views if view.isVisible()}


def press(qtbot, window, name):
    (button,) = (
        b for b in window.findChildren(QAbstractButton) if b.isVisible() and b.accessibleName() == name
    )
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def pick_die(qtbot, window, name, sides):
    press(qtbot, window, name)
    (die,) = (
        each for each in QApplication.activePopupWidget().findChildren(DieButton) if each.sides == sides
    )
    qtbot.mouseClick(die, Qt.MouseButton.LeftButton)


def bars(view):
    """The lengths of the bars that are drawn, series by series."""
    along = "width" if view.plot.kind == "rows" else "height"
    return [item.opts[along] for item in view.area.plotItem.items if hasattr(item, "setOpts")]


def test_the_plots_draw_the_result_and_a_change_stands_beside_it(qtbot, hands, in_a_thread):
    session = hands.window.workspace.session
    untouched = session.table.path.read_bytes(), hands.shared()
    window = opened(hands)
    views, old = finished(qtbot, window), window.result_now
    assert bars(views["Chance of winning each stake"]) == [list(old.stakes.values())]
    assert bars(views["Hurt at the end, in boxes on average"]) == [list(old.hurt.values())]
    assert bars(views["Chance of a Blaze"]) == [list(old.blaze.values())]
    assert sum(bars(views["Rounds it takes"])[0]) == pytest.approx(1)
    assert any(
        "can't judge the story" in text.text() for text in window.findChildren(QLabel) if text.isVisible()
    )

    pick_die(qtbot, window, "Challenge of Get the paintings out d8", 12)
    pick_die(qtbot, window, "Clock of The household wakes d8", 2)
    views = finished(qtbot, window)
    assert "at Challenge 6 (d12)" in window.results.now.text()
    window.keep.setChecked(True)
    was = window.result_before.clocks["The household wakes"]
    assert [series[0] for series in bars(views["Chance that a clock runs out"])] == [was, 1] and was < 1
    lines = views["Clocks run out by the end of each round"].area.plotItem.listDataItems()
    assert set(lines[0].getData()[1]) == {1}

    kept = window.result_before
    press(qtbot, window, "Fight")
    press(qtbot, window, "Back to the scene as prepared")
    finished(qtbot, window)
    assert (window.results.now.text(), window.result_before) == ("Now: Fight · as prepared", kept)
    assert (session.table.path.read_bytes(), hands.shared()) == untouched


def test_cancel_stops_it_and_its_workers(qtbot, hands, monkeypatch):
    monkeypatch.setattr(rehearsal_window, "RUNS", 100_000)
    monkeypatch.setattr(rehearsal_window, "workers_for", lambda runs: 1)
    press(qtbot, hands.window, "Rehearse the scene…")
    window = hands.window.workspace.desk.rehearsal
    qtbot.waitUntil(lambda: window.bar.value() > 0, timeout=PATIENCE_MS)
    assert "of 100,000 runs" in window.status.text()
    press(qtbot, window, "Cancel")
    assert (window.busy, window.result_now, window.bar.isVisible()) == (False, None, False)
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE_MS)


def test_it_follows_the_scene_and_goes_when_the_players_look(qtbot, hands, in_a_thread):
    session, window = hands.window.workspace.session, opened(hands)
    finished(qtbot, window)
    session.submit(EditStake(stake="Leave no trace", name="<b>Hush</b> & go"))
    assert "has changed" in window.status.text()
    press(qtbot, window, "Rehearse")
    assert "<b>Hush</b> & go" in finished(qtbot, window)["Chance of winning each stake"].plot.labels
    assert "before the scene changed" in window.results.before.text() and not window.status.text()

    session.submit(AddScene(name="Attic"))
    session.look_at(hands.record("Attic").id)
    assert window.notice.isVisible() and "Attic has no open stake" in window.notice.text()
    hands.window.commands.run(hands.window.commands["screen.flip"])
    assert not window.isVisible()
