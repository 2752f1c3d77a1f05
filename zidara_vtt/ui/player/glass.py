"""The geometry of a shared screen: where its panels lie, and what part of the map a shot puts on it."""

from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QTransform

from zidara_vtt.ui.canvas.camera import Bounds, Camera, fitted, framed, in_use, known_to_players
from zidara_vtt.ui.player.setup import MM_AN_INCH, USUAL_DIAGONAL, Seating, Setup, Shot
from zidara_vtt.views.canvas import CanvasView

# Those who sit round a flat screen are near it, and two sets of panels must leave room for a map.
_MIRRORED_SCALE = 0.55


class Depths(NamedTuple):
    """How far each panel reaches in from its edge, on a screen of 1920 × 1080."""

    top: int
    side: int
    strip: int
    bottom: int


def turning(quarters: int) -> QTransform:
    return QTransform().rotate(90 * (quarters % 4))


def turned(size: QSize, quarters: int) -> QSize:
    return size.transposed() if quarters % 2 else size


def seen_from(edge: int, box: QRect) -> QTransform:
    """From the pixels of a box as they are seen from one of its edges, to where they lie."""
    corner = turning(edge).mapRect(QRectF(QPointF(), turned(box.size(), edge))).topLeft()
    return turning(edge) * QTransform.fromTranslate(box.x() - corner.x(), box.y() - corner.y())


def is_fogged_drawing(canvas: CanvasView) -> bool:
    return bool(canvas.fog and canvas.map.drawing.floor and not canvas.map.picture)


def _fitted_part(shot: Shot, canvas: CanvasView) -> Bounds | None:
    """Under fog it is held, or each step into the dark would move the map."""
    if canvas.fog and not canvas.map.picture and shot.known and not shot.overview:
        return shot.known
    return in_use(canvas) if is_fogged_drawing(canvas) else known_to_players(canvas)


@dataclass(frozen=True)
class Glass:
    """Lengths are in logical pixels. `display` is the size of the whole display that the screen is on."""

    size: QSize
    display: QSize
    setup: Setup
    depths: Depths

    @property
    def px_a_mm(self) -> float:
        """A guess, until the display is calibrated."""
        diagonal = self.setup.diagonal or USUAL_DIAGONAL
        return hypot(self.display.width(), self.display.height()) / diagonal / MM_AN_INCH

    @property
    def inside(self) -> QRect:
        """All that is within the margins."""
        sides = (self.size.width(), self.size.height()) * 2
        left, top, right, bottom = (
            round(n * m / 100) for n, m in zip(sides, self.setup.margins, strict=True)
        )
        return QRect(0, 0, *sides[:2]).adjusted(left, top, -right, -bottom)

    def scale(self, seating: Seating) -> float:
        size = self.inside.size()
        if seating.mirrored:
            long, short = sorted((size.width(), size.height()), reverse=True)
            return max(0.1, min(long / 1920, short / 1080) * _MIRRORED_SCALE)
        size = turned(size, seating.facing)
        return max(0.2, min(size.width() / 1920, size.height() / 1080))

    def plan(self, seating: Seating) -> tuple[list[QRect], QRect]:
        """The panels in the order of `Depths`, and the room left for the map, as seen from their edge."""
        size, scale = turned(self.inside.size(), seating.facing), self.scale(seating)
        width, height = size.width(), size.height()
        top, side, strip, bottom = (round(depth * scale) for depth in self.depths)
        left, foot = width - side, height - bottom
        if not seating.mirrored:
            panels = [
                QRect(0, 0, width, top),
                QRect(left, top, side, foot - top),
                QRect(0, foot - strip, left, strip),
                QRect(0, foot, width, bottom),
            ]
            return panels, QRect(0, top, left, foot - strip - top)
        band, tall = top + strip + bottom, round(1080 * scale)
        panels = [
            QRect(0, height - band, left, top),
            QRect(left, height - tall, side, tall),
            QRect(0, foot - strip, left, strip),
            QRect(0, foot, left, bottom),
        ]
        rooms = QRect(side, band, left - side, height - 2 * band), QRect(0, tall, width, height - 2 * tall)
        return panels, max(rooms, key=lambda room: room.width() * room.height())

    def room(self, seating: Seating | None = None) -> QRectF:
        """Where the map is clear of margins and panels."""
        seating = seating or self.setup.seating
        if seating.hidden:
            return QRectF(self.inside)
        return seen_from(seating.facing, self.inside).mapRect(QRectF(self.plan(seating)[1]))

    def camera(self, shot: Shot, canvas: CanvasView) -> Camera:
        if shot.overview or shot.centre is None:
            room = self.room(None if shot.overview else shot.fitted_for)
            size = turned(room.size().toSize().expandedTo(QSize(1, 1)), shot.turn)
            x, y, across = fitted(framed(canvas, size, _fitted_part(shot, canvas)), size)
            return self.centred(QPointF(x, y), size.width() / across, shot.turn, room)
        true = self.true_cell if shot.true else None
        return *shot.centre, self._width / true if true else shot.across

    @property
    def true_cell(self) -> float | None:
        return self.setup.cell_mm * self.px_a_mm if self.setup.diagonal else None

    def centred(self, at: QPointF, cell: float, turn: int, room: QRectF) -> Camera:
        """The camera that puts a point of the map in the middle of a part of the screen."""
        centre = at - turning(-turn).map(room.center() - self._middle) / cell
        return centre.x(), centre.y(), self._width / cell

    def on_map(self, part: QRectF, camera: Camera, turn: int) -> QRectF:
        """What a part of the screen shows, in cells."""
        box, cell = turning(-turn).mapRect(part.translated(-self._middle)), self.cell(camera)
        return QRectF(box.topLeft() / cell + QPointF(*camera[:2]), box.size() / cell)

    def cell(self, camera: Camera) -> float:
        return self._width / camera[2]

    @property
    def _width(self) -> int:
        return max(self.size.width(), 1)

    @property
    def _middle(self) -> QPointF:
        return QPointF(self.size.width(), self.size.height()) / 2
