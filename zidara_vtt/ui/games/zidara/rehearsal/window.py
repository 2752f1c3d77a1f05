"""The rehearsal's window. It reads a copy of the scene, and submits nothing."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QProgressBar,
    QScrollArea,
    QSpinBox,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from zidara_vtt.errors import Refusal
from zidara_vtt.formats import progress
from zidara_vtt.model.scene import Zone
from zidara_vtt.rules.zidara.rehearsal.result import Result
from zidara_vtt.rules.zidara.rehearsal.stage import Setup, Stage, changed, stage_in, stage_of
from zidara_vtt.rules.zidara.rehearsal.workers import rehearse, workers_for
from zidara_vtt.ui.games.zidara.rehearsal.results import Results, caveat, paragraph
from zidara_vtt.ui.games.zidara.rehearsal.what_if import WIDTH, WhatIf
from zidara_vtt.ui.gm.jobs import Errand
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label, restyle

RUNS, SEED = 1000, 1
_LARGEST = (1560, 900)
_PROGRESS_MS = 60


def _scrolled(widget: QWidget, name: str) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    return area


def _number(name: str, least: int, most: int, value: int, step: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, value=value, singleStep=step)
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    return box


class RehearsalWindow(QDialog):
    """Any change plays the scene again, and the result that it replaces stays beside the new one."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._stage: Stage | None = None
        self._done = [0]
        self.result_now: Result | None = None
        self.result_before: Result | None = None
        self._errand = Errand(self, self._fail)
        self._ticker = QTimer(self, interval=_PROGRESS_MS)
        self._ticker.timeout.connect(self._show_progress)

        self.what_if, self.results = WhatIf(), Results()
        self.notice = paragraph(role="muted")
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.status = paragraph(role="muted")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Runs played")
        self.runs, self.seed = _number("Runs", 10, 100_000, RUNS, 500), _number("Seed", 0, 999_999, SEED, 1)
        self.keep = QCheckBox("Keep comparing with Before")
        self.keep.setToolTip("Otherwise each result stands beside the one that it replaces.")
        self.start_button = chip("Rehearse", self.rehearse, role="primary")
        self.cancel_button = chip("Cancel", self.cancel, role="")
        self.start_button.setDefault(True)
        self.cancel_button.setAutoDefault(False)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.notice)
        self._pages.addWidget(_scrolled(self.results, "Results"))
        self._lay_out()
        self._show_busy(False)

        self.what_if.changed.connect(self.rehearse)
        self.runs.valueChanged.connect(self.rehearse)
        self.seed.valueChanged.connect(self.rehearse)
        session.changed.connect(self._follow_scene)

    def _lay_out(self) -> None:
        controls = _scrolled(self.what_if, "What to rehearse")
        controls.setFixedWidth(WIDTH)
        controls.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        right = QVBoxLayout()
        right.addWidget(caveat(" What it assumes is under the plots."))
        right.addWidget(self._pages, 1)
        body = QHBoxLayout()
        body.addWidget(controls)
        body.addLayout(right, 1)
        foot = QHBoxLayout()
        for widget in (label("Runs", "muted"), self.runs, label("Seed", "muted"), self.seed, self.keep):
            foot.addWidget(widget)
        foot.addSpacing(12)
        foot.addWidget(self.status, 1)
        self.bar.setFixedWidth(180)
        for control in (self.bar, self.cancel_button, self.start_button):
            foot.addWidget(control)
        column = QVBoxLayout(self)
        column.addLayout(body, 1)
        column.addLayout(foot)

    @property
    def busy(self) -> bool:
        return self._errand.busy

    def present(self) -> None:
        if not self.isVisible():
            self._sit_on_gm_window()
        self.show()
        self.raise_()
        self.activateWindow()
        self.start_button.setFocus()
        self.rehearse()

    def rehearse(self) -> None:
        stage = self._read_scene()
        setup, runs, seed = self.what_if.setup, self.runs.value(), self.seed.value()
        self._stop()
        try:
            changed(stage, setup).check()
        except Refusal as refusal:
            self._fail(str(refusal))
            return
        self._done = done = [0]

        def report(played: int) -> None:
            done[0] = played
            progress.check()

        # Always in another process, which leaves this one free to draw both screens.
        workers = max(workers_for(runs), 1)
        self._errand.start(lambda: rehearse(stage, setup, runs, seed, workers, report), self._take)
        self.bar.setRange(0, runs)
        self.notice.setText(f"Playing {stage.name} {runs:,} times…")
        self._show_busy(True)

    def cancel(self) -> None:
        if self._stop():
            self.notice.setText("Cancelled. Choose Rehearse to start again.")
            self._say(
                "Cancelled. The plots are of the rehearsal before." if self.result_now else "Cancelled."
            )

    def _stop(self) -> bool:
        self._show_busy(False)
        return self._errand.cancel()

    def _take(self, result: Result) -> None:
        self._show_busy(False)
        if result != self.result_now:
            if not (self.keep.isChecked() and self.result_before):
                self.result_before = self.result_now
            self.result_now = result
        self.keep.setVisible(self.result_before is not None)
        self._pages.setCurrentIndex(1)
        self.results.show_result(result, self.result_before)
        self._warn_if_stale()

    def _fail(self, reason: str) -> None:
        self._show_busy(False)
        self.notice.setText(reason)
        self._pages.setCurrentIndex(0)

    def _say(self, text: str, role: str = "muted") -> None:
        self.status.setText(text)
        restyle(self.status, role)

    def _show_busy(self, busy: bool) -> None:
        if not busy and self.cancel_button.hasFocus():
            self.start_button.setFocus()
        self.bar.setVisible(busy)
        self.cancel_button.setVisible(busy)
        self._say("")
        if busy:
            self._show_progress()
            self._ticker.start()
        else:
            self._ticker.stop()

    def _show_progress(self) -> None:
        self.bar.setValue(self._done[0])
        self._say(f"{self._done[0]:,} of {self.bar.maximum():,} runs")
        if not self.busy:
            # It ended in an error that nothing foresaw, which the GM's window reports.
            self._fail("The rehearsal went wrong. The main window says why.")

    def _read_scene(self) -> Stage:
        state, what_if = self._session.table.state, self.what_if
        stage, old, places = stage_of(state, self._session.scene), self._stage, what_if.places
        what_if.places = stage.waiting
        if any(each.place == what_if.place for each in stage.waiting):
            stage = stage_in(state, state.get(Zone, what_if.place))
        else:
            what_if.place = 0
        self._stage = stage
        if old is None or old.scene != stage.scene:
            self.result_now = self.result_before = None
            self.what_if.setup = Setup(plan=self.what_if.setup.plan, fit=self.what_if.setup.fit)
            self.keep.hide()
            self._pages.setCurrentIndex(0)
        if old is None or old.records != stage.records or places != what_if.places:
            self.setWindowTitle(f"Rehearse {stage.name}")
            self.what_if.show_stage(stage)
        return stage

    def _follow_scene(self) -> None:
        if self.isVisible() and (old := self._stage):
            stage = self._read_scene()
            if stage.scene != old.scene or (self.result_now is None and stage.records != old.records):
                self.rehearse()
            elif not self.busy and stage.records != old.records:
                self._warn_if_stale()

    def _warn_if_stale(self) -> None:
        shown, stage = self.result_now, self._stage
        stale = shown and stage and shown.prepared.records != stage.records
        self._say("The scene has changed since. Rehearse it again." if stale else "", "problem")

    def _sit_on_gm_window(self) -> None:
        if parent := self.parentWidget():
            under = parent.window().geometry()
            self.resize(min(under.width() - 40, _LARGEST[0]), min(under.height() - 60, _LARGEST[1]))
            self.move(under.center() - self.rect().center())

    def reject(self) -> None:
        """Esc, or the window's own close button."""
        self.cancel()
        super().reject()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_scene()
