"""Undo and redo as the window offers them. A jump to another moment of the history is one step."""

from typing import Annotated, NamedTuple

import msgspec

from zidara_vtt.table import Table

_JUMPS, _MOST_JUMPS = "jumps", 20
_JUMP = "The jump to another moment."


class _Jump(NamedTuple):
    left: Annotated[int, msgspec.Meta(ge=0, le=1 << 62)]
    reached: int


class Steps:
    def __init__(self, table: Table) -> None:
        self._table = table
        # Each with the change that a plain redo would have brought back. Acting since then changes that.
        self._undone: list[tuple[_Jump, int | None]] = []

    @property
    def last(self) -> str:
        """What `undo` would take back, or nothing."""
        return _JUMP if self._is_just_made() else "".join(s.label for s in self._table.history.latest(1))

    @property
    def next(self) -> str:
        step = self._table.history.next()
        return _JUMP if self._is_just_undone() else step.label if step else ""

    def jump(self, change: int) -> None:
        left = self._table.history.head
        self._table.restore(change)
        self._keep([*self._made(), _Jump(left, change)])
        self._undone.clear()

    def undo(self) -> str:
        if not self._is_just_made():
            return self._table.undo()[0]
        *earlier, jump = self._made()
        self._table.restore(jump.left)
        self._keep(earlier)
        self._undone.append((jump, self._ahead()))
        return _JUMP

    def redo(self) -> str:
        if not self._is_just_undone():
            return self._table.redo()
        self._table.restore(self._undone[-1][0].reached)
        self._keep([*self._made(), self._undone.pop()[0]])
        return _JUMP

    def _is_just_made(self) -> bool:
        history, made = self._table.history, self._made()
        return bool(made) and made[-1].reached == history.head and bool(history.annals.moment(made[-1].left))

    def _made(self) -> list[_Jump]:
        """They are a setting, so that one can be undone after a restart."""
        try:
            return msgspec.convert(self._table.setting(_JUMPS), list[_Jump])
        except msgspec.ValidationError:
            return []

    def _keep(self, jumps: list[_Jump]) -> None:
        self._table.set_setting(_JUMPS, jumps[-_MOST_JUMPS:])

    def _is_just_undone(self) -> bool:
        jump, ahead = self._undone[-1] if self._undone else (None, None)
        return jump is not None and (jump.left, ahead) == (self._table.history.head, self._ahead())

    def _ahead(self) -> int | None:
        step = self._table.history.next()
        return step.id if step else None
