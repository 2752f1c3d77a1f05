import pytest

from zidara_vtt.geometry.grid import segments
from zidara_vtt.geometry.rooms import Rooms

BOUNDS = 0, 0, 20, 20
HOUSE = list(segments(((2, 2), (12, 2), (12, 8), (2, 8), (2, 2))))
DOOR = 6, 4, 6, 5
DIVIDED = [*HOUSE, (6, 2, 6, 4), (6, 5, 6, 8)]


def area(walls, doors, at):
    return round(Rooms(walls, doors, BOUNDS).at(at).area)


def test_a_door_closes_a_room_and_a_bare_doorway_does_not():
    assert (area(DIVIDED, [DOOR], (3, 3)), area(DIVIDED, [], (3, 3))) == (24, 60)


def test_small_gaps_between_walls_and_doors_are_closed():
    assert area([*HOUSE, (6, 2.2, 6, 3.9), (6, 5.3, 6, 7.7)], [(6.05, 4, 6.05, 5)], (3, 3)) == 24


def test_a_wall_that_nearly_meets_itself_makes_a_room():
    assert area(list(segments(((2.3, 2), (12, 2), (12, 8), (2, 8), (2, 2)))), [], (3, 3)) == 60


def test_outside_all_walls_is_a_room_and_off_the_map_is_none():
    assert (area(HOUSE, [], (15, 15)), area([], [], (1, 1)), area(HOUSE, [], (25, 1))) == (340, 400, 0)


def test_a_room_takes_in_a_pillar_but_not_a_cupboard():
    three_sides, fourth = list(segments(((4, 4), (5, 4), (5, 5), (4, 5)))), (4, 5, 4, 4)
    assert area([*HOUSE, *three_sides, fourth], [], (3, 3)) == 60
    assert area([*HOUSE, *three_sides], [fourth], (3, 3)) == 59


@pytest.mark.parametrize("doors", [[DOOR], [DOOR, (6.15, 4, 6.15, 5)]])
def test_the_rooms_beside_a_door_are_found_even_if_it_is_doubled(doors):
    assert sorted(round(room.area) for room in Rooms(DIVIDED, doors, BOUNDS).beside(DOOR)) == [24, 36]
