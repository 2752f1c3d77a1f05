"""What the GM's docks show of Avatar Legends."""

from msgspec import Struct

from zidara_vtt.rules.avatar.records import Character, Combatant, HouseRules, Npc
from zidara_vtt.rules.avatar.terms import Approach, MoveName, Stat, Step
from zidara_vtt.rules.avatar.views import EffectView, Engagement, Standing, StatusView
from zidara_vtt.rules.avatar.vocabulary import Technique


class GmEffect(Struct, frozen=True):
    """`invoke` and `edit_effect` take `owner` and `number`."""

    number: int
    owner: int
    view: EffectView
    invokable: bool
    secret: bool


class MoveView(Struct, frozen=True):
    """A move as it would be rolled now, before any principle, target or help. `target` is "", "npc" or
    "anyone"."""

    key: MoveName
    title: str
    stat: Stat | None
    target: str
    modifiers: tuple[tuple[str, int], ...]
    total: int


class ConditionView(Struct, frozen=True):
    name: str
    marked: bool
    hinders: str
    cleared_by: str


class SheetView(Struct, frozen=True):
    """`techniques` are in the order of the sheet's own list. Only characters have `moves`."""

    sheet: Character | Npc
    standing: Standing
    conditions: tuple[ConditionView, ...]
    statuses: tuple[StatusView, ...]
    effects: tuple[GmEffect, ...]
    techniques: tuple[Technique, ...]
    moves: tuple[MoveView, ...]
    engaged: tuple[int, ...]
    engaged_names: tuple[str, ...]
    on_map: bool

    @property
    def id(self) -> int:
        return self.sheet.id


class OfferView(Struct, frozen=True):
    """A row of the picker. It may be used if there are no `reasons`. `cost` is the least fatigue, `targets`
    those it could be used on, and `remark` says where it comes from or what else it takes."""

    technique: Technique
    level: str
    reasons: tuple[str, ...]
    cost: int
    targets: tuple[int, ...]
    remark: str


class CombatantView(Struct, frozen=True):
    """`barred` gives each approach that can't be chosen, with why. `waits` says why they can't act now.
    `allowance` says in words what they may use. One who is `due` has something left to do, in this step or
    a later one."""

    part: Combatant
    name: str
    secret: bool
    barred: tuple[tuple[Approach, str], ...]
    waits: str
    allowance: str
    offers: tuple[OfferView, ...]
    due: bool


class ExchangeView(Struct, frozen=True):
    """`place` is the step's number, from 1 to 7, in `steps`. Once revealed, combatants are in the order in
    which they resolve."""

    number: int
    step: Step
    place: int
    steps: tuple[str, ...]
    combatants: tuple[CombatantView, ...]


class GmTable(Struct, frozen=True):
    """`exchanges` counts those of this fight, and `own` names the GM's techniques in the `library`."""

    characters: tuple[SheetView, ...]
    npcs: tuple[SheetView, ...]
    exchange: ExchangeView | None
    exchanges: int
    engagements: tuple[Engagement, ...]
    rivals: tuple[int, ...]
    rules: HouseRules
    library: tuple[Technique, ...]
    own: tuple[str, ...]
