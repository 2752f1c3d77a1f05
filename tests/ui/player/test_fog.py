"""The real shared screen under fog, on every display that there is."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QWidget

from tests.fog import HALL, HOUSE, WAYS, do, lay_art, pixels, twin
from zidara_vtt.campaigns import create_empty
from zidara_vtt.cli import games
from zidara_vtt.model.actions.fog import Cover, Reveal
from zidara_vtt.model.actions.scenes import ShowScene
from zidara_vtt.render.fog import Mask
from zidara_vtt.table import Table
from zidara_vtt.ui.player.setup import Shot


def settled(qtbot, shared):
    QApplication.processEvents()
    qtbot.waitUntil(shared.is_settled, timeout=30_000)
    return pixels(shared.grab().toImage())


def house(path, cell_px):
    """Grey in the hall and magenta under the fog, while another scene is on show."""
    create_empty(path, games()["zidara"])
    table = Table.open(path, games())
    lay_art(table, [255, 0, 255], cell_px)
    do(table, *HOUSE[:2], WAYS["by hand"], {"do": "rename_scene", "name": "House"})
    do(table, {"do": "add_scene", "name": "Road"}, {"do": "cover_all", "scene": "Road"})
    do(table, {"do": "show_scene", "scene": "Road"})
    table.close()
    return path


@pytest.mark.parametrize(("way", "drawn"), [("by hand", False), ("by sight", True)])
def test_no_pixel_tooltip_or_title_depends_on_what_is_under_fog(qtbot, open_window, tmp_path, way, drawn):
    def watched(which):
        window = open_window(twin(tmp_path, which, way, drawn=drawn))
        shared, session, frames = window.player_window, window.session, []
        for display in QApplication.screens():
            shared.show_full(display)
            for token in session.gm.canvas.tokens[:2]:
                session.select((token.id,))
                frames.append(settled(qtbot, shared))
        words = [(w.toolTip(), w.windowTitle(), w.accessibleName()) for w in shared.findChildren(QWidget)]
        words += [shared.windowTitle(), *(mark.tip for mark in shared.content.canvas.stage.marks())]
        window.close()
        return frames, words

    (frames, words), (other_frames, other_words) = watched(0), watched(1)
    assert words == other_words and not np.array_equal(*frames[:2])
    assert all(map(np.array_equal, frames, other_frames))


# The larger is kept as a pyramid of JPEG tiles.
@pytest.mark.parametrize("cell_px", [13, 221])
def test_hidden_art_shows_in_no_frame_while_a_scene_loads_switches_or_zooms(open_window, tmp_path, cell_px):
    window = open_window(house(tmp_path / "house.zidara", cell_px))
    shared, session, lit = window.player_window, window.session, []

    def watch():
        canvas = shared.content.canvas
        while True:
            done = canvas.is_settled()
            frame = pixels(canvas.viewport().grab().toImage())
            tinted = np.argwhere(frame[..., 1] != frame[..., 2])
            assert not len(tinted), f"magenta from {tinted.min(0)} to {tinted.max(0)} of {frame.shape}"
            if done:
                return lit.append(frame.max())
            QApplication.processEvents()

    for display in QApplication.screens():
        shared.show_full(display)
        for scene in ("Road", "House"):
            session.submit(ShowScene(scene=scene))
            watch()
        # From far out to close in, where the coarsest stand-in is stretched the most.
        for turn, (x, y, across) in enumerate(((9, 5, 783), (8.9, 8.7, 4), (7, 6, 13.3), (7.3, 6.1, 17))):
            shared.content.show_view(session.player, Shot((x, y), across, turn=max(turn - 1, 0)))
            watch()
        session.submit(Cover(scene="House", room=HALL))
        assert not pixels(shared.content.canvas.viewport().grab().toImage()).any()
        session.submit(Reveal(scene="House", room=HALL))
    assert lit[:2] + lit[3:6] == [0, *[170] * 4] and shared.content.canvas.rough_frames


@pytest.mark.parametrize("broken", ["__init__", "paint"])
def test_if_fog_cannot_be_drawn_the_screen_is_black(qtbot, open_window, tmp_path, monkeypatch, broken):
    def fail(*_, **__):
        raise MemoryError

    window = open_window(house(tmp_path / "house.zidara", 13))
    shared = window.player_window
    shared.show_full(QApplication.primaryScreen())
    with monkeypatch.context() as patch:
        patch.setattr(Mask, broken, fail)
        window.session.submit(ShowScene(scene="House"))
        assert not pixels(shared.content.canvas.viewport().grab().toImage()).any()
        assert not settled(qtbot, shared).any()
    window.session.submit(Reveal(scene="House", brush=((12, 4),)))
    assert settled(qtbot, shared).any()


def test_all_that_holds_on_two_unlike_displays(tmp_path):
    laptop = {"name": "Laptop", "x": 0, "width": 1366, "height": 768, "logicalDpi": 96}
    television = {"name": "TV", "x": 1366, "width": 1920, "height": 1080, "logicalDpi": 144}
    alike = {"y": 0, "logicalBaseDpi": 96, "dpr": 1}
    (tmp_path / "screens.json").write_text(json.dumps({"screens": [laptop | alike, television | alike]}))
    result = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-p",
            "no:cacheprovider",
            __file__,
            "-k",
            "no_pixel or no_frame",
        ],
        cwd=tmp_path,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
