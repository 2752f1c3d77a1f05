"""What a win takes from a threat or a stake."""

from collections.abc import Sequence

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import fold, same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.dice import LARGEST, larger
from zidara_vtt.rules.zidara.play import conditions, telegraphing, timing
from zidara_vtt.rules.zidara.play.table import called
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Stake, Tag, Threat, holding_up, standing

Tagged = Threat | Stake
Winners = Sequence[Character]


def raise_confidence(draft: Draft, who: Character, reason: str, limit: int = LARGEST) -> None:
    before = draft.fresh(who).confidence
    if (die := larger(before, limit)) > before:
        draft.update(who, confidence=die)
        draft.tell(f"{who.name}'s Confidence rises to d{die}{reason}.", "good")


def is_over(target: Tagged) -> bool:
    return target.fallen if isinstance(target, Threat) else target.state != "open"


def put_tag(draft: Draft, target: Tagged, tag: Tag) -> None:
    """Replace the tag of that name, or add it."""
    tags = draft.fresh(target).tags
    if was := next((old for old in tags if same(old.name, tag.name)), None):
        tag = replace(tag, full_tough=max(was.full_tough, was.tough), was_hidden=was.was_hidden or was.hidden)
    draft.update(target, tags=tuple(tag if old is was else old for old in tags) if was else (*tags, tag))


def gain_tag(draft: Draft, target: Tagged, tag: Tag) -> None:
    """A tag that it already has comes into the open, and keeps its kind, its Tough and its weakness."""
    old = next((old for old in standing(draft.fresh(target).tags) if same(old.name, tag.name)), None)
    put_tag(draft, target, replace(old, hidden=False) if old else tag)


def _make_known(draft: Draft, target: Tagged, tag: Tag) -> None:
    family: list[Tagged] = [target]
    if isinstance(target, Threat) and target.kin:
        family = [threat for threat in draft.all(Threat, draft.scene) if same(threat.kin, target.kin)]
    for member in family:
        for twin in (twin for twin in member.tags if same(twin.name, tag.name)):
            put_tag(draft, member, replace(twin, hidden=False, weak_known=twin.weak))


def reveal(draft: Draft, target: Tagged, tag: Tag) -> None:
    _make_known(draft, target, tag)
    weak = "a weak point" if tag.weak else "a tag"
    draft.tell(f"The crew learns that {tag.name} is {weak} of {target.name}.", "good", secret=target.hidden)


def fall(draft: Draft, threat: Threat, winners: Winners) -> None:
    draft.update(threat, fallen=True, conditions=(), guard=0)
    draft.tell(
        f"{threat.name} is down.", "good" if threat.allegiance == "foe" else "bad", secret=threat.hidden
    )
    telegraphing.withdraw(draft, lambda telegraph: telegraph.source == threat.id)
    telegraphing.drop_target(draft, threat)
    for winner in winners if threat.allegiance == "foe" else ():
        raise_confidence(draft, winner, "")


def finish(draft: Draft, target: Tagged, winners: Winners) -> None:
    if isinstance(target, Threat):
        fall(draft, target, winners)
    else:
        timing.settle(draft, target, won=True)


def strip(draft: Draft, target: Tagged, tag: Tag, winners: Winners) -> None:
    held_it_up = any(same(tag.name, held.name) for held in holding_up(draft.fresh(target)))
    if not target.hidden:
        _make_known(draft, draft.fresh(target), tag)
    put_tag(draft, target, replace(tag, stripped=True, hidden=False, weak_known=tag.weak, tough=0))
    weak = ", a weak point" if tag.weak else ""
    draft.tell(f"{target.name} loses {tag.name}{weak}.", "good", secret=target.hidden)
    target = draft.fresh(target)
    if is_over(target):
        return
    if tag.weak or (held_it_up and not holding_up(target)):
        finish(draft, target, winners)
    else:
        telegraphing.withdraw(draft, lambda made: made.source == target.id and same(made.from_tag, tag.name))


def hit_tag(draft: Draft, target: Tagged, tag: Tag, amount: int, winners: Winners) -> None:
    """Strip a tag; or take `amount` off it, if it is Tough and no weak point."""
    if tag.tough > amount and not tag.weak:
        put_tag(draft, target, replace(tag, tough=tag.tough - amount, hidden=False))
        left = f"{amount} off {called(target)}'s {tag.name}: {tag.tough - amount} left."
        draft.tell(left, "good", secret=target.hidden)
    else:
        strip(draft, target, tag, winners)


def in_the_way(target: Tagged, *, piercing: bool) -> list[Tag]:
    """The tags that a blow has to get through. Piercing ignores Armoured."""
    return [tag for tag in holding_up(target) if not (piercing and fold(tag.name) in ("armoured", "armored"))]


def shields(target: Tagged, *, piercing: bool) -> list[Tag]:
    return [tag for tag in in_the_way(target, piercing=piercing) if tag.first]


def choose_tag(draft: Draft, target: Tagged, tags: list[Tag]) -> Steps[Tag]:
    """Known tags come first, and a weak point that the crew doesn't know comes last."""
    tags = sorted(tags, key=lambda tag: (tag.weak and not tag.weak_known, tag.hidden, not tag.tough))
    options = [(tag.name, f"{tag.name} (hidden)" if tag.hidden else tag.name) for tag in tags]
    name = yield from draft.choose("tag", f"Which tag does {target.name} lose?", options)
    return next(tag for tag in tags if tag.name == name)


def hit(
    draft: Draft, target: Tagged, amount: int, winners: Winners, *, piercing: bool = False
) -> Steps[None]:
    """A win, or a Hurt, that names no tag."""
    target = draft.fresh(target)
    if isinstance(target, Threat) and target.allegiance == "summon":
        fall(draft, target, winners)
    elif tags := shields(target, piercing=piercing) or in_the_way(target, piercing=piercing):
        hit_tag(draft, target, (yield from choose_tag(draft, target, tags)), amount, winners)
    elif holding_up(target):
        yield from opening(draft, target, None, winners)
    else:
        finish(draft, target, winners)


def opening(draft: Draft, target: Tagged, first: Tag | None, winners: Winners) -> Steps[None]:
    """It ends a Mook or a Named threat. A Boss loses two tags, and Tough counts as one."""
    if not (isinstance(target, Threat) and target.rank == "boss" and holding_up(target)):
        finish(draft, target, winners)
        return
    for named in (first, None):
        target = draft.fresh(target)
        if not target.fallen:
            strip(draft, target, named or (yield from choose_tag(draft, target, holding_up(target))), winners)


def absorbed(draft: Draft, who: Character | Threat) -> Steps[bool]:
    """Offer to spend a ward in place of a Hurt."""
    ward = conditions.with_lever(draft, who, "absorb")
    if ward is None or not (
        yield from draft.confirm("ward", f"Spend {who.name}'s {ward.name} to absorb the Hurt?")
    ):
        return False
    conditions.use_up(draft, who, ward)
    conditions.tell_of(draft, who, f"{who.name}'s {ward.name} is spent, and absorbs the Hurt.")
    return True
