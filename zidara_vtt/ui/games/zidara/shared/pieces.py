"""How Zi'Dara's tags, conditions and tracks look, on both screens."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.views import SharedTag
from zidara_vtt.ui.widgets.cards import tracks
from zidara_vtt.ui.widgets.cards.layout import Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Mark
from zidara_vtt.ui.widgets.cards.tracks import Make
from zidara_vtt.views.canvas import Badge

WEAK = "◆"
FULL_AURA = 5
BAR = 3
AGAINST_COLOUR = {"armour": theme.FOE, "confidence": theme.MIND, "nothing": theme.FOE}
_KIND_ICON = {"attack": "sword", "going": "", "drive": "heart"}
_MARKS = {
    "no_movement": "Can't move",
    "no_combos": "No combos",
    "no_speech": "Can't speak",
    "no_answers": "Can't answer",
    "lose_action": "Loses the next action",
    "void_die": "One die is void",
    "retreat": "Must retreat",
    "taunted": "Must go at the taunter",
    "hexed": "Next win is a tie",
    "braced": "Holds their ground",
    "reroll": "A free reroll",
    "free_answer": "A free answer",
    "free_ground_tag": "A free ground tag",
    "free_tie": "Wins a tie free",
    "surge": "One die is a d12",
}


def mark_chip(mark: str) -> Chip:
    """What a spent condition has left on someone."""
    words = _MARKS.get(mark, mark.replace("_", " ").capitalize())
    return Chip(
        words, theme.GOLD, edge="", icon="hourglass", padding=2, lines=0, key=f"mark:{mark}", tip=words
    )


def tag_chip(tag: SharedTag, *, of_stake: bool = False) -> Chip:
    """What keeps a threat going has square corners; how it attacks, a sword; what drives it, a heart."""
    text = " ".join(filter(None, (WEAK * tag.weak, tag.name, str(tag.tough or ""), "(first)" * tag.first)))
    going = tag.kind == "going" and not of_stake
    edge = theme.GOLD if tag.weak else theme.FOE if going else theme.FAINT
    return Chip(
        text,
        theme.MUTED if tag.stripped else theme.TEXT,
        edge=theme.LINE if tag.stripped else edge,
        struck=tag.stripped,
        square=going,
        icon="" if of_stake else _KIND_ICON[tag.kind],
        padding=6,
        lines=0,
    )


def condition_chip(name: str, die: int, *, good: bool) -> Chip:
    """One against you has square corners."""
    edge = theme.GOOD if good else theme.FOE
    text = f"{name} d{die}" if die else name
    return Chip(text, edge=edge, washed=True, square=not good, die=die, padding=5, lines=0)


def carried_chips(conditions: Sequence[Badge], announced: Sequence[str]) -> list[Chip]:
    chips = {badge.name: condition_chip(badge.name, badge.die, good=badge.good) for badge in conditions}
    return [
        replace(chip, text=f"{chip.text}, to be spent") if name in announced else chip
        for name, chip in chips.items()
    ]


def aura_pips(aura: int, make: Make = None, size: float = 13) -> Part:
    return tracks.pips("Aura", aura, FULL_AURA, theme.GOLD, make, size=size)


def resolve_pips(resolve: int, most: int, make: Make = None, size: float = 13) -> Part:
    return tracks.pips("Resolve", resolve, most, theme.GOOD, make, shape="diamond", size=size)


def hurt_bars(
    hurt: int, bars: int, scars: int, catches: Sequence[str], make: Make = None, size: float = 13
) -> list[Part]:
    """Scars cross boxes out from the end, and a bar with a Catch is underlined. Keys are like "hurt:4"."""
    boxes = bars * BAR - scars

    def box(place: int, catch: str) -> Mark:
        scarred = place > boxes
        return Mark(
            "box",
            "crossed" if scarred else "full" if place <= hurt else "empty",
            theme.FOE,
            barred=bool(catch),
            size=size,
            key=f"hurt:{place}",
            tip=("A Scar" if scarred else f"Hurt {hurt} of {boxes}") + (catch and f"\nCatch: {catch}"),
            click=None if scarred else tracks.count_to(place, hurt, make),
        )

    named = [*catches, *[""] * bars]
    return [Row([box(bar * BAR + n, named[bar]) for n in range(1, BAR + 1)], gap=0) for bar in range(bars)]


def hurt_track(
    hurt: int, bars: int, scars: int, catches: Sequence[str], make: Make = None, size: float = 13
) -> Part:
    return Flow(hurt_bars(hurt, bars, scars, catches, make, size), gap=size / 4)


def clock_track(
    die: int,
    start: int,
    make: Callable[[int], object] | None = None,
    size: float = 28,
    *,
    passed: bool = True,
) -> Part:
    return tracks.clock(range(max(die, start), 0, -2), die, make, size=size, passed=passed)
