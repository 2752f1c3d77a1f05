"""The card of a place: what is in it, who is there, and its ways on."""

from dataclasses import dataclass, replace
from functools import partial

from zidara_vtt.model.actions.zones import EditZone
from zidara_vtt.model.naming import listing
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.threats import EditThreat
from zidara_vtt.rules.zidara.dice import challenge_die, dice_name
from zidara_vtt.rules.zidara.gm_views import PlaceView, SiteView
from zidara_vtt.rules.zidara.records.site import Thing
from zidara_vtt.rules.zidara.records.threats import Stake, Threat
from zidara_vtt.rules.zidara.sites.actions import Go, StockPlace
from zidara_vtt.ui.desk.entries import menu_of
from zidara_vtt.ui.games.zidara.docks.cards import Cards, aside, revealer, title
from zidara_vtt.ui.games.zidara.docks.menus import fill_actor_menu
from zidara_vtt.ui.games.zidara.docks.threats import ground_tag
from zidara_vtt.ui.games.zidara.editors.looks import THING_ICONS, THING_KINDS, TRAP_STATES, secret_chip
from zidara_vtt.ui.games.zidara.site import menus
from zidara_vtt.ui.games.zidara.site.ways import Way, ways_from
from zidara_vtt.ui.gm.scenes import PREPARE
from zidara_vtt.ui.widgets.cards.acts import Call, Disclose, Offer, Type
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text
from zidara_vtt.ui.widgets.cards.tracks import adder


@dataclass(frozen=True)
class Place:
    """`awaited` says that some of the crew are elsewhere."""

    id: int
    view: PlaceView
    site: SiteView
    awaited: bool


def place_card(cards: Cards, place: Place) -> Card:
    view, box, session = place.view, place.view.box, cards.session
    edit = partial(EditZone, zone=box.id)
    some = Offer(menu_of(session, partial(menus.fill_going, place.site, view)))
    go = Chip("Go here", size=11, edge=theme.CREW, key="go", click=Disclose(Go(to=box.id)))
    head = [
        title(box.name, lambda name: edit(name=name), hidden=box.hidden),
        aside("way in" * view.is_entrance),
        revealer(edit(hidden=False), hidden=box.hidden),
        *((go, Icon("users", key="some", tip="Only some go here", click=some)) if place.awaited else ()),
    ]
    typing = Type(box.sentence, lambda text: edit(sentence=text), "One sentence about it", width=400)
    sentence = Text(box.sentence, theme.MUTED, 12, lines=0, key="sentence", edit=typing)
    if not box.sentence:
        sentence = replace(sentence, text=typing.hint, colour=theme.FAINT, italic=True, click=typing)
    here = listing([who.name for who in view.crew])
    body = [
        Row(head, gap=4),
        Chip(here, theme.CREW, bold=True, edge="", icon="map-pin", padding=1, lines=0, key="crew")
        if here
        else None,
        sentence,
        Flow([ground_tag(cards, box.id, tag) for tag in box.tags], leading=3),
        contents(cards, view),
        ways(cards, place.site, view),
    ]
    fill = partial(menus.fill_card_menu, place.site, view, cards.picks)
    card = cards.card(box.id, Column(body, gap=3), fill, hidden=box.hidden)
    return replace(card, edge=theme.CREW if here else card.edge, padding=(8, 6))


def contents(cards: Cards, view: PlaceView) -> Part:
    chips = [
        *(_threat(cards, threat) for threat in view.threats),
        *(_waiting(cards, view, threat) for threat in view.waiting),
        *(_trap(cards, view, trap) for trap in view.traps),
        *(_thing(cards, view, thing) for thing in view.things),
        *(
            replace(cards.tag(stake, tag), key=f"obstacle:{stake.id}:{tag.name}", icon="lock")
            for stake, tag in view.tags
        ),
    ]
    roll = Chip(
        "What's in this place?",
        theme.MUTED,
        edge=theme.LINE,
        die=8,
        key="stock",
        click=Disclose(StockPlace(place=view.id)),
    )
    add = adder(
        "Add",
        "add",
        Offer(menu_of(cards.session, partial(menus.fill_add_menu, view))),
        "A threat, a trap, a thing, a tag of the stake or ground tags",
    )
    stocked = view.threats or view.waiting or view.traps or view.things
    return Flow([*chips, None if stocked else roll, add], leading=3)


def _content(name: str, key: str, icon: str, colour: str, *, hidden: bool, done: bool = False) -> Chip:
    chip = Chip(
        name,
        theme.MUTED if done else theme.TEXT,
        edge=colour,
        struck=done,
        square=True,
        icon=icon,
        lines=0,
        key=key,
    )
    return secret_chip(chip) if hidden else chip


def _threat(cards: Cards, threat: Threat) -> Chip:
    words = f"{threat.name} d{challenge_die(threat.challenge)}{', asleep' * threat.asleep}"
    icon, key = "moon" if threat.asleep else "swords", f"threat:{threat.id}"
    return replace(
        _content(words, key, icon, theme.FOE, hidden=threat.hidden, done=threat.fallen),
        tip=", ".join(tag.name for tag in threat.tags) + "\nClick to reveal it." * threat.hidden,
        click=Disclose(EditThreat(threat=threat.id, hidden=False))
        if threat.hidden
        else cards.choosing(threat.id),
        menu=lambda menu: fill_actor_menu(menu, cards.session, cards.picks, threat.id),
    )


def _waiting(cards: Cards, view: PlaceView, threat: Threat) -> Chip:
    words = f"{threat.name} d{challenge_die(threat.challenge)}"
    return replace(
        _content(words, f"waiting:{threat.id}", "map", theme.FOE, hidden=True),
        tip="It waits on this place's map. Click to look at that in private.",
        click=Call(partial(cards.session.look_at, view.box.map)),
    )


def _trap(cards: Cards, view: PlaceView, stake: Stake) -> Chip:
    fill, done = (
        menu_of(cards.session, partial(menus.fill_trap_menu, view, stake, cards.picks)),
        stake.state != "open",
    )
    does = f"{stake.trap.intent}, {dice_name(stake.trap.dice)}. " if stake.trap else ""
    return replace(
        _content(stake.name, f"trap:{stake.id}", "triangle-alert", theme.FOE, hidden=stake.hidden, done=done),
        tip=f"A trap: {does}{TRAP_STATES[stake.state]}.",
        click=Offer(fill),
    )


def _thing(cards: Cards, view: PlaceView, thing: Thing) -> Chip:
    notes = (
        THING_KINDS[thing.kind],
        thing.text,
        thing.item and f"To take: {thing.item}{', loudly' * thing.loud}",
    )
    return replace(
        _content(thing.name, f"thing:{thing.id}", THING_ICONS[thing.kind], theme.GOLD, hidden=thing.hidden),
        tip="\n".join(filter(None, notes)),
        click=Offer(menu_of(cards.session, partial(menus.fill_thing_menu, view, thing, cards.picks))),
    )


def ways(cards: Cards, site: SiteView, view: PlaceView) -> Part:
    join = Offer(menu_of(cards.session, partial(menus.fill_joining, site, view)))
    chips = [_way(cards, view, way) for way in ways_from(site, view)]
    more = adder("Way", "join", join, "A way on from here")
    return Flow([*chips, more, *_map_chips(cards, view)], gap=2, leading=1)


def _map_chips(cards: Cards, view: PlaceView) -> list[Chip]:
    if not view.box.map:
        return []
    words, switch = menus.map_switch(view)
    opener = Chip(words, icon="map", edge=theme.GOLD, key="map", click=Disclose(switch))
    look = Call(partial(cards.session.look_at, view.box.map))
    private = Chip(PREPARE, icon="eye-off", edge=theme.SECRET, key="prepare", click=look)
    return [opener] if view.is_open else [private] if view.box.hidden else [opener, private]


def _way(cards: Cards, view: PlaceView, way: Way) -> Chip:
    link = way.link
    arrow = "←" if way.backwards else "→" if link.one_way else "↔"
    notes = (
        "One way" * link.one_way,
        "Hidden from the crew" * link.hidden,
        link.cost and f"It costs: {link.cost}",
    )
    chip = Chip(
        f"{arrow} {way.to.name}{' (costly)' * bool(link.cost)}",
        theme.MUTED,
        edge="",
        padding=3,
        key=f"way:{way.to.id}",
        tip="\n".join(filter(None, notes)),
        click=Offer(menu_of(cards.session, partial(menus.fill_way_menu, view, way))),
    )
    return secret_chip(chip) if link.hidden else chip
