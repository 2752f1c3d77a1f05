"""Which notes are at hand in a scene, and the pictures that they hold."""

from typing import ClassVar

from zidara_vtt.model.order import with_maps
from zidara_vtt.model.records import CAMPAIGN_WIDE, Record
from zidara_vtt.model.scene import Note
from zidara_vtt.model.state import Reader


class Handout(Record, frozen=True, kw_only=True, tag="handout"):
    """A note's picture. It is filed wherever its note is."""

    noun: ClassVar[str] = "handout"
    on_map: ClassVar[bool] = True

    note: int
    picture: str


def notes_in(state: Reader, scene: int) -> list[Note]:
    """The campaign's, and then those of the scene and of the maps of its boxes."""
    homes = CAMPAIGN_WIDE, *(part.id for part in with_maps(state, scene))
    return [note for home in homes for note in state.all(Note, home)]


def handout_of(state: Reader, note: Note) -> Handout | None:
    return next((handout for handout in state.all(Handout, note.scene) if handout.note == note.id), None)


def picture_of(state: Reader, note: Note) -> str:
    handout = handout_of(state, note)
    return handout.picture if handout else ""
