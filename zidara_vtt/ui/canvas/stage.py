"""The scene graph: one item for each mark, reconciled by key."""

from collections import Counter
from collections.abc import Hashable, Sequence

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmapCache, QTransform
from PySide6.QtWidgets import QGraphicsRectItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render.composition import paint_mark
from zidara_vtt.render.marks import Layer, Mark

_PIXMAP_CACHE_KB = 128 * 1024
_LARGEST_CACHED = 1000 * 1000
_IN_A_GROUP = 1 << 20
# Marks of one layer stack in this order of their groups.
GROUPS = ("overlay", "canvas", "notice", "sketch", "route", "ruler", "pings")


class MarkItem(QGraphicsRectItem):
    """Scaled from its mark's pixels to the scene's cells, so that a zoom stretches it until it is redrawn.

    Its bounds and cached pixmap are Qt's own, so that a frame in which it hasn't changed runs no Python.
    """

    def __init__(self, mark: Mark) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.set_mark(mark)

    def set_mark(self, mark: Mark) -> None:
        self.mark = mark
        bounds = mark.reach().toAlignedRect()
        cached = mark.cached and bounds.width() * bounds.height() <= _LARGEST_CACHED
        self.setRect(QRectF(bounds))
        self.setTransform(QTransform.fromScale(1 / mark.style.cell, 1 / mark.style.cell))
        self.setCacheMode(self.CacheMode.ItemCoordinateCache if cached else self.CacheMode.NoCache)
        self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        paint_mark(painter, self.mark)


class Stage(QGraphicsScene):
    """Its units are cells."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Most items move together at a zoom, which costs an index more than it saves.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _PIXMAP_CACHE_KB))
        self._groups: dict[str, dict[Hashable, MarkItem]] = {group: {} for group in GROUPS}

    def put(self, group: str, marks: Sequence[Mark], most: int | None = None) -> bool:
        """Make a group show these marks. With `most`, only so many are redrawn; False if some remain."""
        old = self._groups[group]
        new: dict[Hashable, MarkItem] = {}
        seen: Counter[Hashable] = Counter()
        changed, base = 0, GROUPS.index(group)
        for index, mark in enumerate(marks):
            name = type(mark).__name__, mark.key
            seen[name] += 1
            item = old.pop((name, seen[name]), None)
            if item is None:
                item = MarkItem(mark)
                self.addItem(item)
            elif item.mark is not mark and item.mark != mark:
                changed += 1
                if most is None or changed <= most:
                    self._wipe(item)
                    item.set_mark(mark)
            item.setZValue((mark.layer * len(GROUPS) + base) * _IN_A_GROUP + index)
            new[name, seen[name]] = item
        for item in old.values():
            self._wipe(item)
            self.removeItem(item)
        self._groups[group] = new
        return most is None or changed <= most

    def add_fog(self, item: QGraphicsRectItem) -> None:
        item.setZValue(Layer.FOG * len(GROUPS) * _IN_A_GROUP)
        self.addItem(item)

    def _wipe(self, item: MarkItem) -> None:
        # Qt goes by where it last painted an item, which a screenshot overwrites. A scrap would then stay.
        self.update(item.sceneBoundingRect())

    def marks(self) -> list[Mark]:
        """All that are shown, from the bottom up."""
        items = (item for group in self._groups.values() for item in group.values())
        return [item.mark for item in sorted(items, key=MarkItem.zValue)]

    def marks_at(self, at: Point) -> list[Mark]:
        """Those that a click there could mean, from the top down."""
        items = self.items(QPointF(*at), Qt.ItemSelectionMode.IntersectsItemBoundingRect)
        marks = (item.mark for item in items if isinstance(item, MarkItem))
        return [mark for mark in marks if mark.contains(mark.style.point(at))]
