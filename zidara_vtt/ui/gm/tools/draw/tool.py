"""The tool that draws maps. It hands every gesture to one of its modes."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence

from zidara_vtt.render.drawing.previews import Guide
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.draw.mode import Button, Choice, Mode
from zidara_vtt.ui.gm.tools.draw.strip import Strip
from zidara_vtt.ui.gm.tools.tool import Tool

# Some keyboards need Shift for their digits.
_IGNORED = Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.ShiftModifier


class DrawTool(Tool):
    """While it is chosen, its modes' keys outrank those of play."""

    title = "Draw"
    icon = "pencil-ruler"
    key = "D"

    @cached_property
    def _groups(self) -> list[list[Mode]]:
        from zidara_vtt.ui.gm.tools.draw.groups import GROUPS

        return [[kind(self.bench) for kind in group] for group in GROUPS]

    @cached_property
    def mode(self) -> Mode:
        return self._groups[1][0]

    @cached_property
    def _strip(self) -> Strip:
        strip = Strip(self.bench, self._groups, self.choose)
        strip.show_mode(self.mode)
        self.bench.stirred.connect(self.refresh)
        return strip

    @property
    def options(self) -> Strip:
        return self._strip

    @property
    def hint(self) -> str:
        return self.mode.hint

    @property
    def cursor(self) -> Qt.CursorShape:
        return self.mode.cursor

    def choose(self, mode: Mode) -> None:
        pointer = self.mode.pointer
        self.bench.name_field.finish(keep=False)
        while self.mode.cancel():
            pass
        self.mode, mode.pointer = mode, pointer
        self.bench.stirred.emit()

    def marks(self, style: Style) -> list[Mark]:
        pointer, map = self.mode.pointer, self.bench.view.map
        if pointer is None or not map.drawing.floor or map.lattice.kind == "none":
            return self.mode.marks(style)
        return [Guide(style, map.lattice.cell_under(pointer.at), map.lattice), *self.mode.marks(style)]

    def press(self, pointer: Pointer) -> None:
        self.mode.press(pointer)

    def move(self, pointer: Pointer) -> None:
        self.mode.move(pointer)

    def release(self, pointer: Pointer) -> None:
        self.mode.release(pointer)
        self.refresh()

    def double_click(self, pointer: Pointer) -> None:
        self.mode.double_click(pointer)

    def wants_key(self, key: int) -> bool:
        return self._bound_to(key) is not None

    def take_key(self, key: int) -> None:
        if run := self._bound_to(key):
            run()
            self.refresh()

    def _bound_to(self, key: int) -> Callable[[], object] | None:
        held = QGuiApplication.keyboardModifiers()
        if Qt.Key.Key_A <= key <= Qt.Key.Key_Z and held & Qt.KeyboardModifier.ShiftModifier:
            return None
        held &= ~_IGNORED
        if not held and self.mode.wants_key(key):
            return partial(self.mode.take_key, key)
        pressed = QKeySequence(QKeyCombination(held, Qt.Key(key))).toString()
        for option in self.mode.settings:
            if not isinstance(option, Choice) and option.key == pressed:
                return option.run if not isinstance(option, Button) or option.enabled() else lambda: None
        modes = (mode for group in self._groups for mode in group)
        return next((partial(self.choose, mode) for mode in modes if mode.key == pressed), None)

    def refresh(self) -> None:
        self._strip.show_mode(self.mode)

    def cancel(self) -> bool:
        dropped = self.mode.cancel()
        self.refresh()
        return dropped
