"""A list of cards that answers the mouse and the keyboard."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QDrag, QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from zidara_vtt.errors import UserError
from zidara_vtt.ui.widgets.cards.acts import Act, Call, Disclose, FillMenu, Offer, Open, PickDie, Send, Type
from zidara_vtt.ui.widgets.cards.arrows import ARROWS, next_spot
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.field import ENTER, InlineField
from zidara_vtt.ui.widgets.cards.shelf import Shelf, Spot
from zidara_vtt.ui.widgets.chips import plain_tip
from zidara_vtt.ui.widgets.dice import SizeRow
from zidara_vtt.ui.widgets.popups import passing_menu
from zidara_vtt.ui.widgets.records import Opaque, R, RecordListModel

_OWN_KEYS = (*ARROWS, Qt.Key.Key_Space, Qt.Key.Key_F2, Qt.Key.Key_Menu)
_FIELD_HEIGHT = 26


class CardList(Shelf[R]):
    """Arrows move, Space clicks, F2 edits or opens, and the Menu key gives the menu. Other keys pass on."""

    refused = Signal(str)
    """What was typed makes no sense, for this reason."""
    enter_clicks = False
    """For a form. Among the cards of play, Enter belongs to the tray."""

    def __init__(
        self, name: str, records: RecordListModel[R], build: Callable[[R], Card], *, strip_height: int = 0
    ) -> None:
        self._pressed: tuple[Spot, QPoint] | None = None
        self._typing: tuple[Spot, InlineField] | None = None
        self._held: tuple[Spot, object] | None = None
        super().__init__(name, records, build, strip_height)
        self._holding = QTimer(self, singleShot=True)
        self._holding.timeout.connect(self._let_go)
        # A click leaves the focus where it is, which may be a field of the tray.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)

    @staticmethod
    def hold_ms() -> int:
        return QApplication.doubleClickInterval()

    @property
    def field(self) -> InlineField | None:
        return self._typing[1] if self._typing and not self._typing[1].done else None

    def edit_part(self, record_id: Hashable, key: str) -> None:
        spot = Spot(record_id, key)
        if self.has(spot):
            self.reveal(spot)
            if act := self._edit_of(spot):
                self._do(act, spot)
            elif opener := self.laid(spot.id).card.open:
                opener()

    def room_under(self, record_id: Hashable) -> int:
        listing = self._typing and self._typing[0].id == record_id and self.field and self.field.act.again
        return _FIELD_HEIGHT + 2 if listing else 0

    def arrange(self) -> None:
        super().arrange()
        self._settle_spot()
        self._place_field()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        spot = self.spot_at(point)
        if self._held and self._held[0] == spot:
            # A double click by a hand that moved too far for the system to call it one.
            self.mouseDoubleClickEvent(event)
            return
        self._pressed = (spot, point) if spot and event.button() == Qt.MouseButton.LeftButton else None
        for field in (self.field, QApplication.focusWidget()):
            if isinstance(field, InlineField):
                field.finish()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None or not event.buttons() & Qt.MouseButton.LeftButton:
            self._hover_over(self.spot_at(point))
        elif self._strayed(point) and self.has(spot := self._pressed[0]):
            self._drag(spot)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and event.button() == Qt.MouseButton.LeftButton:
            spot, point = self._pressed[0], event.position().toPoint()
            clicked = not self._strayed(point) or self.spot_at(point) == spot
            self._pressed = None
            if clicked and self.has(spot):
                self._click(spot, by_mouse=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._held = None
        if event.button() == Qt.MouseButton.LeftButton and (spot := self.spot_at(event.position().toPoint())):
            opener = self.laid(spot.id).card.open
            if opener and isinstance(self._click_of(spot), Call | Disclose | None):
                opener()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.spot:
            self._show_menu(self.spot, self._under(self.spot))
        elif spot := self.spot_at(event.pos()):
            self._show_menu(spot, event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover_over(None)
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self._tip_at(event.pos())), self.viewport())
            return True
        return super().viewportEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._own(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spot, key = self.spot, event.key()
        if spot is None or not self._own(event):
            event.ignore()
        elif key in (Qt.Key.Key_Space, *ENTER):
            self._click(spot)
        elif key == Qt.Key.Key_F2:
            self.edit_part(*spot)
        elif key == Qt.Key.Key_Menu:
            self._show_menu(spot, self._under(spot))
        elif beyond := next_spot(self, spot, key):
            self._go_to(beyond)
        elif not self.strip_height:
            self.focusNextPrevChild(ARROWS[key][0] > 0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.spot and event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._go_to(self.spot)

    def _own(self, event: QKeyEvent) -> bool:
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        own = event.key() in _OWN_KEYS or (self.enter_clicks and event.key() in ENTER)
        return plain and own and self.field is None

    def _go_to(self, spot: Spot) -> None:
        self.spot = spot
        self.setCurrentIndex(self.records.index_of(spot.id))
        leaf = self.laid(spot.id).leaf(spot.key)
        self.setAccessibleDescription(leaf.words() if leaf else "")
        self.reveal(spot)
        self.viewport().update()

    def _settle_spot(self) -> None:
        kept = (self.spot, Spot(self.spot.id)) if self.spot else ()
        self.spot = next(filter(self.has, (*kept, *map(Spot, self.ids()[:1]))), None)

    def _hover_over(self, spot: Spot | None) -> None:
        if spot != self.hover:
            self.hover = spot
            usable = spot is not None and self._click_of(spot) is not None
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if usable else Qt.CursorShape.ArrowCursor
            )
            self.viewport().update()

    def _tip_at(self, point: QPoint) -> str:
        if (spot := self.spot_at(point)) is None:
            return ""
        placed = self.laid(spot.id).hit(QPointF(point - self.box_of(Spot(spot.id)).topLeft()))
        return placed.leaf.tip_at(placed.width) if placed else ""

    def _strayed(self, point: QPoint) -> bool:
        start = self._pressed[1] if self._pressed else point
        return (point - start).manhattanLength() >= QApplication.startDragDistance()

    def _drag(self, spot: Spot) -> None:
        if (carried := self.laid(spot.id).card.drag) is None:
            return
        self._pressed = None
        data, drag = QMimeData(), QDrag(self)
        data.setData(*carried)
        drag.setMimeData(data)
        drag.setPixmap(self.viewport().grab(self.box_of(Spot(spot.id, "name")).adjusted(-6, -3, 6, 3)))
        drag.exec(Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, Qt.DropAction.CopyAction)

    def _click_of(self, spot: Spot) -> Act | None:
        laid = self.laid(spot.id)
        leaf = laid.leaf(spot.key)
        return (leaf.click if leaf else None) or laid.card.click

    def _edit_of(self, spot: Spot) -> Act | None:
        leaf = self.laid(spot.id).leaf(spot.key)
        if leaf is None:
            return None
        return leaf.edit or (leaf.click if isinstance(leaf.click, Type | PickDie | Offer) else None)

    def _click(self, spot: Spot, *, by_mouse: bool = False) -> None:
        self._let_go()
        self.spot = spot
        act = self._click_of(spot) if self.has(spot) else None
        if by_mouse and isinstance(act, Disclose):
            if not (act.instead and act.instead()):
                self._held = spot, act.value
                self._holding.start(self.hold_ms())
        elif act:
            self._do(act, spot)

    def _let_go(self) -> None:
        """The held click was a single one. It lapses if its part has since gone or changed."""
        held, self._held = self._held, None
        self._holding.stop()
        now = self._click_of(held[0]) if held and self.has(held[0]) else None
        if held and isinstance(now, Disclose) and now.value == held[1]:
            self._send(*held)

    def _do(self, act: Act, spot: Spot) -> None:
        match act:
            case Call(run):
                run()
            case Open(show):
                show(self._under(spot))
            case Send(value):
                self._send(spot, value)
            case Disclose(value, instead):
                if not (instead and instead()):
                    self._send(spot, value)
            case Offer(fill):
                self._pop_up(fill, self._under(spot))
            case PickDie(sizes, current, make, colour):
                row = SizeRow(self, sizes, current, colour)
                row.picked.connect(lambda sides: self._send(spot, make(sides) if sides != current else None))
                row.open_at(self._under(spot))
            case Type():
                self._open_field(act, spot)

    def _send(self, spot: Spot, value: object) -> bool:
        return value is None or self.records.setData(self.records.index_of(spot.id), Opaque(value))

    def _under(self, spot: Spot) -> QPoint:
        return self.viewport().mapToGlobal(self.box_of(spot).bottomLeft() + QPoint(0, 2))

    def _show_menu(self, spot: Spot, at: QPoint) -> None:
        laid = self.laid(spot.id)
        leaf = laid.leaf(spot.key)
        own = leaf and (leaf.menu or (leaf.click.fill if isinstance(leaf.click, Offer) else None))
        if fill := own or laid.card.menu:
            self._pop_up(fill, at, spot if leaf and isinstance(leaf.edit, Type) else None)

    def _pop_up(self, fill: FillMenu, at: QPoint, renames: Spot | None = None) -> None:
        menu = passing_menu(self)
        if renames is not None:
            menu.addAction("Rename\tF2").triggered.connect(lambda: self.edit_part(*renames))
        fill(menu)
        menu.popup(at)

    def _open_field(self, act: Type, spot: Spot) -> None:
        def take(text: str) -> bool:
            # The card may have changed under the field, and an edit builds on what it shows now.
            now = self._edit_of(spot) if self.has(spot) else None
            try:
                return not isinstance(now, Type) or self._send(spot, now.make(text))
            except UserError as error:
                self.refused.emit(str(error))
                return False

        if self.field:
            self.field.finish()
        field = InlineField(self.viewport(), act, take)
        field.closed.connect(self.arrange)
        self._typing = spot, field
        self.arrange()
        if not field.done:
            field.show()
            field.setFocus()

    def _place_field(self) -> None:
        if self._typing is None or (field := self.field) is None:
            return
        spot = self._typing[0]
        if not self.has(spot):
            field.drop()
            return
        box, card = self.box_of(spot), self.box_of(Spot(spot.id))
        width = min(max(box.width() + 16, field.act.width), card.width() - 4)
        left = max(card.left() + 2, min(box.left() - 8, card.right() - 1 - width))
        top = max(card.top(), min(box.center().y() - _FIELD_HEIGHT // 2, card.bottom() + 1 - _FIELD_HEIGHT))
        if field.act.again:
            # Under the list, so that each entry is seen to arrive.
            top = box.bottom() + 5
            self.reveal(spot, _FIELD_HEIGHT + 8)
        field.setGeometry(left, top, width, _FIELD_HEIGHT)
