"""What each side says that it will do, and whether it may."""

from collections.abc import Iterable

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.limitless.play.blows import guard_of
from zidara_vtt.rules.limitless.play.distance import band_at, band_between, walled_off
from zidara_vtt.rules.limitless.play.moving import in_paces, paces_to, rooted
from zidara_vtt.rules.limitless.play.table import (
    best_weapon,
    called,
    current,
    fight_of,
    rules_of,
    side,
    unseen,
    wielded,
)
from zidara_vtt.rules.limitless.records import Character, Fight, Fighter, Foe, Plan, Waiver
from zidara_vtt.rules.limitless.views import Kind

ATTACKS = ("melee", "ranged")
_VERBS = {"melee": "attacks", "ranged": "shoots at", "chase": "goes after"}
_PLURALS = {"melee": "attack", "ranged": "shoot at", "chase": "go after"}
_STANCES = {"even": "", "aggressive": " aggressively", "defensive": " defensively"}


def in_words(state: Reader, plan: Plan, *, several: bool = False) -> str:
    """It finishes a sentence that begins with their name. Only an attack can be said of `several`."""
    target = state.find(Fighter, plan.target)
    said = " ".join(plan.text.split())
    if target and plan.kind in _VERBS:
        verb = (_PLURALS if several else _VERBS)[plan.kind]
        words = f"{verb} {called(state, target)}{_STANCES[plan.stance] * (plan.kind == 'melee')}"
        words += f" with {plan.weapon}" * bool(plan.weapon) + f": {said}" * bool(said)
    else:
        words = said or {"move": "moves Far", "recover": "tries to recover"}.get(plan.kind, "stands ready")
    return words.rstrip(".") + f", covering the {listing(plan.cover)}" * bool(plan.cover)


def announce(draft: Draft, everyone: Iterable[Fighter]) -> None:
    """Their plans, with one sentence for all who make the same attack."""
    fight = current(draft)
    alike: dict[tuple[Plan, bool, int], list[str]] = {}
    for who in everyone:
        if plan := fight.plan(who.id):
            secret = unseen(draft, who) or (isinstance(who, Foe) and fight.phase == "stage")
            alone = 0 if plan.kind in ATTACKS else who.id
            alike.setdefault((replace(plan, waived=()), secret, alone), []).append(who.name)
    for (plan, secret, _), names in alike.items():
        draft.tell(f"{listing(names)} {in_words(draft, plan, several=len(names) > 1)}.", secret=secret)


def cannot_attack(state: Reader, fight: Fight, who: Fighter) -> str:
    """Why not, as an adjective."""
    if not who.standing:
        return who.status
    plan = fight.plan(who.id)
    return "" if plan and "stagger" in plan.waived else hindrance(state, fight, who)


def hindrance(state: Reader, fight: Fight, who: Fighter) -> str:
    if who.staggered and rules_of(state).stagger_stops_attacks:
        return "Staggered"
    return "still reeling" if fight.turn(who.id).reeling else ""


def likeliest(state: Reader, scene: int, who: Fighter, target: Fighter) -> Kind:
    """What someone means to do about a target, if they don't say."""
    band = band_between(state, scene, who, target)
    if band == "distant" and isinstance(who, Character):
        return "chase"
    bow, blade = best_weapon(who, ranged=True), best_weapon(who, ranged=False)
    if bow is None or bow.usage == "empty":
        return "melee"
    if blade is None:
        return "ranged"
    return "melee" if band == "close" or (band != "far" and blade.power >= bow.power) else "ranged"


def attackers(state: Reader, scene: int, who: Character, kind: str) -> list[Foe]:
    fight = fight_of(state, scene)
    plans = ((foe, fight.plan(foe.id)) for foe in state.all(Foe, scene))
    return [foe for foe, plan in plans if plan and plan.kind == kind and plan.target == who.id]


def unmet(state: Reader, scene: int, who: Character) -> list[Foe]:
    """Those whose attacks the character's own melee Check doesn't settle."""
    plan = fight_of(state, scene).plan(who.id)
    in_melee = [] if plan and plan.kind == "melee" else attackers(state, scene, who, "melee")
    return [*in_melee, *attackers(state, scene, who, "ranged")]


def vet(draft: Draft, who: Fighter, plan: Plan) -> tuple[Waiver, ...]:
    """Refuse what the rules don't allow, and return what the GM has overruled of an attack."""
    fight = current(draft)
    draft.require(who.standing, f"{who.name} is {who.status}.")
    if plan.cover:
        draft.require(
            guard_of(who)[1], f"{who.name} has no shield, and no weapon with Defense, to cover with."
        )
    if plan.kind == "recover":
        draft.require(who.staggered, f"{who.name} is not Staggered.")
    moved = fight.turn(who.id).moved
    if plan.kind != "move":
        near = band_at(draft, moved) in ("close", "near")
        draft.require(near, f"{who.name} has moved {in_paces(moved)}, which is Far and takes the whole turn.")
    if plan.kind not in _VERBS:
        return ()
    target = draft.find(Fighter, plan.target)
    if target is None:
        raise Refusal(f'Whom? A {plan.kind} {"attack " * (plan.kind in ATTACKS)}needs a "target".')
    if side(target) == side(who):
        raise Refusal(f"{who.name} and {target.name} are on one side. For a blow between them, use strike.")
    draft.require(target.standing, f"{target.name} is {target.status}.")
    distant = band_between(draft, draft.scene, who, target) == "distant"
    if plan.kind == "chase":
        draft.require(distant, f"{target.name} is not Distant, so it takes no Check to get there.")
        return ()
    draft.require(
        not distant, f"{target.name} is Distant from {who.name}. It takes a Check to catch or find."
    )
    waived: list[Waiver] = []
    if (why := hindrance(draft, fight, who)) and not _may_recover(who):
        draft.require(False, f"{who.name} is {why}, and can't attack.")
        waived.append("stagger")
    before = len(draft.overruled)
    if plan.kind == "ranged":
        _vet_shot(draft, who, target, plan)
    elif not distant:
        _vet_reach(draft, who, target)
    if distant or len(draft.overruled) > before:
        waived.append("reach")
    return tuple(waived)


def _may_recover(who: Fighter) -> bool:
    """With the Vigor Check that is rolled with the rest."""
    return isinstance(who, Character) and who.staggered


def _vet_shot(draft: Draft, who: Fighter, target: Fighter, plan: Plan) -> None:
    weapon = wielded(who, plan.weapon, ranged=True)
    named = f"{weapon.name} is not a" if plan.weapon else f"{who.name} has no"
    draft.require(weapon.ranged, f"{named} ranged weapon.")
    draft.require(weapon.usage != "empty", f"{who.name}'s {weapon.name} is out of ammunition.")
    draft.require(
        not walled_off(draft, draft.scene, who, target), f"A wall hides {target.name} from {who.name}."
    )


def _vet_reach(draft: Draft, who: Fighter, target: Fighter) -> None:
    fight, paces = current(draft), paces_to(draft, who, target, "close")
    walled = " A wall or a shut door is between them." * walled_off(draft, draft.scene, who, target)
    draft.require(paces is not None, f"{who.name} has no way to get Close to {target.name}.{walled}")
    if paces:
        stuck = "" if _may_recover(who) else rooted(fight, who)
        draft.require(not stuck, f"{target.name} is not Close. {stuck}")
        draft.require(
            band_at(draft, fight.turn(who.id).moved + paces) in ("close", "near"),
            f"Getting Close to {target.name} is a Far move for {who.name}, which takes the whole turn.",
        )
