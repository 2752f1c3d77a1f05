"""A box's fogged map in every game: preparing it, coming onto it, adding foes and leaving it."""

import json
from pathlib import Path

import pytest
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.timeline.nights import GAMES
from tests.ui.gm.gestures import click, pick, press, write
from zidara_vtt.model.actions.attached import CloseMap, OpenMap
from zidara_vtt.model.actions.boxes import PutInBox
from zidara_vtt.model.actions.fog import SetFog
from zidara_vtt.model.actions.scenes import AddScene, ShowScene
from zidara_vtt.model.actions.tokens import RemoveTokens
from zidara_vtt.script import play_line
from zidara_vtt.table import Table

FOES = {
    "zidara": {"do": "add_threat", "challenge": 3},
    "avatar": {"do": "add_npc"},
    "dune": {"do": "add_character", "role": "npc"},
    "limitless": {"do": "add_foe"},
}
CREW, PORCH, DEN = {"Ash", "Bex"}, (3.5, 3.5), (16.5, 8.5)


def prepare(table):
    """The Lair's middle is in the den, with the Ghoul. Its porch is walled off."""
    lair = [
        {"do": "draw_shape", "form": "rectangle", "points": [[1, 1], [6, 6]]},
        {"do": "draw_shape", "form": "rectangle", "points": [[8, 2], [19, 11]]},
        {"do": "set_fog", "on": True, "sight": True},
        {**FOES[table.system.key], "name": "Ghoul", "at": [12, 4]},
    ]
    for line in (
        {"do": "add_scene", "name": "Abbey"},
        {"do": "add_scene", "name": "Lair", "size": [20, 12]},
        *({**line, "scene": "Lair"} for line in lair),
        *({"do": "add_box", "name": name, "hidden": False} for name in ("Crypt", "Yard")),
        *({"do": "add_character", "name": name} for name in sorted(CREW)),
        *({"do": "put_in_box", "who": name, "box": "Crypt"} for name in sorted(CREW)),
        {"do": "attach_map", "box": "Crypt", "map": "Lair"},
    ):
        play_line(table, json.dumps(line), Path())


@pytest.fixture(params=FOES)
def window(request, tmp_path, open_window):
    Table.create(path := tmp_path / "night.zidara", GAMES[request.param], "Night", prepare)
    return open_window(path)


def pixel(window, at):
    QApplication.processEvents()
    return window.board.canvas.to_viewport(at).toPoint()


def new_foe(window, name, at):
    """Returns what the popup said of it."""
    viewport = window.board.canvas.viewport()
    window.activateWindow()
    window.board.canvas.setFocus()
    outside = window.menuBar().geometry().center()
    for point in (outside, viewport.mapTo(window, pixel(window, at)) if at else outside):
        QCursor.setPos(window.mapToGlobal(point))
        QTest.mouseMove(window.windowHandle(), point)
        QApplication.processEvents()
    press("N")
    write(name)
    preview = QApplication.activePopupWidget().preview
    (said,) = [each.leaf.text for each in preview.laid(0).placed if each.leaf.key == "seen"]
    press("Return")
    return said


def on_tv(session):
    return {token.name for token in session.player.canvas.tokens}


def test_nothing_of_a_fogged_map_shows_before_the_gm_means_it(window):
    session, board = window.session, window.board
    before, abbey = session.player, session.scene

    board._menus._boxes.box(menu := QMenu(board), session.gm.canvas.boxes[0])
    menu.popup(window.pos())
    pick(menu, "Prepare its map in private")
    assert window.workspace.top_bar.on_show.text() == "In private"
    assert new_foe(window, "Wight", DEN) == "The players won't see it: under the fog."
    assert not session.submit(ShowScene()) and session.player == before
    click(window.workspace.top_bar.buttons["map.close"])
    assert session.scene == abbey

    session.submit(OpenMap(box="Crypt"))
    assert board.tool is board.entrance and not on_tv(session) and not session.player.canvas.map.drawing.floor
    click(board.canvas.viewport(), pixel(window, PORCH))
    assert on_tv(session) == CREW and board.tool is board.tools[0]
    assert "won't see it" in new_foe(window, "Hound", (10.5, 8.5))
    assert {token.name for token in session.gm.canvas.tokens} == {*CREW, "Ghoul", "Wight", "Hound"}
    assert not [name for name in ("Ghoul", "Wight", "Hound") if name in repr(session.player)]
    assert "will see it: fog hides only what has a token" in new_foe(window, "Rat", None)

    # Those who have come into play still stand on the map when it is looked at in private again.
    lair = session.gm.canvas.scene
    session.submit(CloseMap())
    session.look_at(lair)
    ghoul = next(token for token in session.gm.canvas.tokens if token.name == "Ghoul")
    board.bench.pick(ghoul)
    board.bench.open(ghoul)
    window.desk.fill_token_menu(menu, ghoul)
    session.undo()
    assert (session.scene, session.gm.canvas.scene) == (abbey, lair)

    session.submit(PutInBox(who="Ash", box="Yard"))
    assert on_tv(session) == {"Bex"}
    session.submit(PutInBox(who="Ash", box="Crypt"))
    assert on_tv(session) == CREW
    session.submit(RemoveTokens(tokens=tuple(CREW)))
    assert board.tool is board.entrance
    for name in CREW:
        session.submit(PutInBox(who=name, box="Yard"))
    assert session.player.canvas.boxes and board.tool is board.tools[0]


@pytest.mark.parametrize("window", ["zidara"], indirect=True)
def test_showing_a_scene_asks_for_the_entrance_whatever_tool_is_in_hand(window):
    session, board = window.session, window.board
    session.submit(AddScene(name="Cave"))
    session.look_at(session.gm.scenes[-1].id)
    press("F")
    session.submit(SetFog(on=True, sight=True))
    assert board.tool is board.tools[-1]
    session.submit(ShowScene())
    assert board.tool is board.entrance
