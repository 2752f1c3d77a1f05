"""The scene graph: one item for each mark, reconciled by key."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import compress
from operator import is_not

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmapCache, QTransform
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
    QStyleOptionGraphicsItem,
    QWidget,
)

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render.composition import paint_mark
from zidara_vtt.render.marks import Layer, Mark
from zidara_vtt.ui.canvas.still import Still
from zidara_vtt.ui.unexpected import contained

_PIXMAP_CACHE_KB = 128 * 1024
_LARGEST_CACHED = 1000 * 1000
_IN_A_GROUP = 1 << 32
_ROOM_BETWEEN = 16
# Marks of one layer stack in this order of their groups.
GROUPS = ("overlay", "canvas", "notice", "sketch", "route", "aim", "ruler", "pings")


class MarkItem(QGraphicsRectItem):
    """Scaled from its mark's pixels to the scene's cells, so that a zoom stretches it until it is redrawn.

    Its bounds and cached pixmap are Qt's own, so that a frame in which it hasn't changed runs no Python.
    """

    def __init__(self, mark: Mark, name: tuple[type, Hashable, int]) -> None:
        super().__init__()
        self.name = name
        self.height = 0.0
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

    def stack(self, height: float) -> None:
        self.height = height
        self.setZValue(height)

    @contained
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        paint_mark(painter, self.mark)


class Stage(QGraphicsScene):
    """Its units are cells."""

    def __init__(self, view: QGraphicsView, still: Still) -> None:
        super().__init__(view)
        self._view = view
        self._still = still
        # Most items move together at a zoom, which costs an index more than it saves.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _PIXMAP_CACHE_KB))
        self._groups: dict[str, dict[Hashable, MarkItem]] = {group: {} for group in GROUPS}
        self._put: dict[str, list[Mark] | None] = {group: [] for group in GROUPS}
        self._stale: dict[MarkItem, Mark] = {}

    @property
    def is_fresh(self) -> bool:
        return not self._stale and None not in self._put.values()

    def put(self, group: str, marks: Sequence[Mark], *, later: bool = False) -> None:
        """Make a group show these marks. Only those that differ are repainted.

        With `later`, items go on showing their last mark until `freshen`. That is safe only if just the zoom
        has changed.
        """
        old = self._groups[group]
        if not later and self._put_in_place(group, marks):
            return
        new: dict[Hashable, MarkItem] = {}
        same = {id(item.mark): item for item in old.values()}
        base, tops = GROUPS.index(group), dict[int, float]()
        for mark in marks:
            item = same.get(id(mark))
            name = item.name if item else (type(mark), mark.key, 0)
            while name in new:
                name = (*name[:2], name[2] + 1)
            item = old.pop(name, None)
            if item is None:
                item = MarkItem(mark, name)
            elif item.mark is not mark:
                self._change(item, mark, later=later)
            elif self._stale:
                self._stale.pop(item, None)
            # Restacking repaints, so an item keeps its height while that is above the one before.
            layer = mark.layer
            top = tops.get(layer) or (layer * len(GROUPS) + base) * _IN_A_GROUP
            if item.height <= top:
                item.stack(top + (1 if same else _ROOM_BETWEEN))
                if item.scene() is None:
                    self.addItem(item)
            tops[layer], new[name] = item.height, item
        for item in old.values():
            self._stale.pop(item, None)
            self.wipe(item)
            self.removeItem(item)
        self._groups[group], self._put[group] = new, list(marks)

    def _put_in_place(self, group: str, marks: Sequence[Mark]) -> bool:
        """The usual change, in which nothing comes, goes or is restacked."""
        before = self._put[group]
        if self._stale or before is None or len(before) != len(marks):
            return False
        changed = list(compress(range(len(marks)), map(is_not, before, marks)))
        items = list(self._groups[group].values()) if changed else []
        if any(items[index].name[:2] != (type(marks[index]), marks[index].key) for index in changed):
            return False
        for index in changed:
            before[index] = marks[index]
            self._change(items[index], marks[index], later=False)
        return True

    def put_some(self, group: str, marks: Sequence[Mark]) -> None:
        """Redraws the items of these marks for another zoom, and leaves the rest as they are."""
        seen: Counter[Hashable] = Counter()
        self._put[group] = None
        for mark in marks:
            name: tuple[type, Hashable] = type(mark), mark.key
            if item := self._groups[group].get((*name, seen[name])):
                self._change(item, mark, later=False)
            seen[name] += 1

    def freshen(self, within: QRectF | None = None, most: int | None = None) -> None:
        """Gives items the marks that were put `later`."""
        if self._stale:
            mode = Qt.ItemSelectionMode.IntersectsItemBoundingRect
            items = self._stale if within is None else self.items(within, mode)
            for item in [each for each in items if isinstance(each, MarkItem) and each in self._stale][:most]:
                self._change(item, self._stale[item], later=False)

    def _change(self, item: MarkItem, mark: Mark, *, later: bool) -> None:
        if later:
            self._stale[item] = mark
            return
        self._stale.pop(item, None)
        if item.mark == mark:
            item.mark = mark
        else:
            self.wipe(item)
            item.set_mark(mark)

    def add_fog(self, item: QGraphicsRectItem) -> None:
        item.setZValue(Layer.FOG * len(GROUPS) * _IN_A_GROUP)
        self.addItem(item)

    def wipe(self, item: QGraphicsItem) -> None:
        """Call it before an item moves or goes. Qt goes by where it last painted one, which a pan or a
        screenshot puts out of date, and a scrap would stay."""
        if self._still.is_up:
            # All is repainted when that comes down.
            return
        # Not through the scene, whose own `update` would make two frames of one change.
        box = item.deviceTransform(self._view.viewportTransform()).mapRect(item.boundingRect())
        self._view.viewport().update(box.toAlignedRect().adjusted(-2, -2, 2, 2))

    def marks(self) -> list[Mark]:
        """All that are shown, from the bottom up."""
        items = (item for group in self._groups.values() for item in group.values())
        return [item.mark for item in sorted(items, key=MarkItem.zValue)]

    def marks_at(self, at: Point) -> list[Mark]:
        """Those that a click there could mean, from the top down."""
        items = self.items(QPointF(*at), Qt.ItemSelectionMode.IntersectsItemBoundingRect)
        marks = (item.mark for item in items if isinstance(item, MarkItem))
        return [mark for mark in marks if mark.contains(mark.style.point(at))]
