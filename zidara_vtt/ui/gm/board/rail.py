"""The column of tools at the left of the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QToolButton, QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.gm.tools.tool import Tool

_STYLE = f"""
QToolButton {{ border: 1px solid transparent; border-radius: 8px; padding: 5px 0 3px 0; font-size: 11px;
               background: transparent; color: {theme.MUTED}; }}
QToolButton:hover {{ background: {theme.CARD_HOVER}; }}
QToolButton:checked {{ background: #453c2b; color: {theme.GOLD}; }}
QToolButton:focus {{ border-color: {theme.GOLD}; }}
"""


class Rail(QWidget):
    def __init__(self, tools: Sequence[Tool], choose: Callable[[Tool], None]) -> None:
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self.setStyleSheet(_STYLE)
        self._group, column = QButtonGroup(self), QVBoxLayout(self)
        column.setContentsMargins(4, 6, 4, 6)
        column.setSpacing(2)
        for tool in tools:
            button = self.buttons[tool.title] = QToolButton()
            button.setText(tool.title)
            button.setAccessibleName(f"{tool.title} tool")
            button.setToolTip(f"{tool.title} ({tool.key})")
            button.setIcon(theme.icon(tool.icon))
            button.setIconSize(QSize(20, 20))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setFixedSize(48, 46)
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, tool=tool: choose(tool))
            self._group.addButton(button)
            column.addWidget(button)
        column.addStretch()

    def show_chosen(self, tool: Tool) -> None:
        # An exclusive group would refuse to have none checked, as for a tool that isn't here.
        self._group.setExclusive(False)
        for title, button in self.buttons.items():
            button.setChecked(title == tool.title)
        self._group.setExclusive(True)
