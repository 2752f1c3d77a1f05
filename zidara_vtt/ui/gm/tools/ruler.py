"""The tool that measures, and lays bursts, cones and lines."""

from functools import cached_property, partial
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QWidget

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.templates import LONGEST_TEMPLATE, Shape
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Tool
from zidara_vtt.ui.widgets.chips import chip

_SHAPES: tuple[Shape | None, ...] = (None, "burst", "cone", "line")


class RulerTool(Tool):
    """A measure stays after the release, for the table to read. A template goes to the game."""

    title = "Ruler"
    icon = "ruler"
    key = "R"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._shape: Shape | None = None
        self._start: Point | None = None
        self._ends: tuple[Point, Point] | None = None
        self._buttons = QButtonGroup(bench)

    @cached_property
    def options(self) -> QWidget:
        strip = QWidget()
        row = QHBoxLayout(strip)
        row.setContentsMargins(8, 4, 8, 4)
        for index, shape in enumerate(_SHAPES):
            title = (shape or "ruler").title()
            button = chip(f"{title}  {index + 1}", partial(self._choose, index), checked=shape == self._shape)
            button.setAccessibleName(title)
            button.setToolTip(f"{title} ({index + 1})")
            self._buttons.addButton(button, index)
            row.addWidget(button)
        row.addStretch()
        return strip

    @property
    def hint(self) -> str:
        if self._shape:
            return (
                f"Drag from where the {self._shape} starts, and release to aim it at all in it. Esc cancels."
            )
        return "Drag from one cell to another to measure. The players see it too. Esc clears it."

    def press(self, pointer: Pointer) -> None:
        self._start = self._place(pointer)
        self._show(None)

    def move(self, pointer: Pointer) -> None:
        if self._start is not None:
            end = self._place(pointer)
            self._show(None if end == self._start else (self._start, end))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self._start, ends = None, self._ends
        if self._shape and ends:
            self._show(None)
            origin, toward = map(self.bench.lattice.cell_of, ends)
            self.bench.desk.lay_template(self._shape, origin, toward, self._length(*ends))

    def wants_key(self, key: int) -> bool:
        # While a roll waits, digits are its faces.
        return 0 <= key - Qt.Key.Key_1 < len(_SHAPES) and self.bench.session.prompt is None

    def take_key(self, key: int) -> None:
        self._choose(key - Qt.Key.Key_1)

    def refresh(self) -> None:
        if self._ends:
            self._draw()

    def cancel(self) -> bool:
        measuring = bool(self._start or self._ends)
        self._start = None
        self._show(None)
        return measuring

    def _choose(self, index: int) -> None:
        self.cancel()
        self._shape = _SHAPES[index]
        self._buttons.button(index).setChecked(True)
        self.bench.stirred.emit()

    def _place(self, pointer: Pointer) -> Point:
        """The game is told of a template in whole cells, so that is how it is shown."""
        return self.bench.cell(pointer.at) if self._shape else self.bench.place(pointer.at)

    def _length(self, start: Point, end: Point) -> int:
        return min(ceil(self.bench.lattice.distance(start, end)), LONGEST_TEMPLATE)

    def _show(self, ends: tuple[Point, Point] | None) -> None:
        if ends != self._ends:
            self._ends = ends
            self._draw()

    def _draw(self) -> None:
        shape, ends = self._shape, self._ends
        if ends is None:
            self.bench.show_measure(None)
        elif shape is None:
            self.bench.show_measure(lambda measurer: measurer.ruler(*ends))
        else:
            self.bench.show_measure(lambda measurer: measurer.template(shape, *ends, self._length(*ends)))
