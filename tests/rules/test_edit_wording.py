"""The GM's edits read as sentences, whatever field they set."""

import json

import pytest

from zidara_vtt.campaigns import create_example
from zidara_vtt.rules.avatar.actions import sheets
from zidara_vtt.rules.avatar.actions.wording import SHEET
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.records import Npc
from zidara_vtt.rules.avatar.system import Avatar
from zidara_vtt.rules.zidara.actions import crew, rounds, stakes, telegraphs, threats, wording
from zidara_vtt.rules.zidara.sites.actions import EditSite
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.script import play_line
from zidara_vtt.table import Table


@pytest.mark.parametrize(
    ("action", "wordings", "subject"),
    [
        (crew.EditCharacter, wording.CHARACTER, "who"),
        (crew.EditTurn, wording.TURN, "who"),
        (crew.EditParty, wording.PARTY, ""),
        (threats.EditThreat, wording.THREAT, "threat"),
        (threats.EditTag, wording.TAG, "target tag remove"),
        (stakes.EditStake, wording.STAKE, "stake"),
        (stakes.EditClock, wording.CLOCK, "clock"),
        (telegraphs.EditTelegraph, wording.TELEGRAPH, "telegraph"),
        (rounds.EditScene, wording.SCENE, ""),
        (EditSite, wording.SITE, ""),
        (sheets.EditCharacter, SHEET, "who"),
        (sheets.EditNpc, SHEET, "who"),
    ],
)
def test_every_field_has_its_words(action, wordings, subject):
    common = {"scene", "overrule", "name", "hidden", "portrait", "notes"}
    assert set(action.__struct_fields__) - common - set(wordings) == set(subject.split())


EDITS = {
    (Zidara(), "vane-manor"): [
        (
            {"do": "edit_character", "who": "Bram", "aura": 3, "armour": "d4"},
            "Bram now has 3 Aura and now has d4 Armour.",
        ),
        ({"do": "edit_character", "who": "Bram", "animal_tags": ["{0}"]}, "Bram gains the animal tag {0}."),
        (
            {"do": "edit_threat", "threat": "Maid", "asleep": True, "name": "Ida"},
            "Maid is asleep and is now called Ida.",
        ),
        ({"do": "edit_threat", "threat": "Ida", "tags": ["Scared", "Loud", "Quick"]}, None),
        ({"do": "edit_threat", "threat": "Ida", "tags": ["Scared"]}, "Ida loses the tags Loud and Quick."),
        (
            {"do": "edit_tag", "target": "Ida", "tag": "Scared", "weak": True},
            "Ida's tag Scared is a weak point.",
        ),
        ({"do": "edit_party", "goal": "Get\nrich"}, 'The party has the goal "Get rich".'),
    ],
    (Avatar(), "rooftop-exchange"): [
        ({"do": "edit_character", "who": "Toma", "most_fatigue": 6}, "Toma has room for 6 fatigue."),
        ({"do": "edit_character", "who": "Toma", "focus": -1}, "Toma now has Focus -1."),
        ({"do": "add_npc", "name": "Mine guards", "group": True}, None),
        (
            {"do": "edit_npc", "who": "Mine guards", "hidden": True},
            "Mine guards are hidden from the players.",
        ),
        ({"do": "inflict", "who": "Mine guards", "fatigue": 1}, "Mine guards mark 1 fatigue, now 1 of 3."),
    ],
}


@pytest.mark.parametrize(("system", "example"), EDITS, ids=["zidara", "avatar"])
def test_an_edit_is_told_as_a_sentence(tmp_path, system, example):
    create_example(path := tmp_path / "own.zidara", system, example)
    table = Table.open(path, {system.key: system})
    for line, told in EDITS[system, example]:
        play_line(table, json.dumps(line), tmp_path)
        assert told in (None, table.history.latest(1)[0].label)
    table.close()


@pytest.mark.parametrize(
    ("name", "group", "plural"),
    [
        ("Mine guards", True, True),
        ("Guards of the pass", True, True),
        ("Bowmen 2", True, True),
        ("The mob", True, False),
        ("Pack of wolves", True, False),
        ("Jonas", False, False),
    ],
)
def test_a_groups_verbs_agree_with_its_name(name, group, plural):
    one, many = "no longer has hold, and does harm.", "no longer have hold, and do harm."
    assert agreed(Npc(id=1, name=name, group=group), f"{name} {one}") == f"{name} {many if plural else one}"
