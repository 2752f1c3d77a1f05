"""Zi'Dara as the core sees it."""

from collections.abc import Mapping
from typing import Any

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.gauges import Gauges
from zidara_vtt.model.naming import counted, unused
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure, Record
from zidara_vtt.model.scene import Scene, Token, Zone
from zidara_vtt.model.state import Reader, State
from zidara_vtt.rules.zidara import EXAMPLES, TITLE, library
from zidara_vtt.rules.zidara.actions import ACTIONS
from zidara_vtt.rules.zidara.gauges import gauges
from zidara_vtt.rules.zidara.play import position
from zidara_vtt.rules.zidara.play.table import Actor, actors, round_of, set_turn, turn_of
from zidara_vtt.rules.zidara.play.telegraphing import unsettled
from zidara_vtt.rules.zidara.projection import describe, gm, shared, sheet
from zidara_vtt.rules.zidara.records import RECORDS
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.rules.zidara.sites import actions as sites
from zidara_vtt.rules.zidara.sites import contents
from zidara_vtt.rules.zidara.sites.site import forget_place
from zidara_vtt.views.canvas import Dressing, Movement
from zidara_vtt.views.pages import Page

_USUAL_STRIDE = 3


def play_of(state: Reader, scene: int) -> int:
    """The scene whose rounds are played on this one's map."""
    return state.get(Scene, scene).within or scene


class Zidara:
    key = "zidara"
    title = TITLE
    records = (*RECORDS, *library.RECORDS)
    actions: tuple[type[Action], ...] = (*ACTIONS, *sites.ACTIONS, *contents.ACTIONS, *library.ACTIONS)
    examples: Mapping[str, tuple[str, str]] = EXAMPLES

    def figures(self, state: Reader, scene: int) -> list[Figure]:
        return [*actors(state, scene)]

    def movement(self, state: Reader, token: Token) -> Movement:
        """Only the crew's stride is counted, and only in rounds."""
        who: Actor | None = state.find(Character, token.owner) or state.find(Threat, token.owner)
        now = round_of(state, play_of(state, token.scene))
        stride = who.stride if who else _USUAL_STRIDE
        in_play = isinstance(who, Character) and who.present and now.in_rounds
        if in_play:
            turn = now.turn(token.owner)
            stride = 0 if "no_movement" in turn.marks else max(stride + turn.more_stride - turn.walked, 0)
        return Movement(stride, in_play, position.bands(state), position.BEYOND)

    def walk(self, draft: Draft, token: Token, cost: int) -> None:
        movement = self.movement(draft, token)
        if not movement.counted:
            return
        who = draft.get(Character, token.owner)
        landing = round_of(draft, draft.scene).phase == "landing"
        draft.require(not landing, "The telegraphs are landing, and there are no last-moment reactions.")
        draft.require(
            cost <= movement.stride,
            f"That is {counted(cost, 'square')}, and {who.name} has {movement.stride} of stride left. "
            "A Move action goes further.",
        )
        set_turn(draft, who, walked=turn_of(draft, who).walked + cost)

    def copy_figure(self, draft: Draft, figure: Figure) -> Figure | None:
        if not isinstance(figure, Threat):
            return figure
        kin = figure.kin or figure.name
        draft.update(figure, kin=kin)
        name = unused(figure.name, (other.name for other in actors(draft, draft.scene)))
        return draft.copy(figure, name=name, kin=kin, stands=0, guard=0)

    def forget(self, draft: Draft, record: Record) -> None:
        def without(keys: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(key for key in keys if key != record.id)

        if isinstance(record, Zone) and record.box:
            forget_place(draft, record)
        everywhere = record.scene == CAMPAIGN_WIDE
        for scene in (
            [scene.id for scene in draft.all(Scene)] if everywhere else [play_of(draft, record.scene)]
        ):
            for old in draft.all(Telegraph, scene):
                taken = tuple(pair for pair in old.taken if record.id not in pair)
                new = draft.update(old, targets=without(old.targets), caught=without(old.caught), taken=taken)
                if new.source == record.id or not new.targets or (new.state == "open" and not unsettled(new)):
                    draft.delete(new)

    def adopt(self, draft: Draft, record: Record, box: Zone) -> bool:
        return isinstance(record, Threat | Stake | Clock)

    def gm_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        return gm.gm_view(state, scene)

    def player_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        return shared.player_view(state, scene)

    def with_odds(self, state: State | Draft, scene: int, view: Any) -> object:
        return shared.with_odds(state, scene, view)

    def gauges(self, state: Reader, scene: int) -> Gauges:
        return gauges(state, scene)

    def page(self, state: Reader, record_id: int) -> Page | None:
        who = state.find(Character, record_id)
        return sheet.page(who) if who else None

    def describe(self, state: Reader, scene: int, *, public: bool) -> dict[str, Any]:
        return describe.scene(state, scene, public=public)

    def describe_characters(self, state: Reader, *, public: bool) -> list[dict[str, Any]]:
        return describe.characters(state, public=public)
