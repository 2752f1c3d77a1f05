"""The GM's free hand with traits and extended tasks."""

from typing import Annotated

from msgspec import Meta

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Ref
from zidara_vtt.model.naming import pick, same
from zidara_vtt.model.records import Named
from zidara_vtt.rules.dune.actions.attacks import set_requirement
from zidara_vtt.rules.dune.actions.wording import differences, note_edit
from zidara_vtt.rules.dune.play.secrets import unseen
from zidara_vtt.rules.dune.play.table import characters, pick_among
from zidara_vtt.rules.dune.play.tasks import requirement_of
from zidara_vtt.rules.dune.records import Score, Task, Trait
from zidara_vtt.rules.dune.terms import TraitKind

Requirement = Annotated[int, Meta(ge=1, le=99)]


def bearer(draft: Draft, ref: Ref | None) -> int:
    """In a duel a zone has its duellist's name, and the character is meant."""
    if not ref:
        return 0
    people: list[Named] = [*characters(draft, draft.scene)]
    return pick_among(draft, [*people, *boxes(draft, draft.scene)], ref, "character or zone", people).id


def pick_trait(draft: Draft, ref: Ref, on: Ref | None) -> Trait:
    """Of several that are alike, the oldest."""
    traits = [t for t in draft.all(Trait, draft.scene) if on is None or t.on == bearer(draft, on)]
    alike = [trait for trait in traits if same(trait.name, str(ref))]
    return alike[0] if len({trait.on for trait in alike}) == 1 else pick(traits, ref, "trait")


class AddTrait(Action, frozen=True, kw_only=True, tag="add_trait"):
    """Add a trait, complication or obstacle `on` a character or zone, or the whole scene. The players' side
    must overcome an obstacle, at its `difficulty`, to enter its zone. A `temporary` one ends with the
    scene."""

    name: Name
    kind: TraitKind = "trait"
    on: Ref | None = None
    difficulty: Score = 1
    temporary: bool = False
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        fields = self.given("name", "kind", "difficulty", "temporary", "hidden")
        trait = draft.add(Trait, on=bearer(draft, self.on), **fields)
        draft.tell(f"A new {trait.kind}: {trait.name}.", secret=unseen(draft, draft.scene, trait))


class EditTrait(Action, frozen=True, kw_only=True, tag="edit_trait"):
    """Change, hide, reveal or `remove` a trait of the scene. `on` says whose, if several share a name."""

    trait: Ref
    on: Ref | None = None
    name: Name | None = None
    kind: TraitKind | None = None
    difficulty: Score | None = None
    temporary: bool | None = None
    hidden: bool | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        old = pick_trait(draft, self.trait, self.on)
        if self.remove:
            draft.delete(old)
            draft.note(f"Removed the {old.kind} {old.name}.")
            return
        new = draft.update(old, **self.given("name", "kind", "difficulty", "temporary", "hidden"))
        revealed = old.hidden and not unseen(draft, draft.scene, new)
        note_edit(draft, old.name, *differences(old, new), revealed=new.name * revealed)


class AddTask(Action, frozen=True, kw_only=True, tag="add_task"):
    """Start an extended task. A `test` that names it scores on its track."""

    name: Name
    requirement: Requirement
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        draft.add(Task, name=self.name, base=self.requirement, hidden=self.hidden)
        draft.tell(f"An extended task: {self.name}, 0 of {self.requirement}.", secret=self.hidden)


class EditTask(Action, frozen=True, kw_only=True, tag="edit_task"):
    """Change or `remove` an extended task. Filling a track by hand defeats nobody: `edit_standing` does."""

    task: Ref
    name: Name | None = None
    requirement: Requirement | None = None
    progress: Count | None = None
    hidden: bool | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        task = pick(draft.all(Task, draft.scene), self.task, "extended task")
        if self.remove:
            draft.delete(task)
            draft.note(f"Removed the task {task.name}.")
            return
        old, task = task, draft.update(task, **self.given("name", "progress", "hidden"))
        if self.requirement is not None:
            task = set_requirement(draft, task, self.requirement)
        needed = requirement_of(draft, task)
        task = draft.update(task, progress=min(task.progress, needed), done=task.progress >= needed)
        tally = [f"stands at {task.progress} of {needed}"] * bool(self.given("progress", "requirement"))
        note_edit(draft, f'The task "{old.name}"', *differences(old, task), *tally)


ACTIONS = (AddTrait, EditTrait, AddTask, EditTask)
