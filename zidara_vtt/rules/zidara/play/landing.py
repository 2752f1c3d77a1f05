"""Telegraphs landing, one victim at a time."""

from collections.abc import Sequence

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.zidara.odds.blocking import Stand
from zidara_vtt.rules.zidara.odds.faces import Hand
from zidara_vtt.rules.zidara.odds.wagers import DefenceWager
from zidara_vtt.rules.zidara.play import chances, conditions, defence, secrets, timing, wins
from zidara_vtt.rules.zidara.play.blows import Blow, blows, settle_target
from zidara_vtt.rules.zidara.play.chances import Rolled, best, thrown, words
from zidara_vtt.rules.zidara.play.consequences import Harm, inflict, suffer
from zidara_vtt.rules.zidara.play.economy import pay_aura
from zidara_vtt.rules.zidara.play.opposition import challenge_of
from zidara_vtt.rules.zidara.play.position import in_place
from zidara_vtt.rules.zidara.play.table import Actor, called, crew, is_hidden, place_called, set_turn, turn_of
from zidara_vtt.rules.zidara.play.telegraphing import is_defended, unsettled
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Against, Clock, Stake, Tag, Threat

_DEFENCES: tuple[Against, ...] = ("armour", "confidence")


def harm_of(telegraph: Telegraph, die: int) -> Harm:
    return Harm(
        telegraph.name, telegraph.against, die, telegraph.effect, telegraph.one_answer, telegraph.source
    )


def note_pressure(draft: Draft, who: Character, against: Against, *, through: bool) -> None:
    if against == "confidence" and turn_of(draft, who).pressure != "through":
        set_turn(draft, who, pressure="through" if through else "stopped")


def in_order(state: Reader, coming: Sequence[Blow]) -> list[Blow]:
    """Places first, since they add to what is coming at those who stand there."""
    return sorted(coming, key=lambda blow: state.find(Zone, blow.victim) is None)


def land_on(draft: Draft, victim: Named, coming: Sequence[Blow]) -> Steps[None]:
    """Settle these blows, which all come at one victim."""
    breaking = [b for b in coming if b.telegraph.effect and b.telegraph.effect.kind == "break"]
    # What comes at a character stays on the table until their defence is rolled.
    for blow in breaking if isinstance(victim, Character) else coming:
        yield from _arrive(draft, blow.telegraph, blow.aimed_at, victim)
    if isinstance(victim, Character | Threat):
        for blow in breaking:
            yield from _break_condition(draft, blow.telegraph, victim)
    rest = [blow for blow in coming if blow not in breaking]
    if isinstance(victim, Character):
        yield from _on_character(draft, victim, rest)
    elif isinstance(victim, Threat):
        for blow in rest:
            yield from _on_threat(draft, victim, blow)
    elif isinstance(victim, Stake | Clock):
        for blow in rest:
            yield from happen(draft, blow.telegraph, victim)


def land_all(draft: Draft, only: Telegraph | None = None) -> Steps[None]:
    while coming := [b for b in blows(draft, draft.scene) if only is None or b.telegraph.id == only.id]:
        victim = in_order(draft, coming)[0].victim
        yield from land_on(
            draft, draft.get(Named, victim), [blow for blow in coming if blow.victim == victim]
        )


def _arrive(draft: Draft, telegraph: Telegraph, aimed_at: int, victim: Named) -> Steps[None]:
    lurking = (yield from catch_in_place(draft, telegraph, victim)) if isinstance(victim, Zone) else []
    settle_target(draft, telegraph, aimed_at)
    for threat in lurking:
        yield from _on_threat(draft, threat, Blow(telegraph, threat.id, threat.id, "aimed"))


def catch_in_place(draft: Draft, telegraph: Telegraph, zone: Zone) -> Steps[list[Threat]]:
    """A telegraph at a place hits whoever is there when it lands. Returns the hidden threats there, which
    are not listed as caught: a telegraph that stayed on the table for them would give them away."""
    if telegraph.effect and telegraph.effect.kind == "tag":
        secrets.put_ground_tag(draft, zone, telegraph.effect.name)
        draft.tell(f"{telegraph.name}: {place_called(draft, zone)} gains {telegraph.effect.name}.", "bad")
        return []
    there: list[Actor] = []
    for who in crew(draft):
        inside = in_place(draft, draft.scene, who, zone)
        if inside is None:
            inside = yield from draft.confirm("in_place", f"Is {who.name} in {zone.name}?", likely=False)
        there += [who] if inside else []
    others = [t for t in draft.all(Threat, draft.scene) if not t.fallen and t.id != telegraph.source]
    threats = [threat for threat in others if in_place(draft, draft.scene, threat, zone)]
    there += [threat for threat in threats if not threat.hidden]
    draft.update(telegraph, caught=(*draft.fresh(telegraph).caught, *(who.id for who in there)))
    seen = listing([who.name for who in there]) or "nobody"
    draft.tell(f"{telegraph.name} lands on {place_called(draft, zone)}, and catches {seen}.")
    return [threat for threat in threats if threat.hidden]


def happen(draft: Draft, telegraph: Telegraph, target: Stake | Clock) -> Steps[None]:
    """A stake or a clock has no defence to roll."""
    effect = telegraph.effect
    draft.tell(f"{telegraph.name} lands on {called(target)}.", "bad")
    if isinstance(target, Clock) or (effect and effect.kind == "clock"):
        timing.tick(draft, target, effect.sizes if effect else 1)
        return
    tag = effect.name if effect else ""
    if not tag:
        options = [
            ("intent", "Its intent happens"),
            *([("clock", "Its clock steps down")] if target.clock else []),
        ]
        question = f"What does {telegraph.name} do to {target.name}? Type a name to add a tag."
        tag = yield from draft.choose("lands", question, options, free_text=True)
        if tag in dict(options):
            if tag == "clock":
                timing.tick(draft, target)
            return
    _gain_tag(draft, target, tag)


def _gain_tag(draft: Draft, target: Stake | Threat, name: str) -> None:
    wins.gain_tag(draft, target, Tag(name=name[:200]))
    draft.tell(f"{target.name} gains {name}.", "bad", secret=target.hidden)


def _on_character(draft: Draft, who: Character, coming: Sequence[Blow]) -> Steps[None]:
    for against in _DEFENCES:
        rolled: list[defence.Incoming] = []
        through: list[Harm] = []
        theirs = [blow for blow in coming if blow.telegraph.against == against]
        harms = [[harm_of(blow.telegraph, die) for die in blow.telegraph.dice] for blow in theirs]
        for blow, its_harms in zip(theirs, harms, strict=True):
            dice = [defence.Incoming(harm, Rolled(harm.die)) for harm in its_harms]
            if blow.how != "taken":
                rolled += dice
                continue
            draft.tell(f"{who.name} takes the hit: {blow.telegraph.name}.", "bad")
            if (yield from _uses_boon(draft, who, against)):
                dice = yield from defence.defend(draft, who, against, dice)
            through += [one.harm for one in dice]
        if rolled and draft.fresh(who).present:
            guard = defence.defend if turn_of(draft, who).defence else defence.let_it_ride
            through += [one.harm for one in (yield from guard(draft, who, against, rolled))]
        for blow, its_harms in zip(theirs, harms, strict=True):
            stopped = not any(harm is other for harm in its_harms for other in through)
            settle_target(draft, blow.telegraph, blow.aimed_at, stopped=stopped)
        if rolled or through:
            note_pressure(draft, who, against, through=bool(through))
        for harm in through:
            yield from suffer(draft, who, harm)


def _uses_boon(draft: Draft, who: Character, against: Against) -> Steps[bool]:
    if not (against == "armour" and who.has("hit_boon") and draft.fresh(who).aura):
        return False
    if not (
        yield from draft.confirm(
            "boon", f"Does {who.name} pay 1 Aura to roll Armour against it?", likely=False
        )
    ):
        return False
    pay_aura(draft, who, 1, "to roll Armour against the hit")
    return True


def _on_threat(draft: Draft, threat: Threat, blow: Blow) -> Steps[None]:
    """One of the GM's people, hit by a place, by another threat, or in someone's stead."""
    telegraph = blow.telegraph
    effect = telegraph.effect
    if effect and effect.kind == "tag":
        _gain_tag(draft, threat, effect.name)
        return
    dice = [Rolled(sides) for sides in telegraph.dice]
    if blow.how == "taken" or telegraph.source == threat.id:
        draft.tell(f"{telegraph.name} lands on {called(threat)}.")
    else:
        against = challenge_of(draft, threat)
        stand = Stand((against.unrolled(),), tuple(Hand((sides,)) for sides in telegraph.dice))
        wager = DefenceWager(threat.name, stand, (telegraph.name,) * len(dice), against.as_known())
        stands = f" · {against.stands} to beat" * bool(against.stands)
        title = _title(telegraph, threat) + (veil(stands) if is_hidden(threat) else stands)
        yield from chances.throw(draft, title, [(telegraph.name, "foe", dice), against.hand()], wager)
        against.keep(draft)
        verdict = "It gets through." if best(dice) > against.number else "Stopped."
        text = f"{telegraph.name} at {threat.name}: {words(dice)} against {against.words()}. {verdict}"
        draft.tell(text, dice=thrown(dice, "foe"), secret=threat.hidden)
        dice = [die for die in dice if die.total > against.number]
    for die in dice:
        yield from harm_threat(draft, threat, harm_of(telegraph, die.sides), die.face or die.sides)


def _title(telegraph: Telegraph, victim: Actor) -> str:
    return veil(telegraph.name) if is_hidden(victim) else telegraph.name


def harm_threat(draft: Draft, threat: Threat, harm: Harm, amount: int) -> Steps[None]:
    if draft.fresh(threat).fallen:
        return
    if harm.effect and harm.effect.kind == "condition" and threat.allegiance != "summon":
        inflict(draft, threat, harm.effect.name, harm)
    elif not (yield from wins.absorbed(draft, threat)):
        yield from wins.hit(draft, threat, amount, ())


def _break_condition(draft: Draft, telegraph: Telegraph, who: Actor) -> Steps[None]:
    name = telegraph.effect.name if telegraph.effect else ""
    condition = conditions.carried(draft.fresh(who), name)
    if condition is None:
        conditions.tell_of(draft, who, f"{telegraph.name} finds no {name} to break.")
        return
    dice, held = [Rolled(sides) for sides in telegraph.dice], [Rolled(condition.die)]
    stand = Stand((Hand((condition.die,)),), (Hand(telegraph.dice),))
    wager = DefenceWager(f"{who.name}'s {condition.name}", stand, (telegraph.name,))
    yield from chances.throw(
        draft, _title(telegraph, who), [(name, "crew", held), (telegraph.name, "foe", dice)], wager
    )
    broken = best(dice) > best(held)
    verdict = "Broken" if broken else "It holds"
    text = f"{telegraph.name}: {words(dice)} against {name}'s {best(held)}. {verdict}."
    shown = thrown(held, "crew") + thrown(dice, "foe")
    draft.tell(text, "bad" if broken else "good", dice=shown, secret=is_hidden(who))
    if broken:
        conditions.use_up(draft, who, condition)


def land_at_once(
    draft: Draft, telegraph: Telegraph, dice: Sequence[int], only: int, shield: Character | None
) -> Steps[None]:
    """After a failed answer: each of these dice lands with no defence, on `shield` if they were in the
    way."""
    if shield or is_defended(draft, telegraph):
        draft.tell(f"{telegraph.name} lands at once.", "bad")
    shielded = False
    while left := [key for key in unsettled(draft.fresh(telegraph)) if key == only or not only]:
        target = draft.get(Named, left[0])
        victim = shield or draft.get(Named, dict(draft.fresh(telegraph).taken).get(target.id, target.id))
        yield from _arrive(draft, telegraph, target.id, victim)
        if isinstance(victim, Stake | Clock):
            yield from happen(draft, telegraph, victim)
        elif isinstance(victim, Character) and not shielded:
            shielded = shield is not None
            note_pressure(draft, victim, telegraph.against, through=True)
            for die in dice:
                yield from suffer(draft, victim, harm_of(telegraph, die))
        elif isinstance(victim, Threat) and telegraph.effect and telegraph.effect.kind == "break":
            yield from _break_condition(draft, telegraph, victim)
        elif isinstance(victim, Threat):
            yield from _on_threat(draft, victim, Blow(telegraph, target.id, victim.id, "taken"))
