"""LIMITLESS as the core sees it."""

from collections.abc import Mapping
from math import floor
from typing import Any

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.gauges import Gauges, Reading, read_off
from zidara_vtt.model.naming import unused
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure, Record
from zidara_vtt.model.scene import Grid, Scene, Token, Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.wording import Wording
from zidara_vtt.rules.limitless import EXAMPLES, TITLE, describe, projection
from zidara_vtt.rules.limitless.actions import ACTIONS
from zidara_vtt.rules.limitless.dice import usage_sides
from zidara_vtt.rules.limitless.play import moving
from zidara_vtt.rules.limitless.play.distance import LIMITS, PACES, has_scale, limit, paces_a_square
from zidara_vtt.rules.limitless.play.table import fight_of, fighters, rules_of
from zidara_vtt.rules.limitless.records import RECORDS, Character, Fight, Fighter, Foe
from zidara_vtt.views.canvas import Band, Dressing, Movement
from zidara_vtt.views.pages import Page

# Rings further out than this many squares would be off any map, and slow to find.
_WIDEST_RING = 100
_SLOTS = 100


class Limitless:
    key = "limitless"
    title = TITLE
    wording = Wording(tag="tag")
    records: tuple[type[Record], ...] = RECORDS
    actions = ACTIONS
    examples: Mapping[str, tuple[str, str]] = EXAMPLES

    def figures(self, state: Reader, scene: int) -> list[Figure]:
        return [*fighters(state, scene)]

    def movement(self, state: Reader, token: Token) -> Movement:
        """Only the characters' moves are counted, and only in rounds."""
        scene = state.get(Scene, token.scene).within or token.scene
        fight, scale = fight_of(state, scene), paces_a_square(state, scene)
        who = state.find(Character, token.owner) if fight.phase != "idle" else None
        paces = moving.paces_left(state, fight, who) if who else limit(state, "near")
        bands = tuple(
            Band(name.title(), min(limit(state, name) / scale, _WIDEST_RING), round=True) for name in LIMITS
        )
        stride = floor(min(paces / scale, _WIDEST_RING))
        called = f"Move {moving.at_most(state, paces)}"
        return Movement(stride, who is not None, bands, "Distant", called, unit=(scale, PACES))

    def fit_grid(self, state: Reader, grid: Grid) -> Grid:
        """Distance is in paces and in a straight line, so that its rings are round."""
        grid = replace(grid, diagonals="true")
        return grid if has_scale(grid) else replace(grid, scale=rules_of(state).paces_a_square, unit=PACES)

    def walk(self, draft: Draft, token: Token, cost: int) -> None:
        if who := draft.find(Fighter, token.owner):
            moving.charge(draft, who, cost * paces_a_square(draft, draft.scene))

    def copy_figure(self, draft: Draft, figure: Figure) -> Figure | None:
        if not isinstance(figure, Foe):
            return figure
        name = unused(figure.name, (other.name for other in fighters(draft, draft.scene)))
        return draft.copy(figure, name=name)

    def forget(self, draft: Draft, record: Record) -> None:
        if not isinstance(record, Fighter):
            return
        gone = record.id
        for scene in [s.id for s in draft.all(Scene)] if record.scene == CAMPAIGN_WIDE else [record.scene]:
            for fight in draft.all(Fight, scene):
                rolled = fight.phase in ("resolve", "done")
                turns = (
                    replace(turn, plan=replace(turn.plan, target=0) if rolled else None)
                    if turn.plan and turn.plan.target == gone
                    else turn
                    for turn in fight.turns
                    if turn.who != gone
                )
                ladder = tuple(entry for entry in fight.ladder if entry.who != gone)
                draft.update(
                    fight,
                    turns=tuple(turns),
                    ladder=ladder,
                    gaps=tuple(gap for gap in fight.gaps if gone not in (gap.a, gap.b)),
                    phase="done" if rolled and all(entry.done for entry in ladder) else fight.phase,
                )

    def adopt(self, draft: Draft, record: Record, box: Zone) -> bool:
        return isinstance(record, Foe)

    def gm_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        return projection.gm_view(state, self, scene)

    def player_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        sight = projection.Sight(state, self, scene, public=True)
        return sight.dressing(), sight.table()

    def gauges(self, state: Reader, scene: int) -> Gauges:
        crew = read_off(
            (who for who in state.all(Character) if who.status != "absent"),
            {"Wounds": lambda who: who.wounds.total, "Burden": lambda who: who.burden},
        )
        foes = read_off(state.all(Foe, scene), {"Foes' Wounds": lambda foe: foe.wounds.total})
        dice = (
            Reading(
                "Usage dice", who.id * _SLOTS + slot, f"{who.name}: {weapon.name}", usage_sides(weapon.usage)
            )
            for who in state.all(Character)
            for slot, weapon in enumerate(who.weapons[:_SLOTS])
            if weapon.usage
        )
        return Gauges("Round", fight_of(state, scene).number, (*crew, *dice, *foes))

    def page(self, state: Reader, record_id: int) -> Page | None:
        who = state.find(Character, record_id)
        return describe.page(who) if who else None

    def describe(self, state: Reader, scene: int, *, public: bool) -> dict[str, Any]:
        return describe.scene(state, self, scene, public=public)

    def describe_characters(self, state: Reader, *, public: bool) -> list[dict[str, Any]]:
        return describe.characters(state, public=public)
