"""What one action did: its patches, and the events that tell its story."""

from typing import Literal

from msgspec import Struct

from zidara_vtt.model.state import Patch

Side = Literal["crew", "foe"]
# A "knell" is a clock's sentence as it runs out, which the shared screen shows large.
# A "summary" ends several rolls that were made at once, and the shared screen shows it in their place.
Tone = Literal["plain", "good", "bad", "turn", "knell", "summary"]


class Thrown(Struct, frozen=True):
    sides: int
    face: int
    side: Side


class Telling(Struct, frozen=True):
    """An event as one audience hears it."""

    text: str
    dice: tuple[Thrown, ...] = ()


class Event(Struct, frozen=True):
    """Its audience is fixed when it happens: `public` is None for what only the GM may know."""

    scene: int
    tone: Tone
    gm: Telling
    public: Telling | None


class Change(Struct, frozen=True):
    label: str
    patches: tuple[Patch, ...]
    events: tuple[Event, ...]
    faces: tuple[int, ...] = ()
    pictures: tuple[str, ...] = ()
