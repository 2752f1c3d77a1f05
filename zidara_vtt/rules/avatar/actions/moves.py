"""The basic moves and the balance moves."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import PutInBox, pick_box
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.odds import Modifier
from zidara_vtt.rules.avatar.play import balance, rolling
from zidara_vtt.rules.avatar.play.facts import helpless
from zidara_vtt.rules.avatar.play.moves import MOVES, Made
from zidara_vtt.rules.avatar.play.table import called, current, leave_to_gm, pick_actor, pick_character, say
from zidara_vtt.rules.avatar.records import Actor, Character, Npc, Score
from zidara_vtt.rules.avatar.terms import MoveName, band_of


class Rolling(Action, frozen=True, kw_only=True):
    who: Ref
    principle: Name | None = None
    modifier: Score = 0
    leave_out: tuple[Name, ...] = ()
    helpers: tuple[Ref, ...] = ()

    def helping(self, draft: Draft, who: Character) -> list[Character]:
        helpers = [pick_character(draft, ref) for ref in self.helpers]
        rolling.check_help(draft, who, helpers)
        return helpers

    def extras(self, draft: Draft, who: Character, against: list[int]) -> list[Modifier]:
        own = [("the GM's modifier", self.modifier)] if self.modifier else []
        return rolling.take_bonuses(draft, who, against, self.leave_out) + own


class Move(Rolling, frozen=True, kw_only=True, tag="move"):
    """Roll a move, at a `target` if it has one. On a basic move, `principle` lives up to that principle in
    place of the stat. On `call_out` it is the target's, on `deny` the one called on, and on `resist` the one
    pushed toward. `helpers` each mark 1 fatigue for +1. `leave_out` names forward or ongoing bonuses that
    don't fit, and `modifier` is the GM's own. The faces are the two dice."""

    move: MoveName
    target: Ref | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        who, move = pick_character(draft, self.who), MOVES[self.move]
        other = None if self.target is None else pick_actor(draft, self.target)
        if other and other.id == who.id:
            raise Refusal(f"{who.name} can't be the target of their own move.")
        if move.other == "npc":
            draft.require(not isinstance(other, Character), f"To {move.title}, pick a non-player character.")
        # Those who can't lift a finger can still answer back.
        why = helpless(draft, current(draft), who)
        draft.require(not why or (self.move in ("deny", "resist") and "yes" not in (who.out, who.lost)), why)
        helpers = self.helping(draft, who)
        way: balance.Way = 1
        modifiers: list[Modifier] = []
        if move.stat:
            modifiers.append((yield from rolling.basis(draft, who, move.stat, self.principle)))
            modifiers += yield from rolling.impairment(draft, who, move.physical)
        elif self.move == "call_out":
            modifiers.append((yield from self._call_on(draft, who, other)))
        else:
            way = yield from self._way(draft, who)
            modifiers += [(balance.principle_at(who, way), who.balance * way)] if self.move == "deny" else []
        modifiers += rolling.penalties(draft, draft.fresh(who), self.move)
        against = [other.id] if other else []
        unseen: int | None = rolling.against_unseen(draft, who, against, self.leave_out)
        if self.move == "call_out" and isinstance(other, Npc) and (other.hidden or not other.known):
            unseen = None
        modifiers += self.extras(draft, who, against)
        title = move.title + (f" ({called(other)})" if other else "")
        band = band_of((yield from rolling.roll(draft, who, title, modifiers, helpers, unseen)))
        if band == "miss" and move.stat:
            leave_to_gm(draft, "Say what the miss brings.")
        else:
            yield from move.follow(Made(draft, draft.fresh(who), other and draft.fresh(other), band, way))

    def _way(self, draft: Draft, who: Character) -> Steps[balance.Way]:
        if self.principle is not None:
            return balance.way_to(who, self.principle)
        names = who.principles[::-1] if who.balance < who.center else who.principles
        question = f"Which of {who.name}'s principles is at stake?"
        return balance.way_to(who, (yield from draft.choose("principle", question, [(n, n) for n in names])))

    def _call_on(self, draft: Draft, who: Character, other: Actor | None) -> Steps[Modifier]:
        if other is None:
            raise Refusal('To call someone out, name them as the "target".')
        if isinstance(other, Npc):
            draft.require(other.principle, agreed(other, f"{other.name} has no principle to be called on."))
            name = other.principle or "their principle"
            modifier = (
                name if other.known and not other.hidden else veil(name, "their principle"),
                other.balance,
            )
        else:
            way = yield from self._way(draft, other)
            modifier = balance.principle_at(other, way), other.balance * way
        yield from balance.shift_away(draft, who)
        return modifier


class ShiftBalance(Action, frozen=True, kw_only=True, tag="shift_balance"):
    """Shift someone's balance a step `toward` a principle, or `away` from or `back` to center. Past the end
    of the track, they lose their balance."""

    who: Ref
    toward: Name = "away"

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_actor(draft, self.who)
        if self.toward == "away":
            yield from balance.shift_away(draft, who)
        elif self.toward == "back":
            center = who.center if isinstance(who, Character) else 0
            if who.balance == center:
                raise Refusal(agreed(who, f"{who.name} is at their center already."))
            yield from balance.shift(draft, who, 1 if who.balance < center else -1)
        elif isinstance(who, Character):
            yield from balance.shift(draft, who, balance.way_to(who, self.toward))
        else:
            raise Refusal('A non-player character shifts "away" or "back".')


class LoseBalance(Action, frozen=True, kw_only=True, tag="lose_balance"):
    """Have someone lose their balance now, wherever it stands. A shift past the end of the track does this
    by itself."""

    who: Ref

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_actor(draft, self.who)
        if who.lost != "no":
            raise Refusal(agreed(who, f"{who.name} has already lost their balance."))
        way: balance.Way = -1 if who.balance < 0 else 1
        if isinstance(who, Character) and not who.balance:
            way = yield from balance.choose_way(draft, who, f"To which principle is {who.name} lost?")
        yield from balance.topple(draft, who, way)


class Recover(Action, frozen=True, kw_only=True, tag="recover"):
    """Bring back someone who was taken out or lost their balance. After a lost balance, the center moves a
    step toward that principle, balance returns to it, and all fatigue and conditions clear."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who = pick_actor(draft, self.who)
        if (who.out, who.lost) == ("no", "no"):
            raise Refusal(agreed(who, f"{who.name} has neither lost their balance nor been taken out."))
        draft.require(current(draft).step == "none", "Recovering takes time, which an exchange doesn't give.")
        if who.lost != "no":
            balance.recenter(draft, who)
        if who.out != "no":
            draft.update(who, out="no")
            say(draft, who, "is back on their feet.", "good")


class Travel(Action, frozen=True, kw_only=True, tag="travel"):
    """Take the characters in `who` `to` a place, which appears on the shared screen."""

    who: tuple[Ref, ...]
    to: Ref

    def apply(self, draft: Draft) -> None:
        box = draft.update(pick_box(draft, self.to), hidden=False)
        for ref in self.who:
            PutInBox(who=pick_character(draft, ref).id, box=box.id).apply(draft)
        draft.tell(f"The story moves to {box.name}.", "turn")


ACTIONS = (Move, ShiftBalance, LoseBalance, Recover, Travel)
