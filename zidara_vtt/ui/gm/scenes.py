"""Commands on the campaign's scenes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from zidara_vtt.model.actions.scenes import (
    AddScene,
    DuplicateScene,
    HideSceneName,
    MoveScene,
    RemoveScene,
    RenameScene,
    ShowScene,
)
from zidara_vtt.model.scene import Scene
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.banner import Banner, Offer
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.popups import NamePopup
from zidara_vtt.ui.session import Session
from zidara_vtt.views.showing import Showing

PREPARE = "Prepare its map in private"


def scene_name(session: Session) -> str:
    return session.table.shown.get(Scene, session.scene).name


def _name_is_secret(session: Session) -> bool:
    return session.table.shown.get(Scene, session.scene).secret_name


def scene_list(session: Session) -> list[Command]:
    """The switcher's list of scenes, and the commands that rearrange it."""
    return [*go_commands(session), *_arranging(session)]


def go_commands(session: Session) -> list[Command]:
    """A command to look at each scene, and in private at each map attached in it."""

    def looking_at(scene: int) -> bool:
        return session.scene == scene

    return [
        Command(
            f"scene.go.{scene.id}",
            "Scene",
            "↳ " * (scene is not listed)
            + shorten(scene.name, 50)
            + ("  ● on the shared screen" if scene.on_show else ""),
            partial(session.look_at, scene.id),
            checked=partial(looking_at, scene.id),
        )
        for listed in session.gm.scenes
        for scene in (listed, *listed.maps)
    ]


def _place(session: Session) -> int:
    return [scene.id for scene in session.gm.scenes].index(session.home)


def _is_listed(session: Session) -> bool:
    return session.home == session.scene


def _arranging(session: Session) -> list[Command]:
    def duplicate() -> None:
        if session.submit(DuplicateScene()):
            session.look_at(session.gm.scenes[_place(session) + 1].id)

    def can_move(by: int) -> bool:
        return _is_listed(session) and 0 <= _place(session) + by < len(session.gm.scenes)

    def move(by: int) -> None:
        session.submit(MoveScene(to=_place(session) + 1 + by))

    arrange = partial(Command, menu="Scene", group="arrange")
    return [
        arrange(
            id="scene.duplicate",
            title="Duplicate this scene",
            run=duplicate,
            enabled=partial(_is_listed, session),
        ),
        *(
            arrange(
                id=f"scene.{way}",
                title=f"Move this scene {way}",
                run=partial(move, by),
                keys=(f"Ctrl+Shift+{key}",),
                enabled=partial(can_move, by),
            )
            for way, by, key in (("up", -1, "PgUp"), ("down", 1, "PgDown"))
        ),
    ]


def _ask_title(window: QWidget, session: Session, then: Callable[[str], object]) -> None:
    offered = "" if _name_is_secret(session) else scene_name(session)
    NamePopup(window, "Title card, for the players to read", offered, then).pop_up()


def title_commands(window: QWidget, session: Session) -> list[Command]:
    ask = partial(_ask_title, window, session, session.show_title)
    return [Command("screen.title", "Screen", "Title card…", ask, ("Ctrl+Shift+T",), "showing")]


def scene_commands(window: QWidget, session: Session, banner: Banner) -> list[Command]:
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
        session.look_at(session.gm.scenes[(_place(session) + by) % len(session.gm.scenes)].id)

    def several() -> bool:
        return len(session.gm.scenes) > 1

    def show() -> None:
        if session.submit(ShowScene()) and session.showing == Showing():
            offer = Offer("Title card…", partial(_ask_title, window, session, session.show_title))
            banner.notice(f"{scene_name(session)} is on the shared screen.", offer)

    def show_behind(title: str) -> None:
        # The card first, so that no frame of the scene is seen before it.
        if session.show_title(title):
            session.submit(ShowScene())

    def unseen() -> bool:
        return _is_listed(session) and not session.on_show

    go = partial(Command, menu="Scene", group="go", enabled=several)
    edit = partial(Command, menu="Scene", group="edit")
    return [
        go(id="scene.next", title="Next scene", run=partial(step, 1), keys=("Ctrl+PgDown",)),
        go(id="scene.previous", title="Previous scene", run=partial(step, -1), keys=("Ctrl+PgUp",)),
        edit(id="scene.show", title="Show to players", run=show, keys=("Ctrl+Shift+S",), enabled=unseen),
        edit(
            id="scene.show_titled",
            title="Show to players behind a title card…",
            run=partial(_ask_title, window, session, show_behind),
            enabled=unseen,
        ),
        edit(id="scene.add", title="Add a scene", run=add, keys=("Ctrl+Shift+N",)),
        edit(id="scene.rename", title="Rename this scene", run=rename),
        edit(
            id="scene.secret_name",
            title="Its name is a secret",
            run=lambda: session.submit(HideSceneName(hidden=not _name_is_secret(session))),
            checked=partial(_name_is_secret, session),
        ),
        edit(id="scene.remove", title="Remove this scene", run=remove, enabled=partial(_is_listed, session)),
        *_arranging(session),
    ]
