"""What the players may know, and what they hear in its place."""

from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.dune.play.table import owner_of, side_of, zone_of
from zidara_vtt.rules.dune.records import Asset, Character, Task, Trait


def unseen(state: Reader, scene: int, thing: object) -> bool:
    """Whatever belongs to something hidden is hidden with it."""
    if isinstance(thing, Asset):
        foreign = side_of(state, thing) == "opposition"
        holders = owner_of(state, thing), zone_of(state, scene, thing) if foreign else None
        return thing.hidden or any(holder and holder.hidden for holder in holders)
    if isinstance(thing, Trait):
        return thing.hidden or unseen(state, scene, state.lookup(thing.on))
    if isinstance(thing, Task):
        return thing.hidden or unseen(state, scene, state.lookup(thing.target))
    return isinstance(thing, Character | Zone) and thing.hidden


def called(state: Reader, scene: int, thing: Named) -> str:
    if not unseen(state, scene, thing):
        return thing.name
    word = (
        "someone" if isinstance(thing, Character) else "somewhere" if isinstance(thing, Zone) else "something"
    )
    return veil(thing.name, f"{word} unseen")


def about(state: Reader, scene: int, thing: object, words: str) -> str:
    """Words that tell of its sheet, which the players hear only if they can see it."""
    return veil(words) if unseen(state, scene, thing) else words
