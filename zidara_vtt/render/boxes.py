"""The places of a site, as index cards, and the crew's markers on them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import inf

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import cards, theme
from zidara_vtt.render.cards import DIE, EM, ICON, MARKER_CELLS, PAD, Card, Writing
from zidara_vtt.render.dice import paint_die
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, around, grown, pen
from zidara_vtt.render.pictures import Portraits
from zidara_vtt.render.pieces import ink_of, paint_piece
from zidara_vtt.render.tokens import TokenMark
from zidara_vtt.views.canvas import BoxView, Content, GroundTagView, Marker, TokenView

_STOCK, _NEAR, _GHOST, _RULE = "#fffdf7", "#e0f5ec", "#efeaf2", "#d9756a"
_PENCIL, _SECRET_TEXT, _CREW_INK = "#4d483f", "#5d3cb8", "#1f66b0"
_SHEER = 0.2
_SIDES = {"foe": "#a82f1c", "crew": _CREW_INK, "neutral": theme.INK}


def box_rect(box: BoxView, style: Style) -> QRectF:
    return QRectF(style.point(box.at), style.point((box.at[0] + box.size[0], box.at[1] + box.size[1])))


def box_middle(box: BoxView) -> Point:
    return box.at[0] + box.size[0] / 2, box.at[1] + box.size[1] / 2


@dataclass(frozen=True)
class _OfBox(Mark):
    box: BoxView

    @property
    def key(self) -> Hashable:
        return self.box.id

    @property
    def rect(self) -> QRectF:
        return box_rect(self.box, self.style)


@dataclass(frozen=True)
class BoxMark(_OfBox):
    """One that is `sheer` lets the map show through, except behind its words."""

    layer = Layer.BOX
    cached = True

    sheer: bool = False
    most_scale: float = inf

    @property
    def card(self) -> Card:
        return cards.card_for(replace(self.box, at=(0, 0), glow=None, chosen=0), self.most_scale)

    @property
    def tip(self) -> str:
        box = self.box
        tags = " · ".join("hidden: " * tag.hidden + tag.name for tag in box.tags)
        things = ("hidden: " * c.hidden + c.text + f" (d{c.die})" * bool(c.die) for c in box.contents)
        states = "Has a map" * box.has_map, "Hidden from the players" * box.hidden
        return "\n".join(filter(None, (box.name, box.sentence, tags, *things, *states)))

    def bounds(self) -> QRectF:
        return grown(self.rect, self.style.cell * 0.2 + self.style.line + 2)

    def contains(self, point: QPointF) -> bool:
        return self.rect.contains(point)

    def content_at(self, at: Point) -> Content | None:
        card = self.card
        x, y = ((at[axis] - self.box.at[axis]) / card.scale for axis in (0, 1))
        rows = (w.of for w in card.writings if _grip(w).contains(x, y))
        return next((of for of in rows if isinstance(of, Content)), None)

    def paint(self, painter: QPainter) -> None:
        box, rect, cell, card = self.box, self.rect, self.style.cell, self.card
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(theme.INK, 0.07))
        for spread in () if box.hidden or self.sheer else (0.02, 0.06, 0.1):
            shadow = grown(rect, cell * spread).translated(cell * 0.03, cell * 0.08)
            painter.drawRoundedRect(shadow, cell * (0.2 + spread), cell * (0.2 + spread))
        edge = SECRET_INK if box.hidden else _CREW_INK if box.markers else _PENCIL
        near = box.glow is not None and not box.glow.far
        stock = _GHOST if box.hidden else _NEAR if near else _STOCK
        if self.sheer:
            self._back_words(painter, stock)
        painter.setPen(pen(edge, self.style.line * (1.8 if box.markers else 1), dashed=box.hidden))
        painter.setBrush(theme.tint(stock, _SHEER) if self.sheer else QColor(stock))
        painter.drawRoundedRect(rect, cell * 0.2, cell * 0.2)
        painter.translate(rect.topLeft())
        painter.scale(card.scale * cell, card.scale * cell)
        painter.setOpacity(0.8 if box.hidden else 1)
        painter.setPen(pen(theme.SECRET if box.hidden else _RULE, EM * 0.08))
        painter.drawLine(QLineF(PAD, card.rule, card.width - PAD, card.rule))
        for index, name in enumerate(["eye-off"] * box.hidden + ["map"] * box.has_map):
            corner = QRectF(card.width - PAD - ICON - index * ICON * 1.25, PAD * 1.05, ICON, ICON)
            theme.paint_icon(painter, name, corner, SECRET_INK if name == "eye-off" else _PENCIL)
        for writing in card.writings:
            if isinstance(writing.of, Content) and not writing.plate.isEmpty():
                paint_piece(painter, writing, writing.of, chosen=writing.of.of == box.chosen)
            _paint_writing(painter, writing)

    def _back_words(self, painter: QPainter, stock: str) -> None:
        rect, card, corner = self.rect, self.card, self.style.cell * 0.2
        unit = card.scale * self.style.cell
        painter.save()
        # A pale rim keeps the edge in sight on dark art.
        painter.setPen(pen(stock, self.style.line * 1.8 + 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect, corner, corner)
        painter.translate(rect.topLeft())
        painter.scale(unit, unit)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(stock))
        painter.drawRoundedRect(QRectF(0, 0, card.width, card.rule + 2), corner / unit, corner / unit)
        for writing in (writing for writing in card.writings if writing.lines):
            if not writing.plate.isEmpty():
                back = writing.plate
            elif isinstance(writing.of, Content):
                back = _grip(writing)
            else:
                back = writing.box.adjusted(-EM * 0.36, -2, EM * 0.36, 2)
            painter.drawRoundedRect(back, EM * 0.4, EM * 0.4)
        painter.restore()


def box_marks(boxes: Sequence[BoxView], style: Style, *, sheer: bool) -> list[BoxMark]:
    """Where pieces go from box to box, all are lettered much alike."""
    crowded = (box for box in boxes if any(content.piece for content in box.contents))
    most = cards.in_keeping(min((BoxMark(style, box).card.scale for box in crowded), default=inf))
    return [BoxMark(style, box, sheer, most) for box in boxes]


def _grip(writing: Writing) -> QRectF:
    if isinstance(writing.of, Content) and writing.of.piece:
        return writing.plate
    has_die = isinstance(writing.of, Content) and writing.of.die
    return writing.box.adjusted(-ICON - PAD / 2, -2, DIE if has_die else PAD / 2, 2)


def _paint_writing(painter: QPainter, writing: Writing) -> None:
    of, box, font = writing.of, writing.box, cards.font(writing.voice)
    ink = _PENCIL if writing.voice == "sentence" else theme.INK
    if isinstance(of, GroundTagView):
        ink = _SECRET_TEXT if of.hidden else "#573a06"
        painter.setPen(pen(SECRET_INK if of.hidden else "#d2ab62", EM * 0.07, dashed=of.hidden))
        painter.setBrush(Qt.BrushStyle.NoBrush if of.hidden else QColor("#f8e9c4"))
        painter.drawRoundedRect(box.adjusted(-EM * 0.36, -2, EM * 0.36, 2), EM * 0.5, EM * 0.5)
    elif isinstance(of, Content) and of.piece:
        ink = ink_of(of)
    elif isinstance(of, Content):
        ink = _SECRET_TEXT if of.hidden else "#7d776b" if of.done else _SIDES[of.side]
        theme.paint_icon(painter, of.icon, QRectF(PAD, box.top() + 1, ICON, ICON), ink)
        if of.die:
            colour = theme.SECRET if of.hidden else theme.FOE if of.side == "foe" else theme.TEXT
            middle = QPointF(box.right() + DIE * 0.62, box.center().y())
            paint_die(painter, around(middle, DIE / 2), of.die, colour, dashed=of.hidden)
        if of.hidden:
            painter.setPen(pen(SECRET_INK, EM * 0.07, dashed=True))
            painter.drawLine(box.bottomLeft(), box.bottomRight())
    painter.setFont(font)
    painter.setPen(pen(ink, EM * 0.07))
    height = cards.leading(writing.voice)
    for index, line in enumerate(writing.lines):
        y = box.top() + index * height
        painter.drawText(QPointF(box.left(), y + height * 0.79), line)
        if isinstance(of, Content) and of.done:
            end = box.left() + cards.width_of(line, writing.voice)
            painter.drawLine(QLineF(box.left(), y + height * 0.55, end, y + height * 0.55))


class BoxHalo(_OfBox):
    """Round one that is selected, or that a drag would end on."""

    layer = Layer.LINK

    def bounds(self) -> QRectF:
        return grown(self.rect, self.style.line * 2.5 + 3)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(theme.tint(theme.INK, 0.6), 1))
        painter.setBrush(QColor(theme.GOLD))
        round_by = self.style.cell * 0.2 + self.style.line * 2.5
        # A ring, since the box may be sheer.
        ring = QPainterPath()
        ring.addRoundedRect(grown(self.bounds(), -1.5), round_by, round_by)
        ring.addRoundedRect(self.rect, self.style.cell * 0.2, self.style.cell * 0.2)
        painter.drawPath(ring)


class SizeHandle(_OfBox):
    @property
    def tip(self) -> str:
        return "Drag to resize"

    def bounds(self) -> QRectF:
        return around(self.rect.bottomRight(), 8)

    def contains(self, point: QPointF) -> bool:
        return self.bounds().contains(point)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(theme.INK, 1.2))
        painter.setBrush(QColor(theme.GOLD))
        painter.drawRect(grown(self.bounds(), -3))


@dataclass(frozen=True)
class CrewMark(Mark):
    """One member's disc or, for several, the handle that moves them all. `at` is its middle."""

    layer = Layer.TOKEN
    cached = True

    box: int
    members: tuple[Marker, ...]
    at: Point
    width: float
    portrait: QImage | None = field(default=None, compare=False)
    chosen: bool = False

    @property
    def key(self) -> Hashable:
        return tuple(member.figure for member in self.members)

    @property
    def tip(self) -> str:
        if len(self.members) > 1:
            return "Drag to move everyone here"
        return f"{self.members[0].name}\nDrag to move. Shift takes everyone here."

    def bounds(self) -> QRectF:
        return around(self.style.point(self.at), self.width * self.style.cell * 0.56 + 2)

    def contains(self, point: QPointF) -> bool:
        return QLineF(point, self.style.point(self.at)).length() <= self.width * self.style.cell / 2

    def paint(self, painter: QPainter) -> None:
        side = self.width * self.style.cell
        painter.translate(self.style.point(self.at) - QPointF(side, side) / 2)
        if len(self.members) == 1:
            (member,) = self.members
            token = TokenView(
                member.figure, member.name, (0, 0), 1, member.portrait, side="crew", down=member.down
            )
            if self.chosen:
                painter.setPen(pen(theme.INK, 1))
                painter.setBrush(QColor(theme.GOLD))
                painter.drawEllipse(around(QPointF(side, side) / 2, side * 0.56))
            TokenMark(Style(side, self.style.for_players), token, self.portrait).paint(painter)
            return
        middle = QPointF(side, side) / 2
        painter.setPen(pen(theme.PAPER, 1.2))
        painter.setBrush(QColor(_CREW_INK))
        painter.drawRoundedRect(around(middle, side * 0.4), side * 0.2, side * 0.2)
        theme.paint_icon(painter, "users", around(middle, side * 0.28), "#ffffff")


def crew_marks(box: BoxView, style: Style, portraits: Portraits) -> list[CrewMark]:
    """In a row on the lower edge, smaller if they are many."""
    groups: list[tuple[Marker, ...]] = [(marker,) for marker in box.markers]
    if len(groups) > 1 and not style.for_players:
        groups.insert(0, box.markers)
    width = min(MARKER_CELLS, (box.size[0] - 0.8) / max(len(groups), 1))
    left, y = box.at[0] + 0.3 + width / 2, box.at[1] + box.size[1] + width * 0.17
    return [
        CrewMark(
            style,
            box.id,
            group,
            (left + n * width, y),
            width,
            portraits.get(group[0].portrait),
            [one.figure for one in group] == [box.chosen],
        )
        for n, group in enumerate(groups)
    ]
