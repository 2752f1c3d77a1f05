"""The game's part of `info --json`. The players' version comes from their view alone."""

from collections.abc import Iterable
from typing import Any

from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.dice import dice_name, dice_of, steps_of
from zidara_vtt.rules.zidara.play.table import round_of
from zidara_vtt.rules.zidara.projection import gm, shared
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Tag, Threat
from zidara_vtt.rules.zidara.views import SharedClock, SharedStake, SharedTag, SharedThreat

Json = dict[str, Any]


def _die(sides: int) -> str | None:
    return f"d{sides}" if sides else None


def _conditions(carried: Iterable[Any]) -> list[Json]:
    return [{"name": condition.name, "die": _die(condition.die)} for condition in carried]


def _clock(clock: Clock | SharedClock) -> Json:
    secrets = {"kind": clock.kind, "hidden": clock.hidden} if isinstance(clock, Clock) else {}
    return {"name": clock.name, "die": _die(clock.die), "sentence": clock.sentence, **secrets}


def _tag(state: Reader, tag: Tag | SharedTag) -> Json:
    known = {key: getattr(tag, key) for key in ("name", "kind", "stripped", "weak", "tough", "first")}
    if isinstance(tag, SharedTag):
        return known
    place = state.find(Zone, tag.place)
    return known | {"hidden": tag.hidden, "weak_known": tag.weak_known, "place": place and place.name}


def _opponent(state: Reader, target: Threat | Stake | SharedThreat | SharedStake) -> Json:
    tags = [_tag(state, tag) for tag in target.tags]
    known = {"name": target.name, "stands": target.stands or None, "tags": tags}
    if isinstance(target, Threat | Stake):
        return known | {"challenge": target.challenge, "hidden": target.hidden}
    return known | {"challenge": steps_of([target.die])}


def _stake(state: Reader, stake: Stake | SharedStake) -> Json:
    clock = stake.clock if isinstance(stake, Stake) else stake.clock.die if stake.clock else 0
    return _opponent(state, stake) | {"state": stake.state, "clock": _die(clock)}


def _threat(state: Reader, threat: Threat | SharedThreat) -> Json:
    return _opponent(state, threat) | {"fallen": threat.fallen, "conditions": _conditions(threat.conditions)}


def scene(state: Reader, scene: int, *, public: bool) -> Json:
    now = round_of(state, scene)
    common = {"round": now.number if now.in_rounds else None, "phase": now.phase}
    if public:
        seen = shared.player_view(state, scene)[1]
        return common | {
            "clocks": [_clock(clock) for clock in (seen.scene_clock, *seen.clocks) if clock],
            "stakes": [_stake(state, stake) for stake in seen.stakes],
            "threats": [_threat(state, threat) for threat in seen.threats],
            "telegraphs": [_telegraph(t.intent, t.dice, t.route) for t in seen.telegraphs if t.open],
        }
    table = gm.gm_view(state, scene)[1]
    return common | {
        "clocks": list(map(_clock, table.clocks)),
        "stakes": [_stake(state, stake) for stake in table.stakes],
        "threats": [_threat(state, view.threat) for view in table.threats],
        "telegraphs": [
            _telegraph(view.telegraph.name, view.telegraph.dice, view.route)
            | {"draft": view.telegraph.state == "draft"}
            for view in table.telegraphs
            if view.telegraph.state in ("open", "draft")
        ],
        "budget": {"spent": table.spent, "advised": table.budget},
    }


def _telegraph(intent: str, dice: tuple[int, ...], route: str) -> Json:
    return {"intent": intent, "dice": list(map(_die, dice)), "route": route}


def characters(state: Reader, *, public: bool) -> list[Json]:
    """A sheet belongs to its player, so both audiences get the same."""
    return [
        {
            "name": who.name,
            "sheet": {
                "aura": who.aura,
                "resolve": who.resolve,
                "armour": dice_name(dice_of(who.armour)),
                "confidence": _die(who.confidence),
                "hurt": who.hurt,
            },
            "status": who.status,
            "catches": list(who.catches),
            "scars": who.scars,
            "conditions": _conditions(who.conditions),
        }
        for who in state.all(Character)
        if not (public and who.status == "absent")
    ]
