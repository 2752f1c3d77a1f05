"""The odds in a tray, and the distribution that a click on them opens."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label, menu_text, plain_tip
from zidara_vtt.ui.widgets.plots import PlotView
from zidara_vtt.ui.widgets.popups import Popup
from zidara_vtt.views.odds import PLAYERS_SEE_ODDS, Chance, Odds

_WIDTH = 500


class OddsSheet(Popup):
    def __init__(self, parent: QWidget, session: Session, odds: Odds) -> None:
        super().__init__(parent, "Odds")
        self.plots = [PlotView(plot) for plot in odds.plots]
        self.shared = QCheckBox("The players see odds")
        self.shared.setToolTip("Worked out from what they know, so theirs may differ from these")
        self.shared.setChecked(session.players_see_odds)
        self.shared.toggled.connect(lambda on: session.set_setting(PLAYERS_SEE_ODDS, on))
        heads = label(odds.subject, "title"), label(odds.headline)
        heads[1].setFont(theme.font(15, bold=True))
        notes = [label(note, "muted") for note in odds.notes]
        column = QVBoxLayout(body := QWidget())
        column.setContentsMargins(0, 0, 6, 0)
        for text in (*heads, *notes):
            text.setWordWrap(True)
        for widget in (*heads, *self.plots, *notes):
            column.addWidget(widget)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(body)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.viewport().setAutoFillBackground(False)
        body.setAutoFillBackground(False)
        tall = max(column.heightForWidth(_WIDTH), column.sizeHint().height()) + 4
        scroller.setFixedSize(_WIDTH, min(tall, parent.screen().availableSize().height() - 120))
        whole = QVBoxLayout(self)
        whole.setContentsMargins(14, 12, 8, 10)
        whole.addWidget(scroller)
        whole.addWidget(self.shared)


class OddsButton(QPushButton):
    """Hidden while there are no odds."""

    def __init__(self, session: Session, odds: Odds | None = None) -> None:
        super().__init__()
        self.odds: Odds | None = None
        self._session, self._lines = session, 2
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setObjectName("odds")
        self.setProperty("role", "odds")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self.open_sheet)
        self.show_odds(odds)

    def show_odds(self, odds: Odds | None) -> None:
        self.odds = odds
        if odds is not None:
            self.setText(menu_text(self._fitted(odds)))
            self.setAccessibleName(f"Odds. {odds}")
            self.setToolTip(plain_tip(f"{odds}\nClick for the distribution (Ctrl+U)"))
        if odds is None or self.parentWidget():
            self.setVisible(odds is not None)

    def keep_to(self, lines: int) -> None:
        if lines != self._lines:
            self._lines = lines
            self.show_odds(self.odds)

    def open_sheet(self) -> None:
        if self.odds is not None:
            sheet = OddsSheet(self.window(), self._session, self.odds)
            sheet.adjustSize()
            sheet.open_at(self.mapToGlobal(QPoint(self.width() - sheet.width(), -sheet.height() - 4)))

    def _fitted(self, odds: Odds) -> str:
        """In full if it can be, or else with short labels, or else, squeezed to one line, its first chances.
        Failing that, its first whole words."""
        brief = replace(odds, chances=tuple(Chance(c.short or c.label, c.share) for c in odds.chances))
        fewer = [brief.parts[:-cut] for cut in range(1, len(brief.parts)) if self._lines == 1]
        for parts in (odds.parts, brief.parts, *fewer):
            lines = self._wrapped(parts, " · ")
            if len(lines) <= self._lines and all(map(self._fits, lines)):
                return "\n".join(lines)
        lines = [piece for line in lines for piece in self._wrapped(line.split(" "), " ")]
        if len(lines) > self._lines:
            last = lines[self._lines - 1]
            while " " in last and not self._fits(f"{last} …"):
                last = last.rpartition(" · " if " · " in last else " ")[0]
            lines[self._lines - 1 :] = [f"{last} …"]
        elide = self.fontMetrics().elidedText
        return "\n".join(elide(line, Qt.TextElideMode.ElideRight, self._room) for line in lines)

    @property
    def _room(self) -> int:
        return self.maximumWidth() - 12

    def _fits(self, line: str) -> bool:
        return self.fontMetrics().horizontalAdvance(line) <= self._room

    def _wrapped(self, parts: list[str], between: str) -> list[str]:
        lines: list[str] = []
        for part in parts:
            if lines and self._fits(joined := f"{lines[-1]}{between}{part}"):
                lines[-1] = joined
            else:
                lines.append(part)
        return lines


def odds_in_sight(window: QWidget) -> OddsButton | None:
    return next((button for button in window.findChildren(OddsButton) if button.isVisible()), None)
