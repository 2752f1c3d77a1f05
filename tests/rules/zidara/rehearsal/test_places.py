"""A site's rehearsal says whom it didn't play, and a place's map can be rehearsed by itself."""

from zidara_vtt.rules.zidara.rehearsal.request import Request


def asked(game, place=None):
    return Request(20, 1, "stakes", "best", None, (), (), (), 1, place).answer(game.table.state, game.scene)


def test_a_boss_on_a_places_map_is_named_and_can_be_rehearsed(game):
    site = game.scene
    game.do("add_stake", name="Get in", challenge=1)
    game.do("add_box", name="Door")
    game.do("add_box", name="Crypt", from_box="Door")
    game.do("add_threat", name="Rat", challenge=1, place="Crypt")
    game.do("add_scene", name="Tomb")
    game.do("show_scene", scene="Tomb")
    game.do("add_threat", name="Lich", challenge=6, rank="boss")
    game.do("show_scene", scene=site)
    game.do("attach_map", box="Crypt", map="Tomb")

    whole = asked(game)
    assert whole.as_lines()[2].startswith(
        "Left out: Lich, on the map of Crypt. Rehearse a place with --place"
    )
    assert whole.as_lines()[3].startswith("Never fought, in any run: Rat.")
    assert whole.as_json()["left_out"] == {"Crypt": ["Lich"]}

    fight = asked(game, "Crypt").as_json()
    assert set(fight["foes"]) == {"Lich", "Rat"} and not (fight["left_out"] or fight["never_fought"])
    assert fight["characters"]["Ash"]["hurt"] > 0
