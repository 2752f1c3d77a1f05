"""The name plates of tokens, each put where it covers least, and never on a face."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import product
from math import fsum, inf

from PySide6.QtCore import QPointF, QRectF

from zidara_vtt.geometry.grid import Point, bounding
from zidara_vtt.render import theme
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import Layer, Style, grown
from zidara_vtt.render.tokens import TokenMark, badge_colour, badge_text, middle_of
from zidara_vtt.views.canvas import Badge, TokenView

# Left, top, right and bottom, in pixels of the map as its readers face it.
_Box = tuple[float, float, float, float]
_Wording = tuple[Line, ...]
# Between a token's face and the edge of its cell, in cells.
_RIM = 0.23
# A smaller or shortened name counts as if it covered so much of a cell.
_SHRINKING = 0.2
# Plates may lap one another by so many pixels.
_LAP = 1
# From far out, among more tokens than this only the crew is named.
_FEW = 40
# A name that is cut to fewer ems than this says no more than the token's initials.
_SHORTEST = 3


class NamePlate(Label):
    layer = Layer.NAME

    def contains(self, point: QPointF) -> bool:
        """Never: it hangs over the next cell, where a click is meant for what stands there."""
        return False


@dataclass(eq=False, slots=True)
class _Bearer:
    """No other's plate may touch its `faces`, which include its badges, and one in its `berth` could be
    taken for its own. `reach` holds those and every place that its plate could take. One that isn't `named`
    is only there to be kept clear of."""

    token: TokenView
    named: bool
    middle: Point
    seen: Point
    faces: list[_Box]
    berth: _Box
    reach: _Box
    wordings: Sequence[_Wording] = ()
    rank: int = 0
    box: _Box | None = None
    plate: NamePlate | None = None

    def minds(self, boxes: list[_Box]) -> bool:
        return self.named and bool(_within(self.reach, boxes))


class NamePlates:
    """Each plate gives way to all tokens, and to the plates before it. So after a change only those near it
    are put again, and they end up just as if all had been."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._square = max(style.cell * 3, style.text * 12)
        self._bearers: dict[int, _Bearer] = {}
        self._filed: defaultdict[tuple[int, int], set[_Bearer]] = defaultdict(set)

    def of(self, tokens: Sequence[TokenView]) -> list[NamePlate]:
        named = len(tokens)
        if not self._style.labelled:
            crew = [token for token in tokens if token.side == "crew"]
            named = named if named <= _FEW else min(len(crew), _FEW)
            others = [token for token in tokens if token.side != "crew"]
            tokens = crew + (others if len(tokens) <= _FEW else self._about(crew, others)) if named else ()
        keyed = {token.id: token for token in tokens}
        keyed = keyed if len(keyed) == len(tokens) else dict(enumerate(tokens))
        old, self._bearers = self._bearers, {}
        fresh, last = [], -1
        for rank, (key, token) in enumerate(keyed.items()):
            bearer = old.get(key)
            same = bearer and (bearer.token is token or bearer.token == token)
            if bearer and same and bearer.rank > last and bearer.named == (rank < named):
                last = old.pop(key).rank
            else:
                fresh.append(bearer := self._bearer(token, named=rank < named))
            bearer.rank, self._bearers[key] = rank, bearer
        self._put(fresh, list(old.values()))
        return [bearer.plate for bearer in self._bearers.values() if bearer.plate]

    def _about(self, crew: list[TokenView], others: list[TokenView]) -> list[TokenView]:
        """At least those of a crowd that the crew's plates could reach."""
        (left, top), (right, bottom) = bounding([token.at for token in crew])
        far = self._square / self._style.cell + max(token.size for token in crew) + 1
        left, top, right, bottom = left - far, top - far, right + far, bottom + far
        return [t for t in others if left - t.size < t.at[0] < right and top - t.size < t.at[1] < bottom]

    def _put(self, fresh: list[_Bearer], gone: list[_Bearer]) -> None:
        for bearer in gone:
            for square in self._squares(bearer.reach):
                self._filed[square].discard(bearer)
        for bearer in fresh:
            for square in self._squares(bearer.reach):
                self._filed[square].add(bearer)
        ranked, due = list(self._bearers.values()), {bearer.rank for bearer in fresh}
        if len(fresh) < len(ranked):
            for bearer in (*fresh, *gone):
                taken = [bearer.berth, *bearer.faces, *filter(None, [bearer.box])]
                due.update(near.rank for near in self._near(bearer) if near.minds(taken))
        queue = [rank for rank in due if ranked[rank].named]
        heapify(queue)
        while queue:
            bearer = ranked[heappop(queue)]
            before, near = bearer.box, self._near(bearer)
            self._place(bearer, near)
            changed = [box for box in (before, bearer.box) if box and bearer.box != before]
            for other in near if changed else ():
                if other.rank > bearer.rank and other.rank not in due and other.minds(changed):
                    due.add(other.rank)
                    heappush(queue, other.rank)

    def _place(self, bearer: _Bearer, near: Sequence[_Bearer]) -> None:
        others = [other for other in near if other is not bearer]
        plates = [other.box for other in others if other.box and other.rank < bearer.rank]
        barred = _within(bearer.reach, [face for other in others for face in other.faces] + plates)
        berths, whole = _within(bearer.reach, [other.berth for other in others]), bearer.wordings[0][0]
        (x, y), least, best = bearer.seen, inf, None
        for lines in bearer.wordings:
            handicap = 0 if lines[0] == whole else _SHRINKING * self._style.cell**2
            width, height = plate_size(lines)
            for left, top in self._corners(bearer.token, width, height):
                if least <= handicap:
                    break
                box = x + left, y + top, x + left + width, y + top + height
                # Summed exactly, or the order of a set could settle a tie.
                cost = inf if _within(box, barred) else handicap + fsum(_overlaps(box, berths))
                if cost < least:
                    least, best = cost, (lines, box, (left + width / 2, top))
        if best is None:
            bearer.box = bearer.plate = None
            return
        token, about, (lines, box, (dx, dy)) = bearer.token, bearer.middle, best
        bearer.box = box[0] + _LAP, box[1] + _LAP, box[2] - _LAP, box[3] - _LAP
        at = about[0] + dx, about[1] + dy
        if bearer.plate is None or (bearer.plate.lines, bearer.plate.top) != (lines, at):
            bearer.plate = NamePlate(self._style, lines, at, token.id, hidden=token.hidden, about=about)

    def _corners(self, token: TokenView, width: int, height: int) -> Iterator[Point]:
        """From the token's middle, the best first: under it, over it, then pushed aside, then beside it."""
        style, cell = self._style, self._style.cell * token.scale
        half, lift = token.size / 2 * cell, style.text * 0.9 if token.badges else 0
        # It laps its own rim, and further if that lets it fit between two rows of faces.
        rim = _RIM * cell - 0.01
        inset = max(0.13 * cell, height - rim if height <= 2 * rim else 0)
        tops = half - inset, -half + inset - height - lift
        lefts = (-width / 2, half - 1 - width, 1 - half) if width > 2 * half else (-width / 2,)
        yield from product(lefts, tops)
        yield from ((-half - width, -height / 2), (half, -height / 2))

    def _bearer(self, token: TokenView, *, named: bool) -> _Bearer:
        style, middle = self._style, middle_of(token, self._style)
        (x, y), cell = middle, style.cell * token.scale
        x, y = ((x, y), (y, -x), (-x, -y), (-y, x))[style.turn % 4]
        half = token.size * cell / 2
        face, wide, high = half - _RIM * cell, half - 0.15 * cell, half + 0.1 * cell
        faces, berth = [(x - face, y - face, x + face, y + face)], (x - wide, y - high, x + wide, y + high)
        bearer = _Bearer(token, named, middle, (x, y), faces, berth, reach=berth)
        if not named:
            return bearer
        if token.badges:
            bearer.faces.append(_badges(token, (x, y), style))
        bearer.wordings = _wordings(token.name, token.badges, token.down, style)
        width, height = plate_size(bearer.wordings[0])
        bearer.reach = x - half - width, y - half - height - style.text, x + half + width, y + half + height
        return bearer

    def _near(self, bearer: _Bearer) -> list[_Bearer]:
        left, top, right, bottom = bearer.reach
        found = set[_Bearer]().union(*(self._filed.get(square, ()) for square in self._squares(bearer.reach)))
        return [
            other
            for other in found
            if (box := other.reach)[0] < right and box[2] > left and box[1] < bottom and box[3] > top
        ]

    def _squares(self, box: _Box) -> Iterable[tuple[int, int]]:
        side = self._square
        columns = range(int(box[0] // side), int(box[2] // side) + 1)
        return product(columns, range(int(box[1] // side), int(box[3] // side) + 1))


@lru_cache(maxsize=2048)
def _wordings(name: str, badges: tuple[Badge, ...], down: bool, style: Style) -> list[_Wording]:
    """The fullest first. The players have no tooltips, so their plates name the conditions too."""
    text = style.text if style.labelled else round(style.text * 0.85)
    whole = Line(name, text, theme.MUTED if down else theme.TEXT, longest=10)
    small = whole._replace(pixels=max(round(text * 0.85), 10))
    wordings: list[_Wording] = [(whole,), (small,)]
    if style.for_players and style.labelled and badges:
        named = (Line(badge_text(b), round(text * 0.84), badge_colour(b), longest=12) for b in badges)
        wordings.insert(0, (whole, *named))
    ems = int(style.cell / small.pixels - 0.5)
    if ems >= _SHORTEST and plate_size(cut := (small._replace(longest=ems),)) < plate_size((small,)):
        wordings.append(cut)
    return wordings


def _within(box: _Box, others: list[_Box]) -> list[_Box]:
    """Wholly or in part."""
    left, top, right, bottom = box
    return [
        each for each in others if each[1] < bottom and each[3] > top and each[0] < right and each[2] > left
    ]


def _badges(token: TokenView, seen: Point, style: Style) -> _Box:
    """Round the middle part of each of its badges."""
    mark, box = TokenMark(style, token), QRectF()
    for badge in mark.badge_boxes():
        box |= grown(badge, -badge.width() / 4)
    box.translate(QPointF(*seen) - mark.middle)
    return box.left(), box.top(), box.right(), box.bottom()


def _overlaps(box: _Box, others: list[_Box]) -> list[float]:
    left, top, right, bottom = box
    return [
        (min(right, c) - max(left, a)) * (min(bottom, d) - max(top, b)) for a, b, c, d in _within(box, others)
    ]
