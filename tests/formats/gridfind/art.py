"""Made-up maps in many styles, with and without grids, for the tests and the benchmark."""

from math import cos, pi, sin, sqrt

import numpy as np
import pyvips

from zidara_vtt.formats.gridfind import FoundGrid


def svg(size, body):
    text = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{body}</svg>'
    return pyvips.Image.svgload_buffer(text.encode(), unlimited=True)


def over(image, body):
    return image.composite2(svg((image.width, image.height), body), "over")[:3].cast("uchar")


def stroke(path, colour="#000", width=1.5, opacity=1.0, extra=""):
    ink = f'stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}"'
    return f'<path d="{path}" fill="none" {ink} {extra}/>'


def clipped(boxes, body):
    name = f"clip{len(body)}"
    shapes = "".join(f'<rect x="{x}" y="{y}" width="{w}" height="{h}"/>' for x, y, w, h in boxes)
    return f'<clipPath id="{name}">{shapes}</clipPath><g clip-path="url(#{name})">{body}</g>'


def filled(boxes, colour):
    return "".join(
        f'<rect x="{x}" y="{y}" width="{w}" height="{h}" fill="{colour}"/>' for x, y, w, h in boxes
    )


def from_array(pixels):
    return pyvips.Image.new_from_array(np.clip(pixels, 0, 255).astype(np.uint8), interpretation="srgb")


def clouds(rng, size, rough):
    total = np.zeros(size[::-1], np.float32)
    for grain, weight in ((200, 22), (30, rough), (6, rough), (2, rough)):
        noise = rng.standard_normal((size[1] // grain + 2, size[0] // grain + 2), np.float32) * weight
        total += pyvips.Image.new_from_array(noise).resize(grain, kernel="linear").crop(0, 0, *size).numpy()
    return total


def clutter(rng, size, count, largest=30):
    stone = '<ellipse cx="{}" cy="{}" rx="{}" ry="{}" fill="#{:06x}" fill-opacity=".5" stroke="#222"/>'
    return "".join(
        stone.format(*rng.uniform((0, 0, 2, 2), (*size, largest, largest)), rng.integers(1 << 24))
        for _ in range(count)
    )


def painted(rng, size, rough=7.0, light=130):
    ground = from_array(
        clouds(rng, size, rough)[..., None] + (light + rng.uniform(-25, 25, 3)).astype(np.float32)
    )
    return over(ground, clutter(rng, size, size[0] * size[1] // 15_000))


def repeating(rng, size, side):
    """A seamless texture with specks and cracks, as map editors lay."""
    waves = np.hypot(*np.meshgrid(np.fft.fftfreq(side), np.fft.rfftfreq(side), indexing="ij"))
    noise = np.fft.irfft2(np.fft.rfft2(rng.standard_normal((side, side))) / (waves + 0.03), (side, side))
    tile = from_array(noise[..., None] / noise.std() * rng.uniform(4, 18) + rng.uniform(90, 170, 3))
    cracks = "".join(
        "M{} {}l{} {}".format(*rng.uniform(0, side, 2), *rng.normal(0, 12, 2)) for _ in range(side // 8)
    )
    tile = over(tile, clutter(rng, (side, side), side // 16, 7) + stroke(cracks, opacity=0.5))
    return tile.replicate(size[0] // side + 1, size[1] // side + 1).crop(0, 0, *size)


def square_lines(size, cell, offset=(0, 0)):
    upright = "".join(f"M{x} 0V{size[1]}" for x in np.arange(offset[0], size[0] + 1, cell))
    return upright + "".join(f"M0 {y}H{size[0]}" for y in np.arange(offset[1], size[1] + 1, cell))


def square_corners(size, cell, offset):
    return [(x, y) for x in np.arange(offset[0], size[0], cell) for y in np.arange(offset[1], size[1], cell)]


def crosses(size, cell, offset, arm):
    corners = square_corners(size, cell, offset)
    return "".join(f"M{x - arm} {y}h{2 * arm}M{x} {y - arm}v{2 * arm}" for x, y in corners)


def inked_lines(rng, size, cell, offset, wobble):
    """Each side is a stroke of its own that misses its corners, and some are left out."""
    path = ""
    for x, y in square_corners(size, cell, offset):
        for dx, dy in ((cell, 0), (0, cell)):
            if rng.random() < 0.93:
                along = (rng.uniform(0, 0.15), 0.5, rng.uniform(0.85, 1))
                points = np.array([(x + dx * t, y + dy * t) for t in along]) + rng.normal(0, wobble, (3, 2))
                path += "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*points.ravel())
    return path


def hex_lines(size, cell, offset, flat_top):
    order = slice(None, None, -1 if flat_top else 1)
    (width, height), (left, top), radius = size[order], offset[order], cell / sqrt(3)
    path = ""
    for row in range(-2, int(height / (1.5 * radius)) + 1):
        for column in range(-2, int(width / cell) + 1):
            x, y = left + (column + 0.5 + row % 2 / 2) * cell, top + radius + row * 1.5 * radius
            corners = [
                (x + radius * sin(turn * pi / 3), y + radius * cos(turn * pi / 3)) for turn in range(4)
            ]
            path += "M" + "L".join("{:.2f} {:.2f}".format(*corner[order]) for corner in corners)
    return path


def courses(rng, size, height, length, bond):
    """Bricks if `bond` is the share by which each course is shifted, and planks if it is None."""
    path = ""
    for row, y in enumerate(np.arange(0, size[1], height)):
        shift = rng.random() if bond is None else row * bond % 1
        path += f"M0 {y}H{size[0]}" + "".join(
            f"M{x} {y}v{height}" for x in np.arange(shift * length, size[0], length)
        )
    return path


def flagstones(rng, size, stone):
    """Courses of uneven height, cut into stones of uneven length."""
    path, y = "", 0.0
    while y < size[1]:
        height = stone * rng.uniform(0.6, 1.4)
        joints = np.cumsum(stone * rng.uniform(0.6, 1.8, int(size[0] / stone) + 2))
        path += f"M0 {y}H{size[0]}" + "".join(f"M{x} {y}v{height}" for x in joints)
        y += height
    return path


def rooms(rng, size, cell, offset, count):
    """Boxes on the lattice: rooms, and corridors from each to the next."""
    across, down = int(size[0] / cell) - 1, int(size[1] / cell) - 1
    boxes, last = [], None
    for _ in range(count):
        w, h = (int(rng.integers(3, min(8, most - 1))) for most in (across, down))
        x, y = int(rng.integers(1, across - w)), int(rng.integers(1, down - h))
        boxes.append((x, y, w, h))
        if last:
            boxes.append((min(x, last[0]), y, abs(x - last[0]) + 1, 1))
            boxes.append((last[0], min(y, last[1]), 1, abs(y - last[1]) + 1))
        last = x, y
    return [(offset[0] + x * cell, offset[1] + y * cell, w * cell, h * cell) for x, y, w, h in boxes]


def building(rng, size, cell, offset):
    """Boxes on the lattice that share their walls: a block, split again and again."""
    whole, boxes = [(1, 1, int(size[0] / cell) - 3, int(size[1] / cell) - 3)], []
    while whole:
        x, y, w, h = whole.pop()
        if max(w, h) < rng.integers(4, 9):
            boxes.append((offset[0] + x * cell, offset[1] + y * cell, w * cell, h * cell))
        elif w > h:
            cut = int(rng.integers(1, w))
            whole += [(x, y, cut, h), (x + cut, y, w - cut, h)]
        else:
            cut = int(rng.integers(1, h))
            whole += [(x, y, w, cut), (x, y + cut, w, h - cut)]
    return [box for box in boxes if rng.random() < 0.6] or boxes


def outlines(boxes):
    return "".join(f"M{x} {y}h{w}v{h}h{-w}z" for x, y, w, h in boxes)


def dungeon(rng, size, cell, boxes, floor):
    """Hatched ink on paper, in a frame with a legend. `floor` is drawn inside the rooms only."""
    hatching = ""
    for x, y, w, h in boxes:
        for _ in range(int(25 * (w + h) / cell)):
            at = rng.uniform((x - cell / 2, y - cell / 2), (x + w + cell / 2, y + h + cell / 2))
            hatching += "M{:.1f} {:.1f}l{:.1f} {:.1f}".format(*at, *rng.normal(0, cell / 6, 2))
    legend = "".join(
        f'<text x="{x}" y="{y + cell * line / 1.5}" font-size="{cell / 2}">'
        f"{line + 1}. The hall of the hill thane</text>"
        for x, y in rng.uniform((0, 0), size, (4, 2))
        for line in range(5)
    )
    body = legend + stroke(hatching, width=max(1, cell / 40)) + stroke(outlines(boxes), width=cell / 5)
    body += filled(boxes, "#fff") + clipped(boxes, floor)
    body += stroke(outlines([(12, 12, size[0] - 24, size[1] - 24)]), width=2)
    return over(
        from_array(clouds(rng, size, rng.uniform(0, 3))[..., None] / 3 + np.float32([240, 235, 220])), body
    )


def compressed(image, quality):
    return pyvips.Image.jpegload_buffer(image.jpegsave_buffer(Q=quality))


def misplacement(found: FoundGrid, truth: FoundGrid, at):
    """How far, in px, the found grid is from the true one near a point of the picture."""
    true_middle = _nearest_middle(truth, np.array(at, float))
    return float(np.abs(_nearest_middle(found, true_middle) - true_middle).max())


def _nearest_middle(grid, at):
    cell, offset = grid.cell_px, np.array(grid.offset_px)
    if grid.kind == "square":
        return offset + (np.floor((at - offset) / cell) + 0.5) * cell
    order = slice(None, None, -1 if grid.flat_top else 1)
    first, steps = offset[order] + (cell / 2, cell / sqrt(3)), cell * np.array([[1, 0.5], [0, sqrt(3) / 2]])
    return (first + steps @ np.rint(np.linalg.solve(steps, at[order] - first)))[order]
