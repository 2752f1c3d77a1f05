"""The ways to start a campaign. Each writes the file whole or not at all, and never overwrites."""

from collections.abc import Sequence
from pathlib import Path

from zidara_vtt.errors import Refusal
from zidara_vtt.formats import Imported, read_map
from zidara_vtt.formats.imported import name_from
from zidara_vtt.locate import resource, sample_map
from zidara_vtt.model.actions.maps import AddMaps
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.naming import listing
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.script import play_file
from zidara_vtt.table import Table

FIRST_SCENE = "Scene 1"


def create_empty(path: Path, system: RuleSystem) -> None:
    Table.create(path, system, name_from(path, "Campaign"), lambda new: new.play(AddScene(name=FIRST_SCENE)))


def create_from_maps(path: Path, system: RuleSystem, imported: Sequence[Imported]) -> None:
    Table.create(path, system, name_from(path, "Campaign"), lambda new: new.play(add_maps(new, imported)))


def create_example(path: Path, system: RuleSystem, name: str) -> None:
    if name not in system.examples:
        known = listing(list(system.examples)) or "none"
        raise Refusal(f'This version has no {system.title} example called "{name}". It has {known}.')

    def prepare(table: Table) -> None:
        if (ground := sample_map(f"{name}.uvtt")).is_file():
            table.play(add_maps(table, [read_map(ground)]))
        for _ in play_file(table, resource("examples", f"{name}.setup.jsonl")):
            pass

    Table.create(path, system, system.examples[name][0], prepare)


def add_maps(table: Table, imported: Sequence[Imported]) -> AddMaps:
    """The action that adds a scene for each map. Their pictures are stored when it is."""
    for each in imported:
        if each.picture:
            table.stage_picture(each.picture)
    return AddMaps(maps=tuple(each.map for each in imported))
