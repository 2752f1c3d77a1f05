"""Turns the one table of commands into menus and shortcuts."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from zidara_vtt.loading import OnFirstUse
from zidara_vtt.render import theme
from zidara_vtt.ui.command import Command, Menu
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.widgets.chips import menu_text

MENUS: tuple[Menu, ...] = get_args(Menu)


@dataclass(frozen=True)
class Submenu:
    """Commands that come and go, such as one for each scene."""

    menu: Menu
    title: str
    commands: Callable[[], Sequence[Command]]
    group: str = ""


Entry = Command | Submenu


def on_map_only(key: str) -> bool:
    return "Ctrl+" not in key and "Alt+" not in key and key != "F1"


def key_name(key: str) -> str:
    """As this system writes it."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def first_key(command: Command) -> str:
    return key_name(command.keys[0]) if command.keys else ""


def full_title(command: Command) -> str:
    detail = command.detail()
    return f"{command.title}: {shorten(detail, 60)}" if detail else command.title


class CommandTable(QObject):
    """A command is asked if it is enabled when its menu opens or its key is pressed, so none is stale."""

    ran = Signal()

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.only: Collection[str] | None = None
        """If set, the ids of the only commands that may run."""
        self.allows: Callable[[Command], bool] | None = None
        """If set, every command that it doesn't allow is disabled."""
        self.menus: Mapping[Menu, QMenu] = {}
        self._bare = {name: window.menuBar().addMenu(name) for name in MENUS}
        self._window = window
        self._entries: Sequence[Entry] = ()
        self._by_id: dict[str, Command] = {}
        self._shortcuts: list[QShortcut] = []
        for name, menu in self._bare.items():
            menu.aboutToShow.connect(partial(self._fill_named, name))

    @property
    def commands(self) -> list[Command]:
        return [entry for entry in self._entries if isinstance(entry, Command)]

    def __getitem__(self, command_id: str) -> Command:
        return self._by_id[command_id]

    def available(self) -> list[Command]:
        """All that can be run just now, those in submenus too."""
        found: list[Command] = []
        for entry in self._entries:
            if isinstance(entry, Command):
                found.append(entry)
            else:
                found += [replace(each, title=f"{entry.title}: {each.title}") for each in entry.commands()]
        return [command for command in found if self._is_enabled(command)]

    def in_group(self, group: str) -> list[Entry]:
        return [entry for entry in self._entries if entry.group == group]

    def set_entries(self, entries: Sequence[Entry], maps: Sequence[QWidget]) -> None:
        """Keys without Ctrl or Alt work only while the focus is in one of `maps`."""
        for shortcut in self._shortcuts:
            shortcut.setEnabled(False)
            shortcut.deleteLater()
        self._entries, self._shortcuts, self.allows = entries, [], None
        self._by_id = {command.id: command for command in self.commands}
        for command in self.commands:
            for key in command.keys:
                for scope in maps if on_map_only(key) else [self._window]:
                    self._bind(command, key, scope)
        self.menus = OnFirstUse({name: partial(self._fill_named, name) for name in MENUS})
        for name, menu in self._bare.items():
            menu.menuAction().setVisible(any(entry.menu == name for entry in entries))
            # The system's own menu bar leaves out an empty menu. Ours fills each as it opens.
            if self._window.menuBar().isNativeMenuBar():
                self._fill_named(name)

    def run(self, command: Command) -> None:
        if (self.only is None or command.id in self.only) and self._is_enabled(command):
            command.run()
        self.ran.emit()

    def fill(self, menu: QMenu, entries: Sequence[Entry]) -> None:
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        for group in dict.fromkeys(entry.group for entry in entries):
            menu.addSeparator()
            gathered = {"": menu}
            for entry in (entry for entry in entries if entry.group == group):
                if isinstance(entry, Command):
                    if entry.under not in gathered:
                        gathered[entry.under] = QMenu(entry.under, menu)
                        menu.addMenu(gathered[entry.under])
                    self._add(gathered[entry.under], entry)
                else:
                    submenu = QMenu(entry.title, menu)
                    menu.addMenu(submenu)
                    self.fill(submenu, entry.commands())
                    submenu.setEnabled(not submenu.isEmpty())

    def _is_enabled(self, command: Command) -> bool:
        return (self.allows is None or self.allows(command)) and command.enabled()

    def _fill_named(self, name: Menu) -> QMenu:
        self.fill(self._bare[name], [entry for entry in self._entries if entry.menu == name])
        return self._bare[name]

    def _add(self, menu: QMenu, command: Command) -> None:
        action = menu.addAction(f"{menu_text(full_title(command))}\t{first_key(command)}".rstrip())
        action.setObjectName(command.id)
        action.setEnabled(self._is_enabled(command))
        if command.checked is not None:
            action.setCheckable(True)
            action.setChecked(command.checked())
        elif command.icon:
            action.setIcon(theme.icon(command.icon))
        action.triggered.connect(lambda: self.run(command))

    def _bind(self, command: Command, key: str, scope: QWidget) -> None:
        shortcut = QShortcut(QKeySequence(key), scope)
        if scope is not self._window:
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        # A held key would make a switch flicker.
        shortcut.setAutoRepeat(command.checked is None)
        shortcut.activated.connect(lambda: self.run(command))
        self._shortcuts.append(shortcut)
