"""What the GM sees of a drawing before it is made, and of what is selected."""

from dataclasses import dataclass
from math import dist

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.render import theme
from zidara_vtt.render.drawing.palette import PALETTES
from zidara_vtt.render.drawing.paths import path_of
from zidara_vtt.render.drawing.props import Props, turned_bounds
from zidara_vtt.render.drawing.writing import paint_stroke, stroke_bounds
from zidara_vtt.render.marks import Layer, Mark, around, grown, pen
from zidara_vtt.render.pointers import Handle
from zidara_vtt.views.drawing import MapStyle, PropView, StrokeView

_GUIDE_REACH = 5


@dataclass(frozen=True)
class Outline(Mark):
    """Lines and areas. What takes away is red and dashed; what is `faint` is only under the pointer."""

    layer = Layer.HALO

    geometry: BaseGeometry
    takes_away: bool = False
    faint: bool = False

    def bounds(self) -> QRectF:
        if self.geometry.is_empty:
            return QRectF()
        left, top, right, bottom = self.geometry.bounds
        return grown(QRectF(self.style.point((left, top)), self.style.point((right, bottom))), 4)

    def paint(self, painter: QPainter) -> None:
        path = QTransform.fromScale(self.style.cell, self.style.cell).map(path_of(self.geometry))
        colour = theme.FOE if self.takes_away else theme.GOLD
        painter.setOpacity(0.55 if self.faint else 1)
        if self.geometry.area and not self.faint:
            painter.fillPath(path, theme.tint(colour, 0.16))
        painter.strokePath(path, pen(theme.tint(theme.INK, 0.7), 4))
        painter.strokePath(path, pen(colour, 2.4, dashed=self.takes_away))


@dataclass(frozen=True)
class Ghost(Mark):
    """A stamp, fixture or stroke as it will look."""

    layer = Layer.HALO

    thing: PropView | StrokeView
    look: MapStyle

    def bounds(self) -> QRectF:
        thing, cell = self.thing, self.style.cell
        if isinstance(thing, StrokeView):
            box = stroke_bounds(thing)
        else:
            box = grown(turned_bounds(thing.at, thing.size, thing.turn), 0.2)
        return QRectF(box.topLeft() * cell, box.size() * cell)

    def paint(self, painter: QPainter) -> None:
        painter.scale(self.style.cell, self.style.cell)
        if isinstance(self.thing, StrokeView):
            paint_stroke(painter, self.thing, PALETTES[self.look])
        else:
            painter.setOpacity(0.75)
            Props(PALETTES[self.look]).paint(painter, self.thing, self.style.cell)


@dataclass(frozen=True)
class Guide(Mark):
    """The corners of the cells round the pointer, since rock has no grid to aim by."""

    layer = Layer.HALO

    cell: Cell
    lattice: Lattice

    def bounds(self) -> QRectF:
        return around(self.style.point(self.lattice.centre(self.cell)), _GUIDE_REACH * self.style.cell + 3)

    def paint(self, painter: QPainter) -> None:
        middle, near = self.lattice.centre(self.cell), range(-_GUIDE_REACH, _GUIDE_REACH + 1)
        cells = ((self.cell[0] + dx, self.cell[1] + dy) for dx in near for dy in near)
        for corner in {corner for cell in cells for corner in self.lattice.corners(cell)}:
            if (fade := 1 - dist(corner, middle) / _GUIDE_REACH) > 0 and min(corner) >= 0:
                painter.setPen(pen(theme.tint(theme.FAINT, fade), 3))
                painter.drawPoint(self.style.point(corner))


@dataclass(frozen=True)
class GripMark(Handle):
    says: str = ""

    @property
    def tip(self) -> str:
        return self.says
