"""What the core needs from a game."""

from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.gauges import Gauges
from zidara_vtt.model.records import Figure, Record
from zidara_vtt.model.scene import Token, Zone
from zidara_vtt.model.state import Reader, State
from zidara_vtt.views.canvas import Dressing, Movement
from zidara_vtt.views.pages import Page


class RuleSystem(Protocol):
    key: str
    title: str
    records: tuple[type[Record], ...]
    actions: tuple[type[Action], ...]
    examples: Mapping[str, tuple[str, str]]
    """Each example's title and one-line description, by the name of its files in resources/examples."""

    def figures(self, state: Reader, scene: int) -> list[Figure]:
        """Everyone who can have a token in this scene."""

    def movement(self, state: Reader, token: Token) -> Movement:
        """How far a token can still walk, and its range bands."""

    def walk(self, draft: Draft, token: Token, cost: int) -> None:
        """Charge a walk to the token's owner, or refuse it."""

    def copy_figure(self, draft: Draft, figure: Figure) -> Figure | None:
        """Whom a pasted copy of this figure's token stands for."""

    def forget(self, draft: Draft, record: Record) -> None:
        """Drop whatever refers to a record that is being removed."""

    def adopt(self, draft: Draft, record: Record, box: Zone) -> bool:
        """Whether a record prepared on a box's map joins the box's scene when that map is opened."""

    def gm_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        """What the game adds to the GM's map, and the view that its docks show."""

    def player_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        """The same for the shared screen, from an allow-list."""

    def gauges(self, state: Reader, scene: int) -> Gauges:
        """The round, and each resource and clock that the timeline plots."""

    def page(self, state: Reader, record_id: int) -> Page | None:
        """One of the game's records as the shared screen may show it, or None if it has no such page."""

    def describe(self, state: Reader, scene: int, *, public: bool) -> dict[str, Any]:
        """The game's keys for one scene of `info --json`, `clocks` among them."""

    def describe_characters(self, state: Reader, *, public: bool) -> list[dict[str, Any]]:
        """The `characters` of `info --json`."""


@runtime_checkable
class Forecaster(Protocol):
    """A game whose shared screen can show odds on its cards."""

    def with_odds(self, state: State | Draft, scene: int, view: Any) -> object:
        """The game's `player_view` with those odds, which depend on no secret."""
