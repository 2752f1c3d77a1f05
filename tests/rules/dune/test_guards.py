"""Which assets defend, and what the log says of a contest's terms."""

import pytest

from zidara_vtt.rules.dune.actions.attacks import Attack, TargetAsset
from zidara_vtt.rules.dune.preview import preview


def guards(game, deed):
    seen = preview(game.table.state, game.table.system, game.scene, deed)
    return {view.asset.name for view in game.gm.assets if view.id in seen.guards}


@pytest.mark.parametrize("kind", [{"defensive": True}, {"parries": True}])
def test_in_a_duel_a_guard_defends_against_the_blade_in_its_zone(game, kind):
    game.do("lay_out", kind="duel", who=["Ana", "Count"], replace=True)
    game.do("add_asset", name="Buckler", owner="Count", quality=1, zone="Count's left guard", **kind)
    thrust = Attack(who="Ana", asset="Knife", target="Count")
    game.do("edit_asset", asset="Knife", zone="Count's right guard")
    assert guards(game, thrust) == set()
    game.do("edit_asset", asset="Knife", zone="Count's left guard")
    assert "1 for Buckler" in game.do(
        "attack", who="Ana", asset="Knife", target="Count", faces=[19, 19, 5, 19]
    )
    assert game.tracks == {"Defeat Count": (2, 7)}


def test_a_wall_beside_the_attacker_defends_nobody_elsewhere(game):
    game.do("add_asset", name="Wall", defensive=True, zone="Cover")
    game.do("edit_character", who="Ana", zone="Cover")
    assert guards(game, Attack(who="Ana", target="Count")) == set()


def test_the_defeated_parry_nothing(melee):
    melee.do("add_asset", name="Dirk", owner="Guard", parries=True, zone="Cover")
    assert guards(melee, Attack(who="Ana", target="Count")) == {"Dirk"}
    melee.do("edit_standing", who="Guard", defeated=True)
    assert guards(melee, Attack(who="Ana", target="Count")) == set()


def test_a_worn_shield_covers_what_its_bearer_holds(melee):
    melee.do("edit_asset", asset="Sword", in_hand=True)
    melee.do("add_asset", name="Shield", owner="Count", defensive=True)
    melee.do("add_asset", name="Armour", owner="Guard", defensive=True)
    assert guards(melee, TargetAsset(who="Ana", target="Sword")) == {"Shield"}


def test_a_shield_that_parries_can_be_moved(game):
    game.do("add_asset", name="Buckler", owner="Ana", defensive=True, parries=True)
    assert "fixed" not in game["Buckler"].remarks


def test_the_log_names_a_lost_tie_and_a_widened_range(melee):
    melee.do("set_house_rules", meeting_wins=False)
    assert "a tie goes" in melee.do("attack", who="Ana", target="Count", faces=[5, 19, 5, 19])
    told = melee.do("test", who="Ana", complication_range=3, faces=[17, 17])
    assert "Complications are on 18 to 20." in told and "tie" not in told
