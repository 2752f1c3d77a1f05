"""Applies the vocabulary of effects."""

from collections.abc import Sequence
from dataclasses import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, fold
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.tokens import tokens_in
from zidara_vtt.rules.avatar import vocabulary as words
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play import asking, balance, costs, harm, lasting, statuses, table
from zidara_vtt.rules.avatar.play.facts import helpless
from zidara_vtt.rules.avatar.play.reactions import engage, fire, reaches
from zidara_vtt.rules.avatar.play.table import are_foes, called, current, say
from zidara_vtt.rules.avatar.play.using import NOBODY, Blow, Use, ask_whom, candidates
from zidara_vtt.rules.avatar.records import Actor, Character, Status
from zidara_vtt.rules.avatar.techniques import rulebook
from zidara_vtt.rules.avatar.terms import APPROACHES, NEGATIVE, STATUSES


def occasion(draft: Draft, who: Actor, name: str = "") -> Use:
    """For what happens outside any technique, and can still set off reactions."""
    return Use(draft, run, name, who.id)


def run(use: Use, effects: Sequence[words.Effect]) -> Steps[None]:
    for effect in effects:
        for who in (yield from asking.whom(use, effect)):
            bound = use if effect.on == "self" else use.at(who)
            if bound.moment.passes(effect.when):
                yield from _apply(bound, effect, use.draft.fresh(who))


def _apply(use: Use, effect: words.Effect, who: Actor) -> Steps[None]:
    match effect:
        case words.Cost():
            yield from costs.charge(use, effect, who)
        case words.Inflict():
            yield from _inflict(use, effect, who)
        case words.Clear():
            yield from _clear(use, effect, who)
        case words.Give():
            yield from _give(use, effect, who)
        case words.Shift():
            yield from _shift(use, effect, who)
        case words.Choose():
            yield from _choose(use, effect, who)
        case words.Each():
            yield from run(use, effect.effects)
        case words.Block():
            yield from _block(use, effect)
        case words.Position():
            yield from _position(use, effect, who)
        case words.Lasts():
            if (yield from reaches(use, who)):
                yield from lasting.leave(use, effect, who)
        case words.Gears():
            yield from lasting.gears(use, effect, who)
        case words.Soften():
            _soften(use, effect)
        case words.Then():
            yield from _then(use, effect, who)
        case words.Borrow():
            say(use.draft, who, f"uses {effect.technique} through {use.name}.")
            yield from run(replace(use, free=True, sure=True), rulebook()[fold(effect.technique)].effects)
        case words.Remind(aloud=True):
            use.draft.tell(use.asks(effect.text), secret=use.user.hidden)
        case words.Remind():
            task = table.about_foe(use.draft, effect.text, use.target).removesuffix(".")
            table.leave_to_gm(use.draft, f"{task} ({use.name}).")


def _inflict(use: Use, effect: words.Inflict, who: Actor) -> Steps[None]:
    draft, times = use.draft, use.times(effect.per, who)
    blow = Blow(effect.fatigue * times, effect.conditions * times)
    if not (yield from reaches(use, who)) or who.id in use.tally.unharmed:
        return
    if effect.either:
        chooser = use.user if effect.either == "self" else who
        # With a verb first, an amount isn't taken for the option's key.
        verb = "Take" if chooser.id == who.id else "Inflict"
        options = [
            ("fatigue", f"{verb} {blow.fatigue} fatigue"),
            ("condition", f"{verb} {counted(blow.conditions, 'condition')}"),
        ]
        # A foe whose track would overflow is likelier to take the condition.
        options = options[::-1] if blow.fatigue - who.room > blow.conditions and chooser is who else options
        question = use.asks(
            agreed(chooser, f"{chooser.name} chooses{f' for {who.name}' * (verb != 'Take')}.")
        )
        if (yield from draft.choose("harm", question, options)) == "fatigue":
            blow.conditions = 0
        else:
            blow.fatigue = 0
    if who.id != use.by and use.is_attack and not use.unstoppable:
        yield from fire(use, "hurt", who.id, use.by, blow)
    if blow.shrugged_off or blow.stopped:
        use.tally.unharmed.add(who.id)
        return
    if (blow.fatigue or blow.conditions) and are_foes(current(draft), use.user, who):
        use.tally.harmed.add(who.id)
    yield from harm.mark_fatigue(draft, who, blow.fatigue, f" from {use.shown}")
    yield from harm.mark_conditions(draft, who, blow.conditions, avoidable=not use.unstoppable)


def _soften(use: Use, effect: words.Soften) -> None:
    blow, before = use.blow, (use.blow.fatigue, use.blow.conditions)
    if not effect.fatigue and not effect.conditions:
        blow.fatigue, blow.conditions, blow.shrugged_off = 0, 0, True
    elif blow.fatigue and effect.fatigue:
        blow.fatigue = max(blow.fatigue - effect.fatigue, 0)
    else:
        blow.conditions = max(blow.conditions - effect.conditions, 0)
    saved = before[0] - blow.fatigue
    what = f"{saved} fatigue" if saved else counted(before[1] - blow.conditions, "condition")
    say(use.draft, use.user, f"is spared {what} by {use.name}.", "good")


def _clear(use: Use, effect: words.Clear, who: Actor) -> Steps[None]:
    draft, names = use.draft, statuses.clearable(use.draft, who, effect.status)
    if names and effect.status in ("negative", "any"):
        options: list[tuple[str, str]] = [(name, name) for name in names]
        options.insert(sum(name in NEGATIVE for name in names), ("nothing", "None of them"))
        choice = yield from draft.choose("status", f"Which status does {who.name} lose?", options)
        names = [name for name in names if name == choice]
    for name in names:
        statuses.remove(draft, who, name)
    harm.clear_fatigue(draft, who, effect.fatigue)
    yield from harm.clear_conditions(draft, who, effect.conditions)


def _give(use: Use, effect: words.Give, who: Actor) -> Steps[None]:
    draft, name = use.draft, effect.status
    if name == "any":
        likeliest = "Impaired" if are_foes(current(draft), use.user, who) else "Prepared"
        names = sorted(STATUSES, key=lambda each: (each not in use.promised, each != likeliest))
        choice = yield from draft.choose("status", f"What does {who.name} become?", [(n, n) for n in names])
        name = next(each for each in names if each == choice)
    if name in NEGATIVE and who.id != use.by:
        if not (yield from reaches(use, who)):
            return
        if (firm := current(draft).ruling(who.id, "steadfast")) and not (use.sure or use.unstoppable):
            say(draft, who, f"is not {name}, thanks to {firm[0].name}.", "good")
            return
    statuses.give(
        draft, who, Status(name=name, exchanges=effect.exchanges, lock=effect.lock, only=effect.only)
    )


def _shift(use: Use, effect: words.Shift, who: Actor) -> Steps[None]:
    if not (yield from reaches(use, who)):
        return
    if are_foes(current(use.draft), use.user, who):
        use.tally.shifted.add(who.id)
    if effect.way == "away":
        yield from balance.shift_away(use.draft, who)
        return
    way = yield from balance.shift_either(use.draft, who)
    if effect.way == "commit" and isinstance(who, Character):
        principle = use.draft.update(who, committed=balance.principle_at(who, way)).committed
        say(
            use.draft, who, f"is committed to {principle}, and can live up to it once for no fatigue.", "good"
        )


def _choose(use: Use, effect: words.Choose, who: Actor) -> Steps[None]:
    if who.id in use.aimed and not (yield from reaches(use, who)):
        return
    if use.by in current(use.draft).gone or not (chosen := (yield from asking.option(use, effect, who))):
        return
    if chosen.label and chosen.effects and not effect.story:
        # The players' screen has little room, and the next lines show what came of it.
        evident = not all(isinstance(each, words.Position | words.Remind) for each in chosen.effects)
        told = agreed(who, f"{who.name} chooses") + f": {asking.label(use, chosen)}."
        use.draft.tell(told, secret=who.hidden or evident)
    yield from run(use, chosen.effects)


def _block(use: Use, effect: words.Block) -> Steps[None]:
    draft, fight = use.draft, current(use.draft)
    foes = candidates(draft, fight, use.user, "a foe" if effect.from_afar else "an engaged foe")
    able = {
        foe.name: foe
        for foe in ([] if use.sure else foes)
        if harm.can_pay(draft, foe, effect.fatigue) and not helpless(draft, fight, foe)
        if use.at(foe).moment.passes(effect.by)
    }
    options = [(NOBODY, "Nobody"), *((name, name) for name in able)]
    question = f"Who marks {effect.fatigue} fatigue to block {use.user.name}'s {use.name}?"
    if able and (foe := able.get((yield from draft.choose("block", question, options)))):
        draft.tell(agreed(foe, f"{called(foe)} blocks {use.name}."), secret=use.user.hidden)
        yield from harm.pay(draft, foe, effect.fatigue, "blocking")
    else:
        yield from run(use, effect.effects)


def _position(use: Use, effect: words.Position, who: Actor) -> Steps[None]:
    draft = use.draft
    if effect.to == "engage":
        yield from engage(use, use.user, who)
    elif use.tally.reached.get(who.id) is False:
        return
    elif effect.to == "disengage":
        table.set_engaged(draft, use.user, who, engaged=False)
    elif effect.to in ("part", "rearrange"):
        yield from _rearrange(use, who, afresh=effect.to == "rearrange")
    elif who.id == use.by and (pins := current(draft).ruling(who.id, "pinned")):
        say(draft, who, f"is pinned by {pins[0].name}, and can't move.", "bad")
    elif effect.to == "move":
        say(draft, who, "goes to a new position.")
        if any(token.owner == who.id for token in tokens_in(draft, draft.scene)):
            table.leave_to_gm(draft, table.move_the_token(who.name))
        yield from fire(use, "moved", who.id)
        for foe in candidates(draft, current(draft), who, "a foe"):
            yield from fire(use, "foe moved", foe.id, who.id)
    else:
        table.withdraw(draft, who.id)
        table.set_fight(draft, gone=tuple(dict.fromkeys((*current(draft).gone, who.id))))
        say(draft, who, "escapes the scene.")


def _rearrange(use: Use, who: Actor, *, afresh: bool) -> Steps[None]:
    """Part them from everyone but those whom the user then picks."""
    draft, among = use.draft, candidates(use.draft, current(use.draft), who, "a foe")
    question = f"Who engages {who.name} now?"
    picked = yield from ask_whom(use, among if afresh else [], 0, len(among), question)
    for key in current(draft).engaged_with(who.id):
        if key not in [each.id for each in picked]:
            table.set_engaged(draft, who, table.actor(draft, key), engaged=False)
    for other in picked:
        yield from engage(use, other, who)


def _then(use: Use, effect: words.Then, who: Actor) -> Steps[None]:
    draft, source = use.draft, use.lasting
    if effect.to == "learn":
        balance.learn(draft, who)
    elif effect.to == "rechoose":
        if (part := current(draft).part(who.id)) and part.approach:
            barred = [name for each in current(draft).ruling(who.id, "barred") for name in each.about]
            keys = sorted(APPROACHES, key=lambda key: key != part.approach)
            options = [(k, APPROACHES[k].capitalize()) for k in keys if k == part.approach or k not in barred]
            choice = yield from draft.choose("approach", f"{who.name} may change approach.", options)
            if choice != part.approach:
                table.set_part(draft, who, approach=choice)
                say(draft, who, f"changes to {APPROACHES[next(key for key in keys if key == choice)]}.")
    elif source is None:
        raise Refusal(f'{use.name} can "{effect.to}" only in a reaction.')
    elif effect.to == "stop":
        use.blow.stopped = True
        whose = called(table.actor(draft, use.target)) if use.target else "it"
        say(draft, use.user, f"foils {whose} with {use.name}.", "good")
    elif effect.to == "spend":
        table.spend_hold(draft, source)
    elif effect.to == "end":
        table.end_lasting(draft, source)
    else:
        table.set_lasting(draft, source, secret=False)
        say(draft, use.user, f"named {lasting.named_in(source)} for {source.name}.")
