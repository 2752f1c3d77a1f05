"""One screen for everyone's dice: a box for each, filled in whatever order the players call them out."""

from collections.abc import Callable, Sequence
from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLineEdit

from zidara_vtt.errors import Refusal
from zidara_vtt.model.prompts import Roll
from zidara_vtt.render import theme
from zidara_vtt.rules.limitless.dice import STEPS_DOWN
from zidara_vtt.rules.limitless.gm_views import Hand
from zidara_vtt.rules.limitless.odds.checks import chances_of
from zidara_vtt.rules.limitless.views import successes
from zidara_vtt.ui.gm.elided import ElidedLabel
from zidara_vtt.ui.gm.prompt.form import Form
from zidara_vtt.ui.gm.prompt.typed import Entries, face_on
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label, restyle

_ONWARDS = {Qt.Key.Key_Space: 1, Qt.Key.Key_Comma: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class _Box(QLineEdit):
    stepped = Signal(int)
    entered = Signal()
    escaped = Signal()
    focused = Signal()

    def __init__(self, hand: Hand, place: int) -> None:
        super().__init__()
        self.hand, self.sides = hand, (sides := hand.sides[place])
        self.key = f"{hand.name}: {hand.what}, d{sides} {place + 1}"
        self.setAccessibleName(f"{hand.name}: {hand.what}, d{sides}")
        self.setPlaceholderText(f"d{sides}")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFont(theme.font(15, bold=True))
        self.setMaxLength(3)
        self.setFixedWidth(50)

    @property
    def face(self) -> int | None:
        return face_on(self.sides, self.text().strip())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ONWARDS.get(Qt.Key(event.key())):
            # A space after a comma is not a second step.
            if self.text() or not event.text():
                self.stepped.emit(step)
        elif event.key() == Qt.Key.Key_Backspace and not self.text():
            self.stepped.emit(-1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape or event.matches(QKeySequence.StandardKey.Undo):
            # A held key would empty the sheet.
            if not event.isAutoRepeat():
                self.escaped.emit()
        else:
            super().keyPressEvent(event)


def _successes(hand: Hand, boxes: Sequence[_Box]) -> int:
    check = hand.check
    return sum(check.lowest <= box.face <= check.highest for box in boxes if box.face) if check else 0


class DiceSheet(QFrame):
    """`hands_if` gives the same hands once those whom it is given have recovered and moved."""

    def __init__(self, hands: Sequence[Hand], hands_if: Callable[[frozenset[str]], Sequence[Hand]]) -> None:
        super().__init__()
        self._hands_if, self._as_judged = hands_if, {frozenset[str](): hands}
        self.setProperty("role", "asking")
        self.setAccessibleName("Everyone's dice")
        self.boxes: list[_Box] = []
        self._results: list[tuple[Hand, list[_Box], QLabel, QLabel]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(10, 6, 8, 8)
        self._grid.setSpacing(4)
        self._grid.setColumnStretch(0, 1)
        for name, own in groupby(hands, lambda hand: hand.name):
            title = ElidedLabel("title")
            title.setText(name)
            self._grid.addWidget(title, self._grid.rowCount(), 0, 1, 4)
            for hand in own:
                self._add(hand)
        self._judge()

    @property
    def next_box(self) -> _Box | None:
        return next((box for box in self.boxes if box.face is None), None)

    def _add(self, hand: Hand) -> None:
        row, boxes = self._grid.rowCount(), [_Box(hand, place) for place in range(len(hand.sides))]
        what, result = label(), label()
        what.setWordWrap(True)
        for words in (what, result):
            words.setFont(theme.font(12))
        result.setFixedWidth(78)
        self._grid.addWidget(what, row, 0)
        self._grid.addWidget(result, row, 3)
        for column, box in enumerate(boxes, 1):
            self._grid.addWidget(box, row, column)
            box.textChanged.connect(self._judge)
            box.stepped.connect(self._step)
        self.boxes += boxes
        self._results.append((hand, boxes, what, result))

    def _step(self, by: int) -> None:
        place = next((place for place, box in enumerate(self.boxes) if box is self.sender()), 0)
        box = self.boxes[min(max(place + by, 0), len(self.boxes) - 1)]
        box.setFocus(Qt.FocusReason.TabFocusReason)

    def _judge(self) -> None:
        recovered = frozenset(
            hand.name for hand, boxes, _, _ in self._results if hand.recovers and _successes(hand, boxes) == 2
        )
        if recovered not in self._as_judged:
            self._as_judged[recovered] = self._hands_if(recovered)
        for hand, (_, boxes, what, result) in zip(self._as_judged[recovered], self._results, strict=True):
            what.setText(f"{hand.what}\n{hand.check.needs if hand.check else '1–2 steps down'}")
            faces = [box.face for box in boxes if box.face]
            wrong = any(box.text().strip() and box.face is None for box in boxes)
            waiting = len(faces) < len(boxes)
            restyle(result, "problem" if wrong else "muted" if waiting else "")
            if wrong:
                result.setText(f"Not on a d{boxes[0].sides}")
            elif waiting:
                result.setText("\n".join(map(str, chances_of(hand)[:-1])))
            elif hand.check:
                result.setText(f"{successes(_successes(hand, boxes))}\nIntensity {max(faces)}")
            else:
                result.setText("Steps down" if faces[0] <= STEPS_DOWN else "Holds")


class DiceForm(Form):
    """Stands in the tray while the faces are typed on the sheet, which goes when it does."""

    def __init__(self, roll: Roll, sheet: DiceSheet, session: Session) -> None:
        super().__init__(roll.title)
        self.sheet = sheet
        self._roll, self._session = roll, session
        self._entries: Entries = {}
        self._boxes = {box.key: box for box in sheet.boxes}
        self.field.hide()
        self.items.addWidget(label("Type the faces in the Round tab, with a space after each.", "muted"))
        self.put_odds(roll, session)
        self.rest_button = chip("Roll the rest", self._roll_the_rest, tip="The program rolls each empty box")
        self.buttons.insertWidget(0, self.rest_button)
        self.destroyed.connect(sheet.deleteLater)
        for box in sheet.boxes:
            box.entered.connect(self.confirm)
            box.escaped.connect(session.undo)
            box.textEdited.connect(self.clear_problem)
            box.textChanged.connect(self._note)
        self.setFocusProxy(sheet.boxes[0])

    def answer(self) -> tuple[int, ...]:
        if (box := self._aim()) is not None:
            whose, typed = f"{box.hand.name}: {box.hand.what}", box.text().strip()
            raise Refusal(
                f"{whose}. A d{box.sides} can't show {typed}." if typed else f"{whose} needs a face."
            )
        return self._roll.check(tuple(box.face or 0 for box in self.sheet.boxes))

    def preview(self, typed: str) -> None:
        """The sheet shows its own."""

    def entries(self) -> Entries:
        return dict(self._entries)

    def put_back(self, entries: Entries) -> None:
        for key, text in entries.items():
            if box := self._boxes.get(key):
                box.setText(text)
        self._aim()

    def take_back(self) -> bool:
        if not self._entries:
            return False
        key, text = self._entries.popitem()
        box = self._boxes[key]
        box.clear()
        self.clear_problem()
        self.setFocusProxy(box)
        box.setFocus()
        self._session.noticed.emit(f"Took back the {text} of {box.hand.name}: {box.hand.what}.")
        return True

    def type_in(self, text: str) -> None:
        box = self._aim() or self.sheet.boxes[-1]
        self.setFocus()
        box.insert(text)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.sheet.setVisible(visible)

    def _note(self, text: str) -> None:
        if isinstance(box := self.sender(), _Box):
            self._entries.pop(box.key, None)
            if text.strip():
                self._entries[box.key] = text.strip()
            self.typed.emit()

    def _aim(self) -> _Box | None:
        """Makes the first box without a face the one that takes the keyboard."""
        if box := self.sheet.next_box:
            self.setFocusProxy(box)
            box.selectAll()
        return box

    def _roll_the_rest(self) -> None:
        for box, face in zip(self.sheet.boxes, self._roll.throw(self._session.table.random), strict=True):
            if not box.text().strip():
                box.setText(str(face))
        self.confirm()
