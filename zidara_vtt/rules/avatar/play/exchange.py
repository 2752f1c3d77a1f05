"""The steps of an exchange, from the reveal to its end."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play import balance, costs, effects, harm, lasting, picker, statuses, table
from zidara_vtt.rules.avatar.play.facts import GEARS
from zidara_vtt.rules.avatar.play.reactions import aftermath, fire, record
from zidara_vtt.rules.avatar.play.table import actor, are_foes, called, current, say, set_fight, set_part
from zidara_vtt.rules.avatar.play.using import Use, ask_whom, candidates
from zidara_vtt.rules.avatar.records import Actor, Combatant, Deed, Fight, Lasting, Npc, Used
from zidara_vtt.rules.avatar.techniques import known_as
from zidara_vtt.rules.avatar.terms import APPROACHES, STATUSES, STEPS, Step
from zidara_vtt.rules.avatar.vocabulary import Cost, Technique


def combatants(draft: Draft) -> list[Actor]:
    fight = current(draft)
    return [actor(draft, part.who) for part in fight.combatants if part.who not in fight.gone]


def is_secret(fight: Fight, who: Actor) -> bool:
    """Whether their approach is kept from the shared screen."""
    guarded = isinstance(who, Npc) or any(fight.part(key) for key in fight.rivals)
    return guarded and not fight.revealed and not fight.ruling(who.id, "exposed")


def reveal(draft: Draft) -> Steps[None]:
    draft.tell("The approaches are revealed.", "turn")
    for part in current(draft).combatants:
        if part.approach:
            say(draft, actor(draft, part.who), f"will {APPROACHES[part.approach]}.")
    for who in combatants(draft):
        yield from fire(effects.occasion(draft, who), "reveal", who.id)
    for who in combatants(draft):
        set_part(draft, who, began=tuple(statuses.statuses(draft, who)))
    set_fight(draft, step=step_after(current(draft)))


def step_after(fight: Fight) -> Step:
    """The next that has anyone in it."""
    chosen = {part.approach for part in fight.combatants}
    return next((step for step in STEPS[STEPS.index(fight.step) + 1 :] if step in chosen), "results")


def step_in_sight(state: Reader, fight: Fight) -> Step:
    """The step as the players know it. One with only the hidden in it would give them away, so it passes
    as part of the step before, or else of the first that has anyone in sight."""
    if fight.step not in APPROACHES:
        return fight.step
    chosen = {part.approach for part in fight.combatants if not actor(state, part.who).hidden}
    seen = [step for step in STEPS if step in chosen] or ["defend"]
    return next((step for step in reversed(seen) if STEPS.index(step) <= STEPS.index(fight.step)), seen[0])


def advance(draft: Draft, to: Step) -> None:
    """Close each step before that one. Whoever was Stunned through their step has steadied by its end."""
    while STEPS.index(step := current(draft).step) < STEPS.index(to):
        for who in combatants(draft):
            part = current(draft).part(who.id)
            if part and part.approach == step and not part.resolved:
                if "Stunned" in statuses.statuses(draft, who):
                    steady(draft, who)
                elif isinstance(who, Npc) and not picker.out_of_turn(draft, current(draft), who):
                    begin_turn(draft, who)
        set_fight(draft, step=STEPS[STEPS.index(step) + 1])


def steady(draft: Draft, who: Actor) -> None:
    say(draft, who, "steadies themself.")
    statuses.remove(draft, who, "Stunned")
    if (part := current(draft).part(who.id)) and not part.resolved:
        set_part(draft, who, resolved=True, finished=True)


def begin_turn(draft: Draft, who: Actor) -> Combatant:
    part = current(draft).part(who.id) or Combatant(who=who.id)
    count = picker.npc_count(draft, current(draft), who) if isinstance(who, Npc) else 0
    if part.approach == "evade" and not part.resolved:
        harm.clear_fatigue(draft, who, 1, " by evading")
    return set_part(draft, who, resolved=True, count=min(count, 99))


def take_turn(draft: Draft, who: Actor) -> None:
    """Move on to their step, if nobody is left before it."""
    why = picker.out_of_turn(draft, current(draft), who)
    draft.require(not why, why)
    if not why and (part := current(draft).part(who.id)) and part.approach:
        advance(draft, part.approach)


def use_technique(
    draft: Draft, who: Actor, technique: Technique, aimed: Sequence[Actor], *, ask: bool
) -> Steps[None]:
    take_turn(draft, who)
    part = current(draft).part(who.id)
    if isinstance(who, Npc) and part and not part.resolved and current(draft).revealed:
        begin_turn(draft, who)
    who = draft.fresh(who)
    use = Use(draft, effects.run, technique.name, who.id, technique=technique)
    offer = picker.offer(draft, current(draft), who, technique, aimed)
    if technique.aim and ask:
        for reason in offer.reasons:
            draft.require(False, reason)
        among = [actor(draft, key) for key in offer.targets] or candidates(
            draft, current(draft), who, "anyone"
        )
        aimed = yield from ask_whom(use, among, technique.least, technique.most, "On whom?")
        offer = picker.offer(draft, current(draft), who, technique, aimed)
    for reason in offer.reasons:
        draft.require(False, reason)
    most = technique.most if technique.aim else 0
    draft.require(len(aimed) <= most, f"{technique.name} takes {counted(most, 'target')}.")
    keys = tuple(target.id for target in aimed)
    sure, promised = offer.planned is not None, offer.grant.about if offer.grant else ()
    promised = tuple(name for name in promised if name in STATUSES)
    use = replace(use, targets=keys, aimed=keys, free=offer.free, sure=sure, promised=promised)
    on = f" on {listing([called(target) for target in aimed])}" if aimed else ""
    say(draft, who, f"uses {technique.name}{on}.", "turn")
    if technique.story:
        draft.note(use.asks(technique.story))
    yield from _account(use, offer)
    if not (yield from _interrupted(use, aimed)):
        yield from effects.run(use, technique.effects)
        yield from aftermath(use)
        _practise(draft, draft.fresh(who), technique)


def _account(use: Use, offer: picker.Offer) -> Steps[None]:
    """Take it out of what the roll allows."""
    draft, who = use.draft, use.user
    if part := current(draft).part(who.id):
        used = Used(name=use.name, level="granted" if offer.grant else offer.level)
        set_part(draft, who, used=(*part.used, used))
    if offer.grant and offer.grant.hold:
        table.spend_hold(draft, offer.grant)
    elif offer.grant:
        table.end_lasting(draft, offer.grant)
    if offer.borrowed:
        table.spend_hold(
            draft, next(e for e in current(draft).lasting if (e.owner, e.name) == (who.id, GEARS))
        )
    if offer.planned:
        table.set_lasting(draft, offer.planned, secret=False)
        say(draft, who, f"planned this with {offer.planned.name}: it is free, and can't be stopped.", "good")
    if offer.shifts:
        yield from balance.shift_away(draft, who)
    if offer.learning:
        yield from costs.charge(replace(use, free=False, name="using a learned technique"), Cost(), who)


def _interrupted(use: Use, aimed: Sequence[Actor]) -> Steps[bool]:
    draft, who = use.draft, use.user
    for foe in [] if use.sure or use.unstoppable else candidates(draft, current(draft), who, "a foe"):
        if (yield from fire(use, "acting", foe.id, who.id)).stopped:
            return True
    for foe in (target for target in aimed if are_foes(current(draft), who, target)):
        record(draft, Deed(by=who.id, on=foe.id, kind="opposed"))
        yield from fire(use, "targeted", foe.id, who.id)
    # Pushing past an interruption can leave too little for the technique itself.
    if use.technique and use.user.fatigue > who.fatigue and not costs.affordable(use, use.technique.effects):
        say(draft, who, f"is now too tired for {use.name}.", "bad")
        return True
    return False


def _practise(draft: Draft, who: Actor, technique: Technique) -> None:
    if known := known_as(who, technique):
        rises = known.level == "learned" and table.house_rules(draft).use_makes_practiced
        level = "practiced" if rises else known.level
        now = msgspec.structs.replace(known, level=level, uses=min(known.uses + 1, 9_999))
        draft.update(who, techniques=tuple(now if each is known else each for each in who.techniques))
        if rises and not isinstance(who, Npc):
            say(draft, who, f"has now practiced {technique.name}.", "good")


def end_exchange(draft: Draft) -> Steps[None]:
    advance(draft, "results")
    draft.tell(f"Exchange {current(draft).exchange} ends.", "turn")
    for who in combatants(draft):
        yield from fire(effects.occasion(draft, who), "end", who.id)
    for each in current(draft).lasting:
        if lasting.is_over(current(draft), each):
            table.drop_lasting(draft, [each])
        elif each.form.upkeep:
            yield from _keep_up(draft, each)
    for who in [actor(draft, part.who) for part in current(draft).combatants]:
        if "Doomed" in statuses.statuses(draft, who):
            yield from harm.mark_fatigue(draft, who, 1, " for being Doomed")
        if "Empowered" in statuses.statuses(draft, who):
            harm.clear_fatigue(draft, who, 1, " for being Empowered")
        statuses.count_down(draft, who)
    yield from settle(draft)


def settle(draft: Draft) -> Steps[None]:
    """The seventh step."""
    set_fight(draft, step="none", combatants=(), deeds=())
    for who in table.actors(draft, draft.scene):
        if who.lost == "due":
            yield from balance.lose(draft, who)
        if who.out == "due":
            harm.take_out(draft, who)


def _keep_up(draft: Draft, kept: Lasting) -> Steps[None]:
    owner, fatigue = actor(draft, kept.owner), kept.form.upkeep
    question = f"Does {owner.name} mark {fatigue} fatigue to keep up {kept.name}?"
    if harm.can_pay(draft, owner, fatigue) and (yield from draft.confirm("keep", question)):
        say(draft, owner, f"keeps up {kept.name}.")
        yield from harm.pay(draft, owner, fatigue, kept.name)
    else:
        if not harm.can_pay(draft, owner, fatigue):
            told = agreed(owner, f"{owner.name} is too tired to keep up {kept.name}.")
            draft.tell(told, "bad", secret=owner.hidden or isinstance(owner, Npc))
        table.end_lasting(draft, kept)
