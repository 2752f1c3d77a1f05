"""Avatar Legends' part of the GM's window. It only wires its parts together."""

from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.geometry.templates import Shape
from zidara_vtt.rules.avatar.actions.exchanges import EndExchange, EndFight, StartExchange
from zidara_vtt.rules.avatar.actions.moves import Travel
from zidara_vtt.rules.avatar.actions.sheets import AddNpc
from zidara_vtt.rules.avatar.gm_views import GmTable
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.desk.characters import commands_for
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.wiring import PlayCommands, offer_placing, over, raise_dock
from zidara_vtt.ui.games.avatar.common import Picks, edit, everyone
from zidara_vtt.ui.games.avatar.docks.cards import CrewStrip
from zidara_vtt.ui.games.avatar.docks.exchange import ExchangeDock
from zidara_vtt.ui.games.avatar.docks.library import LibraryDock
from zidara_vtt.ui.games.avatar.header import Header
from zidara_vtt.ui.games.avatar.menus import engagement, fill_actor
from zidara_vtt.ui.games.avatar.sheets.dock import Sheets
from zidara_vtt.ui.games.avatar.sheets.quick import quick_character, quick_npc, quick_technique
from zidara_vtt.ui.games.avatar.tray.between import onward
from zidara_vtt.ui.games.avatar.tray.growth import ask_growth
from zidara_vtt.ui.games.avatar.tray.page import DIGITS
from zidara_vtt.ui.games.avatar.tray.tray import Tray
from zidara_vtt.ui.gm.game import Dock
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.menus import entry
from zidara_vtt.views.canvas import BoxView, TokenView


class AvatarDesk:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.picks = picks = Picks(session)
        self.header, self.tray, self.footer = (
            Header(session, picks),
            Tray(session, picks),
            CrewStrip(session, picks),
        )
        self.exchange, self.library = ExchangeDock(session, picks), LibraryDock(session, picks)
        self.sheets = Sheets(session)
        self.docks = (
            Dock("exchange", "Exchange", self.exchange),
            Dock("sheet", "Sheet", self.sheets),
            Dock("techniques", "Techniques", self.library),
        )
        self.commands = self._commands()
        picks.open_sheet.connect(self.sheets.open)
        picks.make_move.connect(self.tray.make_move)
        session.landed.connect(self._landed)
        for dock in (self.sheets, self.library):
            dock.opened.connect(partial(raise_dock, dock))

    def character_commands(self) -> list[Command]:
        commands = []
        for who in (view.sheet for view in everyone(self._session).values()):
            if isinstance(who, Character):
                attend = edit(who, present=not who.present)
                commands += commands_for(self._session, who, self.sheets.open, attend, here=who.present)
        return commands

    def confirm(self) -> None:
        self.tray.page.confirm()

    def dismiss(self) -> None:
        self.tray.dismiss()

    def aim(self, source: int, target: int) -> None:
        """Engages the two, or parts them if they are engaged."""
        cast = everyone(self._session)
        if source != target and source in cast and target in cast:
            self._session.submit(engagement(cast[source], target))

    def open_sheet(self, figure: int) -> None:
        self.sheets.open(figure)

    def travel(self, figures: tuple[int, ...], box: int) -> None:
        self._session.submit(Travel(who=figures, to=box))

    def lay_template(self, shape: Shape, origin: Cell, toward: Cell, length: int) -> None:
        """All in it become the targets of the technique that is picked."""
        caught = self._session.measurer().template(shape, origin, toward, max(length, 1)).caught
        owners = [token.owner for token in self._session.gm.canvas.tokens if token.id in caught]
        if not self.tray.turn.sweep(owners):
            self._session.noticed.emit("Pick a technique first, and then an area gives it its targets.")

    def fill_box_menu(self, menu: QMenu, box: BoxView) -> None:
        """Places have no rules in this game."""

    def fill_token_menu(self, menu: QMenu, token: TokenView) -> None:
        if view := everyone(self._session).get(token.owner):
            fill_actor(view, self.picks, Entries(menu, self._session), of_token=True)

    def fill_map_menu(self, menu: QMenu, cell: Cell) -> None:
        session, at = self._session, QCursor.pos()
        entry(menu, "New non-player character here…", partial(quick_npc, session, self.tray, at, cell))
        entry(menu, "New character here…", partial(quick_character, session, self.picks, self.tray, at, cell))
        off_map = [(view.id, view.sheet.name) for view in everyone(session).values() if not view.on_map]
        offer_placing(menu, session, cell, off_map, "All the companions")

    def _landed(self, action: object) -> None:
        # One who is added without a token shows nowhere else.
        if isinstance(action, StartExchange) or (isinstance(action, AddNpc) and action.at is None):
            raise_dock(self.exchange)

    def _commands(self) -> list[Command]:
        session, picks, tray = self._session, self.picks, self.tray
        play = PlayCommands[GmTable](session)

        def revealed(table: GmTable) -> bool:
            return table.exchange is not None and table.exchange.step != "choosing"

        play.add("exchange", "Start an exchange", picks.start_exchange, when=lambda t: t.exchange is None)
        play.add("exchange", "Take the exchange a step on", lambda: onward(session, picks)[1](), "E")
        play.add("exchange", "End the exchange", EndExchange(), "Shift+E", revealed)
        play.add("exchange", "End the fight", EndFight(), when=lambda t: not revealed(t))
        play.add("exchange", "End the session, and ask about growth…", lambda: ask_growth(session, tray))
        play.add("new", "New character…", lambda: quick_character(session, picks, tray, over(tray)))
        play.add(
            "new",
            "New non-player character…",
            lambda: quick_npc(session, tray, over(tray), session.pointed_at().cell),
            "N",
        )
        play.add("new", "New technique…", lambda: quick_technique(session, picks, tray, over(tray)))
        play.add("rules", "Search the techniques", self.library.search, "Ctrl+L")
        play.add("rules", "The table's rules", self.sheets.open_table_rules)
        play.add("tray", "Choose the target", partial(tray.press, "target"), "T")
        play.add("tray", "Pass", partial(tray.press, "pass"), "Shift+P", revealed)
        for digit in range(1, DIGITS + 1):
            title, pick = f"Pick option {digit} in the tray", partial(tray.pick, digit)
            play.add("tray", title, pick, str(digit), under="Pick an option")
        return play.commands
