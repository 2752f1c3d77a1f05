"""What the docks and the editors share: the game's view, and dice that edit in place."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar, cast

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import same
from zidara_vtt.rules.zidara.dice import SIZES, DieName, die_name
from zidara_vtt.rules.zidara.gm_views import CharacterView, GmTable, ThreatView
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Threat
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import PickDie
from zidara_vtt.ui.widgets.cards.layout import Flow, Part
from zidara_vtt.ui.widgets.cards.parts import Die

V = TypeVar("V", CharacterView, ThreatView)


def table_of(session: Session) -> GmTable:
    return cast(GmTable, session.gm.game)


def actors_of(session: Session) -> dict[int, Character | Threat]:
    table = table_of(session)
    return {
        **{view.id: view.sheet for view in table.crew},
        **{view.id: view.threat for view in table.threats},
    }


def as_placed(session: Session, views: Sequence[V]) -> list[V]:
    """Among a site's boxes nobody needs a token, so none is marked as off the map."""
    return [replace(view, on_map=True) if session.gm.canvas.boxes else view for view in views]


def with_typed(names: tuple[str, ...], text: str) -> tuple[str, ...]:
    """With those of a typed list that aren't among them yet. Commas part the list."""
    for name in filter(None, map(str.strip, text.split(","))):
        if not any(same(name, other) for other in names):
            names = (*names, name)
    return names


def sized_die(
    key: str, what: str, sides: int, colour: str, make: Callable[[DieName], object], size: float = 28
) -> Die:
    pick = PickDie(SIZES, sides, lambda chosen: make(die_name(chosen)), colour)
    return Die(sides, colour, size=size, key=key, tip=f"{what} d{sides}", click=pick)


def challenge_part(challenge: int, colour: str, make: Callable[[int], object], size: float = 28) -> Die:
    pick = PickDie(SIZES, challenge * 2, lambda sides: make(sides // 2), colour)
    return Die(challenge * 2, colour, size=size, key="die", tip=f"Challenge {challenge}", click=pick)


def dice_row(
    key: str,
    dice: tuple[int, ...],
    colour: str,
    make: Callable[[tuple[DieName, ...]], object],
    size: float,
    *,
    dashed: bool = False,
) -> Part:
    """Any die of several can be taken away. Their keys are like "die", "die:2", "die:3"."""
    sizes = (0, *SIZES) if len(dice) > 1 else SIZES

    def swap(place: int, sides: int) -> object:
        return make(tuple(die_name(die) for die in (*dice[:place], sides, *dice[place + 1 :]) if die))

    parts = [
        Die(
            sides,
            colour,
            dashed,
            size=size if len(dice) < 3 else size * 0.8,
            key=f"{key}:{place + 1}" if place else key,
            tip=f"d{sides}",
            click=PickDie(sizes, sides, partial(swap, place), colour),
        )
        for place, sides in enumerate(dice)
    ]
    return Flow(parts, gap=0)


def size_entries(menu: Entries, text: str, current: int, make: Callable[[DieName], Action]) -> Entries:
    sizes = menu.under(text)
    for sides in SIZES:
        sizes.do(f"d{sides}", make(die_name(sides)), on=sides == current)
    return sizes
