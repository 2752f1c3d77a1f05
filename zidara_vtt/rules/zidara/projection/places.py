"""What is in each place of a site, for the map and for the GM's dock."""

from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.scene import Link, Scene, Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.dice import challenge_die
from zidara_vtt.rules.zidara.gm_views import PlaceView, SiteView
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.sites import site as parts
from zidara_vtt.views.canvas import Content

_ICONS = {"remains": "skull", "clue": "search", "prize": "gem", "choice": "signpost", "sign": "footprints"}
_TRAP_STATES = {"open": "", "won": ", disarmed", "lost": ", sprung"}


def contents(state: Reader, scene: int, *, public: bool) -> dict[int, tuple[Content, ...]]:
    return {
        place.id: tuple(thing for thing in _in_place(state, place) if not (public and thing.hidden))
        for place in boxes(state, scene)
        if not (public and place.hidden)
    }


def _in_place(state: Reader, place: Zone) -> list[Content]:
    found = [
        Content(
            threat.id,
            threat.name + ", asleep" * (threat.asleep and not threat.fallen),
            "moon" if threat.asleep else "swords",
            challenge_die(threat.challenge),
            "foe" if threat.allegiance == "foe" else "crew",
            threat.fallen,
            threat.hidden,
        )
        for threat in sorted(parts.threats_in(state, place), key=lambda threat: threat.id)
    ]
    for stake in parts.traps_in(state, place):
        text, die = stake.name + _TRAP_STATES[stake.state], max(stake.trap.dice) if stake.trap else 0
        found.append(
            Content(stake.id, text, "triangle-alert", die, "foe", stake.state != "open", stake.hidden)
        )
    for stake, tag in parts.tags_in(state, place):
        found.append(
            Content(stake.id, tag.name, "lock", done=tag.stripped, hidden=tag.hidden or stake.hidden)
        )
    return found + [
        Content(t.id, t.name, _ICONS[t.kind], hidden=t.hidden) for t in parts.things_in(state, place)
    ]


def site_view(state: Reader, scene: int) -> SiteView | None:
    if not parts.is_site(state, scene):
        return None
    way_in, opened = parts.entrance(state, scene), state.get(Scene, scene).opened
    places = tuple(
        PlaceView(
            place.id,
            place,
            tuple(parts.threats_in(state, place)),
            tuple(parts.traps_in(state, place)),
            tuple(parts.things_in(state, place)),
            tuple(parts.tags_in(state, place)),
            tuple(who for key in sorted(place.holds) if (who := state.find(Character, key))),
            place == way_in,
            bool(opened) and place.map == opened,
            tuple(parts.waiting_in(state, place)),
        )
        for place in boxes(state, scene)
    )
    return SiteView(
        parts.site_of(state, scene), parts.alarm_of(state, scene), places, tuple(state.all(Link, scene))
    )
