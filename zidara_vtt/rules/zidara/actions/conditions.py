"""Placing, spending and defining conditions."""

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref, Text
from zidara_vtt.model.naming import pick, same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.rules.zidara.dice import DieName, sides
from zidara_vtt.rules.zidara.play import conditions
from zidara_vtt.rules.zidara.play.spending import spend
from zidara_vtt.rules.zidara.play.table import current, pick_actor, pick_character
from zidara_vtt.rules.zidara.records.conditions import ConditionKind, Fits, Lever, OwnCondition
from zidara_vtt.rules.zidara.records.crew import Character


class AddCondition(Action, frozen=True, kw_only=True, tag="add_condition"):
    """Put a condition on someone with no roll. `good` matters only for a name that isn't defined, and `by`
    for those that name another, like Covered and Taunted."""

    who: Ref
    name: Name
    die: DieName
    good: bool = False
    by: Ref | None = None

    def apply(self, draft: Draft) -> None:
        who = pick_actor(draft, self.who)
        by = 0 if self.by is None else pick_actor(draft, self.by).id
        conditions.check_placing(draft, who, self.name)
        conditions.place(draft, who, self.name, sides(self.die), good=self.good, by=by)


class EditCondition(Action, frozen=True, kw_only=True, tag="edit_condition"):
    """Set a condition's die, or `remove` it. `announced` says that the GM will spend it when the round
    ends."""

    who: Ref
    name: str
    die: DieName | None = None
    announced: bool | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        who = pick_actor(draft, self.who)
        old = conditions.pick_condition(who, self.name)
        new = replace(old, die=sides(self.die) if self.die else old.die, **self.given("announced"))
        conditions.swap(draft, who, old, None if self.remove else new)
        if self.announced and not self.remove:
            conditions.tell_of(
                draft, who, f"The GM will spend {who.name}'s {old.name} when the round ends.", "bad"
            )
        else:
            draft.note(f"{'Removed' if self.remove else 'Changed'} {who.name}'s {old.name}.")


class SpendCondition(Action, frozen=True, kw_only=True, tag="spend_condition"):
    """Spend a condition for its one strong effect. It takes no action. One that the GM put on a character is
    announced with `edit_condition`, and spent when the round ends. One on a threat is spent `by` one of the
    crew (left out, whoever placed it), whose Confidence rises if the threat falls."""

    who: Ref
    name: str
    by: Ref | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_actor(draft, self.who)
        condition = conditions.pick_condition(who, self.name)
        from_gm = (
            isinstance(who, Character) and not condition.good and not draft.find(Character, condition.by)
        )
        draft.require(
            not (from_gm and current(draft).in_rounds),
            f"The GM spends {condition.name} when the round ends, after announcing it. "
            f"Until then {who.name} can break it.",
        )
        yield from spend(draft, who, condition, None if self.by is None else pick_character(draft, self.by))


class DefineCondition(Action, frozen=True, kw_only=True, tag="define_condition"):
    """Write a condition of your own for the campaign, or rewrite one. `passive` and `active` describe it;
    `fits` is where its step counts by itself, and `lever` is what spending it does."""

    name: Name
    good: bool = False
    passive: Text = ""
    active: Text = ""
    fits: Fits = "judged"
    if_it_fits: bool = False
    lever: Lever = "story"

    def apply(self, draft: Draft) -> None:
        define(
            draft,
            ConditionKind(**self.given("name", "good", "passive", "active", "fits", "if_it_fits", "lever")),
        )
        draft.note(f"Wrote the condition {self.name}.")


def define(draft: Draft, kind: ConditionKind) -> None:
    for old in draft.all(OwnCondition):
        if same(old.name, kind.name):
            draft.delete(old)
    draft.add(OwnCondition, scene=CAMPAIGN_WIDE, name=kind.name, kind=kind)


class ForgetCondition(Action, frozen=True, kw_only=True, tag="forget_condition"):
    """Remove a condition of your own from the campaign's list. Whoever carries it keeps it."""

    name: str

    def apply(self, draft: Draft) -> None:
        own = pick(draft.all(OwnCondition), self.name, "condition of your own")
        draft.delete(own)
        draft.note(f"Removed the condition {own.name}.")


ACTIONS = (AddCondition, EditCondition, SpendCondition, DefineCondition, ForgetCondition)
