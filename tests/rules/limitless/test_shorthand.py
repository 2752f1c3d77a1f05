import pytest

from zidara_vtt.errors import Refusal
from zidara_vtt.rules.limitless import shorthand
from zidara_vtt.rules.limitless.records import Weapon


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("boar spear 3", {"name": "boar spear", "power": 3}),
        ("Bow 2 D8", {"name": "Bow", "power": 2, "ranged": True, "usage": "d8"}),
        ("sling ranged", {"name": "sling", "ranged": True}),
    ],
)
def test_a_weapon_is_its_name_its_power_and_its_usage_die(text, fields):
    assert shorthand.weapon(text) == Weapon(**fields)


@pytest.mark.parametrize("text", ["3", "sword 99", "d8"])
def test_a_weapon_needs_a_name_and_a_possible_power(text):
    with pytest.raises(Refusal, match="not a weapon"):
        shorthand.weapon(text)


def test_a_part_named_on_its_own_outranks_armour_all_over():
    fields = shorthand.sheet("Guard: head 0, armour 2, AGI 12, shield 1,")
    assert fields["armour"] == {"head": 0, "body": 2, "arms": 2, "legs": 2}
    assert (fields["name"], fields["agility"], fields["shield"], fields["weapons"]) == ("Guard", 12, 1, [])


@pytest.mark.parametrize("score", [2, 19])
def test_an_impossible_stat_is_refused_in_the_games_words(score):
    with pytest.raises(Refusal, match=f"Agility can't be {score}: Stats run from 3 to 18"):
        shorthand.sheet(f"Guard: agi {score}")
