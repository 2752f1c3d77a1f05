import pytest

from zidara_vtt.errors import Refusal
from zidara_vtt.rules.limitless import shorthand
from zidara_vtt.rules.limitless.records import Weapon


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("boar spear 3", {"name": "boar spear", "power": 3}),
        ("Bow 2 D8", {"name": "Bow", "power": 2, "ranged": True, "usage": "d8"}),
        ("staff 2 def 1", {"name": "staff", "power": 2, "defense": 1}),
        ("sling ranged", {"name": "sling", "ranged": True}),
    ],
)
def test_a_weapon_is_its_name_its_power_and_its_usage_die(text, fields):
    assert shorthand.weapon(text) == Weapon(**fields)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("3", "needs a name"),
        ("d8", "needs a name"),
        ("sword 0", "Attack Power can't be 0"),
        ("bow 2 d7", "not a d7"),
        ("shield", "needs a number"),
        ("head 13", "Armour can't be 13"),
        ("luck 19", "Luck can't be 19"),
    ],
)
def test_what_makes_no_sense_is_refused_in_the_games_words(text, why):
    with pytest.raises(Refusal, match=why):
        shorthand.sheet(f"Guard: {text}")


def test_other_stats_and_burden_are_not_taken_for_weapons_and_stats_need_no_commas():
    fields = shorthand.sheet("Tam: agi 11 vigour 9 short bow 3 d4, intellect 14, stat Luck 5, burden 1")
    assert (fields["agility"], fields["vigor"], fields["load"]) == (11, 9, 1)
    assert fields["other_stats"] == [{"name": "Intellect", "score": 14}, {"name": "Luck", "score": 5}]
    assert [weapon["name"] for weapon in fields["weapons"]] == ["short bow"]


def test_a_part_named_on_its_own_outranks_armour_all_over():
    fields = shorthand.sheet("Guard: head 0, armour 2, AGI 12, shield 1,")
    assert fields["armour"] == {"head": 0, "body": 2, "arms": 2, "legs": 2}
    assert (fields["name"], fields["agility"], fields["shield"], fields["weapons"]) == ("Guard", 12, 1, [])


@pytest.mark.parametrize("score", [2, 19])
def test_an_impossible_stat_is_refused_in_the_games_words(score):
    with pytest.raises(Refusal, match=f"Agility can't be {score}: Stats run from 3 to 18"):
        shorthand.sheet(f"Guard: agi {score}")


def test_a_bow_or_a_sling_is_ranged_without_being_told():
    names = ("bow", "Heavy Crossbow", "sling", "pistols", "elbow", "bowie knife", "sword")
    assert [shorthand.weapon(f"{name} 2").ranged for name in names] == [True] * 4 + [False] * 3


@pytest.mark.parametrize(
    "line",
    [
        "Old Maren agi 14 end 12, sword 3, armour 2",
        "Old Maren, sword 3, agi 14, end 12, leather armour 2",
        "Old Maren: agi: 14, end=12, sword +3, armor 2",
        "Old Maren, agi: 14, 12 end, sword 3, armour 2",
    ],
)
def test_other_natural_wordings_mean_the_same(line):
    assert shorthand.sheet(line) == shorthand.sheet("Old Maren: agi 14, end 12, sword 3, armour 2")


@pytest.mark.parametrize("line", ["Maren: sword 3 shield 2", "Maren: sword 3 bow 2", "Maren: 14 12 10 9"])
def test_a_number_is_never_swallowed_by_a_name(line):
    with pytest.raises(Refusal):
        shorthand.sheet(line)
