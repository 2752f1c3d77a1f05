"""The base of the Draw tool's modes, and their options as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtGui import QIcon

from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.drawn import Drawn, drawn_in
from zidara_vtt.render.labels import Label, Line
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Tool

T = TypeVar("T")
SNAPPING = "Shift snaps to half cells, and Ctrl not at all."


class Choice(Generic[T]):
    """One of several, by title. `more` is a last entry of its menu that does something else."""

    def __init__(self, title: str, values: dict[str, T], chosen: str = "") -> None:
        self.title = title
        self.values = values
        self.chosen = chosen or next(iter(values))
        self.icon: Callable[[T], QIcon] | None = None
        self.more: tuple[str, Callable[[], object]] | None = None

    @property
    def value(self) -> T:
        return self.values[self.chosen]


@dataclass
class Switch:
    title: str
    key: str
    tip: str
    on: bool = False

    def run(self) -> None:
        self.on = not self.on


@dataclass(frozen=True)
class Button:
    title: str
    key: str
    icon: str
    run: Callable[[], object]
    enabled: Callable[[], bool] = lambda: True


Option = Choice[Any] | Switch | Button


def hidden_switch() -> Switch:
    return Switch("GM only", "H", "Keep it from the players")


class Mode(Tool):
    """Follows the pointer: `trail` is where it has been since the press, and `pointer` where it is."""

    how: ClassVar[str]
    settings: Sequence[Option] = ()

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.trail: list[Pointer] = []
        self.pointer: Pointer | None = None
        self.dragged = False

    @property
    def hint(self) -> str:
        return self.how + " Esc cancels." * bool(self.trail)

    @property
    def things(self) -> list[Drawn]:
        return drawn_in(self.bench.session.table.shown, self.bench.view.scene)

    def press(self, pointer: Pointer) -> None:
        self.trail, self.pointer, self.dragged = [pointer], pointer, False

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self.trail:
            self.trail.append(pointer)
            self.dragged |= pointer.is_far_from(self.trail[0])

    def release(self, pointer: Pointer) -> None:
        if self.trail:
            self.move(pointer)
            self.finish()
        self.trail, self.dragged = [], False

    def double_click(self, pointer: Pointer) -> None:
        """The first click has drawn already, and a second thing under the first would go unseen."""

    def finish(self) -> None:
        """The button has come up."""
        raise NotImplementedError

    def cancel(self) -> bool:
        held, self.trail, self.pointer, self.dragged = bool(self.trail), [], None, False
        return held

    def on_sheet(self, at: Point) -> Point:
        """Paper grows to the right and downwards, but a picture doesn't."""
        map = self.bench.view.map
        right, bottom = map.lattice.extent(map.size) if map.picture else at
        return round(max(0, min(at[0], right)), 3), round(max(0, min(at[1], bottom)), 3)

    def snapped(self, pointer: Pointer, *, middle: bool = False, halves: bool = False) -> Point:
        """At the nearest corner of a cell, or the `middle` of one; or with `halves`, whichever is nearer."""
        at, lattice = self.on_sheet(pointer.at), self.bench.view.map.lattice
        if pointer.ctrl or lattice.kind == "none":
            return at
        if lattice.kind == "square" and (halves or pointer.shift):
            return round(at[0] * 2) / 2, round(at[1] * 2) / 2
        return lattice.centre(lattice.cell_under(at)) if middle or halves else lattice.nearest_corner(at)

    def traced(self) -> tuple[Point, ...]:
        return tuple(self.on_sheet(pointer.at) for pointer in self.trail)


def size_caption(style: Style, size: Point, at: Point) -> Mark:
    line = Line(f"{round(size[0], 1):g} × {round(size[1], 1):g}", style.text + 1, bold=True)
    return Label(style, (line,), (at[0] * style.cell, at[1] * style.cell - style.text))
