"""Whose turn it is. Hidden characters stand outside the order, or waiting for them would give them away."""

from typing import Literal

from zidara_vtt.model.boxes import box_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.play.table import (
    characters,
    conflict_of,
    set_conflict,
    set_standing,
    settings_of,
    standing_of,
)
from zidara_vtt.rules.dune.records import Character, Standing
from zidara_vtt.rules.dune.terms import USUAL_COST, Side, other

Turn = Literal["free", "own", "again", "extra"]
WHOSE: dict[Side, str] = {"players": "the players'", "opposition": "the opposition's"}


def watches(state: Reader, scene: int, who: Character) -> bool:
    """A duel is between those in its zones, and doesn't wait for the rest of the party."""
    if conflict_of(state, scene).kind != "duel" or who.hidden or box_of(state, scene, who.id):
        return False
    return any(box_of(state, scene, each.id) for each in characters(state, scene) if not each.hidden)


def waiting(state: Reader, scene: int, side: Side) -> list[Character]:
    """Those of a side who have yet to act in this round."""
    standings = ((who, standing_of(state, scene, who)) for who in characters(state, scene))
    return [
        who
        for who, standing in standings
        if who.side == side and who.present and not (who.hidden or standing.acted or standing.defeated)
        if not watches(state, scene, who)
    ]


def side_up(state: Reader, scene: int) -> Side:
    """A side with nobody left to act is passed over."""
    now = conflict_of(state, scene)
    idle = not now.again and not waiting(state, scene, now.up) and waiting(state, scene, other(now.up))
    return other(now.up) if idle else now.up


def turn_for(state: Reader, scene: int, who: Character) -> Turn | None:
    """The turn that they would be taking if they acted now."""
    now, standing = conflict_of(state, scene), standing_of(state, scene, who)
    if not now.round:
        return "free"
    if watches(state, scene, who):
        return "extra" if standing.extra else None
    if not standing.acted and (who.hidden or who.side == side_up(state, scene)):
        return "own"
    return "extra" if standing.extra else "again" if now.again == who.id else None


def begin_turn(draft: Draft, who: Character, *, free: bool = False) -> Turn:
    standing = standing_of(draft, draft.scene, who)
    draft.require(who.present, f"{who.name} is not in play.")
    draft.require(not standing.defeated, f"{who.name} is defeated, and can take no part in the scene.")
    turn = "free" if free else turn_for(draft, draft.scene, who)
    if turn is None and watches(draft, draft.scene, who):
        draft.require(False, f"{who.name} is in none of the duel's zones, and only watches.")
    elif turn is None:
        draft.require(not standing.acted, f"{who.name} has already had a turn this round.")
        draft.require(standing.acted, f"It is {WHOSE[other(who.side)]} turn.")
    return turn or "own"


def end_turn(draft: Draft, who: Character, turn: Turn, *, failed: bool = False, subtle: bool = False) -> None:
    scene = draft.scene
    if turn == "extra":
        set_standing(draft, who, extra=standing_of(draft, scene, who).extra - 1)
    elif turn != "free":
        set_standing(draft, who, acted=True)
    if turn != "free" and not who.hidden:
        kept = who.side if conflict_of(draft, scene).kept == who.side else None
        set_conflict(draft, up=other(who.side), last=who.id, failed=failed, subtle=subtle, kept=kept, again=0)
    # Even an action that takes no turn can defeat the last one yet to act.
    now = conflict_of(draft, scene)
    begun = any(standing_of(draft, scene, each).acted for each in characters(draft, scene) if not each.hidden)
    left = now.again or waiting(draft, scene, "players") or waiting(draft, scene, "opposition")
    if now.round and begun and not left:
        next_round(draft)


def next_round(draft: Draft) -> None:
    for standing in draft.all(Standing, draft.scene):
        draft.update(standing, acted=False)
    now = set_conflict(draft, round=conflict_of(draft, draft.scene).round + 1, again=0)
    draft.tell(f"Round {now.round}: it is {WHOSE[side_up(draft, draft.scene)]} turn.", "turn")


def keeping_cost(state: Reader, scene: int) -> int:
    return 0 if conflict_of(state, scene).subtle else USUAL_COST


def why_not_keep(state: Reader, scene: int, who: Character) -> str:
    """What stops the character who took the last turn from Keeping the Initiative, if anything."""
    now = conflict_of(state, scene)
    if now.failed:
        return f"{who.name} failed, and may not Keep the Initiative."
    if now.kept == who.side:
        return "The Initiative can't be kept twice before an enemy has acted."
    if not settings_of(state).same_character_again and not waiting(state, scene, who.side):
        return f"{who.name} has no ally left to act this round."
    return ""
