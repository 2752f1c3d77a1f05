"""What all the actions that take a test have in common."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.boxes import zones_in
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.naming import same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Named
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.dune.play.attempt import Attempt, Shift
from zidara_vtt.rules.dune.play.guards import guards_of
from zidara_vtt.rules.dune.play.hands import Defence, Determined, DiceCount, Helper, TargetNumber, take_up
from zidara_vtt.rules.dune.play.pools import drop_spare
from zidara_vtt.rules.dune.play.secrets import called
from zidara_vtt.rules.dune.play.table import (
    assets,
    characters,
    conflict_of,
    full_name,
    in_play,
    pick_asset,
    pick_character,
    standing_of,
    use_asset,
)
from zidara_vtt.rules.dune.play.testing import resolve
from zidara_vtt.rules.dune.play.turns import Turn, begin_turn, end_turn
from zidara_vtt.rules.dune.records import Asset, Character, Piece, Score, Trait
from zidara_vtt.rules.dune.terms import FREE_DICE, USUAL_DIFFICULTY, Drive, Kind, Pay, Skill, complicating

USUAL_SKILL: dict[Kind, Skill] = {
    "duel": "battle",
    "skirmish": "battle",
    "warfare": "battle",
    "espionage": "understand",
    "intrigue": "communicate",
}


@dataclass(frozen=True)
class Aim:
    """What an action is after. `words` follow the actor's name. With a `defender` it is a contest, in which
    the defensive assets in the zone of `at` count. `secret` says that the players mustn't hear of it,
    and `presumed` is the Difficulty that they would expect, where the true one is hidden."""

    words: str
    difficulty: int = USUAL_DIFFICULTY
    skill: Skill | None = None
    defender: Character | None = None
    at: Piece | None = None
    secret: bool = False
    presumed: int | None = None


class Deed(Action, frozen=True, kw_only=True):
    who: Ref
    skill: Skill | None = None
    drive: Drive | None = None
    focus: Name | bool = False
    target_number: TargetNumber | None = None
    dice: DiceCount = FREE_DICE
    pay: Pay = "momentum"
    determination: Determined = ()
    helpers: tuple[Helper | Ref, ...] = ()
    asset: Ref | None = None
    difficulty: Score | None = None
    easier: tuple[Ref, ...] = ()
    harder: tuple[Ref, ...] = ()
    modifier: Annotated[int, Meta(ge=-20, le=20)] = 0
    complication_range: Annotated[int, Meta(ge=1, le=20)] = 1
    defence: Defence | None = None
    ignore: tuple[Ref, ...] = ()
    free: bool = False
    secret: bool = False

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        """Check what can be checked before anything is paid or rolled."""
        raise NotImplementedError

    def succeed(self, draft: Draft, attempt: Attempt) -> Steps[None] | None:
        return None

    def fail(self, draft: Draft, attempt: Attempt) -> Steps[None] | None:
        return None

    @property
    def tested(self) -> bool:
        return True

    @property
    def subtle(self) -> bool:
        return False

    def apply(self, draft: Draft) -> Steps[None]:
        attempt, turn = self.prepare(draft)
        passed = (yield from resolve(draft, attempt)) if self.tested else True
        yield from (self.succeed if passed else self.fail)(draft, attempt) or ()
        end_turn(draft, attempt.who, turn, failed=not passed, subtle=passed and self.subtle)

    def prepare(self, draft: Draft) -> tuple[Attempt, Turn]:
        """All that comes before the dice."""
        who = pick_character(draft, self.who)
        turn = begin_turn(draft, who, free=self.free)
        drop_spare(draft)
        asset = None if self.asset is None else use_asset(draft, who, self.asset)
        aim, defence = self.aim(draft, who, asset), self.defence or Defence()
        foe = aim.defender if defence.who is None else pick_character(draft, defence.who)
        if self.defence and not foe:
            raise Refusal('Say "who" defends.')
        if foe and foe.id == who.id:
            raise Refusal(f"{who.name} can't be on both sides of a contest.")
        if foe and self.difficulty is not None:
            raise Refusal('In a contest the defender\'s roll sets the Difficulty. Change it with "modifier".')
        secret = self.secret or aim.secret or (who.hidden and (foe is None or foe.hidden))
        title = f"{called(draft, draft.scene, who)} {aim.words}"
        if self.tested:
            draft.tell(f"{title}.", secret=secret)
            if self.complication_range > 1:
                draft.tell(f"Complications are on {complicating(self.complication_range)}.", secret=secret)
        usual = aim.skill or USUAL_SKILL[conflict_of(draft, draft.scene).kind]
        hand = take_up(draft, who, self, usual, secret=secret)
        base = aim.difficulty if self.difficulty is None else self.difficulty
        attempt = Attempt(title, hand, 0 if foe else base, self.complication_range, secret, asset, at=aim.at)
        attempt.presumed = aim.presumed if self.difficulty is None and not foe else None
        spent = [asset] if foe and asset else []
        if foe:
            down = standing_of(draft, draft.scene, foe).defeated and aim.at in (None, foe)
            draft.require(not down, f"{foe.name} is already defeated.")
            attempt.defender = take_up(draft, foe, defence, hand.skill, secret=secret)
            spent += [] if defence.asset is None else [use_asset(draft, foe, defence.asset)]
            left_out = {a.id for a in (*spent, *(pick_asset(draft, ref, foe) for ref in self.ignore))}
            guards = guards_of(draft, aim.at or foe, asset or who)
            attempt.guards = [guard for guard in guards if guard.id not in left_out]
        attempt.shifts = self._shifts(draft, attempt, spent)
        attempt.shifts += [("acting again", 1)] * (turn == "again")
        return attempt, turn

    def _shifts(self, draft: Draft, attempt: Attempt, spent: list[Asset]) -> list[Shift]:
        shifts: list[Shift] = []
        foe = attempt.defender.who if attempt.defender else None
        for refs, by, holder in ((self.easier, -1, attempt.who), (self.harder, 1, foe)):
            for ref in dict.fromkeys(refs):
                thing, name = _trait(draft, ref, holder)
                if isinstance(thing, Asset):
                    twice = (
                        f"{thing.name} makes the contest possible, so it can't also adjust the Difficulty."
                    )
                    draft.require(thing not in spent, twice)
                    draft.require(thing not in attempt.guards, f"{thing.name} already counts, as a defence.")
                    draft.require(in_play(draft, draft.scene, thing), f"{thing.name} is out of play.")
                shifts.append((name, by))
        return shifts + [("the circumstances", self.modifier)] * bool(self.modifier)


def _trait(draft: Draft, ref: Ref, holder: Character | None) -> tuple[Named | None, str]:
    """A trait of the scene, of a sheet or of a zone, or an asset; and what the log calls it."""
    scene = draft.scene
    things: list[Asset | Trait] = [*draft.all(Trait, scene), *assets(draft, scene)]
    things.sort(
        key=lambda t: (not holder or holder.id != (t.on if isinstance(t, Trait) else t.owner), t.hidden)
    )
    for thing in things:
        names = (thing.name, full_name(draft, thing)) if isinstance(thing, Asset) else (thing.name,)
        if ref == thing.id or any(same(name, str(ref)) for name in names):
            return thing, called(draft, scene, thing)
    if isinstance(ref, int):
        raise Refusal("That trait is no longer there.")
    written = [(name, who.hidden) for who in characters(draft, scene) for name in (*who.traits, *who.talents)]
    written += [(tag.name, tag.hidden or zone.hidden) for zone in zones_in(draft, scene) for tag in zone.tags]
    found = sorted((hidden, name) for name, hidden in written if same(name, ref))
    if not found and not (ref.strip() and ref.isprintable()):
        raise Refusal("A trait needs a name.")
    draft.require(found, f'There is no trait or asset called "{ref}".')
    hidden, name = found[0] if found else (False, ref)
    return None, veil(name, "something unseen") if hidden else name
