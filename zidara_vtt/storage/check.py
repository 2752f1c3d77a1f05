"""Verifies a campaign file from its pages up to its history. It writes nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from zidara_vtt.model.drawing import Stamp
from zidara_vtt.model.notes import Handout
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure, Record
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign, Link, Scene, Token, Zone
from zidara_vtt.storage.annals import Moment
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.history import History
from zidara_vtt.storage.inspection import inspect_pages, inspect_pictures
from zidara_vtt.storage.store import Store

_Records = dict[int, Record]


@dataclass(frozen=True)
class Found:
    records: int
    changes: int
    pictures: list[str]


def verify(store: Store, history: History) -> Found:
    """Raises a FileError that names the first damage."""
    file = store.file
    inspect_pages(file, "integrity_check")
    scenes = file.query("SELECT DISTINCT scene FROM records")
    records = {record.id: record for (scene,) in scenes for record in store.records(scene)}
    for record in records.values():
        if fault := _fault(record, records):
            raise file.damaged(f"record {record.id} {fault}")
    steps = history.everything()
    highest, pictures = 0, {_picture_of(record) for record in records.values()}
    # One change at a time, since the whole of a long history needn't fit in memory.
    for record in _check_history(file, history, steps, dict(records)):
        highest = max(highest, record.id)
        pictures.add(_picture_of(record))
    if file.counter("next_id") <= max(highest, *records):
        raise file.damaged("its next id is already in use")
    stored = inspect_pictures(store)
    if pictures - {"", *stored}:
        raise file.damaged("a picture is missing")
    return Found(len(records), len(steps), stored)


def _fault(record: Record, records: _Records) -> str:
    if isinstance(record, Campaign | Scene):
        if record.scene != CAMPAIGN_WIDE or isinstance(record, Campaign) != (record.id == CAMPAIGN_ID):
            return "is filed in the wrong place"
    elif record.scene != CAMPAIGN_WIDE and not isinstance(records.get(record.scene), Scene):
        return "belongs to a scene that is missing"
    if isinstance(record, Scene):
        if any(key and not isinstance(records.get(key), Scene) for key in (record.within, record.opened)):
            return "is a scene that names a map that is missing"
        if record.id in (record.within, record.opened):
            return "is a scene that lies within itself"
    if isinstance(record, Token) and record.owner:
        owner = records.get(record.owner)
        scene = records.get(record.scene)
        homes = CAMPAIGN_WIDE, record.scene, scene.within if isinstance(scene, Scene) else CAMPAIGN_WIDE
        if not isinstance(owner, Figure) or owner.scene not in homes:
            return "is the token of somebody who is missing"
    if isinstance(record, Link) and not all(
        isinstance(records.get(end), Zone) for end in (record.a, record.b)
    ):
        return "is a line to a box that is missing"
    if isinstance(record, Zone) and any(key and key not in records for key in (record.map, *record.holds)):
        return "is a box that holds something that is missing"
    return ""


def _check_history(
    file: CampaignFile, history: History, steps: list[Moment], records: _Records
) -> Iterator[Record]:
    """Undoes everything in memory, and redoes every branch: each patch must find what it expects.

    It yields each record that has ever been.
    """

    def travel(change: int, *, forward: bool) -> Iterator[Record]:
        for patch in history.patches(change):
            old, new = (patch.before, patch.after) if forward else (patch.after, patch.before)
            if (either := old or new) is None or records.pop(either.id, None) != old:
                raise file.damaged("its history doesn't match its records")
            if new:
                records[new.id] = new
                yield new

    in_effect = [moment.id for moment in history.annals.back_from(history.head) if moment.id]
    if in_effect != [row[0] for row in file.query("SELECT id FROM changes WHERE live ORDER BY id DESC")]:
        raise file.damaged("its history disagrees about what has been undone")
    undone: defaultdict[int, list[int]] = defaultdict(list)
    known, live = {0, *(step.id for step in steps)}, set(in_effect)
    for step in steps:
        if not 0 <= step.parent < step.id or step.parent not in known:
            raise file.damaged("its history has a gap")
        if step.id not in live:
            undone[step.parent].append(step.id)
    for fork in (*in_effect, 0):
        # Not by recursion: a branch can be thousands of changes deep.
        ahead = [(change, True) for change in undone.get(fork, ())]
        while ahead:
            change, forward = ahead.pop()
            yield from travel(change, forward=forward)
            if forward:
                ahead += [(change, False), *((child, True) for child in undone.get(change, ()))]
        if fork:
            yield from travel(fork, forward=False)
    history.check_log()


def _picture_of(record: Record) -> str:
    if isinstance(record, Scene | Stamp | Handout):
        return record.picture
    return record.portrait if isinstance(record, Token | Figure) else ""
