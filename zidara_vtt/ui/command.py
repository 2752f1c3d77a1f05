"""A command as data. One table of these feeds menus, shortcuts, the search and the manual."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Menu = Literal["Campaign", "Edit", "Scene", "Map", "Play", "Screen", "View", "Help"]


@dataclass(frozen=True)
class Command:
    """Keys without Ctrl or Alt never steal typing: they work on the map, or where nothing else wants them.

    Commands of one `group` stand together in their menu. `checked` makes it a switch. `detail` names what it
    would act on just now, as in "Undo: Bram moves".
    """

    id: str
    menu: Menu
    title: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    group: str = ""
    icon: str = ""
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    detail: Callable[[], str] = lambda: ""
    under: str = ""
    """The title of a submenu, for a run of commands that would make their menu too tall."""
    found_by: str = ""
    """The search offers it only if this is typed, because it would be drastic to run by chance."""
