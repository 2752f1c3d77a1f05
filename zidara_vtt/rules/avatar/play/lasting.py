"""Leaving an effect in play: holds, gears, stances, and what their users name."""

from zidara_vtt.model.naming import listing
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play.facts import GEARS, advanced_attacks
from zidara_vtt.rules.avatar.play.table import (
    about_foe,
    actor,
    current,
    drop_lasting,
    say,
    set_fight,
    set_lasting,
    spend_hold,
)
from zidara_vtt.rules.avatar.play.using import Use
from zidara_vtt.rules.avatar.records import Actor, Fight, Lasting
from zidara_vtt.rules.avatar.techniques import repertoire
from zidara_vtt.rules.avatar.terms import APPROACHES, NEGATIVE
from zidara_vtt.rules.avatar.vocabulary import Gears, Lasts

_GEARS = Lasts(
    name=GEARS,
    text="Each pays for 1 fatigue of a technology technique, or of a basic one used with technology.",
    until="fight",
    hold=1,
    stacks=True,
    pays="technology",
)
_PLANNED_TECHNIQUES = ("first", "second")
# Each is given the user's name, and the holder's.
_QUESTIONS = {
    "approach": "Which approach does {0} name for {1}?",
    "guess": "Which approach does {0} expect next?",
    "plan": "Which approach does {0} plan?",
    "their attack": "Which technique does {0} take from {1}?",
    "basic": "Which basic technique is it for?",
    "status": "Which status does {0} mean to inflict?",
}


def leave(use: Use, form: Lasts, holder: Actor, hold: int | None = None) -> Steps[None]:
    draft, user = use.draft, use.user
    hold = form.hold * use.times(form.per, holder) if hold is None else hold
    if form.hold and not hold:
        return
    about = form.about + tuple((yield from _named(use, form, holder)))
    fight, name, other = current(draft), form.name or use.name, 0 if form.stacks else use.target
    twins = [
        each
        for each in fight.lasting
        if (each.name, each.owner, each.holder, each.other) == (name, user.id, holder.id, other)
        and (form.until == "fight" or each.made == fight.exchange)
        and (not form.names or each.about == about)
    ]
    if form.stacks and twins:
        set_lasting(draft, twins[0], hold=twins[0].hold + hold)
        say(draft, user, f"adds {hold} to {name}, now {twins[0].hold + hold}.", "good")
        return
    drop_lasting(draft, twins)
    lasting = Lasting(
        number=fight.issued + 1,
        name=name,
        form=form,
        owner=user.id,
        holder=holder.id,
        other=other,
        hold=hold,
        about=about,
        secret=form.names in ("guess", "plan"),
        made=fight.exchange,
    )
    set_fight(draft, lasting=(*current(draft).lasting, lasting), issued=lasting.number)
    named = f" ({named_in(lasting)})" if form.names else ""
    details = (veil(named) if lasting.secret else named) + (f", holding {hold}" if hold else "")
    unseen = any(actor(draft, key).hidden for key in (user.id, holder.id, other) if key)
    lead = (
        agreed(user, f"{user.name} has {name} in play")
        if holder.id == user.id
        else f"{name} on {holder.name}"
    )
    draft.tell(f"{lead}{details}: {about_foe(draft, form.text, other)}", secret=unseen)


def named_in(lasting: Lasting) -> str:
    titles: dict[str, str] = {str(key): title for key, title in APPROACHES.items()}
    return listing([titles.get(word, word) for word in lasting.about[len(lasting.form.about) :]])


def _named(use: Use, form: Lasts, holder: Actor) -> Steps[list[str]]:
    draft, question = use.draft, use.asks(_QUESTIONS.get(form.names, "").format(use.user.name, holder.name))
    if form.names in ("approach", "guess", "plan"):
        likeliest = sorted(APPROACHES.items(), key=lambda pair: pair[0] != "attack")
        named = [(yield from draft.choose("approach", question, [(k, v.capitalize()) for k, v in likeliest]))]
        for place in _PLANNED_TECHNIQUES if form.names == "plan" else ():
            question = use.asks(f"Which technique does {use.user.name} plan {place}?")
            fitting = [t.name for t in repertoire(draft, holder) if t.approach == named[0]]
            options = [*((name, name) for name in fitting if name not in named), ("nothing", "No more")]
            if (name := (yield from draft.choose("name", question, options))) == "nothing":
                break
            named.append(name)
        return named
    names: list[str] = {
        "": [],
        "their attack": [technique.name for technique in advanced_attacks(draft, holder)],
        "basic": [technique.name for technique in repertoire(draft, holder) if technique.family == "basic"],
        "status": [str(name) for name in NEGATIVE],
    }[form.names]
    return [(yield from draft.choose("name", question, [(name, name) for name in names]))] if names else []


def gears(use: Use, effect: Gears, who: Actor) -> Steps[None]:
    fight = current(use.draft)
    if not effect.count:
        for held in (each for each in fight.lasting if each.owner == who.id and each.name == GEARS):
            spend_hold(use.draft, held, held.hold)
    elif fight.ruling(who.id, "no gears"):
        say(use.draft, who, "has worn out their equipment, and earns no gears.")
    else:
        theirs = Use(use.draft, use.run, GEARS, who.id)
        yield from leave(theirs, _GEARS, who, effect.count * use.times(effect.per, who))


def is_over(fight: Fight, lasting: Lasting) -> bool:
    """As the present exchange ends."""
    until = lasting.form.until
    return until == "exchange" or (until != "fight" and fight.exchange > lasting.made)
