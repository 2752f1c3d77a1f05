"""Which of Zi'Dara's records have a sheet, and which sheet."""

from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.site import Thing
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.ui.desk.form import Form, Panel
from zidara_vtt.ui.desk.sheets import SheetDock
from zidara_vtt.ui.games.zidara.docks.cards import Cards
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.editors.character import character_sheet
from zidara_vtt.ui.games.zidara.editors.common import actors_of, table_of
from zidara_vtt.ui.games.zidara.editors.downtime import slots_of
from zidara_vtt.ui.games.zidara.editors.opposition import clock_sheet, stake_sheet, threat_sheet
from zidara_vtt.ui.games.zidara.editors.table_rules import rules_page
from zidara_vtt.ui.games.zidara.site.sheets import place_sheet, thing_sheet, trap_sheet
from zidara_vtt.ui.session import Session


class Sheets(SheetDock):
    def __init__(self, session: Session, picks: Picks) -> None:
        self._cards = Cards(session, picks)
        super().__init__(session, rules_page(session))

    def open(self, record_id: int) -> None:
        """The party's id opens the table's rules."""
        if record_id and record_id == table_of(self._session).party.id:
            self.open_table_rules()
        else:
            super().open(record_id)

    def subjects(self) -> dict[int, Named]:
        table = table_of(self._session)
        others: list[Named] = [*table.stakes, *table.clocks]
        for place in table.site.places if table.site else ():
            others += [place.box, *place.traps, *place.things]
        return {**actors_of(self._session), **{each.id: each for each in others}}

    def context(self, record: Named | None) -> object:
        table = table_of(self._session)
        if isinstance(record, Character):
            return list(slots_of(record, [view.sheet for view in table.crew]))
        return table.site if isinstance(record, Zone | Thing | Stake) else None

    def noun(self, record: Named) -> str:
        if isinstance(record, Stake) and record.trap:
            return "trap"
        return "place" if isinstance(record, Zone) else record.noun

    def panels(self, form: Form, record: Named) -> list[Panel]:
        site = table_of(self._session).site
        match record:
            case Zone() if site:
                return place_sheet(form, self._cards, site, record.id)
            case Thing() if site:
                return thing_sheet(form, site, record)
            case Stake() if site and record.trap:
                return trap_sheet(form, site, record, record.trap)
            case Character():
                return character_sheet(form, record)
            case Threat():
                return threat_sheet(form, record)
            case Stake():
                return stake_sheet(form, record)
            case Clock():
                return clock_sheet(form, record)
        return []
