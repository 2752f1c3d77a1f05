"""The telegraphs that a threat keeps ready, on its sheet."""

from typing import Any

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.threats import EditThreat, StockTelegraph
from zidara_vtt.rules.zidara.dice import die_name
from zidara_vtt.rules.zidara.play.telegraphing import effect_words
from zidara_vtt.rules.zidara.records.threats import Threat
from zidara_vtt.rules.zidara.shorthand import parse_telegraph
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.form import Form, Panel, panel, swapped
from zidara_vtt.ui.games.zidara.editors.common import dice_row
from zidara_vtt.ui.games.zidara.editors.effects import fill_effects
from zidara_vtt.ui.games.zidara.shared.pieces import AGAINST_COLOUR
from zidara_vtt.ui.widgets.cards.acts import type_name
from zidara_vtt.ui.widgets.cards.layout import Column, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Icon, Text


def stock_panel(form: Form, threat: Threat) -> Panel:
    kept = tuple(map(StockTelegraph.of, threat.stock))

    def add(text: str) -> Action:
        typed = parse_telegraph(text)
        new = StockTelegraph(
            intent=typed.intent, dice=tuple(map(die_name, typed.dice)), against=typed.against or "armour"
        )
        return EditThreat(threat=threat.id, stock=(*kept, new))

    rows = [_row(form, threat, kept, place) for place in range(len(kept))]
    adder = form.adder("add_stock", "Telegraph", form.entry("Like “Roar d10 vs Confidence”", add))
    return panel("stock", "Stock telegraphs", [*rows, adder])


def _row(form: Form, threat: Threat, kept: tuple[StockTelegraph, ...], place: int) -> Part:
    stock, key = kept[place], kept[place].intent

    def change(**fields: Any) -> Action:
        return EditThreat(threat=threat.id, stock=swapped(kept, place, replace(stock, **fields)))

    def fill(menu: Entries) -> None:
        for against in ("armour", "confidence"):
            menu.do(f"Against {against.title()}", change(against=against), on=against == stock.against)
        menu.rule()
        menu.do("Only one answer", change(one_answer=not stock.one_answer), on=stock.one_answer)
        menu.do("One more die", change(dice=(*stock.dice, stock.dice[-1])))
        fill_effects(stock.effect, lambda effect: change(effect=effect), menu.under("Effect"))
        needs = menu.under("Needs the tag")
        for name in ("", *(tag.name for tag in threat.tags)):
            needs.do(name or "None", change(from_tag=name), on=name == stock.from_tag)
        menu.rule()
        menu.do("Remove", EditThreat(threat=threat.id, stock=swapped(kept, place, None)))

    notes = (
        stock.against.title(),
        "one answer" * stock.one_answer,
        effect_words(stock.effect),
        stock.from_tag and f"needs {stock.from_tag}",
    )
    words = [
        Text(
            key, bold=True, lines=0, key=f"name:{key}", click=type_name(key, lambda new: change(intent=new))
        ),
        Text(" · ".join(filter(None, notes)), theme.MUTED, 12, lines=0),
    ]
    colour = AGAINST_COLOUR[stock.against]
    dice = dice_row(f"die:{key}", threat.stock[place].dice, colour, lambda names: change(dice=names), 28)
    more = Icon("ellipsis", key=f"more:{key}", tip="Its defence, effect and more", click=form.offer(fill))
    return Row([dice, Column(words, gap=0, grow=True), more])
