"""Where an arrow key leads among cards and their parts."""

from typing import Any

from PySide6.QtCore import Qt

from zidara_vtt.ui.widgets.cards.card import WHOLE
from zidara_vtt.ui.widgets.cards.shelf import Shelf, Spot

# Each key's step, and whether it is a vertical one.
ARROWS: dict[int, tuple[int, bool]] = {
    Qt.Key.Key_Up: (-1, True),
    Qt.Key.Key_Down: (1, True),
    Qt.Key.Key_Left: (-1, False),
    Qt.Key.Key_Right: (1, False),
}


def next_spot(shelf: Shelf[Any], spot: Spot, key: int) -> Spot | None:
    """Along the list from card to card; across it into a card's parts. None past either end."""
    step, vertical = ARROWS[key]
    ids = shelf.ids()
    row = ids.index(spot.id) + step
    neighbour = Spot(ids[row]) if 0 <= row < len(ids) else None
    if spot.key == WHOLE and vertical != bool(shelf.strip_height):
        return neighbour
    if spot.key != WHOLE and vertical:
        off_card = neighbour if step > 0 and not shelf.strip_height else Spot(spot.id)
        return _next_line(shelf, spot, step) or off_card
    stops = shelf.laid(spot.id).stops()
    place = (stops.index(spot.key) if spot.key in stops else 0) + step
    return Spot(spot.id, stops[place]) if 0 <= place < len(stops) else neighbour


def _next_line(shelf: Shelf[Any], spot: Spot, step: int) -> Spot | None:
    laid = shelf.laid(spot.id)
    here = laid.box_of(spot.key)
    beyond = []
    for key in laid.stops()[1:]:
        offset = laid.box_of(key).center() - here.center()
        if offset.y() * step > here.height() / 2:
            beyond.append((abs(offset.y()) * 20 + abs(offset.x()), key))
    return Spot(spot.id, min(beyond)[1]) if beyond else None
