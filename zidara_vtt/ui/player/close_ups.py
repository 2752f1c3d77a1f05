"""A handout that is too long to read at once is shown whole, and then a part to a leaf."""

from math import ceil

import pyvips
from PySide6.QtCore import QRectF, QSizeF

from zidara_vtt.errors import UserError
from zidara_vtt.render.pictures import Pictures

Size = tuple[int, int]
WHOLE = QRectF(0, 0, 1, 1)
_MOST_PARTS = 8
_OVERLAP = 0.1
# How many times as long as its parts a picture must be.
_LONG = 2
_sizes: dict[str, Size] = {}


def size_of(pictures: Pictures, picture: str) -> Size:
    """From its header, and (0, 0) if there is none to read. A picture's name is its hash, so this is kept."""
    if picture and picture not in _sizes:
        try:
            image = pyvips.Image.new_from_buffer(pictures(picture), "")
        except (UserError, pyvips.Error):
            return 0, 0
        _sizes[picture] = image.width, image.height
    return _sizes.get(picture, (0, 0))


def close_ups(size: Size, room: QSizeF) -> list[QRectF]:
    """As shares of the picture: squares down a tall one, or screenfuls along a wide one."""
    width, height = size
    if width <= room.width() and height <= room.height():
        return []
    tall = height > width
    length = height / width if tall else width / height / (room.width() / room.height())
    if length < _LONG:
        return []
    count = min(ceil(length), _MOST_PARTS)
    share = (1 + _OVERLAP) / count
    starts = (place * (1 - share) / (count - 1) for place in range(count))
    return [QRectF(0, start, 1, share) if tall else QRectF(start, 0, share, 1) for start in starts]
