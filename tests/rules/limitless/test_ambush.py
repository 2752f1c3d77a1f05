"""The example, from its list of actions."""

from contextlib import closing

from tests.rules.limitless.game import Game
from zidara_vtt.campaigns import create_example
from zidara_vtt.console.info import describe
from zidara_vtt.locate import resource
from zidara_vtt.rules.limitless.system import Limitless
from zidara_vtt.script import play_file
from zidara_vtt.table import Table


def test_the_ambush_has_a_hesitation_a_tie_one_against_three_and_a_usage_die_stepping_down(tmp_path):
    create_example(tmp_path / "road.zidara", Limitless(), "roadside-ambush")
    with closing(Table.open(tmp_path / "road.zidara", {"limitless": Limitless()})) as table:
        changes = list(play_file(table, resource("examples", "roadside-ambush.play.jsonl")))
        story = " ".join(event.public.text for change in changes for event in change.events if event.public)
        for words in ("Sefa hesitates", "12, all at the same moment", "(1 + 2 for 3 enemies)", "down to d6"):
            assert words in story
        assert "Slinger" not in story.split("Slinger breaks cover")[0]
        game, facts = Game(table), describe(table, public=False)
        assert (game.fight.number, game.fight.phase) == (2, "done")
        sheets = {
            who["name"]: (who["sheet"]["wounds"], who["sheet"]["burden"]) for who in facts["characters"]
        }
        assert sheets == {"Maren": (1, 2), "Tobin": (0, 0), "Sefa": (0, 0)}
        standing = [foe["name"] for foe in facts["scenes"][0]["foes"] if "Down" not in foe["states"]]
        assert standing == ["Red Odile", "Slinger"]
