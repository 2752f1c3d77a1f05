"""The tree of changes behind undo and redo, and the log that hangs from it.

`head` is the last change in effect. Acting after an undo starts a new branch, and the old one stays.
"""

from collections.abc import Iterable
from operator import length_hint
from time import time
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from zidara_vtt.errors import LimitError, Refusal
from zidara_vtt.model.changes import Change, Event
from zidara_vtt.model.records import Record
from zidara_vtt.model.state import Patch
from zidara_vtt.storage import limits
from zidara_vtt.storage.store import UNREADABLE, Store, as_json

T = TypeVar("T")
_LONG_LINE = f"a line in the log of more than the limit of {limits.EVENT_BYTES // limits.MB} MB"
_TOO_MANY = f"more than the limit of {limits.CHANGE_RECORDS:,} things at once"
# Up to the year 3000, which every system can still put into words.
_Time = Annotated[float, Meta(ge=0, le=32e9)]


class Step(Struct, frozen=True):
    id: int
    parent: int
    label: str
    made: float


class _Body(Struct, frozen=True):
    patches: tuple[tuple[Raw, Raw], ...]
    faces: tuple[int, ...]


class _Some(Struct, frozen=True, gc=False):
    id: int


class _Outline(Struct, frozen=True):
    patches: list[tuple[_Some | None, _Some | None]]


def _body(patches: Iterable[Patch], faces: tuple[int, ...]) -> str:
    return as_json({"patches": [(patch.before, patch.after) for patch in patches], "faces": faces})


class History:
    """Whatever writes must be called inside the file's transaction."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._file = store.file

    @property
    def head(self) -> int:
        return self._file.counter("head")

    def latest(self, count: int) -> list[Step]:
        """The last changes in effect, newest first."""
        where = "live AND id <= ? ORDER BY id DESC"
        return self._steps(where, self.head, limit=min(count, 1 << 40))

    def next(self) -> Step | None:
        """What redo brings back: of the branches from here, the one most recently in effect."""
        return next(iter(self.ahead(1)), None)

    def ahead(self, count: int) -> list[Step]:
        """What redoing so many times would bring back, in order."""
        steps: list[Step] = []
        here = self.head
        child = "parent = ? AND id > parent ORDER BY visited DESC, id DESC"
        while len(steps) < count and (step := self._step(child, here)):
            steps.append(step)
            here = step.id
        return steps

    def everything(self) -> list[Step]:
        """Every change on every branch, oldest first."""
        return self._steps("1 ORDER BY id", limit=-1)

    def abandoned(self, limit: int) -> list[Step]:
        """The tips of the branches that aren't in effect, newest first."""
        tip = "NOT live AND NOT EXISTS (SELECT 1 FROM changes AS child WHERE child.parent = changes.id)"
        return self._steps(f"{tip} ORDER BY id DESC", limit=limit)

    def way_to(self, change: int) -> tuple[list[Step], list[Step]]:
        """The steps to undo, and then those to redo, to make a change the head."""
        back: list[Step] = []
        forth: list[Step] = []
        here, there = self.head, change
        while here != there:
            # A change is newer than its parent, so the higher id is never the common ancestor.
            step = self._step("id = ?", max(here, there))
            if step is None or not 0 <= step.parent < step.id:
                raise self._file.damaged("its history has a gap")
            if here > there:
                back.append(step)
                here = step.parent
            else:
                forth.append(step)
                there = step.parent
        return back, forth[::-1]

    def append(self, change: Change, revision: int) -> None:
        if len(change.patches) > limits.CHANGE_RECORDS:
            raise Refusal(f"That would change {_TOO_MANY}.")
        row = self.head, revision, time(), change.label, _body(change.patches, change.faces)
        self._file.query("INSERT INTO changes VALUES (NULL, ?, ?, 1, ?, ?, ?)", *row)
        change_id = self._file.value("SELECT last_insert_rowid()")
        for event in change.events:
            if len(text := as_json(event)) > limits.EVENT_BYTES:
                raise Refusal(f"That would make {_LONG_LINE}.")
            values = change_id, event.scene, event.public is not None, text
            self._file.query("INSERT INTO events VALUES (NULL, ?, ?, 1, ?, ?)", *values)
        self._store.write(change.patches)
        self._file.set_counter("head", change_id)

    def can_extend(self, change: int) -> bool:
        """Only the head, and only while no undone branch starts from the state that it left."""
        return bool(change) and change == self.head and self.next() is None

    def extend(self, change: Change) -> None:
        """Fold an edit without dice into the head, so that one undo takes back both. It tells nothing new."""
        merged: dict[int, Patch] = {}
        for patch in (*self.patches(self.head), *change.patches):
            if record := patch.before or patch.after:
                merged[record.id] = Patch(merged.get(record.id, patch).before, patch.after)
        body = _body([patch for patch in merged.values() if patch.before or patch.after], ())
        self._file.query("UPDATE changes SET made = ?, body = ? WHERE id = ?", time(), body, self.head)
        self._store.write(change.patches)

    def travel(self, step: Step, revision: int, *, forward: bool) -> list[Patch]:
        """Redo or undo one step in the file, and return the patches that did it."""
        patches = [patch if forward else patch.reversed() for patch in self.patches(step.id)]
        if not all(map(self._store.fits, patches)):
            raise self._file.damaged("its history doesn't match its records")
        self._store.write(patches)
        self._file.query("UPDATE changes SET live = ?, visited = ? WHERE id = ?", forward, revision, step.id)
        self._file.query("UPDATE events SET live = ? WHERE change = ?", forward, step.id)
        self._file.set_counter("head", step.id if forward else step.parent)
        return patches

    def forget(self) -> None:
        """Make the present the start, so that undo can't take a new campaign apart."""
        self._file.query("DELETE FROM changes")
        self._file.query("DELETE FROM events")
        self._file.set_counter("head", 0)

    def patches(self, change: int) -> list[Patch]:
        text = self._file.value("SELECT body FROM changes WHERE id = ?", change)
        # Counted first in outline, since millions of tiny patches would each take far more room when read.
        if length_hint(text) > limits.MB and len(self._read(text, _Outline).patches) > limits.CHANGE_RECORDS:
            raise LimitError(f"{self._file.path} has a change to {_TOO_MANY}.")
        body = self._read(text, _Body)
        return [Patch(self._record(before), self._record(after)) for before, after in body.patches]

    def log(self, scene: int, limit: int, *, public: bool) -> list[tuple[int, int, Event]]:
        """The newest events in effect, oldest first, each after its id and its change's."""
        where = "live AND public" if public else "live"
        sql = f"SELECT id, change, body FROM events WHERE scene = ? AND {where} ORDER BY id DESC LIMIT ?"
        rows = reversed(self._file.query(sql, scene, limit))
        return [(event_id, change, self._read(body, Event)) for event_id, change, body in rows]

    def check_latest(self, count: int) -> None:
        """The newest changes and events must be readable."""
        for step in self._steps("1 ORDER BY id DESC", limit=count):
            self.patches(step.id)
        for (body,) in self._file.each("SELECT body FROM events ORDER BY id DESC LIMIT ?", count):
            self._read(body, Event)

    def check_log(self) -> None:
        """Every event must be readable, and filed as its change and its audience say."""
        sql = """SELECT events.body, scene, public, events.live = changes.live
            FROM events LEFT JOIN changes ON changes.id = change"""
        for body, *filed in self._file.each(sql):
            event = self._read(body, Event)
            if filed != [event.scene, event.public is not None, True]:
                raise self._file.damaged("its log doesn't match its history")

    def _record(self, raw: Raw) -> Record | None:
        return None if bytes(raw) == b"null" else self._store.decode(raw, "a record in its history")

    def _read(self, body: Any, kind: type[T]) -> T:
        if kind is Event and length_hint(body) > limits.EVENT_BYTES:
            raise LimitError(f"{self._file.path} has {_LONG_LINE}.")
        try:
            return msgspec.json.decode(body, type=kind)
        except UNREADABLE:
            raise self._file.damaged("part of its history can't be read") from None

    def _step(self, where: str, *values: object) -> Step | None:
        return next(iter(self._steps(where, *values, limit=1)), None)

    def _steps(self, where: str, *values: object, limit: int) -> list[Step]:
        rows = self._file.query(
            f"SELECT id, parent, label, made FROM changes WHERE {where} LIMIT ?", *values, limit
        )
        try:
            return [Step(*row) for row in msgspec.convert(rows, list[tuple[int, int, str, _Time]])]
        except msgspec.ValidationError:
            raise self._file.damaged("part of its history can't be read") from None
