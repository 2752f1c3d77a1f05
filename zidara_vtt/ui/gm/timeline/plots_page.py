"""The plots of one scene, side by side, in the map's place."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.plots import PlotView
from zidara_vtt.views.plots import Plot

MEASURING = "Reading the rounds…"
EMPTY = "Add a character or a clock, and what they have left will be plotted here, round by round."
_LEAST_WIDTH = 300


class PlotsPage(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.views: list[PlotView] = []
        self.notice = label(role="muted")
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._columns = 0
        self._grid = QGridLayout(page := QWidget())
        self._grid.setSpacing(14)
        self.setAccessibleName("Plots")
        self.setWidget(page)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._grid.addWidget(self.notice, 0, 0)

    def show_plots(self, plots: Sequence[Plot] | None, marker: float | None = None) -> None:
        """None while they are being measured."""
        self.notice.setText(MEASURING if plots is None else EMPTY)
        self.notice.setVisible(not plots)
        plots = plots or ()
        if len(plots) != len(self.views):
            for view in self.views[len(plots) :]:
                self._grid.removeWidget(view)
                view.hide()
                view.deleteLater()
            self.views = [*self.views[: len(plots)], *(PlotView() for _ in plots[len(self.views) :])]
            self._columns = 0
        for view, plot in zip(self.views, plots, strict=True):
            view.show_plot(replace(plot, marker=marker))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        wanted = 2 if len(self.views) <= 4 else 3 if len(self.views) <= 6 else 4
        columns = max(min(self.width() // _LEAST_WIDTH, wanted, len(self.views)), 1)
        if columns != self._columns:
            self._columns = columns
            for view in self.views:
                self._grid.removeWidget(view)
            for index, view in enumerate(self.views):
                self._grid.addWidget(view, *divmod(index, columns))
            for column in range(self._grid.columnCount()):
                self._grid.setColumnStretch(column, int(column < columns))
