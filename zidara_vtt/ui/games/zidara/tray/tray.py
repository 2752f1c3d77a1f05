"""The tray: turns clicks on the map and the cards into the page that the GM needs."""

from collections.abc import Callable
from copy import copy
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QStackedLayout

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.records import Named
from zidara_vtt.rules.zidara.actions.conditions import SpendCondition
from zidara_vtt.rules.zidara.actions.hurt import Downtime, QuickHeal
from zidara_vtt.rules.zidara.actions.rolling import Roll
from zidara_vtt.rules.zidara.actions.rounds import EndRound, EndScene, Land
from zidara_vtt.rules.zidara.actions.telegraphs import AddTelegraph, EditTelegraph
from zidara_vtt.rules.zidara.actions.turns import Defend, Hold, OpenBag, TakeBreath, UseTrait
from zidara_vtt.rules.zidara.gm_views import GmTable
from zidara_vtt.rules.zidara.play.areas import Template
from zidara_vtt.rules.zidara.play.table import Actor, is_foe
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.sites.actions import Go
from zidara_vtt.ui.desk.retakes import Rebuild, Retakes, afresh
from zidara_vtt.ui.desk.tray import TRAY_HEIGHT, TrayPage
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.pacing import Pacing
from zidara_vtt.ui.games.zidara.tray.between_page import BetweenPage
from zidara_vtt.ui.games.zidara.tray.telegraph_page import TelegraphPage
from zidara_vtt.ui.games.zidara.tray.templates import area_at_most, drawn, figures_in, source_of
from zidara_vtt.ui.games.zidara.tray.turn_page import TurnPage
from zidara_vtt.ui.session import Session
from zidara_vtt.views.odds import PLAYERS_SEE_ODDS
from zidara_vtt.views.templates import TemplateView


class Tray(QFrame):
    def __init__(self, session: Session, picks: Picks, pacing: Pacing) -> None:
        super().__init__()
        self.setProperty("role", "tray")
        self.setAccessibleName("Roll tray")
        self.setFixedHeight(TRAY_HEIGHT)
        self._session, self._picks = session, picks
        self._scene = session.scene
        self._composing = False
        self._aim: TemplateView | None = None
        self._laid = session.gm.canvas.areas
        self._last_click: tuple[int, Callable[[], None]] | None = None
        self.between = BetweenPage(session, pacing, lambda: self.compose(0))
        self.turn = TurnPage(session)
        self.telegraph = TelegraphPage(session)
        self._pages = QStackedLayout(self)
        for page in (self.between, self.turn, self.telegraph):
            self._pages.addWidget(page)
        for signal in (session.changed, self.turn.edited, self.telegraph.edited):
            signal.connect(self.refresh)
        session.setting_changed.connect(self._setting_changed)
        session.landed.connect(self._landed)
        session.picked.connect(self.choose)
        picks.chosen.connect(self.choose)
        picks.open_sheet.connect(self.take_back_click)
        picks.compose.connect(self.compose)
        picks.edit_telegraph.connect(self._revise)
        self.turn.switched.connect(self.take_turn)
        Retakes(self, session, self._way_back, self.dismiss)
        self.refresh()

    @property
    def page(self) -> TrayPage[GmTable]:
        return self.telegraph if self._composing else self.turn if self.turn.view else self.between

    def refresh(self) -> None:
        self._last_click = None
        if self._scene != self._session.scene:
            self._scene, self._composing, self.between.resting = self._session.scene, False, False
            self.turn.clear()
        self._show_aim()
        if self._session.prompt is not None:
            return
        if (old := self._pages.currentWidget()) and old is not self.page:
            # Hidden first, or the stack would hand its focus to a chip, which would catch the next Enter.
            old.hide()
            self._pages.setCurrentWidget(self.page)
        self.page.refresh()
        aimed = frozenset((key, "") for key in (self.telegraph.source, *self.telegraph.targets) if key)
        self._picks.set_marked(aimed if self._composing else self.turn.builder.marks())

    def _show_aim(self) -> None:
        session = self._session
        if self._composing:
            aim = drawn(session, self.telegraph.area)
        elif self.turn.view is None or self.turn.defend:
            aim = None
        elif session.prompt is None:
            aim = area_at_most(session, self.turn.builder)
        else:
            # It stays while its die is being rolled, and gives way to the area itself.
            aim = self._aim if session.gm.canvas.areas == self._laid else None
        if session.prompt is None:
            self._laid = session.gm.canvas.areas
        if aim != self._aim:
            self._aim = aim
            session.aimed.emit(aim)

    def _setting_changed(self, key: str) -> None:
        # That one is the tray's own sharing of its odds, perhaps in the middle of a word.
        if key != PLAYERS_SEE_ODDS:
            self.refresh()

    def dismiss(self) -> None:
        self.between.resting &= self.page is not self.between
        self._composing = False
        self.turn.clear()
        self.refresh()

    def choose(self, key: int, part: str = "") -> None:
        record = self._session.table.state.find(Named, key)
        if record is None or self._session.prompt is not None:
            return
        builder, restore = self.turn.builder, self._as_it_stands()
        if self._composing:
            self.telegraph.take(record)
            self.telegraph.field.setFocus()
        elif (
            isinstance(record, Character) and not part.startswith("condition:") and not builder.wants_friend()
        ):
            self.take_turn(record.id)
        else:
            self.turn.defend = None
            builder.aim(record, part)
        self.refresh()
        self._last_click = key, restore

    def _as_it_stands(self) -> Callable[[], None]:
        """Returns what puts back all that a click can change."""
        turn, telegraph = self.turn, self.telegraph
        was = copy(turn.builder), turn.defend, telegraph.source, telegraph.targets

        def restore() -> None:
            turn.builder, turn.defend, telegraph.source, telegraph.targets = was

        return restore

    def take_back_click(self, key: int) -> None:
        """A double click only opens a sheet, though its first half has already chosen the thing."""
        held_down = QApplication.mouseButtons() & Qt.MouseButton.LeftButton
        if held_down and self._last_click and self._last_click[0] == key:
            self._last_click[1]()
            self.refresh()

    def take_turn(self, key: int) -> None:
        who = self._session.table.state.get(Character, key)
        self._composing = False
        if key != self.turn.builder.roll.who:
            self.turn.defend = None
            self.turn.builder.start(who)
            self.turn.offer_what_is_free()
        token = self._session.token_of(key)
        self._session.select((token.id,) if token else ())
        self.refresh()

    def compose(self, source: int, target: int = 0) -> None:
        """A second drag from the same source, before Enter, adds a target."""
        if self._composing and target and source == self.telegraph.source:
            self.telegraph.targets = tuple(dict.fromkeys((*self.telegraph.targets, target)))
        else:
            self.telegraph.begin(source, (target,) if target else ())
        self._open_telegraph()

    def lay_template(self, area: Template) -> None:
        """It serves whatever is being built; with nothing, it starts a telegraph at those in it."""
        session, view = self._session, self.turn.view
        if session.prompt is not None:
            return
        caught, builder = figures_in(session, area), self.turn.builder
        if self._composing:
            self.telegraph.cover(area, tuple(who.id for who in caught if who.id != self.telegraph.source))
            self._open_telegraph()
        elif view is None:
            self._compose_at(area, caught)
        elif builder.area is not None or "Elementalist" in view.sheet.archetypes:
            self.turn.defend = None
            builder.aim_area(shape=area.shape, at=area.at, toward=area.toward)
        elif foes := [who.id for who in caught if is_foe(who) and not who.hidden]:
            self.turn.defend = None
            builder.sweep(foes)
        else:
            session.noticed.emit(f"No threat that the crew knows of is in that {area.shape}.")
        self.refresh()

    def _compose_at(self, area: Template, caught: list[Actor]) -> None:
        source = source_of(self._session, area)
        self.telegraph.begin(source, tuple(who.id for who in caught if who.id != source and not who.hidden))
        if not self.telegraph.targets:
            self.telegraph.area = area
        self._open_telegraph()

    def _revise(self, key: int) -> None:
        self.telegraph.revise(self._session.table.state.get(Telegraph, key))
        self._open_telegraph()

    def _open_telegraph(self) -> None:
        self._composing = True
        self.turn.clear()
        self.refresh()
        self.telegraph.field.setFocus()

    def _way_back(self, action: Action) -> Rebuild | None:
        if isinstance(action, Roll | Defend) and isinstance(action.who, int):
            return partial(self._hold, afresh(action))
        return None

    def _hold(self, action: Roll | Defend) -> None:
        self.turn.clear()
        self.take_turn(int(action.who))
        if isinstance(action, Defend):
            self.turn.defend = action
        else:
            self.turn.builder.resume(action)
        self.refresh()

    def _landed(self, action: Action) -> None:
        if isinstance(action, AddTelegraph | EditTelegraph | Land | EndRound | EndScene | Go):
            self.dismiss()
        elif isinstance(action, Downtime):
            self.dismiss()
            self.between.resting = True
            self.refresh()
        elif isinstance(action, Roll | Defend | Hold | QuickHeal | TakeBreath | OpenBag):
            view = self.turn.view
            self.dismiss()
            if view and view.ready:
                self.turn.builder.start(view.sheet)
                self.turn.offer_what_is_free()
                self.refresh()
        elif isinstance(action, UseTrait | SpendCondition):
            self.turn.offer_what_is_free()
