"""Telegraphs on the table: when they may go there, how they read, and when they leave."""

from collections.abc import Callable
from math import ceil

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, listing, same
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.zidara.dice import dice_name, steps_of
from zidara_vtt.rules.zidara.play.table import (
    UNSEEN,
    crew,
    current,
    is_fogged,
    is_hidden,
    open_telegraphs,
    place_called,
    round_of,
)
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Effect, Stake, Threat

STEPS_A_PLAYER = 5
_PACE = {"breather": 0.5, "usual": 1.0, "hard": 1.5}


def targets_of(state: Reader, telegraph: Telegraph) -> list[Named]:
    return [target for key in telegraph.targets if (target := state.find(Named, key))]


def source_is_unseen(state: Reader, telegraph: Telegraph) -> bool:
    source = state.find(Named, telegraph.source)
    return telegraph.unseen or (source is not None and (is_hidden(source) or is_fogged(state, source)))


def source_called(state: Reader, telegraph: Telegraph) -> str:
    """To the players, an unseen source reads like no source at all."""
    source = state.find(Named, telegraph.source)
    return "" if source is None else veil(source.name) if source_is_unseen(state, telegraph) else source.name


def targets_called(state: Reader, telegraph: Telegraph) -> str:
    # A threat that works on itself would give its name away here.
    unseen = telegraph.source if source_is_unseen(state, telegraph) else 0
    targets = targets_of(state, telegraph)
    return listing([veil(t.name, UNSEEN) if t.id == unseen else place_called(state, t) for t in targets])


def is_defended(state: Reader, telegraph: Telegraph) -> bool:
    """Whether anyone will roll Armour or Confidence against it."""
    return any(isinstance(target, Character | Zone) for target in targets_of(state, telegraph))


def effect_words(effect: Effect | None) -> str:
    if effect is None:
        return ""
    return {
        "clock": f"down {counted(effect.sizes, 'size')}",
        "tag": f"adds {effect.name}",
        "condition": effect.name,
        "break": f"breaks {effect.name}",
        "hurt": "a Hurt",
        "armour": "Armour down",
    }[effect.kind]


def budget(state: Reader, scene: int) -> tuple[int, int]:
    """The steps telegraphed this round, answered or not, and the steps advised. Outside rounds, only what is
    pending counts."""
    now = round_of(state, scene)
    made = [
        telegraph
        for telegraph in state.all(Telegraph, scene)
        if (telegraph.round == now.number if now.in_rounds else telegraph.state in ("draft", "open"))
    ]
    spent = sum(steps_of(telegraph.dice) * len(telegraph.targets) for telegraph in made)
    return spent, ceil(STEPS_A_PLAYER * len(crew(state)) * _PACE[now.pace])


def check(draft: Draft, telegraph: Telegraph) -> None:
    """That its ready-made effect can do something to its targets."""
    effect, targets = telegraph.effect, targets_of(draft, telegraph)
    if effect is None:
        return
    if effect.kind in ("tag", "condition", "break") and not effect.name.strip():
        raise Refusal(f"The effect of {telegraph.name} needs the name of a tag or condition.")
    if len(effect.name) > 200 or not effect.name.isprintable():
        raise Refusal("The name of a tag or condition is one line, of 200 characters at most.")
    fitting: dict[str, tuple[tuple[type[Named], ...], str]] = {
        "tag": ((Stake, Threat, Zone), "a stake, a threat or a place"),
        "clock": ((Clock, Stake), "a clock, or a stake that has one"),
        "break": ((Threat, Character), "whoever carries the condition"),
    }
    kinds, words = fitting.get(effect.kind, ((Character, Threat, Zone), "someone, or a place"))
    if not all(isinstance(target, kinds) for target in targets):
        raise Refusal(f'For the effect "{effect_words(effect)}", aim {telegraph.name} at {words}.')


def turn_up(draft: Draft, telegraph: Telegraph) -> None:
    now = current(draft)
    can_answer = any(now.turn(who.id).actions for who in crew(draft))
    draft.require(
        now.phase in ("free", "telegraph") or (now.phase == "act" and can_answer),
        "Nobody has an action left to answer it, so no telegraph can be added this round.",
    )
    draft.require(not (trouble := _trouble(draft, telegraph)), trouble)
    if (source := draft.find(Threat, telegraph.source)) and source.asleep:
        draft.update(source, asleep=False)
    for area in (t for t in targets_of(draft, telegraph) if isinstance(t, Zone) and t.fleeting):
        draft.update(area, hidden=False)
    for target in targets_of(draft, telegraph):
        known = not is_hidden(target) or target.id == telegraph.source
        draft.require(known, f"{target.name} is hidden, and a telegraph's target never is. Reveal it first.")
    draft.update(telegraph, state="open", round=now.number)
    name = source_called(draft, telegraph)
    lead = veil(f"{name}: ") if source_is_unseen(draft, telegraph) else f"{name}: " if name else ""
    at = targets_called(draft, telegraph)
    draft.tell(f"{lead}{telegraph.name}, {dice_name(telegraph.dice)} at {at}.", "bad")


def _trouble(state: Reader, telegraph: Telegraph) -> str:
    source = state.find(Threat, telegraph.source)
    if source and source.fallen:
        return f"{source.name} is down, and telegraphs nothing."
    if source and any(tag.stripped and same(tag.name, telegraph.from_tag) for tag in source.tags):
        return f"{source.name} has lost {telegraph.from_tag}, which {telegraph.name} needs."
    gone = [target.name for target in targets_of(state, telegraph) if _is_out(target)]
    return f"{listing(gone)} can't be a target any more." if gone else ""


def _is_out(target: Named) -> bool:
    match target:
        case Character():
            return not target.present
        case Threat():
            return target.fallen
        case Stake():
            return target.state != "open"
    return isinstance(target, Clock) and not target.die


def repeatable(state: Reader, scene: int) -> list[Telegraph]:
    """Last round's, less those that can't be made now and those that already have been."""
    number, telegraphs = round_of(state, scene).number, state.all(Telegraph, scene)
    made = {(t.name, t.source, t.targets) for t in telegraphs if t.round == number}
    repeats = []
    for old in (t for t in telegraphs if t.round == number - 1 and t.state != "draft"):
        new = replace(old, targets=tuple(t.id for t in targets_of(state, old) if not _is_out(t)))
        if new.targets and not _trouble(state, new) and (new.name, new.source, new.targets) not in made:
            repeats.append(new)
    return repeats


def withdraw(draft: Draft, which: Callable[[Telegraph], bool]) -> None:
    for telegraph in filter(which, open_telegraphs(draft, draft.scene)):
        draft.update(telegraph, state="gone")
        draft.tell(f"{telegraph.name} is gone.", "good")


def unsettled(telegraph: Telegraph) -> list[int]:
    return [
        key for key in dict.fromkeys((*telegraph.targets, *telegraph.caught)) if key not in telegraph.settled
    ]


def drop_target(draft: Draft, target: Named) -> None:
    """Nothing more lands on a stake that is settled, or on someone who is out of the fight."""
    withdraw(draft, lambda telegraph: unsettled(telegraph) == [target.id])
    for telegraph in open_telegraphs(draft, draft.scene):
        settled = (*telegraph.settled, target.id) if target.id in unsettled(telegraph) else telegraph.settled
        draft.update(telegraph, settled=settled, taken=tuple(t for t in telegraph.taken if t[1] != target.id))
