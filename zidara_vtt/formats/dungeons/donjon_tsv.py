"""The table of cells that donjon writes, also as a spreadsheet saves it again. An empty field is rock."""

import re

from zidara_vtt import limits
from zidara_vtt.formats.dungeons.plan import WAYS, Plan, beside, require_room
from zidara_vtt.formats.imported import Imported, Unreadable, name_from, read_as
from zidara_vtt.geometry.grid import Cell

_CODE = re.compile(r"F|D[SP]?[LRTB]|SUU?|SDD?", re.IGNORECASE)
_SIDES = {"L": WAYS["west"], "R": WAYS["east"], "T": WAYS["north"], "B": WAYS["south"]}
_SEPARATORS = "\t,;"
_SUFFIX = re.compile(r"( 01)? \(tsv\)$")
_LARGEST_TEXT = 8 * limits.DUNGEON_CELLS**2


def is_donjon_tsv(start: str) -> bool:
    words = re.findall(r"[^\s,;\"]+", start)
    codes = sum(bool(_CODE.fullmatch(word)) for word in words)
    return codes > len(words) / 2 and any(separator in start for separator in _SEPARATORS)


def read(text: str, name: str) -> Imported:
    with read_as("a donjon dungeon", name):
        rows = _rows(text)
        size = max(len(row) for _, row in rows), len(rows)
        require_room(size, 0)
        codes: dict[Cell, str] = {}
        for y, (line, row) in enumerate(rows):
            for x, field in enumerate(row):
                if code := field.strip().strip('"').strip():
                    if not _CODE.fullmatch(code):
                        raise Unreadable(
                            f'line {line}, field {x + 1} is "{code[:20]}", which is no kind of cell'
                        )
                    codes[x, y] = code.upper()
        plan = Plan(size, set(codes))
        plan.find_rooms()
        for cell, code in codes.items():
            if code[0] == "D":
                plan.door(
                    cell, _SIDES[code[-1]], "portcullis" if "P" in code else "plain", secret="S" in code
                )
            elif code[0] == "S":
                _add_stairs(plan, codes, cell)
        return plan.imported(_SUFFIX.sub("", name_from(name, "Dungeon")))


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each with the number of its line."""
    text = text.removesuffix("\x1a").rstrip("\r\n")
    # Some programs double or treble the ends of lines.
    if len(text) > _LARGEST_TEXT or max(map(text.count, "\r\n")) > 4 * limits.DUNGEON_CELLS:
        raise Unreadable(f"it is larger than the limit of {limits.DUNGEON_CELLS:,} cells a side")
    separator = max(_SEPARATORS, key=text.count)
    lines = re.split(r"\r*\n|\r", text)
    rows = [(number, line.split(separator)) for number, line in enumerate(lines, 1)]
    # Where rows of rock have kept their tabs, no row has lost any, and a blank line is not a row.
    if any(len(row) > 1 and not "".join(row).strip(' "') for _, row in rows[:-1]):
        rows = [(number, row) for number, row in rows if len(row) > 1 or row[0].strip()]
        width = max(len(row) for _, row in rows)
        if len(rows[-1][1]) < width and all(len(row) == width for _, row in rows[:-1]):
            raise Unreadable(f"it is cut short in line {rows[-1][0]}")
    return rows


def _add_stairs(plan: Plan, codes: dict[Cell, str], cell: Cell) -> None:
    """The doubled code is the far end of a flight of two cells."""
    code, sign = codes[cell], 1 if codes[cell][1] == "D" else -1
    mate = code[:2] if len(code) == 3 else code + code[1]
    way = next((way for way in WAYS.values() if codes.get(beside(cell, way)) == mate), None)
    if way is None:
        x, y = next((way for way in WAYS.values() if beside(cell, way) in codes), (0, -1))
        plan.stairs([cell], (-x * sign, -y * sign))
    elif len(code) == 2:
        plan.stairs([cell, beside(cell, way)], (way[0] * sign, way[1] * sign))
