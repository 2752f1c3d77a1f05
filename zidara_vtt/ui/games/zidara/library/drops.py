"""Where the library's cards can be dropped: on the map, and on the cards of the other docks."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QTabBar, QWidget

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.actions.base import Action
from zidara_vtt.ui.games.zidara.library.cards import LIBRARY_MIME
from zidara_vtt.ui.games.zidara.tray.templates import within
from zidara_vtt.ui.gm.board.board import Board
from zidara_vtt.ui.gm.board.drops import accept_as_copy
from zidara_vtt.ui.gm.game import AimTarget
from zidara_vtt.ui.session import Session


class Landing(NamedTuple):
    """The figure and the box under the pointer, or 0; and the cell, if it is over the map."""

    figure: int = 0
    box: int = 0
    cell: Cell | None = None


class Drops(QObject):
    """`action_for` says what dropping an offer there would do, or None."""

    def __init__(
        self, parent: QObject, session: Session, action_for: Callable[[str, Landing], Action | None]
    ) -> None:
        super().__init__(parent)
        self._session, self._action_for = session, action_for

    def watch(self, window: QWidget) -> None:
        for widget in window.findChildren(QWidget):
            if isinstance(widget, Board) or hasattr(widget, "record_at"):
                widget.setAcceptDrops(True)
                widget.installEventFilter(self)
            elif isinstance(widget, QTabBar):
                # So that a card can be carried to another dock's.
                widget.setAcceptDrops(True)
                widget.setChangeCurrentOnDrag(True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (
            isinstance(event, QDropEvent)
            and isinstance(watched, QWidget)
            and event.mimeData().hasFormat(LIBRARY_MIME)
        ):
            return False
        key = bytes(event.mimeData().data(LIBRARY_MIME).data()).decode(errors="replace")
        action = self._action_for(
            key, self._landing(watched, watched.mapToGlobal(event.position().toPoint()))
        )
        # A drag that is refused as it enters sends no more moves.
        if action is None and event.type() != QEvent.Type.DragEnter:
            event.ignore()
            return True
        accept_as_copy(event)
        if action and event.type() == QEvent.Type.Drop:
            self._session.submit(action)
        return True

    def _landing(self, widget: QWidget, screen_point: QPoint) -> Landing:
        if not isinstance(widget, Board):
            return Landing(widget.record_at(screen_point) if isinstance(widget, AimTarget) else 0)
        view, canvas = self._session.gm.canvas, widget.canvas
        at = canvas.to_cells(QPointF(canvas.viewport().mapFromGlobal(screen_point)))
        owners = [token.owner for token in view.tokens if within(at, token.at, (token.size, token.size))]
        boxes = [box.id for box in view.boxes if within(at, box.at, box.size)]
        return Landing(owners[-1] if owners else 0, boxes[-1] if boxes else 0, widget.bench.cell(at))
