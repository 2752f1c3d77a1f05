"""The page for when it is nobody's turn: it offers whatever moves the exchange on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from zidara_vtt.model.naming import listing
from zidara_vtt.rules.avatar.actions.exchanges import ChooseApproach, EndExchange, EndFight, NextStep, Reveal
from zidara_vtt.rules.avatar.actions.fighting import Invoke
from zidara_vtt.rules.avatar.actions.moves import Recover
from zidara_vtt.rules.avatar.gm_views import ExchangeView
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.ui.desk.tray import pill
from zidara_vtt.ui.desk.wiring import over
from zidara_vtt.ui.games.avatar.common import Picks, everyone, is_here, table_of
from zidara_vtt.ui.games.avatar.menus import status_uses
from zidara_vtt.ui.games.avatar.shared.pieces import STANDINGS, TITLES
from zidara_vtt.ui.games.avatar.sheets.quick import quick_character, quick_npc
from zidara_vtt.ui.games.avatar.tray.growth import ask_growth
from zidara_vtt.ui.games.avatar.tray.page import Page, words
from zidara_vtt.ui.gm.elided import ElidedLabel, shorten
from zidara_vtt.ui.session import Session

_LONGEST_OUTCOME = 120


def onward(session: Session, picks: Picks) -> tuple[str, Callable[[], object]]:
    """What takes the exchange to its next step that has anyone in it."""
    exchange = table_of(session).exchange
    if exchange is None and table_of(session).exchanges and not picks.has_two_sides():
        return "End the fight", partial(session.submit, EndFight())
    if exchange is None:
        return "Start exchange", picks.start_exchange
    if exchange.step == "choosing":
        return "Reveal", partial(session.submit, Reveal())
    ahead = (each.part.approach for each in exchange.combatants if each.due)
    if step := next((approach for approach in ahead if approach != exchange.step), None):
        return f"On to {step}", partial(session.submit, NextStep(to=step))
    return "End exchange", partial(session.submit, EndExchange())


def invocations(session: Session) -> list[QWidget]:
    """A pill for each hold or trap that waits for the story, whoever's turn it is."""
    return [
        pill(
            f"invoke:{effect.view.name}",
            f"Invoke {shorten(effect.view.owner, 16)}'s {effect.view.name}",
            partial(session.submit, Invoke(who=effect.owner, effect=effect.number)),
            tip=f"{effect.view.owner}: {effect.view.text}",
        )
        for view in everyone(session).values()
        for effect in view.effects
        if effect.invokable
    ]


class BetweenPage(Page):
    def __init__(self, session: Session, picks: Picks) -> None:
        super().__init__(session)
        self._picks = picks
        self.outcome = ElidedLabel()
        self.put_fixed_row(3, self.outcome)

    def build(self) -> None:
        exchange = self.table.exchange
        self.offer(*onward(self.session, self._picks))
        if exchange is None:
            self._at_rest()
        elif exchange.step == "choosing":
            self._choosing(exchange)
        else:
            self._resolved(exchange)
        self.put(2, *invocations(self.session))
        self._tell_outcome()

    def _tell_outcome(self) -> None:
        """The move that was just rolled, and as much of what followed as one line holds."""
        told = self.just_told()
        rolled = max((place for place, line in enumerate(told) if line.dice), default=len(told))
        story = [line.text for line in told[rolled:] if not line.secret]
        while story[1:] and len(" ".join(story)) > _LONGEST_OUTCOME:
            story.pop()
        self.outcome.setText(" ".join(story))
        self.outcome.setVisible(bool(story))

    def _at_rest(self) -> None:
        session, picks, table = self.session, self._picks, self.table
        here = [view for view in table.characters if is_here(view)]
        self.put(0, words("Who makes a move? " if here else "Add the companions first. ", "title"))
        for view in here:
            name = view.sheet.name
            self.put(0, self.option(f"who:{name}", name, partial(picks.chosen.emit, view.id, "")))
        self.put(
            1,
            pill(
                "new_character", "New character…", lambda: quick_character(session, picks, self, over(self))
            ),
        )
        self.put(
            1, pill("new_npc", "New non-player character…", lambda: quick_npc(session, self, over(self)))
        )
        if table.exchanges and picks.has_two_sides():
            tip = "Ends engagements, statuses and what techniques left in play"
            self.put(1, pill("end_fight", "End the fight", partial(session.submit, EndFight()), tip=tip))
        if here:
            ending = partial(ask_growth, session, self)
            self.put(1, pill("end_session", "End the session…", ending, tip="Asks the growth questions"))
        # Fallen foes would crowd the row, and recover from their cards.
        for view in table.characters:
            if view.standing in ("taken out", "lost balance"):
                recover, name = partial(session.submit, Recover(who=view.id)), view.sheet.name
                self.put(2, pill(f"recover:{name}", f"{name} recovers", recover))
        for view in here:
            for status, (text, action) in status_uses(view).items():
                name, use = view.sheet.name, partial(session.submit, action)
                self.put(2, pill(f"use:{status}:{name}", f"{shorten(name, 16)}: {text}", use))
        if not picks.can_go_on():
            self.offer("Start exchange", None)
            self.say("An exchange needs two sides.")

    def _choosing(self, exchange: ExchangeView) -> None:
        cast = everyone(self.session)
        late = [each for each in exchange.combatants if each.part.approach is None]
        if not late:
            self.put(0, words("Everyone has chosen", "title"))
            self.put(1, words("Reveal turns the approaches over on the shared screen."))
            return
        late.sort(key=lambda each: (isinstance(cast[each.part.who].sheet, Character), each.secret))
        first, barred = late[0], dict(late[0].barred)
        self.put(0, words(shorten(first.name, 40), "title"), words(" chooses" + " in secret" * first.secret))
        for approach, title in TITLES.items():
            choose = partial(self.session.submit, ChooseApproach(who=first.part.who, approach=approach))
            tip = f"Barred by {barred[approach]}" if approach in barred else ""
            text = title + " (barred)" * bool(tip)
            self.put(1, self.option(f"approach:{approach}", text, choose, tip=tip or title))
        if late[1:]:
            self.put(2, words(shorten(f"Then {listing([each.name for each in late[1:]])}. ", 90)))
        self.say(f"{len(late)} still to choose.")

    def _resolved(self, exchange: ExchangeView) -> None:
        ahead = [each for each in exchange.combatants if each.due]
        names = [each.name for each in ahead if each.part.approach == ahead[0].part.approach]
        self.put(
            0, words(shorten(f"Next: {listing(names)}", 70) if ahead else "Everyone has resolved", "title")
        )
        falling = [v for v in everyone(self.session).values() if v.standing in ("falling", "toppling")]
        for view in falling:
            self.put(1, words(f"{shorten(view.sheet.name, 30)} {STANDINGS[view.standing]}. ", "problem"))
