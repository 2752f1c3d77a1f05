"""The odds of a blow. Its dice can add more dice without end, and the sums are exact all the same."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from zidara_vtt.model.naming import counted
from zidara_vtt.model.shares import ALWAYS, NEVER
from zidara_vtt.rules.limitless.odds.names import by_name
from zidara_vtt.rules.limitless.views import BodyPart
from zidara_vtt.views.odds import Chance, Odds
from zidara_vtt.views.plots import Ink, Plot, Series

_DAMAGE, _DEFENSE = 10, 6
# Every 30 points, both kinds of dice have come round again: three more d10s, and five more d6s.
_CYCLE = 30
_FADING = Fraction(1, _DAMAGE**3 * _DEFENSE**5)
_MOST_BARS = 4


def _topping(dice: int, sides: int, least: int) -> Fraction:
    """The chance that the best of the dice, with another added for each top face, comes to `least`."""
    if least <= 0 or not dice:
        return ALWAYS if least <= 0 else NEVER
    tops, face = divmod(least - 1, sides)
    if not tops:
        return 1 - Fraction(face, sides) ** dice
    return _topping(dice, sides, sides) * Fraction(sides - face, sides**tops)


@lru_cache(1024)
def _defending(dice: int, total: int) -> Fraction:
    return _topping(dice, _DEFENSE, total) - _topping(dice, _DEFENSE, total + 1)


@lru_cache(4096)
def getting_past(dice: int, defenses: tuple[int, ...], least: int) -> Fraction:
    """The chance that so many damage dice beat the sum of these pools of Defense by `least`."""
    if not defenses:
        return _topping(dice, _DAMAGE, least)
    if least >= 2 * _DAMAGE:
        tens, rest = divmod(least, _DAMAGE)
        return getting_past(dice, defenses, _DAMAGE + rest) / Fraction(_DAMAGE) ** (tens - 1)

    def over(totals: range) -> Fraction:
        shares = ((total, _defending(defenses[0], total)) for total in totals)
        return sum((p * getting_past(dice, defenses[1:], least + total) for total, p in shares if p), NEVER)

    # From here on the terms are a geometric series.
    steady = max(_DEFENSE, _DAMAGE - least)
    return over(range(1, steady)) + over(range(steady, steady + _CYCLE)) / (1 - _FADING)


class Place(Struct, frozen=True):
    """Where a blow may land, on so many `faces` of the d20. There `stopped` is certain, and `defenses` are
    the pools of d6 still to be thrown."""

    part: BodyPart
    faces: int
    stopped: int
    defenses: tuple[int, ...]


class BlowWager(Struct, frozen=True):
    """`rolled` is the damage so far, and `dice` the d10s still to be thrown. `crowd` is added to any damage
    that gets through, and each `rank` of it is a Wound. `known` is the subject as the players have it, if
    they know every number."""

    subject: str
    target: str
    rolled: int
    dice: int
    places: tuple[Place, ...]
    crowd: int
    rank: int
    most_wounds: int
    known: str = ""

    def wounding(self, wounds: int, at: Place | None = None) -> Fraction:
        """The chance of damage that leaves at least so many Wounds. Any damage Staggers."""
        if wounds > self.most_wounds:
            return NEVER
        least, places = max(wounds * self.rank - self.crowd, 1) - self.rolled, [at] if at else self.places
        shares = (
            each.faces * getting_past(self.dice, each.defenses, least + each.stopped) for each in places
        )
        return sum(shares, NEVER) / sum(each.faces for each in places)

    def odds(self, *, public: bool) -> Odds | None:
        if public and not self.known:
            return None
        chances = Chance("Staggers", self.wounding(0)), Chance("Wounds", self.wounding(1))
        if public:
            return Odds(self.known, chances)
        if len({(each.stopped, each.defenses) for each in self.places}) == 1:
            return Odds(self.subject, chances, (self.outcomes(),))
        note = "On a 20, the attacker is taken to pick the least protected part."
        return Odds(self.subject, chances, (self.outcomes(), self._by_part()), (note,))

    def outcomes(self, title: str = "") -> Plot:
        most = min(self.most_wounds, _MOST_BARS)
        reached = [ALWAYS, *map(self.wounding, range(most + 1)), NEVER]
        labels = ["Unhurt", "No Wound", *(counted(count, "Wound") for count in range(1, most + 1))]
        if most < self.most_wounds:
            labels[-1] = f"{most} or more"
        inks: list[Ink] = ["muted", "gold"]
        inks += ["foe"] * most
        series = Series("", tuple(float(a - b) for a, b in pairwise(reached)), inks=tuple(inks))
        title = title or f"What it does to {self.target}"
        return Plot(title, "bars", tuple(labels), (series,), shares=True, axis="Any damage Staggers")

    def _by_part(self) -> Plot:
        labels = tuple(f"{each.part.title()} ({each.faces * 5}%)" for each in self.places)
        looks: tuple[tuple[str, Ink], ...] = (("Staggers", "gold"), ("Wounds", "foe"))
        series = (
            Series(name, tuple(float(self.wounding(wounds, each)) for each in self.places), ink)
            for wounds, (name, ink) in enumerate(looks)
        )
        return Plot("By where it lands", "bars", labels, tuple(series), shares=True)


class RungWager(Struct, frozen=True):
    """The blows of one moment, none of which affects another. `assumed` are the GM's likeliest answers."""

    blows: tuple[BlowWager, ...]
    assumed: tuple[str, ...]

    def odds(self, *, public: bool) -> Odds | None:
        # Every blow of a round has a foe at one end, whose numbers the players learn only from the dice.
        if public or not self.blows:
            return None
        if len(self.blows) == 1 and (odds := self.blows[0].odds(public=False)):
            return Odds(odds.subject, odds.chances, odds.plots, (*self.assumed, *odds.notes))
        spared: dict[str, Fraction] = {}
        for blow in self.blows:
            spared[blow.target] = spared.get(blow.target, ALWAYS) * (1 - blow.wounding(1))
        chances = by_name({target: 1 - share for target, share in spared.items()})
        plots = tuple(blow.outcomes(blow.subject) for blow in self.blows)
        return Odds("The blows of this moment", chances, plots, self.assumed, "Wound")
