"""The table's own settings and techniques."""

from msgspec.structs import fields, replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import fold, pick, same
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.sheets import edit_told
from zidara_vtt.rules.avatar.actions.sheets import limits, within_limits
from zidara_vtt.rules.avatar.actions.wording import HOUSE_RULES
from zidara_vtt.rules.avatar.play.table import house_rules
from zidara_vtt.rules.avatar.records import Actor, Character, HouseRules, Npc, OwnTechnique, Score, Tracks
from zidara_vtt.rules.avatar.techniques import library, rulebook
from zidara_vtt.rules.avatar.vocabulary import Borrow, Lasts, Soften, Technique, Then, every_effect


def _everyone(draft: Draft) -> list[Actor]:
    return [*draft.all(Character), *(npc for scene in draft.all(Scene) for npc in draft.all(Npc, scene.id))]


class SetHouseRules(Action, frozen=True, kw_only=True, tag="set_house_rules"):
    """Change what the rulebook doesn't itself say. `character` and each tier take the lengths of `fatigue`,
    `conditions` and `balance`, and every sheet that had the old length gets the new."""

    character: Tracks | None = None
    minor: Tracks | None = None
    major: Tracks | None = None
    master: Tracks | None = None
    legendary: Tracks | None = None
    full_track_pays: bool | None = None
    overflow_is_conditions: bool | None = None
    least_modifier: Score | None = None
    most_modifier: Score | None = None
    guilty_denial: Score | None = None
    repeat_techniques: bool | None = None
    use_makes_practiced: bool | None = None

    def apply(self, draft: Draft) -> None:
        old = house_rules(draft)
        given = self.given(*(field.name for field in fields(old) if field.name not in ("id", "scene")))
        new = draft.update(old, **given) if old.id else draft.add(HouseRules, scene=CAMPAIGN_WIDE, **given)
        if new.least_modifier > new.most_modifier:
            raise Refusal("The least modifier can't be more than the most.")
        for who in _everyone(draft):
            kind = who.tier if isinstance(who, Npc) else "character"
            before, after = limits(getattr(old, kind)), limits(getattr(new, kind))
            draft.update(who, **{name: after[name] for name in after if getattr(who, name) == before[name]})
            within_limits(draft, who)
        draft.note(edit_told("At this table,", self, HOUSE_RULES) if given else "The table's rules stay.")


class AddTechnique(Action, frozen=True, kw_only=True, tag="add_technique"):
    """Add a `technique` of the GM's own, in the form of those in resources/rules/avatar. It replaces any
    of the same name, the rulebook's included. `renames` is one of the GM's that it was until now."""

    technique: Technique
    renames: Ref | None = None

    def apply(self, draft: Draft) -> None:
        technique = self.technique
        _check(technique)
        if self.renames is not None:
            _rename(
                draft, pick(draft.all(OwnTechnique), self.renames, "technique of the GM's"), technique.name
            )
        if old := next((own for own in draft.all(OwnTechnique) if same(own.name, technique.name)), None):
            draft.update(old, name=technique.name, technique=technique)
        else:
            draft.add(OwnTechnique, scene=CAMPAIGN_WIDE, name=technique.name, technique=technique)
        draft.note(f"Wrote the technique {technique.name}.")


def _rename(draft: Draft, own: OwnTechnique, name: str) -> None:
    if not same(own.name, name) and fold(name) in library(draft):
        raise Refusal(f"There is already a technique called {name}.")
    draft.update(own, name=name)
    for who in [] if fold(own.name) in rulebook() else _everyone(draft):
        known = (replace(k, name=name) if same(k.name, own.name) else k for k in who.techniques)
        draft.update(who, techniques=tuple(known))


def _check(technique: Technique) -> None:
    effects = every_effect(technique.effects)
    reacting = every_effect(tuple(effect for effect in effects if isinstance(effect, Lasts)))
    if technique.least > technique.most:
        raise Refusal(f'{technique.name}: "least" can\'t be more than "most".')
    for effect in effects:
        used = rulebook().get(fold(effect.technique)) if isinstance(effect, Borrow) else None
        if isinstance(effect, Borrow) and (used is None or used.family != "basic"):
            raise Refusal(f'{technique.name}: "{effect.technique}" is not a basic technique.')
        if any(effect is each for each in reacting) and not isinstance(effect, Lasts):
            continue
        if isinstance(effect, Soften) or (
            isinstance(effect, Then) and effect.to not in ("learn", "rechoose")
        ):
            raise Refusal(
                f"{technique.name}: softening harm, stopping, spending and ending belong in a reaction."
            )
        if effect.on in ("target", "aim") and not (technique.aim or _binds_targets(technique)):
            raise Refusal(f'{technique.name} has an effect on its target, so it needs an "aim".')


def _binds_targets(technique: Technique) -> bool:
    return any(effect.on not in ("self", "target", "aim") for effect in every_effect(technique.effects))


class RemoveTechnique(Action, frozen=True, kw_only=True, tag="remove_technique"):
    """Remove one of the GM's own techniques, from the sheets too unless the rulebook has one of that name."""

    technique: Ref

    def apply(self, draft: Draft) -> None:
        own = pick(draft.all(OwnTechnique), self.technique, "technique of the GM's")
        draft.delete(own)
        for who in [] if fold(own.name) in rulebook() else _everyone(draft):
            draft.update(who, techniques=tuple(k for k in who.techniques if not same(k.name, own.name)))
        draft.note(f"Removed the technique {own.name}.")


ACTIONS = (SetHouseRules, AddTechnique, RemoveTechnique)
