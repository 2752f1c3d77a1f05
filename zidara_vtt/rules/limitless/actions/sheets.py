"""Making and editing characters and foes, and the table's own rules."""

from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import place, remove_figure
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Position, Ref, Text
from zidara_vtt.model.naming import fold, listing, unused
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.room import room_from
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.sheets import no_twins
from zidara_vtt.rules.limitless.play.distance import PACES
from zidara_vtt.rules.limitless.play.table import (
    fighters,
    pick_character,
    pick_foe,
    pick_stat,
    rules_of,
    set_rules,
    unplaced_party,
)
from zidara_vtt.rules.limitless.records import (
    ArmourRule,
    Body,
    Boundary,
    Character,
    Fighter,
    Foe,
    Rating,
    Recovery,
    Scale,
    Score,
    Seconds,
    Small,
    Stat,
    Status,
    Weapon,
)
from zidara_vtt.rules.limitless.wording import edited

F = TypeVar("F", bound=Fighter)
_NOT_ON_THE_SHEET = ("scene", "overrule", "who", "at", "count")


def _filled(action: Action) -> dict[str, object]:
    return action.given(*(name for name in action.__struct_fields__ if name not in _NOT_ON_THE_SHEET))


class _Sheet(Action, frozen=True, kw_only=True):
    agility: Score | None = None
    dexterity: Score | None = None
    endurance: Score | None = None
    vigor: Score | None = None
    other_stats: tuple[Stat, ...] | None = None
    weapons: tuple[Weapon, ...] | None = None
    shield: Rating | None = None
    armour: Body | None = None
    wounds: Body | None = None
    staggered: bool | None = None
    status: Status | None = None
    notes: Text | None = None
    portrait: str | None = None

    def write(self, draft: Draft, who: F, name: str = "") -> F:
        draft.use_picture(self.portrait or "")
        who = draft.update(who, **_filled(self) | ({"name": name} if name else {}))
        if "name" in _filled(self):
            namesakes = (other.name for other in fighters(draft, draft.scene))
            no_twins((other for other in namesakes if fold(other) == fold(who.name)), "in this scene")
        no_twins((stat.name for stat in who.stats), "Stats")
        no_twins((weapon.name for weapon in who.weapons), "weapons")
        for weapon in who.weapons:
            pick_stat(who, weapon.stat or "Agility")
        return who


class AddCharacter(_Sheet, frozen=True, kw_only=True, tag="add_character"):
    """Add a character to every scene, with a token if `at` is given. Stats run from 3 to 18, and are 10 if
    left out. `shield` is its Defense, `armour` and `wounds` go by body part, and `load` is any Burden that
    doesn't come from Wounds. `notes` are the GM's own."""

    name: Name
    load: Small | None = None
    at: Position | None = None

    def apply(self, draft: Draft) -> None:
        who = self.write(draft, draft.add(Character, scene=CAMPAIGN_WIDE, name=self.name))
        if self.at is not None:
            place(draft, who, self.at)
        draft.note(f"{who.name} joins the party.")


class EditCharacter(_Sheet, frozen=True, kw_only=True, tag="edit_character"):
    """Set anything on a sheet directly, with no rule following from it. A list, `armour` or `wounds` replaces
    the whole of what was there."""

    who: Ref
    name: Name | None = None
    load: Small | None = None

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        self.write(draft, who)
        draft.note(edited(who.name, _filled(self)))


class PlaceParty(Action, frozen=True, kw_only=True, tag="place_party"):
    """Put every character who is neither absent nor on the map in a row from `at`, where there is room."""

    at: Position

    def apply(self, draft: Draft) -> None:
        if not (party := unplaced_party(draft, draft.scene)):
            raise Refusal("There is nobody left to put on the map.")
        for who, at in zip(party, room_from(draft, self.at, len(party)), strict=True):
            place(draft, who, at)
        draft.note(f"Put {listing([who.name for who in party])} on the map.")


class RemoveCharacter(Action, frozen=True, kw_only=True, tag="remove_character"):
    """Remove a character from the campaign. For one who only misses a night, set `status` to "absent"."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        draft.note(f"Removed {who.name} from the party.")
        remove_figure(draft, who)


class AddFoe(_Sheet, frozen=True, kw_only=True, tag="add_foe"):
    """Add a foe to the scene, or a `count` of them, in a row from `at` where there is room. A name that is
    taken gets a number. A foe is down at `falls_at` Wounds; if that is left out, when the GM sets its
    `status` to "down"."""

    name: Name
    falls_at: Small | None = None
    hidden: bool | None = None
    count: Annotated[int, Meta(ge=1, le=30)] = 1
    at: Position | None = None

    def apply(self, draft: Draft) -> None:
        names, places = [], [] if self.at is None else room_from(draft, self.at, self.count)
        for index in range(self.count):
            names.append(unused(self.name, (other.name for other in fighters(draft, draft.scene))))
            foe = self.write(draft, draft.add(Foe, name=names[-1]), names[-1])
            if places:
                place(draft, foe, places[index])
        draft.note(f"Added {listing(names)}.")


class EditFoe(_Sheet, frozen=True, kw_only=True, tag="edit_foe"):
    """Set anything about a foe directly, with no rule following from it."""

    who: Ref
    name: Name | None = None
    falls_at: Small | None = None
    hidden: bool | None = None

    def apply(self, draft: Draft) -> None:
        foe = pick_foe(draft, self.who)
        self.write(draft, foe)
        draft.note(edited(foe.name, _filled(self)))


class RemoveFoe(Action, frozen=True, kw_only=True, tag="remove_foe"):
    """Remove a foe and its token."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        foe = pick_foe(draft, self.who)
        draft.note(f"Removed {foe.name}.")
        remove_figure(draft, foe)


class SetHouseRules(Action, frozen=True, kw_only=True, tag="set_house_rules"):
    """Settle what the game leaves open: the seconds of the `countdown`; whether a die equal to the Difficulty
    fails (`equal_fails`); whether `armour` joins the Defense dice, rolls its own or is a flat number; the
    `most_wounds` from one blow (0 is no limit); which band a `boundary` belongs to; `paces_a_square` on a
    new or unchanged map; whether a Stagger stops attacks; when foes recover from one; and whether foes take
    more damage when outnumbered."""

    countdown: Seconds | None = None
    equal_fails: bool | None = None
    armour: ArmourRule | None = None
    most_wounds: Small | None = None
    boundary: Boundary | None = None
    paces_a_square: Scale | None = None
    stagger_stops_attacks: bool | None = None
    foes_recover: Recovery | None = None
    foes_outnumbered: bool | None = None

    def apply(self, draft: Draft) -> None:
        usual = rules_of(draft).paces_a_square
        scale = set_rules(draft, **_filled(self)).paces_a_square
        for scene in draft.all(Scene) if scale != usual else ():
            if (scene.grid.scale, scene.grid.unit) == (usual, PACES):
                draft.update(scene, grid=replace(scene.grid, scale=scale))
        draft.note(edited("The table's rules", _filled(self)))


ACTIONS = (
    AddCharacter,
    EditCharacter,
    PlaceParty,
    RemoveCharacter,
    AddFoe,
    EditFoe,
    RemoveFoe,
    SetHouseRules,
)
