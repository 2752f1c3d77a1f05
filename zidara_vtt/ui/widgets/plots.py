"""A plot under its title and key. pyqtgraph is slow to import, so it waits for the first plot."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.flow import FlowLayout, clear
from zidara_vtt.ui.widgets.plot_inks import bar_look, line_pen, told
from zidara_vtt.views.plots import Plot

if TYPE_CHECKING:
    from zidara_vtt.ui.widgets.plot_area import PlotArea

_SAMPLE = 22


class _Key(QWidget):
    """A sample of one series, and its name."""

    def __init__(self, plot: Plot, place: int) -> None:
        super().__init__()
        self._plot, self._place = plot, place
        self.setFont(theme.font(12))
        self._name = self.fontMetrics().elidedText(plot.series[place].name, Qt.TextElideMode.ElideRight, 200)

    def sizeHint(self) -> QSize:
        return QSize(_SAMPLE + 12 + self.fontMetrics().horizontalAdvance(self._name), 16)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._plot.kind == "lines":
                painter.setPen(line_pen(self._plot, self._place))
                painter.drawLine(0, 8, _SAMPLE, 8)
            else:
                pen, brush = bar_look(self._plot, self._place)
                painter.setPen(pen)
                painter.setBrush(brush)
                painter.drawRect(QRectF(6, 3, _SAMPLE - 7, 10))
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(
                self.rect().adjusted(_SAMPLE + 5, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self._name
            )


class PlotView(QWidget):
    def __init__(self, plot: Plot | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.plot: Plot | None = None
        self.area: PlotArea | None = None
        self._title = label()
        self._title.setFont(theme.font(13, bold=True))
        self._title.setWordWrap(True)
        self._keys = FlowLayout(gap=4)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(3)
        self._column.addWidget(self._title)
        self._column.addLayout(self._keys)
        if plot is not None:
            self.show_plot(plot)

    def show_plot(self, plot: Plot) -> None:
        if plot == self.plot:
            return
        if self.area is None:
            from zidara_vtt.ui.widgets.plot_area import PlotArea

            self.area = PlotArea()
            self._column.addWidget(self.area, 1)
        old, self.plot = self.plot, plot
        if old and (old.kind, old.labels, old.series) == (plot.kind, plot.labels, plot.series):
            self.area.mark(plot.marker)
        else:
            clear(self._keys)
            for place, series in enumerate(plot.series):
                if series.name and (len(plot.series) > 1 or plot.kind == "lines"):
                    self._keys.addWidget(_Key(plot, place))
            self.area.draw(plot)
            self.setAccessibleDescription(told(plot))
        self._title.setText(plot.title)
        self._title.setVisible(bool(plot.title))
        self.setAccessibleName(plot.title)
