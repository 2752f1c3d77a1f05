"""The tool that says "here"."""

from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.tool import Tool


class PingTool(Tool):
    title = "Ping"
    icon = "radar"
    key = "P"

    @property
    def hint(self) -> str:
        return "Click to point at a place on the shared screen."

    def press(self, pointer: Pointer) -> None:
        self.bench.ping(self.bench.on_map(pointer.at, 0))
