"""The exact odds of 2d6 and a modifier."""

from fractions import Fraction

from msgspec import Struct

from zidara_vtt.errors import Refusal
from zidara_vtt.model.naming import listing
from zidara_vtt.model.shares import NEVER, gathered, of_die, summed
from zidara_vtt.model.terms import Terms
from zidara_vtt.rules.avatar.records import HouseRules
from zidara_vtt.rules.avatar.terms import BANDS, Band, band_of, signed
from zidara_vtt.views.odds import Chance, Odds, percent
from zidara_vtt.views.plots import Ink, Plot, Series

Modifier = tuple[str, int]
IMPAIRED: Modifier = ("Impaired", -2)
_TWO_DICE = summed([of_die(6)] * 2)
_INKS: dict[Band, Ink] = {"miss": "foe", "weak": "gold", "strong": "good"}
_FARTHEST = 20


def bands(modifier: int) -> dict[str, Fraction]:
    shares = gathered((band_of(total + modifier), share) for total, share in _TWO_DICE.items())
    return {band: shares.get(band, NEVER) for band in BANDS}


def reckon(terms: Terms) -> dict[str, Fraction]:
    """For the command line. The modifier is held to a new campaign's limits, unless others are given."""
    modifier, usual = terms.number("modifier", -_FARTHEST, _FARTHEST), HouseRules(id=0)
    least = terms.number("least", -_FARTHEST, _FARTHEST, usual.least_modifier)
    most = terms.number("most", -_FARTHEST, _FARTHEST, usual.most_modifier)
    if least > most:
        raise Refusal(f"least ({least}) is more than most ({most}).")
    return bands(max(least, min(modifier, most)))


class MoveWager(Struct, frozen=True):
    """`known` is the subject and the sum as the players have them, if they do. `aids` could each add 1 after
    the dice."""

    subject: str
    modifiers: tuple[Modifier, ...]
    least: int
    most: int
    known: tuple[str, int] | None
    aids: int = 0

    @property
    def sum(self) -> int:
        return sum(amount for _, amount in self.modifiers)

    def held(self, modifier: int) -> int:
        return max(self.least, min(modifier, self.most))

    def odds(self, *, public: bool) -> Odds | None:
        if public:
            return Odds(self.known[0], self._chances(self.known[1])) if self.known else None
        return Odds(self.subject, self._chances(self.sum), (self._totals(), self._ladder()), self._notes())

    def _chances(self, modifier: int) -> tuple[Chance, ...]:
        return tuple(Chance(band, share) for band, share in reversed(bands(self.held(modifier)).items()))

    def _totals(self) -> Plot:
        modifier = self.held(self.sum)
        totals = [total + modifier for total in _TWO_DICE]
        inks = tuple(_INKS[band_of(total)] for total in totals)
        shares = Series("", tuple(map(float, _TWO_DICE.values())), inks=inks)
        labels = tuple(str(total).replace("-", "−") for total in totals)
        axis = "6 or less misses, 7–9 is weak, 10 or more is strong"
        return Plot(f"The total of 2d6 {signed(modifier)}", "bars", labels, (shares,), shares=True, axis=axis)

    def _ladder(self) -> Plot:
        now = self.held(self.sum)
        steps = sorted({self.held(now + more) for more in range(-1, 3)})
        series = (
            Series(words, tuple(float(bands(step)[band]) for step in steps), _INKS[band])
            for band, words in BANDS.items()
        )
        labels = tuple(signed(step) + " (now)" * (step == now) for step in steps)
        return Plot("What another modifier does", "bars", labels, tuple(series), shares=True)

    def _notes(self) -> tuple[str, ...]:
        def hit(more: int) -> str:
            shares = bands(self.held(self.sum + more))
            return f"{percent(1 - shares['miss'])} to hit, and {percent(shares['strong'])} strongly"

        named = listing([f"{name} {signed(amount)}" for name, amount in self.modifiers]) or "No modifier"
        held = f", held to {signed(self.held(self.sum))}" * (self.held(self.sum) != self.sum)
        notes = [f"{named}{held}: {hit(0)}."]
        if IMPAIRED in self.modifiers:
            notes.append(f"Marking 1 fatigue in place of Impaired's penalty: {hit(-IMPAIRED[1])}.")
        if self.aids:
            notes.append(
                f"With all the help that can come after the dice ({signed(self.aids)}): {hit(self.aids)}."
            )
        return tuple(notes)
