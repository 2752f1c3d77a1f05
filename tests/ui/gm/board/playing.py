"""A board beside a card, in a game just large enough to have figures, with real gestures on it."""

from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QWidget

from tests.plain_game import PlainGame
from tests.ui.gm.gestures import pick, press, write
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.actions.tokens import AddToken, place
from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.records import Figure
from zidara_vtt.model.tokens import token_of
from zidara_vtt.table import Table
from zidara_vtt.ui.gm.board.board import Board
from zidara_vtt.ui.gm.game import FIGURE_MIME
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import ArrowView, Band, Content, Dressing, End, Look, Movement

NO_KEY = Qt.KeyboardModifier.NoModifier
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
CARD, TELEGRAPH = 900, 901


class Fighter(Figure, frozen=True, kw_only=True, tag="fighter"):
    foe: bool = False


class Enter(Action, frozen=True, kw_only=True, tag="enter"):
    name: str
    at: tuple[int, int] | None = None
    foe: bool = False
    crew: bool = False

    def apply(self, draft):
        fighter = draft.add(Fighter, name=self.name, foe=self.foe, **{"scene": 0} if self.crew else {})
        if self.at:
            place(draft, fighter, self.at)


class Skirmish(PlainGame):
    """The crew's steps are counted, and foes aim. One called Archer always has an arrow in the air."""

    records = (Fighter,)
    actions = (Enter,)

    def figures(self, state, scene):
        return [*state.all(Fighter), *state.all(Fighter, scene)]

    def movement(self, state, token):
        fighter = state.find(Fighter, token.owner)
        return Movement(3, bool(fighter and not fighter.foe), (Band("Close", 1), Band("Near", 6)), "Far")

    def gm_view(self, state, scene):
        fighters = self.figures(state, scene)
        looks = {each.id: Look("foe" if each.foe else "crew", aims=each.foe) for each in fighters}
        archers = [token_of(state, scene, each.id) for each in fighters if each.name == "Archer"]
        arrows = [ArrowView(TELEGRAPH, End(t.at, 0.5), End((1, 1), 0), (8,), "Shot") for t in archers]
        foes = {each.id: Content(each.id, each.name, "swords", 8, "foe") for each in fighters if each.foe}
        contents = {b.id: tuple(foes[key] for key in b.holds if key in foes) for b in boxes(state, scene)}
        return Dressing(looks, tuple(arrows), contents), None

    player_view = gm_view


class Desk:
    def __init__(self):
        self.calls = []

    def aim(self, source, target):
        self.calls.append(("aim", source, target))

    def open_sheet(self, figure):
        self.calls.append(("sheet", figure))

    def travel(self, figures, box):
        self.calls.append(("travel", figures, box))

    def lay_template(self, shape, origin, toward, length):
        self.calls.append((shape, origin, toward, length))

    def fill_box_menu(self, menu, box):
        menu.addAction(f"Search {box.name}")

    def fill_token_menu(self, menu, token):
        menu.addAction(f"Taunt {token.name}")

    def fill_map_menu(self, menu, cell):
        menu.addAction(f"Ambush at {cell}")


class Card(QWidget):
    def __init__(self):
        super().__init__()
        self.setFixedWidth(100)
        QHBoxLayout(self).addWidget(QLabel("A stake"))

    def record_at(self, screen_point):
        return CARD


class Play(QWidget):
    """Does the window's part: makes the commands' shortcuts, and sends Esc to the board."""

    def __init__(self, path):
        super().__init__()
        Table.create(path, Skirmish(), "Skirmish", _prepare)
        self.session, self.desk = Session(Table.open(path, {"plain": Skirmish()})), Desk()
        self.board, self.card = Board(self.session, self.desk), Card()
        self.canvas, self.unused_keys, self.heard = self.board.canvas, [], {}
        row = QHBoxLayout(self)
        row.addWidget(self.board)
        row.addWidget(self.card)
        for command in self.board.commands:
            action = QAction(self.board, shortcutContext=Qt.ShortcutContext.WidgetWithChildrenShortcut)
            action.setShortcuts([QKeySequence(key) for key in command.keys])
            action.triggered.connect(lambda _, command=command: command.enabled() and command.run())
            self.board.addAction(action)
        for source, names in (
            (self.session, "landed refused picked noticed"),
            (self.board, "pinged ruled routed range_shown map_dropped hint_changed"),
        ):
            for name in names.split():
                heard = self.heard[name] = []
                getattr(source, name).connect(lambda first, *_, heard=heard: heard.append(first))
        self.resize(790, 520)

    def keyPressEvent(self, event):
        key = event.key()
        if key == Qt.Key.Key_Return or (key == Qt.Key.Key_Escape and not self.board.cancel()):
            self.unused_keys.append(key)

    @property
    def view(self):
        return self.session.gm.canvas

    @property
    def done(self):
        return [action.key() for action in self.heard["landed"]]

    @property
    def selected(self):
        return {token.name for token in self.board.bench.selected}

    def given(self, *actions):
        for action in actions:
            assert self.session.submit(action), self.heard["refused"]
        self.heard["landed"].clear()

    def token(self, name):
        (token,) = [token for token in self.view.tokens if token.name == name]
        return token

    def marks(self, kind):
        return [mark for mark in self.canvas.stage.marks() if isinstance(mark, kind)]

    def point(self, place):
        """A token's name, a point in cells, a mark or a widget, on the viewport."""
        if isinstance(place, QWidget):
            return self.canvas.viewport().mapFromGlobal(place.mapToGlobal(place.rect().center()))
        if isinstance(place, str):
            place = tuple(value + self.token(place).size / 2 for value in self.token(place).at)
        elif not isinstance(place, tuple):
            place = (place.bounds().center() / place.style.cell).toTuple()
        return self.canvas.to_viewport(place).toPoint()

    def _on_window(self, place):
        return self.canvas.viewport().mapTo(self, self.point(place))

    def hover(self, place, keys=NO_KEY):
        at = self._on_window(place)
        for point in (at + QPoint(1, 0), at):
            QTest.mouseEvent(
                QTest.MouseAction.MouseMove, self.windowHandle(), Qt.MouseButton.NoButton, keys, point
            )

    def click(self, place, keys=NO_KEY, button=LEFT):
        QTest.mouseClick(self.windowHandle(), button, keys, self._on_window(place))

    def double_click(self, place):
        QTest.mouseDClick(self.windowHandle(), LEFT, NO_KEY, self._on_window(place))

    def hold(self, start, end, keys=NO_KEY):
        QTest.mousePress(self.windowHandle(), LEFT, keys, self._on_window(start))
        self.hover(end, keys)
        self._held = keys, self._on_window(end)

    def release(self):
        QTest.mouseRelease(self.windowHandle(), LEFT, *self._held)

    def drag(self, start, end, keys=NO_KEY):
        self.hold(start, end, keys)
        self.release()

    def escape_drag(self, start, end, keys=NO_KEY):
        self.hold(start, end, keys)
        press("Esc")
        self.release()

    def drop_card(self, figure, place):
        mime = QMimeData()
        mime.setData(FIGURE_MIME, str(figure).encode())
        at, how = self._on_window(place), (Qt.DropAction.CopyAction, mime, LEFT, NO_KEY)
        entering = QDragEnterEvent(QPointF(at) if __version_info__ >= (6, 12) else at, *how)
        for event in (entering, QDropEvent(QPointF(at), *how)):
            QApplication.sendEvent(self.windowHandle(), event)

    def figure(self, name):
        table = self.session.table
        return next(f.id for f in table.system.figures(table.state, self.session.scene) if f.name == name)

    def menu(self, place, *titles):
        self.click(place, button=RIGHT)
        menu = QApplication.activePopupWidget()
        entries = [action.text() for action in menu.actions() if action.text()]
        pick(menu, *titles) if titles else menu.close()
        QApplication.processEvents()
        return entries

    def enter(self, text):
        write(text)
        press("Return")


def _prepare(table):
    for action in (
        AddScene(name="Hall", size=(14, 10)),
        AddScene(name="Cellar"),
        Enter(name="Bram", at=(2, 2)),
        Enter(name="Warden", at=(8, 2), foe=True),
        AddToken(name="Rat", at=(2, 6)),
    ):
        table.play(action)
