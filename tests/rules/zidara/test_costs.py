"""Consequences, Confidence, the Hurt track and healing."""

import pytest

from tests.rules.zidara.game import to

THROUGH = [1, 7]


@pytest.mark.parametrize(
    ("cost", "read", "left"),
    [
        ("armour", lambda game: game["Ash"].armour, 2),
        ("hurt", lambda game: game["Ash"].hurt, 1),
        ("item", lambda game: [item.broken for item in game["Ash"].items], [True, False]),
        ("aspiration", lambda game: game["Ash"].aspiration_die, 2),
        ("goal", lambda game: game.gm.party.goal_die, 4),
        ("clock", lambda game: game["War"].die, 6),
    ],
)
def test_a_blow_costs_what_the_gm_names(game, cost, read, left):  # 18
    game.sheet("Ash", aspiration_die="d4")
    game.do("edit_party", goal_die="d6")
    game.do("add_clock", name="War", die="d8", kind="campaign")
    game.aim("Club", "Ash")
    game.do("end_round", faces=THROUGH, choose={"cost": cost})
    assert read(game) == left


@pytest.mark.parametrize("cost", ["armour", "aspiration", "goal", "item", "confidence"])
def test_a_blow_takes_nothing_below_d2_nothing_attuned_and_no_confidence(game, cost):  # 18
    game.sheet("Bex", items=[{"name": "ring", "attuned": True}])
    game.aim("Club", "Bex")
    game.refuses("is not one of", "end_round", faces=THROUGH, choose={"cost": cost}, overrulable=False)


def test_a_specific_intent_can_be_traded_unless_it_has_one_answer(game):  # 18
    pin = {"kind": "condition", "name": "Pinned"}
    game.aim("Pin", "Ash", effect=pin)
    game.do("end_round", faces=THROUGH, choose={"cost": "hurt"})
    assert (game["Ash"].hurt, game.conditions("Ash")) == (1, {})
    game.aim("Pin", "Ash", effect=pin, one_answer=True)
    game.refuses("Nothing asked", "end_round", faces=THROUGH, choose={"cost": "hurt"}, overrulable=False)


@pytest.mark.parametrize(("cost", "left"), [("shake", (4, 0, 2)), ("bury", (6, 1, 2)), ("hold", (6, 0, 1))])
def test_fear_that_gets_through_is_the_players_choice(game, cost, left):  # 19
    game.fear("Roar", "Bex")
    game.do("end_round", faces=THROUGH, choose={"cost": cost})
    assert (game["Bex"].confidence, game["Bex"].hurt, game["Bex"].resolve) == left


@pytest.mark.parametrize(("floor", "left"), [("hurt", (2, 1, 2)), ("hold", (2, 0, 1))])
def test_below_d2_confidence_is_a_hurt_or_resolve(game, floor, left):  # 19
    game.sheet("Bex", confidence="d2")
    game.do("consequence", who="Bex", choose={"cost": "confidence", "floor": floor})
    assert (game["Bex"].confidence, game["Bex"].hurt, game["Bex"].resolve) == left


def test_confidence_rises_only_for_stopping_all_the_pressure(game):  # 20
    game.fear("Sneer", "Bex")
    game.fear("Lie", "Bex", "Ash")
    game.fear("Threat", "Ash")
    game.roll("Bex", to("answer", "Lie"), set_action="Talk", faces=[5, 2])
    game.do("end_round", faces=[3, 3, 1, 4], choose={"cost": "hold"})
    assert [game[who].confidence for who in ("Ash", "Bex", "Cal")] == [6, 8, 6]


def test_taking_a_threat_down_raises_everyone_in_the_combo_up_to_d12(game):  # 20
    game.do("add_threat", name="Rat", challenge=1)
    game.sheet("Bex", confidence="d12")
    game.roll("Ash", to("strip", "Rat"), set_action="Fight", combo=[{"who": "Bex"}], faces=[5, 1])
    assert [game[who].confidence for who in ("Ash", "Bex", "Cal")] == [8, 12, 6]


def test_an_argument_runs_on_the_same_engine(game):  # 36
    game.do("add_threat", name="Clerk", challenge=3, tags=["Duty", "Pride"])
    game.fear("Scorn", "Bex", source="Clerk")
    game.roll("Bex", to("strip", "Clerk", tag="Duty"), set_action="Talk", faces=[5, 2])
    game.do("end_round", faces=[2, 6])
    assert game["Bex"].confidence == 4
    game.fear("Scorn", "Bex", source="Clerk")
    game.roll("Bex", to("strip", "Clerk", tag="Pride"), set_action="Talk", faces=[5, 2])
    game.do("end_round", faces=[])
    assert (game["Clerk"].fallen, game["Bex"].confidence) == (True, 6)


def test_a_full_bar_takes_a_catch_once_and_drops_confidence(game):  # 33
    game.sheet("Ash", hurt=2)
    game.do("take_hurt", who="Ash", choose={"catch": "Cracked ribs"})
    assert (game["Ash"].catches, game["Ash"].confidence) == (("Cracked ribs",), 4)
    game.do("quick_heal", who="Bex", target="Ash")
    game.do("take_hurt", who="Ash")
    assert (game["Ash"].catches, game["Ash"].hurt) == (("Cracked ribs",), 3)


def test_a_catch_that_bites_gives_aura_or_if_big_resolve(game):  # 33
    game.refuses("no Catch", "catch_bites", who="Ash")
    game.sheet("Ash", catches=["Limp"], aura=1, resolve=0)
    game.do("catch_bites", who="Ash")
    game.do("catch_bites", who="Ash", big=True)
    assert (game["Ash"].aura, game["Ash"].resolve) == (2, 1)


@pytest.mark.parametrize(("fate", "status", "boxes"), [("scar", "blazed", 11), ("die", "dead", 12)])
def test_the_hurt_after_the_last_box_is_a_blaze(game, fate, status, boxes):  # 33
    game.sheet("Ash", bars=4, hurt=11, catches=["a", "b", "c"])
    game.do("take_hurt", who="Ash")
    assert (game["Ash"].status, len(game["Ash"].catches)) == ("present", 4)
    game.do("take_hurt", who="Ash", choose={"blaze": fate})
    assert (game["Ash"].status, game["Ash"].boxes) == (status, boxes)
    game.refuses("not in the scene", "take_hurt", who="Ash", overrulable=False)


def test_scarred_out_the_next_blaze_is_the_last(game):  # 33
    game.sheet("Ash", scars=9)
    game.do("take_hurt", who="Ash")
    assert game["Ash"].status == "dead"


@pytest.mark.parametrize(("catches", "die"), [(0, 6), (1, 8), (3, 12), (4, 12)])
def test_the_wound_die_grows_with_each_catch(game, catches, die):  # 34
    game.sheet("Ash", bars=4, hurt=1, catches=list("abcd")[:catches])
    heal = {"who": "Cal", "intents": [to("heal", "Ash", "d4")]}
    game.refuses("Only a Healer", "roll", **heal)
    game.sheet("Cal", archetypes=["Healer"])
    assert game.dice("roll", **heal) == [(4,), (die,)]


def test_each_healing_die_that_wins_clears_a_box_on_up_to_two_people(game):  # 34
    game.sheet("Cal", archetypes=["Healer"], hurt=1)
    game.sheet("Ash", hurt=3, catches=["Limp"])
    game.sheet("Bex", hurt=1)
    game.refuses(
        "a split a second",
        "roll",
        who="Cal",
        intents=[to("heal", who, "d2") for who in ("Ash", "Bex", "Cal")],
    )
    game.roll("Cal", to("heal", "Ash", "d6", "d6"), to("heal", "Bex", "d4"), faces=[5, 4, 3, 3, 3])
    assert (game["Ash"].hurt, game["Ash"].catches, game["Bex"].hurt) == (1, ("Limp",), 1)


def test_a_quick_heal_takes_the_action_and_aura_unless_from_a_kit_or_trait(game):  # 23, 34
    game.sheet("Ash", hurt=4, traits=[{"name": "Field Dressing", "gives": "free_heal"}])
    game.sheet("Cal", items=[{"name": "bandages", "kit": True}])
    game.do("quick_heal", who="Bex", target="Ash")
    game.do("quick_heal", who="Cal", target="Ash")
    game.do("use_trait", who="Ash", trait="Field Dressing", target="Ash")
    assert game["Ash"].hurt == 1
    assert [(game[who].aura, game.turn(who).actions) for who in ("Ash", "Bex", "Cal")] == [
        (5, 0),
        (4, 0),
        (5, 0),
    ]


def test_bloodsworn_maker_and_shifter_have_their_own_ways_past_a_hurt(game):  # 35
    game.sheet("Ash", archetypes=["Bloodsworn"], hurt=2)
    game.do("quick_heal", who="Ash", by="blood", boxes=2)
    game.sheet("Bex", items=[{"name": "buckler", "tags": ["Sturdy"]}], animal_tags=["Claws"])
    game.do("take_hurt", who="Bex", choose={"instead": "Sturdy"})
    game.do("take_hurt", who="Bex", choose={"instead": "Claws"})
    assert (game["Ash"].hurt, game["Ash"].aura) == (0, 3)
    assert (game["Bex"].hurt, game["Bex"].items[0].tags, game["Bex"].animal_tags) == (0, (), ())


def test_armour_above_d12_keeps_the_best_and_wears_its_extra_die_first(game):  # 37
    game.sheet("Ash", armour="d12+d4")
    game.aim("Jabs", "Ash", dice=["d8", "d8"])
    game.do("end_round", faces=[1, 3, 3, 4])
    game.aim("Club", "Ash")
    assert game.dice("end_round")[0] == (12, 2)


def test_downtime_returns_resolve_and_a_slot_heals_a_catch_or_armour(game):  # 37
    game.sheet("Ash", armour="d2", resolve=0, catches=["Limp", "Cough"])
    game.refuses("between scenes", "downtime")
    game.do("end_scene")
    game.do("downtime", who="Ash", slot="catch", catch="Limp")
    game.do("downtime", who="Ash", slot="armour")
    ash = game["Ash"]
    assert (ash.resolve, ash.catches, ash.hurt, ash.armour) == (2, ("Cough",), 3, 3)
