"""The page for one combatant's turn: the stance roll, and then the picker of techniques."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from zidara_vtt.model.naming import listing
from zidara_vtt.rules.avatar.actions.exchanges import EndTurn
from zidara_vtt.rules.avatar.actions.fighting import Stance, UseTechnique
from zidara_vtt.rules.avatar.gm_views import CombatantView, OfferView, SheetView
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.rules.avatar.terms import STANCE_STATS, Approach, signed
from zidara_vtt.ui.desk.tray import menu_pill, pill
from zidara_vtt.ui.games.avatar.common import everyone, is_here
from zidara_vtt.ui.games.avatar.menus import status_uses
from zidara_vtt.ui.games.avatar.shared.pieces import TITLES
from zidara_vtt.ui.games.avatar.tray.between import invocations
from zidara_vtt.ui.games.avatar.tray.page import words
from zidara_vtt.ui.games.avatar.tray.rolls import HOW_TO_AIM, RollPage
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.menus import branch, entry

_LONGEST_LINE = 118


def _so_far(combatant: CombatantView, approach: Approach) -> str:
    """Once a roll is partly spent, the techniques on offer say best what is left of it."""
    part, allowance = combatant.part, combatant.allowance[:1].lower() + combatant.allowance[1:]
    if part.band is None:
        said = ": ".join(filter(None, (TITLES[approach].lower(), allowance)))
        return said + f", {len(part.used)} used" * bool(part.used)
    if part.used:
        return f"rolled {part.total}, and has used {listing([each.name for each in part.used])}"
    return f"rolled {part.total}: {allowance}"


class TurnPage(RollPage[Stance]):
    """Without `aimed`, the technique falls on its likeliest target."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, Stance(who=0))
        self.technique = ""
        self.aimed: tuple[int, ...] | None = None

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
        return offer.targets[: max(offer.technique.least, 1)]

    def aim(self, other: int) -> bool:
        """Whether a technique is waiting for its target."""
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
        else:
            self._picker(combatant, approach)
        uses = status_uses(view)
        for name, (text, action) in uses.items():
            self.put(0, pill(f"use:{name}", text, partial(self.session.submit, action)))
        self.put(0, *invocations(self.session))
        stuck = uses.get("Stunned") or uses.get("Trapped")
        if stuck and self.picked is None:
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
        self.put(0, words(shorten(f" {_so_far(combatant, approach)} ", _LONGEST_LINE), key="allowance"))
        for offer in usable if picked is None or picked in usable else [*usable, picked]:
            name = offer.technique.name
            text, run = name + f" · {offer.cost} fatigue" * bool(offer.cost), partial(self._pick, name)
            price = f"{offer.level.capitalize()}, for {offer.cost or 'no'} fatigue."
            tip = f"{name}\n{price} {offer.technique.summary}"
            self.put(1, self.option(f"technique:{name}", text, run, on=offer is picked, tip=tip))
        self.put(
            1, menu_pill("why_not", "Why not the rest", partial(self._fill_rest, combatant), role="flat")
        )
        done = partial(self.session.submit, EndTurn(who=part.who))
        if not part.finished:
            tip = "Use no more techniques in this exchange (Shift+P)"
            self.put(1, pill("pass", "Pass", done, role="flat", tip=tip))
        if picked:
            self._use(picked)
        elif combatant.waits:
            self.put(2, words(shorten(combatant.waits, _LONGEST_LINE), "problem", "about"))
        else:
            self.say("Pick a technique, by a click or with 1 to 9." if usable else "Nothing is left to use.")
            self.offer("Use" if usable else "Pass", None if usable else done)

    def _use(self, offer: OfferView) -> None:
        technique, targets, cast = offer.technique, self.targets, everyone(self.session)
        if technique.aim:
            names = ", ".join(cast[key].sheet.name for key in targets if key in cast) or "whom?"
            self.put(
                2,
                menu_pill("target", f"On {names}", partial(self._fill_targets, offer), on=True, role="line"),
            )
        about = offer.reasons[0] if offer.reasons else technique.summary
        self.put(2, words(shorten(about, _LONGEST_LINE), "problem" if offer.reasons else "", "about"))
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
                entry(where, cast[key].sheet.name, partial(self.aim, key), on=key in self.targets)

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
