"""Starts the windows."""

import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from zidara_vtt import __version__
from zidara_vtt.cli import games
from zidara_vtt.rules import avatar, dune, limitless, zidara
from zidara_vtt.ui.gm.crashes import reported_to
from zidara_vtt.ui.gm.file_open import FileOpener
from zidara_vtt.ui.gm.game_entry import Furniture, Game
from zidara_vtt.ui.gm.screenshots import take_screenshots
from zidara_vtt.ui.gm.window import MainWindow
from zidara_vtt.ui.style import apply_basics, apply_style


# Each is imported when a campaign of its game is opened. Spelled out, so that a frozen build finds them.
def _zidara() -> Furniture:
    from zidara_vtt.ui.games.zidara.desk import ZidaraDesk
    from zidara_vtt.ui.games.zidara.shared.panels import ZidaraPanels

    return ZidaraDesk, ZidaraPanels


def _dune() -> Furniture:
    from zidara_vtt.ui.games.dune.desk import DuneDesk
    from zidara_vtt.ui.games.dune.shared.panels import DunePanels

    return DuneDesk, DunePanels


def _avatar() -> Furniture:
    from zidara_vtt.ui.games.avatar.desk import AvatarDesk
    from zidara_vtt.ui.games.avatar.shared.panels import AvatarPanels

    return AvatarDesk, AvatarPanels


def _limitless() -> Furniture:
    from zidara_vtt.ui.games.limitless.desk import LimitlessDesk
    from zidara_vtt.ui.games.limitless.shared.panels import LimitlessPanels

    return LimitlessDesk, LimitlessPanels


_rules = games().__getitem__
GAMES = {
    "zidara": Game(zidara.TITLE, zidara.EXAMPLES, partial(_rules, "zidara"), _zidara),
    "dune": Game(dune.TITLE, dune.EXAMPLES, partial(_rules, "dune"), _dune),
    "avatar": Game(avatar.TITLE, avatar.EXAMPLES, partial(_rules, "avatar"), _avatar),
    "limitless": Game(limitless.TITLE, limitless.EXAMPLES, partial(_rules, "limitless"), _limitless),
}


def run(path: Path | None, screenshot: Path | None) -> int:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("Zidara VTT")
    app.setApplicationVersion(__version__)
    # A Wayland desktop finds the icon by this name.
    app.setDesktopFileName("zidara-vtt")
    if screenshot is not None:
        apply_style(app)
        take_screenshots(GAMES, path, screenshot)
        return 0
    # Python would only see Ctrl+C at the next event. Every action is already stored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    apply_basics(app)
    window = MainWindow(GAMES)
    if sys.platform == "darwin":
        FileOpener(app, window)
    with reported_to(window.banner.warn):
        window.resume(path)
        return app.exec()
