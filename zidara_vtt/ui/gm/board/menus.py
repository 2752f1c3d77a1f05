"""The quick controls of a right click."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.boxes import TidyBoxes
from zidara_vtt.model.actions.tokens import EditToken
from zidara_vtt.model.actions.walls import EditDoor
from zidara_vtt.model.actions.zones import EditZone, RemoveZone
from zidara_vtt.render.boxes import BoxMark, CrewMark
from zidara_vtt.render.doors import DoorMark
from zidara_vtt.render.links import OfLink
from zidara_vtt.render.marks import Mark
from zidara_vtt.render.pins import PinMark
from zidara_vtt.render.tokens import AimHandle, TokenMark
from zidara_vtt.render.zones import ZoneLabel, ZoneMark
from zidara_vtt.ui.gm.board.box_menus import BoxMenus, pin_note
from zidara_vtt.ui.gm.board.editing import Editing
from zidara_vtt.ui.gm.board.entries import Entries
from zidara_vtt.ui.gm.game import PieceDesk
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.fog.commands import fill_sight_menu
from zidara_vtt.ui.gm.tools.places import box_around, name_new_box
from zidara_vtt.ui.gm.tools.zones import rename_zone
from zidara_vtt.ui.widgets.chips import menu_text
from zidara_vtt.ui.widgets.popups import passing_menu
from zidara_vtt.views.canvas import DoorView, TokenView, ZoneView

_SIZES = (1, 2, 3, 4, 6)
_ARMS_LENGTH = 1
_WITH_MENUS = (TokenMark, AimHandle, ZoneLabel, DoorMark, BoxMark, CrewMark, OfLink, PinMark)


class Menus(Entries):
    def __init__(self, bench: Bench, editing: Editing) -> None:
        super().__init__(bench)
        self._boxes = BoxMenus(bench)
        self._editing = editing

    def at(self, at: Point, on_screen: QPoint) -> None:
        menu, marks = passing_menu(self._bench.canvas), self._bench.marks_at(at, Mark)
        zones, desk = {zone.id: zone for zone in self._bench.view.zones}, self._bench.desk
        match next((m for m in marks if isinstance(m, _WITH_MENUS)), None):
            case TokenMark(token=token) | AimHandle(token=token):
                self._token(menu, token)
            case ZoneLabel(of=zone):
                self._zone(menu, zones[zone], at)
            case DoorMark(door=door):
                self._door(menu, door)
            case BoxMark() if isinstance(desk, PieceDesk) and (content := self._bench.content_at(at)):
                desk.fill_piece_menu(menu, content.of)
            case CrewMark(members=(member,)) if isinstance(desk, PieceDesk):
                desk.fill_piece_menu(menu, member.figure)
            case BoxMark(box=box):
                self._boxes.box(menu, box)
            case CrewMark(box=key):
                self._boxes.box(menu, next(box for box in self._bench.view.boxes if box.id == key))
            case OfLink(link=link):
                self._bench.select_item(link.id)
                self._boxes.link(menu, link)
            case PinMark(pin=pin):
                self._boxes.pin(menu, pin)
            case _:
                self._ground(menu, at, [mark.zone for mark in marks if isinstance(mark, ZoneMark)])
        menu.popup(on_screen)

    def for_selection(self) -> None:
        """Or, with none, for the middle of the view."""
        bench, canvas = self._bench, self._bench.canvas
        at = self._editing.middle() or canvas.camera()[:2]
        on_screen = canvas.viewport().mapToGlobal(canvas.to_viewport(at).toPoint())
        if not (bench.selected or bench.box or bench.link or bench.pin):
            self.at(at, on_screen)
            return
        menu = passing_menu(self._bench.canvas)
        if bench.selected:
            self._token(menu, bench.selected[0])
        elif bench.box:
            self._boxes.box(menu, bench.box)
        elif bench.link:
            self._boxes.link(menu, bench.link)
        elif bench.pin:
            self._boxes.pin(menu, bench.pin)
        menu.popup(on_screen)

    def _token(self, menu: QMenu, token: TokenView) -> None:
        bench, editing = self._bench, self._editing
        selection = bench.session.selection
        bench.select(*(selection if token.id in selection else (token.id,)))
        alone = len(bench.selected) == 1
        if alone:
            bench.desk.fill_token_menu(menu, token)
            self._doors_by(menu, token)
            menu.addSeparator()
        hidden = all(other.hidden and not other.fogged for other in bench.selected)
        self._add(menu, "Reveal to the players" if hidden else "Hide from the players", editing.toggle_hidden)
        if alone:
            fill_sight_menu(menu, bench.session, token.id)
            sizes = menu.addMenu("Size")
            for size in sorted({*_SIZES, token.size}):
                title = f"{size} × {size}" if bench.lattice.kind == "square" else f"{size} across"
                self._add(sizes, title, EditToken(token=token.id, size=size), size == token.size)
            self._add(menu, "Portrait…", lambda: editing.set_portrait(token))
            if token.portrait:
                self._add(menu, "Remove the portrait", EditToken(token=token.id, portrait=""))
            self._add(menu, "Rename", lambda: bench.rename(token))
        self._add(menu, "Duplicate", editing.duplicate)
        menu.addSeparator()
        self._add(menu, "Take off the map", editing.delete)

    def _doors_by(self, menu: QMenu, token: TokenView) -> None:
        """The keyboard's way to a door."""
        x, y = self._bench.lattice.centre(token.at, token.size)
        for door in self._bench.view.doors:
            dx, dy = (door.ends[0] + door.ends[2]) / 2 - x, (door.ends[1] + door.ends[3]) / 2 - y
            if max(abs(dx), abs(dy)) <= token.size / 2 + _ARMS_LENGTH:
                way = (
                    ("to the left", "to the right")[dx > 0]
                    if abs(dx) > abs(dy)
                    else ("above", "below")[dy > 0]
                )
                title = f"{'Shut' if door.open else 'Open'} the {'secret ' * door.secret}{door.kind} {way}"
                self._add(menu, title, EditDoor(door=door.id, open=not door.open))

    def _zone(self, menu: QMenu, zone: ZoneView, at: Point) -> None:
        self._add(menu, "Rename", lambda: rename_zone(self._bench, zone, at))
        menu.addSeparator()
        self._tags(menu, zone, at)
        menu.addSeparator()
        self._add(
            menu, "Difficult ground", EditZone(zone=zone.id, difficult=not zone.difficult), zone.difficult
        )
        self._add(
            menu, "Hidden from the players", EditZone(zone=zone.id, hidden=not zone.hidden), zone.hidden
        )
        menu.addSeparator()
        self._add(menu, f"Remove the {self._bench.wording.area}", RemoveZone(zone=zone.id))

    def _door(self, menu: QMenu, door: DoorView) -> None:
        self._add(menu, "Shut" if door.open else "Open", EditDoor(door=door.id, open=not door.open))
        self._add(menu, "Secret", EditDoor(door=door.id, secret=not door.secret), door.secret)
        other = EditDoor(door=door.id, kind="window" if door.kind == "door" else "door")
        self._add(menu, f"Make it a {other.kind}", other)

    def _ground(self, menu: QMenu, at: Point, zones: list[ZoneView]) -> None:
        cell = self._bench.cell(at)
        self._bench.desk.fill_map_menu(menu, cell)
        if self._bench.view.boxes:
            self._add(
                menu, f"Add a {self._bench.wording.box}", lambda: name_new_box(self._bench, box_around(at))
            )
            self._add(menu, "Tidy the boxes", TidyBoxes())
        self._add(menu, "Add a plain token", lambda: self._editing.add_token(self._bench.place(at)))
        self._add(menu, "Pin a note here", lambda: pin_note(self._bench, at))
        self._add(menu, "Paste", lambda: self._editing.paste(cell))
        self._add(menu, "Ping", lambda: self._bench.ping(at))
        menu.addSeparator()
        for zone in zones:
            self._zone(menu.addMenu(menu_text(f"{self._bench.wording.area.title()}: {zone.name}")), zone, at)
