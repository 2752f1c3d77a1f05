"""What both screens say in the same words."""

from collections import defaultdict

from zidara_vtt.model.boxes import box_of
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.play.pools import pools_of, threat_of
from zidara_vtt.rules.dune.play.secrets import unseen
from zidara_vtt.rules.dune.play.table import (
    characters,
    conflict_of,
    in_play,
    on_board,
    owner_of,
    side_of,
    standing_of,
    zone_of,
)
from zidara_vtt.rules.dune.play.tasks import requirement_of
from zidara_vtt.rules.dune.play.turns import side_up, turn_for, watches
from zidara_vtt.rules.dune.play.zones import in_reach
from zidara_vtt.rules.dune.records import Asset, Character, Piece, Task, Trait
from zidara_vtt.rules.dune.terms import MOST_MOMENTUM, USUAL_COST, Side
from zidara_vtt.rules.dune.views import InReach, PoolsView, Track, TurnView
from zidara_vtt.views.canvas import Badge, Content, Dressing, Glow, Look, TokenSide

_COLOURS: dict[Side, TokenSide] = {"players": "crew", "opposition": "foe"}


def pools(state: Reader) -> PoolsView:
    now = pools_of(state)
    return PoolsView(now.momentum, MOST_MOMENTUM, now.spare, threat_of(state))


def ready(state: Reader, scene: int, who: Character) -> bool:
    return who.present and not standing_of(state, scene, who).defeated and bool(turn_for(state, scene, who))


def turn(state: Reader, scene: int) -> TurnView:
    now = conflict_of(state, scene)
    if not now.round:
        return TurnView(now.kind, 0, None, "", "")
    names = [who.name for who in characters(state, scene) if not who.hidden and ready(state, scene, who)]
    either = " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
    heading = f"{now.kind.title()}, round {now.round}"
    return TurnView(now.kind, now.round, side_up(state, scene), heading, either and f"{either} to act")


def status(state: Reader, scene: int, who: Character) -> str:
    standing = standing_of(state, scene, who)
    if not who.present:
        return "absent"
    if standing.defeated:
        remark = standing.lasting or "stabilised" * standing.stabilised
        return f"defeated: {remark}" if remark else "defeated"
    words = {"free": "", "own": "to act", "again": "again, at +1", "extra": "extra action"}
    now = turn_for(state, scene, who)
    if now:
        return words[now]
    return "watching" if watches(state, scene, who) else "acted" if standing.acted else "waiting"


def remarks(asset: Asset) -> tuple[str, ...]:
    flags = {
        "intangible": not asset.tangible,
        "defensive": asset.defensive,
        "fixed": not asset.movable,
        "temporary": asset.temporary,
        "in hand": asset.in_hand,
        "parries": asset.parries,
        "ranged": asset.ranged,
        "vehicle": asset.vehicle,
        "military": asset.military,
    }
    return tuple(word for word, holds in flags.items() if holds)


def track(state: Reader, task: Task) -> Track:
    needed = requirement_of(state, task)
    return Track(task.id, task.name, min(task.progress, needed), needed, task.done, task.target)


def where(state: Reader, trait: Trait) -> str:
    bearer = state.find(Named, trait.on)
    return bearer.name if bearer else ""


def icon_of(asset: Asset) -> str:
    if asset.defensive:
        return "shield"
    if not asset.tangible:
        return "sparkles"
    return "plane" if asset.vehicle else "flag" if asset.military else "sword" if asset.in_hand else "package"


def dressing(
    state: Reader,
    scene: int,
    people: list[Character],
    assets: list[Asset],
    traits: list[Trait],
    *,
    public: bool,
) -> Dressing:
    """The pieces in each box, of those that one audience may see. The core marks the players' characters."""
    contents: defaultdict[int, list[Content]] = defaultdict(list)
    looks = {}
    for who in people:
        down, colour = standing_of(state, scene, who).defeated, _COLOURS[who.side]
        badges = tuple(Badge(trait.name, 0, trait.kind == "trait") for trait in traits if trait.on == who.id)
        looks[who.id] = Look(colour, badges, down)
        if who.role == "npc" and who.present and (box := box_of(state, scene, who.id)):
            contents[box.id].append(
                Content(
                    who.id, who.name, "skull" if down else "user", 0, colour, down, who.hidden, piece=True
                )
            )
    for asset in assets:
        owner = owner_of(state, asset)
        if (
            (box := zone_of(state, scene, asset))
            and on_board(state, scene, asset)
            and (not owner or owner.present)
        ):
            colour, aside = _COLOURS[side_of(state, asset)], not in_play(state, scene, asset)
            hidden = unseen(state, scene, asset)
            # In a zone that bears the owner's name, saying it again only makes the letters smaller.
            note = owner.name if owner and owner.name != box.name else ""
            grade = f"Q{asset.quality}" * bool(asset.quality)
            piece = Content(asset.id, asset.name, icon_of(asset), 0, colour, aside, hidden, True, note, grade)
            contents[box.id].append(piece)
    for trait in (trait for trait in traits if state.find(Zone, trait.on)):
        obstacle = trait.kind == "obstacle"
        past = ", ".join(who.name for who in people if who.id in trait.passed)
        terms = f"Difficulty {trait.difficulty}" + f"; passed by {past}" * bool(past)
        text = f"{trait.name} ({terms})" if obstacle else trait.name
        icon = "triangle-alert" if obstacle else "info"
        contents[trait.on].append(Content(trait.id, text, icon, hidden=trait.hidden))
    # Selecting an enemy piece is how the GM plans, so the players see the reach only of their own.
    pieces: list[Piece] = [*people, *assets]
    reach = {
        piece.id: _glows(in_reach(state, scene, piece, public=public))
        for piece in pieces
        if not public or side_of(state, piece) == "players"
    }
    absent = frozenset(who.id for who in state.all(Character) if not who.present)
    held = {box: tuple(things) for box, things in contents.items()}
    return Dressing(looks, (), held, reach=reach, absent=absent)


def _glows(reach: InReach) -> dict[int, Glow]:
    far = Glow(f"Costs {USUAL_COST}", far=True)
    return dict.fromkeys(reach.near, Glow("One move")) | dict.fromkeys(reach.far, far)
