"""What all the parts of the window share: the game's view, and what the GM has picked."""

from typing import Any, cast

from PySide6.QtCore import Signal

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.avatar.actions.exchanges import StartExchange
from zidara_vtt.rules.avatar.actions.sheets import EditCharacter, EditNpc
from zidara_vtt.rules.avatar.gm_views import GmTable, SheetView
from zidara_vtt.rules.avatar.play.table import is_foe
from zidara_vtt.rules.avatar.records import Actor, Character, Npc
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.session import Session


def table_of(session: Session) -> GmTable:
    return cast(GmTable, session.gm.game)


def everyone(session: Session) -> dict[int, SheetView]:
    table = table_of(session)
    return {view.id: view for view in (*table.characters, *table.npcs)}


def is_here(view: SheetView) -> bool:
    """Whether they could take part in something."""
    present = isinstance(view.sheet, Npc) or view.sheet.present
    return present and view.standing not in ("taken out", "lost balance")


def edit(who: Actor, **fields: Any) -> Action:
    return (EditCharacter if isinstance(who, Character) else EditNpc)(who=who.id, **fields)


class Picks(CardPicks):
    """Besides what is clicked, it keeps who is to take part in the next exchange."""

    lineup_changed = Signal()
    make_move = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._joins: dict[int, bool] = {}
        self._rivals: dict[int, bool] = {}

    def joins(self, view: SheetView) -> bool:
        return is_here(view) and self._joins.get(
            view.id, not view.sheet.hidden and view.standing != "escaped"
        )

    def is_rival(self, view: SheetView) -> bool:
        return self._rivals.get(view.id, view.id in table_of(self._session).rivals)

    def has_two_sides(self) -> bool:
        taking_part = filter(self.joins, everyone(self._session).values())
        return len({(is_foe(view.sheet), self.is_rival(view)) for view in taking_part}) > 1

    def can_go_on(self) -> bool:
        """Whether there is a fight to go on with, or to start."""
        return bool(table_of(self._session).exchanges) or self.has_two_sides()

    def switch_joining(self, view: SheetView) -> None:
        self._joins[view.id] = not self.joins(view)
        self.lineup_changed.emit()

    def switch_rival(self, view: SheetView) -> None:
        self._rivals[view.id] = not self.is_rival(view)
        self.lineup_changed.emit()

    def forget_lineup(self) -> None:
        self._joins, self._rivals = {}, {}
        self.lineup_changed.emit()

    def start_exchange(self) -> None:
        cast_now = everyone(self._session).values()
        combatants = tuple(view.id for view in cast_now if self.joins(view))
        rivals = tuple(view.id for view in cast_now if self.is_rival(view))
        self._session.submit(StartExchange(combatants=combatants, rivals=rivals))
