"""The players' view of the game: only what is copied here reaches the shared screen."""

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.state import Reader, State
from zidara_vtt.rules.zidara.dice import challenge_die, dice_of
from zidara_vtt.rules.zidara.odds.forecast import forecasts
from zidara_vtt.rules.zidara.odds.known import without_secrets
from zidara_vtt.rules.zidara.play.blows import blows
from zidara_vtt.rules.zidara.play.table import clocks, party_of, round_of
from zidara_vtt.rules.zidara.play.telegraphing import is_defended
from zidara_vtt.rules.zidara.projection import common
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Round
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Tag, Threat
from zidara_vtt.rules.zidara.sites.site import is_at_hand, known_crew_places, places_on_show, site_of
from zidara_vtt.rules.zidara.views import (
    SharedCharacter,
    SharedClock,
    SharedGround,
    SharedStake,
    SharedTable,
    SharedTag,
    SharedTelegraph,
    SharedThreat,
)
from zidara_vtt.views.canvas import Dressing
from zidara_vtt.views.projection import known_tags, known_zones


def player_view(state: Reader, scene: int) -> tuple[Dressing, SharedTable]:
    now, coming, party = round_of(state, scene), blows(state, scene, public=True), party_of(state)
    crew = tuple(character(now, who) for who in state.all(Character) if who.status != "absent")
    known = [clock for clock in clocks(state, scene) if not clock.hidden]
    site = site_of(state, scene)
    main = next((clock for clock in known if clock.kind in ("scene", "alarm")), None)
    telegraphs = tuple(
        SharedTelegraph(
            telegraph.id,
            telegraph.name,
            telegraph.dice,
            telegraph.against if is_defended(state, telegraph) else "nothing",
            common.route(state, telegraph, public=True),
            common.remark(state, telegraph, coming, public=True),
            telegraph.state == "open",
        )
        for telegraph in common.on_table(state, scene, public=True)
    )
    return common.dressing(state, scene, coming, public=True), SharedTable(
        heading=f"Round {now.number}"
        if now.in_rounds
        else listing([place.name for place in places_on_show(state, scene)]),
        waiting_for=_waiting_for(now, crew),
        scene_clock=_clock(main) if main else None,
        clocks=tuple(_clock(clock) for clock in known if clock is not main),
        telegraphs=telegraphs,
        stakes=tuple(_stake(stake) for stake in state.all(Stake, scene) if stake.listed and not stake.hidden),
        threats=tuple(
            _threat(threat)
            for threat in state.all(Threat, scene)
            if not threat.hidden and is_at_hand(state, threat)
        ),
        ground=_ground(state, scene),
        crew=crew,
        goal=party.goal,
        goal_die=party.goal_die,
        secret=site.secret if site.secret_known else "",
    )


def with_odds(state: State | Draft, scene: int, table: SharedTable) -> SharedTable:
    """The same, with each telegraph's chance of getting through."""
    if not any(telegraph.open for telegraph in table.telegraphs):
        return table
    known = without_secrets(state, scene)
    found = forecasts(known, scene, blows(known, scene, public=True))
    words = {key: odds.headline for key, each in found.items() if (odds := each.odds(public=False))}
    return replace(table, telegraphs=tuple(replace(t, odds=words.get(t.id, "")) for t in table.telegraphs))


def _ground(state: Reader, scene: int) -> tuple[SharedGround, ...]:
    zones = [(zone.id, zone.name, zone.tags) for zone in known_zones(state, scene)]
    listed = {key for key, _, _ in zones}
    zones += [(p.id, p.name, known_tags(p)) for p in known_crew_places(state, scene) if p.id not in listed]
    return tuple(
        SharedGround(key, name, tuple(tag.name for tag in tags)) for key, name, tags in zones if tags
    )


def _waiting_for(now: Round, crew: tuple[SharedCharacter, ...]) -> str:
    if now.phase != "act":
        return {"telegraph": "The GM telegraphs", "landing": "The telegraphs land"}.get(now.phase, "")
    ready = [who.name for who in crew if who.ready]
    return f"{listing(ready)} still to act" if ready else "Everyone has acted"


def character(now: Round, who: Character) -> SharedCharacter:
    return SharedCharacter(
        who.id,
        who.name,
        dice_of(who.armour),
        who.confidence,
        who.aura,
        who.resolve,
        who.most_resolve,
        who.hurt,
        who.bars,
        who.scars,
        who.catches,
        common.badges(who),
        *common.status(now, who),
        marks=tuple(dict.fromkeys(now.turn(who.id).marks)),
        announced=_announced(who),
    )


def _announced(who: Character | Threat) -> tuple[str, ...]:
    return tuple(condition.name for condition in who.conditions if condition.announced)


def _tags(tags: tuple[Tag, ...]) -> tuple[SharedTag, ...]:
    return tuple(
        SharedTag(tag.name, tag.kind, tag.stripped, tag.weak and tag.weak_known, tag.tough, tag.first)
        for tag in tags
        if not tag.hidden
    )


def _clock(clock: Clock) -> SharedClock:
    return SharedClock(
        clock.id, clock.name, clock.die, max(clock.start, clock.die), "" if clock.die else clock.sentence
    )


def _stake(stake: Stake) -> SharedStake:
    sentence = stake.sentence if stake.state == "lost" else ""
    clock = (
        SharedClock(stake.id, stake.name, stake.clock, stake.clock_start, sentence)
        if stake.clock_start
        else None
    )
    die = challenge_die(stake.challenge)
    return SharedStake(stake.id, stake.name, die, _tags(stake.tags), stake.stands, clock, stake.state)


def _threat(threat: Threat) -> SharedThreat:
    return SharedThreat(
        threat.id,
        threat.name,
        challenge_die(threat.challenge),
        _tags(threat.tags),
        common.badges(threat),
        threat.stands,
        threat.layered,
        threat.allegiance != "foe",
        threat.fallen,
        threat.asleep,
        _announced(threat),
    )
