"""The GM's map and docks as they were, in a gold frame that covers those of the present."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.render.tokens import TokenMark
from zidara_vtt.timeline.past import Past
from zidara_vtt.ui.canvas.camera import Camera
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.gm.command_table import CommandTable, first_key
from zidara_vtt.ui.gm.docking import docked, tab_together
from zidara_vtt.ui.gm.elided import ElidedLabel
from zidara_vtt.ui.gm.game import Dock
from zidara_vtt.ui.gm.game_entry import Game
from zidara_vtt.ui.gm.log_dock import LogView
from zidara_vtt.ui.gm.notes.dock import NotesDock
from zidara_vtt.ui.gm.scenes import scene_name
from zidara_vtt.ui.gm.timeline.past_session import PastSession
from zidara_vtt.ui.gm.timeline.plots_page import PlotsPage
from zidara_vtt.ui.gm.timeline.track import Track
from zidara_vtt.ui.widgets.cards.shelf import Shelf
from zidara_vtt.ui.widgets.chips import Invitation, chip, label, plain_tip
from zidara_vtt.ui.widgets.popups import passing_menu

_FRAME = 3
_STEPPING = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class PastView(QWidget):
    """It has a desk of its own, so the present's keeps its roll, its selection and its scroll bars.

    `buttons` goes by command id. `camera_of` gives the GM's present view of a scene.
    """

    def __init__(
        self,
        parent: QWidget,
        past: Past,
        scene: int,
        game: Game,
        commands: CommandTable,
        camera_of: Callable[[int], Camera | None],
    ) -> None:
        super().__init__(parent)
        self.session = session = PastSession(past, scene, self)
        self.desk = game.desk(session)
        self.canvas = CanvasWidget(lambda picture: session.table.picture(picture), for_players=False)
        self.plots = PlotsPage()
        self.track = Track()
        self.log = LogView(session)
        notes = NotesDock(session, self.canvas)
        common = Dock("log", "Log", self.log), Dock("notes", "Notes", notes)
        self.docks = {dock.id: docked(dock) for dock in (*self.desk.docks, *common)}
        self.badge, self.when = label(role="past"), label(role="muted")
        self.scene, self.what = ElidedLabel("title"), ElidedLabel()
        self.buttons: dict[str, QPushButton] = {}
        self._commands = commands
        self._camera_of = camera_of
        self._scene_shown = 0
        self._middle = QStackedWidget()
        self._body = QMainWindow()
        self.desk.tray.setParent(self)
        self.desk.tray.hide()
        self.setAccessibleName("The past, which is read-only")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusProxy(self.track)
        self._lay_out()
        self.canvas.hands.double_clicked.connect(self._open_sheet)
        session.changed.connect(self._refresh)
        parent.installEventFilter(self)
        self.setGeometry(parent.rect())
        self._refresh()

    def _lay_out(self) -> None:
        self._middle.addWidget(self.canvas)
        self._middle.addWidget(self.plots)
        left = QVBoxLayout(centre := QWidget())
        left.setContentsMargins(0, 0, 2, 0)
        left.addWidget(self._middle, 1)
        left.addWidget(self.desk.footer)
        self._body.setWindowFlags(Qt.WindowType.Widget)
        self._body.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._body.setCentralWidget(centre)
        self.scene.setMaximumWidth(280)
        plots = self._button("timeline.plots", "Plots")
        plots.setCheckable(True)
        leave = self._button("timeline.open", "Back to now  Esc", "x")
        top = _row(self.badge, self.scene, None, _inert(self.desk.header), None, plots, leave)
        name = self._button("timeline.name", "Name this moment…", "flag")
        listed, recap = self._menu("Checkpoints", "checkpoints"), self._menu("Recap", "recap")
        go = self._button("timeline.go", "Go back to this moment", role="primary")
        told = _row(self.when, self.what, name, listed, recap, go)
        told.setStretchFactor(self.what, 1)
        earlier = self._button("timeline.earlier", "Earlier")
        back = self._button("timeline.back", "", "chevron-left", role="flat")
        forth = self._button("timeline.forth", "", "chevron-right", role="flat")
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 8, 10, 4)
        column.setSpacing(4)
        column.addLayout(top)
        column.addWidget(self._body, 1)
        column.addLayout(told)
        column.addLayout(_row(earlier, back, self.track, forth))

    def open_docks(self, width: int, front: str) -> None:
        self.show()
        tab_together(self._body, self.docks.values(), width)
        self.docks.get(front, self.docks["log"]).raise_()

    @property
    def shows_plots(self) -> bool:
        return self._middle.currentWidget() is self.plots

    def toggle_plots(self) -> None:
        self._middle.setCurrentWidget(self.canvas if self.shows_plots else self.plots)
        self.desk.footer.setVisible(not self.shows_plots)
        self.buttons["timeline.plots"].setChecked(self.shows_plots)
        self._refresh()

    def _button(self, command_id: str, title: str, icon: str = "", role: str = "chip") -> QPushButton:
        command = self._commands[command_id]
        button = self.buttons[command_id] = chip(title, partial(self._commands.run, command), role=role)
        key = first_key(command)
        button.setAccessibleName(title or command.title)
        button.setToolTip(plain_tip(f"{command.title} ({key})" if key else command.title))
        button.setAutoRepeat(not title)
        if icon:
            button.setIcon(theme.icon(icon))
        return button

    def _menu(self, title: str, group: str) -> QPushButton:
        def pop_up() -> None:
            self._commands.fill(menu := passing_menu(self), self._commands.in_group(group))
            corner = button.mapToGlobal(button.rect().topLeft())
            corner.setY(corner.y() - menu.sizeHint().height())
            menu.popup(corner)

        button = self.buttons[group] = chip(f"{title} ▾", pop_up)
        return button

    def _refresh(self) -> None:
        view = self.session.gm
        self.scene.setText(scene_name(self.session))
        self._still_controls()
        if not self.shows_plots:
            self.canvas.show_canvas(view.canvas, view.overlay)
            if view.canvas.scene != self._scene_shown:
                self._scene_shown = view.canvas.scene
                self.canvas.set_camera(self._camera_of(view.canvas.scene))

    def _still_controls(self) -> None:
        """After the docks' own refresh, which may have made or enabled some."""
        for holder in (self.desk.footer, *self.docks.values()):
            for cards in holder.findChildren(Shelf):
                cards.read_only = True
            for invitation in holder.findChildren(Invitation):
                invitation.setText("None at this point.")
            for button in holder.findChildren(QPushButton):
                # One with only words may be saying something, as the budget does.
                button.setEnabled(False)
                if not button.icon().isNull():
                    button.hide()

    def _open_sheet(self, pointer: Pointer) -> None:
        marks = (mark for mark in self.canvas.stage.marks_at(pointer.at) if isinstance(mark, TokenMark))
        if owner := next((mark.token.owner for mark in marks), 0):
            self.desk.open_sheet(owner)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab never reaches the present, which lies underneath."""
        first = widget = self.window().focusWidget() or self.track
        while (
            widget := (widget.nextInFocusChain() if forward else widget.previousInFocusChain()) or first
        ) != first:
            takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
            if takes_tab and self.isAncestorOf(widget) and widget.isVisible() and widget.isEnabled():
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                break
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPPING:
            self.track.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_B:
            # The map's single keys are out of reach, but this one is wanted in a hurry.
            if not event.isAutoRepeat():
                self._commands.run(self._commands["screen.blackout"])
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.WINDOW))
            painter.setPen(QPen(QColor(theme.GOLD), 2 * _FRAME))
            painter.drawRect(self.rect())


def _inert(header: QWidget) -> QWidget:
    """Its buttons are greyed, but what says where the round stood stays bright."""
    holder = QWidget()
    holder.setLayout(row := _row(header))
    row.setContentsMargins(0, 0, 0, 0)
    holder.setEnabled(False)
    bright = 'QLabel:disabled, QPushButton[role="title"]:disabled, QPushButton:checked:disabled'
    holder.setStyleSheet(f"{bright} {{ color: {theme.TEXT}; }}")
    return holder


def _row(*widgets: QWidget | None) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(8)
    for widget in widgets:
        row.addStretch() if widget is None else row.addWidget(widget)
    return row
