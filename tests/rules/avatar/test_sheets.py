import pytest

from tests.rules.avatar.game import WEAK
from zidara_vtt.rules.avatar.actions.house import SetHouseRules
from zidara_vtt.rules.avatar.actions.wording import HOUSE_RULES


def test_fatigue_forced_past_five_is_conditions_and_a_sixth_takes_you_out(game):
    game.do("inflict", who="Ash", fatigue=7, choose={"condition": ["Guilty", "Angry"]})
    game.shows(Ash="5 Guilty Angry")
    game.do("inflict", who="Ash", conditions=3)
    assert game["Ash"].out == "no"
    game.do("inflict", who="Ash", fatigue=1)
    assert (game["Ash"].out, game.engaged()) == ("yes", [])
    game.refuses("taken out", "move", who="Ash", move="push")


def test_a_full_track_pays_no_costs_unless_the_table_says_so(game):
    game.set("Ash", fatigue=5)
    game.refuses("0 boxes left", "move", who="Ash", move="push", principle="Care")
    game.do("set_house_rules", full_track_pays=True)
    game.move("push", WEAK, principle="Care")
    game.shows(Ash="5 Afraid")


@pytest.mark.parametrize(
    ("tier", "tracks"),
    [("minor", (3, 1, 1)), ("major", (5, 3, 2)), ("master", (10, 5, 3)), ("legendary", (15, 8, 4))],
)
def test_a_tier_gives_a_character_or_a_group_its_tracks(game, tier, tracks):
    game.do("add_npc", name="Mob", tier=tier, group=True)
    mob = game["Mob"]
    assert (mob.most_fatigue, mob.most_conditions, mob.most_balance) == tracks
    game.do("inflict", who="Mob", conditions=tracks[1])
    assert (len(set(game["Mob"].conditions)), game["Mob"].out) == (tracks[1], "no")
    game.do("inflict", who="Mob", conditions=1)
    assert game["Mob"].out == "yes"


def test_new_track_lengths_reach_the_sheets_that_had_the_old(game):
    game.set("Bex", most_fatigue=9)
    game.do("set_house_rules", character={"fatigue": 6, "conditions": 4, "balance": 2})
    assert (game["Ash"].most_fatigue, game["Bex"].most_fatigue, game["Bex"].most_balance) == (6, 9, 2)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"fatigue": 6}, "only 5 fatigue boxes"),
        ({"balance": 4}, "runs from -3 to 3"),
        ({"conditions": ["Sleepy"]}, "no condition called"),
        ({"techniques": ["Moonwalk"]}, "no technique called"),
        ({"name": "foe"}, "already someone called"),
    ],
)
def test_an_impossible_sheet_is_refused(game, fields, words):
    game.refuses(words, "edit_character", who="Ash", overrulable=False, **fields)


def test_losing_balance_moves_the_center_once_there_is_time_to_recover(game):
    game.set("Ash", balance=-3, fatigue=4, conditions=["Angry"])
    game.do("shift_balance", who="Ash", choose={"lose": "flee"})
    assert "loses their balance to Force" in game.heard
    game.do("recover", who="Ash")
    assert (game.marks("Ash"), game["Ash"].center, game["Ash"].lost) == ("0 -1", -1, "no")


def test_four_growth_is_an_advancement(game):
    game.set("Ash", growth=2)
    game.set("Bex", present=False)
    game.refuses("takes 4 growth", "take_advancement", who="Ash", advancement="Focus +1")
    game.refuses("two characters", "end_session", growth=[{"who": "Ash", "marks": 1}] * 2, overrulable=False)
    game.do("end_session", growth=[{"who": "Ash", "marks": 3}])
    assert (game["Ash"].growth, game["Ash"].advancements_due) == (1, 1)
    game.do("take_advancement", who="Ash", advancement="Focus +1")
    assert (game["Ash"].advancements, game["Ash"].advancements_due) == (("Focus +1",), 0)


@pytest.mark.parametrize("spills", [True, False])
def test_the_players_cannot_tell_where_a_foes_fatigue_track_ends(game, spills):
    def seen():
        view = game.table.player_view()
        info = game.table.system.describe(game.table.state, game.scene, public=True)
        return view.game, view.canvas.tokens, game.heard, info

    game.do("set_house_rules", overflow_is_conditions=spills)
    blows = [("inflict", 2), ("inflict", 2), ("inflict", 1), ("clear", 1), ("clear", 3), ("inflict", 4)]
    nights = []
    for length in (15, 3):
        game.set("Foe", most_fatigue=length)
        nights.append([(game.do(do, who="Foe", fatigue=n), seen())[1] for do, n in blows])
        for _ in blows if length == 15 else ():
            game.table.undo()
    assert nights[0] == nights[1] and "marks 4 fatigue, now 5." in game.heard
    assert game.marks("Foe") == "3" + " Afraid Angry Guilty" * spills
    game.set("Foe", track_known=True)
    foe = game.table.player_view().game.npcs[0]
    assert (foe.fatigue, foe.most_fatigue, foe.conditions) == (3, 3, game["Foe"].conditions)


def test_a_sheet_is_a_page_for_the_players_but_a_foes_is_not(game):
    system, state = game.table.system, game.table.state
    assert "Passion **+2**" in system.page(state, game["Ash"].id).text
    assert system.page(state, game["Foe"].id) is None


def test_statuses_and_conditions_are_badges_on_the_token(game):
    game.set("Foe", statuses=["Favored", "Trapped"], conditions=["Angry"])
    token = next(token for token in game.table.player_view().canvas.tokens if token.name == "Foe")
    assert [(b.name, b.good) for b in token.badges] == [
        ("Trapped", False),
        ("Favored", True),
        ("Angry", False),
    ]


def test_each_of_the_tables_rules_is_logged_as_a_sentence(game):
    assert set(SetHouseRules.__struct_fields__) - set(HOUSE_RULES) == {"scene", "overrule"}
    told = game.do(
        "set_house_rules", minor={"fatigue": 4, "conditions": 2, "balance": 1}, guilty_denial=2
    ).label
    assert "a minor character has tracks of 4 for fatigue" in told and "Guilty gives +2 to deny" in told
