"""The tray: turns clicks and drags on the map and the cards into an action."""

from copy import deepcopy
from functools import partial

from PySide6.QtWidgets import QFrame, QStackedLayout

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.dune.actions.assets import EditAsset
from zidara_vtt.rules.dune.actions.attacks import RecoverAsset
from zidara_vtt.rules.dune.actions.characters import EditCharacter
from zidara_vtt.rules.dune.actions.conflict import EndConflict, EndScene, PassTurn, StartConflict
from zidara_vtt.rules.dune.actions.deed import Deed
from zidara_vtt.rules.dune.actions.layouts import LayOut
from zidara_vtt.rules.dune.actions.moving import Move, SecondMove
from zidara_vtt.rules.dune.gm_views import AssetView, CharacterView, GmTable, TaskView, TraitView
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.desk.retakes import Rebuild, Retakes
from zidara_vtt.ui.desk.tray import TRAY_HEIGHT, TrayPage
from zidara_vtt.ui.games.dune.common import able, by_id, is_army, names_of, ready, table_of, weapon_of
from zidara_vtt.ui.games.dune.tray.deed_page import DeedPage
from zidara_vtt.ui.games.dune.tray.idle_page import IdlePage
from zidara_vtt.ui.games.dune.tray.plan import Plan, Roller, Verb
from zidara_vtt.ui.session import Session

_ENDINGS = (Deed, PassTurn, RecoverAsset, LayOut, StartConflict, EndConflict, EndScene)


class Tray(QFrame):
    def __init__(self, session: Session, picks: CardPicks) -> None:
        super().__init__()
        self.setProperty("role", "tray")
        self.setAccessibleName("Roll tray")
        self.setFixedHeight(TRAY_HEIGHT)
        self._session, self._picks, self._scene = session, picks, session.scene
        self.idle = IdlePage(session, self.take_turn)
        self.deed = DeedPage(session, self._planned)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.idle)
        self._pages.addWidget(self.deed)
        session.changed.connect(self.refresh)
        session.landed.connect(self._landed)
        session.picked.connect(self.choose)
        picks.chosen.connect(self.choose)
        self._submitted = Plan()
        session.acting.connect(self._note_the_plan)
        Retakes(self, session, self._way_back, self.dismiss)
        self.refresh()

    @property
    def page(self) -> TrayPage[GmTable]:
        return self.deed if self.deed.who else self.idle

    @property
    def plan(self) -> Plan:
        return self.deed.plan

    @property
    def _table(self) -> GmTable:
        return table_of(self._session)

    def refresh(self) -> None:
        if self._scene != self._session.scene:
            self._scene = self._session.scene
            self.deed.start(0)
        if self._session.prompt is not None:
            return
        self._forget_the_gone()
        if (old := self._pages.currentWidget()) and old is not self.page:
            # Or the stack would pass its focus to a chip, which would catch the next Enter.
            old.hide()
            self._pages.setCurrentWidget(self.page)
        self.page.refresh()
        plan = self.plan
        chosen = {plan.who, plan.asset, plan.target, plan.defender} - {0} if self.deed.who else set()
        chips = {(view.id, f"of:{key}") for view in self._table.characters for key in chosen}
        self._picks.set_marked(frozenset({(key, "") for key in chosen} | chips))

    def dismiss(self) -> None:
        self.take_turn(0)

    def take_turn(self, who: int) -> None:
        self.deed.start(who)
        self._planned()

    def take_next(self) -> None:
        """Go round those who may act."""
        if people := [view.id for view in ready(self._table)]:
            after = people.index(self.plan.who) + 1 if self.plan.who in people else 0
            self.take_turn(people[after % len(people)])

    def begin(self, verb: Verb) -> None:
        """For whoever is in the tray, or else is first to act."""
        if self.deed.who is None:
            self.take_next()
        if self.deed.who:
            self.deed.begin(verb)

    def choose(self, key: int, part: str = "") -> None:
        table, plan = self._table, self.plan
        if self._session.prompt is not None:
            return
        if who := by_id(table.characters, key):
            self._choose_character(who, part)
        elif asset := by_id(table.assets, key):
            self._choose_asset(asset)
        elif self.deed.who is None:
            return
        elif trait := by_id(table.traits, key):
            self._choose_trait(trait)
        elif task := by_id(table.tasks, key):
            self._choose_task(task)
        elif by_id(table.zones, key) and plan.verb in ("create_trait", "create_asset"):
            plan.aim(plan.verb, key)
        elif by_id(table.zones, key) and key != (by_id(table.assets, plan.asset) or self.deed.who).zone:
            plan.aim("move", key)
        self._planned(otherwise=key)

    def travel(self, pieces: tuple[int, ...], zone: int) -> None:
        """In a conflict a drag proposes a move. Outside one it is done at once, wherever it ends."""
        table = self._table
        for key in pieces if self._session.prompt is None else ():
            asset = by_id(table.assets, key)
            piece, mover = (asset, self._wielder(asset)) if asset else (by_id(table.characters, key),) * 2
            if piece is None:
                continue
            proposed = table.turn.round or (self.plan.verb == "move" and self.plan.manner != "plain")
            if mover and piece.zone and proposed and len(pieces) == 1:
                self._propose(mover.id, asset.id if asset else 0, zone)
            elif mover and mover.ready and zone in piece.reach.near and not table.turn.round:
                self._session.submit(Move(who=mover.id, asset=asset.id if asset else None, to=zone))
            else:
                self._session.submit(
                    EditAsset(asset=key, zone=zone) if asset else EditCharacter(who=key, zone=zone)
                )

    def _propose(self, who: int, asset: int, zone: int) -> None:
        """A second piece of the same character's, dragged before Enter, joins the move."""
        if who != self.plan.who:
            self.deed.start(who)
        plan = self.plan
        if plan.verb == "move" and plan.target and asset != plan.asset:
            plan.second = SecondMove(asset=asset or None, to=zone)
        else:
            plan.use(asset)
            plan.aim("move", zone)
        self._planned()

    def _wielder(self, view: AssetView) -> CharacterView | None:
        """Its owner; or, if it has none, whoever of its side is likeliest."""
        table, acting = self._table, self.deed.who
        if view.asset.owner:
            return by_id(table.characters, view.asset.owner)
        likeliest = (*([acting] if acting else ()), *ready(table), *able(table))
        return next((who for who in likeliest if who.sheet.side == view.side), None)

    def _choose_character(self, who: CharacterView, part: str) -> None:
        acting, plan = self.deed.who, self.plan
        roller: Roller | None = None
        if acting is None or acting.id == who.id:
            if acting is None:
                self.deed.start(who.id)
            elif not part and plan.verb in ("test", "move"):
                plan.asset = 0
            roller = self.plan.hand
        elif plan.verb == "create_trait":
            plan.aim(plan.verb, who.id)
        elif who.sheet.side == acting.sheet.side and who.standing.defeated:
            plan.aim("aid", who.id)
        elif who.sheet.side == acting.sheet.side or (who.ready and not acting.ready and not plan.free):
            self.deed.start(who.id)
            roller = self.plan.hand
        else:
            # The click that aims at a card may land on any of its scores, and chooses none.
            aimed = who.id in (plan.target, plan.defender)
            if plan.verb != "test" or plan.bare:
                plan.draw(weapon_of(self._table, acting))
                plan.aim("attack", who.id)
            elif plan.defender != who.id:
                plan.oppose(who.id)
            roller = plan.defence if aimed else None
        if roller and part:
            setattr(roller, *part.split(":"))

    def _choose_asset(self, view: AssetView) -> None:
        acting, wielder = self.deed.who, self._wielder(view)
        switches = wielder and wielder.ready and acting and not acting.ready and not self.plan.free
        if acting and view.side != acting.sheet.side and not switches:
            if army := is_army(self._table, view):
                self.plan.draw(weapon_of(self._table, acting))
            self.plan.aim("attack" if army else "target_asset", view.id)
        elif wielder:
            if wielder.id != self.plan.who:
                self.deed.start(wielder.id)
            self.plan.use(view.id)

    def _choose_trait(self, view: TraitView) -> None:
        """Clicks take a trait from easier to harder to neither, and a complication the other way round."""
        plan = self.plan
        if plan.verb == "remove_trait":
            plan.target, plan.text = view.id, ""
        elif view.trait.kind == "obstacle":
            plan.aim("overcome", view.id)
        else:
            first = 1 if view.trait.kind == "complication" and view.trait.on == plan.who else -1
            now = (view.id in plan.harder) - (view.id in plan.easier)
            plan.shift(view.id, {0: first, first: -first}.get(now, 0))

    def _choose_task(self, view: TaskView) -> None:
        if view.task.kind == "other":
            self.plan.aim("test", view.id)
        else:
            self.plan.aim("attack" if view.task.kind == "defeat" else "aid", view.task.target)

    def _forget_the_gone(self) -> None:
        """Undo, or an edit, can take away what the plan names."""
        plan, known = self.plan, names_of(self._table)
        for name in ("asset", "target", "defender", "defence_asset", "via", "owner"):
            if getattr(plan, name) not in known:
                setattr(plan, name, 0)
        for ref in (*plan.easier, *plan.harder):
            if isinstance(ref, int) and ref not in known:
                plan.shift(ref, 0)
        plan.ignore = tuple(key for key in plan.ignore if key in known)
        for roller in (plan.hand, plan.defence):
            roller.helpers = tuple(helper for helper in roller.helpers if helper.who in known)

    def _planned(self, otherwise: int = 0) -> None:
        """Light the zones in reach of the piece in use. A selected token stands for its character."""
        piece, session = self.plan.asset or self.plan.who or otherwise, self._session
        token = session.token_of(piece) if piece else None
        wanted = (token.id,) if token else (piece,) if piece else ()
        if wanted == session.selection:
            self.refresh()
        else:
            session.select(wanted)

    def _note_the_plan(self) -> None:
        """Before the action, which may take away what it names."""
        if self._session.prompt is None:
            self._submitted = deepcopy(self.plan)

    def _way_back(self, action: Action) -> Rebuild | None:
        plan = self._submitted
        built = isinstance(action, Deed) and action.who == plan.who and not plan.wants
        return partial(self._hold, plan) if built and type(action) is type(plan.deed()) else None

    def _hold(self, plan: Plan) -> None:
        self.deed.plan = deepcopy(plan)
        self._planned()

    def _landed(self, action: Action) -> None:
        if isinstance(action, _ENDINGS):
            self.dismiss()
