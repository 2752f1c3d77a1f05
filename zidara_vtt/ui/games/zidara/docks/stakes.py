"""The cards of stakes, clocks and the Party Goal."""

from dataclasses import replace
from functools import partial

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.crew import EditParty
from zidara_vtt.rules.zidara.actions.stakes import EditClock, EditStake, RemoveClock, RemoveStake, TickClock
from zidara_vtt.rules.zidara.dice import die_name
from zidara_vtt.rules.zidara.gm_views import GmTable
from zidara_vtt.rules.zidara.records.crew import Party
from zidara_vtt.rules.zidara.records.threats import Clock, Stake
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.games.zidara.docks.cards import Cards, aside, revealer, stands, tagged, title
from zidara_vtt.ui.games.zidara.docks.menus import fill_tags_menu
from zidara_vtt.ui.games.zidara.editors.common import challenge_part, size_entries, sized_die
from zidara_vtt.ui.games.zidara.editors.looks import CLOCK_KINDS, STAKE_STATES
from zidara_vtt.ui.games.zidara.shared.pieces import clock_track
from zidara_vtt.ui.widgets.cards.acts import Type
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Row
from zidara_vtt.ui.widgets.cards.parts import Text

AtStake = Stake | Clock | Party
_WORKED = "worked this round"


def at_stake(table: GmTable) -> list[AtStake]:
    scene = [clock for clock in table.clocks if clock.kind == "scene"]
    others = [clock for clock in table.clocks if clock.kind != "scene"]
    return [*scene, *table.stakes, *others, *([table.party] if table.party.goal else [])]


def stake_name(record: AtStake) -> str:
    return f"Party Goal: {record.goal}" if isinstance(record, Party) else record.name


def stake_card(cards: Cards, record: AtStake) -> Card:
    if isinstance(record, Stake):
        return _stake(cards, record)
    return _clock(cards, record) if isinstance(record, Clock) else _goal(cards, record)


def _sentence(text: str) -> Text | None:
    return Text(text, theme.GOLD, 12, italic=True, lines=4, key="sentence") if text else None


def _stake(cards: Cards, stake: Stake) -> Card:
    edit, is_open = partial(EditStake, stake=stake.id), stake.state == "open"
    colour = theme.SECRET if stake.hidden else theme.GOOD
    track = clock_track(stake.clock, stake.clock_start, lambda die: edit(clock=die_name(die)), 26)
    outcome = Text(
        stake.state.title(), theme.GOOD if stake.state == "won" else theme.FOE, bold=True, key="state"
    )
    head = [
        challenge_part(stake.challenge, colour, lambda challenge: edit(challenge=challenge), 24),
        title(stake.name, lambda name: edit(name=name), hidden=stake.hidden),
    ]
    tail = [
        (track if stake.clock else stands(stake)) if is_open else outcome,
        revealer(edit(hidden=False), hidden=stake.hidden),
    ]
    notes = [stands(stake) or aside(_WORKED * stake.worked)] if stake.clock else []
    if is_open:
        body = tagged(head, [*(cards.tag(stake, tag) for tag in stake.tags), *notes], tail)
    else:
        body = Column([Row([*head, *tail]), _sentence(stake.sentence * (stake.state == "lost"))], gap=2)
    return cards.card(
        stake.id, body, partial(_stake_menu, cards, stake), hidden=stake.hidden, over=stake.state == "won"
    )


def _stake_menu(cards: Cards, stake: Stake, menu: Entries) -> None:
    edit = partial(EditStake, stake=stake.id)
    menu.call("Open the sheet", lambda: cards.picks.open_sheet.emit(stake.id))
    menu.rule()
    fill_tags_menu(stake, menu)
    size_entries(menu, "Clock", stake.clock, lambda die: edit(clock=die)).do(
        "None", edit(clock="none"), on=not stake.clock
    )
    if stake.clock and stake.state == "open":
        menu.do("Step the clock down", TickClock(clock=stake.id))
    if zones := [zone for zone in menu.session.gm.canvas.zones if zone.outline]:
        where = menu.under("Arrows at it end in")
        for key, name in ((0, "No zone"), *((zone.id, zone.name) for zone in zones)):
            where.do(name, edit(zone=key), on=key == stake.zone)
    menu.rule()
    for state, words in STAKE_STATES.items():
        menu.do(words, edit(state=state), on=state == stake.state)
    menu.rule()
    menu.do("Hidden from the crew", edit(hidden=not stake.hidden), on=stake.hidden)
    menu.do("Remove this stake", RemoveStake(stake=stake.id))


def _clock(cards: Cards, clock: Clock) -> Card:
    edit = partial(EditClock, clock=clock.id)
    notes = (
        CLOCK_KINDS[clock.kind],
        _WORKED * (clock.worked and clock.kind != "alarm") if clock.die else "run out",
    )
    name = title(clock.name, lambda name: edit(name=name), hidden=clock.hidden)
    kind = aside(" · ".join(filter(None, notes)))
    head = [
        Fit([Row([name, kind]), Column([name, kind], gap=0)], grow=True),
        clock_track(clock.die, clock.start, lambda die: edit(die=die_name(die)), 26),
        revealer(edit(hidden=False), hidden=clock.hidden),
    ]
    body = Column([Row(head), None if clock.die else _sentence(clock.sentence)], gap=2)
    return cards.card(clock.id, body, partial(_clock_menu, cards, clock), hidden=clock.hidden)


def _clock_menu(cards: Cards, clock: Clock, menu: Entries) -> None:
    edit = partial(EditClock, clock=clock.id)
    menu.call("Open the sheet", lambda: cards.picks.open_sheet.emit(clock.id))
    if clock.kind != "campaign":
        menu.call("New telegraph", lambda: cards.picks.compose.emit(clock.id))
    menu.rule()
    if clock.die:
        menu.do("Step it down", TickClock(clock=clock.id))
    size_entries(menu, "Set it to", clock.die, lambda die: edit(die=die))
    menu.rule()
    menu.do("Hidden from the crew", edit(hidden=not clock.hidden), on=clock.hidden)
    menu.do("Remove this clock", RemoveClock(clock=clock.id))


def _goal(cards: Cards, party: Party) -> Card:
    def fill(menu: Entries) -> None:
        menu.call("Open the table's rules", lambda: cards.picks.open_sheet.emit(party.id))

    die = sized_die("die", "Party Goal", party.goal_die, theme.CREW, lambda die: EditParty(goal_die=die), 26)
    goal = Text(party.goal, bold=True, key="name", edit=Type(party.goal, lambda text: EditParty(goal=text)))
    body = Row([die, Column([goal, aside("Party Goal")], gap=0, grow=True)])
    return replace(cards.card(party.id, body, fill, hidden=False), click=None)
