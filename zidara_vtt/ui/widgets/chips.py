"""Pill-shaped buttons and plain-text labels."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
)


def plain_tip(text: str) -> str:
    """Tooltips guess at HTML, and users' text must show as typed."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    """Buttons, menus and tabs take a lone & for a mnemonic."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "") -> QLabel:
    """`role` is "title", "heading" or "muted" in the style sheet."""
    result = QLabel(text)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setProperty("role", role)
    return result


class Invitation(QLabel):
    """Stands in for an empty list, and says how to fill it."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "muted")


def restyle(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class YieldingChip(QPushButton):
    """Short of room, it gives up the end of its text, but not the mark that says what a click does."""

    _LEAST = 84

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(self._LEAST, self.maximumHeight()))

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if (lacking := self.sizeHint().width() - self.width()) > 0:
            mark = self.text()[-2:] if self.text().endswith((" ▾", " ×", " ↵")) else ""
            words, metrics = self.text().removesuffix(mark).replace("&&", "&"), self.fontMetrics()
            room = metrics.horizontalAdvance(words) - lacking
            option.text = menu_text(metrics.elidedText(words, Qt.TextElideMode.ElideRight, room)) + mark
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


def chip(
    text: str,
    on_click: Callable[[], object] | None = None,
    *,
    checked: bool | None = None,
    role: str = "chip",
    tip: str = "",
    kind: Callable[[str], QPushButton] = QPushButton,
) -> QPushButton:
    """`role` is "chip", "line", "primary" or "flat" in the style sheet."""
    button = kind(menu_text(text))
    button.setProperty("role", role)
    button.setAccessibleName(text)
    button.setToolTip(plain_tip(tip))
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    # A click leaves the focus on the map, where the single keys and Enter work.
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if checked is not None:
        button.setCheckable(True)
        button.setChecked(checked)
    if on_click is not None:
        button.clicked.connect(lambda: on_click())
    return button
