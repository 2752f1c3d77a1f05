"""The axes, bars and lines of a plot. The only module that imports pyqtgraph."""

import os
from html import escape
from math import ceil, floor, nan

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent, QWheelEvent

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.plot_inks import bar_look, colour, figure, line_pen, line_place
from zidara_vtt.views.plots import Plot

# Left to itself, it would take any other Qt binding that is installed.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
import pyqtgraph as pg

_GROUP = 0.78
_ROW_NAME = 190
_MARKED_POINTS = 40
_SYMBOLS = "ostd+"


class PlotArea(pg.PlotWidget):  # type: ignore[misc]
    """It neither pans nor zooms: each plot is drawn whole."""

    def __init__(self) -> None:
        self._plot: Plot | None = None
        super().__init__(background=None, enableMenu=False)
        self.setStyleSheet("background: transparent; border: none")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self._font = theme.font(12)
        self._figures: list[pg.TextItem] = []
        self._marker = pg.InfiniteLine(pen=pg.mkPen(theme.TEXT, width=1.5))
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(QColor(theme.LINE))
            axis.setTextPen(QColor(theme.MUTED))
            axis.setStyle(tickFont=self._font, tickLength=0, tickTextOffset=5, hideOverlappingLabels=False)
            axis.label.setFont(self._font)

    def draw(self, plot: Plot) -> None:
        self._plot = plot
        self.plotItem.clear()
        self._figures = []
        for place, series in enumerate(plot.series):
            if any(value is not None for value in series.values):
                (self._draw_line if plot.kind == "lines" else self._draw_bars)(plot, place)
        self.plotItem.addItem(self._marker, ignoreBounds=True)
        self.mark(plot.marker)
        rows = plot.kind == "rows"
        self.plotItem.invertY(rows)
        self.getAxis("bottom").setLabel(escape(plot.axis), color=theme.MUTED)
        self.getAxis("bottom").showLabel(bool(plot.axis))
        self.setMinimumHeight(44 + len(plot.labels) * (8 + 15 * len(plot.series)) if rows else 110)
        self.updateGeometry()
        self._fit(plot)

    def mark(self, place: float | None) -> None:
        self._marker.setVisible(place is not None)
        self._marker.setPos(place or 0)

    def sizeHint(self) -> QSize:
        return QSize(420, self.minimumHeight() if self._plot and self._plot.kind == "rows" else 170)

    def _draw_line(self, plot: Plot, place: int) -> None:
        values = [nan if value is None else value for value in plot.series[place].values]
        symbol = _SYMBOLS[line_place(plot, place) % len(_SYMBOLS)] if len(values) <= _MARKED_POINTS else None
        ink = colour(plot, place)
        brush, pen = (None, ink) if plot.series[place].former else (ink, None)
        look = {"symbol": symbol, "symbolSize": 7, "symbolBrush": brush, "symbolPen": pen}
        self.plotItem.plot(values, pen=line_pen(plot, place), connect="finite", antialias=True, **look)

    def _draw_bars(self, plot: Plot, place: int) -> None:
        series, thick = plot.series[place], _GROUP / len(plot.series)
        given = [(index, value) for index, value in enumerate(series.values) if value is not None]
        places = [index - _GROUP / 2 + thick * (place + 0.5) for index, _ in given]
        values = [value for _, value in given]
        pens, brushes = zip(*(bar_look(plot, place, index) for index, _ in given), strict=True)
        rows = plot.kind == "rows"
        shape = (
            {"x0": 0, "y": places, "width": values, "height": thick * 0.86}
            if rows
            else {"x": places, "height": values, "width": thick * 0.9}
        )
        self.plotItem.addItem(pg.BarGraphItem(pens=list(pens), brushes=list(brushes), **shape))
        ink = theme.MUTED if series.former else theme.TEXT
        for at, value in zip(places[:_MARKED_POINTS], values, strict=False):
            text = pg.TextItem(figure(plot, value), ink, anchor=(0, 0.5) if rows else (0.5, 0.9))
            text.setFont(theme.font(11))
            text.setPos(*((max(value, 0), at) if rows else (at, max(value, 0))))
            self.plotItem.addItem(text, ignoreBounds=True)
            self._figures.append(text)

    def _fit(self, plot: Plot) -> None:
        """Thin the labels and the figures to what the width has room for."""
        metrics, rows, count = QFontMetrics(self._font), plot.kind == "rows", max(1, len(plot.labels))
        values = [value for series in plot.series for value in series.values if value is not None]
        low, high = min([0, *values]), 1.0 if rows and plot.shares else max([0, *values]) or 1.0
        steps = _round_steps(low, high, whole=not plot.shares and all(value % 1 == 0 for value in values))
        scale = [(step, figure(plot, step)) for step in steps]
        room = min(_ROW_NAME, self.width() * 2 // 5) if rows else 90
        names = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) for name in plot.labels]
        each = max(1, self.width() - 50) / count
        widest = max(map(metrics.horizontalAdvance, names), default=0)
        named = list(enumerate(names))[:: 1 if rows else ceil((widest + 8) / each)]
        left, bottom = (named, scale) if rows else (scale, named)
        self.getAxis("left").setTicks([left])
        self.getAxis("left").setWidth(10 + max((metrics.horizontalAdvance(t) for _, t in left), default=0))
        self.getAxis("bottom").setTicks([bottom])
        for text in self._figures:
            text.setVisible(rows or (each * _GROUP / len(plot.series) >= 25 and count <= _MARKED_POINTS))
        spare = (high - low) * 0.16
        if rows:
            box = QRectF(low, -0.5, high - low + spare, count)
        else:
            under = spare / 3 if plot.kind == "lines" else 0
            box = QRectF(-0.6, low - under, count + 0.2, high - low + spare + under)
        self.plotItem.setRange(box, padding=0)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._plot is not None:
            self._fit(self._plot)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # For the page that it is on to scroll.
        event.ignore()


def _round_steps(low: float, high: float, *, whole: bool) -> list[float]:
    sizes = (base * 10.0**power for power in range(0 if whole else -2, 12) for base in (1, 2, 5))
    size = next((size for size in sizes if (high - low) / size <= 5), high - low)
    return [round(step * size, 6) for step in range(ceil(low / size), floor(high / size + 1e-9) + 1)]
