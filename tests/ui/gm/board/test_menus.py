from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.gm.board.playing import NO_KEY, RIGHT
from zidara_vtt.model.actions.walls import AddDoor
from zidara_vtt.model.actions.zones import AddZone
from zidara_vtt.render.zones import ZoneLabel
from zidara_vtt.views.canvas import GroundTagView


def test_a_tokens_menu_starts_with_the_games_controls(play):
    assert play.menu("Bram")[:2] == ["Taunt Bram", "Hide from the players"]
    assert play.selected == {"Bram"} and not play.done


def test_a_token_is_hidden_resized_renamed_and_taken_off(play):
    play.menu("Rat", "Hide")
    play.menu("Rat", "Size", "2 × 2")
    play.menu("Rat", "Rename")
    play.enter("Ogre")
    assert (play.token("Ogre").hidden, play.token("Ogre").size) == (True, 2)
    play.menu("Ogre", "Take off")
    assert len(play.view.tokens) == 2


def test_a_right_drag_pans_and_opens_no_menu(play):
    viewport, at = play.canvas.viewport(), play.point("Bram")
    QTest.mousePress(viewport, RIGHT, NO_KEY, at)
    QTest.mouseMove(viewport, at + QPoint(60, 0))
    QTest.mouseRelease(viewport, RIGHT, NO_KEY, at + QPoint(60, 0))
    assert QApplication.activePopupWidget() is None and not play.canvas.is_fitted


def test_a_zones_tags_and_switches(play):
    play.given(AddZone(name="Pit", outline=((6, 5), (10, 5), (10, 9), (6, 9)), tags=("Mud & ice",)))

    def choose(*titles):
        play.menu(play.marks(ZoneLabel)[0], *titles)

    choose("Add a hidden ground tag")
    play.enter("Spikes")
    assert play.view.zones[0].tags[1] == GroundTagView("Spikes", hidden=True)
    choose("Spikes", "Reveal")
    choose("Mud && ice", "Remove")
    choose("Difficult")
    choose("Hidden from")
    zone = play.view.zones[0]
    assert (zone.tags, zone.difficult, zone.hidden) == ((GroundTagView("Spikes"),), True, True)
    assert "Zone: Pit" in play.menu((8, 8.5))
    choose("Remove the zone")
    assert not play.view.zones


def test_a_door_is_made_secret_a_window_and_open(play):
    play.given(AddDoor(ends=(6, 5, 6, 6)))
    for title in ("Secret", "Make it a window", "Open"):
        play.menu((6, 5.5), title)
    door = play.view.doors[0]
    assert (door.secret, door.kind, door.open) == (True, "window", True)


def test_a_tokens_menu_has_the_doors_beside_it(play):
    x, y = play.token("Rat").at
    play.given(AddDoor(ends=(x + 1, y, x + 1, y + 1)), AddDoor(ends=(x + 4, y, x + 4, y + 1)))
    titles = play.menu("Rat", "Open the door to the right")
    assert [door.open for door in play.view.doors] == [True, False]
    assert sum("door" in title for title in titles) == 1


def test_open_ground_offers_the_games_things_a_token_and_a_ping(play):
    assert play.menu((11.5, 7.5), "Add a plain token")[0] == "Ambush at (11, 7)"
    play.enter("Crate")
    play.menu((5.5, 7.5), "Ping")
    assert play.token("Crate").at == (11, 7) and len(play.heard["pinged"]) == 1
