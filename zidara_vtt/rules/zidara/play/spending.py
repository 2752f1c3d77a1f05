"""Spending a condition for its one strong effect."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.play import conditions, consequences, economy, hurt, secrets, telegraphing, wins
from zidara_vtt.rules.zidara.play.blows import blows, take_for
from zidara_vtt.rules.zidara.play.table import Actor, open_telegraphs, set_turn, turn_of
from zidara_vtt.rules.zidara.records.conditions import Condition, Lever
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Threat
from zidara_vtt.rules.zidara.starters import kind_of

# These last for the round.
ROUND_MARKS: tuple[Lever, ...] = ("no_movement", "no_combos", "no_speech", "no_answers", "braced")
# These wait for the roll or action that uses them up.
WAITING_MARKS: tuple[Lever, ...] = (
    *("void_die", "retreat", "taunted", "hexed", "reroll"),
    *("free_answer", "free_ground_tag", "free_tie", "surge"),
)


def spend(draft: Draft, who: Actor, condition: Condition, spender: Character | None = None) -> Steps[None]:
    """If it takes a threat down, that is the doing of `spender`, or else of whoever placed it."""
    kind = kind_of(draft, condition.name)
    if kind.lever == "nothing":
        raise Refusal(f"Nobody spends {condition.name}.")
    if kind.lever == "absorb":
        raise Refusal(f"{condition.name} is spent when a Hurt comes, and is offered then.")
    conditions.use_up(draft, who, condition)
    outcome = f": {kind.active}" if kind.active else ""
    conditions.tell_of(draft, who, f"{who.name}'s {condition.name} is spent{outcome}.")
    if kind.lever == "prone":
        conditions.place(draft, who, "Prone", condition.die, by=condition.by)
    elif kind.lever == "tick_clock":
        yield from consequences.tick_some_clock(draft)
    elif isinstance(who, Threat):
        spender = spender or draft.find(Character, condition.by)
        yield from _on_threat(draft, who, condition, kind.lever, [spender] if spender else [])
    else:
        yield from _on_character(draft, draft.fresh(who), condition, kind.lever)


def _on_threat(
    draft: Draft, threat: Threat, condition: Condition, lever: Lever, winners: wins.Winners
) -> Steps[None]:
    """A Hurt, or a lost size of Armour or Confidence, strips a tag. A lost action is a telegraph gone."""
    if lever == "obey" and not (yield from _obeys(draft, threat)):
        lever = "confidence_down"
    if lever in ("hurt", "armour_down", "confidence_down"):
        if lever != "hurt" or not (yield from wins.absorbed(draft, threat)):
            yield from wins.hit(draft, threat, condition.die, winners)
    elif lever in ("lose_action", "retreat", "void_die"):
        made = {t.name: t for t in open_telegraphs(draft, draft.scene) if t.source == threat.id}
        if made:
            question = f"Which telegraph does {threat.name} lose?"
            name = yield from draft.choose("telegraph", question, [(name, name) for name in made])
            telegraphing.withdraw(draft, lambda telegraph: telegraph.id == made[name].id)
    elif lever == "braced":
        economy.add_mark(draft, threat, lever)
    elif lever == "exposed_secret" and not threat.hidden:
        yield from secrets.learn(draft, "the crew", [threat])


def _on_character(draft: Draft, who: Character, condition: Condition, lever: Lever) -> Steps[None]:
    turn = turn_of(draft, who)
    if lever == "obey" and not (yield from _obeys(draft, who)):
        lever = "confidence_down"
    match lever:
        case "hurt":
            yield from hurt.take_hurt(draft, who)
        case "armour_down":
            yield from consequences.dent_armour(draft, who)
        case "confidence_down":
            yield from hurt.lower_confidence(draft, who)
        case "confidence_up":
            wins.raise_confidence(draft, who, "", who.starting_confidence)
        case "lose_action":
            economy.lose_action(draft, who)
        case "no_movement" if condition.name == "Prone":
            # Standing up takes the stride, and leaves a Move action possible.
            set_turn(draft, who, walked=turn.walked + who.stride)
        case "lose_item":
            yield from consequences.break_item(draft, who, "is lost")
        case "extra_action" if condition.name == "Unseen":
            economy.leave_hiding(draft, who)
        case "extra_action":
            economy.grant_action(draft, who, "")
        case "second_stride":
            set_turn(draft, who, more_stride=turn.more_stride + who.stride)
        case "aura":
            yield from economy.gain_aura(draft, who, condition.name)
        case "reveal":
            yield from secrets.learn(draft, who.name, secrets.anywhere(draft))
        case "cover":
            yield from _cover(draft, who, condition)
        case _ if lever in (*ROUND_MARKS, *WAITING_MARKS):
            economy.add_mark(draft, who, lever)
            if lever == "taunted":
                set_turn(draft, who, taunter=condition.by)


def _obeys(draft: Draft, who: Actor) -> Steps[bool]:
    obeys = yield from draft.confirm("obey", f"Does {who.name} obey, once?")
    if obeys:
        conditions.tell_of(draft, who, f"{who.name} obeys.")
    return obeys


def _cover(draft: Draft, who: Character, condition: Condition) -> Steps[None]:
    coverer = draft.find(Character, condition.by)
    coming = {
        b.telegraph.name: b.telegraph for b in blows(draft, draft.scene) if b.aimed_at == b.victim == who.id
    }
    if coverer is None or not coverer.present or not coming:
        raise Refusal(f"There must be a blow coming at {who.name}, and a friend who covers them.")
    question = f"Which blow does {coverer.name} take?"
    name = yield from draft.choose("telegraph", question, [(name, name) for name in coming])
    take_for(draft, coming[name], who, coverer)
