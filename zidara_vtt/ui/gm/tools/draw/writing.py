"""The modes that write, ink and erase."""

import shapely
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QTabletEvent
from PySide6.QtWidgets import QWidget

from zidara_vtt.model.actions.drawing import AddLabel, DrawInk
from zidara_vtt.model.actions.drawing_edits import Erase
from zidara_vtt.model.drawing import InkColour, Stroke
from zidara_vtt.model.drawn import covered
from zidara_vtt.render.drawing.previews import Ghost, Outline
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.draw.mode import Choice, Mode, hidden_switch
from zidara_vtt.views.drawing import StrokeView

_FINEST_PX = 2


class LabelMode(Mode):
    title, icon, key = "Label", "type", "L"
    how = "Click where the label goes, and type it."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._height = Choice("Size", {"Small": 0.4, "Medium": 0.6, "Title": 1.0}, "Medium")
        self._hidden = hidden_switch()
        self.settings = [self._height, self._hidden]

    def finish(self) -> None:
        at = self.snapped(self.trail[-1], halves=True)

        def write(text: str) -> None:
            self.bench.session.submit(
                AddLabel(text=text, at=at, height=self._height.value, hidden=self._hidden.on)
            )

        self.bench.ask_name("Label", "", at, write)


class _Nib(QObject):
    """Notes a pen's pressure and leaves its events unanswered, so that Qt sends each again as the mouse's."""

    pressure: float | None = None

    def __init__(self, viewport: QWidget) -> None:
        super().__init__(viewport)
        viewport.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QTabletEvent):
            touching = event.type() != QEvent.Type.TabletRelease and event.pressure() > 0
            self.pressure = round(min(event.pressure(), 1), 2) if touching else None
            event.ignore()
        return False


class InkMode(Mode):
    title, icon, key = "Ink", "pen-line", "I"
    how = "Draw freehand. With a pen, pressing harder widens the line. Ink blocks nothing."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._colour = Choice[InkColour](
            "Colour", {"Ink": "ink", "Red": "red", "Blue": "blue", "Green": "green"}
        )
        self._width = Choice("Width", {"Fine": 0.04, "Medium": 0.08, "Broad": 0.2}, "Medium")
        self._hidden = hidden_switch()
        self.settings = [self._colour, self._width, self._hidden]
        self._nib = _Nib(bench.canvas.viewport())
        self._pressures: list[float] = []

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self._pressures = [] if self._nib.pressure is None else [self._nib.pressure]

    def double_click(self, pointer: Pointer) -> None:
        """Handwriting lifts the pen and puts it down again as fast as that."""
        self.press(pointer)

    def move(self, pointer: Pointer) -> None:
        if len(self.trail) > 1 and (pointer.pixel - self.trail[-1].pixel).manhattanLength() < _FINEST_PX:
            return
        super().move(pointer)
        if self.trail and self._pressures:
            self._pressures.append(self._nib.pressure or self._pressures[-1])

    def _action(self) -> DrawInk:
        points = self.traced()
        if len(set(points)) == 1:
            # A line of no length would not be painted, and a tap should leave a dot.
            points = (*points[:-1], (points[0][0] + 0.001, points[0][1]))
        return DrawInk(
            points=points,
            pressures=tuple(self._pressures),
            width=self._width.value,
            colour=self._colour.value,
            hidden=self._hidden.on,
        )

    def marks(self, style: Style) -> list[Mark]:
        if len(self.trail) < 2:
            return []
        ink = self._action()
        stroke = StrokeView(ink.points, ink.pressures, ink.width, ink.colour, ink.hidden)
        return [Ghost(style, stroke, self.bench.view.map.drawing.style)]

    def finish(self) -> None:
        self.bench.session.submit(self._action())


class EraserMode(Mode):
    title, icon, key = "Eraser", "eraser", "X"
    how = "Rub out ink, stamps, labels, doors and walls. To take floor away, draw a room with Cut on."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._width = Choice("Width", {"Fine": 0.2, "Medium": 0.5, "Broad": 1.2}, "Medium")
        self.settings = [self._width]

    def _action(self, pointer: Pointer) -> Erase:
        line = shapely.LineString([each.at for each in (*self.trail, pointer, pointer)]).simplify(0.02)
        return Erase(points=tuple((x, y) for x, y in line.coords), width=self._width.value)

    def marks(self, style: Style) -> list[Mark]:
        if self.pointer is None:
            return []
        erase = self._action(self.pointer)
        doomed = (covered(thing) for thing in erase.touched(self.things) if not isinstance(thing, Stroke))
        return [
            Outline(style, each, takes_away=True, faint=not self.trail) for each in (erase.swath, *doomed)
        ]

    def finish(self) -> None:
        self.bench.session.submit(self._action(self.trail[-1]))
