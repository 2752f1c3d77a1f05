"""The cards beside the players' map. `tight` ones give up white space to keep the letters large."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.views import SharedClock, SharedStake, SharedTable, SharedTelegraph, SharedThreat
from zidara_vtt.ui.games.zidara.shared.pieces import (
    AGAINST_COLOUR,
    carried_chips,
    clock_track,
    tag_chip,
)
from zidara_vtt.ui.widgets.cards.board import Section
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Text
from zidara_vtt.ui.widgets.cards.tracks import heading

_LONGEST_SENTENCE = 12


def sections(table: SharedTable, *, tight: bool) -> list[Section]:
    settled = [telegraph for telegraph in table.telegraphs if not telegraph.open]
    groups = {
        "Coming this round": [
            *(_telegraph(telegraph, tight) for telegraph in table.telegraphs if telegraph.open),
            *_settled(settled, tight),
        ],
        "Stakes and clocks": [
            *(_stake(stake, tight) for stake in table.stakes),
            *(_clock(clock, tight) for clock in table.clocks),
            *_goal(table, tight),
        ],
        "The secret of this place": [_card(Column([sentence(table.secret)]), tight)] if table.secret else [],
        "Threats": [
            *(_threats(alike, tight) for alike in _alike(table.threats)),
            *_fallen([threat.name for threat in table.threats if threat.fallen]),
        ],
    }
    headed = [[Card(heading(name), "", padding=(3, 1)), *cards] for name, cards in groups.items() if cards]
    return [*headed, _ground(table, tight)]


def _card(body: Part, tight: bool) -> Card:
    return Card(body, padding=(6, 2) if tight else (8, 4))


def _over(parts: Sequence[Part | None]) -> Card:
    return Card(Flow(parts, gap=5), "", theme.CARD_HOVER, padding=(8, 3))


def _name(text: str) -> Text:
    return Text(text, size=14, bold=True, lines=0, grow=True)


def _aside(text: str, colour: str = theme.MUTED, *, struck: bool = False) -> Text | None:
    return Text(text, colour, 12, struck=struck, lines=0) if text else None


def sentence(text: str, size: int = 13) -> Text | None:
    return Text(text, theme.GOLD, size, italic=True, lines=_LONGEST_SENTENCE) if text else None


def _telegraph(telegraph: SharedTelegraph, tight: bool) -> Card:
    colour = AGAINST_COLOUR[telegraph.against]
    dice = Flow([Die(sides, colour, size=25 if tight else 32) for sides in telegraph.dice], gap=1)
    against = "" if telegraph.against == "nothing" else telegraph.against.title()
    notes = " · ".join(filter(None, (telegraph.remark, against)))
    route, odds = Text(telegraph.route, size=12, lines=0), _aside(telegraph.odds, theme.GOLD)
    if tight:
        # Armour is the usual defence, and goes without saying.
        notes = " · ".join(filter(None, (telegraph.remark, against if against != "Armour" else "")))
        words: Part = Flow([_name(telegraph.intent), route, _aside(notes), odds], gap=7, leading=0, grow=True)
    else:
        beside = Column(
            [Row([_name(telegraph.intent), _aside(notes)]), Flow([route, odds], gap=7, leading=0)], gap=0
        )
        below = Column([_name(telegraph.intent), Flow([route, _aside(notes), odds], gap=7, leading=0)], gap=0)
        words = Fit([beside, below], grow=True)
    return _card(Row([dice, words], gap=7), tight)


def _settled(telegraphs: Sequence[SharedTelegraph], tight: bool) -> list[Card]:
    if tight and telegraphs:
        return [_over([_aside("Settled:"), *(_aside(each.intent, struck=True) for each in telegraphs)])]
    return [_over([_aside(each.intent, struck=True), _aside(each.remark)]) for each in telegraphs]


def _track(clock: SharedClock | None, tight: bool) -> Part | None:
    return clock_track(clock.die, clock.start, size=25 if tight else 28, passed=False) if clock else None


def _titled(die: Die, name: str, beside: Part | None, chips: Sequence[Part | None], tight: bool) -> Card:
    if tight:
        return _card(Row([die, Flow([_name(name), *chips], leading=2, grow=True), beside], gap=7), tight)
    return _card(Column([Row([die, _name(name), beside], gap=7), Flow(chips, leading=3)], gap=2), tight)


def _stake(stake: SharedStake, tight: bool) -> Card:
    if stake.state != "open":
        outcome = Text(stake.state.title(), theme.GOOD if stake.state == "won" else theme.FOE, bold=True)
        told = sentence(stake.clock.sentence) if stake.clock else None
        return _over([outcome, Text(stake.name, theme.MUTED, lines=0), told])
    chips = [*(tag_chip(tag, of_stake=True) for tag in stake.tags), _stands("", stake.stands)]
    return _titled(Die(stake.die, theme.GOOD, size=26), stake.name, _track(stake.clock, tight), chips, tight)


def _clock(clock: SharedClock, tight: bool) -> Card:
    state = _track(clock, tight) if clock.die else _aside("has run out", theme.GOLD)
    return _card(Column([Row([_name(clock.name), state]), sentence(clock.sentence)], gap=1), tight)


def _goal(table: SharedTable, tight: bool) -> list[Card]:
    words = Flow(
        [_aside("Party Goal"), Text(table.goal, lines=_LONGEST_SENTENCE)], gap=7, leading=0, grow=True
    )
    return [_card(Row([Die(table.goal_die, theme.CREW, size=26), words], gap=7), tight)] if table.goal else []


def _stands(who: str, roll: int) -> Part | None:
    text = f"{who} stands at {roll}".strip()
    return Chip(text, theme.GOLD, bold=True, edge="", padding=2, lines=0) if roll else None


def _alike(threats: Iterable[SharedThreat]) -> list[list[SharedThreat]]:
    groups: dict[SharedThreat, list[SharedThreat]] = {}
    for threat in threats:
        if not threat.fallen:
            groups.setdefault(replace(threat, id=0, name="", stands=0), []).append(threat)
    return list(groups.values())


def _threats(alike: Sequence[SharedThreat], tight: bool) -> Card:
    first = alike[0]
    chips = [
        *map(tag_chip, first.tags),
        *carried_chips(first.conditions, first.announced),
        *(_stands(threat.name if len(alike) > 1 else "", threat.stands) for threat in alike),
    ]
    notes = _aside(
        " · ".join(
            filter(None, ("ally" * first.friendly, "asleep" * first.asleep, "Layered" * first.layered))
        )
    )
    die = Die(first.die, theme.CREW if first.friendly else theme.FOE, size=26)
    return _titled(die, joined([threat.name for threat in alike]), notes, chips, tight)


def _fallen(names: Sequence[str]) -> list[Card]:
    return [_over([_aside("Down:"), _aside(joined(names), struck=True)])] if names else []


def _ground(table: SharedTable, tight: bool) -> list[Card]:
    parts = [
        Flow([Text(place.name, bold=True, lines=0), *(Chip(tag, lines=0) for tag in place.tags)], leading=3)
        for place in table.ground
        if place.tags
    ]
    return [Card(Flow(parts, gap=10, leading=3), padding=(6, 3) if tight else (8, 5))] if parts else []


def joined(names: Sequence[str]) -> str:
    """Numbered ones read like "Bandit 1, 2, 4"."""
    words, last = [], ""
    for name in names:
        stem, _, number = name.rpartition(" ")
        stem = stem if number.isdigit() else ""
        words.append(number if stem and stem == last else name)
        last = stem
    return ", ".join(words)
