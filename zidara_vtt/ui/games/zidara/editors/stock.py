"""The telegraphs that a threat keeps ready, on its sheet."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import counted
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.threats import EditThreat, StockTelegraph
from zidara_vtt.rules.zidara.dice import FULL_DIE, die_name
from zidara_vtt.rules.zidara.records.threats import Effect, EffectKind, Threat
from zidara_vtt.rules.zidara.shorthand import parse_telegraph
from zidara_vtt.ui.games.zidara.editors.common import Entries, dice_row, table_of
from zidara_vtt.ui.games.zidara.editors.form import Form, Panel, panel, swapped
from zidara_vtt.ui.games.zidara.editors.quick import quick_value
from zidara_vtt.ui.games.zidara.shared.pieces import AGAINST_COLOUR
from zidara_vtt.ui.widgets.cards.acts import Type, type_name
from zidara_vtt.ui.widgets.cards.layout import Column, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Icon, Text

_NAMED: dict[EffectKind, str] = {
    "tag": "Adds a tag",
    "condition": "Places a condition",
    "break": "Breaks its own condition",
}
_PLAIN: dict[EffectKind, str] = {"hurt": "A Hurt", "armour": "Armour down"}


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


def _effect_words(effect: Effect) -> str:
    if effect.kind == "clock":
        return f"A clock drops {counted(effect.sizes, 'size')}"
    return _PLAIN.get(effect.kind) or f"{_NAMED[effect.kind]}: {effect.name}"


def _row(form: Form, threat: Threat, kept: tuple[StockTelegraph, ...], place: int) -> Part:
    stock, key = kept[place], kept[place].intent

    def change(**fields: Any) -> Action:
        return EditThreat(threat=threat.id, stock=swapped(kept, place, replace(stock, **fields)))

    def named_effect(kind: EffectKind, name: str) -> Action:
        return change(effect=Effect(kind=kind, name=name))

    def fill_effects(menu: Entries) -> None:
        menu.do("Decided when it lands", change(effect=None), on=stock.effect is None)
        for kind, words in _PLAIN.items():
            menu.do(words, change(effect=Effect(kind=kind)), on=stock.effect == Effect(kind=kind))
        conditions = [kind.name for kind in table_of(form.session).conditions]
        for kind, words in _NAMED.items():
            typing = type_name(stock.effect.name if stock.effect else "", partial(named_effect, kind))
            offered = Type(typing.text, typing.make, "Its name", () if kind == "tag" else conditions)
            menu.ask(f"{words}…", partial(quick_value, words, offered))
        drops = menu.under("A clock drops")
        for effect in (Effect(kind="clock", sizes=sizes) for sizes in range(1, FULL_DIE + 1)):
            drops.do(counted(effect.sizes, "size"), change(effect=effect), on=effect == stock.effect)

    def fill(menu: Entries) -> None:
        for against in ("armour", "confidence"):
            menu.do(f"Against {against.title()}", change(against=against), on=against == stock.against)
        menu.rule()
        menu.do("Only one answer", change(one_answer=not stock.one_answer), on=stock.one_answer)
        menu.do("One more die", change(dice=(*stock.dice, stock.dice[-1])))
        fill_effects(menu.under("Effect"))
        needs = menu.under("Needs the tag")
        for name in ("", *(tag.name for tag in threat.tags)):
            needs.do(name or "None", change(from_tag=name), on=name == stock.from_tag)
        menu.rule()
        menu.do("Remove", EditThreat(threat=threat.id, stock=swapped(kept, place, None)))

    notes = (
        stock.against.title(),
        "one answer" * stock.one_answer,
        _effect_words(stock.effect) if stock.effect else "",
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
