"""The bar that stays above the banner for as long as the campaign is not being saved."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QSizePolicy, QVBoxLayout

from zidara_vtt.render import theme
from zidara_vtt.ui.gm.banner import Offer
from zidara_vtt.ui.gm.elided import ElidedLabel
from zidara_vtt.ui.widgets.chips import chip


class TroubleBar(QFrame):
    """It can't be dismissed. The first of its `buttons` is the one advised."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "warning")
        self.setAccessibleName("Not saved")
        self.buttons: dict[str, QPushButton] = {}
        self._offers: dict[str, Offer] = {}
        icon = QLabel()
        icon.setPixmap(theme.icon("triangle-alert", theme.FOE).pixmap(24))
        self._cause, self._advice = ElidedLabel(), ElidedLabel()
        self._cause.setStyleSheet("font-weight: 600")
        words = QVBoxLayout()
        words.setSpacing(1)
        for line in (self._cause, self._advice):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            words.addWidget(line)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 6, 10, 6)
        self._row.setSpacing(10)
        self._row.addWidget(icon)
        self._row.addLayout(words, 1)
        self.hide()

    @property
    def message(self) -> str:
        return "" if self.isHidden() else f"{self._cause.text()} {self._advice.text()}"

    def say(self, cause: str, advice: str, offers: Sequence[Offer]) -> None:
        self._cause.setText(cause)
        self._advice.setText(advice)
        self._offers = {offer.title: offer for offer in offers}
        if list(self._offers) != list(self.buttons):
            for button in self.buttons.values():
                button.hide()
                button.deleteLater()
            self.buttons = {
                title: self._button(title, first=not place) for place, title in enumerate(self._offers)
            }
        self.show()
        self.setAccessibleDescription(self.message)

    def _button(self, title: str, *, first: bool) -> QPushButton:
        button = chip(title, lambda: self._offers[title].run(), role="primary" if first else "chip")
        self._row.addWidget(button, alignment=Qt.AlignmentFlag.AlignVCenter)
        button.show()
        return button
