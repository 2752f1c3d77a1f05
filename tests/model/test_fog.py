import msgspec
import pytest
import shapely

from tests.fog import DOOR, HALL, HOUSE, VAULT, do, known, seen_tokens
from tests.plain_game import PlainGame
from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.actions.tokens import place
from zidara_vtt.model.fog import FogChunk
from zidara_vtt.model.fog_sight import clear_of
from zidara_vtt.model.prompts import Dice
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Light
from zidara_vtt.table import REAL_DICE, Table

REVEAL_HALL = {"do": "reveal_area", "room": HALL}
OPEN = {"do": "edit_door", "door": DOOR, "open": True}
SIGHT, DARK = {"do": "set_fog", "sight": True}, {"do": "set_fog", "dark": True}


def is_clear(table, point):
    return clear_of(table.shown, table.state.campaign.showing).area.contains(shapely.Point(point))


class Being(Figure, frozen=True, kw_only=True, tag="being"):
    pass


class Arrive(Action, frozen=True, kw_only=True, tag="arrive"):
    name: str
    at: tuple[float, float]
    crew: bool = False
    rolls: bool = False

    def apply(self, draft):
        who = draft.add(Being, name=self.name, scene=CAMPAIGN_WIDE if self.crew else draft.scene)
        place(draft, who, self.at)
        draft.tell(f"{self.name} arrives.")
        if self.rolls:
            yield from draft.roll(f"{self.name} listens", [Dice("Ear", (6,), "foe")])


class Haunting(PlainGame):
    records, actions = (Being,), (Arrive,)


@pytest.fixture
def house(tmp_path):
    """Bram is in the hall, and a Ghoul and a Chest are in the vault. There is no fog yet."""
    Table.create(tmp_path / "h.zidara", Haunting(), "House", lambda new: new.play(AddScene(name="House")))
    table = Table.open(tmp_path / "h.zidara", {"plain": Haunting()})
    do(table, *HOUSE, {"do": "add_token", "name": "Chest", "at": [15, 4]})
    table.play(Arrive(name="Bram", at=(3, 4), crew=True))
    table.play(Arrive(name="Ghoul", at=(12, 4)))
    yield table
    table.close()


def move(name, x, y):
    return {"do": "move_token", "token": name, "to": [x, y]}


def test_a_scene_starts_without_fog_and_an_action_there_writes_nothing_more(house):
    assert known(house) is None and house.player_view().canvas.fog is None
    assert len(do(house, move("Bram", 4, 4)).patches) == 1


@pytest.mark.parametrize(
    ("area", "cells"),
    [
        ({"room": HALL}, 64),
        ({"rectangle": [[20, 18], [14, 12]]}, 36),
        ({"polygon": [[0, 0], [4, 4], [4, 0], [0, 4]]}, 8),
        ({"brush": [[5, 5], [25, 5]], "width": 2}, 43.1),
        ({"rectangle": [[-50, -50], [2, 2]]}, 4),
    ],
)
def test_the_first_stroke_decides_what_becomes_of_the_rest(house, area, cells):
    do(house, {"do": "reveal_area", **area})
    assert known(house).area.area == pytest.approx(cells, abs=0.1)
    house.undo()
    do(house, {"do": "hide_area", **area})
    assert known(house).area.area == pytest.approx(600 - cells, abs=0.1)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ({"do": "reveal_area"}, "Give one of"),
        ({"do": "reveal_area", "room": HALL, "brush": [HALL]}, "Give one of"),
        ({"do": "reveal_area", "room": [99, 99]}, "none of the map"),
        ({"do": "hide_area", "polygon": [[1, 1], [2, 2]]}, "none of the map"),
        ({"do": "hide_area", "rectangle": [[1, 1], [1, 5]]}, "none of the map"),
        ({"do": "set_fog"}, "at least one"),
        ({"do": "remove_light", "light": HALL}, "no light there"),
        ({"do": "add_light", "at": HALL, "colour": "red"}, "colour"),
    ],
)
def test_bad_input_is_refused_with_its_cause(house, action, reason):
    with pytest.raises(Refusal, match=reason):
        do(house, action)


def test_a_dab_of_the_brush_changes_one_small_record(house):
    do(house, {"do": "set_grid", "size": [200, 200]}, {"do": "reveal_all"})
    (patch,) = do(house, {"do": "hide_area", "brush": [[100, 100]]}).patches
    assert isinstance(patch.after, FogChunk) and len(msgspec.json.encode(patch.after)) < 1000


def test_fog_hides_tokens_and_figures_until_their_ground_shows(house):
    do(house, REVEAL_HALL)
    ghoul = house.state.all(Being, house.state.campaign.showing)[0]
    assert seen_tokens(house) == {"Bram"} and ghoul.hidden
    do(house, move("Ghoul", 5, 5))
    assert seen_tokens(house) == {"Bram", "Ghoul"} and not house.state.get(Being, ghoul.id).hidden
    do(house, {"do": "cover_all"})
    assert seen_tokens(house) == {"Bram"}


def test_switching_fog_off_shows_all_and_keeps_what_was_revealed(house):
    do(house, REVEAL_HALL, {"do": "set_fog", "on": False})
    assert known(house) is None and seen_tokens(house) == {"Bram", "Ghoul", "Chest"}
    do(house, {"do": "set_fog", "on": True})
    assert known(house).area.area == 64


@pytest.mark.parametrize("hidden_first", [True, False])
def test_the_gms_own_hiding_outlasts_the_fog(house, hidden_first):
    hide = {"do": "hide_tokens", "tokens": ["Ghoul", "Chest"]}
    do(house, *((hide, REVEAL_HALL) if hidden_first else (REVEAL_HALL, hide)), {"do": "reveal_all"})
    assert seen_tokens(house) == {"Bram"}


def test_revealing_a_token_under_fog_waits_for_its_ground(house):
    change = do(house, REVEAL_HALL, {"do": "hide_tokens", "tokens": ["Ghoul"], "hidden": False})
    assert seen_tokens(house) == {"Bram"} and "under the fog" in change.events[-1].gm.text


def test_a_copy_of_a_fogged_token_shows_in_the_open(house):
    do(house, REVEAL_HALL, {"do": "copy_tokens", "tokens": ["Chest"], "by": [-10, 0]})
    assert seen_tokens(house) == {"Bram", "Chest 2"}


def test_one_that_arrives_under_fog_is_never_told_of_even_in_mid_roll(house):
    do(house, REVEAL_HALL)
    house.set_setting(REAL_DICE, True)
    before = house.player_view()
    house.submit(Arrive(name="Wight", at=(13, 6), rolls=True))
    assert house.prompt and house.player_view() == before
    house.answer((3,))
    assert house.player_view() == before
    house.play(Arrive(name="Cat", at=(2, 2)))
    assert house.player_view().log[-1].text == "Cat arrives."


def test_opening_a_door_reveals_the_room_behind_it_in_one_step_of_undo(house):
    do(house, REVEAL_HALL)
    before = house.player_view()
    do(house, OPEN)
    assert known(house).area.area == 128 and "Ghoul" in seen_tokens(house)
    house.undo()
    assert house.player_view() == before


@pytest.mark.parametrize(
    "first", [[REVEAL_HALL, {"do": "set_fog", "doors_reveal": False}], [{"do": "cover_all"}]]
)
def test_a_door_reveals_nothing_when_told_not_to_or_when_it_is_itself_under_fog(house, first):
    do(house, *first, OPEN)
    assert not known(house).holds(VAULT)


def test_one_undo_takes_back_a_move_with_all_that_it_revealed(house):
    do(house, move("Bram", 8, 1), SIGHT, OPEN)
    before = house.player_view()
    do(house, move("Bram", 8, 4))
    assert seen_tokens(house) == {"Bram", "Ghoul", "Chest"} and before.canvas.tokens[0].name == "Bram"
    house.undo()
    assert house.player_view() == before


def test_explored_ground_is_remembered_without_its_tokens_until_hidden_again(house):
    do(house, SIGHT, move("Bram", 10, 4), move("Bram", 3, 4))
    assert known(house).holds(VAULT) and not is_clear(house, VAULT) and seen_tokens(house) == {"Bram"}
    do(house, {"do": "set_fog", "remember": False})
    assert not known(house).holds(VAULT)
    do(house, {"do": "set_fog", "remember": True}, {"do": "hide_area", "room": VAULT})
    assert not known(house).holds(VAULT)


@pytest.mark.parametrize(
    ("door", "seen"),
    [
        ({}, False),
        ({"open": True}, True),
        ({"kind": "window"}, True),
        ({"kind": "window", "secret": True}, False),
    ],
)
def test_sight_passes_open_doors_and_windows(house, door, seen):
    do(house, SIGHT, {"do": "edit_door", "door": DOOR, **door})
    assert ("Ghoul" in seen_tokens(house)) == seen


def test_sight_does_not_slip_through_a_chink_between_walls(house):
    halves = [[6, 1], [6, 4.46]], [[6, 4.54], [6, 9]]
    do(house, *({"do": "add_wall", "points": points} for points in halves), SIGHT)
    assert not known(house).holds((8, 4.5))


def test_in_the_dark_the_crew_sees_only_what_is_lit_or_next_to_them(house):
    do(house, OPEN, DARK)
    assert seen_tokens(house) == {"Bram"} and is_clear(house, (4.5, 5.5))
    do(house, {"do": "add_light", "at": [12, 3], "range": 2})
    assert seen_tokens(house) == {"Bram", "Ghoul"}
    do(house, {"do": "edit_light", "light": [12, 3], "lit": False})
    assert seen_tokens(house) == {"Bram"}
    do(house, {"do": "remove_light", "light": [12.2, 3]}, {"do": "set_sight", "token": "Bram", "light": 13})
    assert seen_tokens(house) == {"Bram", "Ghoul", "Chest"}
    assert not house.state.all(Light, house.state.campaign.showing)


def test_a_foes_torch_gives_it_away_unless_the_gm_has_hidden_it(house):
    do(house, OPEN, DARK, {"do": "set_sight", "token": "Ghoul", "light": 4})
    assert seen_tokens(house) == {"Bram", "Ghoul", "Chest"}
    do(house, {"do": "hide_tokens", "tokens": ["Ghoul"]})
    assert seen_tokens(house) == {"Bram"}


def test_a_walk_explores_all_along_its_way(house):
    do(house, move("Bram", 2, 7), DARK, {"do": "walk_token", "token": "Bram", "to": [8, 7], "overrule": True})
    assert known(house).holds((5.5, 7.5)) and not is_clear(house, (5.5, 7.5))


def test_a_plain_token_can_see_for_the_players(house):
    do(house, SIGHT, {"do": "set_sight", "token": "Chest", "sees": True})
    assert seen_tokens(house) == {"Bram", "Ghoul", "Chest"}


def test_a_token_dropped_on_a_wall_looks_from_the_side_that_is_known(house):
    do(house, SIGHT, move("Bram", 8.5, 2))
    assert is_clear(house, HALL) and not known(house).holds(VAULT)


@pytest.mark.parametrize("kind", ["hex", "none"])
def test_it_works_on_any_grid(house, kind):
    do(house, {"do": "set_grid", "kind": kind}, SIGHT)
    assert seen_tokens(house) == {"Bram"}
    do(house, move("Bram", 11, 3))
    assert seen_tokens(house) == {"Bram", "Ghoul", "Chest"}


def test_a_copy_of_a_scene_has_its_own_fog(house):
    do(house, REVEAL_HALL, {"do": "duplicate_scene", "name": "Copy"}, {"do": "reveal_all"})
    do(house, {"do": "show_scene", "scene": "Copy"})
    assert known(house).area.area == 64 and seen_tokens(house) == {"Bram"}


def test_a_door_in_walls_that_enclose_nothing_reveals_nothing(plain_table):
    do(plain_table, *HOUSE[1:], {"do": "reveal_area", "rectangle": [[1, 1], [9, 9]]}, OPEN)
    assert known(plain_table).area.area == 64
    with pytest.raises(Refusal, match="No walls enclose a room"):
        do(plain_table, REVEAL_HALL)


def test_walls_too_tangled_for_sight_are_refused_before_they_fill_memory(house):
    do(house, SIGHT)
    walls = house.gm_view(house.state.campaign.showing).canvas.map.walls
    across = [[2 + 14 * (n % 2), 2 + n / 30] for n in range(160)]
    down = [[2.5 + n / 13, 1.5 + 7 * (n % 2)] for n in range(160)]
    with pytest.raises(Refusal, match="cross more than the limit"):
        do(house, {"do": "add_wall", "points": across + down})
    assert house.gm_view(house.state.campaign.showing).canvas.map.walls == walls
