"""The sheet of a GM's own technique, built from the vocabulary's types so as to say all that they can."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from msgspec import inspect

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar import vocabulary as words
from zidara_vtt.rules.avatar.actions.house import AddTechnique, RemoveTechnique
from zidara_vtt.rules.avatar.actions.sheets import LearnTechnique
from zidara_vtt.rules.avatar.records import Actor, OwnTechnique
from zidara_vtt.rules.avatar.techniques import known_as
from zidara_vtt.rules.avatar.terms import STATUSES
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.form import Form, Panel, menu_chip, note, panel, removal, swapped
from zidara_vtt.ui.games.avatar.common import edit, everyone
from zidara_vtt.ui.games.avatar.sheets.wording import ABOUT, said, setting_title
from zidara_vtt.ui.widgets.cards.acts import Type, type_number
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Text

Change = Callable[[Any], Action]
_INDENT = 6
_TESTS = ("when", "by", "so_long")
# Each kind of part as it starts out, with what the GM knows it by.
_EFFECTS: dict[str, msgspec.Struct] = {
    "Pay fatigue": words.Cost(),
    "Inflict harm": words.Inflict(fatigue=2),
    "Give a status": words.Give(status="Impaired", on="target"),
    "Clear": words.Clear(fatigue=1),
    "Shift balance": words.Shift(on="target"),
    "Move or engage": words.Position(to="move"),
    "Offer a choice": words.Choose(options=(words.Option(name="first"), words.Option(name="second"))),
    "For each of several": words.Each(effects=()),
    "Unless a foe blocks": words.Block(fatigue=1, effects=()),
    "Leave something in play": words.Lasts(text="What it does while it lasts."),
    "Gain gears": words.Gears(count=1),
    "Use a basic technique": words.Borrow(technique="Smash"),
    "Remind the GM": words.Remind(text="What the story must settle."),
    "Soften harm": words.Soften(fatigue=1),
    "Stop, spend, end or learn": words.Then(to="learn"),
}
_STARTS: dict[str, dict[str, msgspec.Struct]] = {
    "effects": _EFFECTS,
    "options": {"Option": words.Option(name="another")},
    "reactions": {"Reaction": words.Reaction(at="attacked", effects=())},
    "needs": {"Requirement": words.Need(why="Why it can't be used otherwise.")},
}
_TITLES = {type(start): title for starts in _STARTS.values() for title, start in starts.items()}
_USUAL_TESTS = [
    f"{negated}{who} {fact}"
    for negated in ("", "not ")
    for who in ("target", "self")
    for fact in (*STATUSES, *words.FACTS)
]
_ALWAYS = ("on", "fatigue", "approach", "family", "aim")


def technique_sheet(form: Form, own: OwnTechnique) -> list[Panel]:
    def write(technique: words.Technique) -> Action:
        aimed = any(effect.on in ("target", "aim") for effect in technique.effects)
        if aimed and not technique.aim and technique.effects != own.technique.effects:
            technique = msgspec.structs.replace(technique, aim="a foe")
        return AddTechnique(technique=technique, renames=own.id)

    node = _Node(form, "", own.technique, write)
    summary = form.prose(
        "summary", own.technique.summary, "", lambda text: node.set("summary", text) if text else None
    )
    head = [form.name(own.name, partial(node.set, "name")), summary, node.settings(but=("name", "summary"))]
    advice = note(
        "They apply in order. More shows every setting of an effect, and a test reads like “target Impaired”."
    )
    return [
        panel("head", "", head),
        panel("effects", "Effects", [node.children("effects"), advice]),
        panel("needs", "Requirements", [node.children("needs")]),
        *([] if own.technique.family == "basic" else [_known_by(form, own.technique)]),
        removal(form, "technique", RemoveTechnique(technique=own.id)),
    ]


def _known_by(form: Form, technique: words.Technique) -> Panel:
    def switch(who: Actor) -> Part | None:
        known = known_as(who, technique)
        forget = edit(who, techniques=tuple(each for each in who.techniques if each is not known))
        teach = LearnTechnique(who=who.id, technique=technique.name, level="mastered")
        return form.switch(f"teach:{who.id}", who.name, known is not None, forget if known else teach)

    return panel("taught", "Known by", [Flow([switch(v.sheet) for v in everyone(form.session).values()])])


def _options(kind: inspect.Type) -> list[Any]:
    """All the values of a field that has few, and otherwise none."""
    match kind:
        case inspect.LiteralType():
            return list(kind.values)
        case inspect.BoolType():
            return [True, False]
        case inspect.NoneType():
            return [None]
        case inspect.UnionType():
            return [value for each in kind.types for value in _options(each)]
    return []


@dataclass(frozen=True)
class _Node:
    """One part of a technique. Its keys follow its path, as in "effects.1.fatigue"."""

    form: Form
    path: str
    part: Any
    change: Change

    def set(self, field: str, value: object) -> Action:
        try:
            for test in value if field in _TESTS and isinstance(value, tuple) else ():
                words.parse(test)
        except ValueError as error:
            raise Refusal(f"{error}.") from None
        return self.change(msgspec.structs.replace(self.part, **{field: value}))

    @property
    def fields(self) -> tuple[inspect.Field, ...]:
        info = _INFO[type(self.part)]
        return info.fields

    def settings(self, *lead: Part | None, but: tuple[str, ...] = ()) -> Part:
        fields = [field for field in self.fields if field.name not in (*but, *_STARTS)]
        usual = [f for f in fields if f.name in _ALWAYS or getattr(self.part, f.name) != f.default]
        rest = [field for field in fields if field not in usual]
        more = menu_chip(f"{self.path}more", "More", self.form.offer(partial(self._fill_more, rest)))
        return Flow([*lead, *map(self._setting, usual), more if rest else None], leading=3, grow=True)

    def _fill_values(self, field: inspect.Field, menu: Entries) -> None:
        for value in _options(field.type):
            menu.do(
                said(field.name, value),
                self.set(field.name, value),
                on=value == getattr(self.part, field.name),
            )

    def _fill_more(self, fields: list[inspect.Field], menu: Entries) -> None:
        """One that is typed is given a first value, which puts it on the sheet."""
        for field in fields:
            title = setting_title(field.name)
            if _options(field.type):
                self._fill_values(field, menu.under(title))
            elif isinstance(field.type, inspect.IntType):
                menu.do(title, self.set(field.name, field.default + 1))
            elif isinstance(field.type, inspect.VarTupleType):
                menu.do(
                    title, self.set(field.name, ("target Impaired" if field.name in _TESTS else "Strike",))
                )
            else:
                menu.do(title, self.set(field.name, "Click to write it"))

    def _setting(self, field: inspect.Field) -> Part:
        name, value = field.name, getattr(self.part, field.name)
        key, title, make = self.path + name, setting_title(name), partial(self.set, name)
        text = f"{title}: {said(name, value)}"
        if _options(field.type):
            return menu_chip(key, text, self.form.offer(partial(self._fill_values, field)))
        if isinstance(value, int):
            click = type_number(title, value, 0, 99, make)
        elif isinstance(value, tuple):
            known = _USUAL_TESTS if name in _TESTS else ()
            click = Type(", ".join(value), lambda typed: make(_listed(typed)), title, known)
        else:
            click = Type(value, make, title, width=400)
        return Chip(text, edge=theme.LINE, square=True, lines=0, key=key, click=click)

    def children(self, field: str) -> Part:
        parts, starts = getattr(self.part, field), _STARTS[field]

        def put(place: int, part: object) -> Action:
            return self.set(field, swapped(parts, place, part))

        def fill(menu: Entries) -> None:
            for title, start in starts.items():
                menu.do(title, self.set(field, (*parts, start)), tip=ABOUT.get(type(start), ""))

        nodes = [
            _Node(self.form, f"{self.path}{field}.{n}.", each, partial(put, n))
            for n, each in enumerate(parts)
        ]
        title = "Effect" if len(starts) > 1 else next(iter(starts))
        adder = self.form.adder(f"{self.path}{field}.add", title, self.form.offer(fill))
        return Column([*(node.whole() for node in nodes), adder], gap=7, grow=True)

    def whole(self) -> Part:
        title = _TITLES[type(self.part)]
        remover = self.form.remover(f"{self.path}remove", title.lower(), self.change(None))
        line = Row(
            [self.settings(Text(title, bold=True, tip=ABOUT.get(type(self.part), ""))), remover], top=True
        )
        inner = [
            Row([Wide(Part(), _INDENT), self.children(f.name)]) for f in self.fields if f.name in _STARTS
        ]
        return Column([line, *inner])


def _listed(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, typed.split(","))))


_INFO = {
    info.cls: info
    for info in inspect.multi_type_info([words.Technique, *_TITLES])
    if isinstance(info, inspect.StructType)
}
