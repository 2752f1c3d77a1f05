"""The crew going from place to place, into traps, and in and out of the site."""

from collections import deque
from collections.abc import Sequence

from zidara_vtt.model.actions.boxes import put_in
from zidara_vtt.model.boxes import box_of, links_from
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.scene import Link, Scene, Zone
from zidara_vtt.rules.zidara.dice import SMALLEST, dice_name, smaller
from zidara_vtt.rules.zidara.play import consequences, timing, wins
from zidara_vtt.rules.zidara.play.position import apart
from zidara_vtt.rules.zidara.play.table import crew, current
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.rules.zidara.sites import site as parts


def raise_alarm(draft: Draft) -> None:
    if alarm := parts.alarm_of(draft, draft.scene):
        timing.tick(draft, alarm)


def wake_sleepers(draft: Draft, fighter: Character) -> None:
    """A fight wakes whatever sleeps in the same place."""
    for threat in draft.all(Threat, draft.scene):
        place = box_of(draft, draft.scene, threat.id)
        if threat.asleep and not threat.fallen and not apart(draft, draft.scene, fighter.id, place):
            draft.update(threat, asleep=False)
            draft.tell(f"{threat.name} wakes.", "bad", secret=threat.hidden)


def catch_up(draft: Draft, who: Character) -> None:
    """A latecomer to a site is with a friend: on the open map, or else where most of them are."""
    places = [box_of(draft, draft.scene, friend.id) for friend in crew(draft) if friend.id != who.id]
    held = [place for place in places if place]
    if held and box_of(draft, draft.scene, who.id) not in held:
        put_in(draft, who, max(held, key=lambda place: (place.map == draft.map, held.count(place))))


def go(draft: Draft, party: Sequence[Character], to: Zone) -> Steps[None]:
    """Those who start together go together, by the fewest known lines through places that they know."""
    groups: dict[Zone | None, list[Character]] = {}
    for who in party:
        groups.setdefault(box_of(draft, draft.scene, who.id), []).append(who)
    for start, group in groups.items():
        if start is None:
            way_in = parts.entrance(draft, draft.scene)
            draft.require(
                to == way_in or not to.hidden, f"The way in is {way_in.name if way_in else to.name}."
            )
            yield from _arrive(draft, group, to)
        elif start.id != to.id:
            here = start
            for link, place in _way(draft, start, to):
                yield from _leave(draft, group, here, link)
                yield from _arrive(draft, group, here := place)


def _way(draft: Draft, start: Zone, to: Zone) -> list[tuple[Link | None, Zone]]:
    ways: dict[int, list[tuple[Link | None, Zone]]] = {start.id: []}
    queue = deque([start.id])
    while queue:
        here = queue.popleft()
        for link, key in links_from(draft, draft.scene, here):
            if key not in ways and not link.hidden and not (link.one_way and link.a != here):
                ways[key] = [*ways[here], (link, place := draft.get(Zone, key))]
                queue += [] if place.hidden else [key]
    if to.id in ways:
        return ways[to.id]
    direct = next((link for link, key in links_from(draft, draft.scene, start.id) if key == to.id), None)
    if direct is None:
        draft.require(False, f"No way that the crew knows leads from {start.name} to {to.name}.")
    elif direct.hidden:
        draft.require(False, f"The crew hasn't found the way from {start.name} to {to.name}.")
        draft.update(direct, hidden=False)
    else:
        draft.require(False, f"The way between {start.name} and {to.name} only leads the other way.")
    return [(direct, to)]


def _names(draft: Draft, group: Sequence[Character]) -> tuple[str, str]:
    """Who they are, and the ending that a verb then takes."""
    if len(group) == len(crew(draft)) > 1:
        return "The crew", "s"
    return listing([who.name for who in group]), "s" if len(group) == 1 else ""


def _leave(draft: Draft, group: Sequence[Character], place: Zone, link: Link | None) -> Steps[None]:
    names, s = _names(draft, group)
    for trap in parts.traps_in(draft, place):
        if trap.state == "open" and not trap.hidden:
            draft.tell(f"{names} step{s} over {trap.name}.")
    yield from _risk_traps(draft, group, place)
    if link is None or not link.cost:
        return
    draft.tell(f"The way on has a cost: {link.cost}")
    options = [("paid", "They put up with it"), ("time", "It wastes time"), ("noise", "It makes noise")]
    options += [(who.name, f"It costs {who.name}") for who in group]
    price = yield from draft.choose("way", f"The way on has a cost: {link.cost}", options)
    if price in ("time", "noise"):
        raise_alarm(draft)
    for who in (who for who in group if who.name == price):
        yield from consequences.suffer_for_miss(draft, who, f"What does the way cost {who.name}?")


def _arrive(draft: Draft, group: Sequence[Character], place: Zone) -> Steps[None]:
    first_time = not draft.fresh(place).reached
    place = draft.update(place, hidden=False, reached=True)
    for who in group:
        put_in(draft, who, place)
    names, s = _names(draft, group)
    draft.tell(f"{names} come{s} to {place.name}. {place.sentence * first_time}".strip(), "turn")
    if first_time:
        for threat in (threat for threat in parts.threats_in(draft, place) if threat.hidden):
            if (yield from draft.confirm("see", f"Do they see {threat.name}?")):
                draft.update(threat, hidden=False)
                draft.tell(f"{threat.name} is here{', asleep' * threat.asleep}.", "bad")
        for stake, tag in parts.tags_in(draft, place):
            if tag.hidden and (yield from draft.confirm("see", f"Do they see {tag.name}?")):
                wins.reveal(draft, stake, tag)
    yield from _risk_traps(draft, group, place)


def _risk_traps(draft: Draft, group: Sequence[Character], place: Zone) -> Steps[None]:
    for trap in (trap for trap in parts.traps_in(draft, place) if trap.hidden and trap.state == "open"):
        options = [*((who.name, who.name) for who in group), ("nobody", "Nobody, yet")]
        name = yield from draft.choose("trap", f"Who walks into {trap.name}?", options)
        for who in (who for who in group if who.name == name):
            spring(draft, trap, who)


def spring(draft: Draft, stake: Stake, who: Character) -> None:
    """It telegraphs there and then, or starts to run as an event. Either way it is loud."""
    if (trap := stake.trap) is None:
        return
    draft.update(stake, hidden=False, state="lost")
    draft.tell(f"{who.name} sets off {stake.name}.", "bad")
    if trap.runs:
        draft.add(Clock, name=trap.intent, die=trap.runs, start=trap.runs, sentence=stake.sentence)
        draft.tell(f"{trap.intent}: an event, d{trap.runs}.", "bad")
    else:
        fields = {"dice": trap.dice, "against": trap.against, "effect": trap.effect}
        draft.add(Telegraph, name=trap.intent, round=current(draft).number, targets=(who.id,), **fields)
        draft.tell(f"{trap.intent}, {dice_name(trap.dice)} at {who.name}.", "bad")
    raise_alarm(draft)


def enter_site(draft: Draft) -> None:
    """Each return finds the alarm a size smaller at the start than it was the time before."""
    site = parts.set_site(draft, visits=parts.site_of(draft, draft.scene).visits + 1)
    alarm = parts.alarm_of(draft, draft.scene)
    if alarm and site.visits > 1:
        die = max(smaller(alarm.start), SMALLEST)
        draft.update(alarm, die=die, start=die)
        draft.tell(
            f"The place knows that somebody has been in: {alarm.name} starts at d{die}.", secret=alarm.hidden
        )


def leave_site(draft: Draft) -> None:
    site, alarm = parts.site_of(draft, draft.scene), parts.alarm_of(draft, draft.scene)
    if site.way_out:
        draft.tell(f"The way out: {site.way_out}")
    if site.waiting and alarm and not alarm.die:
        draft.tell(f"Waiting there: {site.waiting}", "bad")
    for who in draft.all(Character):
        put_in(draft, who, None)
    draft.update(draft.get(Scene, draft.scene), opened=0)
