"""The tool that asks where the crew comes onto a map. It is not on the rail."""

from functools import cached_property

from PySide6.QtWidgets import QHBoxLayout, QWidget

from zidara_vtt.model.actions.arrivals import PlaceCrew, awaited
from zidara_vtt.model.fog_sight import fog_over, sees
from zidara_vtt.model.records import Figure
from zidara_vtt.model.scene import Token
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.tool import Tool
from zidara_vtt.ui.widgets.chips import label


class EntranceTool(Tool):
    title = "Entrance"

    _pressed = False

    @property
    def hint(self) -> str:
        return "One click puts all the players' characters there. Esc leaves them off the map."

    @cached_property
    def options(self) -> QWidget:
        strip = QWidget(self.bench.canvas.parentWidget())
        row = QHBoxLayout(strip)
        row.setContentsMargins(6, 3, 4, 3)
        row.addWidget(label("Click where they enter", "title"))
        row.addWidget(label("Nothing is uncovered until you do.", "muted"), 1)
        return strip

    def awaited(self) -> list[Figure]:
        session = self.bench.session
        return (
            [] if self.bench.view.boxes else awaited(session.table.shown, session.table.system, session.scene)
        )

    def is_due(self) -> bool:
        """The map is in play under fog, and the players have nobody on it to see by."""
        state, view = self.bench.session.table.shown, self.bench.view
        fog = fog_over(state, view.scene)
        if not (fog and (view.opened_from or (fog.sight and self.bench.session.on_show))):
            return False
        tokens = (
            token
            for token in state.all(Token, view.scene)
            if token.owner or (token.sees and not view.opened_from)
        )
        return not any(sees(state, token) for token in tokens) and bool(self.awaited())

    def press(self, pointer: Pointer) -> None:
        self._pressed = True

    def double_click(self, pointer: Pointer) -> None:
        """Its first half was meant for whatever opened the map."""

    def release(self, pointer: Pointer) -> None:
        if self.cancel() and self.bench.is_in_view(pointer):
            self.bench.session.submit(PlaceCrew(at=self.bench.place(pointer.at)))

    def cancel(self) -> bool:
        pressed, self._pressed = self._pressed, False
        return pressed
