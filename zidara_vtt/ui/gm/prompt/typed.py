"""Faces as they are typed: how they are read, and how they are kept until the roll is answered."""

import re
from contextlib import suppress

import msgspec

from zidara_vtt.errors import UserError
from zidara_vtt.model.prompts import Prompt, Roll
from zidara_vtt.ui.session import Session

Entries = dict[str, str]
"""What has been typed, oldest first, under keys that the form chooses."""

_SETTING = "typed_faces"
_NOUGHTS = {(10, "0"): 10, (100, "00"): 100}
"""How real dice print their top face."""


class _Kept(msgspec.Struct, frozen=True):
    roll: str
    entries: Entries


def number_on(sides: int, word: str) -> int | None:
    """The number that a word stands for, whether or not the die has it."""
    return _NOUGHTS.get((sides, word), int(word)) if re.fullmatch(r"-?\d{1,6}", word) else None


def face_on(sides: int, word: str) -> int | None:
    number = number_on(sides, word)
    return number if number is not None and 1 <= number <= sides else None


def keep(session: Session, prompt: Prompt | None, entries: Entries) -> None:
    kept = _Kept(prompt.title, entries) if isinstance(prompt, Roll) and entries else None
    # Nothing else shows it, and a file that fails is reported when the roll is answered.
    with suppress(UserError):
        session.table.set_setting(_SETTING, kept)


def kept_for(session: Session, prompt: Prompt) -> Entries:
    """By its title, since an edit in mid-roll can change the rest of a roll."""
    try:
        kept = msgspec.convert(session.table.setting(_SETTING), _Kept)
    except msgspec.ValidationError:
        return {}
    return kept.entries if isinstance(prompt, Roll) and kept.roll == prompt.title else {}
