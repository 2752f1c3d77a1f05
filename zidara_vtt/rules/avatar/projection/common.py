"""What both windows show alike."""

from collections.abc import Iterable

from zidara_vtt.model.naming import counted
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import for_gm, for_players
from zidara_vtt.rules.avatar.play import picker
from zidara_vtt.rules.avatar.play.facts import keeping, statuses_of
from zidara_vtt.rules.avatar.play.lasting import named_in
from zidara_vtt.rules.avatar.play.table import about_foe, actor, is_down, is_foe
from zidara_vtt.rules.avatar.records import Actor, Combatant, Fight, Lasting, Npc
from zidara_vtt.rules.avatar.terms import APPROACHES, POSITIVE, STATUS_RULES, Band, Step
from zidara_vtt.rules.avatar.views import ICONS, EffectView, Standing, StatusView
from zidara_vtt.views.canvas import Badge, Dressing, Look

STEP_TITLES: dict[Step, str] = {
    "choosing": "Choose approaches",
    **{key: title.capitalize() for key, title in APPROACHES.items()},
    "results": "Lost balance and taken out",
}
_ALLOWED: dict[Band, str] = {
    "miss": "One basic technique, for a shift away from center",
    "weak": "One basic or mastered technique",
    "strong": "Two basic or mastered, one practiced, or one learned for 1 fatigue",
}
_LOCKS = {"center": "until balance is at center", "metal": "until the metal is bent or the fight ends"}


def standing_of(fight: Fight, who: Actor) -> Standing:
    if is_down(who):
        return "taken out" if who.out == "yes" else "lost balance"
    if who.id in fight.gone:
        return "escaped"
    return "falling" if who.out == "due" else "toppling" if who.lost == "due" else "standing"


def concerns_hidden(state: Reader, lasting: Lasting) -> bool:
    return any(actor(state, key).hidden for key in (lasting.owner, lasting.holder, lasting.other) if key)


def status_views(state: Reader, fight: Fight, who: Actor) -> tuple[StatusView, ...]:
    kept = [each for each in keeping(state, fight, who) if not concerns_hidden(state, each)]
    lasts = {each.form.keeps: f"while {each.name} lasts" for each in kept}
    for status in who.statuses:
        timed = f"for {counted(status.exchanges, 'exchange')}" if status.exchanges else ""
        lasts[status.name] = _LOCKS.get(status.lock) or timed
        if status.only:
            lasts[status.name] += f", with {status.only} only"
    names = statuses_of(state, fight, who)
    return tuple(
        StatusView(name, name in POSITIVE, STATUS_RULES[name], lasts.get(name, "")) for name in names
    )


def effect_view(state: Reader, fight: Fight, lasting: Lasting, *, public: bool) -> EffectView:
    named = "" if public and lasting.secret else named_in(lasting)
    owner = actor(state, lasting.owner).name
    text = (for_players if public else for_gm)(about_foe(state, lasting.form.text, lasting.other))
    return EffectView(lasting.name, text, owner, lasting.hold, named, not fight.is_live(lasting))


def allowance(state: Reader, fight: Fight, who: Actor, part: Combatant) -> str:
    favored, more = picker.extras(state, fight, who, part)
    if isinstance(who, Npc):
        count = part.count if part.resolved else picker.npc_count(state, fight, who)
        return counted(count + favored + more, "technique")
    if part.band and part.band != "miss" and any(each.level != "granted" for each in part.used) and not more:
        return "Another basic or mastered technique"
    only = f" ({training})" if (training := picker.favored_only(state, fight, who)) else ""
    extras = f", and one more for Favored{only}" * favored + f", and {more} more" * bool(more)
    return _ALLOWED[part.band] + extras if part.band else ""


def dressing(state: Reader, fight: Fight, seen: Iterable[Actor], *, public: bool) -> Dressing:
    looks = {}
    for who in seen:
        badges = [Badge(name, 0, name in POSITIVE, ICONS[name]) for name in statuses_of(state, fight, who)]
        conditions = who.told_conditions if public and isinstance(who, Npc) else who.conditions
        badges += [Badge(name, 0, False, ICONS.get(name, "")) for name in conditions]
        down = is_down(who) or who.id in fight.gone
        looks[who.id] = Look("foe" if is_foe(who) else "crew", tuple(badges), down, aims=not down)
    return Dressing(looks, (), ties=tuple(pair for pair in fight.engaged if looks.keys() >= set(pair)))
