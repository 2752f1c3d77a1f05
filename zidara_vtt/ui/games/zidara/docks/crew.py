"""The crew's cards, in a strip under the tray."""

from dataclasses import replace
from functools import partial

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.crew import EditCharacter
from zidara_vtt.rules.zidara.gm_views import CharacterView
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.ui.desk.entries import card_list, menu_of
from zidara_vtt.ui.desk.strip import STRIP_HEIGHT, CardStrip
from zidara_vtt.ui.games.zidara.docks.cards import Cards, more_chip, title
from zidara_vtt.ui.games.zidara.docks.menus import fill_actor_menu, fill_catch_menu, fill_turn_menu
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.editors import vitals
from zidara_vtt.ui.games.zidara.editors.common import as_placed, table_of
from zidara_vtt.ui.games.zidara.editors.quick import quick_character
from zidara_vtt.ui.games.zidara.shared.pieces import mark_chip
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Offer, Send
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Flow, Part, Parts, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text
from zidara_vtt.ui.widgets.cards.tracks import captioned


class CrewStrip(CardStrip[CharacterView]):
    def __init__(self, session: Session, picks: Picks) -> None:
        build = partial(_character_card, Cards(session, picks))
        super().__init__(
            card_list(session, "The crew", lambda v: f"{v.sheet.name}, {v.status}", build, STRIP_HEIGHT),
            picks,
            "There is no crew yet. Press + and type a character's name.",
            lambda at: quick_character(session, self, at, then=picks.open_sheet.emit),
        )
        self._session = session
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table = table_of(self._session)
        self.show_records(
            as_placed(self._session, table.crew), steady=table.round.phase in ("act", "landing")
        )


def _character_card(cards: Cards, view: CharacterView) -> Card:
    who = view.sheet
    name = title(who.name, lambda name: EditCharacter(who=who.id, name=name))
    status = Text(
        view.status,
        theme.GOLD if view.ready else theme.MUTED,
        11,
        key="status",
        tip=f"{view.status.capitalize()}. Click to set what is left of their turn.".lstrip(". "),
        click=Offer(menu_of(cards.session, partial(fill_turn_menu, who.id))),
    )
    if who.status == "absent":
        arrive = Send(EditCharacter(who=who.id, status="present"))
        status = replace(status, tip="Absent. Click when their player arrives.", click=arrive)
    unplaced = Icon("map-pin-off", theme.FAINT, size=16, tip="Not on the map. Drag this card onto it.")
    name = replace(name, size=14)
    brief = replace(status, text=str(view.turn.actions) if view.ready else "–", bold=True)
    off_map = None if view.on_map or not who.present else unplaced
    named, bare = (
        [vitals.trait_box(who, t, named=named) for t in who.traits if t.has_box] for named in (True, False)
    )
    heads: list[Parts] = [
        [name, *named, off_map, status],
        [name, *bare, off_map, status],
        [name, *bare, brief],
        [name, _one_line(cards, who, bare, "more_traits"), brief],
    ]
    head = Fit([Row(parts, gap=3) for parts in heads])
    body = Column([head, _vitals(who), _chips(cards, view)], gap=2)
    return replace(cards.figure(who, body, over=not who.present), padding=(6, 3))


def _vitals(who: Character) -> Part:
    def tracks(size: float, across: int = 12) -> Part:
        pips, bars = (
            Row([vitals.aura(who, size), vitals.resolve(who, size)], gap=5),
            vitals.hurt_bars(who, size),
        )
        rows = [Row(bars[first : first + across], gap=3) for first in range(0, len(bars), across)]
        return Column([pips, *rows], gap=5 if len(rows) == 1 else 1)

    def stacked(die: float, pip: float, box: float) -> Part:
        pips = Column([vitals.aura(who, pip), vitals.resolve(who, pip)], gap=1)
        dice = Row([vitals.armour(who, die), vitals.confidence(who, die), pips], gap=1)
        return Column([dice, Row(vitals.hurt_bars(who, box), gap=box / 5)], gap=2)

    labelled = [
        captioned(vitals.armour(who, 27), "Armour", 9),
        captioned(vitals.confidence(who, 27), "Confidence", 9),
    ]
    bare = [vitals.armour(who, 27), vitals.confidence(who, 27)]
    # Each is narrower than the last, down to a track of twelve bars on the narrowest card.
    return Fit(
        [
            *(Row([*labelled, tracks(size)], gap=5) for size in (14, 12)),
            Row([*labelled, tracks(11.5, (who.bars + 1) // 2 if who.bars > 3 else 3)], gap=5),
            Row([*labelled, tracks(11.5, 2)], gap=3),
            Row([*bare, tracks(11)], gap=3),
            *(
                stacked(*sizes)
                for sizes in ((26, 12, 11), (24, 10, 9), (22, 9, 7.2), (17, 7, 5), (15, 6, 2.4))
            ),
        ]
    )


def _chips(cards: Cards, view: CharacterView) -> Part:
    who = view.sheet
    conditions = [cards.condition(who, condition) for condition in who.conditions]
    catches = [
        Chip(
            name,
            theme.MUTED,
            11,
            edge="",
            icon="bandage",
            padding=2,
            key=f"catch:{name}",
            tip=f"Catch: {name}. Click to let it bite.",
            click=Offer(menu_of(cards.session, partial(fill_catch_menu, who, name))),
        )
        for name in dict.fromkeys(who.catches)
    ]

    marks = [replace(mark_chip(mark), size=11, lines=1) for mark in dict.fromkeys(view.turn.marks)]
    return _one_line(cards, who, [*conditions, *marks, *catches])


def _one_line(cards: Cards, who: Character, parts: list[Part], key: str = "more") -> Part:
    everything = partial(fill_actor_menu, session=cards.session, picks=cards.picks, figure_id=who.id)
    return Flow(parts, gap=2, more=partial(more_chip, parts, everything, key=key))
