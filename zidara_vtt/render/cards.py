"""Lays out what is written on a box. Lengths are the card's own, in which ordinary text is `EM` high."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import inf
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import theme
from zidara_vtt.views.canvas import BoxView, Content, GroundTagView

Voice = Literal["name", "sentence", "tag", "content", "note", "grade"]
EM = 20
PAD, ICON, DIE = 0.55 * EM, 1.1 * EM, 2.0 * EM
MARKER_CELLS = 1.5
# Within a piece: its margin, and the width of its grade.
INSET, GRADE = 0.35 * EM, 1.75 * EM
_LEADING, _GAP = 1.2, 0.28 * EM
_LARGEST_EM_CELLS, _CROWDED_EM_CELLS = 0.68, 0.56
_MOST_UNLIKE = 1.1
# A longer run of letters is broken, rather than have all else shrink to keep it whole.
_LONGEST_WORD = 18


@cache
def font(voice: Voice) -> QFont:
    share = {"name": 1.3, "sentence": 0.95, "tag": 0.88, "content": 1.0, "note": 0.8, "grade": 0.8}[voice]
    result = theme.font(EM * share, bold=voice in ("name", "content", "grade"), italic=voice == "sentence")
    # It is painted at any scale, and must then keep the widths that it was wrapped by.
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return result


@lru_cache(maxsize=8192)
def width_of(text: str, voice: Voice) -> float:
    return QFontMetricsF(font(voice)).horizontalAdvance(text)


def leading(voice: Voice) -> float:
    return font(voice).pixelSize() * _LEADING


def wrapped(text: str, voice: Voice, width: float) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", voice) <= width:
            lines[-1] += f" {word}"
        elif len(word) <= _LONGEST_WORD:
            lines.append(word)
        else:
            lines.append("")
            for letter in word:
                if lines[-1] and width_of(lines[-1] + letter, voice) > width:
                    lines.append("")
                lines[-1] += letter
    return tuple(lines)


class Writing(NamedTuple):
    """The name of a piece has a `plate`, which is the outline of the whole piece."""

    voice: Voice
    lines: tuple[str, ...]
    box: QRectF
    of: Content | GroundTagView | None = None
    plate: QRectF = QRectF()


@dataclass(frozen=True)
class Card:
    """`scale` is the cells in one of its own units. `rule` is how far down the line under the name is."""

    scale: float
    width: float
    rule: float
    writings: tuple[Writing, ...]


def _write(text: str, voice: Voice, at: Point, width: float) -> Writing:
    lines = wrapped(text, voice, width)
    widest = max((width_of(line, voice) for line in lines), default=0)
    return Writing(voice, lines, QRectF(*at, widest, len(lines) * leading(voice)))


def _piece(piece: Content, inner: float) -> list[Writing]:
    """With its corner at the origin. Its note goes beside its name if there is room, and else under it."""
    left, right = INSET + ICON + _GAP, INSET + (GRADE if piece.grade else INSET / 2)
    name = _write(piece.text, "content", (left, _GAP / 2), inner - left - right)
    note = _write(piece.note, "note", (left, name.box.bottom() - 2), inner - left - right)
    if len(name.lines) == 1 and name.box.right() + _GAP + note.box.width() + right <= inner:
        note.box.moveBottomLeft(name.box.bottomRight() + QPointF(_GAP, -1))
    words = name.box.united(note.box) if piece.note else name.box
    plate = QRectF(0, 0, words.right() + right, words.bottom() + _GAP / 2)
    return [name._replace(of=piece, plate=plate), *[note._replace(of=piece)] * bool(piece.note)]


def _pieces(box: BoxView, top: float, inner: float) -> list[Writing]:
    """In rows, like words."""
    writings: list[Writing] = []
    x, y, below = 0.0, top, top
    for piece in (content for content in box.contents if content.piece):
        parts = _piece(piece, inner)
        size = parts[0].plate.size()
        if x and x + size.width() > inner:
            x, y = 0, below
        by = QPointF(PAD + x, y)
        writings += [w._replace(box=w.box.translated(by), plate=w.plate.translated(by)) for w in parts]
        x, below = x + size.width() + _GAP, max(below, y + size.height() + _GAP)
    return writings


def _laid_out(box: BoxView, scale: float) -> Card:
    width = box.size[0] / scale
    inner = width - 2 * PAD
    icons = (box.has_map + box.hidden) * (ICON + _GAP)
    writings = [_write(box.name, "name", (PAD, PAD * 0.65), inner - icons)]
    rule = writings[0].box.bottom() + _GAP * 0.7
    y = rule + _GAP * 1.2
    if box.sentence:
        writings.append(_write(box.sentence, "sentence", (PAD, y), inner))
        y = writings[-1].box.bottom() + _GAP
    x, below, inset = PAD, y, EM * 0.36
    for tag in box.tags:
        chip = _write(tag.name, "tag", (0, 0), inner - 2 * inset)
        if x > PAD and x + chip.box.width() + 2 * inset > width - PAD:
            x, y = PAD, below
        writings.append(chip._replace(box=chip.box.translated(x + inset, y + 2), of=tag))
        x, below = writings[-1].box.right() + inset + _GAP, max(below, writings[-1].box.bottom() + 2 + _GAP)
    writings += (pieces := _pieces(box, below, inner))
    y = max([below, *(writing.plate.bottom() + _GAP for writing in pieces)])
    for content in (content for content in box.contents if not content.piece):
        room = inner - ICON - _GAP - (DIE if content.die else 0)
        row = _write(content.text, "content", (PAD + ICON + _GAP, y), room)
        spare = max(DIE * 0.85 - row.box.height(), 0) / 2 if content.die else 0
        writings.append(row._replace(box=row.box.translated(0, spare), of=content))
        y = writings[-1].box.bottom() + spare + _GAP * 0.5
    return Card(scale, width, rule, tuple(writings))


def _fits(card: Card, box: BoxView) -> bool:
    # The crew's markers stand on the lower edge, and reach a little way in.
    floor = (box.size[1] - MARKER_CELLS * 0.3 * bool(box.markers)) / card.scale - PAD * 0.7
    icons = (box.has_map + box.hidden) * (ICON + _GAP)

    def right(writing: Writing) -> float:
        beside = icons if writing.voice == "name" else DIE * bool(getattr(writing.of, "die", 0))
        return max(writing.box.right() + beside, writing.plate.right())

    return all(w.box.bottom() <= floor and right(w) <= card.width - PAD + 0.5 for w in card.writings)


def in_keeping(scale: float) -> float:
    """The largest that looks well beside a card of this scale. An overfull one shrinks others only so far."""
    return max(scale * _MOST_UNLIKE, _CROWDED_EM_CELLS / EM)


@lru_cache(maxsize=512)
def card_for(box: BoxView, most_scale: float = inf) -> Card:
    """Where pieces crowd a box, its sentence makes way for them, and is left to the tooltip."""
    card = _largest(box)
    if card.scale * EM < _CROWDED_EM_CELLS and box.sentence and any(each.piece for each in box.contents):
        card = _largest(box := replace(box, sentence=""))
    return card if card.scale <= most_scale else _largest(box, most_scale)


def _largest(box: BoxView, most_scale: float = inf) -> Card:
    """In the largest hand in which all of it fits."""
    scale = min(_LARGEST_EM_CELLS * max(1, min(box.size[0] / 8, box.size[1] / 5)) / EM, most_scale)
    while not _fits(card := _laid_out(box, scale), box):
        scale *= 0.95
    return card
