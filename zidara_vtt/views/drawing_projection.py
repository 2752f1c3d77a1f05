"""Builds a drawn map for each window. The players' is made from what is not hidden."""

from functools import lru_cache

from zidara_vtt.geometry.floor import islands
from zidara_vtt.geometry.floor_doors import walled_share
from zidara_vtt.geometry.grid import Segment
from zidara_vtt.model.drawing import Fixture, Label, Stamp, Stroke
from zidara_vtt.model.floor import doors_in, floor_walls, straightened, surface_of
from zidara_vtt.model.scene import Scene, Wall
from zidara_vtt.model.state import Reader
from zidara_vtt.views.drawing import DrawingView, LabelView, PropView, StrokeView

_islands = lru_cache(maxsize=12)(islands)


def drawing_of(state: Reader, scene: Scene, *, public: bool) -> DrawingView:
    """Floor traced over a picture is only there for its walls, which the players don't get."""
    floor, water, difficult = (
        _islands(surface_of(state, scene.id, surface)) for surface in ("floor", "water", "difficult")
    )
    stamps = (stamp for stamp in state.all(Stamp, scene.id) if not (public and stamp.hidden))
    strokes = (stroke for stroke in state.all(Stroke, scene.id) if not (public and stroke.hidden))
    labels = (label for label in state.all(Label, scene.id) if not (public and label.hidden))
    return DrawingView(
        "dark" if public and scene.dark_for_players else scene.style,
        () if public and scene.picture else floor,
        water,
        difficult,
        (*map(prop_view, state.all(Fixture, scene.id)), *map(prop_view, stamps)),
        tuple(StrokeView(s.points, s.pressures, s.width, s.colour, s.hidden) for s in strokes),
        tuple(LabelView(label.text, label.at, label.height, label.turn, label.hidden) for label in labels),
    )


def prop_view(prop: Fixture | Stamp) -> PropView:
    if isinstance(prop, Fixture):
        return PropView(prop.kind, prop.at, prop.size, prop.turn)
    return PropView(prop.name or "", prop.at, prop.size, prop.turn, prop.picture, prop.hidden)


def gm_walls(state: Reader, scene: int) -> tuple[Segment, ...]:
    return *_plain_walls(state, scene), *floor_walls(state, scene)


def known_walls(state: Reader, scene: int) -> tuple[Segment, ...]:
    """A shut secret door makes no gap in a wall, and where there is no wall it is one."""
    walls = (*_plain_walls(state, scene), *floor_walls(state, scene, as_players_know=True))
    doors = doors_in(state, scene, as_players_know=True)
    return _disguised(walls, tuple(door.ends for door in doors if door.secret and not door.open))


@lru_cache(maxsize=4)
def _disguised(walls: tuple[Segment, ...], secret: tuple[Segment, ...]) -> tuple[Segment, ...]:
    # Sorted, so that a secret door can't be told from wall by its place in the list.
    return tuple(sorted([*walls, *(ends for ends in secret if walled_share(ends, walls) < 0.9)]))


def _plain_walls(state: Reader, scene: int) -> tuple[Segment, ...]:
    return straightened(tuple(state.all(Wall, scene)))
