"""Making and editing sheets."""

from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import fields as fields_of
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import place, remove_figure
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Position, Ref, Text, TokenSize
from zidara_vtt.model.naming import by_name, pick, same, unused
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.room import room_from
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.sheets import edit_told, no_twins
from zidara_vtt.model.typed import MOST_AT_ONCE
from zidara_vtt.rules.avatar.actions.wording import SHEET
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play.balance import principle_at
from zidara_vtt.rules.avatar.play.table import actors, house_rules, pick_actor, pick_character
from zidara_vtt.rules.avatar.records import Bonus, Character, Fate, Known, Npc, Reach, Score, Status, Tracks
from zidara_vtt.rules.avatar.techniques import known_as, pick_technique
from zidara_vtt.rules.avatar.terms import CONDITIONS, STATUSES, Level, Tier, Training
from zidara_vtt.rules.avatar.vocabulary import Amount

S = TypeVar("S", Character, Npc)
_NOT_ON_THE_SHEET = ("scene", "overrule", "who", "at", "size", "count")


def limits(tracks: Tracks) -> dict[str, int]:
    return {
        "most_fatigue": tracks.fatigue,
        "most_conditions": tracks.conditions,
        "most_balance": tracks.balance,
    }


def within_limits(draft: Draft, who: Character | Npc) -> None:
    """After a track has been shortened."""
    who = draft.fresh(who)
    reach = who.most_balance
    draft.update(
        who,
        fatigue=min(who.fatigue, who.most_fatigue),
        conditions=who.conditions[: who.most_conditions],
        balance=max(-reach, min(who.balance, reach)),
    )
    if isinstance(who, Character):
        draft.update(who, center=max(-reach, min(who.center, reach)))


class _Sheet(Action, frozen=True, kw_only=True):
    trainings: tuple[Training, ...] | None = None
    specialities: tuple[Name, ...] | None = None
    techniques: tuple[Name | Known, ...] | None = None
    fatigue: Amount | None = None
    most_fatigue: Amount | None = None
    conditions: tuple[Name, ...] | None = None
    most_conditions: Amount | None = None
    balance: Score | None = None
    most_balance: Reach | None = None
    known: bool | None = None
    statuses: tuple[Name | Status, ...] | None = None
    out: Fate | None = None
    lost: Fate | None = None
    exceeded: Literal[-1, 1] | None = None
    notes: Text | None = None
    portrait: str | None = None

    def filled(self) -> dict[str, Any]:
        return self.given(*(f.name for f in fields_of(self) if f.name not in _NOT_ON_THE_SHEET))

    def write(self, draft: Draft, who: S) -> S:
        fields = self.filled()
        draft.use_picture(self.portrait or "")
        if self.techniques is not None:
            known = [Known(name=each) if isinstance(each, str) else each for each in self.techniques]
            fields["techniques"] = tuple(replace(k, name=pick_technique(draft, k.name).name) for k in known)
        if self.statuses is not None:
            fields["statuses"] = tuple(map(_status, self.statuses))
        if self.conditions is not None and isinstance(who, Character):
            fields["conditions"] = tuple(by_name(CONDITIONS, c, "condition", str) for c in self.conditions)
        who = draft.update(who, **fields)
        scenes = [who.scene] if who.scene else [scene.id for scene in draft.all(Scene)]
        if any(o.id != who.id and same(o.name, who.name) for scene in scenes for o in actors(draft, scene)):
            raise Refusal(f"There is already someone called {who.name}.")
        no_twins([each.name for each in who.techniques], "techniques")
        no_twins([each.name for each in who.statuses], "statuses")
        no_twins(list(who.conditions), "conditions")
        no_twins(list(who.principles) if isinstance(who, Character) else [], "principles")
        if fields.get("fatigue", 0) > who.most_fatigue:
            raise Refusal(agreed(who, f"{who.name} has only {who.most_fatigue} fatigue boxes."))
        if len(fields.get("conditions", ())) > who.most_conditions:
            raise Refusal(
                agreed(who, f"{who.name} has room for only {who.most_conditions} of the conditions.")
            )
        least = 0 if isinstance(who, Npc) else -who.most_balance
        if not all(least <= fields.get(name, 0) <= who.most_balance for name in ("balance", "center")):
            raise Refusal(f"{who.name}'s balance track runs from {least} to {who.most_balance}.")
        within_limits(draft, who)
        return draft.fresh(who)

    def edit(self, draft: Draft, who: S) -> None:
        draft.note(agreed(who, edit_told(who.name, self, SHEET, who, self.write(draft, who))))


def _status(given: str | Status) -> Status:
    return Status(name=by_name(STATUSES, given, "status", str)) if isinstance(given, str) else given


class _CharacterSheet(_Sheet, frozen=True, kw_only=True):
    playbook: Text | None = None
    creativity: Score | None = None
    focus: Score | None = None
    harmony: Score | None = None
    passion: Score | None = None
    principles: tuple[Name, Name] | None = None
    center: Score | None = None
    committed: Text | None = None
    bonuses: tuple[Bonus, ...] | None = None
    growth: Amount | None = None
    growth_question: Text | None = None
    advancements_due: Amount | None = None
    advancements: tuple[Name, ...] | None = None
    present: bool | None = None


class AddCharacter(_CharacterSheet, frozen=True, kw_only=True, tag="add_character"):
    """Add a player's character to every scene, with a token if `at` is given. `balance` and `center` are
    scores of the first of the `principles`. Each of the `techniques` is a name, which is then mastered, or
    has a `name` and a `level`."""

    name: Name
    at: Position | None = None

    def apply(self, draft: Draft) -> None:
        tracks = limits(house_rules(draft).character)
        new = draft.add(Character, scene=CAMPAIGN_WIDE, name=self.name, balance=self.center or 0, **tracks)
        who = self.write(draft, new)
        if self.at is not None:
            place(draft, who, self.at)
        draft.note(f"{who.name} joins the companions.")


class EditCharacter(_CharacterSheet, frozen=True, kw_only=True, tag="edit_character"):
    """Set anything on a sheet directly, with no rule following from it. A list replaces the whole list."""

    who: Ref
    name: Name | None = None

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        if self.balance and list(self.filled()) == ["balance"]:
            principle = principle_at(self.write(draft, who), self.balance)
            draft.note(f"{who.name} has their balance at {principle} +{abs(self.balance)}.")
        else:
            self.edit(draft, who)


class _NpcSheet(_Sheet, frozen=True, kw_only=True):
    tier: Tier | None = None
    group: bool | None = None
    ally: bool | None = None
    principle: Text | None = None
    drive: Text | None = None
    track_known: bool | None = None
    hidden: bool | None = None


class AddNpc(_NpcSheet, frozen=True, kw_only=True, tag="add_npc"):
    """Add a non-player character to the scene, or a `group` that shares one sheet. The `tier` gives the
    tracks their lengths. `known` says that the players know the `principle`, and `track_known` that they
    know how many fatigue boxes there are. A `count` adds that many alike, with numbered names."""

    name: Name
    at: Position | None = None
    size: TokenSize = 1
    count: Annotated[int, Meta(ge=1, le=MOST_AT_ONCE)] = 1

    def apply(self, draft: Draft) -> None:
        if self.count == 1:
            self._add(draft)
            return
        for at in room_from(draft, self.at, self.count) if self.at else [None] * self.count:
            name = unused(self.name, (each.name for each in actors(draft, draft.scene)))
            replace(self, name=name, at=at)._add(draft)

    def _add(self, draft: Draft) -> None:
        tracks = limits(getattr(house_rules(draft), self.tier or "minor"))
        who = self.write(draft, draft.add(Npc, name=self.name, **tracks))
        if self.at is not None:
            place(draft, who, self.at, self.size)
        draft.note(f"Added {who.name}, a {who.tier} {'group' if who.group else 'character'}.")


class EditNpc(_NpcSheet, frozen=True, kw_only=True, tag="edit_npc"):
    """Set anything on a non-player character's sheet directly. A new `tier` brings its tracks."""

    who: Ref
    name: Name | None = None

    def apply(self, draft: Draft) -> None:
        who = pick(draft.all(Npc, draft.scene), self.who, "non-player character")
        if self.tier not in (None, who.tier):
            who = draft.update(who, **limits(getattr(house_rules(draft), str(self.tier))))
        if self.track_known or self.fatigue is not None:
            who = draft.update(who, overflow=0)
        if self.track_known or self.conditions is not None:
            kept = () if self.track_known else self.conditions or ()
            who = draft.update(who, untold=tuple(name for name in who.untold if name in kept))
        self.edit(draft, who)


class RemoveCharacter(Action, frozen=True, kw_only=True, tag="remove_character"):
    """Remove a player's or a non-player character, with their tokens."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who = pick_actor(draft, self.who)
        remove_figure(draft, who)
        draft.note(f"Removed {who.name}.")


class LearnTechnique(Action, frozen=True, kw_only=True, tag="learn_technique"):
    """Put a technique on a sheet, or change its `level` there."""

    who: Ref
    technique: Name
    level: Level = "learned"

    def apply(self, draft: Draft) -> None:
        who, technique = pick_actor(draft, self.who), pick_technique(draft, self.technique)
        if technique.family == "basic":
            raise Refusal(f"{technique.name} is a basic technique, which everyone has.")
        trained = technique.family in ("universal", *who.trainings)
        draft.require(trained, f"{technique.name} needs {technique.family} training.")
        old = known_as(who, technique)
        new = Known(name=technique.name, level=self.level, uses=old.uses if old else 0)
        known = tuple(new if each is old else each for each in who.techniques)
        draft.update(who, techniques=known if old else (*known, new))
        draft.tell(agreed(who, f"{who.name} has {self.level} {technique.name}."), secret=isinstance(who, Npc))


ACTIONS = (AddCharacter, EditCharacter, AddNpc, EditNpc, RemoveCharacter, LearnTechnique)
