"""How conditions are placed, fade and end (22, 32), and the step and the spend of each starter."""

import pytest

from tests.rules.zidara.game import to
from zidara_vtt.rules.zidara.starters import STARTERS

BAD = (
    "Burning Bleeding Poisoned Pinned Staggered Grabbed Disarmed Blinded Deafened Silenced Frightened Stunned"
)
BAD += " Taunted Charmed Spotted Hexed Hunted"
GOOD = "Braced Unseen Fleet Blessed Inspired Rallied Sighted Guided Disguised Fortunate Surging"
ON_DEFENCE = {
    "Exposed": ("armour", 4),
    "Prone": ("armour", 4),
    "Warded": ("armour", 8),
    "Covered": ("armour", 8),
}
ON_DEFENCE |= {"Shaken": ("confidence", 4), "Heartened": ("confidence", 8)}
HIDE = to("strip", "Ogre", "d8", tag="Hide")
BURN = to("condition", "Ogre", "d8", what="Burning")


def spend(game, name, **fields):
    """Ash's own at once; the GM's when the round ends."""
    good = next(kind.good for kind in STARTERS if kind.name == name)
    game.give("Ash", name, by="Cal" if good else "Ogre")
    if good:
        game.do("spend_condition", who="Ash", name=name, **fields)
    else:
        game.do("edit_condition", who="Ash", name=name, announced=True)
        game.do("end_round", **fields)
    assert name not in game.conditions("Ash")


def test_there_are_34_starters_and_marked():
    assert sorted(kind.name for kind in STARTERS) == sorted(
        [*BAD.split(), *GOOD.split(), *ON_DEFENCE, "Marked"]
    )


@pytest.mark.parametrize(("name", "die"), [(n, 6) for n in BAD.split()] + [(n, 10) for n in GOOD.split()])
def test_a_condition_is_one_step_where_it_fits(game, name, die):
    game.give("Ash", name, "d12")
    assert game.built("Ash", set_action="Fight", fits=[name, name]) == (die,)
    assert game.built("Ash", set_action="Fight", fits=[]) == (8,)


@pytest.mark.parametrize("name", ON_DEFENCE)
def test_some_count_on_a_defence_roll(game, name):
    against, die = ON_DEFENCE[name]
    game.give("Ash", name)
    game.aim("Blow", "Ash", against=against)
    assert game.dice("end_round")[0] == (die,)


def test_some_count_by_themselves_and_never_below_d2(game):
    game.give("Ash", "Pinned")
    game.give("Bex", "Rallied")
    game.give("Cal", "Stunned")
    game.aim("Club", "Bex")
    assert game.built("Ash", to("move"), set_action="Fight") == (6,)
    assert game.built("Bex", to("answer", "Club"), set_action="Talk") == (8,)
    assert game.built("Cal", set_action="Fight") == (2,)


def test_a_step_against_a_threat_is_a_step_for_whoever_goes_at_it(game):
    game.give("Ogre", "Exposed")
    assert game.built("Ash", to("strip", "Ogre"), set_action="Fight") == (10,)


@pytest.mark.parametrize(
    ("name", "read", "value"),
    [
        ("Burning", lambda game: game["Ash"].hurt, 1),
        ("Bleeding", lambda game: game["Ash"].hurt, 1),
        ("Poisoned", lambda game: game["Ash"].armour, 2),
        ("Exposed", lambda game: game.turn("Ash").actions, 0),
        ("Staggered", lambda game: game.conditions("Ash"), {"Prone": 6}),
        ("Grabbed", lambda game: "dragged a stride" in game.heard, True),
        ("Disarmed", lambda game: game.built("Ash", set_action="Fight"), (6,)),
        ("Shaken", lambda game: game["Ash"].confidence, 4),
        ("Spotted", lambda game: "location" in game.heard, True),
        ("Hunted", lambda game: game["War"].die, 6),
        ("Heartened", lambda game: game["Ash"].confidence, 6),
        ("Unseen", lambda game: game.turn("Ash").actions, 2),
        ("Fleet", lambda game: game.turn("Ash").more_stride, 3),
        ("Inspired", lambda game: game["Ash"].aura, 4),
        ("Sighted", lambda game: game["Ogre"].tags[-1].hidden, False),
        ("Disguised", lambda game: "convinced" in game.heard, True),
        ("Surging", lambda game: game.built("Ash", set_action="Fight"), (12,)),
    ],
)
def test_spending_pulls_its_one_lever(game, name, read, value):
    game.sheet("Ash", aura=3)
    game.do("add_clock", name="War", die="d8", kind="campaign")
    game.do("add_tags", target="Ogre", tags=[{"name": "Secret", "hidden": True}])
    spend(game, name)
    assert read(game) == value


@pytest.mark.parametrize(
    ("name", "words", "roll"),
    [
        ("Pinned", "can't move", {"intents": [to("move", None, "d4")]}),
        ("Deafened", "can't join a combo", {"intents": [HIDE], "combo": [{"who": "Bex"}]}),
        ("Silenced", "can't speak", {"intents": [to("other")], "set_action": "Talk"}),
        ("Frightened", "must retreat", {"intents": [HIDE]}),
        ("Stunned", "can't answer", {"intents": [to("answer", "Club", "d4")]}),
        ("Taunted", "whoever taunted", {"intents": [to("other", None, "d4")]}),
    ],
)
def test_some_spends_forbid_something_in_the_next_round(game, name, words, roll):
    spend(game, name)
    game.aim("Club", "Bex")
    game.refuses(words, "roll", who="Ash", **roll)


def test_a_taunt_ends_when_the_taunter_falls(game):
    spend(game, "Taunted")
    game.do("edit_threat", threat="Ogre", fallen=True)
    game.do("defend", who="Ash")
    assert game.turn("Ash").marks == ()


def test_prone_takes_the_stride_but_not_a_move_action(game):
    game.place(Ash=[1, 1])
    spend(game, "Prone")
    game.refuses("0 of stride left", "walk_token", token="Ash", to=[2, 1])
    game.roll("Ash", to("move", None, "d4"), faces=[2])
    game.refuses("2 of stride left", "walk_token", token="Ash", to=[4, 1])


def test_exposed_spent_after_the_action_takes_the_next_rounds(game):
    game.give("Ash", "Exposed", by="Bex")
    game.do("defend", who="Ash")
    game.do("spend_condition", who="Ash", name="Exposed")
    game.do("end_round")
    assert game.turn("Ash").actions == 0


@pytest.mark.parametrize(
    ("name", "faces", "after", "won"),
    [
        ("Blinded", [7, 1], "stand", False),
        ("Hexed", [7, 1], "stand", False),
        ("Blessed", [1, 4, 7], "reroll", True),
        ("Fortunate", [4, 4], "tie", True),
    ],
)
def test_some_spends_turn_the_next_roll_for_nothing(game, name, faces, after, won):
    spend(game, name)
    game.roll("Ash", HIDE, faces=faces, choose={"after": after})
    assert ("Hide" not in game.tags("Ogre"), game["Ash"].aura, game["Ash"].resolve) == (won, 5, 2)


@pytest.mark.parametrize(("obey", "confidence"), [("yes", 6), ("no", 4)])
def test_charmed_is_obeyed_or_costs_confidence(game, obey, confidence):
    spend(game, "Charmed", choose={"obey": obey})
    assert game["Ash"].confidence == confidence


def test_heartened_raises_confidence_below_its_starting_size(game):
    game.sheet("Ash", confidence="d2")
    spend(game, "Heartened")
    assert game["Ash"].confidence == 4


def test_covered_has_the_coverer_take_a_blow(game):
    game.aim("Club", "Ash")
    spend(game, "Covered")
    game.do("end_round", faces=[])
    assert (game["Ash"].armour, game["Cal"].armour) == (3, 1)


def test_braced_is_not_pinned_or_moved(game):
    spend(game, "Braced")
    game.give("Ash", "Pinned")
    assert game.conditions("Ash") == {}
    game.give("Ogre", "Braced")
    game.do("spend_condition", who="Ogre", name="Braced")
    game.refuses("is braced", "roll", who="Ash", intents=[to("push", "Ogre", "d8")])


def test_rallied_answers_for_free_and_guided_brings_in_the_ground(game):
    game.do("add_ground_tag", name="Rubble")
    game.aim("Club", "Ash")
    spend(game, "Rallied")
    spend(game, "Guided")
    game.roll("Ash", to("answer", "Club"), set_action="Fight", bring=["Rubble"], faces=[9, 1])
    assert (game.turn("Ash").actions, game["Ash"].aura) == (1, 5)


def test_a_ward_is_unrolled_splits_to_a_second_friend_and_absorbs_a_hurt(game):
    game.refuses("takes a roll", "roll", who="Bex", intents=[to("ward", "Ogre", "d4", what="Burning")])
    game.roll("Bex", to("ward", "Ash", "d4"), to("ward", "Cal"), set_action="Talk", faces=[])
    assert (game.conditions("Ash"), game.conditions("Cal")) == ({"Warded": 4}, {"Warded": 2})
    game.do("take_hurt", who="Ash")
    assert (game["Ash"].hurt, game.conditions("Ash")) == (0, {})


def test_any_good_condition_on_a_friend_is_unrolled(game):
    game.roll("Bex", to("condition", "Ash", what="Heartened"), set_action="Talk", faces=[])
    assert game.conditions("Ash") == {"Heartened": 6}


def test_a_threats_ward_absorbs_a_win(game):
    game.give("Ogre", "Warded")
    game.roll("Ash", HIDE, faces=[7, 1], choose={"ward": "yes"})
    assert (len(game.tags("Ogre")), game.conditions("Ogre")) == (3, {})


def test_it_carries_its_die_goes_on_once_a_round_and_is_replaced_later(game):
    game.roll("Ash", BURN, faces=[3, 1])
    game.refuses("already been on Ogre", "roll", who="Bex", intents=[BURN])
    game.do("end_round")
    assert game.conditions("Ogre") == {"Burning": 6}
    game.give("Ogre", "Burning", "d2")
    assert game.conditions("Ogre") == {"Burning": 2}
    game.do("end_round")
    assert game.conditions("Ogre") == {}


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("spend_condition", {"who": "Ogre", "name": "Burning"}),
        ("roll", {"who": "Cal", "intents": [to("break", "Ogre", "d8", what="Burning")], "faces": [7, 6]}),
    ],
)
def test_spent_or_broken_it_cannot_go_back_until_next_round(game, action, fields):
    game.give("Ogre", "Burning")
    game.do("end_round")
    game.do(action, **fields)
    assert game.conditions("Ogre") == {}
    game.refuses("until the next", "roll", who="Bex", intents=[BURN])


@pytest.mark.parametrize(("by", "confidence"), [(None, [8, 6]), ("Bex", [6, 8])])
def test_a_spend_that_takes_a_threat_down_raises_confidence(game, by, confidence):
    game.do("add_threat", name="Rat", challenge=1)
    game.give("Rat", "Burning", by="Ash")
    game.do("spend_condition", who="Rat", name="Burning", by=by)
    assert [game[who].confidence for who in ("Ash", "Bex")] == confidence


def test_on_a_threat_a_lost_size_is_a_tag_and_a_lost_action_a_telegraph(game):
    game.aim("Club", "Ash")
    for name in ("Poisoned", "Exposed"):
        game.give("Ogre", name)
        game.do("spend_condition", who="Ogre", name=name)
    assert (game.tags("Ogre"), game["Club"].state) == (["Bulk", "Reach"], "gone")


def test_the_gm_spends_hers_only_at_the_rounds_end_and_it_can_be_broken_first(game):
    game.give("Ash", "Burning")
    game.refuses("when the round ends", "spend_condition", who="Ash", name="Burning")
    game.do("edit_condition", who="Ash", name="Burning", announced=True)
    game.roll("Bex", to("break", "Ash", "d6", what="Burning"), faces=[5, 4])
    game.do("end_round")
    assert game["Ash"].hurt == 0


@pytest.mark.parametrize(("face", "left"), [(5, {}), (4, {"Burning": 6})])
def test_a_threat_telegraphs_to_break_a_condition(game, face, left):
    game.give("Ogre", "Burning")
    game.aim("Beat the flames", "Ogre", effect={"kind": "break", "name": "Burning"})
    game.do("end_round", faces=[4, face])
    assert game.conditions("Ogre") == left


def test_a_hunters_mark_is_one_more_die_for_everyone_and_is_never_spent(game):  # 35
    game.sheet("Bex", archetypes=["Hunter"])
    game.roll("Bex", to("mark", "Ogre", "d6"), faces=[5, 3])
    game.refuses("Nobody spends", "spend_condition", who="Ogre", name="Marked", overrulable=False)
    game.roll("Ash", HIDE, faces=[1, 4])
    assert "Hide" not in game.tags("Ogre")


def test_the_gm_can_write_her_own(game):
    game.do("define_condition", name="Frozen", fits="everything", lever="hurt")
    game.give("Ash", "Frozen", by="Bex")
    assert game.built("Ash", set_action="Fight") == (6,)
    game.do("spend_condition", who="Ash", name="Frozen")
    assert game["Ash"].hurt == 1
