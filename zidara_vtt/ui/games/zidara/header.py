"""The round and its phases, in the bar above the map."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from zidara_vtt.model.naming import counted
from zidara_vtt.rules.zidara.actions.rounds import EndScene, HandOver, StartRound, StartScene
from zidara_vtt.ui.games.zidara.editors.common import table_of
from zidara_vtt.ui.games.zidara.pacing import Pacing
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label


class Header(QWidget):
    def __init__(self, session: Session, pacing: Pacing) -> None:
        super().__init__()
        self._session, self._pacing = session, pacing
        self.title = label(role="title")
        self.telegraph = chip(
            "Telegraph", self.refresh, checked=False, tip="The GM puts what is coming on the table"
        )
        self.act = chip("Act", self._hand_over, checked=False, tip="The players act, in any order")
        self.scene = chip("Start scene", self._turn_scene)
        self.round = chip("Start round", self._turn_round, role="primary")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.title, self.telegraph, self.act, self.scene, self.round):
            row.addWidget(widget)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        table = table_of(self._session)
        now = table.round
        turns = (view.turn for view in table.crew if view.sheet.present)
        left = sum(turn.actions + turn.free_moves + turn.marks.count("free_answer") for turn in turns)
        self.title.setText(f"Round {now.number}" if now.in_rounds else "")
        self.telegraph.setChecked(now.phase == "telegraph")
        self.act.setChecked(now.phase in ("act", "landing"))
        for widget in (self.title, self.telegraph, self.act):
            widget.setVisible(now.in_rounds)
        self.scene.setVisible(not now.in_rounds)
        for button, text in (
            (
                self.act,
                {"act": f"Act · {counted(left, 'action')} left", "landing": "Landing"}.get(now.phase, "Act"),
            ),
            (self.scene, "End scene" if now.started else "Start scene"),
            (self.round, "End round" if now.in_rounds else "Start round"),
        ):
            button.setText(text)
            button.setAccessibleName(text)
        self.round.setEnabled(self._session.prompt is None)

    def _hand_over(self) -> None:
        if table_of(self._session).round.phase == "telegraph":
            self._session.submit(HandOver())
        self.refresh()

    def _turn_scene(self) -> None:
        self._session.submit(EndScene() if table_of(self._session).round.started else StartScene())

    def _turn_round(self) -> None:
        in_rounds = table_of(self._session).round.in_rounds
        (self._pacing.end_round if in_rounds else partial(self._session.submit, StartRound()))()
