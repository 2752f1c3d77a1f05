"""The players' view, made field by field from what they may know."""

from msgspec.structs import asdict, replace

from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.play.secrets import unseen
from zidara_vtt.rules.dune.play.table import assets, characters, conflict_of, side_of, standing_of, zone_of
from zidara_vtt.rules.dune.play.zones import in_reach
from zidara_vtt.rules.dune.projection import common
from zidara_vtt.rules.dune.records import Asset, Character, Die, Piece, Result, Task, Trait
from zidara_vtt.rules.dune.views import (
    SharedAsset,
    SharedCharacter,
    SharedDie,
    SharedResult,
    SharedTable,
    SharedTrait,
)
from zidara_vtt.views.canvas import Dressing


def player_view(state: Reader, scene: int) -> tuple[Dressing, SharedTable]:
    people = [who for who in characters(state, scene) if who.present and not who.hidden]
    places = {box.id for box in boxes(state, scene) if not box.hidden}
    known = {0, *places, *(who.id for who in people)}
    things = [a for a in assets(state, scene) if a.owner in known and not unseen(state, scene, a)]
    known |= {asset.id for asset in things}
    traits = [trait for trait in state.all(Trait, scene) if not trait.hidden and trait.on in known]
    tasks = [task for task in state.all(Task, scene) if not task.hidden and task.target in known]
    result = conflict_of(state, scene).result
    table = SharedTable(
        common.turn(state, scene),
        common.pools(state),
        tuple(_character(state, scene, who) for who in people),
        tuple(_asset(state, scene, asset) for asset in things),
        tuple(common.track(state, task) for task in tasks),
        tuple(_trait(state, trait) for trait in traits),
        shared_result(result) if result else None,
    )
    dressing = common.dressing(state, scene, people, things, traits, public=True)
    contents = {box: pieces for box, pieces in dressing.contents.items() if box in places}
    return replace(dressing, contents=contents), table


def _zone(state: Reader, scene: int, piece: Piece) -> int:
    zone = zone_of(state, scene, piece)
    return zone.id if zone and not zone.hidden else 0


def _character(state: Reader, scene: int, who: Character) -> SharedCharacter:
    standing, theirs = standing_of(state, scene, who), who.role != "npc"
    return SharedCharacter(
        who.id,
        who.name,
        who.portrait,
        who.side,
        who.minor,
        who.determination if theirs else None,
        who.traits if theirs else (),
        common.status(state, scene, who),
        common.ready(state, scene, who),
        standing.defeated,
        standing.resisted,
        _zone(state, scene, who),
        in_reach(state, scene, who, public=True),
        tuple(asdict(who.skills).items()) if theirs else (),
        tuple(asdict(who.drives).items()) if theirs else (),
    )


def _asset(state: Reader, scene: int, asset: Asset) -> SharedAsset:
    return SharedAsset(
        asset.id,
        asset.name,
        asset.owner,
        side_of(state, asset),
        asset.quality,
        common.remarks(asset),
        asset.id in conflict_of(state, scene).aside,
        _zone(state, scene, asset),
        in_reach(state, scene, asset, public=True),
    )


def _trait(state: Reader, trait: Trait) -> SharedTrait:
    difficulty = trait.difficulty if trait.kind == "obstacle" else None
    return SharedTrait(trait.id, trait.name, trait.kind, trait.on, common.where(state, trait), difficulty)


def _dice(dice: tuple[Die, ...]) -> tuple[SharedDie, ...]:
    return tuple(SharedDie(die.face, die.successes, die.complication, die.helper) for die in dice)


def shared_result(it: Result) -> SharedResult:
    return SharedResult(
        it.title, it.side, _dice(it.dice), _dice(it.against), it.successes, it.difficulty, it.passed
    )
