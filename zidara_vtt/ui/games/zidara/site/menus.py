"""The quick controls of a place and of what is in it, shared by its card, its sheet and its box."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from zidara_vtt.model.actions.attached import AttachMap, CloseMap, OpenMap
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import LinkBoxes
from zidara_vtt.model.actions.zones import EditZone, RemoveZone
from zidara_vtt.rules.zidara.actions.stakes import EditStake, RemoveStake
from zidara_vtt.rules.zidara.actions.threats import EditTag
from zidara_vtt.rules.zidara.gm_views import PlaceView, SiteView
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.site import Thing
from zidara_vtt.rules.zidara.records.threats import Stake
from zidara_vtt.rules.zidara.sites.actions import EditSite, Go, StockPlace
from zidara_vtt.rules.zidara.sites.contents import EditThing, SpringTrap, TakeThing
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.editors.common import table_of
from zidara_vtt.ui.games.zidara.editors.quick import quick_ground_tag, quick_threat, quick_value
from zidara_vtt.ui.games.zidara.site.quick import quick_place, quick_thing, quick_trap
from zidara_vtt.ui.games.zidara.site.ways import Way, ways_from
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.scenes import PREPARE
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Type


def present(session: Session) -> list[Character]:
    return [view.sheet for view in table_of(session).crew if view.sheet.present]


def fill_going(site: SiteView, place: PlaceView, menu: Entries) -> None:
    """Each by themselves; and, once the crew has split up, each group."""
    away = [who for who in present(menu.session) if who not in place.crew]
    for other in site.places:
        group = tuple(who.id for who in other.crew if who in away)
        if 1 < len(group) < len(away):
            menu.do(f"Those in {other.box.name}", Go(to=place.id, who=group))
    for who in away:
        menu.do(who.name, Go(to=place.id, who=(who.id,)))
    for who in away if len(away) > 2 else ():
        menu.do(f"All but {who.name}", Go(to=place.id, who=tuple(o.id for o in away if o is not who)))


def fill_adding(place: PlaceView, menu: Entries) -> None:
    menu.do("What's in this place?", StockPlace(place=place.id), tip="Roll the d8")
    menu.ask("Add a threat…", partial(quick_threat, place=place.id))
    menu.ask("Add a trap…", partial(quick_trap, place.id))
    menu.ask("Add a thing…", partial(quick_thing, place.id))
    for stake in (stake for stake in table_of(menu.session).stakes if stake.trap is None and stake.tags):
        tags = menu.under(f"In the way of {shorten(stake.name, 30)}")
        for tag in stake.tags:
            here = tag.place == place.id
            tags.do(tag.name, EditTag(target=stake.id, tag=tag.name, place="" if here else place.id), on=here)


def fill_add_menu(place: PlaceView, menu: Entries) -> None:
    fill_adding(place, menu)
    menu.ask("Add ground tags…", partial(quick_ground_tag, place.id))


def fill_place_menu(site: SiteView, place: PlaceView, picks: Picks, menu: Entries) -> None:
    """What the game adds to a box's common controls."""
    if any(who not in place.crew for who in present(menu.session)):
        menu.do("The crew goes here", Go(to=place.id))
        fill_going(site, place, menu.under("Some go here"))
    menu.call("Open the sheet", lambda: picks.open_sheet.emit(place.id))
    menu.rule()
    fill_adding(place, menu)
    for trap in place.traps:
        fill_trap_menu(place, trap, picks, menu.under(trap.name))
    for thing in place.things:
        fill_thing_menu(place, thing, picks, menu.under(thing.name))
    menu.do("The way in", EditSite(entrance=place.id), on=place.is_entrance)


def fill_card_menu(site: SiteView, place: PlaceView, picks: Picks, menu: Entries) -> None:
    """With the common controls too, since the dock must do without the map."""
    box = place.box
    fill_place_menu(site, place, picks, menu)
    menu.rule()
    menu.ask("Add a ground tag…", partial(quick_ground_tag, place.id))
    fill_joining(site, place, menu.under("A way on to"))
    fill_map(place, menu.under("Its map"))
    menu.do("Hidden from the crew", EditZone(zone=place.id, hidden=not box.hidden), on=box.hidden)
    menu.do("Remove this place", RemoveZone(zone=place.id))


def fill_joining(site: SiteView, place: PlaceView, menu: Entries) -> None:
    menu.ask("A new place…", partial(quick_place, place.id))
    joined = {place.id, *(way.to.id for way in ways_from(site, place))}
    for other in (other for other in site.places if other.id not in joined):
        menu.do(other.box.name, LinkBoxes(a=place.id, b=other.id))


def map_switch(place: PlaceView) -> tuple[str, Action]:
    return ("Back to the places", CloseMap()) if place.is_open else ("Open its map", OpenMap(box=place.id))


def fill_map(place: PlaceView, menu: Entries) -> None:
    if place.box.map:
        menu.do(*map_switch(place))
        if not place.is_open:
            menu.call(PREPARE, partial(menu.session.look_at, place.box.map))
        menu.do("Take the map off", AttachMap(box=place.id))
        return
    for scene in menu.session.gm.scenes:
        if scene.id != menu.session.scene:
            menu.do(f"Attach {scene.name}", AttachMap(box=place.id, map=scene.id))
    if menu.menu.isEmpty():
        menu.menu.addAction("Draw or import it as another scene first").setEnabled(False)


def fill_way_menu(place: PlaceView, way: Way, menu: Entries) -> None:
    link, edit = way.link, partial(replace, way.edit)
    if party := tuple(who.id for who in place.crew if who.present):
        menu.do(f"Go on to {way.to.name}", Go(to=way.to.id, who=party))
        menu.rule()
    menu.do("Hidden from the crew", edit(hidden=not link.hidden), on=link.hidden)
    outwards = link.one_way and not way.backwards
    menu.do("Both ways", edit(one_way=False), on=not link.one_way)
    menu.do("One way, from here", edit(a=place.id, b=way.to.id, one_way=True), on=outwards)
    menu.do("One way, to here", edit(a=way.to.id, b=place.id, one_way=True), on=way.backwards)
    cost = Type(
        link.cost, lambda text: edit(cost=text), "A squeeze, a drop, a door. Leave it empty for none."
    )
    menu.ask("What it costs…", partial(quick_value, "What the way costs", cost))
    menu.do("Remove this way", edit(remove=True))


def _for_each(place: PlaceView, words: str, make: Callable[[int], Action], menu: Entries) -> None:
    """Those who are there; or with nobody there, everyone."""
    for who in [who for who in place.crew if who.present] or present(menu.session):
        menu.do(f"{who.name} {words}", make(who.id))


def fill_springing(place: PlaceView, trap: Stake, menu: Entries) -> None:
    _for_each(place, "sets it off", lambda who: SpringTrap(trap=trap.id, who=who), menu)


def fill_taking(place: PlaceView, thing: Thing, menu: Entries) -> None:
    _for_each(place, f"takes {thing.item}", lambda who: TakeThing(thing=thing.id, who=who), menu)


def fill_trap_menu(place: PlaceView, trap: Stake, picks: Picks, menu: Entries) -> None:
    if trap.state == "open":
        fill_springing(place, trap, menu)
    else:
        menu.do("Set it again", EditStake(stake=trap.id, state="open"))
    menu.rule()
    menu.call("Open the sheet", lambda: picks.open_sheet.emit(trap.id))
    menu.do("Hidden from the crew", EditStake(stake=trap.id, hidden=not trap.hidden), on=trap.hidden)
    menu.do("Remove this trap", RemoveStake(stake=trap.id))


def fill_thing_menu(place: PlaceView, thing: Thing, picks: Picks, menu: Entries) -> None:
    if thing.item:
        fill_taking(place, thing, menu)
        menu.rule()
    menu.call("Open the sheet", lambda: picks.open_sheet.emit(thing.id))
    menu.do("Hidden from the crew", EditThing(thing=thing.id, hidden=not thing.hidden), on=thing.hidden)
    menu.do("Remove this thing", EditThing(thing=thing.id, remove=True))
