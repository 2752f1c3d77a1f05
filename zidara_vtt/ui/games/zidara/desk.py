"""Zi'Dara's part of the GM's window. It only wires its parts together."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QDockWidget, QMenu

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.geometry.templates import Shape
from zidara_vtt.model.actions.tokens import PlaceToken
from zidara_vtt.rules.zidara.sites.actions import Go
from zidara_vtt.ui.games.zidara.commands import play_commands
from zidara_vtt.ui.games.zidara.docks.crew import CrewStrip
from zidara_vtt.ui.games.zidara.docks.menus import fill_actor_menu
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.docks.round import RoundDock
from zidara_vtt.ui.games.zidara.editors.quick import quick_threat
from zidara_vtt.ui.games.zidara.editors.sheets import Sheets
from zidara_vtt.ui.games.zidara.header import Header
from zidara_vtt.ui.games.zidara.pacing import Pacing
from zidara_vtt.ui.games.zidara.tray.page import entry, submenu, table_of
from zidara_vtt.ui.games.zidara.tray.tray import Tray
from zidara_vtt.ui.gm.game import Dock
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import BoxView, TokenView


class ZidaraDesk:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.picks = Picks(session)
        self.pacing = Pacing(session)
        self.header = Header(session, self.pacing)
        self.tray = Tray(session, self.picks, self.pacing)
        self.footer = CrewStrip(session, self.picks)
        self.round = RoundDock(session, self.picks)
        self.sheets = Sheets(session)
        self.docks = (Dock("round", "Round", self.round), Dock("sheet", "Sheet", self.sheets))
        self.commands = play_commands(session, self.pacing, self.tray, self.sheets)
        self.picks.open_sheet.connect(self.sheets.open)
        self.sheets.opened.connect(self._raise_sheets)

    def _raise_sheets(self) -> None:
        if isinstance(dock := self.sheets.parent(), QDockWidget):
            dock.raise_()

    def confirm(self) -> None:
        self.tray.page.confirm()

    def dismiss(self) -> None:
        self.tray.dismiss()

    def aim(self, source: int, target: int) -> None:
        self.tray.compose(source, target)

    def open_sheet(self, figure: int) -> None:
        self.sheets.open(figure)

    def travel(self, figures: tuple[int, ...], box: int) -> None:
        self._session.submit(Go(to=box, who=figures))

    def lay_template(self, shape: Shape, origin: Cell, toward: Cell, length: int) -> None:
        self.tray.compose(0)

    def fill_box_menu(self, menu: QMenu, box: BoxView) -> None:
        entry(menu, "The crew goes here", partial(self.travel, (), box.id))

    def fill_token_menu(self, menu: QMenu, token: TokenView) -> None:
        if token.owner:
            fill_actor_menu(menu, self._session, self.picks, token.owner)

    def fill_map_menu(self, menu: QMenu, cell: Cell) -> None:
        session, table = self._session, table_of(self._session)
        entry(
            menu, "New threat here…", partial(quick_threat, session, self.tray, QPoint(QCursor.pos()), cell)
        )
        off_map = [(view.id, view.sheet.name) for view in table.crew if not view.on_map]
        off_map += [(view.id, view.threat.name) for view in table.threats if not view.on_map]
        submenu(
            menu,
            "Put here",
            ((name, partial(session.submit, PlaceToken(who=key, at=cell))) for key, name in off_map),
        )
