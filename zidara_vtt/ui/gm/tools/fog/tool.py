"""The tool that reveals and hides ground, and tends the lights."""

from functools import cached_property

from PySide6.QtWidgets import QWidget

from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.fog.lights import LightMode
from zidara_vtt.ui.gm.tools.fog.modes import BrushMode, Mode, PolygonMode, RectangleMode, RoomMode
from zidara_vtt.ui.gm.tools.fog.strip import Strip
from zidara_vtt.ui.gm.tools.tool import Tool


class FogTool(Tool):
    title = "Fog"
    icon = "cloud-fog"
    key = "F"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.hiding = False
        given = bench, lambda: self.hiding
        self.brush, self.lights = BrushMode(*given), LightMode(*given)
        self.modes = RoomMode(*given), self.brush, RectangleMode(*given), PolygonMode(*given), self.lights
        self.mode: Mode = self.modes[0]

    @cached_property
    def _strip(self) -> Strip:
        return Strip(self)

    @property
    def options(self) -> QWidget:
        return self._strip

    @property
    def hint(self) -> str:
        return self.mode.hint

    def choose(self, mode: Mode) -> None:
        self.mode.cancel()
        self.mode = mode
        self._stir()

    def set_hiding(self, hiding: bool) -> None:
        self.hiding = hiding
        self._stir()

    def set_width(self, width: float) -> None:
        self.brush.width = width
        self._stir()

    def marks(self, style: Style) -> list[Mark]:
        return self.mode.marks(style)

    def press(self, pointer: Pointer) -> None:
        self.mode.press(pointer)

    def move(self, pointer: Pointer) -> None:
        self.mode.move(pointer)

    def release(self, pointer: Pointer) -> None:
        self.mode.release(pointer)
        self._strip.refresh()

    def double_click(self, pointer: Pointer) -> None:
        self.mode.double_click(pointer)

    def wants_key(self, key: int) -> bool:
        return self.mode.wants_key(key) or self._mode_of(key) is not None

    def take_key(self, key: int) -> None:
        if mode := self._mode_of(key):
            self.choose(mode)
        else:
            self.mode.take_key(key)
            self._strip.refresh()

    def refresh(self) -> None:
        self.mode.refresh()

    def cancel(self) -> bool:
        dropped = self.mode.cancel()
        self._strip.refresh()
        return dropped

    def _mode_of(self, key: int) -> Mode | None:
        return next((mode for mode in self.modes if ord(mode.key) == key), None)

    def _stir(self) -> None:
        self._strip.refresh()
        self.bench.stirred.emit()
