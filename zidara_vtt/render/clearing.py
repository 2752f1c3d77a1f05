"""Finds the label of a zone or an area a place that is clear of tokens."""

from collections.abc import Sequence
from math import inf

from PySide6.QtCore import QRectF

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render.labels import Line, plate_size
from zidara_vtt.render.marks import Mark, Style, grown
from zidara_vtt.render.tokens import TokenMark

# A label would rather lie on a name than on a token.
_TOKEN_WORTH = 8


class Clearing:
    """`taken` is the tokens and their names. `sheet` is in pixels: an export shows nothing outside it."""

    def __init__(self, style: Style, taken: Sequence[Mark], sheet: QRectF) -> None:
        self._style = style
        self._taken = taken
        self._sheet = sheet
        self._labels: list[QRectF] = []

    def place(self, lines: Sequence[Line], tops: Sequence[Point]) -> Point:
        """The first of these for a label's `top` that covers nothing, or else the one that covers least.
        Later labels keep clear of it."""
        width, height = plate_size(lines)
        boxes = [QRectF(x - width / 2, y, width, height) for x, y in tops]
        if self._style.turn % 2:
            boxes = [box.transposed().translated((width - height) / 2, (height - width) / 2) for box in boxes]
        region = QRectF()
        for box in boxes:
            region |= box
        near = [_footprint(mark) for mark in self._taken if region.intersects(mark.reach())]
        near += [(label, 1) for label in self._labels if region.intersects(label)]
        best, least = 0, inf
        for index, box in enumerate(boxes):
            outside = 0 if self._sheet.contains(box) else _area(box) - _area(box & self._sheet)
            cost = outside * _TOKEN_WORTH + sum(_area(box & other) * worth for other, worth in near)
            if cost < least:
                best, least = index, cost
            if not cost:
                break
        self._labels.append(boxes[best])
        return tops[best]


def _footprint(mark: Mark) -> tuple[QRectF, int]:
    return (mark.disc, _TOKEN_WORTH) if isinstance(mark, TokenMark) else (grown(mark.reach(), -2), 1)


def _area(box: QRectF) -> float:
    return box.width() * box.height()
