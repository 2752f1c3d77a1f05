"""Making and editing stakes and clocks."""

from typing import Annotated, Literal

from msgspec import Meta

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.zones import pick_zone
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Ref, Text
from zidara_vtt.model.naming import pick
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.sheets import edit_told
from zidara_vtt.rules.zidara.actions import wording
from zidara_vtt.rules.zidara.actions.threats import Tags, tags_from
from zidara_vtt.rules.zidara.dice import Challenge, DieName, sides
from zidara_vtt.rules.zidara.play import timing
from zidara_vtt.rules.zidara.play.table import clocks
from zidara_vtt.rules.zidara.records.threats import Clock, ClockKind, Stake


class AddStake(Action, frozen=True, kw_only=True, tag="add_stake"):
    """Add a stake, with the `tags` in its way and perhaps a `clock`. `sentence` is shown if it is lost."""

    name: Name
    challenge: Challenge
    tags: Tags = ()
    clock: DieName | None = None
    sentence: Text = ""
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        clock = sides(self.clock) if self.clock else 0
        fields = self.given("name", "challenge", "sentence", "hidden")
        draft.add(Stake, tags=tags_from(self.tags), clock=clock, clock_start=clock, **fields)
        draft.note(f"Added the stake {self.name}, Challenge {self.challenge}.")


class EditStake(Action, frozen=True, kw_only=True, tag="edit_stake"):
    """Set anything on a stake directly. `clock` is where its clock stands now; "none" takes it off. `zone`
    is where it is on the map, for the arrows of telegraphs; "" for nowhere."""

    stake: Ref
    name: Name | None = None
    challenge: Challenge | None = None
    tags: Tags | None = None
    clock: Literal[DieName, "none"] | None = None
    sentence: Text | None = None
    stands: Count | None = None
    state: Literal["open", "won", "lost"] | None = None
    zone: Ref | None = None
    hidden: bool | None = None

    def apply(self, draft: Draft) -> None:
        stake = pick(draft.all(Stake, draft.scene), self.stake, "stake")
        fields = self.given("name", "challenge", "sentence", "stands", "hidden")
        if self.tags is not None:
            fields["tags"] = tags_from(self.tags)
        if self.zone is not None:
            fields["zone"] = pick_zone(draft, self.zone).id if self.zone else 0
        if self.clock is not None:
            die = 0 if self.clock == "none" else sides(self.clock)
            fields |= {"clock": die, "clock_start": die and max(die, stake.clock_start)}
        before, stake = stake, draft.update(stake, **fields)
        draft.note(edit_told(f"The stake {before.name}", self, wording.STAKE, before, stake))
        if self.state == "open":
            draft.update(stake, state="open", clock=stake.clock or min(stake.clock_start, 2))
        elif self.state not in (None, stake.state):
            timing.settle(draft, stake, won=self.state == "won")


class RemoveStake(Action, frozen=True, kw_only=True, tag="remove_stake"):
    """Remove a stake."""

    stake: Ref

    def apply(self, draft: Draft) -> None:
        stake = pick(draft.all(Stake, draft.scene), self.stake, "stake")
        draft.note(f"Removed the stake {stake.name}.")
        draft.system.forget(draft, stake)
        draft.delete(stake)


class AddClock(Action, frozen=True, kw_only=True, tag="add_clock"):
    """Add an event, the scene clock, a site's alarm, or a clock for the whole campaign, which rounds don't
    move. `sentence` is shown when it runs out."""

    name: Name
    die: DieName
    kind: ClockKind = "event"
    sentence: Text = ""
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        scene = CAMPAIGN_WIDE if self.kind == "campaign" else draft.scene
        fields = self.given("name", "kind", "sentence", "hidden")
        draft.add(Clock, scene=scene, die=sides(self.die), start=sides(self.die), **fields)
        draft.note(f"Added the clock {self.name}, {self.die}.")


class EditClock(Action, frozen=True, kw_only=True, tag="edit_clock"):
    """Set anything on a clock directly. `die` is where it stands now, and `start` where it began."""

    clock: Ref
    name: Name | None = None
    die: DieName | None = None
    start: DieName | None = None
    kind: Literal["scene", "event", "alarm"] | None = None
    sentence: Text | None = None
    hidden: bool | None = None

    def apply(self, draft: Draft) -> None:
        clock = pick(clocks(draft, draft.scene), self.clock, "clock")
        fields = self.given("name", "sentence", "hidden")
        fields |= {name: sides(die) for name, die in self.given("die", "start").items()}
        if self.kind is not None and clock.kind != "campaign":
            fields["kind"] = self.kind
        draft.update(clock, **fields)
        draft.note(edit_told(f"The clock {clock.name}", self, wording.CLOCK))


class TickClock(Action, frozen=True, kw_only=True, tag="tick_clock"):
    """Step a clock, or a stake's clock, down by some `sizes`. Past d2 it runs out."""

    clock: Ref
    sizes: Annotated[int, Meta(ge=1, le=6)] = 1

    def apply(self, draft: Draft) -> None:
        timing.tick(draft, pick(timing.running(draft), self.clock, "running clock"), self.sizes)


class RemoveClock(Action, frozen=True, kw_only=True, tag="remove_clock"):
    """Remove a clock."""

    clock: Ref

    def apply(self, draft: Draft) -> None:
        clock = pick(clocks(draft, draft.scene), self.clock, "clock")
        draft.note(f"Removed the clock {clock.name}.")
        draft.system.forget(draft, clock)
        draft.delete(clock)


ACTIONS = (AddStake, EditStake, RemoveStake, AddClock, EditClock, TickClock, RemoveClock)
