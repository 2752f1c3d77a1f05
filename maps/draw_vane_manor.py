"""Draws vane-manor.uvtt, the map of the Zi'Dara example. Run it with the project's Python."""

import base64
import json
from math import cos, pi, sin
from pathlib import Path
from random import Random

import numpy as np
import pyvips
import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient
from shapely import affinity

CELL = 128
SIZE = (20, 12)
GROUND, FLOOR, INK, PENCIL = "#e7dfcb", "#f8f3e6", "#221f1b", "#6d6558"
WOOD, GILT, GLASS = "#dcc39a", "#c79a45", "#d5e3e6"

CORRIDOR, STAIR, DOORWAY, VAULT = (1, 4, 14, 8), (3, 1, 5, 4), (14, 5, 15, 7), (15, 2, 19, 9)
PASSAGE, NECK = (7, 9, 12, 11), (9, 8, 10, 9)
ROOMS = shapely.union_all([shapely.box(*room) for room in (CORRIDOR, STAIR, DOORWAY, VAULT, PASSAGE, NECK)])
OUTLINE = list(ROOMS.simplify(0).exterior.coords)
# Where each is fixed, and the way it faces.
SCONCES = [(2, 4, 90), (7, 4, 90), (10, 4, 90), (13, 4, 90), (2.5, 8, -90), (6.5, 8, -90), (12.5, 8, -90)]
SCONCES += [(19, 5.5, 180), (7, 10, 0)]

chance = Random(7)


def ink(painter, width, colour=INK, fill=None):
    cap, join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.setPen(QPen(QColor(colour), width, c=cap, j=join) if width else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)


def polygon(points):
    return QPolygonF([QPointF(*point) for point in points])


def placed(painter, draw, x, y, turn=0, *details):
    painter.save()
    painter.translate(x, y)
    painter.rotate(turn)
    draw(painter, *details)
    painter.restore()


def hatching(painter):
    """Bundles of parallel strokes, each filling one cell of a Voronoi diagram."""
    seeds = [
        (x * 0.34 + chance.uniform(-0.11, 0.11), y * 0.34 + chance.uniform(-0.11, 0.11))
        for x in range(60)
        for y in range(37)
    ]
    for patch in shapely.voronoi_polygons(shapely.MultiPoint(seeds)).geoms:
        x, y = patch.centroid.coords[0]
        if ROOMS.distance(patch.centroid) > chance.uniform(0.3, 0.46) or ROOMS.contains(patch):
            continue
        ink(painter, 0, fill="#d9d0b9")
        painter.drawPolygon(polygon(patch.buffer(0.02).exterior.coords))
        strokes = shapely.MultiLineString([[(x - 1, y + n / 13), (x + 1, y + n / 13)] for n in range(-4, 5)])
        strokes = affinity.rotate(strokes, chance.uniform(0, 180)).intersection(patch.buffer(-0.018))
        ink(painter, 0.017, "#3a352d")
        for stroke in shapely.get_parts(strokes):
            painter.drawPolyline(polygon(stroke.coords))


def flagstones(painter):
    """Courses of uneven height, so that they can't be taken for the grid."""
    top = 0.83
    while top < SIZE[1]:
        height, left = chance.uniform(0.36, 0.5), chance.uniform(0, 0.5)
        while left < SIZE[0]:
            width = chance.uniform(0.45, 0.95)
            ink(painter, 0.01, "#e0d7c2", QColor(FLOOR).darker(chance.choice([100, 100, 101, 102, 103])))
            painter.drawRoundedRect(QRectF(left, top, width - 0.025, height - 0.025), 0.05, 0.05)
            if chance.random() < 0.06:
                crack = [(left + 0.2 + chance.uniform(-0.06, 0.06), top + n * 0.07) for n in range(4)]
                ink(painter, 0.011, "#b5ab96")
                painter.drawPolyline(polygon(crack))
            left += width
        top += height


def stairs(painter):
    for step in range(9):
        ink(painter, 0.022, INK, QColor(FLOOR).darker(124 - step * 3))
        painter.drawRect(QRectF(3, 1 + step * 0.31, 2, 0.31))
    for x in (3.19, 4.81):
        ink(painter, 0.018, INK, WOOD)
        painter.drawRect(QRectF(x - 0.035, 1, 0.07, 2.8))
        painter.drawEllipse(QPointF(x, 3.8), 0.085, 0.085)


def sconce(painter):
    glow = QRadialGradient(QPointF(0.2, 0), 1.25)
    glow.setColorAt(0, QColor(255, 196, 84, 105))
    glow.setColorAt(1, QColor(255, 196, 84, 0))
    painter.fillRect(QRectF(0, -1.3, 1.5, 2.6), glow)
    ink(painter, 0.035)
    painter.drawLine(QLineF(0, 0, 0.2, 0))
    ink(painter, 0.018, INK, GILT)
    painter.drawEllipse(QPointF(0.22, 0), 0.085, 0.085)
    ink(painter, 0, fill="#fff6d8")
    painter.drawEllipse(QPointF(0.22, 0), 0.04, 0.04)


def frame(painter, width, height, canvas):
    box = QRectF(-width / 2, -height / 2, width, height)
    ink(painter, 0.018, INK, GILT)
    painter.drawRect(box)
    ink(painter, 0.01, INK, canvas)
    inside = box.adjusted(0.05, 0.05, -0.05, -0.05)
    painter.drawRect(inside)
    painter.setClipRect(inside, Qt.ClipOperation.IntersectClip)


def portrait(painter, canvas):
    frame(painter, 0.46, 0.42, canvas)
    ink(painter, 0, fill=INK)
    painter.drawEllipse(QPointF(0, 0.19), 0.14, 0.14)
    ink(painter, 0.01, INK, "#efd9bb")
    painter.drawEllipse(QPointF(0, -0.03), 0.062, 0.078)


def landscape(painter, sky):
    frame(painter, 0.92, 0.64, sky)
    ink(painter, 0, fill="#fbf1cf")
    painter.drawEllipse(QPointF(chance.uniform(-0.25, 0.25), -0.13), 0.065, 0.065)
    for level, colour in ((0.02, "#8d9a83"), (0.14, "#5c6b5a")):
        phase = chance.uniform(0, 6)
        ridge = [(n / 20, level + 0.06 * sin(n / 2.4 + phase)) for n in range(-10, 11)]
        ink(painter, 0.008, INK, colour)
        painter.drawPolygon(polygon([*ridge, (0.5, 0.4), (-0.5, 0.4)]))


def sigil(painter):
    ink(painter, 0.02, "#6f5a8c")
    for radius in (0.45, 0.36):
        painter.drawEllipse(QPointF(), radius, radius)
    ink(painter, 0.013, "#6f5a8c")
    painter.drawPolygon(polygon((0.36 * sin(n * 6 * pi / 7), -0.36 * cos(n * 6 * pi / 7)) for n in range(7)))
    for n in range(21):
        x, y = sin(n * 2 * pi / 21), cos(n * 2 * pi / 21)
        painter.drawLine(QLineF(x * 0.385, y * 0.385, x * 0.425 + chance.uniform(-0.02, 0.02), y * 0.425))


def crate(painter, side):
    box = QRectF(-side / 2, -side / 2, side, side)
    painter.fillRect(box.translated(0.04, 0.05), QColor(0, 0, 0, 40))
    ink(painter, 0.024, INK, WOOD)
    painter.drawRect(box)
    inner = box.adjusted(0.07, 0.07, -0.07, -0.07)
    ink(painter, 0.01, PENCIL)
    for n in range(1, 5):
        y = inner.top() + inner.height() * n / 5
        painter.drawLine(QLineF(inner.left(), y, inner.right(), y))
    for width, colour in ((0.085, INK), (0.06, WOOD)):
        ink(painter, width, colour)
        painter.drawLine(inner.topLeft(), inner.bottomRight())
    ink(painter, 0.013)
    painter.drawRect(inner)


def barrel(painter):
    ink(painter, 0.024, INK, WOOD)
    painter.drawEllipse(QPointF(), 0.26, 0.26)
    ink(painter, 0.011)
    painter.drawEllipse(QPointF(), 0.21, 0.21)
    for y, half in ((-0.1, 0.18), (0, 0.21), (0.1, 0.18)):
        painter.drawLine(QLineF(-half, y, half, y))


def skylight(painter):
    """Overhead, so it is dashed, with its moonlight on the floor and a rope let down from it."""
    ink(painter, 0, fill=GLASS)
    painter.setOpacity(0.7)
    for x in (-0.72, 0.04):
        for y in (-0.72, 0.04):
            painter.drawRect(QRectF(x, y, 0.68, 0.68))
    painter.setOpacity(1)
    painter.setPen(QPen(QColor(PENCIL), 0.018, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(-0.8, -0.8, 1.6, 1.6))
    turns = [(0.04 + n * 0.0032, n * 0.22) for n in range(78)]
    rope = QPainterPath()
    rope.addPolygon(polygon((0.25 + r * cos(a), 0.3 + r * sin(a)) for r, a in turns))
    rope.cubicTo(QPointF(0.6, -0.1), QPointF(0.1, -0.45), QPointF(-0.35, -0.4))
    for width, colour in ((0.062, INK), (0.04, "#cfae78")):
        ink(painter, width, colour)
        painter.drawPath(rope)


def furnish(painter):
    stairs(painter)
    for x, y, turn in SCONCES:
        placed(painter, sconce, x, y, turn)
    for x, y in ((11.5, 4.5), (12.5, 6.5)):
        placed(painter, sigil, x, y)
    placed(painter, skylight, 17.5, 6.9)
    for x, turn, sky in ((15.85, -5, "#b9cfd8"), (17, 2, "#e3b98f"), (18.15, 6, "#9aa3c2")):
        placed(painter, landscape, x, 2.52, turn, sky)
    for x, y, turn, side in ((15.52, 8.48, 3, 0.7), (16.25, 8.58, -9, 0.52), (18.5, 8.5, -4, 0.68)):
        placed(painter, crate, x, y, turn, side)
    placed(painter, crate, 18.55, 3.7, 12, 0.56)
    for x, y in ((11.6, 10.6), (11.05, 10.64), (11.62, 10.04)):
        placed(painter, barrel, x, y, chance.uniform(0, 180))


def draw():
    image = QImage(SIZE[0] * CELL, SIZE[1] * CELL, QImage.Format.Format_RGBX8888)
    image.fill(QColor(GROUND))
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(CELL, CELL)
    hatching(painter)
    floor = QPainterPath()
    floor.addPolygon(polygon(OUTLINE))
    painter.fillPath(floor, QColor("#f1ead9"))
    painter.setClipPath(floor)
    flagstones(painter)
    furnish(painter)
    painter.strokePath(floor.translated(0.05, 0.07), QPen(QColor(60, 45, 20, 34), 0.2))
    painter.setClipping(False)
    painter.strokePath(floor, QPen(QColor(INK), 0.11, j=Qt.PenJoinStyle.MiterJoin))
    for x, canvas in ((5.9, "#7d4a45"), (8, "#4f6660"), (9, "#575a7a"), (12.2, "#77653f")):
        placed(painter, portrait, x, 3.98, chance.uniform(-2, 2), canvas)
    painter.end()
    pixels = np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]
    return pyvips.Image.new_from_array(pixels).copy(interpretation="srgb").webpsave_buffer(Q=88, strip=True)


def xy(x, y):
    return {"x": x, "y": y}


def main():
    door = {"position": xy(9.5, 8), "bounds": [xy(9, 8), xy(10, 8)], "rotation": 0}
    candle = {"range": 3, "intensity": 1, "color": "ffffc454", "shadows": True}
    document = {
        "format": 0.3,
        "resolution": {"map_origin": xy(0, 0), "map_size": xy(*SIZE), "pixels_per_grid": CELL},
        "line_of_sight": [[xy(*point) for point in OUTLINE]],
        "objects_line_of_sight": [],
        "portals": [{**door, "closed": True, "freestanding": False}],
        "lights": [
            {"position": xy(x + round(cos(a * pi / 180)) / 4, y + round(sin(a * pi / 180)) / 4), **candle}
            for x, y, a in SCONCES
        ],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "image": base64.b64encode(draw()).decode(),
    }
    Path(__file__).with_name("vane-manor.uvtt").write_text(json.dumps(document) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
