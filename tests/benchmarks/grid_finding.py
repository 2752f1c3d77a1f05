"""How often the grid is found, how often one is claimed that isn't there, and how long it takes.

    python -m tests.benchmarks.grid_finding [--seed N] [--each N] [FOLDER ...]

A folder holds real maps and a truth.json such as {"inn.jpg": [70, 0, 0], "moor.png": null}: the square's size
and offset in px, or null for no grid. Each is tried as it is, and resized, cropped and compressed. Those with
no grid are also tried with one drawn on.
"""

import argparse
import json
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyvips

from tests.formats.gridfind import art
from zidara_vtt.formats.gridfind import FoundGrid, find_grid

ON_ANY_ART = (
    "dark",
    "light",
    "faint",
    "dashed",
    "dotted",
    "dots",
    "crosses",
    "inked",
    "fives",
    "hex",
    "faint hex",
)
GRIDDED = (
    *ON_ANY_ART,
    "half tiles",
    "over planks",
    "over texture",
    "floors",
    "inked floors",
    "dotted floors",
    "hex floors",
)
GRIDLESS = ("painted", "texture", "planks", "bricks", "flagstones", "walls", "bare dungeon", "jpeg blocks")


def grid_in_style(rng, style, size, cell, offset):
    """The drawing, and the grid that it shows."""
    width = max(1.0, cell * rng.uniform(0.008, 0.035))
    colour = "#fff" if style == "light" or (style != "dark" and rng.random() < 0.3) else "#000"
    opacity, extra = rng.uniform(0.07, 0.15) if "faint" in style else rng.uniform(0.25, 0.8), ""
    path, truth = art.square_lines(size, cell, offset), FoundGrid("square", cell, offset)
    if "floors" in style:
        colour = "#000"
    if "hex" in style:
        truth = FoundGrid("hex", cell, offset, bool(rng.integers(2)))
        path = art.hex_lines(size, cell, offset, truth.flat_top)
    elif "inked" in style:
        path, opacity = art.inked_lines(rng, size, cell, offset, cell * rng.uniform(0.008, 0.025)), 0.8
    elif style == "dashed":
        extra = f'stroke-dasharray="{cell / rng.uniform(5, 14)}"'
    elif "dotted" in style:
        width, opacity = width * 1.4, rng.uniform(0.5, 1)
        extra = f'stroke-dasharray="0 {width * rng.uniform(2, 3.5)}" stroke-linecap="round"'
    elif style == "dots":
        path, opacity = art.crosses(size, cell, offset, 0.01), rng.uniform(0.6, 1)
        width, extra = max(2.5, cell * rng.uniform(0.04, 0.09)), 'stroke-linecap="round"'
    elif style == "crosses":
        path, opacity = art.crosses(size, cell, offset, cell * rng.uniform(0.07, 0.18)), rng.uniform(0.5, 1)
    body = art.stroke(path, colour, width, opacity, extra)
    if style == "fives":
        body += art.stroke(art.square_lines(size, 5 * cell, offset), colour, 2 * width, 0.9)
    return body, truth


def made_up(rng, style):
    cell = float(np.exp(rng.uniform(np.log(20), np.log(110 if "floors" in style else 300))))
    cell = round(cell) if rng.random() < 0.3 else cell
    size = tuple(
        round(cell * max(9, round(np.clip(cell * rng.uniform(18, 40), 800, 2400) / cell))) for _ in "xy"
    )
    offset = (0.0, 0.0) if rng.random() < 0.5 else tuple(rng.uniform(0, cell, 2).tolist())
    grid, truth = grid_in_style(rng, style, size, cell, offset) if style in GRIDDED else ("", None)
    boxes = art.rooms(rng, size, cell, offset, int(rng.integers(3, 9)))
    if "floors" in style or style == "bare dungeon":
        return worn(rng, art.dungeon(rng, size, cell, boxes, grid), None), truth
    boxes = art.building(rng, size, cell, offset)
    if "texture" in style:
        ground = art.repeating(rng, size, int(rng.choice([64, 100, 128, 200, 256, 400])))
    else:
        ground = art.painted(rng, size, rng.uniform(0, 3) if style == "jpeg blocks" else rng.uniform(2, 12))
    floor, course = "", max(7, cell / rng.integers(2, 6))
    if style == "half tiles":
        floor = art.square_lines(size, cell / 2, offset)
    elif "planks" in style:
        floor = art.courses(rng, size, course, course * rng.integers(4, 12), None)
    elif style == "bricks":
        floor = art.courses(rng, size, 2 * course, 2 * course * rng.choice([1, 2, 2, 3]), 0.5)
    elif style == "flagstones":
        floor = art.flagstones(rng, size, 2 * course)
    body = art.stroke(floor, width=max(1.2, cell / 40), opacity=0.8) if floor else ""
    if floor and (truth or rng.random() < 0.5):
        body = art.clipped(boxes, body)
    if floor or style == "walls":
        body += art.stroke(art.outlines(boxes), width=max(2, cell * rng.uniform(0.03, 0.15)))
    quality = int(rng.integers(5, 25)) if style == "jpeg blocks" else None
    return worn(rng, art.over(ground, body + grid), quality), truth


def worn(rng, image, quality):
    quality = quality or int(rng.choice([25, 40, 60, 75, 90, 100]))
    return image if quality == 100 else art.compressed(image, quality)


def variant(rng, image, truth):
    """Resized, perhaps cropped, and compressed."""
    least = 24 / truth.cell_px if truth else 0.3
    most = max(least, min(1.2, 3000 / image.width))
    scale = rng.uniform(least, most)
    left, top = (0, 0) if rng.random() < 0.5 else rng.integers(0, 90, 2).tolist()
    image = image.crop(left, top, image.width - left, image.height - top).resize(scale, gap=0)
    if truth:
        offset = (truth.offset_px[0] - left) * scale, (truth.offset_px[1] - top) * scale
        truth = replace(truth, cell_px=truth.cell_px * scale, offset_px=offset)
    return worn(rng, image, None), truth


def cases(seed, each, folders):
    for number, style in enumerate(GRIDDED + GRIDLESS):
        for index in range(each):
            rng = np.random.default_rng([seed, number, index])
            picture = made_up(rng, style)
            yield style, *(variant(rng, *picture) if index % 3 == 2 else picture)
    rng = np.random.default_rng(seed)
    for folder in folders:
        for name, known in json.loads((folder / "truth.json").read_text()).items():
            image = pyvips.Image.new_from_file(folder / name)[:3].copy_memory()
            truth = FoundGrid("square", known[0], tuple(known[1:])) if known else None
            yield f"real: {name}", image, truth
            for _ in range(each):
                yield f"real: {name}", *variant(rng, image, truth)
            for style in () if truth else ON_ANY_ART:
                cell = rng.uniform(35, 140)
                grid, drawn = grid_in_style(rng, style, (image.width, image.height), cell, (0.0, 0.0))
                yield f"real art, {style}", worn(rng, art.over(image, grid), None), drawn


def verdict(found, truth, size):
    if truth is None:
        return "false claim" if found else "right"
    if found is None:
        return "not found"
    if (found.kind, found.flat_top) != (truth.kind, truth.flat_top) or abs(
        found.cell_px / truth.cell_px - 1
    ) > 0.005:
        return "wrong size"
    return "misplaced" if max(art.misplacement(found, truth, at) for at in ((0, 0), size)) > 2 else "right"


def report(pictures):
    tallies, seconds = defaultdict(lambda: defaultdict(int)), []
    for style, image, truth in pictures:
        image = image.copy_memory()
        started = time.perf_counter(), time.process_time()
        found = find_grid(image)
        seconds.append((time.perf_counter() - started[0], time.process_time() - started[1]))
        for row in (style, "ALL GRIDDED" if truth else "ALL GRIDLESS"):
            tallies[row][verdict(found, truth, (image.width, image.height))] += 1
    for style, tally in sorted(tallies.items()):
        print(f"{style:48}", ", ".join(f"{count} {name}" for name, count in tally.items()))
    for name, times in zip(("clock", "processor"), np.transpose(seconds), strict=True):
        print("{} s: median {:.2f}, 90% {:.2f}, most {:.2f}".format(name, *np.quantile(times, (0.5, 0.9, 1))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--each", type=int, default=6, help="pictures of each style, and variants of each map"
    )
    arguments = parser.parse_args()
    report(cases(arguments.seed, arguments.each, arguments.folders))
