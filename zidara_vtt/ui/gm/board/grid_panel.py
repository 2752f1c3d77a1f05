"""A strip above the map for fitting the grid, which the map follows as it is filled in."""

from collections.abc import Callable
from math import isfinite

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.model.actions.grid import SetGrid
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.views.canvas import MapView

_MOST_CELLS = 5000
_CELL_PX = (4, 20_000)
_MOST_OFFSET = 100_000


def _number(name: str, text: str, least: float, most: float, *, whole: bool = False) -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = float("nan")
    if not isfinite(value) or not least <= value <= most or (whole and not value.is_integer()):
        raise UserError(f"{name} must be a {'whole ' * whole}number from {least:g} to {most:g}.")
    return value


def _shown(map: MapView) -> dict[str, float]:
    if map.image_px is None:
        return {"Cells across": map.size[0], "Cells down": map.size[1]}
    return {
        "Cells across": (map.image_px[0] - map.offset_px[0]) / map.cell_px,
        "Pixels a cell": map.cell_px,
        "Offset across": map.offset_px[0],
        "Offset down": map.offset_px[1],
    }


def _change(map: MapView, name: str, text: str) -> SetGrid:
    if map.image_px is None:
        count = int(_number(name, text, 1, _MOST_CELLS, whole=True))
        return SetGrid(size=(count, map.size[1]) if name == "Cells across" else (map.size[0], count))
    width = map.image_px[0] - map.offset_px[0]
    least = max(_CELL_PX[0], max(map.image_px) / _MOST_CELLS)
    if name == "Cells across":
        return SetGrid(cell_px=width / _number(name, text, 1, max(1, int(width / least))))
    if name == "Pixels a cell":
        return SetGrid(cell_px=_number(name, text, least, _CELL_PX[1]))
    offset = _number(name, text, -_MOST_OFFSET, _MOST_OFFSET)
    return SetGrid(
        offset_px=(offset, map.offset_px[1]) if name == "Offset across" else (map.offset_px[0], offset)
    )


class GridPanel(QWidget):
    def __init__(self, session: Session, close: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.fields: dict[str, QLineEdit] = {}
        self._labels: dict[str, QWidget] = {}
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 5, 8, 5)
        for name in ("Cells across", "Cells down", "Pixels a cell", "Offset across", "Offset down"):
            field = self.fields[name] = QLineEdit()
            field.setAccessibleName(name)
            field.setFixedWidth(64)
            field.editingFinished.connect(lambda name=name: self._apply(name))
            self._labels[name] = label(name, "muted")
            row.addWidget(self._labels[name])
            row.addWidget(field)
        self.lines = chip("Draw lines", self._toggle_lines, checked=True)
        row.addWidget(self.lines)
        row.addStretch()
        row.addWidget(chip("Done", close))
        self.hide()

    def open(self) -> None:
        self.refresh()
        self.show()
        self.fields["Cells across"].setFocus()
        self.fields["Cells across"].selectAll()

    def refresh(self) -> None:
        map = self._session.gm.canvas.map
        values = _shown(map)
        for name, field in self.fields.items():
            field.setText(f"{round(values.get(name, 0), 2):g}")
            field.setVisible(name in values)
            self._labels[name].setVisible(name in values)
        self.lines.setChecked(map.grid_drawn)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field has done its work, and mustn't go on to roll whatever is in the tray.
        event.setAccepted(event.key() != Qt.Key.Key_Escape)

    def _toggle_lines(self) -> None:
        self._session.submit(SetGrid(drawn=self.lines.isChecked()))

    def _apply(self, name: str) -> None:
        field = self.fields[name]
        if not field.isModified():
            return
        field.setModified(False)
        try:
            self._session.submit(_change(self._session.gm.canvas.map, name, field.text()))
        except UserError as error:
            self._session.refused.emit(str(error), None)
        self.refresh()
        field.selectAll()
