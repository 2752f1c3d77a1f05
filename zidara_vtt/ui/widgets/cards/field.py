"""The line in which a part of a card is typed."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit, QWidget
from shiboken6 import isValid

from zidara_vtt.ui.widgets.cards.acts import Type

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_AWAY_FOR_NOW = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class EntryLine(QLineEdit):
    """Keeps Enter and Esc from the window's shortcuts, and completes inline. Where something is typed
    after a one-word completion, `space_accepts` it."""

    def __init__(self, parent: QWidget, name: str, completions: Sequence[str] = ()) -> None:
        super().__init__(parent)
        self.space_accepts = False
        self.setAccessibleName(name)
        if completions:
            completer = QCompleter(list(completions), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            self.setCompleter(completer)

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in (*ENTER, Qt.Key.Key_Escape):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            # Left to itself, the line would spend this Enter on accepting a completion.
            event.ignore()
            return
        offered = self.selectionStart() > 0 and self.selectedText().isalpha()
        if self.space_accepts and offered and event.key() == Qt.Key.Key_Space:
            self.end(False)
        super().keyPressEvent(event)

    def entry(self) -> str:
        return self.text().replace("\t", " ").strip()


class InlineField(EntryLine):
    """Enter or leaving takes what was typed, and Esc drops it. It stays open if `take` refuses at Enter."""

    closed = Signal()

    def __init__(self, parent: QWidget, act: Type, take: Callable[[str], bool]) -> None:
        super().__init__(parent, act.hint, act.completions)
        self.act = act
        self.done = False
        self._take = take
        self._before = QApplication.focusWidget()
        self.setPlaceholderText(act.hint)
        self.setText(act.text)
        self.selectAll()

    def finish(self) -> None:
        if not self.done:
            self.drop()
            self._submit()

    def drop(self) -> None:
        if self.done:
            return
        self.done = True
        if self.hasFocus():
            if self._before is not None and isValid(self._before) and self._before.isVisible():
                self._before.setFocus()
            else:
                self.clearFocus()
        self.hide()
        self.deleteLater()
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.drop()
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self._submit():
            if self.act.again and self.entry():
                self.clear()
            else:
                self.drop()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _AWAY_FOR_NOW:
            self.finish()

    def _submit(self) -> bool:
        return self.entry() == self.act.text or self._take(self.entry())
