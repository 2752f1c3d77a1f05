"""The GM's edits, told in sentences."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.sheets import quoted
from zidara_vtt.rules.dune.terms import DRIVES, SKILLS

# What is said of a thing when each of its fields comes to each value.
_BECOMES: dict[str, Mapping[object, str]] = {
    "present": {True: "is in play", False: "is out of play"},
    "hidden": {True: "is hidden from the players", False: "is no longer hidden"},
    "side": {"players": "joins the players' side", "opposition": "joins the opposition"},
    "role": {
        "player": "is now a player character",
        "supporting": "is now a supporting character",
        "npc": "is now a non-player character",
    },
    "rank": {rank: f"is now a {rank} character" for rank in ("minor", "notable", "major")},
    "acted": {True: "has acted this round", False: "has yet to act this round"},
    "resisted": {True: "has Resisted Defeat in this scene", False: "may still Resist Defeat"},
    "defeated": {True: "is defeated", False: "is no longer defeated"},
    "stabilised": {True: "is stabilised", False: "is no longer stabilised"},
    "tangible": {True: "is tangible", False: "is intangible"},
    "defensive": {True: "is defensive", False: "is no longer defensive"},
    "movable": {True: "can be moved", False: "can't be moved"},
    "temporary": {True: "ends with the scene", False: "outlasts the scene"},
    "in_hand": {True: "is in hand", False: "is put away"},
    "parries": {True: "parries", False: "no longer parries"},
    "ranged": {True: "is ranged", False: "is no longer ranged"},
    "vehicle": {True: "is a vehicle", False: "is no longer a vehicle"},
    "military": {True: "is a military asset", False: "is no longer a military asset"},
    "kind": {
        "trait": "is now a trait",
        "complication": "is now a complication",
        "obstacle": "is now an obstacle",
    },
}
_NUMBERS = (*SKILLS, *DRIVES, "determination", "quality", "difficulty")
_LISTS = {"focuses": "focus", "traits": "trait", "talents": "talent"}
SETTINGS: dict[str, Mapping[object, str]] = {
    "momentum_fades": {
        True: "Momentum loses 1 when a scene ends",
        False: "Momentum is kept when a scene ends",
    },
    "meeting_wins": {True: "meeting the Difficulty wins a contest", False: "a contest must be won outright"},
    "same_character_again": {
        True: "whoever Keeps the Initiative may act again",
        False: "Keeping the Initiative lets only an ally act",
    },
    "failed_move_goes": {True: "a failed move still goes one zone", False: "a failed move goes nowhere"},
    "resisting_clears_track": {
        True: "Resisting Defeat clears the track",
        False: "Resisting Defeat leaves the track one short",
    },
    "reach": {
        "same": "an attack reaches only its own zone",
        "linked": "an attack reaches a linked zone",
        "any": "an attack reaches any zone",
    },
}


def differences(old: Struct, new: Struct) -> Iterator[str]:
    """Each follows the thing's name, like "is in hand". Fields that only the program keeps are left out."""
    for field in new.__struct_fields__:
        was, now = getattr(old, field), getattr(new, field)
        if was == now:
            continue
        if field == "statements":
            yield from (_statement(d, getattr(now, d)) for d in DRIVES if getattr(was, d) != getattr(now, d))
        elif isinstance(now, Struct):
            yield from differences(was, now)
        elif field in _BECOMES:
            yield _BECOMES[field][now]
        elif field in _NUMBERS:
            yield f"goes from {field.title()} {was} to {now}"
        elif field in _LISTS:
            yield from (f"loses the {_LISTS[field]} {name}" for name in was if name not in now)
            yield from (f"gains the {_LISTS[field]} {name}" for name in now if name not in was)
        elif field == "name":
            yield f"is now called {now}"
        elif field == "extra":
            yield f"holds {counted(now, 'extra action')}"
        elif field == "lasting":
            yield f"will be left with {quoted(now)}" if now.strip() else "will suffer no lasting effect"
        elif field == "notes":
            yield "has new notes" if now else "has no notes"
        elif field == "portrait":
            yield "has a new portrait" if now else "has no portrait"


def _statement(drive: str, words: str) -> str:
    title = drive.title()
    return f"has the {title} statement {quoted(words)}" if words.strip() else f"has no {title} statement"


def put_words(zone: Zone | None, *, carried: bool = False) -> str:
    return f"is put in {zone.name}" if zone else "is carried" if carried else "is taken out of the zones"


def note_edit(draft: Draft, name: str, *said: str, revealed: str = "") -> None:
    """`revealed` is what the players now know the thing as, if this edit shows it to them."""
    rest = [words for words in said if not (revealed and words == _BECOMES["hidden"][False])]
    if rest or not revealed:
        draft.note(f"{name} {listing(rest) or 'is unchanged'}.")
    if revealed:
        draft.tell(f"{revealed} is revealed.")
