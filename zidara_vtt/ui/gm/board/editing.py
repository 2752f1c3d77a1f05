"""What the keys and menus do to the selection."""

from collections.abc import Callable, Sequence
from itertools import product
from math import hypot
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QCursor, QGuiApplication

from zidara_vtt.geometry.grid import Cell, Point, nearest_cell
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import LinkBoxes, MoveBox
from zidara_vtt.model.actions.notes import EditNote
from zidara_vtt.model.actions.tokens import AddToken, CopyTokens, EditToken, HideTokens, RemoveTokens
from zidara_vtt.model.actions.zones import EditZone, RemoveZone
from zidara_vtt.model.naming import unused
from zidara_vtt.model.scene import Scene
from zidara_vtt.render.boxes import box_middle
from zidara_vtt.ui.gm.board.box_menus import pin_note, rename_pin
from zidara_vtt.ui.gm.board.drops import dropped_map
from zidara_vtt.ui.gm.board.portrait import choose_portrait
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.box_drags import changed_box
from zidara_vtt.ui.gm.tools.places import rename_box
from zidara_vtt.ui.session import Spot
from zidara_vtt.views.canvas import TokenView

_NEAREST_FIRST = sorted(product(range(-12, 13), repeat=2), key=lambda by: (hypot(*by), -by[0], -by[1]))
_PAN_PX = 80


class Editing:
    def __init__(self, bench: Bench, on_map: Callable[[list[Path] | bytes], None]) -> None:
        self._bench = bench
        self._session = bench.session
        self._on_map = on_map
        self._copied: tuple[int, list[TokenView]] | None = None

    def has_tokens(self) -> bool:
        return bool(self._bench.selected)

    def has_any(self) -> bool:
        return self.has_tokens() or bool(self._bench.zone or self._bench.link) or self.has_one()

    def has_one(self) -> bool:
        """A token, box or pin."""
        return len(self._bench.selected) == 1 or bool(self._bench.box or self._bench.pin)

    def middle(self) -> Point | None:
        bench = self._bench
        if bench.selected:
            return bench.centre(bench.selected[0])
        return box_middle(bench.box) if bench.box else bench.pin.at if bench.pin else None

    def select_all(self) -> None:
        self._bench.select(*(token.id for token in self._bench.view.tokens))

    def select_next(self, step: int) -> None:
        """Tokens, then boxes, then pins."""
        bench, view = self._bench, self._bench.view
        order = (
            [token.id for token in view.tokens] + [box.id for box in view.boxes] + [p.id for p in view.pins]
        )
        now = [each.id for each in (*bench.selected, bench.box, bench.pin) if each]
        if order:
            index = (order.index(now[0]) + step if now else min(step, 0)) % len(order)
            (bench.select if index < len(view.tokens) else bench.select_item)(order[index])
            self._keep_in_sight()

    def pick(self) -> None:
        if item := self._bench.box or self._bench.pin:
            self._bench.pick_item(item.id)
        else:
            self._bench.pick(self._bench.selected[0])

    def open(self) -> None:
        if self._bench.box:
            self._bench.desk.open_sheet(self._bench.box.id)
        elif self._bench.pin:
            self.pick()
        else:
            self._bench.open(self._bench.selected[0])

    def rename(self) -> None:
        bench = self._bench
        if bench.box:
            rename_box(bench, bench.box)
        elif bench.pin:
            rename_pin(bench, bench.pin)
        else:
            bench.rename(bench.selected[0])

    def step(self, by: Cell, *, free: bool) -> None:
        """`free` also makes it a box's size that changes. With nothing selected, the view moves."""
        bench = self._bench
        if tokens := bench.selected:
            bench.move(tokens, bench.shift_within_map(tokens, by), free=free)
        elif bench.box:
            if (box := changed_box(bench.box, by, resize=free)) != bench.box:
                self._session.submit(MoveBox(box=box.id, to=box.at, size=box.size))
        elif pin := bench.pin:
            at = bench.corner((pin.at[0] + by[0] / 2, pin.at[1] + by[1] / 2), snap=False)
            self._session.submit(EditNote(note=pin.id, at=at))
        else:
            bench.canvas.pan(QPointF(*by) * -_PAN_PX)
        self._keep_in_sight()

    def delete(self) -> None:
        if zone := self._bench.zone or self._bench.box:
            self._session.submit(RemoveZone(zone=zone.id))
        elif link := self._bench.link:
            self._session.submit(LinkBoxes(a=link.a, b=link.b, remove=True))
        elif pin := self._bench.pin:
            self._session.submit(EditNote(note=pin.id, remove=True))
        elif self.has_tokens():
            self._session.submit(RemoveTokens(tokens=self._ids()))

    def toggle_hidden(self) -> None:
        """A mixed selection is hidden, which is the safe way to be wrong."""
        if zone := self._bench.zone or self._bench.box:
            self._session.submit(EditZone(zone=zone.id, hidden=not zone.hidden))
        elif link := self._bench.link:
            self._session.submit(LinkBoxes(a=link.a, b=link.b, hidden=not link.hidden))
        elif pin := self._bench.pin:
            self._session.submit(EditNote(note=pin.id, shown=pin.hidden))
        elif tokens := self._bench.selected:
            withheld = all(token.hidden and not token.fogged for token in tokens)
            self._session.submit(HideTokens(tokens=self._ids(), hidden=not withheld))

    def pin_note(self) -> None:
        pin_note(self._bench, self._bench.lattice.centre(self._place()))

    def set_portrait(self, token: TokenView, source: Path | None = None) -> None:
        scene = self._session.scene

        def then(portrait: str) -> None:
            self._session.submit(EditToken(scene=scene, token=token.id, portrait=portrait))

        choose_portrait(self._bench.canvas, self._session, then, source)

    def add_token(self, cell: Point | None = None) -> None:
        at = cell or self._place()
        if cell is None:
            dx, dy = self._free_shift([TokenView(0, "", at, 1, "")])
            at = at[0] + dx, at[1] + dy
        name = unused("Token", (token.name for token in self._bench.view.tokens))
        self._bench.ask_name(
            "Token's name",
            name,
            self._bench.lattice.centre(at),
            lambda name: self._add(AddToken(name=name, at=at)),
        )

    def copy(self) -> None:
        if tokens := self._bench.selected:
            self._copied = self._bench.view.scene, tokens
            # Which also takes any picture off the clipboard, so that the last thing copied is what is pasted.
            QGuiApplication.clipboard().setText(", ".join(token.name for token in tokens))

    def paste(self, cell: Cell | None = None) -> None:
        if found := dropped_map(QGuiApplication.clipboard().mimeData()):
            self._on_map(found)
        elif self._copied is None:
            self._session.noticed.emit("There is nothing to paste. Copy some tokens, or a picture of a map.")
        else:
            scene, tokens = self._copied
            # They may have moved since, and the shift counts from where they stand now.
            now = {token.id: token for token in self._session.table.gm_view(self._known(scene)).canvas.tokens}
            tokens = [now.get(token.id, token) for token in tokens]
            (x, y), (left, top) = cell or self._place(), self._bench.lattice.cell_of(tokens[0].at)
            self._copy(tokens, self._free_shift(tokens, (x - left, y - top)), scene)

    def duplicate(self) -> None:
        if tokens := self._bench.selected:
            self._copy(tokens, self._free_shift(tokens), self._bench.view.scene)

    def _known(self, scene: int) -> int:
        return scene if self._session.table.state.find(Scene, scene) else self._bench.view.scene

    def _copy(self, tokens: list[TokenView], by: Point, source: int) -> None:
        self._add(CopyTokens(tokens=tuple(token.id for token in tokens), by=by, source=source))

    def _add(self, action: Action) -> None:
        """Take an action, and select the tokens that it makes."""
        before = {token.id for token in self._bench.view.tokens}
        self._session.submit(action)
        if made := [token.id for token in self._bench.view.tokens if token.id not in before]:
            self._bench.select(*made)

    def _ids(self) -> tuple[int, ...]:
        return tuple(token.id for token in self._bench.selected)

    def pointed_at(self) -> Spot:
        bench = self._bench
        if (at := self._pointer()) is None:
            return Spot()
        box = bench.box_at(at)
        return Spot(box=box.id if box else None) if bench.view.boxes else Spot(bench.cell(at))

    def _pointer(self) -> Point | None:
        canvas = self._bench.canvas
        point = canvas.viewport().mapFromGlobal(QCursor.pos())
        inside = canvas.viewport().underMouse() and canvas.viewport().rect().contains(point)
        return canvas.to_cells(QPointF(point)) if inside else None

    def _place(self) -> Cell:
        """Under the pointer, or in the middle of the view when that is elsewhere."""
        canvas = self._bench.canvas
        return self._bench.cell(
            self._pointer() or canvas.to_cells(QPointF(canvas.viewport().rect().center()))
        )

    def _free_shift(self, tokens: list[TokenView], wanted: Cell = (0, 0)) -> Cell:
        """The shift nearest to the one wanted that puts them all on empty cells of the map."""
        lattice, (columns, rows) = self._bench.lattice, self._bench.view.map.size

        def cells(some: Sequence[TokenView], by: Cell = (0, 0)) -> set[Cell]:
            places = ((lattice.shifted(t.at, by, tokens[0].at), t.size) for t in some)
            return {cell for at, size in places for cell in lattice.footprint(lattice.cell_of(at), size)}

        taken = cells(self._bench.view.tokens)
        for by in ((wanted[0] + dx, wanted[1] + dy) for dx, dy in _NEAREST_FIRST):
            if all(0 <= x < columns and 0 <= y < rows and (x, y) not in taken for x, y in cells(tokens, by)):
                return by
        return nearest_cell(self._bench.shift_within_map(tokens, wanted))

    def _keep_in_sight(self) -> None:
        canvas, middle = self._bench.canvas, self.middle()
        if middle and not QRectF(canvas.viewport().rect()).contains(canvas.to_viewport(middle)):
            tokens = self._bench.selected
            canvas.centre_on(middle, secret=not tokens or any(token.hidden for token in tokens))
