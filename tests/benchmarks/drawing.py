"""Frames of the real windows, against the floor and the baseline: python -m tests.benchmarks drawing

The GM's hand is on the laptop and the TV follows, so a frame ends when both windows are painted.
"""

import sys
from math import cos, sin

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from tests.benchmarks.rig import scene
from tests.benchmarks.rig.references import baseline, floor
from tests.benchmarks.rig.timing import (
    Paints,
    against,
    flush,
    frames,
    idle,
    mean,
    middle,
    timed,
    wait_until,
    worst,
)
from tests.benchmarks.rig.windows import application, canvases, mouse, settle, wheel, windows

ROWS = "pan", "zoom", "drag", "whole", "repaint", "idle"
_RIGHT = Qt.MouseButton.RightButton
_CLOSE = 60, 52, 30
_IDLE_S = 5
# Under a sampling profiler the process is never idle.
_MOST_WAITS = 15


def _in_and_out(view, count):
    """A fifth of a notch in each frame: in to three times the size, and out again."""
    return lambda index: wheel(view, 0.2 if index < count / 2 else -0.2)


class Run:
    def __init__(self, window, blit):
        self.window, self.session, self.blit = window, window.session, blit
        self.gm, self.tv = self.views = canvases(window)
        window.commands.run(window.commands["screen.follow"])

    def start_at(self, camera):
        self.session.select(())
        self.gm.move_camera(camera)
        settle(self.window)
        # Until the tiles round the view are baked, and the cameras are stored.
        for _ in range(_MOST_WAITS):
            if timed(lambda: idle(0.7)).cpu <= 5:
                break

    def show(self, what, time):
        print(f"  {what:<24}{against(time, self.blit)}", flush=True)

    def report(self, name, count, step):
        before = [(view.frames, view.rough_frames) for view in self.views]
        times = frames(count, step, *(view.viewport() for view in self.views))
        rough = max(
            (view.rough_frames - rough) / (view.frames - painted)
            for view, (painted, rough) in zip(self.views, before, strict=True)
        )
        print(f"{name} (target: 5 ×). {rough:.0%} of frames had a stand-in.")
        self.show("median", middle(times))
        self.show("95th percentile", worst(times))
        return times

    def sharpen(self):
        self.show(
            "sharp (target: 60 ×)", timed(lambda: wait_until(lambda: all(v.is_sharp() for v in self.views)))
        )

    def pan(self):
        self.start_at(_CLOSE)
        start = QPointF(self.gm.viewport().rect().center())

        def step(index):
            # Round a circle wider than the view, at half its width in a second.
            turn, radius = (index + 1) / 120, self.gm.viewport().width()
            mouse(self.gm, "move", start + QPointF(sin(turn), 1 - cos(turn)) * radius * 0.9, _RIGHT)

        mouse(self.gm, "press", start, _RIGHT)
        self.report("Pan, 30 cells across", 200, step)
        mouse(self.gm, "release", start, _RIGHT)

    def zoom(self):
        self.start_at(_CLOSE)
        self.report("Zoom, from 30 cells across", 50, _in_and_out(self.gm, 60))
        self.sharpen()

    def whole(self):
        self.start_at(None)
        times = self.report("Zoom, from the whole map", 58, _in_and_out(self.gm, 60))
        self.sharpen()
        return times

    def drag(self):
        """Along a walk through the doorways, into another cell in every frame, which is the worst case."""
        self.start_at(_CLOSE)
        ash = next(token for token in self.session.gm.canvas.tokens if token.name == "Ash")
        way = self._tour(ash)
        at = [self.gm.to_viewport((x + 0.5, y + 0.5)) for x, y in (ash.at, *way)]
        mouse(self.gm, "press", at[0])
        idle(0.2)
        self.report(
            "Token drag, with stride, range, path and sight",
            len(way),
            lambda index: mouse(self.gm, "move", at[index + 1]),
        )
        rested = []
        self.window.board.bench.sight.foreseen.connect(rested.append)
        self.show("at rest, who is there", timed(lambda: wait_until(lambda: rested)))
        assert rested[0] is not None
        QTest.keyClick(self.gm, Qt.Key.Key_Escape)
        mouse(self.gm, "release", at[-1])

    def _tour(self, token):
        """The walks to several rooms in view, out and nearly back."""
        measurer, way = self.session.measurer(), []
        for goal in ((52, 47), (72, 57), (57, 57), (67, 47), (52, 57), (72, 47), (47, 52)):
            cells = measurer.route(token.id, goal).cells[1:]
            way += [*cells, *cells[-2::-1]]
        in_view = self.gm.viewport().rect()
        way = [
            at for at in way if in_view.contains(self.gm.to_viewport((at[0] + 0.5, at[1] + 0.5)).toPoint())
        ]
        return [at for at, last in zip(way, [None, *way], strict=False) if at != last]

    def repaint(self):
        """The painting part of an action: from the new views until both maps are painted."""
        self.start_at(_CLOSE)
        (x, y), screen = scene.CREW["Ash"], self.window.player_window.content
        print("Painting after an action, both maps. The median of 15.")
        for label, who in (("a guard has moved", self._guard_in_view()), ("sight has changed", "Ash")):
            views = []
            for n in range(16):
                move = {"do": "move_token", "token": who, "to": [x - 2 + n % 5, y - 2 + n // 5]}
                self.session.submit(self.session.table.codec.action(move))
                views.append((self.session.gm.canvas, self.session.player.canvas))
            settle(self.window)

            def paint(gm, shared):
                self.gm.show_canvas(gm)
                screen.canvas.show_canvas(shared)
                flush()

            self.show(label, middle([timed(lambda pair=pair: paint(*pair)) for pair in views][1:]))

    def _guard_in_view(self):
        return next(token.name for token in self.session.player.canvas.tokens if not token.owner)

    def idle(self):
        self.start_at(_CLOSE)
        paints = Paints(*self.window.findChildren(QWidget), *self.window.player_window.findChildren(QWidget))
        time = timed(lambda: idle(_IDLE_S))
        paints.close()
        print(
            f"Idle for {_IDLE_S} s (target: none, and under 1%): {sum(paints.counts.values())} repaints "
            f"of any widget, and {time.cpu / time.wall:.2%} of a core."
        )


def main(rows):
    if unknown := [row for row in rows if row not in ROWS]:
        return f"There is no row called {unknown[0]}. There are: {', '.join(ROWS)}."
    with application() as home:
        path, blit = scene.campaign(home), floor()
        print(f"{'The floor':<26}{against(blit, blit)}")
        with windows(path) as window:
            run, canvas = Run(window, blit), window.session.gm.canvas
            times = {row: getattr(run, row)() for row in rows or ROWS}
        if "whole" in times:
            with baseline(canvas, scene.picture(12_000)) as view:
                plain = frames(58, _in_and_out(view, 60), view.viewport())
            print("The baseline's 4K window zooming from the whole map, against both of ours (target: 8 ×)")
            print(f"  {'median':<24}{against(middle(plain), middle(times['whole']))}")
            print(f"  {'mean':<24}{against(mean(plain), mean(times['whole']))}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
