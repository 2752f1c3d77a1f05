"""A site, beyond its boxes, its stake and its alarm."""

from typing import ClassVar, Literal

from zidara_vtt.model.fields import Count, Text
from zidara_vtt.model.records import Named, Record

ThingKind = Literal["remains", "clue", "prize", "choice", "sign"]


class Site(Record, frozen=True, kw_only=True, tag="zidara.site"):
    """Its Challenge is the scene's. `waiting` is at the way out if the alarm has run out."""

    noun: ClassVar[str] = "site"

    secret: Text = ""
    secret_known: bool = False
    way_out: Text = ""
    waiting: Text = ""
    entrance: int = 0
    visits: Count = 0


class Thing(Named, frozen=True, kw_only=True, tag="zidara.thing"):
    """What is in a place, when it is neither a threat nor a trap. `text` is for the GM. `item` can be taken
    from it, and taking one that is `loud` steps the alarm down."""

    noun: ClassVar[str] = "thing"

    place: int
    kind: ThingKind
    text: Text = ""
    item: Text = ""
    loud: bool = False
    hidden: bool = False
