"""Writes docs/actions.md from the action classes. Run it after changing one: python docs/make_actions.py"""

import json
import re
from collections.abc import Iterator, Sequence
from inspect import cleandoc
from pathlib import Path

import msgspec
from msgspec import inspect as mi

from zidara_vtt.cli import games
from zidara_vtt.manual import anchors
from zidara_vtt.model.actions import COMMON_ACTIONS
from zidara_vtt.model.actions.base import Action

PAGE = Path(__file__).with_name("actions.md")
_INTRODUCTION = """\
# Actions

Everything that changes a campaign is an action. `zidara-vtt play` reads them as JSON, one to a line
(see [the command line](command-line.md#play)). This page is written by `docs/make_actions.py`.

    {"do": "add_token", "name": "Rat", "at": [3, 4], "hidden": true}

Positions are in cells, as `[column, row]` from the grid's origin. A field that is **required** has no
default. In an edit, a field that is left out stays as it is. Every action also takes these:

| Field | Meaning |
|---|---|
| `scene` | The name of the scene to act in. By default, the one on show. |
| `overrule` | `true` sets aside a refusal by the game's rules. The log says so. |
| `faces` | Typed dice, such as `[5, 3]`, in the order that the rule asks. Without it, the program rolls. |
| `choose` | Answers to the rule's questions by topic, as in `{"cost": ["hurt", "armour"], "after": "tie"}`. \
A topic's answers are used in the order asked, and a question without one takes its likeliest answer. |

`portrait_file` and `picture_file` are the path of any picture, from the list's folder. A portrait is \
cropped to a square. `"portrait": ""` or `"picture": ""` removes one.

What this page doesn't list is internal and may change: the windows have a few more actions and fields, and \
give numbers in place of names.
"""
_WORDS: dict[type[mi.Type], str] = {
    mi.BoolType: "true or false",
    mi.FloatType: "number",
    mi.IntType: "whole number",
    mi.StrType: "text",
}
_Parts = dict[str, mi.StructType]


def page() -> str:
    sections = [("Every game", COMMON_ACTIONS), *((game.title, game.actions) for game in games().values())]
    parts: _Parts = {}
    blocks = [block for title, actions in sections for block in _section(title, actions, parts)]
    blocks.append("## Parts\n\nThe objects that go inside actions.")
    written: set[str] = set()
    # Describing one part may bring up another.
    while waiting := sorted(parts.keys() - written):
        written.add(name := waiting[0])
        blocks += _entry(name, parts[name], parts)
    return _linked("\n\n".join([_INTRODUCTION.strip(), *blocks]) + "\n")


def _linked(text: str) -> str:
    """Games share names, so a link is written as <section/title> until all the headings are known."""
    headings = re.findall(r"^(#+) (.+)$", text, re.MULTILINE)
    places, section = {}, ""
    for (marks, title), anchor in zip(headings, anchors(title for _, title in headings), strict=True):
        section = title if marks == "##" else section
        places[f"{section}/{title}"] = anchor
    return re.sub(r"\(<(.+?)>\)", lambda link: f"(#{places[link[1]]})", text)


def _section(title: str, actions: Sequence[type[Action]], parts: _Parts) -> Iterator[str]:
    listed = [action for action in actions if not (action.__doc__ or "").startswith("Internal:")]
    yield f"## {title}"
    yield ", ".join(f"[{action.key()}](<{title}/{action.key()}>)" for action in listed)
    for action in listed:
        described = mi.type_info(action)
        assert isinstance(described, mi.StructType)
        yield from _entry(action.key(), described, parts)


def _entry(title: str, struct: mi.StructType, parts: _Parts) -> Iterator[str]:
    yield f"### {title}"
    if struct.cls.__doc__:
        yield cleandoc(struct.cls.__doc__)
    rows = [_row(field, parts) for field in sorted(public_fields(struct), key=lambda f: not f.required)]
    if struct.tag_field and not issubclass(struct.cls, Action):
        rows.insert(0, f"| `{struct.tag_field}` | {_code(struct.tag)} | **required** |")
    if rows:
        yield "\n".join(["| Field | Type | Default |", "|---|---|---|", *rows])


def public_fields(struct: mi.StructType) -> list[mi.Field]:
    """Less those that every action has. In a part, a bare whole number is an id, which no script knows."""
    if issubclass(struct.cls, Action):
        return [field for field in struct.fields if field.name not in Action.__struct_fields__]
    return [field for field in struct.fields if field.type != mi.IntType()]


def _row(field: mi.Field, parts: _Parts) -> str:
    if field.name in ("portrait", "picture"):
        return f"| `{field.name}_file` | path | |"
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    default = "**required** " if field.required else "" if value is None else f"{_code(value)} "
    return f"| `{field.encode_name}` | {_type(field.type, parts)} | {default}|"


def _code(value: object) -> str:
    return f"`{json.dumps(msgspec.to_builtins(value), ensure_ascii=False)}`"


def _by_size(value: object) -> str:
    """Puts d2 before d10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(4), str(value))


def _type(kind: mi.Type, parts: _Parts) -> str:
    match kind:
        case mi.Metadata():
            return _type(kind.type, parts)
        case mi.UnionType():
            return _either([each for each in kind.types if not isinstance(each, mi.NoneType)], parts)
        case mi.LiteralType():
            return " or ".join(map(_code, sorted(kind.values, key=_by_size)))
        case mi.StructType():
            name = kind.cls.__name__
            assert parts.setdefault(name, kind).cls is kind.cls, f"Two parts are called {name}."
            return f"[{name}](<Parts/{name}>)"
        case mi.TupleType():
            return f"[{', '.join(_type(each, parts) for each in kind.item_types)}]"
        case mi.CollectionType():
            item = _type(kind.item_type, parts)
            return f"list of ({item})" if " or " in item else f"list of {item}"
        case mi.DictType():
            return f"object of {_type(kind.key_type, parts)} to {_type(kind.value_type, parts)}"
        case mi.IntType() if kind.ge is not None and kind.le is not None:
            return f"whole number ({kind.ge} to {kind.le})"
    return _WORDS[type(kind)]


def _either(kinds: list[mi.Type], parts: _Parts) -> str:
    """A bare whole number beside another type is an id, which only the windows know."""
    words = [_type(each, parts) for each in kinds]
    if len(words) > 1 and _WORDS[mi.IntType] in words:
        words = ["name" if word == "text" else word for word in words if word != _WORDS[mi.IntType]]
    return " or ".join(words)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
