"""The line at the foot of the GM's window. Its height is fixed, so that a message never moves the map."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QProgressBar, QSizePolicy

from zidara_vtt.render import theme
from zidara_vtt.ui.gm.elided import ElidedLabel
from zidara_vtt.ui.widgets.chips import chip, menu_text, restyle

_NOTICE_MS = 8000
_ICONS = {"warning": ("triangle-alert", theme.FOE), "notice": ("info", theme.CREW)}


@dataclass(frozen=True)
class Offer:
    """A button beside a message."""

    title: str
    run: Callable[[], object]
    key: str = ""


class Banner(QFrame):
    """Shows a message if there is one, and otherwise the tool's hint and the latest line of the log."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(30)
        self.setAccessibleName("Messages")
        self.message = ""
        self.offer: Offer | None = None
        self._hint = ""
        self._icon = QLabel()
        self._text = ElidedLabel()
        self._latest = ElidedLabel("muted")
        self._latest.setAlignment(Qt.AlignmentFlag.AlignRight)
        # It has what the hint leaves.
        self._latest.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._work = ElidedLabel()
        self._progress = QProgressBar(textVisible=False, maximum=0)
        self._progress.setFixedWidth(120)
        self._progress.setAccessibleName("Progress")
        self.offer_button = chip("", self.take_offer, role="primary")
        self.offer_button.setStyleSheet("min-height: 16px")
        self.cancel_button = chip("Cancel")
        self._close = chip("", self.clear, role="flat", tip="Dismiss (Esc)")
        self._close.setIcon(theme.icon("x"))
        self._close.setAccessibleName("Dismiss the message")
        self._timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._timer.timeout.connect(self.clear)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 0, 8, 0)
        row.setSpacing(8)
        for widget in (self._icon, self._text, self.offer_button):
            row.addWidget(widget)
        row.addStretch(0)
        row.addWidget(self._latest, 1)
        for part in (self._work, self._progress, self.cancel_button, self._close):
            row.addWidget(part)
        self.show_work("")

    def warn(self, message: str, offer: Offer | None = None) -> None:
        """Stays until the GM dismisses it or does something else."""
        self._say(message, "warning", offer)

    def notice(self, message: str, offer: Offer | None = None) -> None:
        self._say(message, "notice", offer)
        if offer is None:
            self._timer.start()

    def clear(self) -> None:
        if self.message:
            self._say("", "", None)

    def take_offer(self) -> None:
        if offer := self.offer:
            self.clear()
            offer.run()

    def set_hint(self, hint: str) -> None:
        self._hint = hint
        self._refresh()

    def set_latest(self, line: str) -> None:
        self._latest.setText(line)

    def show_work(self, doing: str, done: float | None = None) -> None:
        """Progress and Cancel, until this is called with nothing. `done` is the share, if it is known."""
        self._progress.setMaximum(0 if done is None else 100)
        self._progress.setValue(round((done or 0) * 100))
        self._work.setText(doing)
        for widget in (self._work, self._progress, self.cancel_button):
            widget.setVisible(bool(doing))
        self._refresh()

    def _say(self, message: str, role: str, offer: Offer | None) -> None:
        self._timer.stop()
        self.message, self.offer = message, offer
        self.setAccessibleDescription(message)
        restyle(self, role)
        if role:
            self._icon.setPixmap(theme.icon(*_ICONS[role]).pixmap(16))
        if offer:
            self.offer_button.setText(menu_text(f"{offer.title}  {offer.key}".strip()))
            self.offer_button.setAccessibleName(offer.title)
        self._refresh()

    def _refresh(self) -> None:
        self._text.setText(self.message or self._hint)
        restyle(self._text, "" if self.message else "muted")
        self._icon.setVisible(bool(self.message))
        self._close.setVisible(bool(self.message))
        self.offer_button.setVisible(self.offer is not None)
        self._latest.setVisible(not self.message and not self._work.text())
