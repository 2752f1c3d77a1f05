import json
from math import pi

import pytest

from zidara_vtt.errors import FileError
from zidara_vtt.formats import read_map_bytes
from zidara_vtt.geometry.floor import combined, shape_area


def read(fields):
    return read_map_bytes(json.dumps(fields).encode(), "deep.json")


def area(imported, surface="floor"):
    shapes = [shape for shape in imported.map.shapes if shape.surface == surface]
    return combined((shape_area(shape.form, shape.points, shape.width), shape.cut) for shape in shapes)


def doors(imported):
    return {(door.ends, "secret" if door.secret else door.look) for door in imported.map.doors}


def fixtures(imported):
    return {(each.kind, each.at, each.turn % 360) for each in imported.map.fixtures}


def watabou(code=1, rotunda=False, **fields):
    """Two rooms of 3 × 3 with a doorway between them, which lands on the cell (5, 3)."""
    rooms = [
        {"x": -4, "y": -1, "w": 3, "h": 3},
        {"x": 0, "y": -1, "w": 3, "h": 3, "rotunda": rotunda, "ending": True},
    ]
    door = {"x": -1, "y": 0, "dir": {"x": 1, "y": 0}, "type": code}
    return read(
        {"version": "1.2.4b", "rects": [*rooms, {"x": -1, "y": 0, "w": 1, "h": 1}], "doors": [door], **fields}
    )


def test_a_watabou_dungeon_is_moved_onto_the_sheet_with_all_that_is_in_it():
    imported = watabou(
        title="The <Pit>",
        story="Long ago.",
        notes=[{"text": "A *gold* key.", "ref": "1", "pos": {"x": -2.5, "y": 0.5}}],
        columns=[{"x": 1, "y": 0.25}],
    )
    assert (imported.map.name, imported.map.size) == ("The <Pit>", (11, 7))
    assert (area(imported).area, area(imported).bounds) == (19, (2, 2, 9, 5))
    assert fixtures(imported) == {("pillar", (7, 3.25), 0)}
    pinned, story = imported.map.notes
    assert (pinned.name, pinned.text, pinned.at) == ("1. A *gold* key", r"A \*gold\* key.", (3.5, 3.5))
    assert story.text == "Long ago."


@pytest.mark.parametrize(("code", "look"), [(1, "plain"), (4, "portcullis"), (5, "double"), (7, "plain")])
def test_a_leaf_lies_across_its_cell(code, look):
    assert doors(watabou(code)) == {((5.5, 3, 5.5, 4), look)}


def test_a_secret_door_is_flush_with_the_wall_that_hides_it():
    assert doors(watabou(6)) == {((5, 3, 5, 4), "secret")}


@pytest.mark.parametrize("code", [3, 8, 9])
def test_stairs_go_down_the_way_of_travel(code):
    assert (doors(watabou(code)), fixtures(watabou(code))) == (set(), {("stairs", (5.5, 3.5), 270)})


@pytest.mark.parametrize(
    ("code", "words"), [(0, "2 rooms."), (2, "1 narrow opening"), (12, "Skipped 1 door of an unknown")]
)
def test_other_doorways_stay_open(code, words):
    assert not doors(watabou(code)) and words in watabou(code).summary


def test_a_rotunda_is_round_and_joined_to_its_doorway():
    floor = area(watabou(rotunda=True))
    assert floor.area == pytest.approx(10 + pi * 1.5**2, abs=0.1) and len(floor.geoms) == 1


def test_water_stays_on_the_floor():
    imported = watabou(water=[{"x": x, "y": y} for x in range(-6, -2) for y in range(-3, 4)])
    assert area(imported, "water").bounds == (2, 2, 4, 5)


BITS = {"#": 0x10, ".": 2, ",": 4, "a": 0x1_0004, "d": 0x2_0004, "l": 0x4_0004, "t": 0x8_0004, "s": 0x10_0004}
BITS |= {"p": 0x20_0004, "v": 0x40_0004, "^": 0x80_0004, "1": 0x3100_0042}


def cells(door="d", stairs="v"):
    rows = "        ", " ...    ", f" .1.{door},{stairs} ", " ...#   ", "        "
    return [[BITS.get(letter, 0) for letter in row] for row in rows]


def donjon(**room):
    exits = {"east": [{"row": 1, "col": 3, "desc": "Oak door", "trap": "Needle:\n   DC 10"}]}
    contents = {"summary": "Ogre", "detail": {"monster": ["An ogre", "--", "Treasure: 3 gp"]}}
    room = {
        "id": "1",
        "north": 0,
        "south": 2,
        "west": 0,
        "east": 2,
        "doors": exits,
        "contents": contents,
        **room,
    }
    features = {"a": {"detail": "A draught", "summary": "Draught", "marks": [{"row": 2, "col": 5}]}}
    settings = {"bleed": 1, "name": "Vaults", "n_rows": 3, "map_rows": "65"}
    return {"cells": cells(), "rooms": [None, room], "settings": settings, "corridor_features": features}


def test_the_bleed_moves_rooms_but_not_corridor_features():
    imported = read(donjon())
    room, feature = imported.map.notes
    assert (room.name, room.at, feature.text, feature.at) == ("1. Ogre", (2.5, 2.5), "A draught", (5.5, 2.5))
    assert "- An ogre\n- Treasure: 3 gp" in room.text and "East: Oak door. Trap: Needle: DC 10" in room.text
    assert (imported.map.name, imported.map.size, area(imported).area) == ("Vaults", (8, 5), 12)
    assert (imported.map.grid.scale, imported.map.grid.unit) == (10, "ft")


@pytest.mark.parametrize(
    ("letter", "x", "look"),
    [
        ("d", 4.5, "plain"),
        ("t", 4.5, "plain"),
        ("l", 4.5, "locked"),
        ("p", 4.5, "portcullis"),
        ("a", 4.5, "archway"),
        ("s", 4, "secret"),
    ],
)
def test_each_of_the_six_bits_is_a_door(letter, x, look):
    assert doors(read({"cells": cells(letter)})) == {((x, 2, x, 3), look)}


@pytest.mark.parametrize(("letter", "turn"), [("v", 270), ("^", 90)])
def test_stairs_lead_up_or_down_into_their_dead_end(letter, turn):
    assert fixtures(read({"cells": cells(stairs=letter)})) == {("stairs", (6, 2.5), turn)}


def test_cells_may_be_strings_and_the_file_may_have_its_own_legend():
    assert area(read({"cells": [[str(cell) for cell in row] for row in cells()]})).area == 12
    assert area(read({"cell_bit": {"room": 8, "corridor": 1}, "cells": [[8, 1, 2]]})).area == 2


@pytest.mark.parametrize(
    ("shape", "form"), [("square", "rectangle"), ("circle", "round"), ("polygon", "polygon")]
)
def test_a_room_has_its_shape_whatever_its_number_of_sides(shape, form):
    imported = read(donjon(shape=shape, polygon=5))
    assert imported.map.shapes[0].form == form and len(area(imported).geoms) == 1


ROWS = "||||||", "|F|F||||", "|F|F|DSL|SD|SDD|", "|DPT|||||", "|F|DR|F|||", "||||||"
TSV = "\n".join(ROWS).replace("|", "\t") + "\n"


@pytest.mark.parametrize(
    "text",
    [
        TSV,
        TSV.replace("\n", "\r\n"),
        TSV.replace("\t", ";"),
        TSV.replace("\n", "\n\n"),
        "\n".join(map(str.rstrip, TSV.split("\n"))),
    ],
    ids=["as written", "Windows", "semicolons", "double spaced", "trimmed"],
)
def test_a_table_keeps_its_rows_of_rock(text):
    imported = read_map_bytes(text.encode(), "The Vaults 01 (tsv).txt")
    assert (imported.map.name, area(imported).area, area(imported).bounds) == ("The Vaults", 11, (1, 1, 6, 5))
    assert doors(imported) == {
        ((3, 2, 3, 3), "secret"),
        ((1, 3.5, 2, 3.5), "portcullis"),
        ((2.5, 4, 2.5, 5), "plain"),
    }
    assert fixtures(imported) == {("stairs", (5, 2.5), 270)}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TSV.replace("DR", "DX"), 'line 5, field 3 is "DX"'),
        (TSV[:27], "cut short in line 3"),
        ({"rects": []}, "no floor"),
        ({"rects": "\ud800"}, "not a character"),
        ({"rects": [{"x": 0, "y": 0, "w": 90_000, "h": 90_000}]}, "the limit is 1,000 a side"),
        ({"rects": [{"x": 0, "y": 0, "w": 1.5, "h": 1}]}, r"rects\[0\].w"),
        ({"cells": [[2, 2], [2]]}, "row 1 of its"),
        ({"cell_bit": {}}, '"cells" is missing'),
        (donjon(west=40, east=42), "room 1 is not on the floor"),
    ],
    ids=lambda value: "" if len(str(value)) > 30 else None,
)
def test_a_damaged_dungeon_is_refused_with_its_cause(data, cause):
    with pytest.raises(FileError, match=f"^deep can't be read as a .* dungeon: .*{cause}"):
        read_map_bytes((data if isinstance(data, str) else json.dumps(data)).encode(), "deep")


def test_a_watabou_dungeons_notes_come_in_the_order_of_their_numbers():
    notes = [{"text": "Dust", "ref": ref, "pos": {"x": 0.5, "y": 0.5}} for ref in ("10", "1", "2")]
    assert [note.name for note in watabou(notes=notes).map.notes] == ["1. Dust", "2. Dust", "10. Dust"]
