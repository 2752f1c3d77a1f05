"""Momentum, Threat and Determination, outside a test."""

from typing import Annotated, Literal

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.rules.dune.actions.traits import bearer
from zidara_vtt.rules.dune.play.hands import spend_determination
from zidara_vtt.rules.dune.play.pools import pools_of, set_pools, spend, starting_threat, threat_of
from zidara_vtt.rules.dune.play.table import conflict_of, pick_character, set_standing, standing_of
from zidara_vtt.rules.dune.records import Character, Trait
from zidara_vtt.rules.dune.terms import DRIVES, MOST_MOMENTUM, Drive, Side

Points = Annotated[int, Meta(ge=0, le=999)]


class EditPools(Action, frozen=True, kw_only=True, tag="edit_pools"):
    """Set Momentum or Threat."""

    momentum: Points | None = None
    threat: Points | None = None

    def apply(self, draft: Draft) -> None:
        if self.momentum is None and self.threat is None:
            raise Refusal('Give a number for "momentum" or "threat".')
        if self.momentum is not None:
            draft.require(self.momentum <= MOST_MOMENTUM, f"The pool holds {MOST_MOMENTUM} Momentum at most.")
            draft.tell(f"Momentum goes from {pools_of(draft).momentum} to {self.momentum}.")
            set_pools(draft, momentum=self.momentum, spare=0)
        if self.threat is not None:
            draft.tell(f"Threat goes from {threat_of(draft)} to {self.threat}.")
            set_pools(draft, threat=self.threat)


class Spend(Action, frozen=True, kw_only=True, tag="spend"):
    """Spend `points` from a `pool` `on` anything, such as a question. If it buys a `trait`, that is added for
    the rest of the scene."""

    pool: Literal["momentum", "threat"] = "momentum"
    points: Annotated[int, Meta(ge=1, le=999)] = 1
    on: Name | None = None
    trait: Name | None = None

    def apply(self, draft: Draft) -> None:
        side: Side = "players" if self.pool == "momentum" else "opposition"
        paid = spend(draft, side, self.points, "That")
        what = f" on {self.on}" if self.on else ""
        if self.trait:
            draft.add(Trait, name=self.trait, temporary=True)
            what += f", for the trait {self.trait}"
        draft.tell(f"{'The group' if side == 'players' else 'The GM'} {paid}{what}.")


class SpendDetermination(Action, frozen=True, kw_only=True, tag="spend_determination"):
    """Spend Determination, with the statement of a `drive` to support it, to declare a `trait` (`on` a
    character or zone, or the whole scene) or, without one, for an extra action. A test takes the other
    uses."""

    who: Ref
    drive: Drive | None = None
    trait: Name | None = None
    on: Ref | None = None

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        drive = self.drive or max(DRIVES, key=lambda drive: bool(getattr(who.statements, drive).strip()))
        if not self.trait and not conflict_of(draft, draft.scene).round:
            raise Refusal("An extra action is of no use until a conflict is under way.")
        spent = spend_determination(draft, who, drive)
        if self.trait:
            draft.add(Trait, name=self.trait, on=bearer(draft, self.on), temporary=True, hidden=who.hidden)
        else:
            set_standing(draft, who, extra=standing_of(draft, draft.scene, who).extra + 1)
        bought = f"to declare the trait {self.trait}" if self.trait else "for an extra action"
        draft.tell(f"{spent} {bought}.", secret=who.hidden)


class StartAdventure(Action, frozen=True, kw_only=True, tag="start_adventure"):
    """Start afresh: no Momentum, 2 Threat for each player who is present, and 1 Determination each."""

    def apply(self, draft: Draft) -> None:
        pools = set_pools(draft, momentum=0, spare=0, threat=starting_threat(draft))
        for who in (who for who in draft.all(Character) if who.role == "player"):
            draft.update(who, determination=1)
        draft.tell(f"A new adventure: no Momentum, {pools.threat} Threat, and 1 Determination each.", "turn")


ACTIONS = (EditPools, Spend, SpendDetermination, StartAdventure)
