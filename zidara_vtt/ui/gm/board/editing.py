"""What the keys and menus do to the selection."""

from collections.abc import Callable
from itertools import product
from math import hypot
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QCursor, QGuiApplication

from zidara_vtt.geometry.grid import Cell, Point, centre, footprint, nearest_cell
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import AddToken, CopyTokens, EditToken, HideTokens, RemoveTokens
from zidara_vtt.model.actions.zones import EditZone, RemoveZone
from zidara_vtt.model.naming import unused
from zidara_vtt.ui.gm.board.drops import dropped_map
from zidara_vtt.ui.gm.board.portrait import choose_portrait
from zidara_vtt.ui.gm.tools.bench import Bench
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
        return self.has_tokens() or self._bench.zone is not None

    def select_all(self) -> None:
        self._bench.select(*(token.id for token in self._bench.view.tokens))

    def select_next(self, step: int) -> None:
        tokens, selected = self._bench.view.tokens, self._bench.selected
        if tokens:
            index = tokens.index(selected[0]) + step if selected else min(step, 0)
            self._bench.select(tokens[index % len(tokens)].id)
            self._keep_in_sight()

    def with_one(self, act: Callable[[TokenView], None]) -> None:
        for token in self._bench.selected[:1]:
            act(token)

    def step(self, by: Cell, *, free: bool) -> None:
        """With nothing selected, it is the view that moves."""
        if tokens := self._bench.selected:
            self._bench.move(tokens, self._bench.shift_within_map(tokens, by), free=free)
            self._keep_in_sight()
        else:
            self._bench.canvas.pan(QPointF(*by) * -_PAN_PX)

    def delete(self) -> None:
        if zone := self._bench.zone:
            self._session.submit(RemoveZone(zone=zone.id))
        elif self.has_tokens():
            self._session.submit(RemoveTokens(tokens=self._ids()))

    def toggle_hidden(self) -> None:
        """A mixed selection is hidden, which is the safe way to be wrong."""
        if zone := self._bench.zone:
            self._session.submit(EditZone(zone=zone.id, hidden=not zone.hidden))
        elif tokens := self._bench.selected:
            self._session.submit(HideTokens(tokens=self._ids(), hidden=not all(t.hidden for t in tokens)))

    def set_portrait(self, token: TokenView, source: Path | None = None) -> None:
        scene = self._session.scene

        def then(portrait: str) -> None:
            self._session.submit(EditToken(scene=scene, token=token.id, portrait=portrait))

        choose_portrait(self._bench.canvas, self._session, then, source)

    def add_token(self, cell: Cell | None = None) -> None:
        at = cell or self._place()
        if cell is None:
            dx, dy = self._free_shift([TokenView(0, "", at, 1, "")])
            at = at[0] + dx, at[1] + dy
        name = unused("Token", (token.name for token in self._bench.view.tokens))
        self._bench.ask_name(
            "Token's name", name, centre(at), lambda name: self._add(AddToken(name=name, at=at))
        )

    def copy(self) -> None:
        if tokens := self._bench.selected:
            self._copied = self._session.scene, tokens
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
            (x, y), (left, top) = cell or self._place(), nearest_cell(tokens[0].at)
            self._copy(tokens, self._free_shift(tokens, (x - left, y - top)), scene)

    def duplicate(self) -> None:
        if tokens := self._bench.selected:
            self._copy(tokens, self._free_shift(tokens), self._session.scene)

    def _known(self, scene: int) -> int:
        return scene if any(entry.id == scene for entry in self._session.gm.scenes) else self._session.scene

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

    def _place(self) -> Cell:
        """Under the pointer, or in the middle of the view when that is elsewhere."""
        canvas = self._bench.canvas
        point, room = canvas.viewport().mapFromGlobal(QCursor.pos()), canvas.viewport().rect()
        inside = canvas.viewport().underMouse() and room.contains(point)
        return self._bench.cell(canvas.to_cells(QPointF(point if inside else room.center())))

    def _free_shift(self, tokens: list[TokenView], wanted: Cell = (0, 0)) -> Cell:
        """The shift nearest to the one wanted that puts them all on empty cells of the map."""
        columns, rows = self._bench.view.map.size
        taken, needed = _cells(list(self._bench.view.tokens)), _cells(tokens)
        for dx, dy in ((wanted[0] + dx, wanted[1] + dy) for dx, dy in _NEAREST_FIRST):
            cells = ((x + dx, y + dy) for x, y in needed)
            if all(0 <= x < columns and 0 <= y < rows and (x, y) not in taken for x, y in cells):
                return dx, dy
        return nearest_cell(self._bench.shift_within_map(tokens, wanted))

    def _keep_in_sight(self) -> None:
        canvas = self._bench.canvas
        for token in self._bench.selected[:1]:
            middle = centre(token.at, token.size)
            if not QRectF(canvas.viewport().rect()).contains(canvas.to_viewport(middle)):
                canvas.move_camera((*middle, canvas.camera()[2]))


def _cells(tokens: list[TokenView]) -> set[Cell]:
    return {cell for token in tokens for cell in footprint(nearest_cell(token.at), token.size)}
