"""Builds the stride and range overlays, the path of a drag, and the ruler."""

from functools import lru_cache

from zidara_vtt.geometry.grid import Cell, distance, footprint, nearest_cell
from zidara_vtt.geometry.reach import LONGEST_WALK, bands, reach, route
from zidara_vtt.geometry.terrain import Terrain
from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.model.scene import Token
from zidara_vtt.model.state import Reader
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.model.tokens import dressed
from zidara_vtt.views.canvas import Band, BandView, OverlayView, RouteView, RulerView


class Measurer:
    """Measures in one scene for one audience. To the players, a hidden token isn't there."""

    def __init__(self, state: Reader, system: RuleSystem, scene: int, *, public: bool) -> None:
        self._state = state
        self._system = system
        self._scene = scene
        self._public = public

    def overlay(self, token_id: int) -> OverlayView | None:
        token = self._token(token_id)
        if token is None:
            return None
        movement = self._system.movement(self._state, token)
        start, terrain = nearest_cell(token.at), self._terrain()
        places = reach(terrain, start, token.size, min(movement.stride, LONGEST_WALK)).costs
        covered = sorted({cell for place in places for cell in footprint(place, token.size)})
        ranges = _bands(terrain, start, token.size, movement.bands)
        return OverlayView(token.id, movement.stride, movement.counted, tuple(covered), ranges)

    def route(self, token_id: int, to: Cell) -> RouteView | None:
        token = self._token(token_id)
        if token is None:
            return None
        movement = self._system.movement(self._state, token)
        start = nearest_cell(token.at)
        cells, cost = route(self._terrain(), start, token.size, to) or ((start, to), None)
        return RouteView(cells, token.size, cost, movement.stride, movement.counted)

    def ruler(self, start: Cell, end: Cell) -> RulerView:
        nobody = Token(id=0, scene=self._scene, name="Ruler", at=start)
        squares = distance(start, end)
        band = self._system.movement(self._state, nobody).band_at(squares)
        return RulerView(start, end, squares, band, self._terrain().in_line_of_fire(start, 1, [end])[0])

    def _terrain(self) -> Terrain:
        return terrain_of(self._state, self._scene, as_players_know=self._public)

    def _token(self, token_id: int) -> Token | None:
        token = self._state.find(Token, token_id)
        if token is None or token.scene != map_of(self._state, self._scene):
            return None
        token = dressed(self._state, token)
        return None if self._public and token.hidden else token


@lru_cache(maxsize=16)
def _bands(terrain: Terrain, start: Cell, size: int, wanted: tuple[Band, ...]) -> tuple[BandView, ...]:
    found = bands(terrain, start, size, [band.limit for band in wanted])
    return tuple(BandView(band.name, band.limit, cells) for band, cells in zip(wanted, found, strict=True))
