"""The page for the eight basic moves and the five balance moves."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from zidara_vtt.rules.avatar.actions.moves import LoseBalance, Move
from zidara_vtt.rules.avatar.gm_views import MoveView, SheetView
from zidara_vtt.rules.avatar.odds import Modifier
from zidara_vtt.rules.avatar.play import rolling
from zidara_vtt.rules.avatar.records import Character, Npc
from zidara_vtt.rules.avatar.terms import MoveName, signed
from zidara_vtt.ui.desk.tray import menu_pill, pill
from zidara_vtt.ui.games.avatar.common import edit, everyone, is_here
from zidara_vtt.ui.games.avatar.tray.rolls import HOW_TO_AIM, RollPage, principle_score
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.menus import entry

_SHORT: dict[MoveName, str] = {"push": "Push luck", "rely": "Rely", "call_out": "Call out"}


class MovesPage(RollPage[Move]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, Move(who=0, move="assess"))

    def begin(self, who: int) -> None:
        self.roll = Move(who=who, move="assess")

    @property
    def picked(self) -> MoveView | None:
        return next((m for m in self.view.moves if m.key == self.roll.move), None) if self.view else None

    def targets(self, move: MoveView) -> list[SheetView]:
        """The likeliest first."""
        others = [v for v in everyone(self.session).values() if v.id != self.roll.who and is_here(v)]
        fitting = [v for v in others if move.target == "anyone" or (move.target and isinstance(v.sheet, Npc))]
        engaged = self.view.engaged if self.view and move.key != "guide" else ()
        return sorted(fitting, key=lambda view: (view.sheet.hidden, view.id not in engaged))

    def aim(self, other: int) -> bool:
        """Whether the move could take them as its target."""
        if (move := self.picked) is None or other not in [view.id for view in self.targets(move)]:
            return False
        self.change(target=other, principle=None if move.key == "call_out" else self.roll.principle)
        return True

    def build(self) -> None:
        view, move = self.view, self.picked
        if view is None or move is None or not isinstance(who := view.sheet, Character):
            return
        other = next((each.sheet for each in self.targets(move) if each.id == self.roll.target), None)
        self.put(0, menu_pill("who", who.name, self._fill_who, role="title"))
        if not who.present:
            self.offer_to_bring_in(edit(who, present=True))
            return
        for each in view.moves:
            text = _SHORT.get(each.key, each.key.capitalize()) + (
                f" {signed(each.total)}" if each.stat else ""
            )
            tip = "\n".join((each.title, *(f"{name} {signed(amount)}" for name, amount in each.modifiers)))
            button = self.option(
                f"move:{each.key}", text, partial(self._pick, each), on=each is move, tip=tip
            )
            # On a laptop the first row has room for six.
            self.put(0 if each.stat and each.key != "trick" else 1, button)
        if move.stat:
            self.put(1, self.live_up(who))
        tip = "A companion marks 1 fatigue for +1. It is also offered after the dice, when it would matter."
        self.put(1, menu_pill("help", "Help", self._fill_help, on=bool(self.roll.helpers), tip=tip))
        lose = partial(self.session.submit, LoseBalance(who=who.id))
        self.put(
            1,
            pill("lose", "Lose balance", lose, tip="Shifting past the end of the track does this by itself"),
        )
        if move.target:
            text, fill = f"At {other.name}" if other else "At whom?", partial(self._fill_targets, move)
            self.put(2, menu_pill("target", text, fill, on=bool(other), role="line", tip=HOW_TO_AIM))
        fixed = [self.basis(who, move.stat)] if move.stat else self._principle(who, other)
        fixed += rolling.penalties(self.session.table.state, who, move.key)
        names = {key: view.sheet.name for key, view in everyone(self.session).items()}
        fixed += [(f"{names.get(int(key), '')}'s help", 1) for key in self.roll.helpers]
        self.put_modifiers(2, who, fixed, [other.id] if other else [])

    def _principle(self, who: Character, other: Character | Npc | None) -> list[Modifier]:
        """The one at stake in a balance move, with a pill for each where there are two."""
        whose = other if self.roll.move == "call_out" else who
        if not isinstance(whose, Character):
            return [(whose.principle or "Their principle", whose.balance)] if whose else []
        if self.roll.principle not in whose.principles:
            self.roll = replace(self.roll, principle=whose.principles[whose.balance < whose.center])
        for name in whose.principles:
            run, on = partial(self.change, principle=name), name == self.roll.principle
            self.put(
                2, pill(f"principle:{name}", name, run, on=on, role="line", tip="The principle at stake")
            )
        return [] if self.roll.move == "resist" else [principle_score(whose, str(self.roll.principle))]

    def _pick(self, move: MoveView) -> None:
        """A lone likely target is taken for granted."""
        targets = [view.id for view in self.targets(move) if not view.sheet.hidden]
        kept = self.roll.target if self.roll.target in targets else None
        only = targets[0] if len(targets) == 1 or (targets and move.key == "call_out") else None
        self.change(move=move.key, principle=None, target=kept or only, leave_out=())

    def _fill_who(self, menu: QMenu) -> None:
        for view in self.table.characters:
            run = partial(self.change, who=view.id, principle=None, target=None, leave_out=(), helpers=())
            entry(menu, view.sheet.name, run, on=view.id == self.roll.who)

    def _fill_targets(self, move: MoveView, menu: QMenu) -> None:
        for view in self.targets(move):
            entry(menu, view.sheet.name, partial(self.aim, view.id), on=view.id == self.roll.target)
        entry(menu, "Nobody named", partial(self.change, target=None), on=self.roll.target is None)

    def _fill_help(self, menu: QMenu) -> None:
        helpers = self.roll.helpers
        for view in (view for view in self.table.characters if view.id != self.roll.who and is_here(view)):
            on = view.id in helpers
            others = tuple(key for key in helpers if key != view.id) if on else (*helpers, view.id)
            entry(menu, f"{view.sheet.name}\t1 fatigue", partial(self.change, helpers=others), on=on)
        if menu.isEmpty():
            menu.addAction("No companion is here to help").setEnabled(False)
