"""How the GM sees tags and secrets, and what the game's choices are called."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from zidara_vtt.model.scene import GroundTag
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.records.conditions import ConditionKind
from zidara_vtt.rules.zidara.records.crew import Gift
from zidara_vtt.rules.zidara.records.site import ThingKind
from zidara_vtt.rules.zidara.records.threats import ClockKind, Tag, TagKind
from zidara_vtt.rules.zidara.views import SharedTag
from zidara_vtt.ui.games.zidara.shared.pieces import tag_chip
from zidara_vtt.ui.widgets.cards.layout import Flow
from zidara_vtt.ui.widgets.cards.parts import Chip

TAG_KINDS: dict[TagKind, str] = {
    "going": "Keeps it going",
    "attack": "How it comes at you",
    "drive": "What drives it",
}
GIFTS: dict[Gift, str] = {
    "story": "Judged at the table",
    "reveal": "Reveals a hidden tag",
    "extra_action": "An extra action",
    "free_move": "A free Move action",
    "free_heal": "A quick heal for no Aura",
    "crew_heal": "Heals the crew in downtime",
    "hit_boon": "Boon of taking the hit",
    "hit_burden": "Burden of taking the hit",
}
CLOCK_KINDS: dict[ClockKind, str] = {
    "event": "Event",
    "scene": "Scene clock",
    "alarm": "Alarm",
    "campaign": "Campaign clock",
}
STAKE_STATES: dict[Literal["open", "won", "lost"], str] = {"open": "Open", "won": "Won", "lost": "Lost"}
TRAP_STATES: dict[Literal["open", "won", "lost"], str] = {"open": "Set", "won": "Disarmed", "lost": "Sprung"}
THING_KINDS: dict[ThingKind, str] = {
    "clue": "Clue",
    "prize": "Prize",
    "remains": "Remains",
    "choice": "Choice",
    "sign": "Sign",
}
THING_ICONS: dict[ThingKind, str] = {
    "clue": "search",
    "prize": "gem",
    "remains": "skull",
    "choice": "signpost",
    "sign": "footprints",
}


def condition_words(kind: ConditionKind) -> str:
    step = kind.passive and f"{'Gives' if kind.good else 'Costs'} a step on {kind.passive}."
    return "\n".join(filter(None, (step, kind.active and f"Spent: {kind.active}.")))


def secret_chip(chip: Chip) -> Chip:
    return replace(chip, colour=theme.SECRET, edge=theme.SECRET, dashed=True, badge="eye-off")


def gm_tag_chip(tag: Tag, *, of_stake: bool = False) -> Chip:
    """A tag that is known, but not as a weak point, has a solid edge and the badge of a secret."""
    shown = SharedTag(tag.name, tag.kind, tag.stripped, tag.weak, tag.tough, tag.first)
    notes = [
        "In the way" if of_stake else TAG_KINDS[tag.kind],
        "Stripped" * tag.stripped,
        f"{tag.tough} left" * bool(tag.tough),
        "Goes before the other tags" * tag.first,
        ("A weak point" if tag.weak_known else "A weak point, in secret") * tag.weak,
        "Hidden from the crew" * tag.hidden,
    ]
    chip = replace(tag_chip(shown, of_stake=of_stake), lines=1, tip=". ".join(filter(None, notes)) + ".")
    if tag.hidden:
        return secret_chip(chip)
    return replace(chip, edge=theme.SECRET, badge="eye-off") if tag.secret else chip


def ground_chips(tags: Sequence[GroundTag]) -> Flow:
    return Flow([secret_chip(Chip(tag.name)) if tag.hidden else Chip(tag.name) for tag in tags])
