"""Commands for one character, so that the search finds them by name."""

from collections.abc import Callable, Mapping
from functools import partial

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.records import Named
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.session import Session


def commands_for(
    session: Session,
    who: Named,
    open_sheet: Callable[[int], object],
    attend: Action,
    *,
    here: bool,
    more: Mapping[str, Callable[[], object]] | None = None,
) -> list[Command]:
    """`attend` sends away one who is `here`, or brings them in. The keys of `more` follow the name."""
    runs: dict[str, Callable[[], object]] = {
        "'s sheet": partial(open_sheet, who.id),
        " is absent" if here else " is here": partial(session.submit, attend),
        **(more if more and here else {}),
    }
    name = shorten(who.name, 40)
    return [
        Command(f"character.{who.id}.{place}", "Play", name + words, run, under=name)
        for place, (words, run) in enumerate(runs.items())
    ]
