"""The seven steps of an exchange as cards, each with those whose step it is."""

from collections.abc import Callable, Sequence
from functools import partial

from zidara_vtt.model.naming import listing
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.exchanges import ChooseApproach, EndExchange, EndFight, NextStep, Reveal
from zidara_vtt.rules.avatar.gm_views import CombatantView, ExchangeView, SheetView
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.rules.avatar.terms import STEPS, Approach
from zidara_vtt.ui.desk.form import Panel, note, panel
from zidara_vtt.ui.games.avatar.common import Picks, everyone, is_here, table_of
from zidara_vtt.ui.games.avatar.shared import pieces
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Act, Call, Disclose, Send
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Parts, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text
from zidara_vtt.ui.widgets.cards.tracks import switch

_REVEAL, _LAST = 3, 7


def step_panels(session: Session, picks: Picks) -> list[Panel]:
    exchange, cast = table_of(session).exchange, everyone(session)
    if exchange is None:
        return [_lineup(session, picks)]
    rows: dict[int, list[Part | None]] = {place: [] for place in range(1, _LAST + 1)}
    if exchange.step == "choosing":
        parts = {each.part.who: each for each in exchange.combatants}
        for view in (view for view in cast.values() if view.id in parts or is_here(view)):
            rows[1 + isinstance(view.sheet, Character)].append(_choosing(view, parts.get(view.id)))
    else:
        for each in exchange.combatants:
            rows[STEPS.index(each.part.approach or "results") + 2].append(_resolving(picks, each))
    rows[_LAST] += [
        Text(f"{view.sheet.name} {pieces.STANDINGS[view.standing]}", theme.GOLD, 12, lines=0)
        for view in cast.values()
        if view.standing in ("falling", "toppling")
    ]
    return [_step(exchange, place, some) for place, some in rows.items()]


def _button(key: str, text: str, click: Act, *, due: bool = False, tip: str = "") -> Chip:
    edge = theme.GOLD if due else theme.FAINT
    return Chip(text, edge=edge, bold=due, washed=due, square=True, key=key, tip=tip, click=click)


def _lineup(session: Session, picks: Picks) -> Panel:
    table, here = table_of(session), [view for view in everyone(session).values() if is_here(view)]
    if len(here) < 2:
        return panel(
            "lineup", "", [note("An exchange needs two sides. Add the companions, and someone below.")]
        )

    def switches(
        key: str,
        some: Sequence[SheetView],
        on: Callable[[SheetView], bool],
        turn: Callable[[SheetView], None],
    ) -> Part:
        return Flow([switch(v.sheet.name, on(v), f"{key}:{v.id}", Call(partial(turn, v))) for v in some])

    companions = [view for view in here if isinstance(view.sheet, Character)]
    rivalry: Parts = [
        note("Against the other companions, with every approach secret:"),
        switches("rival", companions, picks.is_rival, picks.switch_rival),
    ]
    ending = _button(
        "end_fight", "End the fight", Send(EndFight()), tip="Ends engagements, statuses and effects"
    )
    start = _button("start", f"Start exchange {table.exchanges + 1}", Call(picks.start_exchange), due=True)
    parts = [
        note("Taking part:"),
        switches("joins", here, picks.joins, picks.switch_joining),
        *(rivalry if len(companions) > 1 else ()),
        Row([start, ending if table.exchanges or table.engagements else None]),
    ]
    return panel("lineup", "", parts)


def _step(exchange: ExchangeView, place: int, rows: Parts) -> Panel:
    now, choosing = place == exchange.place, exchange.step == "choosing"
    done = place < exchange.place
    number = (
        Icon("check", theme.GOOD, size=16, tip="Done") if done else Text(str(place), theme.GOLD, bold=True)
    )
    control: Part | None = None
    if place == _REVEAL and choosing:
        control = _button("reveal", "Turn them over", Disclose(Reveal()), due=now)
    elif place == _LAST and not choosing:
        control = _button("end", "End", Send(EndExchange()), due=not any(c.due for c in exchange.combatants))
    elif place > exchange.place and not choosing:
        go = Send(NextStep(to=STEPS[place - 2]))
        control = Icon("chevron-right", size=18, key="go", tip="Go on to this step", click=go)
    elif place == 1 and choosing:
        control = Chip("in secret", theme.SECRET, 11, edge="", icon="eye-off", padding=0)
    title = Text(exchange.steps[place - 1], theme.TEXT if now else theme.MUTED, 12, bold=now, grow=True)
    body = Column([Row([Wide(number, 14), title, control], gap=4), *rows], gap=3)
    fill = theme.CARD if now or any(rows) else ""
    return Panel(f"step_{place}", Card(body, fill, theme.GOLD if now else "", padding=(7, 4 if fill else 1)))


def _choosing(view: SheetView, combatant: CombatantView | None) -> Part:
    """One who is not in the exchange joins it by choosing."""
    barred = dict(combatant.barred) if combatant else {}
    secret = combatant is None or combatant.secret

    def option(approach: Approach) -> Chip:
        on = combatant is not None and combatant.part.approach == approach
        return Chip(
            approach.capitalize(),
            theme.TEXT if on else theme.MUTED,
            11,
            bold=on,
            struck=approach in barred,
            edge=(theme.SECRET if secret else pieces.COLOURS[approach]) if on else theme.LINE,
            washed=on,
            dashed=on and secret,
            icon=pieces.APPROACH_ICONS[approach] * on,
            padding=5,
            key=f"{approach}:{view.id}",
            tip=f"Barred by {barred[approach]}" if approach in barred else pieces.TITLES[approach],
            click=Send(ChooseApproach(who=view.id, approach=approach)),
        )

    colour = theme.SECRET if view.sheet.hidden else theme.TEXT if combatant else theme.FAINT
    tip = "" if combatant else "Not in this exchange. An approach brings them in."
    name = Text(view.sheet.name, colour, bold=bool(combatant), grow=True, tip=tip)
    return Row([name, *map(option, pieces.TITLES)], gap=3)


def _resolving(picks: Picks, combatant: CombatantView) -> Part:
    part = combatant.part
    rolled = f"{part.total}, {pieces.RESULTS[part.band]}" if part.band else ""
    used = listing([each.name for each in part.used])
    name = Text(
        combatant.name,
        theme.TEXT if combatant.due else theme.MUTED,
        bold=True,
        key=f"turn:{part.who}",
        tip=combatant.waits or "Take their turn",
        click=Call(partial(picks.chosen.emit, part.who, "turn")),
    )
    facts = [(rolled or combatant.allowance, theme.GOLD), (used, theme.TEXT)]
    words = [Text(text, colour, 12, lines=0) for text, colour in facts if text]
    return Row(
        [pieces.ApproachCard(part.approach, size=19), Flow([name, *words], gap=6, leading=0, grow=True)]
    )
