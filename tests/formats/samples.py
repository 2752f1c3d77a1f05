"""Small maps and pictures, made on the spot."""

import json
from base64 import b64encode
from pathlib import Path

import pyvips

SHARED_MAPS = Path(__file__).resolve().parents[3] / "shared" / "maps"
RED, BLUE = [220, 30, 30], [30, 30, 220]


def flat(width, height, colour=RED):
    return (pyvips.Image.black(width, height) + colour).cast("uchar").copy(interpretation="srgb")


def halves(width=80, height=60):
    """Red on the left and blue on the right."""
    return flat(width // 2, height, RED).join(flat(width // 2, height, BLUE), "horizontal")


def noise(side=200):
    """It doesn't compress, so that cutting the file short cuts the pixels."""
    bands = [pyvips.Image.gaussnoise(side, side, seed=seed) for seed in range(3)]
    return bands[0].bandjoin(bands[1:]).cast("uchar").copy(interpretation="srgb")


def png(width=80, height=60):
    return halves(width, height).write_to_buffer(".png")


def point(x, y):
    return {"x": x, "y": y}


def line(*points):
    return [point(*each) for each in points]


def portal(start, end, closed=True):
    # As in Arkenforge's files, the position is of no use.
    return {"position": point(1, 0), "bounds": line(start, end), "rotation": 0, "closed": closed}


def uvtt(origin=(0, 0), size=(4, 3), cell=20, picture=None, **fields):
    """A room with one wall, unless `fields` say otherwise."""
    resolution = {"map_origin": point(*origin), "map_size": point(*size), "pixels_per_grid": cell}
    image = b64encode(png() if picture is None else picture).decode()
    usual = {"line_of_sight": [line((0, 0), (4, 0))], "portals": [], "lights": [], "image": image}
    return json.dumps({"format": 0.3, "resolution": resolution, **usual, **fields}).encode()
