"""The crew's cards under the players' map."""

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.views import SharedCharacter
from zidara_vtt.ui.games.zidara.shared.pieces import (
    aura_pips,
    carried_chips,
    hurt_track,
    mark_chip,
    resolve_pips,
)
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Flow, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Text
from zidara_vtt.ui.widgets.cards.tracks import captioned


def crew_card(who: SharedCharacter) -> Card:
    armour = Row([Die(sides, theme.CREW, size=30) for sides in who.armour], gap=0)
    confidence = Die(who.confidence, theme.MIND, size=30)
    aura, resolve = aura_pips(who.aura), resolve_pips(who.resolve, who.most_resolve)
    hurt = hurt_track(who.hurt, who.bars, who.scars, who.catches, size=14)
    dice = [captioned(armour, "Armour"), captioned(confidence, "Confidence")]
    pips = Row([_labelled("Aura"), aura, _labelled(" Resolve"), resolve], gap=3)
    wide = Row([*dice, Column([pips, hurt], gap=6)], gap=8)
    # However large the crew, nothing loses its name: nobody can point at a TV for a tooltip.
    pools = [Row([aura, _labelled("Aura")], gap=3), Row([resolve, _labelled("Resolve")], gap=3)]
    medium = Column([Row([*dice, Column(pools, gap=3)], gap=5), hurt], gap=2)
    under = Column([captioned(aura, "Aura"), captioned(resolve, "Resolve")], gap=0)
    narrow = Column([Row([*dice, under], gap=3), hurt], gap=2)
    narrowest = Column([Flow([*dice, *pools], gap=5, leading=1), hurt], gap=2)
    chips = [
        *carried_chips(who.conditions, who.announced),
        *map(mark_chip, who.marks),
        *(
            Chip(catch, theme.MUTED, italic=True, edge="", icon="bandage", padding=2, lines=0)
            for catch in who.catches
        ),
    ]
    status = Text(who.status, theme.GOLD if who.ready else theme.MUTED, 12, bold=who.ready, lines=0)
    name = Text(who.name, size=15, bold=True, lines=0, grow=True)
    vitals = Fit([wide, medium, narrow, narrowest])
    body = Column([Row([name, status]), vitals, Flow(chips, leading=2)], gap=2)
    return Card(body, edge=theme.GOLD if who.ready else "", padding=(8, 4))


def _labelled(text: str) -> Text:
    return Text(text, theme.MUTED, 10)
