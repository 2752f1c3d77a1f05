"""What the library holds. An entry has no ids and no marks of play, so it is the same in any campaign."""

from functools import cache
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.locate import resource
from zidara_vtt.model.fields import Name, Text, TokenSize
from zidara_vtt.model.naming import same
from zidara_vtt.model.records import Figure, Part
from zidara_vtt.model.sheets import no_twins
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.actions.threats import StockTelegraph, tags_from
from zidara_vtt.rules.zidara.dice import ArmourName, Challenge, DieName
from zidara_vtt.rules.zidara.records.crew import BAR, Archetype, Bars, Item, SetAction, Small, Squares, Trait
from zidara_vtt.rules.zidara.records.threats import Allegiance, Rank, Tag

_FEW = Meta(max_length=200)
Names = Annotated[tuple[Name, ...], _FEW]


class _Entry(Part, frozen=True, kw_only=True, omit_defaults=True, tag_field="is"):
    name: Name
    about: Text = ""
    portrait: str = ""


class ThreatEntry(_Entry, frozen=True, kw_only=True, tag="threat"):
    """A threat in the library. `size` is its token's."""

    challenge: Challenge
    rank: Rank = "mook"
    allegiance: Allegiance = "foe"
    tags: Annotated[tuple[Tag, ...], _FEW] = ()
    layered: bool = False
    stride: Squares = 3
    size: TokenSize = 1
    stock: Annotated[tuple[StockTelegraph, ...], _FEW] = ()


class CharacterEntry(_Entry, frozen=True, kw_only=True, tag="character"):
    """A character in the library, rested and unhurt. Scars stay."""

    titles: Names = ()
    archetypes: Annotated[tuple[Archetype, ...], _FEW] = ()
    lines: Names = ()
    set_actions: Annotated[tuple[SetAction, ...], _FEW] = ()
    traits: Annotated[tuple[Trait, ...], _FEW] = ()
    items: Annotated[tuple[Item, ...], _FEW] = ()
    animal_tags: Names = ()
    armour: ArmourName = "d2"
    starting_confidence: DieName = "d6"
    stride: Squares = 3
    bars: Bars = 3
    scars: Small = 0
    aspiration: Text = ""
    aspiration_die: DieName = "d2"


Entry = ThreatEntry | CharacterEntry


class Kept(Figure, frozen=True, kw_only=True, tag="zidara.kept"):
    """Its name and portrait are its entry's."""

    noun: ClassVar[str] = "library entry"

    entry: Entry


@cache
def shipped() -> tuple[ThreatEntry, ...]:
    data = resource("rules", "zidara", "threats.json").read_bytes()
    return msgspec.json.decode(data, type=tuple[ThreatEntry, ...])


def on_offer(state: Reader) -> list[Entry]:
    """The campaign's own, and then those that come with the program, unless their name is taken."""
    own = [kept.entry for kept in state.all(Kept)]
    return own + [entry for entry in shipped() if not any(same(entry.name, mine.name) for mine in own)]


def fresh_tag(tag: Tag) -> Tag:
    """With all that play has worn off it put back."""
    return Tag(
        name=tag.name,
        kind=tag.kind,
        hidden=tag.hidden or tag.was_hidden,
        weak=tag.weak,
        tough=max(tag.tough, tag.full_tough),
        first=tag.first,
    )


def freshened(entry: Entry) -> Entry:
    """Refuses one that could never be brought into a scene."""
    if isinstance(entry, ThreatEntry):
        no_twins([stock.intent for stock in entry.stock], "stock telegraphs")
        for stock in entry.stock:
            if stock.from_tag and not any(same(stock.from_tag, tag.name) for tag in entry.tags):
                raise Refusal(f"{stock.intent} needs the tag {stock.from_tag}, which is not among its tags.")
        stocked = tuple(StockTelegraph.of(stock.stored(entry.challenge)) for stock in entry.stock)
        return replace(entry, tags=tags_from(tuple(map(fresh_tag, entry.tags))), stock=stocked)
    no_twins([action.name for action in entry.set_actions], "set actions")
    no_twins([trait.name for trait in entry.traits], "traits")
    no_twins([item.name for item in entry.items], "items")
    if entry.scars > entry.bars * BAR:
        raise Refusal(f"There are more Scars than the {entry.bars * BAR} Hurt boxes.")
    traits = tuple(replace(trait, used=False) for trait in entry.traits)
    return replace(entry, traits=traits, items=tuple(replace(item, broken=False) for item in entry.items))
