"""The dock that shows one sheet at a time, with a chooser at its top. Each game says what is on them."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QStackedWidget,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from zidara_vtt.errors import UserError
from zidara_vtt.model.records import Named
from zidara_vtt.render import theme
from zidara_vtt.ui.desk.entries import file_stem, toggle_shown
from zidara_vtt.ui.desk.form import Form, Page, Panel, note, panel
from zidara_vtt.ui.gm.dialogs import ask_new_file
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.paper import write_pdf
from zidara_vtt.ui.widgets.chips import chip, plain_tip

_NOTHING, _TABLE_RULES = 0, -1
_WIDEST_LIST = 720


class _Chooser(QComboBox):
    """A long name ends in an ellipsis, and is whole in the list."""

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, option = QStylePainter(self), QStyleOptionComboBox()
        self.initStyleOption(option)
        combo, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(combo, option, field, self).width() - 2
        words = self.currentText() or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room)
        painter.drawComplexControl(combo, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        widths = (self.fontMetrics().horizontalAdvance(self.itemText(row)) for row in range(self.count()))
        self.view().setMinimumWidth(min(max(widths, default=0) + 48, _WIDEST_LIST))
        super().showPopup()


class SheetDock(QWidget):
    """`subject` is the id whose sheet is open. It outlasts its record, so that undo brings the sheet back."""

    opened = Signal()
    """Something was opened, and this dock should come to the front."""

    def __init__(self, session: Session, rules_page: Page) -> None:
        super().__init__()
        self.subject = _NOTHING
        self._session = session
        self._shown: object = None
        self._listed: list[tuple[int, str]] = []
        self._page = Page(session, "Sheet")
        self.cards = self._page.cards
        self.table_rules = rules_page
        self.chooser = _Chooser()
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

    def subjects(self) -> Mapping[int, Named]:
        """All that have a sheet, by id."""
        raise NotImplementedError

    def panels(self, form: Form, record: Named) -> list[Panel]:
        raise NotImplementedError

    def context(self, record: Named | None) -> object:
        """What else the sheet shows besides its record, so that it is redrawn when that changes."""
        return None

    def noun(self, record: Named) -> str:
        return record.noun

    def open(self, record_id: int) -> None:
        """An id that has no sheet does nothing."""
        if record_id in self.subjects():
            self._turn_to(record_id)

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

    def _refresh(self) -> None:
        subjects = self.subjects()
        listed = [(each.id, f"{each.name}  ·  {self.noun(each)}") for each in subjects.values()]
        listed.append((_TABLE_RULES, "The table's rules"))
        if listed != self._listed:
            self._listed = listed
            self.chooser.clear()
            self.chooser.addItems([words for _, words in listed])
        self.chooser.setCurrentIndex(next((n for n, row in enumerate(listed) if row[0] == self.subject), -1))
        self.chooser.setToolTip(plain_tip(self.chooser.currentText()))
        record = subjects.get(self.subject)
        table = self._session.table
        for button in (self.show_button, self.print_button):
            button.setVisible(bool(record and table.system.page(table.shown, record.id)))
        self.show_button.setChecked(shown := self._session.showing.record == self.subject)
        self.show_button.setText("Showing" if shown else "Show")
        self._pages.setCurrentWidget(self.table_rules if self.subject == _TABLE_RULES else self._page)
        if (shown_now := (record, self.context(record))) != self._shown:
            self._shown = shown_now
            hint = note("Double-click a card or a token to open its sheet, or choose one above.")
            form = Form(self._session, self)
            self.cards.show_records(self.panels(form, record) if record else [panel("nothing", "", [hint])])

    def _show(self) -> None:
        toggle_shown(self._session, self.subject)
        self._refresh()

    def _ask_where(self) -> None:
        who = self.subjects().get(self.subject)
        if who is not None:
            start = self._session.table.path.with_name(f"{file_stem(who.name, 'Sheet')}.pdf")
            kinds = "PDF files (*.pdf)"
            ask_new_file(
                self, "Print the sheet", start, kinds, lambda path: self._print(who, path), replaces=True
            )

    def _print(self, who: Named, path: Path) -> None:
        panels = self.panels(Form(self._session, self, paper=True), who)
        try:
            write_pdf(path, who.name, [[each.card] for each in panels])
        except UserError as error:
            self._session.refused.emit(str(error), None)
        else:
            self._session.noticed.emit(f"Wrote {who.name}'s sheet to {path}.")
