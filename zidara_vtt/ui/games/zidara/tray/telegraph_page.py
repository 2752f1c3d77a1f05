"""Writing a telegraph: drag, type its intent, press Enter."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QHBoxLayout, QLineEdit, QMenu, QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.model.naming import counted, same
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.telegraphs import AddTelegraph, EditTelegraph
from zidara_vtt.rules.zidara.dice import SIZES, challenge_die, die_name
from zidara_vtt.rules.zidara.gm_views import GmTable
from zidara_vtt.rules.zidara.odds.forecast import Forecast, forecast_of
from zidara_vtt.rules.zidara.play.areas import Template, mark_out
from zidara_vtt.rules.zidara.play.preview import scratch
from zidara_vtt.rules.zidara.play.table import crew, targets
from zidara_vtt.rules.zidara.play.telegraphing import effect_words
from zidara_vtt.rules.zidara.play.wins import is_over
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Effect, Stake, Stock, Threat, standing
from zidara_vtt.rules.zidara.shorthand import parse_telegraph
from zidara_vtt.rules.zidara.starters import MARKED
from zidara_vtt.ui.desk.tray import TrayPage, keyed, menu_pill, pill
from zidara_vtt.ui.games.zidara.tray.roll_builder import toggled
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.dice import NO_DIE, DieButton
from zidara_vtt.ui.widgets.menus import entry, submenu

PRIVATE_DRAFTS = "zidara.private_drafts"


def _is_out(target: Named) -> bool:
    return (
        is_over(target)
        if isinstance(target, Threat | Stake)
        else isinstance(target, Character) and not target.present
    )


class TelegraphPage(TrayPage[GmTable]):
    """What the GM sets by hand outranks what they type after the intent, which outranks the threat's
    stock."""

    edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session, rows=2)
        self.source = 0
        self.targets: tuple[int, ...] = ()
        self.area: Template | None = None
        self._editing = 0
        self._unseen = False
        self._by_hand: dict[str, Any] = {}
        self._intents = QStringListModel(self)
        completer = QCompleter(self._intents, self)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.field = self._field("Intent", "What is it doing? Add d8 or vs Confidence if you like")
        self.field.setCompleter(completer)
        self.field.textChanged.connect(self.refresh)
        self.tag_field = self._field("Tag", "The tag that it adds")
        row = QHBoxLayout(fields := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.field, 2)
        row.addWidget(self.tag_field, 1)
        self.tag_field.textEdited.connect(self._name_tag)
        self.put_fixed_row(1, fields)

    def _field(self, name: str, hint: str) -> QLineEdit:
        field = QLineEdit(self)
        field.setAccessibleName(name)
        field.setPlaceholderText(hint)
        field.setMaxLength(200)
        field.returnPressed.connect(self.confirm)
        return field

    @property
    def _state(self) -> Reader:
        return self.session.table.state

    def begin(self, source: int, aimed: tuple[int, ...]) -> None:
        self.source, self.targets, self.area = source, aimed, None
        self._editing, self._unseen, self._by_hand = 0, False, {}
        self.field.clear()
        self.tag_field.clear()

    def revise(self, telegraph: Telegraph) -> None:
        self.begin(telegraph.source, telegraph.targets)
        self._editing, self._unseen = telegraph.id, telegraph.unseen
        kept = ("dice", "against", "one_answer", "effect", "from_tag")
        self._by_hand = {name: getattr(telegraph, name) for name in kept}
        self.field.setText(telegraph.name)

    def take(self, record: Named) -> None:
        """A click: the source while there is none and nothing is aimed at, and otherwise a target."""
        if isinstance(record, Threat) and not (self.source or self.targets):
            self.source = record.id
        elif not isinstance(record, Telegraph):
            self.targets = toggled(self.targets, record.id)

    def cover(self, area: Template, caught: tuple[int, ...]) -> None:
        """A new telegraph is aimed at the area itself; one on the table, at those who are in it now."""
        if self._editing:
            self.targets = caught
        else:
            self.area = area

    def _stock(self) -> tuple[Stock, ...]:
        threat = self._state.find(Threat, self.source)
        return threat.stock if threat else ()

    def _planned(self) -> Stock:
        typed = parse_telegraph(self.field.text())
        threat = self._state.find(Threat, self.source)
        die = challenge_die(threat.challenge if threat else self.table.round.challenge)
        plan = next(
            (s for s in self._stock() if same(s.intent, typed.intent)),
            Stock(intent=typed.intent, dice=(die,)),
        )
        plan = replace(plan, dice=typed.dice or plan.dice, against=typed.against or plan.against)
        return replace(plan, **self._by_hand | ({"dice": typed.dice} if typed.dice and self._editing else {}))

    def _set(self, **fields: Any) -> None:
        self._by_hand |= fields
        self.edited.emit()

    def _aim(self, **fields: Any) -> None:
        vars(self).update(fields)
        self.edited.emit()

    def build(self) -> None:
        plan, source = self._planned(), self._state.find(Named, self.source)
        aimed = [target for key in self.targets if (target := self._state.find(Named, key))]
        if (intents := [stock.intent for stock in reversed(self._stock())]) != self._intents.stringList():
            self._intents.setStringList(intents)
        self.put(
            0,
            menu_pill("source", source.name if source else "From nothing", self._fill_sources, role="title"),
        )
        for position, sides in enumerate(plan.dice):
            button = DieButton(sides, theme.FOE, sizes=(*SIZES, NO_DIE), pixels=26, name="Die")
            button.picked.connect(partial(self._resize, plan.dice, position))
            self.put(0, keyed(button, f"die:{position}"))
        more = partial(self._set, dice=(*plan.dice, plan.dice[-1])[:12])
        self.put(0, pill("more_dice", "+ die", more, role="flat"), label("at", "muted"))
        for target in aimed:
            drop = partial(self._aim, targets=toggled(self.targets, target.id))
            self.put(0, pill(f"target:{target.name}", f"{target.name} ×", drop, on=True, role="line"))
        if area := self.area:
            words, tip = f"a {area.shape} of {area.length} ×", "It hits whoever is in the area when it lands"
            self.put(0, pill("area", words, partial(self._aim, area=None), on=True, role="line", tip=tip))
        self.put(0, menu_pill("targets", "+ target", self._fill_targets, tip="Or click a token or a card"))
        if self.area or not aimed or any(isinstance(target, Character | Zone) for target in aimed):
            for against in ("armour", "confidence"):
                choose = partial(self._set, against=against)
                self.put(0, pill(against, against.title(), choose, on=plan.against == against))
        self._build_options(plan)
        if aimed or self.area:
            self.wager = self._forecast(plan)
        count = len(aimed) + bool(self.area)
        lacking = "Click a target" if not count else "" if plan.intent else "Type its intent"
        self.say(lacking or counted(sum(plan.dice) // 2 * count, "step"))
        private = self.session.table.setting(PRIVATE_DRAFTS)
        self.offer(
            "Change it" if self._editing else "Draft" if private else "Telegraph",
            None if lacking else self._submit,
            asking="" if count else "targets",
        )

    def _forecast(self, plan: Stock) -> Forecast | None:
        table, scene = self.session.table, self.session.scene
        draft = scratch(table.state, table.system, scene)
        try:
            aimed = (*self.targets, mark_out(draft, self.area).id) if self.area else self.targets
        except Refusal:
            return None
        fields: dict[str, Any] = asdict(plan) | {"source": self.source, "targets": aimed}
        fields["name"] = fields.pop("intent") or "This telegraph"
        old = draft.find(Telegraph, self._editing)
        unmade = replace(old, **fields) if old else draft.add(Telegraph, round=0, **fields)
        return forecast_of(draft, scene, unmade)

    def _build_options(self, plan: Stock) -> None:
        one = partial(self._set, one_answer=not plan.one_answer)
        self.put(1, pill("one_answer", "One answer", one, on=plan.one_answer, tip="Its cost can't be traded"))
        words = [
            effect_words(plan.effect),
            f"from {plan.from_tag}" if plan.from_tag else "",
            "unseen" * self._unseen,
        ]
        summary = ", ".join(filter(None, words))
        self.put(
            1, menu_pill("effect", summary or "Effect", partial(self._fill_effects, plan), on=bool(summary))
        )
        adds_tag = plan.effect is not None and plan.effect.kind == "tag"
        self.tag_field.setVisible(adds_tag)
        if plan.effect and adds_tag and self.tag_field.text() != plan.effect.name:
            self.tag_field.setText(plan.effect.name)
        if self._stock() and not self._editing:
            self.put(1, label("  Again:", "muted"))
            for stock in self._stock()[::-1][:4]:
                self.put(
                    1, pill(f"stock:{stock.intent}", stock.intent, partial(self._use, stock), role="flat")
                )

    def _use(self, stock: Stock) -> None:
        self.field.setText(stock.intent)
        self.confirm()

    def _resize(self, dice: tuple[int, ...], position: int, sides: int) -> None:
        self._set(
            dice=tuple(filter(None, (sides if n == position else d for n, d in enumerate(dice)))) or dice
        )

    def _name_tag(self, name: str) -> None:
        self._set(effect=Effect(kind="tag", name=name))

    def _fill_sources(self, menu: QMenu) -> None:
        entry(menu, "From nothing", partial(self._aim, source=0), on=not self.source)
        for source in targets(self._state, self.session.scene):
            if isinstance(source, Zone | Clock) or (isinstance(source, Threat) and not source.fallen):
                entry(menu, source.name, partial(self._aim, source=source.id), on=source.id == self.source)

    def _fill_targets(self, menu: QMenu) -> None:
        entry(menu, "Everyone", partial(self._aim, targets=tuple(who.id for who in crew(self._state))))
        for target in targets(self._state, self.session.scene):
            if _is_out(target) and target.id not in self.targets:
                continue
            aim = partial(self._aim, targets=toggled(self.targets, target.id))
            entry(menu, target.name, aim, on=target.id in self.targets)

    def _fill_effects(self, plan: Stock, menu: QMenu) -> None:
        def effect(**fields: Any) -> partial[None]:
            return partial(self._set, effect=Effect(**fields))

        entry(menu, "Name the cost when it lands", partial(self._set, effect=None), on=plan.effect is None)
        names = [kind.name for kind in self.table.conditions if not kind.good and kind.name != MARKED]
        submenu(menu, "Place a condition", ((name, effect(kind="condition", name=name)) for name in names))
        entry(menu, "Add a tag…", self._ask_tag)
        submenu(
            menu,
            "Step a clock down",
            ((counted(n, "size"), effect(kind="clock", sizes=n)) for n in range(1, 7)),
        )
        entry(menu, "A Hurt", effect(kind="hurt"))
        entry(menu, "Armour down", effect(kind="armour"))
        menu.addSeparator()
        if threat := self._state.find(Threat, self.source):
            submenu(
                menu,
                "Break its own condition",
                ((c.name, partial(self._break, c.name)) for c in threat.conditions),
            )
            tags = ["", *(tag.name for tag in standing(threat.tags))]
            submenu(
                menu,
                "Goes with the tag",
                ((name or "None", partial(self._set, from_tag=name)) for name in tags),
            )
        entry(menu, "Its source is unseen", partial(self._aim, _unseen=not self._unseen), on=self._unseen)

    def _ask_tag(self) -> None:
        self._name_tag(self.tag_field.text())
        self.tag_field.setFocus()

    def _break(self, name: str) -> None:
        self.targets = (self.source,)
        self._set(effect=Effect(kind="break", name=name))
        if not self.field.text():
            self.field.setText(f"Shakes off {name}")

    def _submit(self) -> None:
        plan = self._planned()
        fields = asdict(plan)
        fields.update(dice=tuple(map(die_name, plan.dice)), no_effect=plan.effect is None)
        fields.update(targets=self.targets, source=self.source, unseen=self._unseen)
        if self._editing:
            self.session.submit(EditTelegraph(telegraph=self._editing, **fields))
        else:
            self.session.submit(
                AddTelegraph(area=self.area, draft=bool(self.session.table.setting(PRIVATE_DRAFTS)), **fields)
            )
