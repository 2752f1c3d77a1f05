"""The game with no rules, given a desk and panels that only record what they are asked."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QWidget

from tests.plain_game import Gamble, PlainGame
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.changes import Thrown
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.game import Dock
from zidara_vtt.ui.gm.game_entry import Game
from zidara_vtt.ui.widgets.chips import chip, label


class Ask(Action, frozen=True, kw_only=True, tag="ask"):
    options: tuple[str, ...] = ("left", "right", "back")
    free_text: bool = False

    def apply(self, draft):
        options = [(value, value.title()) for value in self.options]
        way = yield from draft.choose("way", "Which way?", options, free_text=self.free_text)
        draft.require(way != "through the wall", "It is solid.")
        draft.tell(f"Went {way}.")


class Tell(Action, frozen=True, kw_only=True, tag="tell"):
    text: str
    tone: str = "plain"
    secret: bool = False
    faces: tuple[int, ...] = ()
    allowed: bool = True

    def apply(self, draft):
        draft.require(self.allowed, "That is against the rules.")
        dice = [Thrown(8, face, "foe" if place else "crew") for place, face in enumerate(self.faces)]
        draft.tell(self.text, self.tone, secret=self.secret, dice=dice)


class TalkingGame(PlainGame):
    actions = (Gamble, Ask, Tell)


class PlainDesk:
    def __init__(self, session):
        self.calls = []
        self.header = label("Round 1", "title")
        self.tray = QFrame()
        self.tray.setProperty("role", "tray")
        self.field = QLineEdit()
        # Like a real editor, it goes away when it is done.
        self.field.returnPressed.connect(self.field.hide)
        self.button = chip("Press", lambda: self.calls.append("button"))
        row = QHBoxLayout(self.tray)
        row.addWidget(self.field)
        row.addWidget(self.button)
        self.footer = label("The crew")
        self.docks = [Dock("round", "Round", QWidget())]
        self.commands = [
            Command("plain.gamble", "Play", "Gamble", lambda: session.submit(Gamble()), ("J",)),
            Command("plain.first", "Play", "Pick the first", lambda: self.calls.append("first"), ("1",)),
        ]

    def character_commands(self):
        return []

    def confirm(self):
        self.calls.append("confirm")

    def dismiss(self):
        self.calls.append("dismiss")


class PlainPanels:
    def __init__(self):
        self.top, self.side, self.bottom = label(), QWidget(), QWidget()

    def show_view(self, view):
        self.top.setText(f"{len(view.canvas.tokens)} tokens")

    def set_scale(self, scale):
        self.top.setFixedHeight(round(70 * scale))
        self.side.setFixedWidth(round(460 * scale))
        self.bottom.setFixedHeight(round(140 * scale))


_SYSTEM = TalkingGame()
GAMES = {"plain": Game(_SYSTEM.title, _SYSTEM.examples, lambda: _SYSTEM, lambda: (PlainDesk, PlainPanels))}
