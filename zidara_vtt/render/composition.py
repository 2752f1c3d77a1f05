"""Turns a canvas into its marks. Within a layer they stack in the order of the view's tuples."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from operator import attrgetter

from PySide6.QtGui import QPainter

from zidara_vtt.render.areas import area_marks
from zidara_vtt.render.arrows import ArrowDice, ArrowMark, courses
from zidara_vtt.render.boxes import box_marks, crew_marks
from zidara_vtt.render.clearing import Clearing
from zidara_vtt.render.doors import DoorMark
from zidara_vtt.render.ground import extent, scaled
from zidara_vtt.render.links import Toll, link_marks
from zidara_vtt.render.marks import Mark, Style, grown
from zidara_vtt.render.names import NamePlates
from zidara_vtt.render.pictures import Portraits
from zidara_vtt.render.pieces import glow_marks
from zidara_vtt.render.pins import pin_marks
from zidara_vtt.render.ties import tie_marks
from zidara_vtt.render.tokens import TokenMark
from zidara_vtt.render.zones import ZoneMark, zone_label
from zidara_vtt.views.canvas import CanvasView, TokenView

_HINTS = (
    QPainter.RenderHint.Antialiasing
    | QPainter.RenderHint.TextAntialiasing
    | QPainter.RenderHint.SmoothPixmapTransform
)


class Cast:
    """Keeps the marks of tokens from one view to the next, so that a change costs only those it touches."""

    def __init__(self) -> None:
        self._style: Style | None = None
        self._tokens: dict[int, TokenMark] = {}
        self._names: NamePlates | None = None
        self._last: tuple[Sequence[TokenView], list[TokenMark], Sequence[Mark]] = (), [], ()

    def marks(
        self, tokens: Sequence[TokenView], style: Style, portraits: Portraits
    ) -> tuple[list[TokenMark], Sequence[Mark]]:
        """The tokens, the largest at the bottom, and their names."""
        if self._names is None or style != self._style:
            self._style, self._tokens, self._names = style, {}, NamePlates(style)
        elif tokens == self._last[0]:
            return self._last[1:]
        kept = self._tokens
        marks = [
            mark
            if (mark := kept.get(token.id)) and (mark.token is token or mark.token == token)
            else TokenMark(style, token, portraits.get(token.portrait))
            for token in sorted(tokens, key=attrgetter("size"), reverse=True)
        ]
        self._tokens = {mark.token.id: mark for mark in marks}
        self._last = tokens, marks, self._names.of(tokens)
        return self._last[1:]


def compose(canvas: CanvasView, style: Style, portraits: Portraits, cast: Cast | None = None) -> list[Mark]:
    style, marks = replace(style, lattice=canvas.map.lattice), list[Mark]()
    tokens, names = (cast or Cast()).marks(canvas.tokens, style, portraits)
    box = extent(canvas.map)
    clearing = Clearing(style, [*tokens, *names], scaled(box, style.cell))
    for zone in canvas.zones:
        if len(zone.outline) >= 3:
            marks += [ZoneMark(style, zone), zone_label(zone, style, clearing)]
    within, near = (box.x(), box.y(), box.width(), box.height()), grown(box, 0.01)
    for door in canvas.doors:
        # A cropped export keeps the doors of the whole map.
        x0, y0, x1, y1 = door.ends
        if near.contains(x0, y0) or near.contains(x1, y1) or near.contains((x0 + x1) / 2, (y0 + y1) / 2):
            marks.append(DoorMark(style, door, within))
    art = canvas.map.drawing
    sheer = bool(canvas.map.picture or art.floor or art.water or art.props or art.strokes)
    cards = box_marks(canvas.boxes, style, sheer=sheer)
    crew = [mark for box in canvas.boxes for mark in crew_marks(box, style, portraits)]
    links = link_marks(canvas, style, over_art=sheer)
    lettered = (*crew, *tokens, *names, *(mark for mark in links if isinstance(mark, Toll)))
    covered = chain((card.rect for card in cards), (mark.reach() for mark in lettered))
    # Boxes are far larger than tokens, and arrows among them would be lost.
    heavy = replace(style, weight=1.5) if cards else style
    for arrow, course in zip(canvas.arrows, courses(canvas, heavy, covered), strict=True):
        marks.append(ArrowMark(heavy, arrow, course))
        if arrow.dice:
            marks.append(ArrowDice(heavy, arrow, course))
    marks += [mark for area in canvas.areas for mark in area_marks(area, style, clearing)]
    return [
        *marks,
        *tie_marks(canvas, style),
        *links,
        *cards,
        *glow_marks(canvas.boxes, style),
        *crew,
        *pin_marks(canvas.pins, style),
        *tokens,
        *names,
    ]


def paint_mark(painter: QPainter, mark: Mark) -> None:
    painter.save()
    painter.setRenderHints(_HINTS)
    if mark.style.turn:
        painter.setTransform(mark.upright(), True)
    mark.paint(painter)
    painter.restore()
