"""A rehearsal's result: what it comes to, its plots, and what it assumed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QVBoxLayout, QWidget

from zidara_vtt.rules.zidara.rehearsal import report
from zidara_vtt.rules.zidara.rehearsal.result import Result
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.plots import PlotView

_COLUMN = 380
_MOST_COLUMNS = 3


def paragraph(text: str = "", role: str = "") -> QLabel:
    result = label(text, role)
    result.setWordWrap(True)
    # A long name without spaces must not widen the window.
    result.setMinimumWidth(1)
    return result


def caveat(more: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "notice")
    column = QVBoxLayout(frame)
    column.setContentsMargins(10, 5, 10, 5)
    column.addWidget(paragraph(report.CAVEAT + more))
    return frame


class _Card(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "tray")
        self.view = PlotView()
        QVBoxLayout(self).addWidget(self.view)


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.method = paragraph(role="title"), paragraph(role="muted")
        self.now, self.before = paragraph(), paragraph(role="muted")
        self.gaps = paragraph(role="problem")
        self.assumptions = paragraph(role="muted")
        self._cards: dict[str, _Card] = {}
        self._shown: list[_Card] = []
        self._columns = 0
        self._grid = QGridLayout()
        self._grid.setSpacing(8)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 6, 0)
        column.setSpacing(4)
        for text in (self.headline, self.gaps, self.now, self.before, self.method):
            column.addWidget(text)
        column.addSpacing(4)
        column.addLayout(self._grid)
        column.addSpacing(8)
        column.addWidget(label("WHAT IT ASSUMES", "heading"))
        column.addWidget(self.assumptions)
        column.addStretch(1)
        self.assumptions.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    @property
    def views(self) -> list[PlotView]:
        return [card.view for card in self._shown]

    def show_result(self, result: Result, before: Result | None) -> None:
        self.headline.setText(report.headline(result))
        self.gaps.setText("\n".join(report.gaps(result, "Choose the place under Where to rehearse it.")))
        self.gaps.setVisible(bool(self.gaps.text()))
        self.now.setText(f"{'Now: ' if before else ''}{report.described(result)}")
        self.before.setText(f"Before: {report.described_beside(before, result)}" if before else "")
        self.before.setVisible(before is not None)
        self.method.setText(report.method(result))
        self.assumptions.setText("\n".join(f"•  {line}" for line in report.assumptions(result.setup)))
        self._shown = []
        for plot in report.plots(result, before):
            if plot.title not in self._cards:
                self._cards[plot.title] = _Card(self)
            self._cards[plot.title].view.show_plot(plot)
            self._shown.append(self._cards[plot.title])
        self._arrange()

    def _fitting(self) -> int:
        return min(max(self.width() // _COLUMN, 1), _MOST_COLUMNS)

    def _arrange(self) -> None:
        self._columns = self._fitting()
        for card in self._cards.values():
            self._grid.removeWidget(card)
            card.setVisible(card in self._shown)
        for place, card in enumerate(self._shown):
            self._grid.addWidget(card, *divmod(place, self._columns))
        for column in range(_MOST_COLUMNS):
            self._grid.setColumnStretch(column, int(column < self._columns))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitting() != self._columns:
            self._arrange()
