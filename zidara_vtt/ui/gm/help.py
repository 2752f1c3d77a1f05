"""The Help menu's pages. The list of shortcuts is also the manual's."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from zidara_vtt import __version__
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.command_table import MENUS, on_map_only

ABOUT = f"""\
# Zidara VTT {__version__}

A virtual tabletop for playing in person. Free software under the MIT licence.

It is unofficial: the games it runs belong to their makers, who have not endorsed it.

- The font is Inter, by the Inter Project Authors, under the SIL Open Font License 1.1.
- The icons are from Lucide, under the ISC licence.
- The windows are drawn by Qt, through PySide6, under the LGPL version 3.
"""

_GENERAL = """\
# Shortcuts

Keys marked *map* work while the map has the focus, so that they never steal typing. Esc gives it the focus.
On a Mac, Ctrl is Command.

## Going on and going back

| Keys | What they do |
|---|---|
| `Enter` | Answers the roll or choice in the tray, or else does what the tray offers |
| `Esc` | Drops a drag; or else takes back the last answer; or else clears the selection |
| `1` to `9`, arrows | Pick an option of a choice |
| `6 4`, then `Enter` | Gives the faces of real dice, in the order shown |
"""


def shortcut_page(commands: Sequence[Command], name: Callable[[str], str] = str) -> str:
    """In Markdown. `name` says how a key is written."""

    def written(key: str) -> str:
        return f"`{name(key)}`" + (" *map*" if on_map_only(key) else "")

    parts = [_GENERAL]
    for menu in MENUS:
        rows = [
            f"| {', '.join(map(written, command.keys))} | {command.title} |\n"
            for command in commands
            if command.menu == menu and command.keys
        ]
        if rows:
            parts.append(f"## {menu}\n\n| Keys | Command |\n|---|---|\n{''.join(rows)}")
    return "\n".join(parts)


class HelpPage(QDialog):
    def __init__(self, window: QWidget, title: str, markdown: str, height: int) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(680, height)
        self.text = QTextBrowser()
        self.text.setAccessibleName(title)
        self.text.setMarkdown(markdown)
        QVBoxLayout(self).addWidget(self.text)
