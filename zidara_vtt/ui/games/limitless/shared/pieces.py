"""The parts and cards that both windows show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from zidara_vtt.render import theme
from zidara_vtt.render.dice import die_path, paint_die
from zidara_vtt.rules.limitless.views import (
    STATE_ICONS,
    Ammunition,
    CheckView,
    EntryView,
    Rung,
    SharedCharacter,
    successes,
)
from zidara_vtt.ui.widgets.cards.acts import Act
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Inks, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Text, pen


@dataclass(frozen=True, kw_only=True)
class Face(Die):
    """A rolled d20: solid if it is a Success, and hollow if not."""

    face: int

    def paint(self, painter: QPainter, box: QRectF, inks: Inks) -> None:
        if not self.dashed:
            paint_die(painter, box, self.sides, self.colour, face=self.face)
            return
        painter.strokePath(die_path(self.sides, box), pen(self.colour, dashed=True))
        painter.setPen(QColor(theme.TEXT))
        painter.setFont(theme.font(self.size * 0.4, bold=True))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(self.face))


def state_chip(state: str, size: int = 11) -> Chip:
    return Chip(state, size=size, edge=theme.FOE, washed=True, icon=STATE_ICONS.get(state, ""), padding=5)


def wounds_chip(wounds: int, size: int = 11) -> Chip | None:
    words = f"{wounds} Wound{'s' * (wounds != 1)}"
    return Chip(words, size=size, edge="", icon="bandage", padding=2) if wounds else None


def burden_chip(who: SharedCharacter, size: int = 11) -> Chip | None:
    tip = "It adds to the Difficulty of every Check"
    return Chip(f"Burden {who.burden}", size=size, padding=5, tip=tip) if who.burden else None


def engaged_chip(who: SharedCharacter, size: int = 11) -> Chip | None:
    tip = f"Engaged with {', '.join(who.engaged)}"
    words = f"Engaged ×{len(who.engaged)}"
    return Chip(words, size=size, edge="", icon="swords", padding=2, tip=tip) if who.engaged else None


def usage_chip(ammunition: Ammunition, size: int = 11) -> Chip:
    words = f"{ammunition.weapon} {f'd{ammunition.die}' if ammunition.die else 'empty'}"
    edge = theme.GOLD if ammunition.die else theme.FOE
    return Chip(words, size=size, edge=edge, die=ammunition.die, padding=5, tip="Its Usage die")


def check_words(check: CheckView) -> str:
    return f"{check.stat} {check.score}, Difficulty {check.difficulty}: {check.needs}"


def rung_card(rung: Rung, click: Callable[[EntryView], Act] | None = None) -> Card:
    """With `click`, each entry's Successes have a key like "check:7:melee"."""
    now = rung.state == "next"
    number = Text(str(rung.intensity or "–"), theme.GOLD if now else theme.TEXT, 22, bold=True)
    caption = Text(
        {"next": "now", "done": "done"}.get(rung.state, ""), theme.GOLD if now else theme.MUTED, 10
    )
    tie = len(rung.entries) > 1 and rung.intensity > 0
    entries: Sequence[Part | None] = [
        *(_entry(entry, click if rung.state != "done" else None) for entry in rung.entries),
        Text("A tie: all at the same moment", theme.GOLD, 11, italic=True) if tie else None,
    ]
    side = Wide(Column([number, caption if caption.text else None], gap=-2, centred=True), 30)
    body = Row([side, Column(entries, gap=4, grow=True)], gap=7)
    return Card(body, edge=theme.GOLD if now else "", dim=rung.state == "done", padding=(7, 5))


def _entry(entry: EntryView, click: Callable[[EntryView], Act] | None) -> Part:
    dice = [
        Face(20, theme.GOOD if good else theme.MUTED, not good, face=face, size=24, tip=f"{face}: {word}")
        for face, good in entry.dice
        for word in ["a Success" if good else "fails"]
    ]
    key, act = f"check:{entry.who}:{entry.purpose}", click(entry) if click else None
    result = Text(successes(entry.successes), size=12, key=key, click=act) if dice else None
    head = Row([Text(entry.name, size=14, bold=True, grow=True), *dice, result], gap=3)
    outcome = Text(entry.outcome, size=12, bold=True, lines=0) if entry.outcome else None
    return Column(
        [head, Text(entry.doing, theme.MUTED, 12, lines=0) if entry.doing else None, outcome], gap=0
    )
