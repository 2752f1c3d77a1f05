from collections import Counter
from functools import partial

import pytest

from tests.rules.avatar.bending_outcomes import BENDING
from tests.rules.avatar.later_outcomes import LATER
from tests.rules.avatar.outcomes import AT_ONCE
from zidara_vtt.errors import Refusal
from zidara_vtt.rules.avatar.techniques import rulebook


@pytest.mark.parametrize(
    ("name", "approach", "targets", "marks", "more"), AT_ONCE, ids=[r[0] for r in AT_ONCE]
)
def test_a_technique_does_at_once_what_the_rulebook_says(game, name, approach, targets, marks, more):
    game.set("Ash", techniques=[{"name": name, "uses": more.get("uses", 0)}], **more.get("given", {}))
    game.set("Foe", **more.get("theirs", {}))
    game.set("Bex", **more.get("friend", {}))
    game.exchange(approach)
    game.use(name, *targets, **more.get("choose", {}))
    game.shows(**marks)
    assert game.engaged() == more.get("engaged", ["Foe"])
    assert game.holds("Gears") == more.get("gears", 0)
    assert more.get("hears", "") in game.heard and "Left to you" not in game.heard
    assert more.get("leaves", "") in game.left_to_gm


@pytest.mark.parametrize("name", LATER | BENDING)
def test_a_technique_does_later_what_the_rulebook_says(game, name):
    approach, sheet, play = (LATER | BENDING)[name]
    game.set("Ash", **{"techniques": [name]} | sheet)
    game.exchange(approach)
    play(game, partial(game.use, name))


def test_all_98_techniques_are_there_and_each_has_a_case():
    every = rulebook().values()
    assert {technique.name for technique in every} == {row[0] for row in AT_ONCE} | set(LATER | BENDING)
    assert list(Counter(technique.family for technique in every).values()) == [9, 13, 13, 13, 13, 13, 12, 12]
    assert sum(technique.rare for technique in every) == 26


@pytest.mark.parametrize(
    ("name", "approach", "target", "words"),
    [
        ("Attack Weakness", "attack", "Foe", "must be Impaired"),
        ("Charge", "attack", "Foe", "not engaged with"),
        ("Freeze Blood", "attack", "Foe", "must be Empowered"),
        ("Arc Lightning", "evade", "Foe", "attacked you in this exchange"),
        ("Air Cushion", "evade", "Bex", "must have been struck"),
        ("Disarm", "defend", "Foe", "no advanced"),
        ("Test Balance", "evade", "Goon", "an engaged foe"),
        ("Strike", "attack", "Bex", "a foe, which Bex is not"),
    ],
)
def test_a_requirement_that_is_not_met_is_refused_with_its_reason(game, name, approach, target, words):
    game.set("Ash", techniques=[name])
    game.exchange(approach)
    game.roll()
    game.cannot(words, name, target)


def test_a_technique_that_cannot_be_paid_for_is_refused(game):
    game.set("Ash", techniques=["Ice Prison"], fatigue=4)
    game.exchange("attack")
    game.roll()
    game.cannot("costs 2 fatigue, and Ash has 1 box left", "Ice Prison", "Foe")


def test_a_wrong_guess_with_reed_in_the_wind_allows_another_approach(game):
    game.set("Ash", techniques=["Reed in the Wind"])
    game.exchange("evade")
    game.use("Reed in the Wind", "Foe", approach="defend")
    game.end()
    game.do("start_exchange", combatants=["Ash", "Foe"])
    for who in ("Foe", "Ash"):
        game.do("choose_approach", who=who, approach="attack")
    game.do("reveal_approaches", choose={"approach": "defend"})
    assert (game.fight.part(game["Ash"].id).approach, game.marks("Ash")) == ("defend", "2")


def test_the_gm_can_add_a_technique_in_the_same_form(game):
    effects = [{"do": "cost"}, {"do": "inflict", "fatigue": 3, "when": ["target engaged"]}]
    sling = {"name": "Sling", "approach": "attack", "summary": "A stone.", "aim": "a foe", "effects": effects}
    game.do("add_technique", technique=sling)
    game.do("learn_technique", who="Ash", technique="sling", level="mastered")
    game.exchange("attack")
    game.use("Sling", "Foe")
    game.shows(Ash="1", Foe="3")
    game.do("remove_technique", technique="Sling")
    assert game["Ash"].techniques == ()


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"do": "cost", "when": ["target sleepy"]}, "is not a test"),
        ({"do": "inflict", "fatigue": 1}, 'needs an "aim"'),
        ({"do": "then", "to": "stop"}, "belong in a reaction"),
        ({"do": "use", "technique": "Charge"}, "not a basic technique"),
    ],
)
def test_a_technique_that_makes_no_sense_is_refused(game, effect, words):
    technique = {"name": "Odd", "approach": "attack", "summary": "Odd.", "effects": [effect]}
    game.refuses(words, "add_technique", technique=technique, overrulable=False)


def test_a_trap_is_asked_about_when_a_foe_moves(game):
    game.set("Ash", techniques=["Plant Trap"])
    game.exchange("evade")
    game.use("Plant Trap")
    game.exchange("evade", Goon="defend")
    game.use("Seize a Position", who="Goon", story="yes")
    assert (game.marks("Goon"), game.fight.lasting) == ("0 Afraid +1", ())


def test_an_engaged_foe_may_look_at_a_charted_course_as_the_exchange_ends(game):
    game.set("Ash", techniques=["Chart a Course"])
    game.exchange("evade")
    game.use("Chart a Course", name=["Smash", "nothing"])
    game.end(response="look")
    assert game.marks("Foe") == "1" and "Ash named advance and attack and Smash" in game.heard


@pytest.mark.parametrize(
    ("name", "approach", "targets", "choose", "offered"),
    [
        ("Refresh", "evade", ["Bex"], {"option": "fatigue"}, "conditions"),
        ("Smash", "attack", [], {"option": "clear"}, "nothing, give"),
        ("Seize a Position", "defend", [], {"option": "engage", "target": "Foe"}, "Goon, Spy"),
    ],
)
def test_what_would_do_nothing_is_not_offered(game, name, approach, targets, choose, offered):
    game.set("Ash", techniques=["Refresh"])
    game.set("Bex", conditions=["Angry"])
    game.do("add_npc", name="Spy")
    game.exchange(approach, Spy="evade")
    with pytest.raises(Refusal, match=rf"is not one of: {offered}\.|Nothing asked for the .option"):
        game.use(name, *targets, **choose)


def test_what_is_left_in_play_names_its_foe(game):
    game.set("Ash", techniques=["Parry"])
    game.exchange("defend")
    game.use("Parry", "Goon")
    assert "Ash has Parry in play: Each of Goon's attacks" in game.heard
    assert "Goon's attacks" in game.table.player_view().game.characters[0].effects[0].text
