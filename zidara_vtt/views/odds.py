"""The odds of a roll, as either screen shows them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Protocol

from msgspec import Struct

from zidara_vtt.views.plots import Ink, Plot, Series

PLAYERS_SEE_ODDS = "players_see_odds"


def percent(share: Fraction | float) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{int(share * 100 + Fraction(1, 2))}%"


class Chance(Struct, frozen=True):
    """`short` stands for the label where room is short."""

    label: str
    share: Fraction
    short: str = ""

    def __str__(self) -> str:
        return f"{percent(self.share)} {self.label}"


class Odds(Struct, frozen=True):
    """`chances` are the few that fit in the tray, after a `caption` if they need one to be read. The
    plots and the notes are a click away."""

    subject: str
    chances: tuple[Chance, ...]
    plots: tuple[Plot, ...] = ()
    notes: tuple[str, ...] = ()
    caption: str = ""

    @property
    def parts(self) -> list[str]:
        """The headline, in the pieces that a line may break between."""
        parts = [str(chance) for chance in self.chances]
        return [f"{self.caption}: {parts[0]}", *parts[1:]] if self.caption and parts else parts

    @property
    def headline(self) -> str:
        return " · ".join(self.parts)

    def __str__(self) -> str:
        return f"{self.subject}{'.' if self.caption else ':'} {self.headline}"


def spread_plot(title: str, shares: Mapping[int, Fraction], needs: int, axis: str = "") -> Plot:
    """A bar for each outcome, green from the one that it `needs`."""
    outcomes = range(min(shares), max(shares) + 1)
    inks: tuple[Ink, ...] = tuple("good" if each >= needs else "foe" for each in outcomes)
    series = Series("", tuple(float(shares.get(each, 0)) for each in outcomes), inks=inks)
    labels = tuple(str(each).replace("-", "−") for each in outcomes)
    return Plot(title, "bars", labels, (series,), shares=True, axis=axis)


class Wager(Protocol):
    """What rides on a roll, as a frozen value. Its odds are worked out only if someone looks."""

    def odds(self, *, public: bool) -> Odds | None:
        """The public odds depend on no secret, and neither does whether there are any."""
