"""A figure of four body parts. Armour is a heavy outline, and each Wound a slash."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from zidara_vtt.render import theme
from zidara_vtt.rules.limitless.views import Limb
from zidara_vtt.ui.widgets.cards.acts import Act
from zidara_vtt.ui.widgets.cards.layout import Column, Inks, Leaf, Part, Row
from zidara_vtt.ui.widgets.cards.parts import pen

# Width and height, in hundredths of the figure's height.
_SIZES = {"head": (19, 19), "body": (28, 37), "arms": (11, 37), "legs": (13, 40)}
_GAP = 2
_MOST_SLASHES = 4
_SMALLEST_NUMBERED = 90


def limb_words(limb: Limb) -> str:
    wounds = f"{limb.wounds} Wound{'s' * (limb.wounds != 1)}"
    return f"{limb.part.title()}: armour {limb.armour}, {wounds}{', covered' * limb.covered}"


@dataclass(frozen=True)
class _Shape(Leaf):
    limb: Limb
    tall: float

    @cached_property
    def natural(self) -> float:
        return _SIZES[self.limb.part][0] * self.tall / 100

    @property
    def radius(self) -> float:
        return self.natural * (0.25 if self.limb.part == "body" else 0.5)

    def height_at(self, width: float) -> float:
        return _SIZES[self.limb.part][1] * self.tall / 100

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        limb, line = self.limb, max(self.tall / 110, 0.8)

        def ink(colour: str) -> str:
            return inks.get(colour, colour)

        edge = theme.GOLD if limb.covered else theme.CREW if limb.armour else theme.FAINT
        width = line * (2 if limb.armour or limb.covered else 1)
        painter.setPen(pen(ink(edge), width, dashed=limb.covered and not limb.armour))
        wash = theme.FOE if limb.wounds else edge
        painter.setBrush(theme.tint(ink(wash), 0.12 if inks else 0.6 if limb.wounds else 0.16))
        painter.drawRoundedRect(
            box.adjusted(width / 2, width / 2, -width / 2, -width / 2), self.radius, self.radius
        )
        numbered = limb.armour > 0 and self.tall >= _SMALLEST_NUMBERED
        if numbered:
            painter.setPen(QColor(ink(theme.TEXT)))
            painter.setFont(theme.font(self.tall * 0.085, bold=True))
            top = QRectF(box.left(), box.top(), box.width(), self.tall * (0.12 if limb.wounds else 0.18))
            painter.drawText(top, Qt.AlignmentFlag.AlignCenter, str(limb.armour))
        room = box.adjusted(0, self.tall * 0.08 * numbered, 0, 0)
        count, reach = min(limb.wounds, _MOST_SLASHES), min(box.width() * 0.3, self.tall * 0.06)
        painter.setPen(pen(ink(theme.TEXT), line * 1.3))
        for place in range(count):
            middle = QPointF(box.center().x(), room.top() + room.height() * (place + 1) / (count + 1))
            painter.drawLine(middle + QPointF(-reach, reach / 2), middle + QPointF(reach, -reach / 2))


def figure(limbs: Sequence[Limb], tall: float, click: Callable[[Limb], Act] | None = None) -> Part:
    """Its keys are like "limb:head", and "limb:arms:2" for the second of a pair."""
    by_part: dict[str, Limb] = {limb.part: limb for limb in limbs}

    def shape(part: str, twin: str = "") -> Part:
        limb = by_part[part]
        act = click(limb) if click else None
        return _Shape(limb, tall, key=f"limb:{part}{twin}", tip=limb_words(limb), click=act)

    gap = _GAP * tall / 100
    trunk = Row([shape("arms"), shape("body"), shape("arms", ":2")], gap=gap)
    return Column(
        [shape("head"), trunk, Row([shape("legs"), shape("legs", ":2")], gap=gap)], gap, centred=True
    )
