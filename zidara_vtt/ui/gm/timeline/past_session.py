"""A session over the past, so that a game's own docks can show it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject

from zidara_vtt.model.actions.base import Action
from zidara_vtt.timeline.past import READ_ONLY, Past
from zidara_vtt.ui.session import Session


class PastSession(Session):
    """It has no players' view, doesn't follow the file, and refuses all that would change anything."""

    def __init__(self, past: Past, scene: int, parent: QObject) -> None:
        QObject.__init__(self, parent)
        self.table = past
        self.scene = scene
        self.selection = ()
        self.write_failed = False
        self.player = None
        self._project()

    def turn(self, past: Past, scene: int) -> None:
        """Show the moment that `past` is at."""
        self.table, self.scene = past, scene
        self._refresh()

    def set_setting(self, key: str, value: Any) -> bool:
        return self._refuse()

    def show(self, record_id: int) -> bool:
        return self._refuse()

    def _attempt(
        self, step: Callable[[], object], action: Action | None = None, *, writes: bool = True
    ) -> bool:
        return self._refuse()

    def _refuse(self) -> bool:
        self.refused.emit(READ_ONLY, None)
        # So that a field that was typed in shows its old value again.
        self.changed.emit()
        return False

    def _project(self) -> None:
        self.selection = tuple(token for token in self.selection if self.table.state.lookup(token))
        self.gm = self.table.gm_view(self.scene, self.selection[0] if len(self.selection) == 1 else 0)
