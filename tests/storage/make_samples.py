"""Writes a sample of the newest format for each game: python -m tests.storage.make_samples

Once a format is released its samples never change, since they stand for the files that GMs have.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.formats.samples import line, png, portal, uvtt
from zidara_vtt.campaigns import add_maps
from zidara_vtt.cli import games
from zidara_vtt.formats import read_map_bytes
from zidara_vtt.locate import resource, sample_map
from zidara_vtt.model.actions.notes import AddNote
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.actions.tokens import AddToken, MoveToken
from zidara_vtt.script import play_file
from zidara_vtt.storage.check import verify
from zidara_vtt.storage.formats import newest_format
from zidara_vtt.table import Table

SAMPLES = Path(__file__).with_name("samples")

# So that the samples have a record of every kind, also of those that no example uses.
_PREPARED = [
    {"do": "draw_shape", "form": "rectangle", "points": [[1, 1], [9, 7]]},
    {"do": "add_wall", "points": [[5, 1], [5, 7]]},
    {"do": "fit_door", "at": [5, 3.5], "secret": True},
    {"do": "add_fixture", "kind": "pillar", "at": [3, 3]},
    {"do": "add_label", "text": "Ale", "at": [7, 5]},
    {"do": "draw_ink", "points": [[2, 2], [3, 4]]},
    {"do": "reveal_area", "rectangle": [[1, 1], [4, 4]]},
    {"do": "add_note", "name": "Loose flagstone", "text": "A *key*.", "at": [2, 5]},
    {"do": "move_scene", "to": 1},
]
_OWN = {
    "zidara": [
        {"do": "edit_party", "goal": "Pay the debt"},
        {"do": "define_condition", "name": "Sodden", "passive": "Drips."},
        {"do": "keep_in_library", "who": "Bram"},
        {"do": "generate_site", "name": "Barrow", "places": 5, "seed": 1},
    ],
    "dune": [{"do": "add_trait", "name": "Dust"}, {"do": "set_house_rules", "meeting_wins": False}],
    "avatar": [
        {
            "do": "add_technique",
            "technique": {
                "name": "Hot Coal",
                "approach": "attack",
                "summary": "It burns.",
                "aim": "a foe",
                "effects": [{"do": "cost"}, {"do": "inflict", "fatigue": 2}],
            },
        },
        {"do": "set_house_rules", "full_track_pays": True},
    ],
    "limitless": [{"do": "set_house_rules", "countdown": 45}],
}


def summary(table):
    """What must survive every migration."""
    found, showing = verify(table.store, table.history), table.state.campaign.showing
    view = table.gm_view(showing)
    return {
        "scenes": [scene.name for scene in view.scenes],
        "tokens": sorted(token.name for token in view.canvas.tokens),
        "last line": view.log[-1].text,
        "changes": found.changes,
        "pictures": len(found.pictures),
    }


def make(path, system):
    """The game's first example played through, with an import, a drawn map and an abandoned branch."""
    example = next(iter(system.examples))

    def set_up(table):
        if (ground := sample_map(f"{example}.uvtt")).is_file():
            # With a tiny picture in place of its own.
            fields = json.loads(ground.read_bytes())
            across, down = (round(fields["resolution"]["map_size"][axis]) * 8 for axis in "xy")
            fields["resolution"]["pixels_per_grid"] = 8
            fields["image"] = json.loads(uvtt(picture=png(across, down)))["image"]
            table.play(add_maps(table, [read_map_bytes(json.dumps(fields).encode(), ground.name)]))
        list(play_file(table, resource("examples", f"{example}.setup.jsonl")))

    path.unlink(missing_ok=True)
    Table.create(path, system, system.title, set_up)
    with closing(Table.open(path, {system.key: system})) as table:
        table.random.seed(1)
        list(play_file(table, resource("examples", f"{example}.play.jsonl")))
        inn = uvtt(line_of_sight=[line((0, 0), (4, 0))], portals=[portal((1, 3), (2, 3))])
        table.play(add_maps(table, [read_map_bytes(inn, "Inn.uvtt")]))
        table.play(AddToken(scene="Inn", name="Cook", at=(1, 1), portrait=table.stage_picture(png(32, 32))))
        table.play(AddNote(name="Letter", picture=table.stage_picture(png(24, 16))))
        table.play(AddScene(name="Cellar"))
        for action in (*_PREPARED, *_OWN[system.key]):
            table.play(table.codec.action({"scene": "Cellar", **action}))
        table.play(AddScene(name="Abandoned"))
        table.undo()
        table.play(MoveToken(scene="Inn", token="Cook", to=(2, 2)))
        table.set_setting("real_dice", True)
        facts = summary(table)
    with closing(sqlite3.connect(path)) as database:
        database.execute("VACUUM")
    path.with_suffix(".json").write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for game in games().values():
        make(sample := SAMPLES / f"{game.key}-format-{newest_format()}.zidara", game)
        print(f"{sample.name}: {sample.stat().st_size // 1000} kB")
