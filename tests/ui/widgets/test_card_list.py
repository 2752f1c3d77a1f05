from dataclasses import dataclass, replace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QToolTip, QVBoxLayout, QWidget

from tests.ui.widgets.gestures import (
    LEFT,
    choose,
    click,
    double_click,
    drag_away,
    enter,
    entries,
    escape,
    pick_size,
    point_of,
    popup,
    right_click,
)
from zidara_vtt.ui.widgets.cards import tracks
from zidara_vtt.ui.widgets.cards.acts import Call, PickDie, type_name, type_number
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Row
from zidara_vtt.ui.widgets.cards.parts import Die, Text
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.dice import DieButton
from zidara_vtt.ui.widgets.records import RecordListModel

Key = Qt.Key


@dataclass(frozen=True)
class Hero:
    id: int
    name: str
    die: int = 6
    luck: int = 2
    age: int = 30


class Window(QWidget):
    def __init__(self):
        super().__init__()
        self.heard, self.keys, self.refusals = [], [], []
        self.tray = QLineEdit()
        self.cards = CardList("Heroes", RecordListModel(lambda hero: hero.name, self.edit), self.card)
        self.cards.refused.connect(self.refusals.append)
        column = QVBoxLayout(self)
        column.addWidget(self.tray)
        column.addWidget(self.cards)
        self.cards.show_records([Hero(1, "Ash"), Hero(2, "Birch")])

    def card(self, hero):
        head = [
            Die(hero.die, key="die", click=PickDie((4, 6, 8), hero.die, lambda die: {"die": die})),
            Text(hero.name, key="name", edit=type_name(hero.name, lambda name: {"name": name})),
            Text(
                str(hero.age), key="age", click=type_number("Age", hero.age, 1, 99, lambda age: {"age": age})
            ),
        ]
        return Card(
            Column([Row(head), tracks.pips("Luck", hero.luck, 3, "#fff", lambda luck: {"luck": luck})]),
            click=Call(lambda: self.heard.append(("click", hero.id))),
            open=lambda: self.heard.append(("open", hero.id)),
            menu=lambda menu: menu.addAction("Wave"),
        )

    def edit(self, hero, changes):
        self.cards.show_records(replace(hero, **changes) if h == hero else h for h in self.heroes())
        return True

    def heroes(self):
        return self.cards.records.records()

    def keyPressEvent(self, event):
        self.keys.append(event.key())


@pytest.fixture
def window(qtbot, qtmodeltester):
    window = Window()
    qtbot.addWidget(window)
    qtmodeltester.check(window.cards.records)
    window.resize(300, 300)
    with qtbot.waitActive(window):
        window.show()
    window.tray.setFocus()
    return window


def press(window, *keys):
    for key in keys:
        QTest.keyClick(window.windowHandle(), key)


def test_the_list_is_as_tall_as_its_cards(window):
    two = window.cards.height()
    window.cards.show_records([Hero(n, "x") for n in range(6)])
    assert window.cards.height() == 3 * two


def test_a_click_falls_to_the_card_and_leaves_the_focus_in_the_tray(window):
    point = window.cards.viewport().mapTo(window, point_of(window.cards, 2, "name"))
    QTest.mouseClick(window.windowHandle(), LEFT, pos=point)
    assert window.heard == [("click", 2)]
    assert window.tray.hasFocus()


def test_a_press_that_is_dragged_off_is_no_click(window):
    drag_away(window.cards, 1, "luck:3")
    assert window.heroes()[0].luck == 2


def test_a_double_click_opens_the_card_but_not_from_a_part_that_edits(window):
    double_click(window.cards, 1, "luck:3")
    assert (window.heard, window.heroes()[0].luck) == ([], 3)
    double_click(window.cards, 1, "name")
    assert window.heard[-1] == ("open", 1)


@pytest.mark.parametrize(("pip", "luck"), [(3, 3), (2, 1), (1, 1)])
def test_a_pip_fills_up_to_itself_or_empties_if_it_is_the_last(window, pip, luck):
    click(window.cards, 1, f"luck:{pip}")
    assert window.heroes()[0].luck == luck


def test_a_die_opens_its_sizes_and_esc_leaves_it(window):
    click(window.cards, 1, "die")
    escape()
    assert (popup(), window.heroes()[0].die) == (None, 6)
    click(window.cards, 1, "die")
    pick_size(8)
    assert (popup(), window.heroes()[0].die) == (None, 8)


def test_a_size_can_be_taken_by_keyboard(window):
    click(window.cards, 1, "die")
    QTest.keyClick(popup().focusWidget(), Key.Key_Left)
    QTest.keyClick(popup().focusWidget(), Key.Key_Return)
    assert window.heroes()[0].die == 4


def test_typing_in_place_keeps_enter_and_esc_and_gives_the_focus_back(window):
    QShortcut(Key.Key_Return, window).activated.connect(lambda: window.keys.append("shortcut"))
    click(window.cards, 1, "age")
    press(window, Key.Key_4, Key.Key_Escape)
    assert window.heroes()[0].age == 30
    click(window.cards, 1, "age")
    press(window, Key.Key_4, Key.Key_Return)
    assert (window.heroes()[0].age, window.keys, window.cards.field) == (4, [], None)
    assert window.tray.hasFocus()


@pytest.mark.parametrize("typed", ["old", "100", "-1", "9" * 5000])
def test_a_bad_number_is_refused_and_stays_to_be_mended(window, typed):
    click(window.cards, 1, "age")
    window.cards.field.setText(typed)
    enter(window.cards.field, "")
    assert window.refusals == ["Age is a whole number from 1 to 99."]
    assert (window.cards.field.text(), window.heroes()[0].age) == (typed, 30)


def test_a_click_elsewhere_takes_what_was_typed(window):
    click(window.cards, 1, "age")
    press(window, Key.Key_7)
    click(window.cards, 2, "luck:3")
    assert (window.heroes()[0].age, window.heroes()[1].luck) == (7, 3)


def test_a_field_follows_its_card_and_goes_with_it(window):
    click(window.cards, 2, "age")
    press(window, Key.Key_7)
    top = window.cards.field.y()
    window.cards.show_records([Hero(2, "Birch", die=8)])
    assert (window.cards.field.text(), window.cards.field.y() < top) == ("7", True)
    window.cards.show_records([Hero(1, "Ash")])
    assert (window.cards.field, window.heroes()) == (None, (Hero(1, "Ash"),))


def test_arrows_move_among_cards_and_parts_and_space_clicks(window):
    unfocused = window.cards.grab().toImage()
    press(window, Key.Key_Tab)
    assert window.cards.grab().toImage() != unfocused
    press(window, Key.Key_Down, Key.Key_Space)
    assert window.heard == [("click", 2)]
    press(window, Key.Key_Right, Key.Key_Down, Key.Key_Right, Key.Key_Right, Key.Key_Space)
    assert window.heroes()[1].luck == 3


def test_f2_renames_and_the_focus_returns_to_the_list(window):
    press(window, Key.Key_Tab, Key.Key_Right, Key.Key_Right, Key.Key_F2)
    enter(window.cards.field, "<b>& co")
    assert window.heroes()[0].name == "<b>& co"
    assert window.cards.hasFocus()


def test_enter_and_esc_pass_to_the_window(window):
    press(window, Key.Key_Tab, Key.Key_Return, Key.Key_Escape)
    assert window.keys == [Key.Key_Return, Key.Key_Escape]


def test_the_menu_opens_by_key_and_offers_to_rename_a_name(window):
    press(window, Key.Key_Tab, Key.Key_Menu)
    assert list(entries()) == ["Wave"]
    escape()
    right_click(window.cards, 2, "name")
    choose("Rename\tF2")
    enter(window.cards.field, "Beech")
    assert window.heroes()[1].name == "Beech"


def test_a_tooltip_shows_a_long_name_as_typed(window):
    window.cards.show_records([Hero(1, "<b>&" + "long " * 40)])
    point, viewport = point_of(window.cards, 1, "name"), window.cards.viewport()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))
    assert "&lt;b&gt;&amp;long long" in QToolTip.text()
    QToolTip.hideText()


def test_a_die_button_offers_its_sizes(qtbot):
    button, picked = DieButton(6, sizes=(0, 6, 8), name="Clock"), []
    qtbot.addWidget(button)
    button.picked.connect(picked.append)
    button.show()
    QTest.mouseClick(button, LEFT)
    escape()
    QTest.mouseClick(button, LEFT)
    pick_size(8)
    assert (picked, button.accessibleName()) == ([8], "Clock d8")
