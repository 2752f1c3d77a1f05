"""The real windows, on a laptop of 1920 × 1080 with a 4K TV beside it, and the input that drives them."""

import json
import os
import sys
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, qInstallMessageHandler
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.benchmarks.rig.timing import idle, wait_until

LAPTOP, TV = (1920, 1080), (3840, 2160)
_NO_KEYS, _NO_BUTTON = Qt.KeyboardModifier.NoModifier, Qt.MouseButton.NoButton


def _tell(kind, context, message):
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


@contextmanager
def application(laptop=LAPTOP):
    """Starts Qt with both displays, and gives a temp folder that also holds all settings and caches."""
    alike = {"y": 0, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}
    screens = [
        {"name": name, "x": x, "width": width, "height": height} | alike
        for name, x, (width, height) in (("Laptop", 0, laptop), ("TV", laptop[0], TV))
    ]
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["ZIDARA_VTT_HOME"] = home
        Path(home, "screens.json").write_text(json.dumps({"screens": screens}))
        qInstallMessageHandler(_tell)
        # The platform's options are split at colons, so the path can't name a drive.
        with chdir(home):
            QApplication(["benchmark", "-platform", "offscreen:configfile=screens.json"])
        yield Path(home)


@contextmanager
def windows(path):
    """The GM's window filling the laptop, with the shared screen full on the TV, both at rest."""
    from zidara_vtt.app import GAMES
    from zidara_vtt.ui.gm.window import MainWindow
    from zidara_vtt.ui.style import apply_style

    apply_style(QApplication.instance())
    laptop, tv = QApplication.screens()
    window = MainWindow(GAMES)
    window.setGeometry(laptop.geometry())
    window.show()
    window.load(path)
    window.displays.open_full(tv)
    window.activateWindow()
    idle(0.05)
    settle(window)
    try:
        yield window
    finally:
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def canvases(window):
    """The GM's and the players'."""
    return window.board.canvas, window.player_window.content.canvas


def settle(window):
    """Waits until both maps are sharp."""
    wait_until(lambda: window.board.canvas.is_settled() and window.player_window.is_settled())


def mouse(view, kind, at, button=Qt.MouseButton.LeftButton):
    """`kind` is "press", "move" or "release", and `at` is on the view's viewport."""
    types = {"press": "MouseButtonPress", "move": "MouseMove", "release": "MouseButtonRelease"}
    changed, held = _NO_BUTTON if kind == "move" else button, _NO_BUTTON if kind == "release" else button
    on_screen = view.viewport().mapToGlobal(at)
    event = QMouseEvent(QEvent.Type[types[kind]], at, on_screen, changed, held, _NO_KEYS)
    QApplication.sendEvent(view.viewport(), event)


def wheel(view, notches):
    """Over the middle of the view. A whole notch zooms by a fifth."""
    at, turn = QPointF(view.viewport().rect().center()), QPoint(0, round(120 * notches))
    on_screen, phase = view.viewport().mapToGlobal(at), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, on_screen, QPoint(), turn, _NO_BUTTON, _NO_KEYS, phase, False)
    QApplication.sendEvent(view.viewport(), event)
