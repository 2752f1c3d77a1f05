"""Commands on the campaign's scenes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from zidara_vtt.model.actions.scenes import AddScene, RemoveScene, RenameScene, ShowScene
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.popups import NamePopup
from zidara_vtt.ui.session import Session


def scene_name(session: Session) -> str:
    return next(scene.name for scene in session.gm.scenes if scene.id == session.scene)


def scene_list(session: Session) -> list[Command]:
    """A command to look at each scene."""

    def looking_at(scene: int) -> bool:
        return session.scene == scene

    return [
        Command(
            f"scene.go.{scene.id}",
            "Scene",
            shorten(scene.name, 50) + ("  ● on the shared screen" if scene.on_show else ""),
            partial(session.look_at, scene.id),
            checked=partial(looking_at, scene.id),
        )
        for scene in session.gm.scenes
    ]


def scene_commands(window: QWidget, session: Session) -> list[Command]:
    def add_named(name: str) -> None:
        if session.submit(AddScene(name=name)):
            session.look_at(session.gm.scenes[-1].id)

    def add() -> None:
        NamePopup(window, "Name of the new scene", f"Scene {len(session.gm.scenes) + 1}", add_named).pop_up()

    def rename_to(name: str) -> None:
        session.submit(RenameScene(name=name))

    def rename() -> None:
        NamePopup(window, "Name of the scene", scene_name(session), rename_to).pop_up()

    def remove() -> None:
        name = scene_name(session)
        if session.submit(RemoveScene()):
            session.noticed.emit(f"Removed the scene {name}. Undo brings it back.")

    def step(by: int) -> None:
        ids = [scene.id for scene in session.gm.scenes]
        session.look_at(ids[(ids.index(session.scene) + by) % len(ids)])

    def several() -> bool:
        return len(session.gm.scenes) > 1

    def show() -> None:
        session.submit(ShowScene())

    def unseen() -> bool:
        return not session.on_show

    go = partial(Command, menu="Scene", group="go", enabled=several)
    edit = partial(Command, menu="Scene", group="edit")
    return [
        go(id="scene.next", title="Next scene", run=partial(step, 1), keys=("Ctrl+PgDown",)),
        go(id="scene.previous", title="Previous scene", run=partial(step, -1), keys=("Ctrl+PgUp",)),
        edit(id="scene.show", title="Show to players", run=show, keys=("Ctrl+Shift+S",), enabled=unseen),
        edit(id="scene.add", title="Add a scene", run=add, keys=("Ctrl+Shift+N",)),
        edit(id="scene.rename", title="Rename this scene", run=rename),
        edit(id="scene.remove", title="Remove this scene", run=remove),
    ]
