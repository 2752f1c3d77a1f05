"""Putting telegraphs on the table."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref, Text
from zidara_vtt.model.naming import same
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.sheets import edit_told
from zidara_vtt.rules.zidara.actions import wording
from zidara_vtt.rules.zidara.actions.threats import DiceNames
from zidara_vtt.rules.zidara.dice import challenge_die, sides
from zidara_vtt.rules.zidara.play import rounds, telegraphing
from zidara_vtt.rules.zidara.play.areas import Template, mark_out
from zidara_vtt.rules.zidara.play.table import current, pick_tag, pick_target, pick_telegraph
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Against, Clock, Effect, Stock, Threat

Targets = Annotated[tuple[Ref, ...], Meta(min_length=1)]


def _targets(draft: Draft, refs: tuple[Ref, ...]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(pick_target(draft, ref).id for ref in refs))


def _source(draft: Draft, ref: Ref | None) -> Named | None:
    source = None if ref in (None, 0) else pick_target(draft, ref or 0)
    if source is not None and not isinstance(source, Threat | Zone | Clock):
        raise Refusal(f"A telegraph comes from a threat, the ground, an event or nothing, not {source.name}.")
    return source


class AddTelegraph(Action, frozen=True, kw_only=True, tag="telegraph"):
    """Put a telegraph on the table, or keep it as a private `draft`. Its `source` is a threat, a zone, a
    clock or nothing. What is left out comes from the threat's stock telegraph with this intent, or else it
    is the threat's Challenge die against Armour; the threat keeps it as stock. It goes when `from_tag` is
    stripped. An `effect` of kind "break", aimed at the threat itself, rolls against its condition. An
    `area` hits whoever is in it when it lands."""

    intent: Name
    targets: tuple[Ref, ...] = ()
    area: Template | None = None
    source: Ref | None = None
    dice: DiceNames = ()
    against: Against | None = None
    one_answer: bool | None = None
    effect: Effect | None = None
    no_effect: bool = False
    from_tag: Text | None = None
    unseen: bool = False
    draft: bool = False

    def apply(self, draft: Draft) -> None:
        source, aimed = _source(draft, self.source), _targets(draft, self.targets)
        aimed += (mark_out(draft, self.area).id,) if self.area else ()
        if not aimed:
            raise Refusal("A telegraph needs targets, or an area.")
        fields = asdict(self._stock(draft, source)) | self.given(
            "against", "one_answer", "effect", "from_tag"
        )
        if self.dice:
            fields["dice"] = tuple(map(sides, self.dice))
        if self.no_effect:
            fields["effect"] = None
        stock = Stock(**fields)
        if isinstance(source, Threat):
            if stock.from_tag:
                pick_tag(source, stock.from_tag)
            others = (old for old in source.stock if not same(old.intent, stock.intent))
            draft.update(source, stock=(*others, stock))
        telegraph = draft.add(
            Telegraph,
            name=fields.pop("intent"),
            round=current(draft).number,
            source=source.id if source else 0,
            targets=aimed,
            unseen=self.unseen,
            state="draft",
            **fields,
        )
        telegraphing.check(draft, telegraph)
        if self.draft:
            draft.note(f"Drafted {telegraph.name}.")
        else:
            telegraphing.turn_up(draft, telegraph)

    def _stock(self, draft: Draft, source: Named | None) -> Stock:
        challenge = current(draft).challenge
        if isinstance(source, Threat):
            challenge = source.challenge
            if kept := next((stock for stock in source.stock if same(stock.intent, self.intent)), None):
                return kept
        return Stock(intent=self.intent, dice=(challenge_die(challenge),))


class EditTelegraph(Action, frozen=True, kw_only=True, tag="edit_telegraph"):
    """Change a telegraph. `no_effect` takes its ready-made effect off."""

    telegraph: Ref
    intent: Name | None = None
    targets: Targets | None = None
    source: Ref | None = None
    dice: Annotated[DiceNames, Meta(min_length=1)] | None = None
    against: Against | None = None
    one_answer: bool | None = None
    effect: Effect | None = None
    no_effect: bool = False
    from_tag: Text | None = None
    unseen: bool | None = None

    def apply(self, draft: Draft) -> None:
        telegraph = pick_telegraph(draft, self.telegraph)
        fields = self.given("against", "one_answer", "effect", "from_tag", "unseen")
        if self.intent is not None:
            fields["name"] = self.intent
        if self.targets is not None:
            fields["targets"] = _targets(draft, self.targets)
        if self.source is not None:
            fields["source"] = source.id if (source := _source(draft, self.source)) else 0
        if self.dice is not None:
            fields["dice"] = tuple(map(sides, self.dice))
        if self.no_effect:
            fields["effect"] = None
        edited = draft.update(telegraph, **fields)
        if edited.state == "open" and not telegraphing.unsettled(edited):
            raise Refusal(f"{telegraph.name} is already settled for every one of those targets.")
        telegraphing.check(draft, edited)
        draft.note(edit_told(f"The telegraph {telegraph.name}", self, wording.TELEGRAPH))


class RemoveTelegraph(Action, frozen=True, kw_only=True, tag="remove_telegraph"):
    """Take a telegraph off the table."""

    telegraph: Ref

    def apply(self, draft: Draft) -> None:
        telegraph = pick_telegraph(draft, self.telegraph)
        draft.delete(telegraph)
        rounds.clear_areas(draft)
        draft.note(f"Took {telegraph.name} off the table.")


class TurnUpTelegraphs(Action, frozen=True, kw_only=True, tag="turn_up_telegraphs"):
    """Turn one drafted `telegraph` face up, or all of them at once."""

    telegraph: Ref | None = None

    def apply(self, draft: Draft) -> None:
        chosen = draft.all(Telegraph, draft.scene)
        if self.telegraph is not None:
            chosen = [pick_telegraph(draft, self.telegraph)]
        drafts = [telegraph for telegraph in chosen if telegraph.state == "draft"]
        if not drafts:
            raise Refusal("There is no drafted telegraph to turn up.")
        for telegraph in drafts:
            telegraphing.turn_up(draft, telegraph)


class RepeatTelegraphs(Action, frozen=True, kw_only=True, tag="repeat_telegraphs"):
    """Make last round's telegraphs again, leaving out those whose source or targets are out of the fight."""

    draft: bool = False

    def apply(self, draft: Draft) -> None:
        repeats = telegraphing.repeatable(draft, draft.scene)
        if not repeats:
            raise Refusal("No telegraph from last round can be repeated.")
        draft.note("Repeated last round's telegraphs.")
        for old in repeats:
            kept = (
                "name",
                "source",
                "unseen",
                "dice",
                "against",
                "targets",
                "one_answer",
                "effect",
                "from_tag",
            )
            fields = {name: getattr(old, name) for name in kept}
            telegraph = draft.add(Telegraph, round=current(draft).number, state="draft", **fields)
            if not self.draft:
                telegraphing.turn_up(draft, telegraph)


ACTIONS = (AddTelegraph, EditTelegraph, RemoveTelegraph, TurnUpTelegraphs, RepeatTelegraphs)
