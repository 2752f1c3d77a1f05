"""The cards of threats and of the ground."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from zidara_vtt.model.actions.zones import EditGroundTag, EditZone, RemoveZone
from zidara_vtt.model.scene import GroundTag
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.threats import EditThreat
from zidara_vtt.rules.zidara.gm_views import ThreatView
from zidara_vtt.rules.zidara.records.threats import Threat, standing
from zidara_vtt.ui.desk.entries import Entries, menu_of
from zidara_vtt.ui.games.zidara.docks.cards import Cards, aside, more_chip, revealer, stands, tagged, title
from zidara_vtt.ui.games.zidara.docks.density import TIGHT, Density
from zidara_vtt.ui.games.zidara.docks.menus import fill_condition_menu, fill_tags_menu
from zidara_vtt.ui.games.zidara.editors.common import challenge_part
from zidara_vtt.ui.games.zidara.editors.looks import secret_chip
from zidara_vtt.ui.games.zidara.editors.quick import quick_ground_tag
from zidara_vtt.ui.widgets.cards.acts import Call, type_name
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import SPRING, Column, Fit, Flow, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon
from zidara_vtt.views.canvas import GroundTagView, ZoneView

_WIDEST_NAME = 110
_MOST_IN_A_LINE = 8


def threat_card(cards: Cards, view: ThreatView, density: Density = Density.ROOMY) -> Card:
    threat, edit = view.threat, partial(EditThreat, threat=view.id)
    colour = theme.SECRET if threat.hidden else theme.FOE if threat.allegiance == "foe" else theme.CREW
    size = 18 if threat.fallen else 24
    die = challenge_part(threat.challenge, colour, lambda challenge: edit(challenge=challenge), size)
    name = title(threat.name, lambda name: edit(name=name), hidden=threat.hidden, struck=threat.fallen)
    if threat.fallen:
        return cards.figure(threat, Row([die, name, aside("Fallen")]), over=True)
    notes = (
        threat.rank.title(),
        threat.allegiance * (threat.allegiance != "foe"),
        "Layered" * threat.layered,
        "asleep" * threat.asleep,
        "guarded" * bool(threat.guard),
        view.elsewhere and f"in {view.elsewhere}",
    )
    compose = Call(lambda: cards.picks.compose.emit(view.id))
    unplaced = Icon("map-pin-off", theme.FAINT, size=18, tip="Not on the map. Drag this card onto it.")
    told = " · ".join(filter(None, notes))
    tail = [
        stands(threat),
        aside(told),
        None if view.on_map or view.elsewhere else unplaced,
        revealer(edit(hidden=False), hidden=threat.withheld),
        Icon("move-up-right", theme.FOE, size=22, key="compose", tip="New telegraph from it", click=compose),
    ]
    chips = [
        *(cards.tag(threat, tag) for tag in threat.tags),
        *(cards.condition(threat, condition) for condition in threat.conditions),
    ]
    if density < Density.SHORT_THREATS:
        return cards.figure(threat, tagged([die, name], chips, tail), over=False)
    whole, line = Row([die, name, Row(chips, gap=4), *tail], gap=4), _chips_in_a_line(cards, threat)
    if density == Density.SHORT_THREATS:
        short: Part = Column([Row([die, name, *tail], gap=4), line], gap=2)
    else:
        named = Wide(replace(name, tip=told), min(name.natural, _WIDEST_NAME))
        short = Row([die, named, line, stands(threat, brief=True), *tail[2:]], gap=4)
    return replace(cards.figure(threat, Fit([whole, short]), over=False), padding=TIGHT)


def _chips_in_a_line(cards: Cards, threat: Threat) -> Part:
    """As many as fit uncut. Conditions come first, since they change most, and what is stripped goes."""
    chips = [cards.condition(threat, condition) for condition in threat.conditions]
    chips += [cards.tag(threat, tag) for tag in standing(threat.tags)]
    more = partial(more_chip, chips, menu_of(cards.session, partial(_aims, cards, threat)))
    lines = [
        Row([*chips[:kept], more(len(chips) - kept) if kept < len(chips) else None], gap=3)
        for kept in range(min(len(chips), _MOST_IN_A_LINE), -1, -1)
    ]
    return Fit(lines if chips else [SPRING], grow=True)


def _aims(cards: Cards, threat: Threat, menu: Entries) -> None:
    """All its chips, for a card that has no room for them."""
    for held in threat.conditions:
        fill_condition_menu(threat, held, menu.under(f"{held.name} d{held.die}"))
    for tag in standing(threat.tags):
        notes = ("weak point" * tag.weak, "hidden" if tag.hidden else "in secret" * tag.secret)
        words = f"Go at {tag.name}{f' {tag.tough}' * bool(tag.tough)}\t{', '.join(filter(None, notes))}"
        menu.call(words.strip(), cards.choosing(threat.id, f"tag:{tag.name}").run)
    menu.rule()
    fill_tags_menu(threat, menu)


class Ground(NamedTuple):
    id: int
    zone: ZoneView
    fogged: bool


def ground_card(cards: Cards, ground: Ground) -> Card:
    zone, edit = ground.zone, partial(EditZone, zone=ground.id)
    unseen = zone.hidden or ground.fogged
    parts = [
        title(zone.name, lambda name: edit(name=name), hidden=unseen),
        revealer(edit(hidden=False), hidden=zone.hidden),
        aside("under fog" * ground.fogged),
        aside("difficult" * zone.difficult),
        *(ground_tag(cards, zone.id, tag) for tag in zone.tags),
    ]
    card = cards.card(zone.id, Flow(parts, gap=5, leading=3), partial(_zone_menu, cards, zone), hidden=unseen)
    return replace(card, open=None, padding=(8, 5))


def ground_tag(cards: Cards, zone: int, tag: GroundTagView | GroundTag) -> Chip:
    key, edit = f"tag:{tag.name}", partial(EditGroundTag, zone=zone, tag=tag.name)

    def fill(menu: Entries) -> None:
        menu.do("Hidden", edit(hidden=not tag.hidden), on=tag.hidden)
        menu.do("Remove", edit(remove=True))

    chip = Chip(
        tag.name,
        key=key,
        tip="Hidden from the crew. Click to reveal it." * tag.hidden,
        click=cards.revealing(edit(hidden=False), zone, key) if tag.hidden else cards.choosing(zone, key),
        edit=type_name(tag.name, lambda name: edit(name=name)),
        menu=menu_of(cards.session, fill),
    )
    return secret_chip(chip) if tag.hidden else chip


def _zone_menu(cards: Cards, zone: ZoneView, menu: Entries) -> None:
    menu.ask("Add a ground tag…", partial(quick_ground_tag, zone.id))
    menu.call("New telegraph", lambda: cards.picks.compose.emit(zone.id))
    menu.rule()
    if zone.outline:
        menu.do("Difficult ground", EditZone(zone=zone.id, difficult=not zone.difficult), on=zone.difficult)
    menu.do("Hidden from the crew", EditZone(zone=zone.id, hidden=not zone.hidden), on=zone.hidden)
    menu.do("Remove this zone", RemoveZone(zone=zone.id))
