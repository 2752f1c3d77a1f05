"""Shows which piece is selected, and lights the boxes that it can reach."""

from msgspec.structs import replace

from zidara_vtt.views.canvas import CanvasView, Dressing


def lit(canvas: CanvasView, dressing: Dressing, selected: int) -> CanvasView:
    """`selected` is a piece, or its token. One that the dressing gives no reach changes nothing."""
    if not dressing.reach:
        return canvas
    piece = next((token.owner for token in canvas.tokens if token.id == selected), selected)
    if (reach := dressing.reach.get(piece)) is None:
        return canvas
    boxes = (replace(box, glow=reach.get(box.id), chosen=piece * box.has(piece)) for box in canvas.boxes)
    return replace(canvas, boxes=tuple(boxes))
