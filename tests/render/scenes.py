"""View records to draw, and ways to read pixels."""

import numpy as np
import pyvips
from PySide6.QtGui import QImage

from zidara_vtt.errors import UserError
from zidara_vtt.render.names import NamePlates
from zidara_vtt.storage.store import picture_hash
from zidara_vtt.views.canvas import (
    ArrowView,
    Badge,
    CanvasView,
    DoorView,
    End,
    GroundTagView,
    MapView,
    TokenView,
    ZoneView,
)

PAPER = MapView((20, 12), "", None, 100.0, (0.0, 0.0), True, ((1, 4, 14, 4), (1, 8, 9, 8), (10, 8, 14, 8)))
RED, GREEN, BLUE, WHITE = (200, 30, 30), (30, 200, 30), (30, 30, 200), (250, 250, 250)


class Album(dict):
    """Pictures by hash, as a campaign keeps them."""

    def add(self, data):
        self[picture_hash(data)] = data
        return picture_hash(data)

    def __call__(self, picture):
        if picture not in self:
            raise UserError("A picture is missing.")
        return self[picture]


def quarters(width, height, suffix=".png"):
    """Red and green above, blue and white below."""
    corners = pyvips.Image.new_from_array(np.array([[RED, GREEN], [BLUE, WHITE]], dtype=np.uint8))
    return corners.zoom(width // 2, height // 2).copy(interpretation="srgb").write_to_buffer(suffix)


def pictured(album, data, image_px, cell_px, offset_px=(0.0, 0.0), walls=()):
    size = tuple(int((image_px[axis] - offset_px[axis]) / cell_px) for axis in (0, 1))
    return MapView(size, album.add(data), image_px, cell_px, offset_px, False, walls)


def bare(map=PAPER, scene=1, doors=(), zones=(), tokens=(), arrows=()):
    return CanvasView(scene, map, doors, zones, tokens, arrows)


def end(token):
    return End((token.at[0] + token.size / 2, token.at[1] + token.size / 2), token.size / 2)


def fight(map=PAPER, first_id=10):
    """Something of every kind. Its ids count up from `first_id`, or down if that is negative."""
    ids = (abs(number) for number in range(first_id, first_id + 99))
    badges = Badge("Inspired", 6, True), Badge("Prone", 0, False)
    tokens = bram, isolde, vesk, left, right, *_ = (
        TokenView(next(ids), "Bram", (9, 5), 1, "", 1, "crew"),
        TokenView(next(ids), "Isolde", (8, 6), 1, "", 2, "crew"),
        TokenView(next(ids), "Vesk", (16, 6), 1, "", 3, "crew", badges),
        TokenView(next(ids), "Left Warden", (11, 4), 1, "", 4, "foe", aims=True),
        TokenView(next(ids), "Right Warden", (12, 6), 1, "", 5, "foe", aims=True),
        TokenView(next(ids), "Maid", (3, 2), 1, "", 6, "foe", hidden=True),
        TokenView(next(ids), "Ogre <b>&", (2, 5), 2, "", 7, "foe", down=True),
        TokenView(next(ids), "Rat 2", (3.3, 6.2), 1, ""),
    )
    tags = GroundTagView("Crates"), GroundTagView("Loose Tile", hidden=True)
    zones = (
        ZoneView(next(ids), "The vault", ((15, 2), (19, 2), (19, 9), (15, 9)), tags, False),
        ZoneView(next(ids), "Stair", ((3, 1), (5, 1), (5, 4), (3, 4)), (), True),
        ZoneView(next(ids), "Passage", ((7, 9), (12, 9), (12, 11), (7, 11)), (), False, hidden=True),
    )
    doors = (
        DoorView(next(ids), (9, 8, 10, 8), "door", False),
        DoorView(next(ids), (14, 5, 14, 7), "door", True),
        DoorView(next(ids), (1, 5, 1, 6), "window", False),
        DoorView(next(ids), (4, 8, 5, 8), "door", False, secret=True),
    )
    arrows = (
        ArrowView(next(ids), end(left), end(bram), (10,), "Pin him"),
        ArrowView(next(ids), end(left), end(bram), (6,), "Again"),
        ArrowView(next(ids), end(left), end(vesk), (8, 4), "Low sweep"),
        ArrowView(next(ids), end(right), end(isolde), (10,), "Spear", hidden=True),
        ArrowView(next(ids), None, end(isolde), (12,), "From the dark"),
    )
    return CanvasView(1, map, doors, zones, tokens, arrows)


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def is_near(pixel, colour, within=6):
    return bool(np.abs(np.array(pixel[:3], dtype=int) - colour).max() <= within)


def name_plates(tokens, style):
    return NamePlates(style).of(tokens)
