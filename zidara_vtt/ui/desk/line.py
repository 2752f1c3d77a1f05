"""A popup with one typed line, and under it what that line would make."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar, cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.ui.desk.entries import card_list
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.field import ENTER, EntryLine
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Parts
from zidara_vtt.ui.widgets.cards.parts import Text
from zidara_vtt.ui.widgets.cards.tracks import switch
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.popups import Popup

T = TypeVar("T")
_WIDTH = 400
_LONGEST = 600


class Reading(NamedTuple):
    """`action` is None until enough has been typed."""

    action: Action | None
    preview: Parts = ()


@dataclass(frozen=True)
class _Preview:
    id: int
    card: Card


class QuickLine(Popup):
    """`read` turns the line into a `Reading`, and may offer choices beside it with `choose`."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        title: str,
        example: str,
        hint: str,
        read: Callable[["QuickLine", str], Reading],
        completions: tuple[str, ...] = (),
    ) -> None:
        super().__init__(parent, title)
        self.then: Callable[[], object] | None = None
        self.chosen: dict[str, object] = {}
        self._session, self._hint, self._read = session, hint, read
        self._action: Action | None = None
        self.field = EntryLine(self, title, completions)
        self.field.setPlaceholderText(example)
        self.field.setMaxLength(_LONGEST)
        self.preview = card_list(session, "Preview", lambda _: self.field.text(), _card_of)
        self.preview.setFixedWidth(_WIDTH)
        self.button = chip("Done  ⏎", self._take, role="primary")
        column = QVBoxLayout(self)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        column.addWidget(label(title.upper(), "heading"))
        column.addWidget(self.field)
        column.addWidget(self.preview)
        column.addWidget(self.button, 0, Qt.AlignmentFlag.AlignRight)
        self.field.textChanged.connect(self._typed)
        session.refused.connect(self._refused)

    def ask(self, screen_point: QPoint, text: str = "") -> "QuickLine":
        self.field.setText(text)
        self.field.selectAll()
        self._show()
        self.open_at(screen_point)
        self.field.setFocus()
        return self

    def choose(self, topic: str, options: Mapping[T, str], usual: T) -> tuple[T, Part]:
        """What is chosen so far, and the chips that change it. Their keys are like "kind:event"."""
        now = cast(T, self.chosen.get(topic, usual))
        chips = [
            switch(words, option == now, f"{topic}:{option}", Call(partial(self.set_choice, topic, option)))
            for option, words in options.items()
        ]
        return now, Flow(chips)

    def set_choice(self, topic: str, option: object) -> None:
        self.chosen[topic] = option
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._take()
        else:
            super().keyPressEvent(event)

    def _typed(self) -> None:
        self._show()

    def _refused(self, reason: str) -> None:
        if self.isVisible():
            self._show(reason)

    def _show(self, problem: str = "") -> None:
        try:
            self._action, parts = self._read(self, self.field.entry())
        except UserError as error:
            self._action, parts, problem = None, (), str(error)
        note = Text(problem or self._hint, theme.FOE if problem else theme.MUTED, 12, lines=0, key="note")
        self.preview.show_records([_Preview(0, Card(Column([*parts, note], gap=7), padding=(2, 3)))])
        self.button.setEnabled(self._action is not None)
        if self.isVisible():
            self.adjustSize()
            self.keep_on_screen()

    def _take(self) -> None:
        if self._action is not None and self._session.submit(self._action):
            self.close()
            if self.then is not None:
                self.then()


def _card_of(preview: _Preview) -> Card:
    return preview.card
