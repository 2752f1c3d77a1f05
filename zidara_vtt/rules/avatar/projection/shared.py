"""The players' view, built field by field from what they may know."""

from zidara_vtt.model.state import Reader
from zidara_vtt.rules.avatar.play.exchange import is_secret, step_in_sight
from zidara_vtt.rules.avatar.play.picker import has_room
from zidara_vtt.rules.avatar.play.rolling import as_modifier
from zidara_vtt.rules.avatar.play.table import fight_of, house_rules
from zidara_vtt.rules.avatar.projection import common
from zidara_vtt.rules.avatar.records import Actor, Character, Combatant, Fight, Npc
from zidara_vtt.rules.avatar.techniques import known_as, repertoire
from zidara_vtt.rules.avatar.terms import STATS, Step
from zidara_vtt.rules.avatar.views import (
    BalanceView,
    Card,
    EffectView,
    Engagement,
    SharedCharacter,
    SharedExchange,
    SharedNpc,
    SharedTable,
    TechniqueView,
)
from zidara_vtt.views.canvas import Dressing


def player_view(state: Reader, scene: int) -> tuple[Dressing, SharedTable]:
    fight = fight_of(state, scene)
    characters = [who for who in state.all(Character) if who.present]
    npcs = [who for who in state.all(Npc, scene) if not who.hidden]
    everyone: list[Actor] = [*characters, *npcs]
    seen = {who.id: who for who in everyone}
    step = step_in_sight(state, fight)
    # Not in the order of joining, which would tell when the GM chose for a latecomer.
    cards = tuple(_card(state, fight, step, who, part) for who in everyone if (part := fight.part(who.id)))
    exchange = None
    if fight.step != "none":
        exchange = SharedExchange(fight.exchange, step, common.STEP_TITLES[step], cards)
    return common.dressing(state, fight, everyone, public=True), SharedTable(
        tuple(_character(state, fight, who) for who in characters),
        tuple(_npc(state, fight, who) for who in npcs),
        exchange,
        tuple(Engagement(a, b) for a, b in fight.engaged if a in seen and b in seen),
    )


def _card(state: Reader, fight: Fight, step: Step, who: Actor, part: Combatant) -> Card:
    if is_secret(fight, who):
        return Card(who.id, who.name, True, None)
    total, used = part.total if part.band else None, tuple(each.name for each in part.used)
    choosing = part.band and part.approach == step and has_room(state, fight, who, part)
    allowance = common.allowance(state, fight, who, part) if choosing else ""
    spent = () if house_rules(state).repeat_techniques else used
    return Card(who.id, who.name, False, part.approach, part.band, total, used, allowance, spent)


def _effects(state: Reader, fight: Fight, who: Actor) -> tuple[EffectView, ...]:
    known = (e for e in fight.lasting if e.holder == who.id and not common.concerns_hidden(state, e))
    return tuple(common.effect_view(state, fight, each, public=True) for each in known)


def _character(state: Reader, fight: Fight, who: Character) -> SharedCharacter:
    return SharedCharacter(
        who.id,
        who.name,
        who.portrait,
        tuple((stat.capitalize(), getattr(who, stat)) for stat in STATS),
        who.fatigue,
        who.most_fatigue,
        who.conditions,
        BalanceView(who.principles, who.balance, who.center, who.most_balance),
        common.status_views(state, fight, who),
        _effects(state, fight, who),
        tuple(map(as_modifier, who.bonuses)),
        who.growth,
        common.standing_of(fight, who),
        tuple(
            TechniqueView(each.name, each.approach, known.level if known else "basic", each.summary)
            for each in repertoire(state, who)
            for known in [known_as(who, each)]
        ),
    )


def _npc(state: Reader, fight: Fight, who: Npc) -> SharedNpc:
    return SharedNpc(
        who.id,
        who.name,
        who.portrait,
        who.group,
        who.ally,
        who.told_fatigue,
        who.most_fatigue if who.track_known else None,
        who.told_conditions,
        who.principle if who.known else "",
        who.balance if who.known else None,
        common.status_views(state, fight, who),
        _effects(state, fight, who),
        common.standing_of(fight, who),
    )
