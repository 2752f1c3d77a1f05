"""The tree of changes behind undo and redo, and the log that hangs from it.

`head` is the last change in effect. Acting after an undo starts a new branch, and the old one stays.
"""

from collections.abc import Iterable, Sequence
from operator import length_hint
from time import time
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from zidara_vtt.errors import LimitError, Refusal
from zidara_vtt.model.changes import Change, Event
from zidara_vtt.model.records import Record
from zidara_vtt.model.state import Patch
from zidara_vtt.storage import limits
from zidara_vtt.storage.annals import UNREADABLE_HISTORY, Annals, Moment
from zidara_vtt.storage.database import places
from zidara_vtt.storage.store import UNREADABLE, Store, as_json

T = TypeVar("T")
_LONG_LINE = f"a line in the log of more than the limit of {limits.EVENT_BYTES // limits.MB} MB"
_TOO_MANY = f"more than the limit of {limits.CHANGE_RECORDS:,} things at once"
_MISMATCH = "its history doesn't match its records"
_NULL = Raw(b"null")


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
        self.annals = Annals(store.file)

    @property
    def head(self) -> int:
        return self._file.counter("head")

    def latest(self, count: int) -> list[Moment]:
        """The last changes in effect, newest first."""
        where = "live AND id <= ? ORDER BY id DESC"
        return self.annals.moments(where, self.head, limit=min(count, 1 << 40))

    def next(self) -> Moment | None:
        """What redo brings back: of the branches from here, the one most recently in effect."""
        return next(iter(self.ahead(1)), None)

    def ahead(self, count: int) -> list[Moment]:
        """What redoing so many times would bring back, in order."""
        steps: list[Moment] = []
        here = self.head
        child = "parent = ? AND id > parent ORDER BY visited DESC, id DESC"
        while len(steps) < count and (found := self.annals.moments(child, here, limit=1)):
            steps += found
            here = found[0].id
        return steps

    def everything(self) -> list[Moment]:
        """Every change on every branch, oldest first."""
        return self.annals.moments("1 ORDER BY id", limit=-1)

    def abandoned(self, limit: int) -> list[Moment]:
        """The tips of the branches that aren't in effect, newest first."""
        tip = "NOT live AND NOT EXISTS (SELECT 1 FROM changes AS child WHERE child.parent = changes.id)"
        return self.annals.moments(f"{tip} ORDER BY id DESC", limit=limit)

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

    def travel(self, run: Sequence[Moment], revision: int, *, forward: bool) -> list[Patch]:
        """Redo or undo a run of changes in the file, and return the patches that did it."""
        patches = self.net_patches(run, forward=forward)
        if not all(map(self._store.fits, patches)):
            raise self._file.damaged(_MISMATCH)
        self._store.write(patches)
        ids, listed = [moment.id for moment in run], places(run)
        sql = f"UPDATE changes SET live = ?, visited = ? WHERE id IN ({listed})"
        self._file.query(sql, forward, revision, *ids)
        self._file.query(f"UPDATE events SET live = ? WHERE change IN ({listed})", forward, *ids)
        self._file.set_counter("head", run[-1].id if forward else run[-1].parent)
        return patches

    def forget(self) -> None:
        """Make the present the start, so that undo can't take a new campaign apart."""
        self._file.query("DELETE FROM changes")
        self._file.query("DELETE FROM events")
        self._file.set_counter("head", 0)

    def patches(self, change: int) -> list[Patch]:
        text = self._file.value("SELECT body FROM changes WHERE id = ?", change)
        return [Patch(self._record(before), self._record(after)) for before, after in self._sides(text)]

    def net_patches(self, run: Sequence[Moment], *, forward: bool) -> list[Patch]:
        """What a run of `Annals.way` comes to. Only each record's first and last state is read in full."""
        if len(run) == 1:
            return [patch if forward else patch.reversed() for patch in self.patches(run[0].id)]
        sql = f"SELECT body FROM changes WHERE id IN ({places(run)}) ORDER BY id{'' if forward else ' DESC'}"
        first: dict[int, Raw] = {}
        last: dict[int, Raw] = {}
        for (text,) in self._file.each(sql, *(moment.id for moment in run)):
            for sides in self._sides(text):
                old, new = sides if forward else sides[::-1]
                key = self._read(new if old == _NULL else old, _Some).id
                if key not in first:
                    first[key] = old.copy()
                elif last[key] != old and self._record(last[key]) != self._record(old):
                    raise self._file.damaged(_MISMATCH)
                last[key] = new.copy()
        changed = (key for key in first if first[key] != last[key])
        return [Patch(self._record(first[key]), self._record(last[key])) for key in changed]

    def _sides(self, text: Any) -> tuple[tuple[Raw, Raw], ...]:
        # Counted first in outline, since millions of tiny patches would each take far more room when read.
        if length_hint(text) > limits.MB and len(self._read(text, _Outline).patches) > limits.CHANGE_RECORDS:
            raise LimitError(f"{self._file.path} has a change to {_TOO_MANY}.")
        return self._read(text, _Body).patches

    def log(self, scene: int, limit: int, *, public: bool) -> list[tuple[int, int, Event]]:
        """The newest events in effect, oldest first, each after its id and its change's."""
        where = "live AND public" if public else "live"
        sql = f"SELECT id, change, body FROM events WHERE scene = ? AND {where} ORDER BY id DESC LIMIT ?"
        rows = reversed(self._file.query(sql, scene, limit))
        return [(event_id, change, self._read(body, Event)) for event_id, change, body in rows]

    def check_latest(self, count: int) -> None:
        """The newest changes and events must be readable."""
        for step in self.annals.moments("1 ORDER BY id DESC", limit=count):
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
        return None if raw == _NULL else self._store.decode(raw, "a record in its history")

    def _read(self, body: Any, kind: type[T]) -> T:
        if kind is Event and length_hint(body) > limits.EVENT_BYTES:
            raise LimitError(f"{self._file.path} has {_LONG_LINE}.")
        try:
            return msgspec.json.decode(body, type=kind)
        except UNREADABLE:
            raise self._file.damaged(UNREADABLE_HISTORY) from None
