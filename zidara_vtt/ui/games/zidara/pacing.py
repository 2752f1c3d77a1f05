"""Moving the round and the scene along."""

from PySide6.QtCore import QObject

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.zidara.actions.rounds import EndRound, Land
from zidara_vtt.rules.zidara.actions.telegraphs import RepeatTelegraphs
from zidara_vtt.ui.games.zidara.editors.common import table_of
from zidara_vtt.ui.games.zidara.tray.telegraph_page import PRIVATE_DRAFTS
from zidara_vtt.ui.session import Session


class Pacing(QObject):
    """A round ends as several actions, one for each victim, so that undo goes back a blow at a time."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._last = False
        self.passed: set[int] = set()
        """The beats of the log that the next step followed at once, before anyone could read them."""
        session.landed.connect(self._go_on)

    @property
    def private(self) -> bool:
        return bool(self._session.table.setting(PRIVATE_DRAFTS))

    def switch_private(self) -> None:
        self._session.set_setting(PRIVATE_DRAFTS, not self.private)

    def repeat(self) -> None:
        self._session.submit(RepeatTelegraphs(draft=self.private))

    def end_round(self, *, last: bool = False) -> None:
        self._last = last
        self.land_next()

    def land_next(self) -> None:
        table = table_of(self._session)
        if table.next_landing:
            self._session.submit(Land())
        elif table.round.in_rounds:
            last, self._last = self._last, False
            self._session.submit(EndRound(last=last))

    def _go_on(self, action: Action) -> None:
        # Real dice pause by themselves. The program's would flash past before the table had seen them.
        if isinstance(action, Land) and action.telegraph is None and self._session.real_dice:
            self.passed.update(line.beat for line in self._session.gm.log[-1:])
            self.land_next()
