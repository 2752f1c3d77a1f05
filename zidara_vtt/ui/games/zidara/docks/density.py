"""How much the Round tab's cards must give up for a whole fight to stay in sight."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from math import ceil
from typing import Any

from zidara_vtt.ui.widgets.cards.card import Card, Laid
from zidara_vtt.ui.widgets.cards.shelf import GAP

TIGHT = (6, 1)
"""The padding of a card that keeps to one line."""
_SHORTEST = 24 + GAP


class Density(IntEnum):
    """Each gives up what those before it do, and more."""

    ROOMY = 0
    SHORT_TELEGRAPHS = 1
    SHORT_THREATS = 2
    ONE_LINE_THREATS = 3


class Heights:
    """Measures some lists of records, given what builds each list's cards. A record is measured once."""

    def __init__(self, *builders: Callable[[Any, Density], Card]) -> None:
        self._builders = builders
        self._known: dict[int, tuple[object, int, dict[Density, int]]] = {}

    def roomiest(self, lists: Sequence[Sequence[Any]], width: int, room: int) -> Density:
        pairs = [(b, record) for b, records in zip(self._builders, lists, strict=True) for record in records]
        if len(pairs) * _SHORTEST > room:
            return max(Density)
        old = self._known
        self._known = {
            r.id: old[r.id] if r.id in old and old[r.id][:2] == (r, width) else (r, width, {})
            for _, r in pairs
        }

        def height(build: Callable[[Any, Density], Card], record: Any, density: Density) -> int:
            heights = self._known[record.id][2]
            if density not in heights:
                heights[density] = ceil(Laid(build(record, density), width).needs) + GAP
            return heights[density]

        fitting = (each for each in Density if sum(height(*pair, each) for pair in pairs) <= room)
        return next(fitting, max(Density))
