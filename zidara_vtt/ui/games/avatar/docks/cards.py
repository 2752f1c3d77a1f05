"""The cards of the companions and of the GM's characters."""

from dataclasses import replace
from functools import partial

from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.moves import Recover
from zidara_vtt.rules.avatar.gm_views import SheetView
from zidara_vtt.rules.avatar.records import Character, Npc
from zidara_vtt.ui.desk.entries import card_list, menu_of
from zidara_vtt.ui.desk.strip import STRIP_HEIGHT, CardStrip
from zidara_vtt.ui.games.avatar import vitals
from zidara_vtt.ui.games.avatar.common import Picks, edit, is_here, table_of
from zidara_vtt.ui.games.avatar.menus import fill_actor
from zidara_vtt.ui.games.avatar.shared.pieces import STANDINGS
from zidara_vtt.ui.games.avatar.sheets.quick import quick_character
from zidara_vtt.ui.gm.game import FIGURE_MIME
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call, Disclose, Send, type_name
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text


class CrewStrip(CardStrip[SheetView]):
    def __init__(self, session: Session, picks: Picks) -> None:
        build = partial(actor_card, session, picks)
        super().__init__(
            card_list(session, "The companions", lambda view: view.sheet.name, build, STRIP_HEIGHT),
            picks,
            "There are no companions yet. Press + and type a character's name.",
            lambda at: quick_character(session, picks, self, at),
        )
        self._session = session
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table = table_of(self._session)
        self.show_records(table.characters, steady=table.exchange is not None)


def actor_card(session: Session, picks: Picks, view: SheetView) -> Card:
    who = view.sheet
    rows = _character(session, view, who) if isinstance(who, Character) else _npc(session, view, who)
    return Card(
        Column(rows, gap=2),
        theme.WINDOW if who.hidden or not is_here(view) else theme.CARD,
        theme.SECRET if who.hidden else "" if is_here(view) else theme.CARD_HOVER,
        dashed=who.hidden,
        dim=not is_here(view),
        padding=(7, 4),
        click=Call(partial(picks.chosen.emit, who.id, "")),
        open=partial(picks.open_sheet.emit, who.id),
        menu=menu_of(session, partial(fill_actor, view, picks)),
        drag=(FIGURE_MIME, str(who.id).encode()),
    )


def _name(view: SheetView) -> list[Part | None]:
    who = view.sheet
    rename = type_name(who.name, lambda name: edit(who, name=name))
    colour, tip = theme.SECRET if who.hidden else theme.TEXT, "Not on the map. Drag this card onto it."
    standing = Text(STANDINGS[view.standing], theme.GOLD, 11)
    if view.standing in ("taken out", "lost balance"):
        standing = replace(standing, key="recover", tip="Click to recover", click=Send(Recover(who=who.id)))
    return [
        Text(who.name, colour, 14, bold=True, grow=True, key="name", edit=rename),
        standing if standing.text else None,
        None if view.on_map else Icon("map-pin-off", theme.FAINT, size=16, tip=tip),
    ]


def _character(session: Session, view: SheetView, who: Character) -> list[Part]:
    head = Row([*_name(view), vitals.fatigue(who)], gap=4)
    return [head, vitals.balance(session, who), vitals.carried(session, view)]


def _npc(session: Session, view: SheetView, who: Npc) -> list[Part]:
    kind = " ".join(filter(None, (who.tier.capitalize(), "ally" * who.ally, "group" * who.group)))
    tip = "Hidden from the players. Click to reveal."
    reveal = Icon("eye-off", theme.SECRET, key="reveal", tip=tip, click=Disclose(edit(who, hidden=False)))
    marked = Text(f"{len(who.conditions)} of {who.most_conditions} conditions", theme.MUTED, 11)
    engaged = Chip(
        ", ".join(view.engaged_names), theme.MUTED, 11, edge="", icon="link", padding=2, tip="Engaged"
    )
    chips = [
        *vitals.chips(session, view),
        vitals.marker(session, view),
        marked,
        engaged if view.engaged else None,
    ]
    return [
        Row([*_name(view), Text(kind, theme.MUTED, 11, tip=who.drive), reveal if who.hidden else None]),
        Flow([vitals.fatigue(who), vitals.npc_balance(who)], gap=10, leading=2),
        Flow(chips, gap=3, leading=2),
    ]
