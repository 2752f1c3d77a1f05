"""The tool that fits the grid to a picture, from a drag over a few of its cells."""

from collections.abc import Callable
from functools import partial
from math import dist

from zidara_vtt.formats.grid_fit import Fit, fit_hexes, fit_squares
from zidara_vtt.geometry.grid import Point, rectangle
from zidara_vtt.model.actions.grid import SetGrid
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pointers import Handle, Lasso
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.jobs import Errand
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Tool

_LEAST_CELL_PX = 4


class FitGridTool(Tool):
    """It isn't on the rail. `done` is called once the grid is set."""

    title = "Drag over cells"
    icon = "grid-3x3"
    key = ""

    def __init__(self, bench: Bench, done: Callable[[], object]) -> None:
        super().__init__(bench)
        self._done = done
        self._press: Pointer | None = None
        self._ends: tuple[Point, Point] | None = None
        self._errand = Errand(bench, self._refuse)

    @property
    def hint(self) -> str:
        if self._errand.busy:
            return "Fitting the grid to the picture… Esc cancels."
        if self._ends and self.bench.name_field.is_open:
            return f"Type the {self._question.lower()}, then Enter. Esc drops it."
        if self._hexes:
            return (
                "Drag along a line of hexes in the picture, from the middle of one to the middle of another."
            )
        return "Drag over a few squares of the picture, from corner to corner. More squares fit better."

    @property
    def _hexes(self) -> bool:
        return self.bench.view.map.lattice.kind == "hex"

    @property
    def _question(self) -> str:
        (x1, y1), (x2, y2) = self._ends or ((0, 0), (0, 0))
        way = "across" if abs(x2 - x1) >= abs(y2 - y1) * 0.8 else "down"
        return "Number of steps" if self._hexes else f"Number of cells {way}"

    def marks(self, style: Style) -> list[Mark]:
        if not self._ends or not (self._press or self.bench.name_field.is_open or self._errand.busy):
            return []
        if self._hexes:
            return [Lasso(style, self._ends), *(Handle(style, end, n) for n, end in enumerate(self._ends))]
        return [Lasso(style, rectangle(*self._ends))]

    def press(self, pointer: Pointer) -> None:
        self.cancel()
        self._press = pointer if self.bench.view.map.picture else None

    def move(self, pointer: Pointer) -> None:
        if self._press and (self._ends or pointer.is_far_from(self._press)):
            self._ends = self._press.at, pointer.at

    def release(self, pointer: Pointer) -> None:
        if self._press:
            self.move(pointer)
            self._press = None
            if self._ends:
                (x1, y1), (x2, y2) = self._ends
                self.bench.ask_name(
                    self._question, "", ((x1 + x2) / 2, (y1 + y2) / 2), partial(self._fit, self._ends)
                )

    def cancel(self) -> bool:
        busy = self._errand.cancel() or self._press is not None
        self._press = self._ends = None
        return busy

    def _fit(self, ends: tuple[Point, Point], text: str) -> None:
        map = self.bench.view.map
        start, end = (
            (x * map.cell_px + map.offset_px[0], y * map.cell_px + map.offset_px[1]) for x, y in ends
        )
        axis = int(self._question.endswith("down"))
        length = dist(start, end) if self._hexes else abs(end[axis] - start[axis])
        most = max(int(length / _LEAST_CELL_PX), 1)
        if not (text.isdecimal() and len(text) < 6 and 1 <= int(text) <= most):
            self._refuse(f"The {self._question.lower()} must be a whole number from 1 to {most}.")
        elif length < _LEAST_CELL_PX:
            self._refuse("That drag is too short to be a cell.")
        elif map.picture:
            picture, cells = self.bench.session.table.picture(map.picture), int(text)
            if self._hexes:
                self._errand.start(partial(fit_hexes, picture, start, end, cells), self._set)
            else:
                self._errand.start(partial(fit_squares, picture, start, length / cells, cells), self._set)

    def _set(self, fit: Fit) -> None:
        session = self.bench.session
        # Drawn, so that the GM sees how well it fits.
        action = SetGrid(
            kind="hex" if self._hexes else "square",
            flat_top=fit.flat_top,
            cell_px=fit.cell_px,
            offset_px=fit.offset_px,
            drawn=True,
        )
        self._done()
        if session.submit(action):
            how = "fitted to the lines of the picture" if fit.refined else "as dragged"
            session.noticed.emit(f"A cell is {fit.cell_px:.5g} px, {how}.")

    def _refuse(self, reason: str) -> None:
        self.bench.session.refused.emit(reason, None)
        self.bench.stirred.emit()
