"""Extended tasks."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.play.attempt import Attempt
from zidara_vtt.rules.dune.play.secrets import about, called
from zidara_vtt.rules.dune.play.table import in_play
from zidara_vtt.rules.dune.records import Asset, Piece, Task
from zidara_vtt.rules.dune.terms import POINTS


def guarded(state: Reader, task: Task) -> int:
    guards = (state.find(Asset, key) for key in task.guards)
    return sum(guard.quality for guard in guards if guard and in_play(state, task.scene, guard))


def requirement_of(state: Reader, task: Task) -> int:
    return max(task.base + guarded(state, task), 1)


def task_on(state: Reader, scene: int, kind: str, target: Piece) -> Task | None:
    return next((t for t in state.all(Task, scene) if t.kind == kind and t.target == target.id), None)


def drop_tasks(draft: Draft, target: Piece, *kinds: str) -> None:
    for kind in kinds:
        if task := task_on(draft, draft.scene, kind, target):
            draft.delete(task)


def score(draft: Draft, attempt: Attempt, task: Task, quality: int) -> bool:
    """Mark a passed test on the track, and say whether that completes it."""
    points, needed = POINTS + quality, requirement_of(draft, task)
    progress = min(draft.fresh(task).progress + points, needed)
    task = draft.update(task, progress=progress, done=progress >= needed)
    worth = f" {points}" + f" ({POINTS} + Quality {quality})" * bool(quality)
    # The points are the Quality in other words.
    worth = about(draft, draft.scene, attempt.asset, worth)
    text = f"{called(draft, draft.scene, attempt.who)} scores{worth}"
    tally = f". {task.name}: {progress} of {needed}{', complete' * task.done}"
    attempt.tell(draft, f"{text}{about(draft, draft.scene, task, tally)}.", helps=True)
    return task.done
