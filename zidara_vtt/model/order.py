"""The order of a campaign's scenes."""

from collections.abc import Iterable
from typing import ClassVar

from zidara_vtt.model.boxes import listed_scenes
from zidara_vtt.model.records import Record
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.state import Reader


class SceneOrder(Record, frozen=True, kw_only=True, tag="scene_order"):
    """At most one in a campaign. Scenes that it doesn't name come last, oldest first."""

    noun: ClassVar[str] = "order of scenes"

    scenes: tuple[int, ...] = ()


def in_order(state: Reader, scenes: Iterable[Scene] | None = None) -> list[Scene]:
    """These scenes, or else the listed ones, as the GM has arranged them."""
    places = {key: place for order in state.all(SceneOrder) for place, key in enumerate(order.scenes)}
    scenes = listed_scenes(state) if scenes is None else scenes
    return sorted(scenes, key=lambda scene: (places.get(scene.id, len(places)), scene.id))


def with_maps(state: Reader, scene: int) -> list[Scene]:
    """A scene, and then the maps attached to its boxes."""
    return [state.get(Scene, scene), *(other for other in state.all(Scene) if other.within == scene)]
