"""All that the GM sees of one open campaign: the bar, the map, the trays and the docks."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMainWindow, QScrollArea, QStackedWidget, QVBoxLayout, QWidget

from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.board.board import Board
from zidara_vtt.ui.gm.command_table import CommandTable, Entry, Submenu
from zidara_vtt.ui.gm.docking import docked, tab_together
from zidara_vtt.ui.gm.game import Dock
from zidara_vtt.ui.gm.game_entry import Game
from zidara_vtt.ui.gm.log_dock import LogView
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.notes.dock import NotesDock
from zidara_vtt.ui.gm.notes.showing import ShowingBar
from zidara_vtt.ui.gm.prompt.tray import PromptTray
from zidara_vtt.ui.gm.timeline.timeline import Timeline
from zidara_vtt.ui.gm.top_bar import TopBar
from zidara_vtt.ui.session import Session

DOCK_WIDTH = 360
_UNLIMITED = (1 << 24) - 1


def _first_stop(dock: QWidget) -> QWidget | None:
    """Where Tab would enter it. A scroll area is passed for what it holds."""
    stops = (
        widget
        for widget in dock.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isVisible() and widget.isEnabled()
    )
    return next((stop for stop in stops if not isinstance(stop, QScrollArea)), None)


class Workspace(QMainWindow):
    """A main window inside the real one, so that the docks come and go with the campaign."""

    def __init__(self, session: Session, game: Game, commands: CommandTable, memory: Memory) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        session.setParent(self)
        self.session = session
        self.game = game
        self.desk = game.desk(session)
        self.board = Board(session, self.desk)
        self.prompt_tray = PromptTray(session, self.desk)
        self.log = LogView(session)
        self.top_bar = TopBar(session, commands, self.desk.header)
        self.notes = NotesDock(session, self.board.canvas)
        self.showing = ShowingBar(session)
        """The window puts it at its foot, where coming and going doesn't move the map."""
        common = Dock("log", "Log", self.log), Dock("notes", "Notes", self.notes)
        self.docks = {dock.id: docked(dock) for dock in (*self.desk.docks, *common)}
        self.timeline = Timeline(self, commands)
        self._commands, self._memory = commands, memory
        self._layout_key = f"layout/{game.system.key}"
        self._laid_out = False
        self._trays = QStackedWidget()
        self._trays.addWidget(self.desk.tray)
        self._trays.addWidget(self.prompt_tray)

        below = QVBoxLayout()
        below.setContentsMargins(10, 0, 2, 4)
        below.addWidget(self._trays)
        below.addWidget(self.desk.footer)
        column = QVBoxLayout(centre := QWidget())
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.board, 1)
        column.addLayout(below)
        self.setMenuWidget(self.top_bar)
        self.setCentralWidget(centre)
        self.reset_layout()
        self.prompt_tray.asked.connect(self._swap_trays)
        self.notes.opened.connect(self.docks["notes"].raise_)

    def take_focus(self) -> None:
        """Give the keyboard to the timeline or the prompt if there is one, or else to the map."""
        (self.timeline.view or self.prompt_tray.form or self.board.canvas).setFocus()

    def commands(self) -> list[Entry]:
        tabs = [
            Command(
                f"view.{key}", "View", f"{dock.windowTitle()} tab", partial(self._raise, key), keys, "tabs"
            )
            for number, (key, dock) in enumerate(self.docks.items(), 1)
            for keys in [(f"Ctrl+{number}",) if number < 10 else ()]
        ]
        return [
            Submenu("Play", "Characters", self.desk.character_commands, "more"),
            *self.timeline.entries(),
            *tabs,
            Command("view.reset", "View", "Reset layout", self.reset_layout, group="tabs"),
        ]

    def run_key(self, event: QKeyEvent) -> bool:
        """A letter or digit that a dock or the tray had no use for does what it would on the map."""
        if self.timeline.view or not event.text().isalnum():
            return False
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and event.text().isalpha()
        key = "Shift+" * bool(shift) + QKeySequence(event.key()).toString()
        command = next((each for each in self._commands.commands if key in each.keys), None)
        if command:
            # Or the next Enter would press whatever has the focus there.
            self.take_focus()
            self._commands.run(command)
        return command is not None

    def reset_layout(self) -> None:
        tab_together(self, self.docks.values(), DOCK_WIDTH)

    def save_layout(self) -> None:
        if self._laid_out:
            self._memory.set_state(self._layout_key, self.saveState())

    def showEvent(self, event: QShowEvent) -> None:
        # Only now is there a width to share between the map and the docks.
        if not self._laid_out:
            self._laid_out = True
            if not self.restoreState(self._memory.state(self._layout_key)):
                self.resizeDocks([next(iter(self.docks.values()))], [DOCK_WIDTH], Qt.Orientation.Horizontal)
            if not self._docks_are_together():
                self.reset_layout()
            self._swap_trays()

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Qt passes the focus on from a widget that goes away. On some button, it would catch the next Enter.
        leaving = self.window().focusWidget()
        if self.isVisible() and leaving and not (leaving.isVisible() and leaving.isEnabled()):
            (self.timeline.view or self.board.canvas).setFocus()
            return True
        return super().focusNextPrevChild(forward)

    def _raise(self, key: str) -> None:
        if dock := (self.timeline.view or self).docks.get(key):
            dock.raise_()
            # Otherwise the way in by keyboard is a Tab through every control of the window.
            if self.prompt_tray.form is None and (first := _first_stop(dock)):
                first.setFocus(Qt.FocusReason.TabFocusReason)

    def _docks_are_together(self) -> bool:
        first = next(iter(self.docks.values()))
        lost = any(dock.isFloating() or dock.isHidden() for dock in self.docks.values())
        return not lost and len(self.tabifiedDockWidgets(first)) == len(self.docks) - 1

    def _swap_trays(self) -> None:
        if self.prompt_tray.form is None:
            self._trays.setMinimumHeight(0)
            self._trays.setMaximumHeight(_UNLIMITED)
            self._trays.setCurrentWidget(self.desk.tray)
        elif self._trays.currentWidget() is not self.prompt_tray:
            # The game's tray goes on changing behind the prompt, and must not move the map.
            self._trays.setFixedHeight(max(self._trays.height(), self.prompt_tray.sizeHint().height()))
            self._trays.setCurrentWidget(self.prompt_tray)
        self.take_focus()
