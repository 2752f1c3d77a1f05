"""The tool that measures."""

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Tool


class RulerTool(Tool):
    """A measure stays after the release, for the table to read."""

    title = "Ruler"
    icon = "ruler"
    key = "R"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._start: Cell | None = None
        self._ends: tuple[Cell, Cell] | None = None

    @property
    def hint(self) -> str:
        return "Drag from one cell to another to measure. The players see it too. Esc clears it."

    def press(self, pointer: Pointer) -> None:
        self._start = self.bench.cell(pointer.at)
        self._show(None)

    def move(self, pointer: Pointer) -> None:
        if self._start is not None:
            end = self.bench.cell(pointer.at)
            self._show(None if end == self._start else (self._start, end))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self._start = None

    def refresh(self) -> None:
        if self._ends:
            self.bench.show_ruler(self._ends)

    def cancel(self) -> bool:
        measuring = bool(self._start or self._ends)
        self._start = None
        self._show(None)
        return measuring

    def _show(self, ends: tuple[Cell, Cell] | None) -> None:
        if ends != self._ends:
            self._ends = ends
            self.bench.show_ruler(ends)
