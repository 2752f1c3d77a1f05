"""Chooses the lines of the log that tell a night, for the GM or for the players."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, takewhile

from zidara_vtt.errors import Refusal
from zidara_vtt.model.changes import Event
from zidara_vtt.model.naming import same
from zidara_vtt.model.scene import Campaign
from zidara_vtt.storage.annals import Annals, Moment
from zidara_vtt.table import Table
from zidara_vtt.timeline.checkpoints import checkpoint_called

# A longer silence ends a sitting.
BREAK_S = 4 * 3600
_PAGE = 256


@dataclass(frozen=True)
class Beat:
    """One action. The players `heard` its public events only if their scene was on show."""

    moment: Moment
    events: tuple[Event, ...]
    showing: int

    @property
    def heard(self) -> tuple[Event, ...]:
        return tuple(event for event in self.events if event.public and event.scene == self.showing)


def moment_called(table: Table, name: str) -> int:
    """A checkpoint, or else "start"."""
    try:
        return checkpoint_called(table, name).change
    except Refusal:
        if same(name, "start"):
            return 0
        raise


def night(table: Table, since: int | None, *, public: bool) -> list[Beat]:
    """What happened after a moment, or else in the last sitting, oldest first.

    After a moment on another branch means after the two branches parted.
    """
    annals = Annals(table.store.file)
    if since is None:
        beats = _last_sitting(_beats(table, annals))
    else:
        fork = next(moment.id for moment in annals.back_from(since) if moment.live)
        beats = list(takewhile(lambda beat: beat.moment.id > fork, _beats(table, annals)))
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
    return kept


def _beats(table: Table, annals: Annals) -> Iterator[Beat]:
    """Newest first."""
    showing = table.state.campaign.showing
    moments = takewhile(lambda moment: moment.id, annals.back_from(table.history.head))
    while page := list(islice(moments, _PAGE)):
        ids = page[-1].id, page[0].id
        by_change = groupby(annals.told(*ids), lambda entry: entry[1])
        told = {change: tuple(event for _, _, event in entries) for change, entries in by_change}
        switches = annals.touching(str(Campaign.__struct_config__.tag), *ids)
        for moment in page:
            yield Beat(moment, told.get(moment.id, ()), showing)
            for patch in table.history.patches(moment.id) if moment.id in switches else ():
                showing = patch.before.showing if isinstance(patch.before, Campaign) else showing
