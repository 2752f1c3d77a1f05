"""A character's sheet as a page for the shared screen."""

from collections.abc import Iterable

from zidara_vtt.model.naming import counted
from zidara_vtt.rules.zidara.dice import dice_name, dice_of
from zidara_vtt.rules.zidara.records.crew import FULL_AURA, Character, Item, Trait
from zidara_vtt.views.pages import Page, escaped


def page(who: Character) -> Page:
    numbers = {
        "Armour": dice_name(dice_of(who.armour)),
        "Confidence": f"d{who.confidence}",
        "Aura": f"{who.aura} of {FULL_AURA}",
        "Resolve": f"{who.resolve} of {who.most_resolve}",
        "Hurt": f"{who.hurt} of {who.boxes}",
        "Stride": str(who.stride),
    }
    actions = [
        f"- **{escaped(action.name)} {dice_name(dice_of(1 + len(lines)))}** {_listed(lines)}"
        for action in who.set_actions
        if (lines := who.working(action.lines))
    ]
    if bare := [action.name for action in who.set_actions if not who.working(action.lines)]:
        actions.append(f"- **{_listed(bare)} d2**")
    facts = {
        "Lines": _listed(who.lines),
        "Traits": _listed(map(_trait, who.traits)),
        "Items": _listed(_item(item) for item in who.items if not item.in_bag),
        "In the bag": _listed(_item(item) for item in who.items if item.in_bag),
        "Animal tags": _listed(who.animal_tags),
        "Conditions": _listed(f"{condition.name} d{condition.die}" for condition in who.conditions),
        "Catches": _listed(who.catches),
        "Scars": counted(who.scars, "box", "boxes") if who.scars else "",
        "Aspiration": who.aspiration and escaped(f"{who.aspiration} (d{who.aspiration_die})"),
    }
    paragraphs = [
        _listed((*who.titles, *who.archetypes)),
        " · ".join(f"{name} **{value}**" for name, value in numbers.items()),
        "\n".join(actions),
        *(f"**{name}** {value}" for name, value in facts.items() if value),
    ]
    return Page(who.name, "\n\n".join(filter(None, paragraphs)), who.portrait)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(escaped, names))


def _trait(trait: Trait) -> str:
    return trait.name + (" (used)" if trait.used else " (once a scene)" if trait.has_box else "")


def _item(item: Item) -> str:
    remarks = ["attuned"] * item.attuned + ["broken"] * item.broken + list(item.tags)
    return f"{item.name} ({', '.join(remarks)})" if remarks else item.name
