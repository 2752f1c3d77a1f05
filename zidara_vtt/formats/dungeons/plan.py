"""A dungeon on whole cells, gathered piece by piece into a drawn map."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import atan2, cos, degrees, sin, tau
from typing import NamedTuple

import shapely

from zidara_vtt import limits
from zidara_vtt.formats.imported import Imported, Unreadable, as_name, checked, tally
from zidara_vtt.formats.progress import check
from zidara_vtt.geometry.floor import shape_area, solid, without_holes
from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.model.map_source import Map, MapDoor, MapFixture, MapNote, MapShape
from zidara_vtt.model.scene import DoorLook, Grid

WAYS: dict[str, Cell] = {"west": (-1, 0), "east": (1, 0), "north": (0, -1), "south": (0, 1)}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")
_MARKUP = re.compile(r"([\\`*_\[\]<])")


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, Point]:
        return (self.x, self.y), (self.x + self.width, self.y + self.height)

    def cells(self) -> Iterator[Cell]:
        return ((self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width))


def beside(cell: Cell, way: Cell) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]


def as_markdown(text: str) -> str:
    """Plain text that will show as it was written."""
    require_brevity(len(text))
    return _MARKUP.sub(r"\\\1", _CONTROLS.sub("", text)).strip()


class Plan:
    """`floor` is every cell of it. Those that no room covers become corridors."""

    def __init__(self, size: tuple[int, int], floor: set[Cell]) -> None:
        if not floor:
            raise Unreadable("it has no floor")
        require_room(size, len(floor))
        self.size = size
        self.floor = floor
        self.skipped: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()
        self._letters = 0
        self._loose = set(floor)
        self._shapes: list[MapShape] = []
        self._water: list[MapShape] = []
        self._doors: list[MapDoor] = []
        self._fixtures: list[MapFixture] = []
        self._notes: list[MapNote] = []

    def _count(self, noun: str) -> None:
        check()
        self._counts[noun] += 1
        if self._counts.total() > limits.THINGS:
            raise Unreadable(f"it has more than the limit of {limits.THINGS:,} rooms, doors and other things")
        if self._counts["room"] > limits.ROOMS:
            raise Unreadable(f"it has more than the limit of {limits.ROOMS:,} rooms")

    def room(self, box: Box, *, round: bool = False, sides: int = 0) -> None:
        self._count("room")
        self._loose.difference_update(box.cells())
        if round or sides:
            points = _polygon(box, sides) if sides else box.corners
            shape = MapShape(form="polygon" if sides else "round", points=points)
            self._shapes += [shape, *self._necks(box, shape_area(shape.form, shape.points))]
        else:
            self._shapes.append(MapShape(form="rectangle", points=box.corners))

    def _necks(self, box: Box, area: shapely.Geometry) -> Iterator[MapShape]:
        """Each way in goes on from the room's box until it meets the curved or slanting wall."""
        cells = set(box.cells())
        for cell in box.cells():
            for way in WAYS.values():
                if (outside := beside(cell, way)) in self.floor and outside not in cells:
                    self._count("")
                    x1, y1, x2, y2 = _across(cell, way, 0.5)
                    reach = box.width if way[0] else box.height
                    starts = (x1, y1), (x2, y2)
                    gaps = [_gap(start, (-way[0] * reach, -way[1] * reach), area) for start in starts]
                    depth = round(max(min(max(gaps), reach / 2), min(*gaps, reach / 2) + 0.3) + 0.05, 2)
                    yield MapShape(
                        form="rectangle", points=((x1, y1), (x2 - way[0] * depth, y2 - way[1] * depth))
                    )

    def find_rooms(self) -> None:
        """Of the floor that is left, whatever is two cells wide or more."""
        for x, y in sorted(self._loose, key=lambda cell: cell[::-1]):
            width = height = 0
            while self._loose.issuperset(Box(x + width, y, 1, 2).cells()):
                width += 1
            while width > 1 and self._loose.issuperset(Box(x, y + height, width, 1).cells()):
                height += 1
            if height:
                self.room(Box(x, y, width, height))

    def _corridors(self) -> Iterator[MapShape]:
        left = set(self._loose)
        for cell in sorted(self._loose):
            runs = []
            for way in (
                way for way in ((1, 0), (0, 1)) if beside(cell, (-way[0], -way[1])) not in self._loose
            ):
                run = [cell]
                while (ahead := beside(run[-1], way)) in self._loose:
                    run.append(ahead)
                runs.append(run)
            for run in (run for run in runs if len(run) > 1):
                self._count("")
                left.difference_update(run)
                yield MapShape(form="corridor", points=(_middle(run[0]), _middle(run[-1])))
        for cell in sorted(left):
            self._count("")
            yield MapShape(form="rectangle", points=Box(*cell, 1, 1).corners)

    def door(self, cell: Cell, way: Cell, look: DoorLook = "plain", *, secret: bool = False) -> None:
        """A secret one lies flush with the wall on the side `way`, where an alcove would give it away."""
        nouns = {"portcullis": "portcullis|portcullises", "archway": "archway"}
        self._count("secret door" if secret else nouns.get(look, "door"))
        ends = _across(cell, way, 0.5 if secret else 0)
        self._doors.append(MapDoor(ends=ends, look=look, secret=secret, open=look == "archway"))

    def narrowing(self, cell: Cell, way: Cell) -> None:
        self._count("narrow opening")
        x, y = _middle(cell)
        for side in (-0.4, 0.4):
            at = x + side * way[1], y + side * way[0]
            self._fixtures.append(MapFixture(kind="square_pillar", at=at, size=(0.2, 0.2)))

    def stairs(self, cells: list[Cell], down: Cell) -> None:
        self._count("flight of stairs|flights of stairs")
        (x1, y1), (x2, y2) = _middle(cells[0]), _middle(cells[-1])
        at, turn = ((x1 + x2) / 2, (y1 + y2) / 2), degrees(atan2(-down[0], down[1]))
        self._fixtures.append(MapFixture(kind="stairs", at=at, size=(1, len(cells)), turn=turn))

    def pillar(self, at: Point) -> None:
        self._count("pillar")
        self._fixtures.append(MapFixture(kind="pillar", at=at, size=(0.4, 0.4)))

    def flood(self, cells: Iterable[Cell]) -> None:
        """Once the rooms are in. Generators let water run on under the rock."""
        cells = set(cells)
        if len(cells) > limits.WATER_CELLS:
            raise Unreadable(f"it has more than the limit of {limits.WATER_CELLS:,} cells of water")
        wet = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in cells])
        if wet.is_empty:
            return
        floor = [shape_area(shape.form, shape.points) for shape in self._shapes]
        floor += [shapely.box(x, y, x + 1, y + 1) for x, y in self._loose & cells]
        pools = wet.buffer(-0.35).buffer(0.35, quad_segs=3).intersection(shapely.union_all(floor))
        pools = solid(shapely.set_precision(pools, 0.001).simplify(0.002))
        for _ in shapely.get_parts(pools):
            self._count("pool")
        if shapely.get_num_interior_rings(shapely.get_parts(pools)).sum() > limits.ISLANDS:
            raise Unreadable(f"its water has more than the limit of {limits.ISLANDS} islands")
        for outline in without_holes(pools):
            self._water.append(MapShape(form="polygon", points=outline[:-1], surface="water"))

    def note(self, name: str, markdown: str, at: Point | None) -> None:
        self._count("note")
        self._letters += len(markdown)
        require_brevity(self._letters)
        self._notes.append(MapNote(name=as_name(name, "Note"), text=markdown, at=at))

    def introduce(self, title: str, markdown: str) -> None:
        """What is said of the whole dungeon, as a note of its scene with no pin."""
        if markdown:
            self.note(title, markdown, None)

    def imported(self, title: str, grid: Grid | None = None) -> Imported:
        source = Map(
            name=title,
            size=self.size,
            grid=grid or Grid(),
            shapes=(*self._shapes, *self._corridors(), *self._water),
            doors=tuple(self._doors),
            fixtures=tuple(self._fixtures),
            notes=tuple(self._notes),
        )
        things = tally({noun: count for noun, count in self._counts.items() if noun}) or "corridors only"
        summary = f"A dungeon of {self.size[0]} × {self.size[1]} cells, with {things}."
        return Imported(
            checked(source), b"", f"{summary} Skipped {tally(self.skipped)}." if self.skipped else summary
        )


def require_room(size: tuple[int, int], floor_cells: int) -> None:
    if max(size) > limits.DUNGEON_CELLS:
        raise Unreadable(
            f"it is {size[0]:,} × {size[1]:,} cells, and the limit is {limits.DUNGEON_CELLS:,} a side"
        )
    if floor_cells > limits.FLOOR_CELLS:
        raise Unreadable(f"it has more than the limit of {limits.FLOOR_CELLS:,} cells of floor")


def require_brevity(letters: int) -> None:
    if letters > limits.NOTES_LETTERS:
        raise Unreadable(f"it has more than the limit of {limits.NOTES_LETTERS:,} characters of notes")


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def _across(cell: Cell, way: Cell, ahead: float) -> tuple[float, float, float, float]:
    """The line across a cell that is walked this way, so far ahead of its middle."""
    x, y = cell[0] + 0.5 + way[0] * ahead, cell[1] + 0.5 + way[1] * ahead
    dx, dy = abs(way[1]) / 2, abs(way[0]) / 2
    return x - dx, y - dy, x + dx, y + dy


def _gap(start: Point, ray: Point, area: shapely.Geometry) -> float:
    met = shapely.LineString([start, (start[0] + ray[0], start[1] + ray[1])]).intersection(area)
    return float("inf") if met.is_empty else float(met.distance(shapely.Point(start)))


def _polygon(box: Box, sides: int) -> tuple[Point, ...]:
    """Standing on one side, and stretched to fill the box."""
    angles = [tau * (corner + 0.5) / sides for corner in range(sides)]

    def spread(values: list[float], start: int, length: int) -> list[float]:
        return [round(start + (v - min(values)) / (max(values) - min(values)) * length, 3) for v in values]

    xs, ys = spread([*map(sin, angles)], box.x, box.width), spread([*map(cos, angles)], box.y, box.height)
    return tuple(zip(xs, ys, strict=True))
