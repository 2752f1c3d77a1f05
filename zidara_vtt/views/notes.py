"""Builds the GM's list of notes."""

from zidara_vtt.model.notes import notes_in, picture_of
from zidara_vtt.model.state import Reader
from zidara_vtt.views.screens import NoteView


def gm_notes(state: Reader, scene: int) -> tuple[NoteView, ...]:
    return tuple(
        NoteView(
            note.id,
            note.name,
            note.text,
            picture_of(state, note),
            note.at is not None,
            not note.shown,
            bool(note.scene),
        )
        for note in notes_in(state, scene)
    )
