"""LIMITLESS's part of the GM's window. It only wires its parts together."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.geometry.templates import Shape
from zidara_vtt.model.actions.boxes import PutInBox
from zidara_vtt.model.prompts import Prompt, Roll
from zidara_vtt.rules.limitless.actions import rounds
from zidara_vtt.rules.limitless.actions.sheets import PlaceParty
from zidara_vtt.rules.limitless.gm_views import GmTable
from zidara_vtt.rules.limitless.play.table import unplaced_party
from zidara_vtt.rules.limitless.preview import hands_if
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.desk.characters import commands_for
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.desk.wiring import PlayCommands, offer_placing, raise_dock
from zidara_vtt.ui.games.limitless.cards import CrewStrip
from zidara_vtt.ui.games.limitless.common import PLANNING, edit, speaking, table_of
from zidara_vtt.ui.games.limitless.countdown import Clock
from zidara_vtt.ui.games.limitless.dice_sheet import DiceForm, DiceSheet
from zidara_vtt.ui.games.limitless.group import all_in_sight
from zidara_vtt.ui.games.limitless.header import Header
from zidara_vtt.ui.games.limitless.menus import fill_fighter
from zidara_vtt.ui.games.limitless.quick import quick_character, quick_damage, quick_foe
from zidara_vtt.ui.games.limitless.round import RoundDock
from zidara_vtt.ui.games.limitless.sheets import Sheets
from zidara_vtt.ui.games.limitless.tray import Tray
from zidara_vtt.ui.gm.game import Dock
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import BoxView, TokenView


class LimitlessDesk:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.picks = CardPicks(session)
        self.clock = Clock(session)
        self.header = Header(session, self.clock)
        self.tray = Tray(session, self.picks)
        self.footer = CrewStrip(session, self.picks)
        self.round = RoundDock(session, self.picks, self.clock)
        self.sheets = Sheets(session)
        self.docks = (Dock("round", "Round", self.round), Dock("sheet", "Sheet", self.sheets))
        self.commands = self._commands()
        self.picks.open_sheet.connect(self.sheets.open)
        for dock in (self.round, self.sheets):
            dock.opened.connect(partial(raise_dock, dock))

    def form_for(self, prompt: Prompt) -> DiceForm | None:
        hands = table_of(self._session).hands
        if not isinstance(prompt, Roll) or prompt.hands != tuple(hand.dice for hand in hands):
            return None
        table = self._session.table
        sheet = DiceSheet(hands, partial(hands_if, table.state, table.system, self._session.scene))
        self.round.show_dice(sheet)
        return DiceForm(prompt, sheet, self._session)

    def character_commands(self) -> list[Command]:
        session, page, commands = self._session, self.tray.page, []
        for who in table_of(session).characters:
            here = who.status != "absent"
            attend = edit(who, status="absent" if here else "present")
            harms = {" takes damage…": partial(quick_damage, who, session, page, page.over_it())}
            commands += commands_for(session, who, self.sheets.open, attend, here=here, more=harms)
        return commands

    def confirm(self) -> None:
        self.tray.page.confirm()

    def dismiss(self) -> None:
        self.tray.dismiss()

    def aim(self, source: int, target: int) -> None:
        self.tray.aim(source, target)

    def open_sheet(self, figure: int) -> None:
        self.sheets.open(figure)

    def travel(self, figures: tuple[int, ...], box: int) -> None:
        for figure in figures:
            self._session.submit(PutInBox(who=figure, box=box))

    def lay_template(self, shape: Shape, origin: Cell, toward: Cell, length: int) -> None:
        """The game has no areas: a template only measures."""

    def fill_box_menu(self, menu: QMenu, box: BoxView) -> None:
        """The game adds nothing to a box."""

    def fill_token_menu(self, menu: QMenu, token: TokenView) -> None:
        if who := table_of(self._session).fighter(token.owner):
            fill_fighter(who, None, Entries(menu, self._session))

    def fill_map_menu(self, menu: QMenu, cell: Cell) -> None:
        session, table, entries = self._session, table_of(self._session), Entries(menu, self._session)
        entries.ask("New foe here…", partial(quick_foe, cell=cell))
        entries.ask("New character here…", partial(quick_character, cell=cell))
        if len(unplaced_party(session.table.state, session.scene)) > 1:
            entries.do("Put the party here", PlaceParty(at=cell))
        off_map = (who for who in (*table.characters, *table.foes) if not session.token_of(who.id))
        offer_placing(menu, session, cell, ((who.id, who.name) for who in off_map))

    def _commands(self) -> list[Command]:
        session, page, play = self._session, self.tray.page, PlayCommands[GmTable](self._session)

        def during(*phases: str) -> Callable[[GmTable], bool]:
            return lambda table: table.fight.phase in phases

        def take(index: int) -> None:
            if index < len(speakers := speaking(table_of(session))):
                self.tray.take(speakers[index].id)

        planning, declaring, resolving = during(*PLANNING), during("declare"), during("resolve")
        play.add("round", "Start a round", rounds.StartRound(repeat=True), "", during("idle", "done"))
        play.add("round", "Start the countdown", rounds.StartCountdown(), "", during("stage"))
        play.add("round", "Call time", rounds.CallTime(), "T", declaring)
        play.add("round", "Roll all Checks", rounds.RollChecks(), "", planning)
        play.add("round", "Resolve the next Intensity", rounds.Resolve(), "", resolving)
        play.add("round", "Resolve all the rest", rounds.Resolve(all=True), "E", resolving)
        play.add("round", "End the fight", rounds.EndFight(), "Shift+E", during(*PLANNING, "resolve", "done"))
        play.add("clock", "Pause or resume the countdown", self.clock.toggle, "C", declaring)
        play.add("clock", "Extend the countdown", self.clock.extend, "Shift+C", declaring)
        play.add("new", "New character…", lambda: quick_character(session, page, page.over_it()))
        play.add(
            "new",
            "New foe…",
            lambda: quick_foe(session, page, page.over_it(), session.pointed_at().cell),
            "N",
        )
        play.add("new", "The table's rules", self.sheets.open_table_rules)
        play.add("crew", "Choose a target…", partial(self.tray.press, "target"), "G", planning)
        play.add("crew", "Declare something else…", partial(self.tray.press, "other"), "Shift+O", planning)
        play.add(
            "crew",
            "Give all foes in sight one order",
            lambda: self.tray.take_group(all_in_sight(table_of(session))),
            "Shift+A",
            during("stage"),
        )
        for n in range(6):
            play.add(
                "crew", f"Speak for character or foe {n + 1}", partial(take, n), str(n + 1), under="Speak for"
            )
        return play.commands
