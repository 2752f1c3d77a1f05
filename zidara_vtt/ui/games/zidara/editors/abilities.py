"""A character's sheet: what they can do. Lines, items, set actions and traits."""

from dataclasses import replace as restyled
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import counted, fold, same
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.crew import EditCharacter
from zidara_vtt.rules.zidara.dice import dice_of
from zidara_vtt.rules.zidara.records.crew import BASIC_ACTIONS, Character, Item, SetAction, Trait
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.form import Form, Panel, note, panel, swapped
from zidara_vtt.ui.games.zidara.editors import vitals
from zidara_vtt.ui.games.zidara.editors.common import with_typed
from zidara_vtt.ui.games.zidara.editors.looks import GIFTS
from zidara_vtt.ui.games.zidara.editors.quick import quick_value
from zidara_vtt.ui.widgets.cards.acts import Type, type_name
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Icon, Text

# The traits whose effect the rulebook gives, so that the name is all that is typed.
_KNOWN = (
    Trait(name="Second Wind", gives="extra_action"),
    Trait(name="Fast", gives="free_move"),
    Trait(name="Field Dressing", gives="free_heal"),
    Trait(name="Boon of the extra action", gives="extra_action"),
    Trait(name="Boon of taking the hit", gives="hit_boon", once=False),
    Trait(name="Burden of taking the hit", gives="hit_burden", once=False),
)
_ITEM_FLAGS = {"attuned": "attuned", "broken": "broken", "in_bag": "in the bag", "kit": "medical kit"}


def _following(who: Character, old: str, new: str | None) -> tuple[SetAction, ...]:
    """Set actions name their lines, so they follow one that is renamed or removed."""
    return tuple(
        replace(
            action, lines=tuple(filter(None, (new if same(line, old) else line for line in action.lines)))
        )
        for action in who.set_actions
    )


def relined(who: Character, field: Literal["titles", "lines"], place: int, new: str | None) -> Action:
    names = who.titles if field == "titles" else who.lines
    changes: dict[str, Any] = {field: swapped(names, place, new)}
    if (following := _following(who, names[place], new)) != who.set_actions:
        changes["set_actions"] = following
    return EditCharacter(who=who.id, **changes)


def lines(form: Form, who: Character) -> Panel:
    chips = [
        form.named("line", line, partial(relined, who, "lines", place))
        for place, line in enumerate(who.lines)
    ]
    add = form.entry(
        "What they can do. Commas part several",
        lambda text: EditCharacter(who=who.id, lines=with_typed(who.lines, text)),
    )
    return panel("lines", "Lines", [Flow([*chips, form.adder("add_line", "Line", add)])])


def items(form: Form, who: Character) -> Panel:
    def add(text: str, *, in_bag: bool) -> Action:
        new = (Item(name=name, in_bag=in_bag) for name in with_typed((), text))
        return EditCharacter(who=who.id, items=(*who.items, *new))

    def chips(key: str, text: str, *, in_bag: bool) -> Part:
        held = [_item(form, who, place) for place, item in enumerate(who.items) if item.in_bag == in_bag]
        entry = form.entry("An item. Commas part several", partial(add, in_bag=in_bag))
        return Flow([note("In the bag:") if in_bag else None, *held, form.adder(key, text, entry)])

    return panel(
        "items", "Items", [chips("add_item", "Item", in_bag=False), chips("add_to_bag", "Item", in_bag=True)]
    )


def _item(form: Form, who: Character, place: int) -> Part:
    item = who.items[place]

    def change(**fields: Any) -> Action:
        return EditCharacter(who=who.id, items=swapped(who.items, place, replace(item, **fields)))

    def rename(name: str | None) -> Action:
        kept = swapped(who.items, place, replace(item, name=name) if name else None)
        return EditCharacter(who=who.id, items=kept, set_actions=_following(who, item.name, name))

    def set_tags(text: str) -> Action:
        return change(tags=with_typed((), text))

    def fill(menu: Entries) -> None:
        for flag, words in _ITEM_FLAGS.items():
            entry = menu.do(
                words.capitalize(), change(**{flag: not getattr(item, flag)}), on=getattr(item, flag)
            )
            entry.setEnabled(not (flag == "broken" and item.attuned and not item.broken))
        tags = Type(", ".join(item.tags), set_tags, "Commas part them. Each can break in place of a Hurt.")
        menu.ask("A Maker's tags…", partial(quick_value, "A Maker's tags", tags))
        menu.rule()
        menu.ask("Rename…", partial(quick_value, "Rename", type_name(item.name, rename)))
        menu.do("Remove", rename(None))

    notes = [words for flag, words in _ITEM_FLAGS.items() if getattr(item, flag) and flag != "in_bag"]
    return Chip(
        " · ".join([item.name, *notes, *item.tags]),
        theme.MUTED if item.broken else theme.TEXT,
        struck=item.broken,
        edge=theme.GOLD if item.attuned else theme.FAINT,
        square=True,
        lines=0,
        key=f"item:{item.name}",
        tip="Click for attuned, broken, the bag and more",
        click=form.offer(fill),
    )


def _known(who: Character) -> tuple[str, ...]:
    return (*who.titles, *who.lines, *(item.name for item in who.items))


def _with_lines(who: Character, place: int, action: SetAction, text: str) -> Action:
    """Puts typed lines on the set action at this place. Those that are new join the sheet's lines."""
    known = {fold(line): line for line in _known(who)}
    lines, new = action.lines, who.lines
    # A line of the sheet may have a comma of its own.
    for line in (text,) if fold(text) in known else with_typed((), text):
        if not any(same(line, other) for other in lines):
            lines = (*lines, known.get(fold(line), line))
            new = new if fold(line) in known else (*new, line)
    changed = swapped(who.set_actions, place, replace(action, lines=lines))
    return EditCharacter(who=who.id, set_actions=changed, lines=None if new == who.lines else new)


def set_actions(form: Form, who: Character) -> Panel:
    def add(text: str) -> Action | None:
        name, _, lines = (part.strip() for part in text.partition(":"))
        old = [(place, each) for place, each in enumerate(who.set_actions) if lines and same(each.name, name)]
        place, action = old[0] if old else (len(who.set_actions), SetAction(name=name))
        return _with_lines(who, place, action, lines) if name else None

    rows = [_set_action(form, who, place) for place in range(len(who.set_actions))]
    adder = form.adder("add_action", "Set action", form.entry("Its name, or “Fight: a line, another”", add))
    return panel("set_actions", "Set actions", [*rows, adder], gap=8)


def _set_action(form: Form, who: Character, place: int) -> Part:
    action = who.set_actions[place]
    known = _known(who)
    working = who.working(action.lines)

    def change(new: SetAction | None) -> Action:
        return EditCharacter(who=who.id, set_actions=swapped(who.set_actions, place, new))

    def toggled(line: str) -> Action:
        others = tuple(other for other in action.lines if not same(other, line))
        return change(replace(action, lines=(*others, line) if others == action.lines else others))

    def typed(text: str) -> Action | None:
        return (
            None if any(same(text, line) for line in action.lines) else _with_lines(who, place, action, text)
        )

    def fill(menu: Entries) -> None:
        for line in dict.fromkeys((*known, *action.lines)):
            menu.do(line, toggled(line), on=any(same(line, other) for other in action.lines))
        if menu.menu.isEmpty():
            menu.menu.addAction("Add Titles, lines or items first").setEnabled(False)

    key, steps = action.name, 1 + len(working)
    chips = [
        Chip(
            line,
            edge=theme.CREW,
            struck=line not in working,
            lines=0,
            key=f"{key}:{line}",
            click=form.offer(fill),
        )
        for line in action.lines
    ]
    name = Text(key, bold=True, lines=0, key=f"name:{key}")
    basic = any(same(key, name) for name in BASIC_ACTIONS)
    if not basic:
        name = restyled(name, click=type_name(key, lambda new: change(replace(action, name=new))))
    # After the last line, so that its field never covers those just typed.
    add = form.adder(f"type:{key}", "Line", form.entry("A Title, line or item, or a new line", typed, known))
    head = [
        name,
        restyled(note(counted(steps, "step")), grow=True),
        None if chips else add,
        form.control(
            Icon("chevron-down", key=f"pick:{key}", tip="Pick from the sheet", click=form.offer(fill))
        ),
        None if basic else form.remover(f"remove:{key}", key, change(None)),
    ]
    dice = Column([Die(sides, theme.CREW, size=28) for sides in dice_of(steps)], gap=0)
    return Row(
        [dice, Column([Row(head, gap=5), Flow([*chips, add] if chips else [], leading=3)], gap=2, grow=True)],
        top=True,
    )


def traits(form: Form, who: Character) -> Panel:
    def add(text: str) -> Action:
        name, _, words = (part.strip() for part in text.partition(":"))
        trait = next((trait for trait in _KNOWN if same(trait.name, name)), Trait(name=name))
        return EditCharacter(who=who.id, traits=(*who.traits, replace(trait, text=words)))

    entry = form.entry("Its name: what it does", add, [trait.name for trait in _KNOWN])
    rows = [_trait(form, who, trait) for trait in who.traits]
    return panel(
        "traits", "Traits, Boons and Burdens", [*rows, form.adder("add_trait", "Trait", entry)], gap=9
    )


def _trait(form: Form, who: Character, trait: Trait) -> Part:
    def change(**fields: Any) -> Action:
        return vitals.with_trait(who, trait, replace(trait, **fields))

    key = trait.name
    rename = type_name(key, lambda name: change(name=name))
    head = [
        vitals.trait_box(who, trait, named=False) if trait.has_box else None,
        Text(key, bold=True, lines=0, grow=True, key=f"name:{key}", click=rename),
        form.remover(f"remove:{key}", key, vitals.with_trait(who, trait, None)),
    ]
    gives = form.chooser(
        f"gives:{key}", GIFTS, trait.gives, lambda gift: change(gives=gift), "What using it does"
    )
    flags = [
        None if form.paper and trait.gives == "story" else gives,
        None
        if trait.always_on
        else form.switch(f"once:{key}", "Once a scene", trait.once, change(once=not trait.once, used=False)),
    ]
    words = form.prose(f"text:{key}", trait.text, "What it does", lambda text: change(text=text), 12)
    return Column([Row(head, gap=4), words, Flow(flags)], gap=3)
