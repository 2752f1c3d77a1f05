"""Parts that look the same on both screens."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from zidara_vtt.render import theme
from zidara_vtt.render.dice import paint_die
from zidara_vtt.rules.dune.views import PoolsView, SharedDie, SharedResult, Track
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Inks, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Text
from zidara_vtt.ui.widgets.cards.tracks import Make, captioned, pips

COLOURS = {"players": theme.CREW, "opposition": theme.FOE}
_MOST_DETERMINATION = 3
# A longer track is only a number.
_LONGEST_TRACK = 24


@dataclass(frozen=True)
class Thrown(Die):
    face: int = 1

    def words(self) -> str:
        return str(self.face)

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        paint_die(painter, box, self.sides, self.colour, face=self.face)


def momentum(pools: PoolsView, make: Make = None, size: float = 18) -> Part:
    spare = Text(f"+{pools.spare}", theme.GOLD, 14, bold=True, tip="Spend it now, or it is lost")
    marks = pips("Momentum", pools.momentum, pools.most, theme.GOLD, make, size=size)
    return Row([marks, spare if pools.spare else None], gap=2)


def determination(points: int, make: Make = None) -> Part:
    return pips("Determination", points, _MOST_DETERMINATION, theme.GOOD, make, shape="diamond", size=15)


def track_boxes(track: Track, make: Make = None) -> Part | None:
    if track.requirement > _LONGEST_TRACK:
        return None
    colour = theme.GOOD if track.done else theme.GOLD
    return pips("Progress", track.progress, track.requirement, colour, make, shape="box", size=19)


def tally(track: Track) -> str:
    return f"{track.progress} of {track.requirement}" + ", complete" * track.done


def asset_chip(name: str, quality: int, side: str, remarks: tuple[str, ...], *, aside: bool) -> Chip:
    icon = "shield" if "defensive" in remarks else "sparkles" if "intangible" in remarks else ""
    return Chip(
        name + f" Q{quality}" * bool(quality) + " · set aside" * aside,
        theme.MUTED if aside else theme.TEXT,
        struck=aside,
        edge=theme.FAINT if aside else COLOURS[side],
        square=True,
        icon=icon,
        padding=5,
        tip=", ".join((f"Quality {quality}", *remarks)),
    )


def trait_chip(name: str, kind: str = "trait", difficulty: int | None = None) -> Chip:
    edge, icon = {"complication": (theme.FOE, "zap"), "obstacle": (theme.GOLD, "triangle-alert")}.get(
        kind, (theme.FAINT, "")
    )
    words = name if difficulty is None else f"{name} · Difficulty {difficulty}"
    return Chip(words, edge=edge, washed=bool(icon), icon=icon, tip=kind.title())


def _dice(dice: Sequence[SharedDie], colour: str) -> list[Part]:
    def caption(die: SharedDie) -> str:
        return ("miss", "1", "2")[die.successes] + " !" * die.complication

    def ink(die: SharedDie) -> str:
        return colour if die.successes else theme.GOLD if die.complication else theme.FAINT

    def drawn(*, helper: bool) -> list[Part]:
        chosen = (die for die in dice if die.helper == helper)
        return [captioned(Thrown(20, ink(die), face=die.face, size=34), caption(die), 11) for die in chosen]

    helps = drawn(helper=True)
    return [*drawn(helper=False), *([Text("help", theme.MUTED, 12), *helps] if helps else ())]


def result(last: SharedResult) -> Part:
    """Under each die is what it scored."""
    theirs = COLOURS["opposition" if last.side == "players" else "players"]
    against = [Text("against", theme.MUTED, 12), *_dice(last.against, theirs)] if last.against else []
    verdict = ("Won" if last.passed else "Lost") if last.against else "Passed" if last.passed else "Failed"
    colour = theme.GOOD if last.passed == (last.side == "players") else theme.FOE
    return Column(
        [
            Text(last.title, size=13, bold=True, lines=3),
            Flow([*_dice(last.dice, COLOURS[last.side]), *against], gap=3),
            Text(
                f"{verdict}: {last.successes} against Difficulty {last.difficulty}", colour, 14, True, lines=0
            ),
        ],
        gap=2,
    )
