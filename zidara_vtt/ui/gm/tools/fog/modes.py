"""The ways of revealing and hiding ground: by the room, with a brush, a rectangle or a polygon."""

from collections.abc import Callable
from math import dist
from typing import Any, ClassVar

import shapely
from PySide6.QtCore import QLineF, Qt
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.grid import Point, rectangle
from zidara_vtt.geometry.outlines import block_outline, rings_of
from zidara_vtt.model.actions.fog import NO_ROOMS, Cover, Reveal, brushed
from zidara_vtt.model.fog_sight import fog_record, rooms_of, uncovered
from zidara_vtt.render.fog_marks import Swathe
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pointers import Handle
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Tool

BRUSH_WIDTHS = (1.0, 2.0, 4.0, 8.0)
_CLOSING_PX = 9


class Mode(Tool):
    """Its `key` works while the Fog tool is chosen. `hiding` is the strip's switch, which Shift reverses."""

    switched: ClassVar[bool] = True

    def __init__(self, bench: Bench, hiding: Callable[[], bool]) -> None:
        super().__init__(bench)
        self._switch = hiding
        self._pointer: Pointer | None = None

    @property
    def hiding(self) -> bool:
        return self._switch() != bool(self._pointer and self._pointer.shift)

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def _saying(self, gesture: str) -> str:
        verb, other = ("hide", "reveals") if self._switch() else ("reveal", "hides")
        return f"{gesture} to {verb} it. Shift {other}."

    def _submit(self, **area: Any) -> None:
        self.bench.session.submit((Cover if self.hiding else Reveal)(**area))


class RoomMode(Mode):
    title, icon, key = "Room", "door-open", "1"
    switched = False

    def __init__(self, bench: Bench, hiding: Callable[[], bool]) -> None:
        super().__init__(bench, hiding)
        self._room: BaseGeometry = shapely.Polygon()
        self._is_revealed = False
        self._is_whole_map = False
        self._pressed = False

    @property
    def hint(self) -> str:
        if self._is_whole_map:
            return NO_ROOMS
        if fog_record(self.bench.session.table.shown, self.bench.view.scene) is None:
            return "Click a room to reveal it and cover the rest. Shift+click hides just that room."
        return "Click a room to reveal it, or to hide it again. Shift+click always hides."

    @property
    def hiding(self) -> bool:
        return self._is_revealed or bool(self._pointer and self._pointer.shift)

    def marks(self, style: Style) -> list[Mark]:
        if self._room.is_empty or self._is_whole_map:
            return []
        return [Swathe(style, rings_of(self._room), self.hiding)]

    def move(self, pointer: Pointer) -> None:
        super().move(pointer)
        if not shapely.contains_xy(self._room, *pointer.at):
            self.refresh()

    def refresh(self) -> None:
        if self._pointer:
            state, ground = self.bench.session.table.shown, self.bench.view.scene
            rooms = rooms_of(state, ground)
            self._room = room = rooms.at(self._pointer.at)
            self._is_whole_map = rooms.is_whole_map(room)
            self._is_revealed = (room - uncovered(state, ground, "revealed")).area < room.area / 200

    def press(self, pointer: Pointer) -> None:
        self._pressed = True
        self.move(pointer)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        pressed, self._pressed = self._pressed, False
        if pressed and not self._room.is_empty:
            self._submit(room=pointer.at)

    def double_click(self, pointer: Pointer) -> None:
        """The first click has done it, and a second would take it back."""

    def cancel(self) -> bool:
        pressed, self._pressed = self._pressed, False
        self._pointer, self._room, self._is_whole_map = None, shapely.Polygon(), False
        return pressed


class BrushMode(Mode):
    title, icon, key = "Brush", "brush", "2"

    def __init__(self, bench: Bench, hiding: Callable[[], bool]) -> None:
        super().__init__(bench, hiding)
        self.width = BRUSH_WIDTHS[1]
        self._path: list[Point] = []

    @property
    def hint(self) -> str:
        return (
            "Esc cancels." if self._path else self._saying("Paint over ground") + " [ and ] change the size."
        )

    def marks(self, style: Style) -> list[Mark]:
        path = self._path or ([self._pointer.at] if self._pointer else [])
        return [Swathe(style, rings_of(brushed(tuple(path), self.width)), self.hiding)] if path else []

    def press(self, pointer: Pointer) -> None:
        self._pointer, self._path = pointer, [_rounded(pointer.at)]

    def move(self, pointer: Pointer) -> None:
        super().move(pointer)
        if self._path and dist(self._path[-1], pointer.at) > self.width / 8:
            self._path.append(_rounded(pointer.at))

    def release(self, pointer: Pointer) -> None:
        self._pointer, path, self._path = pointer, self._path, []
        if path:
            self._submit(brush=(*path, _rounded(pointer.at)), width=self.width)

    def wants_key(self, key: int) -> bool:
        return key in (Qt.Key.Key_BracketLeft, Qt.Key.Key_BracketRight)

    def take_key(self, key: int) -> None:
        index = BRUSH_WIDTHS.index(self.width) + (1 if key == Qt.Key.Key_BracketRight else -1)
        self.width = BRUSH_WIDTHS[min(max(index, 0), len(BRUSH_WIDTHS) - 1)]

    def cancel(self) -> bool:
        path, self._path, self._pointer = self._path, [], None
        return bool(path)


class RectangleMode(Mode):
    title, icon, key = "Rectangle", "square", "3"

    _start: Pointer | None = None

    @property
    def hint(self) -> str:
        return "Esc cancels." if self._start else self._saying("Drag over ground") + " Ctrl skips snapping."

    def marks(self, style: Style) -> list[Mark]:
        return [Swathe(style, (self._outline(self._pointer),), self.hiding)] if self._pointer else []

    def press(self, pointer: Pointer) -> None:
        self._start = self._pointer = pointer

    def release(self, pointer: Pointer) -> None:
        self._pointer = pointer
        outline, start, self._start = self._outline(pointer), self._start, None
        if start and shapely.Polygon(outline).area:
            self._submit(polygon=outline)

    def cancel(self) -> bool:
        start, self._start, self._pointer = self._start, None, None
        return start is not None

    def _outline(self, pointer: Pointer) -> tuple[Point, ...]:
        ends = (self._start or pointer).at, pointer.at
        if pointer.ctrl or self.bench.lattice.kind == "none":
            return rectangle(*map(_rounded, ends))
        return block_outline(self.bench.lattice, *map(self.bench.cell, ends))


class PolygonMode(Mode):
    title, icon, key = "Polygon", "pentagon", "4"

    _corners: tuple[Point, ...] = ()
    _pressed = False

    @property
    def hint(self) -> str:
        if self._corners:
            return "Click the next corner. The first corner or Enter finishes, and Backspace takes one back."
        return self._saying("Click the corners of any ground") + " Ctrl skips snapping."

    def marks(self, style: Style) -> list[Mark]:
        corners = (*self._corners, *([self._corner(self._pointer)] if self._pointer else []))
        dots = [Handle(style, corner, index) for index, corner in enumerate(corners)]
        return [Swathe(style, (corners,), self.hiding), *dots] if self._corners else []

    def press(self, pointer: Pointer) -> None:
        self._pressed = True

    def release(self, pointer: Pointer) -> None:
        self._pointer, pressed, self._pressed = pointer, self._pressed, False
        corner = self._corner(pointer)
        if pressed and len(self._corners) >= 3 and self._is_at_first(pointer):
            self._finish()
        elif pressed and corner not in self._corners:
            self._corners += (corner,)

    def double_click(self, pointer: Pointer) -> None:
        self._finish()

    def wants_key(self, key: int) -> bool:
        return bool(self._corners) and key in (Qt.Key.Key_Backspace, Qt.Key.Key_Return, Qt.Key.Key_Enter)

    def take_key(self, key: int) -> None:
        if key == Qt.Key.Key_Backspace:
            self._corners = self._corners[:-1]
        else:
            self._finish()

    def cancel(self) -> bool:
        drawing = bool(self._corners) or self._pressed
        self._corners, self._pressed = (), False
        return drawing

    def _corner(self, pointer: Pointer) -> Point:
        return self.bench.corner(pointer.at, snap=not pointer.ctrl)

    def _is_at_first(self, pointer: Pointer) -> bool:
        away = QLineF(self.bench.canvas.to_viewport(self._corners[0]), pointer.pixel).length()
        return away <= _CLOSING_PX or self._corner(pointer) == self._corners[0]

    def _finish(self) -> None:
        if len(self._corners) >= 3:
            corners, self._corners = self._corners, ()
            self._submit(polygon=corners)


def _rounded(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)
