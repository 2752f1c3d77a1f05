import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest

from tests.ui.gm.gestures import choose, click, is_black, press, write
from tests.ui.gm.plain_desk import GAMES, TalkingGame, Tell
from zidara_vtt.model.actions.notes import AddNote, EditNote
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.actions.tokens import AddToken, EditToken
from zidara_vtt.ui.player.leaves import Leaves
from zidara_vtt.views.pages import Page, PageView, TitleCard

LONG = "\n\n".join(f"Paragraph {number}. " + "Word after word. " * 12 for number in range(30))


@pytest.fixture
def seen(plain_window, qtbot):
    screen = plain_window.player_window
    screen.show()

    def seen():
        qtbot.waitUntil(screen.is_settled)
        return screen.grab().toImage()

    return seen


def add(session, **fields):
    session.submit(AddNote(name="Letter", **fields))
    return session.gm.notes[-1].id


def test_a_note_is_secret_until_shown_and_one_click_takes_it_off(plain_window, seen):
    workspace, session, before = plain_window.workspace, plain_window.session, seen()
    workspace.notes.open(add(session, text="Dear all"))
    place = workspace.board.geometry()
    assert seen() == before and not workspace.showing.isVisible()
    click(workspace.notes.show_button)
    letter = seen()
    assert letter != before and workspace.showing.what.text() == "Showing: Letter"
    assert workspace.board.geometry() == place
    session.submit(EditNote(note="Letter", text="Dear nobody"))
    assert seen() != letter
    session.undo()
    assert seen() == letter
    click(workspace.showing.off)
    assert seen() == before


def test_a_note_made_secret_again_goes_at_once_and_does_not_come_back(plain_window, seen):
    session, before = plain_window.session, seen()
    session.show(add(session, text="Dear all"))
    seen()
    session.undo()
    assert plain_window.player_window.grab().toImage() == before
    session.redo()
    assert seen() == before


def test_blackout_covers_a_page(plain_window, seen):
    plain_window.session.show(add(plain_window.session, text="Dear all"))
    page = seen()
    press("Ctrl+B")
    assert is_black(plain_window.player_window)
    press("Ctrl+B")
    assert seen() == page


def test_a_pinned_note_of_another_scene_is_still_shown_after_a_restart(plain_window, plain_path, open_window):
    session = plain_window.session
    session.submit(AddScene(name="Roof"))
    press("Ctrl+PgDown")
    session.show(add(session))
    session.submit(EditNote(note="Letter", at=(1, 1)))
    press("Ctrl+PgDown", "Ctrl+Q")
    assert open_window(plain_path, GAMES).session.player.shown == PageView(Page("Letter"))


def test_a_games_page_is_shown_live_and_a_record_without_one_is_refused(plain_window, monkeypatch):
    session = plain_window.session
    session.submit(AddToken(name="Rat", at=(1, 1)))
    rat = session.gm.canvas.tokens[0].id
    monkeypatch.setattr(TalkingGame, "page", lambda *_: None, raising=False)
    assert not session.show(rat) and "no page" in plain_window.banner.message
    monkeypatch.setattr(TalkingGame, "page", lambda _, state, key: Page(state.lookup(key).name))
    session.show(rat)
    session.submit(EditToken(token=rat, name="King Rat"))
    assert plain_window.player_window.content.cover.shown.page.title == "King Rat"


def test_long_text_is_paged_also_while_viewing_as_players(plain_window, seen):
    bar, count = plain_window.workspace.showing, Leaves(Page("Letter", LONG)).count
    plain_window.session.show(add(plain_window.session, text=LONG))
    leaves = [seen()]
    while bar.forth.isEnabled():
        click(bar.forth)
        assert seen() not in leaves
        leaves.append(seen())
    assert len(leaves) == count > 1 and bar.place.text() == f"{count} of {count}"
    press("Ctrl+Shift+P", "Alt+PgUp")
    assert seen() == leaves[-2] and not bar.isVisible()
    press("Ctrl+Shift+X", "Esc")
    assert plain_window.session.player.shown is None and not bar.isVisible()


@pytest.mark.parametrize("text", [LONG, "x" * 5000, "|a" * 90 + "|\n" + "|-" * 90 + "|\n" + "|b" * 90 + "|"])
def test_the_last_letter_of_any_text_is_on_the_last_leaf(plain_window, seen, text):
    session = plain_window.session
    session.show(add(session, text=text))
    session.turn_to(99)
    before = seen()
    session.submit(EditNote(note="Letter", text=text.rstrip("|. ")[:-1] + "W"))
    assert seen() != before


def test_a_title_card_is_typed_and_esc_drops_it(plain_window):
    for key, shown in (("Esc", None), ("Return", TitleCard("<b>& dawn"))):
        press("Ctrl+Shift+T")
        write("<b>& dawn")
        press(key)
        assert plain_window.session.player.shown == shown


def test_a_title_card_is_offered_with_a_new_scene_or_goes_up_before_it(plain_window):
    session = plain_window.session
    session.submit(AddScene(name="Roof"))
    press("Ctrl+PgDown", "Ctrl+Shift+S")
    click(plain_window.banner.offer_button)
    press("Return")
    assert session.player.shown == TitleCard("Roof")
    press("Ctrl+Shift+X", "Ctrl+PgDown")
    uncovered = []
    session.changed.connect(lambda: uncovered.append(session.player.shown is None))
    choose(plain_window, "Scene", "behind a title card")
    press("Return")
    assert session.on_show and uncovered and not any(uncovered)


def test_a_clocks_sentence_is_shown_until_it_is_taken_off_undone_or_old(plain_window, seen, qtbot):
    session, bar = plain_window.session, plain_window.workspace.showing
    for end in (lambda: click(bar.off), session.undo, lambda: bar.knell_timer.start(0)):
        session.submit(Tell(text="The house wakes.", tone="knell"))
        session.submit(Tell(text="Round 2."))
        tolling = seen()
        assert bar.what.text() == "Showing: The house wakes."
        end()
        qtbot.waitUntil(lambda: not bar.isVisible())
        assert seen() != tolling and not session.player.knells


def test_a_secret_clock_or_one_of_another_scene_rings_no_bell(plain_window, seen):
    session, before = plain_window.session, seen()
    session.submit(Tell(text="They come.", tone="knell", secret=True))
    session.submit(AddScene(name="Roof"))
    session.submit(Tell(text="It falls.", tone="knell", scene="Roof"))
    assert seen() == before


def test_nothing_is_repainted_once_it_has_faded_in(plain_window, seen):
    painted = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            painted.extend([watched] * (event.type() == QEvent.Type.Paint))
            return False

    plain_window.session.show_title("Dawn")
    assert not plain_window.player_window.is_settled()
    seen()
    QTest.qWait(30)
    plain_window.player_window.content.cover.installEventFilter(watcher := Watcher())
    QTest.qWait(150)
    assert not painted, watcher
