"""Moments with names. They are a setting, so no undo and no change of branch loses one."""

import msgspec
from msgspec import Struct

from zidara_vtt.errors import Refusal
from zidara_vtt.model.naming import listing, same
from zidara_vtt.table import Table

CHECKPOINTS = "checkpoints"


class Checkpoint(Struct, frozen=True):
    name: str
    change: int


def checkpoints(table: Table) -> list[Checkpoint]:
    """Oldest moment first."""
    try:
        stored = msgspec.convert(table.setting(CHECKPOINTS), list[Checkpoint])
    except msgspec.ValidationError:
        return []
    annals = table.history.annals
    known = (each for each in stored if 0 <= each.change < 1 << 62 and annals.moment(each.change))
    return sorted(known, key=lambda each: each.change)


def with_name(table: Table, change: int, name: str) -> list[Checkpoint]:
    """The checkpoints once this moment is called so. A moment has one name, and no name removes it."""
    others = [each for each in checkpoints(table) if each.change != change]
    if any(same(each.name, name) for each in others):
        raise Refusal(f'Another moment is already called "{name}".')
    return [*others, Checkpoint(name, change)] if name else others


def checkpoint_called(table: Table, name: str) -> Checkpoint:
    known = checkpoints(table)
    if found := next((each for each in known if same(each.name, name)), None):
        return found
    names = listing([f'"{each.name}"' for each in known]) or "none"
    raise Refusal(f'There is no checkpoint called "{name}". The campaign has {names}.')
