"""The actions on what lies in a site's places: traps and things."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import pick_box
from zidara_vtt.model.boxes import box_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref, Text
from zidara_vtt.model.naming import pick, unused
from zidara_vtt.rules.zidara.actions.threats import DiceNames
from zidara_vtt.rules.zidara.dice import DieName, sides
from zidara_vtt.rules.zidara.play.table import current, pick_character
from zidara_vtt.rules.zidara.records.crew import Item
from zidara_vtt.rules.zidara.records.site import Thing, ThingKind
from zidara_vtt.rules.zidara.records.threats import Against, Effect, Stake, Trap
from zidara_vtt.rules.zidara.sites import going
from zidara_vtt.rules.zidara.sites.stocking import TRAP_DIE


class _Trap(Action, frozen=True, kw_only=True):
    intent: Name | None = None
    dice: Annotated[DiceNames, Meta(min_length=1)] | None = None
    against: Against | None = None
    effect: Effect | None = None
    runs: Literal[DieName, "none"] | None = None

    def laid(self, trap: Trap) -> Trap:
        if self.effect and self.effect.kind not in ("condition", "hurt", "armour"):
            raise Refusal("A trap's effect is a condition, a Hurt or a size of Armour.")
        if self.effect and self.effect.kind == "condition" and not self.effect.name.strip():
            raise Refusal("A trap's condition needs a name.")
        fields = self.given("intent", "against", "effect")
        if self.dice is not None:
            fields["dice"] = tuple(map(sides, self.dice))
        if self.runs is not None:
            fields["runs"] = 0 if self.runs == "none" else sides(self.runs)
        return replace(trap, **fields)


class AddTrap(_Trap, frozen=True, kw_only=True, tag="add_trap"):
    """Hide a trap in a `place`. Sprung, it telegraphs its `intent` with its `dice`, a d8 unless given; or
    it `runs` as an event from that die. Found first, it is a stake at the site's Challenge, which
    `edit_stake` and `remove_stake` also serve."""

    place: Ref
    name: Name

    def apply(self, draft: Draft) -> None:
        place = pick_box(draft, self.place)
        name = unused(self.name, (stake.name for stake in draft.all(Stake, draft.scene)))
        trap = self.laid(Trap(place=place.id, intent=name, dice=(TRAP_DIE,)))
        draft.add(Stake, name=name, challenge=current(draft).challenge, trap=trap, hidden=True)
        draft.note(f"Hid {name} in {place.name}.")


def _pick_trap(draft: Draft, ref: Ref) -> Stake:
    return pick((stake for stake in draft.all(Stake, draft.scene) if stake.trap), ref, "trap")


class EditTrap(_Trap, frozen=True, kw_only=True, tag="edit_trap"):
    """Change what a trap does, or move it to another `place`."""

    trap: Ref
    place: Ref | None = None
    no_effect: bool = False

    def apply(self, draft: Draft) -> None:
        stake = _pick_trap(draft, self.trap)
        if trap := stake.trap:
            trap = replace(trap, place=trap.place if self.place is None else pick_box(draft, self.place).id)
            draft.update(stake, trap=self.laid(replace(trap, effect=None) if self.no_effect else trap))
        draft.note(f"Changed the trap {stake.name}.")


class SpringTrap(Action, frozen=True, kw_only=True, tag="spring_trap"):
    """Someone sets a trap off: it telegraphs at once, and the alarm steps down."""

    trap: Ref
    who: Ref

    def apply(self, draft: Draft) -> None:
        trap, who = _pick_trap(draft, self.trap), pick_character(draft, self.who)
        draft.require(
            trap.state == "open", f"{trap.name} has been {'disarmed' if trap.state == 'won' else 'sprung'}."
        )
        draft.require(who.present, f"{who.name} is not in the scene.")
        going.spring(draft, trap, who)


class AddThing(Action, frozen=True, kw_only=True, tag="add_thing"):
    """Put something in a `place` that is neither threat nor trap. `text` is for the GM. An `item` can be
    taken from it, which steps the alarm down if it is `loud`. A `hidden` one is found by Study."""

    place: Ref
    name: Name
    kind: ThingKind = "sign"
    text: Text = ""
    item: Text = ""
    loud: bool = False
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        place = pick_box(draft, self.place)
        draft.add(Thing, place=place.id, **self.given("name", "kind", "text", "item", "loud", "hidden"))
        draft.note(f"Put {self.name} in {place.name}.")


class EditThing(Action, frozen=True, kw_only=True, tag="edit_thing"):
    """Change, move or `remove` something in a place."""

    thing: Ref
    place: Ref | None = None
    name: Name | None = None
    kind: ThingKind | None = None
    text: Text | None = None
    item: Text | None = None
    loud: bool | None = None
    hidden: bool | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        thing = pick(draft.all(Thing, draft.scene), self.thing, "thing")
        draft.update(thing, **self.given("name", "kind", "text", "item", "loud", "hidden"))
        if self.place is not None:
            draft.update(thing, place=pick_box(draft, self.place).id)
        if self.remove:
            draft.delete(thing)
        draft.note(f"{'Removed' if self.remove else 'Changed'} {thing.name}.")


class TakeThing(Action, frozen=True, kw_only=True, tag="take_thing"):
    """A character takes the item from something in their place."""

    thing: Ref
    who: Ref

    def apply(self, draft: Draft) -> None:
        thing, who = pick(draft.all(Thing, draft.scene), self.thing, "thing"), pick_character(draft, self.who)
        if not thing.item.strip():
            raise Refusal(f"There is nothing to take from {thing.name}.")
        here = box_of(draft, draft.scene, who.id)
        draft.require(here and here.id == thing.place, f"{who.name} is not where {thing.name} is.")
        draft.require(not thing.hidden, f"The crew hasn't found {thing.name}.")
        item = Item(name=unused(" ".join(thing.item.split())[:200], (item.name for item in who.items)))
        draft.update(who, items=(*who.items, item))
        if thing.kind == "prize":
            draft.delete(thing)
        else:
            draft.update(thing, item="")
        draft.tell(f"{who.name} takes {item.name}{', noisily' * thing.loud}.", "good")
        if thing.loud:
            going.raise_alarm(draft)


ACTIONS = (AddTrap, EditTrap, SpringTrap, AddThing, EditThing, TakeThing)
