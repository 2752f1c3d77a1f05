"""Where Enter, Esc and the single keys go when nothing in the window has used them."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from zidara_vtt.ui.gm.workspace import Workspace

_FIELDS = (QLineEdit, QAbstractSpinBox, QComboBox, QPlainTextEdit, QTextEdit)
_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class KeyRouter(QObject):
    """`workspace` gives the one in sight, if any. `escaped` is told of every Esc that gets this far."""

    def __init__(
        self, window: QWidget, workspace: Callable[[], Workspace | None], escaped: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._escaped = escaped
        self._pressed_in: QWidget | None = None
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.modifiers() & _MODIFIERS:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # A field lets its Enter travel on, and by then may have closed and passed the focus to the map.
            self._pressed_in = self._window.focusWidget()
            if not self._for_prompt(event):
                return False
        elif event.type() != QEvent.Type.KeyPress or not self._press(event):
            return False
        event.accept()
        return True

    def _for_prompt(self, event: QKeyEvent) -> bool:
        """A click on the map in mid-roll doesn't stop the faces from being typed."""
        workspace = self._workspace()
        if workspace is None or workspace.timeline.view:
            return False
        return event.text().isdecimal() and workspace.prompt_tray.form is not None

    def _press(self, event: QKeyEvent) -> bool:
        origin, self._pressed_in = self._pressed_in or self._window.focusWidget(), None
        workspace = self._workspace()
        if workspace and workspace.prompt_tray.form and self._for_prompt(event):
            workspace.prompt_tray.form.type_in(event.text())
        elif event.isAutoRepeat():
            # A held key would run through every prompt.
            return False
        elif event.key() == Qt.Key.Key_Escape:
            self._escaped()
            if workspace and workspace.timeline.view:
                workspace.timeline.close()
            elif workspace:
                _escape(workspace, origin)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            _enter(None if workspace and workspace.timeline.view else workspace, origin)
        else:
            typing = isinstance(origin, _FIELDS)
            return workspace is not None and not typing and workspace.run_key(event)
        return True


def _enter(workspace: Workspace | None, origin: QWidget | None) -> None:
    form = workspace.prompt_tray.form if workspace else None
    if isinstance(origin, QAbstractButton):
        origin.click()
    elif isinstance(origin, _FIELDS) and not (form and origin is form.field):
        return
    elif form:
        form.confirm()
    elif workspace:
        workspace.desk.confirm()


def _escape(workspace: Workspace, origin: QWidget | None) -> None:
    session, form = workspace.session, workspace.prompt_tray.form
    # With no gesture to drop, the board clears the selection, and that is not worth an Esc of its own.
    selected = bool(session.selection)
    in_prompt = form is not None and origin is not None and form.isAncestorOf(origin)
    if not in_prompt and workspace.board.cancel() and bool(session.selection) >= selected:
        return
    if form is None:
        workspace.desk.dismiss()
        session.select(())
    elif in_prompt or not isinstance(origin, _FIELDS):
        session.undo()
    workspace.take_focus()
