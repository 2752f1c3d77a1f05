"""An undone roll comes back to the tray as it was built, so that a mistyped face costs only the faces."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.fields import Ref
from zidara_vtt.ui.session import Session

A = TypeVar("A", bound=Action)
Rebuild = Callable[[], object]


class Retakes(QObject):
    """`way_back` gives what would put a finished action in the tray again, if the tray builds such things.
    Make this after the tray has connected to the session, so that it has the last word on a change."""

    def __init__(
        self,
        tray: QObject,
        session: Session,
        way_back: Callable[[Action], Rebuild | None],
        dismiss: Callable[[], object],
    ) -> None:
        super().__init__(tray)
        self._session, self._way_back, self._dismiss = session, way_back, dismiss
        self._ways: dict[int, tuple[Ref | None, Rebuild]] = {}
        self._head = session.table.history.head
        self._held = 0
        session.landed.connect(self._landed)
        session.changed.connect(self._changed)

    def _landed(self, action: Action) -> None:
        if rebuild := self._way_back(action):
            self._ways[self._head], self._held = (action.scene, rebuild), 0

    def _changed(self) -> None:
        history = self._session.table.history
        left, self._head = self._head, history.head
        if self._head == left:
            return
        # Redone, or undone further. An edit leaves it: the mistake may have been on a sheet.
        if self._held and (self._head == self._held or self._head < left):
            self._held = 0
            self._dismiss()
        if left in self._ways and (ahead := history.next()) and ahead.id == left:
            scene, rebuild = self._ways[left]
            if scene == self._session.scene:
                self._held = left
                rebuild()
                if self._session.real_dice:
                    self._session.noticed.emit(
                        "The roll is back in the tray. Press Enter, then type its faces."
                    )


def afresh(action: A) -> A:
    """Without what was added as it was submitted."""
    return replace(action, scene=None, overrule=False)
