"""A strip above the map for fitting the grid, which the map follows as it is filled in."""

from collections.abc import Callable
from functools import cached_property, partial
from math import isfinite
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QPushButton, QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.formats.plain import grid_in
from zidara_vtt.geometry.lattice import Diagonals, GridKind
from zidara_vtt.model.actions.grid import SetGrid
from zidara_vtt.model.scene import Grid, Scene
from zidara_vtt.ui.gm.jobs import Errand
from zidara_vtt.ui.gm.tools.fit_grid import FitGridTool
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.flow import FlowLayout

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.board.board import Board

_MOST_CELLS = 5000
_CELL_PX = (4, 20_000)
_MOST_OFFSET = 100_000
_SCALE = (0.001, 1_000_000)
_LONGEST_UNIT = 20
_KINDS: dict[tuple[GridKind, bool], str] = {
    ("square", False): "Squares",
    ("hex", False): "Hexes, point up",
    ("hex", True): "Hexes, flat top",
    ("none", False): "No grid",
}
_DIAGONALS: dict[Diagonals, str] = {"one": "1", "alternate": "1, then 2", "two": "2", "true": "True length"}
# Each field's name, and the words before it.
_FIELDS = {
    "Cells across": "Across",
    "Cells down": "Down",
    "Pixels a cell": "Cell px",
    "Offset across": "Offset",
    "Offset down": "",
    "Scale": "A cell is",
    "Unit": "",
}


def _number(name: str, text: str, least: float, most: float, *, whole: bool = False) -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = float("nan")
    if not isfinite(value) or not least <= value <= most or (whole and not value.is_integer()):
        raise UserError(f"{name} must be a {'whole ' * whole}number from {least:g} to {most:.10g}.")
    return value


def _shown(scene: Scene) -> dict[str, float]:
    grid = scene.grid
    if scene.image_px is None:
        return {"Cells across": scene.size[0], "Cells down": scene.size[1], "Scale": grid.scale}
    across = (scene.image_px[0] - grid.offset_px[0]) / grid.cell_px
    return {
        "Cells across": scene.size[0] if grid.kind == "hex" else across,
        "Pixels a cell": grid.cell_px,
        "Offset across": grid.offset_px[0],
        "Offset down": grid.offset_px[1],
        "Scale": grid.scale,
    }


def _change(scene: Scene, name: str, text: str) -> SetGrid:
    grid = scene.grid
    if name == "Unit":
        return SetGrid(unit=text.strip())
    if name == "Scale":
        return SetGrid(scale=_number(name, text, *_SCALE))
    if scene.image_px is None:
        count = int(_number(name, text, 1, _MOST_CELLS, whole=True))
        return SetGrid(size=(count, scene.size[1]) if name == "Cells across" else (scene.size[0], count))
    width = scene.image_px[0] - grid.offset_px[0]
    least = max(_CELL_PX[0], max(scene.image_px) / _MOST_CELLS)
    if name == "Cells across":
        across = _number(name, text, 1, max(1, int(width / least)), whole=grid.kind == "hex")
        return SetGrid(
            cell_px=width / (grid.lattice.extent((int(across), 2))[0] if grid.kind == "hex" else across)
        )
    if name == "Pixels a cell":
        return SetGrid(cell_px=_number(name, text, least, _CELL_PX[1]))
    offset = _number(name, text, -_MOST_OFFSET, _MOST_OFFSET)
    return SetGrid(
        offset_px=(offset, grid.offset_px[1]) if name == "Offset across" else (grid.offset_px[0], offset)
    )


class GridPanel(QWidget):
    """It wraps onto as many lines as the map's width calls for."""

    def __init__(self, session: Session, close: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self._errand = Errand(self, self._refuse)
        self._flow = FlowLayout(self, gap=8)
        self._groups: dict[QWidget, QWidget] = {}
        self.kind = self._choice("Kind of grid", "", list(_KINDS.values()), self._set_kind)
        self.fields = {name: self._field(name, words) for name, words in _FIELDS.items()}
        self.fields["Unit"].setPlaceholderText("ft, m…")
        self.fields["Unit"].setMaxLength(_LONGEST_UNIT)
        self.diagonals = self._choice(
            "A diagonal step", "Diagonal", list(_DIAGONALS.values()), self._set_diagonals
        )
        self.lines = chip("Draw lines", self._toggle_lines, checked=True)
        self.find_button = chip(
            "Find the grid", self.find_grid, checked=False, tip="Look for it in the picture"
        )
        self.drag_button = chip(
            FitGridTool.title, self.drag_over_cells, tip="Drag over a few cells of the picture"
        )
        for button in (self.lines, self.find_button, self.drag_button, chip("Done", close)):
            self._flow.addWidget(button)
        self.setContentsMargins(8, 5, 8, 5)
        session.changed.connect(self._follow)
        self.hide()

    def _add(self, name: str, words: str, control: QWidget) -> None:
        """A control without words stays beside the one before it."""
        control.setAccessibleName(name)
        control.setToolTip(name)
        group = next(reversed(self._groups.values()), None)
        if words or group is None:
            self._flow.addWidget(group := QWidget())
            QHBoxLayout(group).setContentsMargins(0, 0, 0, 0)
        self._groups[control] = group
        row = cast(QHBoxLayout, group.layout())
        row.setSpacing(4)
        if words:
            row.addWidget(label(words, "muted"))
        row.addWidget(control)

    def _field(self, name: str, words: str) -> QLineEdit:
        field = QLineEdit()
        field.setFixedWidth(62)
        field.editingFinished.connect(partial(self._apply, name))
        self._add(name, words, field)
        return field

    def _choice(self, name: str, words: str, choices: list[str], chosen: Callable[[int], None]) -> QComboBox:
        box = QComboBox()
        box.addItems(choices)
        box.activated.connect(chosen)
        self._add(name, words, box)
        return box

    @property
    def _scene(self) -> Scene:
        return self._session.table.shown.get(Scene, self._session.gm.canvas.scene)

    @property
    def _board(self) -> "Board":
        return cast("Board", self.parentWidget())

    @cached_property
    def tool(self) -> FitGridTool:
        return FitGridTool(self._board.bench, self._put_tool_down)

    def open(self) -> None:
        self.refresh()
        self.show()
        self.fields["Cells across"].setFocus()
        self.fields["Cells across"].selectAll()

    def refresh(self) -> None:
        scene = self._scene
        grid = scene.grid
        texts = {
            name: f"{round(value, 3 if name == 'Scale' else 2):.10g}" for name, value in _shown(scene).items()
        }
        texts["Unit"] = grid.unit
        for name, field in self.fields.items():
            field.setText(texts.get(name, ""))
            self._groups[field].setVisible(name in texts)
        self.kind.setCurrentText(_KINDS[grid.kind, grid.flat_top and grid.kind == "hex"])
        self.diagonals.setCurrentText(_DIAGONALS[grid.diagonals])
        self._groups[self.diagonals].setVisible(grid.kind == "square")
        self.lines.setChecked(grid.drawn)
        self.lines.setVisible(grid.kind != "none")
        self.find_button.setChecked(self._errand.busy)
        self.find_button.setText("Stop finding" if self._errand.busy else "Find the grid")
        for button in (self.find_button, self.drag_button):
            button.setVisible(bool(scene.picture))

    def drag_over_cells(self) -> None:
        self.open()
        self._board.choose(self.tool)

    def find_grid(self) -> None:
        """Or stop, if it is already looking."""
        if not self._errand.cancel():
            scene = self._scene
            picture = self._session.table.picture(scene.picture)
            self._errand.start(partial(grid_in, picture, "The map's picture"), partial(self._found, scene))
        self.refresh()

    def _found(self, scene: Scene, found: Grid | None) -> None:
        self.refresh()
        if (scene.id, scene.picture) != (self._scene.id, self._scene.picture):
            return
        if found is None:
            self._session.noticed.emit(
                "No grid found. Drag over a few cells, or type how many there are across."
            )
            return
        action = SetGrid(
            kind=found.kind, flat_top=found.flat_top, cell_px=found.cell_px, offset_px=found.offset_px
        )
        if self._session.submit(action):
            cells = "hexes" if found.kind == "hex" else "squares"
            self._session.noticed.emit(f"Found {cells} of {found.cell_px:.5g} px.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field has done its work, and mustn't go on to roll whatever is in the tray.
        event.setAccepted(
            event.key() != Qt.Key.Key_Escape and not isinstance(self.focusWidget(), QPushButton)
        )

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():
            self._errand.cancel()
            self._put_tool_down()

    def _put_tool_down(self) -> None:
        if self._board.is_using(self.tool):
            self._board.choose(self._board.tools[0])

    def _follow(self) -> None:
        if self.isVisible() and not any(field.isModified() for field in self.fields.values()):
            self.refresh()

    def _set_kind(self, index: int) -> None:
        kind, flat_top = list(_KINDS)[index]
        self._submit(SetGrid(kind=kind, flat_top=flat_top))

    def _set_diagonals(self, index: int) -> None:
        self._submit(SetGrid(diagonals=list(_DIAGONALS)[index]))

    def _toggle_lines(self) -> None:
        self._submit(SetGrid(drawn=self.lines.isChecked()))

    def _apply(self, name: str) -> None:
        field = self.fields[name]
        if not field.isModified():
            return
        field.setModified(False)
        try:
            self._submit(_change(self._scene, name, field.text()))
        except UserError as error:
            self._refuse(str(error))
        field.selectAll()

    def _submit(self, action: SetGrid) -> None:
        self._session.submit(action)
        self.refresh()

    def _refuse(self, reason: str) -> None:
        self._session.refused.emit(reason, None)
        self.refresh()
