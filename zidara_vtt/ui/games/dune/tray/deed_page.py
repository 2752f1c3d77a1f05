"""The page on which one character's action is put together."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QWidget

from zidara_vtt.model.fields import Ref
from zidara_vtt.rules.dune.actions.using import SkillTest
from zidara_vtt.rules.dune.gm_views import CharacterView, GmTable
from zidara_vtt.rules.dune.play.hands import Hand
from zidara_vtt.rules.dune.preview import Preview, preview
from zidara_vtt.rules.dune.terms import FREE_DICE, MOST_DICE, USUAL_COST, Skill
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.tray import TrayPage, keyed, menu_pill, pill
from zidara_vtt.ui.games.dune.common import able, asset_name, by_id, controlled, names_of, weapon_of
from zidara_vtt.ui.games.dune.docks.menus import fill_untested
from zidara_vtt.ui.games.dune.tray.chips import Chips, setter
from zidara_vtt.ui.games.dune.tray.hands import HandChips, skills_of
from zidara_vtt.ui.games.dune.tray.objects import Objects
from zidara_vtt.ui.games.dune.tray.plan import VERBS, Plan, Verb, toggled
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.field import ENTER, EntryLine
from zidara_vtt.ui.widgets.menus import branch

_COMMONEST: tuple[Verb, ...] = ("test", "move", "attack")
_TYPED: dict[Verb, str] = {
    "test": "To do what? (optional)",
    "create_trait": "The trait's name",
    "create_asset": "The asset's name",
    "overcome": "The obstacle",
    "gain_information": "About what? (optional)",
}
_HARDEST = 5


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
        plan, chips, seen = self.plan, self._chips, self._preview()
        people = {view.id: f"{view.sheet.name}\t{view.status}" for view in self.table.characters}
        objects = Objects(chips, self.table, plan, who)
        actor = partial(chips.options, options=people, now=who.id, take=self.start)
        rare = plan.verb not in _COMMONEST
        self.put(
            0,
            menu_pill("who", who.sheet.name, actor, role="title", tip="Who acts"),
            *(chips.pill(v, VERBS[v], partial(self.set_verb, v), on=v == plan.verb) for v in _COMMONEST),
            menu_pill("more", VERBS[plan.verb] if rare else "More", partial(self._more, who), on=rare),
            *objects.asset(),
            *objects.target(),
        )
        moving = plan.verb == "move"
        tested = not moving or plan.manner != "plain"
        if moving:
            self.put(1, *objects.movement())
        if tested and (hand := seen.hand or self._hand_alone()):
            mine = HandChips(chips, self.table, plan.hand, hand)
            self.put(1 + moving, *mine.row(self.session))
            self.put(
                2 - moving,
                *self._opposition(who, seen),
                menu_pill(
                    "options",
                    "Options",
                    partial(self._options, mine, seen),
                    on=plan.free or plan.secret or plan.complication_range > 1,
                ),
            )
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
            piece = by_id(self.table.assets, plan.asset) or self.who
            more = plan.second or (piece and plan.target in piece.reach.far)
            self.say("No test" + f"\nMore movement costs {USUAL_COST}" * bool(more))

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

    def _opposition(self, who: CharacterView, seen: Preview) -> list[QWidget]:
        """The Difficulty or the defender, and all that shifts it."""
        plan, chips, names = self.plan, self._chips, names_of(self.table)
        row: list[QWidget] = []
        if foe := seen.defender:
            added = f" {seen.difficulty:+}".replace("-", "−") * bool(seen.difficulty)
            words = f"{shorten(foe.who.name, 14)}: {foe.dice}d20 ≤ {foe.target}{added and ','}{added}"
            tip = f"{foe.who.name} defends with {foe.sum}. Their successes{added} are the Difficulty."
            row.append(menu_pill("defence", f"vs {words}", partial(self._defence, who, foe), tip=tip))
        elif seen.hand or plan.defender:
            row.append(
                menu_pill("difficulty", f"Difficulty {seen.difficulty}", partial(self._difficulty, who))
            )
        elif seen.missing:
            row.append(menu_pill("defence", "Who defends", partial(self._defenders, who)))
        row.append(
            menu_pill("traits", "Traits", self._traits, tip="Traits and assets that change the Difficulty")
        )
        for key in (*seen.guards, *plan.ignore):
            change = partial(setattr, plan, "ignore", toggled(plan.ignore, key))
            words = f"{names.get(key, '')} {'+1' if key in seen.guards else 'ignored'}"
            row.append(
                chips.pill(
                    f"guard:{key}",
                    words,
                    change,
                    on=key in seen.guards,
                    tip="A defensive asset. Click to count it or not.",
                )
            )
        for refs, by in ((plan.easier, "−1"), (plan.harder, "+1")):
            for ref in refs:
                name = names.get(ref, "") if isinstance(ref, int) else ref
                row.append(pill(f"shift:{ref}", f"{name} {by} ×", chips.then(partial(plan.shift, ref, 0))))
        return row

    def _defenders(self, who: CharacterView, menu: QMenu) -> None:
        foes = {0: "As the rules have it", **{v.id: v.sheet.name for v in able(self.table) if v.id != who.id}}
        self._chips.options(menu, foes, self.plan.defender, self.plan.oppose)

    def _difficulty(self, who: CharacterView, menu: QMenu) -> None:
        levels: dict[int | None, str] = {None: "The usual", **{n: str(n) for n in range(_HARDEST + 1)}}
        self._chips.options(menu, levels, self.plan.difficulty, setter(self.plan, "difficulty"))
        menu.addSeparator()
        self._defenders(who, branch(menu, "A contest against"))

    def _defence(self, who: CharacterView, foe: Hand, menu: QMenu) -> None:
        plan, view = self.plan, by_id(self.table.characters, foe.who.id)
        HandChips(self._chips, self.table, plan.defence, foe).fill(menu)
        own = {each.id: asset_name(each) for each in (controlled(self.table, view) if view else ())}
        self._chips.options(
            branch(menu, "Made possible by"),
            {0: "No asset", **own},
            plan.defence_asset,
            setter(plan, "defence_asset"),
        )
        self._defenders(who, branch(menu, "Who defends"))

    def _traits(self, menu: QMenu) -> None:
        plan, table = self.plan, self.table
        traits: dict[Ref, str] = {view.id: f"{view.trait.name}\t{view.where}" for view in table.traits}
        for view in able(table):
            traits |= {
                name: f"{name}\t{view.sheet.name}" for name in (*view.sheet.traits, *view.sheet.talents)
            }
        traits |= {tag.name: f"{tag.name}\t{zone.name}" for zone in table.zones for tag in zone.tags}
        traits |= {view.id: f"{view.asset.name}\t{view.owner}" for view in table.assets if not view.set_aside}
        for title, by, chosen in (("Easier", -1, plan.easier), ("Harder", 1, plan.harder)):
            below = branch(menu, title)
            for ref, words in traits.items():
                self._chips.entry(
                    below, words, partial(plan.shift, ref, by * (ref not in chosen)), ref in chosen
                )
            below.setEnabled(bool(traits))
        shifts = {by: f"{by:+}".replace("-", "−") if by else "None" for by in range(-3, 4)}
        self._chips.options(branch(menu, "Circumstances"), shifts, plan.modifier, setter(plan, "modifier"))

    def _options(self, mine: HandChips, seen: Preview, menu: QMenu) -> None:
        plan, chips = self.plan, self._chips
        chips.entry(menu, "Takes no turn", partial(setattr, plan, "free", not plan.free), plan.free)
        chips.entry(menu, "In secret", partial(setattr, plan, "secret", not plan.secret), plan.secret)
        ranges = {n: f"{21 - n} to 20" if n > 1 else "20" for n in range(1, _HARDEST + 1)}
        chips.options(
            branch(menu, "Complications on"),
            ranges,
            plan.complication_range,
            setter(plan, "complication_range"),
        )
        mine.fill_target(menu)
        if plan.verb == "attack" and seen.defender:
            skills: dict[Skill | None, str] = {None: "The skill that defends"}
            skills.update(skills_of(seen.defender.who).items())
            chips.options(
                branch(menu, "The requirement is"),
                skills,
                plan.requirement_skill,
                setter(plan, "requirement_skill"),
            )
