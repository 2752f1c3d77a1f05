"""Actions on the campaign's list of scenes."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.boxes import own_scene
from zidara_vtt.model.contents import renumbered
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import MapSide, Name
from zidara_vtt.model.grids import for_the_game
from zidara_vtt.model.naming import unused
from zidara_vtt.model.order import SceneOrder, in_order, with_maps
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import DEFAULT_SIZE, Grid, Scene


def new_scene(draft: Draft, name: str) -> Scene:
    """Add a scene and work in it. The first scene of a campaign goes on show."""
    name = unused(name, (scene.name for scene in draft.all(Scene)))
    scene = draft.add(Scene, scene=CAMPAIGN_WIDE, name=name, grid=for_the_game(draft, Grid()))
    draft.enter(scene.id)
    if not draft.campaign.showing:
        draft.update(draft.campaign, showing=scene.id)
    return scene


def _put_at(draft: Draft, scene: int, index: int) -> None:
    scenes = [other.id for other in in_order(draft) if other.id != scene]
    scenes.insert(index, scene)
    order = next(iter(draft.all(SceneOrder)), None) or draft.add(SceneOrder, scene=CAMPAIGN_WIDE)
    draft.update(order, scenes=tuple(scenes))


class RenameCampaign(Action, frozen=True, kw_only=True, tag="rename_campaign"):
    """Rename the campaign."""

    name: Name

    def apply(self, draft: Draft) -> None:
        draft.update(draft.campaign, name=self.name)
        draft.note(f"The campaign is now called {self.name}.")


class AddScene(Action, frozen=True, kw_only=True, tag="add_scene"):
    """Add an empty gridded scene, `size` cells across and down. A name that is taken gets a number. The
    scene on show stays."""

    name: Name
    size: tuple[MapSide, MapSide] = DEFAULT_SIZE

    def apply(self, draft: Draft) -> None:
        scene = draft.update(new_scene(draft, self.name), size=self.size)
        draft.note(f"Added the scene {scene.name}.")


class RenameScene(Action, frozen=True, kw_only=True, tag="rename_scene"):
    """Rename the scene."""

    name: Name

    def apply(self, draft: Draft) -> None:
        draft.update(draft.get(Scene, draft.scene), name=self.name)
        draft.note(f"The scene is now called {self.name}.")


class HideSceneName(Action, frozen=True, kw_only=True, tag="hide_scene_name"):
    """Make the scene's name a secret, or not. A secret name is left out of `info --view player`, and is not
    offered for a title card."""

    hidden: bool = True

    def apply(self, draft: Draft) -> None:
        scene = draft.update(draft.get(Scene, draft.scene), secret_name=self.hidden)
        draft.note(f"The name {scene.name} is {'now' if self.hidden else 'no longer'} a secret.")


class ShowScene(Action, frozen=True, kw_only=True, tag="show_scene"):
    """Put the scene on the shared screen. Nothing in the game is reset."""

    def apply(self, draft: Draft) -> None:
        scene = own_scene(draft, draft.scene, "be shown by itself. Open it from there")
        draft.update(draft.campaign, showing=scene.id)
        draft.note(f"{scene.name} is on the shared screen.")


class DuplicateScene(Action, frozen=True, kw_only=True, tag="duplicate_scene"):
    """Copy the scene as it stands, with all that is in it and the maps of its boxes, to the next place in the
    list. The crew is shared, as between any scenes, and the log stays behind."""

    name: Name | None = None

    def apply(self, draft: Draft) -> None:
        parts = with_maps(draft, own_scene(draft, draft.scene, "be copied by itself").id)
        records = [record for part in parts for record in (part, *draft.everything_in(part.id))]
        # Ids also give order, so the copies are made oldest first.
        records.sort(key=lambda record: record.id)
        ids = {record.id: draft.next_id + count for count, record in enumerate(records)}
        for record in records:
            copy = renumbered(record, ids)
            if isinstance(record, Scene):
                wanted = self.name if self.name and record.id == draft.scene else record.name
                name = unused(wanted, (scene.name for scene in draft.all(Scene)))
                # A picture's size is the one pair of bare whole numbers that aren't ids.
                copy = replace(copy, name=name, image_px=record.image_px)
            draft.add(type(copy), **{key: value for key, value in asdict(copy).items() if key != "id"})
        _put_at(draft, ids[draft.scene], in_order(draft).index(parts[0]) + 1)
        draft.note(f"Copied the scene {parts[0].name} as {draft.get(Scene, ids[draft.scene]).name}.")


class MoveScene(Action, frozen=True, kw_only=True, tag="move_scene"):
    """Move the scene `to` a place in the list of scenes. The first is 1."""

    to: Annotated[int, Meta(ge=1)]

    def apply(self, draft: Draft) -> None:
        own_scene(draft, draft.scene, "be moved in the list")
        if self.to > (last := len(in_order(draft))):
            raise Refusal(f"The list of scenes has no place {self.to}: the last is {last}.")
        _put_at(draft, draft.scene, self.to - 1)
        draft.note(f"{draft.get(Scene, draft.scene).name} is now scene {self.to} of {last}.")


class RemoveScene(Action, frozen=True, kw_only=True, tag="remove_scene"):
    """Remove a scene and all that is in it. The scene on show can't be removed."""

    def apply(self, draft: Draft) -> None:
        scene = own_scene(draft, draft.scene, "be removed until it is taken off")
        # Falling back to another scene would show the players something that the GM didn't choose.
        if scene.id == draft.campaign.showing:
            raise Refusal(f"{scene.name} is on the shared screen. Show another scene first.")
        for part in with_maps(draft, scene.id):
            for record in (*draft.everything_in(part.id), part):
                draft.delete(record)
        draft.note(f"Removed the scene {scene.name}.")


ACTIONS = (
    RenameCampaign,
    AddScene,
    RenameScene,
    HideSceneName,
    ShowScene,
    DuplicateScene,
    MoveScene,
    RemoveScene,
)
