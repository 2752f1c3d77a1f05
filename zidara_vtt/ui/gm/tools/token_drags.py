"""Dragging tokens, arrows from them, and a rubber band round them."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QApplication, QWidget

from zidara_vtt.geometry.grid import Point, rectangle
from zidara_vtt.render.arrows import AimingArrow, curve
from zidara_vtt.render.boxes import BoxHalo
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pointers import Lasso
from zidara_vtt.render.tokens import Halo, LiftedToken, TokenMark
from zidara_vtt.render.zones import ZoneLabel, ZoneMark
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.game import AimTarget
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Drag
from zidara_vtt.views.canvas import ArrowView, BoxView, End, TokenView


@dataclass(frozen=True)
class _Target:
    record: int
    token: TokenView | None = None
    outline: tuple[Point, ...] = ()
    box: BoxView | None = None


def _card_under(bench: Bench, pointer: Pointer) -> _Target | None:
    window = bench.canvas.window()
    # The second finds a floating dock, but nothing on a platform without real windows.
    widget: QWidget | None = window.childAt(window.mapFromGlobal(pointer.on_screen))
    widget = widget or QApplication.widgetAt(pointer.on_screen)
    while widget is not None and not isinstance(widget, AimTarget):
        widget = widget.parentWidget()
    return None if widget is None else _Target(widget.record_at(pointer.on_screen))


def _target_under(bench: Bench, pointer: Pointer, source: TokenView) -> _Target | None:
    if not bench.is_in_view(pointer):
        return _card_under(bench, pointer)
    for mark in bench.marks_at(pointer.at, TokenMark):
        if mark.token.owner and mark.token.id != source.id:
            return _Target(mark.token.owner, mark.token)
    return None


def _aiming(style: Style, source: TokenView, at: Point, target: _Target | None) -> list[Mark]:
    start, end, marks = End(style.centre(source.at, source.size), source.size / 2), End(at, 0), list[Mark]()
    if target and target.token:
        end = End(style.centre(target.token.at, target.token.size), target.token.size / 2)
        marks.append(Halo(style, target.token))
    elif target and target.box:
        marks.append(BoxHalo(style, target.box))
    elif target and target.outline:
        marks.append(Lasso(style, target.outline))
    return [*marks, AimingArrow(style, ArrowView(0, start, end, (), ""), curve(start, end, 0.25))]


class TokenDrag(Drag):
    """`lead` is the one under the pointer, which snaps; the others keep their places beside it."""

    def __init__(self, bench: Bench, start: Pointer, lead: TokenView) -> None:
        super().__init__(bench, start)
        self._lead = lead
        self._tokens = sorted(bench.selected, key=lambda token: token.id != lead.id)
        self._pointer = start
        self._by: Point = (0, 0)
        self._target: _Target | None = None
        self._routed: Point | None = None

    def move(self, pointer: Pointer) -> None:
        lead, walking = self._lead, len(self._tokens) == 1 and not pointer.shift
        lattice, middle = self.bench.lattice, self.bench.centre(lead)
        x, y = (middle[axis] + pointer.at[axis] - self.start.at[axis] for axis in (0, 1))
        x, y = lattice.place((x, y), lead.size, snap=not pointer.ctrl)
        self._pointer = pointer
        self._by = self.bench.shift_within_map(self._tokens, (x - lead.at[0], y - lead.at[1]))
        self._target = _target_under(self.bench, pointer, lead) if lead.aims and walking else None
        to = lattice.spot((lead.at[0] + self._by[0], lead.at[1] + self._by[1]))
        self._show_route(to if walking and self._is_moving and to != lattice.spot(lead.at) else None)
        if self._target:
            self.hint = "Release to aim here. Shift moves the token instead. Esc cancels."
        else:
            self.hint = "Shift is the free hand, past walls and at no cost. Ctrl skips snapping. Esc cancels."

    def marks(self, style: Style) -> list[Mark]:
        if self._target:
            return _aiming(style, self._lead, self._pointer.at, self._target)
        shifted, portraits = style.lattice.shifted, self.bench.canvas.portraits
        lifted = [
            replace(t, at=shifted(t.at, self._by, self._lead.at)) for t in self._tokens if self._is_moving
        ]
        return [LiftedToken(style, token, portraits.get(token.portrait)) for token in lifted]

    def finish(self) -> None:
        if self._target:
            self.bench.desk.aim(self._lead.owner, self._target.record)
        elif self._is_moving:
            self.bench.move(self._tokens, self._by, free=self._pointer.shift)

    def clear(self) -> None:
        self._show_route(None)

    @property
    def _is_moving(self) -> bool:
        return self._target is None and self.bench.is_in_view(self._pointer)

    def _show_route(self, to: Point | None) -> None:
        if to != self._routed:
            self._routed = to
            self.bench.show_route(self._lead, to)


class AimDrag(Drag):
    hint = "Release on its target, on the map or on a card. Esc cancels."

    def __init__(self, bench: Bench, start: Pointer, source: TokenView) -> None:
        super().__init__(bench, start)
        self._source = source
        self._at = start.at
        self._target: _Target | None = None
        self._back_home = False

    def move(self, pointer: Pointer) -> None:
        self._at = pointer.at
        self._target = _target_under(self.bench, pointer, self._source)
        under = [mark.token.id for mark in self.bench.marks_at(pointer.at, TokenMark)]
        self._back_home = self._target is None and self._source.id in under
        if self._target is None and not self._back_home and self.bench.is_in_view(pointer):
            self._target = self._zone_at(pointer.at)

    def marks(self, style: Style) -> list[Mark]:
        return [] if self._back_home else _aiming(style, self._source, self._at, self._target)

    def finish(self) -> None:
        if not self._back_home:
            self.bench.desk.aim(self._source.owner, self._target.record if self._target else 0)

    def _zone_at(self, at: Point) -> _Target | None:
        if box := self.bench.box_at(at):
            return _Target(box.id, box=box)
        named = [label.of for label in self.bench.marks_at(at, ZoneLabel)]
        zones = [zone for zone in self.bench.view.zones if zone.id in named[:1]]
        zones += [mark.zone for mark in self.bench.marks_at(at, ZoneMark)]
        return _Target(zones[0].id, outline=zones[0].outline) if zones else None


class RubberBand(Drag):
    hint = "Release to select the tokens inside. Shift adds them. Esc cancels."

    def __init__(self, bench: Bench, start: Pointer) -> None:
        super().__init__(bench, start)
        self._pointer = start

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def marks(self, style: Style) -> list[Mark]:
        band = Lasso(style, rectangle(self.start.at, self._pointer.at))
        return [band, *(Halo(style, token) for token in self._caught())]

    def finish(self) -> None:
        kept = self.bench.session.selection if self._pointer.shift else ()
        self.bench.select(*kept, *(token.id for token in self._caught() if token.id not in kept))

    def _caught(self) -> list[TokenView]:
        box = QRectF(QPointF(*self.start.at), QPointF(*self._pointer.at)).normalized()
        return [token for token in self.bench.view.tokens if box.contains(*self.bench.centre(token))]
