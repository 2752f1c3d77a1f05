"""A note's name and text as they are typed, and their way into the campaign."""

import re

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from zidara_vtt.model.actions.notes import EditNote
from zidara_vtt.ui.session import Session
from zidara_vtt.views.screens import NoteView

_PAUSE_MS = 800
_LONGEST_NAME = 200
_UNSTORED = (
    "Your last edit to the note can't be stored. Its text is on the clipboard: paste it somewhere safe, "
    "and then close again."
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")


class Writing(QObject):
    """Stores at each pause, on leaving a field, and before anything else is done. One sitting is one undo."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.name = QLineEdit(maxLength=_LONGEST_NAME)
        self.name.setProperty("role", "title")
        self.name.setAccessibleName("Name of the note")
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("Text of the note, in Markdown")
        self.text.setPlaceholderText("Markdown: # heading, **bold**, *italic*, - list, > read aloud")
        self.note: NoteView | None = None
        self._session = session
        self._unstored = self._busy = False
        self._step = 0
        self._warned_of: str | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.store)
        self.name.textEdited.connect(self._typed)
        self.text.textChanged.connect(self._typed)
        session.acting.connect(self.store)
        for field in (self.name, self.text):
            field.installEventFilter(self)

    def show_note(self, note: NoteView | None) -> None:
        """What is typed and not yet stored is never overwritten, unless its note has gone."""
        before, self.note = self.note, note
        same = before is not None and note is not None and before.id == note.id
        if same and (self._unstored or self._busy):
            return
        self._busy, self._unstored = True, False
        name, text = (note.name, note.text) if note else ("", "")
        if not same or self._typed_name() != name:
            self.name.setText(name)
            self.name.setCursorPosition(0)
        if not same or self._typed_text() != text:
            self.text.setPlainText(text)
            self._step = 0
        self._busy = False

    def store(self) -> bool:
        """False if the campaign wouldn't take it. It then stays in the fields, to be tried again."""
        self._pause.stop()
        if self._busy or not self._unstored or self.note is None:
            return True
        name, text = self._typed_name(), self._typed_text()
        if (name, text) != (self.note.name, self.note.text):
            self._busy = True
            try:
                if not self._session.edit(EditNote(note=self.note.id, name=name, text=text), self._step):
                    self._step = 0
                    return False
            finally:
                self._busy = False
            self._step = self._session.table.history.head
        self._unstored = False
        return True

    def finish(self) -> bool:
        """Store, and let whatever is typed next be a step of undo of its own."""
        stored = self.store()
        self._step = 0
        return stored

    def may_close(self) -> bool:
        """Once, and with a warning, it is False if what is typed can't be stored."""
        # Twice, because a campaign that was changed elsewhere is read again at the first try.
        if self.store() or self.store() or self._warned_of == self._typed_text():
            return True
        self._warned_of = self._typed_text()
        QApplication.clipboard().setText(self._warned_of)
        self._session.refused.emit(_UNSTORED, None)
        return False

    def _typed_name(self) -> str:
        typed = " ".join(_CONTROL.sub(" ", self.name.text()).split())
        return typed or (self.note.name if self.note else "")

    def _typed_text(self) -> str:
        # The raw text, because the plain one turns a no-break space into a space.
        raw = self.text.document().toRawText()
        return _CONTROL.sub("", raw.replace("\u2029", "\n").replace("\u2028", "\n"))

    def _typed(self) -> None:
        if not self._busy:
            self._unstored = True
            self._pause.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self.store() and not self.name.text().strip():
            self.name.setText(self._typed_name())
        return False
