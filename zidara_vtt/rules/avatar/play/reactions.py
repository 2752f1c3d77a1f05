"""How what is in play answers attacks, engagements and the end of an exchange."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play.costs import affordable
from zidara_vtt.rules.avatar.play.facts import helpless
from zidara_vtt.rules.avatar.play.table import (
    actor,
    called,
    current,
    set_engaged,
    set_fight,
    set_lasting,
    still,
)
from zidara_vtt.rules.avatar.play.using import Blow, Use
from zidara_vtt.rules.avatar.records import Actor, Deed, Lasting
from zidara_vtt.rules.avatar.vocabulary import Reaction, Trigger


def fire(cause: Use, trigger: Trigger, holder: int, other: int = 0, blow: Blow | None = None) -> Steps[Blow]:
    """Give everything that lies on the holder its chance, oldest first, until one stops the blow."""
    blow = blow or Blow()
    for lasting in current(cause.draft).lasting:
        if lasting.holder == holder:
            yield from react(cause, lasting, trigger, other, blow)
    return blow


def react(cause: Use, lasting: Lasting, trigger: Trigger, other: int, blow: Blow) -> Steps[None]:
    draft = cause.draft
    targets = tuple(filter(None, [other or lasting.other]))
    for reaction in lasting.form.reactions:
        while reaction.at == trigger and (now := still(draft, lasting)) and not blow.stopped:
            use = Use(draft, cause.run, now.name, now.owner, targets, targets, lasting=now, blow=blow)
            before = blow.fatigue + blow.conditions
            if (trigger == "hurt" and not before) or not (yield from _taken(use, now, reaction)):
                break
            if reaction.times == "once an exchange":
                set_lasting(draft, now, fired=current(draft).exchange)
            yield from use.run(use, reaction.effects)
            if reaction.times != "repeatedly" or blow.fatigue + blow.conditions == before:
                break


def _taken(use: Use, lasting: Lasting, reaction: Reaction) -> Steps[bool]:
    draft, fight = use.draft, current(use.draft)
    spent = reaction.times == "once an exchange" and lasting.fired == fight.exchange
    if spent or not fight.is_live(lasting) or not use.moment.passes(reaction.when):
        return False
    if not reaction.ask:
        return True
    if helpless(draft, fight, use.user) or not affordable(use, reaction.effects):
        return False
    source = called(actor(draft, use.target)) if use.target else ""
    blow = f"{use.blow.size} from " if reaction.at == "hurt" else ""
    question = f"{use.user.name}'s {lasting.name}{source and f', against {blow}{source}'}: {reaction.ask}"
    # Interrupting is offered at every technique of every foe, and mostly passed over.
    return (yield from draft.confirm("react", question, likely=reaction.at != "acting"))


def record(draft: Draft, deed: Deed) -> None:
    if deed not in current(draft).deeds:
        set_fight(draft, deeds=(*current(draft).deeds, deed))


def reaches(use: Use, who: Actor) -> Steps[bool]:
    """Whether an attack gets through to someone. They answer it once, after its costs are paid."""
    if who.id == use.by or not use.is_attack:
        return True
    if who.id not in use.tally.reached:
        record(use.draft, Deed(by=use.by, on=who.id, kind="attacked"))
        stopped = (
            not (use.sure or use.unstoppable) and (yield from fire(use, "attacked", who.id, use.by)).stopped
        )
        use.tally.reached[who.id] = not stopped
        if not stopped:
            record(use.draft, Deed(by=use.by, on=who.id, kind="struck"))
    return use.tally.reached[who.id]


def aftermath(use: Use) -> Steps[None]:
    """What follows once a technique has done all that it does."""
    tally = use.tally
    for key in [key for key, reached in tally.reached.items() if reached]:
        yield from fire(use, "hit", use.by, key)
    for key in sorted(tally.harmed):
        yield from fire(use, "harming", use.by, key)
    for key in sorted(tally.harmed | tally.shifted):
        yield from fire(use, "harmed", key, use.by)


def engage(use: Use, a: Actor, b: Actor) -> Steps[None]:
    for pin in current(use.draft).ruling(a.id, "pinned"):
        use.draft.require(
            pin.owner == b.id, agreed(a, f"{a.name} is pinned by {pin.name}, and can engage nobody else.")
        )
    if set_engaged(use.draft, a, b, engaged=True):
        yield from fire(use, "engaged", a.id, b.id)
        yield from fire(use, "engaged", b.id, a.id)


def wants_target(lasting: Lasting) -> bool:
    """Whether it must be invoked on someone."""
    invoked = [reaction for reaction in lasting.form.reactions if reaction.at == "invoked"]
    return any(effect.on == "target" for reaction in invoked for effect in reaction.effects)
