from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from tests.timeline.nights import EXAMPLES, GAMES, play_example
from zidara_vtt.errors import FileError, Refusal
from zidara_vtt.model.actions.scenes import AddScene, RemoveScene
from zidara_vtt.model.actions.tokens import AddToken, MoveToken
from zidara_vtt.model.scene import Token
from zidara_vtt.storage.check import verify
from zidara_vtt.table import Table
from zidara_vtt.timeline import stretch
from zidara_vtt.timeline.checkpoints import CHECKPOINTS, Checkpoint, checkpoints, with_name
from zidara_vtt.timeline.past import Past
from zidara_vtt.timeline.stretch import Stretch
from zidara_vtt.timeline.trends import Trends

# Some lines of each example's plots, as its log tells them.
PLOTTED = {
    "zidara": {
        ("Clock dice", "The household wakes"): (8, 6, 4, 2, 2),
        ("Resolve", "Isolde"): (2, 1, 1, 0, 0),
        ("Armour die", "Vesk"): (4, 2, 2, 2, 2),
    },
    "dune": {("Momentum and Threat", "Momentum"): (0, 2, 4, 3, 2, 1)},
    "avatar": {("Fatigue", "Ilka"): (0, 2, 3)},
    "limitless": {("Wounds", "Maren"): (0, 1, 1), ("Usage dice", "Tobin: hunting bow"): (8, 6, 6)},
}


def add(table, name, **fields):
    table.play(AddToken(name=name, at=(1, 1), **fields))
    return table.history.head


def measured(table):
    trends = Trends(table, Stretch(table).moments, table.state.campaign.showing)
    list(trends.measure())
    return trends


@pytest.mark.parametrize("game", EXAMPLES)
def test_every_moment_looks_as_it_did_and_is_plotted_without_writing(tmp_path, game):
    path = tmp_path / "night.zidara"
    views = play_example(path, game)
    before = path.read_bytes()
    with closing(Table.open(path, GAMES)) as table:
        past, scene = Past(table), table.state.campaign.showing
        for change in Random(1).sample(list(views), len(views)):
            list(past.walk_to(change))
            assert past.gm_view(scene) == replace(views[change], log=views[change].log[-80:])
        assert table.gm_view(scene) == views[table.history.head]
        trends = measured(table)
    lines = {(plot.title, line.name): line.values for plot in trends.plots for line in plot.series}
    assert {key: lines[key] for key in PLOTTED[game]} == PLOTTED[game]
    markers = [trends.marker(place) for place in range(len(views))]
    assert markers == sorted(markers)
    assert (markers[0], markers[-1]) == (0, len(trends.plots[0].labels) - 1)
    assert path.read_bytes() == before


def test_outside_rounds_each_change_is_a_point(tmp_path):
    Table.create(path := tmp_path / "c.zidara", GAMES["dune"], "C", lambda new: new.play(AddScene(name="A")))
    with closing(Table.open(path, GAMES)) as table:
        for momentum in (2, 5):
            table.play(table.codec.action({"do": "edit_pools", "momentum": momentum}))
            add(table, f"Rat {momentum}")
        (plot,) = measured(table).plots
    assert (plot.labels, plot.series[0].values) == (("Start", "1", "2"), (0, 2, 5))


def test_any_branch_can_be_looked_at_with_its_own_log(plain_table):
    table, scene, random = plain_table, plain_table.state.campaign.showing, Random(2)
    views = {0: table.gm_view(scene)}
    for number in range(30):
        if random.random() < 0.3:
            table.restore(random.choice(list(views)))
        change = add(table, f"Rat {number}")
        views[change] = table.gm_view(scene)
    past = Past(table)
    for change in random.choices(list(views), k=80):
        # A way that is given up half-way leaves it at some true moment.
        next(past.walk_to(random.choice(list(views)), 2), None)
        list(past.walk_to(change))
        assert past.gm_view(scene) == views[change]


def test_going_back_a_long_way_gives_what_undoing_each_step_does(tmp_path):
    views = play_example(path := tmp_path / "night.zidara", "zidara")
    with closing(Table.open(path, GAMES)) as table:
        scene = table.state.campaign.showing
        for change in Random(3).sample(list(views), 6):
            table.restore(change)
            assert table.gm_view(scene) == views[change]
        verify(table.store, table.history)


def test_a_change_that_doesnt_follow_from_the_last_is_not_passed_over(plain_table):
    add(plain_table, "Rat")
    for column in (2, 3, 4):
        plain_table.play(MoveToken(token="Rat", to=(column, 1)))
    plain_table.store.file.query("UPDATE changes SET body = replace(body, 'Rat', 'Bat') WHERE id = 3")
    with pytest.raises(FileError, match="doesn't match its records"):
        plain_table.restore(0)


def test_a_scene_that_has_since_been_removed_is_there_with_its_tokens(plain_table):
    plain_table.play(AddScene(name="Cellar"))
    then = add(plain_table, "Rat", scene="Cellar")
    plain_table.play(RemoveScene(scene="Cellar"))
    past = Past(plain_table)
    list(past.walk_to(then))
    cellar = past.scene_of_moment(plain_table.state.campaign.showing)
    assert [token.name for token in past.state.all(Token, cellar)] == ["Rat"]


def test_the_past_refuses_actions_and_keeps_its_settings_to_itself(plain_table):
    add(plain_table, "Rat")
    past = Past(plain_table)
    for attempt in (lambda: add(past, "Cat"), past.undo, lambda: past.restore(0)):
        with pytest.raises(Refusal, match="the past"):
            attempt()
    past.set_setting("blackout", True)
    assert not plain_table.setting("blackout")


def test_the_track_reads_only_as_far_back_as_it_is_asked(plain_table, monkeypatch):
    monkeypatch.setattr(stretch, "USUAL", 3)
    changes = [add(plain_table, f"Rat {number}") for number in range(9)]
    plain_table.undo(2)
    line = Stretch(plain_table)
    assert [(moment.id, moment.live) for moment in line.moments] == [(c, c <= 7) for c in changes[3:]]
    assert line.has_earlier
    line.extend(100)
    assert [moment.id for moment in line.moments] == [0, *changes]
    assert not line.has_earlier


@pytest.mark.parametrize("damage", ["DELETE FROM changes WHERE id = 2", "UPDATE changes SET parent = 3"])
def test_a_damaged_history_is_named_and_never_loops(plain_table, damage):
    for number in range(3):
        add(plain_table, f"Rat {number}")
    plain_table.store.file.query(damage)
    with pytest.raises(FileError, match="history has a gap"):
        list(Past(plain_table).walk_to(0))


def test_a_moment_has_one_name_and_a_name_one_moment(plain_table):
    first, second = add(plain_table, "Rat"), add(plain_table, "Cat")
    for change, name in ((second, "Late"), (first, "Erly"), (first, "Early")):
        plain_table.set_setting(CHECKPOINTS, with_name(plain_table, change, name))
    assert checkpoints(plain_table) == [Checkpoint("Early", first), Checkpoint("Late", second)]
    with pytest.raises(Refusal, match="already called"):
        with_name(plain_table, first, "late")


@pytest.mark.parametrize("stored", [7, [{"name": 1}], [{"name": "Lost", "change": 99}]])
def test_checkpoints_that_make_no_sense_are_passed_over(plain_table, stored):
    plain_table.set_setting(CHECKPOINTS, stored)
    assert checkpoints(plain_table) == []
