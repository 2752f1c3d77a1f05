"""A Near move comes with an action, and a Far move takes the turn."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.scene import Token
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.limitless.play.distance import (
    BANDS,
    LIMITS,
    band_at,
    band_between,
    is_close,
    limit,
    set_gap,
    tokens_of,
)
from zidara_vtt.rules.limitless.play.table import called, current, rules_of, set_turn, unseen
from zidara_vtt.rules.limitless.play.ways import way_into, way_to_melee
from zidara_vtt.rules.limitless.records import Fight, Fighter, Plan
from zidara_vtt.rules.limitless.views import BandName


def in_paces(paces: float) -> str:
    return f"{round(paces, 1):g} pace{'s' * (round(paces, 1) != 1)}"


def at_most(state: Reader, paces: float) -> str:
    """The end of a move, which is out of reach where a boundary belongs to the farther band."""
    return "under " * (paces > 0 and rules_of(state).boundary == "farther") + in_paces(paces)


def rooted(fight: Fight, who: Fighter) -> str:
    """Why they can't move at all, if so."""
    turn = fight.turn(who.id)
    if who.staggered:
        return f"{who.name} is Staggered, and can't move."
    if turn.reeling:
        return f"{who.name} has only just recovered, and can't move or attack this round."
    return f"{who.name} hesitated, and gets no action this round." if turn.hesitated else ""


def paces_left(state: Reader, fight: Fight, who: Fighter) -> float:
    """Of a Near move, or of a Far one for whoever has given the turn to it."""
    turn = fight.turn(who.id)
    band: BandName = "far" if turn.plan and turn.plan.kind == "move" else "near"
    return 0 if rooted(fight, who) else max(limit(state, band) - turn.moved, 0)


def charge(draft: Draft, who: Fighter, paces: float) -> None:
    """Count a move against the round. One that goes Far becomes the turn of whoever has no other plan."""
    fight = current(draft)
    if fight.phase == "idle" or not paces:
        return
    draft.require(not rooted(fight, who), rooted(fight, who))
    turn = set_turn(draft, who, moved=fight.turn(who.id).moved + paces)
    band, gone = band_at(draft, turn.moved), in_paces(turn.moved)
    near, far = at_most(draft, LIMITS["near"]), at_most(draft, LIMITS["far"])
    draft.require(band != "distant", f"That makes {gone}, and a whole turn only goes Far: {far}.")
    if band in ("close", "near") or (turn.plan and turn.plan.kind == "move"):
        return
    draft.require(
        turn.plan is None,
        f"That makes {gone}, which is Far and takes the whole turn. With an action {who.name} moves Near: "
        f"{near}.",
    )
    if turn.plan is None:
        set_turn(draft, who, plan=Plan(kind="move"))
        draft.tell(f"{who.name} moves Far ({gone}), which takes the turn.", secret=unseen(draft, who))


def _way(draft: Draft, who: Fighter, other: Fighter, band: BandName) -> tuple[Token, float] | None:
    """On the map. If a Near move can't get Close, it is the straightest way, however long."""
    left = limit(draft, "near") - current(draft).turn(who.id).moved
    if band == "close" and (way := way_to_melee(draft, who, other, left)):
        return way
    pair = tokens_of(draft, draft.scene, who, other)
    return way_into(draft, *pair, band) if pair else None


def paces_to(draft: Draft, who: Fighter, other: Fighter, band: BandName) -> float | None:
    """The move that would put them in that band of the other, or None if there is no way.

    Without a map it is as long as the farther of the two bands.
    """
    now = band_between(draft, draft.scene, who, other)
    if tokens_of(draft, draft.scene, who, other):
        if band == "close" and is_close(draft, draft.scene, who, other):
            return 0
        way = _way(draft, who, other, band)
        return way[1] if way else None
    if now is None or now == band:
        return 0
    farther = max(now, band, key=BANDS.index)
    if farther == "distant":
        return limit(draft, "far") if "far" in (now, band) else None
    return limit(draft, farther)


def go(draft: Draft, who: Fighter, other: Fighter, band: BandName) -> None:
    """Bring them into that band of the other, whatever it costs."""
    pair = tokens_of(draft, draft.scene, who, other)
    if pair is None:
        set_gap(draft, who, other, band)
    elif way := _way(draft, who, other, band):
        draft.update(pair[0], at=way[0].at)


def close_in(draft: Draft, who: Fighter, other: Fighter, plan: Plan) -> bool:
    """The move that comes with a melee attack. False if the target has since gone too far."""
    fight, secret = current(draft), unseen(draft, who)
    paces, moved = paces_to(draft, who, other, "close"), fight.turn(who.id).moved
    if paces != 0 and "reach" not in plan.waived:
        if rooted(fight, who):
            return True
        if paces is None or moved + paces > limit(draft, "near"):
            draft.tell(
                f"{who.name} can't get Close to {called(draft, other)} with a Near move.", secret=secret
            )
            return False
    if not is_close(draft, draft.scene, who, other):
        go(draft, who, other, "close")
    if paces:
        set_turn(draft, who, moved=moved + paces)
        how_far = f" ({in_paces(paces)})" if tokens_of(draft, draft.scene, who, other) else ""
        draft.tell(f"{who.name} closes on {called(draft, other)}{how_far}.", secret=secret)
    return True
