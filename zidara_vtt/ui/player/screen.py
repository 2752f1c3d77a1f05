"""All that the players see, drawn from the player view alone."""

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTouchEvent
from PySide6.QtWidgets import QWidget

from zidara_vtt.render.pictures import Pictures
from zidara_vtt.ui.player.covers import KnellCover, PageCover
from zidara_vtt.ui.player.gauges import Gauge, Gauges
from zidara_vtt.ui.player.glass import Glass
from zidara_vtt.ui.player.map import PlayerMap
from zidara_vtt.ui.player.panels import SharedPanels
from zidara_vtt.ui.player.seats import Seats
from zidara_vtt.ui.player.setup import Setup, Shot
from zidara_vtt.ui.player.strip import RollStrip
from zidara_vtt.ui.player.touch import Touches
from zidara_vtt.views.screens import PlayerView

_FITTED = Shot()


class Blank(QWidget):
    """Black, and without a pointer."""

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.BlankCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), Qt.GlobalColor.black)


class PlayerScreen(Blank):
    resized = Signal()

    def __init__(self, pictures: Pictures, panels: SharedPanels) -> None:
        super().__init__()
        self.setAccessibleName("The players' view")
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self._view: PlayerView | None = None
        self._shot = _FITTED
        # Nothing is in a layout, so that panels sized for a large screen can't stop it from shrinking.
        self._stage = QWidget(self)
        # No pointer reaches the panels, so nothing in them can show a cursor or a tooltip.
        self._stage.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._stage.hide()
        self.canvas = PlayerMap(pictures)
        self.canvas.setParent(self._stage)
        self.canvas.fog_failed.connect(self._go_black, Qt.ConnectionType.QueuedConnection)
        self.panels = panels
        self.strip = RollStrip()
        self._seats = Seats(self._stage, panels, self.strip)
        self.cover = PageCover(self._stage, pictures)
        self.knell = KnellCover(self._stage)
        self.glass = Glass(self.size(), QSize(1920, 1080), Setup(), self._seats.depths)
        self.gauges = Gauges(self, self.glass)
        self.touches = Touches(self.canvas, self._is_clear)
        self._lay_out(self.glass, "")

    @property
    def is_black(self) -> bool:
        return self._view is None

    def is_settled(self) -> bool:
        parts = self.canvas, self._seats, self.cover, self.knell
        return self.is_black or all(part.is_settled() for part in parts)

    def set_up(self, setup: Setup, display: QSize, gauge: Gauge = "") -> None:
        """`display` is the size of the one that it is on."""
        glass = Glass(self.size(), display, setup, self._seats.depths)
        if (glass, gauge) != (self.glass, self.gauges.gauge):
            self._lay_out(glass, gauge)

    def show_view(self, view: PlayerView | None, shot: Shot = _FITTED) -> None:
        """Without a view the screen is black."""
        shown, self._view, self._shot = self._view, None, shot
        try:
            if view is None:
                self.canvas.show_shot(None, None, shot, self.glass)
                self.cover.show_view(None)
                self.knell.show_view(())
                return
            self.canvas.show_shot(view.canvas, view.overlay, shot, self.glass)
            if view != shown:
                self.panels.show_view(view)
                self.strip.show_log(view.log, view.rolling, view.odds)
                self._seats.refresh()
                self.cover.show_view(view.shown)
                self.knell.show_view(view.knells)
            self._view = view
        finally:
            # Also after an error: a half-drawn screen may still show what has just been hidden.
            self._stage.setVisible(self._view is not None)
            self._offer_touch()

    def _go_black(self) -> None:
        self.show_view(None)

    def _lay_out(self, glass: Glass, gauge: Gauge) -> None:
        self.glass = glass
        for layer in (self._stage, self.canvas, self.gauges):
            layer.setGeometry(self.rect())
        self._seats.arrange(glass)
        for cover in (self.cover, self.knell):
            cover.place(glass.inside, glass.setup.seating.facing)
        self.gauges.show_gauge(gauge, glass)
        self.show_view(self._view, self._shot)

    def _offer_touch(self) -> None:
        view = self._view
        bare = view and self.glass.setup.touch and not (view.shown or self.gauges.gauge)
        self.touches.offer(view.canvas if view and bare else None, self.glass.px_a_mm)

    def _is_clear(self, at: QPointF) -> bool:
        return self.glass.inside.contains(at.toPoint()) and not self._seats.covers(at.toPoint())

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Taking a panel's picture sends a hidden screen's resize again, which `set_up` then ignores.
        self.set_up(self.glass.setup, self.glass.display, self.gauges.gauge)
        self.resized.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent):
            self.touches.take(event)
            event.accept()
            return True
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._seats.refresh()
        return super().event(event)
