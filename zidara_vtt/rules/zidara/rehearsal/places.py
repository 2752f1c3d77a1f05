"""How the crew gets about a site in a run."""

from collections import deque

from zidara_vtt.model.boxes import box_of, boxes, links_from
from zidara_vtt.rules.zidara.play.table import crew, is_foe
from zidara_vtt.rules.zidara.play.wins import shields
from zidara_vtt.rules.zidara.records.threats import Stake, Tag, Threat, standing
from zidara_vtt.rules.zidara.rehearsal.floor import Floor
from zidara_vtt.rules.zidara.sites.actions import Go
from zidara_vtt.rules.zidara.sites.site import crew_places, entrance, threats_in

ANYWHERE = 0


def next_tags(stake: Stake) -> list[Tag]:
    """What shields its other tags has to go first."""
    return shields(stake, piercing=False) or standing(stake.tags)


def places_of(floor: Floor, target: Stake | Threat) -> set[int]:
    """Where one can go at it."""
    if isinstance(target, Threat):
        place = box_of(floor, floor.scene, target.id)
        return {place.id if place else ANYWHERE}
    return {tag.place for tag in next_tags(target)} or {ANYWHERE}


def travel(floor: Floor, aims: list[Stake] | list[Threat]) -> None:
    """Together, to the nearest place with something to go at. A waking foe holds them up for the round."""
    if not boxes(floor, floor.scene):
        return
    here = next(iter(crew_places(floor, floor.scene)), None) or entrance(floor, floor.scene)
    if here is None:
        return
    # Overruled, since a way that is hidden is taken as found.
    if any(who.id not in here.holds for who in crew(floor)):
        floor.play(Go(to=here.id, overrule=True))
    wanted = {place for aim in aims for place in places_of(floor, aim)}
    for step in [] if ANYWHERE in wanted else _way(floor, here.id, wanted):
        floor.play(Go(to=step, overrule=True))
        met = (threat for place in crew_places(floor, floor.scene) for threat in threats_in(floor, place))
        if any(is_foe(threat) and not (threat.fallen or threat.asleep) for threat in met):
            return


def _way(floor: Floor, start: int, wanted: set[int]) -> list[int]:
    ways: dict[int, list[int]] = {start: []}
    queue = deque([start])
    while queue:
        if (here := queue.popleft()) in wanted:
            return ways[here]
        for link, place in links_from(floor, floor.scene, here):
            if place not in ways and not (link.one_way and link.a != here):
                ways[place] = [*ways[here], place]
                queue.append(place)
    return sorted(wanted)[:1]
