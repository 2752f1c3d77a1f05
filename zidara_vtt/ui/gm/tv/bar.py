"""The camera's switches, at the foot of the GM's window while the shared screen is open."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.gm.command_table import CommandTable, first_key
from zidara_vtt.ui.widgets.chips import chip, plain_tip

_SWITCHES = {
    "screen.true": ("ruler", "True to scale"),
    "screen.overview": ("scan", ""),
    "screen.lock": ("lock", ""),
    "screen.setup": ("monitor", ""),
}


class TvBar(QWidget):
    """`buttons` goes by command id."""

    def __init__(self, commands: CommandTable) -> None:
        super().__init__()
        self._commands = commands
        self.buttons: dict[str, QPushButton] = {}
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 0, 8, 0)
        row.setSpacing(4)
        for command_id, (icon, _) in _SWITCHES.items():
            self.buttons[command_id] = button = chip("", partial(self._run, command_id), checked=False)
            button.setIcon(theme.icon(icon))
            button.setMaximumHeight(28)
            row.addWidget(button)
        self.hide()

    def refresh(self, *, shown: bool) -> None:
        self.setVisible(shown)
        for command_id, button in self.buttons.items() if shown else ():
            command = self._commands[command_id]
            on, key = bool(command.checked and command.checked()), first_key(command)
            button.setChecked(on)
            button.setText(("✓ " * on + _SWITCHES[command_id][1]).strip())
            button.setAccessibleName(command.title)
            button.setToolTip(plain_tip(f"{command.title} ({key})" if key else command.title))

    def _run(self, command_id: str) -> None:
        self._commands.run(self._commands[command_id])
