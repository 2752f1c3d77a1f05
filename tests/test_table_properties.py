"""Whatever is done to a campaign can be undone, redone and reopened."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import png, portal, uvtt
from tests.plain_game import Gamble, PlainGame
from tests.storage.campaign import everything, reopened
from zidara_vtt.campaigns import create_from_maps
from zidara_vtt.errors import Refusal
from zidara_vtt.formats import read_map_bytes
from zidara_vtt.model.actions import (
    COMMON_ACTIONS,
    arrivals,
    attached,
    boxes,
    dice,
    drawing,
    drawing_edits,
    drawing_scenes,
    fog,
    grid,
    maps,
    notes,
    scenes,
    tokens,
    walls,
    zones,
)
from zidara_vtt.storage.check import verify

ROOM = read_map_bytes(uvtt(portals=[portal((1, 1), (2, 1))]), "A")
OTHER = read_map_bytes(png(40, 40), "B")
# Few names, so that actions often find what they name, and sometimes find two.
names = st.sampled_from(["A", "A", "A", "B", "<b>&é"])
numbers = st.integers(0, 3) | st.sampled_from([0.5, -1.25])
places = st.tuples(numbers, numbers)
several = st.lists(names, min_size=1, max_size=2).map(tuple)
outlines = st.lists(places, max_size=4).map(tuple)
flags = st.booleans()
portraits = st.sampled_from(["", OTHER.map.picture])
paths = st.lists(places, min_size=2, max_size=4).map(tuple)
forms = st.sampled_from(["rectangle", "round", "polygon", "corridor", "cave"])
things = st.tuples(places)
FIELDS = {
    scenes.RenameCampaign: {"name": names},
    scenes.AddScene: {"name": names},
    scenes.RenameScene: {"name": names},
    scenes.HideSceneName: {},
    scenes.DuplicateScene: {},
    scenes.MoveScene: {"to": st.integers(1, 3)},
    scenes.ShowScene: {},
    scenes.DuplicateScene: {"name": st.none() | names},
    scenes.MoveScene: {"to": st.integers(1, 3)},
    scenes.RemoveScene: {},
    maps.AddMaps: {"maps": st.just((OTHER.map,))},
    maps.ReplaceMap: {"map": st.sampled_from([ROOM.map, OTHER.map])},
    grid.SetGrid: {"cell_px": st.sampled_from([7.5, 20, 33]), "offset_px": places},
    walls.AddWall: {"points": outlines},
    walls.AddDoor: {"ends": st.tuples(*[numbers] * 4), "secret": flags},
    walls.EditDoor: {"door": st.just((1.5, 1)) | places, "open": flags},
    drawing.DrawShape: {"form": forms, "points": paths, "cut": flags},
    drawing.FitDoor: {"at": places, "secret": flags},
    drawing.AddFixture: {"kind": st.sampled_from(["pillar", "stairs"]), "at": places},
    drawing.AddStamp: {"at": places, "name": st.sampled_from([None, "bed"]), "picture": portraits},
    drawing.AddLabel: {"text": names, "at": places, "hidden": flags},
    drawing.DrawInk: {"points": paths},
    drawing.SetMapStyle: {"style": st.sampled_from(["dark", "plain"]), "dark_for_players": flags},
    drawing_edits.EditDrawn: {"thing": places, "points": paths},
    drawing_edits.MoveDrawn: {"things": things, "by": places, "copy": flags},
    drawing_edits.HideDrawn: {"things": things, "hidden": flags},
    drawing_edits.RemoveDrawn: {"things": things},
    drawing_edits.Erase: {"points": paths},
    drawing_scenes.DrawScene: {"name": names, "steps": st.tuples(st.builds(drawing.DrawInk, points=paths))},
    tokens.AddToken: {"name": names, "at": places, "hidden": flags, "portrait": portraits},
    tokens.PlaceToken: {"who": names, "at": places},
    tokens.MoveToken: {"token": names, "to": places},
    tokens.ShiftTokens: {"tokens": several, "by": places},
    tokens.WalkToken: {"token": names, "to": places, "overrule": flags},
    tokens.EditToken: {"token": names, "name": names, "size": st.integers(0, 2), "hidden": flags},
    tokens.HideTokens: {"tokens": several, "hidden": flags},
    tokens.CopyTokens: {"tokens": several, "source": st.none() | names},
    tokens.RemoveTokens: {"tokens": several},
    fog.Reveal: {"brush": paths},
    fog.Cover: {"room": places},
    fog.CoverAll: {},
    fog.RevealAll: {},
    fog.SetFog: {"on": st.none() | flags, "sight": flags, "dark": flags},
    fog.AddLight: {"at": places},
    fog.EditLight: {"light": places, "at": places, "lit": flags},
    fog.RemoveLight: {"light": places},
    fog.SetSight: {"token": names, "sees": flags, "light": st.integers(0, 2)},
    zones.AddZone: {"name": names, "outline": outlines, "tags": several, "difficult": flags},
    zones.EditZone: {"zone": names, "outline": outlines, "hidden": flags},
    zones.RemoveZone: {"zone": names},
    zones.AddGroundTag: {"name": names, "zone": st.none() | names, "hidden": flags},
    zones.EditGroundTag: {"tag": names, "zone": st.none() | names, "hidden": flags, "remove": flags},
    boxes.AddBox: {"name": names, "from_box": st.none() | names, "hidden": flags},
    boxes.MoveBox: {"box": names, "to": places},
    boxes.TidyBoxes: {},
    boxes.LinkBoxes: {"a": names, "b": names, "one_way": flags, "remove": flags},
    boxes.PutInBox: {"who": names, "box": names},
    attached.AttachMap: {"box": names, "map": st.none() | names},
    attached.OpenMap: {"box": names, "overrule": flags},
    attached.CloseMap: {},
    arrivals.PlaceCrew: {"at": places},
    notes.AddNote: {"name": names, "at": st.none() | places, "picture": portraits},
    notes.EditNote: {
        "note": names,
        "at": st.none() | places,
        "shown": flags,
        "unpin": flags,
        "remove": flags,
    },
    dice.RollDice: {"dice": st.sampled_from(["2d6+1", "4d6kh3", "d0"]), "reason": names, "secret": flags},
    Gamble: {},
}
where = st.sampled_from([None, None, None, "A", "B"])
actions = st.one_of([st.builds(kind, scene=where, **fields) for kind, fields in FIELDS.items()])
sequences = st.lists(actions, min_size=5, max_size=25)


@contextmanager
def new_campaign():
    with TemporaryDirectory() as folder:
        path = Path(folder, "random.zidara")
        create_from_maps(path, PlainGame(), [ROOM, OTHER])
        with reopened(path) as table:
            table.play(tokens.AddToken(name="A", at=(0, 0)))
            table.play(zones.AddZone(name="A", tags=("A",)))
        yield path


def attempt(table, action):
    """Whether it was taken. If not, it must have changed nothing."""
    before = everything(table), table.path.read_bytes()
    try:
        table.play(action)
    except Refusal:
        assert (everything(table), table.path.read_bytes()) == before
        return False
    return True


def test_the_sequences_draw_on_every_common_action():
    assert set(COMMON_ACTIONS) <= set(FIELDS)


@settings(max_examples=60)
@given(sequences)
def test_undoing_gives_each_earlier_state_and_redoing_each_later_one(sequence):
    with new_campaign() as path, reopened(path) as table:
        states = [everything(table)]
        states += [everything(table) for action in sequence if attempt(table, action)]
        for state in reversed(states[:-1]):
            table.undo()
            assert everything(table) == state
        for state in states[1:]:
            table.redo()
            assert everything(table) == state
        assert table.history.next() is None


@settings(max_examples=40)
@given(sequences)
def test_reopening_gives_the_same_state_and_the_same_history(sequence):
    with new_campaign() as path:
        with reopened(path) as table:
            start = everything(table)
            taken = sum(attempt(table, action) for action in sequence)
            end, views = everything(table), (table.player_view(), table.gm_view(table.state.campaign.showing))
        with reopened(path) as table:
            assert (table.player_view(), table.gm_view(table.state.campaign.showing)) == views
            assert everything(table) == end
        # Each in a table that has loaded no scene yet, as after a restart.
        with reopened(path) as table:
            table.undo(taken)
            assert everything(table) == start
        for _ in range(taken):
            with reopened(path) as table:
                table.redo()
        with reopened(path) as table:
            assert everything(table) == end


@settings(max_examples=40)
@given(st.lists(st.tuples(actions, st.integers(0, 3), flags), min_size=5, max_size=15), st.randoms())
def test_every_state_on_every_abandoned_branch_can_be_restored(moves, random):
    with new_campaign() as path:
        states = {}
        with reopened(path) as table:
            for action, back, undo in moves:
                if attempt(table, action):
                    states[table.history.latest(1)[0].id] = everything(table)
                if undo:
                    table.undo(len(table.history.latest(back)))
        with reopened(path) as table:
            verify(table.store, table.history)
            for change in random.sample(list(states), len(states)):
                table.restore(change)
                assert everything(table) == states[change]
            verify(table.store, table.history)
