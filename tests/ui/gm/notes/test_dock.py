import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication

from tests.plain_game import Gamble
from tests.storage.campaign import reopened
from tests.ui.gm.gestures import answer_dialog, click, pick, press, write
from tests.ui.gm.plain_desk import GAMES, Tell
from zidara_vtt.model.actions.notes import AddNote
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.scene import Note


@pytest.fixture
def dock(plain_window):
    dock = plain_window.workspace.notes
    QAbstractItemModelTester(dock.notes, QAbstractItemModelTester.FailureReportingMode.Fatal, dock)
    plain_window.workspace.docks["notes"].raise_()
    return dock


def start(dock, name="Plot", text="The butler"):
    click(dock.new_button)
    write(name)
    press("Return")
    write(text)


def stored(path, scene=0):
    with reopened(path) as table:
        return [(note.name, note.text) for note in table.state.all(Note, scene)]


def more(dock, title):
    click(dock.more_button)
    pick(QApplication.activePopupWidget(), title)


def test_a_note_is_stored_at_each_pause_and_the_sitting_is_one_undo(plain_window, plain_path, dock, qtbot):
    start(dock)
    qtbot.waitUntil(lambda: stored(plain_path) == [("Plot", "The butler")])
    write(" **did** it")
    press("Esc")
    assert (dock.is_editing, dock.reader.toPlainText()) == (False, "The butler did it")
    plain_window.board.canvas.setFocus()
    press("Ctrl+Z")
    assert stored(plain_path) == [("New note", "")]
    press("Ctrl+Y")
    assert dock.writing.text.toPlainText() == "The butler **did** it"


@pytest.mark.parametrize("key", ["Ctrl+Q", "Ctrl+W"])
def test_what_is_being_typed_survives_closing(plain_path, dock, key):
    start(dock)
    press(key)
    assert stored(plain_path) == [("Plot", "The butler")]


def test_what_is_being_typed_survives_a_change_of_scene(plain_window, plain_path, dock):
    session = plain_window.session
    first = session.scene
    session.submit(AddScene(name="Roof"))
    session.submit(AddNote(name="Pit", at=(1, 1)))
    click(dock.edit_button)
    write("Deep")
    press("Ctrl+PgDown")
    assert (dock.note, stored(plain_path, first)) == (None, [("Pit", "Deep")])


def test_an_edit_that_cant_be_stored_is_kept_and_holds_up_quitting(plain_window, plain_path, dock):
    start(dock)
    try:
        moved = plain_path.rename(plain_path.with_name("elsewhere"))
    except PermissionError:
        pytest.skip("This system won't move an open file.")
    press("Ctrl+Q")
    assert plain_window.isVisible() and "Not saved" in plain_window.keeper.bar.message
    moved.rename(plain_path)
    press("Ctrl+Q")
    assert stored(plain_path) == [("Plot", "The butler")]


def test_an_edit_that_is_refused_goes_to_the_clipboard_on_quitting(plain_window, dock, monkeypatch):
    start(dock)
    with monkeypatch.context() as patch:
        patch.setattr("zidara_vtt.storage.limits.RECORD_BYTES", 1)
        press("Ctrl+Q")
    assert plain_window.isVisible() and "on the clipboard" in plain_window.banner.message
    assert QApplication.clipboard().text() == dock.writing.text.toPlainText() == "The butler"


def test_a_note_is_written_in_mid_roll_without_disturbing_it(plain_window, plain_path, dock):
    plain_window.session.submit(Gamble())
    prompt = plain_window.session.prompt
    start(dock, text="Room 12")
    assert dock.writing.store()
    write(" is next")
    press("Esc")
    assert (stored(plain_path), plain_window.session.prompt) == ([("Plot", "Room 12 is next")], prompt)


def test_a_click_on_the_map_pins_it_and_esc_does_not(plain_window, dock):
    session, canvas = plain_window.session, plain_window.board.canvas
    start(dock)
    spot = canvas.to_viewport((4.0, 6.0)).toPoint()
    click(dock.pin_button)
    press("Esc")
    click(canvas.viewport(), spot)
    assert not session.gm.canvas.pins and not dock.pin_button.isChecked()
    click(dock.pin_button)
    click(canvas.viewport(), spot)
    (pin,) = session.gm.canvas.pins
    assert (pin.at, pin.text) == (pytest.approx((4, 6), abs=0.05), "The butler")
    assert not session.player.canvas.pins
    more(dock, "Let the players know")
    assert session.player.canvas.pins and session.player.shown is None
    more(dock, "Unpin")
    assert not session.gm.canvas.pins


def test_a_picked_pin_opens_its_note_and_delete_undoes(plain_window, dock):
    session = plain_window.session
    session.submit(AddNote(name="Plot"))
    session.submit(AddNote(name="Pit", at=(1, 1)))
    session.picked.emit(session.gm.canvas.pins[0].id)
    assert dock.note.name == "Pit"
    click(dock.list.viewport(), QPoint(50, 10))
    press("Del")
    assert [note.name for note in dock.notes.records()] == ["Pit"]
    press("Ctrl+Z")
    assert dock.notes.rowCount() == 2


def test_a_click_on_a_link_only_copies_its_address(plain_window, dock):
    plain_window.session.submit(AddNote(name="Plot", text="[somewhere](other.md)"))
    QApplication.processEvents()
    click(dock.reader.viewport(), QPoint(20, 8))
    assert (QApplication.clipboard().text(), dock.reader.toPlainText()) == ("other.md", "somewhere")


def test_a_handout_is_kept_in_the_campaign(plain_window, plain_path, open_window, dock, map_file, qtbot):
    def hand_out(path):
        click(dock.handout_button)
        answer_dialog(plain_window, path)
        qtbot.waitUntil(lambda: not plain_window.jobs.busy)

    map_file.with_name("cut.png").write_bytes(map_file.read_bytes()[:90])
    hand_out(map_file.with_name("cut.png"))
    assert "cut.png is damaged" in plain_window.banner.message and dock.note is None
    hand_out(map_file)
    click(dock.show_button)
    plain_window.session.submit(Tell(text="Look."))
    map_file.unlink()
    plain_window.close()
    window = open_window(plain_path, GAMES)
    window.player_window.show()
    qtbot.waitUntil(window.player_window.is_settled)
    image = window.player_window.grab().toImage()
    assert image.pixelColor(image.rect().center()).name() == "#557744"
    assert window.workspace.showing.what.text() == "Showing: Meadow"


def test_a_note_is_kept_with_one_scene_without_a_pin(plain_window, dock):
    session = plain_window.session
    session.submit(AddNote(name="Plot"))
    more(dock, "Keep it with this scene")
    assert "for this scene" in dock.status.text() and not session.gm.canvas.pins
    session.submit(AddScene(name="Cellar"))
    session.look_at(session.gm.scenes[-1].id)
    assert session.gm.notes == ()


def test_the_key_of_a_tab_gives_it_the_keyboard(plain_window, dock):
    press(f"Ctrl+{list(plain_window.workspace.docks).index('notes') + 1}")
    assert dock.isAncestorOf(QApplication.focusWidget())


def test_the_list_gives_the_letter_that_a_pin_bears(plain_window, dock):
    for name in ("Well", "3. Altar", "Door"):
        plain_window.session.submit(AddNote(name=name, at=(2, 2)))
    assert [dock.rows.letters.get(note.id) for note in dock.notes.records()] == ["A", None, "B"]
