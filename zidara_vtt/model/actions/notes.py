"""Actions on notes."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Position, Prose, Ref
from zidara_vtt.model.naming import pick
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import Note


class AddNote(Action, frozen=True, kw_only=True, tag="add_note"):
    """Add a note in Markdown: pinned to the map `at` a point, or else for the whole campaign. It is secret
    until `shown`."""

    name: Name
    text: Prose = ""
    at: Position | None = None
    shown: bool = False

    def apply(self, draft: Draft) -> None:
        scene = CAMPAIGN_WIDE if self.at is None else draft.map
        draft.add(Note, scene=scene, **self.given("name", "text", "at", "shown"))
        draft.note(f"Added the note {self.name}.")


class EditNote(Action, frozen=True, kw_only=True, tag="edit_note"):
    """Change, move, show or `remove` a note of the campaign or of this map."""

    note: Ref
    name: Name | None = None
    text: Prose | None = None
    at: Position | None = None
    shown: bool | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        note = pick([*draft.all(Note), *draft.all(Note, draft.map)], self.note, "note")
        fields = self.given("name", "text", "at", "shown")
        draft.update(note, **fields, scene=note.scene if self.at is None else draft.map)
        if self.remove:
            draft.delete(note)
        verb = (
            "Removed"
            if self.remove
            else "Changed"
            if self.shown is None
            else "Showed"
            if self.shown
            else "Hid"
        )
        draft.note(f"{verb} the note {note.name}.")


ACTIONS = (AddNote, EditNote)
