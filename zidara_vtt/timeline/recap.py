"""Chooses the lines of the log that tell a night, for the GM or for the players."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, takewhile

from zidara_vtt.errors import Refusal
from zidara_vtt.model.changes import Event
from zidara_vtt.model.naming import same
from zidara_vtt.model.scene import Campaign
from zidara_vtt.storage.annals import PAGE, Moment
from zidara_vtt.storage.history import History
from zidara_vtt.table import Table
from zidara_vtt.timeline.checkpoints import checkpoint_called
from zidara_vtt.writing import Progress

# A longer silence ends a sitting.
BREAK_S = 4 * 3600


@dataclass(frozen=True)
class Now:
    """The last change in effect, and the scene on show after it."""

    head: int
    showing: int


@dataclass(frozen=True)
class Beat:
    """One action. The players `heard` its public events only if their scene was on show."""

    moment: Moment
    events: tuple[Event, ...]
    showing: int

    @property
    def heard(self) -> tuple[Event, ...]:
        return tuple(event for event in self.events if event.public and event.scene == self.showing)

    @property
    def is_play(self) -> bool:
        return bool(self.heard) or any(event.gm.dice for event in self.events)


def moment_called(table: Table, name: str) -> int:
    """A checkpoint, or else "start"."""
    try:
        return checkpoint_called(table, name).change
    except Refusal:
        if same(name, "start"):
            return 0
        raise


def night(history: History, now: Now, since: int | None, progress: Progress, *, public: bool) -> list[Beat]:
    """What happened after a moment, or else in the last sitting, oldest first.

    After a moment on another branch means after the two branches parted.
    """
    if since is None:
        beats = _last_sitting(_beats(history, now, 0, progress))
    else:
        fork = next(moment.id for moment in history.annals.back_from(since) if moment.live)
        beats = list(_beats(history, now, fork, progress))
    if public:
        return [Beat(beat.moment, beat.heard, beat.showing) for beat in reversed(beats) if beat.heard]
    return beats[::-1]


def _last_sitting(beats: Iterator[Beat]) -> list[Beat]:
    """Only what the players heard bounds it, so that prep neither counts as a night nor joins two."""
    kept: list[Beat] = []
    earliest: float | None = None
    for beat in beats:
        if earliest is not None and earliest - beat.moment.made > BREAK_S:
            break
        kept.append(beat)
        earliest = beat.moment.made if beat.heard else earliest
    first = next((n for n in reversed(range(len(kept))) if kept[n].is_play), len(kept))
    return kept[: first + 1]


def _beats(history: History, now: Now, after: int, progress: Progress) -> Iterator[Beat]:
    """Newest first."""
    annals, showing = history.annals, now.showing
    moments = takewhile(lambda moment: moment.id > after, annals.back_from(now.head))
    while page := list(islice(moments, PAGE)):
        progress((now.head - page[0].id) / (now.head - after))
        ids = page[-1].id, page[0].id
        by_change = groupby(annals.told(*ids), lambda entry: entry[1])
        told = {change: tuple(event for _, _, event in entries) for change, entries in by_change}
        switches = annals.touching(str(Campaign.__struct_config__.tag), *ids)
        for moment in page:
            yield Beat(moment, told.get(moment.id, ()), showing)
            for patch in history.patches(moment.id) if moment.id in switches else ():
                showing = patch.before.showing if isinstance(patch.before, Campaign) else showing
