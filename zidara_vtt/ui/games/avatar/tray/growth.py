"""The growth questions, for all the companions in one entry."""

from functools import partial

from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.model.naming import listing
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.growth import EndSession, Growth
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.ui.desk.line import QuickLine, Reading
from zidara_vtt.ui.desk.wiring import over
from zidara_vtt.ui.games.avatar.common import table_of
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Text
from zidara_vtt.ui.widgets.cards.tracks import switch

_QUESTIONS = (
    "Who found out something hard, thrilling or tangled about the world?",
    "Who ended a threat, or mended something for a community?",
    "Who led a companion toward balance, or is at their center?",
)
_OWN = len(_QUESTIONS)


def _typed_marks(text: str, companions: list[Character]) -> list[int]:
    digits = [letter for letter in text if letter not in " ,"]
    if len(digits) > len(companions) or any(digit not in "01234" for digit in digits):
        names = listing([who.name for who in companions]) or "nobody"
        raise Refusal(f"Type a number from 0 to 4 for each, in this order: {names}.")
    return [*map(int, digits)]


def ask_growth(session: Session, parent: QWidget) -> QuickLine:
    sheets = (view.sheet for view in table_of(session).characters)
    companions = [who for who in sheets if isinstance(who, Character) and who.present]

    def read(line: QuickLine, text: str) -> Reading:
        def says_yes(who: Character, question: int) -> bool:
            likely = (True, True, who.balance == who.center, False)[question]
            return bool(line.chosen.get(f"{question}:{who.name}", likely))

        def tick(who: Character, question: int) -> Part:
            key, yes = f"{question}:{who.name}", says_yes(who, question)
            return switch(shorten(who.name, 24), yes, key, Call(partial(line.set_choice, key, not yes)))

        rows: list[Part] = [
            Column([Text(words, size=12, lines=0), Flow([tick(who, n) for who in companions])], gap=3)
            for n, words in enumerate(_QUESTIONS)
        ]
        for who in companions:
            own = Text(who.growth_question or "Their playbook's own question", size=12, lines=2, grow=True)
            rows.append(Row([tick(who, _OWN), own]))
        typed = _typed_marks(text, companions)
        ticked = [sum(says_yes(who, n) for n in range(_OWN + 1)) for who in companions]
        earned = list(zip(companions, typed + ticked[len(typed) :], strict=True))
        rows.append(Text(" · ".join(f"{who.name} +{n}" for who, n in earned), theme.GOOD, bold=True, lines=0))
        return Reading(EndSession(growth=tuple(Growth(who=who.id, marks=n) for who, n in earned)), rows)

    hint = "Tick each yes, or type how many each companion has."
    example = " ".join("324"[n % 3] for n in range(len(companions)))
    return QuickLine(session, parent, "End the session", example, hint, read).ask(over(parent))
