from contextlib import closing

import pytest

from tests.rules.avatar.game import MISS, WEAK
from zidara_vtt.campaigns import create_example
from zidara_vtt.console.info import describe
from zidara_vtt.locate import resource
from zidara_vtt.rules.avatar.system import Avatar
from zidara_vtt.script import play_file
from zidara_vtt.table import Table


def offered(game, name="Ash"):
    [view] = [each for each in game.gm.exchange.combatants if each.name == name]
    return {offer.technique.name: " ".join(offer.reasons) for offer in view.offers}


def test_the_gms_approach_changes_nothing_for_the_players_until_the_reveal(game):
    game.do("start_exchange", combatants=["Ash", "Foe"])
    before, places = game.table.player_view(), [game.gm.exchange.place]
    for approach in ("evade", "attack"):
        game.do("choose_approach", who="Foe", approach=approach)
        assert game.table.player_view() == before
    places.append(game.gm.exchange.place)
    game.refuses("still to be chosen for Ash", "reveal_approaches")
    game.do("choose_approach", who="Ash", approach="defend")
    assert [*places, game.gm.exchange.place] == [1, 2, 3]
    game.do("reveal_approaches")
    assert [card.approach for card in game.table.player_view().game.exchange.cards] == ["defend", "attack"]


def test_rivals_keep_their_approaches_secret_too(game):
    game.do("start_exchange", combatants=["Ash", "Bex"], rivals=["Bex"])
    before = game.table.player_view()
    game.do("choose_approach", who="Ash", approach="attack")
    assert game.table.player_view() == before


def test_defend_comes_before_attack_and_evading_clears_a_fatigue(game):
    game.set("Bex", fatigue=2)
    game.exchange("defend")
    game.cannot("Ash resolves before Foe", "Strike", "Ash", who="Foe")
    game.refuses("still to be rolled by Ash", "next_step")
    game.roll()
    game.roll(who="Bex")
    game.shows(Bex="1")
    game.cannot("step for defend and maneuver is over", "Retaliate")


def test_being_taken_out_and_losing_balance_wait_for_the_last_step(game):
    game.set("Foe", most_conditions=0, balance=4)
    game.exchange("attack")
    game.use("Strike", "Foe", response="condition")
    game.do("shift_balance", who="Foe")
    game.strike()
    assert (game["Foe"].out, game["Foe"].lost, game.marks("Ash")) == ("due", "due", "2")
    game.end()
    assert (game["Foe"].out, game["Foe"].lost, game.engaged()) == ("yes", "yes", [])


def test_a_weak_hit_gives_one_basic_or_mastered_technique(game):
    game.set("Ash", techniques=["Pounce", {"name": "Fire Blade", "level": "practiced"}])
    game.exchange("attack")
    game.roll(WEAK)
    offers = offered(game)
    assert [name for name, why in offers.items() if not why] == ["Strike", "Pressure", "Smash", "Pounce"]
    assert (offers["Fire Blade"], offers["Ready"]) == (
        "A practiced technique needs a 10+.",
        "Ready belongs to defend and maneuver.",
    )
    game.use("Pounce", "Foe")
    game.cannot("A 7–9 gives one", "Strike", "Foe")


def test_a_strong_hit_gives_two_different_techniques(game):
    game.exchange("attack")
    game.use("Strike", "Foe")
    game.cannot("already used Strike", "Strike", "Foe")
    game.use("Pressure", "Foe")
    game.cannot("A 10\\+ gives", "Smash")


def test_a_learned_technique_costs_a_fatigue_takes_the_whole_roll_and_becomes_practiced(game):
    game.do("learn_technique", who="Ash", technique="Pounce")
    game.exchange("attack")
    game.use("Pounce", "Foe")
    assert (game.marks("Ash"), game["Ash"].techniques[0].level) == ("2", "practiced")
    game.cannot("A 10\\+ gives", "Strike", "Foe")


def test_a_miss_buys_one_basic_technique_with_a_shift_from_center(game):
    game.set("Ash", balance=-1, techniques=["Pounce"])
    game.exchange("attack")
    game.roll(MISS)
    game.cannot("A miss gives only", "Pounce", "Foe")
    game.use("Strike", "Foe")
    game.shows(Ash="0 -2", Foe="2")
    game.cannot("A miss gives only", "Pressure", "Foe")


def test_a_foe_has_one_technique_more_than_balance_and_one_fewer_if_impaired(game):
    game.set("Foe", balance=2, statuses=["Impaired"])
    game.exchange("attack")
    game.strike()
    game.use("Pressure", "Ash", who="Foe")
    game.cannot("Foe has 2 techniques", "Smash", who="Foe")


def test_engagement_is_in_both_views_and_goes_with_whoever_is_removed(game):
    pair = (game["Ash"].id, game["Foe"].id)
    assert [(each.a, each.b) for each in game.table.player_view().game.engagements] == [pair]
    game.do("remove_character", who="Foe")
    assert game.gm.engagements == ()


def test_doomed_and_empowered_tell_as_each_exchange_ends(game):
    game.set("Ash", statuses=["Doomed"])
    game.set("Foe", statuses=["Empowered"], fatigue=3)
    for _ in range(3):
        game.exchange("attack")
    game.shows(Ash="2 Doomed", Foe="1 Empowered")


def test_favored_adds_a_technique_to_any_roll_of_the_next_exchange_and_then_goes(game):
    game.exchange("attack")
    game.roll(WEAK)
    game.do("add_status", who="Ash", status="Favored")
    game.use("Strike", "Foe")
    game.cannot("A 7–9 gives one", "Smash")
    game.exchange("attack")
    game.roll(MISS)
    game.use("Strike", "Foe")
    game.end()
    game.shows(Ash="0", Foe="4")


def test_impaired_costs_a_fatigue_or_two_off_the_roll(game):
    game.set("Ash", statuses=["Impaired"])
    assert "Impaired −2" in game.move("push", WEAK)
    assert "Impaired −2" not in game.move("push", WEAK, choose={"impaired": "fatigue"})
    game.shows(Ash="1 Impaired")


def test_trapped_takes_three_marks_and_stunned_takes_a_turn(game):
    game.set("Ash", statuses=["Trapped"])
    game.set("Foe", statuses=["Stunned"])
    game.exchange("attack")
    game.reach("attack")
    game.refuses("Ash is Trapped", "stance", who="Ash")
    game.cannot("Foe is Stunned", "Strike", "Ash", who="Foe")
    game.do("break_free", who="Ash", choose={"amount": "2"})
    game.end()
    game.shows(Ash="2 Afraid", Foe="0")


def test_inspired_and_prepared_are_cleared_by_use(game):
    game.set("Ash", statuses=["Inspired", "Prepared"])
    game.set("Bex", statuses=["Prepared"])
    game.do("use_inspired", who="Ash", choose={"toward": "Force"})
    assert "Prepared +1 = 7" in game.move("plead", [3, 3], choose={"after": "prepared"})
    game.do("inflict", who="Bex", conditions=2)
    game.shows(Ash="0 -1", Bex="0 Afraid")


def test_the_rooftop_exchange_ends_with_the_watch_out_and_the_captain_off_balance(tmp_path):
    create_example(tmp_path / "roof.zidara", Avatar(), "rooftop-exchange")
    with closing(Table.open(tmp_path / "roof.zidara", {"avatar": Avatar()})) as table:
        list(play_file(table, resource("examples", "rooftop-exchange.play.jsonl")))
        facts = describe(table, public=False)
    fatigue = {who["name"]: who["sheet"]["fatigue"] for who in facts["characters"]}
    assert fatigue == {"Ilka": 3, "Toma": 3, "Renzu": 4}
    [scene] = facts["scenes"]
    assert [npc["standing"] for npc in scene["npcs"]] == ["lost balance", "taken out"]
    assert [(effect["name"], effect["hold"]) for effect in scene["effects"]] == [("Earth Armor", 2)]


def test_a_copied_scene_keeps_its_fight_with_its_own_foes(game):
    game.do("add_character", name="Cal")
    game.do("engage", who="Foe", targets=["Cal"])
    game.exchange("defend", Cal="evade")
    game.use("Retaliate")
    game.do("duplicate_scene", name="Copy")
    game.do("disengage", scene="Copy", who="Cal", targets=["Foe"])
    game.do("use_technique", scene="Copy", who="Foe", technique="Strike", targets=["Ash"])
    scenes = describe(game.table, public=False)["scenes"]
    assert [(len(scene["engaged"]), scene["npcs"][0]["fatigue"]) for scene in scenes] == [(2, 0), (1, 1)]


def test_passing_ends_a_turn_but_does_not_skip_a_stance_roll(game):
    game.exchange("defend")
    game.refuses("still to be rolled", "end_turn", who="Ash")
    game.roll()
    game.do("end_turn", who="Ash")
    game.do("end_turn", who="Foe")
    assert [each.name for each in game.gm.exchange.combatants if each.due] == ["Goon", "Bex"]
    game.refuses("already reached", "next_step", to="defend", overrulable=False)


def test_an_evading_npc_is_offered_what_the_cleared_fatigue_pays_for(game):
    game.set("Foe", fatigue=15)
    game.exchange("evade", Foe="evade")
    game.reach("evade")
    assert offered(game, "Foe")["Test Balance"] == ""


def test_one_pinned_by_the_stream_engages_nobody_else(game):
    game.set("Ash", techniques=["Stream the Water"])
    game.set("Foe", techniques=["Charge"])
    game.exchange("attack")
    game.use("Stream the Water", "Foe")
    game.cannot("pinned", "Charge", "Bex", who="Foe")
    game.refuses("pinned", "engage", who="Foe", targets=["Bex"])


def test_sucking_it_up_gains_nothing_from_a_foe_who_only_tests_balance(game):
    game.set("Ash", techniques=["Suck It Up"], known=True)
    game.exchange("defend", Foe="evade")
    game.use("Suck It Up")
    game.use("Test Balance", "Ash", who="Foe")
    assert game["Ash"].balance and game.holds("Pent-up force") == 0


def test_travelling_shows_the_place_and_is_one_step_of_undo(game):
    game.do("add_box", name="The docks", hidden=True)
    game.do("travel", who=["Ash", "Bex"], to="The docks")
    [box] = game.table.player_view().canvas.boxes
    assert [marker.name for marker in box.markers] == ["Ash", "Bex"]
    game.table.undo()
    assert game.table.player_view().canvas.boxes == ()


def cloaked(game):
    """Ash is to defend, Favored by Water Cloak."""
    game.set("Ash", techniques=["Water Cloak", "Water Whip"])
    game.exchange("defend")
    game.use("Water Cloak")
    game.do("invoke", who="Ash", effect="Water Cloak")
    game.exchange("defend")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("faces", "shifted"), [(WEAK, 0), (MISS, 1)])
def test_water_cloaks_favored_adds_a_waterbending_technique_in_either_order(game, order, faces, shifted):
    cloaked(game)
    game.roll(faces)
    for use in [("Retaliate",), ("Water Whip", "Foe")][::order]:
        game.use(*use)
    assert game["Ash"].balance == shifted
    assert all(offered(game).values())


def test_water_cloaks_favored_adds_no_other_technique_unless_they_are_favored_anyway(game):
    cloaked(game)
    game.roll(WEAK)
    game.use("Retaliate")
    game.cannot("Favored only for a waterbending technique", "Seize a Position")
    game.do("add_status", who="Ash", status="Favored")
    assert not offered(game)["Seize a Position"]


def test_the_log_says_why_a_hold_could_not_be_kept_up(game):
    cloaked(game)
    game.set("Ash", fatigue=5)
    game.end()
    assert "Ash is too tired to keep up Water Cloak." in game.heard


def test_the_players_are_not_told_that_a_foes_track_is_full(game):
    game.set("Foe", fatigue=14)
    game.exchange("attack")
    game.use("Strike", "Foe", response="fatigue")
    game.shows(Foe="15 Afraid")
    assert game["Foe"].conditions == ("Afraid",) and "Afraid" not in game.heard
    assert "no room" not in game.heard


def test_setting_balance_names_the_principle(game):
    assert game.do("edit_character", who="Ash", balance=-2).label == "Ash has their balance at Force +2."


def seen_through_an_exchange(game, spy):
    """Each new thing on the shared screen, while the GM goes on to every step that has anyone in it."""
    shown = []

    def look():
        now = game.table.player_view().game, game.heard
        if now not in shown[-1:]:
            shown.append(now)

    game.do("start_exchange", combatants=["Ash", "Foe"])
    for who, approach in {"Ash": "attack", "Foe": "attack", "Goon": spy}.items():
        if approach:
            game.do("choose_approach", who=who, approach=approach)
    game.do("reveal_approaches")
    while True:
        look()
        if game.fight.step == "attack":
            game.roll()
            look()
        if game.fight.step == ("evade" if spy == "evade" else "attack"):
            break
        game.do("next_step")
    game.do("end_exchange")
    look()
    return shown


def test_a_step_that_only_the_hidden_chose_never_shows(game):
    game.set("Goon", hidden=True)
    seen = []
    for spy in (None, "defend", "attack", "evade"):
        seen.append(seen_through_an_exchange(game, spy))
        while game.fight.exchange:
            game.table.undo()
    assert all(each == seen[0] for each in seen)
    assert [table.exchange and table.exchange.step for table, _ in seen[0]] == ["attack", "attack", None]


def test_a_step_that_nobody_chose_is_skipped(game):
    game.exchange("attack", Bex="attack")
    assert game.fight.step == "attack"
    game.exchange("defend", Foe="evade", Goon="evade")
    game.roll()
    game.do("next_step")
    assert game.fight.step == "evade" and game.heard.endswith("Now those who evade and observe.")


def test_a_technique_taught_against_its_training_is_offered(game):
    game.set("Ash", trainings=["waterbending"])
    game.refuses("needs firebending training", "learn_technique", who="Ash", technique="Fire Blade")
    game.do("learn_technique", who="Ash", technique="Fire Blade", overrule=True)
    game.exchange("attack")
    game.roll()
    ash = next(each for each in game.gm.exchange.combatants if each.name == "Ash")
    assert [offer.reasons for offer in ash.offers if offer.technique.name == "Fire Blade"] == [()]
