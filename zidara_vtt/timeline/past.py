"""The campaign as it was at any moment, reached along its history, without writing."""

from collections.abc import Iterator
from typing import Any, NoReturn

from zidara_vtt.errors import FileError, Refusal
from zidara_vtt.model.records import Record
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.state import Patch, State
from zidara_vtt.storage.annals import PAGE, Moment
from zidara_vtt.table import Table
from zidara_vtt.views.countdown import COUNTDOWN
from zidara_vtt.views.log import Entry

READ_ONLY = "This is the past, and can't be changed. Go back to this moment to play on from it."
_LOG_LINES = 80


class Past(Table):
    """A table that can only be looked at. It lies over the real one, and is void once that changes."""

    def __init__(self, table: Table) -> None:
        # It shares the file, the pictures and the game, and has a state and settings of its own.
        vars(self).update(vars(table))
        self._pending, self._waiting = None, None
        self._present = table
        self._own_settings: dict[str, Any] = {COUNTDOWN: None}
        self._differing: dict[int, Record | None] = {}
        self._beyond: list[Moment] = []
        self.annals = table.history.annals
        self.at = table.history.head
        self.state = State(self._load, table.state.next_id)

    def walk_to(self, change: int, stride: int = PAGE) -> Iterator[list[Patch]]:
        """Yields each stride's patches once it is taken, so that a long way can be paused or given up."""
        for run, forward in self.annals.way(self.at, change, stride):
            yield self._take(run, forward=forward) if run else []

    def scene_of_moment(self, otherwise: int) -> int:
        """Where the last change happened. Failing that, the scene given, or else the one on show."""
        scenes = [event.scene for _, _, event in self.annals.told(self.at, self.at)]
        if self.at and not scenes:
            scenes = [side.scene for p in self.history.patches(self.at) if (side := p.after or p.before)]
        found = (self.state.find(Scene, scene) for scene in (*scenes, otherwise))
        return next((scene.within or scene.id for scene in found if scene), self.state.campaign.showing)

    def _take(self, run: list[Moment], *, forward: bool) -> list[Patch]:
        patches = self.history.net_patches(run, forward=forward)
        try:
            self.state.apply(patches)
        except KeyError:
            # Not called damage: another program may have just written, and the table not yet caught up.
            raise FileError(f"The history in {self.path} doesn't match the campaign as it is open.") from None
        for patch in patches:
            if record := patch.after or patch.before:
                self._differing[record.id] = patch.after
        for moment in run:
            if not moment.live:
                self._beyond.append(moment) if forward else self._beyond.pop()
        self.at = run[-1].id if forward else run[-1].parent
        return patches

    def _load(self, scene: int) -> list[Record]:
        same = (r for r in self._present.state.everything_in(scene) if r.id not in self._differing)
        return [*same, *(record for record in self._differing.values() if record and record.scene == scene)]

    def _entries(self, scene: int, limit: int, *, public: bool) -> list[Entry]:
        fork = self._beyond[0].parent if self._beyond else self.at
        return self.annals.log(scene, fork, [m.id for m in self._beyond[-_LOG_LINES - 1 :]], _LOG_LINES)

    def setting(self, key: str) -> Any:
        return self._own_settings[key] if key in self._own_settings else self._present.setting(key)

    def set_setting(self, key: str, value: Any) -> None:
        """Forgotten with the past itself."""
        self._own_settings[key] = value

    def close(self) -> None:
        """The file is the real table's."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise Refusal(READ_ONLY)

    play = submit = edit = answer = cancel = undo = withdraw = redo = restore = _refuse
