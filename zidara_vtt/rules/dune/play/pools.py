"""Momentum and Threat. Whatever the players do with Momentum, their opponents do with Threat."""

from typing import Any

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.records import Character, Pools
from zidara_vtt.rules.dune.terms import MOST_MOMENTUM, THREAT_A_PLAYER, Pay, Side


def pools_of(state: Reader) -> Pools:
    return next(iter(state.all(Pools)), Pools(id=0))


def set_pools(draft: Draft, **fields: Any) -> Pools:
    now = pools_of(draft)
    return draft.update(now, **fields) if now.id else draft.add(Pools, scene=CAMPAIGN_WIDE, **fields)


def starting_threat(state: Reader) -> int:
    return THREAT_A_PLAYER * sum(who.role == "player" and who.present for who in state.all(Character))


def threat_of(state: Reader) -> int:
    threat = pools_of(state).threat
    return starting_threat(state) if threat is None else threat


def coin(side: Side) -> str:
    return "Momentum" if side == "players" else "Threat"


def funds(state: Reader, side: Side) -> int:
    pools = pools_of(state)
    return pools.momentum + pools.spare if side == "players" else threat_of(state)


def drop_spare(draft: Draft) -> None:
    if pools_of(draft).spare:
        set_pools(draft, spare=0)


def gain(draft: Draft, side: Side, points: int) -> str:
    """Returns it in words, like "2 Momentum (now 5)"."""
    if side == "opposition":
        return f"{points} Threat (now {set_pools(draft, threat=threat_of(draft) + points).threat})"
    pools = pools_of(draft)
    saved = max(min(points, MOST_MOMENTUM - pools.momentum), 0)
    pools = set_pools(draft, momentum=pools.momentum + saved, spare=pools.spare + points - saved)
    over = f", and {pools.spare} over to spend at once" if pools.spare else ""
    return f"{points} Momentum (now {pools.momentum}{over})"


def spend(draft: Draft, side: Side, cost: int, what: str, pay: Pay = "momentum") -> str:
    """Returns it in words, like "spends 2 Momentum (3 left)". `what` starts a sentence."""
    has = funds(draft, side)
    added = 0 if side == "opposition" else {"momentum": 0, "threat": cost, "both": max(cost - has, 0)}[pay]
    cost -= added
    draft.require(
        cost <= has, f"{what} costs {cost} {coin(side)}, and there is {f'only {has}' if has else 'none'}."
    )
    cost, words = min(cost, has), []
    if cost and side == "opposition":
        set_pools(draft, threat=has - cost)
    elif cost:
        spare = max(pools_of(draft).spare - cost, 0)
        set_pools(draft, spare=spare, momentum=has - cost - spare)
    if cost:
        words.append(f"spends {cost} {coin(side)} ({has - cost} left)")
    if added:
        words.append(f"adds {gain(draft, 'opposition', added)}")
    return " and ".join(words) or "pays nothing"
