"""Finding who is at the table and in the fight, and naming them without giving a secret away."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from zidara_vtt.model.changes import Tone
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import pick
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.records import Actor, Character, Combatant, Fight, HouseRules, Lasting, Npc

UNSEEN = "someone unseen"
LEFT_TO_YOU = "Left to you: "
"""Opens each line of the GM's log that asks something of the GM."""
_THAT_FOE = re.compile(r"\b[Tt]hat foe\b")


def house_rules(state: Reader) -> HouseRules:
    return next(iter(state.all(HouseRules)), None) or HouseRules(id=0)


def fight_of(state: Reader, scene: int) -> Fight:
    return next(iter(state.all(Fight, scene)), None) or Fight(id=0, scene=scene)


def current(draft: Draft) -> Fight:
    return fight_of(draft, draft.scene)


def set_fight(draft: Draft, **fields: Any) -> Fight:
    now = current(draft)
    return draft.update(now, **fields) if now.id else draft.add(Fight, **fields)


def set_part(draft: Draft, who: Actor, **fields: Any) -> Combatant:
    now = current(draft)
    part = replace(now.part(who.id) or Combatant(who=who.id), **fields)
    parts = tuple(part if each.who == who.id else each for each in now.combatants)
    set_fight(draft, combatants=parts if now.part(who.id) else (*parts, part))
    return part


def actors(state: Reader, scene: int) -> list[Actor]:
    return [*state.all(Character), *state.all(Npc, scene)]


def actor(state: Reader, key: int) -> Actor:
    return state.find(Character, key) or state.get(Npc, key)


def is_down(who: Actor) -> bool:
    return "yes" in (who.out, who.lost)


def standing(state: Reader, fight: Fight) -> list[Actor]:
    """Those who are in the scene and can still take part."""
    here = (who for who in actors(state, fight.scene) if not isinstance(who, Character) or who.present)
    return [who for who in here if not is_down(who) and who.id not in fight.gone]


def pick_character(draft: Draft, ref: Ref) -> Character:
    return pick(draft.all(Character), ref, "character")


def pick_actor(draft: Draft, ref: Ref) -> Actor:
    return pick(actors(draft, draft.scene), ref, "character")


def are_foes(fight: Fight, a: Actor, b: Actor) -> bool:
    def side(who: Actor) -> str:
        return "rival" if who.id in fight.rivals else "foe" if is_foe(who) else "crew"

    return side(a) != side(b)


def is_foe(who: Actor) -> bool:
    return isinstance(who, Npc) and not who.ally


def called(who: Actor) -> str:
    return veil(who.name, UNSEEN) if who.hidden else who.name


def about_foe(state: Reader, text: str, foe: int) -> str:
    """A technique's words, with a name in place of "that foe"."""
    return _THAT_FOE.sub(lambda _: called(actor(state, foe)), text) if foe else text


def say(draft: Draft, who: Actor, words: str, tone: Tone = "plain") -> None:
    """Log a sentence about someone. The players hear nothing of one who is hidden."""
    draft.tell(agreed(who, f"{who.name} {words}"), tone, secret=who.hidden)


def leave_to_gm(draft: Draft, task: str) -> None:
    draft.note(LEFT_TO_YOU + task)


def move_the_token(name: str) -> str:
    return f"Move {name}'s token."


def set_engaged(draft: Draft, a: Actor, b: Actor, *, engaged: bool) -> bool:
    """Whether that changed anything."""
    fight = current(draft)
    if a.id == b.id or (b.id in fight.engaged_with(a.id)) == engaged:
        return False
    others = tuple(pair for pair in fight.engaged if set(pair) != {a.id, b.id})
    set_fight(draft, engaged=(*others, (a.id, b.id)) if engaged else others)
    words = "engages" if engaged else "is no longer engaged with"
    draft.tell(agreed(a, f"{a.name} {words} {b.name}."), secret=a.hidden or b.hidden)
    return True


def withdraw(draft: Draft, key: int) -> None:
    """End the engagements of one who leaves the fight, and all in play that concerns them."""
    now = current(draft)
    if now.id:
        draft.update(now, **apart_from(now, key))


def apart_from(fight: Fight, key: int) -> dict[str, Any]:
    return {
        "engaged": tuple(pair for pair in fight.engaged if key not in pair),
        "lasting": tuple(e for e in fight.lasting if key not in (e.owner, e.holder, e.other)),
    }


def still(draft: Draft, lasting: Lasting) -> Lasting | None:
    """It as it is now, unless it has ended."""
    return next((each for each in current(draft).lasting if each.number == lasting.number), None)


def set_lasting(draft: Draft, lasting: Lasting, **fields: Any) -> None:
    every = current(draft).lasting
    set_fight(draft, lasting=tuple(replace(e, **fields) if e.number == lasting.number else e for e in every))


def drop_lasting(draft: Draft, ended: Iterable[Lasting]) -> None:
    if numbers := {each.number for each in ended}:
        set_fight(draft, lasting=tuple(e for e in current(draft).lasting if e.number not in numbers))


def end_lasting(draft: Draft, lasting: Lasting) -> None:
    if still(draft, lasting):
        drop_lasting(draft, [lasting])
        say(draft, actor(draft, lasting.owner), f"no longer has {lasting.name} in play.")


def spend_hold(draft: Draft, lasting: Lasting, count: int = 1) -> None:
    if count and (now := still(draft, lasting)):
        left = max(now.hold - count, 0)
        say(draft, actor(draft, now.owner), f"spends {now.hold - left} from {now.name}, leaving {left}.")
        set_lasting(draft, now, hold=left)
        drop_lasting(draft, [] if left else [now])
