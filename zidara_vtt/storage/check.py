"""Verifies a campaign file from its pages up to its history. It writes nothing."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from zidara_vtt.model.drawing import Stamp
from zidara_vtt.model.notes import Handout
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure, Record
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign, Link, Scene, Token, Zone
from zidara_vtt.model.state import Patch
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.history import History, Step
from zidara_vtt.storage.store import Store, picture_hash

_Records = dict[int, Record]


@dataclass(frozen=True)
class Found:
    records: int
    changes: int
    pictures: list[str]


def verify(store: Store, history: History) -> Found:
    """Raises a FileError that names the first damage."""
    file = store.file
    if (verdict := file.value("PRAGMA integrity_check(1)")) != "ok":
        raise file.damaged(str(verdict).splitlines()[-1])
    scenes = file.query("SELECT DISTINCT scene FROM records")
    records = {record.id: record for (scene,) in scenes for record in store.records(scene)}
    for record in records.values():
        if fault := _fault(record, records):
            raise file.damaged(f"record {record.id} {fault}")
    steps = history.everything()
    patches = {step.id: history.patches(step.id) for step in steps}
    _check_history(file, history, steps, patches, dict(records))
    past = [side for each in patches.values() for p in each for side in (p.before, p.after) if side]
    ever = [*records.values(), *past]
    if file.counter("next_id") <= max(record.id for record in ever):
        raise file.damaged("its next id is already in use")
    return Found(len(records), len(steps), _checked_pictures(store, ever))


def _fault(record: Record, records: _Records) -> str:
    if isinstance(record, Campaign | Scene):
        if record.scene != CAMPAIGN_WIDE or isinstance(record, Campaign) != (record.id == CAMPAIGN_ID):
            return "is filed in the wrong place"
    elif record.scene != CAMPAIGN_WIDE and not isinstance(records.get(record.scene), Scene):
        return "belongs to a scene that is missing"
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
    file: CampaignFile,
    history: History,
    steps: list[Step],
    patches: dict[int, list[Patch]],
    records: _Records,
) -> None:
    """Undoes everything in memory, and then redoes every branch: each patch must find what it expects."""

    def travel(change: int, *, forward: bool) -> None:
        for patch in patches[change]:
            old, new = (patch.before, patch.after) if forward else (patch.after, patch.before)
            if (either := old or new) is None or records.pop(either.id, None) != old:
                raise file.damaged("its history doesn't match its records")
            if new:
                records[new.id] = new

    in_effect = [step.id for step in history.way_to(0)[0]]
    if in_effect != [row[0] for row in file.query("SELECT id FROM changes WHERE live ORDER BY id DESC")]:
        raise file.damaged("its history disagrees about what has been undone")
    for change in in_effect:
        travel(change, forward=False)
    children: defaultdict[int, list[int]] = defaultdict(list)
    for step in steps:
        if not 0 <= step.parent < step.id or (step.parent and step.parent not in patches):
            raise file.damaged("its history has a gap")
        children[step.parent].append(step.id)
    # Not by recursion: a history is thousands of changes deep.
    ahead = [(change, True) for change in children[0]]
    while ahead:
        change, forward = ahead.pop()
        travel(change, forward=forward)
        if forward:
            ahead += [(change, False), *((child, True) for child in children[change])]
    history.check_log()


def _checked_pictures(store: Store, records: Iterable[Record]) -> list[str]:
    stored = [row[0] for row in store.file.query("SELECT hash FROM pictures")]
    if {_picture_of(record) for record in records} - {"", *stored}:
        raise store.file.damaged("a picture is missing")
    for picture in stored:
        if picture_hash(store.picture(picture)) != picture:
            raise store.file.damaged("a picture has changed since it was stored")
    return stored


def _picture_of(record: Record) -> str:
    if isinstance(record, Scene | Stamp | Handout):
        return record.picture
    return record.portrait if isinstance(record, Token | Figure) else ""
