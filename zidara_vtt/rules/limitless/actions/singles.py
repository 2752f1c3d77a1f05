"""One rule at a time, in a round or out of one."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Ref, Text
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.limitless.dice import usage_sides
from zidara_vtt.rules.limitless.play import ammunition, blows, checks, moving
from zidara_vtt.rules.limitless.play.distance import BANDS, band_at, band_between, set_gap, tokens_of
from zidara_vtt.rules.limitless.play.table import (
    pick_character,
    pick_fighter,
    pick_weapon,
    unseen,
    wielded,
)
from zidara_vtt.rules.limitless.records import Character, Entry, Fighter, Paces, Shift
from zidara_vtt.rules.limitless.views import BandName, BodyPart, CheckView


def _roll(draft: Draft, who: Character, check: CheckView) -> Steps[Entry]:
    faces = yield from checks.throw(draft, who, f"{who.name}'s {check.stat} Check", checks.hand(who, check))
    return checks.judge(draft, who, "other", check, faces)


def _two(draft: Draft, who: Ref, target: Ref) -> tuple[Fighter, Fighter]:
    a, b = pick_fighter(draft, who), pick_fighter(draft, target)
    if a.id == b.id:
        raise Refusal(f"That takes two, and {a.name} is named twice.")
    return a, b


class Check(Action, frozen=True, kw_only=True, tag="check"):
    """Roll one Check on its own: two d20. `difficulty` is added to the usual 1 and the Burden. A `combat`
    Check also counts engaged enemies."""

    who: Ref
    stat: Name
    difficulty: Shift = 0
    combat: bool = False

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_character(draft, self.who)
        against = checks.enemies(draft, draft.scene, who) if self.combat else 0
        yield from _roll(
            draft, who, checks.check_of(draft, who, self.stat, against=against, more=self.difficulty)
        )


class Recover(Action, frozen=True, kw_only=True, tag="recover"):
    """Roll a Staggered character's Vigor Check on its own. In a round it is rolled with the other Checks."""

    who: Ref
    difficulty: Shift = 0

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_character(draft, self.who)
        draft.require(who.staggered, f"{who.name} is not Staggered.")
        entry = yield from _roll(draft, who, checks.check_of(draft, who, "Vigor", more=self.difficulty))
        draft.tell(f"{who.name} {checks.recover(draft, who, entry.successes)}.")


class RollUsage(Action, frozen=True, kw_only=True, tag="roll_usage"):
    """Roll the Usage die of a character's or a foe's weapon on its own. A 1 or a 2 steps it down."""

    who: Ref
    weapon: Text = ""

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_fighter(draft, self.who)
        weapon = pick_weapon(who, self.weapon) if self.weapon else wielded(who, "", ranged=True)
        if not usage_sides(weapon.usage):
            raise Refusal(f"{who.name} has no Usage die left to roll for {weapon.name}.")
        yield from ammunition.roll(draft, who, weapon)


class Strike(Action, frozen=True, kw_only=True, tag="strike"):
    """Land a blow with no Check, from anyone on anyone. If it is `defended`, the target's shield or weapon
    counts. Faces go as for `resolve`."""

    who: Ref
    target: Ref
    weapon: Text = ""
    defended: bool = False

    def apply(self, draft: Draft) -> Steps[None]:
        who, target = _two(draft, self.who, self.target)
        weapon = pick_weapon(who, self.weapon) if self.weapon else wielded(who, "", ranged=False)
        harm = yield from blows.strike(
            draft, who, target, weapon, defended=self.defended, melee=not weapon.ranged
        )
        blows.suffer(draft, harm)


class Damage(Action, frozen=True, kw_only=True, tag="damage"):
    """Deal an `amount` of damage that has already got past any Defense, with its Stagger and its Wounds.
    `melee` damage grows by 1 for each engaged enemy after the first."""

    who: Ref
    amount: Count
    part: BodyPart = "body"
    melee: bool = False

    def apply(self, draft: Draft) -> None:
        who = pick_fighter(draft, self.who)
        blows.suffer(draft, blows.harm(draft, who, self.amount, self.part, defense=0, melee=self.melee))


class SetDistance(Action, frozen=True, kw_only=True, tag="set_distance"):
    """Without a map, say how far someone is from each of the `targets`, as a `band` or in `paces`. Those who
    are Close are engaged."""

    who: Ref
    targets: tuple[Ref, ...]
    band: BandName | None = None
    paces: Paces | None = None

    def apply(self, draft: Draft) -> None:
        if (self.band is None) == (self.paces is None) or not self.targets:
            raise Refusal('A distance takes some "targets", and either a "band" or "paces".')
        band = self.band or band_at(draft, self.paces or 0)
        for ref in self.targets:
            who, target = _two(draft, self.who, ref)
            if tokens_of(draft, draft.scene, who, target):
                raise Refusal(f"The map says how far {who.name} is from {target.name}. Move a token instead.")
            set_gap(draft, who, target, band)
            secret = unseen(draft, who) or unseen(draft, target)
            draft.tell(f"{who.name} and {target.name} are {band.title()}.", secret=secret)


class Move(Action, frozen=True, kw_only=True, tag="move"):
    """Move someone into a `band` of the `target`, at its cost in the round. Without a map the move is as long
    as the farther of the two bands. On a map it only comes closer: `walk_token` goes anywhere."""

    who: Ref
    target: Ref
    band: BandName

    def apply(self, draft: Draft) -> None:
        who, target = _two(draft, self.who, self.target)
        now = band_between(draft, draft.scene, who, target)
        if now and tokens_of(draft, draft.scene, who, target) and BANDS.index(self.band) >= BANDS.index(now):
            raise Refusal(f"{target.name} is already {now.title()}. To move away, walk the token.")
        draft.require(
            now != "distant", f"{target.name} is Distant from {who.name}. It takes a Check to catch or find."
        )
        paces = moving.paces_to(draft, who, target, self.band)
        draft.require(paces is not None, f"{who.name} can't get {self.band.title()} in one turn.")
        secret = unseen(draft, who) or unseen(draft, target)
        draft.tell(f"{who.name} moves, and {target.name} is now {self.band.title()}.", secret=secret)
        moving.charge(draft, who, paces or 0)
        moving.go(draft, who, target, self.band)


ACTIONS = (Check, Recover, RollUsage, Strike, Damage, SetDistance, Move)
