"""Zones drawn as boxes and joined by lines, and the maps that open from them."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import pick
from zidara_vtt.model.scene import Link, Scene, Zone
from zidara_vtt.model.state import Reader

BOX_SIZE = (8, 5)
# The shortest and the longest.
BOX_SIDES = (2, 200)
# From one box to the next, and from the edge to the first.
PITCH, MARGIN = (10, 7), (1, 1)
SHEET = (40, 21)


def map_of(state: Reader, scene: int) -> int:
    """The scene whose map is on the table: the one opened from a box, or else its own."""
    return state.get(Scene, scene).opened or scene


def listed_scenes(state: Reader) -> list[Scene]:
    """All but those that are only the map of a box."""
    return [scene for scene in state.all(Scene) if not scene.within]


def pick_scene(state: Reader, ref: Ref) -> Scene:
    """A listed scene, or failing that the map of a box."""
    try:
        return pick(listed_scenes(state), ref, "scene")
    except Refusal:
        return pick(state.all(Scene), ref, "scene")


def own_scene(state: Reader, key: int, deed: str) -> Scene:
    """Refuses what can't be done with the map of a box."""
    scene = state.get(Scene, key)
    if scene.within:
        home = state.get(Scene, scene.within).name
        raise Refusal(f"{scene.name} is a map attached in {home}, so it can't {deed}.")
    return scene


def open_box(state: Reader, scene: int) -> Zone | None:
    """The one whose map is on the table."""
    opened = state.get(Scene, scene).opened
    return next((box for box in boxes(state, scene) if box.map == opened), None) if opened else None


def boxes(state: Reader, scene: int) -> list[Zone]:
    return [zone for zone in state.all(Zone, scene) if zone.box]


def box_of(state: Reader, scene: int, figure: int) -> Zone | None:
    return next((box for box in boxes(state, scene) if figure in box.holds), None)


def zones_in(state: Reader, scene: int) -> list[Zone]:
    """The scene's own, and those of a map opened from it."""
    return [zone for key in dict.fromkeys((scene, map_of(state, scene))) for zone in state.all(Zone, key)]


def links_from(state: Reader, scene: int, box: int) -> list[tuple[Link, int]]:
    """Each line that touches a box, with the box at its other end."""
    return [
        (link, link.b if link.a == box else link.a)
        for link in state.all(Link, scene)
        if box in (link.a, link.b)
    ]
