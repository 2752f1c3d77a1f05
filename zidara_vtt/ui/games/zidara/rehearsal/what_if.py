"""The controls of a rehearsal: the crew's plan, and changes to try that leave the scene as it is."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from zidara_vtt.model.records import Named
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.dice import SIZES
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.rules.zidara.rehearsal.stage import FITS, PACES, PLANS, Setup, Stage, Waiting
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.widgets.chips import chip, label, menu_text, plain_tip
from zidara_vtt.ui.widgets.dice import DieButton
from zidara_vtt.ui.widgets.flow import FlowLayout, clear

K = TypeVar("K")
WIDTH = 320
_DIE = 28
_CELL = 58


class WhatIf(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setup = Setup()
        self.place = 0
        """The place whose map is rehearsed, or 0 for the whole scene."""
        self.places: Sequence[Waiting] = ()
        self._stage: Stage | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 8, 0)
        self._column.setSpacing(2)
        self._column.setAlignment(Qt.AlignmentFlag.AlignTop)

    def show_stage(self, stage: Stage) -> None:
        """Changes to what is still there are kept."""
        self._stage, setup = stage, self.setup
        there = {r.id for r in (*stage.foes, *stage.open_stakes, *stage.clocks, *stage.crew)}
        self.setup = setup = replace(
            setup,
            challenges={key: value for key, value in setup.challenges.items() if key in there},
            clocks={key: value for key, value in setup.clocks.items() if key in there},
            without=setup.without & there,
        )
        clear(self._column)
        if self.places:
            places = {each.place: shorten(each.name, 36) for each in self.places}
            self._choice("Where", {0: "The site", **places}, self.place, self._go)
        self._choice("The crew's plan", PLANS, setup.plan, lambda plan: self._set(plan=plan))
        self._choice("Set actions that fit", FITS, setup.fit, lambda fit: self._set(fit=fit))
        pace = stage.round.pace
        self._choice(
            "The GM's budget", PACES, setup.pace or pace, lambda p: self._set(pace=None if p == pace else p)
        )
        heads = [label(text, "heading") for text in ("Challenge", "Clock")]
        self._row(label("WHAT IF", "heading"), *heads).setContentsMargins(0, 4, 0, 0)
        for record in (*stage.open_stakes, *stage.clocks, *stage.foes, *stage.crew):
            self._row(self._tick(record), self._challenge(record), self._clock(record))
        self._reset: QPushButton = chip("Back to the scene as prepared", self.reset, role="")
        self._reset.setAutoDefault(False)
        self._reset.setEnabled(setup != setup.unchanged)
        self._row(self._reset).setContentsMargins(0, 8, 0, 0)

    def reset(self) -> None:
        self.setup = self.setup.unchanged
        if self._stage:
            self.show_stage(self._stage)
        self.changed.emit()

    def _go(self, place: int) -> None:
        self.place = place
        self.changed.emit()

    def _set(self, **fields: Any) -> None:
        if (setup := replace(self.setup, **fields)) != self.setup:
            self.setup = setup
            self._reset.setEnabled(setup != setup.unchanged)
            self.changed.emit()

    def _choice(self, title: str, options: Mapping[K, str], chosen: K, take: Callable[[K], None]) -> None:
        self._column.addWidget(label(title.upper(), "heading"))
        flow = FlowLayout(holder := QWidget(), gap=4)
        group = QButtonGroup(holder)
        for key, text in options.items():
            button = chip(text, checked=key == chosen)
            button.setAutoDefault(False)
            button.setAccessibleDescription(title)
            button.toggled.connect(lambda on, key=key: take(key) if on else None)
            group.addButton(button)
            flow.addWidget(button)
        self._column.addWidget(holder)
        self._row(QWidget()).setContentsMargins(0, 6, 0, 0)

    def _row(self, first: QWidget, *cells: QWidget | None) -> QHBoxLayout:
        row = QHBoxLayout(holder := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(first, 1)
        for cell in cells:
            box = QHBoxLayout(slot := QWidget())
            box.setContentsMargins(0, 0, 0, 0)
            slot.setFixedWidth(_CELL)
            if cell is not None:
                box.addWidget(cell, 0, Qt.AlignmentFlag.AlignCenter)
            row.addWidget(slot)
        self._column.addWidget(holder)
        return row

    def _tick(self, record: Named) -> QCheckBox:
        tick = QCheckBox()
        room = WIDTH - 2 * _CELL - 46
        tick.setText(menu_text(tick.fontMetrics().elidedText(record.name, Qt.TextElideMode.ElideRight, room)))
        tick.setAccessibleName(f"With {record.name}")
        tick.setToolTip(plain_tip(f"Untick to rehearse without {record.name}."))
        tick.setChecked(record.id not in self.setup.without)
        tick.toggled.connect(lambda: self._set(without=self.setup.without ^ {record.id}))
        return tick

    def _challenge(self, record: Named) -> DieButton | None:
        if not isinstance(record, Threat | Stake):
            return None
        return self._die(record, "challenges", "Challenge", record.challenge, SIZES, per_size=2)

    def _clock(self, record: Named) -> DieButton | None:
        if isinstance(record, Stake):
            return self._die(record, "clocks", "Clock", record.clock, (0, *SIZES))
        return self._die(record, "clocks", "Clock", record.die, SIZES) if isinstance(record, Clock) else None

    def _die(
        self, record: Named, field: str, what: str, prepared: int, sizes: tuple[int, ...], per_size: int = 1
    ) -> DieButton:
        """Gold once it is changed. `per_size` is the sides of the die for each of the value."""

        def colour(value: int) -> str:
            return theme.GOLD if value != prepared else theme.FOE if per_size > 1 else theme.TEXT

        def take(button: DieButton, sides: int) -> None:
            values = getattr(self.setup, field) | {record.id: sides // per_size}
            button.set_die(sides, colour(values[record.id]))
            if values[record.id] == prepared:
                del values[record.id]
            self._set(**{field: values})

        value = getattr(self.setup, field).get(record.id, prepared)
        name = f"{what} of {record.name}"
        button = DieButton(value * per_size, colour(value), sizes=sizes, pixels=_DIE, name=name)
        button.setToolTip(plain_tip(f"{name}. Click to try another."))
        button.picked.connect(partial(take, button))
        return button
