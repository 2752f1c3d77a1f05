"""Straightening a photo of a map: its corners, its cells, and a preview of what will come in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLineF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLineEdit, QWidget

from zidara_vtt import limits
from zidara_vtt.errors import UserError
from zidara_vtt.formats import Imported
from zidara_vtt.formats.photo import Corners, guess_corners
from zidara_vtt.formats.photographed import read_photo
from zidara_vtt.formats.picture import decoding, open_picture, read_picture
from zidara_vtt.formats.reading import read_file
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.map_source import Map
from zidara_vtt.render import theme
from zidara_vtt.render.marks import pen
from zidara_vtt.render.pictures import thumbnail
from zidara_vtt.ui.gm.importing.corners import CornerView
from zidara_vtt.ui.gm.jobs import Errand, Step
from zidara_vtt.ui.widgets.chips import chip, label, restyle

_SHOWN_PX, _DRAFT_PX, _PREVIEW_PX = 3000, 1800, 900
_REST_MS = 200


@dataclass(frozen=True)
class Photo:
    """All upright. The preview is made from the `draft`, a copy at this `scale`."""

    path: Path
    data: bytes = field(repr=False)
    size: tuple[int, int]
    corners: Corners
    shown: QImage
    draft: bytes = field(repr=False)
    scale: float


def open_photo(path: Path) -> Photo:
    picture = read_picture(read_file(path), str(path))
    with decoding(str(path)):
        scale = min(1, _DRAFT_PX / max(picture.size))
        draft = open_picture(picture.data, str(path)).resize(scale).copy_memory()
        a, b, c, d = ((x / scale, y / scale) for x, y in guess_corners(draft))
        small = bytes(draft.pngsave_buffer(compression=1))
    shown = thumbnail(picture.data, min(_SHOWN_PX, max(picture.size)))
    return Photo(path, picture.data, picture.size, (a, b, c, d), shown, small, scale)


def _preview(photo: Photo, corners: list[Point], cells: tuple[int, int] | None) -> tuple[Imported, QImage]:
    scaled = [(x * photo.scale, y * photo.scale) for x, y in corners]
    imported = read_photo(photo.draft, str(photo.path), scaled, cells)
    return imported, thumbnail(imported.picture, _PREVIEW_PX)


class Preview(QWidget):
    """The straightened map under the grid that it will get."""

    def __init__(self) -> None:
        super().__init__()
        self.map: Map | None = None
        self._image = QImage()
        self.setMinimumSize(280, 320)
        self.setAccessibleName("The straightened map")

    def show_map(self, map: Map | None, image: QImage) -> None:
        self.map, self._image = map, image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(self.rect(), QColor(theme.WELL))
        if self.map is None or self.map.image_px is None:
            return
        (width, height), grid = self.map.image_px, self.map.grid
        scale = min((self.width() - 32) / width, (self.height() - 32) / height)
        painter.translate((self.width() - width * scale) / 2, (self.height() - height * scale) / 2)
        painter.scale(scale, scale)
        painter.drawImage(QRectF(0, 0, width, height), self._image)
        painter.setPen(pen(theme.tint(theme.FOE, 0.55), 1 / scale))
        xs, ys = ([grid.offset_px[n] + i * grid.cell_px for i in range(self.map.size[n])] for n in (0, 1))
        painter.drawLines([QLineF(x, 0, x, height) for x in xs] + [QLineF(0, y, width, y) for y in ys])


class PhotoDialog(QDialog):
    """`then` gets the work of importing the photo at its full size."""

    def __init__(self, parent: QWidget, photo: Photo, then: Callable[[Step[Imported]], object]) -> None:
        super().__init__(parent)
        self._photo = photo
        self._then = then
        self.setWindowTitle(f"Import {photo.path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view = CornerView(photo.shown, photo.size, photo.corners)
        self.preview = Preview()
        self.status = label(role="muted")
        self.status.setWordWrap(True)
        self.across, self.down = QLineEdit(), QLineEdit()
        self.turn = chip("Turn a quarter", self.view.turn)
        self.use = chip("Import", self._use, role="primary")
        self.use.setDefault(True)
        self._errand = Errand(self, self._refuse)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._straighten)
        self.view.moved.connect(self._change)

        row = QHBoxLayout()
        for name, entry in (("Cells across", self.across), ("Cells down", self.down)):
            entry.setAccessibleName(name)
            entry.setPlaceholderText("Find")
            entry.setFixedWidth(64)
            entry.textEdited.connect(self._change)
            row.addWidget(label(name, "muted"))
            row.addWidget(entry)
        row.addWidget(self.turn)
        row.addStretch()
        row.addWidget(chip("Cancel", self.reject))
        row.addWidget(self.use)
        hint = label(
            "Drag the corners onto the map's own; 1 is its top left. Or use keys 1 to 4 and the arrows.",
            "muted",
        )
        hint.setWordWrap(True)
        grid = QGridLayout(self)
        for column, (picture, words) in enumerate(((self.view, hint), (self.preview, self.status))):
            grid.addWidget(picture, 0, column)
            grid.addWidget(words, 1, column)
            grid.setColumnStretch(column, 3 - column)
        grid.setRowMinimumHeight(1, 2 * self.fontMetrics().lineSpacing() + 4)
        grid.setRowStretch(0, 1)
        grid.addLayout(row, 2, 0, 1, 2)
        self.resize((parent.size() * 0.85).boundedTo(self.screen().availableSize() * 0.9))
        self.view.setFocus()
        self._change()

    def _cells(self) -> tuple[int, int] | None:
        across, down = self.across.text().strip(), self.down.text().strip()
        if not across and not down:
            return None
        if not all(
            text.isdecimal() and len(text) < 6 and 1 <= int(text) <= limits.PHOTO_CELLS
            for text in (across, down)
        ):
            raise UserError(
                f"Give the cells both across and down, from 1 to {limits.PHOTO_CELLS}, or neither."
            )
        return int(across), int(down)

    def _change(self) -> None:
        self._errand.cancel()
        self._say("Straightening…", "muted")
        # Until the preview is in, nothing says that these corners can be used.
        self.use.setEnabled(False)
        self._rest.start()

    def _straighten(self) -> None:
        try:
            self._errand.start(
                partial(_preview, self._photo, list(self.view.corners), self._cells()), self._show
            )
        except UserError as error:
            self._refuse(str(error))

    def _show(self, result: tuple[Imported, QImage]) -> None:
        imported, image = result
        self.preview.show_map(imported.map, image)
        size = "{} × {} cells.".format(*imported.map.size)
        self._say(
            "No grid found. Type the cells between the corners." if imported.grid_guessed else size, "muted"
        )
        self.use.setEnabled(True)

    def _refuse(self, reason: str) -> None:
        self.preview.show_map(None, QImage())
        self._say(reason, "problem")

    def _say(self, text: str, role: str) -> None:
        self.status.setText(text)
        restyle(self.status, role)

    def _use(self) -> None:
        photo = self._photo
        work = partial(read_photo, photo.data, str(photo.path), list(self.view.corners), self._cells())
        self.accept()
        self._then((f"Importing {photo.path.name}", work))
