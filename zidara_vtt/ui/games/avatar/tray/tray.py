"""The tray: it follows the exchange by itself, until the GM clicks someone else."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QStackedLayout

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.avatar.actions import exchanges
from zidara_vtt.rules.avatar.actions.fighting import Stance, UseTechnique
from zidara_vtt.rules.avatar.actions.moves import LoseBalance, Move
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.ui.desk.retakes import Rebuild, Retakes, afresh
from zidara_vtt.ui.desk.tray import TRAY_HEIGHT
from zidara_vtt.ui.games.avatar.common import Picks, everyone, table_of
from zidara_vtt.ui.games.avatar.tray.between import BetweenPage
from zidara_vtt.ui.games.avatar.tray.moves import MovesPage
from zidara_vtt.ui.games.avatar.tray.page import Page
from zidara_vtt.ui.games.avatar.tray.turn import TurnPage
from zidara_vtt.ui.session import Session


class Tray(QFrame):
    def __init__(self, session: Session, picks: Picks) -> None:
        super().__init__()
        self.setAccessibleName("Roll tray")
        self.setProperty("role", "tray")
        self.setFixedHeight(TRAY_HEIGHT)
        self._session, self._picks = session, picks
        self._scene, self._called = session.scene, 0
        self.between, self.moves, self.turn = (
            BetweenPage(session, picks),
            MovesPage(session),
            TurnPage(session),
        )
        self._pages = QStackedLayout(self)
        for page in (self.between, self.moves, self.turn):
            self._pages.addWidget(page)
        for signal in (session.changed, picks.lineup_changed, self.moves.edited, self.turn.edited):
            signal.connect(self.refresh)
        session.landed.connect(self._landed)
        session.picked.connect(self.choose)
        picks.chosen.connect(self.choose)
        Retakes(self, session, self._way_back, self.dismiss)
        self.refresh()

    @property
    def page(self) -> Page:
        return self.moves if self.moves.view else self.turn if self.turn.combatant else self.between

    def refresh(self) -> None:
        if self._scene != self._session.scene:
            self._scene = self._session.scene
            self.dismiss()
        if self._session.prompt is not None:
            return
        if (up := self._whose_turn()) != self.turn.roll.who:
            self.turn.begin(up)
        if (old := self._pages.currentWidget()) and old is not self.page:
            # Hidden first, or the stack would hand its focus to a chip, which would catch the next Enter.
            old.hide()
            self._pages.setCurrentWidget(self.page)
        self.page.refresh()
        marked = (
            (self.moves.roll.who, self.moves.roll.target) if self.moves.view else (up, *self.turn.targets)
        )
        self._picks.set_marked(frozenset((int(key), "") for key in marked if key))

    def dismiss(self) -> None:
        self._called = 0
        self.moves.begin(0)
        self.turn.begin(0)
        self.refresh()

    def choose(self, key: int, part: str = "") -> None:
        """A click aims what is being built; or else it gives them their turn, or their moves."""
        if key not in everyone(self._session) or self._session.prompt is not None:
            return
        building = self.moves if self.moves.view else self.turn
        if part != "turn" and building.aim(key):
            return
        exchange = table_of(self._session).exchange
        fighting = (
            exchange and exchange.step != "choosing" and key in (c.part.who for c in exchange.combatants)
        )
        if fighting:
            self._called = key
            self.moves.begin(0)
            self.refresh()
        else:
            self.make_move(key)

    def pick(self, digit: int) -> None:
        if self._session.prompt is None:
            self.page.pick(digit)

    def press(self, key: str) -> None:
        """Click that control of the page, if it has one."""
        if self._session.prompt is None and isinstance(button := self.page.control(key), QPushButton):
            button.click()

    def make_move(self, key: int) -> None:
        """Also in an exchange."""
        view = everyone(self._session).get(key)
        if view and isinstance(view.sheet, Character) and key != self.moves.roll.who:
            self.moves.begin(key)
            self.refresh()

    def _whose_turn(self) -> int:
        exchange = table_of(self._session).exchange
        if exchange is None or exchange.step == "choosing":
            self._called = 0
            return 0
        due = (each.part for each in exchange.combatants if each.due)
        return self._called or next((part.who for part in due if part.approach == exchange.step), 0)

    def _way_back(self, action: Action) -> Rebuild | None:
        if isinstance(action, Move | Stance) and isinstance(action.who, int):
            return partial(self._hold, afresh(action))
        return None

    def _hold(self, roll: Move | Stance) -> None:
        if isinstance(roll, Move):
            self.moves.roll = roll
        else:
            self._called = int(roll.who)
            self.moves.begin(0)
            self.turn.begin(self._called)
            self.turn.roll = roll
        self.refresh()

    def _landed(self, action: Action) -> None:
        if isinstance(action, exchanges.EndFight):
            self._picks.forget_lineup()
        if isinstance(action, Stance | UseTechnique):
            # Whoever has begun goes on, even ahead of others in their step.
            combatant = self.turn.combatant
            mine = combatant is not None and combatant.part.who == action.who and combatant.due
            self._called = int(action.who) if mine else 0
            self.turn.begin(0)
            self.refresh()
        elif isinstance(action, (Move, LoseBalance, *exchanges.ACTIONS)):
            self.dismiss()
