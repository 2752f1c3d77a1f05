"""Reads stretches of the history, on any branch. Each query costs what it returns, and none writes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from zidara_vtt.model.changes import Event
from zidara_vtt.storage.database import places
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.store import UNREADABLE
from zidara_vtt.views.log import Entry

PAGE = 256
UNREADABLE_HISTORY = "part of its history can't be read"
# Up to the year 3000, which every system can still put into words.
_Time = Annotated[float, Meta(ge=0, le=32e9)]
_EVENT = msgspec.json.Decoder(Event)
_LINE = """WITH RECURSIVE line (id, parent, label, made, live) AS (
    SELECT id, parent, label, made, live FROM changes WHERE id = ?
    UNION ALL SELECT c.id, c.parent, c.label, c.made, c.live
    FROM changes AS c JOIN line ON c.id = line.parent AND c.id < line.id LIMIT ?) SELECT * FROM line"""


class Moment(Struct, frozen=True, gc=False):
    """The campaign just after a change. It is `live` unless that change is undone or abandoned."""

    id: int
    parent: int
    label: str
    made: float
    live: bool


START = Moment(0, 0, "The start of the campaign", 0, True)


class Annals:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    def moment(self, change: int) -> Moment | None:
        return next(iter(self._line(change, 1)), None) if change else START

    def back_from(self, change: int) -> Iterator[Moment]:
        """This moment and all that led to it, newest first, ending with the start."""
        while change:
            page = self._line(change, PAGE)
            if not page or not 0 <= page[-1].parent < page[-1].id:
                raise self._file.damaged("its history has a gap")
            yield from page
            change = page[-1].parent
        yield START

    def way(self, start: int, end: int, stride: int = PAGE) -> Iterator[tuple[list[Moment], bool]]:
        """Runs of changes to undo and then to redo, each with whether it goes forward.

        While it finds its way forward, the runs are empty, so that a long search can be paused.
        """
        if start == end:
            return
        mine, theirs = self.back_from(start), self.back_from(end)
        here, there = next(mine), next(theirs)
        back: list[Moment] = []
        forth: list[Moment] = []
        while here.id != there.id:
            # A change is newer than its parent, so the higher id is never the common ancestor.
            if here.id > there.id:
                back.append(here)
                here = next(mine)
            else:
                forth.append(there)
                there = next(theirs)
                if len(forth) % PAGE == 0:
                    yield [], True
            if back and (len(back) == stride or here.id == there.id):
                yield back, False
                back = []
        onward = reversed(forth)
        while run := list(islice(onward, stride)):
            yield run, True

    def moments(self, where: str, *values: object, limit: int) -> list[Moment]:
        sql = f"SELECT id, parent, label, made, live FROM changes WHERE {where} LIMIT ?"
        return self._moments(self._file.query(sql, *values, limit))

    def after(self, change: int) -> Moment | None:
        """What followed: the change in effect, or else the one that was so most recently."""
        children = "SELECT id FROM changes WHERE parent = ? AND id > parent"
        later = self._file.value(f"{children} ORDER BY live DESC, visited DESC, id DESC LIMIT 1", change)
        return self.moment(later) if later else None

    def touching(self, kind: str, first: int, last: int) -> set[int]:
        """The changes in this range of ids that may have touched a record with this tag."""
        sql = "SELECT id FROM changes WHERE id BETWEEN ? AND ? AND instr(body, ?)"
        return {row[0] for row in self._file.query(sql, first, last, f'"type":"{kind}"')}

    def told(self, first: int, last: int) -> list[Entry]:
        """The events of the changes in this range of ids, oldest first, whatever their branch."""
        return self._events("change BETWEEN ? AND ? ORDER BY change, id", first, last)

    def log(self, scene: int, fork: int, beyond: Sequence[int], limit: int) -> list[Entry]:
        """A scene's last events, up to the live change `fork` and then through the changes `beyond` it."""
        newest = "SELECT id FROM events WHERE change <= ? ORDER BY change DESC, id DESC LIMIT 1"
        where = f"scene = ? AND live AND id <= ({newest}) ORDER BY id DESC LIMIT ?"
        entries = self._events(where, scene, fork, limit)[::-1]
        if recent := beyond[-limit:]:
            entries = entries if len(beyond) <= limit else []
            entries += self._events(
                f"change IN ({places(recent)}) AND +scene = ? ORDER BY id", *recent, scene
            )
        return entries[-limit:]

    def _line(self, change: int, count: int) -> list[Moment]:
        return self._moments(self._file.query(_LINE, change, count))

    def _moments(self, rows: list[Any]) -> list[Moment]:
        try:
            rows = msgspec.convert(rows, list[tuple[int, int, str, _Time, int]])
        except msgspec.ValidationError:
            raise self._file.damaged(UNREADABLE_HISTORY) from None
        return [Moment(key, parent, label, made, bool(live)) for key, parent, label, made, live in rows]

    def _events(self, where: str, *values: object) -> list[Entry]:
        rows = self._file.query(f"SELECT id, change, body FROM events WHERE {where}", *values)
        try:
            return [(key, change, _EVENT.decode(body)) for key, change, body in rows]
        except UNREADABLE:
            raise self._file.damaged(UNREADABLE_HISTORY) from None
