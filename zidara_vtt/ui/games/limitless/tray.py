"""The tray under the map."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QMenu

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import MoveToken, WalkToken
from zidara_vtt.rules.limitless.actions.rounds import Declare, PlanFoe, PlanGroup, Resolve
from zidara_vtt.rules.limitless.actions.singles import Check
from zidara_vtt.rules.limitless.records import Character, Foe
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.desk.retakes import Rebuild, Retakes, afresh
from zidara_vtt.ui.desk.tray import TRAY_HEIGHT
from zidara_vtt.ui.games.limitless.common import PLANNING, attack, speaking
from zidara_vtt.ui.games.limitless.group import Group
from zidara_vtt.ui.games.limitless.page import RoundPage
from zidara_vtt.ui.session import Session


class Tray(QFrame):
    """Turns clicks on tokens and cards into declarations: first someone, and then their target."""

    def __init__(self, session: Session, picks: CardPicks) -> None:
        super().__init__()
        self.setProperty("role", "tray")
        self.setAccessibleName("The round's tray")
        self.setFixedHeight(TRAY_HEIGHT)
        self._session, self._picks = session, picks
        self._moment: object = None
        self._has_spoken = False
        self._selection = session.selection
        # In no layout, so that what the page holds never asks for height and moves the map.
        self.page = RoundPage(session)
        self.page.setParent(self)
        session.changed.connect(self.refresh)
        session.landed.connect(self._landed)
        session.picked.connect(self.choose)
        picks.chosen.connect(self.choose)
        self.page.taken.connect(self.take)
        self.page.group_taken.connect(self.take_group)
        Retakes(self, session, self._way_back, self.dismiss)
        self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(0, TRAY_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.page.setGeometry(self.contentsRect())

    def refresh(self) -> None:
        page, fight = self.page, self.page.table.fight
        if self._session.prompt is None:
            if (moment := (self._session.scene, fight.phase, fight.next_intensity)) != self._moment:
                self._moment = moment
                page.actor, page.weapon, page.defending, page.check = 0, "", frozenset(), None
                page.group, self._selection = (), ()
            self._follow_selection()
            page.refresh()
        self._picks.set_marked(frozenset((key, "") for key in (page.actor, *page.group)))

    def _follow_selection(self) -> None:
        """Foes who are selected together take one order. The click on their target doesn't disband them."""
        page, selection = self.page, self._session.selection
        foes = [who.id for who in speaking(page.table) if isinstance(who, Foe)]
        if selection != self._selection:
            self._selection = selection
            owners = {token.owner for token in self._session.gm.canvas.tokens if token.id in selection}
            selected = tuple(key for key in foes if key in owners)
            if len(selected) > 1:
                self._speak_for(0, selected)
            elif selected or not selection:
                page.group = ()
        page.group = tuple(key for key in page.group if key in foes)

    def take_group(self, group: Group) -> None:
        self._session.select(tuple(token.id for key in group if (token := self._session.token_of(key))))
        self._speak_for(0, group)
        self.refresh()

    def dismiss(self) -> None:
        self.page.actor, self.page.weapon, self.page.check, self.page.group = 0, "", None, ()
        self.refresh()

    def _way_back(self, action: Action) -> Rebuild | None:
        """A round's Checks need none, as what was declared is in the campaign."""
        if isinstance(action, Check) and isinstance(action.who, int):
            return partial(self.page.set_up, afresh(action))
        if isinstance(action, Resolve) and action.defend:
            return partial(self.page.let_defend, frozenset(k for k in action.defend if isinstance(k, int)))
        return None

    def _landed(self, action: Action) -> None:
        self._has_spoken |= isinstance(action, Declare | PlanFoe | PlanGroup)
        if isinstance(action, Check) and self.page.check:
            self.page.set_up(None)
        if isinstance(action, WalkToken | MoveToken) and self.page.table.fight.phase in PLANNING:
            # Or the next click on an enemy would declare for whoever spoke before.
            for who in speaking(self.page.table):
                if (token := self._session.token_of(who.id)) and token.id == action.token:
                    self._speak_for(who.id)
                    self.refresh()

    def _speak_for(self, key: int, group: Group = ()) -> None:
        self._has_spoken, self.page.group = False, group
        if key != self.page.actor:
            self.page.actor, self.page.weapon = key, ""

    def take(self, key: int) -> None:
        self._speak_for(key)
        if self.page.check and isinstance(self.page.table.fighter(key), Character):
            self.page.check = replace(self.page.check, who=key)
        token = self._session.token_of(key)
        self._session.select((token.id,) if token else ())
        self.refresh()

    def press(self, key: str) -> None:
        """A chip of whoever is speaking. If nobody is, or they have spoken, the next who hasn't speaks."""
        page, fight = self.page, self.page.table.fight
        if self._session.prompt is not None:
            return
        silent = [who.id for who in speaking(page.table) if not fight.plan(who.id)]
        if silent and (self._has_spoken or not (page.actor or page.group)):
            self.take(silent[0])
        if isinstance(button := page.control(key), QAbstractButton):
            button.click()
            if isinstance(menu := QApplication.activePopupWidget(), QMenu):
                menu.setActiveAction(next((a for a in menu.actions() if a.isChecked()), menu.actions()[0]))

    def choose(self, key: int) -> None:
        table = self.page.table
        who, actor = table.fighter(key), table.fighter(self.page.actor)
        if who is None or self._session.prompt is not None:
            return
        planning, staging = table.fight.phase in PLANNING, table.fight.phase == "stage"
        if (group := self.page.group) and isinstance(who, Character):
            self._session.submit(PlanGroup(foes=group, target=key))
            self.take_group(group)
        # While the players declare, a click on a character is always their turn to speak.
        elif planning and actor and type(actor) is not type(who) and isinstance(actor, Foe) == staging:
            self.aim(actor.id, key)
        elif not planning or isinstance(who, Foe) == staging:
            self.take(key)

    def aim(self, source: int, target: int) -> None:
        table = self.page.table
        who, other = table.fighter(source), table.fighter(target)
        if who and other and self._session.prompt is None:
            weapon = self.page.weapon if source == self.page.actor else ""
            self._session.submit(attack(self._session, who, other, weapon))
        if who:
            self.take(source)
