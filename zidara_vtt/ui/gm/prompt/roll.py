"""A roll that waits for faces: each hand's dice, and one field in which to type them all."""

from collections.abc import Sequence
from itertools import chain, repeat

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.model.naming import counted
from zidara_vtt.model.prompts import Dice, Roll
from zidara_vtt.render import theme
from zidara_vtt.render.dice import paint_die
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.prompt.form import Form
from zidara_vtt.ui.gm.prompt.typed import Entries, face_on, number_on
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, plain_tip
from zidara_vtt.ui.widgets.story import SIDES

_DIE = 40
_LABEL = 16


def _words(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


class Hand(QWidget):
    """A die is hollow until it has a face, and dashed while the face typed for it is impossible."""

    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self.dice = dice
        self.typed: Sequence[str] = ()
        self._label = shorten(dice.label, 28)
        self.setFont(theme.font(12))
        self.setToolTip(plain_tip(dice.label))
        self.setAccessibleName(f"{dice.label}: {', '.join(f'd{sides}' for sides in dice.sides)}")

    def sizeHint(self) -> QSize:
        width = max(self.fontMetrics().horizontalAdvance(self._label), _DIE * len(self.dice.sides))
        return QSize(width + 14, _DIE + _LABEL)

    def minimumSizeHint(self) -> QSize:
        return QSize(_DIE * len(self.dice.sides), _DIE + _LABEL)

    def paintEvent(self, event: QPaintEvent) -> None:
        left = (self.width() - _DIE * len(self.dice.sides)) / 2
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(QRect(0, _DIE, self.width(), _LABEL), Qt.AlignmentFlag.AlignCenter, self._label)
            for place, sides in enumerate(self.dice.sides):
                box = QRectF(left + place * _DIE, 0, _DIE, _DIE)
                if place >= len(self.typed):
                    paint_die(painter, box, sides, SIDES[self.dice.side], legend=f"d{sides}")
                elif face := face_on(sides, self.typed[place]):
                    paint_die(painter, box, sides, SIDES[self.dice.side], face=face)
                else:
                    paint_die(painter, box, sides, theme.MUTED, dashed=True, legend=f"d{sides}")


class RollForm(Form):
    def __init__(self, roll: Roll, session: Session) -> None:
        super().__init__(roll.title)
        self._roll = roll
        self._session = session
        self.hands = [Hand(dice) for dice in roll.hands]
        for hand in self.hands:
            self.items.addWidget(hand)
        self.put_odds(roll, session)
        self.roll_button = chip("Roll for me", lambda: self.answered.emit(self._throw()))
        self.buttons.insertWidget(0, self.roll_button)
        self.field.setAccessibleName("Faces")
        self.field.setFont(theme.font(15, bold=True))
        self.field.setPlaceholderText(f"Type {counted(len(roll.sides), 'face')}")
        self.field.installEventFilter(self)
        self.setFocusProxy(self.field)

    def answer(self) -> tuple[int, ...]:
        faces = []
        for word, sides in zip(_words(self.field.text()), chain(self._roll.sides, repeat(0)), strict=False):
            if (face := number_on(sides, word)) is None:
                raise Refusal(f'"{shorten(word, 12)}" is not a face of a die.')
            faces.append(face)
        if not faces and not self._session.real_dice:
            return self._throw()
        if len(faces) != (wanted := len(self._roll.sides)):
            apart = ", with spaces between" if wanted > 1 else ""
            raise Refusal(f"Type {counted(wanted, 'face')}{apart}.")
        return self._roll.check(tuple(faces))

    def preview(self, typed: str) -> None:
        words = _words(typed)
        for hand in self.hands:
            count = len(hand.dice.sides)
            hand.typed, words = words[:count], words[count:]
            hand.update()

    def entries(self) -> Entries:
        return {self._dice(): self.field.text()} if _words(self.field.text()) else {}

    def put_back(self, entries: Entries) -> None:
        self.field.setText(entries.get(self._dice(), ""))

    def take_back(self) -> bool:
        words = _words(self.field.text())
        self.field.setText("".join(f"{word} " for word in words[:-1]))
        return bool(words)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The field's own Undo would take all the faces at once.
        undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if undo and event.type() == QEvent.Type.KeyPress:
            return self.take_back()
        return super().eventFilter(watched, event)

    def _dice(self) -> str:
        return " ".join(f"d{sides}" for sides in self._roll.sides)

    def _throw(self) -> tuple[int, ...]:
        return self._roll.throw(self._session.table.random)
