"""The fog in the scene graph: over the ground and what is measured on it, under doors and tokens."""

import logging
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from zidara_vtt.geometry.floor import Island
from zidara_vtt.render.fog import BakedAt, Mask
from zidara_vtt.render.glimpse import Glimpse, glimpse_of
from zidara_vtt.render.tiles import Key
from zidara_vtt.ui.canvas.backdrop import Backdrop
from zidara_vtt.views.canvas import CanvasView

_log = logging.getLogger(__name__)
_EVERYWHERE = QRectF(-200_000, -200_000, 400_000, 400_000)


class FogItem(QGraphicsRectItem):
    """It is painted afresh in every frame, at that frame's zoom. If that fails, it `has_failed` until the
    fog changes, and calls `failed`."""

    def __init__(self, backdrop: Backdrop, failed: Callable[[], None]) -> None:
        super().__init__(_EVERYWHERE)
        self.setPen(Qt.PenStyle.NoPen)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.hide()
        self.has_failed = False
        self._backdrop = backdrop
        self._failed = failed
        self._shown: object = None
        self._mask: Mask | None = None
        self._glimpsed: tuple[Island, ...] = ()
        self._glimpse: Glimpse | None = None

    def show_fog(self, canvas: CanvasView | None, *, for_players: bool) -> None:
        """Only the tiles in which it has changed are repainted."""
        shown = (canvas.fog, canvas.map) if canvas and canvas.fog else None
        if shown == self._shown:
            return
        before = None if self.has_failed else self._mask
        self._shown, self._mask, self.has_failed = shown, None, False
        self.setVisible(shown is not None)
        self._backdrop.wake()
        try:
            self._mask = Mask(*shown, for_players=for_players, before=before) if shown else None
            if before and self._mask:
                self._backdrop.repaint(self._mask.missing(*self._backdrop.in_view(), self._backdrop.baked_at))
                return
        except Exception:
            self._fail()
        self._backdrop.repaint([self._backdrop.in_view()[0]])

    def show_glimpse(self, land: tuple[Island, ...]) -> bool:
        """False if that is what it showed already."""
        if land == self._glimpsed:
            return False
        before, self._glimpse = self._glimpse, glimpse_of(land) if land else None
        self._glimpsed = land
        area, cell = self._backdrop.in_view()
        for glimpse in filter(None, (before, self._glimpse)):
            self._backdrop.repaint_region(glimpse.around(area, cell))
        return True

    def prepare(self, area: QRect, cell: float, deadline: float) -> bool:
        """Draws tiles before they are needed. True when all are."""
        try:
            return self._mask is None or self.has_failed or self._mask.prepare(area, cell, deadline)
        except Exception:
            self._fail()
            return True

    def hides(self, key: Key, cell: float) -> bool:
        """Whether a tile of the ground is known to be wholly covered."""
        return self._mask is not None and self._glimpse is None and self._mask.hides(key, cell)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.save()
        self.paint_over(painter, *self._backdrop.align(painter), self._backdrop.baked_at)
        painter.restore()

    def paint_over(
        self, painter: QPainter, area: QRect, cell: float, baked_at: BakedAt | None = None
    ) -> bool:
        """False if the fog could not be drawn."""
        if self._mask is not None and not self.has_failed:
            try:
                self._mask.paint(painter, area, cell, baked_at, self._glimpse)
            except Exception:
                self._fail()
        return not self.has_failed

    def _fail(self) -> None:
        _log.exception("The fog could not be drawn")
        self.has_failed = True
        self._failed()
