"""What the GM reads."""

import pytest

from zidara_vtt.model.scene import Scene


@pytest.mark.parametrize(
    ("action", "fields", "told"),
    [
        ("edit_character", {"who": "Ana", "skills": {"battle": 7}}, "Ana goes from Battle 6 to 7."),
        (
            "edit_character",
            {"who": "Ana", "statements": {"truth": "Ask"}},
            'Ana has the Truth statement "Ask".',
        ),
        ("edit_character", {"who": "Guard", "traits": ["Spy"]}, "Guard gains the trait Spy."),
        (
            "edit_character",
            {"who": "Guard", "zone": "Cover", "rank": "major"},
            "Guard is now a major character and is put in Cover.",
        ),
        ("edit_character", {"who": "Ana"}, "Ana is unchanged."),
        (
            "edit_standing",
            {"who": "Ana", "defeated": True, "lasting": "Lame"},
            'Ana is defeated and will be left with "Lame".',
        ),
        (
            "edit_conflict",
            {"kind": "duel", "up": "opposition"},
            "The conflict is now a duel. It is the opposition's turn.",
        ),
        ("set_house_rules", {"meeting_wins": False}, "From now on, a contest must be won outright."),
    ],
)
def test_an_edit_is_told_as_a_sentence(game, action, fields, told):
    assert game.do(action, **fields) == told


def test_assets_traits_and_tasks_are_too(game):
    game.do("add_asset", name="Dart", owner="Ana", hidden=True)
    assert game.do("edit_asset", asset="Dart", hidden=False) == "Dart is revealed."
    assert (
        game.do("edit_asset", asset="Dart", in_hand=True, set_aside=True)
        == "Dart is in hand and is set aside."
    )
    game.do("add_trait", name="Mud")
    assert game.do("edit_trait", trait="Mud", kind="obstacle") == "Mud is now an obstacle."
    game.do("add_task", name="Dig", requirement=5)
    assert game.do("edit_task", task="Dig", progress=9) == 'The task "Dig" stands at 5 of 5.'


def test_the_gms_last_test_names_the_hidden_and_includes_secret_ones(melee):
    melee.do("edit_character", who="Guard", hidden=True)
    melee.do("attack", who="Guard", target="Bel", faces=[2, 2, 19, 19])
    assert melee.gm.result.title == "Guard attacks Bel"
    seen = melee.seen.result
    assert seen.title == "Someone unseen attacks Bel"
    melee.do("test", who="Guard", to="listen", faces=[2, 2])
    assert (melee.gm.result.title, melee.gm.result.secret) == ("Guard tries to listen", True)
    assert melee.seen.result == seen
    melee.do("test", who="Ana", faces=[2, 2])
    assert melee.gm.result.title == melee.seen.result.title == "Ana makes a test"


def test_a_bold_move_provokes_a_character_before_the_knife_in_their_hand(game):
    game.do("add_asset", name="Cudgel", owner="Guard", in_hand=True)
    assert "Count moves from" in game.do("move", who="Ana", to="Cover", manner="bold", faces=[2, 2])


def test_a_character_changes_role_and_takes_their_assets_along(melee):
    game = melee
    game.do("add_asset", name="Dart", owner="Guard")
    game.do("edit_character", who="Guard", hidden=True)
    assert "Guard is now a player character" in game.do("edit_character", who="Guard", role="player")
    assert game["Guard"] and game["Dart"]
    game.do("add_scene", name="Later")
    game.do("place_token", who="Guard", at=[1, 1], scene="Later")
    later = game.table.state.all(Scene)[-1].id
    assert "Dart" in {view.asset.name for view in game.table.gm_view(later).game.assets}
    game.do("edit_character", who="Guard", role="npc", scene=game.scene)
    elsewhere = game.table.gm_view(later)
    assert "Guard" not in {view.sheet.name for view in elsewhere.game.characters}
    assert not elsewhere.canvas.tokens and "Dart" not in {view.asset.name for view in elsewhere.game.assets}
    assert game.where("Guard") == "Cover" and game["Dart"]
