"""Takes the drags of players on a touch screen to the table."""

from collections.abc import Callable

from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.tokens import WalkToken
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import RouteView


class Walks:
    """They are in the scene on show, whichever the GM is looking at."""

    def __init__(
        self, session: Session, canvas: CanvasWidget, show_route: Callable[[RouteView | None], None]
    ) -> None:
        self._session = session
        self._canvas = canvas
        self._show_route = show_route

    def drag(self, token: int, to: Point | None) -> None:
        table = self._session.table
        route = to and table.measurer(table.state.campaign.showing, public=True).route(token, to)
        self._show_route(route)
        self._canvas.show_route(route if self._session.on_show else None)

    def drop(self, token: int, to: Point) -> None:
        session = self._session
        session.submit(WalkToken(token=token, to=to, scene=session.table.state.campaign.showing))
