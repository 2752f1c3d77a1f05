"""Quick controls for a character or a foe, a body part, and a Check on the ladder."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.foresight import wager_ahead
from zidara_vtt.model.naming import counted
from zidara_vtt.rules.limitless.actions.rounds import EditCheck, EditTurn, Withdraw
from zidara_vtt.rules.limitless.actions.singles import Check, Move, Recover, RollUsage, SetDistance, Strike
from zidara_vtt.rules.limitless.dice import usage_sides
from zidara_vtt.rules.limitless.play.distance import BANDS, band_between, nearest_first, tokens_of
from zidara_vtt.rules.limitless.records import MOST_WOUNDS, Character, Fighter, Foe, Plan
from zidara_vtt.rules.limitless.views import PARTS, BodyPart, EntryView, successes
from zidara_vtt.rules.limitless.wording import STATUSES
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.games.limitless.common import PLANNING, attack, edit, enemies_of, remove, replan, table_of
from zidara_vtt.ui.games.limitless.quick import quick_damage, quick_other
from zidara_vtt.ui.session import Session

ADDED_DIFFICULTY = {more: f"{more:+} Difficulty" if more else "Nothing added" for more in range(-1, 7)}


def fill_targets(who: Fighter, menu: Entries, weapon: str = "") -> None:
    session, plan = menu.session, table_of(menu.session).fight.plan(who.id)
    state, scene = session.table.state, session.scene
    for other in nearest_first(state, scene, who, enemies_of(table_of(session), who)):
        band, action = band_between(state, scene, who, other) or "", attack(session, who, other, weapon)
        menu.do(f"{other.name}\t{band.title()}", action, on=bool(plan and plan.target == other.id))


def _rolls(menu: Entries, words: str, action: Action) -> None:
    """An entry that rolls at once, so it gives its odds first."""
    table = menu.session.table
    wager = wager_ahead(table.state, table.system, menu.session.scene, action)
    odds = wager.odds(public=False) if wager else None
    menu.do(f"{words}\t{' · '.join(map(str, odds.chances))}" if odds else words, action, tip=str(odds or ""))


def fill_checks(who: Character, menu: Entries) -> None:
    for stat in who.stats:
        _rolls(menu, f"{stat.name} {stat.score}", Check(who=who.id, stat=stat.name))
    if who.staggered:
        _rolls(menu, "Vigor, to recover", Recover(who=who.id))
    for weapon in (weapon for weapon in who.weapons if usage_sides(weapon.usage)):
        _rolls(menu, f"Usage of {weapon.name}, {weapon.usage}", RollUsage(who=who.id, weapon=weapon.name))


def off_map(session: Session, who: Fighter) -> list[Fighter]:
    """The enemies whose distance the map doesn't give."""
    others = enemies_of(table_of(session), who)
    return [other for other in others if not tokens_of(session.table.state, session.scene, who, other)]


def fill_distances(who: Fighter, menu: Entries) -> None:
    session = menu.session
    for other in off_map(session, who):
        now = band_between(session.table.state, session.scene, who, other)
        below = menu.under(f"{other.name}\t{(now or 'not said').capitalize()}")
        for band in BANDS:
            below.do(
                f"Is {band.title()}", SetDistance(who=who.id, targets=(other.id,), band=band), on=band == now
            )
        below.rule()
        for band in (band for band in BANDS if now and band != now):
            below.do(f"Move to {band.title()}", Move(who=who.id, target=other.id, band=band))


def fill_fighter(who: Fighter, open_sheet: Callable[[int], object] | None, menu: Entries) -> None:
    table = table_of(menu.session)
    turn, enemies = table.fight.turn(who.id), enemies_of(table, who)
    if table.fight.phase in PLANNING and who.standing:
        if enemies:
            fill_targets(who, menu.under("Attack"))
        menu.ask("Something else…", partial(quick_other, who))
        if turn.plan:
            menu.do("Take back what was declared", Withdraw(who=who.id))
        menu.rule()
    if isinstance(who, Character):
        fill_checks(who, menu.under("Roll now"))
    if enemies:
        blows = menu.under("Land a blow on")
        for other in enemies:
            _rolls(blows, other.name, Strike(who=who.id, target=other.id))
    menu.ask("Take damage…", partial(quick_damage, who))
    if off_map(menu.session, who):
        fill_distances(who, menu.under("Distance to"))
    menu.rule()
    menu.do("Staggered", edit(who, staggered=not who.staggered), on=who.staggered)
    if turn.reeling:
        menu.do("Reeling", EditTurn(who=who.id, reeling=False), on=True)
    if turn.moved:
        menu.do("Give back this round's move", EditTurn(who=who.id, moved=0))
    for status, words in STATUSES.items():
        if status != "absent" or isinstance(who, Character):
            menu.do(words, edit(who, status=status), on=status == who.status)
    # A token's own menu already opens, hides and removes.
    if open_sheet:
        menu.rule()
        if isinstance(who, Foe):
            menu.do("Hidden from the players", edit(who, hidden=not who.hidden), on=who.hidden)
        menu.call("Open the sheet", partial(open_sheet, who.id))
        menu.do(f"Remove this {who.noun}", remove(who))


def set_limb(who: Fighter, field: str, part: BodyPart, value: int) -> Action:
    return edit(who, **{field: replace(getattr(who, field), **{part: value})})


def fill_limb(who: Fighter, part: BodyPart, menu: Entries) -> None:
    wounds = who.wounds.at(part)
    menu.do(f"Add a Wound to the {part}", set_limb(who, "wounds", part, min(wounds + 1, MOST_WOUNDS)))
    if wounds:
        menu.do(f"Heal one of {counted(wounds, 'Wound')}", set_limb(who, "wounds", part, wounds - 1))
    menu.rule()
    for rating in range(6):
        words = f"Armour {rating}" if rating else "No armour"
        menu.do(words, set_limb(who, "armour", part, rating), on=rating == who.armour.at(part))


def fill_entry(entry: EntryView, menu: Entries) -> None:
    change = partial(EditCheck, who=entry.who, purpose=entry.purpose)
    for count in (2, 1, 0):
        menu.do(successes(count), change(successes=count), on=count == entry.successes)
    below = menu.under("Intensity")
    for intensity in range(20, 0, -1):
        below.do(str(intensity), change(intensity=intensity))


def fill_rollers(crew: list[Character], menu: Entries) -> None:
    for who in crew:
        fill_checks(who, menu.under(who.name))


def fill_cover(who: Fighter, cover: tuple[str, ...], menu: Entries) -> None:
    for part in PARTS:
        menu.do(part.title(), replan(menu.session, who, cover=tuple({*cover} ^ {part})), on=part in cover)


def fill_difficulty(who: Fighter, plan: Plan, menu: Entries) -> None:
    for more, words in ADDED_DIFFICULTY.items():
        menu.do(words, replan(menu.session, who, difficulty=more), on=more == plan.difficulty)
    below = menu.under("Engaged enemies")
    for count in (None, *range(9)):
        words = "As the distances say" if count is None else str(count)
        below.do(words, replan(menu.session, who, enemies=count), on=count == plan.enemies)
