"""The tray that asks whatever the waiting action needs."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QWidget

from zidara_vtt.model.prompts import Prompt, Roll
from zidara_vtt.render import theme
from zidara_vtt.ui.gm.prompt.choice import ChoiceForm
from zidara_vtt.ui.gm.prompt.form import Form
from zidara_vtt.ui.gm.prompt.roll import RollForm
from zidara_vtt.ui.gm.prompt.typed import keep, kept_for
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import plain_tip
from zidara_vtt.ui.widgets.story import cut_to_fit, last_throw, line_height, paint_line
from zidara_vtt.views.screens import LogLine

HEIGHT = 96
_LEAST_LINE = 28
_STORY_SHARES = (1 / 3, 1 / 4)
"""Of the tray's width. If the form fits beside neither, it has the whole tray."""


@runtime_checkable
class OwnForms(Protocol):
    """A game's desk that has a better way to ask some prompts."""

    def form_for(self, prompt: Prompt) -> Form | None: ...


class SoFar(QWidget):
    """As many of the action's last lines as fit."""

    def __init__(self, *, whole_throw: bool = False) -> None:
        super().__init__()
        self._whole_throw = whole_throw
        self.lines: tuple[LogLine, ...] = ()
        self.setAccessibleName("So far")

    def show_lines(self, lines: tuple[LogLine, ...]) -> None:
        self.lines = lines
        story = "\n".join(line.text for line in lines)
        self.setToolTip(plain_tip(story))
        self.setAccessibleDescription(story)
        self.setVisible(bool(lines))
        self.update()

    def fitting(self) -> list[tuple[LogLine, int]]:
        """The lines in sight, with their heights. Dice thrown together are all shown, cut if need be."""
        width, spare = self.width() - 4, self.height()
        fitting: list[tuple[LogLine, int]] = []
        for line in reversed(self.lines):
            height = line_height(line, width)
            if fitting and height > spare:
                break
            fitting.insert(0, (line, height))
            spare -= height
        throw = last_throw(self.lines) if self._whole_throw else []
        if len(throw) < 2 or any(line is throw[0] for line, _ in fitting):
            return fitting
        throw = throw[-max(1, self.height() // _LEAST_LINE) :]
        cut = [cut_to_fit(line, width, self.height() // len(throw)) for line in throw]
        return [(line, min(line_height(line, width), self.height() // len(cut))) for line in cut]

    def paintEvent(self, event: QPaintEvent) -> None:
        width, fitting = self.width() - 4, self.fitting()
        top = max(0, (self.height() - sum(height for _, height in fitting)) // 2)
        with QPainter(self) as painter:
            painter.fillRect(self.width() - 1, 4, 1, self.height() - 8, QColor(theme.LINE))
            for line, height in fitting:
                paint_line(painter, QRect(0, top, width, height), line)
                top += height


class PromptTray(QFrame):
    """`form` is None while nothing waits."""

    asked = Signal()
    """A new prompt is up, or the last has gone."""

    def __init__(self, session: Session, desk: object = None) -> None:
        super().__init__()
        self.setProperty("role", "asking")
        self.setAccessibleName("Rolls and choices")
        # What is asked never changes the tray's size, and so never moves the map.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.form: Form | None = None
        self.so_far = SoFar(whole_throw=True)
        self._session = session
        self._own = desk if isinstance(desk, OwnForms) else None
        self._prompt: Prompt | None = None
        self._answering = False
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 3, 10, 3)
        self._row.setSpacing(12)
        self._row.addWidget(self.so_far)
        session.take_back_face = self._take_back_face
        session.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(0, HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_the_width()

    def _share_the_width(self) -> None:
        """The story gives way before any option is out of sight. The log has it too."""
        if self.form is None or not self.so_far.lines:
            return
        room = self.contentsRect().marginsRemoved(self._row.contentsMargins())
        for share in _STORY_SHARES:
            width = int(room.width() * share)
            if self.form.fits(QSize(room.width() - width - self._row.spacing(), room.height())):
                self.so_far.setFixedWidth(width)
                self.so_far.show()
                return
        self.so_far.hide()

    def _refresh(self) -> None:
        self.so_far.show_lines(self._session.unfinished_lines)
        prompt = self._session.prompt
        # An edit in mid-roll leaves what has been typed.
        if prompt == self._prompt:
            self._share_the_width()
            return
        if self.form is not None:
            self.form.hide()
            self.form.deleteLater()
        self._prompt, self.form = prompt, None
        if prompt is not None:
            own = self._own.form_for(prompt) if self._own else None
            self.form = own or (
                RollForm(prompt, self._session)
                if isinstance(prompt, Roll)
                else ChoiceForm(prompt, self._session)
            )
            if not self._answering:
                self.form.put_back(kept_for(self._session, prompt))
            self.form.typed.connect(self._keep_typed)
            self.form.answered.connect(self._answer)
            self.form.cancelled.connect(self._session.cancel)
            self._row.addWidget(self.form, 1)
            self.form.show()
            self._share_the_width()
        self._keep_typed()
        self.asked.emit()

    def _keep_typed(self) -> None:
        keep(self._session, self._prompt, self.form.entries() if self.form else {})

    def _take_back_face(self) -> bool:
        return self.form is not None and self.form.take_back()

    def _answer(self, answer: str | list[int] | tuple[int, ...]) -> None:
        # The next roll may have the same title, and must not start with this one's faces.
        self._answering = True
        self._session.answer(answer if isinstance(answer, str) else tuple(answer))
        self._answering = False
