"""The frame that every page of the tray fills: rows of chips, and the button that Enter presses."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from zidara_vtt.model.actions.base import Action
from zidara_vtt.ui.desk.odds import OddsButton
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.chips import YieldingChip, chip, label, menu_text, plain_tip, restyle
from zidara_vtt.ui.widgets.flow import FlowLayout, clear
from zidara_vtt.ui.widgets.menus import Run
from zidara_vtt.ui.widgets.popups import passing_menu
from zidara_vtt.views.odds import Wager

T = TypeVar("T")
TRAY_HEIGHT = 122
LONGEST_CHIP = 34
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def keyed(widget: QWidget, key: str) -> QWidget:
    """The key finds a control again after its row is rebuilt."""
    widget.setObjectName(key)
    return widget


def pill(
    key: str, text: str, run: Run, *, on: bool | None = None, role: str = "chip", tip: str = ""
) -> QWidget:
    short = shorten(text, LONGEST_CHIP)
    return keyed(chip(short, run, checked=on, role=role, tip=tip or text, kind=YieldingChip), key)


def menu_pill(
    key: str,
    text: str,
    fill: Callable[[QMenu], object],
    *,
    on: bool = False,
    role: str = "chip",
    tip: str = "",
) -> QWidget:
    button = chip(
        f"{shorten(text, LONGEST_CHIP)} ▾", checked=on, role=role, tip=tip or text, kind=YieldingChip
    )

    def drop() -> None:
        button.setChecked(on)
        menu = passing_menu(button.window())
        fill(menu)
        # Upwards, over the map: the tray is near the foot of the screen.
        menu.popup(button.mapToGlobal(QPoint(0, -menu.sizeHint().height())))
        if not button.underMouse():
            _highlight(menu)

    button.clicked.connect(drop)
    return keyed(button, key)


def _highlight(menu: QMenu) -> None:
    """So that Enter has something to take: what is chosen now, or else the first entry."""
    if chosen := next((each for each in menu.actions() if each.isChecked()), None):
        menu.setActiveAction(chosen)
    else:
        # Unlike `setActiveAction`, the key doesn't open a submenu.
        down = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Down, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(menu, down)


def _tab_stops(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        elif inner := widget.layout() if widget else item.layout():
            yield from _tab_stops(inner)


class TrayPage(QWidget, Generic[T]):
    """Subclasses fill the rows in `build`. Short of room, long chips give way; then rows wrap and scroll.
    The map never changes size."""

    side_width = 164

    def __init__(self, session: Session, rows: int) -> None:
        super().__init__()
        self.session = session
        self._offer: Run | None = None
        self._asking = ""
        self._said = ""
        self._offered = ""
        self._switched_on: QObject | None = None
        self._rows = [FlowLayout(gap=4) for _ in range(rows)]
        self._column = QVBoxLayout(body := QWidget())
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(5)
        for row in self._rows:
            self._column.addLayout(row)
        self._column.addStretch()
        scroller = QScrollArea()
        scroller.setWidget(body)
        scroller.setWidgetResizable(True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.viewport().setAutoFillBackground(False)
        body.setAutoFillBackground(False)
        self.note: QLabel = label(role="muted")
        self.note.setWordWrap(True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setFixedWidth(self.side_width)
        self.button: QPushButton = chip("", self.confirm, role="primary", kind=YieldingChip)
        self.button.setFixedSize(self.side_width, 34)
        self.odds = OddsButton(session)
        self.odds.setFixedWidth(self.side_width)
        self.wager: Wager | None = None
        """`build` sets it if the page offers a roll."""
        side = QVBoxLayout()
        side.setSpacing(2)
        side.addWidget(self.note, 1)
        side.addWidget(self.odds)
        side.addWidget(self.button)
        whole = QHBoxLayout(self)
        whole.setContentsMargins(8, 6, 8, 6)
        whole.addWidget(scroller, 1)
        whole.addLayout(side)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._mark_enter)

    @property
    def table(self) -> T:
        """The game's own view."""
        return cast(T, self.session.gm.game)

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        focused = self.window().focusWidget()
        key = focused.objectName() if focused and self.isAncestorOf(focused) else ""
        for row in self._rows:
            for index in range(row.count()):
                if (item := row.itemAt(index)) and (old := item.widget()):
                    for widget in (old, *old.findChildren(QWidget)):
                        widget.setObjectName("")
            clear(row)
        self.offer("", None)
        self.say("")
        self.wager = None
        # Or each chip, as it is shown, has all the others laid out again.
        self._column.setEnabled(False)
        try:
            self.build()
        finally:
            self._column.setEnabled(True)
        self._column.activate()
        # Qt puts a new widget last in the whole window, so Tab would pass the chips by.
        for before, after in pairwise([self.odds, *_tab_stops(self._column), self.odds]):
            if before is not after:
                QWidget.setTabOrder(before, after)
        self.show_odds()
        if key and (twin := self.control(key)):
            twin.setFocus()
            if isinstance(twin, QPushButton) and twin.isChecked():
                twin.installEventFilter(self)
                self._switched_on = twin
                self._mark_enter()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the chip that was just switched on, Enter goes on instead of pressing it again."""
        if event.type() == QEvent.Type.FocusOut:
            watched.removeEventFilter(self)
            self._switched_on = None
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _ENTER:
            if not event.isAutoRepeat():
                self.confirm()
            return True
        return False

    def show_odds(self) -> None:
        wager, session = self.wager, self.session
        self.odds.show_odds(wager.odds(public=False) if wager else None)
        self._share_the_side()
        session.share_odds(wager.odds(public=True) if wager and session.players_see_odds else None)

    def control(self, key: str) -> QWidget | None:
        return self.findChild(QWidget, key)

    def put(self, row: int, *widgets: QWidget) -> None:
        for widget in widgets:
            self._rows[row].addWidget(widget)
            widget.show()

    def put_fixed_row(self, index: int, widget: QWidget) -> None:
        """A row that is kept through rebuilds, as a text field must be."""
        self._column.insertWidget(index, widget)

    def offer(self, text: str, run: Run | None, *, asking: str = "") -> None:
        """With nothing to run yet, Enter opens the menu whose key is `asking`."""
        self._offer, self._asking, self._offered = run, asking, text
        self._mark_enter()
        self.button.setAccessibleName(text)
        self.button.setVisible(bool(text))
        self.button.setEnabled(run is not None)

    def offer_to_bring_in(self, arrival: Action) -> None:
        """All that there is to do for an absent character, whose name is in the first row."""
        self.put(1, label("Absent. When their player arrives, bring them in.", "muted"))
        self.offer("Bring in", lambda: self.session.submit(arrival))

    def _mark_enter(self) -> None:
        """On another button or on a card, Enter presses that, so the main button doesn't claim it."""
        focused = self.window().focusWidget()
        taken = isinstance(focused, QPushButton | CardList) and focused not in (
            self.button,
            self._switched_on,
        )
        self.button.setText(menu_text(self._offered) + "  ↵" * (not taken))

    def say(self, text: str, *, problem: bool = False) -> None:
        self._said = "\n".join(shorten(line, 100) for line in text.splitlines())
        self.note.setToolTip(plain_tip(text))
        restyle(self.note, "problem" if problem else "muted")
        self._share_the_side()

    def _share_the_side(self) -> None:
        """Above the button there are four lines. The odds give up one of their two before the note is cut."""
        text, metrics = self._said, self.note.fontMetrics()

        def lines() -> int:
            box = metrics.boundingRect(0, 0, self.side_width, 0, Qt.TextFlag.TextWordWrap, text)
            return round(box.height() / metrics.lineSpacing())

        if self.wager and self.odds.odds:
            self.odds.keep_to(1 if lines() > 2 else 2)
            while lines() > 3:
                text = text[:-4].rstrip() + "…"
        self.note.setText(text)

    def confirm(self) -> None:
        if self._offer:
            self._offer()
        elif self._asking and isinstance(button := self.control(self._asking), QPushButton):
            button.click()
