"""A telegraph's card, and the budget meter above them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.rounds import Land
from zidara_vtt.rules.zidara.actions.telegraphs import EditTelegraph, RemoveTelegraph, TurnUpTelegraphs
from zidara_vtt.rules.zidara.actions.turns import TakeHit
from zidara_vtt.rules.zidara.gm_views import TelegraphView
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Against
from zidara_vtt.ui.desk.entries import Entries, menu_of
from zidara_vtt.ui.games.zidara.docks.cards import Cards, title
from zidara_vtt.ui.games.zidara.docks.density import TIGHT, Density
from zidara_vtt.ui.games.zidara.editors.common import actors_of, dice_row
from zidara_vtt.ui.games.zidara.shared.pieces import AGAINST_COLOUR
from zidara_vtt.ui.widgets.cards.acts import Disclose, Offer, Open, Send
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text
from zidara_vtt.views.odds import percent


def telegraph_card(cards: Cards, view: TelegraphView, density: Density = Density.ROOMY) -> Card:
    telegraph, edit = view.telegraph, partial(EditTelegraph, telegraph=view.id)
    draft, settled = telegraph.state == "draft", telegraph.state not in ("draft", "open")
    colour = AGAINST_COLOUR[telegraph.against if view.defended else "nothing"]
    colour = theme.SECRET if draft else theme.MUTED if settled else colour
    short = density >= Density.SHORT_TELEGRAPHS
    size = 20 if settled else 22 if short else 28
    dice = dice_row("die", telegraph.dice, colour, lambda names: edit(dice=names), size, dashed=draft)
    name = title(telegraph.name, lambda intent: edit(intent=intent), hidden=draft, struck=settled)
    route = Text(view.route, theme.MUTED, 12, grow=True, key="route")
    remark = Text(view.remark, theme.MUTED if settled else theme.GOLD, 11) if view.remark else None
    if settled:
        # It gives up its second line, and so its room to the threats below.
        body: Part = Row([dice, replace(name, tip=view.route), remark])
    elif short:
        body = Row(
            [dice, _one_line(view, name, route, remark, _odds(cards, view, "")), _button(cards, view)], gap=4
        )
    else:
        odds, grown = _odds(cards, view, " through"), remark and replace(remark, grow=True)
        details = Fit([Row([route, remark, odds]), Column([route, Row([grown, odds])], gap=0)])
        words = Column([Row([name, _against(view)]), details], gap=0, grow=True)
        body = Row([dice, words, _button(cards, view)])
    card = cards.card(view.id, body, partial(_fill_menu, cards, view), hidden=draft, over=settled)
    padding = TIGHT if short else card.padding
    return replace(card, open=lambda: cards.picks.edit_telegraph.emit(view.id), padding=padding)


def _one_line(view: TelegraphView, name: Text, route: Text, remark: Text | None, odds: Part | None) -> Part:
    """Armour goes without saying, and the source gives way first: its arrow is on the map."""
    name, mind = replace(name, grow=False), _against(view) if view.telegraph.against == "confidence" else None
    target = replace(route, text=view.route[view.route.find("→") :], tip=view.route)
    lines = [Row([name, where, remark, mind, odds], gap=5) for where in (route, target)]
    two = Column([Row([replace(name, grow=True), mind, odds]), Row([target, remark])], gap=0)
    return Fit([*lines, two], grow=True)


def _odds(cards: Cards, view: TelegraphView, of_what: str) -> Part | None:
    odds = view.forecast.odds(public=False) if view.forecast else None
    if odds is None:
        return None
    return Text(
        f"{percent(odds.chances[0].share)}{of_what}",
        theme.TEXT,
        11,
        key="odds",
        tip=f"{odds.headline}, unless it is answered. Click for more.",
        click=Open(lambda at: cards.picks.show_odds.emit(odds, at)),
    )


def _against(view: TelegraphView) -> Part | None:
    if not view.defended:
        return None
    against = view.telegraph.against
    other: Against = "confidence" if against == "armour" else "armour"
    return Text(
        against.title(),
        theme.MIND if against == "confidence" else theme.MUTED,
        11,
        key="against",
        tip=f"Against {against.title()}. Click for {other.title()}.",
        click=Send(EditTelegraph(telegraph=view.id, against=other)),
    )


def _button(cards: Cards, view: TelegraphView) -> Part | None:
    if view.telegraph.state == "draft":
        turn_up = Disclose(TurnUpTelegraphs(telegraph=view.id))
        return Chip("Turn face up", size=11, edge=theme.GOLD, key="turn_up", click=turn_up)
    if view.telegraph.state != "open" or not view.at_crew:
        return None
    takers = Offer(menu_of(cards.session, partial(_fill_takers, view)))
    return Icon("shield-user", size=24, key="take", tip="Someone takes the hit", click=takers)


def _fill_takers(view: TelegraphView, menu: Entries) -> None:
    actors = actors_of(menu.session)
    friends = [
        who
        for who in actors.values()
        if (who.present if isinstance(who, Character) else who.allegiance != "foe" and not who.fallen)
    ]
    for target in view.at_crew:
        for who in friends:
            if who.id != target:
                action = TakeHit(who=who.id, telegraph=view.id, target=target)
                taking = (target, who.id) in view.telegraph.taken
                menu.do(f"{who.name} takes it for {actors[target].name}", action, on=taking)
        menu.rule()
    if menu.menu.isEmpty():
        menu.menu.addAction("Nobody else is here to take it").setEnabled(False)


def _fill_menu(cards: Cards, view: TelegraphView, menu: Entries) -> None:
    telegraph, edit = view.telegraph, partial(EditTelegraph, telegraph=view.id)
    if telegraph.state in ("draft", "open"):
        menu.call("Edit", lambda: cards.picks.edit_telegraph.emit(view.id))
        menu.do("Only one answer", edit(one_answer=not telegraph.one_answer), on=telegraph.one_answer)
        if view.defended:
            mind = telegraph.against == "confidence"
            menu.do("Against Confidence", edit(against="armour" if mind else "confidence"), on=mind)
        menu.do("Unseen source", edit(unseen=not telegraph.unseen), on=telegraph.unseen)
        if telegraph.effect is not None:
            menu.do("Take its effect off", edit(no_effect=True))
        menu.rule()
    if telegraph.state == "draft":
        menu.do("Turn face up", TurnUpTelegraphs(telegraph=view.id))
    elif telegraph.state == "open":
        if view.at_crew:
            _fill_takers(view, menu.under("Take the hit"))
        menu.do("Land it now", Land(telegraph=view.id))
    menu.do("Remove", RemoveTelegraph(telegraph=view.id))


class Meter(QWidget):
    """Past the budget, the bar is cut where the budget ends."""

    def __init__(self) -> None:
        super().__init__()
        self._spent = self._budget = 0
        self.setFixedHeight(8)

    def show_steps(self, spent: int, budget: int) -> None:
        if (spent, budget) != (self._spent, self._budget):
            self._spent, self._budget = spent, budget
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step = self.width() / max(self._spent, self._budget, 1)
        within, over = min(self._spent, self._budget) * step, max(self._spent - self._budget, 0) * step
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, left, width in (
                (theme.WELL, 0, self.width()),
                (theme.GOLD, 0, within),
                (theme.FOE, within + 2, over - 2),
            ):
                if width > 0:
                    painter.setBrush(QColor(colour))
                    painter.drawRoundedRect(QRectF(left, 0, width, 4), 2, 2)
