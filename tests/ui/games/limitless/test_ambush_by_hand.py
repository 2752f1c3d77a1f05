"""The example, played with mouse and keyboard in the real window."""

from contextlib import closing

from PySide6.QtCore import Qt

from tests.ui.games.limitless.conftest import PLAY
from zidara_vtt.console.info import describe
from zidara_vtt.rules.limitless.system import Limitless
from zidara_vtt.table import Table


def test_the_ambush_by_hand_ends_as_its_list_of_actions_does(on_the_road, ambush_file):
    gm = on_the_road()

    def aim(who, target):
        gm.click(gm.token(who))
        gm.click(gm.token(target))

    gm.enter()
    for name in ("Cutthroat", "Cutthroat 2", "Cutthroat 3"):
        gm.drag(gm.token(name), gm.token("Maren"))
    gm.click(gm.card("Red Odile"))
    gm.chip("other")
    gm.write("calls for the strongbox")
    gm.enter()
    aim("Maren", "Cutthroat 2")
    gm.chip("aggressive")
    aim("Tobin", "Cutthroat 2")
    gm.wait(60)
    assert "Sefa hesitates" in gm.heard()
    gm.enter()
    gm.faces("12 3 7 12 2")
    gm.enter()
    gm.choose("both")
    for faces in ("2 4 1 7", "8 5 11", "3 1 2 2", "6 3 2 14"):
        gm.faces(faces)
    gm.enter()

    gm.enter()
    aim("Red Odile", "Sefa")
    aim("Slinger", "Tobin")
    gm.enter()
    aim("Maren", "Cutthroat 3")
    gm.chip("cover")
    gm.menu("Head")
    aim("Tobin", "Cutthroat")
    aim("Sefa", "Red Odile")
    gm.enter()
    gm.faces("9 6 13 8 14 5 4 10 6 11 4")
    gm.key(Qt.Key.Key_E)
    for faces in ("7 3 1 4", "6 9 2 15", "10 5 3 12", "2", "6 4", "2"):
        gm.faces(faces)

    with closing(Table.open(ambush_file(len(PLAY)), {"limitless": Limitless()})) as listed:
        assert describe(gm.window.session.table, public=False) == describe(listed, public=False)
    assert gm.gestures <= 47
