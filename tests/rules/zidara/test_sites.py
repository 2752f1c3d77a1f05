"""Exploring: items 38 to 44, on the library vaults."""

import json
from contextlib import closing

import pytest

from tests.rules.zidara.game import Game, to
from zidara_vtt.campaigns import create_example
from zidara_vtt.errors import Refusal
from zidara_vtt.locate import resource
from zidara_vtt.model.boxes import boxes, links_from
from zidara_vtt.model.scene import Link, Scene
from zidara_vtt.rules.zidara.records.site import Thing
from zidara_vtt.rules.zidara.sites.site import is_empty
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.script import play_file
from zidara_vtt.storage.check import verify
from zidara_vtt.table import Table

ALARM, STAKE, PLATE = "The Keeper wakes", "Recover the catalogue", "Pressure Plate on the Fifth Step"
STAIR, DESKS, BONES, ARCHIVE = "The stair", "The scriptorium", "The bone room", "The archive"


@pytest.fixture
def vaults(tmp_path):
    """The crew at the top of the stair."""
    create_example(path := tmp_path / "vaults.zidara", Zidara(), "library-vaults")
    with closing(Table.open(path, {"zidara": Zidara()})) as table:
        yield Game(table)
        verify(table.store, table.history)


@pytest.fixture
def safe(vaults):
    """The same without the trap."""
    vaults.do("remove_stake", stake=PLATE)
    return vaults


def seen(game):
    return {box.name: box for box in game.table.player_view().canvas.boxes}


def where(game):
    return {marker.name: box.name for box in seen(game).values() for marker in box.markers}


def test_the_example_ends_as_the_rulebook_tells_it(vaults):
    list(play_file(vaults.table, resource("examples", "library-vaults.play.jsonl")))
    assert (vaults[STAKE].state, vaults[ALARM].die) == ("won", 6)
    assert [vaults[who].aura for who in ("Vesk", "Isolde", "Bram")] == [3, 5, 5]
    assert vaults["Moor cat"].asleep and any(
        line.text == f"The crew steps over {PLATE}." for line in vaults.table.gm_view(vaults.scene).log
    )


def test_the_players_map_grows_as_the_crew_goes(safe):
    assert list(seen(safe)) == [STAIR] and safe.table.player_view().canvas.links == ()
    safe.do("go", to=DESKS)
    assert list(seen(safe)) == [STAIR, DESKS] and len(safe.table.player_view().canvas.links) == 1
    assert set(where(safe).values()) == {DESKS} and safe.table.player_view().game.heading == DESKS


def test_nothing_unreached_or_unfound_is_in_the_players_view(vaults):
    before = vaults.table.player_view()
    vaults.do("add_box", name="Oubliette", from_box=STAIR, at=[70, 50])
    vaults.do("add_threat", name="Lurker", challenge=2, place="Oubliette")
    vaults.do("link_boxes", a=STAIR, b=ARCHIVE, hidden=True)
    vaults.do("add_trap", place=STAIR, name="Wire")
    vaults.do("add_thing", place=STAIR, name="Letter", hidden=True)
    vaults.do("edit_site", secret="Another secret", way_out="A rope", waiting="Dogs")
    vaults.do("move_box", box=BONES, to=[0, 0])
    vaults.do("edit_zone", zone=DESKS, name="Renamed", sentence="Changed")
    vaults.do("stock_place", place=ARCHIVE, faces=[1])
    assert vaults.table.player_view() == before
    told = json.dumps(Zidara().describe(vaults.table.state, vaults.scene, public=True))
    assert not any(secret in told for secret in (PLATE, "Moor cat", "Lurker", "Another secret"))


def test_info_names_the_place_where_a_tag_lies(vaults):
    told = Zidara().describe(vaults.table.state, vaults.scene, public=False)
    (stake,) = (stake for stake in told["stakes"] if stake["name"] == STAKE)
    assert {tag["name"]: tag["place"] for tag in stake["tags"]}["Warded Door"] == ARCHIVE
    assert {tag["place"] for threat in told["threats"] for tag in threat["tags"]} == {None}


def test_the_crew_goes_only_along_lines_that_it_knows(safe):
    safe.refuses("No way that the crew knows", "go", to=BONES)
    safe.do("link_boxes", a=STAIR, b=BONES, hidden=True)
    safe.refuses("hasn't found the way", "go", to=BONES)
    safe.roll("Vesk", to("study", None, "d6"), faces=[5, 1])
    safe.do("go", to=BONES)
    assert where(safe)["Bram"] == BONES


def test_a_one_way_line_does_not_lead_back(safe):
    safe.do("link_boxes", a=STAIR, b=DESKS, one_way=True)
    safe.do("go", to=DESKS)
    safe.refuses("only leads the other way", "go", to=STAIR)


@pytest.mark.parametrize(("price", "alarm", "armour"), [("paid", 8, 3), ("time", 6, 3), ("Bram", 8, 2)])
def test_a_costly_line_asks_what_it_costs(safe, price, alarm, armour):
    safe.do("link_boxes", a=STAIR, b=DESKS, cost="A drop")
    safe.do("go", to=DESKS, choose={"way": price})
    assert (safe[ALARM].die, safe["Bram"].armour) == (alarm, armour)


def test_going_back_passes_through_the_places_between(safe):
    for place in (DESKS, BONES, STAIR):
        change = safe.do("go", to=place)
    assert [event.gm.text for event in change.events] == [
        f"The crew comes to {DESKS}.",
        f"The crew comes to {STAIR}.",
    ]


def test_a_split_crew_can_reach_only_what_is_in_their_own_place(safe):
    safe.do("go", to=DESKS, who=["Vesk"])
    safe.do("go", to=BONES, who=["Vesk"])
    assert where(safe) == {"Vesk": BONES, "Isolde": STAIR, "Bram": STAIR}
    strike = {"intents": [to("strip", "Moor cat", "d8")], "faces": [7, 1]}
    safe.refuses("Moor cat is in The bone room, and Bram isn't", "roll", who="Bram", **strike)
    safe.refuses(
        "Locked Cage is in The archive",
        "roll",
        who="Vesk",
        intents=[to("strip", STAKE, "d8", tag="Locked Cage")],
    )
    safe.aim("Rake", "Vesk", source="Moor cat")
    safe.refuses("not within Bram's stride", "take_hit", who="Bram", telegraph="Rake")


def test_a_telegraph_at_a_place_hits_only_those_who_are_in_it(safe):
    safe.aim("Rockfall", STAIR, source=None)
    safe.do("go", to=DESKS, who=["Vesk", "Isolde"])
    safe.do("land", all=True, faces=[1, 7])
    assert [safe[who].armour for who in ("Bram", "Vesk")] == [2, 2] and safe["Isolde"].hurt == 0


@pytest.mark.parametrize(("faces", "fallen"), [([5, 2], True), ([2, 5], False)])
def test_a_sleeper_is_an_opening_and_a_fight_wakes_it(safe, faces, fallen):
    safe.do("go", to=DESKS)
    safe.do("go", to=BONES)
    safe.roll("Bram", to("strip", "Moor cat", "d8"), faces=faces)
    assert safe["Moor cat"].fallen == fallen and (fallen or not safe["Moor cat"].asleep)


def test_a_threat_can_stay_hidden_when_the_crew_arrives(safe):
    safe.do("go", to=DESKS)
    safe.do("go", to=BONES, choose={"see": "no"})
    assert seen(safe)[BONES].contents == () and "Moor cat" not in safe.heard


def test_a_trap_walked_into_telegraphs_at_once_and_the_alarm_steps_down(vaults):
    vaults.do("go", to=DESKS, choose={"trap": "Bram"})
    bolts = vaults["Bolts from the wall"]
    assert (bolts.state, bolts.dice, bolts.targets, vaults[ALARM].die) == (
        "open",
        (8,),
        (vaults["Bram"].id,),
        6,
    )
    vaults.do("land", all=True, faces=[2, 7])
    vaults.do("go", to=STAIR)
    assert (vaults["Bram"].armour, vaults[ALARM].die) == (2, 6)


def test_a_trap_found_first_is_a_stake_at_the_sites_challenge(vaults):
    assert [stake.name for stake in vaults.gm.stakes] == [STAKE]
    vaults.roll("Vesk", to("study", STAIR, "d6"), faces=[5, 2])
    assert {stake.name: stake.die for stake in vaults.table.player_view().game.stakes}[PLATE] == 8
    vaults.roll("Vesk", to("strip", PLATE, "d10"), faces=[9, 3])
    assert seen(vaults)[STAIR].contents[0].text == f"{PLATE}, disarmed"
    assert not vaults.gm.settled and vaults[ALARM].die == 8


def test_a_trap_can_run_as_an_event(safe):
    safe.do("add_trap", place=DESKS, name="Sluice", intent="The room floods", runs="d4")
    safe.do("go", to=DESKS)
    safe.do("start_round")
    safe.do("end_round")
    assert (safe["The room floods"].die, safe[ALARM].die) == (2, 4)


def test_the_alarm_steps_down_for_time_noise_rounds_and_telegraphs_and_up_when_beaten(safe):
    safe.do("stir_alarm")
    safe.do("stir_alarm", cause="noise")
    assert safe[ALARM].die == 4
    safe.do("start_round")
    safe.roll("Vesk", to("slow", ALARM, "d6"), faces=[5, 2])
    assert safe[ALARM].die == 6
    safe.aim("A shout", ALARM, source=None)
    safe.do("end_round")
    assert safe[ALARM].die == 2 and "footsteps" not in safe.heard
    safe.do("end_round")
    assert safe[ALARM].die == 0 and "footsteps" in safe.heard
    safe.refuses("already run out", "stir_alarm", overrulable=False)


def test_outside_rounds_the_gm_grants_two_actions_at_most(safe):
    again = {"who": "Vesk", "set_action": "Locks"}
    assert safe.built("Vesk", set_action="Locks", combo=[again]) == (12,)
    safe.refuses(
        "one action or two", "roll", who="Vesk", set_action="Locks", combo=[again] * 2, intents=[to("other")]
    )


def test_study_can_find_a_clue_and_the_secret(safe):
    safe.do("go", to=DESKS)
    safe.roll("Isolde", to("study", None, "d8"), faces=[7, 1])
    assert [thing.text for thing in seen(safe)[DESKS].contents] == ["Scorch marks that climb the walls"]
    assert safe.table.player_view().game.secret == ""
    safe.roll("Isolde", to("study", None, "d8"), faces=[7, 1])
    assert safe.table.player_view().game.secret.startswith("The fire began")


def test_taking_something_loud_steps_the_alarm_down(safe):
    safe.do("add_thing", place=STAIR, name="A bell", kind="prize", item="silver bell", loud=True)
    safe.do("take_thing", thing="A bell", who="Bram")
    assert (safe["Bram"].items[-1].name, safe[ALARM].die, seen(safe)[STAIR].contents) == (
        "silver bell",
        6,
        (),
    )


def test_aura_fills_only_on_entry_and_each_return_finds_the_alarm_smaller(safe):
    starts = []
    for _ in range(4):
        safe.sheet("Vesk", aura=1)
        safe.do("go", to=DESKS)
        safe.refuses("Aura fills only once", "start_scene")
        safe.do("stir_alarm")
        assert safe["Vesk"].aura == 1
        safe.do("end_scene")
        assert where(safe) == {}
        safe.do("go", to=STAIR)
        assert safe["Vesk"].aura == 5
        starts.append(safe[ALARM].die)
    assert starts == [6, 4, 2, 2]


def test_something_waits_at_the_way_out_only_if_the_alarm_ran_out(safe):
    safe.do("end_scene")
    assert "The Keeper, on the bottom step" not in safe.heard
    safe.do("go", to=STAIR)
    safe.do("tick_clock", clock=ALARM, sizes=6)
    safe.do("end_scene")
    assert "The Keeper, on the bottom step" in safe.heard


def test_a_places_map_opens_for_a_fight_and_closes_within_the_one_scene(safe):
    safe.do("add_scene", name="Desks", size=[10, 10])
    safe.do("add_threat", scene="Desks", name="Ember", challenge=2, at=[1, 1], tags=["Hot", "Quick"])
    safe.do("add_stake", scene="Desks", name="Save the ledger", challenge=2, clock="d2")
    before = safe.table.player_view()
    safe.do("attach_map", box=DESKS, map="Desks")
    assert safe.table.player_view() == before
    assert [scene.name for scene in safe.table.gm_view(safe.scene).scenes] == ["The vaults under the library"]
    safe.refuses("hasn't been reached", "open_map", box=DESKS)
    safe.sheet("Vesk", aura=2)
    safe.do("go", to=DESKS)
    safe.do("open_map", box=DESKS)
    canvas = safe.table.player_view().canvas
    assert ({token.name for token in canvas.tokens}, canvas.boxes) == (
        {"Vesk", "Isolde", "Bram", "Ember"},
        (),
    )
    safe.do("start_round")
    safe.do("move_token", token="Bram", to=[0, 0])
    safe.refuses("of stride left", "walk_token", token="Bram", to=[9, 9])
    safe.roll("Bram", to("strip", "Ember", "d8", tag="Hot"), faces=[7, 1])
    safe.do("end_round")
    safe.do("close_map")
    assert (safe.round.number, safe[ALARM].die, safe["Vesk"].aura, safe.tags("Ember")) == (2, 6, 2, ["Quick"])
    assert list(seen(safe)) == [STAIR, DESKS]


def test_a_map_taken_off_its_place_is_a_scene_again_with_whoever_stands_on_it(safe):
    safe.do("add_scene", name="Desks")
    safe.do("add_threat", scene="Desks", name="Ember", challenge=2, at=[1, 1])
    safe.do("attach_map", box=DESKS, map="Desks")
    safe.do("go", to=DESKS)
    safe.do("open_map", box=DESKS)
    safe.do("add_threat", name="Ghoul", challenge=3)
    safe.aim("Scorch", "Bram", source="Ember")
    safe.do("attach_map", box=DESKS)
    assert [thing.text for thing in seen(safe)[DESKS].contents] == ["Ghoul"] and not safe.gm.telegraphs
    again = safe.table.gm_view(safe["Desks"].id).game
    assert [(view.threat.name, view.on_map) for view in again.threats] == [("Ember", True)]


def test_a_trap_sprung_outside_rounds_is_not_last_rounds_telegraph(vaults):
    vaults.do("spring_trap", trap=PLATE, who="Bram")
    vaults.do("land", all=True, faces=[5, 1])
    vaults.do("start_round")
    assert not vaults.gm.can_repeat


def test_removing_a_place_takes_its_lines_traps_and_things_and_frees_its_map(vaults):
    vaults.do("add_scene", name="Desks")
    vaults.do("attach_map", box=DESKS, map="Desks")
    for place in (STAIR, DESKS, ARCHIVE):
        vaults.do("remove_zone", zone=place)
    state = vaults.table.state
    assert state.all(Link, vaults.scene) == state.all(Thing, vaults.scene) == []
    assert [stake.name for stake in vaults.gm.stakes] == [STAKE] and not vaults["Desks"].within


@pytest.mark.parametrize(
    ("face", "made"),
    [
        (1, lambda place, site: place.threats[0].asleep and place.threats[0].hidden),
        (2, lambda place, site: place.traps[0].hidden and place.traps[0].trap.dice == (8,)),
        (3, lambda place, site: place.things[0].kind == "remains" and place.things[0].item),
        (4, lambda place, site: any(link.cost and place.id in (link.a, link.b) for link in site.links)),
        (5, lambda place, site: place.things[0].kind == "clue" and site.site.secret in place.things[0].text),
        (6, lambda place, site: place.things[0].kind == "prize" and place.things[0].loud),
        (7, lambda place, site: len(site.places) == 5 and site.places[-1].box.name in place.things[0].text),
        (8, lambda place, site: place.things[0].kind == "sign"),
    ],
)
def test_each_face_of_the_d8_makes_the_real_thing(vaults, face, made):
    vaults.do("stock_place", place=ARCHIVE, faces=[face])
    assert made(next(place for place in vaults.gm.site.places if place.box.name == ARCHIVE), vaults.gm.site)


@pytest.mark.parametrize(("seed", "count"), [(seed, 1 + seed % 9) for seed in range(18)] + [(1, 30)])
def test_a_generated_site_is_whole_and_every_place_can_be_reached(game, seed, count):
    game.do("generate_site", name="Made", places=count, seed=seed, challenge=5)
    state, scene = game.table.state, game["Made"].id
    places, table = boxes(state, scene), game.table.gm_view(scene).game
    reached = [table.site.site.entrance]
    for key in reached:
        reached += [
            other for link, other in links_from(state, scene, key) if not link.hidden and other not in reached
        ]
    assert len(reached) == len(places) >= count and len({place.outline for place in places}) == len(places)
    assert all(place.sentence and len(place.tags) == 2 and not is_empty(state, place) for place in places)
    assert [(stake.challenge, all(tag.place for tag in stake.tags)) for stake in table.stakes] == [(5, True)]
    assert table.site.alarm.sentence and table.site.site.secret and table.site.site.way_out
    assert game.table.player_view(scene).canvas.boxes == () and state.campaign.showing == game.scene


def test_the_same_seed_makes_the_same_site(game):
    for seed in (7, 7, 8):
        game.do("generate_site", name="Made", seed=seed)
    state = game.table.state
    first, second, third = ([(b.name, b.outline) for b in boxes(state, s.id)] for s in state.all(Scene)[1:])
    assert first == second != third


def test_the_scene_on_show_is_attached_only_by_overruling(game):
    first = game.table.state.campaign.showing
    game.do("add_site", name="Weir")
    game.do("add_box", name="Sluice", scene="Weir")
    with pytest.raises(Refusal, match="would be shown this scene"):
        game.do("attach_map", box="Sluice", map=first, scene="Weir")
    game.do("attach_map", box="Sluice", map=first, scene="Weir", overrule=True)
    scenes = game.table.gm_view(game.table.state.campaign.showing).scenes
    assert [(scene.name, scene.on_show) for scene in scenes] == [("Weir", True)]
