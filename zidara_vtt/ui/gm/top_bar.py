"""The bar above the map: the scene, the game's header, and the table's switches."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSizePolicy, QWidget

from zidara_vtt.model.wording import wording_of
from zidara_vtt.render import theme
from zidara_vtt.ui.gm.command_table import CommandTable, first_key
from zidara_vtt.ui.gm.scenes import scene_list, scene_name
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label, menu_text, plain_tip, restyle

_SWITCHES = {
    "play.real_dice": "Real dice",
    "screen.flip": "View as players",
    "screen.blackout": "Blackout  B",
}
_OPENERS = {"timeline.open": ("history", "Timeline"), "play.dice": ("dices", "Roll any dice")}
_SCENE_EDITS = ("scene.show", "scene.add", "scene.rename", "scene.remove")
_NAME_WIDTH = 200
_NAME_PADDING = 40


class TopBar(QWidget):
    """`buttons` goes by command id. `refresh` needs the commands to be in the table."""

    def __init__(self, session: Session, commands: CommandTable, header: QWidget) -> None:
        super().__init__()
        self._session = session
        self._commands = commands
        self.scene_button = chip("", role="title")
        self.scene_button.setAccessibleName("Scene")
        self.scene_button.setIcon(theme.icon("chevron-down", theme.TEXT))
        self.scene_button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.scene_menu = QMenu(self)
        self.scene_menu.aboutToShow.connect(self._fill_scene_menu)
        self.scene_button.clicked.connect(self._pop_scene_menu)
        self.on_show = label(role="live")
        self.buttons: dict[str, QPushButton] = {
            command: chip(title, partial(self._run, command), checked=False)
            for command, title in _SWITCHES.items()
        }
        for command, (icon, name) in _OPENERS.items():
            button = self.buttons[command] = chip("", partial(self._run, command))
            button.setIcon(theme.icon(icon, theme.TEXT))
            button.setAccessibleName(name)
        switches = [self.buttons[command] for command in (*_OPENERS, *_SWITCHES)]
        self.buttons["scene.show"] = chip("Show to players", partial(self._run, "scene.show"))
        self.buttons["scene.show"].setIcon(theme.icon("monitor", theme.GOLD))
        self.place = label(role="title")
        back = f"Back to the {wording_of(session.table.system).box}s"
        self.buttons["map.close"] = chip(back, partial(self._run, "map.close"))
        self.buttons["map.close"].setIcon(theme.icon("arrow-left", theme.GOLD))

        self.setMinimumHeight(44)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 2, 12, 4)
        for widget in (
            self.scene_button,
            self.place,
            self.buttons["map.close"],
            self.on_show,
            self.buttons["scene.show"],
        ):
            widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            row.addWidget(widget)
        row.addStretch()
        row.addWidget(header)
        row.addStretch()
        for switch in switches:
            row.addWidget(switch)

    def refresh(self) -> None:
        name, place = scene_name(self._session), self._session.gm.canvas.opened_from
        self.scene_button.ensurePolished()
        fitted, cut = self.scene_button.fontMetrics().elidedText, Qt.TextElideMode.ElideRight
        self.place.setText(fitted(place, cut, _NAME_WIDTH * 3 // 4))
        self.place.setToolTip(plain_tip(f"The map of {place}"))
        private = self._session.home != self._session.scene
        self.place.setVisible(bool(place))
        self.buttons["map.close"].setVisible(bool(place) or private)
        self.scene_button.setToolTip(plain_tip(f"{name}\nSwitch, add, rename or remove scenes"))
        for command_id, button in self.buttons.items():
            command = self._commands[command_id]
            key = first_key(command)
            button.setToolTip(plain_tip(f"{command.title} ({key})" if key else command.title))
            if command.checked is not None and command_id in _SWITCHES:
                button.setChecked(command.checked())
                button.setText(("✓ " if command.checked() else "") + _SWITCHES[command_id])
        black = self.buttons["screen.blackout"].isChecked()
        self.on_show.setText("■ Blacked out" if black else "● On show" if place else "● On the shared screen")
        restyle(self.on_show, "dark" if black else "live")
        if private:
            self.on_show.setText("In private")
            restyle(self.on_show, "muted")
        self.on_show.setVisible(self._session.on_show or private)
        self.buttons["scene.show"].setVisible(not (self._session.on_show or private))
        self._fit_name()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit_name()
        return super().event(event)

    def _fit_name(self) -> None:
        """The scene's name gives way to the game's header. Beside an open place's it is never cut short."""
        metrics = self.scene_button.fontMetrics()
        spare = self.width() - self.sizeHint().width() + self.scene_button.sizeHint().width() - _NAME_PADDING
        whole, room = scene_name(self._session), min(max(spare, _NAME_WIDTH // 3), _NAME_WIDTH)
        name = metrics.elidedText(whole, Qt.TextElideMode.ElideRight, room)
        crowded = name != whole and self._session.gm.canvas.opened_from
        self.scene_button.setText("" if crowded else menu_text(name))

    def _run(self, command_id: str) -> None:
        self._commands.run(self._commands[command_id])

    def _pop_scene_menu(self) -> None:
        self.scene_menu.popup(self.scene_button.mapToGlobal(self.scene_button.rect().bottomLeft()))

    def _fill_scene_menu(self) -> None:
        edits = [self._commands[command] for command in _SCENE_EDITS]
        self._commands.fill(self.scene_menu, [*scene_list(self._session), *edits])
