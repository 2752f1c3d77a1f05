"""Dune's part of the GM's window. It only wires its parts together."""

from functools import partial

from PySide6.QtWidgets import QMenu

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.geometry.templates import Shape
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.desk.wiring import offer_placing, raise_dock
from zidara_vtt.ui.games.dune.commands import crew_commands, play_commands
from zidara_vtt.ui.games.dune.common import table_of
from zidara_vtt.ui.games.dune.docks.conflict import ConflictDock
from zidara_vtt.ui.games.dune.docks.footer import Footer
from zidara_vtt.ui.games.dune.docks.menus import fill_layouts, fill_record_menu, fill_zone_menu
from zidara_vtt.ui.games.dune.editors.quick import quick_character
from zidara_vtt.ui.games.dune.editors.sheets import Sheets
from zidara_vtt.ui.games.dune.header import Header
from zidara_vtt.ui.games.dune.tray.tray import Tray
from zidara_vtt.ui.gm.game import Dock
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import BoxView, TokenView


class DuneDesk:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.picks = CardPicks(session)
        self.tray = Tray(session, self.picks)
        self.header = Header(session, self.tray)
        self.footer = Footer(session, self.picks)
        self.conflict = ConflictDock(session, self.picks)
        self.sheets = Sheets(session, self.picks)
        self.docks = Dock("conflict", "Conflict", self.conflict), Dock("sheet", "Sheet", self.sheets)
        self.commands = play_commands(session, self.header, self.tray, self.sheets)
        self.picks.open_sheet.connect(self.sheets.open)
        self.sheets.opened.connect(partial(raise_dock, self.sheets))

    def character_commands(self) -> list[Command]:
        return crew_commands(self._session, self.sheets)

    def confirm(self) -> None:
        self.tray.page.confirm()

    def dismiss(self) -> None:
        self.tray.dismiss()

    def aim(self, source: int, target: int) -> None:
        self.tray.take_turn(source)
        self.tray.choose(target)

    def open_sheet(self, figure: int) -> None:
        self.sheets.open(figure)

    def travel(self, figures: tuple[int, ...], box: int) -> None:
        self.tray.travel(figures, box)

    def lay_template(self, shape: Shape, origin: Cell, toward: Cell, length: int) -> None:
        """Dune has no areas of effect, so a template only measures."""

    def fill_box_menu(self, menu: QMenu, box: BoxView) -> None:
        fill_zone_menu(box.id, Entries(menu, self._session))

    def fill_piece_menu(self, menu: QMenu, piece: int) -> None:
        fill_record_menu(self.picks, piece, Entries(menu, self._session))

    def fill_token_menu(self, menu: QMenu, token: TokenView) -> None:
        if token.owner:
            self.fill_piece_menu(menu, token.owner)

    def fill_map_menu(self, menu: QMenu, cell: Cell) -> None:
        session, entries = self._session, Entries(menu, self._session)
        fill_layouts(entries.under("Lay out the zones"))
        entries.ask("New character here…", partial(quick_character, role="npc", cell=cell))
        off_map = ((view.id, view.sheet.name) for view in table_of(session).characters if not view.on_map)
        offer_placing(menu, session, cell, off_map, "All the players' characters")
