"""Under fog, the players' pixels are those of a map with rock where a secret door and its rooms are."""

import pytest
from PySide6.QtCore import QRect

from tests.fog import do, pixels, seen_tokens
from zidara_vtt.render.plate import Plate


def room(*points):
    return {"do": "draw_shape", "form": "rectangle" if len(points) == 2 else "polygon", "points": points}


def secret(*ends):
    return {"do": "add_door", "ends": ends, "secret": True}


def sweep(right):
    return {"do": "reveal_area", "rectangle": [[0, 0], [right, 8]]}


HALL, CORRIDOR = room([1, 1], [6, 6]), room([6, 3], [12, 4])
BEHIND = [
    room([12, 1], [17, 6]),
    {"do": "add_stamp", "name": "chest", "at": [9.6, 3.5]},
    {"do": "add_token", "name": "Ghoul", "at": [9, 3]},
]
# Each with the secret, and without.
MAPS = {
    "in mid-corridor": ([CORRIDOR, secret(9, 3, 9, 4)], [room([6, 3], [9, 4])]),
    "at a corridor's mouth": ([CORRIDOR, secret(6, 3, 6, 4)], []),
    "aslant": (
        [room([6, 2], [12, 4], [12, 5], [6, 3]), secret(9, 3, 9, 4)],
        [room([6, 2], [9, 3], [9, 4], [6, 3])],
    ),
}
WAYS = {
    "by room": {"do": "reveal_area", "room": [3, 3]},
    "by sight": {"do": "set_fog", "sight": True},
    "up to the door": sweep(9),
    "past the door": sweep(14),
}


def lay(table, *actions):
    scout = {"do": "add_token", "name": "Scout", "at": [4, 3]}
    do(table, {"do": "set_grid", "size": [18, 8]}, HALL, scout)
    do(table, {"do": "set_sight", "token": "Scout", "sees": True}, *actions)


def shown(table):
    return pixels(
        Plate(table.player_view().canvas, table.picture, None, 20, True).paint(QRect(0, 0, 360, 160))
    )


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("where", MAPS)
def test_a_secret_door_and_all_behind_it_look_like_rock(qapp, plain_table, where, way):
    with_secret, without = MAPS[where]
    lay(plain_table, *without, WAYS[way])
    rock = shown(plain_table)
    for _ in range(len(without) + 1):
        plain_table.undo()
    do(plain_table, *with_secret, *BEHIND, WAYS[way])
    assert (shown(plain_table) == rock).all() and rock.any()


@pytest.mark.parametrize(
    "finding",
    [
        {"do": "edit_door", "door": [9, 3.5], "open": True},
        {"do": "reveal_area", "room": [14, 3]},
        {"do": "move_token", "token": "Scout", "to": [13, 2]},
        {"do": "reveal_all"},
    ],
    ids=lambda action: action["do"],
)
def test_what_lies_behind_shows_once_it_is_found(plain_table, finding):
    lay(plain_table, *MAPS["in mid-corridor"][0], *BEHIND, sweep(14))
    assert seen_tokens(plain_table) == {"Scout"}
    do(plain_table, finding)
    assert seen_tokens(plain_table) == {"Scout", "Ghoul"}


def test_without_tokens_the_players_are_on_the_side_that_is_most_revealed(plain_table):
    do(plain_table, HALL, *MAPS["in mid-corridor"][0], *BEHIND)
    do(plain_table, {"do": "reveal_area", "rectangle": [[8, 0], [14, 8]]})
    ((outline,),) = plain_table.player_view().canvas.map.drawing.floor
    assert min(x for x, _ in outline) == 9


def test_a_room_with_another_way_in_is_no_secret(plain_table):
    way_round = room([3, 6], [4, 8]), room([3, 7], [16, 8]), room([15, 6], [16, 8])
    lay(
        plain_table,
        *MAPS["in mid-corridor"][0],
        *BEHIND,
        *way_round,
        {"do": "add_door", "ends": [15, 6, 16, 6]},
    )
    do(plain_table, sweep(14))
    assert "Ghoul" in seen_tokens(plain_table)


def test_the_sharp_corner_of_a_slanting_dead_end_leaves_no_hole_in_the_rock(plain_table):
    lay(plain_table, *MAPS["aslant"][0], WAYS["by room"])
    ((_, *holes),) = plain_table.player_view().canvas.fog.clear
    assert not holes
