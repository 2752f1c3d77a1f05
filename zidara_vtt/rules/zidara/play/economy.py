"""Aura, Resolve and actions: what a character pays with."""

from collections.abc import Iterable

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.play.table import Actor, crew, current, set_round, set_turn, turn_of
from zidara_vtt.rules.zidara.records.conditions import Lever
from zidara_vtt.rules.zidara.records.crew import FULL_AURA, Character
from zidara_vtt.rules.zidara.records.threats import Threat


def pay_aura(draft: Draft, who: Character, amount: int, purpose: str) -> None:
    aura = draft.fresh(who).aura
    draft.require(aura >= amount, f"It takes {amount} Aura {purpose}, and {who.name} has {aura or 'none'}.")
    draft.update(who, aura=max(aura - amount, 0))
    draft.tell(f"{who.name} pays {amount} Aura {purpose}.")


def pay_resolve(draft: Draft, who: Character, purpose: str) -> None:
    resolve = draft.fresh(who).resolve
    draft.require(resolve > 0, f"It takes 1 Resolve {purpose}, and {who.name} has none.")
    draft.update(who, resolve=max(resolve - 1, 0))
    draft.tell(f"{who.name} spends 1 Resolve {purpose}.")


def gain_aura(draft: Draft, who: Character, reason: str) -> Steps[None]:
    """Aura holds five, and a spare goes to a friend."""
    taker = draft.fresh(who)
    if taker.aura >= FULL_AURA:
        friends = sorted((friend for friend in crew(draft) if friend.aura < FULL_AURA), key=lambda c: c.aura)
        if not friends:
            draft.tell(f"{reason}, but everyone's Aura is full.")
            return
        options = [(friend.name, f"{friend.name} ({friend.aura} Aura)") for friend in friends]
        name = yield from draft.choose("spare", f"{who.name}'s Aura is full. Who gets the spare?", options)
        taker = next(friend for friend in friends if friend.name == name)
    draft.update(taker, aura=taker.aura + 1)
    draft.tell(
        f"{reason}: {'1 Aura' if taker.id == who.id else 'the spare Aura goes'} to {taker.name}.", "good"
    )


def reward_top_faces(draft: Draft, who: Character, dice: Iterable[tuple[int, int]]) -> Steps[None]:
    for sides, face in dice:
        if face == sides:
            yield from gain_aura(draft, who, f"A top face on the d{sides}")


def check_can_act(draft: Draft, who: Character) -> None:
    draft.require(who.present, f"{who.name} is not in the scene.")
    draft.require(
        current(draft).phase != "landing",
        "The telegraphs are landing, and there are no last-moment reactions.",
    )


def use_actions(draft: Draft, who: Character, count: int = 1) -> None:
    """Outside rounds nothing is counted, but the GM grants two actions at most."""
    check_can_act(draft, who)
    if not current(draft).in_rounds:
        draft.require(count <= 2, "Outside rounds the GM grants one action or two.")
        return
    _check_not_holding(draft, who)
    turn = turn_of(draft, who)
    left, free = turn.actions, "Move" if turn.free_moves else "answer" * ("free_answer" in turn.marks)
    has = counted(left, "action") if left else free and f"a free {free}"
    shortfall = f"has only {has} left" if has else "has no action left"
    draft.require(left >= count, f"{who.name} {shortfall} this round.")
    set_turn(draft, who, actions=max(left - count, 0), acted=True)
    set_round(draft, phase="act")


def _check_not_holding(draft: Draft, who: Character) -> None:
    draft.require(not turn_of(draft, who).held, f"{who.name} is holding, and does nothing more this round.")


def lose_action(draft: Draft, who: Character) -> None:
    """With none in hand, it comes out of the next round's."""
    left = turn_of(draft, who).actions
    if left and current(draft).in_rounds:
        set_turn(draft, who, actions=left - 1)
    else:
        add_mark(draft, who, "lose_action")


def forget_fallen_taunter(draft: Draft, who: Character) -> None:
    if taunter := turn_of(draft, who).taunter:
        threat = draft.find(Threat, taunter)
        if draft.lookup(taunter) is None or (threat and threat.fallen):
            take_mark(draft, who, "taunted")


def use_plain_action(draft: Draft, who: Character) -> None:
    """An action that isn't a roll, and so can be neither a retreat nor an attack on a taunter."""
    forget_fallen_taunter(draft, who)
    marks = turn_of(draft, who).marks
    draft.require("retreat" not in marks, f"{who.name}'s next action is to retreat.")
    draft.require("taunted" not in marks, f"{who.name}'s next action goes at whoever taunted them.")
    take_mark(draft, who, "retreat")
    take_mark(draft, who, "taunted")
    use_actions(draft, who)


def grant_action(draft: Draft, who: Character, reason: str) -> None:
    check_can_act(draft, who)
    draft.require(
        current(draft).in_rounds, "Outside rounds the GM grants actions, so an extra one buys nothing."
    )
    _check_not_holding(draft, who)
    set_turn(draft, who, actions=turn_of(draft, who).actions + 1)
    draft.tell(f"{who.name} has an extra action{reason}.", "good")


def leave_hiding(draft: Draft, who: Character) -> None:
    """Spending Unseen and coming out of hiding make one extra action between them."""
    once = not turn_of(draft, who).left_hiding
    draft.require(
        once, f"Coming out of hiding is one extra action, even with Unseen, and {who.name} has had it."
    )
    grant_action(draft, who, ", out of hiding")
    set_turn(draft, who, left_hiding=True)


def add_mark(draft: Draft, who: Actor, mark: Lever) -> None:
    set_turn(draft, who, marks=(*turn_of(draft, who).marks, mark))


def take_mark(draft: Draft, who: Character, mark: Lever) -> bool:
    """Use up the effect of a spent condition, if they have it."""
    marks = list(turn_of(draft, who).marks)
    if mark not in marks:
        return False
    marks.remove(mark)
    set_turn(draft, who, marks=tuple(marks))
    return True
