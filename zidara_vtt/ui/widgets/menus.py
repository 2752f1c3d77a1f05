"""Menu entries that keep users' text as typed."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from zidara_vtt.ui.widgets.chips import menu_text, plain_tip

Run = Callable[[], object]
_LONGEST = 60


def _short(text: str) -> str:
    """What follows a tab stands at the right, like a shortcut."""
    words, tab, aside = text.partition("\t")
    return menu_text((words if len(words) <= _LONGEST else words[: _LONGEST - 1] + "…") + tab + aside)


def entry(menu: QMenu, text: str, run: Run, *, on: bool | None = None, tip: str = "") -> QAction:
    action = menu.addAction(_short(text))
    action.setToolTip(plain_tip(tip))
    if on is not None:
        action.setCheckable(True)
        action.setChecked(on)
    action.triggered.connect(lambda: run())
    return action


def branch(menu: QMenu, title: str) -> QMenu:
    below = QMenu(_short(title), menu)
    below.setToolTipsVisible(True)
    menu.addMenu(below)
    return below


def submenu(menu: QMenu, title: str, entries: Iterable[tuple[str, Run]]) -> None:
    """Left out when it would be empty."""
    if listed := list(entries):
        below = branch(menu, title)
        for text, run in listed:
            entry(below, text, run)
