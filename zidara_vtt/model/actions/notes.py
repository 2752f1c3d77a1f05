"""Actions on notes."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Position, Prose, Ref
from zidara_vtt.model.naming import pick
from zidara_vtt.model.notes import Handout, handout_of, notes_in
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import Note


class AddNote(Action, frozen=True, kw_only=True, tag="add_note"):
    """Add a note in Markdown: pinned to the map `at` a point, or else for the whole campaign. It is secret
    until `shown`. With a `picture_file` it is a handout."""

    name: Name
    text: Prose = ""
    at: Position | None = None
    shown: bool = False
    picture: str = ""

    def apply(self, draft: Draft) -> None:
        scene = CAMPAIGN_WIDE if self.at is None else draft.map
        note = draft.add(Note, scene=scene, **self.given("name", "text", "at", "shown"))
        if self.picture:
            draft.add(Handout, scene=scene, note=note.id, picture=draft.use_picture(self.picture))
        draft.note(f"Added the note {self.name}.")


class EditNote(Action, frozen=True, kw_only=True, tag="edit_note"):
    """Change, show or `remove` a note of the campaign or of this scene. `at` pins it to the map, `unpin`
    gives it to the whole campaign, and `in_scene` keeps it with this scene without a pin. An empty `picture`
    takes its picture away."""

    note: Ref
    name: Name | None = None
    text: Prose | None = None
    at: Position | None = None
    shown: bool | None = None
    picture: str | None = None
    unpin: bool = False
    in_scene: bool = False
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        note = pick(notes_in(draft, draft.scene), self.note, "note")
        handout = handout_of(draft, note)
        fields = self.given("name", "text", "at", "shown")
        if self.unpin or self.in_scene:
            fields |= {"scene": draft.map if self.in_scene else CAMPAIGN_WIDE, "at": None}
        elif self.at is not None:
            fields["scene"] = draft.map
        note = draft.update(note, **fields)
        if handout and (self.remove or self.picture is not None):
            draft.delete(handout)
        elif handout:
            draft.update(handout, scene=note.scene)
        if self.remove:
            draft.delete(note)
        elif self.picture:
            draft.add(Handout, scene=note.scene, note=note.id, picture=draft.use_picture(self.picture))
        draft.note(f"{self._verb()} the note {note.name}.")

    def _verb(self) -> str:
        if self.remove:
            return "Removed"
        if self.shown is not None:
            return "Showed" if self.shown else "Hid"
        if self.unpin or self.in_scene:
            return "Moved"
        return "Changed" if self.at is None else "Pinned"


ACTIONS = (AddNote, EditNote)
