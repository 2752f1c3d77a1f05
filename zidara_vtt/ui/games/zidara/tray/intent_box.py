"""One intent of the roll: its dice, what they are for, at what, and what they must beat."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, get_args

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QLineEdit, QMenu, QWidget

from zidara_vtt.geometry.templates import Shape
from zidara_vtt.model.naming import listing
from zidara_vtt.model.records import Named
from zidara_vtt.model.state import Reader
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.dice import SIZES, die_name
from zidara_vtt.rules.zidara.play.intents import MECHANICS, NEEDS_NO_TARGET, Intent, Purpose, fills_area
from zidara_vtt.rules.zidara.play.preview import Aim
from zidara_vtt.rules.zidara.play.table import is_unknown, open_telegraphs, targets
from zidara_vtt.rules.zidara.play.telegraphing import unsettled
from zidara_vtt.rules.zidara.play.wins import is_over
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Stake, Threat, standing
from zidara_vtt.rules.zidara.starters import MARKED, kinds
from zidara_vtt.ui.desk.tray import keyed, menu_pill, pill
from zidara_vtt.ui.games.zidara.tray.roll_builder import RollBuilder, suits, toggled
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.dice import NO_DIE, DieButton
from zidara_vtt.ui.widgets.menus import entry
from zidara_vtt.views.odds import percent

# Each purpose's short name on the chip, and its longer one in the menu.
PURPOSES: dict[Purpose, tuple[str, str]] = {
    "strip": ("Strip", "Strip a tag, or take it down"),
    "answer": ("Answer", "Answer a telegraph"),
    "study": ("Study", "Study"),
    "condition": ("Make", "Put a condition on it"),
    "push": ("Shove", "Move it"),
    "break": ("Break", "Break a condition"),
    "ward": ("Ward", "Ward or bless a friend"),
    "slow": ("Slow", "Slow an event"),
    "drive": ("Drive", "Drive an event on"),
    "move": ("Move", "Move further"),
    "other": ("Try", "Anything else"),
    "heal": ("Heal", "Heal"),
    "mark": ("Mark", "Mark a creature"),
    "lead": ("Lead", "Lead: hand steps to a friend"),
    "truth": ("Truth", "Bring in a truth"),
    "area": ("Area", "Spread it over an area"),
    "strike": ("Strike", "Strike another player's character"),
    "pressure": ("Press", "Pressure another player's character"),
}
_WRITTEN: dict[Purpose, str] = {"truth": "What is true?", "other": "What?", "push": "Where?"}


class IntentBox(QFrame):
    """`changed` rebuilds the tray; `typed` only brings its summary up to date."""

    def __init__(
        self,
        state: Reader,
        scene: int,
        builder: RollBuilder,
        index: int,
        aim: Aim | None,
        changed: Callable[[], object],
        typed: Callable[[], object],
        confirm: Callable[[], object],
    ) -> None:
        super().__init__()
        self._state, self._scene, self._builder, self._index = state, scene, builder, index
        self._changed, self._typed, self._confirm = changed, typed, confirm
        self._intent, self._target = builder.roll.intents[index], builder.target(state, index)
        several = len(builder.roll.intents) > 1
        self.setProperty("role", "asking" if several and index == builder.active else "card")
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(3, 0, 3, 0)
        self._row.setSpacing(1)
        self._add_dice(aim)
        self._add(menu_pill("", PURPOSES[self._intent.to][0], self._fill_purposes, role="flat"), "purpose")
        if self._intent.to == "area":
            tip = "Aim it with the Ruler's Burst, Cone or Line, or tick who is in it"
            self._add(
                menu_pill("", self._area_words(), self._fill_area, on=True, role="flat", tip=tip), "shape"
            )
        elif self._intent.to != "move":
            self._add(menu_pill("", self._target_words(), self._fill_targets, on=True, role="flat"), "target")
        self._add_what()
        self._versus: QLabel | None = None
        self._add_opposition(aim)
        if self._intent.to in ("strip", "answer", "condition", "push"):
            self._add(
                menu_pill("", self._option_words(), self._fill_options, role="flat", tip="How"), "options"
            )
        if several:
            self._add(pill("", "×", self._drop, role="flat", tip="Take this die out"), "drop")

    def show_chance(self, chance: Fraction | None) -> None:
        """In place of "vs": a split leaves no room for both."""
        if chance is not None and self._versus:
            self._versus.setText(f"{percent(chance)} ")
            self._versus.setStyleSheet(f"color: {theme.GOLD}")
            self._versus.setToolTip("Its chance of beating this")
            keyed(self._versus, f"chance:{self._index}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._edit()

    def _add(self, widget: QWidget, key: str) -> None:
        self._row.addWidget(keyed(widget, f"{key}:{self._index}"))

    def _edit(self, **fields: Any) -> None:
        self._builder.edit(self._index, **fields)
        self._changed()

    def _drop(self) -> None:
        self._builder.drop(self._index)
        self._changed()

    def _add_dice(self, aim: Aim | None) -> None:
        dice = aim.dice if aim else (NO_DIE,)
        # With a set action, "none" hands the size back to the split.
        sizes = (*SIZES, NO_DIE) if self._builder.roll.set_action else SIZES
        for position, sides in enumerate(dice):
            button = DieButton(sides, theme.CREW, sizes=sizes, pixels=30, name="Die")
            button.picked.connect(partial(self._resize, dice, position))
            self._add(button, "die" if position == 0 else f"die{position}")

    def _resize(self, dice: tuple[int, ...], position: int, sides: int) -> None:
        sized = [sides if n == position else old for n, old in enumerate(dice)]
        self._edit(dice=tuple(map(die_name, sized)) if all(sized) else ())

    def _add_opposition(self, aim: Aim | None) -> None:
        if aim is None or not (aim.against or aim.stands):
            return
        brief = len(self._builder.roll.intents) > 1
        self._versus = label("vs " * (not aim.stands) if brief else " against ", "muted")
        self._row.addWidget(self._versus)
        if aim.stands:
            self._row.addWidget(label(f"vs {aim.stands} " if brief else f"a standing {aim.stands} "))
        else:
            button = DieButton(max(aim.against), theme.FOE, sizes=(*SIZES, NO_DIE), pixels=30, name="Against")
            button.picked.connect(lambda sides: self._edit(against=die_name(sides) if sides else None))
            self._add(button, "against")
        extras = [f"×{len(aim.against)}" if len(aim.against) > 1 else "", aim.range]
        if any(extras):
            self._row.addWidget(label(f" {' · '.join(filter(None, extras))} ", "muted"))

    def _fill_purposes(self, menu: QMenu) -> None:
        who = self._state.get(Character, int(self._builder.roll.who))
        for purpose, (_, words) in PURPOSES.items():
            archetype = MECHANICS.get(purpose)
            if purpose in ("heal", "strike"):
                menu.addSeparator()
            text = f"{words} ({archetype})" if archetype and archetype not in who.archetypes else words
            entry(menu, text, partial(self._set_purpose, purpose), on=purpose == self._intent.to)

    def _set_purpose(self, purpose: Purpose) -> None:
        self._builder.set_purpose(self._state, self._index, purpose)
        self._changed()

    def _area_words(self) -> str:
        intent = self._intent
        ticked = [who.name for key in intent.also if (who := self._state.find(Named, int(key)))]
        where = listing(ticked) or "as drawn" * (intent.at is not None)
        return ": ".join(filter(None, (intent.shape, where)))

    def _fill_area(self, menu: QMenu) -> None:
        intent = self._intent
        for shape in get_args(Shape):
            entry(menu, shape.title(), partial(self._edit, shape=shape), on=shape == intent.shape)
        menu.addSeparator()
        for who in (who for who in self._candidates() if who.id != self._builder.roll.who):
            tick = partial(self._edit, also=toggled(intent.also, who.id))
            entry(menu, f"{who.name} is in it", tick, on=who.id in intent.also)

    def _target_words(self) -> str:
        if self._builder.area is not None and fills_area(self._intent):
            return "all in the area"
        if self._target is None:
            return "the place" if self._intent.to in NEEDS_NO_TARGET else "click a target"
        return self._intent.tag or self._target.name

    def _candidates(self) -> list[Named]:
        everything = [*open_telegraphs(self._state, self._scene), *targets(self._state, self._scene)]
        known = (target for target in everything if not is_unknown(self._state, target))
        live = (target for target in known if not (isinstance(target, Threat | Stake) and is_over(target)))
        return [target for target in live if suits(self._intent.to, target)]

    def _fill_targets(self, menu: QMenu) -> None:
        if self._builder.area is not None and fills_area(Intent(to=self._intent.to)):
            entry(menu, "All in the area", partial(self._edit, target=None, tag=""))
        elif self._intent.to in NEEDS_NO_TARGET:
            entry(menu, "The place", partial(self._edit, target=None, tag=""))
        mine, others = self._answerable()
        self._add_answers(menu, mine)
        for target in self._candidates():
            entry(menu, target.name, partial(self._edit, target=target.id, tag="", only=None))
            if self._intent.to == "strip" and isinstance(target, Threat | Stake):
                for tag in (tag for tag in standing(target.tags) if not tag.hidden):
                    entry(menu, f"      {tag.name}", partial(self._edit, target=target.id, tag=tag.name))
        self._add_answers(menu, others)
        if menu.isEmpty():
            menu.addAction("Nothing here can be the target of that").setEnabled(False)

    def _answerable(self) -> tuple[list[Telegraph], list[Telegraph]]:
        """Those aimed at the roller, and the rest. A turn starts on Strip, and a click could choose any."""
        if self._intent.to != "strip" or self._builder.area is not None:
            return [], []
        coming = [t for t in open_telegraphs(self._state, self._scene) if not is_unknown(self._state, t)]
        mine = [telegraph for telegraph in coming if self._builder.roll.who in unsettled(telegraph)]
        return mine, [telegraph for telegraph in coming if telegraph not in mine]

    def _add_answers(self, menu: QMenu, telegraphs: list[Telegraph]) -> None:
        for telegraph in telegraphs:
            entry(menu, f"Answer {telegraph.name}", partial(self._answer, telegraph))

    def _answer(self, telegraph: Telegraph) -> None:
        self._builder.edit(self._index)
        self._builder.aim(telegraph)
        self._changed()

    def _add_what(self) -> None:
        intent = self._intent
        if intent.to in ("condition", "ward", "break"):
            words = intent.what or ("Warded" if intent.to == "ward" else "which condition?")
            self._add(menu_pill("", words, self._fill_conditions, on=True, role="flat"), "what")
        elif intent.to in _WRITTEN:
            field = QLineEdit(intent.what)
            field.setPlaceholderText(_WRITTEN[intent.to])
            field.setAccessibleName(_WRITTEN[intent.to])
            field.setMaxLength(200)
            field.setMinimumWidth(80)
            field.setMaximumWidth(170)
            field.textEdited.connect(self._write)
            field.returnPressed.connect(self._confirm)
            self._add(field, "what")

    def _write(self, text: str) -> None:
        self._builder.edit(self._index, what=text)
        self._typed()

    def _fill_conditions(self, menu: QMenu) -> None:
        good = self._intent.to == "ward"
        listed = {k.name: f"{k.passive}; spent: {k.active}" for k in kinds(self._state) if k.good == good}
        listed.pop(MARKED, None)
        if self._intent.to == "break":
            carried = self._target.conditions if isinstance(self._target, Character | Threat) else ()
            listed = {condition.name: "" for condition in carried}
        for name, tip in listed.items():
            entry(menu, name, partial(self._edit, what=name), tip=tip)
        if menu.isEmpty():
            menu.addAction("Choose someone who carries a condition").setEnabled(False)

    def _asleep(self) -> bool:
        return self._intent.to == "strip" and isinstance(self._target, Threat) and self._target.asleep

    def _option_words(self) -> str:
        intent = self._intent
        only = self._state.find(Named, intent.only) if isinstance(intent.only, int) else None
        ticked = {"opening: asleep": self._asleep(), "opening": intent.opening and not self._asleep()}
        ticked |= {"Piercing": intent.piercing, "in the way": intent.in_the_way}
        ticked |= {"Sweep": intent.sweep, f"for {only.name}" if only else "": bool(only)}
        return ", ".join(word for word, on in ticked.items() if on) or "how"

    def _fill_options(self, menu: QMenu) -> None:
        intent = self._intent

        def switch(words: str, field: str) -> None:
            on = getattr(intent, field)
            entry(menu, words, partial(self._edit, **{field: not on}, also=()), on=on)

        if intent.to == "answer":
            switch("Stepping in the way: a loss lands on the answerer", "in_the_way")
            aimed = unsettled(self._target) if isinstance(self._target, Telegraph) else []
            for key in aimed if len(aimed) > 1 else ():
                only = partial(self._edit, only=None if intent.only == key else key)
                entry(menu, f"Only for {self._state.get(Named, key).name}", only, on=intent.only == key)
            return
        if self._asleep():
            menu.addAction("An opening: it is asleep").setEnabled(False)
        elif intent.to == "strip":
            switch("An opening: helpless, or round all its defences", "opening")
        if intent.to == "strip":
            switch("Piercing: ignores Armoured", "piercing")
        switch("Sweep: every threat in Reach", "sweep")
        for other in self._candidates() if intent.sweep else ():
            if isinstance(other, Threat) and other.id != intent.target:
                also = partial(self._edit, also=toggled(intent.also, other.id))
                entry(menu, f"      and {other.name}", also, on=other.id in intent.also)
