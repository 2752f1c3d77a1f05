"""The JSON of donjon's random dungeon generator."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from zidara_vtt.formats.dungeons.plan import (
    WAYS,
    Box,
    Plan,
    as_markdown,
    beside,
    require_brevity,
    require_room,
)
from zidara_vtt.formats.imported import Imported, Unreadable, as_name, name_from, read_as
from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.scene import DoorLook, Grid

FEET_A_CELL = 10
_BITS = {
    "room": 0x2, "corridor": 0x4, "arch": 0x1_0000, "door": 0x2_0000, "locked": 0x4_0000, "trapped": 0x8_0000,
    "secret": 0x10_0000, "portcullis": 0x20_0000, "stair_down": 0x40_0000, "stair_up": 0x80_0000,
}  # fmt: skip
# A trap must not show on the door, so it is only in the room's note.
_LOOKS: dict[str, DoorLook] = {
    "secret": "plain", "portcullis": "portcullis", "locked": "locked", "trapped": "plain", "door": "plain",
    "arch": "archway",
}  # fmt: skip
_DEEPEST_TEXT = 10
_Index = Annotated[int, Meta(ge=-1_000, le=100_000)]


class _Place(Struct):
    row: _Index
    col: _Index


class _Door(_Place):
    desc: Any = None
    trap: Any = None
    secret: Any = None
    out_id: int | str | None = None


class _Stairs(_Place):
    dir: str = ""


class _Contents(Struct):
    summary: Any = None
    detail: Any = None


class _Room(Struct):
    north: _Index
    south: _Index
    west: _Index
    east: _Index
    id: int | str | None = None
    shape: str | None = None
    polygon: Annotated[int, Meta(ge=0, le=100)] | None = None
    doors: dict[str, list[_Door]] | None = None
    contents: _Contents | None = None


class _Feature(_Contents):
    marks: list[_Place] = []


class _Settings(Struct):
    name: str | None = None
    bleed: Annotated[int, Meta(ge=0, le=1_000)] | None = None


class _File(Struct):
    cells: list[list[int]]
    cell_bit: dict[str, int] | None = None
    settings: _Settings | None = None
    rooms: list[_Room | None] | None = None
    stairs: list[_Stairs] | None = None
    # Perl writes an empty table as either.
    corridor_features: dict[str, _Feature] | list[_Feature] | None = None
    details: Any = None
    wandering_monsters: Any = None

    @property
    def bleed(self) -> int:
        return (self.settings and self.settings.bleed) or 0

    def cell(self, place: _Place) -> Cell:
        return place.col + self.bleed, place.row + self.bleed

    def marked(self, bit: str) -> set[Cell]:
        mask = (self.cell_bit or {}).get(bit, _BITS[bit])
        return {(x, y) for y, row in enumerate(self.cells) for x, value in enumerate(row) if value & mask}


def is_donjon(fields: dict[str, Any]) -> bool:
    return "cell_bit" in fields or isinstance(fields.get("cells"), list)


def read(fields: dict[str, Any], name: str) -> Imported:
    with read_as("a donjon dungeon", name):
        file = msgspec.convert(fields, _File, strict=False)
        size = max(map(len, file.cells), default=0), len(file.cells)
        require_room(size, 0)
        for number, row in enumerate(file.cells):
            if len(row) < size[0]:
                raise Unreadable(f'row {number} of its "cells" has {len(row)}, and others have {size[0]}')
        indoors = file.marked("room")
        plan = Plan(size, indoors | file.marked("corridor"))
        _add_rooms(plan, file)
        _add_doors(plan, file, indoors)
        _add_stairs(plan, file)
        _add_features(plan, file)
        title = as_name((file.settings and file.settings.name) or "", name_from(name, "Dungeon"))
        about = {"general": file.details, "wandering monsters": file.wandering_monsters}
        plan.introduce(title, _sections(about))
        return plan.imported(title, Grid(scale=FEET_A_CELL, unit="ft"))


def _add_rooms(plan: Plan, file: _File) -> None:
    covered = 0
    for index, room in enumerate(file.rooms or ()):
        if room is None:
            continue
        corner = file.cell(_Place(room.north, room.west))
        box = Box(*corner, room.east - room.west + 1, room.south - room.north + 1)
        covered += abs(box.width * box.height)
        require_room(plan.size, covered)
        if min(box.width, box.height) > 0 and plan.floor.issuperset(box.cells()):
            shape = (room.shape or "").strip().lower()
            # A square room may have a number of sides too, which means nothing.
            sides = room.polygon if shape == "polygon" and room.polygon and room.polygon > 2 else 0
            plan.room(box, round=shape == "circle", sides=sides)
        elif plan.floor.isdisjoint(box.cells()):
            raise Unreadable(f'room {room.id or index} is not on the floor of its "cells"')
        contents = room.contents or _Contents()
        summary = " ".join(_lines(contents.summary))
        detail = contents.detail if isinstance(contents.detail, dict) else {"contents": contents.detail}
        text = "\n\n".join(
            filter(None, [_sections(detail) or summary, _sections({"doors": [*_exits(room)]})])
        )
        plan.note(f"{room.id or index}. {summary or 'Room'}".replace("\\", ""), text, box.middle)
    plan.find_rooms()


def _exits(room: _Room) -> Iterator[str]:
    for side, doors in (room.doors or {}).items():
        for door in doors:
            where = f"{side[:40].capitalize()}{f', to room {door.out_id}' if door.out_id else ''}"
            parts = (("", door.desc or "Door"), ("Secret: ", door.secret), ("Trap: ", door.trap))
            yield f"{where}: {'. '.join(f'{lead}{words}' for lead, words in parts if words)}"


def _add_doors(plan: Plan, file: _File, indoors: set[Cell]) -> None:
    def rank(cell: Cell, way: Cell) -> tuple[bool, bool, bool]:
        ahead, behind = beside(cell, way), beside(cell, (-way[0], -way[1]))
        return {ahead, behind} <= plan.floor, ahead in indoors, ahead in plan.floor

    free = set(plan.floor)
    for bit, look in _LOOKS.items():
        for cell in sorted(file.marked(bit) & free):
            free.remove(cell)
            way = max(WAYS.values(), key=lambda way: rank(cell, way))
            plan.door(cell, way, look, secret=bit == "secret")


def _add_stairs(plan: Plan, file: _File) -> None:
    """The marked cell is the dead end of a flight, and `dir` leads back from it."""
    stated = {file.cell(stairs): WAYS[stairs.dir] for stairs in file.stairs or () if stairs.dir in WAYS}
    for bit, sign in (("stair_down", -1), ("stair_up", 1)):
        for cell in sorted(file.marked(bit) & plan.floor):
            ways = [
                way for way in (stated.get(cell), *WAYS.values()) if way and beside(cell, way) in plan.floor
            ]
            x, y = ways[0] if ways else (0, 1)
            plan.stairs([cell, beside(cell, (x, y))] if ways else [cell], (x * sign, y * sign))


def _add_features(plan: Plan, file: _File) -> None:
    features = file.corridor_features or []
    for feature in features.values() if isinstance(features, dict) else features:
        text = "\n\n".join(_lines(feature.detail or feature.summary))
        heading = f"Corridor: {' '.join(_lines(feature.summary))}".replace("\\", "")
        # These places, alone of all, include the bleed already.
        for mark in feature.marks:
            plan.note(
                heading if len(heading) <= 50 else f"{heading[:49]}…", text, (mark.col + 0.5, mark.row + 0.5)
            )
        if not feature.marks:
            plan.skipped["corridor feature with no place|corridor features with no place"] += 1


def _sections(parts: dict[str, Any]) -> str:
    # The whole is measured before any part is kept.
    require_brevity(sum(map(len, _lines(parts))))
    listed = {_heading(key): [*_lines(value)] for key, value in parts.items()}
    return "\n\n".join(f"**{key}**\n\n- " + "\n- ".join(lines) for key, lines in listed.items() if lines)


def _spaced(text: str) -> str:
    require_brevity(len(text))
    return " ".join(text.split())


def _heading(key: str) -> str:
    return as_markdown(key.replace("_", " ").capitalize())


def _lines(value: Any) -> Iterator[str]:
    """Free-form text as lines of Markdown. A heading is repeated on each, which can swell them."""
    letters = 0
    for line in _flattened(value, 0):
        require_brevity(letters := letters + len(line))
        yield line


def _flattened(value: Any, depth: int) -> Iterator[str]:
    if depth > _DEEPEST_TEXT:
        raise Unreadable("its text is nested too deeply")
    if isinstance(value, dict):
        for key, each in value.items():
            heading = _heading(key)
            yield from (f"{heading}: {line}" for line in _flattened(each, depth + 1))
    elif isinstance(value, list):
        for each in value:
            yield from _flattened(each, depth + 1)
    elif value is not None and (line := as_markdown(_spaced(str(value)))) not in ("", "--"):
        yield line
