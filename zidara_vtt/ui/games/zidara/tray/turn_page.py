"""A character's turn: the roll being built, or their Defend."""

from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QMenu

from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.actions.crew import EditCharacter
from zidara_vtt.rules.zidara.actions.turns import Defend, ExtraAction, Hold
from zidara_vtt.rules.zidara.gm_views import CharacterView, GmTable
from zidara_vtt.rules.zidara.odds.pondering import Pondering
from zidara_vtt.rules.zidara.odds.splits import Split, can_split, plotted, ranked
from zidara_vtt.rules.zidara.play.intents import UNROLLED, Purpose
from zidara_vtt.rules.zidara.play.position import within_stride
from zidara_vtt.rules.zidara.play.preview import Preview, preview
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.ui.desk.odds import OddsSheet
from zidara_vtt.ui.desk.tray import TrayPage, menu_pill, pill
from zidara_vtt.ui.games.zidara.tray.intent_box import IntentBox
from zidara_vtt.ui.games.zidara.tray.more_menu import extra_actions, fill_more
from zidara_vtt.ui.games.zidara.tray.roll_builder import RollBuilder, toggled
from zidara_vtt.ui.games.zidara.tray.steps_row import StepChips
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.menus import entry


class TurnPage(TrayPage[GmTable]):
    edited = Signal()
    switched = Signal(int)
    """The GM chose another character from the page's own menu."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, rows=3)
        self.builder = RollBuilder()
        self.defend: Defend | None = None

    @property
    def view(self) -> CharacterView | None:
        return next((view for view in self.table.crew if view.id == self.builder.roll.who), None)

    @property
    def _state(self) -> Reader:
        return self.session.table.state

    def clear(self) -> None:
        self.builder.clear()
        self.defend = None

    def build(self) -> None:
        if (view := self.view) is None:
            return
        who = view.sheet
        self.put(0, menu_pill("who", who.name, self._fill_crew, role="title"))
        if who.status == "absent":
            self.offer_to_bring_in(EditCharacter(who=who.id, status="present"))
            return
        purpose = self.builder.intent.to
        mode = "Defend" if self.defend else {"answer": "Answer", "move": "Move"}.get(purpose, "Act")
        for name, run in (
            ("Act", partial(self._roll_to, "strip")),
            ("Answer", partial(self._roll_to, "answer")),
            ("Defend", partial(self._set_defend, Defend(who=who.id))),
            ("Move", partial(self._roll_to, "move")),
        ):
            self.put(0, pill(name.lower(), name, run, on=name == mode))
        if self.table.round.phase == "act" and not view.turn.actions and who.present:
            self._offer_another_action(who)
        elif self.table.round.in_rounds and not view.turn.acted:
            hold = partial(self.session.submit, Hold(who=who.id))
            self.put(0, pill("hold", "Hold", hold, tip="No action now, and two next round"))
        self.put(
            0, menu_pill("more", "More", lambda menu: fill_more(menu, self.table, who, self.session.submit))
        )
        if self.defend:
            self._build_defend(view, self.defend)
        else:
            self._build_roll()

    def _offer_another_action(self, who: Character) -> None:
        """At one click if Resolve is all that they have to pay with."""
        submit, ways = self.session.submit, extra_actions(self.table, who)

        def fill(menu: QMenu) -> None:
            for words, action in ways:
                entry(menu, words, partial(submit, action))

        if [action for _, action in ways] == [for_resolve := ExtraAction(who=who.id)]:
            tip = "An extra action, for 1 Resolve"
            self.put(0, pill("extra", "+ action", partial(submit, for_resolve), on=True, tip=tip))
        elif ways:
            self.put(0, menu_pill("extra", "+ action", fill, on=True, tip="Their ways to an extra action"))

    def _fill_crew(self, menu: QMenu) -> None:
        for view in self.table.crew:
            entry(menu, f"{view.sheet.name}\t{view.status}", partial(self.switched.emit, view.id))

    def offer_what_is_free(self) -> None:
        """Whoever has only a free Move or answer left starts on that."""
        if (view := self.view) and view.ready and not view.turn.actions:
            self._roll_to("move" if view.turn.free_moves else "answer")

    def _roll_to(self, purpose: Purpose) -> None:
        builder, self.defend = self.builder, None
        if purpose == "move":
            builder.use(self._state, "Move")
        if purpose != "strip" or builder.intent.to in ("answer", "move"):
            builder.set_purpose(self._state, builder.active, purpose)
        coming = [view for view in self.table.telegraphs if builder.roll.who in view.at_crew]
        if purpose == "answer" and builder.intent.target is None and coming:
            builder.aim(coming[0].telegraph)
        self.edited.emit()

    def _preview(self) -> Preview:
        table = self.session.table
        return preview(table.state, table.system, self.session.scene, self.builder.roll)

    def _build_roll(self) -> None:
        worked = self._preview()
        if worked.missing and self.builder.roll.fits:
            # A ticked condition went with the target that carried it.
            self.builder.change(fits=None)
            worked = self._preview()
        chips = StepChips(self._state, self.session.scene, self.builder, self.edited.emit)
        self.put(0, label(" "), *chips.set_actions())
        self.put(1, *chips.lines(worked, unhurried=not self.table.round.in_rounds))
        for index in range(len(self.builder.roll.intents)):
            aim = worked.aims[index] if worked.aims else None
            hooks = self.edited.emit, self._typed, self.confirm
            box = IntentBox(self._state, self.session.scene, self.builder, index, aim, *hooks)
            if aim and len(worked.aims) > 1:
                box.show_chance(worked.chance_of(aim))
            self.put(2, box)
        tip = f"Share the steps among up to {worked.most_dice} dice, each with its own intent"
        self.put(2, pill("split", "Split", self._split, tip=tip))
        if can_split(worked):
            tip = "The ways to split the steps, ranked by their odds"
            # Several intents leave no room in their own row.
            self.put(
                1 if len(worked.aims) > 1 else 2,
                menu_pill("splits", "Best split", self._fill_splits, tip=tip),
            )
        self._sum_up(worked)

    def _typed(self) -> None:
        self._sum_up(self._preview())
        self.show_odds()

    def _ponder(self, worked: Preview | None = None) -> None:
        table = self.session.table
        self.wager = Pondering(
            table.state, table.system, self.session.scene, self.builder.roll, self.defend, worked
        )

    def _fill_splits(self, menu: QMenu) -> None:
        table = self.session.table
        splits = ranked(table.state, table.system, self.session.scene, self.builder.roll)
        for split in splits:
            entry(menu, f"{split.name}\t{split.summary}", partial(self._take, split), on=split.chosen)
        if splits:
            menu.addSeparator()
            entry(menu, "Plot them", partial(self._plot, splits))
        else:
            menu.addAction("These steps have no split that can be ranked").setEnabled(False)

    def _take(self, split: Split) -> None:
        self.builder.take_split(split.intents)
        self.edited.emit()

    def _plot(self, splits: list[Split]) -> None:
        sheet = OddsSheet(self.window(), self.session, plotted(splits))
        sheet.adjustSize()
        sheet.open_at(self.mapToGlobal(QPoint(self.width() - sheet.width(), -sheet.height() - 4)))

    def _split(self) -> None:
        self.builder.split()
        self.edited.emit()

    def _sum_up(self, worked: Preview) -> None:
        roll = self.builder.roll
        self._ponder(worked)
        parts = [counted(worked.steps, "step") if worked.steps else ""]
        parts += [
            f"{amount} {name}"
            for name, amount in (("Aura", worked.aura), ("Resolve", worked.resolve))
            if amount
        ]
        # Going beyond is the only other thing that costs Resolve before the dice fall.
        summary = " · ".join(filter(None, parts)) + " (shaken)" * (worked.resolve > roll.beyond)
        objection = " ".join(worked.objections)
        self.say(objection or "\n".join(filter(None, (summary, worked.missing))), problem=bool(objection))
        unrolled = all(intent.to in UNROLLED for intent in roll.intents)
        go = None if worked.missing else lambda: self.session.submit(self.builder.roll)
        self.offer("Give it" if unrolled else "Roll", go, asking=self.builder.lacking())

    def _set_defend(self, defend: Defend) -> None:
        self.defend = defend
        self.edited.emit()

    def _build_defend(self, view: CharacterView, defend: Defend) -> None:
        who, scene = view.sheet, self.session.scene
        guardian = "Guardian" in who.archetypes
        friends = [other.sheet for other in self.table.crew if other.id != who.id and other.sheet.present]
        near = tuple(friend.id for friend in friends if within_stride(self._state, scene, who, friend.id))
        covered = near if defend.cover is None else defend.cover
        at_friends = [t for t in self.table.telegraphs if set(t.at_crew) - {who.id}]
        self.put(
            1, label("A Guardian pulls every enemy's attack." if guardian else "Pull the attack of", "muted")
        )
        sources = [
            t.threat for t in self.table.threats if any(v.telegraph.source == t.id for v in at_friends)
        ]
        for key, name in (
            () if guardian else ((None, "nobody"), *((threat.id, threat.name) for threat in sources))
        ):
            choose = partial(self._set_defend, Defend(who=who.id, pull=key, cover=defend.cover))
            self.put(1, pill(f"pull:{name}", name, choose, on=defend.pull == key))
        if guardian or defend.pull:
            self.put(2, label("Within stride", "muted"))
            for friend in friends:
                on = friend.id in covered
                cover = Defend(who=who.id, pull=defend.pull, cover=toggled(covered, friend.id))
                words = f"{'✓ ' * on}{friend.name}"
                self.put(
                    2,
                    pill(f"cover:{friend.name}", words, partial(self._set_defend, cover), on=on, role="line"),
                )
        drawn = [t for t in at_friends if guardian or t.telegraph.source == defend.pull]
        pulled = [t.telegraph.name for t in drawn if set(t.at_crew) & set(covered)]
        self.say(f"Pulls {listing(pulled)}" if pulled else "One roll for each die that comes")
        self._ponder()
        self.offer("Defend", partial(self.session.submit, defend))
