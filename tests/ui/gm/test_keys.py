import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.gm.gestures import choose, click, log, open_menu, press, write
from tests.ui.gm.plain_desk import GAMES, Ask, Tell
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.ui.gm.help import HelpPage
from zidara_vtt.ui.gm.manual.window import Manual


def test_enter_on_the_map_confirms(plain_window):
    press("Return", "Enter")
    assert plain_window.desk.calls == ["confirm", "confirm"]


def test_a_field_keeps_its_keys_and_its_enter_even_if_it_closes(plain_window):
    click(plain_window.desk.field)
    write("bg1")
    press("Return")
    assert plain_window.desk.field.text() == "bg1"
    assert (plain_window.desk.calls, plain_window.sharing.blackout) == ([], False)
    assert plain_window.board.canvas.hasFocus()


def test_enter_presses_a_button_reached_by_keyboard(plain_window):
    click(plain_window.desk.field)
    press("Tab", "Return")
    assert plain_window.desk.calls == ["button"]


@pytest.mark.parametrize("in_field", [False, True])
def test_esc_dismisses_clears_the_selection_and_returns_to_the_map(plain_window, in_field):
    session = plain_window.session
    session.submit(AddToken(name="Rat", at=(1, 1)))
    session.select((session.gm.canvas.tokens[0].id,))
    if in_field:
        click(plain_window.desk.field)
    press("Esc")
    assert (plain_window.desk.calls, session.selection) == (["dismiss"], ())
    assert plain_window.board.canvas.hasFocus()


def test_esc_goes_to_a_drag_first_and_then_to_the_prompt(plain_window):
    session, canvas = plain_window.session, plain_window.board.canvas
    session.submit(AddToken(name="Rat", at=(5, 5)))
    session.submit(Ask())
    start = canvas.to_viewport((5.5, 5.5)).toPoint()
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(canvas.viewport(), start + QPoint(90, 0))
    press("Esc")
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start + QPoint(90, 0))
    assert session.gm.canvas.tokens[0].at == (5, 5)
    assert session.prompt is not None
    press("Esc")
    assert (session.prompt, plain_window.desk.calls) == (None, [])


def test_esc_in_the_prompt_keeps_the_selection(plain_window):
    session = plain_window.session
    session.submit(AddToken(name="Rat", at=(5, 5)))
    session.select(selection := (session.gm.canvas.tokens[0].id,))
    session.submit(Ask())
    press("Esc")
    assert (session.prompt, session.selection) == (None, selection)


def test_undo_and_redo_name_their_step(plain_window):
    plain_window.session.submit(Tell(text="Salt & <b>iron</b>."))
    undo, redo = [a for a in open_menu(plain_window, "Edit").actions() if a.text()][:2]
    assert (undo.text().split("\t")[0], redo.isEnabled()) == ("Undo: Salt && <b>iron</b>.", False)
    press("Esc", "Esc")
    for key in ("Ctrl+Shift+Z", "Ctrl+Y"):
        press("Ctrl+Z")
        assert (log(plain_window), plain_window.banner.message) == ([], "Undid: Salt & <b>iron</b>.")
        press(key)
        assert log(plain_window) == ["Salt & <b>iron</b>."]


def test_an_abandoned_branch_is_restored_from_the_menu(plain_window):
    plain_window.session.submit(Tell(text="First try."))
    press("Ctrl+Z")
    plain_window.session.submit(Tell(text="Second try."))
    choose(plain_window, "Edit", "Abandoned branches", "First try.")
    assert log(plain_window) == ["First try."]
    for key, lines in (("Z", ["Second try."]), ("Y", ["First try."]), ("Z", ["Second try."]), ("Z", [])):
        press(f"Ctrl+{key}")
        assert log(plain_window) == lines


def test_what_is_done_after_undoing_a_jump_is_what_redo_brings_back(plain_window):
    session = plain_window.session
    session.submit(Tell(text="One."))
    session.restore(0)
    press("Ctrl+Z")
    session.submit(Tell(text="Two."))
    press("Ctrl+Z", "Ctrl+Y")
    assert log(plain_window) == ["One.", "Two."]


def test_a_jump_is_undone_after_a_restart(plain_window, plain_path, open_window):
    for text in ("One.", "Two."):
        plain_window.session.submit(Tell(text=text))
    plain_window.session.restore(0)
    plain_window.close()
    window = open_window(plain_path, GAMES)
    press("Ctrl+Z")
    assert log(window) == ["One.", "Two."]


def found_for(query):
    press("Ctrl+K")
    write(query)
    found = [command.title for command in QApplication.activePopupWidget().found]
    press("Esc")
    return found


def test_the_search_offers_an_abandoned_branch_only_when_asked_for_one(plain_window):
    plain_window.session.submit(Tell(text="Quill."))
    press("Ctrl+Z")
    assert [any("Abandoned" in title for title in found_for(q)) for q in ("", "quill", "abandoned qu")] == [
        False,
        False,
        True,
    ]


def test_the_search_takes_everyday_wordings_and_then_what_has_some_of_the_words(plain_window):
    assert found_for("new scene")[0] == "Add a scene" and "Add a scene" in found_for("create a map")
    assert found_for("rewind")[0] == "Timeline"
    assert found_for("blackout zzzz")[1:] == ["Search the campaign for “blackout zzzz”", "Blackout"]


def test_the_search_filters_as_one_types_and_runs_the_picked_command(plain_window):
    press("Ctrl+K")
    write("the fir")
    assert [command.id for command in QApplication.activePopupWidget().found] == ["plain.first"]
    press("Return")
    assert (QApplication.activePopupWidget(), plain_window.desk.calls) == (None, ["first"])


def test_the_search_knows_other_words_for_a_command_and_is_no_taller_than_its_matches(plain_window):
    press("Ctrl+K")
    popup = QApplication.activePopupWidget()
    tall = popup.height()
    write("backup")
    assert {command.id for command in popup.found} == {"campaign.back_up", "campaign.restore"}
    assert popup.height() < tall / 2
    press("Esc")


def test_arrows_move_through_the_search(plain_window):
    press("Ctrl+K")
    write("tab")
    assert [command.id for command in QApplication.activePopupWidget().found][:2] == [
        "view.round",
        "view.log",
    ]
    press("Down", "Return")
    assert not plain_window.workspace.log.visibleRegion().isEmpty()


def test_a_search_that_finds_no_command_goes_on_in_the_campaign_or_the_manual(plain_window):
    plain_window.session.submit(AddToken(name="Marrowgaunt", at=(1, 1)))
    press("Ctrl+K")
    write("marrowg")
    press("Down", "Return")
    assert [each.name for each in QApplication.activePopupWidget().found] == ["Marrowgaunt"]
    press("Esc", "Ctrl+K")
    write("miniatures")
    press("Return")
    manual = plain_window.findChild(Manual)
    assert (QApplication.activePopupWidget(), plain_window.desk.calls) == (None, [])
    assert "miniatures" in manual.view.toPlainText().lower() and manual.field.text() == "miniatures"


def test_a_refusal_can_be_overruled_by_button_or_key(plain_window):
    size = plain_window.board.canvas.size()
    plain_window.session.submit(Tell(text="Flew.", allowed=False))
    assert (plain_window.banner.message, log(plain_window)) == ("That is against the rules.", [])
    click(plain_window.banner.offer_button)
    plain_window.session.submit(Tell(text="Swam.", allowed=False))
    press("Ctrl+Return", "Ctrl+Return")
    assert log(plain_window)[::2] == ["Flew.", "Swam."]
    assert (plain_window.banner.message, plain_window.board.canvas.size()) == ("", size)


def test_esc_lets_a_refusal_stand(plain_window):
    plain_window.session.submit(Tell(text="Flew.", allowed=False))
    press("Esc", "Ctrl+Return")
    assert (plain_window.banner.message, log(plain_window)) == ("", [])


def test_help_lists_the_shortcuts_and_the_credits(plain_window):
    choose(plain_window, "Help", "Shortcuts")
    choose(plain_window, "Help", "About")
    shortcuts, about = (page.text.toPlainText() for page in plain_window.findChildren(HelpPage))
    assert "Gamble" in shortcuts
    assert all(word in about for word in ("MIT", "unofficial", "Inter", "Lucide"))


def test_the_keyboard_enters_the_log_at_its_foot(plain_window, qtbot):
    for number in range(60):
        plain_window.session.submit(AddToken(name=f"Rat {number}", at=(1, 1)))
    choose(plain_window, "View", "Log tab")
    view = QApplication.focusWidget()
    qtbot.waitUntil(lambda: view.verticalScrollBar().maximum() > 0)
    assert view.verticalScrollBar().value() == view.verticalScrollBar().maximum()
    assert view.currentIndex().row() == 59
