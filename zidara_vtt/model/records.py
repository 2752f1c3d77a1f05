"""The base of everything that a campaign stores."""

from collections.abc import Callable
from typing import Any, ClassVar

from msgspec import Struct

from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.fields import Name

CAMPAIGN_WIDE = 0


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A value inside a record or an action."""


class Record(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="type", cache_hash=True
):
    """Subclasses give a `tag`, which is part of the file format. Ids only grow, so they also give order.

    The hash is kept because thousands of walls at a time are the keys of cached geometry.
    """

    noun: ClassVar[str] = "thing"
    on_map: ClassVar[bool] = False
    """It belongs to a map, and not to the play that goes on over it."""

    id: int
    scene: int = CAMPAIGN_WIDE

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        """The fields that keep it on the art when the grid changes. What belongs to its cell has none."""
        return {}


class Named(Record, frozen=True, kw_only=True):
    name: Name


class Figure(Named, frozen=True, kw_only=True):
    """A game's character or creature, which tokens stand for and take their name and portrait from."""

    portrait: str = ""
    hidden: bool = False
    fogged: bool = False
    """It is `hidden` only for being out of sight."""

    @property
    def present(self) -> bool:
        """False for one who is out of tonight's play."""
        return True

    @property
    def withheld(self) -> bool:
        """Hidden by the GM, whatever the fog does."""
        return self.hidden and not self.fogged
