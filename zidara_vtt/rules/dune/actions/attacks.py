"""Attacks on characters and assets, and coming back from them."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.dune.actions.deed import Aim, Deed
from zidara_vtt.rules.dune.play.attempt import Attempt
from zidara_vtt.rules.dune.play.defeat import defeat, rejoin, resist, why_not_resist
from zidara_vtt.rules.dune.play.pools import coin, drop_spare, funds, spend
from zidara_vtt.rules.dune.play.removal import set_aside, take_out
from zidara_vtt.rules.dune.play.secrets import called, unseen
from zidara_vtt.rules.dune.play.table import (
    assets,
    characters,
    conflict_of,
    in_play,
    owner_of,
    pick_among,
    pick_asset,
    pick_character,
    set_standing,
    settings_of,
    side_of,
    standing_of,
    zone_of,
)
from zidara_vtt.rules.dune.play.tasks import guarded, requirement_of, score, task_on
from zidara_vtt.rules.dune.play.throwing import LONGEST_NAME
from zidara_vtt.rules.dune.play.turns import begin_turn, end_turn
from zidara_vtt.rules.dune.play.zones import linked
from zidara_vtt.rules.dune.records import Asset, Character, Piece, Score, Task
from zidara_vtt.rules.dune.terms import POINTS, RECOVERY, USUAL_COST, Pay, Skill, other


def _pick_target(draft: Draft, who: Character, ref: Ref, *, people: bool) -> Piece:
    pieces: list[Piece] = [*(characters(draft, draft.scene) if people else ()), *assets(draft, draft.scene)]
    foreign = [piece for piece in pieces if side_of(draft, piece) != who.side]
    return pick_among(draft, pieces, ref, "character or asset" if people else "asset", foreign)


def _check_reach(draft: Draft, who: Character, asset: Asset | None, target: Piece) -> None:
    weapon, reach = asset or who, settings_of(draft).reach
    here, there = zone_of(draft, draft.scene, weapon), zone_of(draft, draft.scene, target)
    if here and there and here != there and reach != "any" and not (asset and asset.ranged):
        near = reach == "linked" and there in linked(draft, draft.scene, here, who.side)
        draft.require(
            near, f"{target.name} is in {there.name}, out of reach of {weapon.name} in {here.name}."
        )
    if isinstance(target, Asset):
        draft.require(in_play(draft, draft.scene, target), f"{target.name} is already out of play.")


def _using(draft: Draft, asset: Asset | None) -> str:
    return f" with {called(draft, draft.scene, asset)}" if asset else ""


def _is_army(draft: Draft, asset: Asset) -> bool:
    return asset.military and conflict_of(draft, draft.scene).kind == "warfare"


class Attack(Deed, frozen=True, kw_only=True, tag="attack"):
    """A contest to defeat a `target`: a character, or a military asset in warfare. A minor character falls at
    once. For any other it is an extended task of the skill that they first defend with, or the
    `requirement_skill`, plus the Quality of their defensive assets. `requirement` sets that number
    outright."""

    target: Ref
    requirement_skill: Skill | None = None
    requirement: Score | None = None

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        target = _pick_target(draft, who, self.target, people=True)
        defender = owner_of(draft, target)
        if isinstance(target, Asset):
            reason = f"Only a military asset in warfare is attacked. Target {target.name} as an asset."
            draft.require(_is_army(draft, target), reason)
            if defender is None and (self.defence is None or self.defence.who is None):
                raise Refusal(f'{target.name} has no owner to defend it. Say "who" does, in "defence".')
        else:
            draft.require(target.present, f"{target.name} is not in play.")
            draft.require(
                not standing_of(draft, draft.scene, target).defeated, f"{target.name} is already defeated."
            )
        _check_reach(draft, who, asset, target)
        return Aim(
            f"attacks {called(draft, draft.scene, target)}{_using(draft, asset)}",
            defender=defender,
            at=target,
        )

    def succeed(self, draft: Draft, attempt: Attempt) -> Steps[None]:
        target, quality = _pick_target(draft, attempt.who, self.target, people=True), attempt.quality
        if isinstance(target, Asset) or not target.minor:
            task, side = self._task(draft, attempt, target), attempt.who.side
            if funds(draft, side) >= USUAL_COST:
                makes, needed = task.progress + POINTS + quality, requirement_of(draft, task)
                tally = f"makes {makes} of {needed}" if makes < needed else "is already enough"
                question = f"That {tally}. Spend {USUAL_COST} {coin(side)} for +1 Quality?"
                if (yield from draft.confirm("quality", question, likely=False)):
                    paid = spend(draft, side, USUAL_COST, "More Quality")
                    attempt.tell(draft, f"{called(draft, draft.scene, attempt.who)} {paid} for +1 Quality.")
                    quality += 1
            if not score(draft, attempt, task, quality):
                return
        if isinstance(target, Asset):
            take_out(draft, target, secret=attempt.secret)
        else:
            yield from defeat(draft, attempt, target, quality)

    def _task(self, draft: Draft, attempt: Attempt, target: Piece) -> Task:
        assert attempt.defender
        skills = (owner_of(draft, target) or attempt.defender.who).skills
        base = getattr(skills, self.requirement_skill or attempt.defender.skill)
        task = task_on(draft, draft.scene, "defeat", target) or draft.add(
            Task, name=f"Defeat {target.name}"[:LONGEST_NAME], kind="defeat", target=target.id, base=base
        )
        task = draft.update(task, guards=tuple(guard.id for guard in attempt.guards))
        if self.requirement is not None:
            return set_requirement(draft, task, self.requirement)
        return draft.update(task, base=base) if self.requirement_skill else task


def set_requirement(draft: Draft, task: Task, requirement: int) -> Task:
    extra = guarded(draft, task)
    if extra > requirement:
        return draft.update(task, base=requirement, guards=())
    return draft.update(task, base=requirement - extra)


class TargetAsset(Deed, frozen=True, kw_only=True, tag="target_asset"):
    """Take the asset `target` out of play: Difficulty 2, or a contest if it is in its owner's hand. An
    intangible asset is destroyed, and a tangible one set aside."""

    target: Ref

    def _target(self, draft: Draft, who: Character) -> Asset:
        return draft.get(Asset, _pick_target(draft, who, self.target, people=False).id)

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        target = self._target(draft, who)
        reason = f"In warfare, defeating {target.name} is an extended task. Attack it."
        draft.require(not _is_army(draft, target), reason)
        _check_reach(draft, who, asset, target)
        owner = owner_of(draft, target) if target.in_hand else None
        holder = owner if owner and not standing_of(draft, draft.scene, owner).defeated else None
        return Aim(
            f"targets {called(draft, draft.scene, target)}{_using(draft, asset)}", defender=holder, at=target
        )

    def succeed(self, draft: Draft, attempt: Attempt) -> None:
        # The players see it go, even if they don't see who did it.
        take_out(draft, self._target(draft, attempt.who), secret=self.secret)


class RecoverAsset(Action, frozen=True, kw_only=True, tag="recover_asset"):
    """Take a turn to recover an asset that was set aside. It needs no test."""

    who: Ref
    asset: Ref
    free: bool = False

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        asset = pick_asset(draft, self.asset, who)
        if asset.id not in conflict_of(draft, draft.scene).aside:
            raise Refusal(f"{asset.name} has not been set aside.")
        turn = begin_turn(draft, who, free=self.free)
        draft.require(side_of(draft, asset) == who.side, f"{asset.name} belongs to the other side.")
        drop_spare(draft)
        set_aside(draft, asset, aside=False)
        secret = unseen(draft, draft.scene, asset)
        draft.tell(f"{called(draft, draft.scene, who)} recovers {asset.name}.", secret=secret)
        end_turn(draft, who, turn)


class ResistDefeat(Action, frozen=True, kw_only=True, tag="resist_defeat"):
    """Resist a defeat that has just been suffered, as the attack itself offers: once a scene, for 1 plus the
    asset's Quality plus what the attacker `adds` by spending, and a complication."""

    who: Ref
    pay: Pay = "momentum"
    adds: Score = 0

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_character(draft, self.who)
        standing = standing_of(draft, draft.scene, who)
        if not standing.defeated:
            raise Refusal(f"{who.name} has no defeat to resist.")
        reason = why_not_resist(draft, draft.scene, who)
        draft.require(not reason, reason)
        if self.adds:
            paid = spend(draft, other(who.side), self.adds, "Making a defeat harder to resist")
            draft.tell(f"The attacker {paid} to make the defeat harder to resist.", secret=who.hidden)
            set_standing(draft, who, raised=standing.raised + self.adds)
        yield from resist(draft, who, self.pay, secret=who.hidden)


class Aid(Deed, frozen=True, kw_only=True, tag="aid"):
    """Aid a defeated `ally`, at Difficulty 2. If the defeat would last, passing prevents that, and they stay
    out of the scene. Otherwise it scores on a task of 4 plus the Quality that defeated them."""

    ally: Ref

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        ally = pick_character(draft, self.ally)
        standing = standing_of(draft, draft.scene, ally)
        if not standing.defeated:
            raise Refusal(f"{ally.name} is not defeated.")
        draft.require(ally.side == who.side, f"{ally.name} is no ally of {who.name}.")
        draft.require(
            not standing.stabilised, f"{ally.name} needs time to recover, and can't rejoin this scene."
        )
        return Aim(f"aids {called(draft, draft.scene, ally)}{_using(draft, asset)}", skill="understand")

    def succeed(self, draft: Draft, attempt: Attempt) -> None:
        ally = pick_character(draft, self.ally)
        standing, name = standing_of(draft, draft.scene, ally), called(draft, draft.scene, ally)
        if standing.lasting:
            set_standing(draft, ally, lasting="", stabilised=True)
            attempt.tell(draft, f"{name} is still defeated, but with no lasting effect.", helps=True)
            return
        title = f"Recover {ally.name}"[:LONGEST_NAME]
        task = task_on(draft, draft.scene, "recover", ally) or draft.add(
            Task, name=title, kind="recover", target=ally.id, base=RECOVERY + standing.quality
        )
        if score(draft, attempt, task, attempt.quality):
            rejoin(draft, ally)
            attempt.tell(draft, f"{name} rejoins the scene.", helps=True)


ACTIONS = (Attack, TargetAsset, RecoverAsset, ResistDefeat, Aid)
