"""The tool in hand for most of a night: select, move, aim, and open doors."""

from collections.abc import Iterable

from PySide6.QtCore import Qt

from zidara_vtt.model.actions.walls import EditDoor
from zidara_vtt.render.arrows import ArrowDice
from zidara_vtt.render.boxes import BoxMark, CrewMark, SizeHandle
from zidara_vtt.render.doors import DoorMark
from zidara_vtt.render.links import OfLink
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pins import PinMark
from zidara_vtt.render.pointers import Handle
from zidara_vtt.render.tokens import AimHandle, TokenMark
from zidara_vtt.render.zones import ZoneLabel, ZoneMark
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.game import PieceDesk
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.box_drags import BoxDrag, CrewDrag, PinDrag
from zidara_vtt.ui.gm.tools.piece_drags import PieceDrag
from zidara_vtt.ui.gm.tools.token_drags import AimDrag, RubberBand, TokenDrag
from zidara_vtt.ui.gm.tools.tool import Drag, Tool
from zidara_vtt.ui.gm.tools.zone_drags import ZoneMove, ZoneReshape, handles
from zidara_vtt.ui.gm.tools.zones import rename_zone
from zidara_vtt.views.canvas import TokenView


def _meant(mark: BoxMark, pointer: Pointer) -> int:
    """The box, or the thing in it that is under the pointer."""
    content = mark.content_at(pointer.at)
    return content.of if content else mark.box.id


def _hides_another(handle: AimHandle, tokens: Iterable[TokenView]) -> bool:
    middle = handle.bounds().center()
    return any(TokenMark(handle.style, t).contains(middle) for t in tokens if t.id != handle.token.id)


class SelectTool(Tool):
    title = "Select"
    icon = "mouse-pointer-2"
    key = "V"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._under: Mark | None = None
        self._press: Pointer | None = None
        self._drag: Drag | None = None

    @property
    def hint(self) -> str:
        if self._drag:
            return self._drag.hint
        selected, box = self.bench.selected, self.bench.wording.box
        if self.bench.zone:
            area = self.bench.wording.area
            return f"Drag the {area}'s label to move it, or a handle to reshape it. Right-click for its tags."
        if self.bench.box:
            return f"Drag the {box} to move it, or its corner to resize it. Right-click for more."
        if self.bench.link:
            return "Right-click the line to hide it, make it one-way or give it a cost. Delete removes it."
        if self.bench.view.boxes and not selected:
            return (
                f"Drag a marker or a piece to the next {box}. Double-click opens it, and L draws more {box}s."
            )
        if len(selected) == 1 and selected[0].aims:
            return "Drag onto a target to aim, or onto open ground to move. Right-click for more."
        if selected:
            return "Drag or use the arrow keys to move. Shift is the free hand. Right-click for more."
        return "Click a token to select it, or a door to open it. Right-drag pans and the wheel zooms."

    @property
    def cursor(self) -> Qt.CursorShape:
        if isinstance(self._under, AimHandle | Handle):
            return Qt.CursorShape.CrossCursor
        if isinstance(self._under, SizeHandle):
            return Qt.CursorShape.SizeFDiagCursor
        if isinstance(self._drag, TokenDrag | ZoneMove | BoxDrag | CrewDrag | PieceDrag | PinDrag):
            return Qt.CursorShape.ClosedHandCursor
        return Qt.CursorShape.ArrowCursor if self._under is None else Qt.CursorShape.PointingHandCursor

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def marks(self, style: Style) -> list[Mark]:
        if self._drag:
            return self._drag.marks(style)
        shown = set(self.bench.session.selection if len(self.bench.session.selection) == 1 else ())
        if isinstance(self._under, TokenMark | AimHandle):
            shown.add(self._under.token.id)
        marks = handles(zone, style) if (zone := self.bench.zone) else []
        marks += [SizeHandle(style, box)] if (box := self.bench.box) else []
        tokens = self.bench.view.tokens
        aiming = (AimHandle(style, token) for token in tokens if token.aims and token.id in shown)
        return marks + [handle for handle in aiming if not _hides_another(handle, tokens)]

    def press(self, pointer: Pointer) -> None:
        self.cancel()
        self._look(pointer)
        under = self._under
        # At once, so that the stride shows during the drag.
        if isinstance(under, TokenMark) and not pointer.shift:
            selection = self.bench.session.selection
            self.bench.select(*(selection if under.token.id in selection else (under.token.id,)))
        elif piece := self._piece_at(pointer):
            self.bench.select(piece)
            # The light changed what is on the map, and so what is under the pointer.
            self._look(pointer)
        self._press = pointer

    def move(self, pointer: Pointer) -> None:
        if self._press is None:
            self._look(pointer)
        elif self._drag or pointer.is_far_from(self._press):
            self._drag = self._drag or self._begin(self._press)
            self._drag.move(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._press is None:
            return
        self.move(pointer)
        drag = self._drag
        self.cancel()
        if drag:
            drag.finish()
        else:
            self._click(pointer)
        self._look(pointer)

    def double_click(self, pointer: Pointer) -> None:
        self._look(pointer)
        if isinstance(self._under, TokenMark) and not pointer.shift:
            self.bench.open(self._under.token)
        elif isinstance(self._under, BoxMark):
            self.bench.desk.open_sheet(_meant(self._under, pointer))
        elif isinstance(self._under, CrewMark) and len(self._under.members) == 1:
            self.bench.desk.open_sheet(self._under.members[0].figure)
        elif isinstance(self._under, ZoneLabel):
            self.bench.select_zone(self._under.of)
            if zone := self.bench.zone:
                rename_zone(self.bench, zone, pointer.at)
        else:
            self.press(pointer)

    def refresh(self) -> None:
        self.cancel()
        self._under = None

    def cancel(self) -> bool:
        press, drag, self._press, self._drag = self._press, self._drag, None, None
        if drag:
            drag.clear()
        return press is not None

    def _look(self, pointer: Pointer) -> None:
        marks = self.bench.marks_at(pointer.at, Mark)
        under = next((mark for mark in marks if not isinstance(mark, ZoneMark)), None)
        if isinstance(under, AimHandle):
            # Where its edge hangs over a neighbour, the neighbour is meant.
            own = under.token.id
            under = next((m for m in marks if isinstance(m, TokenMark) and m.token.id != own), under)
        self._under = under

    def _piece_at(self, pointer: Pointer) -> int:
        under = self._under
        if isinstance(under, CrewMark) and len(under.members) == 1 and isinstance(self.bench.desk, PieceDesk):
            return under.members[0].figure
        content = under.content_at(pointer.at) if isinstance(under, BoxMark) else None
        return content.of if content and content.piece else 0

    def _begin(self, start: Pointer) -> Drag:
        bench, under = self.bench, self._under
        if isinstance(under, AimHandle):
            return AimDrag(bench, start, under.token)
        if isinstance(under, TokenMark):
            if under.token.id not in bench.session.selection:
                bench.select(under.token.id)
            return TokenDrag(bench, start, under.token)
        if isinstance(under, BoxMark) and (content := under.content_at(start.at)) and content.piece:
            return PieceDrag(bench, start, content)
        if isinstance(under, BoxMark | SizeHandle):
            bench.select_item(under.box.id)
            return BoxDrag(bench, start, under.box, resize=isinstance(under, SizeHandle))
        if isinstance(under, CrewMark):
            return CrewDrag(bench, start, under)
        if isinstance(under, PinMark):
            return PinDrag(bench, start, under.pin)
        if isinstance(under, ZoneLabel):
            bench.select_zone(under.of)
        if (zone := bench.zone) and isinstance(under, Handle):
            return ZoneReshape(bench, start, zone, under)
        if zone and isinstance(under, ZoneLabel):
            return ZoneMove(bench, start, zone)
        return RubberBand(bench, start)

    def _click(self, pointer: Pointer) -> None:
        bench, under, session = self.bench, self._under, self.bench.session
        if isinstance(under, TokenMark | AimHandle):
            if pointer.shift:
                bench.select(*sorted(set(session.selection) ^ {under.token.id}))
            else:
                bench.pick(under.token)
        elif isinstance(under, ZoneLabel):
            bench.select_zone(under.of)
            session.picked.emit(under.of)
        elif piece := self._piece_at(pointer):
            session.picked.emit(piece)
        elif isinstance(under, BoxMark):
            bench.select_item(under.box.id)
            session.picked.emit(_meant(under, pointer))
        elif isinstance(under, CrewMark):
            session.picked.emit(under.members[0].figure if len(under.members) == 1 else under.box)
        elif isinstance(under, OfLink):
            bench.select_item(under.link.id)
        elif isinstance(under, PinMark):
            bench.pick_item(under.pin.id)
        elif isinstance(under, ArrowDice):
            session.picked.emit(under.arrow.of)
        elif isinstance(under, DoorMark):
            session.submit(EditDoor(door=under.door.id, open=not under.door.open))
        elif under is None and not pointer.shift:
            bench.select()
