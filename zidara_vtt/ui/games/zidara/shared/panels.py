"""Zi'Dara's three panels round the players' map."""

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.views import SharedTable
from zidara_vtt.ui.games.zidara.shared.crew import crew_card
from zidara_vtt.ui.games.zidara.shared.pieces import clock_track
from zidara_vtt.ui.games.zidara.shared.side import sections, sentence
from zidara_vtt.ui.widgets.cards.board import Section
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Part
from zidara_vtt.ui.widgets.cards.panels import CardPanels
from zidara_vtt.ui.widgets.cards.parts import Text


class ZidaraPanels(CardPanels[SharedTable]):
    def __init__(self) -> None:
        super().__init__(SharedTable)

    def headline(self, table: SharedTable) -> list[Part | None]:
        parts: list[Part | None] = [
            Text(table.heading, size=22, bold=True, lines=0),
            Text(table.waiting_for, theme.GOLD, 15, lines=0, grow=True),
        ]
        if clock := table.scene_clock:
            track = clock_track(clock.die, clock.start, size=34, passed=False)
            parts.append(Text(clock.name, size=17, bold=True, lines=0))
            parts.append(track if clock.die else sentence(clock.sentence or "has run out", 14))
        return parts

    def sections(self, table: SharedTable, *, tight: bool) -> list[Section]:
        return sections(table, tight=tight)

    def crew(self, table: SharedTable) -> list[Card]:
        return [crew_card(who) for who in table.crew]
