"""The archetypes that have no roll of their own in the tray, and the Scholar."""

from tests.ui.games.zidara.test_rest_of_conflict import LEFT, more, purpose, settle, sheet


def test_a_scholar_types_a_truth_and_the_players_hear_it(at_the_manor):
    gm = at_the_manor(5, sheet("Isolde", archetypes=["Scholar"]))
    purpose(gm, "Isolde", "Bring in a truth", LEFT)
    gm.chip("what:0")
    gm.type("It cannot climb stairs")
    gm.enter()
    gm.faces("5 1")
    settle(gm)
    assert "It cannot climb stairs" in gm.heard()


def test_a_bloodsworn_pays_aura_for_their_own_boxes(at_the_manor):
    gm = at_the_manor(5, sheet("Bram", archetypes=["Bloodsworn"], hurt=2))
    more(gm, "Bram", "Clear their own boxes", "2 for 2 Aura")
    assert (gm.record("Bram").hurt, gm.record("Bram").aura) == (0, 3)


def test_a_maker_and_a_shifter_lose_a_tag_in_place_of_a_hurt(at_the_manor):
    maker = sheet("Vesk", archetypes=["Maker"], items=[{"name": "harness", "tags": ["Padded"]}])
    gm = at_the_manor(5, maker, sheet("Dorrie", archetypes=["Shifter"], animal_tags=["Claws"]))
    for who, tag in (("Vesk", "Padded"), ("Dorrie", "Claws")):
        gm.right_click(gm.card(who))
        gm.pick("Take a Hurt")
        gm.choose(tag)
        assert gm.record(who).hurt == 0 and f"{who} loses {tag}" in gm.heard()


def test_a_summon_takes_the_hit(at_the_manor):
    gm = at_the_manor(5, {"do": "add_threat", "name": "Imp", "challenge": 2, "allegiance": "summon"})
    gm.click(gm.card("Spear thrust", "take"))
    gm.pick("Imp takes it for Isolde")
    gm.choose("yes")
    assert any("by Imp" in words for words in gm.shared())
