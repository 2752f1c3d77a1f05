"""Actions on the campaign's list of scenes."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import MapSide, Name
from zidara_vtt.model.naming import unused
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import DEFAULT_SIZE, Scene


def new_scene(draft: Draft, name: str) -> Scene:
    """Add a scene and work in it. The first scene of a campaign goes on show."""
    name = unused(name, (scene.name for scene in draft.all(Scene)))
    scene = draft.add(Scene, scene=CAMPAIGN_WIDE, name=name)
    draft.enter(scene.id)
    if not draft.campaign.showing:
        draft.update(draft.campaign, showing=scene.id)
    return scene


class RenameCampaign(Action, frozen=True, kw_only=True, tag="rename_campaign"):
    """Rename the campaign."""

    name: Name

    def apply(self, draft: Draft) -> None:
        draft.update(draft.campaign, name=self.name)
        draft.note(f"The campaign is now called {self.name}.")


class AddScene(Action, frozen=True, kw_only=True, tag="add_scene"):
    """Add an empty gridded scene, `size` cells across and down. The scene on show stays."""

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


class ShowScene(Action, frozen=True, kw_only=True, tag="show_scene"):
    """Put the scene on the shared screen. Nothing in the game is reset."""

    def apply(self, draft: Draft) -> None:
        draft.update(draft.campaign, showing=draft.scene)
        draft.note(f"{draft.get(Scene, draft.scene).name} is on the shared screen.")


class RemoveScene(Action, frozen=True, kw_only=True, tag="remove_scene"):
    """Remove a scene and all that is in it. The scene on show can't be removed."""

    def apply(self, draft: Draft) -> None:
        scene = draft.get(Scene, draft.scene)
        # Falling back to another scene would show the players something that the GM didn't choose.
        if scene.id == draft.campaign.showing:
            raise Refusal(f"{scene.name} is on the shared screen. Show another scene first.")
        for part in (scene, *(other for other in draft.all(Scene) if other.within == scene.id)):
            for record in (*draft.everything_in(part.id), part):
                draft.delete(record)
        draft.note(f"Removed the scene {scene.name}.")


ACTIONS = (RenameCampaign, AddScene, RenameScene, ShowScene, RemoveScene)
