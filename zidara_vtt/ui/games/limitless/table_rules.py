"""The page on which a table settles what the game leaves open."""

from functools import partial
from typing import Any

from zidara_vtt.errors import Refusal
from zidara_vtt.rules.limitless.actions.sheets import SetHouseRules
from zidara_vtt.rules.limitless.records import TableRules
from zidara_vtt.rules.limitless.wording import RULINGS
from zidara_vtt.ui.desk.form import Form, Page, Panel, note, panel
from zidara_vtt.ui.desk.rules_page import RulesPage
from zidara_vtt.ui.games.limitless.common import table_of
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Type
from zidara_vtt.ui.widgets.cards.layout import Row
from zidara_vtt.ui.widgets.cards.parts import Chip


def _setting(name: str, value: Any) -> SetHouseRules:
    return SetHouseRules(**{name: value})


def _scale(text: str) -> SetHouseRules:
    try:
        return SetHouseRules(paces_a_square=float(text))
    except ValueError:
        raise Refusal("Paces to a square is a number, like 5 or 2.5.") from None


def rules_page(session: Session) -> Page:
    return RulesPage(session, lambda: table_of(session).rules, _panels)


def _panels(form: Form, rules: TableRules) -> list[Panel]:
    seconds = form.number(
        "countdown", "Seconds", rules.countdown, range(5, 3601), partial(_setting, "countdown")
    )
    most = form.number(
        "most_wounds", "Wounds", rules.most_wounds, range(100), partial(_setting, "most_wounds")
    )
    scale = f"{rules.paces_a_square:g}"
    paces = Chip(
        scale,
        size=13,
        bold=True,
        square=True,
        padding=9,
        key="paces",
        click=Type(scale, _scale, "Paces", width=64),
    )
    return [
        panel("countdown", "The countdown", [Row([seconds, note("seconds to declare")])]),
        panel("most_wounds", "Wounds", [Row([most, note("at most from one blow; 0 is no limit")])]),
        panel(
            "paces",
            "Scale",
            [Row([paces, note("paces to a square, unless Grid settings give another")])],
        ),
        *(
            panel(
                name,
                title,
                [form.one_of(name, options, getattr(rules, name), partial(_setting, name))],
            )
            for name, (title, options) in RULINGS.items()
        ),
    ]
