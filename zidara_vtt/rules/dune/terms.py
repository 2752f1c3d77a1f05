"""The game's words and numbers. Nothing here knows of a campaign, so any screen may use it."""

from typing import Literal, get_args

Skill = Literal["battle", "communicate", "discipline", "move", "understand"]
Drive = Literal["duty", "faith", "justice", "power", "truth"]
Side = Literal["players", "opposition"]
Role = Literal["player", "supporting", "npc"]
Rank = Literal["minor", "notable", "major"]
Kind = Literal["duel", "skirmish", "warfare", "espionage", "intrigue"]
TraitKind = Literal["trait", "complication", "obstacle"]
Pay = Literal["momentum", "threat", "both"]

SKILLS: tuple[Skill, ...] = get_args(Skill)
DRIVES: tuple[Drive, ...] = get_args(Drive)
KINDS: tuple[Kind, ...] = get_args(Kind)

# A choice of amounts runs from 0 to one digit, so that each is its own key.
MOST_OFFERED = 9
D20 = 20
FREE_DICE = 2
MOST_DICE = 5
MOST_MOMENTUM = 6
MOST_DETERMINATION = 3
THREAT_A_PLAYER = 2
USUAL_DIFFICULTY = 2
# What a passed test scores towards an extended task, before Quality.
POINTS = 2
RECOVERY = 4
# Keeping the Initiative, more movement, Quality, a lasting defeat, keeping an asset, buying off.
USUAL_COST = 2


def other(side: Side) -> Side:
    return "opposition" if side == "players" else "players"


def cost_of(dice: int) -> int:
    """The third die costs 1, the fourth 2 more and the fifth 3 more."""
    return sum(range(1, dice - FREE_DICE + 1))


def successes(face: int, target: int, critical: int) -> int:
    """`critical` is 1, or the skill where a focus applies."""
    return 2 if face <= max(critical, 1) else int(face <= target)


def a_conflict(kind: Kind) -> str:
    """Like "a duel", or "warfare"."""
    return "a " * (kind in ("duel", "skirmish")) + kind


def complicating(spread: int) -> str:
    """The faces in a complication range, like "18 to 20"."""
    return f"{D20 + 1 - spread} to {D20}" if spread > 1 else str(D20)
