"""Putting people on the map, and how the log tells a direct edit."""

import pytest

from zidara_vtt.rules.limitless.actions.sheets import EditCharacter, EditFoe, SetHouseRules
from zidara_vtt.rules.limitless.records import Body
from zidara_vtt.rules.limitless.wording import RULINGS, edited


def test_newcomers_stand_in_a_row_but_not_on_others_or_beyond_a_wall(game):
    game.do("add_wall", points=[[8, 0], [8, 20]])
    game.place(Orc=[6, 5])
    game.do("add_foe", name="Wolf", count=3, at=[5, 5])
    game.do("place_party", at=[7, 7])
    places = [game.at(name) for name in ("Wolf", "Wolf 2", "Wolf 3", "Ash", "Bex", "Orc")]
    assert places[:2] == [(5, 5), (7, 5)]
    assert len(set(places)) == 6 and all(x < 8 for x, _ in places)
    game.refuses("nobody left", "place_party", at=[1, 1], overrulable=False)


@pytest.mark.parametrize(
    ("action", "fields", "told"),
    [
        ("edit_character", {"who": "Ash", "staggered": False, "vigor": 9}, "Ash: Vigor 9 and not Staggered."),
        ("edit_foe", {"who": "Orc", "falls_at": 1}, "Orc: down at 1 Wound."),
        ("edit_foe", {"who": "Orc", "wounds": {"head": 1}}, "Orc: Wounds (head 1)."),
        (
            "set_house_rules",
            {"equal_fails": False},
            "The table's rules: a die equal to the Difficulty succeeds.",
        ),
    ],
)
def test_an_edit_is_told_in_the_games_words(game, action, fields, told):
    assert game.do(action, **fields) == told


@pytest.mark.parametrize("action", [EditCharacter, EditFoe, SetHouseRules])
def test_every_field_that_can_be_edited_has_words(action):
    values = {name: next(iter(answers)) for name, (_, answers) in RULINGS.items()} | {"status": "down"}
    values |= {} if action is SetHouseRules else {"armour": Body(), "wounds": Body()}
    names = set(action.__struct_fields__) - {"scene", "overrule", "who"}
    assert "_" not in edited("Ash", {name: values.get(name, 1) for name in names})
