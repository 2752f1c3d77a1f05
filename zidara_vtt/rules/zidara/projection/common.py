"""Wording and arrows that both screens use, each through its own audience's eyes."""

from zidara_vtt.geometry.terrain import anchor
from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.ground import centre_of
from zidara_vtt.model.naming import counted
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import tokens_in
from zidara_vtt.model.veil import for_gm, for_players
from zidara_vtt.rules.zidara.play import telegraphing
from zidara_vtt.rules.zidara.play.blows import Blow
from zidara_vtt.rules.zidara.play.table import Actor, actors, called, is_fogged, round_of
from zidara_vtt.rules.zidara.projection import places
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Round, Telegraph
from zidara_vtt.rules.zidara.records.threats import Stake, Threat
from zidara_vtt.views.canvas import AreaView, ArrowView, Badge, Dressing, End, Look

_AWAY = {"absent": "absent", "blazed": "Blazed", "dead": "dead"}


def status(now: Round, who: Character) -> tuple[str, bool]:
    """How their round stands, and whether they can still act."""
    turn = now.turn(who.id)
    if not who.present:
        return _AWAY[who.status], False
    if not now.in_rounds:
        return "defending" if turn.defence else "", False
    if now.phase != "landing" and turn.actions:
        return counted(turn.actions, "action") + (f" · +{turn.led}" if turn.led else ""), True
    if now.phase != "landing" and (turn.free_moves or "free_answer" in turn.marks):
        return "free Move" if turn.free_moves else "free answer", True
    done = "passed" if turn.actions else "acted"
    return "defending" if turn.defence else "holding" if turn.held else done, False


def on_table(state: Reader, scene: int, *, public: bool) -> list[Telegraph]:
    """This round's telegraphs; outside rounds, those that are pending."""
    now = round_of(state, scene)
    return [
        telegraph
        for telegraph in state.all(Telegraph, scene)
        if (
            not public
            if telegraph.state == "draft"
            else telegraph.state == "open" or _of_round(now, telegraph)
        )
    ]


def _of_round(now: Round, telegraph: Telegraph) -> bool:
    return now.in_rounds and telegraph.round == now.number


def route(state: Reader, telegraph: Telegraph, *, public: bool) -> str:
    heard = for_players if public else for_gm
    source = heard(telegraphing.source_called(state, telegraph))
    if source and not public and telegraphing.source_is_unseen(state, telegraph):
        source += " (unseen)"
    return f"{source} → {heard(telegraphing.targets_called(state, telegraph))}".strip()


def remark(state: Reader, telegraph: Telegraph, coming: list[Blow], *, public: bool) -> str:
    if telegraph.state == "stopped":
        who = state.find(Character, telegraph.answered_by)
        return f"answered by {who.name}" if who else "blocked"
    if telegraph.state in ("landed", "gone"):
        return telegraph.state
    diverted = [
        f"{blow.how} by {called(state.get(Named, blow.victim))}"
        for blow in coming
        if blow.telegraph.id == telegraph.id and blow.how != "aimed"
    ]
    parts = [
        "one answer" * telegraph.one_answer,
        telegraphing.effect_words(telegraph.effect),
        *dict.fromkeys(diverted),
    ]
    return (for_players if public else for_gm)(" · ".join(filter(None, parts)))


def badges(who: Actor) -> tuple[Badge, ...]:
    return tuple(Badge(condition.name, condition.die, condition.good) for condition in who.conditions)


def dressing(state: Reader, scene: int, coming: list[Blow], *, public: bool) -> Dressing:
    looks = {who.id: _look(who, public=public) for who in actors(state, scene) if not (public and who.hidden)}
    tokens = [token for token in tokens_in(state, scene) if token.owner and not (public and token.hidden)]
    ends = {token.owner: End(centre_of(state, token), token.size / 2) for token in tokens}
    ground = map_of(state, scene)
    for zone in state.all(Zone, ground):
        if not zone.outline or (public and (zone.hidden or is_fogged(state, zone))):
            continue
        ends[zone.id] = End(anchor(zone.outline), 0.0)
        # Whoever is in a box has no token, and the box stands for them.
        ends = {key: ends[zone.id] for key in zone.holds if key in looks} | ends
    ends |= {
        stake.id: ends[stake.zone]
        for stake in state.all(Stake, scene)
        if stake.zone in ends and not (public and stake.hidden)
    }
    aims = [(blow.telegraph, blow.victim) for blow in coming]
    if not public:
        aims += [
            (t, target) for t in state.all(Telegraph, scene) if t.state == "draft" for target in t.targets
        ]
    arrows = []
    for telegraph, victim in aims:
        unseen = telegraphing.source_is_unseen(state, telegraph)
        if victim in ends and not (public and unseen and victim == telegraph.source):
            start = None if (public and unseen) or victim == telegraph.source else ends.get(telegraph.source)
            dashed = not public and (unseen or telegraph.state == "draft")
            arrows.append(
                ArrowView(telegraph.id, start, ends[victim], telegraph.dice, telegraph.name, dashed)
            )
    areas = tuple(
        AreaView(area.label, area.cells) for area in round_of(state, scene).areas if area.map == ground
    )
    return Dressing(looks, tuple(arrows), places.contents(state, scene, public=public), areas)


def _look(who: Actor, *, public: bool) -> Look:
    if isinstance(who, Threat):
        return Look(
            "foe" if who.allegiance == "foe" else "crew", badges(who), who.fallen, not (public or who.fallen)
        )
    return Look("crew", badges(who), down=not who.present)
