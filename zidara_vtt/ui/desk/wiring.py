"""Small things that every game's desk does."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QDockWidget, QMenu, QWidget

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.actions.arrivals import PlaceCrew, awaited
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import PlaceToken
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.menus import submenu

T = TypeVar("T")


def raise_dock(widget: QWidget) -> None:
    if isinstance(dock := widget.parent(), QDockWidget):
        dock.raise_()


def over(tray: QWidget) -> QPoint:
    """Where a command opens its popup."""
    return tray.mapToGlobal(QPoint(tray.width() // 3, -160))


def offer_placing(
    menu: QMenu, session: Session, cell: Cell, off_map: Iterable[tuple[int, str]], everyone: str = ""
) -> None:
    """`off_map` gives each figure's id and name. `everyone` is what the game calls the whole crew."""
    placings: list[tuple[str, Action]] = [(name, PlaceToken(who=key, at=cell)) for key, name in off_map]
    if everyone and len(awaited(session.table.shown, session.table.system, session.scene)) > 1:
        placings.insert(0, (everyone, PlaceCrew(at=cell)))
    submenu(menu, "Put here", ((name, partial(session.submit, action)) for name, action in placings))


class PlayCommands(Generic[T]):
    """Collects the Play menu. `when` is asked of the game's own view."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.commands: list[Command] = []

    def add(
        self,
        group: str,
        title: str,
        run: Callable[[], object] | Action,
        key: str = "",
        when: Callable[[T], object] = lambda _: True,
        checked: Callable[[], bool] | None = None,
        under: str = "",
    ) -> None:
        session = self._session
        self.commands.append(
            Command(
                f"{session.table.system.key}.{title.lower().rstrip('…').replace(' ', '_')}",
                "Play",
                title,
                partial(session.submit, run) if isinstance(run, Action) else run,
                (key,) if key else (),
                group,
                enabled=lambda: bool(when(cast(T, session.gm.game))),
                checked=checked,
                under=under,
            )
        )
