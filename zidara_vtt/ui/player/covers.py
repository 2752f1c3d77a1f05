"""What fades in over the players' map: a page or a title card, and the sentence of a clock that ran out."""

from concurrent.futures import Future
from contextlib import suppress

from PySide6.QtCore import QEasingCurve, QRect, QRectF, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import UserError
from zidara_vtt.render import theme
from zidara_vtt.render.pictures import DECODERS, Pictures, Portraits, thumbnail
from zidara_vtt.ui.player.close_ups import size_of
from zidara_vtt.ui.player.glass import turned
from zidara_vtt.ui.player.leaves import CENTRED, SCREEN, Leaves, fit_font
from zidara_vtt.views.pages import PageView, Shown, TitleCard

_FADE_MS = 450
_RISE = 14
_PICTURE_PX = 3200


class _Cover(QWidget):
    """Paints a screen of 1920 × 1080 to fit. It never fades out: it may have become a secret again."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fade = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_FADE_MS)
        self._fade.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._fade.valueChanged.connect(lambda _: self.update())
        self._facing = 0
        self.hide()

    def place(self, box: QRect, facing: int) -> None:
        self._facing = facing
        self.setGeometry(box)
        self.update()

    def is_settled(self) -> bool:
        return self._fade.state() != QVariantAnimation.State.Running

    def _appear(self, name: str) -> None:
        """Or disappear, without a name."""
        self.setAccessibleName(name)
        self.setVisible(bool(name))
        self._fade.stop()
        if name:
            self._fade.start()

    def _begin(self, painter: QPainter) -> None:
        hints = QPainter.RenderHint
        painter.setRenderHints(hints.Antialiasing | hints.TextAntialiasing | hints.SmoothPixmapTransform)
        come = 1.0 if _Cover.is_settled(self) else self._fade.currentValue()
        size = turned(self.size(), self._facing)
        scale = min(size.width() / SCREEN.width(), size.height() / SCREEN.height())
        painter.setOpacity(come)
        painter.translate(QRectF(self.rect()).center())
        painter.rotate(90 * self._facing)
        painter.scale(scale, scale)
        painter.translate(-SCREEN.center().x(), _RISE * (1 - come) - SCREEN.center().y())


class PageCover(_Cover):
    """Opaque from its first frame, so that a scene can be changed behind it."""

    def __init__(self, parent: QWidget, pictures: Pictures) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.shown: Shown | None = None
        self._pictures = pictures
        self._portraits = Portraits(pictures, lambda _: None)
        self._leaves: Leaves | None = None
        self._portrait: QImage | None = None
        self._picture: QImage | None = None
        self._decoding: Future[QImage] | None = None
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._take_picture)

    def is_settled(self) -> bool:
        return super().is_settled() and self._decoding is None

    def show_view(self, shown: Shown | None) -> None:
        before, self.shown = self.shown, shown
        if shown == before:
            return
        if not isinstance(shown, PageView):
            self._leaves = None
            self._decode("")
            self._appear(shown.text if shown else "")
            return
        page, old = shown.page, self._leaves.page if self._leaves else None
        if page != old:
            self._leaves = Leaves(page, size_of(self._pictures, page.picture))
            self._portrait = self._portraits.get(page.portrait)
        if old is None or old.picture != page.picture:
            self._decode(page.picture)
        # A page that only changes, as a sheet does in play, doesn't fade in again.
        if not isinstance(before, PageView) or (before.page.title, before.leaf) != (page.title, shown.leaf):
            self._appear(page.title)
        self.update()

    def _decode(self, picture: str) -> None:
        self._picture = self._decoding = None
        self._poll.stop()
        if picture:
            self._decoding = DECODERS.submit(thumbnail, self._pictures(picture), _PICTURE_PX)
            self._poll.start()

    def _take_picture(self) -> None:
        if self._decoding and self._decoding.done():
            decoded, self._decoding = self._decoding, None
            self._poll.stop()
            # The GM's Notes tab says why, and the players get the words alone.
            with suppress(UserError):
                self._picture = decoded.result()
            self._appear(self.accessibleName())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.BLACK))
            self._begin(painter)
            if isinstance(self.shown, TitleCard):
                _paint_title(painter, self.shown.text)
            elif self.shown and self._leaves and self._decoding is None:
                self._leaves.paint(painter, self.shown.leaf, self._portrait, self._picture)


def _paint_title(painter: QPainter, text: str) -> None:
    box = SCREEN.adjusted(200, 240, -200, -240)
    used = fit_font(painter, box, text, 124)
    painter.setPen(QColor(theme.TEXT))
    painter.drawText(box, CENTRED, text)
    for y in (used.top() - 60, used.bottom() + 56):
        painter.fillRect(QRectF(box.center().x() - 120, y, 240, 4), QColor(theme.GOLD))


class KnellCover(_Cover):
    """A band across the screen, with the map still in sight above and below it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.text = ""

    def show_view(self, knells: tuple[str, ...]) -> None:
        if (text := "\n".join(knells)) != self.text:
            self.text = text
            self._appear(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._begin(painter)
            box = SCREEN.adjusted(160, 260, -160, -220)
            used = fit_font(painter, box, self.text, 80)
            band = QRectF(-SCREEN.width() * 2, used.top() - 140, SCREEN.width() * 5, used.height() + 200)
            painter.fillRect(band, theme.tint(theme.BLACK, 0.94))
            for y in (band.top(), band.bottom() - 4):
                painter.fillRect(QRectF(band.left(), y, band.width(), 4), QColor(theme.FOE))
            theme.paint_icon(
                painter, "bell", QRectF(box.center().x() - 36, used.top() - 100, 72, 72), theme.FOE
            )
            painter.setPen(QColor(theme.TEXT))
            painter.drawText(box, CENTRED, self.text)
