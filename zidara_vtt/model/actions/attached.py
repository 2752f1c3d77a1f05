"""Maps attached to boxes, which open and close without leaving the scene."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.arrivals import awaited, bring_on, drop_those_elsewhere, scatter
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import pick_box, put_in
from zidara_vtt.model.actions.zones import detach_map
from zidara_vtt.model.boxes import listed_scenes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import pick
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Scene, Zone
from zidara_vtt.model.tokens import token_of
from zidara_vtt.model.wording import wording_of


class AttachMap(Action, frozen=True, kw_only=True, tag="attach_map"):
    """Attach another scene to a box as its `map`. It leaves the list of scenes, and whatever was prepared
    in it waits there until the map is opened; to go on preparing, give it as an action's `scene`.
    Without `map`, the box's map becomes a scene of its own again, with whoever stands on it."""

    box: Ref
    map: Ref | None = None

    def apply(self, draft: Draft) -> None:
        box = pick_box(draft, self.box)
        if self.map is None and not box.map:
            raise Refusal(f"{box.name} has no map.")
        detach_map(draft, box)
        if self.map is None:
            draft.note(f"Took the map off {box.name}.")
            return
        other = pick(listed_scenes(draft), self.map, "scene")
        if other.id == draft.scene:
            raise Refusal(f"{other.name} can't be the map of one of its own boxes.")
        if any(zone.box for zone in draft.all(Zone, other.id)):
            raise Refusal(f"{other.name} has boxes of its own, so it can't be the map of one.")
        if other.id == draft.campaign.showing:
            draft.require(False, f"The players see {other.name}, and would be shown this scene instead.")
            draft.update(draft.campaign, showing=draft.scene)
        draft.update(other, within=draft.scene)
        draft.update(box, map=other.id)
        draft.note(f"{other.name} is the map of {box.name}.")


class OpenMap(Action, frozen=True, kw_only=True, tag="open_map"):
    """Put a box's map on the table, with a token for everyone in the box. Rounds, clocks and all the rest
    carry on, and once the box is known, what was prepared on the map joins them. Under fog, a crew
    with no token there waits for `place_crew`, unless some ground is revealed and line of sight is off. The
    map closes when the last of them leaves the box."""

    box: Ref

    def apply(self, draft: Draft) -> None:
        box, scene = pick_box(draft, self.box), draft.get(Scene, draft.scene)
        if not box.map:
            raise Refusal(f"{box.name} has no map. Attach one first.")
        secret = box.hidden and scene.id == draft.campaign.showing
        why = f"{box.name} hasn't been reached, and the players would see its map."
        draft.require(not secret, f"{why} You can prepare it in private.")
        draft.update(scene, opened=box.map)
        for record in () if box.hidden else draft.everything_in(box.map):
            if not record.on_map and draft.system.adopt(draft, record, box):
                joined = draft.update(record, scene=scene.id)
                if isinstance(joined, Figure):
                    put_in(draft, joined, box)
        held = [figure for key in draft.fresh(box).holds if (figure := draft.find(Figure, key))]
        if any(figure.scene == CAMPAIGN_WIDE and figure.present for figure in held):
            drop_those_elsewhere(draft)
        # The crew is placed first, so that where they stand says nothing of who else is there.
        bring_on(draft, awaited(draft, draft.system, scene.id))
        others = (figure for figure in held if figure.scene != CAMPAIGN_WIDE)
        scatter(draft, [figure for figure in others if not token_of(draft, scene.id, figure.id)])
        draft.note(f"Opened the map of {box.name}.")


class CloseMap(Action, frozen=True, kw_only=True, tag="close_map"):
    """Come back from a box's map to the boxes."""

    def apply(self, draft: Draft) -> None:
        scene = draft.get(Scene, draft.scene)
        if not scene.opened:
            raise Refusal("No box's map is open.")
        draft.update(scene, opened=0)
        draft.note(f"Back to the {wording_of(draft.system).box}s.")


ACTIONS = (AttachMap, OpenMap, CloseMap)
