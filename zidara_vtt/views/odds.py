"""The odds of a roll, as either screen shows them."""

from fractions import Fraction
from typing import Protocol

from msgspec import Struct

from zidara_vtt.views.plots import Plot

PLAYERS_SEE_ODDS = "players_see_odds"


def percent(share: Fraction | float) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{int(share * 100 + Fraction(1, 2))}%"


class Chance(Struct, frozen=True):
    label: str
    share: Fraction

    def __str__(self) -> str:
        return f"{percent(self.share)} {self.label}"


class Odds(Struct, frozen=True):
    """`chances` are the few that fit in the tray. The plots and the notes are a click away."""

    subject: str
    chances: tuple[Chance, ...]
    plots: tuple[Plot, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        return " · ".join(map(str, self.chances))

    def __str__(self) -> str:
        return f"{self.subject}: {self.headline}"


class Wager(Protocol):
    """What rides on a roll, as a frozen value. Its odds are worked out only if someone looks."""

    def odds(self, *, public: bool) -> Odds | None:
        """The public odds depend on no secret, and neither does whether there are any."""
