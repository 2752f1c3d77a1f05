"""The GM's cards for characters and foes, and the strip of the party's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.limitless.dice import rank
from zidara_vtt.rules.limitless.play.blows import damage_dice
from zidara_vtt.rules.limitless.projection import limbs
from zidara_vtt.rules.limitless.records import Fighter, Foe
from zidara_vtt.rules.limitless.views import SharedCharacter, SharedFoe
from zidara_vtt.ui.desk.entries import card_list, menu_of, under
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.games.limitless.common import edit, table_of
from zidara_vtt.ui.games.limitless.menus import fill_fighter
from zidara_vtt.ui.games.limitless.quick import quick_character
from zidara_vtt.ui.games.limitless.shared import pieces
from zidara_vtt.ui.games.limitless.shared.body import figure
from zidara_vtt.ui.gm.game import FIGURE_MIME
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call, Disclose, type_name
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.chips import Invitation, chip

V = TypeVar("V", SharedCharacter, SharedFoe)
_STRIP_HEIGHT = 72
# With more characters than this, the body diagram gives up its room to the words.
_ROOMY = 4


@dataclass(frozen=True)
class Seat(Generic[V]):
    """All that one card shows."""

    id: int
    seen: V
    who: Fighter
    on_map: bool
    declaring: bool
    target: str
    crowded: bool


def seats(session: Session, seen: Sequence[V]) -> list[Seat[V]]:
    table = table_of(session)
    placed = {token.owner for token in session.gm.canvas.tokens}
    declaring, crowded = table.fight.phase == "declare", len(seen) > _ROOMY

    def target(who: Fighter) -> str:
        plan = table.fight.plan(who.id) if who.standing else None
        other = table.fighter(plan.target) if plan else None
        return other.name if other else ""

    return [
        Seat(view.id, view, who, view.id in placed or not placed, declaring, target(who), crowded)
        for view in seen
        if (who := table.fighter(view.id))
    ]


def _card(session: Session, picks: CardPicks, who: Fighter, body: Part) -> Card:
    return Card(
        body,
        fill=theme.WINDOW if who.hidden or not who.standing else theme.CARD,
        edge=theme.SECRET if who.hidden else "",
        dashed=who.hidden,
        dim=not who.standing,
        padding=(7, 4),
        click=Call(lambda: picks.chosen.emit(who.id, "")),
        open=lambda: picks.open_sheet.emit(who.id),
        menu=menu_of(session, partial(fill_fighter, who, picks.open_sheet.emit)),
        drag=(FIGURE_MIME, str(who.id).encode()),
    )


def _head(seat: Seat[V], aside: Part | None) -> Part:
    who = seat.who
    rename = type_name(who.name, lambda name: edit(who, name=name))
    unplaced = Icon("map-pin-off", theme.FAINT, size=16, tip="Not on the map. Drag this card onto it.")
    name = Text(who.name, size=14, bold=True, grow=True, key="name", edit=rename)
    return Row([name, None if seat.on_map or not who.standing else unplaced, aside], gap=3)


def _said(seat: Seat[SharedCharacter]) -> Part:
    """In fewer words on a narrow card, where what matters would be the part cut off."""
    seen = seat.seen
    if seat.target:
        brief = Text(f"→ {seat.target}", size=12, tip=seen.declared)
        return Fit([Text(seen.declared, size=12), brief])
    if seen.declared:
        return Text(seen.declared, size=12)
    if seat.declaring and not seen.down:
        return Text("Yet to declare", theme.GOLD, 12)
    stats = "  ".join(f"{name[:3].upper()} {score}" for name, score in seen.stats[:4])
    initials = " ".join(f"{name[0].upper()}{score}" for name, score in seen.stats[:4])
    return Fit([Text(stats, theme.MUTED, 12), Text(initials, theme.MUTED, 11, tip=stats)])


def _chips(seen: SharedCharacter) -> Part:
    """Where they don't all fit, those with a picture keep their last word, like "×2" or "d8". Any that still
    don't are counted."""
    worded = [each for each in (*map(pieces.state_chip, seen.states), pieces.burden_chip(seen)) if each]
    pictured = [
        each for each in (pieces.engaged_chip(seen), *map(pieces.usage_chip, seen.ammunition)) if each
    ]
    whole = [*worded, *pictured]
    brief = [*worded, *(replace(c, text=c.text.split()[-1], tip=f"{c.text}\n{c.tip}") for c in pictured)]

    def first(count: int) -> list[Chip]:
        tip = "\n".join(each.text for each in whole[count:])
        return [*brief[:count], Chip(f"+{len(whole) - count}", theme.GOLD, 11, edge="", padding=1, tip=tip)]

    fewer = (first(count) for count in range(len(whole) - 1, 0, -1))
    return Fit([Row(chips, gap=3) for chips in (whole, brief, *fewer)])


def character_card(session: Session, picks: CardPicks, seat: Seat[SharedCharacter]) -> Card:
    seen, check = seat.seen, seat.seen.check
    wordings = (check.needs, check.needs.removeprefix("needs ")) if check else ()
    needs = [Text(words, theme.GOLD, 11, tip=pieces.check_words(check)) for words in wordings if check]
    head = Fit([_head(seat, aside) for aside in (*needs, None)])
    lines = Column([head, _said(seat), _chips(seen)], gap=2, grow=True)
    height, gap = (36, 4) if seat.crowded else (60, 7)
    return _card(session, picks, seat.who, Row([figure(seen.limbs, height), lines], gap=gap, top=True))


def foe_card(session: Session, picks: CardPicks, seat: Seat[SharedFoe]) -> Card:
    seen, who = seat.seen, seat.who
    assert isinstance(who, Foe)
    eye = Icon(
        "eye-off" if who.hidden else "eye",
        theme.SECRET if who.hidden else theme.FAINT,
        size=18,
        key="hidden",
        tip="Hidden from the players. Click to reveal."
        if who.hidden
        else "Click to hide it from the players",
        click=Disclose(edit(who, hidden=not who.hidden)),
    )
    if not who.standing:
        return _card(session, picks, who, _head(seat, Text(who.status.title(), theme.MUTED, 12)))
    wounds = pieces.wounds_chip(seen.wounds)
    if wounds and who.falls_at:
        wounds = replace(wounds, text=f"{seen.wounds} of {who.falls_at} Wounds")
    facts = [
        f"{weapon.name} {damage_dice(who, weapon)}d10" + f" ({weapon.usage})" * bool(weapon.usage)
        for weapon in who.weapons
    ]
    facts += [f"shield {who.shield}"] * (who.shield > 0) + [f"a Wound at {rank(who.endurance)}"]
    lines = [
        _head(seat, Row([*map(pieces.state_chip, seen.states), wounds, eye], gap=3)),
        Text(seen.plan, theme.FOE, 12, lines=2) if seen.plan else None,
        Text(" · ".join(facts), theme.MUTED, 11, lines=0),
    ]
    return _card(session, picks, who, Row([figure(limbs(who), 36), Column(lines, gap=0, grow=True)], gap=8))


class CrewStrip(QWidget):
    def __init__(self, session: Session, picks: CardPicks) -> None:
        super().__init__()
        self._session, self._picks = session, picks
        self.cards: CardList[Seat[SharedCharacter]] = card_list(
            session,
            "The party",
            lambda seat: seat.who.name,
            partial(character_card, session, picks),
            _STRIP_HEIGHT,
        )
        self.add = chip("", self._add_character, role="flat", tip="New character")
        self.add.setIcon(theme.icon("plus"))
        self.add.setAccessibleName("New character")
        self._empty = Invitation("There is no party yet. Press + and type a character's name.")
        self._empty.setFixedHeight(_STRIP_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.cards.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.cards, 1)
        row.addWidget(self._empty, 1)
        row.addWidget(self.add)
        session.changed.connect(self._refresh)
        picks.marked_changed.connect(self._refresh)
        self._refresh()

    def record_at(self, screen_point: QPoint) -> int:
        found = self.cards.id_under(screen_point)
        return found if isinstance(found, int) else 0

    def _refresh(self) -> None:
        crew = table_of(self._session).seen.crew
        self.cards.show_records(seats(self._session, crew))
        self.cards.set_marked(self._picks.marked)
        self.cards.setVisible(bool(crew))
        self._empty.setVisible(not crew)

    def _add_character(self) -> None:
        quick_character(self._session, self, under(self.add), self._picks.open_sheet.emit)
