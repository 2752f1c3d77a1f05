"""The tool that says "here"."""

from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.tool import Tool


class PingTool(Tool):
    title = "Ping"
    icon = "radar"
    key = "P"

    _held = False

    @property
    def hint(self) -> str:
        return "Click to ping a spot on the shared screen. Hold, and a dot follows you there."

    def press(self, pointer: Pointer) -> None:
        self._held = True
        self.bench.ping(self.bench.on_map(pointer.at, 0))
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self._held:
            self.bench.point(self.bench.on_map(pointer.at, 0))

    def release(self, pointer: Pointer) -> None:
        self.cancel()

    def cancel(self) -> bool:
        held, self._held = self._held, False
        if held:
            self.bench.point(None)
        return held
