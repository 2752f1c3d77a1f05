"""Actions on zones and their ground tags."""

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.boxes import boxes, links_from, zones_in
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref, Text
from zidara_vtt.model.naming import by_name, pick, same
from zidara_vtt.model.scene import GroundTag, Outline, Scene, Token, Zone
from zidara_vtt.model.wording import wording_of

GROUND = "Ground"
Tags = tuple[Name | GroundTag, ...]


def ground_tags(tags: Tags) -> tuple[GroundTag, ...]:
    return tuple(GroundTag(name=tag) if isinstance(tag, str) else tag for tag in tags)


def typed_tags(text: str) -> tuple[GroundTag, ...]:
    """As in "Knee Deep, ?Undertow", where a ? in front hides one."""
    typed = {word.lstrip("? "): word.startswith("?") for word in map(str.strip, text.split(","))}
    return tuple(GroundTag(name=name, hidden=hidden) for name, hidden in typed.items() if name)


def typed_ground(text: str) -> tuple[str, tuple[GroundTag, ...], bool]:
    """The name, tags and secrecy in a line like "?The cistern: Knee Deep"."""
    name, _, tags = text.lstrip("? ").partition(":")
    return name.strip(), typed_tags(tags), text.startswith("?")


def pick_zone(draft: Draft, ref: Ref | None) -> Zone:
    """The zone named; or else the ground of the whole scene, which is made when first needed."""
    if ref is not None:
        return pick(zones_in(draft, draft.scene), ref, "zone")
    ground = next((zone for zone in draft.all(Zone, draft.scene) if not zone.outline), None)
    return ground or draft.add(Zone, scene=draft.scene, name=GROUND)


def detach_map(draft: Draft, box: Zone) -> None:
    """The box's map is a scene of its own again, and those of the scene who stand on it go with it."""
    if not box.map:
        return
    for token in draft.all(Token, box.map):
        if (owner := draft.lookup(token.owner)) and owner.scene == box.scene:
            draft.system.forget(draft, owner)
            for holder in (other for other in boxes(draft, box.scene) if owner.id in other.holds):
                draft.update(holder, holds=tuple(key for key in holder.holds if key != owner.id))
            others = [s.id for s in draft.all(Scene) if box.scene in (s.id, s.within) and s.id != box.map]
            for twin in (t for other in others for t in draft.all(Token, other) if t.owner == owner.id):
                draft.delete(twin)
            draft.update(owner, scene=box.map)
    scene = draft.get(Scene, box.scene)
    draft.update(scene, opened=0 if scene.opened == box.map else scene.opened)
    draft.update(draft.get(Scene, box.map), within=0)
    draft.update(box, map=0)


def remove_zone(draft: Draft, zone: Zone) -> None:
    detach_map(draft, zone)
    for link, _ in links_from(draft, zone.scene, zone.id):
        draft.delete(link)
    draft.system.forget(draft, zone)
    draft.delete(zone)


def _noun(draft: Draft, zone: Zone | None = None) -> str:
    wording = wording_of(draft.system)
    return wording.box if zone and zone.box else wording.area


def _check(outline: Outline | None) -> None:
    if outline and len(set(outline)) < 3:
        raise Refusal("An outline needs at least three corners.")


class AddZone(Action, frozen=True, kw_only=True, tag="add_zone"):
    """Add a named area inside `outline`, whose whole numbers are the corners of cells. Without an outline it
    is a place off the map."""

    name: Name
    outline: Outline = ()
    tags: Tags = ()
    difficult: bool = False
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        _check(self.outline)
        draft.add(Zone, tags=ground_tags(self.tags), **self.given("name", "outline", "difficult", "hidden"))
        draft.note(f"Added the {_noun(draft)} {self.name}.")


class EditZone(Action, frozen=True, kw_only=True, tag="edit_zone"):
    """Change a zone or a box. `tags` replaces all its ground tags."""

    zone: Ref
    name: Name | None = None
    outline: Outline | None = None
    tags: Tags | None = None
    difficult: bool | None = None
    hidden: bool | None = None
    sentence: Text | None = None

    def apply(self, draft: Draft) -> None:
        _check(self.outline)
        zone = pick_zone(draft, self.zone)
        if zone.box and self.outline is not None:
            raise Refusal("A box is always a rectangle. Use move_box.")
        zone = draft.update(zone, **self.given("name", "outline", "difficult", "hidden", "sentence"))
        if self.tags is not None:
            draft.update(zone, tags=ground_tags(self.tags))
        draft.note(f"Changed the {_noun(draft, zone)} {zone.name}.")


class RemoveZone(Action, frozen=True, kw_only=True, tag="remove_zone"):
    """Remove a zone, or a box with its lines."""

    zone: Ref

    def apply(self, draft: Draft) -> None:
        zone = pick_zone(draft, self.zone)
        draft.note(f"Removed the {_noun(draft, zone)} {zone.name}.")
        remove_zone(draft, zone)


class AddGroundTag(Action, frozen=True, kw_only=True, tag="add_ground_tag"):
    """Add a ground tag to a zone or, without `zone`, to the whole scene: its first zone that has no outline,
    or a new one called Ground. `also` adds more at once."""

    name: Name
    zone: Ref | None = None
    hidden: bool = False
    also: Tags = ()

    @classmethod
    def typed(cls, text: str, zone: int | None, *, hidden: bool = False) -> "AddGroundTag | None":
        if not (tags := [replace(tag, hidden=hidden or tag.hidden) for tag in typed_tags(text)]):
            return None
        return cls(name=tags[0].name, zone=zone, hidden=tags[0].hidden, also=tuple(tags[1:]))

    def apply(self, draft: Draft) -> None:
        zone = pick_zone(draft, self.zone)
        for new in (GroundTag(name=self.name, hidden=self.hidden), *ground_tags(self.also)):
            if any(same(tag.name, new.name) for tag in zone.tags):
                raise Refusal(f"{zone.name} already has the tag {new.name}.")
            zone = draft.update(zone, tags=(*zone.tags, new))
            draft.note(f"{zone.name} gains the tag {new.name}.")


class EditGroundTag(Action, frozen=True, kw_only=True, tag="edit_ground_tag"):
    """Rename, hide, reveal or `remove` a ground tag."""

    tag: str
    zone: Ref | None = None
    name: Name | None = None
    hidden: bool | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        zone = pick_zone(draft, self.zone)
        old = by_name(zone.tags, self.tag, f"tag on {zone.name}", lambda tag: tag.name)
        new = replace(old, **self.given("name", "hidden"))
        if self.name and any(same(tag.name, self.name) for tag in zone.tags if tag is not old):
            raise Refusal(f"{zone.name} already has the tag {self.name}.")
        kept = (new if tag is old else tag for tag in zone.tags if not (self.remove and tag is old))
        draft.update(zone, tags=tuple(kept))
        if old.hidden and not new.hidden and not self.remove:
            draft.tell(f"The players learn of {new.name}.", "good", secret=zone.hidden)
        else:
            draft.note(f"{'Removed' if self.remove else 'Changed'} the ground tag {old.name}.")


ACTIONS = (AddZone, EditZone, RemoveZone, AddGroundTag, EditGroundTag)
