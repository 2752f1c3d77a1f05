"""What the tray shows: who is declaring and how, and the button that moves the round on."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.foresight import wager_ahead
from zidara_vtt.model.naming import listing
from zidara_vtt.rules.limitless.actions.rounds import (
    EndFight,
    PlanGroup,
    Resolve,
    RollChecks,
    StartCountdown,
    StartRound,
    Withdraw,
)
from zidara_vtt.rules.limitless.actions.singles import Check
from zidara_vtt.rules.limitless.gm_views import GmTable
from zidara_vtt.rules.limitless.odds.checks import ChecksWager
from zidara_vtt.rules.limitless.play.blows import can_defend, guard_of
from zidara_vtt.rules.limitless.play.plans import ATTACKS
from zidara_vtt.rules.limitless.preview import blows_ahead, checks_ahead
from zidara_vtt.rules.limitless.records import Character, Fighter, Plan
from zidara_vtt.rules.limitless.views import CheckView
from zidara_vtt.ui.desk.entries import Entries, menu_of
from zidara_vtt.ui.desk.tray import TrayPage, menu_pill, pill
from zidara_vtt.ui.games.limitless import menus
from zidara_vtt.ui.games.limitless.common import PLANNING, attack, enemies_of, replan, speaking
from zidara_vtt.ui.games.limitless.group import Group, fill_group_targets, fill_groups, groups
from zidara_vtt.ui.games.limitless.quick import quick_character, quick_foe, quick_order, quick_other
from zidara_vtt.ui.games.limitless.shared.pieces import check_words
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.prompt.tray import SoFar
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label

_WHO, _HOW, _HINT = range(3)
_MOST_ROLLERS = 4


class RoundPage(TrayPage[GmTable]):
    """`actor` is whoever the next click on an enemy declares for, unless a `group` of foes has the word.
    `check` is one that is being set up on its own."""

    taken = Signal(int)
    group_taken = Signal(tuple)
    # The odds name people.
    side_width = 232

    def __init__(self, session: Session) -> None:
        super().__init__(session, 3)
        self.actor = 0
        self.group: Group = ()
        self.weapon = ""
        self.defending: frozenset[int] = frozenset()
        self.check: Check | None = None
        self.story = SoFar()
        self.story.setFixedHeight(76)
        self.put_fixed_row(0, self.story)

    def over_it(self) -> QPoint:
        return self.mapToGlobal(QPoint(self.width() // 3, -230))

    def build(self) -> None:
        table, log = self.table, self.session.gm.log
        phase = table.fight.phase
        if self.check and isinstance(who := table.fighter(int(self.check.who)), Character):
            self.story.show_lines(())
            self._single(who, self.check)
            return
        # The GM's own bookkeeping, such as a note, must not push the last result out.
        beat = next((line.beat for line in reversed(log) if line.dice or not line.secret), None)
        told = tuple(line for line in log if line.beat == beat) if phase not in PLANNING else ()
        self.story.show_lines(told if phase != "idle" or any(line.dice for line in told) else ())
        if phase in PLANNING:
            self._plan(table)
        elif phase == "resolve":
            self._resolve(table)
        elif phase == "done" and table.foes and not any(foe.standing for foe in table.foes):
            self.put(_WHO, self._do("again", "Another round", StartRound()))
            self.say("No foe is left standing.")
            self._offer_action("End the fight", EndFight())
        elif phase == "done":
            self.say("The foes keep their targets.")
            self._offer_action("Next round", StartRound(repeat=True))
        else:
            self._between(table)

    def _offer_action(self, text: str, action: Action) -> None:
        self.offer(text, partial(self.session.submit, action))

    def _do(self, key: str, text: str, action: Action, *, on: bool | None = None, tip: str = "") -> QWidget:
        def run() -> None:
            # A refusal changes nothing, so the chip must be put back by hand.
            if not self.session.submit(action):
                self.refresh()

        return pill(key, text, run, on=on, tip=tip)

    def _menu(self, key: str, text: str, fill: Callable[[Entries], object], *, on: bool = False) -> QWidget:
        return menu_pill(key, text, menu_of(self.session, fill), on=on)

    def _between(self, table: GmTable) -> None:
        session = self.session
        self.put(
            _WHO, pill("character", "New character…", lambda: quick_character(session, self, self.over_it()))
        )
        self.put(_WHO, pill("foe", "New foe…", lambda: quick_foe(session, self, self.over_it())))
        crew = [who for who in table.characters if who.standing]
        if len(crew) > _MOST_ROLLERS:
            self.put(_WHO, self._menu("roll", "A Check for", partial(menus.fill_rollers, crew)))
        else:
            for who in crew:
                fill = partial(menus.fill_checks, who)
                self.put(_WHO, self._menu(f"roll:{who.id}", f"{who.name} rolls", fill))
        if crew:
            first = next((who for who in crew if who.id == self.actor), crew[0])
            begin = partial(self.set_up, Check(who=first.id, stat=first.stats[0].name))
            self.put(_WHO, pill("check", "Set up a Check", begin, tip="With its Difficulty and its odds"))
        self.say("When a fight breaks out:")
        self._offer_action("Start a round", StartRound())

    def set_up(self, check: Check | None) -> None:
        self.check = check
        self.refresh()

    def _single(self, who: Character, check: Check) -> None:
        def change(**fields: object) -> Callable[[], None]:
            return partial(self.set_up, replace(check, **fields))

        def fill_crew(menu: Entries) -> None:
            for each in (each for each in self.table.characters if each.standing):
                menu.call(each.name, change(who=each.id), on=each.id == who.id)

        def fill_difficulty(menu: Entries) -> None:
            for more, words in menus.ADDED_DIFFICULTY.items():
                menu.call(words, change(difficulty=more), on=more == check.difficulty)

        if not who.stat(check.stat):
            self.check = check = replace(check, stat=who.stats[0].name)
        self.put(_WHO, menu_pill("roller", who.name, menu_of(self.session, fill_crew), role="title"))
        for stat in who.stats:
            words, on = f"{stat.name} {stat.score}", stat.name == check.stat
            self.put(_WHO, pill(f"stat:{stat.name}", words, change(stat=stat.name), on=on))
        words = f"Difficulty {check.difficulty:+}" if check.difficulty else "Difficulty"
        tip = "Each engaged enemy after the first adds 1 to the Difficulty"
        self.put(
            _HOW,
            self._menu("difficulty", words, fill_difficulty, on=bool(check.difficulty)),
            pill("combat", "In melee", change(combat=not check.combat), on=check.combat, tip=tip),
            pill("drop", "Cancel", partial(self.set_up, None), role="flat", tip="Roll nothing (Esc)"),
        )
        table = self.session.table
        self.wager = wager = wager_ahead(table.state, table.system, self.session.scene, check)
        if isinstance(wager, ChecksWager) and (seen := wager.hands[0].check):
            self.put(_HINT, label(_in_full(seen), "muted"))
        self._offer_action("Roll", check)

    def _plan(self, table: GmTable) -> None:
        staging, who = table.fight.phase == "stage", table.fighter(self.actor)
        if staging:
            self._offer_groups(groups(table))
        for each in speaking(table):
            words = shorten(each.name, 30) + " ✓" * bool(table.fight.plan(each.id))
            take, on = partial(self.taken.emit, each.id), each.id in (self.actor, *self.group)
            self.put(_WHO, pill(f"who:{each.id}", words, take, on=on))
        if self.group:
            self._orders(self.group)
        elif who and who.standing:
            self._ways(who, table.fight.plan(who.id))
            self.put(_HINT, label(shorten(self._summary(who), 130), "muted"))
        elif table.fight.phase == "roll":
            self.put(_HINT, label("Time is up, and everyone rolls together.", "muted"))
        else:
            first, then = ("foe", "character") if staging else ("character", "foe")
            self.put(
                _HINT, label(f"Click a {first} and then a {then}, or drag from one to the other.", "muted")
            )
        if staging:
            self.say("The players hear the foes' plans when it starts.")
            self._offer_action("Start countdown", StartCountdown())
            return
        silent = listing([each.name for each in table.undeclared])
        verb = "will hesitate" if table.fight.phase == "declare" else "hesitated"
        self.say(f"{silent} {verb}." if silent else "All have declared.")
        self._offer_action("Roll all Checks", RollChecks())
        real, focus = self.session.table, who.name if isinstance(who, Character) else ""
        self.wager = checks_ahead(real.state, real.system, self.session.scene, focus)

    def _offer_groups(self, offered: dict[Group, str]) -> None:
        take = self.group_taken.emit
        if len(offered) > 1:
            self.put(_WHO, self._menu("group", "Together", partial(fill_groups, take), on=bool(self.group)))
        elif offered:
            ((group, words),) = offered.items()
            tip = "Give them one order. Foes selected together on the map take one too."
            self.put(_WHO, pill("group", words, partial(take, group), on=group == self.group, tip=tip))

    def _orders(self, group: Group) -> None:
        self.put(
            _HOW,
            self._menu("target", "Target", partial(fill_group_targets, group)),
            self._do("nearest", "Each attacks the nearest", PlanGroup(foes=group)),
            self._do("move", "Move Far", PlanGroup(foes=group, kind="move")),
            pill("other", "Other…", lambda: quick_order(group, self.session, self, self.over_it())),
        )
        self.put(_HINT, label(f"Click a character, and these {len(group)} attack.", "muted"))

    def _summary(self, who: Fighter) -> str:
        seen = self.table.seen
        mine = next((each for each in seen.crew if each.id == who.id), None)
        if mine and mine.check:
            return _in_full(mine.check)
        said = mine.declared if mine else next(each.plan for each in seen.foes if each.id == who.id)
        return f"{said}." if said else f"Click {who.name}'s target on the map or on its card, or press G."

    def _ways(self, who: Fighter, plan: Plan | None) -> None:
        session, change = self.session, partial(replan, self.session, who)
        kind, target = plan and plan.kind, self.table.fighter(plan.target) if plan else None
        if enemies_of(self.table, who):
            fill = partial(menus.fill_targets, who, weapon=self.weapon)
            self.put(_HOW, self._menu("target", target.name if target else "Target", fill, on=bool(target)))
        if len(who.weapons) > 1:
            held = plan.weapon if plan and kind in ATTACKS else self.weapon
            self.put(
                _HOW, self._menu("weapon", held or "Weapon", partial(self._fill_weapons, who, target, held))
            )
        if plan and kind == "melee" and isinstance(who, Character):
            for stance in ("aggressive", "defensive"):
                on = plan.stance == stance
                self.put(
                    _HOW, self._do(stance, stance.title(), change(stance="even" if on else stance), on=on)
                )
        if guard_of(who)[1]:
            cover = plan.cover if plan else ()
            words = f"Cover {listing(cover)}".strip()
            self.put(_HOW, self._menu("cover", words, partial(menus.fill_cover, who, cover), on=bool(cover)))
        if plan and isinstance(who, Character) and kind != "move":
            words = f"Difficulty {plan.difficulty:+}" if plan.difficulty else "Difficulty"
            changed = bool(plan.difficulty) or plan.enemies is not None
            self.put(
                _HOW, self._menu("difficulty", words, partial(menus.fill_difficulty, who, plan), on=changed)
            )
        instead = partial(change, target=0, weapon="", stat="", text="")
        tip = "It takes the whole turn. Then drag the token."
        self.put(_HOW, self._do("move", "Move Far", instead(kind="move"), on=kind == "move", tip=tip))
        if who.staggered and isinstance(who, Character):
            self.put(_HOW, self._do("recover", "Only recover", instead(kind="recover"), on=kind == "recover"))
        self.put(_HOW, pill("other", "Other…", lambda: quick_other(who, session, self, self.over_it())))
        if menus.off_map(session, who):
            self.put(_HOW, self._menu("distance", "Distance", partial(menus.fill_distances, who)))
        if plan:
            self.put(_HOW, self._do("withdraw", "Clear", Withdraw(who=who.id), tip="Take it back"))

    def _fill_weapons(self, who: Fighter, target: Fighter | None, held: str, menu: Entries) -> None:
        def take(name: str) -> None:
            self.weapon = name
            if not (target and self.session.submit(attack(self.session, who, target, name))):
                self.refresh()

        for weapon in who.weapons:
            words = f"{weapon.name}\t{'ranged' if weapon.ranged else 'melee'} {weapon.power}"
            menu.call(words, partial(take, weapon.name), on=weapon.name == held)

    def _resolve(self, table: GmTable) -> None:
        rung = next(rung for rung in table.seen.ladder if rung.state == "next")
        plans = (table.fight.plan(entry.who) for entry in rung.entries if entry.purpose in ATTACKS)
        involved = dict.fromkeys([*(e.who for e in rung.entries), *(plan.target for plan in plans if plan)])
        for who in (who for key in involved if (who := table.fighter(key)) and can_defend(who)):
            tip = f"Let the {guard_of(who)[0]} count, whatever the outcome"
            flip = partial(self.let_defend, self.defending ^ {who.id})
            self.put(
                _WHO,
                pill(
                    f"defend:{who.id}", f"{who.name} may defend", flip, on=who.id in self.defending, tip=tip
                ),
            )
        defend = tuple(key for key in involved if key in self.defending)
        self.put(_WHO, self._do("all", "Resolve all the rest", Resolve(all=True, defend=defend)))
        self.say(f"Next: {listing(list(dict.fromkeys(entry.name for entry in rung.entries)))}")
        self._offer_action(f"Resolve {rung.intensity or 'the last'}", Resolve(defend=defend))
        real = self.session.table
        self.wager = blows_ahead(real.state, real.system, self.session.scene, Resolve(defend=defend))

    def let_defend(self, fighters: frozenset[int]) -> None:
        self.defending = fighters
        self.refresh()


def _in_full(check: CheckView) -> str:
    return f"{check_words(check)}.{check.reasons and f' Difficulty is {check.reasons}.'}"
