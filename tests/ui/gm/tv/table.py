"""What the tests of the TV have in common."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.gm.gestures import choose, click, press, write

LEFT = Qt.MouseButton.LeftButton


def pixels(qtbot, window):
    """All that the TV shows once it has settled, in the display's own pixels."""
    QApplication.processEvents()
    qtbot.waitUntil(window.player_window.is_settled, timeout=30_000)
    image = window.player_window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1]


def open_panel(window):
    if window.tv_setup.isHidden():
        choose(window, "Screen", "Set up the TV")
        window.activateWindow()
        QApplication.processEvents()
    return window.tv_setup


def enter(window, name, number):
    field = open_panel(window).fields[name]
    field.setFocus()
    field.selectAll()
    write(str(number))
    press("Return")


def switch(window, name):
    click(open_panel(window).buttons[name])


def face(window, edge):
    open_panel(window).facing.setFocus()
    press("Home", *["Down"] * edge)


def calibrate(window, inches):
    enter(window, "Diagonal", inches)
    press("Esc")


def hold_and_move(window, start, *stops):
    """On the GM's map, in its pixels."""
    viewport = window.board.canvas.viewport()
    QTest.mousePress(viewport, LEFT, pos=start.toPoint())
    for stop in stops:
        QTest.mouseMove(viewport, stop.toPoint())


def release(window, at):
    QTest.mouseRelease(window.board.canvas.viewport(), LEFT, pos=at.toPoint())
