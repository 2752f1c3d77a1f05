"""Where the shared screen's window is: on which display, in an ordinary window, or closed."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.banner import Banner, Offer
from zidara_vtt.ui.gm.command_table import Entry, Submenu
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.player.window import PlayerWindow

_CONNECTED = "A second display is connected."
_UNPLUGGED = "A display was unplugged. The shared screen will return with it."


def display_of(window: QWidget) -> QScreen:
    # Not `window.screen()`: PySide takes the result for the window's child, and later for deleted with it.
    return QGuiApplication.screenAt(window.geometry().center()) or QGuiApplication.primaryScreen()


class Displays(QObject):
    """The shared screen is never full on the display that has the GM's window, where it would be a trap."""

    def __init__(self, gm_window: QWidget, banner: Banner, memory: Memory) -> None:
        super().__init__(gm_window)
        self.window = PlayerWindow()
        self._gm = gm_window
        self._banner = banner
        self._memory = memory
        self._full_on: str | None = None
        self._wanted = False
        self.window.dismissed.connect(self.close)
        self.window.activated.connect(gm_window.activateWindow)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._plugged)
        app.screenRemoved.connect(self._unplugged)

    def others(self) -> list[QScreen]:
        """Not those that only mirror the GM's."""
        own = display_of(self._gm).geometry()
        return [each for each in QGuiApplication.screens() if not each.geometry().contains(own.center())]

    def resume(self) -> None:
        """Put the window back where it was, once there is a campaign to show."""
        self._wanted = True
        mode = self._memory.get("shared/mode", str, "")
        if self.window.isVisible():
            return
        if mode == "window":
            self.open_ordinary()
        elif mode == "full" and (display := self._remembered()):
            self.open_full(display)
        elif mode != "closed" and self.others():
            self._banner.notice(_CONNECTED, Offer("Use it for the players", self.open))

    def open(self) -> None:
        if display := self._remembered() or next(iter(self.others()), None):
            self.open_full(display)
        else:
            self.open_ordinary()

    def open_full(self, display: QScreen) -> None:
        self._full_on = display.name()
        self.window.show_full(display)
        self._memory.set("shared/mode", "full")
        self._memory.set("shared/display", display.name())
        if self._banner.message in (_CONNECTED, _UNPLUGGED):
            self._banner.clear()

    def open_ordinary(self) -> None:
        self._full_on = None
        self.window.show_ordinary(display_of(self._gm))
        self._memory.set("shared/mode", "window")

    def close(self) -> None:
        self._hide()
        self._memory.set("shared/mode", "closed")

    def shut_down(self) -> None:
        """As the program ends. The next run opens it again."""
        self._wanted = False
        self._hide()
        self.window.deleteLater()

    def commands(self) -> list[Entry]:
        def toggle() -> None:
            (self.close if self.window.isVisible() else self.open)()

        command = partial(Command, menu="Screen", group="window")
        return [
            command(
                id="screen.open",
                title="Open or close the shared screen",
                run=toggle,
                keys=("Ctrl+Shift+O",),
                checked=self.window.isVisible,
            ),
            Submenu("Screen", "Shared screen on", self._display_commands, "window"),
            command(id="screen.window", title="Shared screen in a window", run=self.open_ordinary),
        ]

    def _display_commands(self) -> list[Command]:
        def is_on(display: QScreen) -> bool:
            return display.name() == self._full_on

        def described(display: QScreen) -> str:
            size = display.size() * display.devicePixelRatio()
            return f"{display.model() or display.name()} ({size.width()} × {size.height()})"

        return [
            Command(
                f"screen.on.{display.name()}",
                "Screen",
                described(display),
                partial(self.open_full, display),
                checked=partial(is_on, display),
            )
            for display in self.others()
        ]

    def _remembered(self) -> QScreen | None:
        name = self._memory.get("shared/display", str, "")
        return next((display for display in self.others() if display.name() == name), None)

    def _hide(self) -> None:
        self._full_on = None
        self.window.hide()

    def _plugged(self) -> None:
        if self._wanted:
            # Its geometry settles after the signal.
            QTimer.singleShot(0, self, self.resume)

    def _unplugged(self, display: QScreen) -> None:
        left = [each for each in QGuiApplication.screens() if each.name() != display.name()]
        if self._full_on is not None and (display.name() == self._full_on or len(left) < 2):
            self._hide()
            self._banner.warn(_UNPLUGGED)
