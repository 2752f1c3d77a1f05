"""Tests and contests for any purpose, and the other ways to use an asset."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.naming import by_name, counted, pick, same, unused
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.dune.actions.deed import Aim, Deed
from zidara_vtt.rules.dune.actions.traits import bearer, pick_trait
from zidara_vtt.rules.dune.play.attempt import Attempt
from zidara_vtt.rules.dune.play.pools import coin, funds, spend
from zidara_vtt.rules.dune.play.secrets import called, unseen
from zidara_vtt.rules.dune.play.table import assets, pick_character, pick_zone, put
from zidara_vtt.rules.dune.play.tasks import score
from zidara_vtt.rules.dune.records import Asset, Character, Task, Trait
from zidara_vtt.rules.dune.terms import MOST_OFFERED


class SkillTest(Deed, frozen=True, kw_only=True, tag="test"):
    """A skill test `to` do anything, at Difficulty 1 unless told otherwise, or a contest `against` someone.
    If it passes, it scores 2 plus the `asset`'s Quality on an extended `task`.

    Every action that rolls takes these fields. `skill` defaults to the one that suits the action and the kind
    of conflict, and `drive` to the character's best. `focus` is a name, or `true`. `dice` above 2 are bought
    as `pay` says; `both` is Momentum while it lasts, then Threat. `determination` sets a `die` to 1, or has a
    `reroll` offered whatever is rolled. Each trait or asset in `easier` and `harder` moves the Difficulty by
    1. `ignore` leaves defensive assets out. A `free` action takes no turn, and a `secret` one is kept from
    the players. Faces go: the defender's dice, helpers and reroll, then the actor's dice, helpers and
    reroll."""

    to: Name | None = None
    against: Ref | None = None
    task: Ref | None = None

    def _task(self, draft: Draft) -> Task | None:
        return None if self.task is None else pick(draft.all(Task, draft.scene), self.task, "extended task")

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        foe = None if self.against is None else pick_character(draft, self.against)
        if task := self._task(draft):
            if task.kind != "other":
                raise Refusal(
                    f"{task.name} is worked at with {'attack' if task.kind == 'defeat' else 'aid'}."
                )
            draft.require(not task.done, f"{task.name} is already complete.")
        words = f"works at {called(draft, draft.scene, task)}" if task else "makes a test"
        words = f"tries to {self.to}" if self.to else words
        return Aim(words + (f" against {called(draft, draft.scene, foe)}" if foe else ""), 1, defender=foe)

    def succeed(self, draft: Draft, attempt: Attempt) -> None:
        if task := self._task(draft):
            score(draft, attempt, task, attempt.quality)


class CreateTrait(Deed, frozen=True, kw_only=True, tag="create_trait"):
    """Create a trait for the rest of the scene, at Difficulty 2, `on` a character or zone or the whole
    scene."""

    name: Name
    on: Ref | None = None

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        bearer(draft, self.on)
        return Aim(f"tries to create the trait {self.name}")

    def succeed(self, draft: Draft, attempt: Attempt) -> None:
        on = bearer(draft, self.on)
        trait = draft.add(Trait, name=self.name, on=on, temporary=True, hidden=attempt.secret)
        attempt.tell(draft, f"{trait.name} is now a trait.", helps=True)


class CreateAsset(Deed, frozen=True, kw_only=True, tag="create_asset"):
    """Create an asset of Quality 0, at Difficulty 2, for the character or an ally as its `owner`. It is gone
    at the scene's end, unless `keep_asset` keeps it."""

    name: Name
    owner: Ref | None = None
    zone: Ref | None = None
    tangible: bool = False
    defensive: bool = False
    movable: bool = True
    in_hand: bool = False
    military: bool = False

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        if self.owner is not None:
            pick_character(draft, self.owner)
        if self.zone is not None:
            pick_zone(draft, self.zone)
        return Aim(f"tries to create the asset {self.name}")

    def succeed(self, draft: Draft, attempt: Attempt) -> None:
        owner = attempt.who if self.owner is None else pick_character(draft, self.owner)
        name = unused(self.name, (a.name for a in assets(draft, draft.scene) if a.owner == owner.id))
        kind = self.given("tangible", "defensive", "movable", "in_hand", "military")
        made = draft.add(Asset, name=name, owner=owner.id, temporary=True, hidden=attempt.secret, **kind)
        put(draft, made, None if self.zone is None else pick_zone(draft, self.zone))
        words = f"{called(draft, draft.scene, owner)} has {name}, at Quality 0, until the scene ends."
        attempt.tell(draft, words, helps=True)


class Overcome(Deed, frozen=True, kw_only=True, tag="overcome"):
    """Get past an `obstacle`, at its own Difficulty. One that is only named here has Difficulty 1."""

    obstacle: int | Name

    def _obstacle(self, draft: Draft) -> Trait | None:
        ref, traits = self.obstacle, draft.all(Trait, draft.scene)
        known = isinstance(ref, int) or any(same(trait.name, ref) for trait in traits)
        return pick(traits, ref, "obstacle") if known else None

    def _name(self, draft: Draft) -> str:
        obstacle = self._obstacle(draft)
        return called(draft, draft.scene, obstacle) if obstacle else str(self.obstacle)

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        obstacle = self._obstacle(draft)
        words, presumed = (
            f"tries to overcome {self._name(draft)}",
            1 if unseen(draft, draft.scene, obstacle) else None,
        )
        return Aim(words, obstacle.difficulty if obstacle else 1, "move", presumed=presumed)

    def succeed(self, draft: Draft, attempt: Attempt) -> None:
        if obstacle := self._obstacle(draft):
            draft.update(obstacle, passed=tuple(dict.fromkeys((*obstacle.passed, attempt.who.id))))
        words = f"{called(draft, draft.scene, attempt.who)} gets past {self._name(draft)}."
        attempt.tell(draft, words, helps=True)

    def fail(self, draft: Draft, attempt: Attempt) -> None:
        words = f"{called(draft, draft.scene, attempt.who)} is stopped, and must find another way."
        attempt.tell(draft, words, helps=False)


class GainInformation(Deed, frozen=True, kw_only=True, tag="gain_information"):
    """Find out `about` something, at Difficulty 0. Each point of Momentum then buys a question."""

    about: Name | None = None

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        return Aim("seeks information" + (f" about {self.about}" if self.about else ""), 0, "understand")

    def succeed(self, draft: Draft, attempt: Attempt) -> Steps[None]:
        who = attempt.who
        most = min(funds(draft, who.side), MOST_OFFERED)
        options = [(str(n), counted(n, "question")) for n in range(most + 1)]
        question = f"How many questions does {who.name} ask, at 1 {coin(who.side)} each?"
        if asked := int((yield from draft.choose("questions", question, options))):
            paid = spend(draft, who.side, asked, "That")
            attempt.tell(
                draft, f"{called(draft, draft.scene, who)} {paid} to ask {counted(asked, 'question')}."
            )


class RemoveTrait(Deed, frozen=True, kw_only=True, tag="remove_trait"):
    """Get rid of a `trait` or complication, at Difficulty 2. `on` says whose, which a trait on a sheet
    needs."""

    trait: Ref
    on: Ref | None = None

    def _found(self, draft: Draft) -> tuple[Trait | Character, str]:
        on, ref = bearer(draft, self.on), self.trait
        sheet = draft.find(Character, on)
        in_scene = any(t.on == on and same(t.name, str(ref)) for t in draft.all(Trait, draft.scene))
        if sheet and isinstance(ref, str) and not in_scene:
            return sheet, by_name(sheet.traits, ref, f"trait of {sheet.name}", str)
        trait = pick_trait(draft, ref, self.on)
        return trait, trait.name

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        holder, name = self._found(draft)
        return Aim(f"tries to remove {veil(name, 'a trait') if unseen(draft, draft.scene, holder) else name}")

    def succeed(self, draft: Draft, attempt: Attempt) -> None:
        holder, name = self._found(draft)
        draft.tell(f"{name} is gone.", secret=attempt.secret or unseen(draft, draft.scene, holder))
        if isinstance(holder, Trait):
            draft.delete(holder)
        else:
            draft.update(holder, traits=tuple(trait for trait in holder.traits if trait != name))


ACTIONS = (SkillTest, CreateTrait, CreateAsset, Overcome, GainInformation, RemoveTrait)
