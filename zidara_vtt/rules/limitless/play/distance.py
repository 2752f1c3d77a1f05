"""Who is how far from whom: from the map where both are on it, and else from what the table has said."""

from collections.abc import Iterable
from math import inf

from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.ground import distance_between, has_line_of_fire
from zidara_vtt.model.scene import Grid, Scene, Token
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import token_of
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


def nearest_first(state: Reader, scene: int, who: Fighter, others: Iterable[Fighter]) -> list[Fighter]:
    """Last come those whose distance nobody has said."""

    def apart(other: Fighter) -> tuple[int, float]:
        pair, band = tokens_of(state, scene, who, other), band_between(state, scene, who, other)
        return (*BANDS, None).index(band), distance_between(state, *pair) if pair else inf

    return sorted(others, key=apart)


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
    """Enemies who are Close. One who is unseen doesn't count until it shows."""
    others = opponents(state, scene, who) if who.standing else ()
    return [other for other in others if not unseen(state, other) and is_close(state, scene, who, other)]


def set_gap(draft: Draft, a: Fighter, b: Fighter, band: BandName) -> None:
    others = (gap for gap in current(draft).gaps if {gap.a, gap.b} != {a.id, b.id})
    set_fight(draft, gaps=(*others, Gap(a=a.id, b=b.id, band=band)))
