"""How fatigue, balance, statuses and approaches look, on both screens."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.views import ICONS, Approach, BalanceView, Band, EffectView, Standing, StatusView
from zidara_vtt.ui.widgets.cards.layout import Inks, Leaf, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Mark, Text, pen
from zidara_vtt.ui.widgets.cards.tracks import Make, pips

TITLES: dict[Approach, str] = {
    "defend": "Defend and maneuver",
    "attack": "Advance and attack",
    "evade": "Evade and observe",
}
APPROACH_ICONS: dict[Approach, str] = {"defend": "shield", "attack": "swords", "evade": "wind"}
COLOURS: dict[Approach, str] = {"defend": theme.CREW, "attack": theme.FOE, "evade": theme.GOOD}
RESULTS: dict[Band, str] = {"miss": "a miss", "weak": "a weak hit", "strong": "a strong hit"}
STANDINGS: dict[Standing, str] = {
    "standing": "",
    "falling": "will be taken out",
    "toppling": "will lose balance",
    "taken out": "taken out",
    "lost balance": "lost balance",
    "escaped": "escaped",
}


def score(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def fatigue_track(fatigue: int, most: int, make: Make = None, size: float = 14) -> Part:
    return pips("Fatigue", fatigue, most, theme.FOE, make, shape="box", size=size)


def balance_marks(
    balance: BalanceView, size: float, dress: Callable[[Mark, int], Mark] = lambda mark, _: mark
) -> Part:
    """The first principle is at the left. The center is a diamond, and underlined. Keys are like
    "balance:-1", by the first principle's score."""

    def mark(place: int) -> Mark:
        principle, central = balance.principles[place < 0], place == balance.center
        return Mark(
            "diamond" if central else "round",
            "full" if place == balance.score else "empty",
            theme.MIND,
            barred=central,
            size=size,
            key=f"balance:{place}",
            tip=f"{principle} {score(abs(place))}" + ", the center" * central,
        )

    return Row([dress(mark(place), place) for place in range(balance.reach, -balance.reach - 1, -1)], gap=0)


def principle_label(balance: BalanceView, side: int, size: int = 11) -> Text:
    value = -balance.score if side else balance.score
    colour = theme.TEXT if value > 0 else theme.MUTED
    return Text(f"{balance.principles[side]} {score(value)}", colour, size, bold=value > 0)


def condition_chip(name: str) -> Chip:
    return Chip(name, edge=theme.FOE, washed=True, square=True, icon=ICONS.get(name, ""), padding=5)


def status_chip(status: StatusView) -> Chip:
    """One against you has square corners."""
    edge = theme.GOOD if status.good else theme.GOLD
    tip = f"{status.name} {status.lasts}".strip() + f"\n{status.rule}"
    return replace(condition_chip(status.name), edge=edge, square=not status.good, tip=tip)


def effect_chip(effect: EffectView) -> Chip:
    text = effect.name + (f": {effect.named}" if effect.named else "")
    return Chip(
        text + (f" · {effect.hold}" if effect.hold else ""),
        edge=theme.CREW,
        dashed=effect.waiting,
        icon="hourglass" if effect.waiting else "",
        padding=6,
        tip=f"{text}, from {effect.owner}{', in the next exchange' * effect.waiting}\n{effect.text}",
    )


@dataclass(frozen=True)
class ApproachCard(Leaf):
    """A playing card: face down, face up, or an empty place for one."""

    approach: Approach | None
    face_down: bool = False
    size: float = 32

    @cached_property
    def natural(self) -> float:
        return self.size * 0.78

    def height_at(self, width: float) -> float:
        return self.size

    def words(self) -> str:
        return "Face down" if self.face_down else TITLES[self.approach] if self.approach else "Not chosen"

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        colour = theme.MIND if self.face_down else COLOURS[self.approach] if self.approach else theme.FAINT
        empty = not (self.face_down or self.approach)
        painter.setPen(pen(colour, 1.2, dashed=empty))
        painter.setBrush(theme.tint(colour, 0 if empty else 0.2 if self.face_down else 1))
        painter.drawRoundedRect(box.adjusted(0.6, 0.6, -0.6, -0.6), 3.5, 3.5)
        inner = box.adjusted(3.5, 3.5, -3.5, -3.5)
        if self.face_down:
            painter.save()
            painter.setClipRect(inner)
            painter.setPen(pen(colour, 0.7))
            for shift in range(-int(inner.height()), int(inner.width()), 5):
                left, right = inner.left() + shift, inner.left() + shift + inner.height()
                painter.drawLine(QLineF(left, inner.top(), right, inner.bottom()))
                painter.drawLine(QLineF(right, inner.top(), left, inner.bottom()))
            painter.restore()
        elif self.approach:
            face = QRectF(inner.left(), box.center().y() - inner.width() / 2, inner.width(), inner.width())
            theme.paint_icon(painter, APPROACH_ICONS[self.approach], face, theme.BLACK)
