"""The cards beside the players' map. `tight` ones give up white space and reminders to keep letters large."""

from collections.abc import Sequence

from zidara_vtt.render import theme
from zidara_vtt.rules.avatar import views
from zidara_vtt.rules.avatar.views import Approach, SharedCharacter, SharedNpc, SharedTable, TechniqueView
from zidara_vtt.ui.games.avatar.shared import pieces
from zidara_vtt.ui.widgets.cards.board import Section
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text
from zidara_vtt.ui.widgets.cards.tracks import heading

_ROLLS: dict[Approach, str] = {
    "defend": "Focus",
    "attack": "Passion",
    "evade": "Creativity or Harmony, clear 1 fatigue",
}


def sections(table: SharedTable, *, tight: bool) -> list[Section]:
    exchange, cards = table.exchange, table.exchange.cards if table.exchange else ()
    order = [None, *pieces.TITLES]
    if exchange and exchange.step != "choosing":
        cards = tuple(sorted(cards, key=lambda card: order.index(card.approach)))
    whole = [card for card in cards if not tight or (exchange and card.approach == exchange.step)]
    rest = [_brief(card) for card in cards if card not in whole]
    groups = {"Approaches": [_approach(card, table, tight) for card in whole]}
    groups["Approaches"] += [Card(Flow(rest, gap=10, leading=3), padding=(6, 3))] if rest else []
    if exchange and exchange.step == "choosing":
        choosing = [who for who in table.characters if who.id in [card.who for card in cards]]
        groups["Techniques"] = [_menu(choosing, approach) for approach in pieces.TITLES]
    elif acting := next((card for card in cards if card.allowance), None):
        groups[f"{acting.name} chooses"] = _choices(acting, table, tight)
    groups["Who else is here"] = [_npc(who, table) for who in table.npcs]
    groups["In play"] = _in_play(table, tight)
    return [[Card(heading(name), "", padding=(3, 1)), *some] for name, some in groups.items() if some]


def _small(text: str, colour: str = theme.MUTED) -> Text | None:
    return Text(text, colour, 12, lines=0) if text else None


def _line(parts: Sequence[Part | None]) -> Flow:
    return Flow(parts, gap=7, leading=0, grow=True)


def _approach(card: views.Card, table: SharedTable, tight: bool) -> Card:
    step = table.exchange.step if table.exchange else "none"
    if card.approach is None:
        state = _small("face down" if card.face_down else "is choosing")
    else:
        state = _small(pieces.TITLES[card.approach], pieces.COLOURS[card.approach])
    rolled = f"{card.total}, {pieces.RESULTS[card.band]}" if card.band else ""
    words = [Text(card.name, size=14, bold=True, lines=0), None if tight and rolled else state]
    words += [_small(rolled, theme.GOLD), _small(", ".join(card.used), theme.TEXT)]
    body = Row([pieces.ApproachCard(card.approach, card.face_down, 22 if tight else 30), _line(words)], gap=8)
    return Card(body, edge=theme.GOLD if card.approach == step else "", padding=(6, 2))


def _brief(card: views.Card) -> Part:
    face = pieces.ApproachCard(card.approach, card.face_down, 22)
    return Row([face, Text(card.name, bold=True), _small(card.approach or "")], gap=4)


def _menu(characters: Sequence[SharedCharacter], approach: Approach) -> Card:
    """What each approach opens, for the choosing."""
    fitting = {who.name: [t for t in who.techniques if t.approach == approach] for who in characters}
    basic = dict.fromkeys(t.name for known in fitting.values() for t in known if t.level == "basic")
    own = [
        _small(f"{name}: {', '.join(names)}", theme.TEXT)
        for name, known in fitting.items()
        if (
            names := [t.name + f" ({t.level})" * (t.level != "mastered") for t in known if t.level != "basic"]
        )
    ]
    colour = pieces.COLOURS[approach]
    head = _line([Text(approach.capitalize(), colour, 13, bold=True), _small(_ROLLS[approach])])
    words = Column(
        [head, Flow([_small(", ".join(basic), theme.TEXT), *own], gap=18, leading=0)], gap=0, grow=True
    )
    return Card(Row([Icon(pieces.APPROACH_ICONS[approach], colour), words], top=True), padding=(6, 2))


def _choices(card: views.Card, table: SharedTable, tight: bool) -> list[Card]:
    def described(technique: TechniqueView) -> Part:
        level = _small(technique.level * (technique.level != "basic"), theme.GOLD)
        return _line([Text(technique.name, bold=True, lines=0), level, _small(technique.summary)])

    known = [t for who in table.characters if who.id == card.who for t in who.techniques]
    levels = ("basic", "mastered", *(("practiced", "learned") if card.band == "strong" else ()))
    fitting = [
        t for t in known if t.approach == card.approach and t.level in levels and t.name not in card.spent
    ]
    return [
        Card(_line([_small(card.allowance, theme.GOLD)]), "", padding=(3, 0)),
        *(Card(described(technique), padding=(6, 1 if tight else 2)) for technique in fitting),
    ]


def _npc(who: SharedNpc, table: SharedTable) -> Card:
    names = {each.id: each.name for side in (table.characters, table.npcs) for each in side}
    engaged = [names[e.a if e.b == who.id else e.b] for e in table.engagements if who.id in (e.a, e.b)]
    kind = " · ".join(filter(None, ("ally" * who.ally, "group" * who.group)))
    principle = "" if who.balance is None else f"{who.principle or 'Balance'} {pieces.score(who.balance)}"
    track = "" if who.most_fatigue is None else f" of {who.most_fatigue}"
    facts = [
        Text(who.name, size=14, bold=True, lines=0),
        _small(kind),
        _small(pieces.STANDINGS[who.standing], theme.GOLD),
        Chip(principle, theme.MIND, edge="", icon="scale", padding=1) if principle else None,
        _small(f"{who.fatigue}{track} fatigue" if who.fatigue or track else "", theme.FOE),
        Chip(", ".join(engaged), theme.MUTED, edge="", icon="link", padding=1, lines=0) if engaged else None,
    ]
    chips = [
        *map(pieces.condition_chip, who.conditions),
        *map(pieces.status_chip, who.statuses),
        *map(pieces.effect_chip, who.effects),
    ]
    over = who.standing in ("taken out", "lost balance", "escaped")
    return Card(Column([_line(facts), Flow(chips, leading=2)], gap=1), dim=over, padding=(6, 3))


def _in_play(table: SharedTable, tight: bool) -> list[Card]:
    everyone: list[SharedCharacter | SharedNpc] = [*table.characters, *table.npcs]
    rules = [(effect.name, effect.text) for who in everyone for effect in who.effects]
    rules += [] if tight else [(status.name, status.rule) for who in everyone for status in who.statuses]
    return [
        Card(_line([Text(name, size=12, bold=True, lines=0), _small(text)]), padding=(6, 1))
        for name, text in dict.fromkeys(rules)
    ]
