"""The Fog tool's strip: its modes, the options of the chosen one, and what goes for the whole map."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.gm.tools.fog.commands import fog_commands
from zidara_vtt.ui.gm.tools.fog.modes import BRUSH_WIDTHS
from zidara_vtt.ui.widgets.chips import chip

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.tools.fog.tool import FogTool

_SHORT = {
    "fog.on": "Fog on",
    "fog.cover_all": "Cover all",
    "fog.reveal_all": "Reveal all",
    "fog.sight": "Line of sight",
    "fog.dark": "Darkness",
    "fog.doors_reveal": "Doors reveal",
    "fog.remember": "Remember",
}


class Strip(QWidget):
    """Two rows whatever the mode, so that the map below doesn't jump."""

    def __init__(self, tool: "FogTool") -> None:
        super().__init__(tool.bench.canvas.parentWidget())
        self.hide()
        self.setAccessibleName("Fog modes")
        self._tool = tool
        self._commands = {command.id: command for command in fog_commands(tool.bench.session)}
        self._modes = {
            mode: chip(
                mode.title, partial(tool.choose, mode), checked=False, tip=f"{mode.title} ({mode.key})"
            )
            for mode in tool.modes
        }
        for mode, button in self._modes.items():
            button.setIcon(theme.icon(mode.icon))
        self._ways = {
            hiding: chip(title, partial(tool.set_hiding, hiding), checked=False, tip="Shift does the other")
            for hiding, title in ((False, "Reveal"), (True, "Hide"))
        }
        self._widths = {
            width: chip(f"{width:g}", partial(tool.set_width, width), checked=False, tip="Cells across")
            for width in BRUSH_WIDTHS
        }
        for width, button in self._widths.items():
            button.setAccessibleName(f"Brush {width:g} across")
        self._lit = chip("Lit", tool.lights.toggle, checked=True, tip="Put the light out, or light it again")
        self._remove = chip("Remove", tool.lights.remove, tip="Remove the light (Del)")
        self._whole = {key: self._command_chip(key) for key in _SHORT}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 4, 4)
        column.setSpacing(4)
        options = self._ways.values(), self._widths.values(), (self._lit, self._remove)
        for groups in ((self._modes.values(), *options), (self._whole.values(),)):
            row = QHBoxLayout()
            row.setSpacing(4)
            for group in groups:
                for button in group:
                    row.addWidget(button)
                row.addSpacing(10)
            row.addStretch()
            column.addLayout(row)
        # A narrow window cuts the strip short, and doesn't grow for it.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tool.bench.session.changed.connect(self.refresh)
        self.refresh()

    def _command_chip(self, key: str) -> QPushButton:
        command = self._commands[key]
        return chip(_SHORT[key], command.run, checked=False if command.checked else None, tip=command.title)

    def refresh(self) -> None:
        tool = self._tool
        for mode, button in self._modes.items():
            button.setChecked(mode is tool.mode)
        for hiding, button in self._ways.items():
            button.setChecked(hiding == tool.hiding)
            button.setVisible(tool.mode.switched)
        for width, button in self._widths.items():
            button.setChecked(width == tool.brush.width)
            button.setVisible(tool.mode is tool.brush)
        light = tool.lights.chosen if tool.mode is tool.lights else None
        self._lit.setChecked(light is not None and light.intensity > 0)
        for button in (self._lit, self._remove):
            button.setVisible(light is not None)
        for key, button in self._whole.items():
            if checked := self._commands[key].checked:
                button.setChecked(checked())
        # Darkness is always there: by way of line of sight, the crew would first explore by daylight.
        for key in ("fog.doors_reveal", "fog.remember"):
            self._whole[key].setVisible(self._whole["fog.sight"].isChecked() != (key == "fog.doors_reveal"))
