"""What holds for the whole table: the Party Goal, the range bands and the conditions."""

from typing import Any

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import same
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.conditions import DefineCondition, ForgetCondition
from zidara_vtt.rules.zidara.actions.crew import EditParty
from zidara_vtt.rules.zidara.records.conditions import ConditionKind, Fits, Lever, OwnCondition
from zidara_vtt.rules.zidara.records.crew import Party
from zidara_vtt.ui.desk.form import Form, Page, Panel, labelled, note, panel
from zidara_vtt.ui.desk.rules_page import RulesPage
from zidara_vtt.ui.games.zidara.editors.common import sized_die, table_of
from zidara_vtt.ui.games.zidara.editors.looks import condition_words
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.layout import Column, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Text

RANGES = (
    "Near and Far are this table's guide; the rules give no numbers. "
    "Without a grid, Close, Reach and Near lie within a stride, and Far takes a Move."
)
_FITS: dict[Fits, str] = {
    "judged": "When it is ticked",
    "armour": "On Armour rolls",
    "confidence": "On Confidence rolls",
    "movement": "On Move rolls",
    "answering": "On answers",
    "everything": "On every roll",
    "nothing": "Never",
}
_LEVERS: dict[Lever, str] = {
    "story": "Judged at the table",
    "hurt": "1 Hurt",
    "armour_down": "Armour drops a size",
    "confidence_down": "Confidence drops a size",
    "lose_action": "The next action is lost",
    "no_movement": "No movement for the round",
    "prone": "Becomes Prone",
    "lose_item": "An item is lost",
    "void_die": "One die is void",
    "no_combos": "No combos for the round",
    "no_speech": "No speech for the round",
    "retreat": "The next action is retreat",
    "no_answers": "No answers for the round",
    "taunted": "The next action is at its source",
    "obey": "Obey, or Confidence drops",
    "hexed": "A win becomes a tie",
    "tick_clock": "A clock ticks",
    "exposed_secret": "A secret of theirs is known",
    "absorb": "Absorbs a Hurt",
    "confidence_up": "Confidence rises a size",
    "cover": "Its giver takes a blow",
    "braced": "Not moved, pinned or floored",
    "extra_action": "An extra action",
    "second_stride": "A second stride",
    "reroll": "A reroll after a failure",
    "aura": "1 Aura",
    "free_answer": "A free answer",
    "reveal": "Reveals a hidden tag",
    "free_ground_tag": "A ground tag for no Aura",
    "free_tie": "A tie is won for free",
    "surge": "One die becomes a d12",
    "nothing": "It can't be spent",
}


def rules_page(session: Session) -> Page:
    def shown() -> tuple[Party, list[ConditionKind]]:
        own = (each.kind for each in session.table.state.all(OwnCondition))
        return table_of(session).party, sorted(own, key=lambda kind: kind.name)

    return RulesPage(session, shown, _panels)


def _panels(form: Form, shown: tuple[Party, list[ConditionKind]]) -> list[Panel]:
    table, own = table_of(form.session), shown[1]
    starters = [kind for kind in table.conditions if kind not in own]
    return [
        _goal(form, table.party),
        _ranges(form, table.party),
        _own(form, own, starters),
        _starters("against", "Starters: against you", [k for k in starters if not k.good]),
        _starters("for", "Starters: for you", [k for k in starters if k.good]),
    ]


def _goal(form: Form, party: Party) -> Panel:
    die = sized_die("die", "Party Goal", party.goal_die, theme.CREW, lambda die: EditParty(goal_die=die), 32)
    words = form.prose("text", party.goal, "What the crew wants together", lambda text: EditParty(goal=text))
    return panel("goal", "Party Goal", [Row([die, words], gap=8)])


def _ranges(form: Form, party: Party) -> Panel:
    near = form.number("near", "Near", party.near, range(3, 60), lambda squares: EditParty(near=squares))
    far = form.number("far", "Far", party.far, range(4, 61), lambda squares: EditParty(far=squares))
    bands = Row([Text("Close 1   Reach 2   Near"), near, Text(" Far"), far, note("squares")])
    return panel("ranges", "Range", [bands, note(RANGES)])


def _define(kind: ConditionKind, **changes: Any) -> Action:
    fields = {name: getattr(kind, name) for name in ("name", "good", "passive", "active", "fits", "lever")}
    return DefineCondition(**fields | changes)


def _own(form: Form, own: list[ConditionKind], starters: list[ConditionKind]) -> Panel:
    def add(name: str) -> Action:
        if any(same(kind.name, name) for kind in own):
            raise Refusal(f"You already have a condition called {name}.")
        return _define(next((kind for kind in starters if same(kind.name, name)), ConditionKind(name=name)))

    advice = (
        None if own else note("Write your own, or type a starter's name to rewrite it for this campaign.")
    )
    adder = form.adder("add_condition", "Condition", form.entry("Its name, then Enter", add))
    return panel("own", "Your conditions", [*(_condition(form, kind) for kind in own), advice, adder], gap=10)


def _condition(form: Form, kind: ConditionKind) -> Part:
    key = kind.name
    sides = form.one_of(
        f"good:{key}", {False: "Against", True: "For"}, kind.good, lambda on: _define(kind, good=on)
    )
    passive = form.prose(
        f"passive:{key}", kind.passive, "What it touches", lambda text: _define(kind, passive=text)
    )
    active = form.prose(
        f"active:{key}", kind.active, "Its one strong effect", lambda text: _define(kind, active=text)
    )
    fits = form.chooser(
        f"fits:{key}", _FITS, kind.fits, lambda fits: _define(kind, fits=fits), "When its step counts"
    )
    lever = form.chooser(
        f"lever:{key}", _LEVERS, kind.lever, lambda it: _define(kind, lever=it), "What the program does"
    )
    remover = form.remover(f"remove:{key}", key, ForgetCondition(name=key))
    return Column(
        [
            Row([Text(key, bold=True, lines=0, grow=True), sides, remover]),
            labelled("A step on", passive),
            labelled("It counts", fits),
            labelled("Spent", active),
            labelled("It does", lever),
        ]
    )


def _starters(key: str, heading: str, kinds: list[ConditionKind]) -> Panel:
    rows = [
        Row(
            [
                Wide(Text(kind.name, size=12, bold=True), 70),
                note(condition_words(kind)),
            ],
            top=True,
        )
        for kind in kinds
    ]
    return panel(key, heading, rows)
