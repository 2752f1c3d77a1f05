"""Tracks and chips that edit in place, on cards and on sheets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from zidara_vtt.model.naming import listing
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.marks import Clear, EndBonus, Inflict
from zidara_vtt.rules.avatar.actions.moves import ShiftBalance
from zidara_vtt.rules.avatar.gm_views import SheetView
from zidara_vtt.rules.avatar.play.rolling import as_modifier
from zidara_vtt.rules.avatar.records import Actor, Character, Npc
from zidara_vtt.rules.avatar.terms import StatusName
from zidara_vtt.rules.avatar.views import BalanceView
from zidara_vtt.ui.desk.entries import Entries, menu_of
from zidara_vtt.ui.games.avatar import menus
from zidara_vtt.ui.games.avatar.common import edit
from zidara_vtt.ui.games.avatar.shared import pieces
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Disclose, Offer, Send
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Flow, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Mark, Text
from zidara_vtt.ui.widgets.cards.tracks import pips

_Fill = Callable[[Entries], object]
_WIDEST_CHIP = 110


def fatigue(who: Actor, size: float = 15) -> Part:
    def make(to: int) -> object:
        return (Inflict if to > who.fatigue else Clear)(who=who.id, fatigue=abs(to - who.fatigue))

    track = pieces.fatigue_track(who.fatigue, who.most_fatigue, make, size)
    if isinstance(who, Character):
        return track
    secret = f"The players count {who.told_fatigue} fatigue, and don't know where the track ends"
    tip = "The players see the fatigue track" if who.track_known else secret
    return Row([track, _eye(who, "track_known", tip)], gap=3)


def _eye(who: Npc, field: str, tip: str) -> Icon:
    """Shows the players that, or keeps it from them again."""
    known = getattr(who, field)
    icon, colour = ("eye", theme.MUTED) if known else ("eye-off", theme.SECRET)
    return Icon(icon, colour, size=17, key=field, tip=tip, click=Disclose(edit(who, **{field: not known})))


def balance(session: Session, who: Character, size: float = 14, letters: int = 11) -> Part:
    """A principle's name shifts toward it by the rules. A place on the track just puts the balance there."""
    view = BalanceView(who.principles, who.balance, who.center, who.most_balance)

    def dress(mark: Mark, place: int) -> Mark:
        recenter = menu_of(session, lambda menu: menu.do("Put the center here", edit(who, center=place)))
        return replace(mark, click=Send(edit(who, balance=place)), menu=recenter)

    first, second = (
        replace(
            pieces.principle_label(view, side, letters),
            key=f"toward:{side}",
            tip=f"Shift toward {name}",
            click=Send(ShiftBalance(who=who.id, toward=name)),
        )
        for side, name in enumerate(who.principles)
    )
    marks, small = (pieces.balance_marks(view, each, dress) for each in (size, size * 0.8))
    return Fit(
        [
            Row([first, marks, second], gap=4),
            Row([first, small, second], gap=2),
            Column([Row([first, second]), small], gap=0),
        ]
    )


def npc_balance(who: Npc, size: float = 14) -> Part:
    track = pips(
        "Balance", who.balance, who.most_balance, theme.MIND, lambda to: edit(who, balance=to), size=size
    )
    principle = Text(
        f"{who.principle or 'Balance'} {pieces.score(who.balance)}",
        theme.TEXT if who.known else theme.SECRET,
        12,
        key="away",
        tip="Shift away from center",
        click=Send(ShiftBalance(who=who.id)),
    )
    tip = "The players know the principle" if who.known else "The players don't know the principle yet"
    return Row([principle, track, _eye(who, "known", tip)], gap=3)


def chips(session: Session, view: SheetView, *, conditions: bool = True) -> list[Chip]:
    """All that they carry. Keys are like "condition:Angry", "status:Trapped" and "effect:Earth Armor:3"."""
    return [chip for chip, _ in _chips(session, view, conditions=conditions)]


def _chips(session: Session, view: SheetView, *, conditions: bool = True) -> list[tuple[Chip, _Fill]]:
    who, found = view.sheet, list[tuple[Chip, _Fill]]()

    def add(chip: Chip, key: str, fill: _Fill) -> None:
        found.append((replace(chip, size=11, key=key, click=Offer(menu_of(session, fill))), fill))

    for each in (each for each in view.conditions if each.marked and conditions):
        hinders = f"−2 to {each.hinders}. " if each.hinders and isinstance(who, Character) else ""
        chip = replace(
            pieces.condition_chip(each.name), tip=f"{each.name}\n{hinders}{each.cleared_by}".strip()
        )
        if isinstance(who, Npc) and each.name in who.untold:
            tip = f"{each.name}\nIt came of a full fatigue track, so the players see it once they see that."
            chip = replace(chip, badge="eye-off", tip=tip)
        clear = Clear(who=who.id, conditions=(each.name,))
        add(chip, f"condition:{each.name}", partial(Entries.do, text=f"Clear {each.name}", action=clear))
    for status in view.statuses:
        fill = partial(menus.fill_status, view, cast(StatusName, status.name))
        add(pieces.status_chip(status), f"status:{status.name}", fill)
    for effect in view.effects:
        chip = replace(pieces.effect_chip(effect.view), badge="eye-off" * effect.secret)
        add(chip, f"effect:{effect.view.name}:{effect.number}", partial(menus.fill_effect, effect))
    for place, bonus in enumerate(who.bonuses if isinstance(who, Character) else ()):
        what, end = as_modifier(bonus)[0], EndBonus(who=who.id, name=bonus.name)
        text = f"{pieces.score(bonus.amount)} {'ongoing' if bonus.ongoing else 'forward'}"
        add(
            Chip(text, padding=5, tip=what),
            f"bonus:{place}",
            partial(Entries.do, text=f"End {what}", action=end),
        )
    return found


def marker(session: Session, view: SheetView) -> Icon:
    offer = Offer(menu_of(session, partial(menus.fill_marks, view)))
    return Icon("plus", theme.MUTED, size=18, key="mark", tip="Conditions and statuses", click=offer)


def carried(session: Session, view: SheetView) -> Part:
    """In one line, so that the map keeps its size. Those that are left out are in a menu."""
    every = _chips(session, view)

    def more(count: int) -> Part:
        def fill(menu: Entries) -> None:
            for chip, fill_own in every[-count:]:
                fill_own(menu.under(chip.text))

        tip, offer = listing([chip.text for chip, _ in every[-count:]]), Offer(menu_of(session, fill))
        return Chip(f"+{count}", theme.MUTED, 11, padding=4, key="more", tip=tip, click=offer)

    line = Flow([Wide(chip, min(chip.natural, _WIDEST_CHIP)) for chip, _ in every], gap=2, more=more)
    return Row([marker(session, view), line], gap=2)
