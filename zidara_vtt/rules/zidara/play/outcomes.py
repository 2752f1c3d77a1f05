"""What each attempt does, won or lost."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, pick
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.tokens import token_of
from zidara_vtt.rules.zidara.dice import steps_of
from zidara_vtt.rules.zidara.play import conditions, hurt, landing, secrets, timing, wins
from zidara_vtt.rules.zidara.play.attempts import Attempt
from zidara_vtt.rules.zidara.play.blows import settle_target
from zidara_vtt.rules.zidara.play.building import Plan
from zidara_vtt.rules.zidara.play.chances import best
from zidara_vtt.rules.zidara.play.consequences import Harm, suffer
from zidara_vtt.rules.zidara.play.intents import condition_named
from zidara_vtt.rules.zidara.play.table import called, set_turn, turn_of
from zidara_vtt.rules.zidara.play.telegraphing import unsettled
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Effect, Stake, Tag, Threat, holding_up


def settle(draft: Draft, plan: Plan, attempt: Attempt) -> Steps[None]:
    who, intent = plan.roller, attempt.intent
    target = attempt.target and draft.fresh(attempt.target)
    if isinstance(target, Telegraph):
        yield from _answer(draft, who, attempt, target)
    elif isinstance(target, Character) and attempt.defence:
        yield from _on_player(draft, who, attempt, target)
    elif not attempt.won:
        return
    elif isinstance(target, Threat | Stake) and wins.is_over(target):
        _spare(draft, attempt)
    elif intent.to == "study":
        yield from secrets.learn(
            draft, who.name, [target] if target else secrets.ground(draft, who), intent.tag
        )
    elif intent.to == "truth":
        _truth(draft, intent.what.strip(), target)
    elif intent.to == "move":
        _move(draft, who, sum(die.total for die in attempt.dice))
    elif isinstance(target, Threat | Stake) and intent.to == "strip":
        yield from _strip(draft, plan, attempt, target)
    elif isinstance(target, Clock):
        (timing.slow if intent.to == "slow" else timing.tick)(draft, target)
    elif isinstance(target, Character | Threat) and intent.to != "other":
        _on_actor(draft, who, attempt, target)
    elif isinstance(target, Stake) and not holding_up(target):
        timing.settle(draft, target, won=True)


def _spare(draft: Draft, attempt: Attempt) -> None:
    if attempt.against:
        draft.tell(f"The {best(attempt.dice)} has nothing left to win.", secret=attempt.unseen)


def _strip(draft: Draft, plan: Plan, attempt: Attempt, target: Threat | Stake) -> Steps[None]:
    tag, number = attempt.tag(target), attempt.against.number if attempt.against else 0
    # Every winning die chips Tough. After a tie that was paid for, only that die has won.
    amount = sum(die.total for die in attempt.dice if die.total > number) or best(attempt.dice)
    if tag is None and isinstance(attempt.target, Threat | Stake) and attempt.tag(attempt.target):
        # An earlier die of this roll has already taken it.
        _spare(draft, attempt)
        return
    ends_it = attempt.intent.opening or (tag and tag.weak)
    if isinstance(target, Threat) and not ends_it and (yield from wins.absorbed(draft, target)):
        return
    if attempt.intent.opening and not (tag and tag.weak):
        yield from wins.opening(draft, target, tag, plan.members)
    elif tag is not None:
        wins.hit_tag(draft, target, tag, amount, plan.members)
    else:
        yield from wins.hit(draft, target, amount, plan.members, piercing=attempt.intent.piercing)


def _on_actor(draft: Draft, who: Character, attempt: Attempt, target: Character | Threat) -> None:
    intent = attempt.intent
    if intent.to in ("condition", "ward", "mark"):
        name = condition_named(intent)
        conditions.place(draft, target, name, attempt.winning_die, good=intent.to == "ward", by=who.id)
    elif intent.to == "break" and (condition := conditions.carried(target, intent.what)):
        conditions.use_up(draft, target, condition)
        conditions.tell_of(draft, target, f"{target.name}'s {condition.name} is broken.", "good")
    elif intent.to == "heal" and isinstance(target, Character):
        hurt.clear_box(draft, target)
    elif intent.to == "lead":
        steps = steps_of(die.sides for die in attempt.dice)
        set_turn(draft, target, led=turn_of(draft, target).led + steps)
        draft.tell(f"{who.name} leads, and hands {target.name} {counted(steps, 'step')}.", "good")
    elif intent.to == "push":
        where = f": {intent.what}" if intent.what else ""
        draft.tell(f"{who.name} moves {called(target)}{where}.", "good", secret=attempt.unseen)


def _on_player(draft: Draft, who: Character, attempt: Attempt, target: Character) -> Steps[None]:
    intent, against = attempt.intent, attempt.defence or "armour"
    landing.note_pressure(draft, target, against, through=attempt.won)
    if attempt.won:
        effect = Effect(kind="condition", name=intent.what.strip()) if intent.to == "condition" else None
        name = intent.what or f"{who.name}'s {'blow' if against == 'armour' else 'pressure'}"
        specific = intent.to in ("push", "other")
        harm = Harm(name, against, attempt.winning_die, effect, source=who.id, specific=specific)
        yield from suffer(draft, target, harm)


def _truth(draft: Draft, truth: str, about: Named | None) -> None:
    """On a stake any tag would be one more thing in the way, so a truth about one goes on the ground."""
    if isinstance(about, Threat):
        wins.gain_tag(draft, about, Tag(name=truth, kind="drive"))
    else:
        secrets.put_ground_tag(draft, about if isinstance(about, Zone) else secrets.open_ground(draft), truth)
    draft.tell(f"It is true: {truth}.", "good")


def _move(draft: Draft, who: Character, squares: int) -> None:
    set_turn(draft, who, more_stride=turn_of(draft, who).more_stride + squares)
    off_map = "" if token_of(draft, draft.scene, who.id) else ", or somewhere Far"
    draft.tell(f"{who.name} can go {counted(squares, 'square')} further{off_map}.")


def _answer(draft: Draft, who: Character, attempt: Attempt, telegraph: Telegraph) -> Steps[None]:
    if telegraph.state != "open":
        return
    intent = attempt.intent
    aimed = [draft.get(Named, key) for key in unsettled(telegraph)]
    only = [pick(aimed, intent.only, f"target of {telegraph.name}")] if intent.only is not None else []
    if attempt.won:
        for target in only or aimed:
            if isinstance(target, Character):
                landing.note_pressure(draft, target, telegraph.against, through=False)
            settle_target(draft, telegraph, target.id, stopped=True)
        if not unsettled(draft.fresh(telegraph)):
            draft.update(telegraph, state="stopped", answered_by=who.id)
        return
    theirs = attempt.against.dice if attempt.against else []
    unbeaten = [die.sides for die in theirs if die.total >= best(attempt.dice)] or [max(telegraph.dice)]
    shield = who if intent.in_the_way else None
    yield from landing.land_at_once(draft, telegraph, unbeaten, only[0].id if only else 0, shield)
