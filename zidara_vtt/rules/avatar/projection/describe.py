"""The game's part of `info --json`, and a sheet as a page for the shared screen."""

from collections.abc import Iterable
from typing import Any

from zidara_vtt.model.state import Reader
from zidara_vtt.rules.avatar.play.table import actor, fight_of
from zidara_vtt.rules.avatar.projection import common, shared
from zidara_vtt.rules.avatar.records import Character, Npc
from zidara_vtt.rules.avatar.terms import GROWTH_FOR_ADVANCEMENT, STATS, signed
from zidara_vtt.views.pages import Page, escaped

Json = dict[str, Any]


def scene(state: Reader, scene: int, *, public: bool) -> Json:
    fight, seen = fight_of(state, scene), shared.player_view(state, scene)[1]
    if public:
        approaches = {card.name: card.approach for card in seen.exchange.cards} if seen.exchange else {}
        pairs = [(each.a, each.b) for each in seen.engagements]
    else:
        approaches = {actor(state, part.who).name: part.approach for part in fight.combatants}
        pairs = list(fight.engaged)
    return {
        "clocks": [],
        "exchange": fight.exchange,
        "step": fight.step,
        "approaches": approaches,
        "engaged": [[actor(state, key).name for key in pair] for pair in pairs],
        "npcs": [
            _npc(state, who, public=public) for who in state.all(Npc, scene) if not (public and who.hidden)
        ],
        "effects": [
            {"name": view.name, "owner": view.owner, "hold": view.hold, "named": view.named}
            for each in fight.lasting
            if not (public and common.concerns_hidden(state, each))
            for view in [common.effect_view(state, fight, each, public=public)]
        ],
    }


def _npc(state: Reader, who: Npc, *, public: bool) -> Json:
    fight = fight_of(state, who.scene)
    told: Json = {
        "name": who.name,
        "group": who.group,
        "fatigue": who.told_fatigue if public else who.fatigue,
        "conditions": list(who.told_conditions if public else who.conditions),
        "statuses": [status.name for status in common.status_views(state, fight, who)],
        "standing": common.standing_of(fight, who),
    }
    if who.known or not public:
        told |= {"principle": who.principle, "balance": who.balance}
    if not public:
        told |= {"tier": who.tier, "hidden": who.hidden, "techniques": [each.name for each in who.techniques]}
    return told


def characters(state: Reader, *, public: bool) -> list[Json]:
    """A sheet belongs to its player, so both audiences get the same."""
    fight = fight_of(state, state.campaign.showing)
    return [
        {
            "name": who.name,
            "sheet": {
                **{stat: getattr(who, stat) for stat in STATS},
                "fatigue": who.fatigue,
                "conditions": list(who.conditions),
                "principles": list(who.principles),
                "balance": who.balance,
                "center": who.center,
                "growth": who.growth,
                "statuses": [status.name for status in common.status_views(state, fight, who)],
                "trainings": list(who.trainings),
                "techniques": {each.name: each.level for each in who.techniques},
            },
            "standing": common.standing_of(fight, who),
        }
        for who in state.all(Character)
        if who.present or not public
    ]


def page(who: Character) -> Page:
    first, second = map(escaped, who.principles)
    numbers = [
        " · ".join(f"{stat.capitalize()} **{signed(getattr(who, stat))}**" for stat in STATS),
        f"Fatigue **{who.fatigue} of {who.most_fatigue}** · "
        f"Growth **{who.growth} of {GROWTH_FOR_ADVANCEMENT}**",
        f"{first} **{signed(who.balance)}** · {second} **{signed(-who.balance)}** · "
        f"Center **{first} {signed(who.center)}**",
    ]
    facts = {
        "Conditions": _listed(who.conditions),
        "Statuses": _listed(status.name for status in who.statuses),
        "Techniques": _listed(f"{each.name} ({each.level})" for each in who.techniques),
        "Advancements": _listed(who.advancements),
    }
    paragraphs = [
        _listed(filter(None, (who.playbook, *who.trainings, *who.specialities))),
        *numbers,
        *(f"**{name}** {value}" for name, value in facts.items() if value),
    ]
    return Page(who.name, "\n\n".join(filter(None, paragraphs)), who.portrait)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(escaped, names))
