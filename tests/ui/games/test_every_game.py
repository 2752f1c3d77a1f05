"""What must hold in the window whichever game it runs."""

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from tests.timeline.nights import EXAMPLES, GAMES
from tests.ui.widgets.gestures import double_click
from zidara_vtt.campaigns import create_example
from zidara_vtt.ui.gm.command_search import matching
from zidara_vtt.ui.widgets.cards.acts import Call, Disclose
from zidara_vtt.ui.widgets.cards.view import CardList

# What a screen 768 high leaves between the menu bar and the system's own bar.
ROOM_FOR_A_MENU = 650


@pytest.fixture(params=[*EXAMPLES.items(), ("zidara", "library-vaults")], ids=lambda each: each[1])
def window(request, tmp_path, open_window):
    game, example = request.param
    create_example(path := tmp_path / "night.zidara", GAMES[game], example)
    return open_window(path)


def test_every_menu_fits_a_small_laptop(window):
    for name, menu in window.commands.menus.items():
        for each in (menu, *menu.findChildren(QMenu)):
            # A menu taller than the test's screen breaks into columns, so its rows are added up.
            height = sum(each.actionGeometry(entry).height() for entry in each.actions())
            assert height < ROOM_FOR_A_MENU, (name, each.title())


def test_a_double_click_on_any_secret_reveals_nothing(window):
    session = window.session
    before = session.table.history.head, session.player
    for dock in window.desk.docks:
        dock.widget.parent().raise_()
        QApplication.processEvents()
        for cards in dock.widget.findChildren(CardList):
            for record in cards.ids() if cards.isVisible() else ():
                for leaf in [placed.leaf for placed in cards.laid(record).placed]:
                    if "reveal" in leaf.tip or isinstance(leaf.click, Disclose):
                        assert isinstance(leaf.click, Call | Disclose), leaf.tip
                        dock.widget.parent().raise_()
                        double_click(cards, record, leaf.key)
                        window.desk.dismiss()
    assert (session.table.history.head, session.player) == before


def test_the_search_finds_what_is_done_to_one_character(window):
    def found(query):
        return [command.title for command in matching(window.commands.available(), query)[0]]

    def run(title):
        window.commands.run(next(each for each in window.commands.available() if each.title == title))

    name = window.desk.character_commands()[0].under
    sheet, leaves, arrives = (f"Characters: {name}{end}" for end in ("'s sheet", " is absent", " is here"))
    assert {sheet, leaves} <= set(found(name)) and leaves in found("absent")
    assert all(found(word) for word in ("hurt", "damage", "heal", "add a character"))
    run(leaves)
    assert arrives in found("arrives") and arrives in found("late player") and leaves not in found(name)
    run(arrives)
    assert leaves in found(name)
    run(sheet)
    assert not window.desk.sheets.visibleRegion().isEmpty()
