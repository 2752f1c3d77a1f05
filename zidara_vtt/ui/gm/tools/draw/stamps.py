"""The mode that stamps furniture and pictures on the map."""

from functools import cache
from pathlib import Path
from typing import Any, get_args

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from zidara_vtt.errors import UserError
from zidara_vtt.formats.picture import read_picture
from zidara_vtt.formats.reading import read_file
from zidara_vtt.geometry.floor import box_area
from zidara_vtt.model.actions.drawing import AddStamp
from zidara_vtt.model.drawing import STAMP_SIZES, StampName
from zidara_vtt.render.drawing.palette import INK
from zidara_vtt.render.drawing.previews import Ghost, Outline
from zidara_vtt.render.drawing.props import stamp_art, stamp_image
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pictures import to_png
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.dialogs import ask_files
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.draw.mode import Button, Choice, Mode, hidden_switch
from zidara_vtt.views.drawing import PropView

_KINDS = "Pictures (*.png *.jpg *.jpeg *.webp *.tif *.tiff *.gif);;All files (*)"
_ICON_PX = 64
_PICTURE = "Picture"


@cache
def _icon(name: str | None) -> QIcon:
    if name is None:
        return QIcon()
    pixmap, art = QPixmap(_ICON_PX, _ICON_PX), stamp_art(name, INK)
    pixmap.fill(INK.floor)
    box = QRectF()
    box.setSize(art.viewBoxF().size().scaled(QSizeF(pixmap.size()), Qt.AspectRatioMode.KeepAspectRatio))
    box.moveCenter(QRectF(pixmap.rect()).center())
    painter = QPainter(pixmap)
    art.render(painter, box)
    painter.end()
    return QIcon(pixmap)


class StampMode(Mode):
    title, icon, key = "Stamp", "stamp", "S"
    how = "Click to stamp. T turns it. Ctrl skips snapping."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        ours = {
            name.replace("_", " ").capitalize(): {"name": name, "size": STAMP_SIZES.get(name, (1, 1))}
            for name in get_args(StampName)
        }
        self._stamp = Choice[dict[str, Any]]("What to stamp", ours)
        self._stamp.icon = lambda stamp: _icon(stamp.get("name"))
        self._stamp.more = "From a picture…", self._ask_for_picture
        self._hidden = hidden_switch()
        self._turn = 0
        self._png = b""
        self.settings = [self._stamp, Button("Turn", "T", "rotate-cw", self._turn_on), self._hidden]

    def _turn_on(self) -> None:
        self._turn = (self._turn + 45) % 360

    def _ask_for_picture(self) -> None:
        title, window = "Choose a picture for the stamp", self.bench.canvas.window()
        ask_files(window, title, Path.home(), _KINDS, lambda paths: self._use_picture(paths[0]), many=False)

    def _use_picture(self, path: Path) -> None:
        try:
            image = stamp_image(read_picture(read_file(path), str(path)).data)
        except UserError as error:
            self.bench.session.refused.emit(str(error), None)
            return
        self._png, longest = to_png(image), max(image.width(), image.height())
        self._stamp.values[_PICTURE] = {"size": (2 * image.width() / longest, 2 * image.height() / longest)}
        self._stamp.chosen = _PICTURE
        self.bench.stirred.emit()

    def _prop(self, pointer: Pointer) -> PropView:
        stamp, at = self._stamp.value, self.snapped(pointer, halves=True)
        return PropView(stamp.get("name", ""), at, stamp["size"], self._turn, hidden=self._hidden.on)

    def marks(self, style: Style) -> list[Mark]:
        if self.pointer is None:
            return []
        prop = self._prop(self.pointer)
        if not prop.kind:
            return [Outline(style, box_area(prop.at, prop.size, prop.turn))]
        return [Ghost(style, prop, self.bench.view.map.drawing.style)]

    def finish(self) -> None:
        prop, session = self._prop(self.trail[-1]), self.bench.session
        picture = "" if prop.kind else session.table.stage_picture(self._png)
        session.submit(
            AddStamp(at=prop.at, picture=picture, turn=prop.turn, hidden=prop.hidden, **self._stamp.value)
        )
