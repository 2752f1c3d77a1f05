"""Makes sight follow a token that is being dragged."""

from PySide6.QtCore import QObject, QTimer, Signal

from zidara_vtt.geometry.grid import Point
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import RouteView
from zidara_vtt.views.dragged_sight import DraggedSight

_REST_MS = 150


class Sight(QObject):
    """The fog lifts in every frame. All else that would come into view follows when the token rests, for that
    takes as long as an action. The signals are for the players' screen."""

    glimpsed = Signal(object)
    """Islands of ground."""
    foreseen = Signal(object)
    """The players' canvas as it would be, or None."""

    def __init__(self, session: Session, canvas: CanvasWidget) -> None:
        super().__init__(canvas)
        self._session = session
        self._canvas = canvas
        self._dragged: DraggedSight | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._show_all)
        session.changed.connect(self.stop)

    def follow(self, token: int, to: Point, route: RouteView) -> None:
        """Where it can't follow, it stays as it last was."""
        session, table = self._session, self._session.table
        dragged = DraggedSight(table.state, table.system, session.scene, token, to, route)
        # While an action waits, the screens show more than the stored state.
        if session.prompt is not None or not (dragged.is_due and dragged.follows_on(self._dragged)):
            return
        self._dragged, land = dragged, dragged.glimpse()
        self._canvas.show_glimpse(land)
        # Of a drawn map the players have only the floor that they know, so there is nothing to uncover yet.
        self.glimpsed.emit(land if session.on_show and session.gm.canvas.map.picture else ())
        self._rest.start()

    def stop(self) -> None:
        if self._dragged is not None:
            self._dragged = None
            self._rest.stop()
            self._show_all()

    def _show_all(self) -> None:
        gm, shared = (self._dragged and self._dragged.canvases()) or (None, None)
        self._canvas.show_preview(gm)
        self._canvas.show_glimpse(())
        self.foreseen.emit(shared if self._session.on_show else None)
        self.glimpsed.emit(())
