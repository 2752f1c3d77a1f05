"""The grid that a map starts with, which a game may have a say in."""

from typing import Protocol, runtime_checkable

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.scene import Grid
from zidara_vtt.model.state import Reader


@runtime_checkable
class Measuring(Protocol):
    """A game with its own way to measure a map."""

    def fit_grid(self, state: Reader, grid: Grid) -> Grid:
        """The grid of a new or imported map, as the game would have it."""


def for_the_game(draft: Draft, grid: Grid) -> Grid:
    return draft.system.fit_grid(draft, grid) if isinstance(draft.system, Measuring) else grid
