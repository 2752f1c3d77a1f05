"""Opens and closes the timeline, and lists its commands and those of the checkpoints."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.timeline.checkpoints import CHECKPOINTS, Checkpoint, checkpoints, with_name
from zidara_vtt.ui.canvas.camera import Camera, as_camera
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.command_table import CommandTable, Entry, Submenu
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.popups import NamePopup

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.timeline.past_view import PastView
    from zidara_vtt.ui.gm.timeline.scrubber import Scrubber
    from zidara_vtt.ui.gm.workspace import Workspace

OPENED = "Drag the track, or step with ← and →. The players still see the present."
WENT_BACK = "The campaign is as it was then. Undo brings you back."


def _leaves_play_alone(command: Command) -> bool:
    """The others would change the present, which the GM can't see just now."""
    harmless = command.id.startswith("timeline.") or (command.group == "tabs" and command.id != "view.reset")
    return harmless or command.menu in ("Campaign", "Screen", "Help")


class Timeline(QObject):
    """`view` and `scrubber` exist only while it is open."""

    def __init__(self, workspace: "Workspace", commands: CommandTable) -> None:
        super().__init__(workspace)
        self.view: PastView | None = None
        self.scrubber: Scrubber | None = None
        self._workspace = workspace
        self._session = session = workspace.session
        self._commands = commands
        self._focus: QWidget | None = None
        self._removed: Checkpoint | None = None
        session.changed.connect(self._follow)
        workspace.log.moment_asked.connect(self.open)

    @property
    def change(self) -> int:
        """The moment in sight."""
        return self.scrubber.moment.id if self.scrubber else self._session.table.history.head

    def open(self, change: int | None = None) -> None:
        try:
            if self.view is None:
                self._open()
            if self.scrubber and change is not None:
                self.scrubber.seek(change)
        except UserError as error:
            self._fail(str(error))

    def _open(self) -> None:
        from zidara_vtt.timeline.past import Past
        from zidara_vtt.ui.gm.timeline.past_view import PastView
        from zidara_vtt.ui.gm.timeline.scrubber import Scrubber

        session, workspace = self._session, self._workspace
        session.acting.emit()
        workspace.notes.writing.finish()
        self._focus = workspace.window().focusWidget()
        # Qt parks the tabs that are behind outside the window.
        front = next((key for key, dock in workspace.docks.items() if dock.x() >= 0), "log")
        past = Past(session.table)
        self.view = view = PastView(
            workspace, past, session.scene, workspace.game, self._commands, self._camera
        )
        self.scrubber = Scrubber(session, view)
        self.scrubber.failed.connect(self._fail)
        view.log.moment_asked.connect(self.open)
        view.session.refused.connect(session.refused)
        view.open_docks(workspace.docks[front].width(), front)
        view.setFocus()
        self._commands.allows = _leaves_play_alone
        session.noticed.emit(OPENED)

    def close(self) -> None:
        view, scrubber = self.view, self.scrubber
        self.view = self.scrubber = None
        if view is None:
            return
        if scrubber:
            scrubber.stop()
        self._commands.allows = None
        view.hide()
        view.deleteLater()
        self._session.acting.emit()
        self._workspace.take_focus()
        # Looked for among the living, because a tray may have replaced it.
        if self._focus in self._workspace.findChildren(QWidget) and self._focus.isVisible():
            self._focus.setFocus()

    def go_back(self, change: int) -> None:
        session = self._session
        scene = self.view.session.scene if self.view and change == self.change else None
        dropped = " What was waiting in the tray is dropped." if session.prompt else ""
        self.close()
        self._workspace.notes.writing.finish()
        if change == session.table.history.head:
            session.noticed.emit("The campaign is already at that moment.")
        elif session.restore(change):
            if scene not in (None, session.scene):
                session.look_at(scene)
            session.noticed.emit(WENT_BACK + dropped)

    def name(self, change: int, name: str) -> None:
        """No name removes the checkpoint."""
        session = self._session
        before = self._checkpoint_at(change)
        try:
            named = with_name(session.table, change, name)
        except UserError as error:
            session.refused.emit(str(error), None)
            return
        if session.set_setting(CHECKPOINTS, named or None):
            self._removed = None if name else before
            gone = f'Removed the checkpoint "{before.name}".' if before else ""
            session.noticed.emit(f'This moment is now the checkpoint "{name}".' if name else gone)
            if self.scrubber:
                self.scrubber.mark_track()

    def entries(self) -> list[Entry]:
        def while_open(key: str, title: str, run: Callable[["PastView", "Scrubber"], object]) -> Command:
            def run_open() -> None:
                self.open()
                if self.view and self.scrubber:
                    run(self.view, self.scrubber)

            return Command(f"timeline.{key}", "View", title, run_open, group="timeline")

        def plots(view: "PastView", scrubber: "Scrubber") -> None:
            view.toggle_plots()
            scrubber.catch_up()

        def toggle() -> None:
            self.close() if self.view else self.open()

        return [
            Command(
                "timeline.open",
                "View",
                "Timeline",
                toggle,
                ("Ctrl+G",),
                "timeline",
                checked=lambda: bool(self.view),
            ),
            while_open("plots", "Timeline: plot resources and clocks", plots),
            while_open("back", "Timeline: a step back", lambda view, _: view.track.step(-1)),
            while_open("forth", "Timeline: a step on", lambda view, _: view.track.step(1)),
            while_open("earlier", "Timeline: reach further back", lambda _, each: each.reach_further()),
            Command(
                "timeline.go",
                "Edit",
                "Go back to the timeline's moment",
                lambda: self.go_back(self.change),
                ("Ctrl+Shift+G",),
                "history",
                enabled=lambda: self.change != self._session.table.history.head,
            ),
            Command(
                "timeline.name",
                "Edit",
                "Name this moment as a checkpoint…",
                lambda: self._ask_name(self.change),
                ("Ctrl+Shift+K",),
                "checkpoints",
            ),
            self._listed("Look at a checkpoint", self.open),
            self._listed("Go back to a checkpoint", self.go_back),
            self._listed("Rename a checkpoint", self._ask_name),
            self._listed("Remove a checkpoint", lambda change: self.name(change, "")),
            Command(
                "timeline.put_back",
                "Edit",
                "Put back the removed checkpoint",
                lambda: self.name(self._removed.change, self._removed.name) if self._removed else None,
                group="checkpoints",
                enabled=lambda: self._removed is not None,
            ),
        ]

    def _listed(self, title: str, run: Callable[[int], object]) -> Submenu:
        def commands() -> list[Command]:
            return [
                Command(
                    f"timeline.{title}.{each.change}",
                    "Edit",
                    shorten(each.name, 60),
                    partial(run, each.change),
                )
                for each in reversed(checkpoints(self._session.table))
            ]

        return Submenu("Edit", title, commands, "checkpoints")

    def _ask_name(self, change: int) -> None:
        if self.view is None and change == self.change:
            # Or more typing in a note would be folded into the moment that is being named.
            self._workspace.notes.writing.finish()
            change = self.change
        known, window = self._checkpoint_at(change), self._workspace.window()
        NamePopup(
            window, "Name of the checkpoint", known.name if known else "", partial(self.name, change)
        ).pop_up()

    def _checkpoint_at(self, change: int) -> Checkpoint | None:
        return next((each for each in checkpoints(self._session.table) if each.change == change), None)

    def _camera(self, scene: int) -> Camera | None:
        canvas = self._workspace.board.canvas
        if scene == self._session.gm.canvas.scene:
            return None if canvas.is_fitted else canvas.camera()
        return as_camera(self._session.table.setting(f"camera.gm.{scene}"))

    def _follow(self) -> None:
        try:
            if self.scrubber:
                self.scrubber.start_afresh()
        except UserError as error:
            self._fail(str(error))

    def _fail(self, reason: str) -> None:
        self.close()
        self._session.refused.emit(reason, None)
