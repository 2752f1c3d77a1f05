import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from zidara_vtt.rules.zidara.library.entries import Kept

HOUND = "threat:Ditch Hound"


@pytest.fixture
def gm(at_the_manor):
    hands = at_the_manor()
    hands.tab("Library")
    return hands


def library(gm):
    return gm.window.desk.library


def carried(gm, key):
    return library(gm).cards.laid(key).card.drag


def threats(gm):
    return [view.threat.name for view in gm.window.session.gm.game.threats]


def choose_file(gm, path):
    dialog = next(dialog for dialog in library(gm).findChildren(QFileDialog) if dialog.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def test_the_filter_narrows_as_it_is_typed_and_enter_adds_a_group(gm):
    assert len(library(gm).cards.ids()) == 12
    gm.key(Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    gm.type("3 hounds")
    assert library(gm).cards.ids() == [HOUND]
    gm.enter()
    assert threats(gm)[-3:] == ["Ditch Hound 1", "Ditch Hound 2", "Ditch Hound 3"]
    gm.type("zzz")
    gm.enter()
    assert library(gm).note.isVisible() and len(threats(gm)) == 6


def test_a_card_adds_by_its_button_and_its_menu(gm):
    gm.click(gm.part(library(gm).cards, HOUND, "add"))
    gm.click(gm.part(library(gm).cards, "threat:The Orchard King", "more"))
    gm.key(Qt.Key.Key_Escape)
    gm.click(gm.part(library(gm).cards, "threat:Toll Bruiser", "more"))
    gm.pick("Add a group", "2")
    assert threats(gm)[3:] == ["Ditch Hound", "Toll Bruiser 1", "Toll Bruiser 2"]


def test_a_threat_dropped_on_the_map_stands_there_at_its_size(gm):
    assert gm.drop(carried(gm, "threat:Kiln Mother"), gm.cell(3.5, 4.5))
    token = gm.window.session.token_of(gm.record("Kiln Mother").id)
    assert (token.at, token.size) == ((3, 4), 2)
    assert "The Flue Damper" not in gm.shared() and "Fired Shell 20 (first)" in gm.shared()


def test_a_threat_dropped_on_a_place_not_yet_reached_stays_unseen(in_the_vaults):
    gm = in_the_vaults()
    gm.tab("Library")
    before = gm.window.session.player
    assert gm.drop(carried(gm, HOUND), gm.box("The archive"))
    assert gm.record("Ditch Hound").id in gm.record("The archive").holds
    assert gm.window.session.player == before


def test_a_condition_is_dropped_on_a_token_or_a_card_but_not_on_the_floor(gm):
    gm.button("Conditions")
    gm.click(gm.middle(library(gm).die))
    gm.die(8)
    burning = carried(gm, "condition:Burning")
    assert not gm.drop(burning, gm.cell(0.5, 0.5))
    assert gm.drop(burning, gm.token("Maid")) and gm.drop(burning, gm.card("Bram"))
    for name in ("Maid", "Bram"):
        assert [(each.name, each.die) for each in gm.record(name).conditions] == [("Burning", 8)]


def test_what_is_kept_goes_to_a_file_and_comes_back(gm, tmp_path):
    gm.right_click(gm.card("Bram"))
    gm.pick("Keep in the library")
    assert gm.window.banner.message == "Kept Bram in the library."
    gm.button("Export")
    choose_file(gm, path := tmp_path / "crew.zidara-library")
    gm.window.activateWindow()
    gm.button("Characters")
    gm.right_click(gm.part(library(gm).cards, "character:Bram"))
    gm.pick("Remove from the library")
    assert library(gm).cards.ids() == []
    gm.button("Import")
    choose_file(gm, path)
    assert library(gm).cards.ids() == ["character:Bram"]


def test_a_file_that_is_no_library_is_refused_by_name(gm, tmp_path):
    (path := tmp_path / "notes.zidara-library").write_text("[]")
    gm.button("Import")
    choose_file(gm, path)
    assert "notes.zidara-library is not a library" in gm.window.banner.message
    assert gm.window.session.table.state.all(Kept) == []


def test_an_export_of_nothing_is_refused_before_a_file_is_asked_for(gm):
    gm.button("Export")
    assert gm.window.banner.message.startswith("The library has nothing of your own")
