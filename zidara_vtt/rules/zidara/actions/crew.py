"""Making and editing characters, and what the crew shares."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.arrivals import awaited, bring_on
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import place, remove_figure
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Position, Ref, Text
from zidara_vtt.model.naming import same
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.sheets import edit_told, no_twins
from zidara_vtt.model.tokens import token_of
from zidara_vtt.rules.zidara.actions import wording
from zidara_vtt.rules.zidara.dice import ArmourName, DieName, sides, steps_named
from zidara_vtt.rules.zidara.play.table import crew, pick_actor, pick_character, set_party, set_turn
from zidara_vtt.rules.zidara.records.crew import (
    BAR,
    BASIC_ACTIONS,
    Archetype,
    Aura,
    Bars,
    Character,
    Item,
    SetAction,
    Small,
    Squares,
    Trait,
)
from zidara_vtt.rules.zidara.sites.going import catch_up

_AS_GIVEN = (
    *("titles", "archetypes", "lines", "traits", "items", "animal_tags", "aura", "resolve", "stride"),
    *("hurt", "bars", "catches", "scars", "aspiration", "status", "portrait"),
)


class _Sheet(Action, frozen=True, kw_only=True):
    titles: tuple[Name, ...] | None = None
    archetypes: tuple[Archetype, ...] | None = None
    lines: tuple[Name, ...] | None = None
    set_actions: tuple[SetAction, ...] | None = None
    traits: tuple[Trait, ...] | None = None
    items: tuple[Item, ...] | None = None
    animal_tags: tuple[Name, ...] | None = None
    aura: Aura | None = None
    resolve: Small | None = None
    armour: ArmourName | None = None
    full_armour: ArmourName | None = None
    confidence: DieName | None = None
    starting_confidence: DieName | None = None
    stride: Squares | None = None
    hurt: Small | None = None
    bars: Bars | None = None
    catches: tuple[Name, ...] | None = None
    scars: Small | None = None
    aspiration: Text | None = None
    aspiration_die: DieName | None = None
    status: Literal["present", "absent", "blazed", "dead"] | None = None
    portrait: str | None = None

    def fields(self) -> dict[str, Any]:
        fields = self.given(*_AS_GIVEN)
        fields |= {name: steps_named(die) for name, die in self.given("armour", "full_armour").items()}
        dice = self.given("confidence", "starting_confidence", "aspiration_die")
        fields |= {name: sides(die) for name, die in dice.items()}
        if self.set_actions is not None:
            own = self.set_actions
            missing = [name for name in BASIC_ACTIONS if not any(same(name, mine.name) for mine in own)]
            fields["set_actions"] = (*own, *(SetAction(name=name) for name in missing))
        return fields

    def write(self, draft: Draft, character: Character, fields: dict[str, Any]) -> Character:
        draft.use_picture(self.portrait or "")
        sheet = draft.update(character, **fields)
        no_twins([other.name for other in draft.all(Character)], "characters")
        no_twins([action.name for action in sheet.set_actions], "set actions")
        no_twins([trait.name for trait in sheet.traits], "traits")
        no_twins([item.name for item in sheet.items], "items")
        if self.hurt is not None and self.hurt > sheet.boxes:
            raise Refusal(f"{sheet.name} has only {sheet.boxes} Hurt boxes.")
        if self.scars is not None and self.scars > sheet.bars * BAR:
            raise Refusal(f"{sheet.name} has only {sheet.bars * BAR} boxes to scar.")
        if self.catches is not None and len(self.catches) > sheet.bars:
            raise Refusal(f"{sheet.name} has only {sheet.bars} bars to hold Catches.")
        if self.resolve is not None:
            most = sheet.most_resolve
            draft.require(self.resolve <= most, f"Resolve goes up to the number of Titles, which is {most}.")
        return draft.update(
            sheet,
            hurt=min(sheet.hurt, sheet.boxes),
            scars=min(sheet.scars, sheet.bars * BAR),
            catches=sheet.catches[: sheet.bars],
        )


class AddCharacter(_Sheet, frozen=True, kw_only=True, tag="add_character"):
    """Add a character to the crew of every scene, with a token if `at` is given. Fight, Move, Sneak, Study
    and Talk are added to `set_actions` if left out. `full_armour` is what downtime restores."""

    name: Name
    at: Position | None = None

    def apply(self, draft: Draft) -> None:
        fields = self.fields()
        for now, full in (("armour", "full_armour"), ("confidence", "starting_confidence")):
            if size := fields.get(now) or fields.get(full):
                fields = {now: size, full: size} | fields
        fields.setdefault("resolve", max(len(self.titles or ()), 2))
        character = self.write(draft, draft.add(Character, scene=CAMPAIGN_WIDE, name=self.name), fields)
        if self.at is not None:
            place(draft, character, self.at)
        if character.present:
            catch_up(draft, character)
        draft.note(f"{character.name} joins the crew.")


class EditCharacter(_Sheet, frozen=True, kw_only=True, tag="edit_character"):
    """Set anything on a sheet directly, with no rule following from it. A list replaces the whole list.
    Someone who was absent and is now present joins the others, in their place and on their map."""

    who: Ref
    name: Name | None = None

    def apply(self, draft: Draft) -> None:
        character = pick_character(draft, self.who)
        fields = self.fields() | self.given("name")
        if "armour" in fields and "full_armour" not in fields:
            fields["full_armour"] = max(character.full_armour, fields["armour"])
        sheet = self.write(draft, character, fields)
        arrives = character.status == "absent" and sheet.present
        if arrives:
            _arrive(draft, sheet)
        if not arrives or len(fields) > 1:
            draft.note(edit_told(character.name, self, wording.CHARACTER, character, sheet))


def _arrive(draft: Draft, who: Character) -> None:
    catch_up(draft, who)
    on_map = [friend for friend in crew(draft) if token_of(draft, draft.scene, friend.id)]
    if on_map and who in awaited(draft, draft.system, draft.scene):
        bring_on(draft, [who])
    draft.tell(f"{who.name} is here.", "turn")


class RemoveCharacter(Action, frozen=True, kw_only=True, tag="remove_character"):
    """Remove a character from the campaign. For one who only misses a night, set their `status` to
    "absent"."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        character = pick_character(draft, self.who)
        draft.note(f"Removed {character.name} from the crew.")
        remove_figure(draft, character)


class EditTurn(Action, frozen=True, kw_only=True, tag="edit_turn"):
    """Set how many `actions` someone has left this round, or how many squares they have `walked`."""

    who: Ref
    actions: Annotated[int, Meta(ge=0, le=20)] | None = None
    walked: Count | None = None

    def apply(self, draft: Draft) -> None:
        who = pick_actor(draft, self.who)
        set_turn(draft, who, **self.given("actions", "walked"))
        draft.note(edit_told(who.name, self, wording.TURN))


class EditParty(Action, frozen=True, kw_only=True, tag="edit_party"):
    """Set the Party Goal, or how many squares this table counts as `near` and `far`."""

    goal: Text | None = None
    goal_die: DieName | None = None
    near: Annotated[int, Meta(ge=3, le=59)] | None = None
    far: Annotated[int, Meta(ge=4, le=60)] | None = None

    def apply(self, draft: Draft) -> None:
        fields = self.given("goal", "near", "far")
        if self.goal_die is not None:
            fields["goal_die"] = sides(self.goal_die)
        party = set_party(draft, **fields)
        if party.far <= party.near:
            raise Refusal(f"Far must be further than Near, which is {party.near} squares.")
        draft.note(edit_told("The party", self, wording.PARTY))


ACTIONS = (AddCharacter, EditCharacter, RemoveCharacter, EditTurn, EditParty)
