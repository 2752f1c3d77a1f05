"""The table as the GM's window uses it: the scene being looked at, the selection, and signals."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from zidara_vtt.errors import FileError, Refusal, StaleError, UserError
from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.notes import EditNote
from zidara_vtt.model.changes import Change
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Answer, Prompt
from zidara_vtt.model.runner import Script
from zidara_vtt.model.scene import Note, Scene
from zidara_vtt.table import REAL_DICE, Table
from zidara_vtt.ui.following import Follower
from zidara_vtt.ui.steps import Steps
from zidara_vtt.ui.unexpected import report_unexpected
from zidara_vtt.views.canvas import TokenView
from zidara_vtt.views.countdown import COUNTDOWN, as_countdown
from zidara_vtt.views.measuring import Measurer
from zidara_vtt.views.odds import PLAYERS_SEE_ODDS, Odds
from zidara_vtt.views.screens import GmView, LogLine, PlayerView
from zidara_vtt.views.showing import SHOWING, Showing, as_showing, knells, page_of

_log = logging.getLogger(__name__)


class Spot(NamedTuple):
    """A cell of a map, or else a box, or neither."""

    cell: Cell | None = None
    box: int | None = None


class Session(QObject):
    """Nothing here raises a `UserError`: it becomes `refused`, and the call returns False."""

    acting = Signal()
    """The GM is about to do something, so whatever was said of the last thing is stale."""
    changed = Signal()
    """`gm`, `player` or `prompt` is new."""
    jumping = Signal()
    """The campaign is about to be as it was at another moment."""
    landed = Signal(object)
    """This action is finished and stored. Undo and redo don't send it."""
    refused = Signal(str, object)
    """The reason, and the action to submit if the GM wants to overrule it, or None."""
    noticed = Signal(str)
    """Something that the GM should read once."""
    picked = Signal(int)
    """The GM clicked this record on the map: a token's owner, a zone, a note, or what an arrow shows."""
    setting_changed = Signal(str)
    aimed = Signal(object)
    """The `TemplateView` of an area that is aimed and not yet laid, or None. Only the GM sees it."""
    saving_changed = Signal()
    """`trouble` is new."""

    def __init__(self, table: Table, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.table = table
        self.steps = Steps(table)
        self.scene = table.state.campaign.showing
        self.selection: tuple[int, ...] = ()
        self.write_failed = False
        self.pointed_at: Callable[[], Spot] = Spot
        """Where the pointer is on the GM's map, which the board knows."""
        self.take_back_face: Callable[[], bool] = bool
        """Takes back the last face typed for the waiting roll, if there is one. The prompt tray knows."""
        self._knells: tuple[str, ...] = ()
        self.gm: GmView
        self.player: PlayerView | None
        self._project()
        self._follower = Follower(self, self._refresh)

    @property
    def trouble(self) -> str:
        """Why the file doesn't hold all that the window shows, or would not take the next action."""
        return str(self.table.store.file.trouble or self._follower.fault)

    @property
    def prompt(self) -> Prompt | None:
        return self.table.prompt

    @property
    def on_show(self) -> bool:
        return self.scene == self.table.state.campaign.showing

    @property
    def home(self) -> int:
        """The scene being looked at; or if that is a box's map, looked at in private, the box's scene."""
        return self.table.state.get(Scene, self.scene).within or self.scene

    @property
    def real_dice(self) -> bool:
        return bool(self.table.setting(REAL_DICE))

    @property
    def players_see_odds(self) -> bool:
        return bool(self.table.setting(PLAYERS_SEE_ODDS))

    def share_odds(self, public: Odds | None) -> None:
        """Of the roll being built. They last until the next change, when the tray must share them again."""
        line = str(public) if public and self.players_see_odds and self.on_show else ""
        if self.player and self.prompt is None and line != self.player.odds:
            self.player = replace(self.player, odds=line)
            self.setting_changed.emit(PLAYERS_SEE_ODDS)

    @property
    def unfinished_lines(self) -> tuple[LogLine, ...]:
        """What the waiting action has told so far, in the scene being looked at."""
        shown = self.table.shown
        told = sum(event.scene == self.scene for event in shown.events) if isinstance(shown, Draft) else 0
        return self.gm.log[len(self.gm.log) - told :]

    def submit(self, action: Action) -> bool:
        """Take an action in the scene being looked at. True also when it now waits at a prompt."""
        if action.scene is None:
            action = replace(action, scene=self.scene)
        return self._act(action, lambda: self.table.submit(action))

    def edit(self, action: Action, continues: int = 0) -> bool:
        """Store what is being typed, as `Table.edit` does. It doesn't send `landed`: play is undisturbed."""
        return self._attempt(lambda: self.table.edit(replace(action, scene=self.scene), continues))

    def play(self, action: Action, faces: Sequence[int]) -> bool:
        """Take an action with its faces given, beside any that waits. Like `edit`, it sends no `landed`."""
        return self._attempt(lambda: self.table.play(replace(action, scene=self.scene), Script(faces)))

    def answer(self, answer: Answer) -> bool:
        return self._act(self.table.waiting_action, lambda: self.table.answer(answer))

    def cancel(self) -> bool:
        return self._attempt(self.table.cancel)

    def undo(self) -> bool:
        self._knells = ()
        if self.prompt is not None:
            return self.take_back_face() or self._attempt(self.table.withdraw)
        return self._attempt(lambda: self.noticed.emit(f"Undid: {self.steps.undo()}"))

    def redo(self) -> bool:
        return self._attempt(lambda: self.noticed.emit(f"Redid: {self.steps.redo()}"))

    def restore(self, change: int) -> bool:
        self._knells = ()
        self.jumping.emit()
        return self._attempt(lambda: self.steps.jump(change))

    def look_at(self, scene: int) -> bool:
        """Bring a scene to the GM's window. The shared screen stays as it is."""

        def switch() -> None:
            # Loaded first, so that a damaged scene leaves the window where it was.
            if self.table.state.find(Scene, scene) is None:
                raise Refusal("That scene is no longer there.")
            self.table.gm_view(scene)
            self.scene, self.selection = scene, ()

        return self._attempt(switch, writes=False)

    def select(self, tokens: tuple[int, ...]) -> None:
        if tokens != self.selection:
            self.selection = tokens
            self._refresh()

    def token_of(self, owner: int) -> TokenView | None:
        return next((token for token in self.gm.canvas.tokens if token.owner == owner), None)

    def measurer(self, *, public: bool = False) -> Measurer:
        return self.table.measurer(self.scene, public=public)

    def set_setting(self, key: str, value: Any) -> bool:
        try:
            self.table.set_setting(key, value)
        except UserError as error:
            self._report(error, None, writes=True)
            return False
        if key == COUNTDOWN and self.player:
            # A tick is not worth building both views again.
            countdown = as_countdown(self.table.setting(key), self.table.state.campaign.showing)
            self.player = replace(self.player, countdown=countdown)
        if key == PLAYERS_SEE_ODDS:
            self._refresh()
        self.setting_changed.emit(key)
        return True

    @property
    def showing(self) -> Showing:
        """What the GM has put over the players' map."""
        return as_showing(self.table.setting(SHOWING))

    def show(self, record_id: int) -> bool:
        """Put a note or a game's page on the shared screen, live as it changes. 0 takes anything off.

        A secret note is first made known to the players, which is a step of undo.
        """
        if not record_id:
            self._knells = ()
            return self._put_up(None)
        note = self.table.shown.find(Note, record_id)
        if note and not note.shown and not self.edit(EditNote(note=note.id, shown=True)):
            return False
        record = self.table.shown.lookup(record_id)
        if record is None or page_of(self.table.shown, self.table.system, record_id) is None:
            self.refused.emit("That has no page that the players may see.", None)
            return False
        return self._put_up(Showing(record.id, record.scene))

    def show_title(self, title: str) -> bool:
        return self._put_up(Showing(title=title))

    def turn_to(self, leaf: int) -> bool:
        return self._put_up(replace(self.showing, leaf=leaf))

    def hush(self) -> None:
        """Take the sentences of clocks that have run out off the shared screen."""
        self._knells = ()
        self._refresh()

    def _put_up(self, showing: Showing | None) -> bool:
        stored = self.set_setting(SHOWING, showing)
        self._refresh()
        return stored

    def _act(self, action: Action | None, step: Callable[[], Change | None]) -> bool:
        finished: list[Change] = []

        def take() -> None:
            on_show = self.table.state.campaign.showing
            if change := step():
                finished.append(change)
                self._knells = knells(change.events, on_show) or self._knells
            if self.table.state.campaign.showing != on_show:
                self._knells = ()

        if not self._attempt(take, action):
            return False
        if finished:
            self.landed.emit(action)
        return True

    def _attempt(
        self, step: Callable[[], object], action: Action | None = None, *, writes: bool = True
    ) -> bool:
        self.acting.emit()
        try:
            with suppress(FileError):
                # Before anything is read from a file that may have been overwritten.
                self.table.store.file.look()
            before = self.table.history.head
            step()
        except UserError as error:
            self._report(error, action, writes=writes)
            return False
        except Exception as error:
            # The table has changed nothing.
            report_unexpected(error, "That was not done.")
            return False
        if writes:
            self.write_failed = False
        try:
            self._project()
        except Exception as error:
            taken_back = writes and self._go_back(before)
            self._refresh()
            report_unexpected(error, "That was taken back." if taken_back else "")
            return not taken_back
        self.changed.emit()
        return True

    def _go_back(self, head: int) -> bool:
        """To the last state that could be shown. What is taken back stays in the history."""
        table, now = self.table, self.table.history.head
        if now == head and table.prompt is None:
            return False
        try:
            table.restore(head)
            table.gm_view(self.scene if table.state.find(Scene, self.scene) else table.state.campaign.showing)
        except Exception:
            # So it was not the action's doing.
            with suppress(UserError):
                table.restore(now)
            return False
        self.selection = ()
        return True

    def _report(self, error: UserError, action: Action | None, *, writes: bool) -> None:
        message = str(error)
        if writes and isinstance(error, FileError):
            self.write_failed = True
        if isinstance(error, StaleError):
            message += self._follower.reload()
        can_overrule = action is not None and isinstance(error, Refusal) and error.overrulable
        self.refused.emit(message, replace(action, overrule=True) if action and can_overrule else None)

    def follow_file(self) -> None:
        """Notice a disk that has failed or come back, and catch up with the command line."""
        self._follower.follow()

    def _refresh(self) -> None:
        try:
            self._project()
        except Exception as error:
            # The GM keeps the last view, and the players must not. Often only the selection is at fault.
            self.player, self.selection = None, ()
            with suppress(Exception):
                self._project()
            report_unexpected(error, "")
        self.changed.emit()

    def _project(self) -> None:
        if self.table.state.find(Scene, self.scene) is None:
            self.scene = self.table.state.campaign.showing
        if self.home != self.scene and self.table.shown.get(Scene, self.home).opened == self.scene:
            # A map that is open is in play, and can't be looked at in private.
            self.scene = self.home
        self.selection = tuple(token for token in self.selection if self.table.shown.lookup(token))
        focus = self.selection[0] if len(self.selection) == 1 else 0
        self.gm = self.table.gm_view(self.scene, focus)
        try:
            self.player = replace(self.table.player_view(selected_token=focus), knells=self._knells)
        except Exception:
            # A black screen is safe, and a stale one may not be.
            _log.exception("The players' view could not be built")
            self.player = None
            self.noticed.emit("The players' view could not be built, so their screen is black.")
        else:
            self._follow_showing(self.player)

    def _follow_showing(self, view: PlayerView) -> None:
        """A page that has gone, or is secret again, must not come back unbidden. Pinning refiles a note."""
        showing = self.showing
        if showing.record:
            record = self.table.shown.lookup(showing.record) if view.shown else None
            with suppress(UserError):
                self.table.set_setting(SHOWING, record and replace(showing, scene=record.scene))
