"""Where the shared screen's window is: on which display, in an ordinary window, or closed."""

from functools import partial
from urllib.parse import quote

import msgspec
from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.banner import Banner, Offer
from zidara_vtt.ui.gm.command_table import Entry, Submenu
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.tv.keeper import Keeper, send_home
from zidara_vtt.ui.player.gauges import Gauge
from zidara_vtt.ui.player.setup import Setup
from zidara_vtt.ui.player.window import PlayerWindow

_CONNECTED = "A second display is connected."
_UNPLUGGED = "A display was unplugged. The shared screen will return with it."


def display_of(window: QWidget) -> QScreen:
    # Not `window.screen()`: PySide takes the result for the window's child, and later for deleted with it.
    return QGuiApplication.screenAt(window.geometry().center()) or QGuiApplication.primaryScreen()


def identity(display: QScreen) -> str:
    """The same in any socket, where the display tells its make."""
    parts = display.manufacturer(), display.model(), display.serialNumber()
    return " ".join(filter(None, parts)) if any(parts[1:]) else display.name()


def described(display: QScreen) -> str:
    size = display.size() * display.devicePixelRatio()
    return f"{display.model() or display.name()} ({size.width()} × {size.height()})"


class Displays(QObject):
    """The shared screen is never full on the display that has the GM's window, where it would be a trap."""

    changed = Signal()
    """The window's place, a display's set-up, or the gauge."""

    def __init__(self, gm_window: QWidget, banner: Banner, memory: Memory) -> None:
        super().__init__(gm_window)
        self.window = PlayerWindow()
        self.gauge: Gauge = ""
        self.keeper = Keeper(gm_window, self.window)
        self._gm = gm_window
        self._banner = banner
        self._memory = memory
        self._full_on: QScreen | None = None
        self._wanted = False
        self._gone: list[QScreen] = []
        # A display's geometry settles after its signal.
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self._settle)
        self.window.dismissed.connect(self.close)
        self.window.activated.connect(gm_window.activateWindow)
        self.window.placed.connect(self.changed)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._plugged)
        app.screenRemoved.connect(self._unplugged)
        for display in app.screens():
            display.geometryChanged.connect(self._stir)
        gm_window.installEventFilter(self)

    def others(self) -> list[QScreen]:
        return self._apart_from(display_of(self._gm))

    def current(self) -> QScreen:
        """The one that the players see, or would if the shared screen were opened."""
        if self.window.isVisible():
            return self._full_on or display_of(self.window)
        return self._remembered() or next(iter(self.others()), display_of(self._gm))

    def setup(self, display: QScreen | None = None) -> Setup:
        return self._memory.get(_setup_key(display or self.current()), Setup, Setup())

    def set_setup(self, setup: Setup) -> None:
        self._memory.set(_setup_key(self.current()), msgspec.to_builtins(setup))
        self.changed.emit()

    def show_gauge(self, gauge: Gauge) -> None:
        self.gauge = gauge
        self.changed.emit()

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
        elif mode != "closed" and self.others() and not self._banner.message:
            self._banner.notice(_CONNECTED, Offer("Use it for the players", self.open))

    def open(self) -> None:
        if display := self._remembered() or next(iter(self.others()), None):
            self.open_full(display)
        else:
            self.open_ordinary()

    def open_full(self, display: QScreen) -> None:
        """The GM's windows leave it first."""
        if (home := self._home(display)) is None:
            self.open_ordinary()
            return
        self._full_on = display
        self._memory.set("shared/mode", "full")
        self._memory.set("shared/display", display.name())
        self._memory.set("shared/identity", identity(display))
        self.keeper.keep(display, home)
        self.window.show_full(display)
        if self._banner.message in (_CONNECTED, _UNPLUGGED):
            self._banner.clear()

    def open_ordinary(self) -> None:
        self._hide()
        self.window.show_ordinary(display_of(self._gm))
        self._memory.set("shared/mode", "window")

    def close(self) -> None:
        self._hide()
        self._memory.set("shared/mode", "closed")

    def shut_down(self) -> None:
        """As the program ends. The next run opens it again."""
        self._wanted = False
        self.blockSignals(True)
        self._hide()
        self._settling.stop()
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
            return display is self._full_on

        own = display_of(self._gm)
        return [
            Command(
                f"screen.on.{display.name()}",
                "Screen",
                described(display) + ", and move this window off it" * (display is own),
                partial(self.open_full, display),
                checked=partial(is_on, display),
            )
            for display in (*self.others(), own)
            if self._home(display)
        ]

    def _present(self) -> list[QScreen]:
        return [each for each in QGuiApplication.screens() if each not in self._gone]

    def _apart_from(self, display: QScreen) -> list[QScreen]:
        """Not those that only mirror it."""
        return [each for each in self._present() if not each.geometry().intersects(display.geometry())]

    def _home(self, tv: QScreen) -> QScreen | None:
        apart, own = self._apart_from(tv), display_of(self._gm)
        return own if own in apart else next(iter(apart), None)

    def _remembered(self) -> QScreen | None:
        name, known = (self._memory.get(f"shared/{key}", str, "") for key in ("display", "identity"))
        found = [each for each in self._present() if identity(each) == known and self._home(each)]
        # Twins without serial numbers are told apart by their sockets, or else by where the GM is.
        return min(found, key=lambda d: (d.name() != name, d is display_of(self._gm)), default=None)

    def _hide(self) -> None:
        self._full_on = None
        self.keeper.rest()
        self.window.hide()

    def _plugged(self, display: QScreen) -> None:
        if display in self._gone:
            self._gone.remove(display)
        else:
            display.geometryChanged.connect(self._stir)
        self._stir()

    def _unplugged(self, display: QScreen) -> None:
        self._gone.append(display)
        # At once, or the system would move it over the GM's window.
        if self._full_on and (display is self._full_on or self._home(self._full_on) is None):
            self._lose()
        self._stir()

    def _lose(self) -> None:
        self._hide()
        self._banner.warn(_UNPLUGGED)

    def _stir(self) -> None:
        if self._wanted:
            self._settling.start()

    def _settle(self) -> None:
        if (tv := self._full_on) is None:
            self.resume()
        elif (home := self._home(tv)) is None:
            self._lose()
        elif self.window.geometry() != tv.geometry():
            self.open_full(tv)
        else:
            self.keeper.keep(tv, home)
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Before its first frame, when no campaign has yet opened the shared screen.
        if event.type() == QEvent.Type.Show and self._memory.get("shared/mode", str, "") == "full":
            tv = self._remembered()
            if tv and (home := self._home(tv)):
                send_home(self._gm, tv, home)
        return False


def _setup_key(display: QScreen) -> str:
    return f"display/{quote(identity(display), safe='') or 'unnamed'}"
