"""Finding who is at the table, and naming them without giving a secret away."""

from typing import Any

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.changes import Side
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import listing, pick
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import token_of
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.limitless.records import (
    UNARMED,
    Character,
    Fight,
    Fighter,
    Foe,
    Stat,
    TableRules,
    Turn,
    Weapon,
)

UNSEEN = "someone unseen"


def rules_of(state: Reader) -> TableRules:
    return next(iter(state.all(TableRules)), None) or TableRules(id=0)


def set_rules(draft: Draft, **fields: Any) -> TableRules:
    rules = rules_of(draft)
    return draft.update(rules, **fields) if rules.id else draft.add(TableRules, scene=CAMPAIGN_WIDE, **fields)


def fight_of(state: Reader, scene: int) -> Fight:
    return next(iter(state.all(Fight, scene)), None) or Fight(id=0, scene=scene)


def current(draft: Draft) -> Fight:
    return fight_of(draft, draft.scene)


def set_fight(draft: Draft, **fields: Any) -> Fight:
    fight = current(draft)
    return draft.update(fight, **fields) if fight.id else draft.add(Fight, **fields)


def set_turn(draft: Draft, who: Fighter, **fields: Any) -> Turn:
    fight = current(draft)
    turn = replace(fight.turn(who.id), **fields)
    set_fight(draft, turns=(*(other for other in fight.turns if other.who != who.id), turn))
    return turn


def fighters(state: Reader, scene: int) -> list[Fighter]:
    return [*state.all(Character), *state.all(Foe, scene)]


def crew(state: Reader) -> list[Character]:
    """Those who can act."""
    return [who for who in state.all(Character) if who.standing]


def unplaced_party(state: Reader, scene: int) -> list[Character]:
    return [
        who for who in state.all(Character) if who.status != "absent" and not token_of(state, scene, who.id)
    ]


def opponents(state: Reader, scene: int, who: Fighter) -> list[Fighter]:
    return [other for other in fighters(state, scene) if other.standing and side(other) != side(who)]


def side(who: Fighter) -> Side:
    return "foe" if isinstance(who, Foe) else "crew"


def unseen(state: Reader, who: Fighter) -> bool:
    if not isinstance(who, Foe):
        return False
    token = token_of(state, who.scene, who.id)
    return who.hidden or bool(token and token.hidden)


def is_open(who: Fighter) -> bool:
    """Whether the players can read the sheet."""
    return isinstance(who, Character) and who.status != "absent"


def called(state: Reader, who: Fighter) -> str:
    return veil(who.name, UNSEEN) if unseen(state, who) else who.name


def pick_fighter(draft: Draft, ref: Ref) -> Fighter:
    return pick(fighters(draft, draft.scene), ref, "character or foe")


def pick_character(draft: Draft, ref: Ref) -> Character:
    if any(ref in (foe.id, foe.name) for foe in draft.all(Foe, draft.scene)):
        raise Refusal("That is a foe, and this is for characters: only players declare and roll Checks.")
    return pick(draft.all(Character), ref, "character")


def pick_foe(draft: Draft, ref: Ref) -> Foe:
    return pick(draft.all(Foe, draft.scene), ref, "foe")


def pick_stat(who: Fighter, name: str) -> Stat:
    if stat := who.stat(name):
        return stat
    raise Refusal(f'{who.name} has no Stat called "{name}", only {listing([s.name for s in who.stats])}.')


def pick_weapon(who: Fighter, name: str) -> Weapon:
    if weapon := who.weapon(name):
        return weapon
    raise Refusal(f'{who.name} has no weapon called "{name}".')


def best_weapon(who: Fighter, *, ranged: bool) -> Weapon | None:
    fitting = [weapon for weapon in who.weapons if weapon.ranged == ranged]
    return max(fitting, key=lambda weapon: (weapon.usage != "empty", weapon.power), default=None)


def wielded(who: Fighter, name: str, *, ranged: bool) -> Weapon:
    """The weapon of a plan, which may since have left the sheet."""
    return who.weapon(name) or best_weapon(who, ranged=ranged) or UNARMED
