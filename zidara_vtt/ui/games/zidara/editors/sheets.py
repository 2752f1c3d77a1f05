"""The dock that shows one sheet at a time, with a chooser at its top."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.model.scene import Zone
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.gm_views import SiteView
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.site import Thing
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.ui.games.zidara.docks.cards import Cards
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.editors.character import character_sheet
from zidara_vtt.ui.games.zidara.editors.common import actors_of, file_stem, table_of, toggle_shown
from zidara_vtt.ui.games.zidara.editors.form import Form, Page, Panel, note, panel
from zidara_vtt.ui.games.zidara.editors.opposition import clock_sheet, stake_sheet, threat_sheet
from zidara_vtt.ui.games.zidara.editors.table_rules import TableRules
from zidara_vtt.ui.games.zidara.site.sheets import place_sheet, thing_sheet, trap_sheet
from zidara_vtt.ui.gm.dialogs import ask_new_file
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.board import write_pdf
from zidara_vtt.ui.widgets.chips import chip

Subject = Character | Threat | Stake | Clock | Zone | Thing
_NOTHING, _TABLE_RULES = 0, -1


class Sheets(QWidget):
    """`subject` is the id whose sheet is open. It outlasts its record, so that undo brings the sheet back."""

    opened = Signal()
    """Something was opened, and this dock should come to the front."""

    def __init__(self, session: Session, picks: Picks) -> None:
        super().__init__()
        self.subject = _NOTHING
        self._session = session
        self._cards = Cards(session, picks)
        self._shown: object = None
        self._listed: list[tuple[int, str]] = []
        self._page = Page(session, "Sheet")
        self.cards = self._page.cards
        self.table_rules = TableRules(session)
        self.chooser = QComboBox()
        self.chooser.setAccessibleName("Whose sheet")
        self.chooser.setPlaceholderText("Choose a sheet")
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.setMaxVisibleItems(24)
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.activated.connect(self._choose)
        self.print_button = chip("Print…", self._ask_where, role="flat", tip="Write this sheet as a PDF")
        self.print_button.setIcon(theme.icon("printer"))
        self.show_button = chip(
            "Show", self._show, checked=False, role="flat", tip="Show on the shared screen"
        )
        self.show_button.setIcon(theme.icon("monitor"))
        self.show_button.setAccessibleName("Show on the shared screen")
        self._pages = QStackedWidget()
        self._pages.addWidget(self._page)
        self._pages.addWidget(self.table_rules)
        top = QHBoxLayout()
        top.setContentsMargins(6, 2, 6, 0)
        top.addWidget(self.chooser, 1)
        top.addWidget(self.show_button)
        top.addWidget(self.print_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        column.addWidget(self._pages)
        self.setMinimumWidth(300)
        session.changed.connect(self._refresh)
        session.setting_changed.connect(self._refresh)
        self._refresh()

    def open(self, record_id: int) -> None:
        """The party's id opens the table's rules. An id that has no sheet does nothing."""
        if record_id in self._subjects():
            self._turn_to(record_id)
        elif record_id and record_id == table_of(self._session).party.id:
            self.open_table_rules()

    def open_table_rules(self) -> None:
        self._turn_to(_TABLE_RULES)

    def _turn_to(self, subject: int) -> None:
        if subject != self.subject:
            for cards in (self.cards, self.table_rules.cards):
                if cards.field:
                    cards.field.finish()
            self.subject = subject
            self._page.verticalScrollBar().setValue(0)
            self._refresh()
        self.opened.emit()

    def _choose(self, row: int) -> None:
        self._turn_to(self._listed[row][0])

    def _subjects(self) -> dict[int, Subject]:
        table = table_of(self._session)
        others: list[Subject] = [*table.stakes, *table.clocks]
        for place in table.site.places if table.site else ():
            others += [place.box, *place.traps, *place.things]
        return {**actors_of(self._session), **{each.id: each for each in others}}

    def _refresh(self) -> None:
        subjects = self._subjects()
        listed = [(each.id, f"{each.name}  ·  {_noun(each)}") for each in subjects.values()]
        listed.append((_TABLE_RULES, "The table's rules"))
        if listed != self._listed:
            self._listed = listed
            self.chooser.clear()
            self.chooser.addItems([words for _, words in listed])
        self.chooser.setCurrentIndex(next((n for n, row in enumerate(listed) if row[0] == self.subject), -1))
        record = subjects.get(self.subject)
        for button in (self.show_button, self.print_button):
            button.setVisible(isinstance(record, Character))
        self.show_button.setChecked(shown := self._session.showing.record == self.subject)
        self.show_button.setText("Showing" if shown else "Show")
        self._pages.setCurrentWidget(self.table_rules if self.subject == _TABLE_RULES else self._page)
        site = table_of(self._session).site if isinstance(record, Zone | Thing | Stake) else None
        if (record, site) != self._shown:
            self._shown = record, site
            self.cards.show_records(_panels(Form(self._session, self), self._cards, site, record))

    def _show(self) -> None:
        toggle_shown(self._session, self.subject)
        self._refresh()

    def _ask_where(self) -> None:
        who = self._subjects().get(self.subject)
        if isinstance(who, Character):
            start = self._session.table.path.with_name(f"{file_stem(who.name, 'Character')}.pdf")
            kinds = "PDF files (*.pdf)"
            ask_new_file(
                self, "Print the sheet", start, kinds, lambda path: self._print(who, path), replaces=True
            )

    def _print(self, who: Character, path: Path) -> None:
        panels = character_sheet(Form(self._session, self, paper=True), who)
        try:
            write_pdf(path, who.name, [[each.card] for each in panels])
        except UserError as error:
            self._session.refused.emit(str(error), None)
        else:
            self._session.noticed.emit(f"Wrote {who.name}'s sheet to {path}.")


def _noun(record: Subject) -> str:
    return (
        "place"
        if isinstance(record, Zone)
        else "trap"
        if isinstance(record, Stake) and record.trap
        else record.noun
    )


def _panels(form: Form, cards: Cards, site: SiteView | None, record: Subject | None) -> list[Panel]:
    match record:
        case Zone() if site:
            return place_sheet(form, cards, site, record.id)
        case Thing() if site:
            return thing_sheet(form, site, record)
        case Stake() if site and record.trap:
            return trap_sheet(form, site, record, record.trap)
        case Character():
            return character_sheet(form, record)
        case Threat():
            return threat_sheet(form, record)
        case Stake():
            return stake_sheet(form, record)
        case Clock():
            return clock_sheet(form, record)
    return [
        panel("nothing", "", [note("Double-click a card or a token to open its sheet, or choose one above.")])
    ]
