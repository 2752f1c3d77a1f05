"""What a plot shows."""

from typing import Literal

from msgspec import Struct

Ink = Literal["crew", "foe", "good", "gold", "mind", "muted"]


class Series(Struct, frozen=True):
    """A value for each of the plot's labels. None leaves a gap.

    `inks` gives each bar its own colour. A `former` series is drawn hollow, to stand beside the new one.
    """

    name: str
    values: tuple[float | None, ...]
    ink: Ink | None = None
    inks: tuple[Ink, ...] = ()
    former: bool = False


class Plot(Struct, frozen=True):
    """`bars` stand on their labels, `rows` lie beside them, and `lines` join them.

    `shares` are values from 0 to 1, shown as percentages. `marker` is a place among the labels.
    """

    title: str
    kind: Literal["bars", "rows", "lines"]
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    shares: bool = False
    axis: str = ""
    marker: float | None = None
