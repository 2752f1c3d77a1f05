"""Everyone takes their place and rolls together, which makes the ladder."""

import dataclasses
from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.limitless.dice import STEPS_DOWN, usage_sides
from zidara_vtt.rules.limitless.gm_views import TO_RECOVER, Hand
from zidara_vtt.rules.limitless.odds.checks import ChecksWager
from zidara_vtt.rules.limitless.play import ammunition, checks
from zidara_vtt.rules.limitless.play.moving import close_in
from zidara_vtt.rules.limitless.play.plans import ATTACKS, cannot_attack, in_words, unmet
from zidara_vtt.rules.limitless.play.rounds import call_time
from zidara_vtt.rules.limitless.play.table import (
    crew,
    current,
    fight_of,
    fighters,
    set_fight,
    set_turn,
    unseen,
    wielded,
)
from zidara_vtt.rules.limitless.records import Character, Entry, Fighter, Foe, Plan, Turn, Weapon
from zidara_vtt.rules.limitless.views import CheckView, successes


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
            self.vigor and checks.hand(self.who, self.vigor, TO_RECOVER),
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
    # One Check by a lone character speaks for itself.
    if hands and max(len(hands), len(everyone)) > 1:
        draft.tell(" ".join(f"{_summary(draft, throw, ladder)}." for throw in everyone), "summary")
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
        if plan.kind == "melee" and not close_in(draft, who, target, plan):
            set_turn(draft, who, plan=Plan(kind="other", cover=plan.cover, text="can't get Close in time"))


def throws(state: Reader, scene: int, *, public: bool = False) -> list[Throw]:
    return [_throw_of(state, scene, who, public) for who in crew(state)]


def hands_of(state: Reader, scene: int, *, public: bool) -> tuple[Hand, ...]:
    """The `public` ones leave out the Checks that only someone unseen calls for."""
    return tuple(hand for throw in throws(state, scene, public=public) for hand in throw.hands)


def own_hands(state: Reader, scene: int, who: Character, *, public: bool) -> tuple[Hand, ...]:
    return tuple(_throw_of(state, scene, who, public).hands)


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


def _close_in_late(draft: Draft, who: Character, plan: Plan) -> Throw:
    """Whoever recovers and acts has their Near move after all, and may engage more enemies by it."""
    if (target := draft.find(Fighter, plan.target)) and target.standing:
        close_in(draft, who, target, plan)
    return _throw_of(draft, draft.scene, who, public=False)


def hands_once_recovered(draft: Draft, names: Collection[str]) -> tuple[Hand, ...]:
    """Everyone's hands as they will be judged, if these have 2 Successes to recover."""
    hands: list[Hand] = []
    for throw in throws(draft, draft.scene):
        judged, plan = throw, throw.turn.plan
        if throw.vigor and plan and plan.kind == "melee" and throw.who.name in names:
            checks.recover(draft, throw.who, 2)
            judged = dataclasses.replace(
                _close_in_late(draft, draft.fresh(throw.who), plan), vigor=throw.vigor
            )
        hands += judged.hands
    return tuple(hands)


def _summary(draft: Draft, throw: Throw, ladder: list[Entry]) -> str:
    who, said = draft.fresh(throw.who), []
    if throw.turn.plan is None:
        return f"{who.name} hesitates"
    if throw.vigor:
        reeling = current(draft).turn(who.id).reeling
        said.append("still Staggered" if who.staggered else "reeling" if reeling else "recovered")
    for entry in (entry for entry in ladder if entry.who == who.id and entry.faces):
        if entry.purpose != "recover":
            said.append(successes(entry.successes) + " to avoid" * (entry.purpose == "avoid"))
        if entry.steps_down:
            said.append("a low Usage die")
    return f"{who.name}: {', '.join(said) or 'no Check'}"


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
        elif plan.kind == "melee" and vigor.successes == 2:
            throw = _close_in_late(draft, who, plan)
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
