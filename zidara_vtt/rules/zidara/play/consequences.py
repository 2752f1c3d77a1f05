"""What it costs a character when something gets through."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.dice import SMALLEST, dice_name, dice_of, smaller
from zidara_vtt.rules.zidara.play import conditions, timing
from zidara_vtt.rules.zidara.play.economy import pay_resolve
from zidara_vtt.rules.zidara.play.hurt import lower_confidence, take_hurt
from zidara_vtt.rules.zidara.play.table import Actor, party_of, set_party
from zidara_vtt.rules.zidara.records.crew import Character, Item
from zidara_vtt.rules.zidara.records.threats import Against, Effect


class Cost(NamedTuple):
    value: str
    label: str
    pay: Callable[[], Steps[None] | None]


class Harm(NamedTuple):
    """Something that got through: what it is called, its die, and what its intent does."""

    name: str
    against: Against = "armour"
    die: int = SMALLEST
    effect: Effect | None = None
    one_answer: bool = False
    source: int = 0
    specific: bool = False


def suffer(draft: Draft, who: Character, harm: Harm) -> Steps[None]:
    """The GM names the cost of a blow and the player that of pressure; either way another can be offered."""
    who = draft.fresh(who)
    if not who.present:
        return
    intent = _intent(draft, who, harm)
    if harm.one_answer:
        yield from _pay(intent)
        return
    costs = _pressure_costs(draft, who) if harm.against == "confidence" else _blow_costs(draft, who)
    costs = [intent, *costs] if harm.effect or harm.specific else [*costs, intent]
    chooser = f"{who.name} chooses" if harm.against == "confidence" else f"What does it cost {who.name}?"
    yield from _choose(draft, f"{harm.name} gets through. {chooser}", costs)


def suffer_for_miss(draft: Draft, who: Character, question: str) -> Steps[None]:
    yield from _choose(draft, question, _blow_costs(draft, draft.fresh(who), miss=True))


def _choose(draft: Draft, question: str, costs: list[Cost]) -> Steps[None]:
    value = yield from draft.choose("cost", question, [(cost.value, cost.label) for cost in costs])
    yield from _pay(next(cost for cost in costs if cost.value == value))


def _pay(cost: Cost) -> Steps[None]:
    yield from cost.pay() or ()


def _intent(draft: Draft, who: Character, harm: Harm) -> Cost:
    effect = harm.effect
    if effect and effect.kind == "condition":
        return Cost("intent", f"{effect.name} d{harm.die}", lambda: inflict(draft, who, effect.name, harm))
    if effect and effect.kind == "hurt":
        return Cost("intent", "A Hurt, as telegraphed", lambda: take_hurt(draft, who))
    if effect and effect.kind == "armour":
        return Cost("intent", "Armour down, as telegraphed", lambda: dent_armour(draft, who))
    return Cost(
        "intent", "Its intent happens", lambda: draft.tell(f"It happens to {who.name}: {harm.name}.", "bad")
    )


def inflict(draft: Draft, who: Actor, name: str, harm: Harm) -> None:
    if conditions.placed_already(draft, who, name):
        conditions.tell_of(draft, who, f"{name} has already been on {who.name} this round.")
    else:
        conditions.place(draft, who, name, harm.die, by=harm.source)


def dent_armour(draft: Draft, who: Character) -> Steps[None]:
    """Above d12 the extra die wears first. Armour that can't drop is a Hurt."""
    armour = draft.fresh(who).armour
    if armour == 1:
        yield from take_hurt(draft, who)
        return
    draft.update(who, armour=armour - 1)
    draft.tell(f"{who.name}'s Armour drops to {dice_name(dice_of(armour - 1))}.", "bad")


def _pressure_costs(draft: Draft, who: Character) -> list[Cost]:
    costs = []
    if who.confidence > SMALLEST:
        label = f"Shake: Confidence to d{smaller(who.confidence)}"
        costs.append(Cost("shake", label, lambda: lower_confidence(draft, who)))
    costs.append(Cost("bury", "Bury it: a Hurt", lambda: take_hurt(draft, who)))
    if who.resolve:
        costs.append(Cost("hold", "Hold: 1 Resolve", lambda: pay_resolve(draft, who, "to hold their ground")))
    return costs


def _blow_costs(draft: Draft, who: Character, *, miss: bool = False) -> list[Cost]:
    """A miss can cost Confidence, but a blow never does."""
    costs = []
    if who.armour > 1:
        label = f"Armour to {dice_name(dice_of(who.armour - 1))}"
        costs.append(Cost("armour", label, lambda: dent_armour(draft, who)))
    costs.append(Cost("hurt", "A Hurt", lambda: take_hurt(draft, who)))
    if miss:
        costs.append(Cost("confidence", "Confidence down", lambda: lower_confidence(draft, who)))
    if _breakable(who):
        costs.append(Cost("item", "Break an item", lambda: break_item(draft, who, "breaks")))
    if who.aspiration_die > SMALLEST:
        costs.append(Cost("aspiration", "Aspiration down", lambda: _lower_aspiration(draft, who)))
    if party_of(draft).goal_die > SMALLEST:
        costs.append(Cost("goal", "Party Goal down", lambda: _lower_goal(draft)))
    if timing.running(draft):
        costs.append(Cost("clock", "Tick a clock", lambda: tick_some_clock(draft)))
    return [*costs, Cost("other", "Something else", lambda: _something_else(draft, who))]


def _breakable(who: Character) -> list[Item]:
    return [item for item in who.items if not (item.attuned or item.broken)]


def break_item(draft: Draft, who: Character, verb: str) -> Steps[None]:
    """An attuned item is never offered."""
    who = draft.fresh(who)
    if items := _breakable(who):
        name = yield from draft.choose(
            "item", f"Which of {who.name}'s items?", [(i.name, i.name) for i in items]
        )
        draft.update(who, items=tuple(replace(i, broken=True) if i.name == name else i for i in who.items))
        draft.tell(f"{who.name}'s {name} {verb}.", "bad")


def tick_some_clock(draft: Draft) -> Steps[None]:
    if running := {timed.name: timed for timed in timing.running(draft)}:
        name = yield from draft.choose("clock", "Which clock ticks?", [(name, name) for name in running])
        timing.tick(draft, running[name])


def _lower_aspiration(draft: Draft, who: Character) -> None:
    die = draft.update(who, aspiration_die=smaller(who.aspiration_die)).aspiration_die
    draft.tell(f"{who.name}'s Aspiration steps back to d{die}.", "bad")


def _lower_goal(draft: Draft) -> None:
    die = set_party(draft, goal_die=smaller(party_of(draft).goal_die)).goal_die
    draft.tell(f"The Party Goal steps back to d{die}.", "bad")


def _something_else(draft: Draft, who: Character) -> Steps[None]:
    options = [("something that the table agrees on", "Leave it unwritten")]
    cost = yield from draft.choose("other", f"What does it cost {who.name}?", options, free_text=True)
    draft.tell(f"It costs {who.name} {cost}.", "bad")
