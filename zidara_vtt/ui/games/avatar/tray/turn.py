"""The page for one combatant's turn: the stance roll, and then the picker of techniques."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from zidara_vtt.model.naming import listing
from zidara_vtt.rules.avatar.actions.exchanges import EndTurn
from zidara_vtt.rules.avatar.actions.fighting import Stance, UseTechnique
from zidara_vtt.rules.avatar.gm_views import CombatantView, OfferView, SheetView
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.rules.avatar.terms import STANCE_STATS, Approach, signed
from zidara_vtt.ui.desk.tray import keyed, menu_pill, pill
from zidara_vtt.ui.games.avatar.common import everyone, is_here
from zidara_vtt.ui.games.avatar.menus import status_uses
from zidara_vtt.ui.games.avatar.shared.pieces import TITLES
from zidara_vtt.ui.games.avatar.tray.between import invocations
from zidara_vtt.ui.games.avatar.tray.page import words
from zidara_vtt.ui.games.avatar.tray.rolls import HOW_TO_AIM, RollPage
from zidara_vtt.ui.gm.elided import ElidedLabel, shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.menus import branch, entry

_LONGEST_LINE = 118
_AROUND_A_NAME = 48
"""A chip's digit, its padding and the gap."""


def _so_far(combatant: CombatantView, approach: Approach) -> str:
    """Once a roll is partly spent, the techniques on offer say best what is left of it."""
    part, allowance = combatant.part, combatant.allowance[:1].lower() + combatant.allowance[1:]
    if part.band is None:
        said = ": ".join(filter(None, (TITLES[approach].lower(), allowance)))
        return said + f", {len(part.used)} used" * bool(part.used)
    if part.used:
        return f"rolled {part.total}, and has used {listing([each.name for each in part.used])}"
    return f"rolled {part.total}: {allowance}"


def _paragraph(text: str, role: str, width: int) -> QWidget:
    result = label(shorten(text, 2 * _LONGEST_LINE), role)
    result.setWordWrap(True)
    result.ensurePolished()
    result.setFixedSize(width := max(width, 1), max(result.heightForWidth(width), 26))
    return keyed(result, "about")


class TurnPage(RollPage[Stance]):
    """Without `aimed`, the technique falls on its likeliest target."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, Stance(who=0))
        self.technique = ""
        self.aimed: tuple[int, ...] | None = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.combatant and event.size().width() != event.oldSize().width():
            self.edited.emit()

    def begin(self, who: int) -> None:
        self.roll, self.technique, self.aimed = Stance(who=who), "", None

    @property
    def combatant(self) -> CombatantView | None:
        combatants = self.table.exchange.combatants if self.table.exchange else ()
        return next((each for each in combatants if each.part.who == self.roll.who), None)

    @property
    def picked(self) -> OfferView | None:
        offers = self.combatant.offers if self.combatant else ()
        return next((offer for offer in offers if offer.technique.name == self.technique), None)

    @property
    def targets(self) -> tuple[int, ...]:
        offer = self.picked
        if offer is None or not offer.technique.aim:
            return ()
        if self.aimed is not None:
            return self.aimed
        # A defence that anyone can have is likeliest one's own.
        if (offer.technique.approach, offer.technique.aim) == ("defend", "anyone"):
            return (int(self.roll.who),)
        # A blast around the user catches at least all who are engaged with them.
        if offer.technique.aim == "anyone" and offer.technique.most > 1 and self.view and self.view.engaged:
            near = tuple(key for key in offer.targets if key in self.view.engaged)
            return near[: offer.technique.most] or offer.targets[:1]
        return offer.targets[: max(offer.technique.least, 1)]

    def aim(self, other: int) -> bool:
        """Whether a technique is waiting for its target. A click on the likely one agrees with it."""
        if self.aimed is None and other in self.targets:
            self.aimed = self.targets
            return True
        return self._switch_target(other)

    def _switch_target(self, other: int) -> bool:
        if (offer := self.picked) is None or not offer.technique.aim:
            return False
        technique, now = offer.technique, self.targets
        if other in now and (technique.most > 1 or not technique.least):
            self.aimed = tuple(key for key in now if key != other)
        else:
            self.aimed = (*now, other)[-max(technique.most, 1) :]
        self.edited.emit()
        return True

    def sweep(self, figures: list[int]) -> bool:
        """Whether a technique was waiting for its targets. It takes those of these that it can."""
        if (offer := self.picked) is None or not offer.technique.aim:
            return False
        fitting = (key for key in offer.targets if key in figures and key != self.roll.who)
        self.aimed = tuple(fitting)[: offer.technique.most]
        self.edited.emit()
        return True

    def build(self) -> None:
        view, combatant = self.view, self.combatant
        if view is None or combatant is None or (approach := combatant.part.approach) is None:
            return
        who, part = view.sheet, combatant.part
        self.put(0, words(shorten(who.name, 24), "title"))
        if isinstance(who, Character) and part.band is None and not combatant.waits:
            self._stance(who, view, approach)
            spare_row = 0
        else:
            self._picker(combatant, approach)
            spare_row = 2
        if self.picked:
            self.tasks.hide()
            return
        uses = status_uses(view)
        for name, (text, action) in uses.items():
            self.put(spare_row, pill(f"use:{name}", text, partial(self.session.submit, action)))
        self.put(spare_row, *invocations(self.session))
        if stuck := uses.get("Stunned") or uses.get("Trapped"):
            self.offer(stuck[0], partial(self.session.submit, stuck[1]))

    def _stance(self, who: Character, view: SheetView, approach: Approach) -> None:
        stats = STANCE_STATS[approach]
        stat = self.roll.stat or max(stats, key=lambda each: getattr(who, each))
        self.put(0, words(f" {TITLES[approach]}{', which clears 1 fatigue' * (approach == 'evade')} "))
        for each in stats:
            text, on = (
                f"{each.capitalize()} {signed(getattr(who, each))}",
                each == stat and not self.roll.principle,
            )
            self.put(
                1, self.option(f"stat:{each}", text, partial(self.change, stat=each, principle=None), on=on)
            )
        self.put(1, self.live_up(who))
        self.put_modifiers(2, who, [self.basis(who, stat)], list(view.engaged))

    def _picker(self, combatant: CombatantView, approach: Approach) -> None:
        part, picked = combatant.part, self.picked
        usable = [offer for offer in combatant.offers if not offer.reasons]
        so_far = ElidedLabel("muted")
        so_far.setText(f" {_so_far(combatant, approach)} ")
        self.put(0, keyed(so_far, "allowance"))
        self.put(
            0, menu_pill("why_not", "Why not the rest", partial(self._fill_rest, combatant), role="flat")
        )
        done = partial(self.session.submit, EndTurn(who=part.who))
        if not part.finished:
            tip = "Use no more techniques in this exchange (Shift+P)"
            self.put(0, pill("pass", "Pass", done, role="flat", tip=tip))
        self._techniques(combatant)
        if picked:
            self._use(picked)
        elif combatant.waits:
            self.put(2, words(shorten(combatant.waits, _LONGEST_LINE), "problem", "about"))
        else:
            self.say("Pick a technique, by a click or with 1 to 9." if usable else "Nothing is left to use.")
            self.offer("Use" if usable else "Pass", None if usable else done)

    def _techniques(self, combatant: CombatantView) -> None:
        """One that has been used keeps its place, so that the others keep their digits. Short of room, they
        leave their costs to the summary."""
        picked, used = self.picked, [each.name for each in combatant.part.used]
        order = {each.name: place for place, each in enumerate(self.table.library)}
        shown = [o for o in combatant.offers if not o.reasons or o.technique.name in used or o is picked]
        shown.sort(key=lambda offer: order[offer.technique.name])
        priced = [o.technique.name + f" · {o.cost} fatigue" * bool(o.cost) for o in shown]
        names = [offer.technique.name for offer in shown]
        # If even the names take two lines, those passed over give way to the picked one's summary.
        whole = picked is None or self._in_one_line(names)
        for offer, text in zip(shown, priced if self._in_one_line(priced) else names, strict=True):
            name, on = offer.technique.name, offer is picked
            spent = bool(offer.reasons) and not on
            price = f"{offer.level.capitalize()}, for {offer.cost or 'no'} fatigue."
            tip = f"{name}\n{offer.reasons[0] if spent else f'{price} {offer.technique.summary}'}"
            key, run = f"{'used' if spent else 'technique'}:{name}", partial(self._pick, name)
            button = self.option(key, text, run, on=on, tip=tip, whole=whole or on)
            button.setDisabled(spent)
            self.put(1, button)

    def _in_one_line(self, texts: Sequence[str]) -> bool:
        return sum(self.fontMetrics().horizontalAdvance(text) + _AROUND_A_NAME for text in texts) < self.room

    def _use(self, offer: OfferView) -> None:
        technique, targets, cast = offer.technique, self.targets, everyone(self.session)
        room = self.room
        if technique.aim:
            names = ", ".join(cast[key].sheet.name for key in targets if key in cast)
            text = f"On {names or ('whom?' if technique.least else 'nobody')}"
            aim = menu_pill("target", text, partial(self._fill_targets, offer), on=True, role="line")
            self.put(2, aim)
            room -= aim.sizeHint().width() + 6
        about = offer.reasons[0] if offer.reasons else technique.summary
        self.put(2, _paragraph(about, "problem" if offer.reasons else "", room))
        # The rest of the GM's part is asked, or left in the tray, when its moment comes.
        reminders = " ".join(filter(None, (offer.remark and f"{offer.remark}.", technique.story)))
        self.say(reminders or HOW_TO_AIM * bool(technique.aim))
        action = UseTechnique(who=self.roll.who, technique=technique.name, targets=targets)
        self.offer("Use", partial(self.session.submit, action))

    def _pick(self, name: str) -> None:
        self.technique, self.aimed = name, None
        self.edited.emit()

    def _fill_targets(self, offer: OfferView, menu: QMenu) -> None:
        """Those whom it doesn't fit come last, for a GM who means to overrule."""
        cast = everyone(self.session)
        unfit = [key for key, view in cast.items() if key not in offer.targets and is_here(view)]

        def add(where: QMenu, keys: Sequence[int]) -> None:
            for key in keys:
                entry(where, cast[key].sheet.name, partial(self._switch_target, key), on=key in self.targets)

        add(menu, offer.targets)
        if unfit:
            add(branch(menu, "Someone it doesn't fit"), unfit)

    def _fill_rest(self, combatant: CombatantView, menu: QMenu) -> None:
        barred = [offer for offer in combatant.offers if offer.reasons]
        for offer in sorted(barred, key=lambda each: each.technique.approach != combatant.part.approach):
            name = offer.technique.name
            entry(
                menu, f"{name}\t{offer.reasons[0]}", partial(self._pick, name), tip="\n".join(offer.reasons)
            )
