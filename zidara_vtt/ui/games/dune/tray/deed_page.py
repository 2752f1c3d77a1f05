"""The page on which one character's action is put together."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QWidget

from zidara_vtt.rules.dune.actions.attacks import RecoverAsset
from zidara_vtt.rules.dune.actions.characters import EditCharacter
from zidara_vtt.rules.dune.actions.using import SkillTest
from zidara_vtt.rules.dune.gm_views import CharacterView, GmTable
from zidara_vtt.rules.dune.play.hands import Hand
from zidara_vtt.rules.dune.preview import Preview, preview
from zidara_vtt.rules.dune.terms import FREE_DICE, MOST_DICE, USUAL_COST
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.tray import TrayPage, keyed, menu_pill
from zidara_vtt.ui.games.dune.common import by_id, is_scheme, weapon_of
from zidara_vtt.ui.games.dune.docks.menus import fill_untested
from zidara_vtt.ui.games.dune.tray.chips import Chips
from zidara_vtt.ui.games.dune.tray.difficulty import DifficultyChips
from zidara_vtt.ui.games.dune.tray.hands import HandChips
from zidara_vtt.ui.games.dune.tray.objects import Objects
from zidara_vtt.ui.games.dune.tray.plan import VERBS, Plan, Verb
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.field import ENTER, EntryLine

_COMMONEST: tuple[Verb, ...] = ("test", "move", "attack")
_TYPED: dict[Verb, str] = {
    "test": "To do what? (optional)",
    "create_trait": "The trait's name",
    "create_asset": "The asset's name",
    "overcome": "The obstacle",
    "gain_information": "About what? (optional)",
}


class DeedPage(TrayPage[GmTable]):
    def __init__(self, session: Session, changed: Callable[[], object]) -> None:
        super().__init__(session, 3)
        self.plan = Plan()
        self._chips = Chips(changed)

    @property
    def who(self) -> CharacterView | None:
        return by_id(self.table.characters, self.plan.who)

    def start(self, who: int) -> None:
        self.plan = Plan(who)

    def build(self) -> None:
        if (who := self.who) is None:
            return
        self._presume(who)
        plan, chips, seen = self.plan, self._chips, self._preview()
        people = {view.id: f"{view.sheet.name}\t{view.status}" for view in self.table.characters}
        objects = Objects(chips, self.table, plan, who)
        actor = partial(chips.options, options=people, now=who.id, take=self.start)
        if not who.sheet.present:
            self.put(0, menu_pill("who", who.sheet.name, actor, role="title", tip="Who acts"))
            self.offer_to_bring_in(EditCharacter(who=who.id, present=True))
            return
        rare = plan.verb not in _COMMONEST
        self.put(
            0,
            menu_pill("who", who.sheet.name, actor, role="title", tip="Who acts"),
            *(chips.pill(v, VERBS[v], partial(self.set_verb, v), on=v == plan.verb) for v in _COMMONEST),
            menu_pill("more", VERBS[plan.verb] if rare else "More", partial(self._more, who), on=rare),
            *objects.asset(),
            *objects.target(),
        )
        if (asset := by_id(self.table.assets, plan.asset)) and asset.set_aside and plan.bare:
            self.say(f"{asset.asset.name} is set aside. Recovering it takes a turn, and no test.")
            self.offer("Recover", partial(self.session.submit, RecoverAsset(who=who.id, asset=asset.id)))
            return
        moving = plan.verb == "move"
        tested = not moving or plan.manner != "plain"
        if moving:
            self.put(1, *objects.movement())
        if tested and (hand := seen.hand or self._hand_alone()):
            mine = HandChips(chips, self.table, plan.hand, hand)
            self.put(1 + moving, *mine.row(self.session))
            self.put(2 - moving, *DifficultyChips(chips, self.table, plan, seen).row(mine))
        else:
            self.put(
                1,
                chips.pill(
                    "free", "Takes no turn", partial(setattr, plan, "free", not plan.free), on=plan.free
                ),
            )
        if plan.verb in _TYPED and not (plan.verb == "overcome" and plan.target):
            self.put(2, self._field(_TYPED[plan.verb]))
        self._assess(seen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The window leaves a field's Enter alone.
        if event.key() in ENTER and isinstance(self.focusWidget(), EntryLine):
            self.confirm()
        else:
            super().keyPressEvent(event)

    def set_verb(self, verb: Verb) -> None:
        if verb == "attack" and (who := self.who):
            self.plan.draw(weapon_of(self.table, who))
        if verb != self.plan.verb:
            self.plan.aim(verb)

    def begin(self, verb: Verb, *, listing: bool = True) -> None:
        """Take up a verb and go to what it lacks: its field, or else, if `listing`, its menu of targets."""
        self._chips.then(partial(self.set_verb, verb))()
        target, field = self.control("target"), self.control("text")
        known = self.plan.verb == "overcome" and target
        if listing and isinstance(target, QAbstractButton) and (known or not field):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            target.click()
        elif field:
            field.setFocus()

    def buy_die(self) -> None:
        """One more, and after the last back to the free ones."""
        dice = self.plan.hand.dice
        if isinstance(
            die := self.control(f"dice:{dice + 1 if dice < MOST_DICE else FREE_DICE}"), QAbstractButton
        ):
            die.click()

    def _presume(self, who: CharacterView) -> None:
        """What the GM would otherwise have to say each time."""
        plan, table = self.plan, self.table
        short = who.sheet.side == "players" and table.pools.momentum < USUAL_COST
        if short and self._moves_more() and plan.manner == "plain" and plan.hand.pay == "momentum":
            plan.hand.pay = "both"
        if plan.weighed != (aimed := (plan.verb, plan.target, plan.asset)):
            plan.weighed = aimed
            plan.ignore = tuple(key for key in plan.ignore if key not in plan.useless)
            plan.useless = self._useless_guards()
            plan.ignore += plan.useless

    def _useless_guards(self) -> tuple[int, ...]:
        """A shield or a blade is no defence against a rumour, unless the GM has counted it before."""
        plan, table = self.plan, self.table
        weapon = by_id(table.assets, plan.asset)
        if table.turn.kind != "intrigue" and not (weapon and is_scheme(table, weapon)):
            return ()
        counted = {key for view in table.tasks if view.task.target == plan.target for key in view.task.guards}
        worn = {view.id for view in table.assets if view.carried and view.asset.tangible} - counted
        return tuple(key for key in self._preview().guards if key in worn)

    def _moves_more(self) -> bool:
        plan = self.plan
        piece = by_id(self.table.assets, plan.asset) or self.who
        return plan.verb == "move" and bool(plan.second or (piece and plan.target in piece.reach.far))

    def _preview(self) -> Preview:
        plan, table = self.plan, self.session.table
        naming = plan.verb in _TYPED
        if plan.wants and not naming:
            return Preview()
        return preview(table.state, table.system, self.session.scene, plan.deed())

    def _hand_alone(self) -> Hand | None:
        """Until there is a target, so that the dice can be chosen in any order."""
        table, roller = self.session.table, self.plan.hand
        skill = roller.skill or ("move" if self.plan.verb == "move" else None)
        bare = SkillTest(who=self.plan.who, **vars(replace(roller, skill=skill)))
        return preview(table.state, table.system, self.session.scene, bare).hand

    def _assess(self, seen: Preview) -> None:
        plan = self.plan
        blocked = plan.wants or seen.missing
        self.wager = seen.wager
        plain = plan.verb == "move" and plan.manner == "plain"
        self.offer("Move" if plain else "Roll", None if blocked else lambda: self.session.submit(plan.deed()))
        if blocked or seen.objections:
            self.say(blocked or seen.objections[0], problem=not plan.wants)
        elif seen.hand:
            hand, pools = seen.hand, ((seen.momentum, "Momentum"), (seen.threat, "Threat"))
            dice = f"{hand.dice}d20 ≤ {hand.target}" + f", double ≤ {hand.critical}" * (hand.critical > 1)
            costs = [f"{by:+} {pool}".replace("-", "−") for by, pool in pools if by]
            self.say("\n".join(filter(None, (dice, ", ".join(costs + ["In secret"] * seen.secret)))))
        else:
            self.say("No test" + f"\nMore movement costs {USUAL_COST}" * self._moves_more())

    def _field(self, hint: str) -> QWidget:
        def typed() -> None:
            self.plan.text = line.entry()
            self._assess(self._preview())
            self.show_odds()

        line = EntryLine(self, hint)
        line.setPlaceholderText(hint)
        line.setMaxLength(120)
        line.setText(self.plan.text)
        line.setFixedSize(190, 28)
        line.textEdited.connect(typed)
        return keyed(line, "text")

    def _more(self, who: CharacterView, menu: QMenu) -> None:
        entries = Entries(menu, self.session)
        for verb in (verb for verb in VERBS if verb not in _COMMONEST):
            entries.call(VERBS[verb], partial(self.begin, verb, listing=False), on=verb == self.plan.verb)
        entries.rule()
        fill_untested(who, entries)
