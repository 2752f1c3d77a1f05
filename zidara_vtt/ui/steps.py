"""Undo and redo as the window offers them. A jump to another moment of the history is one step."""

from typing import NamedTuple

from zidara_vtt.table import Table

_JUMP = "The jump to another moment."


class _Jump(NamedTuple):
    left: int
    reached: int


class Steps:
    """Jumps are remembered until the campaign is closed. After that, what one left is an abandoned branch."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._made: list[_Jump] = []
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
        self._made.append(_Jump(left, change))
        self._undone.clear()

    def undo(self) -> str:
        if not self._is_just_made():
            return self._table.undo()[0]
        self._table.restore(self._made[-1].left)
        self._undone.append((self._made.pop(), self._ahead()))
        return _JUMP

    def redo(self) -> str:
        if not self._is_just_undone():
            return self._table.redo()
        self._table.restore(self._undone[-1][0].reached)
        self._made.append(self._undone.pop()[0])
        return _JUMP

    def _is_just_made(self) -> bool:
        return bool(self._made) and self._made[-1].reached == self._table.history.head

    def _is_just_undone(self) -> bool:
        jump, ahead = self._undone[-1] if self._undone else (None, None)
        return jump is not None and (jump.left, ahead) == (self._table.history.head, self._ahead())

    def _ahead(self) -> int | None:
        step = self._table.history.next()
        return step.id if step else None
