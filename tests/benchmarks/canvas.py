"""Pan and zoom on a 12,000 px map with 500 tokens and 2,000 walls, against one blit of the whole window.

    python tests/benchmarks/canvas.py [WIDTH HEIGHT]

A frame is the GUI thread's CPU time from the input to the end of its paint, with any baking in that turn of
the event loop. Frames come 60 times a second, and the time between them is the canvas's to use.
"""

import os
import sys
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, thread_time

import pyvips
from PySide6.QtCore import SLOT, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.views.canvas import CanvasView, MapView, TokenView

SIDE, CELLS = 12_000, 100


def picture():
    blotches = pyvips.Image.gaussnoise(SIDE // 16, SIDE // 16, mean=130, sigma=40, seed=1).cast("uchar")
    return (blotches.resize(16, kernel="linear") * [1, 0.9, 0.7]).cast("uchar").jpegsave_buffer(Q=85)


def scene():
    chance = Random(1)

    def somewhere():
        return chance.randrange(CELLS), chance.randrange(CELLS)

    starts = [somewhere() for _ in range(2000)]
    walls = tuple((x, y, x + chance.randint(0, 3), y + chance.randint(-3, 3)) for x, y in starts)
    tokens = tuple(TokenView(n, f"Guard {n}", somewhere(), 1, "", n, "foe") for n in range(1, 501))
    map = MapView((CELLS, CELLS), "map", (SIDE, SIDE), SIDE / CELLS, (0, 0), True, walls)
    return CanvasView(1, map, (), (), tokens, ())


def idle(seconds):
    loop = QEventLoop()
    QTimer.singleShot(max(0, round(seconds * 1000)), Qt.TimerType.PreciseTimer, loop, SLOT("quit()"))
    loop.exec()


def settle(canvas):
    """Seconds until it is sharp, and the longest that the window went without answering meanwhile."""
    start, stall = perf_counter(), 0
    while not canvas.is_settled():
        before = perf_counter()
        idle(0.001)
        stall = max(stall, perf_counter() - before)
    return perf_counter() - start, stall


def frames(count, step):
    times = []
    for index in range(count):
        due, start = perf_counter() + 1 / 60, thread_time()
        step(index)
        QApplication.processEvents()
        # The scene posts its repaint from the first turn.
        QApplication.sendPostedEvents()
        times.append((thread_time() - start) * 1000)
        idle(due - perf_counter())
    return times


class Blit(QWidget):
    def __init__(self, size):
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.resize(*size)
        self.image = QImage(self.size(), QImage.Format.Format_RGB32)
        self.image.fill(0x808080)

    def paintEvent(self, event):
        QPainter(self).drawImage(0, 0, self.image)


def main(size):
    blit = Blit(size)
    blit.show()
    floor = median(frames(40, lambda _: blit.update()))
    blit.close()
    print(f"{size[0]} × {size[1]}; one blit takes {floor:.1f} ms")

    data, canvas = picture(), CanvasWidget(lambda _: data, for_players=False)
    canvas.resize(*size)
    canvas.show()
    idle(0.05)
    canvas.show_canvas(scene())
    print("{:<24}{:6.2f} s, longest stall {:.2f} s".format("First opening", *settle(canvas)))

    def report(name, camera, count, step):
        canvas.set_camera(camera)
        settle(canvas)
        idle(0.5)
        painted, rough = canvas.backdrop.frames, canvas.backdrop.rough_frames
        times = frames(count, step)
        share = (canvas.backdrop.rough_frames - rough) / (canvas.backdrop.frames - painted)
        middle, worst = median(times), quantiles(times, n=20)[-1]
        print(
            f"{name:<24}median {middle:5.1f} ms ({middle / floor:4.1f} ×), 95th {worst:5.1f} ms "
            f"({worst / floor:4.1f} ×), {share:4.0%} with a stand-in, sharp after {settle(canvas)[0]:.2f} s"
        )

    report("Repaint, whole map", None, 40, lambda _: canvas.viewport().update())
    report("Pan, 30 cells across", (20, 20, 30), 200, lambda _: canvas.pan(QPointF(-20, -12)))
    report("Zoom, whole map", None, 60, lambda n: canvas.zoom(1.02 if n < 40 else 1 / 1.02))
    report("Zoom, 30 cells across", (50, 50, 30), 60, lambda n: canvas.zoom(1.02 if n < 20 else 1 / 1.02))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with TemporaryDirectory() as home:
        os.environ["ZIDARA_VTT_HOME"] = home
        main(tuple(map(int, sys.argv[1:3])) or (3840, 2160))
