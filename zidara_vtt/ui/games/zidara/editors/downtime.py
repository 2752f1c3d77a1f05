"""What a character can spend a downtime slot on."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from zidara_vtt.rules.zidara.actions.hurt import Downtime
from zidara_vtt.rules.zidara.records.crew import Character

SLOTS = "A slot heals a Catch or restores Armour."


class Slot(NamedTuple):
    key: str
    words: str
    action: Downtime


def slots_of(who: Character, crew: Sequence[Character]) -> Iterator[Slot]:
    spend = partial(Downtime, who=who.id)
    if who.armour < who.full_armour:
        yield Slot("armour", "Restore Armour", spend(slot="armour"))
    for name in dict.fromkeys(who.catches):
        yield Slot(f"heal:{name}", f"Heal {name}", spend(slot="catch", catch=name))
    if who.has("crew_heal") and any(friend.catches and friend.present for friend in crew):
        yield Slot("crew", "Heal a Catch on everyone", spend(slot="crew"))
