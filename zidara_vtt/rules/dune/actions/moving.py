"""The Move action."""

from typing import Literal

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Part
from zidara_vtt.model.scene import Zone
from zidara_vtt.rules.dune.actions.deed import Aim, Deed
from zidara_vtt.rules.dune.play.attempt import Attempt
from zidara_vtt.rules.dune.play.pools import coin, funds, spend
from zidara_vtt.rules.dune.play.secrets import called, unseen
from zidara_vtt.rules.dune.play.table import pick_zone, settings_of, use_asset, zone_of
from zidara_vtt.rules.dune.play.zones import linked, shift_one, step
from zidara_vtt.rules.dune.records import Asset, Character, Piece, Trait
from zidara_vtt.rules.dune.terms import FREE_DICE, USUAL_COST, other


class SecondMove(Part, frozen=True, kw_only=True):
    """Another asset, or without one the character, moved one zone."""

    asset: Ref | None = None
    to: Ref


class Move(Deed, frozen=True, kw_only=True, tag="move"):
    """Move an `asset`, or else the character, `to` a linked zone. A zone two links away (`via` another) or a
    `second` piece costs 2 Momentum. A `subtle` or `bold` move is a Move test at Difficulty 2."""

    to: Ref
    via: Ref | None = None
    second: SecondMove | None = None
    manner: Literal["plain", "subtle", "bold"] = "plain"

    @property
    def tested(self) -> bool:
        return self.manner != "plain"

    @property
    def subtle(self) -> bool:
        return self.manner == "subtle"

    def aim(self, draft: Draft, who: Character, asset: Asset | None) -> Aim:
        if not self.tested and (self.dice != FREE_DICE or self.determination or self.defence):
            raise Refusal("A plain move takes no test. Make it subtle or bold, or leave the dice out.")
        steps = self._steps(draft, who, asset)
        what = f" {called(draft, draft.scene, asset)}" if asset else ""
        words = f"moves{what} {'subtly' if self.subtle else 'boldly'}"
        return Aim(words, skill="move", secret=all(unseen(draft, draft.scene, piece) for piece, _ in steps))

    def _steps(self, draft: Draft, who: Character, asset: Asset | None) -> list[tuple[Piece, Zone]]:
        via = None if self.via is None else pick_zone(draft, self.via)
        steps = _way(draft, who, asset or who, pick_zone(draft, self.to), via)
        if self.second:
            piece = who if self.second.asset is None else use_asset(draft, who, self.second.asset)
            if piece.id == (asset or who).id:
                raise Refusal(f"{piece.name} is already moving. To go further, name the zone beyond.")
            steps += _way(draft, who, piece, pick_zone(draft, self.second.to), None)
        draft.require(len(steps) <= 2, "Momentum buys one more zone or a second asset, and not both.")
        return steps

    def succeed(self, draft: Draft, attempt: Attempt) -> Steps[None]:
        who = attempt.who
        (piece, zone), *more = self._steps(draft, who, attempt.asset)
        step(draft, piece, zone, secret=self.secret)
        for piece, onward in more:
            # The dice may not have brought what was hoped for, and by now they can't be taken back.
            can_add = who.side == "players" and self.pay != "momentum"
            if self.tested and not can_add and not self.overrule and funds(draft, who.side) < USUAL_COST:
                attempt.tell(draft, f"There is too little {coin(who.side)} for more movement.")
                break
            paid = spend(draft, who.side, USUAL_COST, "More movement", self.pay)
            attempt.tell(draft, f"{called(draft, draft.scene, who)} {paid} for more movement.")
            step(draft, piece, draft.fresh(onward), secret=self.secret)
        if self.subtle:
            attempt.tell(draft, "Keeping the Initiative will cost nothing.", helps=True)
        elif self.tested:
            question = f"Which opposing piece does {who.name} provoke into moving?"
            yield from shift_one(draft, "provoke", question, other(who.side), who.side, zone)

    def fail(self, draft: Draft, attempt: Attempt) -> Steps[None]:
        (piece, zone), *_ = self._steps(draft, attempt.who, attempt.asset)
        if settings_of(draft).failed_move_goes:
            step(draft, piece, zone, secret=self.secret)
        words = "The ploy fails: no more movement, no Keeping the Initiative, and an enemy may move an asset."
        attempt.tell(draft, words, helps=False)
        enemy = other(attempt.who.side)
        yield from shift_one(
            draft, "react", "Which piece does the enemy move in response?", enemy, enemy, zone
        )


def _way(draft: Draft, who: Character, piece: Piece, to: Zone, via: Zone | None) -> list[tuple[Piece, Zone]]:
    here = zone_of(draft, draft.scene, piece)
    if here == to:
        raise Refusal(f"{piece.name} is already in {to.name}.")
    draft.require(isinstance(piece, Character) or piece.movable, f"{piece.name} can't be moved.")
    way = [to]
    # A piece that is not yet in any zone comes in anywhere.
    if here:
        near = linked(draft, draft.scene, here, who.side)
        between = [z for z in near if to in linked(draft, draft.scene, z, who.side) and via in (None, z)]
        between.sort(key=lambda zone: (zone.hidden, bool(_obstacles(draft, who, zone))))
        if via or to not in near:
            route = f" by way of {via.name}" if via else ""
            draft.require(
                between, f"{to.name} isn't linked to {here.name}{route}, so {piece.name} can't move there."
            )
            way = [*between[:1], to]
    for zone in way:
        for obstacle in _obstacles(draft, who, zone):
            draft.require(False, f"{who.name} must overcome {obstacle.name} to enter {zone.name}.")
    return [(piece, zone) for zone in way]


def _obstacles(draft: Draft, who: Character, zone: Zone) -> list[Trait]:
    """The GM's own pieces are taken to know the way."""
    return [
        trait
        for trait in draft.all(Trait, draft.scene)
        if trait.kind == "obstacle" and trait.on == zone.id and not trait.hidden
        if who.side == "players" and who.id not in trait.passed
    ]


ACTIONS = (Move,)
