import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.gm.gestures import press, write
from zidara_vtt.campaigns import create_example
from zidara_vtt.cli import games
from zidara_vtt.model.actions.attached import AttachMap
from zidara_vtt.model.actions.boxes import AddBox
from zidara_vtt.model.actions.notes import AddNote
from zidara_vtt.model.actions.scenes import AddScene


@pytest.fixture
def window(open_window, tmp_path):
    """The manor, with the GM looking at another scene."""
    create_example(tmp_path / "manor.zidara", games()["zidara"], "vane-manor")
    window = open_window(tmp_path / "manor.zidara")
    window.session.submit(AddNote(name="Floor safe", text="The code is on Émile's ring.", at=(17, 6)))
    window.session.submit(AddScene(name="Roof"))
    press("Ctrl+PgDown")
    return window


def search(query):
    press("Ctrl+F")
    popup = QApplication.activePopupWidget()
    write(query) if query.isascii() else popup.field.setText(query)
    return [(found.name, found.kind) for found in popup.found]


def test_it_finds_things_of_every_kind_by_name_and_by_their_words(window):
    for query, first in {
        "bram": ("Bram", "character"),
        "lower": ("Lower corridor", "scene"),
        "three of them heavy": ("Get the paintings out", "stake"),
        "person inside": ("Left Warden", "threat"),
        "ÉMILE’S": ("Floor safe", "note"),
        "back stair": ("Back stair", "zone"),
    }.items():
        assert search(query)[0] == first
        press("Esc")
    assert search("xyzzy") == []
    press("Return", "Esc")
    assert not window.session.on_show


def test_it_goes_to_a_threat_centres_it_and_opens_its_sheet(window):
    players = window.session.player
    search("warden")
    press("Down", "Return")
    (token,) = [token for token in window.session.gm.canvas.tokens if token.name == "Right Warden"]
    assert window.board.canvas.camera()[:2] == pytest.approx((token.at[0] + 0.5, token.at[1] + 0.5))
    assert (window.session.selection, window.desk.sheets.subject) == ((token.id,), token.owner)
    assert window.session.player == players


def test_it_opens_a_note_at_its_pin(window):
    search("code ring")
    press("Return")
    assert window.board.canvas.camera()[:2] == pytest.approx((17, 6))
    assert window.workspace.notes.note.name == "Floor safe"
    assert not window.workspace.notes.visibleRegion().isEmpty()


def test_a_note_on_the_shut_map_of_a_box_is_found_at_the_box(window):
    session = window.session
    session.submit(AddBox(name="Attic", at=(10, 10)))
    session.submit(AddScene(name="Attic map"))
    session.submit(AddNote(name="Owl", at=(1, 1), scene="Attic map"))
    session.submit(AttachMap(box="Attic", map="Attic map"))
    search("owl")
    press("Return")
    assert window.board.canvas.camera()[:2] == pytest.approx((14, 12.5))
    assert window.workspace.notes.note.name == "Owl"
