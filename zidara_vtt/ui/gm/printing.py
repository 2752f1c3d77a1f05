"""The popup that asks how to print a map."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QHBoxLayout, QPushButton, QWidget

from zidara_vtt.model.naming import counted
from zidara_vtt.render.pdf_tiling import tiled
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.popups import Popup
from zidara_vtt.views.canvas import CanvasView

_WIDTH = 440
_LETTER_LANDS = QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico


@dataclass(frozen=True)
class Printing:
    public: bool
    one_page: bool
    paper: str
    plain: bool = False
    no_fog: bool = False


def usual_printing(canvas: CanvasView, public: bool | None) -> Printing:
    """Sheets for miniatures lie in front of the players. Boxes have no scale, and are for the GM's binder."""
    paper = "letter" if QLocale().territory() in _LETTER_LANDS else "a4"
    # A map that is all fog would print as nothing.
    unseen = canvas.fog is not None and not (canvas.fog.clear or canvas.fog.dim)
    return Printing(not canvas.boxes if public is None else public, bool(canvas.boxes), paper, no_fog=unseen)


class PrintPopup(Popup):
    def __init__(
        self, window: QWidget, canvas: CanvasView, how: Printing, then: Callable[[Printing], object]
    ) -> None:
        super().__init__(window, "Print the map")
        self._canvas, self._how, self._then = canvas, how, then
        self.choices: dict[str, QPushButton] = {}
        self.summary = label(role="muted")
        self.summary.setWordWrap(True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.summary.setFixedHeight(3 * self.summary.fontMetrics().lineSpacing() + 4)
        self.setFixedWidth(_WIDTH)
        self._rows = QGridLayout(self)
        self._rows.setColumnStretch(1, 1)
        self._rows.addWidget(label("PRINT THE MAP", "heading"), 0, 0, 1, 2)
        self._add_row("For", "public", {True: "The players", False: "The GM"})
        self._add_row("Size", "one_page", {False: "An inch a cell", True: "One page"})
        self._add_row("Paper", "paper", {"a4": "A4", "letter": "Letter"})
        if not canvas.map.picture:
            self._add_row("Style", "plain", {False: "As on screen", True: "Plain, to save toner"})
        if canvas.fog is not None:
            self._add_row("Fog", "no_fog", {False: "As it lies", True: "Lifted"})
        write = chip("Write the PDF…  ⏎", self._take, role="primary")
        self._rows.addWidget(self.summary, self._rows.rowCount(), 0, 1, 2)
        self._rows.addWidget(write, self._rows.rowCount(), 1, Qt.AlignmentFlag.AlignRight)
        self._sum_up()
        self.open_at(window.mapToGlobal(QPoint((window.width() - _WIDTH) // 2, 76)))
        write.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take()
        else:
            super().keyPressEvent(event)

    def _add_row(self, title: str, field: str, options: Mapping[bool, str] | Mapping[str, str]) -> None:
        row, group = QHBoxLayout(), QButtonGroup(self)
        for value, words in options.items():
            button = chip(
                words, partial(self._choose, field, value), checked=value == getattr(self._how, field)
            )
            self.choices[words] = button
            group.addButton(button)
            row.addWidget(button)
        row.addStretch()
        self._rows.addWidget(label(title, "muted"), place := self._rows.rowCount(), 0)
        self._rows.addLayout(row, place, 1)

    def _choose(self, field: str, value: Any) -> None:
        self._how = replace(self._how, **{field: value})
        self._sum_up()

    def _sum_up(self) -> None:
        how, ground = self._how, self._canvas.map
        fogged = how.public and self._canvas.fog is not None and not how.no_fog
        if how.one_page:
            size = "The whole map with its tokens, and a key to its pinned notes."
        else:
            tiling = tiled(ground.lattice.extent(ground.size), how.paper)
            count = counted(tiling.rows * tiling.columns, "sheet")
            size = f"{'Up to ' * fogged}{count} for miniatures, and an overview."
        secrets = "Nothing hidden is on it" if how.public else "It shows all that is hidden"
        if how.public and how.no_fog:
            secrets = "It has every room, but no hidden token or secret door"
        self.summary.setText(f"{size} {secrets}{', and what is under fog stays blank' * fogged}.")

    def _take(self) -> None:
        self.close()
        self._then(self._how)
