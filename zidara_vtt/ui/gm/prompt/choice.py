"""A choice: its options as chips, with the likeliest picked."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton

from zidara_vtt.errors import Refusal
from zidara_vtt.model.prompts import Choice
from zidara_vtt.ui.gm.prompt.form import Form
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, menu_text

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_AROUND_WORDS = 44
"""A chip's padding, and the scroll bar."""


def _wrapped(text: str, metrics: QFontMetrics, width: int) -> str:
    """A button doesn't break its own lines."""
    lines = [""]
    for letter in text:
        if lines[-1] and metrics.horizontalAdvance(lines[-1] + letter) > width:
            kept, space, rest = lines[-1].rpartition(" ")
            lines[-1:] = [kept, rest] if space else [rest, ""]
        lines[-1] += letter
    return "\n".join(lines)


def _digits(choice: Choice) -> list[str]:
    """The key of each option. Amounts are their own keys, so that 3 never picks "1 fatigue"."""
    amounts = [option.value for option in choice.options if re.match(r"\d\b", option.label)]
    if amounts == [option.label[:1] for option in choice.options]:
        return amounts
    return [str(number) for number in range(1, min(len(choice.options), 9) + 1)]


class ChoiceForm(Form):
    def __init__(self, choice: Choice, session: Session) -> None:
        super().__init__(choice.question)
        self._choice = choice
        self._digits = _digits(choice)
        self._picked = 0
        self.chips: list[QPushButton] = []
        for option in choice.options:
            button = chip(option.label, partial(self._click, option.value), checked=False, tip=option.label)
            self.items.addWidget(button)
            self.chips.append(button)
            button.installEventFilter(self)
        if choice.wager:
            self.put_odds(choice, session)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if choice.free_text:
            self.field.setAccessibleName("Another answer")
            self.field.setPlaceholderText("Or type your own" if choice.options else "Type the answer")
            self.field.setMaxLength(200)
            self.field.setMinimumWidth(230)
            self.setFocusProxy(self.field)
        else:
            self.field.hide()
            # One above the other, which leaves the width to the options.
            self.buttons.setDirection(QBoxLayout.Direction.BottomToTop)
            self.buttons.takeAt(0)
        self._mark()

    def answer(self) -> str:
        if own := self._own_words():
            return self._choice.check(own)
        if not self.chips:
            raise Refusal("Type the answer first.")
        return self._choice.options[self._picked].value

    def preview(self, typed: str) -> None:
        # A lone digit picks an option, so that "3 guards" can still be typed.
        if typed in self._digits:
            self._picked = self._digits.index(typed)
        self._mark()

    def type_in(self, text: str) -> None:
        if self._choice.free_text:
            super().type_in(text)
        else:
            self.setFocus()
            self.preview(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Enter presses the chip that Tab has reached, so the mark goes with it.
        if event.type() == QEvent.Type.FocusIn and watched in self.chips:
            self._picked = self.chips.index(watched)
            self._mark()
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if step and self.chips:
            self._picked = (self._picked + step) % len(self.chips)
            if not self._own_words():
                self.field.clear()
            self._mark()
        elif event.text() in self._digits:
            self.type_in(event.text())
        else:
            super().keyPressEvent(event)

    def fits(self, size: QSize) -> bool:
        self._label(size.width())
        fitting = super().fits(size)
        self._label(self.width())
        return fitting

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label(self.width())

    def _own_words(self) -> str:
        return "" if self.field.text() in self._digits else self.field.text().strip()

    def _click(self, value: str) -> None:
        # A click toggles the chip, and the form stays if the answer is refused.
        self._mark()
        self.answered.emit(value)

    def _mark(self) -> None:
        for place, button in enumerate(self.chips):
            button.setChecked(place == self._picked and not self._own_words())
        self._label(self.width())
        if self.chips and self.isVisible() and not self._own_words():
            self.scroller.ensureWidgetVisible(self.chips[self._picked], 0, 4)

    def _label(self, width: int) -> None:
        """Each option with its key, in as many lines as a form of that width needs."""
        room = max(self.room_in(width) - _AROUND_WORDS, _AROUND_WORDS)
        for place, (button, option) in enumerate(zip(self.chips, self._choice.options, strict=True)):
            digit = self._digits[place] if place < len(self._digits) else ""
            own_key = digit == option.value and option.label.startswith(f"{digit} ")
            key = "⏎" if button.isChecked() else f"{digit}:" if digit and not own_key else ""
            text, metrics = f"{key}  {option.label}".strip(), button.fontMetrics()
            whole = metrics.horizontalAdvance(text) <= room
            button.setText(menu_text(text if whole else _wrapped(text, metrics, room)))
        self.items.invalidate()
