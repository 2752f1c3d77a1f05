"""The GM's view: every sheet, the exchange, and the picker for whoever may act."""

from msgspec.structs import replace

from zidara_vtt.model.naming import fold, listing
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import tokens_in
from zidara_vtt.rules.avatar import gm_views as views
from zidara_vtt.rules.avatar.play import picker, rolling
from zidara_vtt.rules.avatar.play.exchange import is_secret
from zidara_vtt.rules.avatar.play.moves import MOVES
from zidara_vtt.rules.avatar.play.table import actor, actors, fight_of, house_rules
from zidara_vtt.rules.avatar.projection import common
from zidara_vtt.rules.avatar.records import Actor, Character, Combatant, Fight, Npc, OwnTechnique
from zidara_vtt.rules.avatar.techniques import library
from zidara_vtt.rules.avatar.terms import APPROACHES, CLEARED_BY, CONDITIONS, STEPS
from zidara_vtt.rules.avatar.views import Engagement
from zidara_vtt.views.canvas import Dressing

_SEVEN_STEPS = ("The GM chooses", "The players choose", "Reveal", *list(common.STEP_TITLES.values())[1:])


def gm_view(state: Reader, scene: int) -> tuple[Dressing, views.GmTable]:
    fight, everyone = fight_of(state, scene), actors(state, scene)
    placed = {token.owner for token in tokens_in(state, scene)}
    sheets = [_sheet(state, fight, who, on_map=who.id in placed) for who in everyone]
    return common.dressing(state, fight, everyone, public=False), views.GmTable(
        tuple(view for view in sheets if isinstance(view.sheet, Character)),
        tuple(view for view in sheets if isinstance(view.sheet, Npc)),
        None if fight.step == "none" else _exchange(state, fight),
        fight.exchange,
        tuple(Engagement(a, b) for a, b in fight.engaged),
        fight.rivals,
        house_rules(state),
        tuple(library(state).values()),
        tuple(own.name for own in state.all(OwnTechnique)),
    )


def _sheet(state: Reader, fight: Fight, who: Actor, *, on_map: bool) -> views.SheetView:
    every = library(state)
    conditions = (
        views.ConditionView(
            name,
            name in who.conditions,
            listing([MOVES[key].title for key in CONDITIONS.get(name, ())]),
            CLEARED_BY.get(name, ""),
        )
        for name in dict.fromkeys((*CONDITIONS, *who.conditions))
    )
    effects = (
        views.GmEffect(
            each.number,
            each.owner,
            common.effect_view(state, fight, each, public=False),
            fight.is_live(each) and any(reaction.at == "invoked" for reaction in each.form.reactions),
            each.secret,
        )
        for each in fight.lasting
        if each.holder == who.id
    )
    return views.SheetView(
        who,
        common.standing_of(fight, who),
        tuple(conditions),
        common.status_views(state, fight, who),
        tuple(effects),
        tuple(every[fold(known.name)] for known in who.techniques),
        _moves(state, who) if isinstance(who, Character) else (),
        tuple(fight.engaged_with(who.id)),
        tuple(actor(state, key).name for key in fight.engaged_with(who.id)),
        on_map,
    )


def _moves(state: Reader, who: Character) -> tuple[views.MoveView, ...]:
    rows = []
    for key, move in MOVES.items():
        modifiers = [(move.stat.capitalize(), getattr(who, move.stat))] if move.stat else []
        modifiers += [
            *rolling.penalties(state, who, key),
            *map(rolling.as_modifier, rolling.bonuses(who, ())),
        ]
        title, total = move.title.capitalize(), rolling.limited(state, modifiers)
        rows.append(views.MoveView(key, title, move.stat, move.other, tuple(modifiers), total))
    return tuple(rows)


def _exchange(state: Reader, fight: Fight) -> views.ExchangeView:
    parts = list(fight.combatants)
    if fight.revealed:
        parts.sort(key=lambda part: STEPS.index(part.approach or "results"))
        place = STEPS.index(fight.step) + 2
    else:
        late = [actor(state, part.who) for part in parts if part.approach is None]
        place = 1 if any(isinstance(who, Npc) for who in late) else 2 if late else 3
    combatants = tuple(_combatant(state, fight, part) for part in parts)
    return views.ExchangeView(fight.exchange, fight.step, place, _SEVEN_STEPS, combatants)


def _combatant(state: Reader, fight: Fight, part: Combatant) -> views.CombatantView:
    who = actor(state, part.who)
    waits = picker.out_of_turn(state, fight, who)
    bars = fight.ruling(who.id, "barred")
    if isinstance(who, Npc) and part.approach == "evade" and not part.resolved:
        # Their turn starts with their first technique, and clears this before it is paid for.
        who = replace(who, fatigue=max(who.fatigue - 1, 0))
    offers = picker.offers(state, fight, who) if fight.revealed else []
    usable = any(not offer.reasons for offer in offers)
    ahead = fight.revealed and STEPS.index(part.approach or "none") >= STEPS.index(fight.step)
    return views.CombatantView(
        part,
        who.name,
        is_secret(fight, who),
        tuple((key, bar.name) for bar in bars for key in APPROACHES if key in bar.about),
        waits,
        common.allowance(state, fight, who, part) if fight.revealed else "",
        tuple(map(offer_view, offers)),
        ahead and who.id not in fight.gone and (usable or not part.resolved),
    )


def offer_view(offer: picker.Offer) -> views.OfferView:
    remarks = [
        f"From {offer.grant.name}" if offer.grant else "",
        f"Planned with {offer.planned.name}" if offer.planned else "",
        "Takes 1 gear" if offer.borrowed else "",
        "Shifts balance away from center" if offer.shifts else "",
    ]
    remark = ". ".join(filter(None, remarks))
    return views.OfferView(offer.technique, offer.level, offer.reasons, offer.cost, offer.targets, remark)
