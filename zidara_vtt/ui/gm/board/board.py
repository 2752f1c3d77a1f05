"""The GM's map: wires the canvas, the tools and the session together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from zidara_vtt.model.actions.boxes import PutInBox
from zidara_vtt.model.actions.tokens import PlaceToken
from zidara_vtt.render.boxes import BoxHalo
from zidara_vtt.render.links import LinkMark, link_marks
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pins import pin_marks
from zidara_vtt.render.tokens import Halo, TokenMark
from zidara_vtt.ui.canvas.camera import Camera, as_camera
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.board.commands import board_commands
from zidara_vtt.ui.gm.board.drops import (
    accept_as_copy,
    can_take,
    dropped_figure,
    dropped_map,
    dropped_picture_file,
)
from zidara_vtt.ui.gm.board.editing import Editing
from zidara_vtt.ui.gm.board.key_pointer import KeyPointer
from zidara_vtt.ui.gm.board.menus import Menus
from zidara_vtt.ui.gm.board.rail import Rail
from zidara_vtt.ui.gm.game import GameDesk
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.draw.tool import DrawTool
from zidara_vtt.ui.gm.tools.entrance import EntranceTool
from zidara_vtt.ui.gm.tools.fog.tool import FogTool
from zidara_vtt.ui.gm.tools.ping import PingTool
from zidara_vtt.ui.gm.tools.places import PlacesTool
from zidara_vtt.ui.gm.tools.ruler import RulerTool
from zidara_vtt.ui.gm.tools.select import SelectTool
from zidara_vtt.ui.gm.tools.tool import Tool
from zidara_vtt.ui.gm.tools.zones import ZoneTool
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.arrow_keys import ARROWS
from zidara_vtt.views.canvas import CanvasView

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.board.grid_panel import GridPanel

_CAMERA_REST_MS = 600


class Board(QWidget):
    """Esc goes by to the window, which calls `cancel`."""

    hint_changed = Signal(str)
    pinged = Signal(object)
    """A `Point`. This and the next two are fit for the players' screen as they are."""
    ruled = Signal(object)
    routed = Signal(object)
    range_shown = Signal(bool)
    map_dropped = Signal(object)
    """A list of paths, or the bytes of a picture."""
    _map_changed = Signal()

    _unsaved_camera: tuple[int, Camera | None] | None = None

    def __init__(self, session: Session, desk: GameDesk) -> None:
        super().__init__()
        self._session = session
        self._shown: CanvasView | None = None
        self.hint = ""
        self.shows_range = True
        # Not the bound method: the session's table is replaced when the file is read again.
        self.canvas = CanvasWidget(lambda picture: session.table.picture(picture), for_players=False)
        self.bench = Bench(session, desk, self.canvas)
        self.tools: Sequence[Tool] = [
            kind(self.bench)
            for kind in (SelectTool, DrawTool, ZoneTool, PlacesTool, RulerTool, PingTool, FogTool)
        ]
        self.tool: Tool = self.tools[0]
        self.entrance, self._entrance_due = EntranceTool(self.bench), False
        self._on_show = session.on_show
        self.key_pointer = KeyPointer(self.canvas, lambda: self.tool, self._stir)
        self.editing = Editing(self.bench, self.map_dropped.emit)
        session.pointed_at = self.editing.pointed_at
        self._menus = Menus(self.bench, self.editing)
        self.rail = Rail(self.tools, self.choose)
        self.commands: Sequence[Command] = board_commands(self)
        self._strips = QVBoxLayout()
        self._camera_rest = QTimer(self, singleShot=True, interval=_CAMERA_REST_MS)

        self._layout = layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.rail, 0, 0, 3, 1)
        layout.addLayout(self._strips, 1, 1)
        layout.addWidget(self.canvas, 2, 1)
        layout.setRowStretch(2, 1)
        layout.setColumnStretch(1, 1)
        self.setFocusProxy(self.canvas)
        self.setAcceptDrops(True)
        self._connect()
        self.choose(self.tool)
        self._refresh()

    @cached_property
    def grid_panel(self) -> "GridPanel":
        from zidara_vtt.ui.gm.board.grid_panel import GridPanel

        self._layout.addWidget(panel := GridPanel(self._session, self._close_grid_panel), 0, 1)
        self._map_changed.connect(panel.refresh)
        return panel

    @property
    def _is_setting_grid(self) -> bool:
        return "grid_panel" in vars(self) and not self.grid_panel.isHidden()

    def _connect(self) -> None:
        hands, bench = self.canvas.hands, self.bench
        hands.pressed.connect(partial(self._use, lambda: self.tool.press))
        hands.moved.connect(partial(self._use, lambda: self.tool.move))
        hands.released.connect(partial(self._use, lambda: self.tool.release))
        hands.double_clicked.connect(partial(self._use, lambda: self.tool.double_click))
        hands.menu_asked.connect(self.open_menu)
        bench.pinged.connect(self.pinged)
        bench.ruled.connect(self.ruled)
        bench.routed.connect(self.routed)
        bench.stirred.connect(self._stir)
        bench.name_field.closed.connect(self._stir)
        self.canvas.camera_moved.connect(self._note_camera)
        self._camera_rest.timeout.connect(self._save_camera)
        self._session.changed.connect(self._refresh)
        self._session.aimed.connect(self.canvas.show_aim)

    def choose(self, tool: Tool) -> None:
        """It need not be on the rail."""
        self.bench.name_field.finish(keep=False)
        self.key_pointer.put_away()
        self.tool.cancel()
        self.canvas.setFocus()
        if strip := self.tool.options:
            strip.hide()
        self.tool = tool
        if strip := tool.options:
            if self._strips.indexOf(strip) < 0:
                self._strips.addWidget(strip)
            strip.show()
        self.rail.show_chosen(tool)
        self.bench.select_zone(0)

    def is_using(self, tool: Tool) -> bool:
        return self.tool is tool

    def cancel(self) -> bool:
        """Drops a gesture; or returns to Select; or clears the selection. False if none was needed."""
        self.key_pointer.let_go()
        if self.bench.name_field.finish(keep=False) or self.tool.cancel():
            self._stir()
        elif self._is_setting_grid:
            self.grid_panel.refresh()
            self._close_grid_panel()
        elif self.tool is not self.tools[0]:
            self.choose(self.tools[0])
        elif self.editing.has_any():
            self.bench.select()
        else:
            return False
        return True

    def toggle_range(self) -> None:
        self.shows_range = not self.shows_range
        self.canvas.set_show_range(self.shows_range)
        self.range_shown.emit(self.shows_range)

    def open_menu(self, pointer: Pointer | None = None) -> None:
        """Without a pointer: for the selection, or else the middle of the view."""
        if pointer is not None and self.tool.cancel():
            self._stir()
            return
        if pointer is None:
            self._menus.for_selection()
        else:
            self._menus.at(pointer.at, pointer.on_screen)

    def _save_camera(self) -> None:
        self._camera_rest.stop()
        unsaved, self._unsaved_camera = self._unsaved_camera, None
        if unsaved is not None:
            self._session.set_setting(f"camera.gm.{unsaved[0]}", unsaved[1])

    def _note_camera(self) -> None:
        self._unsaved_camera = self.bench.view.scene, None if self.canvas.is_fitted else self.canvas.camera()
        self._camera_rest.start()

    def _close_grid_panel(self) -> None:
        self.canvas.setFocus()
        self.grid_panel.hide()

    def _use(self, handler: Callable[[], Callable[[Pointer], None]], pointer: Pointer) -> None:
        handler()(pointer)
        self._stir()

    def _refresh(self) -> None:
        before, view = self._shown, self._session.gm.canvas
        self._shown = view
        self.canvas.show_canvas(view, self._session.gm.overlay)
        if before is None or before.scene != view.scene:
            self.bench.name_field.finish(keep=False)
            self.key_pointer.put_away()
            self.tool.cancel()
            self._save_camera()
            self.canvas.set_camera(as_camera(self._session.table.setting(f"camera.gm.{view.scene}")))
        if before is None or before.map != view.map:
            self._map_changed.emit()
        if before != view:
            self.tool.refresh()
        was_on_show, self._on_show = self._on_show, self._session.on_show
        self._ask_entrance(moved=before is None or before.scene != view.scene or self._on_show > was_on_show)
        self._stir()

    def _ask_entrance(self, *, moved: bool) -> None:
        """Once, so that Esc puts it away; and never of a GM at work on this map, until it is shown."""
        was_due, self._entrance_due = self._entrance_due, self.entrance.is_due()
        if self._entrance_due and (moved or (not was_due and self.tool is self.tools[0])):
            self.choose(self.entrance)
        elif self.tool is self.entrance and (
            moved or was_due > self._entrance_due or not self.entrance.awaited()
        ):
            self.choose(self.tools[0])

    def _stir(self) -> None:
        self.canvas.show_sketch(self._sketch)
        self.canvas.hands.set_cursor(self.tool.cursor)
        if (hint := self.key_pointer.hint or self.tool.hint) != self.hint:
            self.hint = hint
            self.hint_changed.emit(self.hint)

    def _sketch(self, style: Style) -> list[Mark]:
        bench = self.bench
        marks: list[Mark] = [Halo(style, token) for token in bench.selected]
        if bench.box and not self.tool.is_dragging:
            marks.append(BoxHalo(style, bench.box))
        elif bench.pin and not self.tool.is_dragging:
            marks += [
                replace(m, chosen=True) for m in pin_marks(bench.view.pins, style) if m.pin == bench.pin
            ]
        elif bench.link:
            lines = (mark for mark in link_marks(bench.view, style) if isinstance(mark, LinkMark))
            marks += [replace(mark, chosen=True) for mark in lines if mark.link == bench.link]
        return [*marks, *self.tool.marks(style), *self.key_pointer.marks(style)]

    def event(self, event: QEvent) -> bool:
        # A tool in mid-gesture outranks the window's shortcuts: Backspace is then a corner, not a token.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(self.tool.wants_key(event.key()))
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.tool.wants_key(key):
            self.tool.take_key(key)
            self._stir()
        elif key in ARROWS and self.canvas.hasFocus():
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            if self.tool is self.tools[0]:
                self.editing.step(ARROWS[key], free=shift)
            else:
                self.key_pointer.step(ARROWS[key], drag=shift)
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._unsaved_camera is not None:
            self._save_camera()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if can_take(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        mime = event.mimeData()
        at = self.canvas.to_cells(self.canvas.viewport().mapFrom(self, event.position()))
        under = self.bench.marks_at(at, TokenMark)
        if (figure := dropped_figure(mime)) and (box := self.bench.box_at(at)):
            self._session.submit(PutInBox(who=figure, box=box.id))
        elif figure:
            self._session.submit(PlaceToken(who=figure, at=self.bench.place(at)))
        elif under and (picture := dropped_picture_file(mime)):
            self.editing.set_portrait(under[0].token, picture)
        elif found := dropped_map(mime):
            self.map_dropped.emit(found)
        else:
            return
        accept_as_copy(event)
