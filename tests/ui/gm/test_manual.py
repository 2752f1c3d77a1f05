import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from tests.ui.gm.gestures import click, press, write
from zidara_vtt.app import GAMES
from zidara_vtt.campaigns import create_empty
from zidara_vtt.manual import FRONT, Place, contents
from zidara_vtt.ui.gm.manual.window import Manual


def f1(window, qtbot):
    press("F1")
    (manual,) = window.findChildren(Manual)
    qtbot.waitUntil(lambda: QApplication.activeWindow() is manual)
    return manual


@pytest.fixture
def manual(open_window, qtbot):
    manual = f1(open_window(), qtbot)
    yield manual
    manual.close()


def heading_at_top(view):
    headings = (QTextCursor(view.document().findBlock(position)) for position in view.headings.values())
    return next(each.block().text() for each in headings if 0 <= view.cursorRect(each).top() < 30)


def test_f1_opens_on_the_page_of_the_game_wherever_the_focus_is(open_window, tmp_path, qtbot):
    create_empty(path := tmp_path / "night.zidara", GAMES["dune"].system)
    window = open_window(path)
    window.workspace.top_bar.scene_button.setFocus()
    manual = f1(window, qtbot)
    assert (manual.view.page, manual.list.currentItem().text(0)) == ("docs/dune.md", "Dune")
    press("Esc")
    assert not window.findChildren(Manual) or not manual.isVisible()


def test_a_click_follows_a_link_and_back_and_forward_return_to_the_same_place(manual):
    view = manual.view
    manual.resize(900, 500)
    assert (view.page, manual.back.isEnabled()) == ("docs/first-night.md", False)
    manual.go(Place(view.page, "your-own-scene"))
    assert heading_at_top(view) == "Your own scene"
    link = view.document().find("drop one in")
    link.setPosition(link.selectionStart() + 2)
    click(view.viewport(), view.cursorRect(link).center())
    assert view.page == "docs/importing.md"
    press("Alt+Left")
    assert (view.page, heading_at_top(view)) == ("docs/first-night.md", "Your own scene")
    click(manual.forward)
    assert (view.page, manual.forward.isEnabled()) == ("docs/importing.md", False)


def test_search_goes_to_the_section_and_marks_the_words(manual):
    manual.resize(900, 500)
    press("Ctrl+F")
    write("line of sight")
    press("Return")
    assert (manual.view.page, heading_at_top(manual.view)) == ("docs/fog.md", "Line of sight")
    assert "sight" in [mark.cursor.selectedText() for mark in manual.view.extraSelections()]
    press("Esc")
    assert (manual.list.topLevelItemCount(), manual.view.extraSelections()) == (len(contents()), [])


def test_pictures_shrink_to_fit_and_the_headings_are_those_of_the_contents(manual):
    view = manual.view
    for page in (FRONT, "docs/command-line.md"):
        manual.go(Place(page))
        for width in (1100, 800):
            manual.resize(width, 600)
            QApplication.processEvents()
            assert view.horizontalScrollBar().maximum() == 0
        assert list(view.headings) == [section.place.anchor for section in contents()[page]]
    manual.go(Place(FRONT))
    image = view.viewport().grab().toImage()
    assert len({image.pixel(x, 300) for x in range(image.width())}) > 100


@pytest.mark.parametrize(("link", "told"), [("https://example.org/", "network"), ("lost.md", "lost.md")])
def test_a_link_that_leads_nowhere_says_so(manual, link, told):
    manual.view.anchorClicked.emit(QUrl(link))
    assert (manual.view.page, told in manual.problem.text()) == ("docs/first-night.md", True)
