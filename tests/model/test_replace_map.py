from tests.fog import HALL, HOUSE, VAULT, do
from tests.formats.samples import png
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.map_source import Map, MapNote
from zidara_vtt.model.notes import notes_in, picture_of

FIELD = Map(name="Field", size=(9, 6))


def notes(table):
    return notes_in(table.state, table.state.campaign.showing)


def test_the_old_maps_notes_lose_their_pins_and_nothing_else(plain_table):
    picture = plain_table.stage_picture(png())
    do(plain_table, {"do": "add_note", "name": "Well", "text": "Deep.", "at": HALL, "picture": picture})
    assert "Unpinned 1 note" in plain_table.play(ReplaceMap(map=FIELD)).label
    (note,) = notes(plain_table)
    assert (note.text, note.at, picture_of(plain_table.state, note)) == ("Deep.", None, picture)


def test_a_note_that_only_the_fog_kept_from_the_players_becomes_secret(plain_table):
    do(plain_table, *HOUSE, {"do": "reveal_area", "room": HALL})
    for name, at in (("Hall", HALL), ("Vault", VAULT)):
        do(plain_table, {"do": "add_note", "name": name, "at": at, "shown": True})
    plain_table.play(ReplaceMap(map=FIELD))
    assert {note.name: note.shown for note in notes(plain_table)} == {"Hall": True, "Vault": False}


def test_the_same_map_laid_again_has_each_pin_once(plain_table):
    keyed = Map(name="Pit", size=(9, 6), notes=(MapNote(name="1", text="A key.", at=(2, 2)),))
    for _ in range(2):
        plain_table.play(ReplaceMap(map=keyed))
    assert [note.at for note in notes(plain_table)] == [(2, 2)]
