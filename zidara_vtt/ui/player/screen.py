"""All that the players see, drawn from the player view alone."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from zidara_vtt.render.pictures import Pictures
from zidara_vtt.ui.canvas.camera import Camera
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.player.covers import KnellCover, PageCover
from zidara_vtt.ui.player.panels import SharedPanels
from zidara_vtt.ui.player.strip import RollStrip
from zidara_vtt.views.screens import PlayerView


class Blank(QWidget):
    """Black, and without a pointer."""

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.BlankCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), Qt.GlobalColor.black)


class PlayerScreen(Blank):
    def __init__(self, pictures: Pictures, panels: SharedPanels) -> None:
        super().__init__()
        self.setAccessibleName("The players' view")
        self.canvas = CanvasWidget(pictures, for_players=True)
        self.canvas.fog_failed.connect(self._go_black, Qt.ConnectionType.QueuedConnection)
        self.panels = panels
        self.strip = RollStrip()
        self._view: PlayerView | None = None
        self._aim: tuple[int, Camera | None] | None = None
        # In no layout, so that panels sized for a large screen can't stop it from shrinking.
        self._stage = QWidget(self)
        self._stage.setAutoFillBackground(True)
        # No pointer reaches the panels, so nothing in them can show a cursor or a tooltip.
        self._stage.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._stage.hide()
        grid = QGridLayout(self._stage)
        grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(panels.top, 0, 0, 1, 2)
        grid.addWidget(self.canvas, 1, 0)
        grid.addWidget(self.strip, 2, 0)
        grid.addWidget(panels.side, 1, 1, 2, 1)
        grid.addWidget(panels.bottom, 3, 0, 1, 2)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 1)
        self.cover = PageCover(self._stage, pictures)
        self.knell = KnellCover(self._stage)

    @property
    def is_black(self) -> bool:
        return self._view is None

    def is_settled(self) -> bool:
        return self.is_black or all(part.is_settled() for part in (self.canvas, self.cover, self.knell))

    def show_view(self, view: PlayerView | None, camera: Camera | None = None) -> None:
        """Without a view the screen is black. Without a camera the whole map is fitted."""
        shown, self._view = self._view, None
        try:
            if view is None:
                self._aim = None
                self.canvas.show_canvas(None, None)
                self.cover.show_view(None)
                self.knell.show_view(())
                return
            if view != shown:
                self.canvas.show_canvas(view.canvas, view.overlay)
                self.panels.show_view(view)
                self.strip.show_log(view.log, view.rolling)
                self.cover.show_view(view.shown)
                self.knell.show_view(view.knells)
            if self._aim != (view.canvas.scene, camera):
                self._aim = view.canvas.scene, camera
                self.canvas.set_camera(camera)
            self._view = view
        finally:
            # Also after an error: a half-drawn screen may still show what has just been hidden.
            self._stage.setVisible(self._view is not None)

    def _go_black(self) -> None:
        self.show_view(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = max(0.2, min(self.width() / 1920, self.height() / 1080))
        self.panels.set_scale(scale)
        self.strip.set_scale(scale)
        for layer in (self._stage, self.cover, self.knell):
            layer.setGeometry(self.rect())
