"""What the tray offers while nobody is acting: who may, or else how to set a conflict up."""

from collections.abc import Callable
from functools import partial

from zidara_vtt.model.naming import listing
from zidara_vtt.rules.dune.actions.assets import KeepAsset
from zidara_vtt.rules.dune.actions.conflict import EndConflict, KeepInitiative, NextRound, StartConflict
from zidara_vtt.rules.dune.gm_views import CharacterView, GmTable
from zidara_vtt.rules.dune.terms import KINDS, USUAL_COST
from zidara_vtt.ui.desk.tray import TrayPage, keyed, pill
from zidara_vtt.ui.games.dune.common import able, names_of, ready
from zidara_vtt.ui.games.dune.docks.menus import layout_for, ways_to_keep
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label

_NOBODY = "Add the characters: + below for the players', and N for the others."
_SHORT_NAME = 8


class IdlePage(TrayPage[GmTable]):
    def __init__(self, session: Session, start: Callable[[int], object]) -> None:
        super().__init__(session, 3)
        self._start = start

    def build(self) -> None:
        table, submit = self.table, self.session.submit
        people = ready(table)
        self._say_in(0, "Who acts?" if people else "Nobody is left to act." if table.characters else _NOBODY)
        for view in people:
            words = view.sheet.name + " (hidden)" * view.sheet.hidden
            words += f" ({view.status})" * (view.status not in ("", "to act"))
            self.put(0, pill(f"who:{view.id}", words, partial(self._start, view.id)))
        if (keeping := table.keeping) and not keeping.objection:
            name = names_of(table)[keeping.who]
            self._say_in(1, f"{name} may Keep the Initiative, for {keeping.cost or 'nothing'}:")
            for pay, words in ways_to_keep(table, keeping).items():
                self.put(1, pill(f"keep:{pay}", words, partial(submit, KeepInitiative(pay=pay))))
        self._last_row()
        self._next_step()

    def _last_row(self) -> None:
        table, submit = self.table, self.session.submit
        if not table.zones:
            self._say_in(2, "Lay out the zones for")
            for kind in KINDS:
                self.put(2, pill(f"layout:{kind}", kind.title(), partial(submit, layout_for(table, kind))))
        fleeting = [v for v in table.assets if v.asset.temporary and v.asset.owner and v.side == "players"]
        if fleeting and table.pools.momentum + table.pools.spare >= USUAL_COST:
            self._say_in(2, f"Make permanent, for {USUAL_COST} Momentum:")
            for view in fleeting:
                self.put(
                    2, pill(f"keep:{view.id}", view.asset.name, partial(submit, KeepAsset(asset=view.id)))
                )
        elif table.zones and (outside := [v.sheet.name for v in ready(table) if _is_left_out(table, v)]):
            self._say_in(2, f"Drag a card to a zone to bring in {shorten(listing(outside), 60)}.")
        elif table.zones and ready(table):
            self._say_in(2, "Drag a piece to move it. To attack, click a piece and then an enemy.")

    def _next_step(self) -> None:
        table, submit = self.table, self.session.submit
        opposed = len({view.sheet.side for view in able(table) if view.status != "watching"}) > 1
        if not table.turn.round:
            if opposed:
                self.say("Until a conflict starts, nobody waits for a turn.")
                self.offer("Start conflict", partial(submit, StartConflict()))
        elif not opposed and any(view.standing.defeated for view in table.characters):
            self.say("One side has nobody left standing.")
            self.offer("End conflict", partial(submit, EndConflict()))
        elif people := ready(table):
            name = people[0].sheet.name
            self.say(table.turn.waiting_for)
            self.offer(name + " acts" * (len(name) <= _SHORT_NAME), partial(self._start, people[0].id))
        else:
            self.offer("Next round", partial(submit, NextRound()))

    def _say_in(self, row: int, words: str) -> None:
        said = label(words, "muted")
        said.setMinimumHeight(28)
        self.put(row, keyed(said, f"words:{row}"))


def _is_left_out(table: GmTable, who: CharacterView) -> bool:
    """A duel has onlookers, and someone in hiding may be nowhere yet."""
    return not (who.zone or who.sheet.hidden or table.turn.kind == "duel")
