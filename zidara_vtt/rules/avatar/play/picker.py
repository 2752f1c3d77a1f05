"""Which techniques someone may use on this roll, and why not the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from zidara_vtt.model.naming import counted, same
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play import costs, harm
from zidara_vtt.rules.avatar.play.facts import Moment, gears_of, helpless, keeping, statuses_of
from zidara_vtt.rules.avatar.play.table import actor, are_foes, house_rules
from zidara_vtt.rules.avatar.play.using import candidates
from zidara_vtt.rules.avatar.records import Actor, Combatant, Fight, Lasting, Npc
from zidara_vtt.rules.avatar.techniques import known_as, repertoire
from zidara_vtt.rules.avatar.terms import APPROACHES, STEPS, Level, Step
from zidara_vtt.rules.avatar.vocabulary import Block, Position, Technique

_SIMPLE = ("basic", "mastered")


@dataclass(frozen=True)
class Offer:
    """`reasons` is empty if it may be used. A `grant` adds it to what the roll allows, and `borrowed` from
    another approach costs a gear. `shifts` says that it is the one technique of a miss."""

    technique: Technique
    level: Literal["basic", Level]
    reasons: tuple[str, ...] = ()
    cost: int = 0
    targets: tuple[int, ...] = ()
    grant: Lasting | None = None
    only_granted: bool = False
    borrowed: bool = False
    planned: Lasting | None = None
    shifts: bool = False

    @property
    def free(self) -> bool:
        granted = self.grant is not None and self.grant.form.terms.startswith("free")
        return (granted or self.planned is not None) and not self.technique.unstoppable

    @property
    def learning(self) -> int:
        """The fatigue for using what is only learned."""
        return int(self.level == "learned" and self.planned is None)


def offers(state: Reader, fight: Fight, who: Actor) -> list[Offer]:
    """All that they know, with what they may use now first."""
    every = [offer(state, fight, who, technique) for technique in repertoire(state, who)]
    return sorted(every, key=lambda each: bool(each.reasons))


def waiting_before(state: Reader, fight: Fight, step: Step) -> list[Actor]:
    """Those of this and later steps who must still resolve before that step."""
    earlier = STEPS[STEPS.index(fight.step) : STEPS.index(step)]
    parts = [part for part in fight.combatants if part.approach in earlier and not part.resolved]
    unresolved = [actor(state, part.who) for part in parts if part.who not in fight.gone]
    return [who for who in unresolved if not helpless(state, fight, who)]


def out_of_turn(state: Reader, fight: Fight, who: Actor) -> str:
    part = fight.part(who.id)
    if fight.step == "none":
        return "There is no exchange under way."
    if part is None or who.id in fight.gone:
        return agreed(who, f"{who.name} is not in this exchange.")
    if not fight.revealed or part.approach is None:
        return "The approaches have not been revealed."
    if STEPS.index(part.approach) < STEPS.index(fight.step):
        return f"The step for {APPROACHES[part.approach]} is over."
    if waiting := waiting_before(state, fight, part.approach):
        return agreed(waiting[0], f"{waiting[0].name} resolves before {who.name}.")
    return agreed(who, f"{who.name} has spent this turn.") if part.finished else helpless(state, fight, who)


def npc_count(state: Reader, fight: Fight, who: Actor) -> int:
    return max(1 + who.balance - ("Impaired" in statuses_of(state, fight, who)), 0)


def extras(state: Reader, fight: Fight, who: Actor, part: Combatant) -> tuple[int, int]:
    """How many more techniques they have: basic or mastered ones, and ones of any kind."""
    favored = "Favored" in part.began and "Favored" in statuses_of(state, fight, who)
    return int(favored), sum(each.hold for each in fight.ruling(who.id, "extra"))


def favored_only(state: Reader, fight: Fight, who: Actor) -> str:
    """The training that the technique from Favored must be of, if it must be of one."""
    if any(each.form.keeps == "Favored" for each in keeping(state, fight, who)):
        return ""
    return next((status.only for status in who.statuses if status.name == "Favored"), "")


def _allowance(state: Reader, fight: Fight, who: Actor, part: Combatant, next_one: Offer) -> tuple[str, bool]:
    """Why the roll doesn't stretch to this one more; and whether it takes a shift of balance."""
    used = [each for each in part.used if each.level != "granted"]
    levels = [*(each.level for each in used), next_one.level]
    favored, more = extras(state, fight, who, part)
    why, shifts = _stretch(state, fight, who, part, levels, favored, more)
    only = favored_only(state, fight, who)
    if why or not (favored and only):
        return why, shifts
    fitting = {technique.name for technique in repertoire(state, who) if technique.family == only}
    if any(each.name in fitting and each.level in _SIMPLE for each in used):
        return why, shifts
    if next_one.technique.family == only and next_one.level in _SIMPLE:
        # This is the one that Favored adds, so it asks nothing of the roll.
        return "", False
    why, shifts = _stretch(state, fight, who, part, levels, 0, more)
    return why and agreed(who, f"{who.name} is Favored only for a {only} technique."), shifts


def _stretch(
    state: Reader, fight: Fight, who: Actor, part: Combatant, levels: Sequence[str], favored: int, more: int
) -> tuple[str, bool]:
    over = len(levels) - favored - more
    if isinstance(who, Npc):
        count = part.count if part.resolved else npc_count(state, fight, who)
        most = counted(count + favored + more, "technique")
        return agreed(who, f"{who.name} has {most} in this exchange.") if over > count else "", False
    if part.band is None:
        return f"{who.name} has not rolled the stance move.", False
    advanced = sum(each not in _SIMPLE for each in levels) - more
    if part.band == "strong":
        fits = over <= (1 if advanced > 0 else 2) and advanced <= 1
        return (
            "" if fits else "A 10+ gives one learned or practiced technique, or two basic or mastered.",
            False,
        )
    if advanced > 0:
        return f"A {levels[-1]} technique needs a 10+.", False
    if part.band == "weak":
        return "A 7–9 gives one basic or mastered technique." if over > 1 else "", False
    if over > 1 or (over == 1 and "basic" not in levels):
        return "A miss gives only one basic technique, for a shift away from center.", False
    return "", over == 1


def has_room(state: Reader, fight: Fight, who: Actor, part: Combatant) -> bool:
    """Whether the roll stretches to one more technique of any kind."""
    levels = [*(each.level for each in part.used if each.level != "granted"), "basic"]
    return (
        not part.finished
        and not _stretch(state, fight, who, part, levels, *extras(state, fight, who, part))[0]
    )


def offer(
    state: Reader, fight: Fight, who: Actor, technique: Technique, aimed: Sequence[Actor] = ()
) -> Offer:
    known, name = known_as(who, technique), technique.name
    level = "basic" if technique.family == "basic" else known.level if known else "mastered"
    found = Offer(technique, "mastered" if isinstance(who, Npc) and level != "basic" else level)
    reasons = [out_of_turn(state, fight, who)]
    if (part := fight.part(who.id)) and fight.revealed:
        found = _on_this_roll(state, fight, who, part, found, aimed)
        reasons += found.reasons
    if level != "basic" and known is None:
        reasons.append(agreed(who, f"{who.name} doesn't know {name}."))
    # Training is asked for when a technique is taught, so one on the sheet needs no second ruling.
    if known is None and who.trainings and technique.family not in ("basic", "universal", *who.trainings):
        reasons.append(f"{name} needs {technique.family} training.")
    if any(same(name, each) for ban in fight.ruling(who.id, "disarmed") for each in ban.about):
        reasons.append(agreed(who, f"{who.name} has been disarmed of {name} for this fight."))
    if (pins := fight.ruling(who.id, "pinned")) and _moves(technique):
        reasons.append(agreed(who, f"{who.name} is pinned by {pins[0].name}, and can't move."))
    moment = Moment(state, fight.scene, who.id, technique=technique, targets=len(aimed) or 1)
    unfit, targets = _aim(moment, fight, who, found, aimed)
    prices = [costs.least_cost(replace(moment, target=key), technique.effects) for key in targets or [0]]
    cost = found.learning + (0 if found.free else min(prices))
    if not costs.affords(state, fight, who, technique, cost):
        unfit.append(harm.too_tired(who, cost, name))
    return replace(found, reasons=tuple(filter(None, reasons + unfit)), cost=cost, targets=tuple(targets))


def pinned_from(fight: Fight, who: Actor, foe: Actor) -> str:
    """Why they can't engage that foe, if they can't."""
    pins = (pin for pin in fight.ruling(who.id, "pinned") if pin.owner != foe.id)
    return next(
        (agreed(who, f"{who.name} is pinned by {pin.name}, and can't engage {foe.name}.") for pin in pins), ""
    )


def _moves(technique: Technique) -> bool:
    outer = [
        e for effect in technique.effects for e in (effect.effects if isinstance(effect, Block) else [effect])
    ]
    return any(isinstance(effect, Position) and effect.on == "self" for effect in outer)


def _on_this_roll(
    state: Reader, fight: Fight, who: Actor, part: Combatant, found: Offer, aimed: Sequence[Actor]
) -> Offer:
    technique, name = found.technique, found.technique.name
    fits = technique.approach == part.approach
    borrowed = not fits and any(name in e.about for e in fight.ruling(who.id, "borrowed"))
    borrowed = borrowed and gears_of(fight, who.id) > 0
    plans = (e for e in fight.ruling(who.id, "planned") if name in e.about and part.approach in e.about)
    plans = (plan for plan in plans if plan.made < fight.exchange)
    found = replace(found, planned=next(plans, None))
    short, shifts = _allowance(state, fight, who, part, found)
    reasons = [] if fits or borrowed else [f"{name} belongs to {APPROACHES[technique.approach]}."]
    repeated = any(used.name == name and used.level != "granted" for used in part.used)
    if repeated and not house_rules(state).repeat_techniques:
        reasons.append(agreed(who, f"{who.name} has already used {name} in this exchange."))
    reasons += filter(None, [short])
    for grant in fight.ruling(who.id, "grant") if part.resolved or isinstance(who, Npc) else []:
        terms = grant.form.terms
        if name not in grant.form.about or (grant.other and aimed and grant.other != aimed[0].id):
            continue
        # A hold is spent only on what the roll doesn't give.
        if (fits or terms != "free in its approach") and (terms != "for a hold" or reasons or shifts):
            return replace(found, grant=grant, only_granted=bool(reasons))
    return replace(found, reasons=tuple(reasons), borrowed=borrowed, shifts=shifts)


def _aim(
    moment: Moment, fight: Fight, who: Actor, found: Offer, aimed: Sequence[Actor]
) -> tuple[list[str], list[int]]:
    """What stands in the way, and whom it can be used on."""
    technique, state = found.technique, moment.state

    def unmet(target: Actor | None) -> list[str]:
        at = replace(moment, target=target.id if target else 0)
        reasons = [need.why for need in technique.needs if not at.passes(need.when)]
        if target is None or technique.aim is None:
            return reasons
        if target.id not in [each.id for each in candidates(state, fight, who, technique.aim)]:
            fitting = technique.aim == "anyone" or are_foes(fight, who, target) != (
                technique.aim == "an ally"
            )
            gone = agreed(target, f"{target.name} is not in the fight.")
            wrong = agreed(
                target, f"{technique.name} is used on {technique.aim}, which {target.name} is not."
            )
            reasons.append(gone if fitting and technique.aim != "an engaged foe" else wrong)
        if any(isinstance(each, Position) and each.to == "engage" for each in technique.effects):
            reasons += filter(None, [pinned_from(fight, who, target)])
        for dodge in fight.ruling(target.id, "untouchable"):
            if dodge.other == who.id:
                reasons.append(f"{who.name} can't target {target.name}, because of {dodge.name}.")
        return reasons

    if aimed:
        return [reason for target in aimed for reason in unmet(target)], [target.id for target in aimed]
    among = candidates(state, fight, who, technique.aim) if technique.aim else []
    if found.grant and found.grant.other:
        stuck = [e.other for e in fight.ruling(who.id, "grant") if e.name == found.grant.name]
        among = [each for each in among if each.id in stuck] if found.only_granted else among
    if able := [target.id for target in among if not unmet(target)]:
        return [], able
    if technique.aim and technique.least:
        return unmet(among[0]) if among else [f"{technique.name} needs {technique.aim}."], []
    return unmet(None), []
