"""Growth, advancements, and the end of a session."""

from typing import Annotated

from msgspec import Meta

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.records import Part
from zidara_vtt.model.sheets import no_twins
from zidara_vtt.rules.avatar.play.balance import grow
from zidara_vtt.rules.avatar.play.table import pick_character, say
from zidara_vtt.rules.avatar.records import Character


class MarkGrowth(Action, frozen=True, kw_only=True, tag="mark_growth"):
    """Mark growth, as a playbook's move may say to. Each four earn an advancement."""

    who: Ref
    marks: Annotated[int, Meta(ge=1, le=99)] = 1

    def apply(self, draft: Draft) -> None:
        grow(draft, pick_character(draft, self.who), self.marks)


class TakeAdvancement(Action, frozen=True, kw_only=True, tag="take_advancement"):
    """Write down the growth `advancement` that a character takes. What it changes is edited on the sheet."""

    who: Ref
    advancement: Name

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        draft.require(
            who.advancements_due, f"An advancement takes 4 growth, and {who.name} has {who.growth}."
        )
        due = max(who.advancements_due - 1, 0)
        draft.update(who, advancements_due=due, advancements=(*who.advancements, self.advancement))
        say(draft, who, f"takes an advancement: {self.advancement}", "good")


class Growth(Part, frozen=True, kw_only=True):
    who: Ref
    marks: Annotated[int, Meta(ge=0, le=4)]


class EndSession(Action, frozen=True, kw_only=True, tag="end_session"):
    """End the session, and with it the forward and ongoing bonuses of those present. Each entry of `growth`
    has a `who`, who `marks` one for each of the four growth questions that they answered with yes."""

    growth: tuple[Growth, ...] = ()

    def apply(self, draft: Draft) -> None:
        draft.tell("The session ends.", "turn")
        earned = [(pick_character(draft, each.who), each.marks) for each in self.growth]
        no_twins([who.name for who, _ in earned], "characters")
        for who, marks in earned:
            if marks:
                grow(draft, who, marks)
        for who in (each for each in draft.all(Character) if each.present):
            draft.update(who, bonuses=())


ACTIONS = (MarkGrowth, TakeAdvancement, EndSession)
