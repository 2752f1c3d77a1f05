"""`--screenshot`: pictures of both real windows, which leave the settings and the campaign as they were."""

from collections.abc import Callable, Mapping
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from zidara_vtt.errors import FileError, UserError
from zidara_vtt.render.saving import save_pixmap
from zidara_vtt.ui.gm.game_entry import Game
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.window import MainWindow

_PATIENCE_S = 120
_QUIET_TURNS = 5


def take_screenshots(
    games: Mapping[str, Game],
    campaign: Path | None,
    folder: Path,
    pose: Callable[[MainWindow], object] | None = None,
) -> None:
    window = MainWindow(games, Memory(lasting=False))
    # Neither placed on a second display nor offered one.
    window.displays.close()
    try:
        # Fixed, or a window manager would shrink them to fit a small display.
        window.setFixedSize(1600, 900)
        window.player_window.setFixedSize(1920, 1080)
        window.show()
        if campaign is not None:
            window.load(campaign)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"The folder {folder} can't be made: {error.strerror}.") from None
        window.player_window.show()
        if pose is not None:
            pose(window)
        settle(window)
        save_pixmap(window.grab(), folder / "gm.png")
        save_pixmap(window.player_window.grab(), folder / "player.png")
    finally:
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def settle(window: MainWindow) -> None:
    """Several turns in a row, since a layout that is still settling can ask for new tiles."""
    deadline, quiet = monotonic() + _PATIENCE_S, 0
    while quiet < _QUIET_TURNS:
        if monotonic() > deadline:
            raise UserError(f"The windows were still being drawn after {_PATIENCE_S} seconds.")
        loop = QEventLoop()
        QTimer.singleShot(20, loop.quit)
        loop.exec()
        drawn = window.player_window.is_settled() and (not window.board or window.board.canvas.is_settled())
        quiet = quiet + 1 if drawn else 0
