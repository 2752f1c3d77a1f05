"""Pan, zoom and token drag, against the floor and the baseline: python -m tests.benchmarks drawing

The GM's hand is on the laptop and the TV follows, so a frame ends when both windows are painted.
"""

import sys
from math import cos, pi, sin

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.benchmarks.rig import scene
from tests.benchmarks.rig.references import baseline, floor
from tests.benchmarks.rig.timing import against, frames, idle, middle, timed, worst
from tests.benchmarks.rig.windows import application, canvases, mouse, settle, wheel, windows

_RIGHT = Qt.MouseButton.RightButton
_CLOSE = 60, 52, 30


def _in_and_out(view, count):
    """A fifth of a notch in each frame: in to three times the size, and out again."""
    return lambda index: wheel(view, 0.2 if index < count / 2 else -0.2)


class Run:
    def __init__(self, window, blit):
        self.window, self.blit = window, blit
        self.gm, self.tv = canvases(window)
        window.commands.run(window.commands["screen.follow"])

    def start_at(self, camera):
        self.gm.move_camera(camera)
        idle(0.1)
        settle(self.window)
        idle(1)

    def report(self, name, count, step, *moving):
        before = [(each.frames, each.rough_frames) for each in moving]
        times = frames(count, step, *(each.viewport() for each in moving))
        rough = max(
            (each.rough_frames - rough) / (each.frames - all)
            for each, (all, rough) in zip(moving, before, strict=True)
        )
        sharp = timed(lambda: settle(self.window))
        print(f"{name}, {rough:.0%} of frames with a stand-in")
        for what, time in (("median", middle(times)), ("95th", worst(times)), ("sharp again", sharp)):
            print(f"  {what:<12}{against(time, self.blit)}", flush=True)
        return times

    def pan(self):
        self.start_at(_CLOSE)
        start = QPointF(self.gm.viewport().rect().center())

        def step(index):
            # Round a circle wider than the view, at half its width in a second.
            turn, radius = (index + 1) / 120, self.gm.viewport().width()
            mouse(self.gm, "move", start + QPointF(sin(turn), 1 - cos(turn)) * radius * 0.9, _RIGHT)

        mouse(self.gm, "press", start, _RIGHT)
        self.report("Pan, 30 cells across", 200, step, self.gm, self.tv)
        mouse(self.gm, "release", start, _RIGHT)

    def zoom(self):
        self.start_at(_CLOSE)
        self.report("Zoom, from 30 cells across", 50, _in_and_out(self.gm, 60), self.gm, self.tv)

    def whole(self):
        self.start_at(None)
        return self.report("Zoom, from the whole map", 60, _in_and_out(self.gm, 60), self.gm, self.tv)

    def drag(self):
        self.start_at(_CLOSE)
        x, y = (n + 0.5 for n in scene.CREW["Ash"])

        def step(index):
            # Into another cell in every frame, which is the worst case.
            turn = 2 * pi * index / 24
            mouse(self.gm, "move", self.gm.to_viewport((x + 6 * cos(turn), y + 6 * sin(turn))))

        mouse(self.gm, "press", self.gm.to_viewport((x, y)))
        idle(0.2)
        self.report("Token drag, with stride, range, path and sight", 96, step, self.gm, self.tv)
        QTest.keyClick(self.gm, Qt.Key.Key_Escape)
        mouse(self.gm, "release", self.gm.to_viewport((x, y)))


def main(parts):
    with application() as home:
        path, blit = scene.campaign(home), floor()
        print(f"The floor{'':<5}{against(blit, blit)}")
        with windows(path) as window:
            run, canvas = Run(window, blit), window.session.gm.canvas
            times = {part: getattr(run, part)() for part in parts or ("pan", "zoom", "drag", "whole")}
        if "whole" in times:
            with baseline(canvas, scene.picture(12_000)) as view:
                plain = frames(60, _in_and_out(view, 60), view.viewport())
            print("The baseline at 4K alone, zooming from the whole map, against both of our windows")
            print(f"  {'median':<12}{against(middle(plain), middle(times['whole']))}")


if __name__ == "__main__":
    main(sys.argv[1:])
