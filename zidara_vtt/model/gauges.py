"""What a game counts, for plotting over the rounds. It is the GM's, and may hold secrets."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from zidara_vtt.model.records import Named

N = TypeVar("N", bound=Named)


class Reading(Struct, frozen=True):
    """Readings of one `gauge` share a plot, and those of one `key` make a line in it."""

    gauge: str
    key: int
    name: str
    value: int


class Gauges(Struct, frozen=True):
    """`unit` is the game's word for a round, and `round` is 0 outside them."""

    unit: str
    round: int
    readings: tuple[Reading, ...]


def read_off(things: Iterable[N], gauges: Mapping[str, Callable[[N], int]]) -> list[Reading]:
    return [Reading(gauge, t.id, t.name, read(t)) for t in things for gauge, read in gauges.items()]


def round_begun(unit: str, line: str) -> str:
    """The round that a line of the log announces, such as "Round 3", or else nothing."""
    found = re.match(rf"{re.escape(unit)} \d+(?=[.:]| begins)", line)
    return found[0] if found else ""
