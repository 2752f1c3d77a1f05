"""The tool that draws a site: boxes, and the lines between them."""

from zidara_vtt.geometry.grid import Point, bounding
from zidara_vtt.model.actions.boxes import AddBox, LinkBoxes
from zidara_vtt.model.actions.zones import EditZone, typed_ground
from zidara_vtt.model.boxes import BOX_SIDES, BOX_SIZE
from zidara_vtt.model.naming import unused
from zidara_vtt.render.boxes import BoxHalo, BoxMark, box_middle
from zidara_vtt.render.links import LinkMark, ends_between
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Tool
from zidara_vtt.ui.gm.tools.zones import naming_hint
from zidara_vtt.views.canvas import BoxView, LinkView

_NEW = 0


def rename_box(bench: Bench, box: BoxView) -> None:
    def then(name: str) -> None:
        if name != box.name:
            bench.session.submit(EditZone(zone=box.id, name=name))

    bench.ask_name(f"{bench.wording.box.title()}'s name", box.name, box_middle(box), then)


def name_new_box(bench: Bench, box: BoxView | None = None, before: BoxView | None = None) -> None:
    """Without a `box` to go by, it takes a free spot."""

    usual = unused(bench.wording.box.title(), (old.name for old in bench.view.boxes))

    def then(text: str) -> None:
        known = {old.id for old in bench.view.boxes}
        name, tags, hidden = typed_ground(text)
        at, size = (box.at, box.size) if box else (None, BOX_SIZE)
        joined = before.id if before else None
        bench.session.submit(
            AddBox(name=name or usual, tags=tags, at=at, size=size, hidden=hidden or None, from_box=joined)
        )
        for made in (new for new in bench.view.boxes if new.id not in known):
            bench.select_item(made.id)

    if bench.view.opened_from:
        word = bench.wording.box
        bench.session.refused.emit(
            f"This is the map of one {word}. Go back to the {word}s to add another.", None
        )
    else:
        bench.ask_name(
            f"{bench.wording.box.title()}'s name",
            usual,
            box_middle(box) if box else bench.canvas.camera()[:2],
            then,
        )


def _blank(at: Point, size: Point) -> BoxView:
    return BoxView(_NEW, "", (max(round(at[0]), 0), max(round(at[1]), 0)), size, "", (), (), (), hidden=True)


def box_around(point: Point) -> BoxView:
    return _blank((point[0] - BOX_SIZE[0] / 2, point[1] - BOX_SIZE[1] / 2), BOX_SIZE)


class PlacesTool(Tool):
    icon = "waypoints"
    key = "L"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.title = f"{bench.wording.box.title()}s"
        self._press: Pointer | None = None
        self._from: BoxView | None = None
        self._to: BoxView | None = None

    @property
    def hint(self) -> str:
        box = self.bench.wording.box
        if self._is_naming:
            return naming_hint(box, self.bench.wording.tag)
        if self._press and self._from:
            return f"Release on a {box} to join the two, or on empty ground to add a joined one. Esc cancels."
        return f"Click or drag on empty ground to add a {box}. Drag from a {box} to join it to another."

    def marks(self, style: Style) -> list[Mark]:
        if self._to is None or not (self._press or self._is_naming):
            return []
        marks: list[Mark] = [(BoxMark if self._to.id == _NEW else BoxHalo)(style, self._to)]
        if self._from:
            link = LinkView(_NEW, self._from.id, self._to.id, False, "")
            marks.append(LinkMark(style, link, ends_between(self._from, self._to), chosen=True))
        return marks

    def press(self, pointer: Pointer) -> None:
        self._press, self._from = pointer, self.bench.box_at(pointer.at)
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self._press is None:
            return
        if self._from:
            under = self.bench.box_at(pointer.at)
            self._to = None if under == self._from else under or box_around(pointer.at)
            return
        low, high = bounding([self._press.at, pointer.at])
        width, height = (min(max(round(high[n]) - round(low[n]), BOX_SIDES[0]), BOX_SIDES[1]) for n in (0, 1))
        slipped = max(width, height) <= BOX_SIDES[0]
        self._to = box_around(self._press.at) if slipped else _blank(low, (width, height))

    def release(self, pointer: Pointer) -> None:
        if self._press is None:
            return
        self.move(pointer)
        self._press, before, box = None, self._from, self._to
        if not self.bench.is_in_view(pointer):
            self.cancel()
        elif box and box.id == _NEW:
            name_new_box(self.bench, box, before)
        elif before and box:
            self.cancel()
            self.bench.session.submit(LinkBoxes(a=before.id, b=box.id))
        elif before:
            self.bench.select_item(before.id)

    def double_click(self, pointer: Pointer) -> None:
        if box := self.bench.box_at(pointer.at):
            rename_box(self.bench, box)

    def refresh(self) -> None:
        self.cancel()

    def cancel(self) -> bool:
        drawing = self._press is not None
        self._press = self._from = self._to = None
        return drawing

    @property
    def _is_naming(self) -> bool:
        return self._to is not None and self.bench.name_field.is_open
