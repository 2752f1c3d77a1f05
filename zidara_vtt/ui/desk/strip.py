"""The players' characters, as cards in a strip under the tray."""

from collections.abc import Callable, Sequence
from typing import Generic

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.desk.entries import under
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.chips import Invitation, chip
from zidara_vtt.ui.widgets.records import R

STRIP_HEIGHT = 66


class CardStrip(QWidget, Generic[R]):
    """`new` asks for another character, at a point on the screen."""

    def __init__(
        self, cards: CardList[R], picks: CardPicks, when_empty: str, new: Callable[[QPoint], object]
    ) -> None:
        super().__init__()
        self.cards, self._picks = cards, picks
        self.add = chip("", lambda: new(under(self.add)), role="flat", tip="New character")
        self.add.setIcon(theme.icon("plus"))
        self.add.setAccessibleName("New character")
        self._empty = Invitation(when_empty)
        self._empty.setFixedHeight(STRIP_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        cards.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(cards, 1)
        row.addWidget(self._empty, 1)
        row.addWidget(self.add)
        picks.marked_changed.connect(self._mark)
        self._mark()

    def record_at(self, screen_point: QPoint) -> int:
        found = self.cards.id_under(screen_point)
        return found if isinstance(found, int) else 0

    def show_records(self, records: Sequence[R], *, steady: bool = False) -> None:
        """While `steady` it only grows, so that the map doesn't jump as chips come and go."""
        self.cards.set_strip_height(self.cards.height() if steady and self.isVisible() else STRIP_HEIGHT)
        self.cards.show_records(records)
        self.cards.setVisible(bool(records))
        self._empty.setVisible(not records)

    def _mark(self) -> None:
        self.cards.set_marked(self._picks.marked)
