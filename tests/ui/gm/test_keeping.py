"""Arranging scenes and exporting, from the window."""

import threading

import pytest
from PySide6.QtWidgets import QProgressBar

from tests.ui.gm.gestures import answer_dialog, choose, click, pick, press, write
from zidara_vtt.render.plate import Plate


def test_scenes_are_duplicated_reordered_and_removed_from_the_switcher(plain_window):
    session, bar = plain_window.session, plain_window.workspace.top_bar

    def do(title):
        click(bar.scene_button)
        pick(bar.scene_menu, title)
        return [scene.name for scene in session.gm.scenes]

    assert do("Duplicate") == ["Scene 1", "Scene 2"] and not session.on_show
    assert do("Move this scene up") == ["Scene 2", "Scene 1"]
    assert not plain_window.commands["scene.up"].enabled()
    assert do("Remove") == ["Scene 1"]


@pytest.mark.parametrize(
    ("title", "name", "holds"),
    [
        ("Universal", "a.dd2vtt", b"portals"),
        ("Notes", "a.md", b"# Plot"),
    ],
)
def test_each_kind_is_exported_from_the_menu(plain_window, tmp_path, qtbot, title, name, holds):
    press("Ctrl+Shift+J")
    write("Plot")
    choose(plain_window, "Campaign", "Export the GM's view", title)
    answer_dialog(plain_window, tmp_path / name)
    qtbot.waitUntil(lambda: not plain_window.jobs.busy, timeout=60_000)
    assert plain_window.banner.message == f"Wrote {tmp_path / name}."
    assert holds in (tmp_path / name).read_bytes()


@pytest.mark.parametrize("name", ["a.pdf", "a.png", "a.uvtt"])
def test_an_export_shows_progress_and_cancel_stops_it(plain_window, tmp_path, qtbot, monkeypatch, name):
    paint, painted, go_on = Plate.paint, [], threading.Event()
    bar = plain_window.banner.findChild(QProgressBar)

    def paint_slowly(plate, area):
        painted.append(threading.current_thread())
        if len(painted) == 2:
            go_on.wait(60)
        return paint(plate, area)

    monkeypatch.setattr(Plate, "paint", paint_slowly)
    (out := tmp_path / "out").mkdir()
    choose(plain_window, "Campaign", "Export the players' view", "Picture")
    answer_dialog(plain_window, out / name)
    qtbot.waitUntil(lambda: len(painted) == 2 and bar.value() > 0, timeout=60_000)
    click(plain_window.banner.cancel_button)
    go_on.set()
    qtbot.waitUntil(lambda: not painted[0].is_alive(), timeout=60_000)
    assert (len(painted), list(out.iterdir()), bar.isVisible()) == (2, [], False)
