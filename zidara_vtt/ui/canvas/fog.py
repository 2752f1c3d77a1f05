"""The fog in the scene graph: over the ground and what is measured on it, under doors and tokens."""

import logging
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from zidara_vtt.render.fog import Mask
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
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.hide()
        self.has_failed = False
        self._backdrop = backdrop
        self._failed = failed
        self._shown: object = None
        self._mask: Mask | None = None

    def show_fog(self, canvas: CanvasView | None, *, for_players: bool) -> None:
        shown = (canvas.fog, canvas.map) if canvas and canvas.fog else None
        if shown == self._shown:
            return
        self._shown, self._mask, self.has_failed = shown, None, False
        self.setVisible(shown is not None)
        self.update()
        try:
            self._mask = Mask(*shown, for_players=for_players) if shown else None
        except Exception:
            self._fail()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self._mask is None or self.has_failed:
            return
        painter.save()
        try:
            area, cell = self._backdrop.align(painter, option.exposedRect)
            self._mask.paint(painter, area, cell, self._backdrop.baked_at)
        except Exception:
            self._fail()
        finally:
            painter.restore()

    def _fail(self) -> None:
        _log.exception("The fog could not be drawn")
        self.has_failed = True
        self._failed()
