"""Lays the panels over the map, facing one edge or two."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from zidara_vtt.ui.player.glass import Depths, Glass, seen_from
from zidara_vtt.ui.player.panels import SharedPanels
from zidara_vtt.ui.player.strip import RollStrip

_OUT_OF_SIGHT = QPoint(-20_000, 0)


class _Likeness(QWidget):
    """A widget can't be turned or be in two places, but a picture of it can."""

    def __init__(self, parent: QWidget, of: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.of = of
        self.edge = 0
        self.picture = QPixmap()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().window())
            painter.setTransform(seen_from(self.edge, self.rect()))
            painter.drawPixmap(0, 0, self.picture)


class Seats:
    def __init__(self, stage: QWidget, panels: SharedPanels, strip: RollStrip) -> None:
        self._panels = panels
        self._strip = strip
        self._scale = 1.0
        panels.set_scale(1.0)
        parts = panels.top, panels.side, strip, panels.bottom
        top, side, roll, bottom = (
            part.sizeHint().expandedTo(part.minimumSize()).boundedTo(part.maximumSize()) for part in parts
        )
        self.depths = Depths(top.height(), side.width(), roll.height(), bottom.height())
        self._backed = {_backing(stage, part): part for part in parts}
        self._likenesses = [[_Likeness(stage, back), _Likeness(stage, back)] for back in self._backed]
        self._again = QTimer(stage, singleShot=True, interval=0)
        self._again.timeout.connect(self._take_pictures)

    def is_settled(self) -> bool:
        return not self._again.isActive()

    def covers(self, point: QPoint) -> bool:
        shown = (*self._backed, *self._in_use())
        return any(each.geometry().contains(point) for each in shown)

    def arrange(self, glass: Glass) -> None:
        seating = glass.setup.seating
        if (scale := glass.scale(seating)) != self._scale:
            self._scale = scale
            self._panels.set_scale(scale)
            self._strip.set_scale(scale)
        edges = [] if seating.hidden else [seating.facing, (seating.facing + 2) % 4][: 1 + seating.mirrored]
        boxes = glass.plan(seating)[0]
        for (back, part), box, likenesses in zip(self._backed.items(), boxes, self._likenesses, strict=True):
            places = {edge: seen_from(edge, glass.inside).mapRect(QRectF(box)).toRect() for edge in edges}
            # Out of sight but not hidden, so that its layouts go on working.
            back.setGeometry(places.pop(0) if 0 in places else QRect(_OUT_OF_SIGHT, box.size()))
            part.setGeometry(back.rect())
            for likeness in likenesses:
                likeness.setVisible(bool(places))
                if places:
                    likeness.edge, place = places.popitem()
                    likeness.setGeometry(place)
        self.refresh()

    def refresh(self) -> None:
        """At once, so that nothing just hidden is shown again; and later, for layouts that are put off."""
        if self._in_use():
            self._take_pictures()
            self._again.start()

    def _in_use(self) -> list[_Likeness]:
        return [each for pair in self._likenesses for each in pair if not each.isHidden()]

    def _take_pictures(self) -> None:
        used = self._in_use()
        pictures = {back: back.grab() for back in {likeness.of for likeness in used}}
        for likeness in used:
            likeness.picture = pictures[likeness.of]
            likeness.update()


def _backing(stage: QWidget, part: QWidget) -> QWidget:
    back = QWidget(stage)
    back.setAutoFillBackground(True)
    part.setParent(back)
    return back
