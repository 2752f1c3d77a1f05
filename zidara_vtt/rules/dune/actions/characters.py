"""Characters and their sheets."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import put_in
from zidara_vtt.model.actions.tokens import place, remove_figure, take_off
from zidara_vtt.model.boxes import listed_scenes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Position, Ref, Text
from zidara_vtt.model.naming import listing, pick, same, unused
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.room import room_from
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.sheets import no_twins
from zidara_vtt.model.typed import MOST_AT_ONCE
from zidara_vtt.rules.dune.actions.assets import NewAsset, add_asset
from zidara_vtt.rules.dune.actions.wording import differences, note_edit, put_words
from zidara_vtt.rules.dune.play.defeat import rejoin
from zidara_vtt.rules.dune.play.removal import forget
from zidara_vtt.rules.dune.play.table import (
    characters,
    pick_character,
    pick_zone,
    set_standing,
    standing_of,
    zone_of,
)
from zidara_vtt.rules.dune.records import Asset, Character, Score
from zidara_vtt.rules.dune.terms import MOST_DETERMINATION, Drive, Rank, Role, Side, Skill


class _Sheet(Action, frozen=True, kw_only=True):
    rank: Rank | None = None
    side: Side | None = None
    skills: dict[Skill, Score] | None = None
    drives: dict[Drive, Score] | None = None
    statements: dict[Drive, Text] | None = None
    focuses: tuple[Name, ...] | None = None
    traits: tuple[Name, ...] | None = None
    talents: tuple[Name, ...] | None = None
    determination: Score | None = None
    present: bool | None = None
    hidden: bool | None = None
    notes: Text | None = None
    portrait: str | None = None
    zone: Ref | None = None

    def write(self, draft: Draft, who: Character) -> Character:
        if self.hidden and who.role != "npc":
            raise Refusal(f'{who.name} belongs to the players, and can\'t be hidden. Set "present" to false.')
        most = f"Nobody holds more than {MOST_DETERMINATION} Determination."
        draft.require((self.determination or 0) <= MOST_DETERMINATION, most)
        for what in ("focuses", "traits", "talents"):
            no_twins(getattr(self, what) or (), what)
        draft.use_picture(self.portrait or "")
        parts = self.given("skills", "drives", "statements")
        plain = (
            "rank",
            "side",
            "focuses",
            "traits",
            "talents",
            "determination",
            "present",
            "notes",
            "portrait",
        )
        merged = {name: replace(getattr(who, name), **given) for name, given in parts.items()}
        who = draft.update(who, **self.given(*plain, "name", "hidden"), **merged)
        no_twins(
            (each.name for each in characters(draft, draft.scene) if same(each.name, who.name)), "characters"
        )
        if self.zone is not None:
            put_in(draft, who, pick_zone(draft, self.zone) if self.zone else None)
        return draft.fresh(who)


class AddCharacter(_Sheet, frozen=True, kw_only=True, tag="add_character"):
    """Add a `player` or `supporting` character to the campaign, or an `npc` to the scene. Skills and drives
    start at 4, and a player character with 1 Determination. Anyone else is minor unless given a `rank`, and
    an NPC is of the opposition unless given a `side`. `zone` puts them in a zone, and `at` a token on the
    map. A `count` adds that many alike, with numbered names."""

    name: Name
    role: Role = "player"
    assets: tuple[Name | NewAsset, ...] = ()
    at: Position | None = None
    count: Annotated[int, Meta(ge=1, le=MOST_AT_ONCE)] = 1

    def apply(self, draft: Draft) -> None:
        if self.count == 1:
            draft.note(f"Added {self._add(draft)}.")
            return
        names = []
        for at in room_from(draft, self.at, self.count) if self.at else [None] * self.count:
            name = unused(self.name, (each.name for each in characters(draft, draft.scene)))
            names.append(replace(self, name=name, at=at)._add(draft))
        draft.note(f"Added {listing(names)}.")

    def _add(self, draft: Draft) -> str:
        player, npc = self.role == "player", self.role == "npc"
        who = draft.add(
            Character,
            scene=draft.scene if npc else CAMPAIGN_WIDE,
            name=self.name,
            role=self.role,
            rank="major" if player else "minor",
            side="opposition" if npc else "players",
            determination=int(player),
        )
        who = self.write(draft, who)
        for asset in self.assets:
            add_asset(draft, who, NewAsset(name=asset) if isinstance(asset, str) else asset)
        if self.at:
            place(draft, who, self.at)
        return who.name


class EditCharacter(_Sheet, frozen=True, kw_only=True, tag="edit_character"):
    """Change a sheet. Skills, drives and statements that are left out stay, and a list is replaced whole.
    Someone who isn't `present` has no turn. An empty `zone` takes them out of any. One whose `role`
    becomes `npc` stays in this scene and leaves all others."""

    who: Ref
    name: Name | None = None
    role: Role | None = None

    def apply(self, draft: Draft) -> None:
        old = pick_character(draft, self.who)
        who = self.write(draft, _recast(draft, old, self.role) if self.role else old)
        if who.hidden != old.hidden:
            _veil_own_zone(draft, who)
        put = [] if self.zone is None else [put_words(zone_of(draft, draft.scene, who))]
        revealed = old.hidden and not who.hidden and who.present
        note_edit(draft, old.name, *differences(old, who), *put, revealed=who.name * revealed)


def _veil_own_zone(draft: Draft, who: Character) -> None:
    """Where people are zones, one is hidden and revealed with the other, unless something else is in it."""
    zone = zone_of(draft, draft.scene, who)
    if zone and same(zone.name, who.name) and who.present and zone.holds == (who.id,):
        draft.update(zone, hidden=who.hidden)


def _recast(draft: Draft, who: Character, role: Role) -> Character:
    """They keep their side on becoming the GM's, and take their lasting assets along either way."""
    home = draft.scene if role == "npc" else CAMPAIGN_WIDE
    owned = [each for each in draft.all(Asset, who.scene) if each.owner == who.id and not each.temporary]
    leaving = role == "npc" and who.role != "npc"
    who = draft.update(who, role=role, scene=home)
    for asset in owned:
        draft.update(asset, scene=home)
    if leaving:
        others = [scene.id for scene in draft.all(Scene) if home not in (scene.id, scene.within)]
        for record in (*owned, who):
            forget(draft, record, others)
        take_off(draft, who, others)
    if role != "npc":
        who = draft.update(who, side="players", hidden=False, rank="major" if role == "player" else who.rank)
    return who


class EditStanding(Action, frozen=True, kw_only=True, tag="edit_standing"):
    """Change how a character fares in this scene: whether they have `acted` this round, `resisted` or been
    `defeated`, the `quality` that did it, its `lasting` effect, and the `extra` actions that they hold."""

    who: Ref
    acted: bool | None = None
    extra: Count | None = None
    resisted: bool | None = None
    defeated: bool | None = None
    quality: Score | None = None
    lasting: Text | None = None
    stabilised: bool | None = None

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        old = standing_of(draft, draft.scene, who)
        if self.defeated is False:
            rejoin(draft, who)
        fields = ("acted", "extra", "resisted", "defeated", "quality", "lasting", "stabilised")
        set_standing(draft, who, **self.given(*fields))
        said = differences(old, replace(old, **self.given(*set(fields) - {"quality"})))
        by = [] if self.quality is None else [f"was brought down by an asset of Quality {self.quality}"]
        note_edit(draft, who.name, *said, *by)


def copy_character(draft: Draft, who: Character) -> Character:
    """A non-player character and their lasting assets, fresh in this scene."""
    name = unused(who.name, (other.name for other in characters(draft, draft.scene)))
    owned = [asset for asset in draft.all(Asset, who.scene) if asset.owner == who.id and not asset.temporary]
    copy = draft.copy(who, name=name)
    for asset in owned:
        draft.copy(asset, owner=copy.id)
    return copy


class CopyCharacter(Action, frozen=True, kw_only=True, tag="copy_character"):
    """Copy a non-player character with their assets, from this scene or the scene `source`."""

    who: Ref
    source: Ref | None = None

    def apply(self, draft: Draft) -> None:
        source = draft.scene if self.source is None else pick(listed_scenes(draft), self.source, "scene").id
        who = pick(draft.all(Character, source), self.who, "non-player character")
        draft.note(f"Added {copy_character(draft, who).name}.")


class RemoveCharacter(Action, frozen=True, kw_only=True, tag="remove_character"):
    """Remove a character, with their assets, tokens and tracks."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        remove_figure(draft, who)
        draft.note(f"Removed {who.name}.")


ACTIONS = (AddCharacter, EditCharacter, EditStanding, CopyCharacter, RemoveCharacter)
