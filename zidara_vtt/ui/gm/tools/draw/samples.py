"""The maps that come with the program, each a list of drawing actions."""

from functools import partial

from zidara_vtt.errors import UserError
from zidara_vtt.formats.reading import parse_json, read_file
from zidara_vtt.locate import sample_map
from zidara_vtt.model.actions.drawing_scenes import DrawScene
from zidara_vtt.model.scene import Scene
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.session import Session

SAMPLES = {
    "crypt": "a crypt",
    "sea-cave": "a sea cave",
    "tavern": "a tavern",
    "ruined-tower": "a ruined tower",
}


def sample_commands(session: Session) -> list[Command]:
    return [
        Command(
            f"scene.sample.{name}",
            "Scene",
            f"Add a sample map: {what}",
            partial(_add, session, name),
            group="samples",
        )
        for name, what in SAMPLES.items()
    ]


def _add(session: Session, name: str) -> None:
    try:
        first, *steps = map(parse_json, read_file(sample_map(f"{name}.jsonl")).decode().splitlines())
        action = session.table.codec.action({**first, "do": DrawScene.key(), "steps": steps})
    except UserError as error:
        session.refused.emit(str(error), None)
        return
    if session.submit(action):
        session.look_at(session.table.state.all(Scene)[-1].id)
