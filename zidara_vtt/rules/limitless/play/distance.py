"""Who is how far from whom: from the map where both are on it, and else from what the table has said."""

from itertools import pairwise
from math import ceil, dist

from msgspec.structs import replace

from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.reach import LONGEST_WALK, reach, route
from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.ground import distance_between, has_line_of_fire, terrain_of
from zidara_vtt.model.scene import Grid, Scene, Token
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import token_of, tokens_in
from zidara_vtt.rules.limitless.play.table import current, fight_of, opponents, rules_of, set_fight, unseen
from zidara_vtt.rules.limitless.records import Fighter, Gap
from zidara_vtt.rules.limitless.views import BandName

LIMITS: dict[BandName, int] = {"close": 10, "near": 20, "far": 50}
BANDS: tuple[BandName, ...] = ("close", "near", "far", "distant")
PACES = "paces"
_HAIR = 1e-6


def has_scale(grid: Grid) -> bool:
    return bool(grid.unit.strip()) or grid.scale != 1


def paces_a_square(state: Reader, scene: int) -> float:
    """The scene's scale, or the table's own for a scene that has been given none."""
    grid = state.get(Scene, map_of(state, scene)).grid
    return grid.scale if has_scale(grid) else rules_of(state).paces_a_square


def limit(state: Reader, band: BandName) -> float:
    """The most paces that are still in the band."""
    return LIMITS[band] + (_HAIR if rules_of(state).boundary == "nearer" else -_HAIR)


def band_at(state: Reader, paces: float) -> BandName:
    return next((band for band in LIMITS if paces <= limit(state, band)), "distant")


def tokens_of(state: Reader, scene: int, a: Fighter, b: Fighter) -> tuple[Token, Token] | None:
    mine, theirs = token_of(state, scene, a.id), token_of(state, scene, b.id)
    return (mine, theirs) if mine and theirs else None


def band_between(state: Reader, scene: int, a: Fighter, b: Fighter) -> BandName | None:
    """None if nobody has said."""
    if "distant" in (a.status, b.status):
        return "distant"
    if pair := tokens_of(state, scene, a, b):
        return band_at(state, distance_between(state, *pair) * paces_a_square(state, scene))
    return next((gap.band for gap in fight_of(state, scene).gaps if {gap.a, gap.b} == {a.id, b.id}), None)


def walled_off(state: Reader, scene: int, a: Fighter, b: Fighter) -> bool:
    pair = tokens_of(state, scene, a, b)
    return pair is not None and not has_line_of_fire(state, *pair)


def is_close(state: Reader, scene: int, a: Fighter, b: Fighter) -> bool:
    return band_between(state, scene, a, b) == "close" and not walled_off(state, scene, a, b)


def has_left(state: Reader, scene: int, who: Fighter) -> bool:
    """Whether they are Distant from all of the other side that is known to be in the fight."""
    others = [o for o in opponents(state, scene, who) if o.status == "present" and not unseen(state, o)]
    apart = bool(others) and all(band_between(state, scene, who, other) == "distant" for other in others)
    return who.status == "distant" or (who.standing and apart)


def engaged(state: Reader, scene: int, who: Fighter) -> list[Fighter]:
    """Enemies who are Close, or who are about to be. One who is unseen doesn't count until it shows."""
    fight = fight_of(state, scene)

    def charges(a: Fighter, b: Fighter) -> bool:
        plan = fight.plan(a.id) if fight.phase in ("declare", "roll") else None
        return plan is not None and plan.kind == "melee" and plan.target == b.id

    return [
        other
        for other in opponents(state, scene, who)
        if who.standing and not unseen(state, other)
        if is_close(state, scene, who, other) or charges(who, other) or charges(other, who)
    ]


def set_gap(draft: Draft, a: Fighter, b: Fighter, band: BandName) -> None:
    others = (gap for gap in current(draft).gaps if {gap.a, gap.b} != {a.id, b.id})
    set_fight(draft, gaps=(*others, Gap(a=a.id, b=b.id, band=band)))


def way_into(draft: Draft, mine: Token, theirs: Token, band: BandName) -> tuple[Token, float] | None:
    """The token at the first free place in that band of the other, on its way there, and the paces to it."""
    terrain, scale = terrain_of(draft, draft.scene), paces_a_square(draft, draft.scene)
    lattice, way = terrain.lattice, route(terrain, mine.at, mine.size, theirs.at)
    if way is None:
        return None
    places = list(way[0])
    if lattice.kind == "none":
        # A gridless way has only its corners.
        places = [
            (round(ax + (bx - ax) * step / steps, 2), round(ay + (by - ay) * step / steps, 2))
            for (ax, ay), (bx, by) in pairwise(places)
            for steps in [max(1, ceil(4 * lattice.distance((ax, ay), (bx, by))))]
            for step in range(1, steps + 1)
        ]
    others = [t for t in tokens_in(draft, draft.scene) if t.id != mine.id and not t.hidden]
    fits = []
    for at in places:
        there = Token(id=mine.id, scene=mine.scene, name=mine.name, at=at, size=mine.size)
        within = distance_between(draft, there, theirs) * scale <= limit(draft, band)
        if within and (band != "close" or has_line_of_fire(draft, there, theirs)):
            fits.append(there)
            if all(distance_between(draft, there, other) >= 1 for other in others):
                fits = [there]
                break
    walked = route(terrain, mine.at, mine.size, fits[0].at) if fits else None
    return (fits[0], walked[1] * scale) if walked else None


def way_to_melee(draft: Draft, who: Fighter, other: Fighter, paces: float) -> tuple[Token, float] | None:
    """The nearest free square within so many paces that is Close to the other. Where there is a choice it is
    Close to no more of their side, whose Difficulty would change after they have declared."""
    pair, terrain = tokens_of(draft, draft.scene, who, other), terrain_of(draft, draft.scene)
    if pair is None or terrain.lattice.kind == "none":
        return None
    (mine, theirs), lattice, scale = pair, terrain.lattice, paces_a_square(draft, draft.scene)
    close = limit(draft, "close") / scale
    standing = [t for t in tokens_in(draft, draft.scene) if t.id != mine.id and not t.hidden]
    enemies = {each.id for each in opponents(draft, draft.scene, who) if not unseen(draft, each)}
    bystanders = [token for token in standing if token.owner in enemies - {other.id}]

    def apart(at: Point, token: Token) -> float:
        return lattice.distance(at, token.at, mine.size, token.size)

    def drawbacks(at: Cell) -> tuple[int, float, float]:
        drawn_in = sum(apart(at, token) <= close for token in bystanders)
        return drawn_in, costs[at], dist(at, mine.at) + dist(at, theirs.at)

    costs = reach(terrain, lattice.cell_of(mine.at), mine.size, int(min(paces / scale, LONGEST_WALK))).costs
    for at in sorted((at for at in costs if apart(at, theirs) <= close), key=drawbacks):
        there = replace(mine, at=at)
        if all(apart(at, token) >= 1 for token in standing) and has_line_of_fire(draft, there, theirs):
            return there, costs[at] * scale
    return None
