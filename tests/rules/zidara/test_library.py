import json

import pytest
import pyvips

from tests.rules.zidara.game import Game, everything, table_in_memory, to
from zidara_vtt.errors import FileError, Refusal, UserError
from zidara_vtt.formats.picture import portrait_from
from zidara_vtt.lending import Folder
from zidara_vtt.rules.zidara.library.entries import Kept, freshened, shipped
from zidara_vtt.rules.zidara.library.exchange import ExportLibrary, ImportLibrary
from zidara_vtt.rules.zidara.starters import STARTERS, kind_of
from zidara_vtt.script import play_line

FILE = "mine.zidara-library"
RAT = {"is": "threat", "name": "Rat", "challenge": 1}


@pytest.fixture
def other():
    table = table_in_memory()
    yield Game(table)
    table.close()


def kept(game):
    return {each.name: each.entry for each in game.table.state.all(Kept)}


def threat(game, name):
    return next(view.threat for view in game.gm.threats if view.threat.name == name)


def exchange(game, folder, action):
    return game.table.play(action.with_files(Folder(game.table, folder)))


def document(**fields):
    return json.dumps({"format": "zidara-library", "version": 1, **fields})


def test_a_dozen_threats_from_mook_to_boss_use_every_kind_of_tag():
    tags = [tag for entry in shipped() for tag in entry.tags]
    assert len(shipped()) == 12 and {entry.rank for entry in shipped()} == {"mook", "named", "boss"}
    assert {(tag.name == "Tough", tag.first) for tag in tags if tag.tough} == {
        (True, False),
        (False, False),
        (False, True),
    }
    assert any(entry.layered for entry in shipped()) and any(tag.hidden and tag.weak for tag in tags)
    for entry in shipped():
        going = sum(tag.kind == "going" and not tag.weak for tag in entry.tags)
        assert entry.rank == ("boss" if going > 2 else "named" if going == 2 else "mook")
        assert entry.about and entry.stock and freshened(entry) == entry
        placed = {stock.effect.name for stock in entry.stock if stock.effect and stock.effect.name}
        assert placed <= {kind.name for kind in STARTERS}


def test_every_shipped_threat_telegraphs_its_stock_without_being_copied(game):
    for entry in shipped():
        game.do("add_from_library", entry=entry.name)
        for stock in entry.stock:
            game.do("telegraph", source=entry.name, intent=stock.intent, targets=["Ash"])
    assert len(game.gm.telegraphs) == sum(len(entry.stock) for entry in shipped()) and not kept(game)


def test_a_threat_is_kept_fresh_with_its_tough_and_secrets_restored(game):
    game.do("add_from_library", entry="Quarry Ox")
    game.roll("Ash", to("strip", "Quarry Ox", tag="Tough"), set_action="Fight", faces=[7, 1])
    game.do("edit_tag", target="Quarry Ox", tag="Horns", stripped=True)
    game.do("reveal_tag", target="Quarry Ox", tag="A Nail in Its Hoof")
    game.give("Quarry Ox", "Burning")
    game.refuses("already in the library", "keep_in_library", who="Quarry Ox", overrulable=False)
    game.do("edit_threat", threat="Quarry Ox", challenge=5)
    game.do("keep_in_library", who="Quarry Ox", name="Prize Ox")
    game.do("add_from_library", entry="Prize Ox")
    ox, original = threat(game, "Prize Ox"), next(each for each in shipped() if each.name == "Quarry Ox")
    assert (ox.tags, ox.conditions, ox.challenge) == (original.tags, (), 5)


def test_a_character_comes_back_rested_with_their_scars(game):
    game.sheet(
        "Ash", hurt=4, catches=["Limp"], scars=1, aura=0, armour="d2", items=[{"name": "axe", "broken": True}]
    )
    game.do("keep_in_library", who="Ash")
    game.do("add_from_library", entry="Ash")
    ash = game["Ash 2"]
    assert (ash.hurt, ash.catches, ash.scars, ash.aura, ash.armour) == (0, (), 1, 5, 3)
    assert not ash.items[0].broken
    game.refuses("joins the crew alone", "add_from_library", entry="Ash", count=2, overrulable=False)


def test_a_group_stays_on_the_map_and_is_kept_under_its_own_name(game):
    game.do("add_threat", name="Rat", challenge=1, count=2)
    game.do("keep_in_library", who="Rat 2")
    game.do("add_from_library", entry="Rat", count=7, at=[29, 19])
    cells = {token.at for token in game.table.gm_view(game.scene).canvas.tokens}
    assert len(cells) == 7 and all(x < 30 and y < 20 for x, y in cells)


def test_only_the_campaigns_own_can_be_changed_or_removed(game):
    game.do("keep_in_library", who="Ogre")
    game.refuses(
        "comes with the program", "edit_library_entry", entry="Ditch Hound", remove=True, overrulable=False
    )
    game.refuses("already has", "edit_library_entry", entry="Ogre", name="ditch hound", overrulable=False)
    game.do("edit_library_entry", entry="Ogre", remove=True)
    assert not kept(game) and "library" not in game.heard
    game.table.undo()
    assert list(kept(game)) == ["Ogre"]


def test_a_file_carries_portraits_and_conditions_to_another_campaign(game, other, tmp_path):
    face = portrait_from((pyvips.Image.black(9, 9, bands=3) + 90).pngsave_buffer(), "face")
    game.do("edit_threat", threat="Ogre", portrait=game.table.stage_picture(face))
    game.do("define_condition", name="Soaked", passive="keeping warm")
    for name in ("Ogre", "Ash"):
        game.do("keep_in_library", who=name)
    exchange(game, tmp_path, ExportLibrary(file=FILE))
    exchange(other, tmp_path, ImportLibrary(file=FILE))
    assert kept(other) == kept(game) and kind_of(other.table.state, "Soaked").passive == "keeping warm"
    assert other.table.store.picture(kept(other)["Ogre"].portrait) == face
    with pytest.raises(Refusal, match="already has all"):
        exchange(other, tmp_path, ImportLibrary(file=FILE))
    with pytest.raises(FileError, match="already exists"):
        exchange(game, tmp_path, ExportLibrary(file=FILE))
    other.table.undo()
    assert not kept(other)


def test_names_that_clash_are_kept_apart_and_stock_follows_its_condition(game):
    bite = {"intent": "Bite", "effect": {"kind": "condition", "name": "Burning"}}
    theirs = {
        "entries": [RAT | {"name": "Ditch Hound", "stock": [bite]}],
        "conditions": [{"name": "Burning"}],
    }
    assert "Ditch Hound is here as Ditch Hound 2" in game.do("import_library", **theirs).label
    assert kept(game)["Ditch Hound 2"].stock[0].effect.name == "Burning 2"
    assert kind_of(game.table.state, "Burning").lever == "hurt"
    game.refuses("already has all", "import_library", overrulable=False, **theirs)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(game, tmp_path, encoding):
    (tmp_path / FILE).write_text(document(entries=[RAT]) + "\r\n", encoding=encoding)
    exchange(game, tmp_path, ImportLibrary(file=FILE))
    assert list(kept(game)) == ["Rat"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        (document(entries=[RAT])[:-9], "not valid JSON"),
        ("[]", "is not a library"),
        (document(version=2), "newer Zidara VTT"),
        (document(version=0), "no such version"),
        (document(), "an empty library"),
        (document(entries=[RAT, RAT | {"challenge": 9}]), r"entries\[1\].challenge"),
        (document(entries=[RAT | {"name": "\ud800"}]), "not a character"),
        (document(entries=[RAT] * 1001), "up to 1000"),
        (document(entries=[RAT | {"portrait": "no!"}]), "portrait of Rat is not written in Base64"),
        (document(entries=[RAT | {"portrait": "AAAA"}]), "portrait of Rat is not a picture"),
        (
            document(entries=[RAT, RAT | {"name": "Twin", "tags": [{"name": "a"}, {"name": "A"}]}]),
            "Twin.*two tags",
        ),
        (
            document(entries=[RAT | {"stock": [{"intent": "Bite", "from_tag": "Teeth"}]}]),
            "needs the tag Teeth",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_names_its_fault_and_adds_nothing(game, tmp_path, text, words):
    (tmp_path / FILE).write_text(text, encoding="utf-8")
    before = everything(game.table.state)
    with pytest.raises(UserError, match=words):
        exchange(game, tmp_path, ImportLibrary(file=FILE))
    assert everything(game.table.state) == before


def test_a_list_of_actions_writes_and_reads_a_file_beside_itself(game, other, tmp_path):
    game.do("keep_in_library", who="Ogre")
    play_line(game.table, json.dumps({"do": "export_library", "file": FILE}), tmp_path)
    play_line(other.table, json.dumps({"do": "import_library", "file": FILE}), tmp_path)
    assert list(kept(other)) == ["Ogre"]


@pytest.mark.parametrize("face", [5, 8])
def test_a_threat_with_no_entry_or_kin_is_kept_as_it_was_before_the_fight(game, face):
    tags = [{"name": "Shell", "tough": 7}, "Claws", {"name": "Old Crack", "hidden": True}]
    game.do("add_threat", name="Crab", challenge=1, tags=tags)
    game.roll("Ash", to("strip", "Crab", tag="Shell"), set_action="Fight", faces=[face, 1])
    game.do("reveal_tag", target="Crab", tag="Old Crack")
    assert threat(game, "Crab").tags[0].tough < 7
    game.do("keep_in_library", who="Crab")
    assert [(tag.tough, tag.hidden) for tag in kept(game)["Crab"].tags] == [(7, False), (0, False), (0, True)]
