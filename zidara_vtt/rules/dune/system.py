"""Dune as the core sees it."""

from collections.abc import Mapping
from typing import Any

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.gauges import Gauges, Reading, read_off
from zidara_vtt.model.records import Figure, Record
from zidara_vtt.model.scene import Token, Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.wording import Wording
from zidara_vtt.rules.dune import EXAMPLES, TITLE
from zidara_vtt.rules.dune.actions import ACTIONS
from zidara_vtt.rules.dune.actions.characters import copy_character
from zidara_vtt.rules.dune.play.pools import pools_of, threat_of
from zidara_vtt.rules.dune.play.removal import forget
from zidara_vtt.rules.dune.play.table import characters, conflict_of
from zidara_vtt.rules.dune.projection import describe, gm, shared, sheet
from zidara_vtt.rules.dune.records import RECORDS, Asset, Character, Task, Trait
from zidara_vtt.views.canvas import Dressing, Movement
from zidara_vtt.views.pages import Page


class Dune:
    key = "dune"
    title = TITLE
    wording = Wording(box="zone", area="area", explored=False, tag="tag")
    records = RECORDS
    actions = ACTIONS
    examples: Mapping[str, tuple[str, str]] = EXAMPLES

    def figures(self, state: Reader, scene: int) -> list[Figure]:
        return [*characters(state, scene)]

    def movement(self, state: Reader, token: Token) -> Movement:
        """Dune moves by zones, so a token has no stride and no range."""
        return Movement(0, False, (), "", measured=False)

    def walk(self, draft: Draft, token: Token, cost: int) -> None:
        pass

    def copy_figure(self, draft: Draft, figure: Figure) -> Figure | None:
        return (
            copy_character(draft, figure)
            if isinstance(figure, Character) and figure.role == "npc"
            else figure
        )

    def forget(self, draft: Draft, record: Record) -> None:
        forget(draft, record)

    def adopt(self, draft: Draft, record: Record, box: Zone) -> bool:
        return isinstance(record, Character | Asset | Trait | Task)

    def gm_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        return gm.gm_view(state, scene)

    def player_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        return shared.player_view(state, scene)

    def gauges(self, state: Reader, scene: int) -> Gauges:
        crew = (who for who in state.all(Character) if who.role == "player" and who.present)
        readings = (
            Reading("Momentum and Threat", 0, "Momentum", pools_of(state).momentum),
            Reading("Momentum and Threat", 1, "Threat", threat_of(state)),
            *read_off(crew, {"Determination": lambda who: who.determination}),
            *read_off(state.all(Task, scene), {"Progress of extended tasks": lambda task: task.progress}),
        )
        return Gauges("Round", conflict_of(state, scene).round, readings)

    def page(self, state: Reader, record_id: int) -> Page | None:
        who = state.find(Character, record_id)
        return sheet.page(state, who) if who else None

    def describe(self, state: Reader, scene: int, *, public: bool) -> dict[str, Any]:
        return describe.scene(state, scene, public=public)

    def describe_characters(self, state: Reader, *, public: bool) -> list[dict[str, Any]]:
        return describe.characters(state, public=public)
