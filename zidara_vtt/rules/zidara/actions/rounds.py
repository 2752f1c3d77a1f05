"""Scenes and rounds, from start to end."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Named
from zidara_vtt.model.sheets import edit_told
from zidara_vtt.rules.zidara.actions import wording
from zidara_vtt.rules.zidara.dice import Challenge
from zidara_vtt.rules.zidara.play import landing, rounds
from zidara_vtt.rules.zidara.play.blows import blows
from zidara_vtt.rules.zidara.play.table import (
    current,
    open_telegraphs,
    pick_target,
    pick_telegraph,
    set_round,
)
from zidara_vtt.rules.zidara.records.round import Pace


def _in_rounds(draft: Draft) -> None:
    if not current(draft).in_rounds:
        raise Refusal("Play is not in rounds. Start a round first.")


class StartScene(Action, frozen=True, kw_only=True, tag="start_scene"):
    """Start the scene: Aura is full, Confidence is at each sheet's starting size, and once-a-scene traits
    are ready."""

    def apply(self, draft: Draft) -> None:
        draft.require(
            not current(draft).started, "This scene has started, and Aura fills only once in a scene."
        )
        draft.tell("The scene starts.", "turn")
        rounds.start_scene(draft)


class EndScene(Action, frozen=True, kw_only=True, tag="end_scene"):
    """End the scene: Hurt returns to three boxes for each Catch, Confidence to d6, conditions end, and
    1 Resolve comes back."""

    def apply(self, draft: Draft) -> None:
        now = current(draft)
        draft.require(now.started or now.number, "This scene hasn't started.")
        draft.tell("The scene ends.", "turn")
        rounds.end_scene(draft)


class EditScene(Action, frozen=True, kw_only=True, tag="edit_scene"):
    """Set the `pace` that the budget advises, or the `challenge` that the place itself rolls against
    Study."""

    pace: Pace | None = None
    challenge: Challenge | None = None

    def apply(self, draft: Draft) -> None:
        set_round(draft, **self.given("pace", "challenge"))
        draft.note(edit_told("The scene", self, wording.SCENE))


class StartRound(Action, frozen=True, kw_only=True, tag="start_round"):
    """Go into rounds. Each later round starts by itself when the one before ends."""

    def apply(self, draft: Draft) -> None:
        if current(draft).in_rounds:
            raise Refusal("A round is under way. End it first.")
        rounds.fresh_turns(draft)
        rounds.begin_round(draft)


class HandOver(Action, frozen=True, kw_only=True, tag="hand_over"):
    """Finish telegraphing and hand the round to the players. Their first action does this too."""

    def apply(self, draft: Draft) -> None:
        if current(draft).phase != "telegraph":
            raise Refusal("The GM is not telegraphing now.")
        set_round(draft, phase="act")
        draft.note("The players act.")


class Land(Action, frozen=True, kw_only=True, tag="land"):
    """Land all that is coming at one `target`, or at the next in line, as a step of ending the round. With
    `telegraph`, land just that one now; with `all`, everything pending. The defender's faces come first,
    then the telegraphs' in the order made; Armour is rolled before Confidence."""

    target: Ref | None = None
    telegraph: Ref | None = None
    all: bool = False

    def apply(self, draft: Draft) -> Steps[None]:
        coming = landing.in_order(draft, blows(draft, draft.scene))
        if self.telegraph is not None:
            telegraph = pick_telegraph(draft, self.telegraph)
            if telegraph.state != "open":
                raise Refusal(f"{telegraph.name} is not on the table.")
            yield from landing.land_all(draft, telegraph)
        elif not coming:
            raise Refusal("No telegraph is waiting to land.")
        else:
            if current(draft).in_rounds:
                set_round(draft, phase="landing")
            if self.all:
                yield from landing.land_all(draft)
            else:
                victim = (
                    draft.get(Named, coming[0].victim)
                    if self.target is None
                    else pick_target(draft, self.target)
                )
                theirs = [blow for blow in coming if blow.victim == victim.id]
                if not theirs:
                    raise Refusal(f"Nothing is coming at {victim.name}.")
                yield from landing.land_on(draft, victim, theirs)
        rounds.settle_free_play(draft)


class EndRound(Action, frozen=True, kw_only=True, tag="end_round"):
    """End the round: whatever is left lands, announced conditions are spent, and clocks and conditions step
    down. The next round starts, unless this was the `last`."""

    last: bool = False

    def apply(self, draft: Draft) -> Steps[None]:
        _in_rounds(draft)
        draft.note(f"Round {current(draft).number} ends.")
        yield from landing.land_all(draft)
        yield from rounds.close_round(draft)
        if self.last:
            _leave(draft)
        else:
            rounds.begin_round(draft)


class LeaveRounds(Action, frozen=True, kw_only=True, tag="leave_rounds"):
    """Go back to the conversation before anything has happened in this round. Nothing steps down."""

    def apply(self, draft: Draft) -> None:
        _in_rounds(draft)
        begun = current(draft).phase != "telegraph" or open_telegraphs(draft, draft.scene)
        draft.require(not begun, "This round is under way. End it first.")
        rounds.fresh_turns(draft)
        _leave(draft)


def _leave(draft: Draft) -> None:
    rounds.clear_rolls(draft)
    set_round(draft, phase="free", placed=())
    draft.tell("Out of rounds.", "turn")


ACTIONS = (StartScene, EndScene, EditScene, StartRound, HandOver, Land, EndRound, LeaveRounds)
