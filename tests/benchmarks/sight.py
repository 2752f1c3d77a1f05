"""Times sight and fog on a map of 2,000 walls: python -m tests.benchmarks sight"""

import tempfile
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from zidara_vtt.campaigns import create_empty
from zidara_vtt.cli import games
from zidara_vtt.geometry.rooms import Rooms
from zidara_vtt.geometry.sight import Sightlines
from zidara_vtt.model.actions.fog import SetFog, SetSight
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.actions.tokens import AddToken, MoveToken
from zidara_vtt.model.map_source import Map
from zidara_vtt.render.fog import Mask
from zidara_vtt.table import Table

SIDE, WALLS = 100, 2000
random = Random(1)


def report(what, work, runs=20):
    times = []
    for _ in range(runs):
        start = process_time()
        work()
        times.append(process_time() - start)
    print(f"{what}: {median(times) * 1000:.1f} ms")


def somewhere():
    return random.randrange(30, 70), random.randrange(30, 70)


def main():
    sides = [
        (x, y, x + dx, y + 2 - dx)
        for x, y, dx in product(range(2, SIDE - 2, 2), range(2, SIDE - 2, 2), (0, 2))
    ]
    walls, bounds = random.sample(sides, WALLS), (0, 0, SIDE, SIDE)
    report("Preparing the walls, after an edit or a door", lambda: Sightlines(walls, bounds), 5)
    lines = Sightlines(walls, bounds)
    report("One viewer's sight", lambda: lines.seen_from(tuple(n + 0.5 for n in somewhere())), 200)
    report("Finding every room", lambda: Rooms(walls, [], bounds), 5)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "maze.zidara"
        create_empty(path, games()["zidara"])
        table = Table.open(path, games())
        table.play(
            ReplaceMap(map=Map(name="Maze", size=(SIDE, SIDE), walls=tuple((w[:2], w[2:]) for w in walls)))
        )
        for name in "ABCD":
            table.play(AddToken(name=name, at=somewhere()))
            table.play(SetSight(token=name, sees=True))
        table.play(SetFog(sight=True))

        def move():
            table.play(MoveToken(token="A", to=somewhere()))
            table.gm_view(table.state.campaign.showing)
            table.player_view()

        report("A move with four viewers, stored, and both views built", move, 40)
        canvas, steps = table.player_view().canvas, []
        for x in range(25, 46):
            table.play(MoveToken(token="A", to=(x, 50)))
            steps.append(table.player_view().canvas.fog)
        table.close()
    frame = QImage(3840, 2160, QImage.Format.Format_RGB32)
    area = QRect(1000, 2000, 3840, 2160)

    def paint(mask):
        with QPainter(frame) as painter:
            painter.translate(-area.topLeft())
            mask.paint(painter, area, 60)

    kept = Mask(canvas.fog, canvas.map, for_players=True)
    paint(kept)

    def step():
        nonlocal kept
        paint(kept := Mask(steps.pop(0), canvas.map, for_players=True, before=kept))

    report("The mask at 4K, after a zoom", lambda: paint(Mask(canvas.fog, canvas.map, for_players=True)), 5)
    report("The mask at 4K, after a step", step)
    report("The mask at 4K, unchanged", lambda: paint(kept))


if __name__ == "__main__":
    application = QGuiApplication(["sight", "-platform", "offscreen"])
    main()
