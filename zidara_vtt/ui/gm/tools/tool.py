"""The bases of tools and of their drags."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench


class Tool:
    title: str
    icon: ClassVar[str]
    key: ClassVar[str]

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    @property
    def hint(self) -> str:
        raise NotImplementedError

    @property
    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    @property
    def is_dragging(self) -> bool:
        """If so, the selected box or pin may not be where the view has it."""
        return False

    @property
    def options(self) -> QWidget | None:
        """A strip shown above the map while the tool is chosen. Always the same widget."""
        return None

    def marks(self, style: Style) -> list[Mark]:
        """Its preview."""
        return []

    def press(self, pointer: Pointer) -> None:
        pass

    def move(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def wants_key(self, key: int) -> bool:
        return False

    def take_key(self, key: int) -> None:
        pass

    def refresh(self) -> None:
        """What is on the map has changed."""

    def cancel(self) -> bool:
        """Drop the gesture in progress. False if there was none."""
        return False


class Drag:
    """A preview, which changes nothing until `finish`."""

    hint = "Esc cancels."

    def __init__(self, bench: Bench, start: Pointer) -> None:
        self.bench = bench
        self.start = start

    def move(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def marks(self, style: Style) -> list[Mark]:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """Take away whatever it shows besides its marks."""
