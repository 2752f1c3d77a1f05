"""The Draw tool's strip: its modes, the options of the chosen one, and the map's style."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QMenu, QPushButton, QToolButton, QWidget

from zidara_vtt.model.actions.drawing import SetMapStyle
from zidara_vtt.model.scene import MapStyle, Scene
from zidara_vtt.render import theme
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.draw.mode import Button, Choice, Mode, Option, Switch
from zidara_vtt.ui.gm.tools.draw.samples import sample_commands
from zidara_vtt.ui.widgets.chips import chip

_STYLES: dict[MapStyle, str] = {"ink": "Ink on paper", "dark": "Dark", "plain": "Plain, to save toner"}
_LOOK = f"""
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 0; background: transparent; }}
QToolButton:hover {{ background: {theme.CARD_HOVER}; }}
QToolButton:checked {{ background: #453c2b; border-color: {theme.GOLD}; }}
QToolButton:focus {{ border-color: {theme.TEXT}; }}
QToolButton::menu-indicator {{ image: none; }}
"""


def _icon_button(title: str, icon: str, key: str = "") -> QToolButton:
    button = QToolButton()
    button.setAccessibleName(title)
    button.setToolTip(f"{title} ({key})" if key else title)
    button.setIcon(theme.icon(icon))
    button.setIconSize(QSize(18, 18))
    button.setFixedSize(28, 28)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def _give_menu(button: QToolButton | QPushButton, fill: Callable[[QMenu], None]) -> None:
    """It is filled each time that it opens."""
    menu = QMenu(button)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    button.setMenu(menu)
    if isinstance(button, QToolButton):
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)


def _add_entry(menu: QMenu, title: str, run: Callable[[], object], checked: bool | None = None) -> None:
    entry = menu.addAction(title)
    entry.setCheckable(checked is not None)
    entry.setChecked(bool(checked))
    entry.triggered.connect(lambda: run())


class Strip(QWidget):
    """`groups` are the modes, in the bunches that their buttons stand in."""

    def __init__(
        self, bench: Bench, groups: Sequence[Sequence[Mode]], choose: Callable[[Mode], None]
    ) -> None:
        super().__init__(bench.canvas.parentWidget())
        self.hide()
        self._bench = bench
        self._buttons: dict[Mode, QToolButton] = {}
        self._controls: list[tuple[Mode, Option, QToolButton | QPushButton]] = []
        self.setStyleSheet(_LOOK)
        self.setAccessibleName("Draw modes")
        row, exclusive = QHBoxLayout(self), QButtonGroup(self)
        row.setContentsMargins(0, 3, 4, 3)
        row.setSpacing(0)
        for group in groups:
            for mode in group:
                button = self._buttons[mode] = _icon_button(mode.title, mode.icon, mode.key)
                button.setCheckable(True)
                button.clicked.connect(lambda _=False, mode=mode: choose(mode))
                exclusive.addButton(button)
                row.addWidget(button)
            row.addSpacing(9)
        options = QHBoxLayout()
        options.setSpacing(4)
        row.addLayout(options)
        for mode in self._buttons:
            for option in mode.settings:
                self._controls.append((mode, option, control := self._control(option)))
                options.addWidget(control)
        row.addStretch()
        for title, icon, fill in (
            ("Map style", "palette", self._styles),
            ("Sample maps", "map", self._samples),
        ):
            button = _icon_button(title, icon)
            _give_menu(button, fill)
            row.addWidget(button)

    def show_mode(self, chosen: Mode) -> None:
        self._buttons[chosen].setChecked(True)
        for mode, option, control in self._controls:
            control.setVisible(mode is chosen)
            if mode is not chosen:
                continue
            if isinstance(option, Choice):
                control.setText(f"{option.chosen} ▾")
                control.setAccessibleDescription(option.chosen)
            elif isinstance(option, Switch):
                control.setChecked(option.on)
            else:
                control.setEnabled(option.enabled())

    def _control(self, option: Option) -> QToolButton | QPushButton:
        if isinstance(option, Choice):
            menu_chip = chip(option.title, tip=option.title)
            _give_menu(menu_chip, partial(self._choices, option))
            return menu_chip
        if isinstance(option, Button):
            control: QToolButton | QPushButton = _icon_button(option.title, option.icon, option.key)
        else:
            control = chip(option.title, checked=option.on, tip=f"{option.tip} ({option.key})")
        control.clicked.connect(lambda: option.run())
        control.clicked.connect(self._bench.stirred)
        return control

    def _choices(self, choice: Choice[Any], menu: QMenu) -> None:
        def pick(title: str) -> None:
            choice.chosen = title
            self._bench.stirred.emit()

        for title, value in choice.values.items():
            _add_entry(menu, title, partial(pick, title), title == choice.chosen)
            if choice.icon:
                menu.actions()[-1].setIcon(choice.icon(value))
        if choice.more:
            menu.addSeparator()
            _add_entry(menu, *choice.more)

    def _styles(self, menu: QMenu) -> None:
        session = self._bench.session
        scene = session.table.shown.get(Scene, self._bench.view.scene)
        for style, title in _STYLES.items():
            _add_entry(menu, title, partial(session.submit, SetMapStyle(style=style)), style == scene.style)
        menu.addSeparator()
        switch = partial(session.submit, SetMapStyle(dark_for_players=not scene.dark_for_players))
        _add_entry(menu, "Dark on the shared screen", switch, scene.dark_for_players)

    def _samples(self, menu: QMenu) -> None:
        for command in sample_commands(self._bench.session):
            _add_entry(menu, command.title, command.run)
