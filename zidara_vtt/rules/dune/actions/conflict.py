"""Rounds, turns, the end of a scene, and the settings."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Ref
from zidara_vtt.model.naming import listing, same
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.rules.dune.actions.wording import SETTINGS
from zidara_vtt.rules.dune.play.pools import drop_spare, pools_of, set_pools, spend
from zidara_vtt.rules.dune.play.removal import remove_asset
from zidara_vtt.rules.dune.play.secrets import called, unseen
from zidara_vtt.rules.dune.play.table import (
    conflict_of,
    pick_character,
    set_conflict,
    settings_of,
    standing_of,
)
from zidara_vtt.rules.dune.play.throwing import LONGEST_NAME
from zidara_vtt.rules.dune.play.turns import (
    WHOSE,
    begin_turn,
    end_turn,
    keeping_cost,
    next_round,
    why_not_keep,
)
from zidara_vtt.rules.dune.records import Asset, Character, Reach, Settings, Standing, Task, Trait
from zidara_vtt.rules.dune.terms import Kind, Pay, Side, a_conflict


def _stop_turns(draft: Draft) -> None:
    set_conflict(draft, round=0, last=0, failed=False, subtle=False, kept=None, again=0)
    for standing in draft.all(Standing, draft.scene):
        draft.update(standing, acted=False, extra=0)


def _need_rounds(draft: Draft) -> None:
    if not conflict_of(draft, draft.scene).round:
        raise Refusal("No conflict is under way. Start one first.")


class StartConflict(Action, frozen=True, kw_only=True, tag="start_conflict"):
    """Start taking turns, with the side that goes `first`. Until then, anyone may act at any time."""

    kind: Kind | None = None
    first: Side = "players"

    def apply(self, draft: Draft) -> None:
        draft.require(not conflict_of(draft, draft.scene).round, "A conflict is already under way.")
        _stop_turns(draft)
        now = set_conflict(draft, up=self.first, **self.given("kind"))
        draft.tell(f"{a_conflict(now.kind).capitalize()} begins.", "turn")
        next_round(draft)


class EndConflict(Action, frozen=True, kw_only=True, tag="end_conflict"):
    """Stop taking turns. The scene goes on, with its defeats, traits and assets."""

    def apply(self, draft: Draft) -> None:
        _need_rounds(draft)
        _stop_turns(draft)
        draft.tell("The conflict is over.", "turn")


class NextRound(Action, frozen=True, kw_only=True, tag="next_round"):
    """Start the next round without waiting for those yet to act. It starts by itself once they all have."""

    first: Side | None = None

    def apply(self, draft: Draft) -> None:
        _need_rounds(draft)
        set_conflict(draft, up=self.first or conflict_of(draft, draft.scene).up, last=0)
        next_round(draft)


class PassTurn(Action, frozen=True, kw_only=True, tag="pass_turn"):
    """Let a character's turn go by."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        _need_rounds(draft)
        who = pick_character(draft, self.who)
        turn = begin_turn(draft, who)
        draft.tell(f"{who.name} passes.", secret=who.hidden)
        end_turn(draft, who, turn)


class KeepInitiative(Action, frozen=True, kw_only=True, tag="keep_initiative"):
    """Straight after a turn, pay 2 (nothing after a subtle move) so that an ally goes next, or the same
    character at +1 Difficulty. Never after a failure, nor twice before an enemy acts."""

    pay: Pay = "momentum"

    def apply(self, draft: Draft) -> None:
        _need_rounds(draft)
        who = draft.find(Character, conflict_of(draft, draft.scene).last)
        if who is None:
            raise Refusal("The Initiative is kept straight after a turn, and nobody has just had one.")
        reason = why_not_keep(draft, draft.scene, who)
        draft.require(not reason, reason)
        paid = spend(draft, who.side, keeping_cost(draft, draft.scene), "Keeping the Initiative", self.pay)
        again = settings_of(draft).same_character_again and standing_of(draft, draft.scene, who).acted
        set_conflict(draft, up=who.side, kept=who.side, again=who.id if again else 0)
        name = called(draft, draft.scene, who)
        draft.tell(f"{name} {paid} to Keep the Initiative: it is {WHOSE[who.side]} turn again.", "turn")


class EditConflict(Action, frozen=True, kw_only=True, tag="edit_conflict"):
    """Change the kind of conflict, the round's number, or the side that is `up`."""

    kind: Kind | None = None
    round: Count | None = None
    up: Side | None = None

    def apply(self, draft: Draft) -> None:
        set_conflict(draft, **self.given("kind", "round", "up"), **({"again": 0} if self.up else {}))
        said = [
            self.kind and f"The conflict is now {a_conflict(self.kind)}.",
            self.round is not None
            and (f"It is round {self.round}." if self.round else "Nobody takes turns."),
            self.up and f"It is {WHOSE[self.up]} turn.",
        ]
        draft.note(" ".join(words for words in said if words) or "The conflict is unchanged.")


class EndScene(Action, frozen=True, kw_only=True, tag="end_scene"):
    """End the scene. Momentum loses 1, temporary assets and traits go, assets that were set aside come back,
    lasting defeats become traits, the players' characters recover, and everyone may Resist Defeat again."""

    def apply(self, draft: Draft) -> None:
        draft.tell("The scene ends.", "turn")
        drop_spare(draft)
        if settings_of(draft).momentum_fades and (momentum := pools_of(draft).momentum):
            set_pools(draft, momentum=momentum - 1)
            draft.tell(f"Momentum fades from {momentum} to {momentum - 1}.")
        fleeting = [asset for asset in draft.all(Asset, draft.scene) if asset.temporary]
        if gone := [asset.name for asset in fleeting if not unseen(draft, draft.scene, asset)]:
            draft.tell(f"Gone with the scene: {listing(gone)}.")
        for asset in fleeting:
            remove_asset(draft, asset)
        for trait in (trait for trait in draft.all(Trait, draft.scene) if trait.temporary):
            draft.delete(trait)
        for task in (task for task in draft.all(Task, draft.scene) if task.kind != "other"):
            draft.delete(task)
        for standing in draft.all(Standing, draft.scene):
            _recover(draft, standing)
        _stop_turns(draft)
        set_conflict(draft, aside=(), result=None, gm_result=None)


def _recover(draft: Draft, standing: Standing) -> None:
    who = draft.get(Character, standing.who)
    effect = " ".join(standing.lasting.split())[:LONGEST_NAME]
    if standing.defeated and effect and not any(same(effect, trait) for trait in who.traits):
        draft.update(who, traits=(*who.traits, effect))
        draft.tell(f"{who.name} is left with the trait {effect}.", secret=who.hidden)
    if standing.defeated and who.role == "npc":
        draft.update(standing, resisted=False, lasting="", stabilised=False)
    else:
        draft.delete(standing)


class SetHouseRules(Action, frozen=True, kw_only=True, tag="set_house_rules"):
    """Change how the campaign reads the rules that are uncertain. [dune.md](dune.md#settings) explains
    each."""

    momentum_fades: bool | None = None
    meeting_wins: bool | None = None
    same_character_again: bool | None = None
    failed_move_goes: bool | None = None
    resisting_clears_track: bool | None = None
    reach: Reach | None = None

    def apply(self, draft: Draft) -> None:
        now = settings_of(draft)
        given = self.given(*SETTINGS)
        draft.update(now if now.id else draft.add(Settings, scene=CAMPAIGN_WIDE), **given)
        said = listing([SETTINGS[name][value] for name, value in given.items()])
        draft.note(f"From now on, {said or 'the rules are as they were'}.")


ACTIONS = (
    StartConflict,
    EndConflict,
    NextRound,
    PassTurn,
    KeepInitiative,
    EditConflict,
    EndScene,
    SetHouseRules,
)
