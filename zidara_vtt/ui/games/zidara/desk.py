"""Zi'Dara's part of the GM's window. It only wires its parts together."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.geometry.templates import Shape
from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.zidara.actions.rounds import StartRound
from zidara_vtt.rules.zidara.play.areas import Template
from zidara_vtt.rules.zidara.sites.actions import Go
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.wiring import offer_placing, raise_dock
from zidara_vtt.ui.games.zidara.commands import crew_commands, play_commands
from zidara_vtt.ui.games.zidara.docks.crew import CrewStrip
from zidara_vtt.ui.games.zidara.docks.menus import fill_actor_menu
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.docks.round import RoundDock
from zidara_vtt.ui.games.zidara.editors.common import table_of
from zidara_vtt.ui.games.zidara.editors.quick import quick_threat
from zidara_vtt.ui.games.zidara.editors.sheets import Sheets
from zidara_vtt.ui.games.zidara.header import Header
from zidara_vtt.ui.games.zidara.library.dock import LibraryDock
from zidara_vtt.ui.games.zidara.pacing import Pacing
from zidara_vtt.ui.games.zidara.site.dock import SiteDock
from zidara_vtt.ui.games.zidara.site.menus import fill_place_menu
from zidara_vtt.ui.games.zidara.tray.tray import Tray
from zidara_vtt.ui.gm.game import Dock
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.menus import entry
from zidara_vtt.views.canvas import BoxView, TokenView

if TYPE_CHECKING:
    from zidara_vtt.ui.games.zidara.rehearsal.window import RehearsalWindow


class ZidaraDesk:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.picks = Picks(session)
        self.pacing = Pacing(session)
        self.header = Header(session, self.pacing)
        self.tray = Tray(session, self.picks, self.pacing)
        self.footer = CrewStrip(session, self.picks)
        self.round = RoundDock(session, self.picks)
        self.sheets = Sheets(session, self.picks)
        self.site = SiteDock(session, self.picks)
        self.library = LibraryDock(session)
        self.docks = (
            Dock("round", "Round", self.round),
            Dock("sheet", "Sheet", self.sheets),
            Dock("site", "Site", self.site),
            Dock("library", "Library", self.library),
        )
        self.rehearsal: RehearsalWindow | None = None
        self.commands = play_commands(
            session, self.pacing, self.tray, self.sheets, self.site, self.library, self.rehearse
        )
        self.picks.rehearse.connect(self.rehearse)
        self.picks.open_sheet.connect(self.sheets.open)
        for dock in (self.sheets, self.site, self.library):
            dock.opened.connect(partial(raise_dock, dock))
        session.landed.connect(self._landed)

    def _landed(self, action: Action) -> None:
        if isinstance(action, StartRound):
            raise_dock(self.round)

    def rehearse(self) -> None:
        # Imported here, since most nights never start other processes.
        from zidara_vtt.ui.games.zidara.rehearsal.window import RehearsalWindow

        self.rehearsal = self.rehearsal or RehearsalWindow(self._session, self.header)
        self.rehearsal.present()

    def character_commands(self) -> list[Command]:
        return crew_commands(self._session, self.sheets)

    def confirm(self) -> None:
        self.tray.page.confirm()

    def dismiss(self) -> None:
        self.tray.dismiss()

    def aim(self, source: int, target: int) -> None:
        self.tray.compose(source, target)

    def open_sheet(self, figure: int) -> None:
        self.picks.open_sheet.emit(figure)

    def travel(self, figures: tuple[int, ...], box: int) -> None:
        self._session.submit(Go(to=box, who=figures))

    def lay_template(self, shape: Shape, origin: Cell, toward: Cell, length: int) -> None:
        self.tray.lay_template(Template(shape=shape, at=origin, toward=toward, length=max(length, 1)))

    def fill_box_menu(self, menu: QMenu, box: BoxView) -> None:
        if site := table_of(self._session).site:
            for place in (place for place in site.places if place.id == box.id):
                fill_place_menu(site, place, self.picks, Entries(menu, self._session))

    def fill_token_menu(self, menu: QMenu, token: TokenView) -> None:
        if token.owner:
            fill_actor_menu(menu, self._session, self.picks, token.owner, of_token=True)

    def fill_map_menu(self, menu: QMenu, cell: Cell) -> None:
        session, table = self._session, table_of(self._session)
        place = next((place.id for place in table.site.places if place.is_open), None) if table.site else None
        entry(
            menu,
            "New threat here…",
            partial(quick_threat, session, self.tray, QPoint(QCursor.pos()), cell, place),
        )
        off_map = [(view.id, view.sheet.name) for view in table.crew if not view.on_map]
        off_map += [(view.id, view.threat.name) for view in table.threats if not view.on_map]
        offer_placing(menu, session, cell, off_map, "The whole crew")
