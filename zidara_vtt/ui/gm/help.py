"""The Help menu's pages. The list of shortcuts is also the manual's."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from zidara_vtt import __version__
from zidara_vtt.render import theme
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.command_table import MENUS, key_name, on_map_only

ABOUT = f"""
<h2>Zidara VTT {__version__}</h2>
<p>A virtual tabletop for playing in person. Free software under the MIT licence.</p>
<p>It is unofficial: the games it runs belong to their makers, who have not endorsed it.</p>
<p>The font is Inter, by the Inter Project Authors, under the SIL Open Font License 1.1.<br>
The icons are from Lucide, under the ISC licence.<br>
The windows are drawn by Qt, through PySide6, under the LGPL version 3.</p>
"""

_SCOPE = (
    "Keys marked (map) work on the map, and Esc returns to it. "
    "The letters and digits also work in a tab or the tray, but never in a field."
)
_IN_PLAY = [
    ("Enter", "Answer the roll or choice in the tray, or else do what the tray offers"),
    ("Esc", "Drop a drag; or else take back the last face or answer; or else clear the selection"),
    ("1 to 9, arrows", "Pick an option of a choice"),
    (
        "6 4, then Enter",
        "Give the faces of real dice, in the order shown. A d10's 0 is 10, and a d100's 00 is 100",
    ),
]


def _sections(
    commands: Sequence[Command], name: Callable[[str], str]
) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    def keys(command: Command) -> str:
        return ", ".join(name(key) + (" (map)" if on_map_only(key) else "") for key in command.keys)

    yield "In the tray", _IN_PLAY
    for menu in MENUS:
        if rows := [(keys(each), each.title) for each in commands if each.menu == menu and each.keys]:
            yield menu, rows


def shortcut_page(games: Mapping[str, Sequence[Command]]) -> str:
    """The manual's page, in Markdown, from the commands of each game's window, by the game's title."""
    lines = ["# Shortcuts", "", _SCOPE, "On a Mac, Ctrl is Command."]
    each = {title: list(_sections(commands, lambda key: f"`{key}`")) for title, commands in games.items()}
    listed = {title: [row for _, rows in sections for row in rows] for title, sections in each.items()}
    common = set.intersection(*map(set, listed.values()))
    sections = [(menu, [row for row in rows if row in common]) for menu, rows in next(iter(each.values()))]
    sections += [(title, [row for row in rows if row not in common]) for title, rows in listed.items()]
    for title, rows in (section for section in sections if section[1]):
        lines += ["", f"## {title}", "", "| Keys | Command |", "|---|---|"]
        lines += [f"| {keys} | {what} |" for keys, what in rows]
    return "\n".join([*lines, ""])


def shortcut_html(commands: Sequence[Command]) -> str:
    cells = []
    for title, rows in _sections(commands, key_name):
        cells.append(f"<td colspan=2 style='padding-top:14px'><h3>{title}</h3></td>")
        cells += [
            f"<td width=210 style='color:{theme.GOLD}'>{escape(keys)}</td><td>{escape(what)}</td>"
            for keys, what in rows
        ]
    table = "".join(f"<tr>{row}</tr>" for row in cells)
    return f"<p style='color:{theme.MUTED}'>{_SCOPE}</p><table cellpadding=2>{table}</table>"


class HelpPage(QDialog):
    def __init__(self, window: QWidget, title: str, html: str, height: int) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(760, height)
        self.text = QTextBrowser()
        self.text.setAccessibleName(title)
        self.text.setHtml(html)
        QVBoxLayout(self).addWidget(self.text)
