"""Builds what is over the map on the shared screen, from the GM's choice of it."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from zidara_vtt.model.changes import Event
from zidara_vtt.model.notes import picture_of
from zidara_vtt.model.records import Record
from zidara_vtt.model.scene import Note
from zidara_vtt.model.state import Reader
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.views.pages import Page, PageView, Shown, TitleCard

SHOWING = "showing"


class Showing(Struct, frozen=True):
    """The GM's choice, kept outside history: a `record` that is filed in `scene`, or else a `title`."""

    record: int = 0
    scene: int = 0
    leaf: int = 0
    title: str = ""


def as_showing(setting: object) -> Showing:
    try:
        return msgspec.convert(setting, Showing)
    except msgspec.ValidationError:
        return Showing()


def page_of(state: Reader, system: RuleSystem, record: int) -> Page | None:
    if note := state.find(Note, record):
        return Page(note.name, note.text, picture=picture_of(state, note)) if note.shown else None
    return system.page(state, record) if state.lookup(record) else None


def shown_view(state: Reader, system: RuleSystem, showing: Showing) -> Shown | None:
    if not showing.record:
        return TitleCard(showing.title) if showing.title else None
    # Asking for the scene loads it.
    state.all(Record, showing.scene)
    page = page_of(state, system, showing.record)
    return PageView(page, showing.leaf) if page else None


def knells(events: Iterable[Event], scene: int) -> tuple[str, ...]:
    """What the players of this scene hear of the clocks that have run out."""
    return tuple(e.public.text for e in events if e.tone == "knell" and e.public and e.scene == scene)
