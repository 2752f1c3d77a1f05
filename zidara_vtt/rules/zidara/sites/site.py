"""Finding the parts of a site."""

from typing import Any

from msgspec.structs import replace

from zidara_vtt.model.boxes import box_of, boxes, open_box
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.play.table import crew
from zidara_vtt.rules.zidara.records.site import Site, Thing
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Tag, Threat


def site_of(state: Reader, scene: int) -> Site:
    return next(iter(state.all(Site, scene)), None) or Site(id=0, scene=scene)


def is_site(state: Reader, scene: int) -> bool:
    return bool(site_of(state, scene).id or boxes(state, scene))


def set_site(draft: Draft, **fields: Any) -> Site:
    site = site_of(draft, draft.scene)
    return draft.update(site, **fields) if site.id else draft.add(Site, **fields)


def entrance(state: Reader, scene: int) -> Zone | None:
    return state.find(Zone, site_of(state, scene).entrance) or next(iter(boxes(state, scene)), None)


def alarm_of(state: Reader, scene: int) -> Clock | None:
    """The alarm; or where there is none, the scene clock."""
    clocks = state.all(Clock, scene)
    return next((clock for kind in ("alarm", "scene") for clock in clocks if clock.kind == kind), None)


def crew_places(state: Reader, scene: int) -> list[Zone]:
    return list(dict.fromkeys(box for who in crew(state) if (box := box_of(state, scene, who.id))))


def threats_in(state: Reader, place: Zone) -> list[Threat]:
    return [threat for key in place.holds if (threat := state.find(Threat, key))]


def waiting_in(state: Reader, place: Zone) -> list[Threat]:
    """Those prepared on its map, who come into play when that is opened."""
    return state.all(Threat, place.map) if place.map else []


def traps_in(state: Reader, place: Zone) -> list[Stake]:
    return [stake for stake in state.all(Stake, place.scene) if stake.trap and stake.trap.place == place.id]


def things_in(state: Reader, place: Zone) -> list[Thing]:
    return [thing for thing in state.all(Thing, place.scene) if thing.place == place.id]


def tags_in(state: Reader, place: Zone) -> list[tuple[Stake, Tag]]:
    """The tags in a stake's way that lie here."""
    return [
        (stake, tag) for stake in state.all(Stake, place.scene) for tag in stake.tags if tag.place == place.id
    ]


def forget_place(draft: Draft, place: Zone) -> None:
    """Its traps and things go with it. Its threats and tags stay, in no place."""
    for trap in traps_in(draft, place):
        draft.system.forget(draft, trap)
        draft.delete(trap)
    for thing in things_in(draft, place):
        draft.delete(thing)
    for stake in {stake for stake, _ in tags_in(draft, place)}:
        draft.update(stake, tags=tuple(replace(t, place=0) if t.place == place.id else t for t in stake.tags))


def is_empty(state: Reader, place: Zone) -> bool:
    return not any(found(state, place) for found in (threats_in, waiting_in, traps_in, things_in))


def known_crew_places(state: Reader, scene: int) -> list[Zone]:
    return [place for place in crew_places(state, scene) if not place.hidden]


def places_on_show(state: Reader, scene: int) -> list[Zone]:
    """Where the crew is; but while some of them stand on an open map, its place alone."""
    places, opened = known_crew_places(state, scene), open_box(state, scene)
    return [opened] if opened and opened in places else places


def is_at_hand(state: Reader, threat: Threat) -> bool:
    """One that the crew has left behind in another place shows in its box alone."""
    place = box_of(state, threat.scene, threat.id)
    return place is None or place in known_crew_places(state, threat.scene)
