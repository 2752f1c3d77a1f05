"""The tool that draws maps."""

from zidara_vtt.ui.gm.tools.tool import Tool


class DrawTool(Tool):
    title = "Draw"
    icon = "pencil-ruler"
    key = "D"

    @property
    def hint(self) -> str:
        return "Draw rooms, corridors and doors."
