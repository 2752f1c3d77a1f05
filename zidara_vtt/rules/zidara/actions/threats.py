"""Making and editing threats and their tags."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import box_for_newcomer, pick_box, put_in
from zidara_vtt.model.actions.tokens import place, remove_figure
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Position, Ref, Text, TokenSize
from zidara_vtt.model.naming import fold, listing, unused
from zidara_vtt.model.records import Part
from zidara_vtt.model.sheets import edit_told, no_twins
from zidara_vtt.rules.zidara.actions import wording
from zidara_vtt.rules.zidara.dice import Challenge, DieName, challenge_die, die_name, sides
from zidara_vtt.rules.zidara.play import wins
from zidara_vtt.rules.zidara.play.table import actors, pick_tag, pick_tagged, pick_threat
from zidara_vtt.rules.zidara.records.crew import Squares
from zidara_vtt.rules.zidara.records.threats import (
    Against,
    Allegiance,
    Effect,
    Rank,
    Stock,
    Tag,
    TagKind,
    Threat,
    usual_rank,
)

Tags = tuple[Name | Tag, ...]
DiceNames = Annotated[tuple[DieName, ...], Meta(max_length=12)]
_BOOK_KINDS: dict[str, TagKind] = {
    **dict.fromkeys(("reach", "fast", "venom", "fear"), "attack"),
    **dict.fromkeys(("loyal", "greedy", "scared", "code of honour"), "drive"),
}


def kind_by_name(name: str) -> TagKind:
    """A bare name keeps its threat going, unless the rulebook gives that tag another kind."""
    return _BOOK_KINDS.get(fold(name), "going")


def tags_from(tags: Tags) -> tuple[Tag, ...]:
    made = [Tag(name=tag, kind=kind_by_name(tag)) if isinstance(tag, str) else tag for tag in tags]
    no_twins([tag.name for tag in made], "tags")
    return tuple(replace(tag, kind="going") if tag.tough else tag for tag in made)


class StockTelegraph(Part, frozen=True, kw_only=True):
    """A telegraph that a threat keeps ready, at its Challenge die unless `dice` says otherwise."""

    intent: Name
    dice: DiceNames = ()
    against: Against = "armour"
    one_answer: bool = False
    effect: Effect | None = None
    from_tag: Text = ""

    def stored(self, challenge: int) -> Stock:
        fields = asdict(self)
        fields["dice"] = tuple(map(sides, self.dice)) or (challenge_die(challenge),)
        return Stock(**fields)

    @classmethod
    def of(cls, stock: Stock) -> "StockTelegraph":
        fields = asdict(stock)
        fields["dice"] = tuple(map(die_name, stock.dice))
        return cls(**fields)


class _Threat(Action, frozen=True, kw_only=True):
    rank: Rank | None = None
    allegiance: Allegiance | None = None
    tags: Tags | None = None
    layered: bool | None = None
    kin: Text | None = None
    stride: Squares | None = None
    stock: tuple[StockTelegraph, ...] | None = None
    hidden: bool | None = None
    asleep: bool | None = None
    portrait: str | None = None

    def fields(self, draft: Draft, challenge: int) -> dict[str, Any]:
        draft.use_picture(self.portrait or "")
        fields = self.given("rank", "allegiance", "layered", "kin", "stride", "hidden", "asleep", "portrait")
        if self.tags is not None:
            fields["tags"] = tags_from(self.tags)
        if self.stock is not None:
            fields["stock"] = tuple(stock.stored(challenge) for stock in self.stock)
        return fields


class AddThreat(_Threat, frozen=True, kw_only=True, tag="add_threat"):
    """Add a threat, or a numbered group of `count`, with tokens from `at` rightwards, or in a `place` of a
    site. A tag given as a bare name keeps it going, except those that the rulebook classes otherwise, like
    Reach or Loyal. Without a `rank`, the number of keeps-it-going tags decides. What the crew learns of one
    holds for all of its `kin`."""

    name: Name
    challenge: Challenge
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    at: Position | None = None
    size: TokenSize = 1
    place: Ref | None = None

    def apply(self, draft: Draft) -> None:
        fields = self.fields(draft, self.challenge)
        if self.count > 1:
            fields.setdefault("kin", self.name)
        names = []
        for index in range(self.count):
            wanted = f"{self.name} 1" if self.count > 1 else self.name
            name = unused(wanted, (other.name for other in actors(draft, draft.scene)))
            threat = draft.add(Threat, name=name, challenge=self.challenge, **fields)
            if self.rank is None:
                draft.update(threat, rank=usual_rank(threat.tags))
            if self.at is not None:
                place(draft, threat, (self.at[0] + index * self.size, self.at[1]), self.size)
            if box := box_for_newcomer(draft, self.place):
                put_in(draft, threat, box)
            names.append(name)
        draft.note(f"Added {listing(names)}, Challenge {self.challenge}.")


class EditThreat(_Threat, frozen=True, kw_only=True, tag="edit_threat"):
    """Set anything on a threat directly. `stands` is its roll this round, and 0 clears it."""

    threat: Ref
    name: Name | None = None
    challenge: Challenge | None = None
    stands: Count | None = None
    fallen: bool | None = None

    def apply(self, draft: Draft) -> None:
        threat = pick_threat(draft, self.threat)
        fields = self.fields(draft, self.challenge or threat.challenge)
        edited = draft.update(threat, **fields, **self.given("name", "challenge", "stands"))
        draft.note(edit_told(threat.name, self, wording.THREAT, threat, edited))
        if self.fallen and not threat.fallen:
            wins.fall(draft, draft.fresh(threat), ())
        elif self.fallen is False:
            draft.update(threat, fallen=False)


class RemoveThreat(Action, frozen=True, kw_only=True, tag="remove_threat"):
    """Remove a threat with its token and telegraphs."""

    threat: Ref

    def apply(self, draft: Draft) -> None:
        threat = pick_threat(draft, self.threat)
        draft.note(f"Removed {threat.name}.")
        remove_figure(draft, threat)


class AddTags(Action, frozen=True, kw_only=True, tag="add_tags"):
    """Add tags to a threat or a stake."""

    target: Ref
    tags: Annotated[Tags, Meta(min_length=1)]

    def apply(self, draft: Draft) -> None:
        target, added = pick_tagged(draft, self.target), tags_from(self.tags)
        draft.update(target, tags=tags_from((*target.tags, *added)))
        draft.note(f"{target.name} gains {listing([tag.name for tag in added])}.")


class EditTag(Action, frozen=True, kw_only=True, tag="edit_tag"):
    """Change or `remove` one tag of a threat or stake. Stripping it by hand counts as in play: the threat can
    fall, or the stake be won. `place` is where in a site a stake's tag lies; "" for nowhere."""

    target: Ref
    tag: str
    name: Name | None = None
    kind: TagKind | None = None
    hidden: bool | None = None
    weak: bool | None = None
    weak_known: bool | None = None
    stripped: bool | None = None
    tough: Count | None = None
    first: bool | None = None
    place: Ref | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        target = pick_tagged(draft, self.target)
        old = pick_tag(target, self.tag)
        new = replace(old, **self.given("name", "kind", "hidden", "weak", "weak_known", "tough", "first"))
        if self.place is not None:
            new = replace(new, place=pick_box(draft, self.place).id if self.place else 0)
        new = replace(new, stripped=False) if self.stripped is False else new
        kept = tuple(new if tag is old else tag for tag in target.tags if not (self.remove and tag is old))
        target = draft.update(target, tags=tags_from(kept))
        if self.remove:
            draft.note(f"Removed {old.name} from {target.name}.")
        elif not old.stripped and (self.stripped or (old.tough and not new.tough)):
            wins.strip(draft, target, pick_tag(target, new.name), ())
        else:
            draft.note(edit_told(f"{target.name}'s tag {old.name}", self, wording.TAG))


class RevealTag(Action, frozen=True, kw_only=True, tag="reveal_tag"):
    """Tell the crew a hidden tag, or that a tag is a weak point. It holds for the threat's kin too."""

    target: Ref
    tag: str

    def apply(self, draft: Draft) -> None:
        target = pick_tagged(draft, self.target)
        tag = pick_tag(target, self.tag)
        if not tag.secret:
            raise Refusal(f"The crew already knows all about {tag.name}.")
        wins.reveal(draft, target, tag)


ACTIONS = (AddThreat, EditThreat, RemoveThreat, AddTags, EditTag, RevealTag)
