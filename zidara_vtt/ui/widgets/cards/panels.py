"""A game's three panels round the players' map. All that they are given fits: nobody can scroll a TV."""

from collections import deque
from collections.abc import Callable, Sequence
from math import ceil
from typing import Generic, ParamSpec, TypeVar

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtWidgets import QWidget

from zidara_vtt.ui.widgets.cards.board import Board, Section, Spread, in_columns, largest
from zidara_vtt.ui.widgets.cards.card import Card, Laid
from zidara_vtt.ui.widgets.cards.layout import Part, Row
from zidara_vtt.views.screens import PlayerView

T = TypeVar("T")
P = ParamSpec("P")
_TOP, _SIDE, _BOTTOM, _MARGIN = 76, 540, 168, 10
# How many times larger than in the GM's docks a card is, where there is room.
_ZOOM = 1.6
# Below this, white space goes before the letters get any smaller.
_ROOMY_ZOOM = 1.35
_CREW_ZOOM, _LEAST_SHARED_ZOOM = 1.55, 1.25
_NARROWEST_COLUMN = 230
_WIDEST_CHARACTER = 520
_MOST_IN_A_ROW = 10
_REMEMBERED = 32


class CardPanels(Generic[T]):
    """A game gives the type of its shared view, and the cards for each panel."""

    def __init__(self, view_type: type[T]) -> None:
        self._view_type = view_type
        self._table: T | None = None
        self._scale = 1.0
        self._recent: deque[tuple[object, Spread]] = deque(maxlen=_REMEMBERED)
        self._boards = (
            self._board("The round", self._top),
            self._board("On the table", self._side),
            self._board("The characters", self._bottom),
        )
        self.top: QWidget = self._boards[0]
        self.side: QWidget = self._boards[1]
        self.bottom: QWidget = self._boards[2]
        self.set_scale(1.0)

    def headline(self, table: T) -> list[Part | None]:
        raise NotImplementedError

    def sections(self, table: T, *, tight: bool) -> Sequence[Section]:
        """`tight` ones give up white space to keep the letters large."""
        raise NotImplementedError

    def crew(self, table: T) -> Sequence[Card]:
        raise NotImplementedError

    def show_view(self, view: PlayerView) -> None:
        table = view.game if isinstance(view.game, self._view_type) else None
        if table != self._table:
            self._table = table
            self._rearrange()

    def set_scale(self, scale: float) -> None:
        self._scale = scale
        self._recent.clear()
        self.top.setFixedHeight(round(_TOP * scale))
        self.side.setFixedWidth(round(_SIDE * scale))
        self.bottom.setFixedHeight(round(_BOTTOM * scale))
        self._rearrange()

    def _rearrange(self) -> None:
        for board in self._boards:
            board.rearrange()

    def _board(self, name: str, arrange: Callable[[T, QSizeF], Spread]) -> Board:
        def within_margins(size: QSizeF) -> Spread:
            margin = _MARGIN * self._scale
            room = size - QSizeF(2 * margin, 2 * margin)
            spread = arrange(self._table, room) if self._table and not room.isEmpty() else []
            return [(at + QPointF(margin, margin), laid) for at, laid in spread]

        return Board(name, within_margins)

    def _remembered(self, arrange: Callable[P, Spread], *args: P.args, **kwargs: P.kwargs) -> Spread:
        """An action changes a card or two, and comparing the rest is far quicker than fitting them again."""
        key = arrange, args, kwargs
        spread = next((spread for asked, spread in self._recent if asked == key), None)
        if spread is None:
            self._recent.appendleft((key, spread := arrange(*args, **kwargs)))
        return spread

    def _top(self, table: T, room: QSizeF) -> Spread:
        card = Card(Row(self.headline(table), gap=12), "", padding=(8, 0))

        def attempt(zoom: float) -> Spread | None:
            laid = Laid(card, room.width(), zoom, room.height())
            return [(QPointF(0, (laid.height - laid.needs) / 2), laid)] if laid.fits else None

        return largest(_ZOOM * self._scale, attempt)

    def _side(self, table: T, room: QSizeF) -> Spread:
        roomy, tight = self.sections(table, tight=False), self.sections(table, tight=True)
        return self._remembered(self._in_side, room, roomy, tight)

    def _in_side(self, room: QSizeF, roomy: Sequence[Section], tight: Sequence[Section]) -> Spread:
        def in_tight_columns(zoom: float) -> Spread | None:
            most = min(max(int(room.width() / zoom / _NARROWEST_COLUMN), 1), 3)
            spreads = (in_columns(tight, room, zoom, count) for count in range(1, most + 1))
            return next((spread for spread in spreads if spread is not None), None)

        if in_columns(roomy, room, _ROOMY_ZOOM * self._scale, 1) is not None:
            return largest(_ZOOM * self._scale, lambda zoom: in_columns(roomy, room, zoom, 1))
        return largest(_ROOMY_ZOOM * self._scale, in_tight_columns)

    def _bottom(self, table: T, room: QSizeF) -> Spread:
        cards = self.crew(table)
        if not cards:
            return []
        gap = _MARGIN * self._scale
        rows = ceil(len(cards) / _MOST_IN_A_ROW)
        across = ceil(len(cards) / rows)
        width = min((room.width() + gap) / across - gap, _WIDEST_CHARACTER * self._scale)
        height = (room.height() + gap) / rows - gap
        size = QSizeF(width, height)
        # One size for all looks orderly, but one overfull card must not shrink the rest to nothing.
        alone = [
            laid.scale
            for card in cards
            for _, laid in self._remembered(_shrunk, size, _CREW_ZOOM * self._scale, card)
        ]
        zoom = max(min(alone, default=0), _LEAST_SHARED_ZOOM * self._scale)
        spread: Spread = []
        for number, card in enumerate(cards):
            row, column = divmod(number, across)
            at = QPointF(column * (width + gap), row * (height + gap))
            spread += [(at, laid) for _, laid in self._remembered(_shrunk, size, zoom, card)]
        return spread


def _shrunk(size: QSizeF, most: float, card: Card) -> Spread:
    def attempt(zoom: float) -> Spread | None:
        laid = Laid(card, size.width(), zoom, size.height())
        return [(QPointF(), laid)] if laid.fits else None

    return largest(most, attempt)
