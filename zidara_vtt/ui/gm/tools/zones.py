"""The tool that draws zones."""

from PySide6.QtCore import QLineF, Qt

from zidara_vtt.geometry.grid import Point, bounding, rectangle
from zidara_vtt.geometry.outlines import block_outline
from zidara_vtt.geometry.terrain import anchor
from zidara_vtt.model.actions.zones import AddZone, EditZone, typed_ground
from zidara_vtt.model.naming import unused
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pointers import Handle, Lasso
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Tool
from zidara_vtt.views.canvas import ZoneView

_CLOSING_PX = 9


def naming_hint(what: str, tag: str) -> str:
    return f"Type the {what}'s name, and perhaps a colon and its {tag}s. A ? in front hides. Esc drops it."


def rename_zone(bench: Bench, zone: ZoneView, at: Point) -> None:
    def then(name: str) -> None:
        if name != zone.name:
            bench.session.submit(EditZone(zone=zone.id, name=name))

    bench.ask_name(f"{bench.wording.area.title()}'s name", zone.name, at, then)


class ZoneTool(Tool):
    icon = "square-dashed"
    key = "Z"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.title = f"{bench.wording.area.title()}s"
        self._press: Pointer | None = None
        self._box: tuple[Point, ...] = ()
        self._corners: list[Point] = []
        self._next: Point | None = None
        self._drawn: tuple[Point, ...] = ()

    @property
    def hint(self) -> str:
        if self._is_naming:
            return naming_hint(self.bench.wording.area, self.bench.wording.tag)
        if self._corners:
            return "Click the next corner. The first corner or Enter finishes, and Backspace takes one back."
        return "Drag over cells for a rectangle, or click the corners of any shape. Ctrl skips snapping."

    def marks(self, style: Style) -> list[Mark]:
        if self._is_naming or self._box:
            return [Lasso(style, self._box or self._drawn)]
        corners = (*self._corners, *filter(None, [self._next]))
        dots = [Handle(style, corner, index) for index, corner in enumerate(corners)]
        return [Lasso(style, corners), *dots] if self._corners else []

    def press(self, pointer: Pointer) -> None:
        self._press, self._drawn = pointer, ()

    def move(self, pointer: Pointer) -> None:
        self._next = self.bench.corner(pointer.at, snap=not pointer.ctrl)
        if self._press and not self._corners and (self._box or pointer.is_far_from(self._press)):
            ends = self._press.at, pointer.at
            if pointer.ctrl or self.bench.lattice.kind == "none":
                self._box = rectangle(*bounding([self.bench.corner(end, snap=False) for end in ends]))
            else:
                self._box = block_outline(self.bench.lattice, *map(self.bench.cell, ends))

    def release(self, pointer: Pointer) -> None:
        if self._press is None:
            return
        self.move(pointer)
        self._press = None
        if self._box:
            self._name(self._box)
        elif self._closes(pointer):
            self._name(tuple(self._corners))
        elif self._next and self._next not in self._corners:
            self._corners.append(self._next)

    def double_click(self, pointer: Pointer) -> None:
        if len(self._corners) >= 3:
            self._name(tuple(self._corners))

    def wants_key(self, key: int) -> bool:
        return bool(self._corners) and key in (Qt.Key.Key_Backspace, Qt.Key.Key_Return, Qt.Key.Key_Enter)

    def take_key(self, key: int) -> None:
        if key == Qt.Key.Key_Backspace:
            self._corners.pop()
        elif len(self._corners) >= 3:
            self._name(tuple(self._corners))

    def cancel(self) -> bool:
        drawing = bool(self._press or self._corners)
        self._press, self._box, self._corners, self._drawn = None, (), [], ()
        return drawing

    @property
    def _is_naming(self) -> bool:
        return bool(self._drawn) and self.bench.name_field.is_open

    def _closes(self, pointer: Pointer) -> bool:
        if len(self._corners) < 3:
            return False
        away = QLineF(self.bench.canvas.to_viewport(self._corners[0]), pointer.pixel).length()
        return self._next == self._corners[0] or away <= _CLOSING_PX

    def _name(self, outline: tuple[Point, ...]) -> None:
        self.cancel()
        self._drawn, word = outline, self.bench.wording.area.title()
        usual = unused(word, (zone.name for zone in self.bench.view.zones))

        def then(text: str) -> None:
            name, tags, hidden = typed_ground(text)
            self.bench.session.submit(AddZone(name=name or usual, outline=outline, tags=tags, hidden=hidden))

        self.bench.ask_name(f"{word}'s name", usual, anchor(outline), then)
