"""“Set up the TV”: a strip in the GM's window. Each change shows on the TV at once, and is kept."""

from collections.abc import Callable
from functools import partial
from math import hypot
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from zidara_vtt.ui.gm.displays import Displays, described
from zidara_vtt.ui.player.gauges import Gauge
from zidara_vtt.ui.player.setup import CELLS_MM, DIAGONALS, EDGES, MM_AN_INCH, USUAL_DIAGONAL, WIDEST_MARGIN
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.flow import FlowLayout

_GAUGES: dict[Gauge, str] = {"ruler": "Ruler", "card": "Bank card", "frame": "Test frame"}
_NUDGES = {"Much smaller": ("−−", -1), "Smaller": ("−", -0.1), "Larger": ("+", 0.1), "Much larger": ("++", 1)}
_SIDES = ("Left", "Top", "Right", "Bottom")
_TOUCH = "Players may drag their tokens by touch"


class SetupPanel(QFrame):
    """`fields` and `buttons` go by their accessible names."""

    closed = Signal()

    def __init__(self, displays: Displays) -> None:
        super().__init__()
        self.setProperty("role", "tray")
        self.setAccessibleName("Set up the TV")
        self.fields: dict[str, QDoubleSpinBox] = {}
        self.buttons: dict[str, QPushButton] = {}
        self._displays = displays
        self._about = label(role="muted")
        self.facing = QComboBox()
        self.facing.setAccessibleName("The edge that the panels face")
        self.facing.addItems([f"{edge} edge" for edge in EDGES])
        self.facing.activated.connect(lambda edge: self._seat(facing=edge))
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 4, 12, 4)
        column.setSpacing(2)
        head = QHBoxLayout()
        head.addWidget(label("Set up the TV", "title"))
        head.addWidget(self._about, 1)
        head.addWidget(self._switch(_TOUCH, lambda on: self._change(touch=on)))
        head.addWidget(self._button("Done", self.finish, role="primary"))
        column.addLayout(head)
        column.addWidget(body := QWidget())
        flow = FlowLayout(body, gap=6)
        for group in self._groups():
            row = QHBoxLayout(holder := QWidget())
            row.setContentsMargins(0, 0, 10, 0)
            row.setSpacing(4)
            for part in group:
                row.addWidget(label(part, "muted") if isinstance(part, str) else part)
            flow.addWidget(holder)
        displays.changed.connect(self._refresh)
        self.hide()

    def start(self) -> None:
        self.show()
        self._refresh()
        self.fields["Diagonal"].setFocus()
        self.fields["Diagonal"].selectAll()

    def start_for(self, then: Callable[[], object]) -> None:
        """`then` is what the GM wanted, and needs the setup for. It is tried when the panel closes."""
        self.start()
        self.closed.connect(then, Qt.ConnectionType.SingleShotConnection)

    def finish(self) -> None:
        if not self.isHidden():
            self.hide()
            self._displays.show_gauge("")
            self.closed.emit()

    def toggle(self) -> None:
        (self.start if self.isHidden() else self.finish)()

    def _groups(self) -> list[list[QWidget | str]]:
        diagonal = self._field("Diagonal", " in", (0, DIAGONALS[1]), self._set_diagonal, 2)
        diagonal.setSpecialValueText("not set")
        cell = self._field("Size of a cell", " mm", CELLS_MM, lambda mm: self._change(cell_mm=mm), 1)
        gauges = [self._switch(title, partial(self._show_gauge, key)) for key, title in _GAUGES.items()]
        nudges = [self._button(name, partial(self._nudge, by), sign) for name, (sign, by) in _NUDGES.items()]
        for nudge in nudges:
            nudge.setAutoRepeat(True)
        margins: list[QWidget | str] = []
        for place, side in enumerate(_SIDES):
            field = self._field(f"{side} margin", "%", (0, WIDEST_MARGIN), partial(self._margin, place), 1)
            field.setSingleStep(0.5)
            margins += [side.lower(), field]
        sizes = [
            self._switch(title, partial(self._set_cell, mm))
            for title, mm in (("1 inch", MM_AN_INCH), ("25 mm", 25))
        ]
        return [
            ["Diagonal", diagonal, "or match a", *gauges[:2], *nudges],
            ["A cell is", cell, *sizes],
            ["Margins:", *margins, gauges[2]],
            [
                "Panels face the",
                self.facing,
                self._switch("And the opposite edge", lambda on: self._seat(mirrored=on)),
                self._switch("Hidden", lambda on: self._seat(hidden=on)),
            ],
        ]

    def _field(
        self, name: str, unit: str, limits: tuple[float, float], then: Callable[[float], None], decimals: int
    ) -> QDoubleSpinBox:
        self.fields[name] = field = QDoubleSpinBox(suffix=unit, decimals=decimals)
        field.setKeyboardTracking(False)
        field.setRange(*limits)
        field.setAccessibleName(name)
        field.valueChanged.connect(then)
        return field

    def _button(self, name: str, run: Callable[[], object], text: str = "", **more: Any) -> QPushButton:
        self.buttons[name] = button = chip(text or name, run, tip=name if text else "", **more)
        button.setAccessibleName(name)
        return button

    def _switch(self, name: str, then: Callable[[bool], None]) -> QPushButton:
        button = self._button(name, lambda: then(self.buttons[name].isChecked()), checked=False)
        # With room for its tick, or a click would move the others from under the mouse.
        button.setText(f"✓ {name}")
        button.ensurePolished()
        button.setMinimumWidth(button.sizeHint().width())
        return button

    def _change(self, **changes: Any) -> None:
        self._displays.set_setup(replace(self._displays.setup(), **changes))

    def _seat(self, **changes: Any) -> None:
        self._change(seating=replace(self._displays.setup().seating, **changes))

    def _set_cell(self, mm: float, _: bool) -> None:
        self._change(cell_mm=mm)

    def _set_diagonal(self, inches: float) -> None:
        self._change(diagonal=min(max(inches, DIAGONALS[0]), DIAGONALS[1]) if inches else None)

    def _margin(self, place: int, share: float) -> None:
        margins = self._displays.setup().margins
        self._change(margins=(*margins[:place], share, *margins[place + 1 :]))

    def _diagonal(self) -> float:
        """Failing ours, what the display says of itself, which is often wrong but a fair start."""
        told = hypot(*self._displays.current().physicalSize().toTuple()) / MM_AN_INCH
        return self._displays.setup().diagonal or (round(told, 1) if 10 <= told <= 100 else USUAL_DIAGONAL)

    def _nudge(self, per_cent: float) -> None:
        self._set_diagonal(self._diagonal() / (1 + per_cent / 100))

    def _show_gauge(self, gauge: Gauge, on: bool) -> None:
        if on and gauge != "frame":
            self._set_diagonal(self._diagonal())
        if on and not self._displays.window.isVisible():
            self._displays.open()
        self._displays.show_gauge(gauge if on else "")

    def _refresh(self) -> None:
        if self.isHidden():
            return
        displays = self._displays
        setup, display = displays.setup(), displays.current()
        about = described(display)
        if setup.diagonal:
            across = display.size().width() / hypot(*display.size().toTuple()) * setup.diagonal * MM_AN_INCH
            about += f" · {across / setup.cell_mm:.1f} cells across"
        self._about.setText(about)
        numbers = {"Diagonal": setup.diagonal or 0, "Size of a cell": setup.cell_mm}
        numbers |= {f"{side} margin": share for side, share in zip(_SIDES, setup.margins, strict=True)}
        for name, number in numbers.items():
            with QSignalBlocker(self.fields[name]):
                self.fields[name].setValue(number)
        self.facing.setCurrentIndex(setup.seating.facing)
        switches = {title: displays.gauge == gauge for gauge, title in _GAUGES.items()} | {
            "1 inch": setup.cell_mm == MM_AN_INCH,
            "25 mm": setup.cell_mm == 25,
            "And the opposite edge": setup.seating.mirrored,
            "Hidden": setup.seating.hidden,
            _TOUCH: setup.touch,
        }
        for name, on in switches.items():
            self.buttons[name].setChecked(on)
            self.buttons[name].setText("✓ " * on + name)
        for name in _NUDGES:
            self.buttons[name].setEnabled(displays.gauge in ("ruler", "card"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finish()
        else:
            event.ignore()
