"""The round and whose turn it is, in the bar above the map."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from zidara_vtt.rules.dune.actions.conflict import (
    EditConflict,
    EndConflict,
    EndScene,
    KeepInitiative,
    NextRound,
    PassTurn,
    StartConflict,
)
from zidara_vtt.rules.dune.actions.spending import StartAdventure
from zidara_vtt.rules.dune.play.pools import funds
from zidara_vtt.rules.dune.terms import KINDS, other
from zidara_vtt.ui.desk.entries import Entries, under
from zidara_vtt.ui.games.dune.common import SIDES, ready, table_of
from zidara_vtt.ui.games.dune.docks.menus import fill_layouts, ways_to_keep
from zidara_vtt.ui.games.dune.tray.tray import Tray
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, plain_tip, restyle
from zidara_vtt.ui.widgets.popups import passing_menu


class Header(QWidget):
    def __init__(self, session: Session, tray: Tray) -> None:
        super().__init__()
        self._session, self._tray = session, tray
        self.title = chip(
            "", self._open_menu, role="title", tip="The kind of conflict, its rounds, and the scene"
        )
        self.up = chip("", self._hand_over, checked=True, tip="Click to give the turn to the other side")
        self.passing = chip("Pass", self.pass_turn, tip="Let a turn go by")
        self.keep = chip("", self.keep_initiative)
        self.scene = chip("End scene", lambda: session.submit(EndScene()))
        self.conflict = chip("", self.turn_conflict, role="primary")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.title, self.up, self.passing, self.keep, self.scene, self.conflict):
            row.addWidget(widget)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        table = table_of(self._session)
        turn, keeping = table.turn, table.keeping
        cost = f" · {keeping.cost or 'free'}" if keeping and not keeping.objection else ""
        for button, text in (
            (self.title, f"{turn.heading or turn.kind.title()} ▾"),
            (self.up, f"{SIDES[turn.up]} to act" if turn.up else ""),
            (self.keep, f"Keep the Initiative{cost}"),
            (self.conflict, "End conflict" if turn.round else "Start conflict"),
        ):
            button.setText(text)
            button.setAccessibleName(text)
        # In gold beside Pass, it would be taken for the end of a turn.
        restyle(self.conflict, "chip" if turn.round else "primary")
        self.up.setChecked(True)
        self.keep.setToolTip(plain_tip(keeping.objection if keeping else "Straight after a turn"))
        for button in (self.up, self.passing, self.keep):
            button.setVisible(bool(turn.round))
        self.scene.setVisible(not turn.round)
        self.keep.setEnabled(keeping is not None)
        self.setEnabled(self._session.prompt is None)

    def turn_conflict(self) -> None:
        self._session.submit(EndConflict() if table_of(self._session).turn.round else StartConflict())

    def pass_turn(self) -> None:
        """For whoever is in the tray, or is alone in being able to act."""
        people = ready(table_of(self._session))
        seen = [view for view in people if not view.sheet.hidden]
        if who := self._tray.deed.who or (seen[0] if len(seen) == 1 else None):
            self._session.submit(PassTurn(who=who.id))
        elif people:
            menu = self._menu()
            for view in people:
                menu.do(view.sheet.name, PassTurn(who=view.id))
            _drop(menu, self.passing)

    def keep_initiative(self) -> None:
        """Players who lack the Momentum are asked how they pay."""
        keeping = table_of(self._session).keeping
        short = keeping and keeping.cost > funds(self._session.table.state, keeping.side)
        if keeping and short and keeping.side == "players" and not keeping.objection:
            menu = self._menu()
            for pay, words in ways_to_keep(table_of(self._session), keeping).items():
                menu.do(words, KeepInitiative(pay=pay))
            _drop(menu, self.keep)
        else:
            self._session.submit(KeepInitiative())

    def _hand_over(self) -> None:
        if up := table_of(self._session).turn.up:
            self._session.submit(EditConflict(up=other(up)))
        self.refresh()

    def _menu(self) -> Entries:
        return Entries(passing_menu(self.window()), self._session)

    def _open_menu(self) -> None:
        menu, turn = self._menu(), table_of(self._session).turn
        for kind in KINDS:
            menu.do(kind.title(), EditConflict(kind=kind), on=kind == turn.kind)
        fill_layouts(menu.under("Lay out the zones"))
        menu.rule()
        if turn.round:
            menu.do("Next round", NextRound())
        else:
            menu.do("Start, with the opposition first", StartConflict(first="opposition"))
        menu.do("End the scene", EndScene())
        menu.do("Start a new adventure", StartAdventure())
        _drop(menu, self.title)


def _drop(menu: Entries, button: QPushButton) -> None:
    menu.menu.popup(under(button))
