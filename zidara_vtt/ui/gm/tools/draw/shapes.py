"""The modes that draw floor, water, difficult ground and walls."""

from itertools import groupby
from typing import ClassVar

import shapely
from PySide6.QtCore import Qt

from zidara_vtt.geometry.floor import Form, box_between, shape_area
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.drawing import DrawShape
from zidara_vtt.model.actions.walls import AddWall
from zidara_vtt.model.drawing import Surface
from zidara_vtt.render import theme
from zidara_vtt.render.drawing.previews import Outline
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pointers import Trail
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.draw.mode import SNAPPING, Choice, Mode, Switch, size_caption

# A hand's wobble is dropped, which leaves a cave few enough corners to reshape.
_WOBBLE = 0.12
# A drag counts as straight if it bounds less than this share of its length squared.
_STRAIGHT = 0.03
_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
_CLICKS = "Enter or a double-click ends it, and Backspace takes a corner back."


def _cut_switch() -> Switch:
    return Switch("Cut", "C", "Take away what is there instead of adding to it")


class RoomMode(Mode):
    title, icon, key = "Room", "square", "1"
    how = f"Drag out a room. Rooms that touch become one. {SNAPPING}"
    surface: ClassVar[Surface] = "floor"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.cut = _cut_switch()
        self.settings = [self.cut]

    @property
    def form(self) -> Form:
        return "rectangle"

    def _points(self) -> tuple[Point, ...]:
        if self.form != "cave":
            return self.snapped(self.trail[0]), self.snapped(self.trail[-1])
        line = shapely.LineString(traced := self.traced())
        if line.convex_hull.area < _STRAIGHT * line.length**2:
            # A drag from corner to corner, as for a room, goes round nothing: it gets an oval.
            oval = shape_area("round", (traced[0], traced[-1])).simplify(_WOBBLE)
            return tuple((x, y) for x, y in shapely.get_coordinates(oval)[:-1].tolist())
        return tuple((x, y) for x, y in line.simplify(_WOBBLE).coords)

    def marks(self, style: Style) -> list[Mark]:
        if not self.dragged:
            aiming = self.pointer and self.form != "cave"
            return (
                [Trail(style, (self.snapped(self.pointer),), theme.GOLD)] if self.pointer and aiming else []
            )
        points = self._points()
        area = Outline(style, shape_area(self.form, points), self.cut.on)
        if self.form == "cave":
            return [Outline(style, shapely.LineString(self.traced()), faint=True), area]
        at, size = box_between(*points)
        return [area, size_caption(style, size, at)]

    def finish(self) -> None:
        if self.dragged and not shape_area(self.form, points := self._points()).is_empty:
            action = DrawShape(form=self.form, points=points, surface=self.surface, cut=self.cut.on)
            self.bench.session.submit(action)


class RoundMode(RoomMode):
    title, icon, key = "Round room", "circle", "2"
    how = f"Drag from corner to corner of a round room. {SNAPPING}"

    @property
    def form(self) -> Form:
        return "round"


class CaveMode(RoomMode):
    title, icon, key = "Cave", "lasso", "4"
    how = "Drag round the outline of a cave, or straight across it."

    @property
    def form(self) -> Form:
        return "cave"


class WaterMode(RoomMode):
    title, icon, key = "Water", "waves", "W"
    how = "Drag round water, or straight across it. It is difficult ground, and stops at the walls."
    surface: ClassVar[Surface] = "water"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._form = Choice[Form]("Shape", {"Freehand": "cave", "Rectangle": "rectangle", "Round": "round"})
        self.settings = [self._form, self.cut]

    @property
    def form(self) -> Form:
        return self._form.value


class DifficultMode(WaterMode):
    title, icon, key = "Difficult ground", "mountain", "G"
    how = "Drag round difficult ground, or straight across it. It stops at the walls."
    surface: ClassVar[Surface] = "difficult"


class PathMode(Mode):
    """A click for each corner; or one drag for one stretch."""

    least: ClassVar[int] = 2

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._corners: list[Point] = []

    @property
    def hint(self) -> str:
        return f"Click the next corner. {_CLICKS} Esc cancels." if self._corners else super().hint

    def corner(self, pointer: Pointer) -> Point:
        return self.snapped(pointer)

    def stretch(self, start: Point, end: Point) -> list[Point]:
        return [start, end]

    def preview(self, style: Style, points: tuple[Point, ...]) -> list[Mark]:
        return []

    def draw(self, points: tuple[Point, ...]) -> None:
        raise NotImplementedError

    def _points(self) -> tuple[Point, ...]:
        ahead = [self.corner(self.pointer)] if self.pointer else []
        if self.dragged and not self._corners:
            ahead = self.stretch(self.corner(self.trail[0]), ahead[0])
        return tuple(point for point, _ in groupby([*self._corners, *ahead]))

    def marks(self, style: Style) -> list[Mark]:
        points = self._points()
        return [*self.preview(style, points), Trail(style, points, theme.GOLD)] if points else []

    def finish(self) -> None:
        whole = self.dragged and not self._corners
        self._corners = list(self._points())
        closed = len(self._corners) > 3 and self._corners[0] == self._corners[-1]
        if whole or closed:
            self._end()

    def _end(self) -> None:
        if len(self._corners) >= self.least:
            points, self._corners = tuple(self._corners), []
            self.draw(points)

    def double_click(self, pointer: Pointer) -> None:
        self._end()

    def wants_key(self, key: int) -> bool:
        return bool(self._corners) and key in (*_ENTER, Qt.Key.Key_Backspace)

    def take_key(self, key: int) -> None:
        if key in _ENTER:
            self._end()
        else:
            self._corners.pop()

    def cancel(self) -> bool:
        begun, self._corners = bool(self._corners), []
        return super().cancel() or begun


class PolygonMode(PathMode):
    title, icon, key = "Polygon room", "pentagon", "3"
    how = f"Click each corner of a room. {SNAPPING}"
    least = 3

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._cut = _cut_switch()
        self.settings = [self._cut]

    def preview(self, style: Style, points: tuple[Point, ...]) -> list[Mark]:
        return [Outline(style, shape_area("polygon", points), self._cut.on)]

    def draw(self, points: tuple[Point, ...]) -> None:
        points = points[:-1] if points[0] == points[-1] else points
        self.bench.session.submit(DrawShape(form="polygon", points=points, cut=self._cut.on))


class CorridorMode(PathMode):
    title, icon, key = "Corridor", "route", "5"
    how = f"Drag from one room into another, or click each bend. {SNAPPING}"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._width = Choice("Width", {"½ wide": 0.5, "1 wide": 1.0, "2 wide": 2.0, "3 wide": 3.0}, "1 wide")
        self._cut = _cut_switch()
        self.settings = [self._width, self._cut]

    def corner(self, pointer: Pointer) -> Point:
        """So that its walls fall on the grid's lines."""
        return self.snapped(pointer, middle=self._width.value != 2)

    def stretch(self, start: Point, end: Point) -> list[Point]:
        """On squares it turns one corner, and sets out the way that the drag did."""
        if self.trail[-1].ctrl or self.bench.view.map.lattice.kind != "square":
            return [start, end]
        x, y = next((point for point in map(self.corner, self.trail) if point != start), end)
        across = abs(x - start[0]) >= abs(y - start[1])
        return [start, (end[0], start[1]) if across else (start[0], end[1]), end]

    def preview(self, style: Style, points: tuple[Point, ...]) -> list[Mark]:
        return [Outline(style, shape_area("corridor", (points[0], *points), self._width.value), self._cut.on)]

    def draw(self, points: tuple[Point, ...]) -> None:
        action = DrawShape(form="corridor", points=points, width=self._width.value, cut=self._cut.on)
        self.bench.session.submit(action)


class WallMode(PathMode):
    title, icon, key = "Wall", "brick-wall", "6"
    how = f"Drag a wall, or click each corner, to divide a room or trace a picture. {SNAPPING}"

    def draw(self, points: tuple[Point, ...]) -> None:
        self.bench.session.submit(AddWall(points=points))
