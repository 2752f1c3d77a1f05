"""Makes a token's portrait from any picture."""

from collections.abc import Callable
from math import log
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QHBoxLayout, QSlider, QVBoxLayout, QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.formats.picture import PORTRAIT_PX, read_picture
from zidara_vtt.formats.reading import read_file
from zidara_vtt.render.pictures import DECODERS, thumbnail, to_png
from zidara_vtt.ui.gm.board.cropper import MOST_ZOOM, Cropper
from zidara_vtt.ui.gm.dialogs import ask_files
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label

_FILTER = "Pictures (*.png *.jpg *.jpeg *.webp *.tif *.tiff *.gif);;All files (*)"
_POLL_MS = 15
_STEPS = 100


def choose_portrait(
    parent: QWidget, session: Session, then: Callable[[str], None], source: Path | None = None
) -> None:
    """Returns at once. `then` gets the hash of the staged picture, unless the GM backs out."""
    if source is not None:
        PortraitDialog(parent, session, then, source).show()
        return
    ask_files(
        parent,
        "Choose a picture for the portrait",
        Path.home(),
        _FILTER,
        lambda paths: choose_portrait(parent, session, then, paths[0]),
        many=False,
    )


def _read(source: Path) -> QImage:
    """Large enough to stay sharp at the closest zoom."""
    return thumbnail(read_picture(read_file(source), str(source)).data, round(PORTRAIT_PX * MOST_ZOOM))


class PortraitDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, then: Callable[[str], None], source: Path) -> None:
        super().__init__(parent)
        self._session = session
        self._then = then
        self.setWindowTitle("Portrait")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.cropper = Cropper()
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setMaximum(_STEPS)
        self._slider.setAccessibleName("Zoom")
        self._slider.valueChanged.connect(lambda step: self.cropper.set_zoom(MOST_ZOOM ** (step / _STEPS)))
        self.cropper.zoomed.connect(self._show_zoom)
        self.use = chip("Use this", self._use, role="primary")
        self.use.setDefault(True)
        self.use.setEnabled(False)
        row = QHBoxLayout()
        for widget in (label("Zoom", "muted"), self._slider, chip("Cancel", self.reject), self.use):
            row.addWidget(widget)
        column = QVBoxLayout(self)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        column.addWidget(self.cropper)
        column.addWidget(label("Drag the picture into place. The wheel zooms.", "muted"))
        column.addLayout(row)
        self._reading = DECODERS.submit(_read, source)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._take_picture)
        self._poll.start()

    def _show_zoom(self, zoom: float) -> None:
        self._slider.setValue(round(log(zoom, MOST_ZOOM) * _STEPS))

    def _take_picture(self) -> None:
        if not self._reading.done():
            return
        self._poll.stop()
        try:
            self.cropper.set_image(self._reading.result())
        except UserError as error:
            self.reject()
            self._session.refused.emit(str(error), None)
        else:
            self.use.setEnabled(True)

    def _use(self) -> None:
        portrait = self._session.table.stage_picture(to_png(self.cropper.cropped(PORTRAIT_PX)))
        self.accept()
        self._then(portrait)
