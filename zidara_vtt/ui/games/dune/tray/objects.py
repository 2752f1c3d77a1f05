"""The controls that say what each verb is done to."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from zidara_vtt.rules.dune.actions.moving import SecondMove
from zidara_vtt.rules.dune.gm_views import AssetView, CharacterView, GmTable
from zidara_vtt.rules.dune.terms import USUAL_COST
from zidara_vtt.ui.desk.tray import keyed, menu_pill
from zidara_vtt.ui.games.dune.common import able, asset_name, by_id, controlled, is_army, names_of
from zidara_vtt.ui.games.dune.tray.chips import Chips, setter
from zidara_vtt.ui.games.dune.tray.hands import pay_chip
from zidara_vtt.ui.games.dune.tray.plan import Manner, Plan, toggled
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.menus import branch

_MANNERS: dict[Manner, str] = {
    "plain": "No test",
    "subtle": "Difficulty 2. If it passes, Keeping the Initiative costs nothing.",
    "bold": "Difficulty 2. If it passes, an opposing piece is provoked into moving.",
}
_PROPERTIES = ("tangible", "defensive", "movable", "in_hand", "military")


class Objects:
    def __init__(self, chips: Chips, table: GmTable, plan: Plan, who: CharacterView) -> None:
        self._chips, self._table, self._plan, self._who = chips, table, plan, who
        self._names = names_of(table)
        self._unseen = {view.id for view in table.characters if view.sheet.hidden}
        self._unseen |= {
            view.id for views in (table.assets, table.traits, table.tasks) for view in views if view.unseen
        }

    def asset(self) -> list[QWidget]:
        plan, moving = self._plan, self._plan.verb == "move"
        own = {view.id: asset_name(view) for view in controlled(self._table, self._who)}
        nothing = self._who.sheet.name if moving else "No asset"
        words = self._names.get(plan.asset, nothing)
        words = f"with {words}" if plan.asset and not moving else words
        chip = self._chips.chooser(
            "asset", words, {0: nothing, **own}, plan.asset, plan.use, on=bool(plan.asset)
        )
        return [chip] if own or plan.asset else []

    def target(self) -> list[QWidget]:
        table, side = self._table, self._who.sheet.side
        zones = {zone.id: zone.name for zone in table.zones}
        foreign = [view for view in table.assets if view.side != side and not view.set_aside]
        match self._plan.verb:
            case "test":
                tasks = {v.id: v.task.name for v in table.tasks if v.task.kind == "other" and not v.task.done}
                return [self._pick("for", "No task", {0: "No task", **tasks})] if tasks else []
            case "move":
                return [self._pick("to", "Where?", self._ways(self._plan.asset))]
            case "attack":
                foes = {view.id: view.sheet.name for view in able(table) if view.sheet.side != side}
                armies = {view.id: asset_name(view, owned=True) for view in foreign if is_army(table, view)}
                return [self._pick("at", "Whom?", foes | armies)]
            case "target_asset":
                return [
                    self._pick("at", "Which?", {view.id: asset_name(view, owned=True) for view in foreign})
                ]
            case "create_trait":
                people = {view.id: view.sheet.name for view in table.characters}
                return [self._pick("on", "on the scene", {0: "The scene", **people, **zones})]
            case "create_asset":
                kind = menu_pill("properties", "Kind", self._properties, tip="What it is like, and whose")
                return [self._pick("in", "Carried", {0: "Carried", **zones}), kind]
            case "overcome":
                known = {view.id: view.trait.name for view in table.traits if view.trait.kind == "obstacle"}
                return [self._pick("past", "Which?", {**known, 0: "Another, typed"})] if known else []
            case "remove_trait":
                words = self._plan.text or self._names.get(self._plan.target, "Which?")
                return [menu_pill("target", words, self._traits, on=bool(self._plan.target))]
            case "aid":
                down = {
                    v.id: v.sheet.name
                    for v in table.characters
                    if v.standing.defeated and v.sheet.side == side
                }
                return [self._pick("for", "Whom?", down), *self._what_aid_does()]
        return []

    def _what_aid_does(self) -> list[QWidget]:
        ally = by_id(self._table.characters, self._plan.target)
        if ally is None or ally.standing.stabilised:
            return []
        words = "to prevent the lasting effect" if ally.standing.lasting else "to bring them back"
        said = label(words, "muted")
        said.setMinimumHeight(28)
        return [keyed(said, "aid")]

    def movement(self) -> list[QWidget]:
        chips, plan = self._chips, self._plan
        row = [
            chips.pill(
                manner,
                manner.title(),
                partial(setattr, plan, "manner", manner),
                on=manner == plan.manner,
                tip=tip,
            )
            for manner, tip in _MANNERS.items()
        ]
        second = plan.second
        piece = self._names.get(int(second.asset or self._who.id), "") if second else ""
        words = f"and {piece} to {self._names.get(int(second.to), '')}" if second else "Second piece"
        row.append(
            menu_pill(
                "second",
                words,
                self._seconds,
                on=bool(second),
                tip=f"Move another piece too, for {USUAL_COST}",
            )
        )
        reach = (by_id(self._table.assets, plan.asset) or self._who).reach
        if far := plan.target in reach.far:
            beside = {
                link.a + link.b - plan.target for link in self._table.links if plan.target in (link.a, link.b)
            }
            ways = {key: self._names[key] for key in reach.near if key in beside}
            if len(ways) > 1:
                via = f"via {ways[plan.via]}" if plan.via in ways else "Which way"
                row.append(chips.chooser("via", via, ways, plan.via, setter(plan, "via")))
        paid_with_dice = plan.manner != "plain" and plan.hand.dice > 2
        if (far or second) and self._who.sheet.side == "players" and not paid_with_dice:
            row.append(pay_chip(chips, plan.hand))
        return row

    def _pick(self, word: str, empty: str, options: dict[int, str]) -> QWidget:
        plan = self._plan
        words = f"{word} {self._names[plan.target]}" if plan.target in self._names else empty
        options = {key: text + "\thidden" * (key in self._unseen) for key, text in options.items()}
        options = options or {0: "There is nothing to choose"}
        return self._chips.chooser(
            "target", words, options, plan.target, partial(plan.aim, plan.verb), on=bool(plan.target)
        )

    def _ways(self, asset: int) -> dict[int, str]:
        """Nearest first."""
        piece = by_id(self._table.assets, asset) or self._who
        costs = dict.fromkeys(piece.reach.near, "") | dict.fromkeys(piece.reach.far, f"\tcosts {USUAL_COST}")
        others = (zone.id for zone in self._table.zones if zone.id not in (piece.zone, *costs))
        costs |= dict.fromkeys(others, "\tout of reach" if piece.zone else "")
        return {key: self._names[key] + cost for key, cost in costs.items()}

    def _seconds(self, menu: QMenu) -> None:
        plan, take = self._plan, setter(self._plan, "second")
        self._chips.entry(menu, "None", partial(take, None), plan.second is None)
        pieces: list[CharacterView | AssetView] = [self._who, *controlled(self._table, self._who)]
        for piece in (p for p in pieces if p.reach.near and p.id != (plan.asset or plan.who)):
            asset = None if piece is self._who else piece.id
            moves = {SecondMove(asset=asset, to=zone): self._names[zone] for zone in piece.reach.near}
            self._chips.options(branch(menu, self._names[piece.id]), moves, plan.second, take)

    def _properties(self, menu: QMenu) -> None:
        plan = self._plan
        for name in _PROPERTIES:
            change = partial(setattr, plan, "properties", toggled(plan.properties, name))
            self._chips.entry(menu, name.replace("_", " ").capitalize(), change, name in plan.properties)
        allies = {v.id: v.sheet.name for v in able(self._table) if v.sheet.side == self._who.sheet.side}
        self._chips.options(branch(menu, "Owner"), allies, plan.owner or plan.who, setter(plan, "owner"))

    def _traits(self, menu: QMenu) -> None:
        def take(choice: tuple[int, str]) -> None:
            self._plan.target, self._plan.text = choice

        traits = {(view.id, ""): f"{view.trait.name}\t{view.where}" for view in self._table.traits}
        for view in self._table.characters:
            traits |= {(view.id, name): f"{name}\t{view.sheet.name}'s sheet" for name in view.sheet.traits}
        self._chips.options(
            menu, traits or {(0, ""): "There are no traits"}, (self._plan.target, self._plan.text), take
        )
