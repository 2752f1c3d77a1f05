"""Attacks, defeat, and the other uses of an asset."""

# The defender's two dice, then the attacker's: a win with nothing over.
HIT = [5, 15, 5, 15]


def test_a_minor_character_falls_at_once_and_cannot_resist(melee):
    melee.do("attack", who="Ana", target="Guard", faces=HIT)
    assert (melee["Guard"].defeated, melee.tracks) == (True, {})
    melee.refuses("minor character", "resist_defeat", who="Guard")
    melee.refuses("is defeated", "test", who="Guard")


def test_a_track_needs_the_skill_plus_defences_and_shrinks_when_they_go(melee):
    melee.do("add_asset", name="Shield", owner="Count", defensive=True, quality=2)
    melee.do("edit_asset", asset="Knife", quality=1)
    melee.do("edit_pools", momentum=2)
    melee.do(
        "attack", who="Ana", target="Count", asset="Knife", faces=[5, 15, 5, 5], choose={"quality": "yes"}
    )
    assert (melee.tracks, melee.pools, melee["Knife"].quality) == ({"Defeat Count": (4, 8)}, (0, 4), 1)
    melee.do("target_asset", who="Bel", target="Shield", faces=[5, 5])
    assert melee.tracks == {"Defeat Count": (4, 6)}
    melee.do("edit_task", task="Defeat Count", requirement=9, progress=1)
    assert melee.tracks == {"Defeat Count": (1, 9)}


def test_a_military_asset_takes_a_task_in_warfare_only(melee):
    melee.do("add_asset", name="Legion", owner="Count", military=True, zone="Cover")
    melee.refuses("Only a military asset in warfare", "attack", who="Ana", target="Legion")
    melee.do("edit_conflict", kind="warfare")
    for _ in range(3):
        assert not melee["Legion"].set_aside
        melee.do("attack", who="Ana", target="Legion", faces=HIT)
    assert melee["Legion"].set_aside


def test_defeat_is_resisted_once_a_scene_for_its_cost_and_a_complication(melee):
    melee.do("edit_asset", asset="Sword", quality=1)
    blow = {"who": "Count", "target": "Ana", "asset": "Sword", "requirement": 3, "faces": HIT}
    melee.do("attack", **blow, choose={"resist": ["threat", "threat"], "raise": "1", "price": "lose Knife"})
    assert (melee.pools, melee["Ana"].defeated, melee["Knife"].set_aside) == ((0, 4 - 1 + 3), False, True)
    melee.do("attack", **blow)
    melee.refuses("already Resisted Defeat", "resist_defeat", who="Ana", pay="threat")
    melee.do("end_scene")
    melee.do("attack", **blow)
    melee.refuses("costs 2 Momentum", "resist_defeat", who="Ana")
    melee.do("resist_defeat", who="Ana", pay="threat")
    assert [trait.kind for trait in melee.seen.traits] == ["complication"]


def test_the_opposition_spends_threat_to_resist(melee):
    melee.do("attack", who="Ana", target="Count", requirement=2, faces=HIT, choose={"resist": "threat"})
    assert (melee.pools, melee.tracks) == ((0, 3), {"Defeat Count": (1, 2)})


def test_a_targeted_asset_is_destroyed_or_set_aside_until_recovered(melee):
    melee.do("add_asset", name="Edge", owner="Count", tangible=False)
    melee.do("target_asset", who="Ana", target="Edge", faces=[5, 5])
    assert melee["Edge"] is None
    melee.do("edit_asset", asset="Sword", in_hand=True)
    for back in ({"action": "recover_asset", "who": "Count", "asset": "Sword"}, {"action": "end_scene"}):
        assert "contest is won" in melee.do("target_asset", who="Ana", target="Sword", faces=HIT)
        melee.refuses("set aside", "attack", who="Count", target="Ana", asset="Sword")
        melee.do(**back)
        assert not melee["Sword"].set_aside


def test_what_is_created_ends_with_the_scene_unless_it_is_kept(game):
    game.do("create_asset", who="Ana", name="Nothing", faces=[5, 15])
    game.do("create_asset", who="Ana", name="Rope", faces=[5, 5])
    game.refuses("costs 2 Momentum", "keep_asset", asset="Rope")
    game.do("create_asset", who="Ana", name="Map", faces=[1, 1])
    game.do("create_trait", who="Bel", name="Smoke", faces=[5, 5])
    game.do("keep_asset", asset="Map")
    assert [trait.name for trait in game.seen.traits] == ["Smoke"]
    game.do("end_scene")
    assert ({asset.name for asset in game.seen.assets}, game.seen.traits) == ({"Knife", "Map", "Sword"}, ())
    game.do("add_scene", name="Later")
    later = game.table.gm_view(game.scene).scenes[-1].id
    assert [asset.name for asset in game.table.player_view(later).game.assets] == ["Knife", "Map"]


def test_an_obstacle_bars_its_zone_until_overcome_or_removed(game):
    game.do("add_trait", name="Wire", kind="obstacle", on="Cover", difficulty=2)
    assert "another way" in game.do("overcome", who="Ana", obstacle="Wire", faces=[5, 15])
    game.do("overcome", who="Ana", obstacle="Wire", faces=[5, 5])
    game.do("move", who="Ana", to="Cover")
    game.refuses("must overcome Wire", "move", who="Bel", to="Cover")
    game.do("remove_trait", who="Ana", trait="Wire", faces=[5, 5])
    game.do("move", who="Bel", to="Cover")
    assert "Difficulty 1: passed" in game.do("overcome", who="Bel", obstacle="Mud", faces=[5, 15])


def test_aid_recovers_an_ally_by_a_task_of_four_plus_quality(melee):
    melee.do("edit_asset", asset="Sword", quality=1)
    melee.do("attack", who="Count", target="Ana", asset="Sword", requirement=2, faces=HIT)
    for _ in range(2):
        melee.do("aid", who="Bel", ally="Ana", faces=[5, 5])
    assert melee.tracks["Recover Ana"] == (4, 5)
    melee.do("aid", who="Bel", ally="Ana", faces=[5, 5])
    assert (melee["Ana"].defeated, melee.tracks) == (False, {})


def test_a_lasting_defeat_becomes_a_trait_unless_aid_prevents_it(melee):
    melee.do("attack", who="Count", target="Ana", requirement=2, faces=HIT, choose={"lasting": "Limp"})
    assert melee.pools == (0, 2)
    melee.do("end_scene")
    assert melee["Ana"].traits == ("Limp",)
    melee.table.undo()
    melee.do("aid", who="Bel", ally="Ana", faces=[5, 5])
    melee.refuses("can't rejoin", "aid", who="Bel", ally="Ana")
    melee.do("end_scene")
    assert (melee["Ana"].traits, melee["Ana"].defeated) == ((), False)


def test_a_copied_scene_has_its_own_pieces_and_tracks(melee):
    melee.do("attack", who="Ana", target="Count", faces=HIT)
    melee.do("duplicate_scene", name="Copy")
    melee.do("attack", scene="Copy", who="Ana", target="Count", faces=HIT)
    copy = melee.table.player_view(melee.table.gm_view(melee.scene).scenes[-1].id).game
    assert (melee.tracks, [track.progress for track in copy.tracks]) == ({"Defeat Count": (2, 6)}, [4])


def test_a_hidden_attackers_sheet_is_not_told(melee):
    def seen(battle, quality, focus, complication):
        assets = [{"name": "Dart", "quality": quality}]
        sheet = {"role": "npc", "hidden": True, "zone": "Cover", "skills": {"battle": battle}}
        melee.do("add_character", name="Assassin", assets=assets, **sheet)
        melee.do("add_character", name="Lookout", **sheet)
        told = melee.do(
            "attack",
            who="Assassin",
            target="Ana",
            asset="Dart",
            focus=focus,
            helpers=["Lookout"],
            requirement=2,
            faces=[19, 19, 1, 20, 19],
            choose={"complication": complication, "quality": "no", "resist": "no", "lasting": "no"},
        )
        assert f"Battle {battle} + Duty 4" in told and f"Quality {quality}" in told and complication in told
        view = melee.table.player_view()
        for _ in range(3):
            melee.table.undo()
        return view.game.result, view.game.pools, [(line.text, line.dice) for line in view.log]

    assert seen(7, 2, False, "Limping") == seen(5, 1, True, "Winded")
