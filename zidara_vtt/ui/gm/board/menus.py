"""The quick controls of a right click."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.maps import EditDoor
from zidara_vtt.model.actions.tokens import EditToken
from zidara_vtt.model.actions.zones import AddGroundTag, EditGroundTag, EditZone, RemoveZone
from zidara_vtt.render.doors import DoorMark
from zidara_vtt.render.marks import Mark
from zidara_vtt.render.tokens import AimHandle, TokenMark
from zidara_vtt.render.zones import ZoneLabel, ZoneMark
from zidara_vtt.ui.gm.board.editing import Editing
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.zones import rename_zone
from zidara_vtt.ui.widgets.chips import menu_text
from zidara_vtt.views.canvas import DoorView, TokenView, ZoneView

_SIZES = (1, 2, 3, 4, 6)


class Menus:
    def __init__(self, bench: Bench, editing: Editing) -> None:
        self._bench = bench
        self._editing = editing

    def at(self, at: Point, on_screen: QPoint) -> None:
        menu, marks = self._new(), self._bench.marks_at(at, Mark)
        zones = {zone.id: zone for zone in self._bench.view.zones}
        match next((m for m in marks if isinstance(m, TokenMark | AimHandle | ZoneLabel | DoorMark)), None):
            case TokenMark(token=token) | AimHandle(token=token):
                self._token(menu, token)
            case ZoneLabel(of=zone):
                self._zone(menu, zones[zone], at)
            case DoorMark(door=door):
                self._door(menu, door)
            case _:
                self._ground(menu, at, [mark.zone for mark in marks if isinstance(mark, ZoneMark)])
        menu.popup(on_screen)

    def for_token(self, token: TokenView, on_screen: QPoint) -> None:
        menu = self._new()
        self._token(menu, token)
        menu.popup(on_screen)

    def _new(self) -> QMenu:
        menu = QMenu(self._bench.canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _add(
        self, menu: QMenu, text: str, do: Action | Callable[[], object], checked: bool | None = None
    ) -> None:
        run = partial(self._bench.session.submit, do) if isinstance(do, Action) else do
        entry = menu.addAction(menu_text(text))
        entry.setCheckable(checked is not None)
        entry.setChecked(bool(checked))
        entry.triggered.connect(lambda: run())

    def _token(self, menu: QMenu, token: TokenView) -> None:
        bench, editing = self._bench, self._editing
        selection = bench.session.selection
        bench.select(*(selection if token.id in selection else (token.id,)))
        alone = len(bench.selected) == 1
        if alone:
            bench.desk.fill_token_menu(menu, token)
            menu.addSeparator()
        hidden = all(other.hidden for other in bench.selected)
        self._add(menu, "Reveal to the players" if hidden else "Hide from the players", editing.toggle_hidden)
        if alone:
            sizes = menu.addMenu("Size")
            for size in sorted({*_SIZES, token.size}):
                self._add(sizes, f"{size} × {size}", EditToken(token=token.id, size=size), size == token.size)
            self._add(menu, "Portrait…", lambda: editing.set_portrait(token))
            if token.portrait:
                self._add(menu, "Remove the portrait", EditToken(token=token.id, portrait=""))
            self._add(menu, "Rename", lambda: bench.rename(token))
        self._add(menu, "Duplicate", editing.duplicate)
        menu.addSeparator()
        self._add(menu, "Take off the map", editing.delete)

    def _zone(self, menu: QMenu, zone: ZoneView, at: Point) -> None:
        def add_tag(*, hidden: bool) -> None:
            submit = self._bench.session.submit
            self._bench.ask_name(
                "Ground tag",
                "",
                at,
                lambda name: submit(AddGroundTag(zone=zone.id, name=name, hidden=hidden)),
            )

        self._add(menu, "Rename", lambda: rename_zone(self._bench, zone, at))
        menu.addSeparator()
        for tag in zone.tags:
            controls = menu.addMenu(menu_text(f"hidden: {tag.name}" if tag.hidden else tag.name))
            flip = EditGroundTag(zone=zone.id, tag=tag.name, hidden=not tag.hidden)
            self._add(controls, "Reveal" if tag.hidden else "Hide", flip)
            self._add(controls, "Remove", EditGroundTag(zone=zone.id, tag=tag.name, remove=True))
        self._add(menu, "Add a ground tag", lambda: add_tag(hidden=False))
        self._add(menu, "Add a hidden ground tag", lambda: add_tag(hidden=True))
        menu.addSeparator()
        self._add(
            menu, "Difficult ground", EditZone(zone=zone.id, difficult=not zone.difficult), zone.difficult
        )
        self._add(
            menu, "Hidden from the players", EditZone(zone=zone.id, hidden=not zone.hidden), zone.hidden
        )
        menu.addSeparator()
        self._add(menu, "Remove the zone", RemoveZone(zone=zone.id))

    def _door(self, menu: QMenu, door: DoorView) -> None:
        self._add(menu, "Shut" if door.open else "Open", EditDoor(door=door.id, open=not door.open))
        self._add(menu, "Secret", EditDoor(door=door.id, secret=not door.secret), door.secret)
        other = EditDoor(door=door.id, kind="window" if door.kind == "door" else "door")
        self._add(menu, f"Make it a {other.kind}", other)

    def _ground(self, menu: QMenu, at: Point, zones: list[ZoneView]) -> None:
        cell = self._bench.cell(at)
        self._bench.desk.fill_map_menu(menu, cell)
        self._add(menu, "Add a plain token", lambda: self._editing.add_token(cell))
        self._add(menu, "Paste", lambda: self._editing.paste(cell))
        self._add(menu, "Ping", lambda: self._bench.ping(at))
        menu.addSeparator()
        for zone in zones:
            self._zone(menu.addMenu(menu_text(f"Zone: {zone.name}")), zone, at)
