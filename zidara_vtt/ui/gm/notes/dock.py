"""The Notes tab: the campaign's notes and this scene's, and the one that is open."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QListView, QMenu, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from zidara_vtt.model.actions.notes import AddNote, EditNote
from zidara_vtt.model.naming import unused
from zidara_vtt.render import theme
from zidara_vtt.render.pins import signed
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.gm.board.drops import accept_as_copy, dropped_picture_file
from zidara_vtt.ui.gm.notes.pinning import Pinning
from zidara_vtt.ui.gm.notes.reader import NoteReader
from zidara_vtt.ui.gm.notes.rows import ROW_HEIGHT, NoteRow, home_of, spoken
from zidara_vtt.ui.gm.notes.writing import Writing
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.records import RecordListModel
from zidara_vtt.views.screens import NoteView

EMPTY = (
    "Keep notes for the whole campaign, or pin them to the map. Drop a picture here to hand it out. "
    "All of it is secret until you show it."
)
_MOST_ROWS = 7


class NotesDock(QWidget):
    opened = Signal()
    """A note was asked for, so this tab should come to the front."""
    picture_wanted = Signal(int, list)
    """For this note, or for a new handout if it is 0. Then the file, if one was dropped."""

    def __init__(self, session: Session, canvas: CanvasWidget) -> None:
        super().__init__()
        self._session = session
        self._refreshing = False
        self.writing = Writing(session, self)
        self.pinning = Pinning(session, canvas)
        self.reader = NoteReader(session)
        self.notes: RecordListModel[NoteView] = RecordListModel(spoken, parent=self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Notes")
        self.list.setModel(self.notes)
        self.rows = NoteRow(self.list)
        self.list.setItemDelegate(self.rows)
        self.new_button = _button("Note", "plus", self.add, "A new note")
        self.handout_button = _button("Handout…", "image", self.add_handout, "A picture")
        self.edit_button = _button("Edit", "pencil", self._toggle_editing, "Write in Markdown", checked=False)
        self.pin_button = _button("Pin", "map-pin", self._toggle_pinning, "Pin it to the map", checked=False)
        self.show_button = _button("Show", "monitor", self._toggle_showing, "Show to players", checked=False)
        self.more_button = _button("", "ellipsis", self._pop_menu, "More for this note")
        self.status = label(role="muted")
        self._empty = label(EMPTY, "muted")
        self._body = QStackedWidget()
        self._detail = QWidget()
        self._lay_out()
        self.setAcceptDrops(True)
        self.reader.setAcceptDrops(False)
        self.list.selectionModel().currentChanged.connect(self._chosen)
        self.list.doubleClicked.connect(lambda: self.set_editing(True))
        self.reader.double_clicked.connect(lambda: self.set_editing(True))
        self.writing.name.returnPressed.connect(self._named)
        self.pinning.changed.connect(self._refresh)
        session.changed.connect(self._refresh)
        session.picked.connect(self.open)
        self._refresh()

    def _lay_out(self) -> None:
        self._empty.setWordWrap(True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setMargin(20)
        self._body.addWidget(self.reader)
        self._body.addWidget(self.writing.text)
        detail = QVBoxLayout(self._detail)
        detail.setContentsMargins(0, 4, 0, 0)
        detail.addWidget(self.writing.name)
        detail.addLayout(_row([self.edit_button, self.pin_button, self.show_button], [self.more_button]))
        detail.addWidget(self.status)
        detail.addWidget(self._body, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 12, 4)
        column.addLayout(_row([label("NOTES", "heading")], [self.new_button, self.handout_button]))
        column.addWidget(self.list)
        column.addWidget(self._empty, 1)
        column.addWidget(self._detail, 1)

    @property
    def note(self) -> NoteView | None:
        return self.writing.note

    @property
    def is_editing(self) -> bool:
        return self._body.currentWidget() is self.writing.text

    def open(self, note: int) -> None:
        """An id that isn't a note at hand does nothing."""
        if self.notes.index_of(note).isValid():
            self._turn_to(note)
            self.opened.emit()

    def add(self, name: str = "New note", picture: str = "") -> None:
        before = {note.id for note in self._session.gm.notes}
        name = unused(name, (note.name for note in self._session.gm.notes))
        if self._session.edit(AddNote(name=name, picture=picture)):
            self.open(max({note.id for note in self._session.gm.notes} - before))
            if not picture:
                self.set_editing(True)
                self.writing.name.setFocus()
                self.writing.name.selectAll()

    def add_handout(self) -> None:
        self.picture_wanted.emit(0, [])

    def set_editing(self, editing: bool) -> None:
        if editing or self.writing.finish():
            self._body.setCurrentWidget(self.writing.text if editing else self.reader)
        if editing:
            self.writing.text.moveCursor(QTextCursor.MoveOperation.End)
            self.writing.text.setFocus()
        self._refresh()

    def _turn_to(self, wanted: int) -> None:
        if (self.note is None or self.note.id != wanted) and self.writing.finish():
            self.pinning.cancel()
            self._body.setCurrentWidget(self.reader)
            self.writing.show_note(next((note for note in self.notes.records() if note.id == wanted), None))
        self._refresh()

    def _chosen(self, index: QModelIndex) -> None:
        if index.isValid() and not self._refreshing:
            self._turn_to(self.notes.record(index.row()).id)

    def _named(self) -> None:
        if self.is_editing:
            self.writing.text.setFocus()
        elif self.writing.finish():
            self.list.setFocus()

    def _change(self, **fields: Any) -> bool:
        return self.note is not None and self._session.edit(EditNote(note=self.note.id, **fields))

    def _toggle_editing(self) -> None:
        self.set_editing(not self.is_editing)

    def _toggle_pinning(self) -> None:
        if self.pinning.note:
            self.pinning.cancel()
        elif self.note:
            self.pinning.start(self.note.id)

    def _toggle_showing(self) -> None:
        if self.note and self.writing.store():
            if self.writing.name.hasFocus() or self.writing.text.hasFocus():
                # Or Ctrl+Z would undo some typing, and leave the note on the shared screen.
                self.list.setFocus()
            self._session.show(0 if self._session.showing.record == self.note.id else self.note.id)
        self._refresh()

    def _delete(self, name: str) -> None:
        if self._change(remove=True):
            self._session.noticed.emit(f"Deleted the note {name}. Undo brings it back.")

    def _pop_menu(self) -> None:
        if (note := self.note) is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        secrecy = "Let the players know of it" if note.secret else "Make it secret again"
        menu.addAction(secrecy, lambda: self._change(shown=note.secret))
        if note.pinned or not note.of_scene:
            here = "Unpin it" if note.pinned else "Keep it with this scene"
            menu.addAction(here, lambda: self._change(in_scene=True))
        if note.of_scene:
            menu.addAction("Keep it for the whole campaign", lambda: self._change(unpin=True))
        picture = "Change its picture…" if note.picture else "Add a picture…"
        menu.addAction(picture, lambda: self.picture_wanted.emit(note.id, []))
        if note.picture:
            menu.addAction("Remove its picture", lambda: self._change(picture=""))
        menu.addSeparator()
        menu.addAction(theme.icon("trash-2"), "Delete", lambda: self._delete(note.name))
        menu.popup(self.more_button.mapToGlobal(self.more_button.rect().bottomLeft()))

    def _refresh(self) -> None:
        notes, before = self._session.gm.notes, self.note
        note = next((each for each in notes if before and each.id == before.id), None)
        if note is None:
            note = next(iter(notes), None)
            self._body.setCurrentWidget(self.reader)
        pins = signed(self._session.gm.canvas.pins)
        self.rows.letters = {pin.id: sign for pin, sign in pins if sign.isalpha()}
        self.list.viewport().update()
        self._refreshing = True
        self.notes.set_records(notes)
        self.list.setCurrentIndex(self.notes.index_of(note and note.id))
        self._refreshing = False
        self.writing.show_note(note)
        self.list.setFixedHeight(min(len(notes), _MOST_ROWS) * ROW_HEIGHT + 2)
        self._empty.setVisible(note is None)
        for part in (self.list, self._detail):
            part.setVisible(note is not None)
        if note is not None:
            self._show_detail(note)

    def _show_detail(self, note: NoteView) -> None:
        up = self._session.showing.record == note.id
        self.edit_button.setChecked(self.is_editing)
        self.edit_button.setText("Done" if self.is_editing else "Edit")
        self.pin_button.setChecked(bool(self.pinning.note))
        self.pin_button.setText("Move" if note.pinned else "Pin")
        self.show_button.setChecked(up)
        self.show_button.setText("Take off" if up else "Show")
        secrecy = "On the shared screen" if up else "Secret" if note.secret else "Known to the players"
        self.status.setText(f"{secrecy} · {home_of(note)}")
        if not self.is_editing:
            self.reader.show_note(note)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Anywhere else in the window, a dropped picture is a map."""
        if dropped_picture_file(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_picture_file(event.mimeData()):
            accept_as_copy(event)
            self.picture_wanted.emit(0, [path])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.is_editing:
            self.set_editing(False)
        elif event.key() == Qt.Key.Key_Delete and self.list.hasFocus() and self.note:
            self._delete(self.note.name)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.list.hasFocus():
            self.set_editing(True)
        else:
            event.ignore()


def _button(
    text: str, icon: str, run: Callable[[], object], tip: str, checked: bool | None = None
) -> QPushButton:
    button = chip(text, run, checked=checked, tip=tip)
    button.setIcon(theme.icon(icon))
    button.setAccessibleName(tip)
    return button


def _row(left: list[QWidget], right: list[QWidget]) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(4)
    for widget in (*left, *right):
        row.addWidget(widget)
    row.insertStretch(len(left))
    return row
