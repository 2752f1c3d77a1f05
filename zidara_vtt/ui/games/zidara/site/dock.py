"""The dock that runs a whole site, with or without its map."""

from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.rounds import EditScene, Land
from zidara_vtt.rules.zidara.actions.stakes import EditClock
from zidara_vtt.rules.zidara.gm_views import GmTable, SiteView
from zidara_vtt.rules.zidara.records.threats import Clock
from zidara_vtt.rules.zidara.sites.actions import EditSite, GenerateSite, StirAlarm, StockPlace
from zidara_vtt.ui.desk.entries import card_list, scroll_over
from zidara_vtt.ui.desk.form import Form, Panel, labelled, note, panel
from zidara_vtt.ui.games.zidara.docks.cards import Cards, revealer
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.docks.stakes import AtStake, stake_card, stake_name
from zidara_vtt.ui.games.zidara.editors.common import challenge_part, table_of
from zidara_vtt.ui.games.zidara.editors.quick import quick_clock, quick_stake
from zidara_vtt.ui.games.zidara.site.cards import Place, place_card
from zidara_vtt.ui.games.zidara.site.quick import make_site, quick_place, quick_site
from zidara_vtt.ui.games.zidara.site.ways import STIRS
from zidara_vtt.ui.gm.scenes import scene_name
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call, Open
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import SPRING, Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Text
from zidara_vtt.ui.widgets.cards.tracks import heading
from zidara_vtt.ui.widgets.cards.view import CardList

_ABOUT = (
    "A site is somewhere that the crew finds its way through: places joined by lines, a stake and an alarm. "
    "It is one scene from going in to coming out."
)
_NO_PLACES = (
    "Three to seven will do, and the first is the way in. Add one here, or take the Places tool (L) and "
    "click the map."
)


def _sentence(form: Form, alarm: Clock) -> Part | None:
    edit = partial(EditClock, clock=alarm.id)
    return form.prose("alarm", alarm.sentence, "What happens if it runs out", lambda t: edit(sentence=t), 12)


class SiteDock(QScrollArea):
    """From the top: `head`, `stakes` with the alarm, `story` and `places`."""

    opened = Signal()
    """A site was made, and this dock should come to the front."""

    def __init__(self, session: Session, picks: Picks) -> None:
        super().__init__()
        self._session, self._picks, self._form = session, picks, Form(session, self)
        self._shown: object = None
        cards = Cards(session, picks)
        self.head = self._panels("The site")
        self.stakes: CardList[AtStake] = card_list(
            session, "Stake and alarm", stake_name, partial(stake_card, cards)
        )
        self.story = self._panels("Secret and way out")
        self.places: CardList[Place] = card_list(
            session, "Places", lambda place: place.view.box.name, partial(place_card, cards)
        )
        for form in (self.head, self.story, self.places):
            form.enter_clicks = True
        column = QVBoxLayout(page := QWidget())
        column.setContentsMargins(6, 2, 6, 4)
        column.setSpacing(0)
        for part in (self.head, self.stakes, self.story, self.places):
            column.addWidget(part)
        column.addStretch()
        self.setAccessibleName("The site")
        scroll_over(self, page)
        session.changed.connect(self._refresh)
        picks.marked_changed.connect(self._mark)
        self._refresh()

    def record_at(self, screen_point: QPoint) -> int:
        found = (cards.id_under(screen_point) for cards in (self.stakes, self.places))
        return next((each for each in found if isinstance(each, int)), 0)

    def generate(self) -> None:
        if make_site(self._session, GenerateSite()):
            self.opened.emit()

    def ask_site(self, screen_point: QPoint, *, generated: bool = False) -> None:
        quick_site(self._session, self, screen_point, self.opened.emit, generated=generated)

    def _panels(self, name: str) -> CardList[Panel]:
        return card_list(self._session, name, lambda each: each.id, lambda each: each.card)

    def _refresh(self) -> None:
        table, name = table_of(self._session), scene_name(self._session)
        site = table.site
        crew = [view.sheet for view in table.crew if view.sheet.present]
        at_stake: list[AtStake] = [stake for stake in table.stakes if site and stake.trap is None]
        self.stakes.show_records([*at_stake, *([site.alarm] if site and site.alarm else [])])
        self.places.show_records(
            [Place(view.id, view, site, any(who not in view.crew for who in crew)) for view in site.places]
            if site
            else []
        )
        shown = site and (name, site, table.round.challenge, bool(table.next_landing), bool(at_stake))
        if shown != self._shown or not self.head.ids():
            self._shown = shown
            self.head.show_records([self._head(table, site, name) if site else self._invitation()])
            self.story.show_records([self._story(site), self._places_heading(site)] if site else [])
        for cards in (self.stakes, self.story, self.places):
            cards.setVisible(bool(cards.ids()))

    def _mark(self) -> None:
        for cards in (self.stakes, self.places):
            cards.set_marked(self._picks.marked)

    def _invitation(self) -> Panel:
        button = partial(Chip, size=13, square=True, padding=10)
        buttons = [
            button(
                "Generate a site", edge=theme.GOLD, washed=True, key="generate", click=Call(self.generate)
            ),
            button("New site", key="new", click=Open(self.ask_site)),
        ]
        choose = Open(partial(self.ask_site, generated=True))
        more = Chip(
            "Generate one of another size or Challenge…",
            theme.MUTED,
            edge="",
            padding=1,
            key="measure",
            click=choose,
        )
        return panel(
            "invitation", "This scene is not a site", [note(_ABOUT), Flow(buttons, gap=6), more], gap=8
        )

    def _head(self, table: GmTable, site: SiteView, name: str) -> Panel:
        form, session = self._form, self._session
        die = challenge_part(table.round.challenge, theme.MUTED, lambda n: EditScene(challenge=n), 26)
        top = Row(
            [Text(name, size=15, bold=True, grow=True), note(f"Challenge {table.round.challenge}"), die]
        )
        stirs = STIRS.items() if site.alarm and site.alarm.die else ()
        has_stake = any(stake.trap is None for stake in table.stakes)
        adders = [
            None
            if has_stake
            else form.adder("add_stake", "Stake", Open(partial(quick_stake, session, self))),
            None
            if site.alarm
            else form.adder("add_alarm", "Alarm", Open(partial(quick_clock, session, self, usual="alarm"))),
        ]
        buttons = [
            form.button(cause, words, StirAlarm(cause=cause), f"The alarm steps down ({key})")
            for cause, (words, key) in stirs
        ]
        land = Flow([form.button("land", "Land what is pending", Land(all=True))])
        # At the far side, so that none comes under a pointer that was on an adder.
        row = Row([*adders, SPRING, *buttons])
        return panel("site", "", [top, row, land if table.next_landing else None], gap=3)

    def _story(self, view: SiteView) -> Panel:
        form, site = self._form, view.site
        secret = form.prose(
            "secret", site.secret, "What changes how the place works", lambda t: EditSite(secret=t), 12
        )
        known = form.switch("known", "Known", True, EditSite(secret_known=False), "Click to hide it again")
        reveal = (
            known if site.secret_known else revealer(EditSite(secret_known=True), hidden=bool(site.secret))
        )
        way_out = form.prose("way_out", site.way_out, "How they leave", lambda t: EditSite(way_out=t), 12)
        waiting = form.prose(
            "waiting",
            site.waiting,
            "What is there if the alarm has run out",
            lambda t: EditSite(waiting=t),
            12,
        )
        rows = [
            labelled("Alarm", _sentence(form, view.alarm) if view.alarm else None),
            labelled("Secret", Row([secret, reveal], grow=True)),
            labelled("Way out", way_out),
            labelled("Waiting", waiting),
        ]
        return panel("story", "", rows, gap=3)

    def _places_heading(self, site: SiteView) -> Panel:
        form = self._form
        empty = any(not (place.threats or place.traps or place.things) for place in site.places)
        roll = form.button(
            "stock", "Fill the empty ones", StockPlace(), "What's in this place? A d8 for each"
        )
        add = form.adder("add_place", "Place", Open(partial(quick_place, None, self._session, self)))
        top = Row([heading("Places"), SPRING, roll if empty else None, add])
        return Panel(
            "places", Card(Column([top, None if site.places else note(_NO_PLACES)]), "", padding=(2, 2))
        )
