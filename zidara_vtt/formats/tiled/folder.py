"""Which files a map may name: those in its own folder or near it, and none by way of a link."""

import os
from pathlib import Path, PureWindowsPath

from zidara_vtt import limits
from zidara_vtt.errors import FileError

_LONGEST_LINK = 1_000


class Folder:
    def __init__(self, name: str) -> None:
        self._name = name
        self.map = Path(os.path.realpath(name))
        self._top = _top(self.map.parent)
        self._found: dict[tuple[str, Path], Path] = {}

    def find(self, link: str, beside: Path, what: str) -> Path:
        if (link, beside) not in self._found:
            if len(self._found) >= limits.TILED_FILES:
                raise FileError(f"{self._name} names more than the limit of {limits.TILED_FILES:,} files.")
            self._found[link, beside] = self._look(link, beside.parent, what)
        return self._found[link, beside]

    def _look(self, link: str, folder: Path, what: str) -> Path:
        """A full path or an address belongs to another machine, so only its last part is looked for."""
        foreign = PureWindowsPath(link[-_LONGEST_LINK:])
        places = [folder / foreign.name]
        if not foreign.anchor and ":" not in link:
            places.insert(0, folder.joinpath(*foreign.parts))
        faults = []
        for place in places:
            path = Path(os.path.normpath(place))
            if not (fault := self._fault(path)):
                return path
            faults.append(fault)
        raise FileError(f'{self._name} needs the {what} "{link[:200]}", which {faults[0]}.')

    def _fault(self, path: Path) -> str:
        if not path.is_relative_to(self._top):
            return "lies too far outside the map's folder. Put a copy beside the file that names it"
        try:
            # From the top, so that not even a look goes through a link.
            steps = (step for step in (*reversed(path.parents), path) if self._top in step.parents)
            if any(step.is_symlink() for step in steps):
                return "is reached by a link. Put a copy in its place"
            return "" if path.is_file() else "is missing"
        except OSError:
            return "is missing"


def _top(folder: Path) -> Path:
    """Projects keep their art beside their maps' folder. The home folder is no project."""
    home = Path(os.path.realpath(os.path.expanduser("~")))  # noqa: PTH111 (Path.home raises if there is none)
    for parent in folder.parents[: limits.TILED_FOLDERS_UP]:
        if parent == parent.parent or home.is_relative_to(parent):
            break
        folder = parent
    return folder
