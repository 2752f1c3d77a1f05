"""Several foes who take one order."""

from collections.abc import Callable, Sequence
from functools import partial

from zidara_vtt.rules.limitless.actions.rounds import PlanGroup
from zidara_vtt.rules.limitless.gm_views import GmTable
from zidara_vtt.rules.limitless.records import Foe
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.games.limitless.common import table_of

Group = tuple[int, ...]


def all_in_sight(table: GmTable, foes: Sequence[Foe] | None = None) -> Group:
    """An attack would give a hidden foe away, so the hidden are taken only if there are no others."""
    standing = [foe for foe in (table.foes if foes is None else foes) if foe.standing]
    return tuple(foe.id for foe in [foe for foe in standing if not foe.hidden] or standing)


def groups(table: GmTable) -> dict[Group, str]:
    """Those worth offering, each once, with what to call it."""
    namesakes: dict[str, list[Foe]] = {}
    for foe in table.foes:
        stem, _, number = foe.name.rpartition(" ")
        namesakes.setdefault(stem if stem and number.isdigit() else foe.name, []).append(foe)
    everyone = all_in_sight(table)
    some_lurk = len(everyone) < sum(foe.standing for foe in table.foes)
    found: dict[Group, str] = {}
    for group, words in (
        (everyone, "All in sight" if some_lurk else "All"),
        *((all_in_sight(table, foes), f"Every {stem}") for stem, foes in namesakes.items()),
        (tuple(key for key in everyone if not table.fight.plan(key)), "Those with no plan"),
        (tuple(foe.id for foe in table.foes if foe.standing and foe.hidden), "The hidden"),
    ):
        if len(group) > 1:
            found.setdefault(group, words)
    return found


def fill_groups(take: Callable[[Group], object], menu: Entries) -> None:
    for group, words in groups(table_of(menu.session)).items():
        menu.call(f"{words}\t{len(group)}", partial(take, group))


def fill_group_targets(group: Group, menu: Entries) -> None:
    menu.do("The nearest to each", PlanGroup(foes=group))
    for who in (who for who in table_of(menu.session).characters if who.standing):
        menu.do(who.name, PlanGroup(foes=group, target=who.id))
