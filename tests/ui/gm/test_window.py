import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication

from tests.plain_game import Gamble
from tests.ui.gm.gestures import choose, click, pick, press, write
from tests.ui.gm.plain_desk import GAMES, Tell
from zidara_vtt.folders import folder
from zidara_vtt.model.actions.scenes import AddScene, RenameCampaign, RenameScene


def scene_menu(window, title):
    click(window.workspace.top_bar.scene_button)
    pick(window.workspace.top_bar.scene_menu, title)


def widen_docks(window, by):
    workspace = window.workspace
    grip = QPoint(workspace.centralWidget().geometry().right() + 2, workspace.height() // 2)
    QTest.mousePress(workspace, Qt.MouseButton.LeftButton, pos=grip)
    QTest.mouseMove(workspace, grip - QPoint(by, 0))
    QApplication.processEvents()
    QTest.mouseRelease(workspace, Qt.MouseButton.LeftButton, pos=grip - QPoint(by, 0))
    QApplication.processEvents()


def test_scenes_are_added_shown_renamed_and_removed_from_the_bar(plain_window):
    bar, session = plain_window.workspace.top_bar, plain_window.session
    scene_menu(plain_window, "Add")
    write("Cellar")
    press("Return")
    assert (bar.scene_button.text(), bar.on_show.isVisible()) == ("Cellar", False)
    click(bar.buttons["scene.show"])
    assert (session.player.canvas.scene, bar.on_show.isVisible()) == (session.scene, True)
    scene_menu(plain_window, "Rename")
    write("Crypt")
    press("Return")
    scene_menu(plain_window, "Remove")
    assert plain_window.banner.message == "Crypt is on the shared screen. Show another scene first."
    scene_menu(plain_window, "Scene 1")
    scene_menu(plain_window, "Remove")
    assert ([scene.name for scene in session.gm.scenes], bar.scene_button.text()) == (["Crypt"], "Crypt")


def test_esc_adds_no_scene(plain_window):
    press("Ctrl+Shift+N", "Esc")
    assert len(plain_window.session.gm.scenes) == 1


def test_it_fits_a_small_laptop_whatever_things_are_called(plain_window):
    plain_window.session.submit(RenameScene(name="W" * 200))
    plain_window.session.submit(RenameCampaign(name="W" * 200))
    plain_window.banner.warn("W" * 900)
    plain_window.session.submit(Gamble())
    QApplication.processEvents()
    least = plain_window.minimumSizeHint()
    assert least.width() <= 1366
    assert least.height() <= 690


def test_the_next_run_reopens_the_campaign_scene_layout_and_shared_screen(plain_window, open_window):
    assert plain_window.workspace.docks["round"].width() == 360
    plain_window.session.submit(AddScene(name="Cellar"))
    press("Ctrl+PgDown", "Ctrl+2", "Ctrl+Shift+O")
    widen_docks(plain_window, 60)
    plain_window.close()
    window = open_window(None, GAMES)
    assert window.workspace.top_bar.scene_button.text() == "Cellar"
    assert window.player_window.isVisible()
    assert not window.workspace.log.visibleRegion().isEmpty()
    assert window.workspace.docks["log"].width() == 420
    choose(window, "View", "Reset layout")
    assert window.workspace.docks["round"].width() == 360
    assert window.workspace.log.visibleRegion().isEmpty()


def test_a_campaign_that_has_gone_leaves_the_welcome_page_and_says_so(plain_window, plain_path, open_window):
    plain_window.close()
    plain_path.unlink()
    window = open_window(None, GAMES)
    assert window.welcome.isVisible()
    assert window.banner.message == f"{plain_path} does not exist."


def test_damaged_settings_are_ignored(open_window, plain_path):
    folder("settings").mkdir(parents=True, exist_ok=True)
    (folder("settings") / "settings.ini").write_bytes(
        b'recent=7\nwindow=a,b\n[layout]\nplain="\\"AAAA\\""\n\xff'
    )
    window = open_window(None, GAMES)
    assert window.open_campaign(plain_path)
    QApplication.processEvents()
    assert window.workspace.docks["round"].width() == 360


def test_the_log_is_reconciled_through_prompts_undo_and_scenes(plain_window):
    session, lines = plain_window.session, plain_window.workspace.log.lines
    QAbstractItemModelTester(lines, QAbstractItemModelTester.FailureReportingMode.Fatal, lines)
    lines.modelReset.connect(pytest.fail)
    for step in (
        lambda: session.submit(AddScene(name="Cellar")),
        lambda: session.submit(Gamble()),
        lambda: session.submit(Tell(text="Meanwhile.")),
        lambda: session.answer("yes"),
        session.undo,
        lambda: session.look_at(session.gm.scenes[1].id),
    ):
        assert step()
        assert lines.records() == session.gm.log


def test_the_log_follows_the_newest_unless_scrolled_back(plain_window):
    def tell(count):
        for _ in range(count):
            plain_window.session.submit(Tell(text="A long line that has to wrap. " * 12, faces=(3, 5)))
        QApplication.processEvents()

    press("Ctrl+2")
    bar = plain_window.workspace.log.verticalScrollBar()
    tell(10)
    assert bar.value() == bar.maximum() > 0
    bar.setValue(5)
    tell(1)
    assert bar.value() == 5


def test_log_lines_are_copied_with_their_secrecy(plain_window):
    plain_window.session.submit(Tell(text="Seen."))
    plain_window.session.submit(Tell(text="<b>Unseen.", secret=True))
    press("Ctrl+2")
    click(plain_window.workspace.log.viewport(), QPoint(40, 10))
    press("Ctrl+C")
    assert QApplication.clipboard().text() == "Seen."
    press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "Seen.\n<b>Unseen. (GM only)"
