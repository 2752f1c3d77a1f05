import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.plain_game import Gamble
from tests.timeline.nights import EXAMPLES, play_example
from tests.ui.gm.gestures import answer_dialog, choose, click, pick, press, write
from tests.ui.gm.plain_desk import GAMES
from zidara_vtt.model.actions.scenes import RenameScene
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.table import REAL_DICE
from zidara_vtt.timeline import stretch


def settled(window):
    timeline = window.workspace.timeline
    while not timeline.scrubber.is_settled:
        QApplication.processEvents()
    return timeline.view


def names(session):
    return [token.name for token in session.gm.canvas.tokens]


def drag(track, *places):
    points = [QPoint(round(track.x_of(place)), 27) for place in places]
    QTest.mousePress(track, Qt.MouseButton.LeftButton, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(track, point)
    QTest.mouseRelease(track, Qt.MouseButton.LeftButton, pos=points[-1])


def name_it(window, name):
    press("Ctrl+Shift+K")
    write(name)
    press("Return")
    window.activateWindow()
    QApplication.processEvents()


@pytest.fixture
def window(plain_window):
    for column, name in enumerate("ABC"):
        plain_window.session.submit(AddToken(name=name, at=(column, 1)))
    return plain_window


@pytest.mark.parametrize("game", EXAMPLES)
def test_dragging_shows_each_game_as_it_was_and_the_plots_draw_data(open_window, tmp_path, game):
    views = play_example(path := tmp_path / "night.zidara", game)
    window = open_window(path)
    stored, shared, middle = path.read_bytes(), window.session.player, len(views) // 2
    click(window.workspace.top_bar.buttons["timeline.open"])
    drag(settled(window).track, len(views) - 1, 2, middle)
    view = settled(window)
    assert (view.session.gm.canvas, view.session.gm.game) == (views[middle].canvas, views[middle].game)
    assert view.log.lines.record(view.log.lines.rowCount() - 1) == views[middle].log[-1]
    assert view.badge.text() == "THE PAST · READ-ONLY"
    press("PgDown")
    assert view.track.value() in view.track.marks.rounds or view.track.value() == view.track.marks.now

    click(view.buttons["timeline.plots"])
    assert len(settled(window).plots.views) >= 3
    for each in view.plots.views:
        drawn = [list(line.getData()[1]) for line in each.area.plotItem.listDataItems()]
        assert [[y if y == y else None for y in ys] for ys in drawn] == [
            list(s.values) for s in each.plot.series
        ]
    assert window.session.player is shared
    assert path.read_bytes() == stored


def test_a_half_answered_roll_and_the_selection_wait_underneath(window):
    session = window.session
    session.set_setting(REAL_DICE, True)
    session.select((session.gm.canvas.tokens[0].id,))
    session.submit(Gamble())
    form, selection = window.prompt_tray.form, session.selection
    write("3")
    typed, stored = form.field.text(), session.table.path.read_bytes()
    press("Ctrl+G", "Left", "Left", "5", "Return", "Ctrl+Z", "Del")
    view = settled(window)
    assert names(view.session) == ["A"]
    assert not view.session.submit(RenameScene(name="Changed"))
    assert "can't be changed" in window.banner.message
    for _ in range(25):
        press("Tab")
        assert view.isAncestorOf(QApplication.focusWidget())
    view.setFocus()
    press("Esc")
    assert window.workspace.timeline.view is None
    assert (window.prompt_tray.form, form.field.text(), session.selection) == (form, typed, selection)
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    assert session.table.path.read_bytes() == stored


def test_going_back_is_one_click_and_a_checkpoint_returns_from_another_branch(window, open_window, tmp_path):
    name_it(window, "All <b>three")
    press("Ctrl+G", "Left", "Left")
    click(settled(window).buttons["timeline.go"])
    assert (names(window.session), window.workspace.timeline.view) == (["A"], None)
    window.session.submit(AddToken(name="D", at=(5, 5)))
    path = window.session.table.path
    window.close()

    window = open_window(shutil.copy(path, tmp_path / "moved.zidara"), GAMES)
    choose(window, "Edit", "Look at a checkpoint", "All <b>three")
    view = settled(window)
    assert (names(view.session), view.badge.text()) == (["A", "B", "C"], "UNDONE · READ-ONLY")
    click(view.buttons["checkpoints"])
    pick(QApplication.activePopupWidget(), "Go back to a checkpoint", "All <b>three")
    assert names(window.session) == ["A", "B", "C"]
    choose(window, "Edit", "Abandoned branches", "D")
    assert names(window.session) == ["A", "D"]


def test_a_checkpoint_is_renamed_removed_and_put_back(window):
    press("Ctrl+G", "Left")
    track = settled(window).track
    name_it(window, "Frist")
    name_it(window, "First")
    assert track.marks.checkpoints == {2: "First"}
    choose(window, "Edit", "Remove a checkpoint", "First")
    assert track.marks.checkpoints == {}
    choose(window, "Edit", "Put back")
    assert track.marks.checkpoints == {2: "First"}


def test_stepping_off_the_track_reaches_further_back(window, monkeypatch):
    monkeypatch.setattr(stretch, "USUAL", 1)
    press("Ctrl+G")
    assert settled(window).track.maximum() == 1
    press("Left", "Left", "Left")
    assert names(settled(window).session) == []


def test_it_holds_its_moment_when_the_present_changes(window):
    press("Ctrl+G", "Left")
    window.session.submit(AddToken(name="D", at=(5, 5)))
    view = settled(window)
    assert (names(view.session), view.track.maximum()) == (["A", "B"], 4)
    press("End")
    assert names(settled(window).session) == ["A", "B", "C", "D"]


def test_the_recap_is_exported_from_the_moment_in_sight(window, tmp_path, qtbot):
    press("Ctrl+G", "Left")
    click(settled(window).buttons["recap"])
    pick(QApplication.activePopupWidget(), "for the GM", "Since the timeline's moment")
    answer_dialog(window, out := tmp_path / "night.md")
    qtbot.waitUntil(lambda: "Wrote" in window.banner.message)
    assert [line for line in out.read_text("utf-8").splitlines() if line.startswith("- ")] == [
        line for line in out.read_text("utf-8").splitlines() if window.session.gm.log[-1].text in line
    ]


def test_closing_the_campaign_in_mid_drag_leaves_nothing_running(window):
    press("Ctrl+G")
    window.workspace.timeline.view.track.setValue(0)
    window.close_campaign()
    QApplication.processEvents()
    assert not window.banner.message
    assert window.commands.allows is None
