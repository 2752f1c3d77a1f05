"""Run by test_sharing.py in a process of its own, which has a laptop's display and a TV."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.gm.gestures import choose, click, press
from tests.ui.gm.plain_desk import GAMES
from zidara_vtt.ui.gm.displays import display_of


@pytest.fixture
def tv(qapp):
    return next(screen for screen in qapp.screens() if screen.name() == "TV")


def fills(window, tv):
    shared = window.player_window
    where = display_of(shared).name(), shared.geometry(), shared.devicePixelRatio()
    return shared.isVisible() and shared.isFullScreen() and where == ("TV", tv.geometry(), 2)


def test_the_first_run_offers_the_tv_and_the_next_remembers_it(plain_window, open_window, tv):
    assert not plain_window.player_window.isVisible()
    click(plain_window.banner.offer_button)
    assert fills(plain_window, tv)
    assert plain_window.board.canvas.hasFocus()
    plain_window.close()
    assert fills(open_window(None, GAMES), tv)


def test_it_moves_between_the_tv_and_a_window_and_stays_closed(plain_window, open_window, tv):
    choose(plain_window, "Screen", "Shared screen on", "TV (3840 × 2160)")
    assert fills(plain_window, tv)
    choose(plain_window, "Screen", "in a window")
    assert not plain_window.player_window.isFullScreen()
    assert display_of(plain_window.player_window).name() == "Laptop"
    press("Ctrl+Shift+O")
    plain_window.close()
    window = open_window(None, GAMES)
    assert (window.player_window.isVisible(), window.banner.offer) == (False, None)


def test_it_leaves_with_its_display_and_returns_with_it(plain_window, qapp, tv):
    press("Ctrl+Shift+O")
    # The offscreen platform can't be unplugged from Python, so this sends what Qt would.
    qapp.screenRemoved.emit(tv)
    assert not plain_window.player_window.isVisible()
    assert "unplugged" in plain_window.banner.message
    qapp.screenAdded.emit(tv)
    QApplication.processEvents()
    assert fills(plain_window, tv)
