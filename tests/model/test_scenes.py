"""Copying and ordering scenes."""

from contextlib import closing
from pathlib import Path

import pytest
from msgspec import inspect

from tests.rules.zidara.game import Game, table_in_memory
from tests.storage.campaign import everything
from zidara_vtt.campaigns import create_example
from zidara_vtt.cli import games
from zidara_vtt.errors import Refusal
from zidara_vtt.locate import resource
from zidara_vtt.model.actions.notes import AddNote
from zidara_vtt.model.actions.scenes import AddScene, DuplicateScene, MoveScene, RemoveScene, ShowScene
from zidara_vtt.model.contents import renumbered
from zidara_vtt.model.fields import Count
from zidara_vtt.model.order import in_order, with_maps
from zidara_vtt.model.records import Part, Record
from zidara_vtt.model.scene import COMMON_RECORDS, Scene, Zone
from zidara_vtt.script import play_line
from zidara_vtt.storage.check import verify
from zidara_vtt.table import Table


class Leg(Part, frozen=True, kw_only=True):
    to: int | None
    days: Count


class Journey(Record, frozen=True, kw_only=True, tag="journey"):
    legs: tuple[Leg, ...]
    tolls: tuple[tuple[int, Count], ...]
    done: bool


def names(table):
    return [scene.name for scene in in_order(table.state)]


def test_ids_are_replaced_at_any_depth_and_quantities_are_not():
    legs = Leg(to=1, days=1), Leg(to=None, days=5), Leg(to=9, days=5)
    copy = renumbered(Journey(id=5, scene=1, legs=legs, tolls=((5, 5),), done=True), {1: 21, 5: 25})
    assert copy == Journey(id=25, scene=21, legs=(Leg(to=21, days=1), *legs[1:]), tolls=((25, 5),), done=True)


def bare_whole_numbers(kind, field="", within=()):
    if isinstance(kind, inspect.StructType):
        fields, within = () if kind.cls in within else kind.fields, (*within, kind.cls)
        return {name for each in fields for name in bare_whole_numbers(each.type, each.name, within)}
    assert not isinstance(kind, inspect.DictType), f"{field}: ids in a dict would not be copied"
    inner = [getattr(kind, key) for key in ("type", "item_type") if hasattr(kind, key)]
    inner += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    found = {name for each in inner for name in bare_whole_numbers(each, field, within)}
    return {field} if kind == inspect.IntType() else found


def test_every_bare_whole_number_in_a_record_is_known_to_be_an_id():
    ids = """id scene showing within opened holds map a b owner by place guard source targets answered_by
        caught settled taken who pulls covers leaves taunter target placed entrance zone
        on passed guards last again aside against rivals gone engaged holder other"""
    records = [*COMMON_RECORDS, *(record for game in games().values() for record in game.records)]
    found = {name for record in records for name in bare_whole_numbers(inspect.type_info(record))}
    unknown = found - {*ids.split(), "image_px"}
    assert not unknown, (
        "Copying a scene takes these for ids. List them here if they are, or give them bounds."
    )


@pytest.mark.parametrize("played", [7, 12, 20])
def test_a_copy_of_the_manor_in_mid_round_plays_on_as_the_original_does(tmp_path, played):
    lines = resource("examples", "vane-manor.play.jsonl").read_text("utf-8").splitlines()

    def finish(name, *, in_a_copy):
        create_example(tmp_path / name, games()["zidara"], "vane-manor")
        with closing(Table.open(tmp_path / name, games())) as table:
            for line in lines[:played]:
                play_line(table, line, Path())
            original = table.state.campaign.showing
            left = table.state.everything_in(original)
            if in_a_copy:
                table.play(DuplicateScene(name="Again"))
                table.play(ShowScene(scene="Again"))
            told = [event.gm for line in lines[played:] for event in play_line(table, line, Path()).events]
            assert (table.state.everything_in(original) == left) == in_a_copy
            verify(table.store, table.history)
            return told, table.system.describe_characters(table.state, public=False)

    assert finish("copy.zidara", in_a_copy=True) == finish("original.zidara", in_a_copy=False)


def test_a_copy_has_maps_and_notes_of_its_own_and_undoes():
    table = table_in_memory()
    game = Game(table)
    game.do("add_box", name="Gate", hidden=False)
    game.do("add_box", name="Crypt", from_box="Gate", hidden=False)
    game.do("add_scene", name="Crypt map")
    game.do("add_token", name="Rat", at=[1, 1], scene="Crypt map")
    table.play(AddNote(name="Bones", at=(2, 2), scene="Crypt map", picture=table.stage_picture(b"bones")))
    game.do("attach_map", box="Crypt", map="Crypt map")
    game.do("open_map", box="Crypt")
    before = everything(table)
    table.play(DuplicateScene())
    copy, its_map = with_maps(table.state, in_order(table.state)[1].id)
    assert (names(table), copy.opened) == (["Hall", "Hall 2"], its_map.id)
    assert [box.map for box in table.state.all(Zone, copy.id)] == [0, its_map.id]
    table.play(ShowScene(scene="Hall 2"))
    table.play(RemoveScene(scene="Hall"))
    view = table.gm_view(copy.id)
    assert (view.canvas.tokens[0].name, table.store.picture(view.notes[0].picture)) == ("Rat", b"bones")
    verify(table.store, table.history)
    table.undo(3)
    assert everything(table) == before


def test_a_picture_keeps_its_size_even_when_that_is_somebodys_id(plain_table):
    scene = plain_table.state.campaign.showing

    class Resize(AddScene, frozen=True, kw_only=True, tag="resize"):
        def apply(self, draft):
            draft.update(draft.get(Scene, scene), image_px=(scene, scene))

    plain_table.codec.actions["resize"] = Resize
    plain_table.play(Resize(name="x"))
    plain_table.play(DuplicateScene())
    assert in_order(plain_table.state)[1].image_px == (scene, scene)


def test_scenes_keep_the_order_given_and_new_ones_come_last(plain_table):
    for name in ("Cellar", "Roof"):
        plain_table.play(AddScene(name=name))
    plain_table.play(MoveScene(scene="Roof", to=1))
    plain_table.play(AddScene(name="Yard"))
    plain_table.play(DuplicateScene(scene="Roof"))
    plain_table.play(RemoveScene(scene="Cellar"))
    assert names(plain_table) == ["Roof", "Roof 2", "Hall", "Yard"]
    with pytest.raises(Refusal, match="the last is 4"):
        plain_table.play(MoveScene(to=5))
    plain_table.undo(4)
    assert names(plain_table) == ["Hall", "Cellar", "Roof"]
