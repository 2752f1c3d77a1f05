"""Zi'Dara's three panels round the players' map. All that they are given fits: nobody can scroll a TV."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.views import SharedTable
from zidara_vtt.ui.games.zidara.shared.crew import crew_card
from zidara_vtt.ui.games.zidara.shared.pieces import clock_track
from zidara_vtt.ui.games.zidara.shared.side import sections, sentence
from zidara_vtt.ui.widgets.cards.board import Board, Spread, in_columns, largest
from zidara_vtt.ui.widgets.cards.card import Card, Laid
from zidara_vtt.ui.widgets.cards.layout import Part, Row
from zidara_vtt.ui.widgets.cards.parts import Text
from zidara_vtt.views.screens import PlayerView

_TOP, _SIDE, _BOTTOM, _MARGIN = 76, 540, 168, 10
# How many times larger than in the GM's docks a card is, where there is room.
_ZOOM = 1.6
# Below this, white space goes before the letters get any smaller.
_ROOMY_ZOOM = 1.35
_CREW_ZOOM, _LEAST_SHARED_ZOOM = 1.55, 1.25
_NARROWEST_COLUMN = 230
_WIDEST_CHARACTER = 520
_MOST_IN_A_ROW = 10


class ZidaraPanels:
    def __init__(self) -> None:
        self._table: SharedTable | None = None
        self._scale = 1.0
        self._boards = (
            self._board("The round", self._top),
            self._board("On the table", self._side),
            self._board("The crew", self._bottom),
        )
        self.top: QWidget = self._boards[0]
        self.side: QWidget = self._boards[1]
        self.bottom: QWidget = self._boards[2]
        self.set_scale(1.0)

    def show_view(self, view: PlayerView) -> None:
        table = view.game if isinstance(view.game, SharedTable) else None
        if table != self._table:
            self._table = table
            self._rearrange()

    def set_scale(self, scale: float) -> None:
        self._scale = scale
        self.top.setFixedHeight(round(_TOP * scale))
        self.side.setFixedWidth(round(_SIDE * scale))
        self.bottom.setFixedHeight(round(_BOTTOM * scale))
        self._rearrange()

    def _rearrange(self) -> None:
        for board in self._boards:
            board.rearrange()

    def _board(self, name: str, arrange: Callable[[SharedTable, QSizeF], Spread]) -> Board:
        def within_margins(size: QSizeF) -> Spread:
            margin = _MARGIN * self._scale
            room = size - QSizeF(2 * margin, 2 * margin)
            spread = arrange(self._table, room) if self._table and not room.isEmpty() else []
            return [(at + QPointF(margin, margin), laid) for at, laid in spread]

        return Board(name, within_margins)

    def _top(self, table: SharedTable, room: QSizeF) -> Spread:
        parts: list[Part | None] = [
            Text(table.heading, size=22, bold=True, lines=0),
            Text(table.waiting_for, theme.GOLD, 15, lines=0, grow=True),
        ]
        if clock := table.scene_clock:
            track = clock_track(clock.die, clock.start, size=34, passed=False)
            parts.append(Text(clock.name, size=17, bold=True, lines=0))
            parts.append(track if clock.die else sentence(clock.sentence or "has run out", 14))
        card = Card(Row(parts, gap=12), "", padding=(8, 0))

        def attempt(zoom: float) -> Spread | None:
            laid = Laid(card, room.width(), zoom, room.height())
            return [(QPointF(0, (laid.height - laid.needs) / 2), laid)] if laid.fits else None

        return largest(_ZOOM * self._scale, attempt)

    def _side(self, table: SharedTable, room: QSizeF) -> Spread:
        roomy, tight = sections(table, tight=False), sections(table, tight=True)

        def in_tight_columns(zoom: float) -> Spread | None:
            most = min(max(int(room.width() / zoom / _NARROWEST_COLUMN), 1), 3)
            spreads = (in_columns(tight, room, zoom, count) for count in range(1, most + 1))
            return next((spread for spread in spreads if spread is not None), None)

        if in_columns(roomy, room, _ROOMY_ZOOM * self._scale, 1) is not None:
            return largest(_ZOOM * self._scale, lambda zoom: in_columns(roomy, room, zoom, 1))
        return largest(_ROOMY_ZOOM * self._scale, in_tight_columns)

    def _bottom(self, table: SharedTable, room: QSizeF) -> Spread:
        if not table.crew:
            return []
        gap = _MARGIN * self._scale
        rows = ceil(len(table.crew) / _MOST_IN_A_ROW)
        across = ceil(len(table.crew) / rows)
        width = min((room.width() + gap) / across - gap, _WIDEST_CHARACTER * self._scale)
        height = (room.height() + gap) / rows - gap
        cards, size = [crew_card(who) for who in table.crew], QSizeF(width, height)
        # One size for all looks orderly, but one overfull card must not shrink the rest to nothing.
        alone = [
            laid.scale
            for card in cards
            for _, laid in _shrunk(card, QPointF(), size, _CREW_ZOOM * self._scale)
        ]
        zoom = max(min(alone, default=0), _LEAST_SHARED_ZOOM * self._scale)
        spread: Spread = []
        for number, card in enumerate(cards):
            row, column = divmod(number, across)
            spread += _shrunk(card, QPointF(column * (width + gap), row * (height + gap)), size, zoom)
        return spread


def _shrunk(card: Card, at: QPointF, size: QSizeF, most: float) -> Spread:
    def attempt(zoom: float) -> Spread | None:
        laid = Laid(card, size.width(), zoom, size.height())
        return [(at, laid)] if laid.fits else None

    return largest(most, attempt)
