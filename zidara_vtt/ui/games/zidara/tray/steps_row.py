"""The chips that make up a roll's steps: the set action, its lines, what is brought in, and who joins."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from zidara_vtt.model.naming import counted, fold
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.play.building import Share
from zidara_vtt.rules.zidara.play.preview import Preview
from zidara_vtt.rules.zidara.play.table import crew, is_unknown, targets
from zidara_vtt.rules.zidara.records.crew import Character, SetAction
from zidara_vtt.rules.zidara.records.threats import Stake, Threat, standing
from zidara_vtt.ui.desk.tray import menu_pill, pill
from zidara_vtt.ui.games.zidara.tray.roll_builder import RollBuilder, toggled
from zidara_vtt.ui.gm.popups import NamePopup
from zidara_vtt.ui.widgets.chips import menu_text
from zidara_vtt.ui.widgets.menus import entry, submenu

_MOST_CHIPS = 3


def _sized(who: Character, action: SetAction) -> str:
    return f"{action.name} {1 + len(who.working(action.lines))}"


def _lines_on(who: Character, set_action: str | None) -> tuple[str, ...]:
    return next((who.working(action.lines) for action in who.set_actions if action.name == set_action), ())


class StepChips:
    def __init__(
        self, state: Reader, scene: int, builder: RollBuilder, changed: Callable[[], object]
    ) -> None:
        self._state, self._scene, self._builder, self._changed = state, scene, builder, changed
        self._roll = builder.roll
        self._who = state.get(Character, int(builder.roll.who))

    def _then(self, step: Callable[[], object]) -> Callable[[], object]:
        return lambda: (step(), self._changed())

    def _change(self, **fields: object) -> Callable[[], object]:
        return self._then(partial(self._builder.change, **fields))

    def _use(self, set_action: str | None) -> Callable[[], object]:
        return self._then(partial(self._builder.use, self._state, set_action))

    def set_actions(self) -> Iterator[QWidget]:
        """The strongest few are one click away, and the rest are in a menu."""
        who, chosen = self._who, self._roll.set_action
        strong = sorted((a for a in who.set_actions if a.lines), key=lambda a: -len(a.lines))[:_MOST_CHIPS]
        shown = [action for action in who.set_actions if action in strong]
        for action in shown:
            on = action.name == chosen
            yield pill(f"set:{action.name}", _sized(who, action), self._use(action.name), on=on, role="line")
        rest = [action for action in who.set_actions if action not in shown]

        def fill(menu: QMenu) -> None:
            for action in rest:
                entry(menu, _sized(who, action), self._use(action.name), on=action.name == chosen)
            entry(menu, "Just dice", self._use(None), on=chosen is None)

        among = next((_sized(who, action) for action in rest if action.name == chosen), "")
        words = among or ("Just dice" if chosen is None else "Other")
        yield menu_pill(
            "set", words, fill, on=words != "Other", role="line", tip="Another set action, or just dice"
        )

    def lines(self, preview: Preview, *, unhurried: bool) -> Iterator[QWidget]:
        roll = self._roll
        for line in _lines_on(self._who, roll.set_action):
            on = line not in roll.leave_out
            leave = self._change(leave_out=toggled(roll.leave_out, line))
            yield pill(f"line:{line}", f"{'✓ ' * on}{line}", leave, on=on, role="line")
        for line in roll.bring:
            drop = self._change(bring=toggled(roll.bring, line))
            yield pill(f"brought:{line}", f"✓ {line}", drop, on=True, tip=f"{line}, brought in for 1 Aura")
        second = Share(who=roll.who, set_action=roll.set_action) if unhurried and roll.set_action else None
        for index, share in enumerate(roll.combo):
            if share != second and (friend := self._state.find(Character, int(share.who))):
                name = "again" if friend.id == self._who.id else friend.name
                words = f"+ {name}{f': {share.set_action}' if share.set_action else ''}"
                yield menu_pill(
                    f"share:{index}", words, partial(self._fill_share, index, friend, share), on=True
                )
        counted_now = tuple(fit.name for fit in preview.fits if fit.usual) if roll.fits is None else roll.fits
        for fit in preview.fits if roll.set_action else ():
            on, tick = fit.name in counted_now, self._change(fits=toggled(counted_now, fit.name))
            # Whose it is comes last, since a crowded row cuts the ends of its chips.
            whose, _, name = fit.name.rpartition(": ")
            words = f"{'✓ ' * on}{name} {'+' if fit.step > 0 else '−'}1" + f" ({whose})" * bool(whose)
            yield pill(f"fit:{fit.name}", words, tick, on=on, tip="Tick it if the condition fits this roll")
        if roll.beyond:
            yield pill("beyond", "✓ Going beyond", self._change(beyond=False), on=True, tip="1 Resolve")
        if roll.mechanic:
            yield pill("mechanic", "✓ Archetype", self._change(mechanic=False), on=True)
        if second:
            on, tip = (
                second in roll.combo,
                "A second action: they have time, and the same one twice adds a step",
            )
            twice = self._change(combo=toggled(roll.combo, second))
            yield pill("second", f"{'✓' if on else '+'} second action", twice, on=on, tip=tip)
        yield menu_pill("bring", "+ line", self._fill_bring, tip="Another line or a known tag, for 1 Aura")
        yield menu_pill("join", "+ friend", self._fill_friends, tip="A combo, or another action of their own")

    def _spare_lines(self, who: Character, used: tuple[str, ...]) -> list[str]:
        own = (*who.titles, *who.lines, *who.animal_tags, *(item.name for item in who.items))
        written = (line for action in who.set_actions for line in action.lines)
        taken = set(map(fold, used))
        return [line for line in dict.fromkeys(who.working((*own, *written))) if fold(line) not in taken]

    def _known_tags(self) -> list[str]:
        names: list[str] = []
        for holder in targets(self._state, self._scene):
            if isinstance(holder, Zone) and not is_unknown(self._state, holder):
                if self._who.id in holder.holds or not holder.box:
                    names += [tag.name for tag in holder.tags if not tag.hidden]
            elif isinstance(holder, Threat | Stake) and not holder.hidden:
                names += [tag.name for tag in standing(holder.tags) if not tag.hidden]
        return [name for name in dict.fromkeys(names) if name not in self._roll.bring]

    def _fill_bring(self, menu: QMenu) -> None:
        roll = self._roll
        beyond = self._change(beyond=not roll.beyond)
        entry(menu, "Go beyond what a line says · 1 Resolve", beyond, on=roll.beyond)
        if self._who.archetypes:
            mechanic = self._change(mechanic=not roll.mechanic)
            entry(menu, "This is their archetype's mechanic: offer +2", mechanic, on=roll.mechanic)
        spare = self._spare_lines(self._who, (*_lines_on(self._who, roll.set_action), *roll.bring))
        for lines in (spare, self._known_tags()):
            menu.addSeparator()
            for line in lines:
                entry(menu, f"{line}\t1 Aura", self._change(bring=(*roll.bring, line)))
        menu.addSeparator()
        window = cast(QWidget, menu.parentWidget())
        entry(menu, "Type another line…\t1 Aura", partial(self._ask_line, window))

    def _ask_line(self, window: QWidget) -> None:
        def bring(line: str) -> None:
            self._change(bring=tuple(dict.fromkeys((*self._builder.roll.bring, line))))()

        popup = NamePopup(window, "A line that isn't on the sheet", "", bring)
        popup.field.setPlaceholderText("What they bring in")
        popup.pop_up()

    def _fill_friends(self, menu: QMenu) -> None:
        for who in sorted(crew(self._state), key=lambda who: who.id == self._who.id):
            own = who.id == self._who.id
            heading = menu.addAction(menu_text(f"{who.name}'s second action" if own else who.name))
            heading.setEnabled(False)
            choices = [(_sized(who, action), action.name) for action in who.set_actions if action.lines]
            for words, name in (*choices, (counted(1, "step") + " for the action", None)):
                entry(menu, f"      {words}", self._then(partial(self._builder.join, who.id, name)))

    def _fill_share(self, index: int, friend: Character, share: Share, menu: QMenu) -> None:
        def put(new: Share | None) -> Callable[[], object]:
            return self._then(partial(self._builder.edit_share, index, new))

        lines = _lines_on(friend, share.set_action)
        for line in lines:
            left_out = replace(share, leave_out=toggled(share.leave_out, line))
            entry(menu, line, put(left_out), on=line not in share.leave_out)
        for line in share.bring:
            entry(menu, f"{line}\t1 Aura", put(replace(share, bring=toggled(share.bring, line))), on=True)
        spare = self._spare_lines(friend, (*lines, *share.bring))
        submenu(
            menu,
            "Bring in, for 1 Aura",
            ((line, put(replace(share, bring=(*share.bring, line)))) for line in spare),
        )
        menu.addSeparator()
        entry(menu, f"Take {friend.name} out of the roll", put(None))
