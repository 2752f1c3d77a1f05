"""A card, and a card laid out for a width and a scale."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.cards.acts import Act, FillMenu, Open
from zidara_vtt.ui.widgets.cards.layout import Inks, Leaf, Part, Placed
from zidara_vtt.ui.widgets.cards.parts import Icon, pen

WHOLE = ""
_RADIUS = 7
_WHITE = "#ffffff"
# Icons that say nothing of the record.
_BUTTONS = ("plus", "x", "ellipsis", "chevron-down", "chevron-right", "move-up-right", "shield-user", "users")
PAPER_INKS: Inks = {
    **dict.fromkeys((theme.TEXT, theme.CREW, theme.MIND, theme.GOOD, theme.GOLD, theme.FOE), theme.INK),
    **dict.fromkeys((theme.MUTED, theme.FAINT, theme.LINE), "#5c574e"),
    theme.CARD: theme.PAPER,
    theme.WELL: _WHITE,
}


@dataclass(frozen=True)
class Card:
    """`open` answers a double click. `drag` is a MIME type and the data that dragging the card carries."""

    body: Part
    fill: str = theme.CARD
    edge: str = ""
    dashed: bool = False
    dim: bool = False
    padding: tuple[float, float] = (9, 6)
    click: Act | None = None
    open: Callable[[], object] | None = None
    menu: FillMenu | None = None
    drag: tuple[str, bytes] | None = None


def _stilled(leaf: Leaf) -> Leaf:
    return replace(leaf, click=None, edit=None, menu=None, tip=leaf.tip.partition("Click ")[0].strip())


class Laid:
    """Its size, and the points and boxes that it takes and gives, are scaled, from its top left corner."""

    def __init__(self, card: Card, width: float, scale: float = 1, height: float = 0) -> None:
        side, top = card.padding
        block = card.body.lay(max(width / scale - 2 * side, 1))
        self.card, self.scale, self.width = card, scale, width
        self.needs = (block.height + 2 * top) * scale
        self.height = height or self.needs
        self.placed = block.moved(side, top)

    @property
    def fits(self) -> bool:
        right = max((placed.x + placed.width for placed in self.placed), default=0)
        return self.needs <= self.height and right <= self.width / self.scale - self.card.padding[0] + 1

    def still(self) -> None:
        """Keep only the ways of looking at it. An icon that was just a button goes."""
        card = self.card
        self.card = replace(card, click=None if card.open else card.click, menu=None, drag=None)
        self.placed = [
            placed if isinstance(leaf.click, Open) else placed._replace(leaf=_stilled(leaf))
            for placed in self.placed
            if not (isinstance(leaf := placed.leaf, Icon) and leaf.click and leaf.name in _BUTTONS)
        ]

    def looks_like(self, other: "Laid") -> bool:
        mine, theirs = ((each.scale, each.width, each.height, each.card) for each in (self, other))
        return mine == theirs

    def find(self, key: str) -> Placed | None:
        return next((placed for placed in self.placed if key and placed.leaf.key == key), None)

    def leaf(self, key: str) -> Leaf | None:
        return placed.leaf if (placed := self.find(key)) else None

    def box_of(self, key: str) -> QRectF:
        """The whole card's, if no part has that key."""
        if (placed := self.find(key)) is None:
            return QRectF(0, 0, self.width, self.height)
        return QRectF(placed.box.topLeft() * self.scale, placed.box.size() * self.scale)

    def hit(self, point: QPointF) -> Placed | None:
        return next((placed for placed in self.placed if placed.box.contains(point / self.scale)), None)

    def stops(self) -> list[str]:
        """The keys that the keyboard can reach, in reading order."""
        return [WHOLE, *(placed.leaf.key for placed in self.placed if placed.leaf.usable)]

    def paint(
        self, painter: QPainter, at: QPointF, inks: Inks | None = None, hover: str | None = None
    ) -> None:
        card, inks = self.card, inks or {}
        self._enter(painter, at)
        fill = theme.CARD_HOVER if hover is not None and card.click and card.fill else card.fill
        painter.setPen(pen(card.edge, 1.2, dashed=card.dashed) if card.edge else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(inks.get(fill, fill)) if fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(self._outline(0.6), _RADIUS, _RADIUS)
        if (under := self.find(hover or WHOLE)) and under.leaf.click:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tint(theme.TEXT, 0.13))
            painter.drawRoundedRect(under.box.adjusted(-1, -1, 1, 1), under.leaf.radius, under.leaf.radius)
        painter.setOpacity(0.62 if card.dim else 1)
        for placed in self.placed:
            placed.leaf.paint(painter, placed.box, inks)
        painter.restore()

    def ring(self, painter: QPainter, at: QPointF, key: str, colour: str, inset: float = 0) -> None:
        """A second ring keeps `inset` clear of the first."""
        self._enter(painter, at)
        painter.setPen(pen(colour, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if placed := self.find(key):
            radius = placed.leaf.radius + 1 + inset
            painter.drawRoundedRect(placed.box.marginsAdded(QMarginsF() + 1 + inset), radius, radius)
        elif key == WHOLE:
            painter.drawRoundedRect(self._outline(1 + inset), _RADIUS, _RADIUS)
        painter.restore()

    def _enter(self, painter: QPainter, at: QPointF) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(at)
        painter.scale(self.scale, self.scale)

    def _outline(self, inset: float) -> QRectF:
        whole = QRectF(0, 0, self.width / self.scale, self.height / self.scale)
        return whole.adjusted(inset, inset, -inset, -inset)
