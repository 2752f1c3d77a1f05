"""The dock of all that the campaign keeps for reuse."""

import re
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.lending import Folder
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import fold
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.conditions import AddCondition
from zidara_vtt.rules.zidara.dice import SIZES, DieName, die_name
from zidara_vtt.rules.zidara.library.actions import AddFromLibrary, KeepInLibrary
from zidara_vtt.rules.zidara.library.entries import Entry, Kept, ThreatEntry, on_offer
from zidara_vtt.rules.zidara.library.exchange import NOTHING_KEPT, SUFFIX, ExportLibrary, ImportLibrary
from zidara_vtt.rules.zidara.records.conditions import ConditionKind, OwnCondition
from zidara_vtt.ui.desk.entries import card_list, file_stem, scroll_over
from zidara_vtt.ui.games.zidara.editors.common import actors_of, table_of
from zidara_vtt.ui.games.zidara.library.cards import LibraryCards, Offered
from zidara_vtt.ui.games.zidara.library.drops import Drops, Landing
from zidara_vtt.ui.gm.dialogs import ask_files, ask_new_file
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.dice import DieButton

_KINDS = {"threat": "Threats", "character": "Characters", "condition": "Conditions"}
_EMPTY = {"character": "No character is kept yet. Right-click one and choose Keep in the library."}
_FILES = f"Zi'Dara libraries (*{SUFFIX});;All files (*)"
_COUNT = re.compile(r"\s*([1-9]\d?)\s+")


class LibraryDock(QWidget):
    """The filter looks through every kind. A number before it, as in "3 hounds", adds a group."""

    opened = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._kind = session, "threat"
        self._offered: list[Offered] = []
        self._drops = Drops(self, session, self._dropped)
        self.filter = QLineEdit()
        self.filter.setAccessibleName("Filter the library")
        self.filter.setPlaceholderText("Filter, or “3 hounds” and Enter")
        self.filter.setClearButtonEnabled(True)
        self.kinds = {
            kind: chip(words, partial(self._turn_to, kind), checked=False) for kind, words in _KINDS.items()
        }
        self.die = DieButton(6, theme.GOLD, sizes=SIZES, pixels=24, name="Conditions are placed at")
        self.die.setToolTip("The die at which a condition is placed")
        self.import_button = chip(
            "Import…", self.ask_import, role="flat", tip="Add a library file to this one"
        )
        self.export_button = chip(
            "Export…", self.ask_export, role="flat", tip="Write your own as a library file"
        )
        maker = LibraryCards(session, self._adding, self._die, self.ask_export)
        self.cards: CardList[Offered] = card_list(session, "Library", lambda each: each.what.name, maker.card)
        self.note = label(role="muted")
        self.note.setWordWrap(True)
        self._lay_out()
        self.filter.textChanged.connect(self._show)
        self.filter.returnPressed.connect(self._add_first)
        session.changed.connect(self._refresh)
        session.landed.connect(self._landed)
        self._refresh()

    def _lay_out(self) -> None:
        kinds, files, listing = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(page := QWidget())
        for button in self.kinds.values():
            kinds.addWidget(button)
        kinds.addStretch()
        kinds.addWidget(self.die)
        files.addStretch()
        files.addWidget(self.import_button)
        files.addWidget(self.export_button)
        listing.setContentsMargins(0, 0, 0, 0)
        listing.addWidget(self.cards)
        listing.addWidget(self.note)
        listing.addStretch()
        scroll_over(scroller := QScrollArea(), page)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 0)
        column.setSpacing(4)
        column.addWidget(self.filter)
        column.addLayout(kinds)
        column.addWidget(scroller, 1)
        column.addLayout(files)

    def showEvent(self, event: QShowEvent) -> None:
        self._drops.watch(self.window())

    def search(self) -> None:
        self.opened.emit()
        self.filter.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.filter.selectAll()

    def _refresh(self) -> None:
        state = self._session.table.state
        entries, conditions = (
            {kept.name for kept in state.all(Kept)},
            [own.kind for own in state.all(OwnCondition)],
        )
        offered = [Offered(entry, entry.name in entries) for entry in on_offer(state)]
        offered += [Offered(kind, kind in conditions) for kind in table_of(self._session).conditions]
        if offered != self._offered:
            self._offered = offered
            self._show()

    def _typed(self) -> tuple[int, list[str]]:
        text = self.filter.text()
        count = _COUNT.match(text)
        words = fold(text[count.end() if count else 0 :]).split()
        return (int(count[1]), [word.removesuffix("s") for word in words]) if count else (1, words)

    def _show(self) -> None:
        if words := self._typed()[1]:
            found = [each for each in self._offered if all(word in fold(each.words) for word in words)]
            found.sort(key=lambda each: not all(word in fold(each.what.name) for word in words))
        else:
            found = [each for each in self._offered if each.kind == self._kind]
        self.cards.show_records(found)
        self.note.setText("Nothing in the library has those words." if words else _EMPTY.get(self._kind, ""))
        self.note.setVisible(not found)
        self.die.setVisible(any(each.kind == "condition" for each in found))
        for kind, button in self.kinds.items():
            button.setChecked(kind == self._kind and not words)

    def _turn_to(self, kind: str) -> None:
        self._kind = kind
        self.filter.clear()
        self._show()

    def _die(self) -> DieName:
        return die_name(self.die.sides)

    def _adding(self, entry: Entry) -> AddFromLibrary:
        return AddFromLibrary(
            entry=entry.name, count=self._typed()[0] if isinstance(entry, ThreatEntry) else 1
        )

    def _add_first(self) -> None:
        found = self.cards.records.records() if self._typed()[1] else ()
        if found and isinstance(found[0].what, ConditionKind):
            self.cards.edit_part(found[0].id, "add")
        elif (
            found
            and not isinstance(found[0].what, ConditionKind)
            and self._session.submit(self._adding(found[0].what))
        ):
            self.filter.clear()

    def _dropped(self, key: str, landing: Landing) -> Action | None:
        what = next((each.what for each in self._offered if each.id == key), None)
        if isinstance(what, ConditionKind):
            carried = landing.figure in actors_of(self._session)
            return AddCondition(who=landing.figure, name=what.name, die=self._die()) if carried else None
        site = table_of(self._session).site
        places = site.places if site else ()
        if what and (box := next((p.id for p in places if p.id in (landing.box, landing.figure)), None)):
            return replace(self._adding(what), place=box)
        if what is None or landing.cell is None:
            return None
        return replace(
            self._adding(what), at=landing.cell, place=next((p.id for p in places if p.is_open), None)
        )

    def _landed(self, action: Action) -> None:
        # The dock may be behind another, so nothing else would show that it worked.
        if isinstance(action, KeepInLibrary | ImportLibrary) and self._session.gm.log:
            self._session.noticed.emit(self._session.gm.log[-1].text)

    def ask_import(self) -> None:
        folder = self._session.table.path.parent
        ask_files(self, "Import a library", folder, _FILES, lambda paths: self._import(paths[0]), many=False)

    def ask_export(self, only: str = "") -> None:
        state = self._session.table.state
        if not (only or len(state.all(Kept)) + len(state.all(OwnCondition))):
            self._session.refused.emit(NOTHING_KEPT, None)
            return
        start = self._session.table.path.with_name(
            f"{file_stem(only or self._session.gm.campaign, 'Library')}{SUFFIX}"
        )
        ask_new_file(self, "Export the library", start, _FILES, partial(self._export, only), replaces=True)

    def _import(self, path: Path) -> None:
        try:
            action = ImportLibrary(file=path.name).with_files(Folder(self._session.table, path.parent))
        except UserError as error:
            self._session.refused.emit(str(error), None)
        else:
            self._session.submit(action)
            self.opened.emit()

    def _export(self, only: str, path: Path) -> None:
        action = ExportLibrary(file=path.name, only=(only,) if only else (), overwrite=True)
        try:
            action.with_files(Folder(self._session.table, path.parent))
        except UserError as error:
            self._session.refused.emit(str(error), None)
        else:
            self._session.noticed.emit(f"Wrote {only or 'the library'} to {path}.")
