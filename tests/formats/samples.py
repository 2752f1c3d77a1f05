"""Small maps and pictures, made on the spot."""

import json
from base64 import b64encode
from pathlib import Path

import numpy as np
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


def ruled(width=640, height=480, cell=40.0, offset=(0, 0), ink=90):
    """Mottled paper with a square grid on it."""
    paper = np.random.default_rng(1).normal(215, 6, (height, width))
    for axis, length in enumerate((width, height)):
        away = (np.arange(length) + 0.5 - offset[axis] + cell / 2) % cell - cell / 2
        paper -= np.expand_dims(np.clip(1.3 - abs(away), 0, 1), axis) * ink
    return pyvips.Image.new_from_array(paper).cast("uchar").copy(interpretation="b-w").colourspace("srgb")


def photo():
    """A sheet of 16 × 12 cells on a dark table, from (80, 60) to (720, 540), stored on its side."""
    image = ruled().embed(80, 60, 800, 600, extend="background", background=[50, 40, 30]).rot270().copy()
    image.set_type(pyvips.GValue.gint_type, "orientation", 6)
    return image.write_to_buffer(".jpg", Q=90)


def pdf(*pages, trailer=""):
    """Each page is 400 × 300 points, and is given as its drawing operators."""
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for index, page in enumerate(pages):
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 300]/Contents {4 + 2 * index} 0 R>>")
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj{body}\nendobj\n"
    end = f"trailer<</Root 1 0 R/Size {len(objects) + 1}{trailer}>>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + end).encode()


RED_PAGE, BLUE_PAGE = "1 0 0 rg 0 0 400 300 re f", "0 0 1 rg 0 0 400 300 re f"


def colour(picture, x, y):
    return [round(value) for value in pyvips.Image.new_from_buffer(picture, "")(int(x), int(y))]
