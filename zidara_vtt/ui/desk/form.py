"""A sheet as a column of cards, and the parts that all sheets are made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.records import Figure
from zidara_vtt.render import theme
from zidara_vtt.ui.desk.entries import Entries, card_list, menu_of, scroll_over
from zidara_vtt.ui.gm.board.portrait import choose_portrait
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards import tracks
from zidara_vtt.ui.widgets.cards.acts import Act, Disclose, Offer, Open, Send, Type, type_name, type_number
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import SPRING, Column, Flow, Part, Parts, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Portrait, Text
from zidara_vtt.ui.widgets.cards.view import CardList

T = TypeVar("T")
Names = tuple[str, ...]
HIDDEN = "Hidden from the crew"
_LABEL_WIDTH = 70


@dataclass(frozen=True)
class Panel:
    id: str
    card: Card


def panel(key: str, heading: str, parts: Parts, *, beside: Part | None = None, gap: float = 6) -> Panel:
    top = Row([tracks.heading(heading), SPRING, beside]) if heading else None
    return Panel(key, Card(Column([top, *parts], gap=gap), padding=(10, 8)))


class Page(QScrollArea):
    """Showing new panels leaves the scroll position, and a field being typed in, as they are."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.cards: CardList[Panel] = card_list(
            session, name, lambda each: each.id.replace("_", " "), lambda each: each.card
        )
        self.cards.enter_clicks = True
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(6, 0, 6, 4)
        column.addWidget(self.cards)
        column.addStretch()
        scroll_over(self, page)


def swapped(items: tuple[T, ...], place: int, new: T | None) -> tuple[T, ...]:
    """With the item at this place changed, or left out if `new` is None."""
    return (*items[:place], *([] if new is None else [new]), *items[place + 1 :])


def labelled(text: str, part: Part | None) -> Part | None:
    return Row([Wide(Text(text, theme.MUTED, 12), _LABEL_WIDTH), part]) if part else None


def note(text: str) -> Text:
    return Text(text, theme.MUTED, 12, lines=0)


def menu_chip(key: str, text: str, click: Act, tip: str = "") -> Chip:
    return Chip(
        text, edge=theme.LINE, badge="chevron-down", badge_colour=theme.MUTED, key=key, tip=tip, click=click
    )


def removal(form: "Form", what: str, action: Action) -> Panel:
    return panel("remove", "", [form.button("remove", f"Remove this {what}", action)])


@dataclass(frozen=True)
class Form:
    """On `paper`, whatever is only a control is left out."""

    session: Session
    owner: QWidget
    paper: bool = False

    def control(self, part: T) -> T | None:
        return None if self.paper else part

    def name(self, name: str, rename: Callable[[str], object]) -> Part:
        click = type_name(name, rename)
        return Text(name, size=18, bold=True, lines=0, grow=True, key="name", tip="Rename", click=click)

    def prose(
        self, key: str, text: str, invitation: str, make: Callable[[str], object], size: int = 13
    ) -> Part | None:
        click = Type(text, make, invitation, width=400)
        if text:
            return Text(text, size=size, lines=0, grow=True, key=key, click=click)
        return self.control(
            Text(invitation, theme.FAINT, size, italic=True, lines=0, grow=True, key=key, click=click)
        )

    def number(self, key: str, what: str, value: int, span: range, make: Callable[[int], object]) -> Part:
        click = type_number(what, value, span[0], span[-1], make)
        return Chip(str(value), size=13, bold=True, square=True, padding=9, key=key, tip=what, click=click)

    def switch(self, key: str, text: str, on: bool, action: Action, tip: str = "") -> Part | None:
        """One whose key starts with "hidden" or "known" keeps a secret."""
        click = Disclose(action) if key.startswith(("hidden", "known")) else Send(action)
        return tracks.switch(text, on, key, click, tip) if on or not self.paper else None

    def one_of(self, key: str, options: Mapping[T, str], now: T, make: Callable[[T], Action]) -> Part:
        """Their keys are like "rank:boss"."""
        return Flow(
            [
                tracks.switch(
                    words, option == now, f"{key}:{option}", Send(None if option == now else make(option))
                )
                for option, words in options.items()
            ]
        )

    def chooser(
        self, key: str, options: Mapping[T, str], now: T, make: Callable[[T], Action], tip: str
    ) -> Part:
        def fill(menu: Entries) -> None:
            for option, words in options.items():
                menu.do(words, make(option), on=option == now)

        chip = menu_chip(key, options[now], self.offer(fill), tip)
        return replace(chip, badge="") if self.paper else chip

    def offer(self, fill: Callable[[Entries], object]) -> Offer:
        return Offer(menu_of(self.session, fill))

    def adder(self, key: str, text: str, click: Act) -> Part | None:
        return self.control(tracks.adder(text, key, click))

    def entry(self, hint: str, make: Callable[[str], object], completions: Sequence[str] = ()) -> Type:
        """Takes one after another, until Enter on an empty line."""
        return Type("", make, hint, completions, again=True, width=400)

    def remover(self, key: str, what: str, action: Action) -> Part | None:
        return self.control(
            Icon("x", theme.FAINT, size=18, key=key, tip=f"Remove {what}", click=Send(action))
        )

    def button(self, key: str, text: str, action: Action, tip: str = "") -> Part | None:
        return self.control(Chip(text, square=True, key=key, tip=tip, click=Send(action)))

    def named(
        self, key: str, name: str, change: Callable[[str | None], Action], edge: str = theme.FAINT
    ) -> Chip:
        """A chip that is retyped in place. `change` gets None when it is cleared or removed."""
        return Chip(
            name,
            edge=edge,
            lines=0,
            key=f"{key}:{name}",
            tip="Click to change it. Clear it to remove it.",
            click=Type(name, lambda text: change(text or None)),
            menu=menu_of(self.session, lambda menu: menu.do("Remove", change(None))),
        )

    def names(self, key: str, what: str, names: Names, make: Callable[[Names], Action]) -> list[Part | None]:
        def change(place: int, name: str | None) -> Action:
            return make(swapped(names, place, name))

        add = self.entry(f"A {what}, then Enter", lambda name: make((*names, name)))
        chips = [self.named(key, name, partial(change, place)) for place, name in enumerate(names)]
        return [*chips, self.adder(f"add_{key}", what[0].upper() + what[1:], add)]

    def portrait(self, who: Figure, colour: str, make: Callable[[str], Action]) -> Part | None:
        def take(picture: str) -> None:
            self.session.submit(make(picture))

        def choose(_: QPoint | None = None) -> None:
            choose_portrait(self.owner, self.session, take)

        def fill(menu: Entries) -> None:
            menu.call("Choose a picture…", choose)
            menu.do("Remove the portrait", make("")).setEnabled(bool(who.portrait))

        try:
            picture = QImage.fromData(self.session.table.picture(who.portrait)) if who.portrait else QImage()
        except UserError:
            # The sheet is where a lost portrait is replaced, so it must still open.
            picture = QImage()
        frame = Portrait(
            picture, colour, size=56, key="portrait", tip="Choose a portrait", click=Open(choose)
        )
        return None if self.paper and picture.isNull() else replace(frame, menu=menu_of(self.session, fill))
