"""What the crew would see if a token were put down where it is being dragged. Nothing is stored."""

from math import ceil

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.floor import Island, islands
from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.terrain import rays
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fog_edits import settle_fog
from zidara_vtt.model.fog_sight import fog_over, in_sight, sees
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.model.scene import Token
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.views.canvas import CanvasView, RouteView
from zidara_vtt.views.heaps import fanned, unfanned
from zidara_vtt.views.projection import canvas_of


class DraggedSight:
    """It has nothing to show unless the token sees for the players, and the rules let it walk the `route`."""

    def __init__(
        self, state: State, system: RuleSystem, scene: int, token: int, to: Point, route: RouteView
    ) -> None:
        self._state, self._system, self._scene, self.to = state, system, scene, to
        self._token = state.get(Token, token)
        self._fog = fog = fog_over(state, self._token.scene)
        self.is_due = bool(fog and fog.sight and sees(state, self._token) and self._may_walk(route))

    def follows_on(self, last: "DraggedSight | None") -> bool:
        """Whether no wall lies between here and the last place, or where the token stands. Or else a hand
        that only passes over a room would show what is in it."""
        terrain, size = self._state.derived(terrain_of, self._scene), self._token.size
        starts = [
            terrain.lattice.centre(at, size) for at in (self._token.at, last.to if last else self._token.at)
        ]
        blocked = terrain.solid.query(rays(terrain.lattice.centre(self.to, size), starts), "intersects")[0]
        return len(set(blocked)) < len(starts)

    def glimpse(self) -> tuple[Island, ...]:
        """What that token alone would see, which is quick to find."""
        if not (self.is_due and self._fog):
            return ()
        draft = self._moved()
        for other in self._state.all(Token, self._token.scene):
            if (other.sees or other.owner) and other.id != self._token.id and sees(draft, other):
                draft.delete(other)
        return islands(in_sight(draft, self._token.scene, self._fog))

    def canvases(self) -> tuple[CanvasView, CanvasView] | None:
        """The GM's and the players', with whoever would come into sight. The token stays where it stands."""
        if not self.is_due:
            return None
        settle_fog(draft := self._moved())
        gm, shared = (canvas_of(draft, self._system, self._scene, public=public) for public in (False, True))
        return self._unmoved(gm), self._unmoved(shared)

    def _may_walk(self, route: RouteView) -> bool:
        if route.cost is None or not route.counted:
            return route.cost is not None
        try:
            self._system.walk(self._moved(), self._token, ceil(route.cost))
        except Refusal:
            return False
        return True

    def _moved(self) -> Draft:
        draft = Draft(self._state, self._system)
        draft.enter(self._scene)
        draft.update(self._token, at=self.to)
        return draft

    def _unmoved(self, canvas: CanvasView) -> CanvasView:
        token = self._token
        tokens = (replace(each, at=token.at) if each.id == token.id else each for each in canvas.tokens)
        return replace(canvas, tokens=fanned(list(map(unfanned, tokens))))
