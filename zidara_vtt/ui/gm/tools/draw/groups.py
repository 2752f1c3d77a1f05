"""The modes of the tool that draws maps, as its strip groups them."""

from zidara_vtt.ui.gm.tools.draw import fittings, shapes, stamps, writing
from zidara_vtt.ui.gm.tools.draw.edit import EditMode
from zidara_vtt.ui.gm.tools.draw.mode import Mode

GROUPS: tuple[tuple[type[Mode], ...], ...] = (
    (EditMode,),
    (shapes.RoomMode, shapes.RoundMode, shapes.PolygonMode, shapes.CaveMode, shapes.CorridorMode),
    (shapes.WallMode, fittings.DoorMode, fittings.StairsMode, fittings.PillarMode),
    (shapes.WaterMode, shapes.DifficultMode, stamps.StampMode),
    (writing.LabelMode, writing.InkMode, writing.EraserMode),
)
