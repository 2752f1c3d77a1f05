"""Tells the GM what is over the players' map, turns its leaves, and takes it off."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel

from zidara_vtt.render import theme
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.player.close_ups import size_of
from zidara_vtt.ui.player.leaves import leaf_count
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label, plain_tip
from zidara_vtt.views.pages import PageView

# These change only what the players see, so they also work while the window shows the players' view.
SHOWING_COMMANDS = ("screen.take_off", "screen.next_page", "screen.previous_page")
_KNELL_MS = 12_000


class ShowingBar(QFrame):
    """Hidden while the players see their map. A clock's sentence goes by itself after a while."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "asking")
        self.setAccessibleName("Over the players' map")
        self.setFixedHeight(30)
        self._session = session
        self._knells: tuple[str, ...] = ()
        self.knell_timer = QTimer(self, singleShot=True, interval=_KNELL_MS)
        self.knell_timer.timeout.connect(session.hush)
        icon = QLabel()
        icon.setPixmap(theme.icon("monitor", theme.GOLD).pixmap(16))
        self.what, self.place = label(), label(role="muted")
        self.back = chip("", partial(self.turn, -1), role="flat", tip="Previous page")
        self.forth = chip("", partial(self.turn, 1), role="flat", tip="Next page")
        for button, name, way in ((self.back, "Previous page", "left"), (self.forth, "Next page", "right")):
            button.setAccessibleName(name)
            button.setIcon(theme.icon(f"chevron-{way}", theme.TEXT))
        self.off = chip("Take off", self.take_off, role="primary", tip="Back to the map")
        self.off.setStyleSheet("min-height: 16px")
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 0, 3, 0)
        for widget in (icon, self.what, self.back, self.place, self.forth, self.off):
            row.addWidget(widget)
        session.changed.connect(self.refresh)

    def commands(self) -> list[Command]:
        command = partial(Command, menu="Screen", group="showing")
        turns = (("next", 1, "Alt+PgDown"), ("previous", -1, "Alt+PgUp"))
        return [
            *(
                command(
                    id=f"screen.{way}_page",
                    title=f"{way.capitalize()} page",
                    run=partial(self.turn, by),
                    keys=(key,),
                    enabled=partial(self._can_turn, by),
                )
                for way, by, key in turns
            ),
            command(
                id="screen.take_off",
                title="Take off",
                run=self.take_off,
                keys=("Ctrl+Shift+X",),
                enabled=lambda: bool(self._words()),
                detail=self._words,
            ),
        ]

    def take_off(self) -> None:
        """A clock's sentence first, since it lies over whatever else is shown."""
        if self._knells:
            self._session.hush()
        else:
            self._session.show(0)

    def turn(self, by: int) -> None:
        if self._can_turn(by):
            self._session.turn_to(self._leaf()[0] + by)

    def _can_turn(self, by: int) -> bool:
        leaf, count = self._leaf()
        return 0 <= leaf + by < count

    def _leaf(self) -> tuple[int, int]:
        shown = self._session.player.shown if self._session.player else None
        if self._knells or not isinstance(shown, PageView):
            return 0, 1
        count = leaf_count(shown.page, size_of(self._session.table.picture, shown.page.picture))
        return max(0, min(shown.leaf, count - 1)), count

    def _words(self) -> str:
        shown = self._session.player.shown if self._session.player else None
        if self._knells or shown is None:
            return " ".join(self._knells)
        return shown.page.title if isinstance(shown, PageView) else shown.text

    def refresh(self) -> None:
        knells = self._session.player.knells if self._session.player else ()
        if knells != self._knells:
            self._knells = knells
            self.knell_timer.stop()
            if knells:
                self.knell_timer.start()
        words, (leaf, count) = self._words(), self._leaf()
        self.what.setText(f"Showing: {shorten(words, 40)}")
        self.what.setToolTip(plain_tip(words))
        self.place.setText(f"{leaf + 1} of {count}")
        self.back.setEnabled(self._can_turn(-1))
        self.forth.setEnabled(self._can_turn(1))
        for widget in (self.back, self.place, self.forth):
            widget.setVisible(count > 1)
        self.setVisible(bool(words))
