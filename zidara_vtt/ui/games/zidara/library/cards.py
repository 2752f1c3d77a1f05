"""The cards of the library's threats, characters and conditions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtGui import QImage

from zidara_vtt.errors import UserError
from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.conditions import AddCondition, ForgetCondition
from zidara_vtt.rules.zidara.dice import DieName, challenge_die
from zidara_vtt.rules.zidara.library.actions import AddFromLibrary, EditLibraryEntry
from zidara_vtt.rules.zidara.library.entries import Entry, ThreatEntry
from zidara_vtt.rules.zidara.records.conditions import ConditionKind
from zidara_vtt.ui.desk.entries import Entries, menu_of
from zidara_vtt.ui.games.zidara.docks.cards import PADDING, aside
from zidara_vtt.ui.games.zidara.editors.common import actors_of, table_of
from zidara_vtt.ui.games.zidara.editors.looks import condition_words, gm_tag_chip
from zidara_vtt.ui.games.zidara.editors.quick import quick_value
from zidara_vtt.ui.games.zidara.shared.pieces import condition_chip
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call, Offer, Type, type_name
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Icon, Portrait, Text

# A dragged card carries its offer's id, in UTF-8.
LIBRARY_MIME = "application/x-zidara-library-entry"
_GROUPS = (2, 3, 4, 5, 6, 8, 10)


@dataclass(frozen=True)
class Offered:
    """One that isn't the campaign's `own` comes with the program."""

    what: Entry | ConditionKind
    own: bool

    @property
    def kind(self) -> str:
        what = self.what
        return (
            "condition"
            if isinstance(what, ConditionKind)
            else "threat"
            if isinstance(what, ThreatEntry)
            else "character"
        )

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.what.name}"

    @property
    def words(self) -> str:
        """All that the filter looks through."""
        what = self.what
        if isinstance(what, ConditionKind):
            return " ".join((self.id, what.passive, what.active))
        if isinstance(what, ThreatEntry):
            return " ".join(
                (self.id, what.about, what.rank, "layered" * what.layered, *(tag.name for tag in what.tags))
            )
        return " ".join((self.id, what.about, *what.titles, *what.archetypes))


@dataclass(frozen=True)
class LibraryCards:
    """`adding` takes the count that is typed in the dock, and `die` is the one chosen there."""

    session: Session
    adding: Callable[[Entry], Action]
    die: Callable[[], DieName]
    export: Callable[[str], object]

    def card(self, offered: Offered) -> Card:
        what = offered.what
        if isinstance(what, ConditionKind):
            body, fill = self._condition(what), partial(self._fill_condition, what, offered.own)
        else:
            body, fill = self._entry(what, offered.own), partial(self._fill_entry, what, offered.own)
        drag = LIBRARY_MIME, offered.id.encode()
        return Card(body, padding=PADDING, menu=menu_of(self.session, fill), drag=drag)

    def _entry(self, entry: Entry, own: bool) -> Part:
        rename = type_name(entry.name, lambda name: EditLibraryEntry(entry=entry.name, name=name))
        name = Text(entry.name, bold=True, grow=True, key="name", edit=rename if own else None)
        if isinstance(entry, ThreatEntry):
            die = Die(challenge_die(entry.challenge), theme.FOE, size=26, tip=f"Challenge {entry.challenge}")
            notes, chips = [entry.rank.title(), "Layered" * entry.layered], list(map(gm_tag_chip, entry.tags))
            stock = " · ".join(f"{each.intent} {'+'.join(each.dice)}" for each in entry.stock)
        else:
            die, notes, stock = None, list(entry.archetypes) or ["Character"], ""
            chips = [Chip(title, edge=theme.CREW) for title in entry.titles]
        add = Call(lambda: self.session.submit(self.adding(entry)))
        more = Offer(menu_of(self.session, partial(self._fill_entry, entry, own)))
        head = [
            self._portrait(entry),
            die,
            name,
            aside(" · ".join(filter(None, notes))),
            Icon("plus", theme.GOLD, size=22, key="add", tip="Add to the scene, or drag it there", click=add),
            Icon("ellipsis", key="more", tip="A group, a place, and more", click=more),
        ]
        about = Text(entry.about, theme.MUTED, 12, italic=True, lines=3) if entry.about else None
        telegraphs = Text(stock, theme.MUTED, 11, lines=2) if stock else None
        return Column([Row(head, gap=4), about, Flow(chips, leading=3), telegraphs], gap=3)

    def _portrait(self, entry: Entry) -> Part | None:
        try:
            data = self.session.table.picture(entry.portrait) if entry.portrait else b""
        except UserError:
            return None
        return Portrait(QImage.fromData(data), theme.MUTED, size=30) if data else None

    def _fill_entry(self, entry: Entry, own: bool, menu: Entries) -> None:
        add, edit = partial(AddFromLibrary, entry=entry.name), partial(EditLibraryEntry, entry=entry.name)
        if isinstance(entry, ThreatEntry):
            menu.do("Add to the scene", add())
            menu.do("Add it hidden", add(hidden=True))
            groups = menu.under("Add a group")
            for count in _GROUPS:
                groups.do(str(count), add(count=count))
            if (site := table_of(self.session).site) and site.places:
                places = menu.under("Add to a place")
                for place in site.places:
                    places.do(place.box.name, add(place=place.id))
        else:
            menu.do("Add to the crew", add())
        menu.rule()
        menu.call("Export this one…", partial(self.export, entry.name))
        if own:
            about = Type(entry.about, lambda text: edit(about=text), "One line, for its card")
            menu.ask("Describe…", partial(quick_value, "Description", about))
            menu.do("Remove from the library", edit(remove=True))

    def _condition(self, kind: ConditionKind) -> Part:
        put = Offer(menu_of(self.session, partial(self._fill_carriers, kind)))
        words = Text(condition_words(kind).replace("\n", " "), theme.MUTED, 11, lines=3, grow=True)
        add = Icon(
            "plus", theme.GOLD, size=22, key="add", tip="Put it on someone, or drag it there", click=put
        )
        return Row([replace(condition_chip(kind.name, 0, good=kind.good), key="name"), words, add])

    def _fill_carriers(self, kind: ConditionKind, menu: Entries) -> None:
        for who in actors_of(self.session).values():
            menu.do(
                f"On {who.name}, at {self.die()}", AddCondition(who=who.id, name=kind.name, die=self.die())
            )
        if menu.menu.isEmpty():
            menu.menu.addAction("Nobody is here to carry it").setEnabled(False)

    def _fill_condition(self, kind: ConditionKind, own: bool, menu: Entries) -> None:
        self._fill_carriers(kind, menu)
        if own:
            menu.rule()
            menu.do("Remove from the library", ForgetCondition(name=kind.name))
