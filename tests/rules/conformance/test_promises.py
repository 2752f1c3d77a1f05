"""What every game owes the core: nothing is lost, nothing leaks, everything undoes."""

from contextlib import closing
from random import Random

import pytest

from tests.rules.conformance.games import (
    GAMES,
    adapter,
    any_answer,
    as_action,
    attempts,
    everything,
    in_memory,
    play_all,
    play_randomly,
    screens,
)
from zidara_vtt.campaigns import create_example
from zidara_vtt.console.info import describe
from zidara_vtt.locate import resource
from zidara_vtt.model.actions import COMMON_ACTIONS
from zidara_vtt.model.prompts import Roll
from zidara_vtt.script import play_file
from zidara_vtt.storage.check import verify
from zidara_vtt.table import REAL_DICE, Table
from zidara_vtt.views.odds import PLAYERS_SEE_ODDS

# Past every id that a secret takes up, so that what is made afterwards has the same ids with it or without.
LATER_IDS = 10_000


def each(listed):
    return [(name, item) for name in GAMES for item in listed(adapter(name))]


def test_undo_goes_back_through_every_state_and_redo_forward_again(game):
    with closing(play_all(in_memory(game.SYSTEM), game.OPENING)) as table:
        states = [everything(table)]
        states += [everything(table) for _ in play_randomly(game, table, Random(1), 100)]
        end = screens(table)
        assert states[-1] != states[0]
        for state in reversed(states[:-1]):
            table.undo()
            assert everything(table) == state
        for state in states[1:]:
            table.redo()
            assert everything(table) == state
        assert screens(table) == end


def test_reopening_gives_the_same_table_which_still_undoes_to_the_start(game, saved):
    start = everything(saved.table)
    played = len(list(play_randomly(game, saved.table, Random(2), 80)))
    end = everything(saved.table), screens(saved.table)
    table = saved.reopen()
    assert (everything(table), screens(table)) == end
    verify(table.store, table.history)
    table.undo(played)
    assert everything(table) == start


def test_a_half_answered_action_survives_reopening_at_every_prompt(game, saved):
    reopened, random = 0, Random(3)
    with closing(play_all(in_memory(game.SYSTEM), game.OPENING)) as unbroken:
        for table in (saved.table, unbroken):
            table.set_setting(REAL_DICE, True)
        for line in game.PLAY:
            for table in (saved.table, unbroken):
                table.submit(as_action(table, line))
            while prompt := unbroken.prompt:
                before = screens(saved.table)
                assert (saved.reopen().prompt, screens(saved.table)) == (prompt, before)
                answer = prompt.throw(random) if isinstance(prompt, Roll) else prompt.options[0].value
                for table in (saved.table, unbroken):
                    table.answer(answer)
                reopened += 1
        assert reopened
        assert everything(saved.table)[2:] == everything(unbroken)[2:]


def watch(game, secret=()):
    """Everything that the players are shown, in mid-roll too, and the GM's records after the secret."""
    with closing(play_all(in_memory(game.SYSTEM), [*game.OPENING, *secret])) as table:
        records, random = everything(table), Random(4)
        table.state.next_id = LATER_IDS
        table.set_setting(REAL_DICE, True)
        table.set_setting(PLAYERS_SEE_ODDS, True)
        sights = []

        def look():
            sight = table.player_view(), describe(table, public=True)
            if sight not in sights[-1:]:
                sights.append(sight)

        look()
        for line in game.PLAY:
            table.submit(as_action(table, line))
            while prompt := table.prompt:
                look()
                table.answer(prompt.throw(random) if isinstance(prompt, Roll) else prompt.options[0].value)
            look()
        return sights, records


@pytest.mark.parametrize(("name", "secret"), each(lambda game: game.SECRETS))
def test_a_secret_changes_nothing_that_the_players_see(name, secret):
    game = adapter(name)
    lines = game.SECRETS[secret]
    sights, records = watch(game, [lines] if isinstance(lines, dict) else lines)
    plain_sights, plain_records = watch(game)
    assert records != plain_records
    assert sights == plain_sights


def test_typed_dice_do_what_the_same_dice_do_when_the_program_rolls_them(game):
    random = Random(5)
    with closing(in_memory(game.SYSTEM)) as rolled, closing(in_memory(game.SYSTEM)) as typed:
        for table in (rolled, typed):
            table.random.seed(5)
            play_all(table, game.OPENING)
        typed.set_setting(REAL_DICE, True)

        def roll(action):
            change, choices = rolled.submit(action), []
            while rolled.prompt:
                choices.append(any_answer(rolled.prompt, random))
                change = rolled.answer(choices[-1])
            return action, change, choices

        thrown = 0
        for action, change, choices in attempts(game, rolled, random, 120, roll):
            faces, again = list(change.faces), typed.submit(action)
            thrown += len(faces)
            while prompt := typed.prompt:
                is_roll = isinstance(prompt, Roll)
                again = typed.answer(tuple(faces.pop(0) for _ in prompt.sides) if is_roll else choices.pop(0))
            assert again == change
        assert thrown
        assert everything(typed) == everything(rolled)


@pytest.mark.parametrize(("name", "example"), each(lambda game: game.SYSTEM.examples))
def test_an_example_plays_through_checks_out_and_undoes_to_its_start(name, example, tmp_path):
    system, path = adapter(name).SYSTEM, tmp_path / "example.zidara"
    create_example(path, system, example)
    with closing(Table.open(path, {system.key: system})) as table:
        start = everything(table)
        played = len(list(play_file(table, resource("examples", f"{example}.play.jsonl"))))
        assert verify(table.store, table.history).changes == played > 0
        table.undo(played)
        assert everything(table) == start


def test_every_action_has_a_name_of_its_own_and_an_entry_for_the_manual(game):
    actions = game.SYSTEM.actions
    assert [action.key() for action in actions if not (action.__doc__ or "").strip()] == []
    with closing(in_memory(game.SYSTEM)) as table:
        assert all(table.codec.actions[action.key()] is action for action in actions)
    assert not {action.key() for action in actions} & {action.key() for action in COMMON_ACTIONS}


@pytest.mark.parametrize("seed", range(3))
def test_a_random_player_never_gets_stuck_and_both_screens_can_always_be_drawn(game, seed):
    with closing(play_all(in_memory(game.SYSTEM), game.OPENING)) as table:
        for change in play_randomly(game, table, Random(100 + seed), 120):
            scene = table.state.campaign.showing
            views = game.SYSTEM.gm_view(table.state, scene), game.SYSTEM.player_view(table.state, scene)
            assert "\\x01" not in repr((views, change.events)), "A veil was left undrawn."
        assert screens(table)
        for public in (False, True):
            facts = describe(table, public=public)
            assert all("sheet" in character for character in facts["characters"])
            assert all("name" in clock for scene in facts["scenes"] for clock in scene["clocks"])
        verify(table.store, table.history)
