"""A character's dice, pips and boxes, which edit in place on their card and on their sheet."""

from functools import partial
from typing import cast

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.crew import EditCharacter
from zidara_vtt.rules.zidara.actions.turns import UseTrait
from zidara_vtt.rules.zidara.dice import FULL_DIE, SIZES, ArmourName, dice_name, dice_of
from zidara_vtt.rules.zidara.records.crew import Character, Trait
from zidara_vtt.ui.games.zidara.editors.common import sized_die
from zidara_vtt.ui.games.zidara.shared import pieces
from zidara_vtt.ui.widgets.cards.acts import PickDie, Send
from zidara_vtt.ui.widgets.cards.layout import Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Icon


def armour(who: Character, size: float, *, full: bool = False, extra: bool = False) -> Part:
    """Above d12 it is two dice. With `extra`, a d12 alone offers the second."""
    key, steps = ("full_armour", who.full_armour) if full else ("armour", who.armour)
    first, *rest = dice_of(steps)
    tip = f"{'Full Armour' if full else 'Armour'} {dice_name(dice_of(steps))}"

    def set_to(sides: int, beside: int = 0) -> Action:
        name = cast(ArmourName, dice_name(dice_of(sides // 2 + beside)))
        return EditCharacter(who=who.id, full_armour=name) if full else EditCharacter(who=who.id, armour=name)

    dice: list[Part] = [
        Die(first, theme.CREW, size=size, key=key, tip=tip, click=PickDie(SIZES, first, set_to, theme.CREW))
    ]
    second = PickDie((0, *SIZES), sum(rest), partial(set_to, beside=FULL_DIE), theme.CREW)
    if rest:
        dice.append(Die(rest[0], theme.CREW, size=size, key=f"{key}:2", tip=tip, click=second))
    elif extra and steps == FULL_DIE:
        dice.append(Icon("plus", key=f"{key}:2", tip="Add a second Armour die", click=second))
    return Row(dice, gap=0)


def confidence(who: Character, size: float) -> Part:
    edit = partial(EditCharacter, who=who.id)
    return sized_die(
        "confidence", "Confidence", who.confidence, theme.MIND, lambda d: edit(confidence=d), size
    )


def aura(who: Character, size: float) -> Part:
    return pieces.aura_pips(who.aura, lambda count: EditCharacter(who=who.id, aura=count), size)


def resolve(who: Character, size: float) -> Part:
    edit = partial(EditCharacter, who=who.id)
    return pieces.resolve_pips(who.resolve, who.most_resolve, lambda count: edit(resolve=count), size)


def hurt_bars(who: Character, size: float) -> list[Part]:
    edit = partial(EditCharacter, who=who.id)
    return pieces.hurt_bars(who.hurt, who.bars, who.scars, who.catches, lambda count: edit(hurt=count), size)


def with_trait(who: Character, old: Trait, new: Trait | None) -> Action:
    traits = (new if trait.name == old.name else trait for trait in who.traits)
    return EditCharacter(who=who.id, traits=tuple(trait for trait in traits if trait))


def trait_box(who: Character, trait: Trait, *, named: bool) -> Part:
    """A click uses the trait; on one that is used, it only clears the tick."""
    use = UseTrait(who=who.id, trait=trait.name)
    click = Send(with_trait(who, trait, replace(trait, used=False)) if trait.used else use)
    tip = (
        f"{trait.name}: {'used this scene' if trait.used else 'once a scene. Click to use it'}.\n{trait.text}"
    )
    icon, colour = ("square-check", theme.FAINT) if trait.used else ("square", theme.MUTED)
    key, tip = f"trait:{trait.name}", tip.strip()
    if named:
        return Chip(trait.name, colour, 11, edge="", icon=icon, padding=2, key=key, tip=tip, click=click)
    return Icon(icon, colour, size=17, key=key, tip=tip, click=click)
