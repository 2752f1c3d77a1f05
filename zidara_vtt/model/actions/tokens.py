"""Actions on tokens."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, Any

from msgspec import Meta

from zidara_vtt import limits
from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.reach import route
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Position, Ref, TokenSize
from zidara_vtt.model.fog_edits import explore_along
from zidara_vtt.model.ground import lattice_of, terrain_of
from zidara_vtt.model.naming import counted, listing, pick, unused
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Scene, Token
from zidara_vtt.model.tokens import dressed, token_of, tokens_in

Refs = Annotated[tuple[Ref, ...], Meta(min_length=1)]


def pick_token(draft: Draft, ref: Ref) -> Token:
    return pick(tokens_in(draft, draft.scene), ref, "token")


def near_the_map(draft: Draft, at: Point) -> Point:
    """Tokens may wait beside the map, but one that is far off could never be found."""
    size, margin = draft.get(Scene, draft.map).size, limits.OFF_MAP_CELLS
    if not all(-margin <= at[axis] < size[axis] + margin for axis in (0, 1)):
        raise Refusal(
            f"{at[0]:g}, {at[1]:g} is more than {margin} cells off the map, which is {size[0]} × {size[1]}."
        )
    return at


def place(draft: Draft, figure: Figure, at: Point, size: int = 1) -> Token:
    """Put a figure on the map. It has one token in a scene, so a second placing moves the first."""
    near_the_map(draft, at)
    if token := token_of(draft, draft.scene, figure.id):
        return draft.update(token, at=at)
    return draft.add(Token, name=figure.name, at=at, size=size, owner=figure.id)


def take_off(draft: Draft, figure: Figure, scenes: list[int]) -> None:
    """Off the maps and out of the boxes of these scenes."""
    for scene in scenes:
        for token in (token for token in draft.all(Token, scene) if token.owner == figure.id):
            draft.delete(token)
        for box in (box for box in boxes(draft, scene) if figure.id in box.holds):
            draft.update(box, holds=tuple(key for key in box.holds if key != figure.id))


def remove_figure(draft: Draft, figure: Figure) -> None:
    """Remove a figure with its tokens and whatever the game keeps about it."""
    homes = (s for s in draft.all(Scene) if figure.scene in (CAMPAIGN_WIDE, s.id) or s.within == figure.scene)
    take_off(draft, figure, [scene.id for scene in homes])
    draft.system.forget(draft, figure)
    draft.delete(figure)


def _edit(draft: Draft, token: Token, fields: dict[str, Any]) -> None:
    if figure := draft.find(Figure, token.owner):
        # Someone who belongs to the whole campaign is hidden on this map only.
        shared = ("name", "portrait") if figure.scene == CAMPAIGN_WIDE else ("name", "portrait", "hidden")
        draft.update(figure, **{name: fields.pop(name) for name in shared if name in fields})
    draft.update(token, **fields)


def _how_far(draft: Draft, path: Sequence[Point]) -> str:
    steps, kind = len(path) - 1, draft.get(Scene, draft.map).grid.kind
    if kind == "none" or not steps:
        return ""
    return f" {counted(steps, kind, 'hexes' if kind == 'hex' else '')}"


class AddToken(Action, frozen=True, kw_only=True, tag="add_token"):
    """Put a plain token on the cell `at`, which may be up to 100 cells off the map. It has no part in the
    rules; see `place_token` for one that has."""

    name: Name
    at: Position
    size: TokenSize = 1
    hidden: bool = False
    portrait: str = ""

    def apply(self, draft: Draft) -> None:
        near_the_map(draft, self.at)
        draft.use_picture(self.portrait)
        draft.add(Token, **self.given("name", "at", "size", "hidden", "portrait"))
        size = draft.get(Scene, draft.map).size
        off = any(not -1 < self.at[axis] < size[axis] for axis in (0, 1))
        draft.note(f"Added {self.name}{', off the map' if off else ''}.")


class PlaceToken(Action, frozen=True, kw_only=True, tag="place_token"):
    """Put the token of a character on the cell `at`."""

    who: Ref
    at: Position
    size: TokenSize = 1

    def apply(self, draft: Draft) -> None:
        figure = pick(draft.system.figures(draft, draft.scene), self.who, "character")
        place(draft, figure, self.at, self.size)
        draft.note(f"Put {figure.name} on the map.")


class MoveToken(Action, frozen=True, kw_only=True, tag="move_token"):
    """Move a token with the GM's free hand, which ignores walls and costs nothing."""

    token: Ref
    to: Position

    def apply(self, draft: Draft) -> None:
        token = pick_token(draft, self.token)
        draft.update(token, at=near_the_map(draft, self.to))
        draft.note(f"Moved {token.name}.")


class ShiftTokens(Action, frozen=True, kw_only=True, tag="shift_tokens"):
    """Move several tokens `by` the same number of cells, with the free hand. On hexes that is the first
    one's move, and the rest keep formation."""

    tokens: Refs
    by: Position

    def apply(self, draft: Draft) -> None:
        tokens = [pick_token(draft, ref) for ref in self.tokens]
        for token in tokens:
            at = lattice_of(draft, draft.scene).shifted(token.at, self.by, tokens[0].at)
            draft.update(token, at=near_the_map(draft, at))
        draft.note(f"Moved {listing([token.name for token in tokens])}.")


class WalkToken(Action, frozen=True, kw_only=True, tag="walk_token"):
    """Walk a token by the cheapest path, round walls and shut doors, at the game's cost in movement."""

    token: Ref
    to: Position

    def apply(self, draft: Draft) -> None:
        token = pick_token(draft, self.token)
        way = route(terrain_of(draft, draft.scene), token.at, token.size, near_the_map(draft, self.to))
        draft.require(way, f"{token.name} has no way to get there.")
        explore_along(draft, token, way[0] if way else ())
        draft.update(token, at=self.to)
        draft.note(f"{token.name} walks{_how_far(draft, way[0]) if way else ''}.")
        if way:
            draft.system.walk(draft, token, ceil(way[1]))


class EditToken(Action, frozen=True, kw_only=True, tag="edit_token"):
    """Change a token. The name and portrait of one that stands for somebody are changed on their sheet, and
    hiding a threat's token hides the threat."""

    token: Ref
    name: Name | None = None
    size: TokenSize | None = None
    hidden: bool | None = None
    portrait: str | None = None

    def apply(self, draft: Draft) -> None:
        token = pick_token(draft, self.token)
        draft.use_picture(self.portrait or "")
        _edit(draft, token, self.given("name", "size", "hidden", "portrait"))
        verb = "Changed" if self.hidden is None else "Hid" if self.hidden else "Revealed"
        draft.note(f"{verb} {token.name}.")


class HideTokens(Action, frozen=True, kw_only=True, tag="hide_tokens"):
    """Hide several tokens from the players or, with `hidden` false, reveal them."""

    tokens: Refs
    hidden: bool = True

    def apply(self, draft: Draft) -> None:
        tokens = [pick_token(draft, ref) for ref in self.tokens]
        for token in tokens:
            _edit(draft, token, {"hidden": self.hidden})
        draft.note(f"{'Hid' if self.hidden else 'Revealed'} {listing([token.name for token in tokens])}.")


class CopyTokens(Action, frozen=True, kw_only=True, tag="copy_tokens"):
    """Copy tokens of this scene, or of `source`, shifted `by` some cells. A threat is copied with its token;
    a character is only placed."""

    tokens: Refs
    by: Position = (1.0, 0.0)
    source: Ref | None = None

    def apply(self, draft: Draft) -> None:
        source = draft.scene if self.source is None else pick(draft.all(Scene), self.source, "scene").id
        originals = [pick(tokens_in(draft, source), ref, "token") for ref in self.tokens]
        copies = [dressed(draft, self._copy(draft, token, originals[0])).name for token in originals]
        draft.note(f"Placed {listing(copies)}.")

    def _copy(self, draft: Draft, token: Token, lead: Token) -> Token:
        at = near_the_map(draft, lattice_of(draft, draft.scene).shifted(token.at, self.by, lead.at))
        owner = draft.find(Figure, token.owner)
        if owner and (figure := draft.system.copy_figure(draft, owner)):
            return place(draft, figure, at, token.size)
        name = unused(token.name, (other.name for other in tokens_in(draft, draft.scene)))
        size, hidden, portrait = token.size, token.withheld, token.portrait
        return draft.add(Token, name=name, at=at, size=size, hidden=hidden, portrait=portrait)


class RemoveTokens(Action, frozen=True, kw_only=True, tag="remove_tokens"):
    """Take tokens off the map. Whoever they stood for stays in the game."""

    tokens: Refs

    def apply(self, draft: Draft) -> None:
        tokens = [pick_token(draft, ref) for ref in self.tokens]
        if len({token.id for token in tokens}) < len(tokens):
            raise Refusal("A token is named twice.")
        for token in tokens:
            draft.delete(token)
        draft.note(f"Took {listing([token.name for token in tokens])} off the map.")


ACTIONS = (
    AddToken,
    PlaceToken,
    MoveToken,
    ShiftTokens,
    WalkToken,
    EditToken,
    HideTokens,
    CopyTokens,
    RemoveTokens,
)
