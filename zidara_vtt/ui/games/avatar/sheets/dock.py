"""Which of the game's records have a sheet, and the table's own rules."""

from functools import partial

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.records import Named
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.house import SetHouseRules
from zidara_vtt.rules.avatar.records import Character, HouseRules, Npc, OwnTechnique, Tracks
from zidara_vtt.rules.avatar.terms import TIERS
from zidara_vtt.ui.desk.form import Form, Panel, labelled, note, panel
from zidara_vtt.ui.desk.rules_page import RulesPage
from zidara_vtt.ui.desk.sheets import SheetDock
from zidara_vtt.ui.games.avatar.common import everyone, table_of
from zidara_vtt.ui.games.avatar.sheets.actors import character_sheet, npc_sheet
from zidara_vtt.ui.games.avatar.sheets.parts import signed_number
from zidara_vtt.ui.games.avatar.sheets.technique import technique_sheet
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.layout import Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Text

_TRACKS = {"fatigue": 99, "conditions": 99, "balance": 20}
_COLUMN = 62
_SWITCHES = {
    "full_track_pays": "A full fatigue track can pay costs",
    "overflow_is_conditions": "Fatigue past the track is conditions",
    "repeat_techniques": "A technique may be used twice",
    "use_makes_practiced": "Using a learned one practices it",
}
_NUMBERS = {
    "least_modifier": "The least total modifier",
    "most_modifier": "The greatest total modifier",
    "guilty_denial": "Guilty, to deny a callout. The rulebook has −2, and most fan sheets +2",
}


class Sheets(SheetDock):
    def __init__(self, session: Session) -> None:
        super().__init__(session, RulesPage(session, lambda: table_of(session).rules, _rules))

    def subjects(self) -> dict[int, Named]:
        own = {each.id: each for each in self._session.table.state.all(OwnTechnique)}
        return {**{key: view.sheet for key, view in everyone(self._session).items()}, **own}

    def context(self, record: Named | None) -> object:
        if isinstance(record, OwnTechnique):
            return tuple(view.sheet for view in everyone(self._session).values())
        return record and everyone(self._session).get(record.id)

    def noun(self, record: Named) -> str:
        return f"{record.tier}{' group' * record.group}" if isinstance(record, Npc) else record.noun

    def panels(self, form: Form, record: Named) -> list[Panel]:
        match record:
            case Character():
                return character_sheet(form, everyone(self._session)[record.id], record)
            case Npc():
                return npc_sheet(form, everyone(self._session)[record.id], record)
            case OwnTechnique():
                return technique_sheet(form, record)
        return []


def _house(field: str, value: object) -> Action:
    return replace(SetHouseRules(), **{field: value})


def _rules(form: Form, rules: HouseRules) -> list[Panel]:
    titles = labelled("", Row([Wide(Text(name.capitalize(), theme.MUTED, 11), _COLUMN) for name in _TRACKS]))
    tracks = [_tracks(form, kind, getattr(rules, kind)) for kind in ("character", *TIERS)]
    switches = [
        form.switch(field, words, getattr(rules, field), _house(field, not getattr(rules, field)))
        for field, words in _SWITCHES.items()
    ]
    numbers = [
        Row(
            [
                signed_number(field, words.split(".")[0], getattr(rules, field), partial(_house, field)),
                note(words),
            ]
        )
        for field, words in _NUMBERS.items()
    ]
    source = note(
        "‡ These come from fan sheets, and not from the rulebook's text. They hold for the campaign."
    )
    return [
        panel("source", "", [source]),
        panel("tracks", "Tracks ‡", [titles, *tracks]),
        panel("switches", "Fatigue and techniques ‡", switches),
        panel("rolls", "Rolls ‡", numbers),
    ]


def _tracks(form: Form, kind: str, tracks: Tracks) -> Part | None:
    def box(name: str, most: int) -> Part:
        def make(length: int) -> Action:
            return _house(kind, replace(tracks, **{name: length}))

        return form.number(f"{kind}:{name}", name.capitalize(), getattr(tracks, name), range(most + 1), make)

    return labelled(kind.capitalize(), Row([Wide(box(*each), _COLUMN) for each in _TRACKS.items()]))
