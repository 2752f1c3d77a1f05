"""The log's words for a direct edit, and the names of what the table can settle."""

from collections.abc import Mapping
from typing import Any

from zidara_vtt.model.naming import counted, listing
from zidara_vtt.rules.limitless.records import STATS, Body, Status
from zidara_vtt.rules.limitless.views import PARTS, successes

STATUSES: dict[Status, str] = {
    "present": "In the fight",
    "distant": "Distant",
    "down": "Down",
    "absent": "Absent",
}
RULINGS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "equal_fails": ("A die equal to the Difficulty", {True: "Fails", False: "Succeeds"}),
    "armour": (
        "Armour",
        {"dice": "Joins the Defense dice", "separate": "Rolls apart", "flat": "Is a flat number"},
    ),
    "boundary": (
        "Exactly 10, 20 or 50 paces",
        {"nearer": "Is the nearer band", "farther": "Is the farther band"},
    ),
    "stagger_stops_attacks": ("The Staggered", {True: "Can't attack", False: "Can still attack"}),
    "foes_recover": ("Staggered foes recover", {"next_round": "Next round", "ask": "When the GM says"}),
    "foes_outnumbered": (
        "Outnumbered foes take",
        {False: "The usual damage", True: "+1 for each more enemy"},
    ),
}
_NUMBERS = {
    **{stat.lower(): f"{stat} {{}}" for stat in STATS},
    "name": "now called {}",
    "shield": "shield {}",
    "load": "Burden {} apart from Wounds",
    "intensity": "Intensity {}",
    "moved": "{:g} paces moved",
    "countdown": "the countdown is {} seconds",
    "paces_a_square": "a square is {:g} paces",
}
_STATES = {"staggered": "Staggered", "reeling": "reeling", "hidden": "hidden"}
_LISTS = {"other_stats": "Stats", "weapons": "weapons", "notes": "notes", "portrait": "portrait"}


def _lower(words: str) -> str:
    return words[0].lower() + words[1:]


def _edit(field: str, value: Any) -> str:
    if isinstance(value, Body):
        parts = ", ".join(f"{part} {value.at(part)}" for part in PARTS if value.at(part))
        what = "Wounds" if field == "wounds" else "armour"
        return f"{what} ({parts})" if parts else f"no {what}"
    if field in RULINGS:
        title, answers = RULINGS[field]
        return f"{_lower(title)} {_lower(answers[value])}"
    if field in _NUMBERS:
        return _NUMBERS[field].format(value)
    if field in _STATES:
        return "not " * (not value) + _STATES[field]
    if field == "status":
        return "Distant" if value == "distant" else _lower(STATUSES[value])
    if field == "successes":
        return successes(value)
    if field == "falls_at":
        return f"down at {counted(value, 'Wound')}" if value else "down when the GM says"
    if field == "most_wounds":
        return (
            f"a blow leaves {counted(value, 'Wound')} at most" if value else "a blow's Wounds have no limit"
        )
    return f"{_LISTS[field]} changed"


def edited(whose: str, fields: Mapping[str, Any]) -> str:
    """Like "Tam: Agility 12 and not Staggered"."""
    return f"{whose}: {listing([_edit(*each) for each in fields.items()]) or 'nothing changed'}."
