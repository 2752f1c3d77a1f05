"""What rides on each throw of an attempt, for the GM and as the players know it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.veil import for_gm, for_players
from zidara_vtt.rules.dune.odds.pool import Pool, Test
from zidara_vtt.rules.dune.odds.wager import Known, TestWager
from zidara_vtt.rules.dune.play.attempt import Attempt
from zidara_vtt.rules.dune.play.hands import Hand, why_no_determination
from zidara_vtt.rules.dune.play.pools import coin
from zidara_vtt.rules.dune.play.secrets import unseen
from zidara_vtt.rules.dune.play.table import settings_of
from zidara_vtt.rules.dune.records import Die
from zidara_vtt.views.odds import percent


def _open(hand: Hand) -> bool:
    """Whether the players can read the sheet that it is rolled from."""
    return hand.who.role != "npc" and not hand.who.hidden


def _pool(hand: Hand, spread: int, *, public: bool = False, defending: bool = False) -> Pool:
    helpers = tuple((each.target, each.critical) for each in hand.helpers if _open(each) or not public)
    rerolls = defending and hand.offers_reroll
    pool = Pool((hand.target, hand.critical), hand.dice, helpers, spread, rerolls_misses=rerolls)
    return pool.with_one_set() if hand.set else pool


def _named(hand: Hand) -> str:
    strangers = any(not _open(each) and not each.who.hidden for each in hand.helpers)
    return hand.who.name + ", before any help from the GM's characters" * strangers


@dataclass(frozen=True)
class Stakes:
    """`difficulty` is None until it is announced, which in a contest is after the defender's dice."""

    draft: Draft
    attempt: Attempt
    difficulty: int | None = None

    @property
    def _defender(self) -> Hand | None:
        return self.attempt.defender if self.difficulty is None else None

    @property
    def _can_reroll(self) -> bool:
        hand = self.attempt.hand
        return hand.dice > hand.set and not why_no_determination(self.draft.fresh(hand.who), hand.drive)

    def wager(self) -> TestWager:
        """On the whole attempt, from here."""
        attempt, hand = self.attempt, self.attempt.hand
        hidden = [guard.name for guard in attempt.guards if unseen(self.draft, self.draft.scene, guard)]
        asks = hidden and not attempt.secret
        note = f"This counts what is hidden, and defends only if you reveal it: {listing(hidden)}."
        return TestWager(
            for_gm(attempt.title),
            self._test(public=False),
            self._known(),
            hand.who.name,
            coin(hand.who.side),
            "win" if attempt.defender else "pass",
            can_reroll=self._can_reroll,
            dice=hand.dice,
            notes=(note,) if asks else (),
        )

    def on_throw(self) -> TestWager:
        """Players who defend get the chances of their own dice alone."""
        wager, defender = self.wager(), self._defender
        if defender is None:
            return wager
        wager = replace(wager, defending=True)
        if self.attempt.secret or not _open(defender):
            return replace(wager, known=None)
        return replace(wager, known=Known(_named(defender), _pool(defender, 1, public=True)))

    def on_reroll(self, own: Sequence[Die], helps: Sequence[Die], places: Sequence[int]) -> TestWager:
        """On throwing the dice at these places again. The players have seen the sum and the others."""
        wager, defender = self.on_throw(), self._defender
        kept = [die for place, die in enumerate(own) if place not in places]
        hand = defender or self.attempt.hand
        pool = Pool(
            (hand.target, hand.critical),
            len(places),
            spread=1 if defender else self.attempt.spread,
            scored=sum(die.successes for die in kept),
            helped=sum(die.successes for die in helps),
            complicated=any(die.complication for die in (*kept, *helps)),
        )
        if defender:
            known = Known(defender.who.name, pool) if _open(defender) and not self.attempt.secret else None
            return replace(wager, test=replace(wager.test, defender=pool), known=known)
        test = replace(wager.test, pool=pool)
        known = wager.known and Known(hand.who.name, pool, test)
        return replace(wager, test=test, known=known, can_reroll=False, dice=0)

    def of_reroll(self, own: Sequence[Die], helps: Sequence[Die], places: Sequence[int]) -> str:
        """What it is worth to whoever decides, in a few words."""
        wager = self.on_reroll(own, helps, places)
        passing = wager.test.passing
        share, aim = (1 - passing, "hold") if self._defender else (passing, wager.verb)
        # Letting it stand comes first, and says what the figures are.
        return percent(share) if places else f"{percent(share)} to {aim}"

    def _test(self, *, public: bool) -> Test:
        attempt, defender = self.attempt, self._defender
        over = attempt.defender is not None and not settings_of(self.draft).meeting_wins
        return Test(
            _pool(attempt.hand, attempt.spread, public=public),
            self._expected(public=public) if self.difficulty is None else self.difficulty,
            _pool(defender, 1, public=public, defending=True) if defender else None,
            int(over),
        )

    def _expected(self, *, public: bool) -> int:
        attempt, draft = self.attempt, self.draft
        guards = [guard for guard in attempt.guards if not (public and unseen(draft, draft.scene, guard))]
        shifts = [by for why, by in attempt.shifts if not public or for_players(why) == for_gm(why)]
        base = attempt.presumed if public and attempt.presumed is not None else attempt.base
        return base + len(guards) + sum(shifts)

    def _known(self) -> Known | None:
        attempt, hand, defender = self.attempt, self.attempt.hand, self._defender
        hidden = partial(unseen, self.draft, self.draft.scene)
        if attempt.secret or not _open(hand) or (self.difficulty is None and hidden(attempt.at)):
            return None
        test = self._test(public=True)
        seen = [defender, *(each for each in defender.helpers if not each.who.hidden)] if defender else []
        # What parries a weapon depends on where the weapon is.
        if seen and (hidden(attempt.asset) or not all(map(_open, seen))):
            return Known(_named(hand), test.pool)
        return Known(_named(hand), test.pool, test, self._can_reroll)
