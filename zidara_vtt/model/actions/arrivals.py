"""Coming onto a map and leaving it. Under fog, only the GM chooses where the first of the crew stands."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import shapely

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.reach import reach
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import place
from zidara_vtt.model.boxes import boxes, open_box
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Position
from zidara_vtt.model.floor import surface_of
from zidara_vtt.model.fog_sight import clear_of, fog_over, sees
from zidara_vtt.model.ground import lattice_of, terrain_of
from zidara_vtt.model.naming import listing
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Scene, Token
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import token_of

if TYPE_CHECKING:
    from zidara_vtt.model.system import RuleSystem

_SPREAD = 8
# Each try works out the crew's sight again.
_TRIES = 6


def _crew_among(state: Reader, keys: Iterable[int]) -> list[Figure]:
    figures = (state.find(Figure, key) for key in keys)
    return [who for who in figures if who and who.scene == CAMPAIGN_WIDE and who.present]


def awaited(state: Reader, system: "RuleSystem", scene: int) -> list[Figure]:
    """Those of the crew who belong on the map that is on the table, and have no token there."""
    box = open_box(state, scene)
    keys = box.holds if box else [who.id for who in system.figures(state, scene)]
    return [who for who in _crew_among(state, keys) if not token_of(state, scene, who.id)]


def bring_on(draft: Draft, crew: Sequence[Figure]) -> None:
    """Beside a friend, or else on ground that the players see already. With neither, they wait."""
    tokens = (token for token in draft.all(Token, draft.map) if _crew_among(draft, [token.owner]))
    fog, clear = fog_over(draft, draft.map), clear_of(draft, draft.map)
    if friend := next((token for token in tokens if sees(draft, token)), None):
        _gather(draft, crew, lattice_of(draft, draft.scene).cell_of(friend.at))
    elif not (fog and clear and (fog.sight or clear.area.is_empty)):
        _gather(draft, crew, _middle(draft))


def scatter(draft: Draft, figures: Sequence[Figure], spot: Cell | None = None) -> None:
    """Round the spot or else the middle of the map, whatever the fog covers."""
    spot = spot or _middle(draft)
    cells = [*_free_cells(draft, spot), *[spot] * len(figures)]
    for figure, cell in zip(figures, cells, strict=False):
        place(draft, figure, cell)


def _gather(draft: Draft, crew: Sequence[Figure], spot: Cell) -> None:
    """Round the spot, on clear ground from which nobody new is seen. Failing that, on the spot itself."""
    lattice, clear = lattice_of(draft, draft.scene), clear_of(draft, draft.map)
    if clear is None or not clear.holds(lattice.centre(spot)):
        # There is no fog, or no line of sight to lift it.
        scatter(draft, crew, spot)
        return
    cells = [cell for cell in _free_cells(draft, spot) if clear.holds(lattice.centre(cell))]
    tokens = draft.all(Token, draft.map)
    unseen = [token for token, seen in zip(tokens, clear.shows(tokens, lattice), strict=True) if not seen]
    for who in crew:
        for _ in range(min(_TRIES, len(cells))):
            place(draft, who, cells.pop(0))
            if not (unseen and (now := clear_of(draft, draft.map)) and any(now.shows(unseen, lattice))):
                break
        else:
            place(draft, who, spot)


def _middle(draft: Draft) -> Cell:
    """The middle of the map, unless that is rock or under fog."""
    columns, rows = draft.get(Scene, draft.map).size
    middle: Point = (columns // 2 + 0.5, rows // 2 + 0.5)
    floor, clear = surface_of(draft, draft.map), clear_of(draft, draft.map)
    areas = (floor & clear.area, floor, clear.area) if clear else (floor,)
    area = next((area for area in areas if area.area), None)
    if area is not None and not shapely.contains_xy(area, *middle):
        inside = area.point_on_surface()
        middle = inside.x, inside.y
    return lattice_of(draft, draft.scene).cell_under(middle)


def _free_cells(draft: Draft, start: Cell) -> list[Cell]:
    lattice, tokens = lattice_of(draft, draft.scene), draft.all(Token, draft.map)
    taken = {cell for token in tokens for cell in lattice.footprint(lattice.cell_of(token.at), token.size)}
    near = reach(terrain_of(draft, draft.scene), start, 1, _SPREAD).costs
    return [cell for cell in near if cell not in taken]


def drop_those_elsewhere(draft: Draft) -> None:
    """One who is in another box must not go on looking round the open map."""
    away = [key for box in boxes(draft, draft.scene) if box.map != draft.map for key in box.holds]
    gone = {who.id for who in _crew_among(draft, away)}
    for token in draft.all(Token, draft.map):
        if token.owner in gone:
            draft.delete(token)


def follow_the_crew(draft: Draft) -> None:
    """Runs after every action. The open map has those who are in its box, and shuts behind the last."""
    box = open_box(draft, draft.scene) if draft.find(Scene, draft.scene) else None
    if box is None or (was := draft.before(box)) is None or was.holds == box.holds:
        return
    before, now = _crew_among(draft, was.holds), _crew_among(draft, box.holds)
    if before and not now:
        draft.update(draft.get(Scene, draft.scene), opened=0)
    elif before != now:
        drop_those_elsewhere(draft)
        bring_on(draft, [who for who in awaited(draft, draft.system, draft.scene) if who not in before])


class PlaceCrew(Action, frozen=True, kw_only=True, tag="place_crew"):
    """Put all the players' characters who are present and have no token on the map, on and round the cell
    `at`. On a box's map, that is those who are in the box."""

    at: Position

    def apply(self, draft: Draft) -> None:
        if not (crew := awaited(draft, draft.system, draft.scene)):
            raise Refusal("There is nobody left to put on the map.")
        place(draft, crew[0], self.at)
        _gather(draft, crew[1:], lattice_of(draft, draft.scene).cell_of(self.at))
        draft.note(f"Put {listing([who.name for who in crew])} on the map.")


ACTIONS = (PlaceCrew,)
