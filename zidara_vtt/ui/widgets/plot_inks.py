"""How a plot's series are told apart: by colour, and by dashes or hatching for those who can't use it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPen

from zidara_vtt.render import theme
from zidara_vtt.views.odds import percent
from zidara_vtt.views.plots import Ink, Plot

_INKS: dict[Ink, str] = {
    "crew": theme.CREW,
    "gold": theme.GOLD,
    "good": theme.GOOD,
    "foe": theme.FOE,
    "mind": theme.MIND,
    "muted": theme.MUTED,
}
_DASHES = ((), (4.0, 2.0), (1.0, 1.5), (5.0, 1.5, 1.0, 1.5), (8.0, 3.0))
_FORMER = (3.0, 3.0)
_FILLS = (Qt.BrushStyle.SolidPattern, Qt.BrushStyle.Dense4Pattern, Qt.BrushStyle.BDiagPattern)
_TOLD = 40


def colour(plot: Plot, place: int, index: int | None = None) -> QColor:
    series = plot.series[place]
    ink = series.inks[index] if series.inks and index is not None else series.ink
    return QColor(_INKS[ink or list(_INKS)[place % len(_INKS)]])


def line_place(plot: Plot, place: int) -> int:
    """Its place among the lines, which a former one shares with the line before it."""
    return max(sum(not series.former for series in plot.series[: place + 1]) - 1, 0)


def line_pen(plot: Plot, place: int) -> QPen:
    former = plot.series[place].former
    pen = QPen(colour(plot, place), 1 if former else 2)
    pen.setCosmetic(True)
    if dashes := _FORMER if former else _DASHES[line_place(plot, place) % len(_DASHES)]:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(dashes)
    return pen


def bar_look(plot: Plot, place: int, index: int | None = None) -> tuple[QPen, QBrush]:
    ink = colour(plot, place, index)
    pen = QPen(ink, 1)
    pen.setCosmetic(True)
    if index is not None and not plot.series[place].values[index]:
        # Its outline alone would pass for a small chance.
        pen.setStyle(Qt.PenStyle.NoPen)
    if plot.series[place].former:
        return pen, QBrush()
    filled = sum(not series.former for series in plot.series[:place])
    return pen, QBrush(ink, _FILLS[filled % len(_FILLS)])


def figure(plot: Plot, value: float) -> str:
    return percent(value) if plot.shares else f"{round(value, 2):g}"


def told(plot: Plot) -> str:
    """The plot in words, for a screen reader."""
    return ". ".join(
        f"{series.name or plot.title}: "
        + ", ".join(
            f"{name} {figure(plot, value)}"
            for name, value in zip(plot.labels[-_TOLD:], series.values[-_TOLD:], strict=True)
            if value is not None
        )
        for series in plot.series
    )
