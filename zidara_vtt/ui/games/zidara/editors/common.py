"""What the docks and the editors share: the game's view, lists that submit actions, and menu entries."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar, cast

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea, QWidget

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.zidara.dice import SIZES, DieName, die_name
from zidara_vtt.rules.zidara.gm_views import CharacterView, GmTable, ThreatView
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Threat
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import FillMenu, PickDie
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Flow, Part
from zidara_vtt.ui.widgets.cards.parts import Die
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.menus import branch, entry
from zidara_vtt.ui.widgets.records import R, RecordListModel

V = TypeVar("V", CharacterView, ThreatView)


def table_of(session: Session) -> GmTable:
    return cast(GmTable, session.gm.game)


def actors_of(session: Session) -> dict[int, Character | Threat]:
    table = table_of(session)
    return {
        **{view.id: view.sheet for view in table.crew},
        **{view.id: view.threat for view in table.threats},
    }


def as_placed(session: Session, views: Sequence[V]) -> list[V]:
    """Among a site's boxes nobody needs a token, so none is marked as off the map."""
    return [replace(view, on_map=True) if session.gm.canvas.boxes else view for view in views]


def toggle_shown(session: Session, record_id: int) -> None:
    session.show(0 if session.showing.record == record_id else record_id)


def card_list(
    session: Session, name: str, text: Callable[[R], str], build: Callable[[R], Card], strip_height: int = 0
) -> CardList[R]:
    """Its parts' edits are actions, which its model submits."""
    records = RecordListModel(text, lambda _, action: isinstance(action, Action) and session.submit(action))
    cards = CardList(name, records, build, strip_height=strip_height)
    cards.refused.connect(lambda reason: session.refused.emit(reason, None))
    return cards


def scroll_over(area: QScrollArea, page: QWidget) -> None:
    area.setWidget(page)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    # Or a click on a card would bring the focus here, away from the tray.
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def file_stem(name: str, otherwise: str) -> str:
    return re.sub(r"[^\w '-]+", " ", name).strip()[:60] or otherwise


def under(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height()))


def sized_die(
    key: str, what: str, sides: int, colour: str, make: Callable[[DieName], object], size: float = 28
) -> Die:
    pick = PickDie(SIZES, sides, lambda chosen: make(die_name(chosen)), colour)
    return Die(sides, colour, size=size, key=key, tip=f"{what} d{sides}", click=pick)


def challenge_part(challenge: int, colour: str, make: Callable[[int], object], size: float = 28) -> Die:
    pick = PickDie(SIZES, challenge * 2, lambda sides: make(sides // 2), colour)
    return Die(challenge * 2, colour, size=size, key="die", tip=f"Challenge {challenge}", click=pick)


def dice_row(
    key: str,
    dice: tuple[int, ...],
    colour: str,
    make: Callable[[tuple[DieName, ...]], object],
    size: float,
    *,
    dashed: bool = False,
) -> Part:
    """Any die of several can be taken away. Their keys are like "die", "die:2", "die:3"."""
    sizes = (0, *SIZES) if len(dice) > 1 else SIZES

    def swap(place: int, sides: int) -> object:
        return make(tuple(die_name(die) for die in (*dice[:place], sides, *dice[place + 1 :]) if die))

    parts = [
        Die(
            sides,
            colour,
            dashed,
            size=size if len(dice) < 3 else size * 0.8,
            key=f"{key}:{place + 1}" if place else key,
            tip=f"d{sides}",
            click=PickDie(sizes, sides, partial(swap, place), colour),
        )
        for place, sides in enumerate(dice)
    ]
    return Flow(parts, gap=0)


class Entries:
    """Adds entries that submit actions or open popups."""

    def __init__(self, menu: QMenu, session: Session) -> None:
        self.menu = menu
        self.session = session

    def call(self, text: str, run: Callable[[], object], *, on: bool | None = None, tip: str = "") -> QAction:
        return entry(self.menu, text, run, on=on, tip=tip)

    def do(self, text: str, action: Action, *, on: bool | None = None, tip: str = "") -> QAction:
        session = self.session
        return self.call(text, lambda: session.submit(action), on=on, tip=tip)

    def ask(self, text: str, open_popup: Callable[[Session, QWidget, QPoint], object]) -> None:
        """An entry that opens a popup where the menu was."""
        session, top = self.session, self.menu
        while isinstance(parent := top.parentWidget(), QMenu):
            top = parent
        owner = parent or QApplication.activeWindow() or QApplication.topLevelWidgets()[0]
        self.call(text, lambda: open_popup(session, owner.window(), top.pos()))

    def under(self, text: str) -> "Entries":
        return Entries(branch(self.menu, text), self.session)

    def dice(self, text: str, current: int, make: Callable[[DieName], Action]) -> "Entries":
        sizes = self.under(text)
        for sides in SIZES:
            sizes.do(f"d{sides}", make(die_name(sides)), on=sides == current)
        return sizes

    def rule(self) -> None:
        self.menu.addSeparator()


def menu_of(session: Session, fill: Callable[[Entries], object]) -> FillMenu:
    return lambda menu: fill(Entries(menu, session))
