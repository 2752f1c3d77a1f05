"""A whole drawn scene in one step."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.drawing import (
    AddFixture,
    AddLabel,
    AddStamp,
    DrawInk,
    DrawShape,
    FitDoor,
    SetMapStyle,
)
from zidara_vtt.model.actions.scenes import new_scene
from zidara_vtt.model.actions.walls import AddDoor, AddWall
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import MapSide, Name
from zidara_vtt.model.scene import DEFAULT_SIZE

Step = DrawShape | FitDoor | AddDoor | AddWall | AddFixture | AddStamp | AddLabel | DrawInk | SetMapStyle


class DrawScene(Action, frozen=True, kw_only=True, tag="draw_scene"):
    """Internal: add a scene and carry out a list of drawing actions in it, as for a sample map."""

    name: Name
    size: tuple[MapSide, MapSide] = DEFAULT_SIZE
    steps: tuple[Step, ...] = ()

    def apply(self, draft: Draft) -> None:
        scene = draft.update(new_scene(draft, self.name), size=self.size)
        for step in self.steps:
            step.apply(draft)
        draft.events.clear()
        draft.note(f"Added the scene {scene.name}.")


ACTIONS = (DrawScene,)
