"""The scene that speed is measured on, as a real campaign. It is built once and kept in the temp folder."""

import shutil
import tempfile
from itertools import product
from pathlib import Path
from random import Random
from zlib import crc32

from zidara_vtt.cli import games
from zidara_vtt.model.actions.fog import Reveal, SetFog
from zidara_vtt.model.actions.maps import AddMaps
from zidara_vtt.model.actions.tokens import AddToken, MoveToken
from zidara_vtt.model.map_source import Map
from zidara_vtt.model.scene import Grid
from zidara_vtt.table import Table

CELLS, ROOM = 100, 5
CREW = {"Ash": (62, 52), "Birch": (63, 47), "Cedar": (67, 52), "Damson": (57, 57)}
# Any change to this file makes new campaigns.
CACHE = Path(tempfile.gettempdir()) / "zidara-vtt-benchmarks" / f"{crc32(Path(__file__).read_bytes()):08x}"


def campaign(folder, *, side=12_000, tokens=500, walls=2_000):
    """A fresh copy in `folder`: a Zi'Dara campaign whose one scene is a picture `side` pixels square.

    It has 100 × 100 cells in rooms of 5 × 5. The crew's four tokens see for the players, and the others are
    plain, from "Guard 1" on. Three rooms in four are revealed in the west, and the crew has explored further.
    """
    path = CACHE / f"{side}-{tokens}-{walls}.zidara"
    if not path.exists():
        art = picture(side).read_bytes()
        Table.create(path, games()["zidara"], "Benchmark", lambda new: _fill(new, art, side, tokens, walls))
    return Path(shutil.copy(path, folder))


def picture(side):
    """A JPEG of blotches with a fine grain."""
    path = CACHE / f"{side}.jpg"
    if not path.exists():
        import pyvips

        CACHE.mkdir(parents=True, exist_ok=True)
        blotches = pyvips.Image.gaussnoise(side // 16, side // 16, mean=130, sigma=40, seed=1)
        grain = pyvips.Image.gaussnoise(500, 500, mean=0, sigma=4, seed=2).copy_memory()
        grain = grain.replicate(side // 500 + 1, side // 500 + 1).crop(0, 0, side, side)
        art = (blotches.copy_memory().resize(16, kernel="linear") + grain) * [1, 0.9, 0.7]
        partial = path.with_suffix(".part")
        partial.write_bytes(art.cast("uchar").jpegsave_buffer(Q=85))
        partial.replace(path)
    return path


def _walls(count, chance):
    """Each side of a room is two walls with a doorway between. The rest are screens across its corners."""
    sides, screens = [], []
    for along, across in product(range(0, CELLS, ROOM), range(ROOM, CELLS, ROOM)):
        for turned in (False, True):
            gap = along + chance.randint(1, ROOM - 2)
            for ends in ((along, gap), (gap + 1, along + ROOM)):
                sides.append(tuple((across, end) if turned else (end, across) for end in ends))
    for x, y, dx, dy in product(range(ROOM, CELLS, ROOM), range(ROOM, CELLS, ROOM), (-1, 1), (-1, 1)):
        screens.append(((x + dx * 0.9, y + dy * 0.2), (x + dx * 0.2, y + dy * 0.9)))
    chance.shuffle(sides)
    chance.shuffle(screens)
    if count > len(sides) + len(screens):
        raise ValueError(f"The scene has room for {len(sides) + len(screens)} walls.")
    return tuple((sides + screens)[:count])


def _fill(table, art, side, tokens, walls):
    chance = Random(1)
    ground = Map(
        name="Warren",
        size=(CELLS, CELLS),
        grid=Grid(cell_px=side / CELLS),
        picture=table.stage_picture(art),
        image_px=(side, side),
        walls=_walls(walls, chance),
    )
    table.play(AddMaps(maps=(ground,)))
    for name, at in CREW.items():
        table.play(table.codec.action({"do": "add_character", "name": name, "at": at}))
    free = [cell for cell in product(range(CELLS), repeat=2) if cell not in CREW.values()]
    for number, at in enumerate(chance.sample(free, tokens - len(CREW)), 1):
        table.play(AddToken(name=f"Guard {number}", at=at))
    for x, y in product(range(0, 60, 2 * ROOM), range(0, CELLS, 2 * ROOM)):
        corners = (0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)
        table.play(Reveal(polygon=tuple((x + dx * ROOM, y + dy * ROOM) for dx, dy in corners)))
    table.play(SetFog(sight=True))
    for at in (*product((62, 67, 72), range(32, 72, ROOM)), CREW["Ash"]):
        table.play(MoveToken(token="Ash", to=at))
