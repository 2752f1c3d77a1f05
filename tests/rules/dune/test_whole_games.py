"""The example, and long games at random."""

from contextlib import closing
from random import Random

from tests.rules.conformance.games import AnyAnswers, attempts, in_memory, play_all
from tests.rules.dune import conformance
from zidara_vtt.campaigns import create_example
from zidara_vtt.console.info import describe
from zidara_vtt.locate import resource
from zidara_vtt.script import play_file
from zidara_vtt.storage.check import verify
from zidara_vtt.table import Table

DUNE = conformance.SYSTEM


def test_the_facility_raid_ends_as_the_rulebook_tells_it(tmp_path):
    create_example(tmp_path / "raid.zidara", DUNE, "facility-raid")
    with closing(Table.open(tmp_path / "raid.zidara", {"dune": DUNE})) as table:
        changes = list(play_file(table, resource("examples", "facility-raid.play.jsonl")))
        (scene,) = describe(table, public=True)["scenes"]
    heard = " ".join(event.public.text for change in changes for event in change.events if event.public)
    assert "scores 3 (2 + Quality 1). Defeat Nasir: 3 of 4." in heard
    assert "gunner" not in heard
    assert "for 3 Momentum (now 3). Kara spends 2 Momentum (1 left) to ask 2 questions." in heard
    assert {who["name"] for who in scene["cast"] if who["defeated"]} == {"Arcuri pilot", "Base commander"}
    assert {it["name"] for it in scene["assets"] if it["set_aside"]} == {
        "Patrol ornithopter",
        "Cannon turret",
    }


def test_every_action_is_played_at_random_without_a_crash_or_a_dangling_piece():
    played = set()
    for seed in range(6):
        with closing(play_all(in_memory(DUNE), conformance.OPENING)) as table:
            random = Random(seed)

            def play(action, table=table, random=random):
                table.play(action, AnyAnswers(random))
                return action.key()

            for key in attempts(conformance, table, random, 200, play):
                played.add(key)
                seen = table.system.player_view(table.state, table.state.campaign.showing)[1]
                assert not seen.turn.round or seen.turn.waiting_for or stalled(seen)
            verify(table.store, table.history)
    assert {action.key() for action in DUNE.actions} <= played


def stalled(seen):
    """Only the GM's edits can leave a round with nobody to act, and `next_round` goes on from there."""
    return all(who.defeated or who.status in ("acted", "watching") for who in seen.characters)
