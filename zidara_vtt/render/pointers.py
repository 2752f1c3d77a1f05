"""What the GM points with: the path of a drag, the ruler, pings, and outlines being drawn."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.lattice import SQUARES, Lattice
from zidara_vtt.render import theme
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import STRIDE_INK, Layer, Mark, Style, around, grown, path_through, pen, stroke
from zidara_vtt.views.canvas import RouteView, RulerView

_HANDLE_PX = 5


@dataclass(frozen=True)
class Trail(Mark):
    """A line with a dot at each of its points."""

    layer = Layer.HALO

    points: tuple[Point, ...]
    colour: str
    dashed: bool = False

    def bounds(self) -> QRectF:
        return grown(self.style.polygon(self.points).boundingRect(), self.style.line * 2 + 3)

    def paint(self, painter: QPainter) -> None:
        line = self.style.line
        stroke(
            painter,
            path_through(self.style.polygon(self.points)),
            self.colour,
            line * 1.2,
            dashed=self.dashed,
        )
        painter.setPen(pen(theme.PAPER, 1))
        painter.setBrush(QColor(self.colour))
        for point in self.points:
            painter.drawEllipse(self.style.point(point), line * 1.7, line * 1.7)


def _caption(style: Style, lines: tuple[Line, ...], middle: Point, size: int) -> Label:
    """Above the cell, where the pointer doesn't cover it; below it in the top row."""
    top = (middle[1] - size / 2) * style.cell - plate_size(lines)[1] - 2
    about = middle[0] * style.cell, middle[1] * style.cell
    return Label(style, lines, (about[0], top if top > 0 else about[1] + size / 2 * style.cell), about=about)


def route_text(route: RouteView, lattice: Lattice = SQUARES) -> str:
    if route.cost is None:
        return "No way through"
    if not (route.counted or route.unit):
        return " · ".join(filter(None, (lattice.words(route.cost), route.scaled)))
    scale, unit = route.unit or (1, "")
    cost, left = round(route.cost * scale, 2), round(route.stride_left * scale, 2)
    if not route.counted:
        return f"{cost:g} {unit}"
    return f"{cost:g} of {left:g} {unit}".rstrip() + (f" · {cost - left:g} too far" if cost > left else "")


def route_marks(route: RouteView, style: Style) -> list[Mark]:
    points = tuple(style.centre(cell, route.size) for cell in route.cells)
    bad = route.cost is None or (route.counted and route.cost > route.stride_left)
    line = Line(route_text(route, style.lattice), style.text + 1, theme.FOE if bad else theme.TEXT, bold=True)
    trail = Trail(style, points, theme.ARROW if bad else STRIDE_INK, dashed=route.cost is None)
    return [trail, _caption(style, (line,), points[-1], route.size)]


def ruler_marks(ruler: RulerView, style: Style) -> list[Mark]:
    facts = style.lattice.words(ruler.squares), ruler.scaled, ruler.band
    lines = (
        Line(" · ".join(filter(None, facts)), style.text + 1, bold=True),
        Line("Clear line of fire", style.text, theme.GOOD)
        if ruler.clear
        else Line("Line of fire blocked", style.text, theme.FOE),
    )
    ends = style.centre(ruler.start), style.centre(ruler.end)
    return [Trail(style, ends, "#2b5fa8", dashed=not ruler.clear), _caption(style, lines, ends[1], 1)]


@dataclass(frozen=True)
class Ping(Mark):
    """Rings that spread and fade as `age` goes from 0 to 1."""

    at: Point
    age: float

    @property
    def _reach(self) -> float:
        return max(self.style.cell * 1.3, self.style.text * 4)

    def bounds(self) -> QRectF:
        return around(self.style.point(self.at), self._reach + self.style.line * 2 + 3)

    def paint(self, painter: QPainter) -> None:
        middle, line = self.style.point(self.at), self.style.line
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for delay in (0, 0.2, 0.4):
            spread = (self.age - delay) / 0.6
            if 0 <= spread < 1:
                radius = self._reach * (1 - 0.85 * (1 - spread) ** 2)
                painter.setOpacity(1 - spread**2)
                for colour, width in ((theme.INK, line * 1.5 + 2), (theme.GOLD, line * 1.5)):
                    painter.setPen(pen(colour, width))
                    painter.drawEllipse(middle, radius, radius)
        painter.setOpacity(min(1, 4 * (1 - self.age)))
        painter.setPen(pen(theme.INK, 1))
        painter.setBrush(QColor(theme.GOLD))
        painter.drawEllipse(middle, line * 2, line * 2)


@dataclass(frozen=True)
class Lasso(Mark):
    """A rubber band, or a zone in the making."""

    points: tuple[Point, ...]

    def bounds(self) -> QRectF:
        return grown(self.style.polygon(self.points).boundingRect(), 4)

    def paint(self, painter: QPainter) -> None:
        path = path_through(self.style.polygon(self.points), closed=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(path, theme.tint(theme.GOLD, 0.16))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(path, pen(theme.tint(theme.INK, 0.7), 3.5))
        painter.strokePath(path, pen(theme.GOLD, 2))


@dataclass(frozen=True)
class Handle(Mark):
    """Corner `index` of an outline; or, if `between`, the place for a new one after it."""

    at: Point
    index: int
    between: bool = False

    @property
    def tip(self) -> str:
        return (
            "Drag to add a corner"
            if self.between
            else "Drag to reshape. Drop on the next corner to remove it."
        )

    def bounds(self) -> QRectF:
        return around(self.style.point(self.at), _HANDLE_PX + 3)

    def contains(self, point: QPointF) -> bool:
        return self.bounds().contains(point)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(theme.INK, 1.2))
        painter.setBrush(QColor(theme.PAPER if self.between else theme.GOLD))
        if self.between:
            painter.drawEllipse(around(self.style.point(self.at), _HANDLE_PX - 1))
        else:
            painter.drawRect(around(self.style.point(self.at), _HANDLE_PX))
