"""The exchange and its step, in the bar above the map."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from zidara_vtt.ui.games.avatar.common import Picks, table_of
from zidara_vtt.ui.games.avatar.tray.between import onward
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label


class Header(QWidget):
    def __init__(self, session: Session, picks: Picks) -> None:
        super().__init__()
        self._session, self._picks = session, picks
        self.title, self.step = label(role="title"), label(role="muted")
        self.button = chip("", lambda: onward(session, picks)[1](), role="primary")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(10)
        for widget in (self.title, self.step, self.button):
            row.addWidget(widget)
        session.changed.connect(self._refresh)
        picks.lineup_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        now, (text, _) = table_of(self._session).exchange, onward(self._session, self._picks)
        self.title.setText(f"Exchange {now.number}" if now else "")
        self.step.setText(f"{now.place} of {len(now.steps)} · {now.steps[now.place - 1]}" if now else "")
        self.button.setText(text)
        self.button.setAccessibleName(text)
        self.button.setEnabled(self._session.prompt is None and self._picks.can_go_on())
