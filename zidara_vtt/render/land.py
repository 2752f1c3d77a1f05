"""Outlines kept as arrays, so that one small square of a vast area is quick to draw or to compare."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPolygonF

from zidara_vtt.geometry.floor import Island

# Left, top, right and bottom, in cells.
Frame = tuple[float, float, float, float]


class Land:
    """A point lies on it if an odd number of its rings go round that point."""

    def __init__(self, islands: tuple[Island, ...]) -> None:
        self.islands = islands
        rings = [ring for island in islands for ring in island if len(ring) > 2]
        counts = np.array([len(ring) for ring in rings], dtype=int)
        self._points = np.fromiter(chain.from_iterable(chain.from_iterable(rings)), float).reshape(-1, 2)
        self._x, self._y = np.ascontiguousarray(self._points.T)
        self._ring = np.repeat(np.arange(len(rings)), counts)
        self._starts = np.cumsum(counts) - counts
        self._next = np.arange(1, len(self._points) + 1)
        self._next[self._starts + counts - 1] = self._starts
        self._is_end = np.zeros(len(self._points), dtype=bool)
        self._is_end[self._starts] = self._is_end[self._starts + counts - 1] = True

    def coverage(self, frame: Frame, side: int) -> np.ndarray | bool:
        """1 for each pixel of a square that lies wholly on it, or one answer for all of them."""
        path = self._path_near(frame)
        if path.isEmpty():
            return False
        image = QImage(side, side, QImage.Format.Format_Alpha8)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(side / (frame[2] - frame[0]), side / (frame[3] - frame[1]))
            painter.translate(-frame[0], -frame[1])
            painter.fillPath(path, Qt.GlobalColor.black)
        whole = np.frombuffer(image.constBits(), np.uint8).reshape(side, -1)[:, :side] >= 254
        count = np.count_nonzero(whole)
        return whole.view(np.uint8) if 0 < count < whole.size else bool(count)

    def differs(self, other: "Land", frames: Sequence[Frame]) -> np.ndarray:
        """For each frame, whether the two may differ in it.

        The edges that only one of them has enclose just what differs. So a frame is alike in both unless it
        meets such an edge, or lies inside an odd number of them.
        """
        edges = set() if other is self else self._edges ^ other._edges
        if not edges or not frames:
            return np.zeros(len(frames), dtype=bool)
        x1, y1, x2, y2 = np.frombuffer(b"".join(edges)).reshape(-1, 4).T
        left, top, right, bottom = np.array(frames).T[:, :, None]
        dx, dy = x2 - x1, y2 - y1
        across = dx * ((top + bottom) / 2 - y1) - dy * ((left + right) / 2 - x1)
        meets = (np.minimum(x1, x2) <= right) & (np.maximum(x1, x2) >= left)
        meets &= (np.minimum(y1, y2) <= bottom) & (np.maximum(y1, y2) >= top)
        meets &= 2 * abs(across) <= abs(dx) * (bottom - top) + abs(dy) * (right - left)
        crossed = ((y1 > (top + bottom) / 2) != (y2 > (top + bottom) / 2)) & (across * dy > 0)
        return np.asarray(meets.any(axis=1) | (crossed.sum(axis=1) % 2 == 1))

    @cached_property
    def _edges(self) -> set[bytes]:
        """One that is there twice bounds nothing."""
        edges = np.hstack([self._points, self._points[self._next]]).view("V32").ravel()
        listed: list[bytes] = edges.tolist()
        if len(found := set(listed)) < len(listed):
            distinct, counts = np.unique(edges, return_counts=True)
            return set(distinct[counts % 2 == 1].tolist())
        return found

    def _path_near(self, frame: Frame) -> QPainterPath:
        """Within the frame it is the same as the whole. Outside, it cuts corners."""
        path = QPainterPath()
        if not len(self._points):
            return path
        beyond = self._x < frame[0], self._y < frame[1], self._x > frame[2], self._y > frame[3]
        left, above, right, below = (each.view(np.uint8) for each in beyond)
        side = left + above * 2 + right * 4 + below * 8
        kept, turns = (side == 0) | self._is_end, side[1:] != side[:-1]
        kept[1:] |= turns
        kept[:-1] |= turns
        chosen = np.flatnonzero(kept)
        rings = self._ring[chosen]
        starts = np.searchsorted(chosen, self._starts)
        # A ring that lies wholly to one side of the frame doesn't go round any of it.
        near = np.bitwise_and.reduceat(side[chosen], starts) == 0
        chosen = chosen[near[rings]]
        points = map(QPointF, self._x[chosen].tolist(), self._y[chosen].tolist())
        for count in np.bincount(rings)[near].tolist():
            path.addPolygon(QPolygonF(list(islice(points, count))))
            path.closeSubpath()
        return path
