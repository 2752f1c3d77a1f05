"""From setting the stage to everyone's dice."""

from dataclasses import dataclass

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.limitless.dice import STEPS_DOWN, usage_sides
from zidara_vtt.rules.limitless.gm_views import Hand
from zidara_vtt.rules.limitless.odds.checks import ChecksWager
from zidara_vtt.rules.limitless.play import ammunition, checks
from zidara_vtt.rules.limitless.play.distance import band_between
from zidara_vtt.rules.limitless.play.moving import close_in
from zidara_vtt.rules.limitless.play.plans import ATTACKS, cannot_attack, in_words, unmet
from zidara_vtt.rules.limitless.play.table import (
    crew,
    current,
    fight_of,
    fighters,
    rules_of,
    set_fight,
    set_turn,
    unseen,
    wielded,
)
from zidara_vtt.rules.limitless.records import Character, Entry, Fighter, Foe, Plan, Turn, Weapon
from zidara_vtt.rules.limitless.views import CheckView

_RECOVERIES = (("acts", "It recovers, and acts"), ("reeling", "It recovers, but can't move or attack"))


def start(draft: Draft, *, repeat: bool) -> Steps[None]:
    before = current(draft)
    number = min(before.number + 1, 9_999)
    fight = set_fight(draft, number=number, phase="stage", turns=(), ladder=(), closed=False)
    draft.tell(f"Round {fight.number}.", "turn")
    for foe in (foe for foe in draft.all(Foe, draft.scene) if foe.standing and foe.staggered):
        answer = "acts"
        if rules_of(draft).foes_recover == "ask":
            options = (*_RECOVERIES, ("stays", "It stays Staggered"))
            answer = yield from draft.choose("recovers", f"{foe.name} is Staggered. What now?", options)
        outcome = checks.recover(draft, foe, ("stays", "reeling", "acts").index(answer))
        draft.tell(f"{foe.name} {outcome}.", secret=unseen(draft, foe))
    for foe in draft.all(Foe, draft.scene) if repeat else ():
        plan = before.plan(foe.id)
        target = draft.find(Character, plan.target) if plan and plan.kind in ATTACKS else None
        if plan and target and target.standing and not cannot_attack(draft, current(draft), foe):
            reaches = (None, "close", "near", *["far"] * (plan.kind == "ranged"))
            spent = plan.kind == "ranged" and wielded(foe, plan.weapon, ranged=True).usage == "empty"
            if not spent and band_between(draft, draft.scene, foe, target) in reaches:
                set_turn(draft, foe, plan=replace(plan, waived=()))


def announce(draft: Draft, who: Fighter, plan: Plan) -> None:
    secret = unseen(draft, who) or (isinstance(who, Foe) and current(draft).phase == "stage")
    draft.tell(f"{who.name} {in_words(draft, plan)}.", secret=secret)


def open_declarations(draft: Draft) -> None:
    fight = set_fight(draft, phase="declare")
    draft.tell(f"The stage is set: {rules_of(draft).countdown} seconds to declare.")
    for foe in draft.all(Foe, draft.scene):
        if foe.standing and (plan := fight.plan(foe.id)):
            announce(draft, foe, plan)


def call_time(draft: Draft) -> None:
    if current(draft).phase == "stage":
        open_declarations(draft)
    fight = set_fight(draft, phase="roll")
    for who in crew(draft):
        turn = fight.turn(who.id)
        if turn.plan or turn.hesitated:
            continue
        if turn.moved:
            # To have said where they go is to have declared something.
            set_turn(draft, who, plan=(plan := Plan(kind="other", text="only moves")))
            announce(draft, who, plan)
        else:
            set_turn(draft, who, hesitated=True)
            draft.tell(f"{who.name} hesitates, and gets no action.", "bad")


@dataclass(frozen=True)
class Throw:
    """All that one character rolls in a round, in this order."""

    who: Character
    turn: Turn
    vigor: CheckView | None
    action: CheckView | None
    ammunition: Weapon | None
    avoid: CheckView | None

    @property
    def hands(self) -> list[Hand]:
        hands = (
            self.vigor and checks.hand(self.who, self.vigor, "to recover"),
            self.action and checks.hand(self.who, self.action),
            self.ammunition and ammunition.hand(self.who, self.ammunition),
            self.avoid and checks.hand(self.who, self.avoid, "to avoid"),
        )
        return [hand for hand in hands if hand]


def roll_together(draft: Draft) -> Steps[None]:
    call_time(draft)
    take_places(draft)
    everyone = throws(draft, draft.scene)
    hands = tuple(hand for throw in everyone for hand in throw.hands)
    wager = ChecksWager(hands, hands_of(draft, draft.scene, public=True))
    rolled = (
        (yield from draft.roll("Everyone's Checks", [hand.dice for hand in hands], wager)) if hands else []
    )
    ladder = [entry for throw in everyone for entry in _entries(draft, throw, rolled)]
    for foe in draft.all(Foe, draft.scene):
        plan = current(draft).plan(foe.id)
        # A rung for someone unseen would tell the players that they are there.
        if foe.standing and plan and plan.kind not in ATTACKS and not unseen(draft, foe):
            ladder.append(Entry(who=foe.id, purpose=plan.kind))
    set_fight(draft, ladder=tuple(ladder), phase="resolve" if ladder else "done")


def take_places(draft: Draft, *, public: bool = False) -> None:
    """Attackers show themselves and close in, foes first, so that engagement is read from where all stand.
    As the `public` expects it, the unseen stay where they are."""
    set_fight(draft, closed=True)
    for who in sorted(fighters(draft, draft.scene), key=lambda who: isinstance(who, Character)):
        plan = current(draft).plan(who.id)
        target = draft.find(Fighter, plan.target) if plan and plan.kind in ATTACKS else None
        if not (plan and target and target.standing and who.standing) or (public and unseen(draft, who)):
            continue
        if who.hidden:
            who = draft.update(who, hidden=False)
            draft.tell(f"{who.name} breaks cover, and {in_words(draft, plan)}.", secret=unseen(draft, who))
        if plan.kind == "melee":
            close_in(draft, who, target, plan)


def throws(state: Reader, scene: int, *, public: bool = False) -> list[Throw]:
    return [_throw_of(state, scene, who, public) for who in crew(state)]


def hands_of(state: Reader, scene: int, *, public: bool) -> tuple[Hand, ...]:
    """The `public` ones leave out the Checks that only someone unseen calls for."""
    return tuple(hand for throw in throws(state, scene, public=public) for hand in throw.hands)


def _throw_of(state: Reader, scene: int, who: Character, public: bool) -> Throw:
    turn = fight_of(state, scene).turn(who.id)
    if (plan := turn.plan) is None:
        return Throw(who, turn, None, None, None, None)
    weapon = wielded(who, plan.weapon, ranged=True)
    against = checks.enemies(state, scene, who)
    more = plan.difficulty * (plan.kind == "recover")
    return Throw(
        who,
        turn,
        checks.check_of(state, who, "Vigor", more=more) if who.staggered else None,
        None if plan.kind == "recover" else checks.check_for(state, scene, who, plan),
        weapon if plan.kind == "ranged" and usage_sides(weapon.usage) else None,
        checks.check_of(state, who, "Agility", against=against)
        if _threatened(state, scene, who, public)
        else None,
    )


def _threatened(state: Reader, scene: int, who: Character, public: bool = False) -> bool:
    return any(foe.standing and not (public and unseen(state, foe)) for foe in unmet(state, scene, who))


def _entries(draft: Draft, throw: Throw, rolled: list[tuple[int, ...]]) -> list[Entry]:
    """It takes the character's faces off the front of `rolled`."""
    who, plan, entries = throw.who, throw.turn.plan, []
    if plan is None:
        return [Entry(who=who.id, purpose="avoid")] if _threatened(draft, draft.scene, who) else []
    if throw.vigor:
        vigor = checks.judge(draft, who, "recover", throw.vigor, rolled.pop(0))
        draft.tell(f"{who.name} {checks.recover(draft, who, vigor.successes)}.")
        who = draft.fresh(who)
        if plan.kind == "recover":
            entries.append(vigor)
    if throw.action:
        entries.append(checks.judge(draft, who, plan.kind, throw.action, rolled.pop(0)))
    elif not entries:
        entries.append(Entry(who=who.id, purpose=plan.kind))
    if throw.ammunition:
        (face,) = rolled.pop(0)
        if not cannot_attack(draft, current(draft), who):
            ammunition.tell_roll(draft, who, throw.ammunition, face)
            entries[-1] = replace(entries[-1], steps_down=face <= STEPS_DOWN)
    if throw.avoid:
        entries.append(checks.judge(draft, who, "avoid", throw.avoid, rolled.pop(0)))
    return entries
