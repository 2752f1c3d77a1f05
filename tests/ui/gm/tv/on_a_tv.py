"""Run by test_displays.py in a process of its own, which has a laptop's display and a 4K TV."""

import os
from math import ceil, hypot

import numpy as np
import pytest
import pyvips
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.gm.gestures import choose, click, press
from tests.ui.gm.plain_desk import GAMES, Tell
from tests.ui.gm.tv.table import calibrate, enter, face, pixels, switch
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.map_source import Map
from zidara_vtt.model.scene import Grid
from zidara_vtt.render import theme
from zidara_vtt.ui.gm.displays import display_of

MM_A_PIXEL = 43 * 25.4 / hypot(3840, 2160)


def display(name):
    return next(each for each in QApplication.screens() if each.name() == name)


def drag(window, corner):
    # Between unlike pixel ratios, Qt 6.9 spends the first move on changing the window's display.
    for _ in range(2):
        window.setGeometry(QRect(corner, window.size()))


@pytest.fixture
def window(plain_window):
    choose(plain_window, "Screen", "Shared screen on", "TV")
    QApplication.processEvents()
    assert plain_window.player_window.devicePixelRatio() == float(os.environ["TV_RATIO"])
    return plain_window


def lay_square(window, cell_px):
    """Art with a red square of 30 cells on blue, of 32 in all."""
    side = ceil(32 * cell_px)
    edges = np.arange(side + 1)
    share = np.diff(np.clip(edges, cell_px, 31 * cell_px))
    red = (np.outer(share.astype(np.float32), share.astype(np.float32)) * 255).astype(np.uint8)
    art = pyvips.Image.new_from_array(np.dstack([red, np.zeros_like(red), 255 - red]), interpretation="srgb")
    picture = window.session.table.stage_picture(art.pngsave_buffer(compression=1))
    grid = Grid(cell_px=cell_px, drawn=False)
    square = Map(name="Square", size=(32, 32), grid=grid, picture=picture, image_px=(side, side))
    assert window.session.submit(ReplaceMap(map=square)), window.banner.message


def red_mm(frame):
    row = frame[frame.shape[0] // 2].astype(int)
    red = np.flatnonzero(row[:, 0] > row[:, 2] + 8)
    assert row[red[0] - 9, 2] > 200 and row[red[-1] + 9, 2] > 200, "an end is off the screen"
    return len(red) * MM_A_PIXEL


@pytest.mark.parametrize("cell_px", [50, 70.37, 140])
def test_thirty_cells_measure_thirty_inches_at_each_rotation(qtbot, window, cell_px, record_property):
    lay_square(window, cell_px)
    calibrate(window, 43)
    press("Ctrl+Shift+H", "Ctrl+Shift+F")
    click(window.tv_bar.buttons["screen.true"])
    for turn in range(4):
        frame = pixels(qtbot, window)
        assert frame.shape == (2160, 3840, 3) and window.player_window.content.canvas.turn == turn
        record_property("mm", red_mm(frame))
        assert red_mm(frame) == pytest.approx(30 * 25.4, abs=1)
        press("Ctrl+Shift+R")


def test_a_cell_can_be_25_mm_and_the_scale_belongs_to_its_display(qtbot, window, open_window):
    lay_square(window, 50)
    switch(window, "25 mm")
    calibrate(window, 43)
    press("Ctrl+Shift+H", "Ctrl+Shift+F", "Ctrl+T")
    window.close()
    window = open_window(None, GAMES)
    assert red_mm(pixels(qtbot, window)) == pytest.approx(750, abs=1)
    assert window.displays.setup(display("Laptop")).diagonal is None


def test_matching_a_bank_card_gives_the_diagonal(qtbot, window):
    def card_mm():
        gold = (pixels(qtbot, window) == QColor(theme.GOLD).getRgb()[:3]).all(axis=2)
        return gold.sum(axis=1).max() * MM_A_PIXEL

    enter(window, "Diagonal", 45)
    switch(window, "Bank card")
    for button, near in (("Much larger", 1), ("Larger", 0.2)):
        while card_mm() < 85.6 - near:
            switch(window, button)
    assert window.displays.setup().diagonal == pytest.approx(43, abs=0.25)
    press("Esc")
    assert window.tv_setup.isHidden() and card_mm() == 0


def test_the_rulers_inch_marks_are_an_inch_apart(qtbot, window):
    enter(window, "Diagonal", 43)
    switch(window, "Ruler")
    lit = pixels(qtbot, window)[1080 - round(8 / MM_A_PIXEL), :, 0] > 100
    marks = np.flatnonzero(lit[1:] & ~lit[:-1])
    assert (marks[30] - marks[0]) * MM_A_PIXEL == pytest.approx(762, abs=1)


def test_panels_never_move_the_map_by_a_pixel(qtbot, window):
    lay_square(window, 50)
    calibrate(window, 43)
    press("Ctrl+T", "Ctrl+Shift+H")
    bare = pixels(qtbot, window)
    press("Ctrl+Shift+H")
    for edge in range(4):
        face(window, edge)
        if edge == 2:
            switch(window, "And the opposite edge")
        frame = pixels(qtbot, window)
        art = (frame[..., 1] == 0) & (frame.max(axis=2) > 100)
        assert 0.3 < art.mean() < 0.85 and np.array_equal(frame[art], bare[art])


def test_replugging_brings_back_the_same_pixels(qtbot, qapp, window):
    lay_square(window, 50)
    calibrate(window, 43)
    press("Ctrl+T", "Ctrl+Shift+Left")
    before = pixels(qtbot, window)
    # The offscreen platform can't be unplugged from Python, so this sends what Qt would.
    qapp.screenRemoved.emit(display("TV"))
    QApplication.processEvents()
    assert not window.player_window.isVisible()
    window.session.submit(Tell(text="Meanwhile.", secret=True))
    drag(window, display("TV").geometry().topLeft())
    qapp.screenAdded.emit(display("TV"))
    qtbot.waitUntil(window.player_window.isVisible)
    assert np.array_equal(pixels(qtbot, window), before)
    assert not window.geometry().intersects(display("TV").geometry())


def test_windows_that_stray_onto_the_tv_are_fetched_back(qtbot, window):
    tv = display("TV").geometry()
    sheet = QWidget(window, Qt.WindowType.Tool)
    sheet.resize(300, 200)
    for stray in (window, sheet):
        stray.show()
        drag(stray, QPoint(tv.x() - 100, 100))
        assert stray.geometry().intersects(tv)
        qtbot.waitUntil(lambda stray=stray: not stray.geometry().intersects(tv))
    sheet.hide()
    sheet.move(tv.center())
    sheet.show()
    assert not sheet.geometry().intersects(tv)


def test_with_the_tv_as_primary_the_gm_still_opens_on_the_laptop(window, open_window):
    assert QApplication.primaryScreen().name() == "TV" and display_of(window).name() == "Work laptop"
    window.close()
    window.memory.set("campaign", "")
    window.memory.set("window", "")
    assert display_of(open_window(None, GAMES)).name() == "Work laptop"
