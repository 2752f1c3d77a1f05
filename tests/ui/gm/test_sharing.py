import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from tests.storage.campaign import full_disk
from tests.ui.gm.gestures import choose, click, is_black, log, press
from tests.ui.gm.plain_desk import GAMES, Tell
from zidara_vtt.errors import FileError
from zidara_vtt.folders import folder
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.ui.gm.screenshots import take_screenshots


@pytest.fixture
def window(plain_window):
    press("Ctrl+Shift+O")
    return plain_window


@pytest.fixture
def tv(window, qtbot):
    def picture():
        qtbot.waitUntil(window.player_window.is_settled)
        return window.player_window.grab().toImage()

    return picture


def test_with_one_display_it_is_an_ordinary_window_that_leaves_the_keyboard_alone(window):
    assert window.player_window.isVisible()
    assert not window.player_window.isFullScreen()
    assert "job" not in window.player_window.windowTitle()
    assert window.board.canvas.hasFocus()
    press("Ctrl+Shift+O")
    assert not window.player_window.isVisible()


def test_blackout_shows_the_gm_that_it_is_on_and_survives_undo_and_a_restart(window, open_window):
    window.session.submit(Tell(text="Something."))
    assert not is_black(window.player_window)
    press("B", "Ctrl+Z")
    assert is_black(window.player_window)
    window.close()
    window = open_window(None, GAMES)
    assert is_black(window.player_window)
    assert "Blacked out" in window.workspace.top_bar.on_show.text()
    click(window.workspace.top_bar.buttons["screen.blackout"])
    assert not is_black(window.player_window)


def test_blackout_works_even_when_it_cant_be_stored(window, monkeypatch):
    def full(key, value):
        raise FileError("The disk is full.")

    monkeypatch.setattr(window.session.table, "set_setting", full)
    press("B")
    assert is_black(window.player_window)
    assert window.banner.message == "The disk is full."


def test_secrets_messages_and_other_scenes_change_no_pixel(window, tv):
    before, session = tv(), window.session
    session.submit(AddToken(name="Spy", at=(3, 3), hidden=True))
    session.select((session.gm.canvas.tokens[0].id,))
    session.submit(Tell(text="The butler did it.", secret=True, faces=(4,)))
    session.submit(Tell(text="No.", allowed=False))
    assert tv() == before
    session.submit(AddScene(name="Cellar"))
    press("Ctrl+PgDown")
    session.submit(AddToken(name="Rat", at=(3, 3)))
    window.board.pinged.emit((4.0, 4.0))
    window.board.ruled.emit(session.measurer().ruler((1, 1), (5, 5)))
    assert tv() == before


def test_the_ruler_reaches_the_players_on_the_scene_on_show(window, tv):
    before = tv()
    window.board.ruled.emit(window.session.measurer().ruler((1, 1), (5, 5)))
    assert tv() != before
    window.board.ruled.emit(None)
    assert tv() == before


def test_only_the_camera_commands_move_the_shared_screen(window, open_window):
    fitted = window.player_window.content.canvas.camera()
    window.board.canvas.move_camera((8.0, 6.0, 12.0))
    assert window.player_window.content.canvas.camera() == fitted
    choose(window, "Screen", "Show the players my view")
    aimed = window.player_window.content.canvas.camera()
    assert window.sharing.outline.box.center().toTuple() == pytest.approx((8, 6))
    window.close()
    window = open_window(None, GAMES)
    assert window.player_window.content.canvas.camera() == aimed != fitted
    choose(window, "Screen", "Fit the map")
    assert window.player_window.content.canvas.camera() == fitted


@pytest.mark.parametrize("back", ["Esc", "Ctrl+Shift+P"])
def test_view_as_players_shows_nothing_of_the_gms(plain_window, back):
    window = plain_window
    window.session.submit(Tell(text="Kept."))
    sheet = QWidget(window.workspace, window.windowType())
    sheet.show()
    window.activateWindow()
    click(window.workspace.top_bar.buttons["screen.flip"])
    window.banner.warn("A secret went wrong.")
    press("Ctrl+K", "Ctrl+Z", "Return", "J")
    assert (window.flip.screen.size(), window.windowTitle()) == (window.size(), "Zidara VTT")
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [window]
    assert (log(window), window.desk.calls) == (["Kept."], [])
    press("B")
    assert is_black(window)
    press(back)
    assert all(each.isVisible() for each in (window.menuBar(), window.banner, window.board, sheet))
    assert not window.workspace.top_bar.buttons["screen.flip"].isChecked()


def test_closing_the_campaign_blacks_the_screen(window):
    press("Ctrl+W")
    assert is_black(window.player_window)


def test_screenshots_touch_neither_campaign_nor_settings(plain_path, tmp_path):
    before = plain_path.read_bytes()
    take_screenshots(GAMES, plain_path, tmp_path / "shots")
    sizes = [QImage(str(tmp_path / "shots" / name)).size().toTuple() for name in ("gm.png", "player.png")]
    assert sizes == [(1600, 900), (1920, 1080)]
    assert plain_path.read_bytes() == before
    assert not folder("settings").exists()


def test_screenshots_of_a_missing_campaign_are_an_error_and_write_nothing(tmp_path):
    with pytest.raises(FileError, match="does not exist"):
        take_screenshots(GAMES, tmp_path / "gone.zidara", tmp_path / "shots")
    assert not (tmp_path / "shots").exists()


def test_a_full_disk_leaves_earlier_screenshots_whole(tmp_path):
    (tmp_path / "gm.png").write_bytes(b"earlier")
    with pytest.raises(FileError, match=r"gm\.png"), full_disk():
        take_screenshots(GAMES, None, tmp_path)
    assert (tmp_path / "gm.png").read_bytes() == b"earlier"


def test_on_two_unlike_displays(tmp_path):
    laptop = {"name": "Laptop", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96}
    television = {"name": "TV", "x": 1366, "y": 0, "width": 3840, "height": 2160, "logicalDpi": 192}
    dpi = {"logicalBaseDpi": 96, "dpr": 1}
    (tmp_path / "screens.json").write_text(json.dumps({"screens": [laptop | dpi, television | dpi]}))
    here = Path(__file__).parent
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(here / "two_displays.py")],
        # A relative name, because a colon in a path would end the option.
        cwd=tmp_path,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
