"""The name plates of tokens, each put where it covers least."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import product
from math import fsum, inf

from PySide6.QtCore import QPointF

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import theme
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import Layer, Style
from zidara_vtt.render.tokens import badge_colour, badge_text
from zidara_vtt.views.canvas import TokenView

# Left, top, right and bottom, in pixels of the map as its readers face it.
_Box = tuple[float, float, float, float]
# A plate would rather cover a token than another plate.
_PLATE_WORTH = 4
# From far out: among more tokens than this only the crew is named,
# and another's plate is left out if it would cover more than this share of its own area.
_FEW, _MAY_COVER = 40, 0.3


class NamePlate(Label):
    layer = Layer.NAME

    def contains(self, point: QPointF) -> bool:
        """Never: it hangs over the next cell, where a click is meant for what stands there."""
        return False


@dataclass(eq=False, slots=True)
class _Bearer:
    """`reach` holds its `bodies` and every place that its plate could take."""

    token: TokenView
    middle: Point
    seen: Point
    wordings: list[tuple[Line, ...]]
    bodies: list[_Box]
    reach: _Box
    rank: int = 0
    box: _Box | None = None
    plate: NamePlate | None = None


class NamePlates:
    """Each plate gives way to all tokens, and to the plates before it. So after a change only those near it
    are put again, and they end up just as if all had been."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._square = max(style.cell * 3, style.text * 12)
        self._bearers: dict[int, _Bearer] = {}
        self._filed: defaultdict[tuple[int, int], set[_Bearer]] = defaultdict(set)

    def of(self, tokens: Sequence[TokenView]) -> list[NamePlate]:
        if not self._style.labelled:
            crew = [token for token in tokens if token.side == "crew"][:_FEW]
            others = [token for token in tokens if token.side != "crew"]
            tokens = crew + others if len(tokens) <= _FEW else crew
        keyed = {token.id: token for token in tokens}
        keyed = keyed if len(keyed) == len(tokens) else dict(enumerate(tokens))
        old, self._bearers = self._bearers, {}
        fresh, last = [], -1
        for rank, (key, token) in enumerate(keyed.items()):
            bearer = old.get(key)
            if bearer and bearer.rank > last and (bearer.token is token or bearer.token == token):
                last = old.pop(key).rank
            else:
                fresh.append(bearer := self._bearer(token))
            bearer.rank, self._bearers[key] = rank, bearer
        self._put(fresh, list(old.values()))
        return [bearer.plate for bearer in self._bearers.values() if bearer.plate]

    def _put(self, fresh: list[_Bearer], gone: list[_Bearer]) -> None:
        for bearer in gone:
            for square in self._squares(bearer.reach):
                self._filed[square].discard(bearer)
        for bearer in fresh:
            for square in self._squares(bearer.reach):
                self._filed[square].add(bearer)
        ranked, due = list(self._bearers.values()), {bearer.rank for bearer in fresh}
        if len(fresh) < len(ranked):
            due.update(near.rank for bearer in (*fresh, *gone) for near in self._near(bearer))
        queue = list(due)
        heapify(queue)
        while queue:
            bearer = ranked[heappop(queue)]
            before, near = bearer.box, self._near(bearer)
            self._place(bearer, near)
            for other in near if bearer.box != before else ():
                if other.rank > bearer.rank and other.rank not in due:
                    due.add(other.rank)
                    heappush(queue, other.rank)

    def _place(self, bearer: _Bearer, near: Iterable[_Bearer]) -> None:
        taken = [(body, 1) for other in near for body in other.bodies]
        taken += [(other.box, _PLATE_WORTH) for other in near if other.box and other.rank < bearer.rank]
        (x, y), least = bearer.seen, inf
        for lines, (left, top, width, height) in self._choices(bearer):
            box = x + left, y + top, x + left + width, y + top + height
            # Summed exactly, or the order of a set could settle a tie.
            if (cost := fsum([_overlap(box, other) * worth for other, worth in taken])) < least:
                least, bearer.box, best = cost, box, (lines, left + width / 2, top)
            if not cost:
                break
        token, about = bearer.token, bearer.middle
        at = about[0] + best[1], about[1] + best[2]
        width, height = plate_size(best[0])
        if not (self._style.labelled or token.side == "crew") and least > width * height * _MAY_COVER:
            bearer.box = bearer.plate = None
        elif bearer.plate is None or (bearer.plate.lines, bearer.plate.top) != (best[0], at):
            bearer.plate = NamePlate(self._style, best[0], at, token.id, hidden=token.hidden, about=about)

    def _choices(self, bearer: _Bearer) -> Iterator[tuple[tuple[Line, ...], tuple[float, float, int, int]]]:
        """From the token's middle, the best first: under it, over it, then pushed aside, then beside it."""
        style, token = self._style, bearer.token
        half, lift = token.size / 2 * style.cell, style.text * 0.9 if token.badges else 0
        for lines in bearer.wordings:
            width, height = plate_size(lines)
            tops = half - 0.13 * style.cell, -half + 0.1 * style.cell - height - lift
            lefts = (-width / 2, half - 1 - width, 1 - half) if width > 2 * half else (-width / 2,)
            for left, top in (*product(lefts, tops), (-half - width, -height / 2), (half, -height / 2)):
                yield lines, (left, top, width, height)

    def _bearer(self, token: TokenView) -> _Bearer:
        """The players have no tooltips, so their plates name the conditions too, where there is room."""
        style, cell = self._style, self._style.cell
        text = style.text if style.labelled else round(style.text * 0.85)
        name = Line(token.name, text, theme.MUTED if token.down else theme.TEXT, longest=10)
        wordings: list[tuple[Line, ...]] = [(name,)]
        if style.for_players and style.labelled and token.badges:
            named = (
                Line(badge_text(b), round(text * 0.84), badge_colour(b), longest=12) for b in token.badges
            )
            wordings.insert(0, (name, *named))
        x, y = (n * cell for n in style.centre(token.at, token.size))
        middle, (x, y) = (x, y), ((x, y), (y, -x), (-x, -y), (-y, x))[style.turn % 4]
        bodies = [_around(x, y, (token.size / 2 - 0.15) * cell)]
        if token.badges:
            corner = token.size * 0.3 * cell
            bodies.append(_around(x + corner, y - corner, min(text, cell * 0.25) * 0.7))
        (width, height), half = plate_size(wordings[0]), token.size / 2 * cell
        reach = x - half - width, y - half - height - text, x + half + width, y + half + height
        return _Bearer(token, middle, (x, y), wordings, bodies, reach)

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


def name_plates(tokens: Sequence[TokenView], style: Style) -> list[NamePlate]:
    return NamePlates(style).of(tokens)


def _around(x: float, y: float, radius: float) -> _Box:
    return x - radius, y - radius, x + radius, y + radius


def _overlap(a: _Box, b: _Box) -> float:
    if a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]:
        return 0
    return (min(a[2], b[2]) - max(a[0], b[0])) * (min(a[3], b[3]) - max(a[1], b[1]))
