"""Moving a zone by its label, and reshaping it by its handles."""

from zidara_vtt.geometry.grid import Point, bounding, rectangle
from zidara_vtt.model.actions.zones import EditZone
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pointers import Handle, Lasso
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Drag
from zidara_vtt.views.canvas import ZoneView


def handles(zone: ZoneView, style: Style) -> list[Mark]:
    sides = enumerate(zip(zone.outline, (*zone.outline[1:], zone.outline[0]), strict=True))
    return [
        Lasso(style, zone.outline),
        *(Handle(style, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), index, True) for index, (a, b) in sides),
        *(Handle(style, corner, index) for index, corner in enumerate(zone.outline)),
    ]


class ZoneMove(Drag):
    def __init__(self, bench: Bench, start: Pointer, zone: ZoneView) -> None:
        super().__init__(bench, start)
        self.hint = f"Release to move the {bench.wording.area}. Ctrl skips snapping. Esc cancels."
        self._zone = zone
        self._outline = zone.outline

    def move(self, pointer: Pointer) -> None:
        lattice, (low, high) = self.bench.lattice, bounding(self._zone.outline)
        size, home = lattice.extent(self.bench.view.map.size), lattice.centre((0, 0))
        x, y = (
            home[n] + max(-low[n], min(pointer.at[n] - self.start.at[n], size[n] - high[n])) for n in (0, 1)
        )
        # From one cell's centre to another's, so that it covers the same shape of cells as before.
        x, y = lattice.centre(lattice.place((x, y), snap=not pointer.ctrl))
        dx, dy = round(x - home[0], 6), round(y - home[1], 6)
        self._outline = tuple((x + dx, y + dy) for x, y in self._zone.outline)

    def marks(self, style: Style) -> list[Mark]:
        return [Lasso(style, self._outline)]

    def finish(self) -> None:
        if self._outline != self._zone.outline:
            self.bench.session.submit(EditZone(zone=self._zone.id, outline=self._outline))


class ZoneReshape(ZoneMove):
    """A rectangle stays one, unless Shift is held or a corner is added."""

    hint = "Shift moves one corner of a rectangle alone. Ctrl skips snapping. Esc cancels."

    def __init__(self, bench: Bench, start: Pointer, zone: ZoneView, handle: Handle) -> None:
        super().__init__(bench, start, zone)
        self._handle = handle

    def move(self, pointer: Pointer) -> None:
        old, index = self._zone.outline, self._handle.index
        to = self.bench.corner(pointer.at, snap=not pointer.ctrl)
        corners: tuple[Point, ...]
        if self._handle.between:
            corners = (*old[: index + 1], to, *old[index + 1 :])
        elif len(old) == 4 and set(old) == set(rectangle(*bounding(old))) and not pointer.shift:
            corners = rectangle(*bounding((old[index - 2], to)))
        else:
            corners = (*old[:index], to, *old[index + 1 :])
        self._outline = tuple(corner for n, corner in enumerate(corners) if corner != corners[n - 1]) or (to,)
