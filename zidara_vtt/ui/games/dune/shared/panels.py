"""Dune's three panels round the players' map."""

from dataclasses import replace

from zidara_vtt.render import theme
from zidara_vtt.rules.dune.views import SharedAsset, SharedCharacter, SharedTable, SharedTrait, Track
from zidara_vtt.ui.games.dune.shared import pieces
from zidara_vtt.ui.widgets.cards.board import Section
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.panels import CardPanels
from zidara_vtt.ui.widgets.cards.parts import Chip, Text
from zidara_vtt.ui.widgets.cards.tracks import heading


class DunePanels(CardPanels[SharedTable]):
    def __init__(self) -> None:
        super().__init__(SharedTable)

    def headline(self, table: SharedTable) -> list[Part | None]:
        return [
            Text(table.turn.heading, size=22, bold=True, lines=0),
            Text(table.turn.waiting_for, theme.GOLD, 15, lines=0, grow=True),
            Text("Momentum", theme.MUTED, 15),
            Text(str(table.pools.momentum), theme.GOLD, 26, bold=True),
            pieces.momentum(table.pools, size=24),
            Text("  Threat", theme.MUTED, 15),
            Text(str(table.pools.threat), theme.FOE, 26, bold=True),
        ]

    def sections(self, table: SharedTable, *, tight: bool) -> list[Section]:
        people = {who.id for who in table.characters}
        others = [who for who in table.characters if who.determination is None]
        loose = [_asset(asset) for asset in table.assets if not asset.owner]
        traits = [_trait(trait, placed=True) for trait in table.traits if trait.on not in people]
        groups = {
            "The last test": [Card(pieces.result(table.result))] if table.result else [],
            "Extended tasks": [_task(track) for track in table.tracks],
            "The opposition": [_character(table, who) for who in others if who.side == "opposition"],
            "Allies": [_character(table, who) for who in others if who.side == "players"],
            "Other assets": [Card(Flow(loose))] if loose else [],
            "Traits": [Card(Flow(traits))] if traits else [],
        }
        padding = (6, 2) if tight else (8, 4)
        return [
            [Card(heading(name), "", padding=(3, 1)), *(replace(card, padding=padding) for card in cards)]
            for name, cards in groups.items()
            if cards
        ]

    def crew(self, table: SharedTable) -> list[Card]:
        return [_character(table, who) for who in table.characters if who.determination is not None]


def _asset(asset: SharedAsset) -> Chip:
    chip = pieces.asset_chip(asset.name, asset.quality, asset.side, asset.remarks, aside=asset.set_aside)
    # Nobody can point at a TV for a tooltip.
    said = [word for word in asset.remarks if word in ("in hand", "parries", "ranged", "temporary")]
    return replace(chip, text=" · ".join((chip.text, *(() if asset.set_aside else said))), lines=0)


def _trait(trait: SharedTrait, *, placed: bool = False) -> Chip:
    name = f"{trait.where}: {trait.name}" if placed and trait.where else trait.name
    return replace(pieces.trait_chip(name, trait.kind, trait.difficulty), lines=0)


def _task(track: Track) -> Card:
    name = Text(track.name, size=14, bold=True, lines=0, grow=True)
    top = Row([name, Text(pieces.tally(track), theme.GOLD, 14, bold=True)])
    return Card(Column([top, pieces.track_boxes(track)], gap=2), dim=track.done)


def _scores(who: SharedCharacter) -> Part:
    def score(name: str, value: int) -> Part:
        return Wide(Text(f"{name[:3].title()} {value}", theme.MUTED, 12), 42)

    return Column(
        [Flow([score(*each) for each in rated], gap=1) for rated in (who.skills, who.drives)], gap=0
    )


def _character(table: SharedTable, who: SharedCharacter) -> Card:
    due = who.ready and bool(table.turn.round)
    status = " · ".join(filter(None, ("minor" * who.minor, "has resisted" * who.resisted, who.status)))
    top = [
        Text(who.name, size=15, bold=True, struck=who.defeated, lines=0, grow=True),
        Text(status, theme.GOLD if due else theme.FOE if who.defeated else theme.MUTED, 12, due, lines=0),
        None if who.determination is None else pieces.determination(who.determination),
    ]
    chips = [
        *(_asset(asset) for asset in table.assets if asset.owner == who.id),
        *(_trait(trait) for trait in table.traits if trait.on == who.id),
        *(replace(pieces.trait_chip(name), lines=0) for name in who.traits),
    ]
    return Card(
        Column([Row(top), _scores(who), Flow(chips, leading=2)], gap=3), edge=theme.GOLD * due, padding=(8, 4)
    )
