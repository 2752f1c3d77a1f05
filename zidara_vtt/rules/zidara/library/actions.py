"""Keeping things in the library, and bringing them out."""

from math import ceil
from typing import Annotated, cast

from msgspec import Meta
from msgspec.structs import asdict, replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import pick_box, put_in
from zidara_vtt.model.actions.tokens import place
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Position, Ref, Text
from zidara_vtt.model.naming import by_name, fold, same, unused
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.tokens import token_of
from zidara_vtt.rules.zidara.actions.crew import AddCharacter
from zidara_vtt.rules.zidara.actions.threats import AddThreat, StockTelegraph
from zidara_vtt.rules.zidara.dice import ArmourName, dice_name, dice_of, die_name
from zidara_vtt.rules.zidara.library.entries import (
    CharacterEntry,
    Entry,
    Kept,
    ThreatEntry,
    freshened,
    on_offer,
)
from zidara_vtt.rules.zidara.play.table import Actor, actors, pick_actor
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Threat


def pick_entry(entries: list[Entry], name: str) -> Entry:
    return by_name(entries, name, "threat or character in the library", lambda entry: entry.name)


def stem(name: str) -> str:
    """A name without the number that keeps it apart from its like."""
    before, _, number = name.rpartition(" ")
    return before if before and number.isdigit() else name


def shelve(draft: Draft, entry: Entry) -> Entry:
    draft.use_picture(entry.portrait)
    draft.add(Kept, scene=CAMPAIGN_WIDE, name=entry.name, portrait=entry.portrait, entry=entry)
    return entry


def _threat_entry(draft: Draft, threat: Threat) -> ThreatEntry:
    name = threat.kin if same(threat.kin, stem(threat.name)) else threat.name
    family = {fold(name), fold(threat.kin or name)}
    sources = [
        each for each in on_offer(draft) if isinstance(each, ThreatEntry) and fold(each.name) in family
    ]
    token = token_of(draft, draft.scene, threat.id)
    return ThreatEntry(
        name=name,
        about=sources[0].about if sources else "",
        portrait=threat.portrait,
        challenge=threat.challenge,
        rank=threat.rank,
        allegiance=threat.allegiance,
        tags=threat.tags,
        layered=threat.layered,
        stride=threat.stride,
        size=token.size if token else sources[0].size if sources else 1,
        stock=tuple(
            StockTelegraph.of(stock)
            for stock in threat.stock
            if not stock.from_tag or any(same(stock.from_tag, tag.name) for tag in threat.tags)
        ),
    )


def _character_entry(who: Character) -> CharacterEntry:
    fields = {name: value for name, value in asdict(who).items() if name in CharacterEntry.__struct_fields__}
    fields["armour"] = cast(ArmourName, dice_name(dice_of(who.full_armour)))
    fields |= {name: die_name(fields[name]) for name in ("starting_confidence", "aspiration_die")}
    return CharacterEntry(**fields)


class KeepInLibrary(Action, frozen=True, kw_only=True, tag="keep_in_library"):
    """Keep a fresh copy of a threat or character for reuse: no stripped tags, Hurt or conditions. Tough is
    whole again, and what the crew learned is secret again. A `name` that is taken gets a number. `about` is a
    line of description."""

    who: Ref
    name: Name | None = None
    about: Text | None = None

    def apply(self, draft: Draft) -> None:
        who, offered = pick_actor(draft, self.who), on_offer(draft)
        entry = freshened(_threat_entry(draft, who) if isinstance(who, Threat) else _character_entry(who))
        entry = replace(entry, **self.given("name", "about"))
        for old in offered:
            if replace(old, name=entry.name) == entry and fold(entry.name) in map(
                fold, (old.name, stem(old.name))
            ):
                raise Refusal(f"{old.name} is already in the library, just like this.")
        entry = shelve(draft, replace(entry, name=unused(entry.name, (old.name for old in offered))))
        draft.note(f"Kept {entry.name} in the library.")


class EditLibraryEntry(Action, frozen=True, kw_only=True, tag="edit_library_entry"):
    """Rename, describe or `remove` a threat or character that the library keeps."""

    entry: str
    name: Name | None = None
    about: Text | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        offered = on_offer(draft)
        old = pick_entry(offered, self.entry)
        kept = next((kept for kept in draft.all(Kept) if kept.entry == old), None)
        if kept is None:
            raise Refusal(f"{old.name} comes with the program. Add it to a scene, change it, and keep that.")
        new = replace(old, **self.given("name", "about"))
        if any(same(new.name, other.name) for other in offered if other is not old):
            raise Refusal(f"The library already has something called {new.name}.")
        draft.update(kept, name=new.name, entry=new)
        if self.remove:
            draft.delete(kept)
        draft.note(
            f"Removed {old.name} from the library." if self.remove else f"Changed {new.name} in the library."
        )


class AddFromLibrary(Action, frozen=True, kw_only=True, tag="add_from_library"):
    """Bring a threat from the library into the scene, or a group of `count`; or a character into the crew.
    They get tokens from `at` onwards, or stand in a `place` of a site."""

    entry: str
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    at: Position | None = None
    place: Ref | None = None
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        entry, first = pick_entry(on_offer(draft), self.entry), draft.next_id
        box = None if self.place is None else pick_box(draft, self.place)
        fields = {name: value for name, value in asdict(entry).items() if name not in ("about", "size")}
        if isinstance(entry, ThreatEntry):
            AddThreat(**fields, count=self.count, kin=entry.name, hidden=self.hidden).apply(draft)
        elif self.count > 1 or self.hidden:
            raise Refusal(f"{entry.name} is a character, and joins the crew alone and in the open.")
        else:
            fields["name"] = unused(entry.name, (other.name for other in actors(draft, draft.scene)))
            AddCharacter(**fields).apply(draft)
        added = [who for who in actors(draft, draft.scene) if who.id >= first]
        for who in added if box else ():
            put_in(draft, who, box)
        if self.at is not None:
            _line_up(draft, added, self.at, entry.size if isinstance(entry, ThreatEntry) else 1)


def _line_up(draft: Draft, group: list[Actor], at: tuple[float, float], size: int) -> None:
    """In ranks of five, moved as far as it takes to stay on the map."""
    columns, rows = draft.get(Scene, draft.map).size
    across = min(len(group), 5)
    left = max(min(at[0], columns - across * size), 0)
    top = max(min(at[1], rows - ceil(len(group) / across) * size), 0)
    for index, who in enumerate(group):
        place(draft, who, (left + index % across * size, top + index // across * size), size)


ACTIONS = (KeepInLibrary, EditLibraryEntry, AddFromLibrary)
