"""Whatever is played, the rules refuse it or leave a table that makes sense."""

from collections import Counter
from contextlib import closing
from random import Random

from tests.rules.zidara.game import Game, everything, seat_the_crew, table_in_memory
from tests.rules.zidara.random_player import RandomAnswerer, next_action
from zidara_vtt.campaigns import create_empty
from zidara_vtt.errors import Refusal
from zidara_vtt.model.runner import run
from zidara_vtt.rules.zidara.actions import ACTIONS
from zidara_vtt.rules.zidara.actions.rounds import EndRound
from zidara_vtt.rules.zidara.play.table import actors, open_telegraphs
from zidara_vtt.rules.zidara.play.telegraphing import unsettled
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.table import Table


def accepted(game, seed, count):
    random = Random(seed)
    while count:
        action = next_action(game.table.state, game.scene, random)
        try:
            game.table.play(action, RandomAnswerer(random))
        except Refusal as refusal:
            # That is the codec's word for a value out of range.
            assert "can't be stored" not in str(refusal), action
        else:
            count -= 1
            yield action


def check(game, random):
    state, system = game.table.state, game.table.system
    for who in state.all(Character):
        assert who.hurt <= who.boxes
        assert len(who.catches) <= who.bars
        assert who.scars <= who.bars * 3
    for who in actors(state, game.scene):
        assert len({condition.name for condition in who.conditions}) == len(who.conditions)
    assert all(map(unsettled, open_telegraphs(state, game.scene)))
    for view in (system.gm_view, system.player_view):
        assert "\\x01" not in repr(view(state, game.scene))
    if game.round.in_rounds:
        ended = run(EndRound(), state, system, RandomAnswerer(random)).draft
        assert not open_telegraphs(ended, game.scene)


def test_thousands_of_actions_bring_no_crash_dead_end_or_value_out_of_range():
    kinds = Counter()
    for seed in range(10):
        with closing(table_in_memory()) as table:
            game, random = seat_the_crew(Game(table)), Random(seed)
            for action in accepted(game, seed, 300):
                kinds[action.key()] += 1
                check(game, random)
    assert {action.key() for action in ACTIONS} - set(kinds) == set()


def test_reopening_gives_the_same_table_and_undoing_everything_the_start(tmp_path):
    path, systems = tmp_path / "random.zidara", {"zidara": Zidara()}
    create_empty(path, Zidara())
    with closing(Table.open(path, systems)) as table:
        game = seat_the_crew(Game(table))
        start = everything(table.state)
        played = len(list(accepted(game, 99, 200)))
        end, seen = everything(table.state), table.player_view()
    assert end != start
    with closing(Table.open(path, systems)) as table:
        assert (everything(table.state), table.player_view()) == (end, seen)
        table.undo(played)
        assert everything(table.state) == start
