"""A die as a button, and the row of sizes that it opens."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.render.dice import paint_die
from zidara_vtt.ui.widgets.popups import Popup

NO_DIE = 0


def die_words(sides: int) -> str:
    return f"d{sides}" if sides else "none"


class DieButton(QAbstractButton):
    """With `sizes`, a click opens them in a row, and `picked` gives the choice. 0 among them means none."""

    picked = Signal(int)

    def __init__(
        self,
        sides: int,
        colour: str = theme.TEXT,
        *,
        sizes: Sequence[int] = (),
        pixels: int = 32,
        name: str = "",
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.sizes = sizes
        self._name = name
        self._pixels = pixels
        self.sides = sides
        self._colour = colour
        self._face: int | None = None
        self.set_die(sides)
        self.setFixedSize(self.sizeHint())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._offer_sizes)

    def set_die(self, sides: int, colour: str | None = None, face: int | None = None) -> None:
        self.sides, self._colour, self._face = sides, colour or self._colour, face
        self.setAccessibleName(f"{self._name} {die_words(sides)}".strip())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._pixels + 4, self._pixels + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            painter.setPen(QPen(QColor(theme.TEXT), 1.5) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
            if self.isChecked() or (self.underMouse() and self.isEnabled()):
                painter.setBrush(theme.tint(theme.GOLD if self.isChecked() else theme.TEXT, 0.18))
            painter.drawRoundedRect(box, 6, 6)
            colour = self._colour if self.isEnabled() else theme.FAINT
            if self.sides:
                paint_die(painter, box.adjusted(1, 1, -1, -1), self.sides, colour, face=self._face)
            else:
                inset = box.width() / 4
                theme.paint_icon(painter, "ban", box.adjusted(inset, inset, -inset, -inset), theme.MUTED)

    def _offer_sizes(self) -> None:
        if self.sizes:
            row = SizeRow(self, self.sizes, self.sides, self._colour)
            row.picked.connect(self._take)
            row.open_at(self.mapToGlobal(QPoint(0, self.height())))

    def _take(self, sides: int) -> None:
        self.set_die(sides)
        self.picked.emit(sides)


class SizeRow(Popup):
    """Arrows move along it, and Space or Enter takes a size. So does typing its number."""

    picked = Signal(int)

    def __init__(self, parent: QWidget, sizes: Sequence[int], current: int, colour: str) -> None:
        super().__init__(parent, "Die sizes")
        self._typed = ""
        self.buttons = {size: DieButton(size, colour) for size in sizes}
        row = QHBoxLayout(self)
        row.setContentsMargins(5, 5, 5, 5)
        row.setSpacing(2)
        for size, button in self.buttons.items():
            button.setCheckable(True)
            button.setChecked(size == current)
            button.setToolTip(die_words(size))
            button.clicked.connect(self._clicked)
            row.addWidget(button)
        self.buttons.get(current, self.buttons[sizes[0]]).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(button, DieButton):
            button.click()
        elif event.text().isdecimal():
            typed = self._typed + event.text()
            fitting = [size for size in self.buttons if str(size).startswith(typed)]
            self._typed = typed if fitting else ""
            if fitting == [int(typed)]:
                self.buttons[int(typed)].click()
        else:
            super().keyPressEvent(event)

    def _clicked(self) -> None:
        button = self.sender()
        self.close()
        if isinstance(button, DieButton):
            self.picked.emit(button.sides)
