"""What the GM's map says while there is nothing on it."""

from zidara_vtt.render import theme
from zidara_vtt.render.ground import extent
from zidara_vtt.render.labels import Label, Line
from zidara_vtt.render.marks import Style
from zidara_vtt.views.canvas import CanvasView
from zidara_vtt.views.drawing import DrawingView

_INVITATION = (
    Line("Drop a map here", 22, theme.INK, bold=True),
    Line("Or press D to draw one. Right-click to add a token.", 13, "#5c564b", longest=40),
)
_NO_GRID = (
    Line("An empty sheet", 22, theme.INK, bold=True),
    Line("Press L and click to add a box. Or drop a map here.", 13, "#5c564b", longest=40),
)


def notices(canvas: CanvasView, style: Style, *, opening: bool) -> list[Label]:
    middle = extent(canvas.map).center() * style.cell
    top = middle.x(), middle.y() - 24
    if opening:
        return [Label(style, (Line("Opening the map…", 17),), top)]
    lines = _INVITATION if canvas.map.grid_drawn else _NO_GRID
    return [Label(style, lines, top, pale=True)] if _is_blank(canvas) else []


def _is_blank(canvas: CanvasView) -> bool:
    map = canvas.map
    ground = map.picture or map.walls or map.drawing != DrawingView() or any(z.outline for z in canvas.zones)
    return not (ground or canvas.doors or canvas.tokens or canvas.boxes or canvas.pins)
