from fractions import Fraction

import pytest

from tests.rules.conformance.games import as_action
from tests.rules.every_way import awaited, every_way, said, shares
from zidara_vtt.model.terms import Terms
from zidara_vtt.rules.dune.odds import reckon
from zidara_vtt.rules.dune.preview import preview

# Where the meaning of a face changes, for Ana, Bel and the Count (6 and 12) or the Guard (8).
CUTS = {20: (1, 6, 12, 19)}
TEST = {"do": "test", "who": "Ana", "pay": "threat"}
ATTACK = {"do": "attack", "who": "Ana", "target": "Count", "pay": "threat"}


def passed(draft):
    return [": passed" in said(draft) or "contest is won" in said(draft)]


def passed_and_complicated(draft):
    return [*passed(draft), "Ana suffers a complication" in said(draft)]


def stand(prompt):
    return ["no"] if prompt.topic == "reroll" else None


def built(game, line, *, public=False):
    table = game.table
    return preview(table.state, table.system, game.scene, as_action(table, line)).wager.odds(public=public)


@pytest.mark.parametrize(
    ("fields", "terms", "cuts"),
    [
        ({}, "", None),
        ({"focus": True, "difficulty": 3, "complication_range": 3}, "focus=6 difficulty=3 range=3", None),
        ({"difficulty": 0}, "difficulty=0", CUTS),
        ({"focus": True, "dice": 5, "difficulty": 5}, "focus=6 dice=5 difficulty=5", CUTS),
        (
            {"dice": 3, "determination": ["die"], "difficulty": 4},
            "dice=3 determination=die difficulty=4",
            CUTS,
        ),
        ({"helpers": [{"who": "Bel", "focus": True}], "modifier": 1}, "helpers=12:6 difficulty=2", CUTS),
        ({"against": "Count", "focus": True, "modifier": -1}, "focus=6 against=12 difficulty=-1", CUTS),
    ],
)
def test_the_tray_and_the_command_line_give_what_every_face_comes_to(game, fields, terms, cuts):
    counted = every_way(game.table, TEST | fields, passed_and_complicated, choose=stand, cuts=cuts)
    chances = shares(built(game, TEST | fields))
    assert (chances[0], chances[-1]) == counted
    assert tuple(reckon(Terms(f"target=12 {terms}".split())).values()) == counted


@pytest.mark.parametrize("meeting_wins", [True, False])
def test_each_roll_of_a_contest_has_the_odds_from_there_on(melee, meeting_wins):
    melee.do("set_house_rules", meeting_wins=meeting_wins)
    melee.do("add_asset", name="Shield", owner="Count", defensive=True)
    melee.do("edit_character", who="Count", determination=1)
    line = ATTACK | {
        "dice": 3,
        "defence": {"determination": ["die"], "helpers": ["Guard"]},
        "easier": ["Knife"],
    }

    def claim(roll):
        first = roll.wager.odds(public=False).chances[0]
        return (1 - first.share if first.label == "holds" else first.share,)

    counted = every_way(melee.table, line, passed, choose=stand, cuts={20: (1, 8, 12)}, claim=claim)
    assert 0 < counted[0] == shares(built(melee, line))[0]


def test_the_odds_with_a_reroll_are_those_of_the_best_choice(game):
    line = TEST | {"focus": True, "difficulty": 4, "helpers": ["Bel"], "determination": ["reroll"]}

    def best(prompt):
        return [option.value for option in prompt.options] if prompt.topic == "reroll" else None

    def claim(roll):
        return (max(shares(roll.wager.odds(public=False))[:-1]),)

    counted = every_way(game.table, line, passed, choose=best, cuts={20: (1, 6, 12)}, claim=claim)
    plain, rerolled, _ = shares(built(game, line))
    assert plain < rerolled == counted[0]
    game.do("edit_character", who="Ana", determination=0)
    assert len(built(game, line).chances) == 2


def test_a_defender_who_is_offered_a_reroll_is_taken_to_reroll_the_misses(game):
    game.do("edit_character", who="Count", determination=1)
    line = TEST | {"against": "Count", "dice": 1, "defence": {"dice": 1, "determination": ["reroll"]}}

    def misses(prompt):
        return ["misses" if "Count" in prompt.question else "no"] if prompt.topic == "reroll" else None

    assert every_way(game.table, line, passed, choose=misses, cuts=CUTS) == shares(built(game, line))[:1]


def test_each_way_to_reroll_says_what_it_is_worth(game):
    prompt, _ = awaited(game.table, TEST | {"difficulty": 2}, (3, 15))
    assert [option.label for option in prompt.options][:2] == [
        "Let it stand (0% to pass)",
        "Reroll 15 (60%)",
    ]


SECRETS = [
    {"do": "edit_character", "who": "Count", "skills": {"battle": 8}, "determination": 3},
    {"do": "add_asset", "name": "Shield", "owner": "Count", "defensive": True, "hidden": True},
    {"do": "add_asset", "name": "Screen", "owner": "Bel", "defensive": True, "hidden": True},
    {"do": "add_trait", "name": "Pit", "kind": "obstacle", "difficulty": 4, "hidden": True},
    {"do": "add_trait", "name": "Watched", "hidden": True},
    {"do": "add_character", "name": "Mole", "role": "npc", "side": "players", "hidden": True},
]


@pytest.mark.parametrize(
    ("line", "with_secrets"),
    [
        (ATTACK, {}),
        ({"do": "attack", "who": "Ana", "target": "Bel"}, {}),
        ({"do": "overcome", "who": "Ana", "obstacle": "Pit"}, {}),
        (TEST, {"harder": ["Watched"]}),
        (TEST, {"helpers": ["Mole"]}),
    ],
)
def test_secrets_change_the_gms_odds_and_not_the_players(melee, line, with_secrets):
    gms, players = built(melee, line), built(melee, line, public=True)
    for secret in SECRETS:
        melee.do(secret["do"], **{key: value for key, value in secret.items() if key != "do"})
    assert built(melee, line | with_secrets).chances != gms.chances
    assert built(melee, line | with_secrets, public=True) == players is not None


def test_the_players_get_the_odds_of_a_contest_as_the_dice_make_them_known(melee):
    assert str(built(melee, ATTACK, public=True)) == "Ana. Successes: 84% for 1+ · 40% for 2+ · 6% for 3+"
    assert awaited(melee.table, ATTACK)[1] == ""
    assert awaited(melee.table, ATTACK, (5, 5))[1].startswith("40% win")
    theirs = {"do": "attack", "who": "Count", "target": "Ana"}
    assert built(melee, theirs, public=True) is None
    assert awaited(melee.table, theirs)[1].startswith("Successes: 84% for 1+")
    assert awaited(melee.table, theirs, (5, 5))[1] == ""


def test_a_secret_test_has_odds_for_the_gm_alone(game):
    roll, seen = awaited(game.table, TEST | {"secret": True})
    assert shares(roll.wager.odds(public=False))[0] == Fraction(21, 25)
    assert (seen, built(game, TEST | {"secret": True}, public=True)) == ("", None)


@pytest.mark.parametrize("in_hand", [True, False])
def test_aiming_at_something_hidden_gives_the_players_no_odds_whatever_it_is(melee, in_hand):
    melee.do("add_asset", name="Dart", owner="Count", hidden=True, in_hand=in_hand)
    line = {"do": "target_asset", "who": "Ana", "target": "Dart"}
    assert built(melee, line).chances[0].label == ("win" if in_hand else "pass")
    assert built(melee, line, public=True) is None
