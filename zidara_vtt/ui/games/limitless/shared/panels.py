"""LIMITLESS's three panels round the players' map."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.limitless.views import Phase, SharedCharacter, SharedFoe, SharedTable
from zidara_vtt.ui.games.limitless.shared import pieces
from zidara_vtt.ui.games.limitless.shared.body import figure
from zidara_vtt.ui.games.limitless.shared.dial import Dial, countdown_for
from zidara_vtt.ui.widgets.cards.board import Section
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.panels import CardPanels
from zidara_vtt.ui.widgets.cards.parts import Text
from zidara_vtt.ui.widgets.cards.tracks import heading
from zidara_vtt.views.screens import PlayerView

_DIAL = 290
_WAITING_FOR: dict[Phase, str] = {
    "stage": "The GM sets the stage",
    "roll": "Everyone rolls together",
    "resolve": "From the highest Intensity down",
    "done": "All is resolved",
}


class LimitlessPanels(CardPanels[SharedTable]):
    """The countdown stands over the side panel while the players declare."""

    def __init__(self) -> None:
        self.dial = Dial(theme.WELL)
        super().__init__(SharedTable)
        self.board, self.side = self.side, QWidget()
        column = QVBoxLayout(self.side)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.dial)
        column.addWidget(self.board, 1)
        self.dial.hide()
        self.set_scale(1.0)

    def show_view(self, view: PlayerView) -> None:
        super().show_view(view)
        table = view.game if isinstance(view.game, SharedTable) and view.game.phase == "declare" else None
        if table:
            self.dial.show_countdown(countdown_for(view.countdown, table.round, table.seconds))
        self.dial.setVisible(table is not None)

    def set_scale(self, scale: float) -> None:
        super().set_scale(scale)
        self.dial.setFixedHeight(round(_DIAL * scale))
        self._boards[1].setFixedWidth(self.side.width())

    def headline(self, table: SharedTable) -> list[Part | None]:
        if table.phase == "idle":
            return [Text("No fight is on", theme.MUTED, 22, bold=True)]
        silent = ", ".join(who.name for who in table.crew if not (who.down or who.declared))
        waiting = _WAITING_FOR.get(table.phase) or (
            f"Yet to declare: {silent}" if silent else "All have declared"
        )
        return [
            Text(f"Round {table.round}", size=22, bold=True),
            Text(waiting, theme.GOLD, 15, lines=0, grow=True),
        ]

    def sections(self, table: SharedTable, *, tight: bool) -> list[Section]:
        standing, down = [foe for foe in table.foes if not foe.down], [f.name for f in table.foes if f.down]
        foes = [_foe_card(foe, tight=tight, with_plan=not table.ladder) for foe in standing]
        if down:
            foes.append(
                Card(Text(f"Down: {', '.join(down)}", theme.MUTED, 12, lines=0), fill="", padding=(2, 1))
            )
        listed = {"Intensity": [pieces.rung_card(rung) for rung in table.ladder], "The other side": foes}
        return [
            [Card(heading(title), fill="", padding=(2, 1)), *cards]
            for title, cards in listed.items()
            if cards
        ]

    def crew(self, table: SharedTable) -> list[Card]:
        return [_crew_card(who, table.phase) for who in table.crew]


def _foe_card(foe: SharedFoe, *, tight: bool, with_plan: bool) -> Card:
    name = Text(foe.name, size=14, bold=True, lines=0)
    plan = Text(foe.plan, theme.FOE, 13, lines=0) if foe.plan and with_plan else None
    head = Flow([name, pieces.wounds_chip(foe.wounds), *map(pieces.state_chip, foe.states)], leading=1)
    return Card(Column([head, plan], gap=1), padding=(8, 2 if tight else 5))


def _crew_card(who: SharedCharacter, phase: Phase) -> Card:
    silent = phase == "declare" and not (who.declared or who.down)
    stats = "  ".join(f"{name[:3].upper()} {score}" for name, score in who.stats[:4])
    said = who.declared or "Yet to declare" * silent
    chips = [
        *map(pieces.state_chip, who.states),
        pieces.burden_chip(who),
        pieces.engaged_chip(who),
        *map(pieces.usage_chip, who.ammunition),
    ]
    lines = [
        Flow(
            [Text(who.name, size=15, bold=True, lines=0), Text(stats, theme.MUTED, 11, lines=0)], 8, leading=0
        ),
        Text(said, theme.GOLD if silent else theme.TEXT, 12, lines=2) if said else None,
        Text(pieces.check_words(who.check), theme.GOLD, 12, bold=True, lines=0) if who.check else None,
        Text(" · ".join(who.also_rolls), theme.GOLD, 12, bold=True, lines=0) if who.also_rolls else None,
        Flow(chips, leading=2),
    ]
    body = Row([figure(who.limbs, 78), Column(lines, gap=2, grow=True)], gap=9, top=True)
    return Card(body, edge=theme.GOLD if silent else "", dim=who.down, padding=(8, 5))
