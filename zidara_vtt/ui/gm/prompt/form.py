"""What the forms for a roll and for a choice share."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.model.prompts import Answer, Prompt
from zidara_vtt.render import theme
from zidara_vtt.ui.desk.odds import OddsButton
from zidara_vtt.ui.gm.elided import ElidedLabel
from zidara_vtt.ui.gm.prompt.typed import Entries
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.flow import FlowLayout

_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
_ODDS_WIDTH = 236
_GAP = 6


class _Field(QLineEdit):
    """While it is empty, it leaves the arrows to the form and Undo to the window."""

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or self.text():
            return super().event(event)
        if event.key() in _ARROWS or event.matches(QKeySequence.StandardKey.Undo):
            event.ignore()
            return False
        return super().event(event)


class Form(QWidget):
    """The question and its `items` at the left, scrolling if need be; field and buttons at the right."""

    answered = Signal(object)
    cancelled = Signal()
    typed = Signal()
    """`entries` is new."""

    def __init__(self, question: str) -> None:
        super().__init__()
        self.setAccessibleName(question)
        self.question = label(question)
        self.question.setFont(theme.font(15, bold=True))
        self.question.setWordWrap(True)
        self.items = FlowLayout(gap=4)
        self.field = _Field()
        self.field.textChanged.connect(self._edited)
        self.problem = ElidedLabel("problem")
        self.problem.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.problem.hide()
        self.cancel_button = chip("Cancel", self.cancelled.emit, role="flat", tip="Drop the whole action")
        self.buttons = QHBoxLayout()
        self.buttons.addStretch()
        self.buttons.addWidget(self.cancel_button)
        self.buttons.addWidget(chip("OK  ⏎", self.confirm, role="primary", tip="Go on (Enter)"))

        asked = QWidget()
        self._asked = column = QVBoxLayout(asked)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(3)
        column.addStretch()
        column.addWidget(self.question)
        column.addLayout(self.items)
        column.addStretch()
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(asked)
        asked.setAutoFillBackground(False)

        self.odds: OddsButton | None = None
        self._controls = controls = QVBoxLayout()
        controls.setSpacing(3)
        controls.addStretch()
        controls.addWidget(self.problem)
        controls.addWidget(self.field)
        controls.addLayout(self.buttons)
        controls.addStretch()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(_GAP)
        row.addWidget(self.scroller, 1)
        row.addLayout(controls)

    def fits(self, size: QSize) -> bool:
        """Whether all of it would show at that size, without scrolling."""
        width = self.room_in(size.width())
        return width > 0 and self._asked.heightForWidth(width) <= size.height()

    def room_in(self, width: int) -> int:
        """What the field and the buttons leave of that width."""
        return width - self._controls.sizeHint().width() - _GAP

    def put_odds(self, prompt: Prompt, session: Session) -> None:
        """Over the field, where many dice can't push them out of sight. A problem takes their place."""
        self.odds = OddsButton(session)
        self.odds.setMaximumWidth(_ODDS_WIDTH)
        self._controls.insertWidget(1, self.odds)
        self.odds.show_odds(prompt.wager.odds(public=False) if prompt.wager else None)

    def clear_problem(self) -> None:
        self.problem.clear()
        self.problem.hide()
        if self.odds is not None:
            self.odds.show_odds(self.odds.odds)

    def answer(self) -> Answer:
        """What Enter would give. Raises `Refusal` if that is not a possible answer."""
        raise NotImplementedError

    def preview(self, typed: str) -> None:
        raise NotImplementedError

    def entries(self) -> Entries:
        """The faces typed so far, which outlast the form."""
        return {}

    def put_back(self, entries: Entries) -> None:
        """Those of the `entries` of an earlier form that still have a die."""

    def take_back(self) -> bool:
        """Drop the last face that was typed. False if there is none."""
        return False

    def confirm(self) -> None:
        try:
            answer = self.answer()
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self.problem.show()
            if self.odds is not None:
                self.odds.hide()
            self.field.selectAll()
            self.setFocus()
        else:
            self.answered.emit(answer)

    def type_in(self, text: str) -> None:
        """Take a key that was pressed while the focus was elsewhere."""
        self.setFocus()
        self.field.insert(text)

    def _edited(self, typed: str) -> None:
        self.clear_problem()
        self.preview(typed)
        self.typed.emit()
