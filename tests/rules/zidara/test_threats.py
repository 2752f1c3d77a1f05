"""Threats, stakes and clocks."""

import pytest

from tests.rules.zidara.game import to
from zidara_vtt.rules.zidara.shorthand import parse_threat

SECRET = {"name": "Secret", "hidden": True}
PLATE = {"name": "Armoured", "tough": 20, "first": True}


def win(game, target, tag="", **more):
    """A win by Ash, in a round of its own."""
    game.roll("Ash", to("strip", target, "d8", tag=tag, **more), faces=[7, 1])
    game.do("end_round")


def test_it_falls_with_its_last_keeps_it_going_tag_even_a_hidden_one(game):  # 16
    game.do("add_tags", target="Ogre", tags=[SECRET])
    for tag in ("Reach", "Hide", "Bulk"):
        win(game, "Ogre", tag)
    assert not game["Ogre"].fallen
    game.refuses("doesn't know", "roll", who="Ash", intents=[to("strip", "Ogre", "d8", tag="Secret")])
    game.aim("Club", "Bex")
    win(game, "Ogre")
    assert (game["Ogre"].fallen, game["Club"].state) == (True, "gone")


def test_a_weak_point_ends_it_at_once_known_or_not(game):  # 16, 30
    game.do("add_threat", name="Golem", challenge=5, tags=[PLATE, "Big", {"name": "Sigil", "weak": True}])
    win(game, "Golem", "Sigil")
    assert game["Golem"].fallen


def test_a_win_can_move_it_and_take_nothing(game):  # 16
    game.roll("Ash", to("push", "Ogre", "d8", what="down the stair"), faces=[5, 1])
    assert ("down the stair" in game.heard, len(game.tags("Ogre"))) == (True, 3)


@pytest.mark.parametrize(("learn", "hidden"), [("Secret", False), ("answer", True)])
def test_study_gives_a_hidden_tag_or_a_straight_answer(game, learn, hidden):  # 17
    game.do("add_tags", target="Ogre", tags=[SECRET])
    game.roll("Cal", to("study", "Ogre", "d6"), faces=[5, 1], choose={"learn": learn})
    assert game["Ogre"].tags[-1].hidden == hidden


@pytest.mark.parametrize(("rank", "fallen"), [("mook", True), ("named", True), ("boss", False)])
def test_an_opening_ends_all_but_a_boss_who_loses_two_tags_with_tough_as_one(game, rank, fallen):  # 29, 30
    game.do("add_threat", name="Foe", challenge=3, rank=rank, tags=[PLATE, "Big", "Old"])
    win(game, "Foe", opening=True)
    assert game["Foe"].fallen == fallen
    assert fallen or game.tags("Foe") == ["Old"]


def test_stripping_a_tag_takes_the_telegraph_that_it_gave(game):  # 29
    game.aim("Spear", "Bex", from_tag="Reach")
    win(game, "Ogre", "Reach")
    assert game["Spear"].state == "gone"
    game.refuses("has lost Reach", "telegraph", source="Ogre", intent="Spear", targets=["Bex"])


def test_threats_come_in_quick_groups(game):  # 29
    typed = parse_threat("3 bandits d6: Shield, ~Greedy")
    assert (typed.name, typed.count, typed.dice) == ("Bandit", 3, (6,))
    game.do("add_threat", name=typed.name, count=typed.count, challenge=3)
    assert game["Bandit 3"].rank == "mook"


def test_dice_at_one_tough_are_told_together_and_a_spare_win_is_explained(game):
    game.do("add_threat", name="Lich", challenge=3, tags=[{"name": "Ward", "tough": 6}, {"name": "Robes"}])
    game.roll("Ash", to("strip", "Lich", "d8", "d4", tag="Ward"), faces=[7, 3, 2])
    assert "d8 rolls 7 and d4 rolls 3 against" in game.heard
    assert "Each die counts: 2 wins." in game.heard
    assert "The 3 has nothing left to win." in game.heard


@pytest.mark.parametrize("tag", ["Tough", ""])
def test_each_winning_die_chips_tough_by_its_face(game, tag):  # 30
    game.do("add_threat", name="Troll", challenge=3, tags=[{"name": "Tough", "tough": 20}])
    game.roll("Ash", to("strip", "Troll", "d8", "d8", "d8", tag=tag), faces=[7, 6, 3, 3])
    assert (game["Troll"].tags[0].tough, "7 left" in game.heard) == (7, True)
    game.roll("Bex", to("strip", "Troll", "d8", tag=tag), faces=[7])
    assert game["Troll"].fallen


def test_first_shields_the_rest_except_from_piercing(game):  # 30
    game.do("add_threat", name="Knight", challenge=3, tags=[PLATE, "Horse"])
    at_horse = [to("strip", "Knight", "d8", tag="Horse")]
    game.refuses("has to go before Horse, unless Piercing", "roll", who="Ash", intents=at_horse)
    win(game, "Knight", "Horse", piercing=True)
    assert game.tags("Knight") == ["Armoured"]


def test_a_spent_condition_takes_its_size_off_tough(game):  # 30
    game.do("add_threat", name="Knight", challenge=3, tags=["Horse", PLATE])
    game.give("Knight", "Burning")
    game.do("spend_condition", who="Knight", name="Burning")
    assert game["Knight"].tags[1].tough == 12


def test_layered_rolls_a_die_for_each_tag_left_and_the_best_stands(game):  # 31
    game.do("edit_threat", threat="Ogre", layered=True)
    game.roll("Ash", to("strip", "Ogre", "d8"), faces=[7, 2, 6])
    assert game["Ogre"].stands == 6
    told = " ".join(line.text for line in game.table.gm_view(game.scene).log)
    assert "d8 rolls 7 against 6, the best of 2 Layered d8s (2, 6)." in told
    assert "d8 rolls 7 against d8's 6." in game.heard
    game.do("end_round")
    assert game.dice("roll", who="Ash", intents=[to("strip", "Ogre", "d4")]) == [(4,), (8,)]


def test_the_log_tells_of_several_dice_at_once_and_of_piercing(game):
    game.aim("Flurry", "Ash", dice=["d6", "d6"])
    game.roll("Ash", to("answer", "Flurry", "d4", "d4"), faces=[3, 1, 2, 1])
    game.roll("Bex", to("strip", "Ogre", "d6", piercing=True), faces=[5, 1])
    assert "2d4 roll 3 and 1 against 2, the best of 2d6 (2, 1). Stopped." in game.heard
    assert "Bex goes at Ogre with Piercing: d6 rolls 5" in game.heard


def test_a_stakes_clock_runs_only_in_rounds_when_nobody_rolled_against_it(game):  # 21
    game.do("add_stake", name="Ship", challenge=3, clock="d2", sentence="It sails.")
    game.roll("Ash", to("strip", "Ship", "d8"), faces=[1, 5])
    game.do("end_round")
    assert game["Ship"].state == "open"
    game.do("end_round")
    assert (game["Ship"].state, "It sails." in game.heard) == ("lost", True)


def test_a_stake_is_won_with_its_last_tag_or_one_win_and_the_scene_can_end(game):  # 21
    game.do("add_stake", name="Vault", challenge=3, tags=["Locked", SECRET])
    game.do("add_stake", name="Door", challenge=3)
    win(game, "Door")
    win(game, "Vault", "Locked")
    assert (game["Door"].state, game["Vault"].state, game.gm.settled) == ("won", "open", False)
    win(game, "Vault")
    assert game.gm.settled


@pytest.mark.parametrize(
    ("kind", "purpose", "face", "die"),
    [("event", "slow", 7, 8), ("event", "drive", 7, 4), ("scene", "slow", 1, 6), ("alarm", "slow", 7, 6)],
)
def test_a_worked_event_holds_still_but_an_alarm_never_does(game, kind, purpose, face, die):  # 21
    game.do("add_clock", name="Fire", die="d6", kind=kind)
    game.roll("Ash", to(purpose, "Fire", "d8"), faces=[face, 3])
    game.do("end_round")
    assert game["Fire"].die == die


def test_an_event_happens_past_d2(game):  # 21
    game.do("add_clock", name="Watch", die="d2", sentence="Boots on the stair.")
    assert "Boots" not in repr(game.table.player_view())
    game.do("end_round")
    assert (game["Watch"].die, "Boots on the stair." in game.heard) == (0, True)


def test_a_hidden_tag_stripped_from_one_of_a_group_is_known_for_all(game):
    game.do("add_threat", name="Bandit", count=2, challenge=2, tags=[{"name": "Coward", "hidden": True}])
    game.roll("Ash", to("strip", "Bandit 1", "d8"), faces=[7, 1])
    assert not game["Bandit 2"].tags[0].hidden
