"""What a technique costs, and the holds that can pay in place of fatigue."""

from collections.abc import Sequence

from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.avatar.play import harm
from zidara_vtt.rules.avatar.play.facts import Moment
from zidara_vtt.rules.avatar.play.table import actor, current, spend_hold
from zidara_vtt.rules.avatar.play.using import Use
from zidara_vtt.rules.avatar.records import Actor, Fight, Lasting
from zidara_vtt.rules.avatar.vocabulary import Choose, Cost, Effect, Technique, Who


def least_cost(moment: Moment, effects: Sequence[Effect], payer: Who = "self") -> int:
    cost = 0
    for effect in effects:
        if isinstance(effect, Cost | Choose) and effect.on == payer and moment.passes(effect.when):
            if isinstance(effect, Cost):
                cost += effect.fatigue
            else:
                open_ones = (option for option in effect.options if moment.passes(option.when))
                cost += min((least_cost(moment, option.effects, payer) for option in open_ones), default=0)
    return cost


def purses(fight: Fight, who: Actor, technique: Technique | None) -> list[Lasting]:
    if technique is None or technique.unstoppable:
        return []
    part, family = fight.part(who.id), technique.family
    fitting = {"any", family}
    fitting |= {"technology"} if family == "basic" and "technology" in who.trainings else set()
    fitting |= {"attack"} if part and part.approach == "attack" else set()
    return [e for e in fight.lasting if e.owner == who.id and e.form.pays in fitting and fight.is_live(e)]


def affords(state: Reader, fight: Fight, who: Actor, technique: Technique | None, fatigue: int) -> bool:
    return harm.can_pay(state, who, fatigue - sum(purse.hold for purse in purses(fight, who, technique)))


def affordable(use: Use, effects: Sequence[Effect]) -> bool:
    """By the user and by the target, each for their own part."""
    draft, own = use.draft, 0 if use.free else least_cost(use.moment, effects)
    theirs = least_cost(use.moment, effects, "target")
    return affords(draft, current(draft), use.user, use.technique, own) and (
        not use.target or harm.can_pay(draft, actor(draft, use.target), theirs)
    )


def charge(use: Use, cost: Cost, who: Actor) -> Steps[None]:
    draft, fatigue = use.draft, cost.fatigue
    own = who.id == use.by
    technique = use.technique if own else None
    if cost.up_to:
        amounts = range(cost.up_to, fatigue - 1, -1)
        able = [n for n in amounts if use.free or affords(draft, current(draft), who, technique, n)]
        options = [(str(n), f"{n} fatigue") for n in able or [fatigue]]
        question = use.asks(f"How much does {who.name} put into it?")
        fatigue = int((yield from draft.choose("amount", question, options)))
    if own:
        use.tally.paid = fatigue
        if use.free:
            return
    left = purses(current(draft), who, technique)
    while left and fatigue:
        purse = left.pop(0)
        others = sum(each.hold for each in left)
        most = min(purse.hold, fatigue)
        able = [n for n in range(most, -1, -1) if harm.can_pay(draft, who, fatigue - n - others)] or [most]
        # A hold that also protects someone is likelier kept.
        options = [
            (str(n), f"{n} from {purse.name}" + f", and {fatigue - n} fatigue" * (n < fatigue))
            for n in able[:: -1 if purse.form.keeps else 1]
        ]
        spent = int((yield from draft.choose("pay", use.asks(f"How does {who.name} pay?"), options)))
        spend_hold(draft, purse, spent)
        fatigue -= spent
    yield from harm.pay(draft, who, fatigue, use.shown)
