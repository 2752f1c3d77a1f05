"""The GM's window. It only wires its parts together."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.loading import OnFirstUse
from zidara_vtt.model.actions.base import Action
from zidara_vtt.table import Table
from zidara_vtt.ui.collector import collect_in_main_thread
from zidara_vtt.ui.gm.banner import Banner, Offer
from zidara_vtt.ui.gm.board.board import Board
from zidara_vtt.ui.gm.board.drops import accept_as_copy, dropped_files, dropped_map
from zidara_vtt.ui.gm.command_table import CommandTable, key_name
from zidara_vtt.ui.gm.commands import OVERRULE, OVERRULE_KEY, all_entries
from zidara_vtt.ui.gm.crashes import unshowable
from zidara_vtt.ui.gm.displays import Displays, display_of
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.files import Files
from zidara_vtt.ui.gm.flip import FLIPPED_COMMANDS, Flip
from zidara_vtt.ui.gm.game import GameDesk
from zidara_vtt.ui.gm.game_entry import Game
from zidara_vtt.ui.gm.jobs import Jobs
from zidara_vtt.ui.gm.keeping.keeper import Keeper
from zidara_vtt.ui.gm.keys import KeyRouter
from zidara_vtt.ui.gm.map_files import MapFiles
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.notes.handouts import ask_picture
from zidara_vtt.ui.gm.notes.showing import SHOWING_COMMANDS
from zidara_vtt.ui.gm.prompt.tray import PromptTray
from zidara_vtt.ui.gm.sharing import Sharing
from zidara_vtt.ui.gm.tv.bar import TvBar
from zidara_vtt.ui.gm.workspace import Workspace
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.style import apply_sheet
from zidara_vtt.ui.widgets.chips import label, plain_tip, restyle

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.tv.panel import SetupPanel
    from zidara_vtt.ui.gm.welcome import Welcome

TITLE = "Zidara VTT"


class MainWindow(QMainWindow):
    """`session`, `desk`, `board` and `prompt_tray` are None while the welcome page shows."""

    _releasing = Signal()

    def __init__(self, games: Mapping[str, Game], memory: Memory | None = None) -> None:
        super().__init__()
        collect_in_main_thread(self)
        self.games = games
        self.systems = OnFirstUse({key: game.load_rules for key, game in games.items()})
        self.memory = memory or Memory()
        self.workspace: Workspace | None = None
        self.sharing: Sharing | None = None
        self.banner = Banner()
        self.jobs = Jobs(self.banner)
        self.files = Files(self)
        self.maps = MapFiles(self)
        self.keeper = Keeper(self)
        self.commands = CommandTable(self)
        self.displays = Displays(self, self.banner, self.memory)
        self.player_window = self.displays.window
        self.tv_bar = TvBar(self.commands)
        self._foot = QHBoxLayout()
        self._foot.addWidget(self.banner, 1)
        self._foot.addWidget(self.tv_bar)
        self._below = QVBoxLayout(foot := QWidget())
        self._below.setContentsMargins(0, 0, 0, 0)
        self._below.addWidget(self.keeper.bar)
        self._below.addLayout(self._foot)
        self.flip = Flip(self, [self.menuBar(), foot])
        self.status = label(role="muted")
        self.status.setContentsMargins(0, 4, 12, 0)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.flip.page)
        column = QVBoxLayout(centre := QWidget())
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._pages, 1)
        column.addWidget(foot)
        self.setCentralWidget(centre)
        self.setAcceptDrops(True)
        self.resize(QSize(1600, 900).boundedTo(display_of(self).availableSize()))
        KeyRouter(self, lambda: None if self.flip.screen else self.workspace, self._escaped)
        self.flip.changed.connect(self._show_page)
        self.keeper.changed.connect(self._show_status)
        self.commands.ran.connect(self._show_status)
        self.displays.changed.connect(self._show_tv)
        self._adopt(None)

    @cached_property
    def welcome(self) -> "Welcome":
        from zidara_vtt.ui.gm.welcome import Welcome

        self._pages.addWidget(page := Welcome(self.games, self.files, self.maps, self.open_campaign))
        return page

    @cached_property
    def tv_setup(self) -> "SetupPanel":
        from zidara_vtt.ui.gm.tv.panel import SetupPanel

        self._below.insertWidget(0, panel := SetupPanel(self.displays))
        panel.closed.connect(self._show_page)
        self._releasing.connect(panel.finish)
        return panel

    @property
    def session(self) -> Session | None:
        return self.workspace.session if self.workspace else None

    @property
    def desk(self) -> GameDesk | None:
        return self.workspace.desk if self.workspace else None

    @property
    def board(self) -> Board | None:
        return self.workspace.board if self.workspace else None

    @property
    def prompt_tray(self) -> PromptTray | None:
        return self.workspace.prompt_tray if self.workspace else None

    def resume(self, path: Path | None = None) -> None:
        """Show the window as it was left, with this campaign or else the last."""
        room = display_of(self).availableSize()
        if not self.restoreGeometry(self.memory.state("window")) and room.height() <= self.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        # First, so that the window is styled and laid out once, and the welcome page is not made for nothing.
        try:
            if last := path or self.memory.get("campaign", str, ""):
                self.open_campaign(Path(last))
        finally:
            apply_sheet()
            self.show()
        if self.workspace:
            self.displays.resume()

    def open_campaign(self, path: Path) -> bool:
        """If it won't open, the banner says why and all else stays as it was."""
        try:
            return self.load(path)
        except UserError as error:
            self.files.explain_unopened(path, error)
            return False

    def load(self, path: Path) -> bool:
        """False if the campaign now open can't yet be closed."""
        path = path.absolute()
        if not self._may_close(partial(self.open_campaign, path)):
            return False
        table = Table.open(path, self.systems, queuing=True)
        try:
            session = Session(table)
            if self.memory.recent()[:1] == [path]:
                session.look_at(self.memory.get("scene", int, session.scene))
            workspace = Workspace(session, self.games[table.system.key], self.commands, self.memory)
        except BaseException as error:
            table.close()
            if isinstance(error, Exception) and not isinstance(error, UserError):
                raise unshowable(path, error) from error
            raise
        self.remember(path)
        self._adopt(workspace)
        if self.isVisible():
            self.displays.resume()
        self.keeper.follow(session)
        return True

    def remember(self, campaign: Path) -> None:
        self.memory.add_recent(campaign)
        self.memory.set("campaign", str(campaign))

    def close_campaign(self) -> None:
        if self._may_close(self.close_campaign):
            self.memory.set("campaign", "")
            self._adopt(None)

    def _may_close(self, again: Callable[[], object]) -> bool:
        return self.workspace is None or (
            self.workspace.notes.writing.may_close() and self.keeper.may_close(again)
        )

    def _adopt(self, workspace: Workspace | None) -> None:
        was_black = self.sharing is not None and self.sharing.blackout
        self._release()
        self.workspace = workspace
        if workspace:
            self.sharing = Sharing(workspace, self.displays)
            if was_black:
                self.sharing.black_out()
            self.player_window.set_content(self.sharing.new_screen())
            self._pages.addWidget(workspace)
            session, board = workspace.session, workspace.board
            session.acting.connect(self.banner.clear)
            session.refused.connect(self._refused)
            session.noticed.connect(self.banner.notice)
            for signal in (session.changed, session.setting_changed, session.refused, session.saving_changed):
                signal.connect(self._show_status)
            board.hint_changed.connect(self.banner.set_hint)
            board.canvas.problem.connect(self.banner.warn)
            board.map_dropped.connect(self.maps.take_drop)
            workspace.notes.picture_wanted.connect(partial(ask_picture, workspace, self.jobs))
            self._foot.insertWidget(1, workspace.showing)
            workspace.showing.refresh()
        self.commands.set_entries(
            all_entries(self), [self.flip.page, *([workspace.board] if workspace else [])]
        )
        self.banner.set_hint(workspace.board.hint if workspace else "")
        self._show_page()

    def _release(self) -> None:
        self.flip.leave()
        self.jobs.cancel()
        self._releasing.emit()
        if self.sharing:
            self.sharing.stop()
        self.player_window.set_content(None)
        if old := self.workspace:
            old.save_layout()
            # Hidden first, so that the camera and an editor still being typed in are stored.
            old.hide()
            old.session.blockSignals(True)
            for timer in old.session.findChildren(QTimer):
                timer.stop()
            self.keeper.let_go()
            old.session.table.close()
            self._pages.removeWidget(old)
            old.showing.setParent(old)
            old.showing.knell_timer.stop()
            old.deleteLater()
        self.workspace = self.sharing = None
        self.banner.clear()

    def _show_page(self) -> None:
        flipped = self.flip.screen is not None
        self.commands.only = (*FLIPPED_COMMANDS, *SHOWING_COMMANDS) if flipped else None
        if flipped:
            self._pages.setCurrentWidget(self.flip.page)
        elif self.workspace:
            self._pages.setCurrentWidget(self.workspace)
            self.workspace.take_focus()
        elif self.isVisible():
            self.welcome.show_recent(self.memory.recent())
            self._pages.setCurrentWidget(self.welcome)
            self.welcome.setFocus()
        self._show_status()

    def _show_status(self) -> None:
        session = self.session
        name = shorten(session.gm.campaign, 60) if session else ""
        unsaved = self.keeper.refresh()
        # A restored backup has the campaign's own name.
        file = f" ({session.table.path.name})" if session and session.table.path.stem != name else ""
        self.setWindowTitle(f"{name}{file} · {TITLE}" if name and not self.flip.screen else TITLE)
        before = self.status.text()
        self.status.setText(name and f"{name} · {unsaved or 'saved'}")
        self.status.setToolTip(plain_tip(str(session.table.path)) if session else "")
        restyle(self.status, "problem" if unsaved else "muted")
        if self.status.text() != before:
            # Set again, because the menu bar measures its corner only then.
            self.menuBar().setCornerWidget(self.status)
        self.banner.set_latest(session.gm.log[-1].text if session and session.gm.log else "")
        if self.workspace:
            self.workspace.top_bar.refresh()
            self.memory.set("scene", self.workspace.session.scene)
        self._show_tv()

    def _show_tv(self) -> None:
        self.tv_bar.refresh(shown=self.sharing is not None and self.player_window.isVisible())

    def _refused(self, reason: str, overruling: Action | None) -> None:
        offer = None
        if self.session and overruling:
            offer = Offer(OVERRULE, partial(self.session.submit, overruling), key_name(OVERRULE_KEY))
        self.banner.warn(reason, offer)

    def _escaped(self) -> None:
        if self.flip.screen:
            self.flip.leave()
        else:
            self.banner.clear()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._show_page()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.flip.screen is None and (dropped_files(event.mimeData()) or event.mimeData().hasImage()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if dropped := dropped_map(event.mimeData()):
            accept_as_copy(event)
            self.maps.take_drop(dropped)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close(self.close):
            event.ignore()
            return
        self.memory.set_state("window", self.saveGeometry())
        self._release()
        self.displays.shut_down()
