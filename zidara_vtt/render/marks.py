"""Marks: the things drawn over the ground. Scene items and exports paint the very same ones."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.lattice import SQUARES, Lattice
from zidara_vtt.render import theme

# The theme's colours are made for dark panels. These hold their own on pale art too.
SECRET_INK = "#8462e0"
STRIDE_INK = "#17907a"


@dataclass(frozen=True)
class Style:
    """`cell` is in logical pixels. Lettering grows with it, but stays within what can be read."""

    cell: float
    for_players: bool
    lattice: Lattice = SQUARES
    weight: float = 1
    """Lettering and lines are this much heavier than usual."""
    turn: int = 0
    """Lettering is turned clockwise on the map by so many quarters, to face its readers."""

    @cached_property
    def text(self) -> int:
        share, least, most = (0.25, 15, 44) if self.for_players else (0.21, 11, 17)
        return round(min(max(self.cell * share, least), most) * self.weight)

    @property
    def line(self) -> float:
        return min(max(self.cell / 26, 1.5), 7 if self.for_players else 4) * self.weight

    @property
    def labelled(self) -> bool:
        """From further out, only the names that matter most are written, or they would bury the map."""
        return self.cell >= 22

    def centre(self, at: Point, size: int = 1) -> Point:
        return self.lattice.centre(at, size)

    def point(self, at: Point) -> QPointF:
        return QPointF(at[0] * self.cell, at[1] * self.cell)

    def polygon(self, points: Iterable[Point]) -> QPolygonF:
        return QPolygonF([self.point(point) for point in points])

    def square(self, at: Point, size: float = 1) -> QRectF:
        return QRectF(at[0] * self.cell, at[1] * self.cell, size * self.cell, size * self.cell)


class Layer(IntEnum):
    ZONE = auto()
    STRIDE = auto()
    RANGE = auto()
    FOG = auto()
    DOOR = auto()
    LINK = auto()
    BOX = auto()
    GROUND_LABEL = auto()
    PIN = auto()
    ARROW = auto()
    HALO = auto()
    TOKEN = auto()
    NAME = auto()
    DIE = auto()
    POINTER = auto()


@dataclass(frozen=True)
class Mark:
    """Paints in its style's pixels, from the grid's origin. Equal marks paint equal pixels."""

    layer: ClassVar[Layer] = Layer.POINTER
    cached: ClassVar[bool] = False
    """Small and intricate, so worth keeping as a pixmap."""

    style: Style

    @property
    def key(self) -> Hashable:
        """Tells it from others of its class, from one view to the next."""
        return None

    @property
    def tip(self) -> str:
        return ""

    @property
    def pivot(self) -> QPointF | None:
        """What it turns about with the lettering. Without one it lies as the map does."""
        return None

    def upright(self) -> QTransform:
        if not self.style.turn or (pivot := self.pivot) is None:
            return QTransform()
        x, y = pivot.x(), pivot.y()
        return QTransform.fromTranslate(x, y).rotate(90 * self.style.turn).translate(-x, -y)

    @cached_property
    def extent(self) -> QRectF:
        """Its bounds, worked out once. Don't change it."""
        return self.bounds()

    def reach(self) -> QRectF:
        """Its bounds once it is upright."""
        return self.upright().mapRect(self.extent) if self.style.turn else self.extent

    def bounds(self) -> QRectF:
        raise NotImplementedError

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def contains(self, point: QPointF) -> bool:
        """Whether a click there is meant for it."""
        return False


def pen(colour: str | QColor, width: float, *, dashed: bool = False) -> QPen:
    return QPen(_pen(colour if isinstance(colour, str) else colour.rgba(), width, dashed))


@lru_cache(maxsize=256)
def _pen(colour: str | int, width: float, dashed: bool) -> QPen:
    result = QPen(QColor(colour) if isinstance(colour, str) else QColor.fromRgba(colour), width)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
    if dashed:
        result.setDashPattern([2.6, 1.8])
    return result


def stroke(painter: QPainter, path: QPainterPath, colour: str, width: float, *, dashed: bool = False) -> None:
    """A line with a pale edge, which shows on dark art as well as on paper."""
    painter.strokePath(path, pen(theme.tint(theme.PAPER, 0.6), width + 2.5))
    painter.strokePath(path, pen(colour, width, dashed=dashed))


def path_through(points: QPolygonF, *, closed: bool = False) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(points)
    if closed:
        path.closeSubpath()
    return path


def path_round(rings: Iterable[Iterable[Point]], style: Style) -> QPainterPath:
    path = QPainterPath()
    for ring in rings:
        path.addPath(path_through(style.polygon(ring), closed=True))
    return path


def around(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)


def grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)
