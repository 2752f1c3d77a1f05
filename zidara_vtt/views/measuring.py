"""Builds the stride and range overlays, the path of a drag, and the ruler."""

from functools import lru_cache

from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.gridless import in_sight
from zidara_vtt.geometry.outlines import Rings, rings_of
from zidara_vtt.geometry.reach import LONGEST_WALK, bands, open_reach, reach, route
from zidara_vtt.geometry.templates import Shape, template
from zidara_vtt.geometry.terrain import Terrain
from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.model.scene import Scene, Token
from zidara_vtt.model.state import Reader
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.model.tokens import dressed, tokens_in
from zidara_vtt.views.canvas import Band, BandView, OverlayView, RouteView, RulerView
from zidara_vtt.views.templates import TemplateView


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
        if not movement.measured:
            return None
        terrain = self._terrain()
        return OverlayView(
            token.id,
            movement.stride,
            movement.counted,
            *_covered(terrain, terrain.lattice.spot(token.at), token.size, movement.stride, movement.bands),
            movement.called,
        )

    def route(self, token_id: int, to: Point) -> RouteView | None:
        token = self._token(token_id)
        if token is None:
            return None
        movement, terrain = self._system.movement(self._state, token), self._terrain()
        if not movement.measured:
            return None
        start = terrain.lattice.spot(token.at)
        places, cost = route(terrain, start, token.size, to) or ((start, to), None)
        scaled = self._scaled(cost or 0)
        return RouteView(places, token.size, cost, movement.stride, movement.counted, scaled, movement.unit)

    def ruler(self, start: Point, end: Point) -> RulerView:
        nobody, terrain = Token(id=0, scene=self._scene, name="Ruler", at=start), self._terrain()
        squares = terrain.lattice.distance(start, end)
        band = self._system.movement(self._state, nobody).band_at(squares)
        (clear,) = terrain.in_line_of_fire(start, 1, [terrain.lattice.centre(end)])
        return RulerView(start, end, squares, band, clear, self._scaled(squares))

    def template(self, shape: Shape, origin: Point, toward: Point, length: int) -> TemplateView:
        spread = template(self._terrain(), shape, origin, toward, length)
        tokens = (t for t in tokens_in(self._state, self._scene) if not (self._public and t.hidden))
        label = " · ".join(filter(None, (f"{shape.title()} {length}", self._scaled(length))))
        caught = tuple(token.id for token in tokens if spread.catches(token.at, token.size))
        return TemplateView(label, origin, rings_of(spread.area), caught)

    def _scaled(self, cells: float) -> str:
        """In the scene's own unit, if it has one."""
        grid = self._state.get(Scene, map_of(self._state, self._scene)).grid
        return f"{round(cells * grid.scale, 2):,.12g} {grid.unit}" if grid.unit.strip() and cells else ""

    def _terrain(self) -> Terrain:
        return self._state.derived(_known_terrain if self._public else terrain_of, self._scene)

    def _token(self, token_id: int) -> Token | None:
        token = self._state.find(Token, token_id)
        if token is None or token.scene != map_of(self._state, self._scene):
            return None
        token = dressed(self._state, token)
        return None if self._public and token.hidden else token


def _known_terrain(state: Reader, scene: int) -> Terrain:
    return terrain_of(state, scene, as_players_know=True)


@lru_cache(maxsize=16)
def _covered(
    terrain: Terrain, start: Point, size: int, stride: int, wanted: tuple[Band, ...]
) -> tuple[tuple[Cell, ...], tuple[BandView, ...], Rings]:
    """The stride as cells, the bands, and the stride as outlines, which is how it goes without a grid."""
    lattice, stride = terrain.lattice, min(stride, LONGEST_WALK)

    def ring(band: Band) -> BandView:
        seen = in_sight(terrain, lattice.centre(start, size), band.limit + (size - 1) / 2)
        return BandView(band.name, band.limit, (), rings_of(seen))

    if lattice.kind == "none":
        return (), tuple(map(ring, wanted)), rings_of(open_reach(terrain, start, size, stride))
    home = lattice.cell_of(start)
    places = reach(terrain, home, size, stride).costs
    cells = sorted({cell for place in places for cell in lattice.footprint(place, size)})
    if (lattice.kind, lattice.diagonals) == ("square", "true") and all(band.round for band in wanted):
        return tuple(cells), tuple(map(ring, wanted)), ()
    found = bands(terrain, home, size, [band.limit for band in wanted])
    return tuple(cells), tuple(BandView(b.name, b.limit, c) for b, c in zip(wanted, found, strict=True)), ()
