"""Parts that arrange other parts. Lengths are pixels at a scale of 1."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from zidara_vtt.ui.widgets.cards.acts import Act, FillMenu

# Stand-ins for the theme's colours, as on paper. Empty on a screen.
Inks = Mapping[str, str]
_SLACK = 0.01


class Placed(NamedTuple):
    leaf: "Leaf"
    x: float
    y: float
    width: float
    height: float

    @property
    def box(self) -> QRectF:
        return QRectF(self.x, self.y, self.width, self.height)


class Block(NamedTuple):
    height: float
    placed: list[Placed]

    def moved(self, x: float, y: float) -> list[Placed]:
        return [Placed(p.leaf, p.x + x, p.y + y, p.width, p.height) for p in self.placed]


@dataclass(frozen=True, kw_only=True)
class Part:
    """In a row, the parts that `grow` share whatever width is spare."""

    grow: bool = False

    @cached_property
    def natural(self) -> float:
        """The width at which nothing wraps or is cut short."""
        return 0

    @cached_property
    def least(self) -> float:
        return self.natural

    def lay(self, width: float) -> Block:
        return Block(0, [])


SPRING = Part(grow=True)
# None stands for a part that is left out.
Parts = Sequence[Part | None]


@dataclass(frozen=True, kw_only=True)
class Leaf(Part):
    """`key` is unique in its card. A click falls to the card unless there is a `click`. F2 does `edit`."""

    key: str = ""
    tip: str = ""
    click: Act | None = None
    edit: Act | None = None
    menu: FillMenu | None = None

    @property
    def usable(self) -> bool:
        return bool(self.key and (self.click or self.edit or self.menu))

    @property
    def radius(self) -> float:
        """Of the corners of a ring drawn round it."""
        return 4

    def height_at(self, width: float) -> float:
        raise NotImplementedError

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        raise NotImplementedError

    def tip_at(self, width: float) -> str:
        return self.tip

    def words(self) -> str:
        """For a screen reader."""
        return self.tip

    def lay(self, width: float) -> Block:
        width = max(min(self.natural, width), self.least)
        height = self.height_at(width)
        return Block(height, [Placed(self, 0, 0, width, height)])


@dataclass(frozen=True)
class _Group(Part):
    parts: Parts
    gap: float = 6

    @cached_property
    def members(self) -> list[Part]:
        return [part for part in self.parts if part and not (isinstance(part, _Group) and not part.members)]

    def _in_a_line(self, widths: Iterable[float]) -> float:
        return sum(widths) + self.gap * max(len(self.members) - 1, 0)


def _line(cells: Sequence[tuple[Part, float]], gap: float, *, top: bool = False) -> Block:
    blocks = [part.lay(width) for part, width in cells]
    height = max((block.height for block in blocks), default=0)
    placed: list[Placed] = []
    x = 0.0
    for block, (_, width) in zip(blocks, cells, strict=True):
        placed += block.moved(x, 0 if top else (height - block.height) / 2)
        x += width + gap
    return Block(height, placed)


def _stack(blocks: Iterable[tuple[Block, float]], gap: float) -> Block:
    placed: list[Placed] = []
    y = 0.0
    for block, x in blocks:
        placed += block.moved(x, y)
        y += block.height + gap
    return Block(max(y - gap, 0), placed)


@dataclass(frozen=True)
class Row(_Group):
    """Side by side. Short of room, the widest parts give way first."""

    top: bool = False

    @cached_property
    def natural(self) -> float:
        return self._in_a_line(part.natural for part in self.members)

    @cached_property
    def least(self) -> float:
        return self._in_a_line(part.least for part in self.members)

    def lay(self, width: float) -> Block:
        if width + _SLACK >= self.natural:
            share = (width - self.natural) / max(sum(part.grow for part in self.members), 1)
            widths = [part.natural + (share if part.grow else 0) for part in self.members]
        else:
            low, high = 0.0, width
            for _ in range(12):
                cap = (low + high) / 2
                low, high = (cap, high) if self._in_a_line(self._capped(cap)) <= width else (low, cap)
            widths = self._capped(low)
        return _line(list(zip(self.members, widths, strict=True)), self.gap, top=self.top)

    def _capped(self, cap: float) -> list[float]:
        return [max(part.least, min(part.natural, cap)) for part in self.members]


@dataclass(frozen=True)
class Column(_Group):
    gap: float = 4
    centred: bool = False

    @cached_property
    def natural(self) -> float:
        return max((part.natural for part in self.members), default=0)

    @cached_property
    def least(self) -> float:
        return max((part.least for part in self.members), default=0)

    def lay(self, width: float) -> Block:
        indents = [max(width - part.natural, 0) / 2 if self.centred else 0 for part in self.members]
        pairs = zip(self.members, indents, strict=True)
        return _stack(((part.lay(width - 2 * x), x) for part, x in pairs), self.gap)


@dataclass(frozen=True)
class Flow(_Group):
    """Wraps like words, with `leading` between lines if that is not to be the gap. Given `more`, it keeps to
    one line, which ends in `more(count left out)` if need be."""

    gap: float = 4
    leading: float | None = None
    more: Callable[[int], Part] | None = None

    @cached_property
    def natural(self) -> float:
        return self._in_a_line(part.natural for part in self.members)

    @cached_property
    def least(self) -> float:
        return max((part.least for part in self.members), default=0)

    def lay(self, width: float) -> Block:
        if self.more is not None:
            return self._one_line(width, self.more)
        lines: list[list[tuple[Part, float]]] = [[]]
        x = 0.0
        for part in self.members:
            if x and x + part.natural > width + _SLACK:
                lines.append([])
                x = 0
            lines[-1].append((part, min(part.natural, width)))
            x += part.natural + self.gap
        leading = self.gap if self.leading is None else self.leading
        return _stack(((_line(line, self.gap), 0) for line in lines), leading)

    def _one_line(self, width: float, more: Callable[[int], Part]) -> Block:
        row, kept = Row(self.members, self.gap), len(self.members)
        while kept and row.least > width:
            kept -= 1
            row = Row([*self.members[:kept], more(len(self.members) - kept)], self.gap)
        return row.lay(width)


@dataclass(frozen=True)
class Fit(_Group):
    """The first of its parts that fits without giving way, or else the last."""

    @cached_property
    def natural(self) -> float:
        return self.members[0].natural

    @cached_property
    def least(self) -> float:
        return self.members[-1].least

    def lay(self, width: float) -> Block:
        fitting = (part for part in self.members if part.natural <= width + _SLACK)
        return next(fitting, self.members[-1]).lay(width)


@dataclass(frozen=True)
class Wide(Part):
    """Has a set width whatever it holds, to line up with the rows above and below."""

    part: Part
    width: float

    @cached_property
    def natural(self) -> float:
        return self.width

    def lay(self, width: float) -> Block:
        return self.part.lay(width)
