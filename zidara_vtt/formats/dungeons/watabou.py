"""The JSON of Watabou's One Page Dungeon. Its entrance is at (0, 0), so all is moved onto the sheet."""

from textwrap import shorten
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from zidara_vtt.formats.dungeons.plan import WAYS, Box, Plan, as_markdown, require_room
from zidara_vtt.formats.imported import Imported, Unreadable, as_name, name_from, read_as
from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.fields import Coordinate
from zidara_vtt.model.scene import DoorLook

MARGIN = 2
_JOIN, _NARROW, _SECRET = 0, 2, 6
_STAIRS = (3, 8, 9)
_LOOKS: dict[int, DoorLook] = {1: "plain", 4: "portcullis", 5: "double", 7: "plain"}
_Whole = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Side = Annotated[int, Meta(ge=1, le=100_000)]


class _Cell(Struct):
    x: _Whole
    y: _Whole


class _Point(Struct):
    x: Coordinate
    y: Coordinate


class _Rect(_Cell):
    w: _Side
    h: _Side
    rotunda: bool | None = None


class _Door(_Cell):
    dir: _Cell
    type: int


class _Note(Struct):
    text: str
    pos: _Point
    ref: str | int | None = None


class _File(Struct):
    rects: list[_Rect]
    title: str | None = None
    story: str | None = None
    doors: list[_Door] | None = None
    notes: list[_Note] | None = None
    columns: list[_Point] | None = None
    water: list[_Cell] | None = None


def is_watabou(fields: dict[str, Any]) -> bool:
    return "rects" in fields or {"doors", "story"} <= fields.keys()


def read(fields: dict[str, Any], name: str) -> Imported:
    with read_as("a Watabou dungeon", name):
        file = msgspec.convert(fields, _File, strict=False)
        if not file.rects:
            raise Unreadable("it has no floor")
        dx, dy = MARGIN - min(rect.x for rect in file.rects), MARGIN - min(rect.y for rect in file.rects)
        boxes = [Box(rect.x + dx, rect.y + dy, rect.w, rect.h) for rect in file.rects]
        size = max(b.x + b.width for b in boxes) + MARGIN, max(b.y + b.height for b in boxes) + MARGIN
        require_room(size, sum(box.width * box.height for box in boxes))
        plan = Plan(size, {cell for box in boxes for cell in box.cells()})
        for rect, box in zip(file.rects, boxes, strict=True):
            if min(rect.w, rect.h) > 1:
                plan.room(box, round=bool(rect.rotunda))
        for door in file.doors or ():
            _add_door(plan, (door.x + dx, door.y + dy), (door.dir.x, door.dir.y), door.type)
        for column in file.columns or ():
            plan.pillar((column.x + dx, column.y + dy))
        plan.flood((cell.x + dx, cell.y + dy) for cell in file.water or ())
        # The file has them in no order. The shorter number comes first, so that 2 is before 10.
        for note in sorted(file.notes or (), key=lambda note: (len(str(note.ref)), str(note.ref))):
            start = shorten(note.text[:1_000], 40, placeholder="…").rstrip(".")
            heading = f"{note.ref}. {start}" if note.ref not in (None, "") else start
            plan.note(heading, as_markdown(note.text), (note.pos.x + dx, note.pos.y + dy))
        title = as_name(file.title or "", name_from(name, "Dungeon"))
        plan.introduce(title, as_markdown(file.story or ""))
        return plan.imported(title)


def _add_door(plan: Plan, cell: Cell, way: Cell, code: int) -> None:
    if code == _JOIN:
        return
    if way not in WAYS.values() or cell not in plan.floor:
        plan.skipped["door that is in no doorway|doors that are in no doorway"] += 1
    elif code in _STAIRS:
        plan.stairs([cell], way)
    elif code == _NARROW:
        plan.narrowing(cell, way)
    elif code == _SECRET:
        plan.door(cell, (-way[0], -way[1]), secret=True)
    elif code in _LOOKS:
        plan.door(cell, way, _LOOKS[code])
    else:
        plan.skipped["door of an unknown type, left open|doors of unknown types, left open"] += 1
