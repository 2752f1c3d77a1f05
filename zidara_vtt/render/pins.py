"""Notes pinned to the map."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase
from textwrap import shorten

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from zidara_vtt.render import theme
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, around, grown, pen
from zidara_vtt.views.canvas import PinView

_NUMBERED = re.compile(r"(?:room\s+)?(\d{1,3})(?:[.:)]\s*|\s+|$)", re.IGNORECASE)
_TIP_LETTERS = 240


@dataclass(frozen=True)
class PinMark(Mark):
    """Its point is on the spot."""

    layer = Layer.PIN
    cached = True

    pin: PinView
    sign: str
    chosen: bool = False

    @property
    def key(self) -> Hashable:
        return self.pin.id

    @property
    def tip(self) -> str:
        start = shorten(self.pin.text[: 2 * _TIP_LETTERS], _TIP_LETTERS, placeholder="…")
        return "\n".join(filter(None, (self.pin.name, start, "Hidden from the players" * self.pin.hidden)))

    @property
    def pivot(self) -> QPointF:
        return self.style.point(self.pin.at)

    @property
    def _head(self) -> QRectF:
        radius = self.style.text * 0.85
        return around(self.style.point(self.pin.at) - QPointF(0, radius * 1.5), radius)

    @property
    def _name(self) -> Label | None:
        name = unnumbered(self.pin.name)
        if not name or not (self.style.labelled or self.chosen or self.style.cell >= 16):
            return None
        lines = (Line(name, self.style.text, theme.INK, longest=12),)
        (width, height), head = plate_size(lines), self._head
        top = head.right() + 2 + width / 2, head.center().y() - height / 2
        return Label(self.style, lines, top, pale=True, hidden=self.pin.hidden)

    def bounds(self) -> QRectF:
        box = grown(self._head.adjusted(0, 0, 0, self._head.height() / 4), 5)
        return box.united(name.bounds()) if (name := self._name) else box

    def contains(self, point: QPointF) -> bool:
        return grown(self.bounds(), -3).contains(point)

    def paint(self, painter: QPainter) -> None:
        head, hidden = self._head, self.pin.hidden
        if name := self._name:
            name.paint(painter)
        shape, spike, side = QPainterPath(), QPainterPath(), QPointF(head.width() * 0.37, 0)
        shape.addEllipse(head)
        neck = head.center() + QPointF(0, head.height() * 0.33)
        spike.addPolygon(QPolygonF([neck - side, self.style.point(self.pin.at), neck + side]))
        shape = shape.united(spike)
        if self.chosen:
            painter.strokePath(shape, pen(theme.GOLD, 8))
        painter.setPen(pen(SECRET_INK if hidden else theme.PAPER, 1.5, dashed=hidden))
        painter.setBrush(QColor("#efeaf2" if hidden else "#24508c"))
        painter.drawPath(shape)
        painter.setPen(QColor("#5d3cb8" if hidden else "#ffffff"))
        painter.setFont(theme.font(head.height() * (0.58 if len(self.sign) < 3 else 0.44), bold=True))
        painter.drawText(head, Qt.AlignmentFlag.AlignCenter, self.sign)


def _letters() -> Iterator[str]:
    return ("".join(letters) for n in count(1) for letters in product(ascii_uppercase, repeat=n))


def pin_marks(pins: Sequence[PinView], style: Style) -> list[PinMark]:
    return [PinMark(style, pin, sign) for pin, sign in signed(pins)]


def unnumbered(name: str) -> str:
    return name[numbered.end() :] if (numbered := _NUMBERED.match(name)) else name


def signed(pins: Sequence[PinView]) -> list[tuple[PinView, str]]:
    """One whose name starts with a number bears that. The rest are lettered, those on show first, so that
    both screens agree and no gap in the players' letters tells of a secret."""
    letters = _letters()
    return [
        (pin, numbered[1] if (numbered := _NUMBERED.match(pin.name)) else next(letters))
        for pin in sorted(pins, key=lambda pin: pin.hidden)
    ]
