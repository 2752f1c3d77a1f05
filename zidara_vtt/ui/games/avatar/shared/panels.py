"""Avatar Legends' three panels round the players' map."""

from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.views import SharedCharacter, SharedExchange, SharedTable
from zidara_vtt.ui.games.avatar.shared import pieces
from zidara_vtt.ui.games.avatar.shared.side import sections
from zidara_vtt.ui.widgets.cards.board import Section
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import SPRING, Column, Fit, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.panels import CardPanels
from zidara_vtt.ui.widgets.cards.parts import Chip, Text

_STEPS = {
    "choosing": "Choose",
    "defend": "Defend",
    "attack": "Attack",
    "evade": "Evade",
    "results": "Results",
}


class AvatarPanels(CardPanels[SharedTable]):
    def __init__(self) -> None:
        super().__init__(SharedTable)

    def headline(self, table: SharedTable) -> list[Part | None]:
        if (exchange := table.exchange) is None:
            return [
                Text("2d6 + stat:  6 or less misses,  7–9 is a weak hit,  10+ a strong one", theme.MUTED, 15)
            ]
        steps = [
            Chip(words, size=14, bold=True, edge=theme.GOLD, washed=True, padding=10)
            if step == exchange.step
            else Chip(words, theme.MUTED, 14, edge="")
            for step, words in _STEPS.items()
        ]
        return [
            Text(f"Exchange {exchange.number}", size=22, bold=True),
            Text(exchange.title, theme.GOLD, 17, grow=True),
            Row(steps, gap=2),
        ]

    def sections(self, table: SharedTable, *, tight: bool) -> list[Section]:
        return sections(table, tight=tight)

    def crew(self, table: SharedTable) -> list[Card]:
        return [_character(who, table.exchange) for who in table.characters]


def _character(who: SharedCharacter, exchange: SharedExchange | None) -> Card:
    up = exchange is not None and any(
        card.who == who.id and card.approach == exchange.step and (card.allowance or not card.band)
        for card in exchange.cards
    )
    standing = pieces.STANDINGS[who.standing]
    name = Row([Text(who.name, size=15, bold=True), Text(standing, theme.GOLD, 12) if standing else None])
    fatigue = pieces.fatigue_track(who.fatigue, who.most_fatigue)
    head = Fit([Row([name, SPRING, *label, fatigue], gap=4) for label in ([_muted("Fatigue")], [])])
    stats = Fit(
        [
            Flow(
                [_muted(f"{stat[:cut]} {pieces.score(value)}") for stat, value in who.stats], gap=7, leading=0
            )
            for cut in (None, 3)
        ]
    )
    first, second = (pieces.principle_label(who.balance, side, 12) for side in (0, 1))
    marks = pieces.balance_marks(who.balance, 14)
    balance = Fit([Row([first, marks, second], gap=4), Flow([first, second, marks], gap=6, leading=0)])
    chips = [
        *map(pieces.condition_chip, who.conditions),
        *map(pieces.status_chip, who.statuses),
        *map(pieces.effect_chip, who.effects),
        *(
            Chip(f"{pieces.score(amount)} {what}", theme.MUTED, 11, edge="", padding=2)
            for what, amount in who.bonuses
        ),
    ]
    body = Column([head, stats, balance, Flow(chips, leading=2)], gap=2)
    return Card(body, edge=theme.GOLD if up else "", padding=(8, 4))


def _muted(text: str) -> Text:
    return Text(text, theme.MUTED, 12)
