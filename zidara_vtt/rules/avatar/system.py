"""Avatar Legends as the core sees it."""

from collections.abc import Mapping
from typing import Any

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.gauges import Gauges, read_off
from zidara_vtt.model.naming import unused
from zidara_vtt.model.records import Figure, Record
from zidara_vtt.model.scene import Scene, Token, Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.wording import Wording
from zidara_vtt.rules.avatar import EXAMPLES, TITLE
from zidara_vtt.rules.avatar.actions import ACTIONS
from zidara_vtt.rules.avatar.play.table import actors, apart_from, fight_of
from zidara_vtt.rules.avatar.projection import describe, gm, shared
from zidara_vtt.rules.avatar.records import RECORDS, Character, Fight, Npc
from zidara_vtt.views.canvas import Dressing, Movement
from zidara_vtt.views.pages import Page


class Avatar:
    key = "avatar"
    title = TITLE
    wording = Wording(tag="tag")
    records: tuple[type[Record], ...] = RECORDS
    actions = ACTIONS
    examples: Mapping[str, tuple[str, str]] = EXAMPLES

    def figures(self, state: Reader, scene: int) -> list[Figure]:
        return [*actors(state, scene)]

    def movement(self, state: Reader, token: Token) -> Movement:
        """The game measures nothing: reach is a matter of the story."""
        return Movement(0, False, (), "", measured=False)

    def walk(self, draft: Draft, token: Token, cost: int) -> None:
        """Walking costs nothing."""

    def copy_figure(self, draft: Draft, figure: Figure) -> Figure | None:
        if not isinstance(figure, Npc):
            return figure
        name = unused(figure.name, (other.name for other in actors(draft, draft.scene)))
        return draft.copy(figure, name=name)

    def forget(self, draft: Draft, record: Record) -> None:
        if not isinstance(record, Character | Npc):
            return
        key = record.id
        for who in draft.all(Character):
            draft.update(who, bonuses=tuple(bonus for bonus in who.bonuses if bonus.against != key))
        for scene in [record.scene] if record.scene else [scene.id for scene in draft.all(Scene)]:
            for fight in draft.all(Fight, scene):
                draft.update(
                    fight,
                    combatants=tuple(part for part in fight.combatants if part.who != key),
                    rivals=tuple(other for other in fight.rivals if other != key),
                    gone=tuple(other for other in fight.gone if other != key),
                    deeds=tuple(deed for deed in fight.deeds if key not in (deed.by, deed.on)),
                    **apart_from(fight, key),
                )

    def adopt(self, draft: Draft, record: Record, box: Zone) -> bool:
        return isinstance(record, Npc)

    def gm_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        return gm.gm_view(state, scene)

    def player_view(self, state: Reader, scene: int) -> tuple[Dressing, object]:
        return shared.player_view(state, scene)

    def gauges(self, state: Reader, scene: int) -> Gauges:
        companions = read_off(
            (who for who in state.all(Character) if who.present),
            {
                "Fatigue": lambda who: who.fatigue,
                "Conditions": lambda who: len(who.conditions),
                "Balance, toward the first principle": lambda who: who.balance,
            },
        )
        others = read_off(
            state.all(Npc, scene),
            {
                "NPCs' fatigue": lambda who: who.fatigue,
                "NPCs' conditions": lambda who: len(who.conditions),
                "NPCs' balance": lambda who: who.balance,
            },
        )
        return Gauges("Exchange", fight_of(state, scene).exchange, (*companions, *others))

    def page(self, state: Reader, record_id: int) -> Page | None:
        who = state.find(Character, record_id)
        return describe.page(who) if who else None

    def describe(self, state: Reader, scene: int, *, public: bool) -> dict[str, Any]:
        return describe.scene(state, scene, public=public)

    def describe_characters(self, state: Reader, *, public: bool) -> list[dict[str, Any]]:
        return describe.characters(state, public=public)
