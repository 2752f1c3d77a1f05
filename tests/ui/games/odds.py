"""Looking at the odds as a GM does."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from zidara_vtt.render import theme
from zidara_vtt.ui.desk.odds import odds_in_sight


def shown(gm):
    """What the odds' button says, which must not be squeezed."""
    gm.middle(button := odds_in_sight(gm.window))
    assert button.height() >= button.sizeHint().height()
    return button.text().replace("\n", " · ")


def on_the_tv(gm):
    return gm.window.session.player.odds


def open_sheet(gm):
    gm.click(gm.middle(odds_in_sight(gm.window)))
    return QApplication.activePopupWidget()


def share(gm):
    open_sheet(gm).shared.click()
    gm.key(Qt.Key.Key_Escape)


def bars(view):
    """The heights of the first series as they are drawn, once its colour is seen in the pixels."""
    picture = view.area.grab().toImage()
    seen = {picture.pixel(x, y) for x in range(0, picture.width(), 4) for y in range(0, picture.height(), 4)}
    assert seen & {QColor(ink).rgb() for ink in (theme.GOOD, theme.FOE)}
    first = next(item for item in view.area.plotItem.items if hasattr(item, "opts"))
    return [round(float(height), 4) for height in first.opts["height"]]
