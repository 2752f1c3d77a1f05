"""What a character can do in a round besides roll."""

from typing import Literal

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import by_name, listing, pick
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.dice import LARGEST
from zidara_vtt.rules.zidara.play import economy, hurt, position, secrets
from zidara_vtt.rules.zidara.play.blows import blows, take_for
from zidara_vtt.rules.zidara.play.table import (
    Actor,
    actors,
    called,
    crew,
    current,
    open_telegraphs,
    pick_actor,
    pick_character,
    pick_telegraph,
    pick_threat,
    set_turn,
    turn_of,
)
from zidara_vtt.rules.zidara.play.telegraphing import unsettled
from zidara_vtt.rules.zidara.play.wins import raise_confidence
from zidara_vtt.rules.zidara.records.crew import USUAL_CONFIDENCE, Character, Trait
from zidara_vtt.rules.zidara.records.round import Defence
from zidara_vtt.rules.zidara.records.threats import Threat


class Defend(Action, frozen=True, kw_only=True, tag="defend"):
    """Roll Armour or Confidence for each die that comes. `pull` draws one enemy's attack off friends within
    stride; a Guardian draws every enemy's. `cover` names exactly those friends, in place of the map."""

    who: Ref
    pull: Ref | None = None
    cover: tuple[Ref, ...] | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_character(draft, self.who)
        draft.require(turn_of(draft, who).defence is None, f"{who.name} is already Defending.")
        economy.use_plain_action(draft, who)
        pulls = 0 if self.pull is None else pick_threat(draft, self.pull).id
        friends = [friend for friend in crew(draft) if friend.id != who.id]
        covers: list[int] = []
        if self.cover is not None:
            covers = [pick_character(draft, ref).id for ref in self.cover]
        else:
            drawn = [
                t
                for t in open_telegraphs(draft, draft.scene)
                if "Guardian" in who.archetypes or 0 < pulls == t.source
            ]
            for friend in (friend for friend in friends if any(friend.id in t.targets for t in drawn)):
                unknown = position.within_stride(draft, draft.scene, who, friend.id) is None
                if unknown and (yield from position.ask_within_stride(draft, who, friend)):
                    covers.append(friend.id)
        leaves = [friend.id for friend in friends if self.cover is not None and friend.id not in covers]
        set_turn(draft, who, defence=Defence(pulls=pulls, covers=tuple(covers), leaves=tuple(leaves)))
        pulled = [
            b.telegraph.name
            for b in blows(draft, draft.scene, public=True)
            if (b.victim, b.how) == (who.id, "pulled")
        ]
        draft.tell(f"{who.name} Defends{f', and pulls {listing(pulled)}' if pulled else ''}.")


class TakeHit(Action, frozen=True, kw_only=True, tag="take_hit"):
    """Step in front of a `telegraph` for its `target`, who must be within stride. It is free, and there is no
    defence roll. Without a telegraph, one threat takes the crew's next hit for another."""

    who: Ref
    telegraph: Ref | None = None
    target: Ref | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_actor(draft, self.who)
        telegraph = None if self.telegraph is None else pick_telegraph(draft, self.telegraph)
        others = [actor for actor in actors(draft, draft.scene) if actor.id != who.id]
        if telegraph is not None:
            others = [
                actor for actor in others if actor.id in unsettled(telegraph) and telegraph.state == "open"
            ]
            if not others:
                raise Refusal(f"{telegraph.name} is coming at nobody for whom {who.name} could take it.")
        target = yield from self._target(draft, who, others)
        draft.require(
            who.present if isinstance(who, Character) else not who.fallen, f"{who.name} is out of the fight."
        )
        near = yield from position.ask_within_stride(draft, who, target)
        draft.require(near, f"{target.name} is not within {who.name}'s stride.")
        if telegraph is not None:
            take_for(draft, telegraph, target, who)
        elif isinstance(who, Threat) and isinstance(target, Threat):
            draft.update(target, guard=who.id)
            draft.tell(
                f"{called(who)} stands in front of {called(target)}.", secret=who.hidden or target.hidden
            )
        else:
            raise Refusal("Say which telegraph the hit is from.")
        if isinstance(who, Character) and who.has("hit_burden"):
            economy.pay_aura(draft, who, 1, "to take the hit, for their Burden")

    def _target(self, draft: Draft, who: Actor, others: list[Actor]) -> Steps[Actor]:
        if self.target is not None:
            return pick(others, self.target, "one in the way of it")
        if self.telegraph is None:
            raise Refusal("Say which telegraph the hit is from, or which threat is shielded.")
        name = yield from draft.choose(
            "for", f"For whom does {who.name} take it?", [(o.name, o.name) for o in others]
        )
        return next(other for other in others if other.name == name)


class Hold(Action, frozen=True, kw_only=True, tag="hold"):
    """Do nothing but stride this round, for two actions in the next."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        if not current(draft).in_rounds:
            raise Refusal("Outside rounds there is no next round to hold an action for.")
        draft.require(
            not turn_of(draft, who).acted, f"{who.name} has acted, and holding means doing nothing."
        )
        economy.use_plain_action(draft, who)
        set_turn(draft, who, held=True, actions=0)
        draft.tell(f"{who.name} holds, for two actions next round.")


class ExtraAction(Action, frozen=True, kw_only=True, tag="extra_action"):
    """An extra action `by` spending 1 Resolve, by coming out of hiding, or by cashing in d12 Confidence."""

    who: Ref
    by: Literal["resolve", "hiding", "confidence"] = "resolve"

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        if self.by == "hiding":
            economy.leave_hiding(draft, who)
            return
        if self.by == "resolve":
            economy.pay_resolve(draft, who, "to act again")
        else:
            cash_in(draft, who)
        economy.grant_action(draft, who, "")


def cash_in(draft: Draft, who: Character) -> None:
    draft.require(
        who.confidence == LARGEST,
        f"Only d12 Confidence can be cashed in, and {who.name}'s is d{who.confidence}.",
    )
    draft.update(who, confidence=USUAL_CONFIDENCE)
    draft.tell(f"{who.name} cashes in their Confidence, which drops back to d6.")


class TakeBreath(Action, frozen=True, kw_only=True, tag="take_breath"):
    """Spend the action to bring Confidence up a size, as far as d6."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        draft.require(who.confidence < USUAL_CONFIDENCE, "A breath brings Confidence up only as far as d6.")
        economy.use_plain_action(draft, who)
        draft.tell(f"{who.name} takes a breath.")
        raise_confidence(draft, who, "")


class OpenBag(Action, frozen=True, kw_only=True, tag="open_bag"):
    """Spend the action to pull an `item` out of the bag. Putting one away is free: edit the sheet."""

    who: Ref
    item: str

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        item = by_name(
            (i for i in who.items if i.in_bag), self.item, f"item in {who.name}'s bag", lambda i: i.name
        )
        economy.use_plain_action(draft, who)
        draft.update(who, items=tuple(replace(i, in_bag=False) if i is item else i for i in who.items))
        draft.tell(f"{who.name} pulls {item.name} out of the bag.")


class UseTrait(Action, frozen=True, kw_only=True, tag="use_trait"):
    """Use a trait or Boon, and tick its box if it is once a scene. One that heals takes the action, and
    clears a box of `target`."""

    who: Ref
    trait: str
    target: Ref | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_character(draft, self.who)
        trait = by_name(who.traits, self.trait, f"trait of {who.name}'s", lambda trait: trait.name)
        use_trait(draft, who, trait)
        if trait.gives == "extra_action":
            economy.grant_action(draft, who, "")
        elif trait.gives == "free_move":
            set_turn(draft, who, free_moves=turn_of(draft, who).free_moves + 1)
            draft.tell(f"{who.name} has a free Move action.", "good")
        elif trait.gives == "reveal":
            yield from secrets.learn(draft, who.name, secrets.anywhere(draft))
        elif trait.gives == "free_heal":
            patient = yield from patient_of(draft, self.target)
            economy.use_plain_action(draft, who)
            hurt.clear_box(draft, patient)


def use_trait(draft: Draft, who: Character, trait: Trait) -> None:
    draft.require(not trait.used, f"{who.name} has used {trait.name} in this scene.")
    draft.update(who, traits=tuple(replace(t, used=t.once) if t is trait else t for t in who.traits))
    draft.tell(f"{who.name} uses {trait.name}.")


def patient_of(draft: Draft, ref: Ref | None) -> Steps[Character]:
    if ref is None:
        hurting = sorted((who for who in crew(draft) if who.hurt), key=lambda who: -who.hurt)
        if not hurting:
            raise Refusal("Nobody has a Hurt to heal.")
        ref = yield from draft.choose(
            "patient", "Who is healed?", [(c.name, f"{c.name} ({c.hurt} Hurt)") for c in hurting]
        )
    patient = pick_character(draft, ref)
    if not patient.hurt:
        raise Refusal(f"{patient.name} has no Hurt to heal.")
    return patient


ACTIONS = (Defend, TakeHit, Hold, ExtraAction, TakeBreath, OpenBag, UseTrait)
